/* Collects a network's answers, and turns answers into metrics. */
#include "compare/assessment.h"

#include "train/predict.h"

EspAssessment *
esp_assessment_new (guint n_targets)
{
  EspAssessment *self = g_malloc0 (sizeof *self + n_targets * sizeof self->targets[0]);

  self->n_targets = n_targets;
  for (guint t = 0; t < n_targets; t++)
    for (EspScope scope = 0; scope < ESP_N_SCOPES; scope++)
      self->targets[t].metrics[scope] = esp_metrics_none ();
  return self;
}

EspAssessment *
esp_assessment_ref (const EspAssessment *self)
{
  return self != NULL ? esp_shared_acquire (self) : NULL;
}

void
esp_assessment_unref (EspAssessment *self)
{
  if (self != NULL && esp_shared_release (self))
    g_free (self);
}

EspAssessment *
esp_assessment_from_sheets (EspAnswerSheet *sheets, guint n_targets)
{
  EspAssessment *self = esp_assessment_new (n_targets);

  for (guint tree = 0; tree < sheets->answers[ESP_AT_ROOTS]->pairs->len; tree++)
    {
      gboolean any = FALSE;

      for (guint t = 0; t < n_targets; t++)
        any |= !isnan (esp_answer_list_get (sheets[t].answers[ESP_AT_ROOTS], tree).wanted);
      self->count += any;
    }
  for (guint t = 0; t < n_targets; t++)
    {
      for (EspScope scope = 0; scope < ESP_N_SCOPES; scope++)
        if (sheets[t].answers[scope] != NULL)
          self->targets[t].metrics[scope] = esp_answer_list_measure (sheets[t].answers[scope]);
      self->targets[t].has_roc =
          esp_answer_list_sample_roc (sheets[t].answers[ESP_AT_ROOTS], self->targets[t].roc);
      esp_answer_sheet_clear (&sheets[t]);
    }
  return self;
}

EspMetrics
esp_assessment_get (const EspAssessment *self, guint target, EspScope scope)
{
  EspMetrics mean = esp_metrics_none ();

  if (self == NULL)
    return mean;
  if (target < self->n_targets || self->n_targets == 1)
    return self->targets[MIN (target, self->n_targets - 1)].metrics[scope];

  g_autofree double *values = g_new (double, self->n_targets);
  mean.count = scope == ESP_AT_ROOTS ? self->count : 0;
  for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
    {
      for (guint t = 0; t < self->n_targets; t++)
        values[t] = self->targets[t].metrics[scope].values[metric];
      mean.values[metric] = esp_spread_of (values, self->n_targets).mean;
    }
  return mean;
}

typedef struct
{
  EspAnswerSheet *sheets;
  GPtrArray *at_roots;    /* for each target, what each tree should get */
  const double *at_nodes; /* by the number of the data set's target */
} Collection;

static void
collect_answers (const EspPass *pass, const guint *indices, gpointer data)
{
  const Collection *self = data;
  const EspPlan *plan = &pass->plan;

  for (guint target = 0; target < self->at_roots->len; target++)
    for (guint t = 0; t < plan->n_trees; t++)
      {
        const EspAnswer answer = esp_pass_get_target_answer (pass, t, target);
        const double *wanted = g_ptr_array_index (self->at_roots, target);

        esp_answer_sheet_add (&self->sheets[target], ESP_AT_ROOTS, wanted[indices[t]], answer.number,
                              answer.outputs);
      }
  for (guint row = 0; pass->net->schema.every_node && row < plan->n_rows; row++)
    {
      const EspAnswer answer = esp_objective_get_answer (pass, row);

      /* Equal nodes share one row of the plan. */
      for (guint i = 0; plan->targets[row] != ESP_NONE && i < plan->repeats[row]; i++)
        esp_answer_sheet_add (self->sheets, ESP_AT_ALL_NODES, self->at_nodes[plan->targets[row]],
                              answer.number, answer.outputs);
    }
}

static EspAssessment *
assess_answers (const EspNet *net, const EspWeights *weights, const EspExamples *examples,
                const EspProgress *halt)
{
  const EspDataset *dataset = examples->input.dataset;
  const guint n_targets = esp_schema_count_targets (&net->schema);
  g_autofree EspAnswerSheet *sheets = g_new (EspAnswerSheet, n_targets);
  g_autoptr (GPtrArray) at_roots = g_ptr_array_new_with_free_func (g_free);
  g_autofree double *at_nodes = esp_selection_translate_targets (&(EspSelection){ dataset }, &net->schema);

  for (guint t = 0; t < n_targets; t++)
    {
      sheets[t] = esp_answer_sheet_begin (esp_schema_get_target (&net->schema, t));
      g_ptr_array_add (at_roots, esp_list_wanted (&net->schema, t, dataset));
    }
  esp_ask_network (net, weights, examples, collect_answers, &(Collection){ sheets, at_roots, at_nodes },
                   halt);
  return esp_assessment_from_sheets (sheets, n_targets);
}

static void
count_tree (const EspPrediction *prediction, gpointer data)
{
  EspMean *right = data;

  right->count += !isnan (prediction->error);
  right->sum += !isnan (prediction->error) && prediction->right;
}

/* An answer that is a tree is either exactly right or wrong. */
static EspAssessment *
assess_trees (const EspProblem *problem, const EspWeights *weights, const EspExamples *examples,
              EspProgress *halt)
{
  EspAssessment *self = esp_assessment_new (1);
  EspMetrics *metrics = &self->targets[0].metrics[ESP_AT_ROOTS];
  EspMean right = { 0 };

  esp_predict (problem, weights, examples, FALSE, count_tree, &right, halt, NULL);
  self->count = metrics->count = (guint) right.count;
  metrics->values[problem->net->schema.target->has_head ? ESP_METRIC_ACCURACY : ESP_METRIC_RECOVERED] =
      right.count > 0 ? right.sum / right.count : NAN;
  return self;
}

EspAssessment *
esp_assess_network (const EspProblem *problem, const EspWeights *weights, const EspExamples *examples,
                    EspProgress *halt)
{
  g_autoptr (EspAssessment) self = esp_target_is_direct (problem->net->schema.target)
                                       ? assess_answers (problem->net, weights, examples, halt)
                                       : assess_trees (problem, weights, examples, halt);

  return !esp_progress_is_cancelled (halt) ? g_steal_pointer (&self) : NULL;
}
