/* The plots of a training run. */
#include "scene/plot/curves.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/plot/plot.h"
#include "train/predict.h"

/* The x axis leaves room for the epochs to come, but no more than this many times those that have been. */
#define FORESIGHT 2.5

EspFigure *
esp_message_figure_new (const char *message)
{
  EspPlot *plot = esp_plot_new ((EspAxis){ 0 }, (EspAxis){ 0 });

  esp_plot_set_message (plot, message);
  return esp_plot_finish (plot);
}

static EspSeries
series_of (EspSet set, EspSeriesKind kind, const GArray *points)
{
  return (EspSeries){ esp_set_get_title (set),         kind,       set, set != ESP_TRAIN,
                      (const EspPoint *) points->data, points->len };
}

static void
append_point (GArray *points, double x, double y)
{
  g_array_append_vals (points, &(EspPoint){ x, y }, 1);
}

/* @count: ESP_N_COUNTS for the loss. */
static double
read_score (const EspScore *score, EspCount count)
{
  return count == ESP_N_COUNTS ? score->loss : score->figures[count];
}

static EspAxis
axis_for (EspCount count, gboolean log)
{
  const gboolean share = count == ESP_COUNT_RIGHT || count == ESP_COUNT_RECOVERED;

  return (EspAxis){ count == ESP_N_COUNTS ? _ ("Error") : esp_count_get_title (count), log && !share,
                    .percent = share,
                    .max = share ? 1
                           : log ? 0
                                 : 1e-9 };
}

EspFigure *
esp_score_plot_new (const EspSnapshot *snapshot, const EspCheckpoint *checkpoint, EspCount count,
                    gboolean log, const EspPlotLevel *baselines)
{
  const double planned = esp_settings_get_real (snapshot->settings, "epochs");
  const gboolean over = snapshot->status == ESP_STOPPED_EARLY || snapshot->status == ESP_DIVERGED;

  if (!esp_snapshot_can_learn (snapshot))
    return esp_message_figure_new (_ ("This encoder is fixed, and there are no targets to learn"));

  EspPlot *plot = esp_plot_new (
      (EspAxis){ _ ("Epoch"), .whole = TRUE, .tight = TRUE,
                 .max = MAX (over ? 0 : MIN (planned, MAX (20, FORESIGHT * (double) snapshot->epoch)), 1) },
      axis_for (count, log));
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      if (snapshot->problem->sets[set] == NULL)
        continue;

      g_autoptr (GArray) points =
          g_array_sized_new (FALSE, FALSE, sizeof (EspPoint), snapshot->history->len + 1);
      const EspScore partial = esp_tally_get_score (&snapshot->partial);

      for (guint epoch = 0; epoch < snapshot->history->len; epoch++)
        append_point (points, epoch,
                      read_score (&esp_snapshot_get_epoch (snapshot, epoch)->scores[set], count));
      if (set == ESP_TRAIN && snapshot->position > 0)
        append_point (points,
                      snapshot->epoch + (double) snapshot->position / snapshot->problem->sets[set]->count,
                      read_score (&partial, count));
      esp_plot_add_series (plot, series_of (set, ESP_SERIES_LINE, points));
    }
  if (baselines != NULL)
    esp_plot_add_levels (plot, baselines);
  if (snapshot->phase_start > 0)
    esp_plot_add_marker (plot, snapshot->phase_start, _ ("h learns"));
  if (snapshot->best != NULL && snapshot->status != ESP_RUNNING)
    esp_plot_add_marker (plot, snapshot->best_epoch, _ ("best"));
  if (checkpoint != NULL)
    {
      g_autofree char *label = g_strdup_printf (
          _ ("epoch %s"), esp_numeral_fixed (checkpoint->epoch, checkpoint->epoch < 10 ? 1 : 0).text);

      esp_plot_set_playhead (plot, checkpoint->epoch, label);
    }
  return esp_plot_finish (plot);
}

EspFigure *
esp_error_plot_new (const EspSnapshot *snapshot, const EspCheckpoint *checkpoint, gboolean log)
{
  return esp_score_plot_new (snapshot, checkpoint, ESP_N_COUNTS, log, NULL);
}

EspFigure *
esp_height_plot_new (const EspSnapshot *snapshot, const EspCheckpoint *checkpoint)
{
  const EspProblem *problem = snapshot->problem;
  const EspCount count = esp_problem_get_main_count (problem);
  const EspTally *tallies = checkpoint != NULL ? checkpoint->tallies : snapshot->tallies;
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("Height of the tree"), .whole = TRUE }, axis_for (count, FALSE));

  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (EspPoint));

      for (guint bin = 0; bin < ESP_HEIGHT_BINS; bin++)
        if (tallies[set].by_height[count][bin].count > 0)
          append_point (points, (bin + 0.5) * problem->bin_width + 0.5,
                        esp_tally_get_figure (&tallies[set], count, bin, 1));

      EspSeries series = series_of (set, ESP_SERIES_BARS, points);
      series.bar_width = problem->bin_width;
      if (points->len > 0)
        esp_plot_add_series (plot, series);
    }
  if (checkpoint != NULL && tallies[ESP_TRAIN].loss.count == 0)
    esp_plot_set_message (plot, _ ("These scores were not kept for that moment"));
  return esp_plot_finish (plot);
}

static void
keep_forecast (const EspPrediction *prediction, gpointer points)
{
  append_point (points, prediction->index, prediction->number);
}

EspFigure *
esp_forecast_plot_new (const EspSnapshot *snapshot, const EspWeights *weights)
{
  const EspProblem *problem = snapshot->problem;
  const EspDataset *data = problem->data.sets[ESP_TRAIN];
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Time"), .tight = TRUE }, (EspAxis){ _ ("Value") });
  g_autoptr (GArray) truth = g_array_new (FALSE, FALSE, sizeof (EspPoint));

  for (guint i = 0; i < data->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (data, i);
      const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));

      append_point (truth, data->times.start + i * data->times.step,
                    target != NULL ? g_ascii_strtod (target, NULL) : NAN);
    }
  esp_plot_add_series (plot, (EspSeries){ _ ("data"), ESP_SERIES_LINE, G_MAXUINT, FALSE,
                                          (const EspPoint *) truth->data, truth->len, .line_width = 3.2 });

  /* Sets from files of their own have times of their own. */
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      if (problem->sets[set] == NULL || (set != ESP_TRAIN && problem->data.sets[set] != NULL))
        continue;

      g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (EspPoint));
      esp_predict (problem, weights, problem->sets[set], FALSE, keep_forecast, points, NULL, NULL);
      for (guint i = 0; i < points->len; i++)
        g_array_index (points, EspPoint, i).x =
            data->times.start + g_array_index (points, EspPoint, i).x * data->times.step;

      g_autofree char *name = g_strdup_printf (_ ("forecast (%s)"), esp_set_get_title (set));
      esp_plot_add_series (plot,
                           (EspSeries){ name, ESP_SERIES_LINE, set, FALSE, (const EspPoint *) points->data,
                                        points->len, .line_width = 1.3 });
      if (set != ESP_TRAIN && points->len > 0)
        esp_plot_add_marker (plot, g_array_index (points, EspPoint, 0).x, "");
    }
  return esp_plot_finish (plot);
}

gboolean
esp_tree_is_series (const EspTree *tree)
{
  for (guint node = 0; node < tree->n_nodes; node++)
    if (tree->nodes[node].size != node + 1 || tree->nodes[node].n_values == 0
        || *esp_tree_get_symbol (tree, node) != 0)
      return FALSE;
  return TRUE;
}

EspFigure *
esp_series_plot_new (const EspTree *tree, double forecast)
{
  const char *text = esp_tree_get_target (tree, esp_tree_root (tree));
  EspPlot *plot = esp_plot_new (
      (EspAxis){ _ ("Step"), .whole = TRUE, .tight = TRUE, .min = 0.5, .max = tree->n_nodes + 1.5 },
      (EspAxis){ _ ("Value") });
  g_autofree EspPoint *points = g_new (EspPoint, tree->n_nodes);
  double target;

  for (guint column = 0; column < MIN (tree->nodes[0].n_values, ESP_N_CLASS_COLORS); column++)
    {
      for (guint node = 0; node < tree->n_nodes; node++)
        points[node] = (EspPoint){ node + 1, column < tree->nodes[node].n_values
                                                 ? esp_tree_get_values (tree, node)[column]
                                                 : NAN };
      esp_plot_add_series (plot, (EspSeries){ column == 0 ? _ ("input") : NULL, ESP_SERIES_LINE, column,
                                              FALSE, points, tree->n_nodes });
    }
  if (text != NULL && esp_parse_number (text, &target))
    esp_plot_add_series (plot, (EspSeries){ _ ("target"), ESP_SERIES_POINTS, 2,
                                            .points = &(EspPoint){ tree->n_nodes + 1, target }, 1 });
  if (!isnan (forecast))
    esp_plot_add_series (plot, (EspSeries){ _ ("answer"), ESP_SERIES_POINTS, 1,
                                            .points = &(EspPoint){ tree->n_nodes + 1, forecast }, 1 });
  return esp_plot_finish (plot);
}
