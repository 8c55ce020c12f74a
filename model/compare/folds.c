#include "compare/folds.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "compare/run-pool.h"
#include "train/predict.h"

typedef struct
{
  EspFolds *folds;
  GArray *errors; /* double: absolute */
  double sum;     /* of what the folds' count counts */
} Gathering;

static void
gather (const EspPrediction *prediction, gpointer data)
{
  Gathering *self = data;
  const double error = fabs (prediction->error);

  g_ptr_array_index (self->folds->predictions, prediction->index) = g_strdup (prediction->text);
  if (isnan (error))
    return;
  g_array_append_val (self->errors, error);
  self->sum += self->folds->count == ESP_COUNT_SQUARES ? error * error : prediction->right;
}

static gboolean
gather_fold (Gathering *self, const EspRunState *fold, GError **error)
{
  if (fold->refusal != NULL)
    {
      g_propagate_error (error, g_error_copy (fold->refusal));
      return FALSE;
    }
  if (fold->snapshot->status == ESP_DIVERGED)
    return esp_fail (error, ESP_ERROR_INPUT, "%s", fold->snapshot->trouble);

  const EspProblem *problem = fold->snapshot->problem;
  if (self->folds->description == NULL)
    self->folds->description = esp_problem_describe (problem);
  self->folds->count = esp_problem_get_main_count (problem);
  return esp_predict (problem, esp_snapshot_get_final_weights (fold->snapshot), problem->sets[ESP_TEST],
                      FALSE, gather, self, NULL, error);
}

static int
compare_reals (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

static double
median (GArray *values)
{
  if (values->len == 0)
    return NAN;
  g_array_sort (values, compare_reals);
  return (g_array_index (values, double, (values->len - 1) / 2)
          + g_array_index (values, double, values->len / 2))
         / 2;
}

/* Returns when all runs have ended, or with FALSE once @progress is cancelled. */
static gboolean
follow (EspRunPool *pool, EspProgress *progress, GError **error)
{
  const guint count = esp_run_pool_count (pool);

  for (guint n_ended = 0; progress != NULL && n_ended < count; g_usleep (G_USEC_PER_SEC / 50))
    {
      double done = 0;

      n_ended = 0;
      for (guint i = 0; i < count; i++)
        {
          g_auto (EspRunState) fold = esp_run_pool_get (pool, i);

          n_ended += fold.ended;
          if (fold.ended || fold.snapshot != NULL)
            done += fold.ended
                        ? 1
                        : MIN (fold.snapshot->epoch
                                   / MAX (esp_settings_get_real (fold.snapshot->settings, "epochs"), 1),
                               1);
        }
      if (!esp_progress_report (progress, done / count, error))
        return FALSE;
    }
  esp_run_pool_wait (pool);
  return TRUE;
}

EspFolds *
esp_folds_run (const EspData *data, const EspSettings *chosen, EspProgress *progress, GError **error)
{
  const guint n_folds = esp_settings_get_whole (chosen, "folds"), n_trees = data->sets[ESP_TRAIN]->n_trees;

  if (n_folds < 2 || n_folds > n_trees || data->sets[ESP_TEST] != NULL)
    {
      esp_fail (error, ESP_ERROR_USAGE,
                _ ("cross-validation needs --folds from 2 to the number of trees, and no test file"));
      return NULL;
    }

  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);
  for (guint fold = 0; fold < n_folds; fold++)
    {
      g_ptr_array_add (runs, esp_settings_copy (chosen));
      esp_settings_set (g_ptr_array_index (runs, fold), "fold", esp_numeral_exact (fold + 1).text);
    }

  g_autoptr (EspRunPool) pool = esp_run_pool_new (data, runs);
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (EspFolds) self = g_new0 (EspFolds, 1);
  Gathering gathering = { self, errors };

  self->predictions = g_ptr_array_new_with_free_func (g_free);
  g_ptr_array_set_size (self->predictions, (int) n_trees);
  if (!follow (pool, progress, error))
    return NULL;
  for (guint fold = 0; fold < n_folds; fold++)
    {
      g_auto (EspRunState) state = esp_run_pool_get (pool, fold);

      if (!gather_fold (&gathering, &state, error))
        return NULL;
    }
  self->figure = gathering.sum / errors->len;
  if (self->count == ESP_COUNT_SQUARES)
    self->figure = sqrt (self->figure);
  self->median_error = median (errors);
  return g_steal_pointer (&self);
}

void
esp_folds_free (EspFolds *self)
{
  g_ptr_array_unref (self->predictions);
  g_free (self->description);
  g_free (self);
}
