#include "lab/trials.h"

#include <math.h>
#include <string.h>

#include "base/thread-pool.h"
#include "train/predict.h"
#include "train/run.h"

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
  g_autoptr (EspRun) run = esp_run_new (start, training->progress);
  const double epochs = MAX (1, esp_settings_get_real (problem->settings, "epochs"));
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
} Trials;

static void
work (guint member, gpointer data)
{
  Trials *self = data;
  GError **error = &self->errors[member];

  for (int trial;
       !g_atomic_int_get (&self->failed) && (trial = g_atomic_int_add (&self->begun, 1)) < self->n_trials;)
    if (!self->func ((guint) trial, self->data, error)
        || !esp_progress_report (self->progress,
                                 (g_atomic_int_add (&self->finished, 1) + 1.0) / self->n_trials, error))
      g_atomic_int_set (&self->failed, TRUE);
}

gboolean
esp_trials_run (const EspBenchInput *input, guint n_trials, EspTrialFunc func, gpointer data, GError **error)
{
  const guint chosen = esp_settings_get_whole (input->settings, "threads");
  const guint size = MIN (chosen > 0 ? chosen : g_get_num_processors (), n_trials);
  g_autofree GError **errors = g_new0 (GError *, size);
  Trials trials = { func, data, input->progress, (int) n_trials, .errors = errors };
  EspThreadPool *pool = esp_thread_pool_new (size);
  gboolean told = FALSE;

  esp_thread_pool_run (pool, work, &trials);
  esp_thread_pool_free (pool);
  for (guint i = 0; i < size; i++)
    if (errors[i] != NULL)
      {
        g_propagate_error (told ? NULL : error, errors[i]);
        told = TRUE;
      }
  return !told;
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
