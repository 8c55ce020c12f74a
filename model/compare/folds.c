/* Runs the folds in a pool, and gathers their scores and their held-out predictions. */
#include "compare/folds.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "compare/run-pool.h"

#define POLL_MICROSECONDS (G_USEC_PER_SEC / 50)

EspFolds *
esp_folds_new (guint n_folds)
{
  EspFolds *self = g_new0 (EspFolds, 1);

  self->chosen = esp_settings_new ();
  self->settings = esp_settings_new ();
  self->n_folds = n_folds;
  self->held_out = g_new0 (EspEvaluation, n_folds);
  return self;
}

EspFolds *
esp_folds_ref (const EspFolds *self)
{
  return esp_shared_acquire (self);
}

void
esp_folds_unref (EspFolds *self)
{
  if (!esp_shared_release (self))
    return;
  for (guint fold = 0; fold < self->n_folds; fold++)
    esp_evaluation_clear (&self->held_out[fold]);
  g_clear_pointer (&self->predictions, esp_predictions_unref);
  esp_settings_unref (self->chosen);
  esp_settings_unref (self->settings);
  g_free (self->held_out);
  g_free (self->description);
  g_free (self);
}

EspSpread
esp_folds_get_score (const EspFolds *self)
{
  return esp_evaluations_spread (self->held_out, self->n_folds, ESP_BY_NETWORK, ESP_NONE, ESP_AT_ROOTS,
                                 self->metric);
}

static void
take_first_fold (EspFolds *self, const EspSnapshot *run)
{
  const EspProblem *problem = run->problem;

  esp_settings_unref (self->settings);
  self->settings = esp_settings_ref (run->settings);
  self->description = esp_problem_describe (problem);
  self->metric = esp_problem_choose_metric (problem);
  self->predictions = esp_predictions_new_for (&problem->net->schema, problem->data.sets[ESP_TRAIN]);
  self->predictions->folds = g_new0 (guint, problem->data.sets[ESP_TRAIN]->n_trees);
}

static gboolean
take_fold (EspFolds *self, guint fold, const EspRunState *state, GError **error)
{
  if (state->refusal != NULL)
    {
      g_propagate_error (error, g_error_copy (state->refusal));
      return FALSE;
    }
  if (state->snapshot->status == ESP_DIVERGED)
    return esp_fail (error, ESP_ERROR_INPUT, "%s", state->snapshot->trouble);

  const EspProblem *problem = state->snapshot->problem;
  const EspExamples *test = problem->sets[ESP_TEST];
  const EspWeights *weights = esp_snapshot_get_final_weights (state->snapshot);
  if (test == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("fold %u has no trees; choose fewer folds"), fold + 1);
  if (self->predictions == NULL)
    take_first_fold (self, state->snapshot);

  EspEvaluation *held_out = &self->held_out[fold];
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    held_out->by[predictor] = esp_assessment_ref (state->report->sets[ESP_TEST].by[predictor]);
  if (held_out->by[ESP_BY_NETWORK] == NULL)
    held_out->by[ESP_BY_NETWORK] = esp_assess_network (problem, weights, test, NULL);
  self->training_score +=
      esp_report_get (state->report, ESP_TRAIN, ESP_BY_NETWORK, self->metric) / self->n_folds;
  self->seconds += esp_snapshot_get_seconds (state->snapshot);
  for (guint i = 0; i < test->count; i++)
    self->predictions->folds[test->indices[i]] = fold + 1;
  return esp_predictions_fill (self->predictions, problem, weights, test, 0, NULL);
}

/* Takes the folds in their order as they end. Each is then dropped, so that many folds need no more memory
 * than a few. */
static gboolean
take_folds (EspFolds *self, EspRunPool *pool, EspProgress *progress, GError **error)
{
  for (guint fold = 0; fold < self->n_folds;)
    {
      g_auto (EspRunState) state = esp_run_pool_get (pool, fold);

      if (!esp_progress_report (progress, esp_run_pool_get_progress (pool), error))
        return FALSE;
      if (!state.ended)
        g_usleep (POLL_MICROSECONDS);
      else if (take_fold (self, fold, &state, error))
        esp_run_pool_drop (pool, fold++);
      else
        return FALSE;
    }
  return TRUE;
}

EspFolds *
esp_folds_run (const EspData *data, const EspSettings *chosen, guint n_folds, EspProgress *progress,
               GError **error)
{
  if (n_folds < 2 || n_folds > data->sets[ESP_TRAIN]->n_trees || data->sets[ESP_TEST] != NULL)
    {
      esp_fail (error, ESP_ERROR_USAGE,
                _ ("cross-validation needs --folds from 2 to the number of trees, and no test file"));
      return NULL;
    }

  g_autoptr (GPtrArray) runs = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);
  for (guint fold = 0; fold < n_folds; fold++)
    {
      EspSettings *run = esp_settings_copy (chosen);

      esp_settings_set (run, "folds", esp_numeral_fixed (n_folds, 0).text);
      esp_settings_set (run, "fold", esp_numeral_fixed (fold + 1, 0).text);
      g_ptr_array_add (runs, run);
    }

  g_autoptr (EspRunPool) pool = esp_run_pool_new (data, runs, ESP_POOL_WITH_BASELINES);
  g_autoptr (EspFolds) self = esp_folds_new (n_folds);
  esp_settings_unref (self->chosen);
  self->chosen = esp_settings_copy (chosen);
  return take_folds (self, pool, progress, error) ? g_steal_pointer (&self) : NULL;
}
