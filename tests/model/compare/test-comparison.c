/* Variants, and a comparison's scores, checked against those from predicting. */
#include <string.h>

#include "cases.h"
#include "compare/comparison-csv.h"
#include "train/predict.h"

static EspVariants *
line_up (const EspDataset *data, const char *pairs, EspVariantsRequest request, GError **error)
{
  g_autoptr (EspSettings) chosen = esp_test_settings (pairs);

  return esp_variants_new (&request, chosen, data, error);
}

/* @wanted: the values of the runs, with | between; NULL if @typed is to be refused. */
static void
assert_values (const EspDataset *data, const char *key, const char *typed, const char *wanted)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspVariants) variants = line_up (data, "", (EspVariantsRequest){ key, typed }, &error);
  g_autoptr (GString) got = g_string_new (NULL);

  for (guint i = 0; variants != NULL && i < variants->chosen->len; i++)
    g_string_append_printf (got, "%s%s", i > 0 ? "|" : "",
                            esp_settings_get (g_ptr_array_index (variants->chosen, i), key));
  g_assert_cmpstr (error == NULL ? got->str : NULL, ==, wanted);
}

static void
test_values (void)
{
  g_autoptr (EspDataset) formulas = generate ("boolean", 20, 1, 3, 1),
                         unlabelled = generate ("random", 5, 1, 3, 1);

  assert_values (formulas, "dim", " 4, 8;16  4,", "4|8|16");
  assert_values (formulas, "dim", "4,8,16", "4|8|16");
  assert_values (formulas, "rate", "0,5 0,25", "0.5|0.25");
  assert_values (formulas, "rate", "0.5,0.25", "0.5|0.25");
  assert_values (formulas, "hidden", "none, 16,8", "none|16,8");
  assert_values (formulas, "hidden", " 4 ", "4");
  assert_values (formulas, "dim", "4 0", NULL);
  assert_values (formulas, "dim", " ", NULL);
  assert_values (formulas, "dim", "1 2 3 4 5 6 7 8 9", NULL);
  assert_values (formulas, "dim", NULL, "2|4|8|16");
  assert_values (formulas, "rate", NULL, "0.001|0.01|0.1");
  assert_values (formulas, "model", NULL, "folding|tree-lstm|lraam|hrr|tensor|reservoir");
  assert_values (unlabelled, "model", NULL, "raam|lraam|hrr|tensor|pollack");
}

static void
test_other_models_keep_the_split (void)
{
  g_autoptr (EspDataset) data = generate ("boolean", 20, 1, 3, 1);
  g_autoptr (EspVariants) variants =
      line_up (data, "dim=3 seed=7 hold-test=5", (EspVariantsRequest){ "model", "hrr folding", 2 }, NULL);
  g_autoptr (EspSettings) same = esp_test_settings ("hold-test=5"), other = esp_test_settings ("hold-test=6");
  const EspSettings *hrr = g_ptr_array_index (variants->chosen, 0),
                    *folding = g_ptr_array_index (variants->chosen, 3);

  g_assert_null (esp_settings_get (hrr, "dim"));
  g_assert_cmpstr (esp_settings_get (hrr, "seed"), ==, "7");
  g_assert_cmpstr (esp_settings_get (folding, "dim"), ==, "3");
  g_assert_cmpstr (esp_settings_get (folding, "seed"), ==, "8");
  g_assert_true (esp_variants_has_split (variants, same));
  g_assert_false (esp_variants_has_split (variants, other));
}

static EspComparison *
compare (const EspDataset *data, const char *pairs, EspVariantsRequest request)
{
  g_autoptr (EspVariants) variants = line_up (data, pairs, request, NULL);
  g_autoptr (EspRunPool) pool = esp_run_pool_new (&(EspData){ .sets = { (EspDataset *) data } },
                                                  variants->chosen, ESP_POOL_WITH_BASELINES);

  esp_run_pool_wait (pool);
  return esp_comparison_new (variants, pool);
}

typedef struct
{
  const EspDataset *data;
  guint height;
  EspMean right;
} Marking;

static void
mark (const EspPrediction *prediction, gpointer data)
{
  Marking *self = data;
  const EspTree tree = esp_dataset_get_tree (self->data, prediction->index);

  if (tree.nodes[esp_tree_root (&tree)].height == self->height)
    self->right = (EspMean){ self->right.sum + prediction->right, self->right.count + 1 };
}

static double
predict_at_height (const EspSnapshot *run, const EspDataset *data, guint height)
{
  Marking marking = { data, height };

  esp_predict (run->problem, esp_snapshot_get_final_weights (run), run->problem->sets[ESP_TEST], FALSE, mark,
               &marking, NULL, NULL);
  return marking.right.sum / marking.right.count;
}

/* The recurrent network reads other shapes, and its best epoch is not its last. */
static void
test_figures (void)
{
  g_autoptr (EspDataset) data = generate ("boolean", 200, 3, 5, 1);
  g_autoptr (EspComparison) comparison =
      compare (data, "hold-valid=20 hold-test=80", (EspVariantsRequest){ "model", "recurrent lraam", 2, 30 });

  g_assert_cmpfloat (esp_comparison_get_progress (comparison), ==, 1);
  g_assert_cmpuint (esp_comparison_get_run (comparison, 0, 0)->snapshot->best_epoch, <, 30);
  for (guint variant = 0; variant < 2; variant++)
    for (guint height = 3; height <= 5; height++)
      {
        const double first =
            predict_at_height (esp_comparison_get_run (comparison, variant, 0)->snapshot, data, height);
        const double second =
            predict_at_height (esp_comparison_get_run (comparison, variant, 1)->snapshot, data, height);
        const EspSpread got = esp_comparison_get_by_height (
            comparison, variant, (EspGauge){ ESP_TEST, ESP_COUNT_RIGHT }, height - 1, 1);

        g_assert_cmpfloat_with_epsilon (got.mean, (first + second) / 2, 1e-12);
        g_assert_cmpfloat_with_epsilon (got.deviation, fabs (first - second) / G_SQRT2, 1e-12);
      }
}

static char **
write_lines (const EspComparison *comparison, void (*write) (GString *, const EspComparison *))
{
  g_autoptr (GString) out = g_string_new (NULL);

  write (out, comparison);
  g_string_replace (out, "\r", "", 0);
  return g_strsplit (g_strchomp (out->str), "\n", -1);
}

static void
test_refusal_and_csv (void)
{
  g_autoptr (EspDataset) data = generate ("complete", 4, 2, 2, 1);
  g_autoptr (EspComparison) comparison =
      compare (data, "", (EspVariantsRequest){ "model", "folding tensor lraam", 1, 3 });
  g_autofree char *trouble = esp_comparison_describe_trouble (comparison, 0);
  g_auto (GStrv) runs = write_lines (comparison, esp_comparison_write_runs);
  g_auto (GStrv) heights = write_lines (comparison, esp_comparison_write_heights);
  g_auto (GStrv) curves = write_lines (comparison, esp_comparison_write_curves);

  g_assert_true (g_str_has_prefix (trouble, "Folding: these trees have no targets"));
  g_assert_cmpuint (esp_comparison_find_best (comparison, 0), ==, ESP_NONE);
  g_assert_cmpuint (g_strv_length (runs), ==, 3);
  g_assert_cmpstr (runs[0], ==,
                   "entrant,model,seed,status,code_size,weights,epochs,measured_epoch,seconds,train_"
                   "recovered,train_distance,train_loss");
  g_assert_true (g_str_has_suffix (runs[1], ",0,0,0,0,1,0,"));
  g_assert_cmpstr (heights[1], ==, "Tensor product,tensor,1,2,2,1,0");
  g_assert_cmpuint (g_strv_length (curves), ==, 1 + 1 + 4);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/variants/values", test_values);
  g_test_add_func ("/variants/other-models-keep-the-split", test_other_models_keep_the_split);
  g_test_add_func ("/comparison/figures", test_figures);
  g_test_add_func ("/comparison/refusal-and-csv", test_refusal_and_csv);
  return g_test_run ();
}
