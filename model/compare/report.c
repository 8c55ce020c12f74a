/* Assesses a network and the baselines on the sets of a problem. */
#include "compare/report.h"

#include <string.h>

/* Two classes count as unbalanced if the commoner one has at least this share. */
#define UNBALANCED 0.7

EspReport *
esp_report_new (const EspProblem *problem)
{
  EspReport *self = g_new0 (EspReport, 1);

  self->problem = esp_problem_ref (problem);
  self->metric = esp_problem_choose_metric (problem);
  return self;
}

EspReport *
esp_report_ref (const EspReport *self)
{
  return self != NULL ? esp_shared_acquire (self) : NULL;
}

void
esp_report_unref (EspReport *self)
{
  if (self == NULL || !esp_shared_release (self))
    return;
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    esp_evaluation_clear (&self->sets[set]);
  esp_problem_unref (self->problem);
  g_free (self);
}

gboolean
esp_report_add_network (EspReport *self, const EspWeights *weights, EspProgress *halt)
{
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (self->problem->sets[set] != NULL)
      self->sets[set].by[ESP_BY_NETWORK] =
          esp_assess_network (self->problem, weights, self->problem->sets[set], halt);
  return !esp_progress_is_cancelled (halt);
}

static gboolean
has_same_task (const EspProblem *a, const EspProblem *b)
{
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const EspSelection first = esp_selection_of (a, set), second = esp_selection_of (b, set);

      if (first.dataset != second.dataset || first.count != second.count
          || (first.count > 0 && memcmp (first.indices, second.indices, first.count * sizeof (guint)) != 0))
        return FALSE;
    }
  return a->net->schema.every_node == b->net->schema.every_node
         && esp_settings_is (a->settings, "target-kind", esp_settings_get (b->settings, "target-kind"));
}

gboolean
esp_report_add_baselines (EspReport *self, const EspReport *earlier, EspProgress *halt)
{
  EspSelection sets[ESP_N_SETS];

  if (earlier != NULL && has_same_task (earlier->problem, self->problem))
    {
      for (EspSet set = 0; set < ESP_N_SETS; set++)
        for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
          self->sets[set].by[baseline] = esp_assessment_ref (earlier->sets[set].by[baseline]);
      return TRUE;
    }
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    sets[set] = esp_selection_of (self->problem, set);
  return esp_baselines_assess (self->problem, sets, self->sets, ESP_N_SETS, halt);
}

double
esp_report_get (const EspReport *self, EspSet set, EspPredictor predictor, EspMetric metric)
{
  if (self == NULL || metric >= ESP_N_METRICS)
    return NAN;
  return esp_assessment_get (self->sets[set].by[predictor], ESP_NONE, ESP_AT_ROOTS).values[metric];
}

EspSet
esp_problem_get_judging_set (const EspProblem *problem)
{
  if (problem->sets[ESP_VALID] != NULL)
    return ESP_VALID;
  return problem->sets[ESP_TEST] != NULL ? ESP_TEST : ESP_TRAIN;
}

EspMetric
esp_metric_of_count (EspCount count)
{
  switch (count)
    {
    case ESP_COUNT_RIGHT:
      return ESP_METRIC_ACCURACY;
    case ESP_COUNT_SQUARES:
      return ESP_METRIC_RMSE;
    case ESP_COUNT_RECOVERED:
      return ESP_METRIC_RECOVERED;
    default:
      return ESP_N_METRICS;
    }
}

/* It looks at the whole training file, so that all folds choose alike. */
static gboolean
is_unbalanced (const EspProblem *problem, guint target)
{
  const EspSchema *schema = esp_schema_get_target (&problem->net->schema, target);
  const EspDataset *file = problem->data.sets[ESP_TRAIN];
  guint counts[2] = { 0 };

  if (!schema->target->has_classes || esp_names_count (schema->classes) != 2)
    return FALSE;

  g_autofree double *wanted = esp_list_wanted (&problem->net->schema, target, file);
  for (guint t = 0; t < file->n_trees; t++)
    if (!isnan (wanted[t]))
      counts[wanted[t] > 0]++;
  return MAX (counts[0], counts[1]) >= UNBALANCED * (counts[0] + counts[1]);
}

EspMetric
esp_problem_choose_metric (const EspProblem *problem)
{
  for (guint target = 0; target < esp_schema_count_targets (&problem->net->schema); target++)
    if (is_unbalanced (problem, target))
      return ESP_METRIC_AUC;
  return esp_metric_of_count (esp_problem_get_main_count (problem));
}
