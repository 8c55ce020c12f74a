/* Sets tables of scores as figures, and draws the two plots. */
#include "scene/compare/result-figures.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/compare/comparison-figures.h"
#include "scene/compare/model-colors.h"
#include "scene/compare/table-figure.h"
#include "scene/plot/curves.h"

/* A table of texts, and which of its cells are bold. */
typedef struct
{
  GPtrArray *rows;
  GArray *best;
} Grid;

static void
grid_clear (Grid *self)
{
  g_ptr_array_unref (self->rows);
  g_array_unref (self->best);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Grid, grid_clear)

static Grid
make_grid (const EspScoreTable *scores, const EspScoreTable *columns, EspScoresDetail detail)
{
  GArray *best = g_array_new (FALSE, FALSE, sizeof (gboolean));
  const EspScope scope = detail == ESP_SCORES_AT_ALL_NODES ? ESP_AT_ALL_NODES : ESP_AT_ROOTS;

  if (detail < ESP_SCORES_BY_TARGET)
    return (Grid){ esp_score_table_by_predictor (scores, columns, scope, best), best };

  /* The baselines' short names keep the columns narrow. */
  GPtrArray *rows = esp_score_table_by_target (scores, best), *head = rows->pdata[0];
  for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
    {
      g_free (head->pdata[1 + baseline]);
      head->pdata[1 + baseline] = g_strdup (esp_baseline_get_label (baseline));
    }
  return (Grid){ rows, best };
}

/* Returns: (nullable): NULL if the grid has no columns. */
static EspTableFigure *
begin_table (const Grid *grid)
{
  const GPtrArray *head = g_ptr_array_index (grid->rows, 0);

  return head->len > 1 ? esp_table_figure_new (head->pdata[0], (const char *const *) head->pdata + 1, NULL,
                                               head->len - 1)
                       : NULL;
}

static void
add_rows (EspTableFigure *table, const Grid *grid, guint max_rows)
{
  for (guint r = 1; r < grid->rows->len && r <= max_rows; r++)
    {
      const GPtrArray *row = g_ptr_array_index (grid->rows, r);
      g_autofree EspTableCell *cells = g_new (EspTableCell, row->len);

      for (guint c = 1; c < row->len; c++)
        cells[c - 1] =
            (EspTableCell){ row->pdata[c],
                            max_rows > 1 && g_array_index (grid->best, gboolean, r * row->len + c) };
      esp_table_figure_add_row (table, row->pdata[0], cells);
    }
}

static char *
describe_set (const EspReport *report, EspSet set)
{
  const guint count = report->sets[set].by[ESP_BY_NETWORK]->count;

  if (set == ESP_TRAIN)
    return g_strdup_printf (ngettext ("Training: %u tree", "Training: %u trees", count), count);
  if (set == ESP_VALID)
    return g_strdup_printf (ngettext ("Validation: %u tree, which chose the epoch",
                                      "Validation: %u trees, which chose the epoch", count),
                            count);
  return g_strdup_printf (ngettext ("Test: %u tree, not used to choose anything",
                                    "Test: %u trees, not used to choose anything", count),
                          count);
}

static EspFigure *
finish_table (EspTableFigure *table, const char *first_note, const EspScoreTable *scores,
              EspScoresDetail detail)
{
  const guint n_targets = esp_dataset_count_target_columns (scores->trees);
  g_autofree char *second = detail == ESP_SCORES_AT_ROOTS && n_targets > 1
                                ? g_strdup_printf (_ ("Means over %u targets."), n_targets)
                                : NULL;
  g_autofree char *note = g_strjoin (" ", first_note, second, NULL);

  esp_table_figure_set_note (table, note);
  return esp_table_figure_finish (table);
}

static EspScoreTable
scores_of (const EspReport *report, const EspSnapshot *run, EspSet set)
{
  return (EspScoreTable){ &report->sets[set], 1, report->metric, run->settings,
                          run->problem->data.sets[ESP_TRAIN] };
}

EspFigure *
esp_report_table_new (const EspReport *report, const EspSnapshot *run, EspScoresDetail detail)
{
  static const EspSet order[] = { ESP_VALID, ESP_TEST, ESP_TRAIN };
  const EspSet judged = esp_problem_get_judging_set (report->problem);
  const EspScoreTable columns = scores_of (report, run, ESP_TRAIN);
  g_auto (Grid) headings = make_grid (&columns, &columns, detail);
  EspTableFigure *table = begin_table (&headings);
  g_autofree char *note =
      g_strdup_printf (_ ("With the weights of epoch %u."), esp_snapshot_get_final_epoch (run));

  if (table == NULL)
    return esp_message_figure_new (_ ("These trees have no targets."));
  for (gsize i = 0; i < G_N_ELEMENTS (order); i++)
    {
      const EspSet set = order[i];
      const gboolean only_for_contrast = set == ESP_TRAIN && judged != ESP_TRAIN;

      if (report->sets[set].by[ESP_BY_NETWORK] == NULL || (detail == ESP_SCORES_BY_TARGET && set != judged)
          || (detail == ESP_SCORES_BY_TARGET_ON_TEST && set != ESP_TEST))
        continue;

      const EspScoreTable scores = scores_of (report, run, set);
      g_auto (Grid) grid = make_grid (&scores, &columns, detail);
      g_autofree char *title = describe_set (report, set);
      (set == ESP_TEST ? esp_table_figure_add_marked_section : esp_table_figure_add_section) (table, title);
      add_rows (table, &grid, only_for_contrast ? 1 : G_MAXUINT);
    }
  return finish_table (table, note, &columns, detail);
}

EspFigure *
esp_folds_table_new (const EspFolds *folds, EspScoresDetail detail)
{
  const EspScoreTable scores = esp_score_table_of_folds (folds);
  g_auto (Grid) grid = make_grid (&scores, &scores, detail);
  EspTableFigure *table = begin_table (&grid);
  g_autofree char *note = g_strdup_printf (_ ("Mean ± standard deviation over %u folds."), folds->n_folds);

  if (table == NULL)
    return esp_message_figure_new (_ ("These trees have no targets."));
  add_rows (table, &grid, G_MAXUINT);
  return finish_table (table, note, &scores, detail);
}

static void
add_roc (EspPlot *plot, const EspScoreTable *scores, EspPredictor predictor, guint target, guint color)
{
  EspPoint points[ESP_ROC_STEPS + 2] = { 0 };
  g_autofree double *rates = g_new (double, scores->count);

  for (guint step = 0; step <= ESP_ROC_STEPS; step++)
    {
      for (guint i = 0; i < scores->count; i++)
        {
          const EspAssessment *own = scores->evaluations[i].by[predictor];

          rates[i] = own != NULL && target < own->n_targets && own->targets[target].has_roc
                         ? own->targets[target].roc[step]
                         : NAN;
        }
      points[step + 1] =
          (EspPoint){ (double) step / ESP_ROC_STEPS, esp_spread_of (rates, scores->count).mean };
    }

  const double auc = esp_evaluations_spread (scores->evaluations, scores->count, predictor, target,
                                             ESP_AT_ROOTS, ESP_METRIC_AUC)
                         .mean;
  g_autofree char *area = esp_metric_format (ESP_METRIC_AUC, auc);
  g_autofree char *name =
      g_strdup_printf ("%s %s",
                       predictor == ESP_BY_NETWORK ? esp_score_table_name_predictor (scores, predictor)
                                                   : esp_baseline_get_label (predictor),
                       area);
  if (!isnan (auc))
    esp_plot_add_series (plot, (EspSeries){ name, ESP_SERIES_LINE, color, predictor != ESP_BY_NETWORK, points,
                                            G_N_ELEMENTS (points) });
}

EspFigure *
esp_roc_plot_new (const EspScoreTable *scores, guint target, const char *where)
{
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("False positive rate"), .percent = TRUE, .tight = TRUE, .max = 1 },
                    (EspAxis){ _ ("True positive rate"), .percent = TRUE, .tight = TRUE, .max = 1 });
  const gboolean has_several = esp_dataset_count_target_columns (scores->trees) > 1;
  g_autofree char *name =
      has_several ? esp_shorten (esp_dataset_get_target_column (scores->trees, target), 24) : NULL;
  g_autofree char *title = g_strjoin (", ", "AUC", where, name, NULL);

  if (isnan (esp_evaluations_spread (scores->evaluations, scores->count, ESP_BY_NETWORK, target, ESP_AT_ROOTS,
                                     ESP_METRIC_AUC)
                 .mean))
    esp_plot_set_message (plot, _ ("A ROC curve needs trees of two classes."));

  g_autoptr (EspSettings) reservoir = esp_settings_new ();
  const EspSettings *models[ESP_N_PREDICTORS] = {
    [ESP_BY_NETWORK] = scores->settings, [ESP_BY_RESERVOIR] = reservoir
  };
  guint colors[ESP_N_PREDICTORS];

  esp_settings_set (reservoir, "model", "reservoir");
  esp_models_choose_colors (models, ESP_N_PREDICTORS, colors);
  colors[ESP_BY_CONSTANT] = G_MAXUINT;
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    add_roc (plot, scores, predictor, target, colors[predictor]);
  esp_plot_set_legend_title (plot, title);
  esp_plot_set_square (plot);
  return esp_plot_finish (plot);
}

const char *
esp_baseline_get_label (EspPredictor baseline)
{
  return baseline == ESP_BY_CONSTANT ? C_ ("baseline", "constant")
         : baseline == ESP_BY_COUNTS ? C_ ("baseline", "counts")
                                     : C_ ("baseline", "reservoir");
}

void
esp_report_list_levels (const EspReport *report, EspSet set, EspCount count,
                        EspPlotLevel levels[ESP_MAX_PLOT_LEVELS])
{
  for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
    levels[baseline - ESP_FIRST_BASELINE] =
        (EspPlotLevel){ esp_baseline_get_label (baseline),
                        esp_report_get (report, set, baseline, esp_metric_of_count (count)) };
}

EspFigure *
esp_runs_plot_new (const GPtrArray *entries, EspSet set, EspCount count, const EspPlotLevel *baselines)
{
  const EspGauge gauge = { set, count };
  g_autofree char *title = esp_gauge_get_title (gauge);
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Epoch"), .whole = TRUE, .tight = TRUE, .max = 1 },
                                (EspAxis){ title, .percent = esp_gauge_is_share (gauge),
                                           .max = esp_gauge_is_share (gauge) ? 1 : 1e-9 });
  g_autofree const EspSettings **models = g_new (const EspSettings *, entries->len);
  g_autofree guint *colors = g_new (guint, entries->len);

  for (guint i = 0; i < entries->len; i++)
    models[i] = ((const EspRunEntry *) g_ptr_array_index (entries, i))->settings;
  esp_models_choose_colors (models, entries->len, colors);
  for (guint i = 0; i < entries->len; i++)
    {
      const EspRunEntry *entry = g_ptr_array_index (entries, i);
      g_autofree EspPoint *points = g_new (EspPoint, entry->curve->len + 1);
      g_autofree char *name = entry->number > 0 ? g_strdup_printf (_ ("Run %u"), entry->number) : NULL;

      for (guint p = 0; p < entry->curve->len; p++)
        {
          const EspCurvePoint *point = &g_array_index (entry->curve, EspCurvePoint, p);

          points[p] = (EspPoint){ point->epoch, point->figures[set] };
        }
      if (entry->count == count && entry->curve->len > 0)
        esp_plot_add_series (
            plot, (EspSeries){ name, ESP_SERIES_LINE, colors[i], i > 0, points, entry->curve->len });
    }
  esp_plot_add_levels (plot, baselines);
  return esp_plot_finish (plot);
}
