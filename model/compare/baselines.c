/* Fits the constant, the linear model on counts and the reservoir, and measures them. */
#include "compare/baselines.h"

#include <glib/gi18n.h>

#include "compare/count-model.h"
#include "train/catalogue.h"
#include "train/run.h"

const char *const esp_predictor_names[] = { "network", "constant", "counts", "reservoir" };

const char *
esp_predictor_get_title (EspPredictor predictor)
{
  static const char *const titles[] = { N_ ("Network"), N_ ("Constant answer"), N_ ("Symbol counts"),
                                        N_ ("Default reservoir") };

  return _ (titles[predictor]);
}

void
esp_evaluation_clear (EspEvaluation *self)
{
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    g_clear_pointer (&self->by[predictor], esp_assessment_unref);
}

EspSpread
esp_evaluations_spread (const EspEvaluation *each, guint count, EspPredictor predictor, guint target,
                        EspScope scope, EspMetric metric)
{
  g_autofree double *values = g_new (double, count);

  for (guint i = 0; i < count; i++)
    values[i] = esp_assessment_get (each[i].by[predictor], target, scope).values[metric];
  return esp_spread_of (values, count);
}

void
esp_settings_copy_split (EspSettings *to, const EspSettings *from)
{
  static const char *const of_shape[] = { "molecules", "atom-depth", "binarise", "case", NULL };
  g_autoptr (GPtrArray) all = esp_catalogue_list (NULL);

  for (guint i = 0; i < all->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (all, i);

      if (setting->group == ESP_GROUP_DATA && !g_strv_contains (of_shape, setting->key))
        esp_settings_set (to, setting->key, esp_settings_get (from, setting->key));
    }
}

/* The roots have one constant, and all nodes together have another. */
typedef struct
{
  EspSpreadSums numbers[ESP_N_SCOPES];
  float *counts[ESP_N_SCOPES]; /* of each class */
} Constant;

typedef void (*TargetFunc) (EspScope scope, double wanted, Constant *constant, EspAnswerSheet *sheet);

/* Visits each root, with a target or without, and each node that h answers for. */
static void
visit_targets (const EspSchema *schema, const EspSelection *trees, TargetFunc func, Constant *constant,
               EspAnswerSheet *sheet)
{
  g_autofree double *wanted = esp_selection_translate_targets (trees, schema);

  for (guint t = 0; t < trees->count; t++)
    {
      const EspTree tree = esp_selection_get_tree (trees, t);
      const guint at_root = tree.nodes[esp_tree_root (&tree)].target;

      func (ESP_AT_ROOTS, at_root != ESP_NONE ? wanted[at_root] : NAN, constant, sheet);
      for (guint i = 0; schema->every_node && i < tree.n_nodes; i++)
        if (tree.nodes[i].target != ESP_NONE)
          func (ESP_AT_ALL_NODES, wanted[tree.nodes[i].target], constant, sheet);
    }
}

static void
learn_constant (EspScope scope, double wanted, Constant *constant, EspAnswerSheet *unused)
{
  if (isnan (wanted))
    return;
  if (constant->counts[scope] != NULL)
    constant->counts[scope][(guint) wanted]++;
  else
    esp_spread_sums_add (&constant->numbers[scope], wanted);
}

static void
answer_constant (EspScope scope, double wanted, Constant *constant, EspAnswerSheet *sheet)
{
  esp_answer_sheet_add (sheet, scope, wanted, constant->numbers[scope].mean, constant->counts[scope]);
}

/* Returns: (transfer full): the data set of @trees, with only the @target of @schema. */
static EspDataset *
select_target (const EspSchema *schema, guint target, const EspSelection *trees)
{
  return schema->n_columns > 0 ? esp_dataset_select_target (
             trees->dataset, esp_target_find_column (schema, target, trees->dataset))
                               : esp_dataset_ref (trees->dataset);
}

/* Fills the sheets [n_sets, targets] of both baselines for one target. Returns: FALSE if there is no model on
 * counts. */
static gboolean
answer_target (const EspProblem *problem, guint target, const EspSelection *sets, guint n_sets,
               EspAnswerSheet *constants, EspAnswerSheet *counts, const EspProgress *halt)
{
  const EspSchema *whole = &problem->net->schema, *schema = esp_schema_get_target (whole, target);
  const guint n_classes = schema->target->has_classes ? esp_names_count (schema->classes) : 0;
  EspSelection train = esp_selection_of (problem, ESP_TRAIN);
  g_autoptr (EspDataset) training_file = select_target (whole, target, &train);
  g_autofree float *at_roots = g_new0 (float, n_classes), *at_nodes = g_new0 (float, n_classes);
  Constant constant = { .counts = { at_roots, at_nodes } };

  train.dataset = training_file;
  visit_targets (schema, &train, learn_constant, &constant, NULL);

  g_autoptr (EspCountModel) model =
      n_classes <= ESP_MAX_COUNT_MODEL_CLASSES ? esp_count_model_new (schema, &train, halt) : NULL;
  for (gsize set = 0; set < n_sets; set++)
    {
      g_autoptr (EspDataset) file = sets[set].count > 0 ? select_target (whole, target, &sets[set]) : NULL;
      const EspSelection trees = { file, sets[set].indices, sets[set].count };
      const gsize sheet = set * esp_schema_count_targets (whole) + target;

      constants[sheet] = esp_answer_sheet_begin (schema);
      counts[sheet] = esp_answer_sheet_begin (schema);
      if (file != NULL)
        visit_targets (schema, &trees, answer_constant, &constant, &constants[sheet]);
      if (file != NULL && model != NULL)
        esp_count_model_answer (model, &trees, &counts[sheet]);
    }
  return model != NULL;
}

static void
assess_constant_and_counts (const EspProblem *problem, const EspSelection *sets, EspEvaluation *evaluations,
                            guint n_sets, const EspProgress *halt)
{
  const guint n_targets = esp_schema_count_targets (&problem->net->schema);
  g_autofree EspAnswerSheet *constants = g_new (EspAnswerSheet, (gsize) n_sets * n_targets);
  g_autofree EspAnswerSheet *counts = g_new (EspAnswerSheet, (gsize) n_sets * n_targets);
  gboolean has_counts = TRUE;

  for (guint target = 0; target < n_targets; target++)
    has_counts &= answer_target (problem, target, sets, n_sets, constants, counts, halt);
  for (gsize set = 0; set < n_sets; set++)
    {
      g_autoptr (EspAssessment) constant =
          esp_assessment_from_sheets (constants + set * n_targets, n_targets);

      if (sets[set].count > 0)
        evaluations[set].by[ESP_BY_CONSTANT] = g_steal_pointer (&constant);
      if (sets[set].count > 0 && has_counts)
        evaluations[set].by[ESP_BY_COUNTS] = esp_assessment_from_sheets (counts + set * n_targets, n_targets);
      for (guint target = 0; target < n_targets; target++)
        esp_answer_sheet_clear (&counts[set * n_targets + target]);
    }
}

/* Returns: (nullable): the examples of @problem that are these @trees. */
static const EspExamples *
find_examples (const EspProblem *problem, const EspProblem *original, const EspSelection *trees)
{
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (original->sets[set] != NULL && original->sets[set]->indices == trees->indices)
      return problem->sets[set];
  return NULL;
}

static void
assess_reservoir (const EspProblem *original, const EspSelection *sets, EspEvaluation *evaluations,
                  guint n_sets, EspProgress *halt)
{
  g_autoptr (EspSettings) chosen = esp_settings_new ();

  esp_settings_copy_split (chosen, original->settings);
  esp_settings_set (chosen, "model", "reservoir");
  esp_settings_set (chosen, "threads", "1");

  /* Starting vectors are for the network alone. */
  EspData data = original->data;
  data.vectors = NULL;

  g_autoptr (EspProblem) problem = esp_problem_new (&data, chosen, NULL);
  g_autoptr (EspSnapshot) start = problem != NULL ? esp_snapshot_new (problem) : NULL;
  g_autoptr (EspSnapshot) end = start != NULL ? esp_run_to_end (start, halt, NULL, NULL) : NULL;
  for (guint set = 0; end != NULL && end->status != ESP_DIVERGED && set < n_sets; set++)
    {
      g_autoptr (EspExamples) other = sets[set].count > 0 && sets[set].indices == NULL
                                          ? esp_problem_bind (problem, sets[set].dataset, NULL)
                                          : NULL;
      const EspExamples *examples = other != NULL ? other : find_examples (problem, original, &sets[set]);

      if (examples != NULL)
        evaluations[set].by[ESP_BY_RESERVOIR] =
            esp_assess_network (problem, esp_snapshot_get_final_weights (end), examples, halt);
    }
}

/* Returns: (nullable): the commonest target at the roots of @trees. */
static const char *
find_commonest (const EspSelection *trees)
{
  g_autofree guint *counts = g_new0 (guint, esp_names_count (trees->dataset->targets));
  guint best = ESP_NONE;

  for (guint t = 0; t < trees->count; t++)
    {
      const EspTree tree = esp_selection_get_tree (trees, t);
      const guint target = tree.nodes[esp_tree_root (&tree)].target;

      if (target != ESP_NONE && ++counts[target] > (best != ESP_NONE && best != target ? counts[best] : 0))
        best = target;
    }
  return best != ESP_NONE ? esp_names_get (trees->dataset->targets, best) : NULL;
}

static EspAssessment *
assess_constant_tree (const char *answer, const EspSelection *trees)
{
  EspAssessment *self = esp_assessment_new (1);
  EspMetrics *metrics = &self->targets[0].metrics[ESP_AT_ROOTS];
  double n_right = 0;

  for (guint t = 0; t < trees->count; t++)
    {
      const EspTree tree = esp_selection_get_tree (trees, t);
      const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));

      self->count += target != NULL;
      n_right += target != NULL && g_strcmp0 (target, answer) == 0;
    }
  metrics->count = self->count;
  metrics->values[ESP_METRIC_ACCURACY] = self->count > 0 ? n_right / self->count : NAN;
  return self;
}

gboolean
esp_baselines_assess (const EspProblem *problem, const EspSelection *sets, EspEvaluation *evaluations,
                      guint n_sets, EspProgress *halt)
{
  const EspTarget *target = problem->net->schema.target;
  const EspSelection train = esp_selection_of (problem, ESP_TRAIN);

  if (esp_target_is_direct (target))
    {
      assess_constant_and_counts (problem, sets, evaluations, n_sets, halt);
      if (!esp_progress_is_cancelled (halt))
        assess_reservoir (problem, sets, evaluations, n_sets, halt);
    }
  for (guint set = 0; target->has_trees && set < n_sets; set++)
    if (sets[set].count > 0)
      evaluations[set].by[ESP_BY_CONSTANT] = assess_constant_tree (find_commonest (&train), &sets[set]);
  return !esp_progress_is_cancelled (halt);
}
