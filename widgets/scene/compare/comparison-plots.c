/* The two plots of a comparison: along the training, and by height. */
#include <glib/gi18n.h>

#include "scene/compare/comparison-figures.h"
#include "scene/compare/model-colors.h"
#include "scene/compare/result-figures.h"
#include "scene/plot/plot.h"

/* Among many trees, a height that has fewer than this would only add a spike; the table still has it. */
#define LEAST_TREES 5
#define MANY_TREES 100

char *
esp_gauge_get_title (EspGauge gauge)
{
  return g_strdup_printf ("%s, %s",
                          gauge.count == ESP_N_COUNTS ? _ ("Error") : esp_count_get_title (gauge.count),
                          esp_set_get_title (gauge.set));
}

/* A line for each variant, kept until the range of them all is known. */
typedef struct
{
  GArray *points[ESP_MAX_VARIANTS], *spreads[ESP_MAX_VARIANTS]; /* NULL before the first point */
  double low, high;
} Lines;

static void
add_point (Lines *self, guint variant, double x, EspSpread y)
{
  const double deviation = isnan (y.deviation) ? 0 : y.deviation;

  if (self->points[variant] == NULL && isnan (y.mean))
    return;
  if (self->points[variant] == NULL)
    {
      self->points[variant] = g_array_new (FALSE, FALSE, sizeof (EspPoint));
      self->spreads[variant] = g_array_new (FALSE, FALSE, sizeof (double));
    }
  g_array_append_vals (self->points[variant], &(EspPoint){ x, y.mean }, 1);
  g_array_append_val (self->spreads[variant], deviation);
  self->low = fmin (self->low, y.mean - deviation);
  self->high = fmax (self->high, y.mean + deviation);
}

/* Shares get whole tenths round them, so that close runs can be told apart, but nothing past 100%. */
static EspPlot *
make_plot (Lines *self, const EspVariants *variants, EspAxis x, EspGauge gauge)
{
  g_autofree char *title = esp_gauge_get_title (gauge);
  EspAxis y = { title, .log = gauge.count == ESP_N_COUNTS, .max = gauge.count == ESP_N_COUNTS ? 0 : 1e-9 };

  if (esp_gauge_is_share (gauge))
    y = (EspAxis){ title, .percent = TRUE, .tight = TRUE, .min = CLAMP (floor (10 * self->low) / 10, 0, 0.9),
                   .max = CLAMP (ceil (10 * self->high) / 10, 0.1, 1) };

  EspPlot *plot = esp_plot_new (x, y);
  guint colors[ESP_MAX_VARIANTS];

  esp_variants_choose_colors (variants, colors);
  if (variants->n_seeds > 1)
    esp_plot_set_band_name (plot, _ ("± 1 standard deviation"));
  for (guint e = 0; e < variants->n_variants; e++)
    {
      g_autoptr (GArray) points = self->points[e], spreads = self->spreads[e];

      if (points != NULL)
        esp_plot_add_series (plot,
                             (EspSeries){ g_ptr_array_index (variants->names, e), ESP_SERIES_LINE, colors[e],
                                          e % 2 == 1, (const EspPoint *) points->data, points->len,
                                          variants->n_seeds > 1 ? (const double *) spreads->data : NULL });
    }
  return plot;
}

/* Where the longest run will end; in time, where it has come to. */
static double
find_end (const EspComparison *comparison, gboolean by_time)
{
  double end = by_time ? 0.001 : 1;

  for (guint i = 0; i < comparison->variants->chosen->len; i++)
    {
      const EspSnapshot *run = comparison->runs[i].snapshot;

      if (run != NULL && esp_snapshot_can_learn (run))
        end = MAX (end, by_time                     ? esp_snapshot_get_seconds (run)
                        : comparison->runs[i].ended ? run->epoch
                                                    : esp_settings_get_real (run->settings, "epochs"));
    }
  return end;
}

/* Says why a curve begins late. */
static void
mark_phase (EspPlot *plot, const EspComparison *comparison)
{
  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    {
      const EspSnapshot *run = esp_comparison_get_run (comparison, variant, 0)->snapshot;
      if (run == NULL || run->phase_start == 0)
        continue;

      g_autofree char *label = g_strdup_printf (
          _ ("%s: h learns"), (const char *) g_ptr_array_index (comparison->variants->names, variant));
      esp_plot_add_marker (plot, run->phase_start, label);
      return;
    }
}

EspFigure *
esp_comparison_curves_new (const EspComparison *comparison, EspGauge gauge, gboolean by_time)
{
  const double end = find_end (comparison, by_time);
  Lines lines = { .low = INFINITY, .high = -INFINITY };

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    {
      const guint n_epochs = esp_comparison_count_epochs (comparison, variant),
                  best = esp_comparison_find_best (comparison, variant);
      double elapsed = 0, seconds;

      for (guint epoch = 0; epoch < n_epochs; epoch++)
        {
          const EspSpread figure = esp_comparison_get_at_epoch (comparison, variant, gauge, epoch, &seconds);

          elapsed += seconds;
          add_point (&lines, variant, by_time ? elapsed : epoch, figure);
        }

      /* What does not learn is a level line. */
      if (best != ESP_NONE
          && !esp_snapshot_can_learn (esp_comparison_get_run (comparison, variant, best)->snapshot))
        add_point (&lines, variant, end,
                   esp_comparison_get_at_epoch (comparison, variant, gauge, 0, &seconds));
    }

  EspPlotLevel baselines[ESP_MAX_PLOT_LEVELS];
  for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
    {
      const double score =
          esp_comparison_get_baseline (comparison, baseline, gauge.set, esp_metric_of_count (gauge.count))
              .mean;

      baselines[baseline - ESP_FIRST_BASELINE] = (EspPlotLevel){ esp_baseline_get_label (baseline), score };
      lines.low = fmin (lines.low, score);
      lines.high = fmax (lines.high, score);
    }

  EspPlot *plot = make_plot (&lines, comparison->variants,
                             (EspAxis){ by_time ? _ ("Seconds of training") : _ ("Epoch"), .whole = !by_time,
                                        .tight = TRUE, .max = end },
                             gauge);
  esp_plot_add_levels (plot, baselines);
  if (!by_time)
    mark_phase (plot, comparison);
  return esp_plot_finish (plot);
}

EspFigure *
esp_comparison_height_plot_new (const EspComparison *comparison, EspGauge gauge)
{
  const guint least =
      esp_comparison_count_trees (comparison, gauge, 0, ESP_HEIGHT_BINS) >= MANY_TREES ? LEAST_TREES : 1;
  Lines lines = { .low = INFINITY, .high = -INFINITY };

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    {
      const EspProblem *problem = esp_comparison_get_problem (comparison, variant);

      for (guint bin = 0; problem != NULL && bin < ESP_HEIGHT_BINS; bin++)
        {
          const EspSpread figure = esp_comparison_get_by_height (comparison, variant, gauge, bin, 1);

          if (!isnan (figure.mean) && esp_comparison_count_trees (comparison, gauge, bin, 1) >= least)
            add_point (&lines, variant, (bin + 0.5) * problem->bin_width + 0.5, figure);
        }
    }
  return esp_plot_finish (
      make_plot (&lines, comparison->variants, (EspAxis){ _ ("Height of the tree"), .whole = TRUE }, gauge));
}
