/* Several targets in one network, with gaps among them. */
#include "cases.h"
#include "differences.h"
#include "project/project.h"
#include "train/predict.h"

/* The first target is whether the root is f, the second counts the nodes, and the third names the last leaf.
 */
static const char table[] = "tree\tis f\tsize\tlast\n"
                            "f(a)\tyes\t2.0\ta\nf(a, b)\tyes\t\tb\ng(c)\t\t2.0\tc\ng(f(a), c)\tno\t4.0\t\n"
                            "g(b, b)\tno\t3.5\tb\nf(g(c), a)\t\t\t\nf(c, c)\tyes\t3.0\tc\ng(a)\tno\t2.0\ta\n";

static EspDataset *
read_columns (const char *text, const char *columns)
{
  g_autofree char *path = esp_test_file ("table.tsv", text);
  g_autoptr (GError) error = NULL;
  EspDataset *dataset =
      esp_read_file (path, &(EspReadOptions){ .target_column = columns }, NULL, NULL, &error);

  g_assert_no_error (error);
  return dataset;
}

static void
keep_text (const EspPrediction *prediction, gpointer texts)
{
  g_ptr_array_add (texts, g_strdup (prediction->text));
}

static GPtrArray *
predict (const EspProblem *problem, const EspWeights *weights)
{
  GPtrArray *texts = g_ptr_array_new_with_free_func (g_free);

  esp_predict (problem, weights, problem->sets[ESP_TRAIN], FALSE, keep_text, texts, NULL, NULL);
  return texts;
}

static void
test_gradient (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = read_columns (table, "2-4");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);

  g_assert_cmpuint (problem->net->schema.n_columns, ==, 3);
  assert_gradient_matches_differences (problem, 0);
}

/* Each target alone answers as the whole network does, and has learned its own column. */
static void
test_selected (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = read_columns (table, "2-4");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (GPtrArray) whole = predict (problem, run->weights);

  g_assert_cmpfloat (run->tallies[ESP_TRAIN].loss.count, ==, 18);
  for (guint column = 0; column < 3; column++)
    {
      g_autoptr (EspProblem) selected = esp_problem_select_target (problem, column);
      g_autoptr (GPtrArray) own = predict (selected, run->weights);

      g_assert_cmpuint (selected->net->n_weights, ==, problem->net->n_weights);
      g_assert_cmpint (selected->net->schema.target->has_scale, ==, column == 1);
      for (guint t = 0; t < dataset->n_trees; t++)
        {
          const EspTree tree = esp_dataset_get_tree (selected->data.sets[ESP_TRAIN], t);
          const char *wanted = esp_tree_get_target (&tree, esp_tree_root (&tree));
          g_auto (GStrv) cells = g_strsplit (g_ptr_array_index (whole, t), "\t", -1);
          const double number = g_ascii_strtod (g_ptr_array_index (own, t), NULL);

          if (column == 1)
            g_assert_cmpfloat_with_epsilon (number, g_ascii_strtod (cells[column], NULL), 1e-4);
          else
            g_assert_cmpstr (g_ptr_array_index (own, t), ==, cells[column]);
          if (wanted != NULL && column == 1)
            g_assert_cmpfloat_with_epsilon (number, g_ascii_strtod (wanted, NULL), 0.1);
          else if (wanted != NULL)
            g_assert_cmpstr (g_ptr_array_index (own, t), ==, wanted);
        }
    }
}

static void
test_columns_by_name (void)
{
  g_autoptr (EspDataset) dataset = read_columns (table, "2-4");
  g_autoptr (EspDataset) other = read_columns ("tree\tLast\tis f\nf(a, b)\tb\tyes\ng(a)\ta\tno\n", "2-3");
  g_autoptr (EspSettings) settings = esp_test_settings ("epochs=300");
  g_autoptr (EspProblem) problem =
      esp_problem_new (&(EspData){ .sets = { dataset, NULL, other } }, settings, NULL);
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (EspProblem) sizes = esp_problem_select_target (problem, 1);

  g_assert_cmpfloat (run->tallies[ESP_TEST].loss.count, ==, 4);
  g_assert_cmpfloat (esp_tally_get_score (&run->tallies[ESP_TEST]).figures[ESP_COUNT_RIGHT], ==, 1);
  g_assert_cmpuint (esp_examples_get_target (sizes->sets[ESP_TEST], 0), ==, ESP_NONE);
}

static void
test_saved (void)
{
  g_autoptr (EspDataset) dataset = read_columns (table, "2-4");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "epochs=5");
  g_autoptr (EspProject) project = esp_project_new ();
  g_autofree char *path = esp_test_file ("several.espalier", NULL);
  g_autoptr (GError) error = NULL;

  esp_data_copy (&project->data, &problem->data);
  project->snapshot = train (problem);
  esp_project_save (project, path, &error);
  g_assert_no_error (error);

  g_autoptr (EspProject) opened = esp_project_load (path, &error);
  g_assert_no_error (error);
  g_assert_cmpstr (opened->snapshot->problem->net->schema.columns[2].column_name, ==, "last");
  assert_same_weights (opened->snapshot->weights, project->snapshot->weights);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_data_func ("/targets/gradient", "dim=3", test_gradient);
  g_test_add_data_func ("/targets/gradient-quadratic", "dim=3 loss=quadratic head-hidden=2", test_gradient);
  g_test_add_data_func ("/targets/selected/folding", "head-hidden=8 epochs=600", test_selected);
  g_test_add_data_func ("/targets/selected/reservoir", "model=reservoir dim=40 ridge=1e-6", test_selected);
  g_test_add_func ("/targets/columns-by-name", test_columns_by_name);
  g_test_add_func ("/targets/saved", test_saved);
  return g_test_run ();
}
