/* Scores beside their baselines, and a cross-validation with its predictions, in a project file. */
#include "project/npy.h"
#include "project/project-parts.h"

#define FOLDS_FOLDER "cross_validation"
#define MAX_FOLDS 1000

/* The rates of a ROC curve are stored as whole thousandths. */
#define ROC_UNIT 1000.0f

static const char *const scope_names[ESP_N_SCOPES] = { "roots", "nodes" };

static json_t *
write_target_scores (const EspTargetScores *scores)
{
  json_t *json = json_object ();

  for (EspScope scope = 0; scope < ESP_N_SCOPES && scores->metrics[scope].count > 0; scope++)
    {
      json_t *metrics = json_pack ("{si}", "count", (int) scores->metrics[scope].count);

      for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
        if (!isnan (scores->metrics[scope].values[metric]))
          json_object_set_new (metrics, esp_metric_names[metric],
                               esp_manifest_from_number (scores->metrics[scope].values[metric]));
      json_object_set_new (json, scope_names[scope], metrics);
    }
  if (scores->has_roc)
    json_object_set_new (json, "roc", json_array ());
  for (guint step = 0; scores->has_roc && step <= ESP_ROC_STEPS; step++)
    json_array_append_new (json_object_get (json, "roc"),
                           json_integer (lrintf (scores->roc[step] * ROC_UNIT)));
  return json;
}

static json_t *
write_evaluation (const EspEvaluation *evaluation)
{
  json_t *json = json_object ();

  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    {
      const EspAssessment *assessment = evaluation->by[predictor];
      json_t *targets = assessment != NULL ? json_array () : NULL;

      for (guint t = 0; assessment != NULL && t < assessment->n_targets; t++)
        json_array_append_new (targets, write_target_scores (&assessment->targets[t]));
      if (assessment != NULL)
        json_object_set_new (json, esp_predictor_names[predictor],
                             json_pack ("{si so}", "count", (int) assessment->count, "targets", targets));
    }
  return json;
}

static guint
read_count (const json_t *json)
{
  return (guint) CLAMP (json_integer_value (json_object_get (json, "count")), 0, G_MAXINT);
}

static void
read_target_scores (EspTargetScores *scores, const json_t *json)
{
  const json_t *roc = json_object_get (json, "roc");

  for (EspScope scope = 0; scope < ESP_N_SCOPES; scope++)
    {
      const json_t *metrics = json_object_get (json, scope_names[scope]);

      scores->metrics[scope].count = read_count (metrics);
      for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
        scores->metrics[scope].values[metric] =
            esp_manifest_to_number (json_object_get (metrics, esp_metric_names[metric]));
    }
  scores->has_roc = json_array_size (roc) == ESP_ROC_STEPS + 1;
  for (guint step = 0; scores->has_roc && step <= ESP_ROC_STEPS; step++)
    scores->roc[step] = CLAMP ((float) json_integer_value (json_array_get (roc, step)) / ROC_UNIT, 0, 1);
}

/* An assessment with another number of targets is left out. */
static void
read_evaluation (EspEvaluation *evaluation, const json_t *json, guint n_targets)
{
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    {
      const json_t *own = json_object_get (json, esp_predictor_names[predictor]),
                   *targets = json_object_get (own, "targets");

      if (json_array_size (targets) != n_targets)
        continue;

      EspAssessment *assessment = evaluation->by[predictor] = esp_assessment_new (n_targets);
      assessment->count = read_count (own);
      for (guint t = 0; t < n_targets; t++)
        read_target_scores (&assessment->targets[t], json_array_get (targets, t));
    }
}

json_t *
esp_project_write_report (const EspReport *report)
{
  json_t *json = json_object ();

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    json_object_set_new (json, esp_set_names[set], write_evaluation (&report->sets[set]));
  return json;
}

EspReport *
esp_project_read_report (const json_t *json, const EspProblem *problem)
{
  EspReport *report = esp_report_new (problem);

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    read_evaluation (&report->sets[set], json_object_get (json, esp_set_names[set]),
                     esp_schema_count_targets (&problem->net->schema));
  return report;
}

/* For each tree and target, the array "answers" has the number, the error, and 1 if the answer is right. */
#define ANSWER_COLUMNS 3

static void
write_predictions (const EspPredictions *predictions, json_t *json, EspArchiveWriter *writer)
{
  const gsize n_cells = (gsize) predictions->trees->n_trees * predictions->n_targets;
  g_autofree double *numbers = g_new (double, n_cells *ANSWER_COLUMNS);
  json_t *texts = json_array (), *kinds = json_array ();

  for (gsize i = 0; i < n_cells; i++)
    {
      json_array_append_new (texts, esp_manifest_from_text (predictions->cells[i].text));
      numbers[ANSWER_COLUMNS * i] = predictions->cells[i].number;
      numbers[ANSWER_COLUMNS * i + 1] = predictions->cells[i].error;
      numbers[ANSWER_COLUMNS * i + 2] = predictions->cells[i].right;
    }
  for (guint target = 0; target < predictions->n_targets; target++)
    json_array_append_new (kinds, json_string (predictions->kinds[target]->name));
  json_object_update_new (json, json_pack ("{so so}", "kinds", kinds, "predictions", texts));
  esp_npy_write (&(EspNpy){ ESP_NPY_FLOAT64, n_cells, ANSWER_COLUMNS, numbers }, writer, FOLDS_FOLDER,
                 "answers");
  esp_npy_write (&(EspNpy){ ESP_NPY_INT32, predictions->trees->n_trees, 0, predictions->folds }, writer,
                 FOLDS_FOLDER, "fold");
}

static gboolean
read_kinds (EspPredictions *predictions, const json_t *kinds, GError **error)
{
  const EspTarget *const known[] = { &esp_target_none, &esp_target_class, &esp_target_number,
                                     &esp_target_tree };

  for (guint target = 0; target < predictions->n_targets; target++)
    {
      for (gsize i = 0; i < G_N_ELEMENTS (known); i++)
        if (g_strcmp0 (json_string_value (json_array_get (kinds, target)), known[i]->name) == 0)
          predictions->kinds[target] = known[i];
      if (predictions->kinds[target] == NULL)
        return esp_manifest_refuse ("kinds", error);
      if (predictions->n_targets > 1)
        g_ptr_array_add (predictions->target_names,
                         g_strdup (esp_dataset_get_target_column (predictions->trees, target)));
    }
  return TRUE;
}

static EspPredictions *
read_predictions (const json_t *json, const EspArchive *archive, const EspDataset *trees, GError **error)
{
  const guint n_targets = MAX (esp_dataset_count_target_columns (trees), 1);
  const json_t *texts = json_object_get (json, "predictions");
  EspNpy answers = { ESP_NPY_FLOAT64, (gsize) trees->n_trees * n_targets, ANSWER_COLUMNS };
  EspNpy folds = { ESP_NPY_INT32, trees->n_trees };

  if (!esp_npy_read (&answers, archive, FOLDS_FOLDER, "answers", error)
      || !esp_npy_read (&folds, archive, FOLDS_FOLDER, "fold", error))
    return NULL;

  g_autoptr (EspPredictions) self = esp_predictions_new (trees, n_targets);
  self->folds = g_memdup2 (folds.data, folds.rows * sizeof *self->folds);
  for (gsize i = 0; i < answers.rows; i++)
    {
      const char *text = json_string_value (json_array_get (texts, i));
      const double *numbers = (const double *) answers.data + ANSWER_COLUMNS * i;

      self->cells[i] = (EspPredicted){ text != NULL ? g_string_chunk_insert (self->texts, text) : NULL,
                                       numbers[0], numbers[1], numbers[2] != 0 };
    }
  return read_kinds (self, json_object_get (json, "kinds"), error) ? g_steal_pointer (&self) : NULL;
}

json_t *
esp_project_write_folds (const EspFolds *folds, EspArchiveWriter *writer)
{
  json_t *held_out = json_array ();
  json_t *json =
      json_pack ("{so so so ss so so so}", "chosen", esp_manifest_from_settings (folds->chosen), "settings",
                 esp_manifest_from_settings (folds->settings), "description",
                 esp_manifest_from_text (folds->description), "metric", esp_metric_names[folds->metric],
                 "training_score", esp_manifest_from_number (folds->training_score), "seconds",
                 esp_manifest_from_number (folds->seconds), "folds", held_out);

  for (guint fold = 0; fold < folds->n_folds; fold++)
    json_array_append_new (held_out, write_evaluation (&folds->held_out[fold]));
  write_predictions (folds->predictions, json, writer);
  return json;
}

EspFolds *
esp_project_read_folds (const json_t *json, const EspArchive *archive, const EspData *data, GError **error)
{
  const json_t *held_out = json_object_get (json, "folds"),
               *description = json_object_get (json, "description");
  const guint metric = esp_manifest_to_choice (json_object_get (json, "metric"), esp_metric_names);

  if (json_array_size (held_out) < 2 || json_array_size (held_out) > MAX_FOLDS || metric == ESP_NONE
      || !json_is_string (description))
    {
      esp_manifest_refuse ("cross_validation", error);
      return NULL;
    }

  g_autoptr (EspFolds) self = esp_folds_new ((guint) json_array_size (held_out));
  self->metric = metric;
  self->description = g_strdup (json_string_value (description));
  self->training_score = esp_manifest_to_number (json_object_get (json, "training_score"));
  self->seconds = json_number_value (json_object_get (json, "seconds"));
  self->predictions = read_predictions (json, archive, data->sets[ESP_TRAIN], error);
  if (self->predictions == NULL || !esp_manifest_get_settings (json, "chosen", self->chosen, error)
      || !esp_manifest_get_settings (json, "settings", self->settings, error))
    return NULL;
  for (guint fold = 0; fold < self->n_folds; fold++)
    read_evaluation (&self->held_out[fold], json_array_get (held_out, fold), self->predictions->n_targets);
  return g_steal_pointer (&self);
}
