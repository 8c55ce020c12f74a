/* Lines up the cells of a table of scores, or puts its numbers into JSON. */
#include "commands/score-lines.h"

#include <stdlib.h>

#include "notation/json.h"

#define GAP 3

char *
esp_lines_align (const GPtrArray *grid)
{
  g_autoptr (GArray) widths = g_array_new (FALSE, TRUE, sizeof (glong));
  GString *text = g_string_new (NULL);

  for (guint r = 0; r < grid->len; r++)
    {
      const GPtrArray *row = g_ptr_array_index (grid, r);

      g_array_set_size (widths, MAX (widths->len, row->len));
      for (guint c = 0; c < row->len; c++)
        g_array_index (widths, glong, c) =
            MAX (g_array_index (widths, glong, c), g_utf8_strlen (row->pdata[c], -1));
    }
  for (guint r = 0; r < grid->len; r++)
    {
      const GPtrArray *row = g_ptr_array_index (grid, r);

      for (guint c = 0; c < row->len; c++)
        {
          const glong padding = g_array_index (widths, glong, c) - g_utf8_strlen (row->pdata[c], -1) + GAP;

          g_string_append_printf (text, "%s%*s", (const char *) row->pdata[c],
                                  c + 1 < row->len ? (int) padding : 0, "");
        }
      if (r + 1 < grid->len)
        g_string_append_c (text, '\n');
    }
  return g_string_free (text, FALSE);
}

char *
esp_score_lines_write (const EspScoreTable *table)
{
  const EspAssessment *network = table->evaluations->by[ESP_BY_NETWORK];
  g_autoptr (GPtrArray) at_roots = esp_score_table_by_predictor (table, table, ESP_AT_ROOTS, NULL);
  g_autoptr (GPtrArray) detail = NULL;

  if (network->n_targets > 1)
    detail = esp_score_table_by_target (table, NULL);
  else if (network->targets[0].metrics[ESP_AT_ALL_NODES].count > 0)
    detail = esp_score_table_by_predictor (table, table, ESP_AT_ALL_NODES, NULL);

  g_autofree char *first = esp_lines_align (at_roots),
                  *second = detail != NULL ? esp_lines_align (detail) : NULL;
  return g_strjoin ("\n\n", first, second, NULL);
}

static json_t *
write_metrics (EspMetrics metrics)
{
  json_t *json = json_pack ("{si}", "count", (int) metrics.count);

  for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
    if (isfinite (metrics.values[metric]))
      json_object_set_new (json, esp_metric_names[metric], json_real (metrics.values[metric]));
  return json;
}

static json_t *
write_assessment (const EspAssessment *assessment, const EspDataset *trees)
{
  const EspMetrics at_nodes = esp_assessment_get (assessment, ESP_NONE, ESP_AT_ALL_NODES);
  json_t *json = write_metrics (esp_assessment_get (assessment, ESP_NONE, ESP_AT_ROOTS));

  if (at_nodes.count > 0)
    json_object_set_new (json, "nodes", write_metrics (at_nodes));
  if (assessment->n_targets > 1)
    json_object_set_new (json, "targets", json_object ());
  for (guint target = 0; assessment->n_targets > 1 && target < assessment->n_targets; target++)
    json_object_set_new (json_object_get (json, "targets"), esp_dataset_get_target_column (trees, target),
                         write_metrics (esp_assessment_get (assessment, target, ESP_AT_ROOTS)));
  return json;
}

char *
esp_score_lines_write_json (const EspScoreTable *table)
{
  g_autoptr (json_t) json = write_assessment (table->evaluations->by[ESP_BY_NETWORK], table->trees);
  json_t *baselines = json_object ();

  for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
    if (table->evaluations->by[baseline] != NULL)
      json_object_set_new (baselines, esp_predictor_names[baseline],
                           write_assessment (table->evaluations->by[baseline], table->trees));
  json_object_set_new (json, "baselines", baselines);

  char *dumped = json_dumps (json, JSON_REAL_PRECISION (12)), *text = g_strdup (dumped);
  free (dumped);
  return text;
}
