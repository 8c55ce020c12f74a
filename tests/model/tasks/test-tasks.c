#include "notation/term.h"
#include "support.h"
#include "tasks/task.h"

static EspDataset *
generate (const EspTask *task, EspRequest request)
{
  g_autoptr (GError) error = NULL;
  EspDataset *dataset = esp_task_generate (task, &request, &error);

  g_assert_no_error (error);
  g_assert_cmpuint (dataset->n_trees, ==, request.count);
  return dataset;
}

static const char *
target_of (const EspTree *tree)
{
  return esp_tree_get_target (tree, esp_tree_root (tree));
}

static char *
spell (const EspTask *task, guint seed)
{
  const EspRequest usual = task->defaults;
  g_autoptr (EspDataset) dataset =
      generate (task, (EspRequest){ 10, usual.min_height, usual.max_height, seed, usual.size });
  GString *text = g_string_new (NULL);

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      esp_term_write (text, &tree, esp_tree_root (&tree), G_MAXSIZE);
    }
  return g_string_free (text, FALSE);
}

static void
test_seeds (gconstpointer task)
{
  g_autofree char *first = spell (task, 1), *again = spell (task, 1), *other = spell (task, 2);

  g_assert_cmpstr (first, ==, again);
  g_assert_cmpstr (first, !=, other);
}

static void
test_heights (gconstpointer data)
{
  const EspTask *task = data;

  for (guint height = task->lowest; height <= (task->highest < 100 ? MIN (task->highest, 8) : 20); height++)
    {
      g_autoptr (EspDataset) dataset =
          generate (task, (EspRequest){ 8, height, height, 3, task->defaults.size });

      for (guint t = 0; t < dataset->n_trees; t++)
        {
          const EspTree tree = esp_dataset_get_tree (dataset, t);
          g_autoptr (EspDataset) output =
              g_str_equal (task->name, "number") ? esp_term_parse (target_of (&tree), NULL) : NULL;

          g_assert_cmpuint (output != NULL ? output->max_height : tree.nodes[esp_tree_root (&tree)].height,
                            ==, height);
        }
    }
}

static void
test_balance (gconstpointer data)
{
  const EspTask *task = data;
  g_autoptr (EspDataset) dataset = generate (task, task->defaults);
  g_autoptr (EspNames) distinct = esp_names_new ();
  guint n_yes = 0;

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);
      g_autofree char *term = esp_term_to_string (&tree);

      esp_names_add (distinct, term);
      n_yes += g_str_equal (target_of (&tree), "yes");
    }
  g_assert_cmpfloat_with_epsilon ((double) n_yes / dataset->n_trees, 0.5, 0.1);
  g_assert_cmpfloat (esp_names_count (distinct), >, 0.95 * dataset->n_trees);
}

static void
test_worked_examples (void)
{
  static const struct
  {
    const char *task;
    guint size;
    const char *term, *answer;
  } examples[] = {
    { "boolean", 0, "not(and(1, or(0, 1)))", "0" },
    { "boolean", 0, "or(and(0, 1), not(0))", "1" },
    { "fuzzy", 0, "or(and({0.8}, {0.35}), not({0.9}))", "0.35" },
    { "fuzzy", 0, "not({0.7})", "0.3" },
    { "arithmetic", 13, "(12 + 4) * 5", "2" },
    { "subterm", 0, "g(f(c, f(a, b)))", "yes" },
    { "subterm", 0, "f(f(b, a), f(g(a), b))", "no" },
    { "instance", 1, "f(g(b), f(a, f(c, c)))", "yes" },
    { "instance", 1, "f(a, f(g(a), a))", "no" },
    { "instance", 1, "a", "no" },
    { "instance", 2, "f(f(a, g(b)), f(a, g(b)))", "yes" },
    { "instance", 2, "f(f(a, g(b)), f(g(a), b))", "no" },
    { "grammar", 0, "S(NP(NP(the, dog), PP(near, NP(my, cats))), sleeps)", "yes" },
    { "grammar", 0, "S(NP(the, N(old, dogs)), VP(sees, NP(the, cats)))", "no" },
    { "parity", 0, "1(0(1(1)))", "odd" },
    { "parity", 0, "0(1(1))", "even" },
    { "brackets", 0, "']'(x('['))", "yes" },
    { "brackets", 0, "'['(']')", "no" },
    { "brackets", 0, "']'('['('['))", "no" },
    { "mirror", 0, "f(g(a, f(b, c)), d)", "f(d, g(f(c, b), a))" },
    { "nnf", 0, "not(and(p, or(not(q), r)))", "or(not(p), and(q, not(r)))" },
    { "number", 0, "{4.7}", "+(+(+(1, 1), 1), +(1, 1))" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (examples); i++)
    {
      g_autoptr (EspDataset) parsed = esp_term_parse (examples[i].term, NULL);
      const EspTree tree = esp_dataset_get_tree (parsed, 0);
      g_autofree char *answer = esp_task_find (examples[i].task, NULL)->solve (&tree, examples[i].size);

      g_assert_cmpstr (answer, ==, examples[i].answer);
    }
}

static void
test_real_listops (void)
{
  g_autofree char *path = esp_test_shared ("data/listops/test_d20s.tsv");

  if (path == NULL)
    return;

  const EspTask *task = esp_task_find ("listops", NULL);
  g_autoptr (EspDataset) real =
      esp_read_file (path, &(EspReadOptions){ .max_trees = 1000 }, NULL, NULL, NULL);
  g_autoptr (EspDataset) generated = generate (task, (EspRequest){ 100, 4, 9, 1 });
  for (guint t = 0; t < real->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (real, t);
      g_autofree char *answer = task->solve (&tree, 0);

      g_assert_cmpstr (answer, ==, target_of (&tree));
    }
  g_assert_cmpuint (generated->fan_out, ==, real->fan_out);
  g_assert_cmpuint (esp_names_count (generated->symbols), ==, esp_names_count (real->symbols));
  for (guint i = 0; i < esp_names_count (real->symbols); i++)
    g_assert_cmpuint (esp_names_find (generated->symbols, esp_names_get (real->symbols, i)), !=, ESP_NONE);
}

static void
test_wave_is_a_series (void)
{
  g_autoptr (EspDataset) dataset = generate (esp_task_find ("wave", NULL), (EspRequest){ 30, 2, 5, 1, 20 });

  g_assert_true (dataset->times.is_series);
  for (guint t = 1; t < dataset->n_trees; t++)
    {
      const EspTree before = esp_dataset_get_tree (dataset, t - 1), tree = esp_dataset_get_tree (dataset, t);

      g_assert_cmpuint (tree.n_nodes, ==, MIN (2 + t, 5));
      g_assert_cmpfloat (*esp_tree_get_values (&tree, esp_tree_root (&tree)), ==,
                         g_ascii_strtod (target_of (&before), NULL));
    }
}

/* Renaming changes the letters f, g and h in trees and targets, and nothing else. */
static void
test_renaming (void)
{
  for (const EspTask *const *task = esp_tasks; *task != NULL; task++)
    {
      EspRequest request = (*task)->defaults;

      request.count = 20;
      g_autoptr (EspDataset) plain = generate (*task, request);
      request.rename = 1;
      g_autoptr (EspDataset) renamed = generate (*task, request);
      g_assert_cmpmem (plain->nodes->data, plain->nodes->len * sizeof (EspNode), renamed->nodes->data,
                       renamed->nodes->len * sizeof (EspNode));
      for (const char *letter = "fgh"; *letter != '\0'; letter++)
        g_assert_cmpuint (esp_names_find (renamed->symbols, (const char[]){ *letter, '\0' }), ==, ESP_NONE);
      for (guint i = 0; i < esp_names_count (renamed->targets); i++)
        if (renamed->tree_targets)
          g_assert_null (strpbrk (esp_names_get (renamed->targets, i), "fgh"));
        else
          g_assert_cmpstr (esp_names_get (renamed->targets, i), ==, esp_names_get (plain->targets, i));
    }
}

static void
assert_refused (const char *name, EspRequest request, EspError code)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (esp_task_generate (esp_task_find (name, NULL), &request, &error));
  g_assert_error (error, ESP_ERROR, (int) code);
}

static void
test_refusals (void)
{
  assert_refused ("boolean", (EspRequest){ 1, 5, 4 }, ESP_ERROR_USAGE);
  assert_refused ("boolean", (EspRequest){ 1, 1, 4, 1, 3 }, ESP_ERROR_USAGE);
  assert_refused ("listops", (EspRequest){ 1, 2, 4 }, ESP_ERROR_USAGE);
  assert_refused ("arithmetic", (EspRequest){ 1, 1, 4, 1, 1 }, ESP_ERROR_USAGE);
  assert_refused ("boolean", (EspRequest){ ESP_MAX_REQUEST, 1000, 1000 }, ESP_ERROR_LIMIT);
}

static void
add_for_task (const EspTask *task, const char *name, GTestDataFunc test)
{
  g_autofree char *path = g_strdup_printf ("/%s/%s", task->name, name);

  g_test_add_data_func (path, task, test);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  for (const EspTask *const *task = esp_tasks; *task != NULL; task++)
    {
      add_for_task (*task, "seeds", test_seeds);
      add_for_task (*task, "heights", test_heights);
      if ((*task)->balanced)
        add_for_task (*task, "balance", test_balance);
    }
  g_test_add_func ("/listops/real", test_real_listops);
  g_test_add_func ("/wave/series", test_wave_is_a_series);
  g_test_add_func ("/worked-examples", test_worked_examples);
  g_test_add_func ("/refusals", test_refusals);
  g_test_add_func ("/tasks/renaming", test_renaming);
  return g_test_run ();
}
