/* Which trees are held out: by place, height, class, group, or a column that says so. */
#include "cases.h"
#include "trees.h"

static void
test_splits (void)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 53, 1, 6, 1);
  g_autoptr (EspProblem) by_height = esp_test_problem (dataset, "split=height hold-test=1");
  g_autoptr (EspProblem) in_order = esp_test_problem (dataset, "split=order hold-test=3 hold-valid=0.1");
  const EspTree highest = esp_dataset_get_tree (dataset, by_height->sets[ESP_TEST]->indices[0]);
  guint times_tested[53] = { 0 };

  g_assert_cmpuint (highest.nodes[esp_tree_root (&highest)].height, ==, 6);
  g_assert_cmpuint (in_order->sets[ESP_TRAIN]->count, ==, 45);
  g_assert_cmpuint (in_order->sets[ESP_VALID]->indices[0], ==, 45);
  g_assert_cmpuint (in_order->sets[ESP_TEST]->indices[0], ==, 50);
  for (guint fold = 1; fold <= 4; fold++)
    {
      g_autofree char *settings = g_strdup_printf ("folds=4 fold=%u", fold);
      g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);

      g_assert_cmpuint (problem->sets[ESP_TRAIN]->count + problem->sets[ESP_TEST]->count, ==, 53);
      for (guint i = 0; i < problem->sets[ESP_TEST]->count; i++)
        times_tested[problem->sets[ESP_TEST]->indices[i]]++;
    }
  for (guint t = 0; t < 53; t++)
    g_assert_cmpuint (times_tested[t], ==, 1);
}

/* One tree in ten is of the rare class. Tree i is in the group i % 7, and its set follows from i % 4. */
static EspDataset *
read_table (void)
{
  static const char *const sets[] = { "Train", "dev", "", "TEST" };
  g_autoptr (GString) text = g_string_new ("tree\ttarget\tsite\tpart\n");

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (text, "f(a%u)\t%s\tsite %u\t%s\n", i % 9, i % 10 == 0 ? "rare" : "usual", i % 7,
                            sets[i % 4]);
  return esp_test_read (text->str);
}

static void
test_folds_are_stratified (void)
{
  g_autoptr (EspDataset) dataset = read_table ();

  for (guint i = 0; i < 20; i++)
    {
      g_autofree char *settings = g_strdup_printf ("folds=5 fold=%u split-seed=%u", i % 5 + 1, i / 5);
      g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
      guint n_rare = 0;

      g_assert_cmpuint (problem->sets[ESP_TEST]->count, ==, 20);
      for (guint t = 0; t < 20; t++)
        n_rare += problem->sets[ESP_TEST]->indices[t] % 10 == 0;
      g_assert_cmpuint (n_rare, ==, 2);
    }
}

/* Returns: a bit for each value of the index modulo @modulus that @set has. */
static guint
list_remainders (const EspProblem *problem, EspSet set, guint modulus)
{
  guint bits = 0;

  for (guint t = 0; t < problem->sets[set]->count; t++)
    bits |= 1U << problem->sets[set]->indices[t] % modulus;
  return bits;
}

static void
test_groups_stay_together (void)
{
  g_autoptr (EspDataset) dataset = read_table ();
  guint tested = 0;

  for (guint fold = 0; fold <= 3; fold++)
    {
      g_autofree char *settings =
          g_strdup_printf ("group-column=Site hold-valid=0.15 hold-test=0.3 folds=%u fold=%u",
                           fold > 0 ? 3 : 0, MAX (fold, 1));
      g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
      const guint train = list_remainders (problem, ESP_TRAIN, 7),
                  valid = list_remainders (problem, ESP_VALID, 7),
                  test = list_remainders (problem, ESP_TEST, 7);

      g_assert_cmpuint ((train & valid) | (train & test) | (valid & test), ==, 0);
      g_assert_cmpuint (problem->sets[ESP_VALID]->count, <=, 15);
      g_assert_cmpuint (problem->sets[ESP_TEST]->count, >=, 28);
      g_assert_cmpuint (tested & test, ==, 0);
      tested |= fold > 0 ? test : 0;
    }
  g_assert_cmpuint (tested, ==, 0x7f);
}

static void
assert_refused (const EspDataset *dataset, const char *pairs, const char *part)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspSettings) settings = esp_test_settings (pairs);

  g_assert_null (esp_problem_new (&(EspData){ .sets = { (EspDataset *) dataset } }, settings, &error));
  esp_test_assert_says (error, part);
}

static void
test_sets_from_a_column (void)
{
  g_autoptr (EspDataset) dataset = read_table ();
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "split-column=part hold-valid=0.2");

  g_assert_cmpuint (list_remainders (problem, ESP_TRAIN, 4), ==, 1 | 4);
  g_assert_cmpuint (list_remainders (problem, ESP_VALID, 4), ==, 2);
  g_assert_cmpuint (list_remainders (problem, ESP_TEST, 4), ==, 8);
  assert_refused (dataset, "split-column=site", "tree 1 has the set “site 0”");
  assert_refused (dataset, "split-column=prat", "no column “prat”");
  assert_refused (dataset, "group-column=site folds=8", "has only 7");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/split/by-place-and-height", test_splits);
  g_test_add_func ("/split/folds-are-stratified", test_folds_are_stratified);
  g_test_add_func ("/split/groups-stay-together", test_groups_stay_together);
  g_test_add_func ("/split/sets-from-a-column", test_sets_from_a_column);
  return g_test_run ();
}
