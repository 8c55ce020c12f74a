/* Plots whose points are rows of a bench's table. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/lab/builders.h"
#include "scene/plot/plot.h"

/* Which rows and columns make a line. Its spread is the column of the same name with "_sd", if there is one.
 */
typedef struct
{
  const char *x, *y;
  const char *key; /* (nullable): only the rows in which this column has @value */
  const json_t *value;
} Cut;

typedef struct
{
  EspPoint point;
  double spread;
} Entry;

static int
compare_entries (gconstpointer a, gconstpointer b)
{
  const double first = ((const Entry *) a)->point.x, second = ((const Entry *) b)->point.x;

  return (first > second) - (first < second);
}

/* Returns: its first point. */
static EspPoint
add_line (EspPlot *plot, const EspOutcome *outcome, Cut cut, EspSeries series)
{
  g_autofree char *spread_key = g_strconcat (cut.y, "_sd", NULL);
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (Entry));
  gboolean has_spread = FALSE;

  for (gsize row = 0; row < esp_outcome_count_rows (outcome); row++)
    if (cut.key == NULL || json_equal (esp_outcome_get_cell (outcome, row, cut.key), cut.value))
      g_array_append_vals (entries,
                           &(Entry){ { esp_outcome_get_cell_number (outcome, row, cut.x),
                                       esp_outcome_get_cell_number (outcome, row, cut.y) },
                                     esp_outcome_get_cell_number (outcome, row, spread_key) },
                           1);
  g_array_sort (entries, compare_entries);

  g_autofree EspPoint *points = g_new0 (EspPoint, entries->len + 1);
  g_autofree double *spreads = g_new (double, entries->len + 1);
  for (guint i = 0; i < entries->len; i++)
    {
      const Entry *entry = &g_array_index (entries, Entry, i);

      points[i] = entry->point;
      spreads[i] = isnan (entry->spread) ? 0 : entry->spread;
      has_spread |= !isnan (entry->spread);
    }
  series.points = points;
  series.count = entries->len;
  series.spreads = has_spread ? spreads : NULL;
  esp_plot_add_series (plot, series);
  if (has_spread)
    esp_plot_set_band_name (plot, _ ("± 1 standard deviation"));
  return points[0];
}

/* Returns: (transfer container): the different values of a column. */
static GPtrArray *
list_values (const EspOutcome *outcome, const char *key)
{
  GPtrArray *values = g_ptr_array_new ();

  for (gsize row = 0; row < esp_outcome_count_rows (outcome); row++)
    {
      gpointer value = (gpointer) esp_outcome_get_cell (outcome, row, key);

      if (!g_ptr_array_find_with_equal_func (values, value, (GEqualFunc) json_equal, NULL))
        g_ptr_array_add (values, value);
    }
  return values;
}

EspFigure *
esp_vector_size_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Greatest height"), .whole = TRUE, .tight = TRUE },
                                (EspAxis){ _ ("Neurons"), .log = TRUE });

  add_line (plot, outcome, (Cut){ "height", "encoder_neurons" },
            (EspSeries){ _ ("f, one for each entry of the code") });
  add_line (plot, outcome, (Cut){ "height", "decoder_neurons" },
            (EspSeries){ "g", .color = 1, .dashed = TRUE });
  esp_plot_add_marker (plot, esp_outcome_get_fact_number (outcome, "height"), _ ("this code"));
  return esp_plot_finish (plot);
}

EspFigure *
esp_agreement_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("Height"), .whole = TRUE, .tight = TRUE },
                    (EspAxis){ _ ("New trees with the same answer"), .percent = TRUE, .min = 0, .max = 1 });

  add_line (plot, outcome, (Cut){ "height", "agreement" },
            (EspSeries){ _ ("extracted automaton and network") });
  if (isnan (esp_outcome_get_cell_number (outcome, 0, "network_accuracy")))
    return esp_plot_finish (plot);
  add_line (plot, outcome, (Cut){ "height", "network_accuracy" },
            (EspSeries){ _ ("network and original"), .color = 1, .dashed = TRUE });
  add_line (plot, outcome, (Cut){ "height", "extracted_accuracy" },
            (EspSeries){ _ ("extracted and original"), .color = 2, .dashed = TRUE });
  esp_plot_add_marker (plot, esp_settings_get_whole (outcome->settings, "height"), _ ("trained up to here"));
  return esp_plot_finish (plot);
}

static EspFigure *
plot_capacity (const EspOutcome *outcome, const char *column, const char *title)
{
  static const EspChoice models[] = { { "hrr", N_ ("HRR") },
                                      { "tensor", N_ ("tensor products") },
                                      { "lraam", N_ ("LRAAM") },
                                      { "folding", N_ ("folding, which only encodes") } };
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Height"), .whole = TRUE, .tight = TRUE },
                                (EspAxis){ title, .log = TRUE, .tight = TRUE, .min = 0.7, .max = 10 });

  for (guint i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (json_t) name = json_string (models[i].name);

      add_line (plot, outcome, (Cut){ "height", column, "model", name },
                (EspSeries){ _ (models[i].title), .color = i, .dashed = i + 1 == G_N_ELEMENTS (models) });
    }
  return esp_plot_finish (plot);
}

EspFigure *
esp_capacity_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return plot_capacity (outcome, "dim", _ ("Smallest code size found"));
}

EspFigure *
esp_capacity_neurons_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return plot_capacity (outcome, "neurons", _ ("Neurons in g (for folding, in f)"));
}

EspFigure *
esp_few_leaves_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Height"), .whole = TRUE, .tight = TRUE },
                                (EspAxis){ _ ("How many"), .whole = TRUE, .min = 0, .max = 1 });

  add_line (plot, outcome, (Cut){ "height", "neurons" }, (EspSeries){ _ ("Neurons in g") });
  add_line (plot, outcome, (Cut){ "height", "bits" },
            (EspSeries){ _ ("Bits of precision"), .color = 1, .dashed = TRUE });
  return esp_plot_finish (plot);
}

EspFigure *
esp_bottleneck_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const double needed = esp_outcome_get_fact_number (outcome, "needed_dim");
  g_autofree char *title =
      g_strdup_printf (_ ("Code size (from %u on, there is room for all leaves)"), (guint) needed);
  EspPlot *plot = esp_plot_new ((EspAxis){ title, .whole = TRUE, .tight = TRUE },
                                (EspAxis){ _ ("Error"), .min = 0, .max = 1 });

  add_line (plot, outcome, (Cut){ "dim", "mean_error" }, (EspSeries){ _ ("mean") });
  add_line (plot, outcome, (Cut){ "dim", "worst_error" },
            (EspSeries){ _ ("worst among the test trees"), .color = 1 });
  add_line (plot, outcome, (Cut){ "dim", "pair_error" },
            (EspSeries){ _ ("on the closest opposite pair"), .color = 2, .dashed = TRUE });
  esp_plot_add_marker (plot, needed, "");
  return esp_plot_finish (plot);
}

static gboolean
measures_distance (const EspOutcome *outcome)
{
  return esp_settings_is (outcome->settings, "task", "mirror");
}

static EspAxis
gap_axis (const EspOutcome *outcome)
{
  return (EspAxis){ measures_distance (outcome) ? _ ("Test minus training distance D")
                                                : _ ("Test minus training error"),
                    .percent = !measures_distance (outcome), .tight = TRUE, .min = 0, .max = 0.1 };
}

/* The papers give no constants, so the curve of reference begins where the highest line does. */
static void
add_reference (EspPlot *plot, const EspOutcome *outcome, EspPoint start)
{
  EspPoint points[33];
  double last = start.x;

  for (gsize row = 0; row < esp_outcome_count_rows (outcome); row++)
    last = MAX (last, esp_outcome_get_cell_number (outcome, row, "size"));
  for (guint i = 0; i < G_N_ELEMENTS (points); i++)
    {
      const double growth = pow (last / start.x, i / 32.0);

      points[i] = (EspPoint){ start.x * growth, start.y / sqrt (growth) };
    }
  if (last > start.x)
    esp_plot_add_series (plot, (EspSeries){ _ ("falling like 1/√m"), ESP_SERIES_LINE, G_MAXUINT, TRUE, points,
                                            G_N_ELEMENTS (points) });
}

EspFigure *
esp_gap_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("Training trees m"), .log = TRUE, .tight = TRUE }, gap_axis (outcome));
  g_autoptr (GPtrArray) heights = list_values (outcome, "height");
  EspPoint highest = { 1, -INFINITY };

  for (guint i = 0; i < heights->len; i++)
    {
      g_autofree char *name =
          g_strdup_printf (_ ("height up to %d"), (int) json_integer_value (heights->pdata[i]));
      const EspPoint first = add_line (plot, outcome, (Cut){ "size", "gap", "height", heights->pdata[i] },
                                       (EspSeries){ name, .color = i });

      highest = first.y > highest.y ? first : highest;
    }
  add_reference (plot, outcome, highest);
  return esp_plot_finish (plot);
}

EspFigure *
esp_gap_by_height_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("Greatest height"), .whole = TRUE, .tight = TRUE }, gap_axis (outcome));
  g_autoptr (GPtrArray) sizes = list_values (outcome, "size");

  for (guint i = 0; i < sizes->len; i++)
    {
      g_autofree char *name = g_strdup_printf (_ ("%d trees"), (int) json_integer_value (sizes->pdata[i]));

      add_line (plot, outcome, (Cut){ "height", "gap", "size", sizes->pdata[i] },
                (EspSeries){ name, .color = i });
    }
  return esp_plot_finish (plot);
}

EspFigure *
esp_errors_plot_new (const EspOutcome *outcome, const EspProgress *progress)
{
  EspAxis y = gap_axis (outcome);
  g_autoptr (GPtrArray) heights = list_values (outcome, "height");

  y.title = measures_distance (outcome) ? _ ("Distance D") : _ ("Wrong answers");

  EspPlot *plot = esp_plot_new ((EspAxis){ _ ("Training trees m"), .log = TRUE, .tight = TRUE }, y);
  for (guint i = 0; i < 2 * heights->len; i++)
    {
      const gboolean training = i >= heights->len;
      const json_t *height = heights->pdata[i % heights->len];
      g_autofree char *name = g_strdup_printf (training ? _ ("training, height %d") : _ ("test, height %d"),
                                               (int) json_integer_value (height));

      add_line (plot, outcome, (Cut){ "size", training ? "train_error" : "test_error", "height", height },
                (EspSeries){ name, .color = i % heights->len, .dashed = training });
    }
  return esp_plot_finish (plot);
}
