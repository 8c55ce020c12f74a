/* Puts the trees in an order, and holds out parts of that order; or takes the sets from a column. */
#include "train/split.h"

#include <glib/gi18n.h>

#include "base/random.h"

/* What the settings ask to hold out. */
typedef struct
{
  guint n_trees, n_valid, n_test;
  guint n_folds, fold; /* with more than one fold, that fold is the test set, and @n_test does not count */
} Request;

static int
compare_keys (gconstpointer a, gconstpointer b, gpointer keys)
{
  const double first = ((const double *) keys)[*(const guint *) a];
  const double second = ((const double *) keys)[*(const guint *) b];

  return (first > second) - (first < second);
}

/* Sorts the numbers in @order by their @keys; equal ones keep their order. */
static void
sort_by (guint *order, guint count, const double *keys)
{
  g_qsort_with_data (order, (int) count, sizeof *order, compare_keys, (gpointer) keys);
}

static const EspNode *
get_root (const EspDataset *dataset, guint index)
{
  const EspTree tree = esp_dataset_get_tree (dataset, index);

  return &tree.nodes[esp_tree_root (&tree)];
}

/* Spreads the trees of each class evenly from 0 to 1, so that every stretch of the sorted order has its share
 * of each class. */
static void
spread_classes (const EspDataset *dataset, const guint *order, GRand *random, double *keys)
{
  const guint n_classes = esp_names_count (dataset->targets);
  g_autofree guint *sizes = g_new0 (guint, n_classes + 1);
  g_autofree double *places = g_new (double, n_classes + 1);

  for (guint c = 0; c <= n_classes; c++)
    places[c] = g_rand_double (random);
  for (guint i = 0; i < dataset->n_trees; i++)
    sizes[MIN (get_root (dataset, i)->target, n_classes)]++;
  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const guint c = MIN (get_root (dataset, order[i])->target, n_classes);

      keys[order[i]] = places[c]++ / sizes[c];
    }
}

/* Those to be held out come last. */
static guint *
put_in_order (const EspDataset *dataset, const EspSettings *settings)
{
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (settings, "split-seed"), ESP_STREAM_SPLIT, 0);
  const gboolean by_height = esp_settings_is (settings, "split", "height");
  const gboolean by_class = esp_settings_is (settings, "split", "stratified");
  guint *order = g_new (guint, dataset->n_trees);
  g_autofree double *keys = g_new0 (double, dataset->n_trees);

  for (guint i = 0; i < dataset->n_trees; i++)
    order[i] = i;
  if (!esp_settings_is (settings, "split", "order"))
    esp_random_shuffle (random, order, dataset->n_trees);
  for (guint i = 0; by_height && i < dataset->n_trees; i++)
    keys[i] = get_root (dataset, i)->height;
  if (by_class)
    spread_classes (dataset, order, random, keys);
  if (by_height || by_class)
    sort_by (order, dataset->n_trees, keys);
  return order;
}

static void
hold_out_trees (Request request, const guint *order, guint8 *set_of)
{
  const guint64 n_trees = request.n_trees;
  const guint64 test_start = request.n_folds > 1 ? (request.fold - 1) * n_trees / request.n_folds
                                                 : n_trees - MIN (n_trees, request.n_test);
  const guint64 test_end = request.n_folds > 1 ? request.fold * n_trees / request.n_folds : n_trees;

  for (guint i = request.n_trees; i-- > 0;)
    {
      if (i >= test_start && i < test_end)
        set_of[order[i]] = ESP_TEST;
      else if (request.n_valid > 0)
        {
          set_of[order[i]] = ESP_VALID;
          request.n_valid--;
        }
    }
}

/* The largest group goes first, and each goes to the fold that has the fewest trees so far. */
static void
mark_test_fold (Request request, const guint *sizes, guint n_groups, guint8 *set_of_group)
{
  g_autofree guint *by_size = g_new (guint, n_groups), *filled = g_new0 (guint, request.n_folds);
  g_autofree double *keys = g_new (double, n_groups);

  for (guint group = 0; group < n_groups; group++)
    {
      by_size[group] = group;
      keys[group] = -(double) sizes[group];
    }
  sort_by (by_size, n_groups, keys);
  for (guint i = 0; i < n_groups; i++)
    {
      guint emptiest = 0;

      for (guint fold = 1; fold < request.n_folds; fold++)
        emptiest = filled[fold] < filled[emptiest] ? fold : emptiest;
      filled[emptiest] += sizes[by_size[i]];
      if (emptiest + 1 == request.fold)
        set_of_group[by_size[i]] = ESP_TEST;
    }
}

/* Takes groups from the end, as long as each brings the count of trees nearer to @wanted; at least one. */
static void
mark_last_groups (const guint *sizes, guint n_groups, guint wanted, EspSet set, guint8 *set_of_group)
{
  guint taken = 0;

  for (guint group = n_groups; group-- > 0 && taken < wanted;)
    if (set_of_group[group] == ESP_TRAIN && (taken == 0 || sizes[group] < 2 * (wanted - taken)))
      {
        set_of_group[group] = set;
        taken += sizes[group];
      }
}

/* Groups are numbered by their first appearance in the order. */
static gboolean
hold_out_groups (Request request, const EspDataset *dataset, guint column, const guint *order, guint8 *set_of,
                 GError **error)
{
  g_autoptr (EspNames) names = esp_names_new ();
  g_autofree guint *group_of = g_new (guint, request.n_trees), *sizes = g_new0 (guint, request.n_trees);
  g_autofree guint8 *set_of_group = g_new0 (guint8, request.n_trees);

  for (guint i = 0; i < request.n_trees; i++)
    {
      const char *cell = esp_records_get_cell (dataset->records, order[i], column);

      /* A tree with an empty cell is a group of its own. */
      g_autofree char *name = *cell != 0 ? g_strconcat ("=", cell, NULL) : g_strdup_printf ("%u", i);
      group_of[order[i]] = esp_names_add (names, name);
      sizes[group_of[order[i]]]++;
    }

  const guint n_groups = esp_names_count (names);
  if (n_groups < request.n_folds)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("%u folds need as many groups, but the column has only %u"),
                     request.n_folds, n_groups);
  if (request.n_folds > 1)
    mark_test_fold (request, sizes, n_groups, set_of_group);
  else
    mark_last_groups (sizes, n_groups, request.n_test, ESP_TEST, set_of_group);
  mark_last_groups (sizes, n_groups, request.n_valid, ESP_VALID, set_of_group);
  for (guint i = 0; i < request.n_trees; i++)
    set_of[i] = set_of_group[group_of[i]];
  return TRUE;
}

static gboolean
read_sets (const EspData *data, guint column, guint8 *set_of, GError **error)
{
  static const char *const words[ESP_N_SETS][7] = {
    { "train", "training", "" },
    { "valid", "validation", "validate", "val", "dev", "development" },
    { "test", "testing" },
  };

  for (guint i = 0; i < data->sets[ESP_TRAIN]->n_trees; i++)
    {
      const char *cell = esp_records_get_cell (data->sets[ESP_TRAIN]->records, i, column);
      g_autofree char *word = g_strstrip (g_ascii_strdown (cell, -1));

      while (set_of[i] < ESP_N_SETS && !g_strv_contains (words[set_of[i]], word))
        set_of[i]++;
      if (set_of[i] == ESP_N_SETS)
        return esp_fail (error, ESP_ERROR_INPUT,
                         _ ("tree %u has the set “%s”, not train, valid or test; for a column that numbers "
                            "folds, use --group-column with --folds"),
                         i + 1, cell);
      if (set_of[i] != ESP_TRAIN && data->sets[set_of[i]] != NULL)
        return esp_fail (error, ESP_ERROR_USAGE,
                         _ ("both a column and a file give the set “%s”; leave out one of them"), cell);
    }
  return TRUE;
}

/* Sets @column to the one that the setting @key gives by name or number, or to ESP_NONE. */
static gboolean
find_column (const EspDataset *dataset, const EspSettings *settings, const char *key, guint *column,
             GError **error)
{
  const char *name = esp_settings_get (settings, key);

  *column = ESP_NONE;
  if (name == NULL || g_str_equal (name, "none"))
    return TRUE;

  const guint count = esp_records_count_columns (dataset->records);
  guint64 number;
  for (*column = 0; *column < count; ++*column)
    if (g_ascii_strcasecmp (esp_records_get_column (dataset->records, *column).title, name) == 0)
      return TRUE;
  if (count > 0 && g_ascii_string_to_unsigned (name, 10, 1, count, &number, NULL))
    *column = (guint) number - 1;
  return *column < count
         || esp_fail (error, ESP_ERROR_USAGE, _ ("--%s: the data has no column “%s”"), key, name);
}

static guint
count_held (const EspData *data, const EspSettings *settings, EspSet set, const char *key)
{
  const double held = data->sets[set] == NULL ? esp_settings_get_real (settings, key) : 0;

  return (guint) (held < 1 ? floor (held * data->sets[ESP_TRAIN]->n_trees + 1e-6) : held);
}

/* Where a column names the sets but no validation trees, those are still held out of its training trees. */
static void
add_validation (Request request, const guint *order, guint8 *set_of)
{
  if (memchr (set_of, ESP_VALID, request.n_trees) != NULL)
    return;
  for (guint i = request.n_trees; i-- > 0 && request.n_valid > 0;)
    if (set_of[order[i]] == ESP_TRAIN)
      {
        set_of[order[i]] = ESP_VALID;
        request.n_valid--;
      }
}

static gboolean
assign_sets (const EspData *data, const EspSettings *settings, guint8 *set_of, GError **error)
{
  const EspDataset *dataset = data->sets[ESP_TRAIN];
  const Request request = { dataset->n_trees, count_held (data, settings, ESP_VALID, "hold-valid"),
                            count_held (data, settings, ESP_TEST, "hold-test"),
                            data->sets[ESP_TEST] == NULL ? esp_settings_get_whole (settings, "folds") : 0,
                            esp_settings_get_whole (settings, "fold") };
  guint sets, groups;

  if (!find_column (dataset, settings, "split-column", &sets, error)
      || !find_column (dataset, settings, "group-column", &groups, error))
    return FALSE;
  if (request.n_folds > 1 && request.fold > request.n_folds)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("there is no fold %u among %u folds"), request.fold,
                     request.n_folds);
  if (sets != ESP_NONE && (request.n_folds > 1 || groups != ESP_NONE))
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("--split-column decides the sets alone; leave out --folds and --group-column"));

  g_autofree guint *order = put_in_order (dataset, settings);
  if (groups != ESP_NONE)
    return hold_out_groups (request, dataset, groups, order, set_of, error);
  if (sets == ESP_NONE)
    hold_out_trees (request, order, set_of);
  else if (read_sets (data, sets, set_of, error))
    add_validation (request, order, set_of);
  else
    return FALSE;
  return TRUE;
}

gboolean
esp_split (EspSplitting *self, const EspData *data, const EspSettings *settings, GError **error)
{
  const guint n_trees = data->sets[ESP_TRAIN]->n_trees;
  g_autofree guint8 *set_of = g_new0 (guint8, n_trees + 1);

  if (!assign_sets (data, settings, set_of, error))
    return FALSE;
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      self->indices[set] = g_new (guint, n_trees);
      for (guint i = 0; i < n_trees; i++)
        if (set_of[i] == set)
          self->indices[set][self->counts[set]++] = i;
    }
  return self->counts[ESP_TRAIN] > 0
         || esp_fail (error, ESP_ERROR_INPUT,
                      _ ("holding out this many of the %u trees leaves none to train on"), n_trees);
}

void
esp_splitting_clear (EspSplitting *self)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    g_clear_pointer (&self->indices[set], g_free);
}
