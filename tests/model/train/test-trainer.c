/* Training in threads: the trainer, the pool that shares a batch, and runs side by side. */
#include "cases.h"
#include "compare/run-pool.h"
#include "train/checkpoints.h"
#include "train/run.h"
#include "train/trainer.h"

typedef struct
{
  EspMonitor monitor;
  gboolean notified;
  EspProblem *problem;
  EspTrainer *trainer;
  EspSnapshot *last;
} Fixture;

static void
notify (gpointer data)
{
  Fixture *self = data;

  esp_monitor_enter (&self->monitor);
  self->notified = TRUE;
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
}

static const EspSnapshot *
next_snapshot (Fixture *self)
{
  esp_monitor_enter (&self->monitor);
  while (!self->notified)
    esp_monitor_wait (&self->monitor, ESP_FOREVER);
  self->notified = FALSE;
  esp_monitor_leave (&self->monitor);
  g_clear_pointer (&self->last, esp_snapshot_unref);
  return self->last = esp_trainer_take_snapshot (self->trainer);
}

/* Returns: the state in which the trainer comes to rest. */
static const EspSnapshot *
command (Fixture *self, EspTrainerCommand what)
{
  esp_trainer_command (self->trainer, what);
  while (next_snapshot (self)->status == ESP_RUNNING)
    g_assert_true (esp_weights_are_finite (self->last->weights));
  return self->last;
}

static void
tune (Fixture *self, const char *pairs)
{
  g_autoptr (EspSettings) settings = esp_test_settings (pairs);

  esp_trainer_tune (self->trainer, settings);
  next_snapshot (self);
}

static void
set_up (Fixture *self, gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = generate ("fuzzy", 100, 1, 4, 1);

  self->problem = esp_test_problem (dataset, settings);

  g_autoptr (EspSnapshot) start = esp_snapshot_new (self->problem);
  esp_monitor_init (&self->monitor);
  self->trainer = esp_trainer_new (start, notify, self);
  g_assert_cmpint (next_snapshot (self)->status, ==, ESP_PAUSED);
  g_assert_cmpuint (self->last->history->len, ==, 1);
}

static void
tear_down (Fixture *self, gconstpointer settings)
{
  esp_trainer_free (self->trainer);
  esp_snapshot_unref (self->last);
  esp_problem_unref (self->problem);
  esp_monitor_clear (&self->monitor);
}

static void
test_same_as_alone (Fixture *self, gconstpointer settings)
{
  g_autoptr (EspSnapshot) alone = train (self->problem);

  g_assert_cmpuint (command (self, ESP_TRAINER_ONE_BATCH)->position, ==, 16);
  g_assert_cmpuint (command (self, ESP_TRAINER_ONE_BATCH)->position, ==, 32);
  g_assert_cmpuint (command (self, ESP_TRAINER_ONE_EPOCH)->epoch, ==, 1);
  g_assert_cmpuint (self->last->position, ==, 0);
  g_assert_cmpint (self->last->status, ==, ESP_PAUSED);
  esp_trainer_set_pace (self->trainer, 5000);
  g_assert_cmpint (command (self, ESP_TRAINER_RUN)->status, ==, ESP_FINISHED);
  g_assert_cmpuint (self->last->epoch, ==, 6);
  assert_same_weights (self->last->weights, alone->weights);
}

/* The six epochs are over long before the first snapshot after them is due. */
static void
test_every_epoch_is_kept (Fixture *self, gconstpointer settings)
{
  g_autoptr (EspCheckpoints) checkpoints = esp_checkpoints_new (ESP_MAX_CHECKPOINT_BYTES);
  g_autoptr (EspRun) alone = esp_run_new (self->last, NULL);

  esp_trainer_command (self->trainer, ESP_TRAINER_RUN);
  do
    esp_checkpoints_add (checkpoints, next_snapshot (self));
  while (self->last->status == ESP_RUNNING);
  for (guint epoch = 1; epoch < self->last->epoch; epoch++)
    {
      while (esp_run_step (alone) == ESP_STEP_BATCH)
        continue;
      g_assert_cmpfloat (esp_checkpoints_find (checkpoints, epoch)->epoch, ==, epoch);
      assert_same_weights (esp_checkpoints_find (checkpoints, epoch)->weights, esp_run_peek (alone)->weights);
    }
}

static void
test_reset (Fixture *self, gconstpointer settings)
{
  g_autoptr (EspSnapshot) start = esp_snapshot_ref (self->last);
  g_autoptr (EspSnapshot) first = esp_snapshot_ref (command (self, ESP_TRAINER_RUN));

  g_assert_cmpuint (command (self, ESP_TRAINER_RESET)->epoch, ==, 0);
  assert_same_weights (self->last->weights, start->weights);
  assert_same_weights (command (self, ESP_TRAINER_RUN)->weights, first->weights);
  g_assert_cmpfloat (esp_snapshot_get_epoch (first, 6)->scores[ESP_TRAIN].loss, <,
                     esp_snapshot_get_epoch (first, 0)->scores[ESP_TRAIN].loss / 2);
}

static void
test_tune (Fixture *self, gconstpointer settings)
{
  g_autoptr (EspSnapshot) before = esp_snapshot_ref (command (self, ESP_TRAINER_ONE_EPOCH));

  tune (self, "rate=0 epochs=3 dim=99");
  g_assert_cmpuint (command (self, ESP_TRAINER_RUN)->epoch, ==, 3);
  g_assert_cmpstr (esp_settings_get (self->last->settings, "dim"), ==, "4");
  assert_same_weights (self->last->weights, before->weights);
}

static void
test_divergence (Fixture *self, gconstpointer settings)
{
  g_autoptr (EspSnapshot) good = esp_snapshot_ref (command (self, ESP_TRAINER_ONE_EPOCH));

  tune (self, "rate=1e9");
  g_assert_cmpint (command (self, ESP_TRAINER_RUN)->status, ==, ESP_DIVERGED);
  g_assert_true (g_str_has_prefix (self->last->trouble, "Training diverged in epoch 2"));
  assert_same_weights (self->last->weights, good->weights);
  tune (self, "rate=0.01");
  g_assert_cmpint (command (self, ESP_TRAINER_RUN)->status, ==, ESP_FINISHED);
  g_assert_null (self->last->trouble);
}

/* Neither run would end within the time limit of the tests, so closing has to interrupt it. */
static void
test_close_while_running (Fixture *self, gconstpointer settings)
{
  esp_trainer_command (self->trainer, ESP_TRAINER_RUN);
  g_assert_cmpint (next_snapshot (self)->status, ==, ESP_RUNNING);
  g_assert_cmpint (command (self, ESP_TRAINER_PAUSE)->status, ==, ESP_PAUSED);
  esp_trainer_command (self->trainer, ESP_TRAINER_RUN);
  g_assert_cmpint (next_snapshot (self)->status, ==, ESP_RUNNING);
}

static void
test_close_while_waiting (Fixture *self, gconstpointer settings)
{
  esp_trainer_set_pace (self->trainer, 1e-4);
  test_close_while_running (self, settings);
}

/* The number of threads changes nothing at all, and the number of shares only how sums are rounded. */
static void
test_threads_agrees (gconstpointer settings)
{
  static const char *const ways[] = { "shares=1", "shares=3 threads=1", "shares=3 threads=2",
                                      "shares=3 threads=3" };
  g_autoptr (EspDataset) dataset = generate ("grammar", 50, 3, 6, 1);
  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_snapshot_unref);

  for (gsize i = 0; i < G_N_ELEMENTS (ways); i++)
    {
      g_autofree char *all = g_strjoin (" ", settings, ways[i], NULL);
      g_autoptr (EspProblem) problem = esp_test_problem (dataset, all);

      g_ptr_array_add (runs, train (problem));
    }

  const EspSnapshot *whole = g_ptr_array_index (runs, 0), *shared = g_ptr_array_index (runs, 1);
  for (guint i = 2; i < runs->len; i++)
    assert_same_weights (((const EspSnapshot *) g_ptr_array_index (runs, i))->weights, shared->weights);
  for (gsize w = 0; w < whole->weights->count; w++)
    g_assert_cmpfloat_with_epsilon (shared->weights->values[w], whole->weights->values[w], 1e-5);
}

static EspRunPool *
compare (const EspDataset *dataset, const char *const *runs)
{
  g_autoptr (GPtrArray) chosen = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);

  for (; *runs != NULL; runs++)
    g_ptr_array_add (chosen, esp_test_settings (*runs));
  return esp_run_pool_new (&(EspData){ .sets = { (EspDataset *) dataset } }, chosen, ESP_POOL_PLAIN);
}

static void
test_comparison (void)
{
  static const char *const runs[] = { "dim=0",
                                      "epochs=3",
                                      "model=hrr dim=32 epochs=2",
                                      "model=lraam dim=4 epochs=4",
                                      "model=hrr dim=48 epochs=1",
                                      NULL };
  g_autoptr (EspDataset) dataset = generate ("boolean", 40, 1, 4, 1);
  g_autoptr (EspRunPool) pool = compare (dataset, runs);

  esp_run_pool_wait (pool);

  g_auto (EspRunState) refused = esp_run_pool_get (pool, 0);
  g_assert_error (refused.refusal, ESP_ERROR, ESP_ERROR_USAGE);
  for (guint i = 1; runs[i] != NULL; i++)
    {
      g_auto (EspRunState) state = esp_run_pool_get (pool, i);
      g_autoptr (EspProblem) problem = esp_test_problem (dataset, runs[i]);
      g_autoptr (EspSnapshot) alone = train (problem);

      g_assert_true (state.ended);
      g_assert_cmpint (state.snapshot->status, ==, ESP_FINISHED);
      assert_same_weights (state.snapshot->weights, alone->weights);
    }
}

static void
test_comparison_cancel (void)
{
  static const char *const runs[] = { "epochs=1e6", "epochs=1e6", "epochs=1e6", NULL };
  g_autoptr (EspDataset) dataset = generate ("boolean", 400, 1, 5, 1);
  g_autoptr (EspRunPool) pool = compare (dataset, runs);

  for (gboolean begun = FALSE; !begun; g_thread_yield ())
    {
      g_auto (EspRunState) first = esp_run_pool_get (pool, 0);

      begun = first.snapshot != NULL;
    }
  esp_run_pool_cancel (pool);
  esp_run_pool_wait (pool);
  for (guint i = 0; runs[i] != NULL; i++)
    {
      g_auto (EspRunState) state = esp_run_pool_get (pool, i);

      g_assert_true (state.ended);
      g_assert_true (state.snapshot != NULL ? state.snapshot->status == ESP_RUNNING : i > 0);
    }
}

int
main (int argc, char **argv)
{
  static const struct
  {
    const char *path, *settings;
    void (*test) (Fixture *, gconstpointer);
  } tests[] = {
    { "/trainer/same-as-alone", "dim=4 epochs=6 batch=16", test_same_as_alone },
    { "/trainer/every-epoch-is-kept", "dim=4 epochs=6", test_every_epoch_is_kept },
    { "/trainer/same-as-alone-with-threads", "model=lraam dim=4 epochs=6 batch=16 shares=2 threads=2",
      test_same_as_alone },
    { "/trainer/reset", "dim=8 epochs=6 batch=4", test_reset },
    { "/trainer/tune", "dim=4 epochs=6", test_tune },
    { "/trainer/divergence", "dim=4 epochs=6 optimizer=sgd", test_divergence },
    { "/trainer/close-while-running", "dim=64 epochs=1e6 shares=2 threads=2", test_close_while_running },
    { "/trainer/close-while-waiting", "dim=4 epochs=6", test_close_while_waiting },
  };

  esp_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (tests); i++)
    g_test_add (tests[i].path, Fixture, tests[i].settings, set_up, tests[i].test, tear_down);
  g_test_add_data_func ("/threads/agrees-with-one-thread", "dim=5 epochs=3 optimizer=sgd clip=0.1",
                        test_threads_agrees);
  g_test_add_data_func ("/threads/agrees-in-both-phases", "model=lraam dim=9 epochs=4 optimizer=sgd",
                        test_threads_agrees);
  g_test_add_func ("/comparison/same-as-alone", test_comparison);
  g_test_add_func ("/comparison/cancel", test_comparison_cancel);
  return g_test_run ();
}
