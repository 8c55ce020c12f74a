/* The commands that report and use results: predict --csv, evaluate, compare, the search, and the export to
 * Python. */
#include <string.h>

#include "notation/json.h"
#include "support.h"

/* The target is the number of a, plus a half. */
#define TABLE                                                                                                \
  "name,tree,lot,value\none,\"f(a, b)\",x,1.5\ntwo,\"f(a, a)\",y,2.5\nnone,g(b),x,0.5\n"                     \
  "three,\"f(a, f(a, a))\",z,3.5\nleaf,a,z,1.5\nother,b,y,0.5\n"

static void
train (const char *options)
{
  g_autofree char *path = esp_test_file ("table.csv", TABLE);
  g_auto (EspTestOutput) trained =
      esp_test_run (NULL, "train table.csv --target-column value %s -o net.espalier", options);

  g_assert_cmpint (trained.status, ==, 0);
}

static void
test_predict_keeps_rows (void)
{
  g_autofree char *path = esp_test_file ("new.csv", "lot,name,tree\n7,good,\"f(a, b)\"\n8,broken,\"f(a, \"\n"
                                                    "9,=wide,\"f(a, a, a)\"\n10,last,g(a)\n");

  train ("--model lraam --epochs 4");

  g_auto (EspTestOutput) table = esp_test_run (NULL, "predict net.espalier new.csv --csv");
  g_auto (EspTestOutput) alone = esp_test_run ("g(a)\n", "predict net.espalier -");
  g_auto (GStrv) rows = g_strsplit (table.out, "\n", -1);
  g_autofree char *last = g_strdup_printf ("10,last,g(a),%s,", g_strchomp (alone.out));

  g_assert_cmpint (table.status, ==, 0);
  g_assert_cmpuint (g_strv_length (rows), ==, 6);
  g_assert_cmpstr (rows[0], ==, "lot,name,tree,prediction,problem");
  g_assert_true (g_regex_match_simple ("^7,good,\"f\\(a, b\\)\",[-0-9.]+,$", rows[1], 0, 0));
  g_assert_true (g_regex_match_simple ("^8,broken,\"f\\(a, ?\",,.{10}", rows[2], 0, 0));
  g_assert_true (g_regex_match_simple ("^9,'=wide,\"f\\(a, a, a\\)\",,.{10}", rows[3], 0, 0));
  g_assert_cmpstr (rows[4], ==, last);
  g_assert_nonnull (strstr (table.err, "2 rows have no prediction"));
}

static void
test_untrained_says_so (void)
{
  train ("--epochs 0");

  g_auto (EspTestOutput) answer = esp_test_run ("a\n", "predict net.espalier -");
  g_assert_nonnull (strstr (answer.err, "has not been trained"));
}

static double
get_number (const json_t *json, const char *baseline, const char *name)
{
  const json_t *scores =
      baseline != NULL ? json_object_get (json_object_get (json, "baselines"), baseline) : json;

  g_assert_true (json_is_number (json_object_get (scores, name)));
  return json_number_value (json_object_get (scores, name));
}

static void
test_evaluate (void)
{
  /* The column "guess" looks like a target too, but the project knows the name of its own. */
  g_autofree char *path =
      esp_test_file ("test.csv", "tree,guess,value\ng(a),7.5,1.5\n\"f(b, b)\",8.5,\ng(g(b)),9.5,0.5\n");

  train ("--epochs 20");

  g_auto (EspTestOutput) scores = esp_test_run (NULL, "evaluate net.espalier test.csv --json");
  g_auto (EspTestOutput) answers = esp_test_run ("g(a)\ng(g(b))\n", "predict net.espalier -");
  g_autoptr (json_t) json = json_loads (scores.out, 0, NULL);
  char *rest;
  const double first = g_ascii_strtod (answers.out, &rest), second = g_ascii_strtod (rest, NULL);

  g_assert_cmpfloat (get_number (json, NULL, "count"), ==, 2);
  g_assert_cmpfloat_with_epsilon (get_number (json, NULL, "mae"),
                                  (fabs (first - 1.5) + fabs (second - 0.5)) / 2, 1e-5);
  g_assert_cmpfloat_with_epsilon (get_number (json, "constant", "mae"), 10.0 / 6 - 1, 1e-9);
  g_assert_cmpfloat (get_number (json, "counts", "rmse"), <, get_number (json, "constant", "rmse"));
  g_assert_cmpfloat (get_number (json, "reservoir", "count"), ==, 2);
  g_assert_null (json_object_get (json, "accuracy"));

  g_auto (EspTestOutput) without = esp_test_run ("g(a)\n", "evaluate net.espalier -");
  g_assert_cmpint (without.status, ==, 1);
}

static void
test_several_targets (void)
{
  g_autofree char *path =
      esp_test_file ("two.csv", "tree,kind,size\n\"f(a, b)\",yes,0.5\ng(a),,1.5\ng(b),no,\nb,no,3.5\n");

  esp_test_assert_prints (
      "$ESPALIER train two.csv --target-column 2-3 --epochs 3 -o two.espalier >log 2>&1 && "
      "$ESPALIER predict two.espalier two.csv --csv 2>log | sed -n 1p",
      "tree,kind,size,prediction kind,probability kind,prediction size,problem");

  g_auto (EspTestOutput) scores = esp_test_run (NULL, "evaluate two.espalier two.csv --json");
  g_autoptr (json_t) json = json_loads (scores.out, 0, NULL);
  g_assert_cmpfloat (get_number (json, NULL, "count"), ==, 4);
  g_assert_cmpfloat (get_number (json_object_get (json_object_get (json, "targets"), "kind"), NULL, "count"),
                     ==, 3);
  g_assert_cmpfloat_with_epsilon (get_number (json, "constant", "accuracy"), 2.0 / 3, 1e-9);
  g_assert_cmpfloat_with_epsilon (get_number (json, "constant", "r2"), 0, 1e-9);
}

static void
test_names_come_back (void)
{
  train ("--epochs 2");
  esp_test_assert_prints ("$ESPALIER show net.espalier --results predictions | sed -n '1p;2s/.*,one/one/p'",
                          "set,index,tree,target,prediction,error,name,lot\none,x");
  esp_test_assert_prints (
      "$ESPALIER train table.csv --target-column 4 --epochs 2 --folds 3 --split order --all-folds --csv 2>log"
      " | sed -n '1p;$p' | cut -d, -f1-5",
      "name,tree,lot,value,fold\nother,b,y,0.5,3");
}

static void
test_compare_shares_the_budget (void)
{
  train ("--epochs 7 --batch 2");
  esp_test_assert_prints (
      "$ESPALIER compare net.espalier --values 'folding hrr' --folds 2 --csv | cut -d, -f2,4,8",
      "model,fold,epochs\nfolding,1,7\nfolding,2,7\nhrr,1,7\nhrr,2,7");
  esp_test_assert_prints ("$ESPALIER compare net.espalier --values hrr --own-budgets --csv | cut -d, -f7",
                          "epochs\n50");
  esp_test_assert_prints (
      "$ESPALIER compare net.espalier --vary dim --values '2 3' 2>log | sed 's/  .*//'",
      "RMSE\nCode size 2\nCode size 3\nConstant answer\nSymbol counts\nDefault reservoir");
}

static void
test_search (void)
{
  train ("--epochs 3 --search --search-runs 5");

  /* The project predicts with the run that has the least error on validation. */
  g_autofree char *best = esp_test_shell (
      "$ESPALIER show net.espalier --results runs | tail -n +2 | cut -d, -f8 | sort -g | sed -n 1p");
  g_autofree char *own = esp_test_shell (
      "$ESPALIER show net.espalier --results predictions | grep ^valid | awk -F, '{ print $(NF - 2) }'");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (best, NULL), fabs (g_ascii_strtod (own, NULL)), 1e-5);
  esp_test_assert_prints ("$ESPALIER show net.espalier --results runs | grep -c ,Search", "5");
}

static void
check_python (const char *molecules)
{
  g_autofree char *script =
      g_shell_quote (g_test_get_filename (G_TEST_DIST, "app", "commands", "check-numpy.py", NULL));
  g_autofree char *table = molecules != NULL ? g_shell_quote (molecules) : g_strdup ("");
  g_autofree char *disagreements =
      esp_test_shell ("OPENBLAS_NUM_THREADS=1 /usr/bin/python3 %s \"$ESPALIER\" %s", script, table);

  g_assert_cmpstr (disagreements, ==, "");
}

static void
test_python (void)
{
  check_python (NULL);
}

static void
test_python_on_real_molecules (void)
{
  g_autofree char *path = esp_test_shared ("data/chemistry/delaney-processed.csv");

  if (path != NULL)
    check_python (path);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/results/predict-keeps-rows", test_predict_keeps_rows);
  g_test_add_func ("/results/untrained-says-so", test_untrained_says_so);
  g_test_add_func ("/results/evaluate", test_evaluate);
  g_test_add_func ("/results/several-targets", test_several_targets);
  g_test_add_func ("/results/names-come-back", test_names_come_back);
  g_test_add_func ("/results/compare-shares-the-budget", test_compare_shares_the_budget);
  g_test_add_func ("/results/search", test_search);
  g_test_add_func ("/results/python", test_python);
  g_test_add_func ("/results/python-on-real-molecules", test_python_on_real_molecules);
  return g_test_run ();
}
