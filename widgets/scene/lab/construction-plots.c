/* Plots that look into a construction's networks. */
#include <glib/gi18n.h>

#include "inspect/probe-codes.h"
#include "lab/constructions/automaton-bench.h"
#include "lab/constructions/decode.h"
#include "lab/constructions/interpolate.h"
#include "lab/constructions/real-code.h"
#include "scene/lab/builders.h"
#include "scene/plot/plot.h"

#define PRECISIONS 24
#define MAX_RANKS 40

/* Takes @points, which are EspPoint. */
static void
add_points (EspPlot *plot, GArray *points, EspSeries series)
{
  series.points = (const EspPoint *) points->data;
  series.count = points->len;
  if (series.count > 0)
    esp_plot_add_series (plot, series);
  g_array_unref (points);
}

static GArray *
new_points (void)
{
  return g_array_new (FALSE, FALSE, sizeof (EspPoint));
}

static void
append (GArray *points, double x, double y)
{
  g_array_append_vals (points, &(EspPoint){ x, y }, 1);
}

/* The precisions end a little beyond the one that suffices, or at the chosen one. */
EspFigure *
esp_precision_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspRealCode *code = (const EspRealCode *) outcome;
  const double length = esp_outcome_get_fact_number (outcome, "length");
  const guint chosen = code->net->f->bits,
              enough = esp_digit_net_bits_for ((gsize) length, code->net->fan_out, code->numbering->n_digits);
  const guint most = MAX (chosen, MIN (enough + enough / 8, 4096));
  EspPlot *plot = esp_plot_new (
      (EspAxis){ _ ("Bits of precision"), .whole = TRUE, .tight = TRUE, .min = 0, .max = 1.04 * most },
      (EspAxis){ _ ("Right digits"), .whole = TRUE, .min = 0, .max = length });
  GArray *tried = new_points (), *kept = new_points (), *all = new_points (), *now = new_points ();

  for (guint i = 0; i < PRECISIONS; i++)
    {
      const guint bits = 16 + (most - 16) * i / (PRECISIONS - 1);

      append (tried, bits, (double) esp_real_code_try (code, bits, 0, bits, progress));
      append (kept, bits, (double) esp_real_code_try (code, chosen, code->net->shift, bits, progress));
    }
  append (all, 0, length);
  append (all, most, length);
  append (now, chosen, esp_outcome_get_fact_number (outcome, "right_digits"));
  add_points (plot, tried, (EspSeries){ _ ("new weights for each precision") });
  add_points (plot, kept, (EspSeries){ _ ("the chosen weights"), .color = 1 });
  add_points (plot, all, (EspSeries){ _ ("all digits"), .color = G_MAXUINT, .dashed = TRUE });
  add_points (plot, now, (EspSeries){ _ ("the chosen precision"), ESP_SERIES_POINTS, 1 });
  esp_plot_add_marker (plot, 53, _ ("a double"));
  return esp_plot_finish (plot);
}

/* What the step neurons make of a first value, with the first symbol and the least of any other values. */
static double
number_of (const EspCircuit *steps, double value)
{
  g_autofree double *activity = g_new0 (double, steps->units->len);

  for (guint input = 1; input < steps->n_inputs; input++)
    activity[input] = input == 1 ? value : -G_MAXDOUBLE;
  esp_circuit_run (steps, activity);
  return activity[esp_circuit_first_output (steps)];
}

EspFigure *
esp_intervals_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspRealCode *code = (const EspRealCode *) outcome;
  const EspCircuit *steps = code->numbering->steps;
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Real label") },
                                (EspAxis){ _ ("Number of its interval"), .whole = TRUE, .min = 0, .max = 2 });
  GArray *labels = new_points (), *stairs = new_points ();
  double low = INFINITY, high = -INFINITY;

  for (guint node = 0; node < code->tree.n_nodes; node++)
    {
      const double value = esp_numbering_get_value (code->numbering, &code->tree, node);

      low = fmin (low, value);
      high = fmax (high, value);
      append (labels, value, number_of (steps, value));
    }
  append (stairs, low, number_of (steps, low));
  for (guint u = steps->n_inputs; u < esp_circuit_first_output (steps); u++)
    {
      const EspUnit *unit = esp_circuit_get_unit (steps, u);
      const double cut = unit->n_links > 1 ? -esp_circuit_get_link (steps, unit, 1)->weight : 0,
                   below = nextafter (cut, -INFINITY);

      if (esp_circuit_get_link (steps, unit, 0)->from != 1)
        break;
      append (stairs, below, number_of (steps, below));
      append (stairs, cut, number_of (steps, cut));
    }
  append (stairs, high, number_of (steps, high));
  add_points (plot, stairs, (EspSeries){ _ ("the sum of the step neurons"), .color = G_MAXUINT });
  add_points (plot, labels, (EspSeries){ _ ("the tree’s labels"), ESP_SERIES_POINTS });
  return esp_plot_finish (plot);
}

/* The codes crowd together, so they are spread out by rank; the steps are then halfway between ranks. */
EspFigure *
esp_staircase_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspNames *classes = esp_interpolation_get_classes (outcome);
  const gsize n_fitted = (gsize) esp_outcome_get_fact_number (outcome, "fitted");
  const guint n_codes = (guint) esp_outcome_get_fact_number (outcome, "head_neurons"),
              n_ranks = MIN (n_codes, MAX_RANKS);
  g_autofree char *title = g_strdup_printf (_ ("Rank of the code (the first %u of %u)"), n_ranks, n_codes);
  EspPlot *plot = esp_plot_new (
      (EspAxis){ title, .whole = TRUE, .tight = TRUE },
      (EspAxis){ classes != NULL ? _ ("Number of the class") : _ ("Target"), .whole = classes != NULL });
  GArray *stairs = g_array_set_size (new_points (), 2 * n_ranks), *fitted = new_points (),
         *unseen = new_points ();

  for (gsize row = 0; row < esp_outcome_count_rows (outcome); row++)
    {
      const double rank = esp_outcome_get_cell_number (outcome, row, "rank");

      if (rank > n_ranks + 0.5)
        continue;
      append (row < n_fitted ? fitted : unseen, rank, esp_outcome_get_cell_number (outcome, row, "target"));
      for (guint end = 0; row < n_fitted && end < 2; end++)
        g_array_index (stairs, EspPoint, 2 * (guint) rank - 2 + end) =
            (EspPoint){ rank + (end ? 0.47 : -0.47),
                        esp_outcome_get_cell_number (outcome, row, "constructed") };
    }
  add_points (plot, stairs, (EspSeries){ "h", .color = G_MAXUINT });
  add_points (plot, fitted, (EspSeries){ _ ("fitted trees"), ESP_SERIES_POINTS });
  add_points (plot, unseen, (EspSeries){ _ ("unseen trees"), ESP_SERIES_POINTS, 1 });
  return esp_plot_finish (plot);
}

EspFigure *
esp_decoder_size_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspDecode *decode = (const EspDecode *) outcome;
  g_autoptr (EspDigitNet) encoder = esp_digit_net_new (decode->fan_out, 1, 64, 0);
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Trees in the set"), .whole = TRUE, .tight = TRUE },
                                (EspAxis){ _ ("Neurons"), .whole = TRUE, .min = 0, .max = 1 });
  GArray *g = new_points (), *f = new_points ();

  for (guint t = 0; t < decode->dataset->n_trees; t++)
    {
      append (g, t + 1, decode->n_subtrees[t] + decode->g->n_outputs);
      append (f, t + 1, esp_circuit_count_neurons (encoder->f));
    }
  add_points (plot, g, (EspSeries){ _ ("the decoder g that looks up") });
  add_points (plot, f, (EspSeries){ _ ("the encoder f"), .color = 1, .dashed = TRUE });
  return esp_plot_finish (plot);
}

EspFigure *
esp_clusters_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspExtraction *extraction = ((const EspAutomatonBench *) outcome)->extraction;
  const EspAnswers *sample = extraction->sample;
  const EspNames *states = extraction->automaton->states;
  g_autoptr (EspCodeSpace) space = esp_code_space_new (
      extraction->network->problem, esp_snapshot_get_final_weights (extraction->network), NULL);
  EspPlot *plot = esp_plot_new (
      (EspAxis){ space->direct ? _ ("Entry 1 of the code") : _ ("First principal component") },
      (EspAxis){ space->direct ? _ ("Entry 2 of the code") : _ ("Second principal component") });

  for (guint state = 0; state <= esp_names_count (states); state++)
    {
      GArray *points = new_points ();

      for (guint i = 0; i < sample->count; i++)
        {
          float at[2];

          if (MIN (extraction->states[i], esp_names_count (states)) != state)
            continue;
          esp_code_space_project (space, (EspSpan){ sample->codes + i * sample->width, sample->width }, at);
          append (points, at[0], at[1]);
        }
      add_points (
          plot, points,
          (EspSeries){ state < esp_names_count (states) ? esp_names_get (states, state) : _ ("never reached"),
                       ESP_SERIES_POINTS, state });
    }
  return esp_plot_finish (plot);
}
