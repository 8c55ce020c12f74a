/* Predicted against true numbers, in the targets' own units. */
#include <glib/gi18n.h>

#include "scene/data/charts-private.h"
#include "scene/plot/plot.h"

/* Series 0 is the diagonal; the others are the sets that have points. */
typedef struct
{
  EspPlotKey key;
  EspListing *listing;
  GPtrArray *entries; /* for each of those series, the entry (guint) of each point */
} Scatter;

static void
scatter_free (gpointer data)
{
  Scatter *self = data;

  esp_listing_unref (self->listing);
  g_ptr_array_unref (self->entries);
  g_free (self);
}

static guint
get_entry (const Scatter *self, EspRef point)
{
  return g_array_index ((GArray *) g_ptr_array_index (self->entries, point.bank - 1), guint, point.unit);
}

static EspPick
pick (const EspPlotKey *key, EspRef point)
{
  return point.bank > 0 ? (EspPick){ ESP_PICK_ENTRY, get_entry ((const Scatter *) key, point) }
                        : (EspPick){ ESP_PICK_ALL };
}

static char *
describe (gconstpointer data, EspRef point)
{
  const Scatter *self = data;
  const guint entry = get_entry (self, point);
  g_autofree char *tree = esp_listing_format (self->listing, entry, ESP_COLUMN_TREE, 48);
  g_autofree char *target = esp_listing_format (self->listing, entry, ESP_COLUMN_TARGET, 48);
  g_autofree char *answer = esp_listing_format (self->listing, entry, ESP_COLUMN_ANSWER, 48);

  return g_strdup_printf (_ ("%s\nTrue: %s\nPredicted: %s"), tree, target, answer);
}

static gboolean
is_shown (const EspEntry *entry, EspSet set)
{
  return esp_entry_is_in (entry, set) && isfinite (entry->wanted) && isfinite (entry->number);
}

static void
add_set (EspPlot *plot, Scatter *self, EspSet set, gboolean named)
{
  g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (EspPoint));
  g_autoptr (GArray) entries = g_array_new (FALSE, FALSE, sizeof (guint));

  for (guint i = 0; i < self->listing->count; i++)
    {
      const EspEntry *entry = &self->listing->entries[i];

      if (!is_shown (entry, set))
        continue;
      g_array_append_vals (points, &(EspPoint){ entry->wanted, entry->number }, 1);
      g_array_append_val (entries, i);
    }
  if (points->len == 0)
    return;
  esp_plot_add_series (plot, (EspSeries){ named ? esp_set_get_title (set) : NULL, ESP_SERIES_POINTS, set,
                                          .points = (const EspPoint *) points->data, .count = points->len });
  g_ptr_array_add (self->entries, g_steal_pointer (&entries));
}

EspFigure *
esp_scatter_new (const EspListing *listing, EspSet set)
{
  double low = INFINITY, high = -INFINITY;

  for (const EspEntry *entry = listing->entries; entry < listing->entries + listing->count; entry++)
    if (is_shown (entry, set))
      {
        low = MIN (low, MIN (entry->wanted, entry->number));
        high = MAX (high, MAX (entry->wanted, entry->number));
      }
  if (low > high)
    return esp_chart_new_message (_ ("There are no predictions yet."));

  const double margin = high / 25 - low / 25;
  EspPlot *plot =
      esp_plot_new ((EspAxis){ _ ("True"), .tight = TRUE, .min = low - margin, .max = high + margin },
                    (EspAxis){ _ ("Predicted"), .tight = TRUE, .min = low - margin, .max = high + margin });
  Scatter *self = g_new (Scatter, 1);
  *self = (Scatter){ { pick },
                     esp_listing_ref (listing),
                     g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref) };
  esp_plot_add_series (plot, (EspSeries){ .color = G_MAXUINT,
                                          .dashed = TRUE,
                                          .points = (const EspPoint[]){ { low, low }, { high, high } },
                                          .count = 2 });
  for (EspSet s = 0; s < ESP_N_SETS; s++)
    if (set == ESP_N_SETS || set == s)
      add_set (plot, self, s, set == ESP_N_SETS && listing->counts[ESP_TRAIN] < listing->count);
  esp_plot_set_describer (plot, describe, self, scatter_free);
  return esp_plot_finish (plot);
}
