/* The bench shatter, the experiments, and what all benches share. */
#include <math.h>

#include "lab/trials.h"
#include "notation/term.h"
#include "oracle.h"

static double
cell (const json_t *result, gsize row, const char *key)
{
  return oracle_number (json_array_get (json_object_get (result, "rows"), row), key);
}

static void
test_all_labellings (void)
{
  g_autoptr (json_t) result = oracle_run ("shatter", "", "labels", "1 0 1, 1 0 0 1 1 1 0");
  double activity[ORACLE_MAX_UNITS];

  g_assert_cmpfloat (oracle_number (result, "realised"), ==, 1024);
  for (guint labelling = 0; labelling < 1024; labelling++)
    {
      activity[0] = 0;
      for (int t = 0; t < 10; t++)
        activity[0] += (1 + 2 * (labelling >> (9 - t) & 1)) * pow (4, -1 - t);
      if (labelling == 0x2ce)
        g_assert_cmpfloat (g_ascii_strtod (oracle_text (result, "context"), NULL), ==, activity[0]);
      for (int t = 0; t < 10; t++)
        {
          const double *outputs = oracle_run_units (json_object_get (result, "encoder"), activity);

          g_assert_cmpfloat (outputs[0], ==, labelling >> (9 - t) & 1);
          activity[0] = outputs[1];
        }
    }
}

static void
test_shattering_needs_precision (void)
{
  g_autoptr (json_t) enough = oracle_run ("shatter", "sequences=100", NULL, NULL);
  g_autoptr (json_t) doubles = oracle_run ("shatter", "sequences=100 bits=53", NULL, NULL);

  g_assert_cmpfloat (oracle_number (enough, "realised"), ==, oracle_number (enough, "labellings"));
  g_assert_cmpfloat (oracle_number (doubles, "realised"), ==, 0);
  oracle_refuse ("shatter", "", "labels", "01 2", "labels:1:4: expected 0 or 1*");
}

/* The rows are lraam, folding, hrr and tensor, each at heights 2 and 3. */
static void
test_capacity (void)
{
  g_autoptr (json_t) result = oracle_run ("capacity", "height=3 count=10 seeds=1 epochs=200", NULL, NULL);

  g_assert_cmpfloat (cell (result, 1, "dim"), >, cell (result, 0, "dim"));
  g_assert_cmpfloat (cell (result, 3, "dim"), <=, 2);
  g_assert_cmpfloat (cell (result, 5, "dim"), >, cell (result, 1, "dim"));
  g_assert_cmpfloat (cell (result, 7, "dim") / cell (result, 6, "dim"), ==, 7 / 3.0);
}

static void
test_bottleneck (void)
{
  g_autoptr (json_t) result =
      oracle_run ("bottleneck", "leaves=4 max-dim=3 dim=1 count=600 epochs=30 seeds=1", NULL, NULL);
  const json_t *pair = json_object_get (result, "pair");
  g_autoptr (EspDataset) first = esp_term_parse (oracle_text (json_array_get (pair, 0), "tree"), NULL);
  g_autoptr (EspDataset) second = esp_term_parse (oracle_text (json_array_get (pair, 1), "tree"), NULL);
  const guint asked = (guint) oracle_number (result, "leaf") - 1;

  g_assert_cmpfloat (
      fabs (g_array_index (first->values, double, asked) - g_array_index (second->values, double, asked)), ==,
      2);
  g_assert_cmpfloat_with_epsilon (oracle_number (result, "first_answer"),
                                  oracle_number (result, "second_answer"), 1e-3);
  g_assert_cmpfloat (cell (result, 0, "code_gap"), <, 1e-4);
  g_assert_cmpfloat (cell (result, 0, "pair_error"), >, 0.99);
  g_assert_cmpfloat (cell (result, 2, "code_gap"), >, 0.1);
  g_assert_cmpfloat (cell (result, 2, "worst_error"), <, 0.5);
}

static void
test_generalization (void)
{
  g_autoptr (json_t) values =
      oracle_run ("generalization", "sizes=16,400 heights=4 seeds=2 batches=600", NULL, NULL);
  g_autoptr (json_t) trees =
      oracle_run ("generalization", "task=mirror sizes=8,200 heights=2 seeds=1 batches=300", NULL, NULL);

  g_assert_cmpfloat (cell (values, 0, "gap"), >, 0.15);
  g_assert_cmpfloat (cell (values, 1, "gap"), <, 0.05);
  g_assert_cmpfloat (cell (values, 0, "gap_sd"), >, 0);
  g_assert_cmpfloat (cell (trees, 1, "test_error"), <, cell (trees, 0, "test_error") / 2);
  oracle_refuse ("generalization", "heights=3,40", NULL, NULL, "--heights*");
  oracle_refuse ("generalization", "sizes=none", NULL, NULL, "--sizes*");
}

static void
test_threads_change_nothing (void)
{
  g_autoptr (json_t) one =
      oracle_run ("generalization", "sizes=16,32 heights=3 batches=50 threads=1", NULL, NULL);
  g_autoptr (json_t) three =
      oracle_run ("generalization", "sizes=16,32 heights=3 batches=50 threads=3", NULL, NULL);
  g_autoptr (json_t) reseeded =
      oracle_run ("generalization", "sizes=16,32 heights=3 batches=50 seed=9", NULL, NULL);

  g_assert_true (json_equal (json_object_get (one, "rows"), json_object_get (three, "rows")));
  g_assert_false (json_equal (json_object_get (one, "rows"), json_object_get (reseeded, "rows")));
}

/* A second run takes the kept numbers, also after a trip through text, but only for the same settings. */
static void
test_memory (void)
{
  g_autoptr (EspSettings) settings = esp_test_settings ("sizes=16 heights=3 batches=50 seeds=1");
  g_autoptr (EspOutcome) first =
      esp_bench_run (&esp_bench_generalization, &(EspBenchInput){ settings }, NULL);
  g_autofree char *text = json_dumps (first->kept, 0);
  g_autoptr (json_t) kept = json_loads (text, 0, NULL);
  const EspBenchInput input = { settings, .earlier = kept };
  g_autoptr (EspOutcome) second = esp_bench_run (&esp_bench_generalization, &input, NULL);

  g_assert_true (json_equal (first->rows, second->rows));
  json_array_set_new (json_object_iter_value (json_object_iter (kept)), 0, json_real (7));

  g_autoptr (EspOutcome) recalled = esp_bench_run (&esp_bench_generalization, &input, NULL);
  esp_settings_set (settings, "seed", "2");
  g_autoptr (EspOutcome) fresh = esp_bench_run (&esp_bench_generalization, &input, NULL);
  g_assert_cmpfloat (esp_outcome_get_cell_number (recalled, 0, "train_error"), ==, 7);
  g_assert_cmpfloat (esp_outcome_get_cell_number (fresh, 0, "train_error"), <=, 1);
}

static void
test_cancel (void)
{
  g_autoptr (EspSettings) settings = esp_settings_new ();

  for (guint i = 0; esp_benches[i] != NULL; i++)
    {
      g_autoptr (GError) error = NULL;
      EspProgress progress = { 0 };

      esp_progress_cancel (&progress);
      g_assert_null (
          esp_bench_run (esp_benches[i], &(EspBenchInput){ settings, .progress = &progress }, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

static void
test_spread (void)
{
  const EspSpread spread = esp_spread ((const double[]){ 2, 0, NAN, 0, 4, 0, 9, 0 }, 4, 2);

  g_assert_cmpuint (spread.count, ==, 3);
  g_assert_cmpfloat_with_epsilon (spread.mean, 5, 1e-12);
  g_assert_cmpfloat_with_epsilon (spread.deviation, sqrt (13), 1e-12);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/shatter/all-labellings", test_all_labellings);
  g_test_add_func ("/lab/shatter/needs-precision", test_shattering_needs_precision);
  g_test_add_func ("/lab/capacity", test_capacity);
  g_test_add_func ("/lab/bottleneck", test_bottleneck);
  g_test_add_func ("/lab/generalization", test_generalization);
  g_test_add_func ("/lab/threads-change-nothing", test_threads_change_nothing);
  g_test_add_func ("/lab/memory", test_memory);
  g_test_add_func ("/lab/cancel", test_cancel);
  g_test_add_func ("/lab/spread", test_spread);
  return g_test_run ();
}
