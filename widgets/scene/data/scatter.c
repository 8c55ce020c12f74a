/* Predicted against true numbers, in the targets' own units. */
#include <glib/gi18n.h>

#include "scene/data/charts-private.h"
#include "scene/plot/plot.h"

#define NAME_CHARS 20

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
  g_autofree char *name = esp_listing_format (self->listing, entry, ESP_COLUMN_NAME, 48);
  g_autofree char *title = *name != '\0' ? g_strconcat (name, "\n", tree, NULL) : g_strdup (tree);

  return g_strdup_printf (_ ("%s\nTrue: %s\nPredicted: %s"), title, target, answer);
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

/* Returns: (transfer full): @title, with the name of the target if that is short. */
static char *
title_axis (const EspListing *listing, const char *title)
{
  const EspDataset *trees = listing->data.sets[ESP_TRAIN];
  const char *name =
      esp_dataset_count_target_columns (trees) == 1 ? esp_dataset_get_target_column (trees, 0) : "";

  return *name != '\0' && g_utf8_strlen (name, -1) <= NAME_CHARS ? g_strdup_printf ("%s: %s", title, name)
                                                                 : g_strdup (title);
}

/* Where several sets are shown, the note is about the last of them, which says most about new trees. */
static void
add_note (EspPlot *plot, const EspListing *listing, EspSet shown)
{
  EspMean squares[ESP_N_SETS] = { 0 };
  EspSet last = ESP_TRAIN;

  for (const EspEntry *entry = listing->entries; entry < listing->entries + listing->count; entry++)
    if (is_shown (entry, shown))
      {
        squares[entry->set].sum += pow (entry->number - entry->wanted, 2);
        squares[entry->set].count++;
        last = MAX (last, entry->set);
      }

  const gboolean named = shown == ESP_N_SETS && listing->counts[last] < listing->count;
  g_autofree char *rmse =
      esp_count_format (ESP_COUNT_SQUARES, sqrt (squares[last].sum / squares[last].count));
  g_autofree char *note =
      g_strdup_printf ("%s%sn = %u\n%s %s", named ? esp_set_get_title (last) : "", named ? "\n" : "",
                       (guint) squares[last].count, esp_count_get_title (ESP_COUNT_SQUARES), rmse);
  esp_plot_set_note (plot, note);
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
  g_autofree char *across = title_axis (listing, _ ("True")), *upward = title_axis (listing, _ ("Predicted"));
  EspPlot *plot =
      esp_plot_new ((EspAxis){ across, .tight = TRUE, .min = low - margin, .max = high + margin },
                    (EspAxis){ upward, .tight = TRUE, .min = low - margin, .max = high + margin });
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
      add_set (plot, self, s, set == ESP_N_SETS && listing->counts[s] < listing->count);
  add_note (plot, listing, set);
  esp_plot_set_square (plot);
  esp_plot_set_describer (plot, describe, self, scatter_free);
  return esp_plot_finish (plot);
}
