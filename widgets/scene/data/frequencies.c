/* Counts how often each symbol or target occurs in each set. */
#include <string.h>

#include "base/text.h"
#include "scene/data/charts-private.h"

/* Each file numbers its texts in its own way; @places leads from one's numbers to the frequencies. */
typedef struct
{
  GArray *frequencies;
  GHashTable *by_text;
  const EspNames *names;
  guint *places; /* from 1; 0 is not yet known */
} Counter;

static void
count (Counter *self, guint name, EspSet set)
{
  if (self->places[name] == 0)
    {
      const char *text = esp_names_get (self->names, name);

      if (!g_hash_table_contains (self->by_text, text))
        {
          g_array_append_vals (self->frequencies, &(EspFrequency){ text }, 1);
          g_hash_table_insert (self->by_text, (gpointer) text, GUINT_TO_POINTER (self->frequencies->len));
        }
      self->places[name] = GPOINTER_TO_UINT (g_hash_table_lookup (self->by_text, text));
    }

  EspFrequency *frequency = &g_array_index (self->frequencies, EspFrequency, self->places[name] - 1);
  frequency->counts[set]++;
  frequency->total++;
}

static void
count_file (Counter *self, EspChart chart, const EspListing *listing, EspSet source, EspSet set)
{
  const EspDataset *dataset = listing->data.sets[source];
  const guint unlabelled = esp_names_find (dataset->symbols, "");

  self->names = chart == ESP_CHART_SYMBOLS ? dataset->symbols : dataset->targets;
  self->places = g_new0 (guint, esp_names_count (self->names) + 1);
  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const EspEntry *entry = &listing->entries[listing->starts[source] + i];
      const EspTree tree = esp_dataset_get_tree (dataset, i);

      if (!esp_entry_is_in (entry, set))
        continue;
      if (chart == ESP_CHART_TARGETS && entry->target != NULL)
        count (self, tree.nodes[esp_tree_root (&tree)].target, entry->set);
      for (guint node = 0; chart == ESP_CHART_SYMBOLS && node < tree.n_nodes; node++)
        if (tree.nodes[node].symbol != unlabelled)
          count (self, tree.nodes[node].symbol, entry->set);
    }
  g_free (self->places);
}

static int
compare_totals (gconstpointer a, gconstpointer b)
{
  const guint first = ((const EspFrequency *) a)->total, second = ((const EspFrequency *) b)->total;

  return (first < second) - (first > second);
}

GArray *
esp_count_frequencies (EspChart chart, const EspListing *listing, EspSet set)
{
  g_autoptr (GHashTable) by_text = g_hash_table_new (g_str_hash, g_str_equal);
  Counter counter = { g_array_new (FALSE, FALSE, sizeof (EspFrequency)), by_text };

  for (EspSet source = 0; source < ESP_N_SETS; source++)
    if (listing->data.sets[source] != NULL)
      count_file (&counter, chart, listing, source, set);
  g_array_sort (counter.frequencies, compare_totals);
  return counter.frequencies;
}

static int
compare_texts (gconstpointer a, gconstpointer b, gpointer unused)
{
  const char *first = ((const EspFrequency *) a)->text, *second = ((const EspFrequency *) b)->text;
  double x, y;
  const gboolean has_x = esp_parse_number (first, &x), has_y = esp_parse_number (second, &y);

  if (has_x != has_y)
    return has_y - has_x;
  return has_x ? (x > y) - (x < y) : strcmp (first, second);
}

void
esp_frequencies_sort_by_text (GArray *frequencies, guint count)
{
  g_qsort_with_data (frequencies->data, (int) count, sizeof (EspFrequency), compare_texts, NULL);
}
