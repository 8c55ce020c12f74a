/* Chooses the rows and columns that apply, and writes their cells. */
#include "compare/score-table.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "coders/families.h"

#define NAME_CHARS 32

EspScoreTable
esp_score_table_of_folds (const EspFolds *folds)
{
  return (EspScoreTable){ folds->held_out, folds->n_folds, folds->metric, folds->settings,
                          folds->predictions->trees };
}

const char *
esp_score_table_name_predictor (const EspScoreTable *self, EspPredictor predictor)
{
  return predictor == ESP_BY_NETWORK ? _ (esp_family_of (self->settings)->title)
                                     : esp_predictor_get_title (predictor);
}

static EspSpread
get_spread (const EspScoreTable *self, EspPredictor predictor, guint target, EspScope scope, EspMetric metric)
{
  return esp_evaluations_spread (self->evaluations, self->count, predictor, target, scope, metric);
}

/* TRUE if no predictor is better, and some other is worse. */
static gboolean
is_best (const EspScoreTable *self, EspPredictor predictor, guint target, EspScope scope, EspMetric metric)
{
  const double own = get_spread (self, predictor, target, scope, metric).mean;
  gboolean beats_one = FALSE;

  for (EspPredictor other = 0; other < ESP_N_PREDICTORS; other++)
    {
      const double gain =
          esp_metric_get_gain (metric, own, get_spread (self, other, target, scope, metric).mean);

      if (gain < 0)
        return FALSE;
      beats_one |= gain > 0;
    }
  return beats_one;
}

/* Adds to the last row of @grid, and takes over @text. */
static void
add_cell (GPtrArray *grid, GArray *best, char *text, gboolean strong)
{
  g_ptr_array_add (g_ptr_array_index (grid, grid->len - 1), text);
  if (best != NULL)
    g_array_append_val (best, strong);
}

static void
add_row (GPtrArray *grid, GArray *best, char *title)
{
  g_ptr_array_add (grid, g_ptr_array_new_with_free_func (g_free));
  add_cell (grid, best, title, FALSE);
}

static void
add_score (GPtrArray *grid, GArray *best, const EspScoreTable *self, EspPredictor predictor, guint target,
           EspScope scope, EspMetric metric)
{
  add_cell (grid, best,
            esp_metric_format_spread (metric, get_spread (self, predictor, target, scope, metric)),
            is_best (self, predictor, target, scope, metric));
}

static gboolean
has_column (const EspScoreTable *self, EspScope scope, EspMetric metric)
{
  return !isnan (get_spread (self, ESP_BY_NETWORK, ESP_NONE, scope, metric).mean);
}

GPtrArray *
esp_score_table_by_predictor (const EspScoreTable *self, const EspScoreTable *columns, EspScope scope,
                              GArray *best)
{
  GPtrArray *grid = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  add_row (grid, best, g_strdup (scope == ESP_AT_ALL_NODES ? _ ("All Nodes") : ""));
  for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
    if (has_column (columns, scope, metric))
      add_cell (grid, best, g_strdup (esp_metric_get_title (metric)), FALSE);
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    {
      if (self->evaluations->by[predictor] == NULL)
        continue;
      add_row (grid, best, g_strdup (esp_score_table_name_predictor (self, predictor)));
      for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
        if (has_column (columns, scope, metric))
          add_score (grid, best, self, predictor, ESP_NONE, scope, metric);
    }
  return grid;
}

static void
add_target (GPtrArray *grid, GArray *best, const EspScoreTable *self, guint target)
{
  const EspMetric wanted[] = { self->metric, ESP_METRIC_RMSE, ESP_METRIC_ACCURACY };
  g_autofree char *name = esp_shorten (
      target != ESP_NONE ? esp_dataset_get_target_column (self->trees, target) : _ ("Mean"), NAME_CHARS);
  gsize i = 0;

  while (i + 1 < G_N_ELEMENTS (wanted)
         && isnan (get_spread (self, ESP_BY_NETWORK, target, ESP_AT_ROOTS, wanted[i]).mean))
    i++;
  add_row (grid, best,
           i == 0 ? g_strdup (name) : g_strdup_printf ("%s (%s)", name, esp_metric_get_title (wanted[i])));
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    add_score (grid, best, self, predictor, target, ESP_AT_ROOTS, wanted[i]);
}

GPtrArray *
esp_score_table_by_target (const EspScoreTable *self, GArray *best)
{
  GPtrArray *grid = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);

  add_row (grid, best, g_strdup (esp_metric_get_title (self->metric)));
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    add_cell (grid, best, g_strdup (esp_score_table_name_predictor (self, predictor)), FALSE);
  for (guint target = 0; target < esp_dataset_count_target_columns (self->trees); target++)
    add_target (grid, best, self, target);
  add_target (grid, best, self, ESP_NONE);
  return grid;
}
