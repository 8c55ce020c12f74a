/* Plots that try a construction on many inputs or at many sizes. */
#include <glib/gi18n.h>
#include <stdlib.h>

#include "lab/applications/search.h"
#include "lab/circuits/counting-net.h"
#include "lab/constructions/automaton-bench.h"
#include "lab/constructions/grow.h"
#include "lab/constructions/paths.h"
#include "lab/constructions/vector-code.h"
#include "scene/lab/builders.h"
#include "scene/plot/plot.h"

#define NOISE_LEVELS 41
#define NOISY_TREES 200
#define SWEEP_POINTS 401
#define PLOTTED_HEIGHTS 9

static void
add_series (EspPlot *plot, const EspPoint *points, guint count, EspSeries series)
{
  series.points = points;
  series.count = count;
  esp_plot_add_series (plot, series);
}

EspFigure *
esp_noise_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const double margin = esp_outcome_get_fact_number (outcome, "margin");
  const EspPoint safe[] = { { 0, 0 }, { margin, 0 }, { margin, 1 }, { 0, 1 } };
  const EspPoint chosen = { esp_settings_get_real (outcome->settings, "noise"),
                            esp_outcome_get_fact_number (outcome, "agreeing")
                                / esp_outcome_get_fact_number (outcome, "trees") };
  EspPlot *plot = esp_plot_new (
      (EspAxis){ _ ("Noise on each entry of each code"), .min = 0, .max = 0.5 },
      (EspAxis){ _ ("Trees that are right at every node"), .percent = TRUE, .min = 0, .max = 1 });
  EspPoint points[NOISE_LEVELS];

  for (guint i = 0; i < NOISE_LEVELS; i++)
    {
      points[i].x = 0.5 * i / (NOISE_LEVELS - 1);
      points[i].y = esp_automaton_bench_try_noise ((const EspAutomatonBench *) outcome, points[i].x,
                                                   NOISY_TREES, progress);
    }
  add_series (plot, points, NOISE_LEVELS, (EspSeries){ _ ("measured on random trees") });
  add_series (plot, &chosen, 1, (EspSeries){ _ ("the chosen noise"), ESP_SERIES_POINTS, 1 });
  if (isnan (margin))
    return esp_plot_finish (plot);
  add_series (plot, safe, G_N_ELEMENTS (safe), (EspSeries){ NULL, ESP_SERIES_REGION, 2 });
  esp_plot_add_marker (plot, margin, _ ("up to here, right on every tree"));
  return esp_plot_finish (plot);
}

/* All labels of the typed tree are scaled together, which gives one line through the compact set. */
EspFigure *
esp_head_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspVectorCode *code = (const EspVectorCode *) outcome;
  const double bound = esp_outcome_get_fact_number (outcome, "error_bound");
  const EspPoint typed = { 1, esp_outcome_get_fact_number (outcome, "answer") };
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("Factor on all labels of the tree") }, (EspAxis){ _ ("Value") });
  EspPoint wanted[SWEEP_POINTS], answers[SWEEP_POINTS];
  double bounds[SWEEP_POINTS];

  for (guint i = 0; i < SWEEP_POINTS; i++)
    {
      wanted[i].x = answers[i].x = 2.0 * i / (SWEEP_POINTS - 1) - 1;
      answers[i].y = esp_vector_code_try_scaled (code, wanted[i].x, &wanted[i].y);
      bounds[i] = bound;
    }
  add_series (
      plot, wanted, SWEEP_POINTS,
      (EspSeries){ _ ("the function, and the bound on the error"), .dashed = TRUE, .spreads = bounds });
  add_series (plot, answers, SWEEP_POINTS, (EspSeries){ _ ("h on the code"), .color = 1 });
  add_series (plot, &typed, 1, (EspSeries){ _ ("the typed tree"), ESP_SERIES_POINTS, 1 });
  return esp_plot_finish (plot);
}

EspFigure *
esp_head_error_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspPoint chosen = { esp_outcome_get_fact_number (outcome, "head_neurons"),
                            esp_outcome_get_fact_number (outcome, "worst_error") };
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Neurons in h"), .log = TRUE, .tight = TRUE },
                                (EspAxis){ _ ("Error"), .log = TRUE });
  EspPoint bounds[8], worst[8], means[8];
  guint count = 0;

  for (guint n_pieces = 1; n_pieces <= ESP_MAX_PIECES && count < G_N_ELEMENTS (bounds);
       n_pieces *= 2, count++)
    {
      const EspHeadErrors errors =
          esp_vector_code_try_head ((const EspVectorCode *) outcome, n_pieces, progress);

      bounds[count] = (EspPoint){ errors.n_neurons, errors.bound };
      worst[count] = (EspPoint){ errors.n_neurons, errors.worst };
      means[count] = (EspPoint){ errors.n_neurons, errors.mean };
    }
  add_series (plot, bounds, count, (EspSeries){ _ ("bound for all trees"), .dashed = TRUE });
  add_series (plot, worst, count, (EspSeries){ _ ("worst among random trees"), .color = 1 });
  add_series (plot, means, count, (EspSeries){ _ ("mean"), .color = 2 });
  add_series (plot, &chosen, 1, (EspSeries){ _ ("this h"), ESP_SERIES_POINTS, 1 });
  return esp_plot_finish (plot);
}

EspFigure *
esp_paths_size_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspPaths *paths = (const EspPaths *) outcome;
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Height T"), .whole = TRUE, .tight = TRUE },
                                (EspAxis){ _ ("How many"), .log = TRUE });
  EspPoint sequences[PLOTTED_HEIGHTS], copying[PLOTTED_HEIGHTS], counting[PLOTTED_HEIGHTS];

  for (guint i = 0; i < PLOTTED_HEIGHTS; i++)
    {
      const EspSlots slots = { 2, i + 2, 1 };
      const double n_marks = esp_counting_net_count_marks (esp_slots_count (&slots), 2);
      g_autoptr (EspCircuit) f = NULL;
      g_autoptr (EspCircuit) g = NULL;

      esp_slots_build (&slots, &f, &g);
      sequences[i] = (EspPoint){ slots.height, exp2 (slots.height - 1) };
      copying[i] = (EspPoint){ slots.height, esp_circuit_count_neurons (g) };
      counting[i] = (EspPoint){ slots.height, esp_counting_net_count_neurons (2, 2, n_marks) };
    }
  add_series (plot, counting, PLOTTED_HEIGHTS, (EspSeries){ _ ("neurons of the g that counts") });
  add_series (plot, copying, PLOTTED_HEIGHTS, (EspSeries){ _ ("of the g that copies"), .color = 1 });
  add_series (plot, sequences, PLOTTED_HEIGHTS,
              (EspSeries){ _ ("sequences to shatter"), .color = G_MAXUINT, .dashed = TRUE });
  add_series (plot, &(EspPoint){ paths->height, paths->n_decoder_neurons }, 1,
              (EspSeries){ _ ("this g"), ESP_SERIES_POINTS, 2 });
  return esp_plot_finish (plot);
}

/* A tree of another shape has no error that could be plotted, so it is a point along the top. */
EspFigure *
esp_growth_error_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspGrow *grow = (const EspGrow *) outcome;
  const double accuracy = esp_settings_get_real (outcome->settings, "accuracy");
  const guint count = grow->trials->len;
  EspPlot *plot = esp_plot_new (
      (EspAxis){ _ ("Input x"), .tight = TRUE, .min = ESP_GROW_LEAST, .max = ESP_GROW_GREATEST },
      (EspAxis){ _ ("Largest error of a label"), .min = 0, .max = 1.2 * accuracy });
  g_autofree EspPoint *errors = g_new (EspPoint, count), *misshapen = g_new (EspPoint, count);
  double top = accuracy;

  for (guint i = 0; i < count; i++)
    for (EspGrower grower = ESP_GROWN_CONSTRUCTED; grower < grow->n_growers; grower++)
      if (isfinite (g_array_index (grow->trials, EspGrowthTrial, i).errors[grower]))
        top = MAX (top, g_array_index (grow->trials, EspGrowthTrial, i).errors[grower]);
  for (EspGrower grower = ESP_GROWN_CONSTRUCTED; grower < grow->n_growers; grower++)
    {
      guint n_misshapen = 0;

      for (guint i = 0; i < count; i++)
        {
          const EspGrowthTrial *trial = &g_array_index (grow->trials, EspGrowthTrial, i);

          errors[i] =
              (EspPoint){ trial->input, isfinite (trial->errors[grower]) ? trial->errors[grower] : NAN };
          if (!isfinite (trial->errors[grower]))
            misshapen[n_misshapen++] = (EspPoint){ trial->input, (1.05 + 0.07 * grower) * top };
        }
      add_series (plot, errors, count,
                  (EspSeries){ grower == ESP_GROWN_TRAINED ? _ ("Trained") : _ ("Constructed"),
                               .color = grower - 1 });
      if (n_misshapen > 0)
        add_series (plot, misshapen, n_misshapen,
                    (EspSeries){ _ ("another shape"), ESP_SERIES_POINTS, grower - 1 });
    }
  add_series (plot, (const EspPoint[]){ { ESP_GROW_LEAST, accuracy }, { ESP_GROW_GREATEST, accuracy } }, 2,
              (EspSeries){ "ε", .color = G_MAXUINT, .dashed = TRUE });
  return esp_plot_finish (plot);
}

static int
compare_x (gconstpointer a, gconstpointer b)
{
  return (((const EspPoint *) a)->x > ((const EspPoint *) b)->x)
         - (((const EspPoint *) a)->x < ((const EspPoint *) b)->x);
}

EspFigure *
esp_search_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const char *const titles[ESP_N_GUIDES] = { _ ("No guidance"), _ ("Smallest term first"), _ ("Network") };
  const gsize n_problems = esp_outcome_count_rows (outcome);
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Steps of the search"), .log = TRUE },
                                (EspAxis){ _ ("New problems solved"), .percent = TRUE, .min = 0, .max = 1 });
  g_autofree EspPoint *points = g_new (EspPoint, n_problems);

  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    {
      guint count = 0;

      for (gsize row = 0; row < n_problems; row++)
        if (esp_outcome_get_cell_number (outcome, row, esp_guide_keys[guide]) > 0)
          points[count++].x = esp_outcome_get_cell_number (outcome, row, esp_guide_keys[guide]);
      qsort (points, count, sizeof *points, compare_x);
      for (guint i = 0; i < count; i++)
        points[i].y = (i + 1.0) / (double) n_problems;
      if (count > 0)
        add_series (plot, points, count,
                    (EspSeries){ titles[guide], .color = guide, .dashed = guide == ESP_GUIDE_SIZE });
    }
  return esp_plot_finish (plot);
}
