/* Threads that each take the next run that is waiting, and train it to its end. */
#include "compare/run-pool.h"

#include <string.h>

#include "train/run.h"

#define REPORT_MICROSECONDS (G_USEC_PER_SEC / 10)

struct EspRunPool
{
  EspData data;
  GPtrArray *chosen;
  EspPoolKind kind;
  GPtrArray *threads;
  EspProgress halt;

  EspMonitor monitor; /* guards these two */
  EspRunState *runs;
  guint n_begun;
};

typedef struct
{
  EspRunPool *pool;
  guint index;
  gint64 next_report;
} Job;

void
esp_run_state_clear (EspRunState *self)
{
  g_clear_pointer (&self->snapshot, esp_snapshot_unref);
  g_clear_pointer (&self->report, esp_report_unref);
  g_clear_error (&self->refusal);
}

/* Takes over @snapshot. */
static void
report (const Job *job, EspSnapshot *snapshot, const EspTally tallies[ESP_N_SETS])
{
  EspRunState *state = &job->pool->runs[job->index];

  esp_monitor_enter (&job->pool->monitor);
  g_autoptr (EspSnapshot) old = state->snapshot;
  state->snapshot = snapshot;
  memcpy (state->tallies, tallies, sizeof state->tallies);
  esp_monitor_leave (&job->pool->monitor);
}

static void
report_epoch (const EspSnapshot *state, gpointer data)
{
  Job *job = data;

  if (g_get_monotonic_time () < job->next_report)
    return;

  EspSnapshot *snapshot = esp_snapshot_copy (state);
  snapshot->status = ESP_RUNNING;
  report (job, snapshot, snapshot->tallies);
  job->next_report = g_get_monotonic_time () + REPORT_MICROSECONDS;
}

static gboolean
fits_baselines (const EspRunPool *self, guint index)
{
  const char *fold = esp_settings_get (g_ptr_array_index (self->chosen, index), "fold");

  for (guint i = 0; i < index; i++)
    if (g_strcmp0 (esp_settings_get (g_ptr_array_index (self->chosen, i), "fold"), fold) == 0)
      return FALSE;
  return self->kind == ESP_POOL_WITH_BASELINES;
}

/* Returns: (nullable): NULL if it was cancelled. */
static EspReport *
assess (const Job *job, const EspSnapshot *end)
{
  EspProgress *halt = &job->pool->halt;
  g_autoptr (EspReport) result = esp_report_new (end->problem);

  if (esp_target_is_direct (end->problem->net->schema.target))
    esp_report_add_network (result, esp_snapshot_get_final_weights (end), halt);
  if (fits_baselines (job->pool, job->index))
    esp_report_add_baselines (result, NULL, halt);
  return !esp_progress_is_cancelled (halt) ? g_steal_pointer (&result) : NULL;
}

/* Returns: (nullable): the report of a run that has come to its end. */
static EspReport *
train (Job *job, GError **error)
{
  const EspRunPool *self = job->pool;
  const EspSettings *chosen = g_ptr_array_index (self->chosen, job->index);
  g_autoptr (EspSettings) on_one_core = esp_settings_copy (chosen);
  EspTally tallies[ESP_N_SETS];

  if (esp_progress_is_cancelled (&self->halt))
    return NULL;
  if (self->chosen->len > 1)
    esp_settings_set (on_one_core, "threads", "1");

  g_autoptr (EspProblem) problem = esp_problem_new (&self->data, on_one_core, error);
  if (problem == NULL || !esp_problem_check_purpose (problem, error))
    return NULL;

  /* The run's own settings do not show that it had only one core, so a saved run may use all again. */
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  esp_settings_unref (start->settings);
  start->settings = esp_settings_copy (problem->settings);
  esp_settings_set (start->settings, "threads", esp_settings_get (chosen, "threads"));
  esp_settings_suggest (start->settings, "threads", "0");

  g_autoptr (EspSnapshot) end = esp_run_to_end (start, &self->halt, report_epoch, job);
  if (end == NULL || (end->epoch > 0 && !esp_run_measure (end, &self->halt, tallies)))
    return NULL;
  report (job, esp_snapshot_ref (end), end->epoch == 0 ? end->tallies : tallies);
  return assess (job, end);
}

static gpointer
serve (gpointer data)
{
  EspRunPool *self = data;

  for (;;)
    {
      GError *refusal = NULL;

      esp_monitor_enter (&self->monitor);
      Job job = { self, self->n_begun++ };
      esp_monitor_leave (&self->monitor);
      if (job.index >= self->chosen->len)
        return NULL;

      EspReport *result = train (&job, &refusal);
      esp_monitor_enter (&self->monitor);
      self->runs[job.index].report = result;
      self->runs[job.index].refusal = refusal;
      self->runs[job.index].ended = TRUE;
      esp_monitor_leave (&self->monitor);
    }
}

EspRunPool *
esp_run_pool_new (const EspData *data, const GPtrArray *chosen, EspPoolKind kind)
{
  EspRunPool *self = g_new0 (EspRunPool, 1);

  esp_data_copy (&self->data, data);
  esp_monitor_init (&self->monitor);
  self->kind = kind;
  self->chosen = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);
  for (guint i = 0; i < chosen->len; i++)
    g_ptr_array_add (self->chosen, esp_settings_ref (g_ptr_array_index (chosen, i)));
  self->runs = g_new0 (EspRunState, chosen->len);
  self->threads = g_ptr_array_new ();
  while (self->threads->len < MIN (chosen->len, g_get_num_processors ()))
    g_ptr_array_add (self->threads, g_thread_new ("comparison", serve, self));
  return self;
}

void
esp_run_pool_free (EspRunPool *self)
{
  esp_run_pool_cancel (self);
  esp_run_pool_wait (self);
  for (guint i = 0; i < self->chosen->len; i++)
    esp_run_state_clear (&self->runs[i]);
  g_free (self->runs);
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->chosen);
  esp_monitor_clear (&self->monitor);
  esp_data_clear (&self->data);
  g_free (self);
}

void
esp_run_pool_cancel (EspRunPool *self)
{
  esp_progress_cancel (&self->halt);
}

void
esp_run_pool_wait (EspRunPool *self)
{
  while (self->threads->len > 0)
    g_thread_join (g_ptr_array_steal_index (self->threads, self->threads->len - 1));
}

guint
esp_run_pool_count (const EspRunPool *self)
{
  return self->chosen->len;
}

EspRunState
esp_run_pool_get (EspRunPool *self, guint index)
{
  esp_monitor_enter (&self->monitor);
  EspRunState copy = self->runs[index];
  copy.begun = index < self->n_begun;
  copy.snapshot = copy.snapshot != NULL ? esp_snapshot_ref (copy.snapshot) : NULL;
  copy.report = esp_report_ref (copy.report);
  copy.refusal = copy.refusal != NULL ? g_error_copy (copy.refusal) : NULL;
  esp_monitor_leave (&self->monitor);
  return copy;
}

double
esp_run_pool_get_progress (EspRunPool *self)
{
  double done = 0;

  esp_monitor_enter (&self->monitor);
  for (const EspRunState *run = self->runs; run < self->runs + self->chosen->len; run++)
    if (run->ended)
      done += 1;
    else if (run->snapshot != NULL)
      done +=
          MIN (run->snapshot->epoch / MAX (esp_settings_get_real (run->snapshot->settings, "epochs"), 1), 1);
  esp_monitor_leave (&self->monitor);
  return done / self->chosen->len;
}

void
esp_run_pool_drop (EspRunPool *self, guint index)
{
  esp_monitor_enter (&self->monitor);
  esp_run_state_clear (&self->runs[index]);
  esp_monitor_leave (&self->monitor);
}
