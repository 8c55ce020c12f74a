/* Histograms of heights, fan-outs and numeric targets, with a series of bars for each set. */
#include <glib/gi18n.h>

#include "scene/core/marks.h"
#include "scene/data/charts-private.h"
#include "scene/plot/plot.h"

#define MOST_BINS 20

/* Bin i runs from (first + i) * width up to the next. */
typedef struct
{
  EspPlotKey key;
  EspPickKind kind;
  double first, width;
  guint count;
  const char *names[ESP_N_SETS];
  double low, high; /* of the values */
  guint tallies[ESP_N_SETS][MOST_BINS + 3];
} Bins;

/* Rounded to the decimal that it stands for, so that a target of 0.3 is in the bin from 0.3. */
static double
get_edge (const Bins *self, guint bin)
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];

  return g_ascii_strtod (g_ascii_formatd (text, sizeof text, "%.15g", (self->first + bin) * self->width),
                         NULL);
}

static EspPick
pick (const EspPlotKey *key, EspRef point)
{
  const Bins *self = (const Bins *) key;

  return (EspPick){ self->kind, get_edge (self, (guint) point.unit),
                    get_edge (self, (guint) point.unit + 1) };
}

static char *
describe (gconstpointer data, EspRef point)
{
  const Bins *self = data;
  const EspPick picked = pick (&self->key, point);
  g_autofree char *range = esp_pick_describe (&picked);
  GString *text = g_string_new (range);

  for (guint series = 0; series < ESP_N_SETS; series++)
    if (self->names[series] != NULL)
      g_string_append_printf (text, "\n%s: %u", self->names[series], self->tallies[series][point.unit]);
  return g_string_free (text, FALSE);
}

/* Without @edges, only the range is measured. */
static void
take (Bins *self, const double *edges, guint series, double value)
{
  guint bin = 0;

  self->low = MIN (self->low, value);
  self->high = MAX (self->high, value);
  if (edges == NULL)
    return;
  while (bin + 1 < self->count && value >= edges[bin + 1])
    bin++;
  self->tallies[series][bin]++;
}

static void
take_all (Bins *self, const double *edges, EspChart chart, const EspListing *listing, EspSet set)
{
  for (const EspEntry *entry = listing->entries; entry < listing->entries + listing->count; entry++)
    {
      const EspTree tree = esp_listing_get_tree (listing, entry);

      if (!esp_entry_is_in (entry, set))
        continue;
      if (chart == ESP_CHART_HEIGHT)
        take (self, edges, entry->set, entry->height);
      else if (chart == ESP_CHART_TARGETS && !isnan (entry->wanted))
        take (self, edges, entry->set, entry->wanted);
      else if (chart == ESP_CHART_ANSWERS && !isnan (entry->error))
        take (self, edges, (guint) entry->wrong, entry->height);
      for (guint node = 0; chart == ESP_CHART_FAN_OUT && node < tree.n_nodes; node++)
        take (self, edges, entry->set, esp_tree_get_arity (&tree, node));
    }
}

static void
choose_bins (Bins *self)
{
  const double size = MAX (fabs (self->low), fabs (self->high));
  const double least = self->kind != ESP_PICK_NUMBER ? 1
                       : self->low < self->high      ? MAX (size * 1e-12, 1e-300)
                       : size > 0                    ? size / 10
                                                     : 1;

  self->width = esp_round_up (MAX (self->high / MOST_BINS - self->low / MOST_BINS, least));
  self->first = floor (self->low / self->width + 1e-9);
  self->first -= get_edge (self, 0) > self->low;
  self->count = 1;
  while (self->count < G_N_ELEMENTS (self->tallies[0]) && get_edge (self, self->count) <= self->high)
    self->count++;
}

static void
add_bars (EspPlot *plot, Bins *bins, guint series, EspSeries style)
{
  EspPoint points[G_N_ELEMENTS (bins->tallies[0])];
  const double inset = bins->kind == ESP_PICK_NUMBER ? bins->width / 2 : (bins->width - 1) / 2;
  guint total = 0;

  for (guint i = 0; i < bins->count; i++)
    {
      points[i] = (EspPoint){ get_edge (bins, i) + inset, bins->tallies[series][i] };
      total += bins->tallies[series][i];
    }
  style.kind = ESP_SERIES_BARS;
  style.points = points;
  style.count = bins->count;
  style.bar_width = bins->width;
  if (total == 0)
    return;
  bins->names[series] = style.name != NULL               ? style.name
                        : bins->kind == ESP_PICK_FAN_OUT ? _ ("Nodes")
                                                         : _ ("Trees");
  esp_plot_add_series (plot, style);
}

EspFigure *
esp_histogram_new (EspChart chart, const EspListing *listing, EspSet set)
{
  const EspPickKind kind = chart == ESP_CHART_FAN_OUT   ? ESP_PICK_FAN_OUT
                           : chart == ESP_CHART_TARGETS ? ESP_PICK_NUMBER
                                                        : ESP_PICK_HEIGHT;
  g_autofree Bins *bins =
      g_memdup2 (&(Bins){ { pick }, kind, .low = INFINITY, .high = -INFINITY }, sizeof (Bins));
  double edges[G_N_ELEMENTS (bins->tallies[0])];

  take_all (bins, NULL, chart, listing, set);
  if (bins->low > bins->high)
    return esp_chart_new_message (_ ("These targets are not numbers."));
  choose_bins (bins);
  for (guint i = 0; i < bins->count; i++)
    edges[i] = get_edge (bins, i);
  take_all (bins, edges, chart, listing, set);

  const char *title = kind == ESP_PICK_FAN_OUT  ? _ ("Children")
                      : kind == ESP_PICK_NUMBER ? _ ("Target")
                                                : _ ("Height");
  EspPlot *plot =
      esp_plot_new ((EspAxis){ title, .whole = kind != ESP_PICK_NUMBER },
                    (EspAxis){ kind == ESP_PICK_FAN_OUT ? _ ("Nodes") : _ ("Trees"), .whole = TRUE });
  const gboolean several = set == ESP_N_SETS && listing->counts[ESP_TRAIN] < listing->count;
  if (chart == ESP_CHART_ANSWERS)
    {
      add_bars (plot, bins, FALSE, (EspSeries){ _ ("Right"), .color = 2 });
      add_bars (plot, bins, TRUE, (EspSeries){ _ ("Wrong"), .color = 4, .dashed = TRUE });
    }
  for (EspSet s = 0; chart != ESP_CHART_ANSWERS && s < ESP_N_SETS; s++)
    add_bars (plot, bins, s, (EspSeries){ several ? esp_set_get_title (s) : NULL, .color = s });
  esp_plot_set_describer (plot, describe, g_steal_pointer (&bins), g_free);
  return esp_plot_finish (plot);
}
