#include "gallery/examples.h"
#include "gallery/thumbnail.h"
#include "notation/term.h"
#include "scene/network/subject.h"
#include "session/origin.h"
#include "session/view-keys.h"
#include "support.h"
#include "tasks/task.h"
#include "tree/edit.h"

static char *
solve (const EspProject *project, const char *term)
{
  g_autoptr (EspDataset) typed = esp_term_parse (term, NULL);
  const EspTree tree = esp_dataset_get_tree (typed, 0);

  return esp_setup_solve (esp_settings_get (project->view, "task"), project->data.sets[ESP_TRAIN], &tree);
}

static void
test_typed_trees_get_targets (void)
{
  g_autoptr (EspProject) project = esp_setup_make_project (&(EspSetup){ "boolean" }, NULL);
  const char *const cases[][2] = { { "not(and(1, 0))", "1" },
                                   { "or(0, 0)", "0" },
                                   { "and(1)", NULL },
                                   { "xor(1, 0)", NULL },
                                   { "not(nil, 1)", NULL } };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *target = solve (project, cases[i][0]);

      g_assert_cmpstr (target, ==, cases[i][1]);
    }
}

/* A task's solver must accept any tree that is built from the parts of that task's trees. */
static void
test_solvers_bear_grafts (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (const EspTask *const *task = esp_tasks; *task != NULL; task++)
    {
      g_autofree char *line = g_strconcat ((*task)->name, " count=30", NULL);
      g_autoptr (EspProject) project = esp_setup_make_project (&(EspSetup){ line }, NULL);
      const EspDataset *trees = project->data.sets[ESP_TRAIN];

      for (guint i = 0; i < 150 && (*task)->solve != NULL; i++)
        {
          const EspTree stock = esp_dataset_get_tree (trees, i % trees->n_trees),
                        other =
                            esp_dataset_get_tree (trees, g_rand_int_range (random, 0, (int) trees->n_trees));
          g_autoptr (EspDataset) scion =
              esp_tree_extract (&other, g_rand_int_range (random, 0, (int) other.n_nodes));
          const EspTree model = esp_dataset_get_tree (scion, 0);
          g_autoptr (EspDataset) grafted =
              esp_edit_rename (&stock, g_rand_int_range (random, 0, (int) stock.n_nodes), &model);
          const EspTree tree = esp_dataset_get_tree (grafted, 0);
          g_autofree char *changed = esp_setup_solve (line, trees, &tree),
                          *part = esp_setup_solve (line, trees, &model),
                          *same = esp_setup_solve (line, trees, &stock);

          g_assert_cmpstr (same, ==, esp_tree_get_target (&stock, esp_tree_root (&stock)));
        }
    }
}

static void
test_command_line (void)
{
  g_autoptr (EspProject) project =
      esp_setup_make_project (&(EspSetup){ "parity count=50", "model=recurrent hidden=4,2" }, NULL);
  gboolean is_exact;
  g_autofree char *generated = esp_origin_write_command (project, &is_exact);

  g_assert_cmpstr (generated, ==,
                   "espalier generate parity --count 50 | espalier train - --hidden 4,2 --model recurrent -o "
                   "trained.espalier");

  g_auto (GStrv) words = NULL;
  esp_settings_set (project->view, "task", NULL);
  g_free (project->data.names[ESP_TRAIN]);
  project->data.names[ESP_TRAIN] = g_strdup ("it's $(mine); a.csv");

  g_autofree char *from_file = esp_origin_write_command (project, &is_exact);
  g_assert_true (g_shell_parse_argv (from_file, NULL, &words, NULL));
  g_assert_cmpstr (words[2], ==, "it's $(mine); a.csv");
}

static void
test_options_name_views (void)
{
  for (const EspViewKey *key = esp_view_keys; key->setting.key != NULL; key++)
    for (const char *const *name = key->views; *name != NULL; name++)
      g_assert_nonnull (esp_view_find (*name, NULL));

  g_autoptr (GPtrArray) options = esp_view_keys_list_options (esp_view_find ("codes", NULL));
  g_assert_cmpuint (options->len, ==, 1);
  g_assert_true (options->pdata[0] == esp_view_key_get_setting ("color-by"));
}

static void
test_examples (void)
{
  for (const EspExample *example = esp_gallery_examples; example->title != NULL; example++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (EspFigure) figure = esp_thumbnail_new (&example->setup, example->thumbnail);

      esp_setup_check (&example->setup, &error);
      g_assert_no_error (error);
      g_assert_nonnull (figure);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/setup/typed-trees-get-targets", test_typed_trees_get_targets);
  g_test_add_func ("/setup/solvers-bear-grafts", test_solvers_bear_grafts);
  g_test_add_func ("/setup/command-line", test_command_line);
  g_test_add_func ("/setup/options-name-views", test_options_name_views);
  g_test_add_func ("/setup/examples", test_examples);
  return g_test_run ();
}
