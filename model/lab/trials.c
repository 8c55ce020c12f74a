/* Trains and queries the networks that the benches compare their constructions with. */
#include "lab/trials.h"

#include <math.h>
#include <string.h>

#include "base/thread-pool.h"
#include "lab/memory.h"
#include "train/predict.h"
#include "train/run.h"

#define MAX_KEPT_WEIGHTS 200000

static EspSettings *
read_pairs (const char *text)
{
  EspSettings *settings = esp_settings_new ();
  g_auto (GStrv) words = g_strsplit_set (text, " =", -1);

  for (guint i = 0; words[i] != NULL && words[i + 1] != NULL; i += 2)
    esp_settings_set (settings, words[i], words[i + 1]);
  return settings;
}

double
esp_trial_get_figure (const EspSnapshot *state, EspCount count)
{
  return state->history->len > 0
             ? esp_snapshot_get_epoch (state, state->history->len - 1)->scores[ESP_TRAIN].figures[count]
             : NAN;
}

static EspSnapshot *
train (const EspTraining *training, const EspSnapshot *start, GError **error)
{
  g_autoptr (EspRun) run = esp_run_new (start, training->progress);
  const double epochs = MAX (1, esp_settings_get_real (start->settings, "epochs"));
  for (gboolean done = FALSE; !done;)
    {
      const EspStep step = esp_run_step (run);
      const EspSnapshot *state = esp_run_peek (run);

      if ((step == ESP_STEP_CANCELLED || training->from < training->to)
          && !esp_progress_report (training->progress,
                                   training->from + (training->to - training->from) * state->epoch / epochs,
                                   error))
        return NULL;
      done = step == ESP_STEP_DIVERGED || esp_snapshot_is_complete (state)
             || (training->goal > 0 && esp_trial_get_figure (state, training->count) >= training->goal);
    }
  return esp_run_snapshot (run, ESP_FINISHED);
}

static EspSnapshot *
recall_or_train (const EspTraining *training, EspSnapshot *start, const char *pairs, GError **error)
{
  const gsize count = start->weights->count;
  g_autofree char *key = esp_memory_key_for_trees (pairs, training->trees);
  g_autofree double *values = g_new (double, count);
  const gboolean recalled = esp_memory_recall (training->memory, key, values, count);

  for (gsize i = 0; recalled && i < count; i++)
    start->weights->values[i] = fabs (values[i]) <= G_MAXFLOAT ? (float) values[i] : 0;

  EspSnapshot *network = recalled ? esp_snapshot_ref (start) : train (training, start, error);
  if (network == NULL)
    return NULL;
  for (gsize i = 0; i < count; i++)
    values[i] = esp_snapshot_get_final_weights (network)->values[i];
  esp_memory_keep (training->memory, key, values, count);
  return network;
}

EspSnapshot *
esp_trial_train (const EspTraining *training, GError **error, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *pairs = g_strdup_vprintf (format, args);
  va_end (args);

  g_autoptr (EspSettings) settings = read_pairs (pairs);
  const EspData data = { { (EspDataset *) training->trees } };
  g_autoptr (EspProblem) problem = esp_problem_new (&data, settings, error);
  if (problem == NULL)
    return NULL;

  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  return training->memory != NULL && start->weights->count <= MAX_KEPT_WEIGHTS
             ? recall_or_train (training, start, pairs, error)
             : train (training, start, error);
}

static void
keep_answer (const EspPrediction *prediction, gpointer data)
{
  EspAnswers *self = data;

  memcpy (self->codes + prediction->index * self->width, prediction->code,
          MIN (self->width, prediction->width) * sizeof (float));
  g_ptr_array_add (self->texts, g_strdup (prediction->text));
  self->numbers[prediction->index] = prediction->number;
  self->errors[prediction->index] = prediction->error;
}

EspAnswers *
esp_trial_ask (const EspSnapshot *network, const EspDataset *trees, GError **error)
{
  g_autoptr (EspExamples) examples = esp_problem_bind (network->problem, trees, error);
  if (examples == NULL)
    return NULL;

  EspAnswers *self = g_new (EspAnswers, 1);
  const guint count = trees->n_trees;
  const gsize width = network->problem->net->dim;

  *self = (EspAnswers){ count,
                        width,
                        g_new0 (float, count *width),
                        g_ptr_array_new_with_free_func (g_free),
                        g_new (double, count),
                        g_new (double, count) };
  esp_predict (network->problem, esp_snapshot_get_final_weights (network), examples, FALSE, keep_answer, self,
               NULL, NULL);
  return self;
}

void
esp_answers_free (EspAnswers *self)
{
  g_free (self->codes);
  g_ptr_array_unref (self->texts);
  g_free (self->numbers);
  g_free (self->errors);
  g_free (self);
}

typedef struct
{
  EspTrialFunc func;
  gpointer data;
  EspProgress *progress;
  int n_trials, begun, finished, failed;
  GError **errors; /* one for each member of the pool */
} Queue;

static void
work (guint member, gpointer data)
{
  Queue *self = data;
  GError **error = &self->errors[member];

  for (int trial;
       !g_atomic_int_get (&self->failed) && (trial = g_atomic_int_add (&self->begun, 1)) < self->n_trials;)
    if (!self->func ((guint) trial, self->data, error)
        || !esp_progress_report (self->progress,
                                 (g_atomic_int_add (&self->finished, 1) + 1.0) / self->n_trials, error))
      g_atomic_int_set (&self->failed, TRUE);
}

static gboolean
run_all (const EspBenchInput *input, guint n_trials, EspTrialFunc func, gpointer data, GError **error)
{
  const guint chosen = esp_settings_get_whole (input->settings, "threads");
  const guint size = MIN (chosen > 0 ? chosen : g_get_num_processors (), n_trials);
  g_autofree GError **errors = g_new0 (GError *, size);
  Queue queue = { func, data, input->progress, (int) n_trials, .errors = errors };
  EspThreadPool *pool = esp_thread_pool_new (size);
  gboolean told = FALSE;

  esp_thread_pool_run (pool, work, &queue);
  esp_thread_pool_free (pool);
  for (guint i = 0; i < size; i++)
    if (errors[i] != NULL)
      {
        g_propagate_error (told ? NULL : error, errors[i]);
        told = TRUE;
      }
  return !told;
}

gboolean
esp_trials_run (const EspTrials *trials, const EspBenchInput *input, GError **error)
{
  g_autofree char *key =
      esp_memory_key_for_settings (input, "trials", (const char *const[]){ "threads", NULL });

  if (!esp_memory_recall (input, key, trials->results, trials->n_results)
      && !run_all (input, trials->n_trials, trials->func, trials->data, error))
    return FALSE;
  esp_memory_keep (input, key, trials->results, trials->n_results);
  return TRUE;
}

EspSpread
esp_spread (const double *values, guint count, gsize stride)
{
  EspSpread spread = { 0 };
  double squares = 0;

  for (guint i = 0; i < count; i++)
    if (!isnan (values[i * stride]))
      {
        const double before = values[i * stride] - spread.mean;

        spread.mean += before / ++spread.count;
        squares += before * (values[i * stride] - spread.mean);
      }
  spread.mean = spread.count > 0 ? spread.mean : NAN;
  spread.deviation = spread.count > 1 ? sqrt (squares / (spread.count - 1)) : NAN;
  return spread;
}

void
esp_spread_append (json_t *row, EspSpread spread)
{
  json_array_append_new (row, esp_number_value (spread.mean));
  json_array_append_new (row, esp_number_value (spread.deviation));
}
