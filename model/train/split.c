#include "train/split.h"

#include <glib/gi18n.h>

#include "base/random.h"

static int
compare_heights (gconstpointer a, gconstpointer b, gpointer dataset)
{
  const EspTree first = esp_dataset_get_tree (dataset, *(const guint *) a),
                second = esp_dataset_get_tree (dataset, *(const guint *) b);

  return (int) first.nodes[esp_tree_root (&first)].height
         - (int) second.nodes[esp_tree_root (&second)].height;
}

/* Those to be held out come last. */
static guint *
put_in_order (const EspDataset *dataset, const EspSettings *settings)
{
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (settings, "split-seed"), ESP_STREAM_SPLIT, 0);
  guint *order = g_new (guint, dataset->n_trees);

  for (guint i = 0; i < dataset->n_trees; i++)
    order[i] = i;
  if (!esp_settings_is (settings, "split", "order"))
    esp_random_shuffle (random, order, dataset->n_trees);
  if (esp_settings_is (settings, "split", "height"))
    g_qsort_with_data (order, (int) dataset->n_trees, sizeof *order, compare_heights, (gpointer) dataset);
  return order;
}

static guint
count_held (const EspData *data, const EspSettings *settings, EspSet set, const char *key)
{
  const double held = data->sets[set] == NULL ? esp_settings_get_real (settings, key) : 0;

  return (guint) (held < 1 ? floor (held * data->sets[ESP_TRAIN]->n_trees + 1e-6) : held);
}

gboolean
esp_split (EspSplitting *self, const EspData *data, const EspSettings *settings, GError **error)
{
  const guint n_trees = data->sets[ESP_TRAIN]->n_trees;
  const guint64 n_folds = data->sets[ESP_TEST] == NULL ? esp_settings_get_whole (settings, "folds") : 0,
                fold = esp_settings_get_whole (settings, "fold");
  guint n_valid = count_held (data, settings, ESP_VALID, "hold-valid");
  guint test_start = n_trees - MIN (n_trees, count_held (data, settings, ESP_TEST, "hold-test")),
        test_end = n_trees;

  if (n_folds > 1 && fold > n_folds)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("there is no fold %u among %u folds"), (guint) fold,
                     (guint) n_folds);
  if (n_folds > 1)
    {
      test_start = (guint) ((fold - 1) * n_trees / n_folds);
      test_end = (guint) (fold * n_trees / n_folds);
    }
  if (n_valid + test_end - test_start >= n_trees)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("holding out so many of the %u trees leaves none to train on"), n_trees);

  g_autofree guint *order = put_in_order (data->sets[ESP_TRAIN], settings);
  g_autofree guint8 *set_of = g_new0 (guint8, n_trees);
  for (guint i = n_trees; i-- > 0;)
    {
      if (i >= test_start && i < test_end)
        set_of[order[i]] = ESP_TEST;
      else if (n_valid > 0)
        {
          set_of[order[i]] = ESP_VALID;
          n_valid--;
        }
    }

  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      self->indices[set] = g_new (guint, n_trees);
      for (guint i = 0; i < n_trees; i++)
        if (set_of[i] == set)
          self->indices[set][self->counts[set]++] = i;
    }
  return TRUE;
}

void
esp_splitting_clear (EspSplitting *self)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    g_clear_pointer (&self->indices[set], g_free);
}
