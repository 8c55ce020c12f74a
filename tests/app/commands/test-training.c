/* The commands generate, train, predict, encode and decode, as a script sees them. */
#include <string.h>
#include <unistd.h>

#include "notation/json.h"
#include "project/project.h"
#include "tasks/task.h"
#include "trees.h"

/* Returns: (transfer full): the standard output of a command that must succeed. */
static char *
succeed (const char *input, const char *line)
{
  g_auto (EspTestOutput) output = esp_test_run (input, "%s", line);

  g_test_message ("%s: %s", line, output.err);
  g_assert_cmpint (output.status, ==, 0);
  return g_steal_pointer (&output.out);
}

static void
run_into (const char *name, const char *line)
{
  g_autofree char *out = succeed (NULL, line);

  g_free (esp_test_file (name, out));
}

static char **
lines_of (const char *line)
{
  g_autofree char *out = succeed (NULL, line);

  return g_strsplit (g_strchomp (out), "\n", -1);
}

static void
assert_says (int status, const char *input, const char *line, const char *words)
{
  g_auto (EspTestOutput) output = esp_test_run (input, "%s", line);

  g_test_message ("%s: %s", line, output.err);
  g_assert_cmpint (output.status, ==, status);
  g_assert_nonnull (strstr (output.err, words));
}

static double
figure (const char *line, const char *key)
{
  g_autoptr (json_t) object = json_loads (line, 0, NULL);

  g_assert_true (json_is_number (json_object_get (object, key)));
  return json_number_value (json_object_get (object, key));
}

static void
test_generated_files_read_back (void)
{
  for (const EspTask *const *task = esp_tasks; *task != NULL; task++)
    {
      g_autofree char *line = g_strdup_printf ("generate %s --count 20 --seed 5", (*task)->name);
      g_autofree char *table = succeed (NULL, line);
      g_autoptr (EspDataset) read = esp_test_read (table);
      EspRequest request = (*task)->defaults;

      request.count = 20;
      request.seed = 5;

      g_autoptr (EspDataset) made = esp_task_generate (*task, &request, NULL);
      g_assert_true (g_regex_match_simple ("^(tree|smiles)\ttarget\n", table, 0, 0));
      g_assert_cmpuint (read->n_trees, ==, 20);
      g_assert_cmpint (read->tree_targets, ==, made->tree_targets);
      for (guint t = 0; t < 20; t++)
        {
          const EspTree trees[] = { esp_dataset_get_tree (read, t), esp_dataset_get_tree (made, t) };
          g_autoptr (GString) got = g_string_new (NULL), wanted = g_string_new (NULL);

          esp_json_write (got, &trees[0], FALSE);
          esp_json_write (wanted, &trees[1], FALSE);
          g_assert_cmpstr (got->str, ==, wanted->str);
        }
    }
}

static void
test_predicts_with_best_epoch (void)
{
  run_into ("a.tsv", "generate boolean --count 60");
  run_into ("b.tsv", "generate boolean --count 50 --min-height 7 --seed 2");

  g_auto (GStrv) epochs = lines_of ("train a.tsv -o p.espalier --valid b.tsv --test a.tsv --epochs 9 --json");
  g_auto (GStrv) rows = lines_of ("generate boolean --count 50 --min-height 7 --seed 2");
  g_auto (GStrv) answers = lines_of ("predict p.espalier b.tsv");
  double best = 0;
  guint n_right = 0;

  g_assert_cmpuint (g_strv_length (epochs), ==, 9);
  for (guint i = 0; i < 9; i++)
    {
      g_assert_cmpfloat (figure (epochs[i], "epoch"), ==, i + 1);
      g_assert_cmpfloat (figure (epochs[i], "train_loss"), >, 0);
      g_assert_cmpfloat (figure (epochs[i], "trees_per_second"), >, 0);
      g_assert_cmpfloat (figure (epochs[i], "test_accuracy"), <=, 1);
      best = MAX (best, figure (epochs[i], "valid_accuracy"));
    }
  g_assert_cmpuint (g_strv_length (answers), ==, 50);
  for (guint i = 0; i < 50; i++)
    n_right += g_str_equal (strchr (rows[i + 1], '\t') + 1, answers[i]);
  g_assert_cmpfloat (n_right / 50.0, ==, best);
}

static void
test_target_kinds (void)
{
  static const char table[] = "tree\ttarget\nf(a)\t1\nf(b)\t2\ng(a, b)\t3\n";

  assert_says (0, table, "train - -o p.espalier --epochs 1",
               "3 training trees, 4 symbols, fan-out 2; 3 classes");
  assert_says (0, table, "train - -o p.espalier --target-kind number --epochs 300", "numbers as targets");

  g_autofree char *answer = succeed ("f(b)\n", "predict p.espalier -");
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (answer, NULL), 2, 0.05);
  assert_says (0, "f(z)\ng(y, z)\n", "predict p.espalier -", "2 symbols");
  assert_says (0, "tree,x,y\nf(z),1,2\nf(a),3,4\n", "encode p.espalier -", "1 symbol");
  assert_says (0, "g(a, b, a)\n", "predict p.espalier -", "more children than any in training");
}

static void
test_resume (void)
{
  run_into ("a.tsv", "generate fuzzy --count 50");
  run_into ("log", "train a.tsv -o whole.espalier --epochs 6 --anneal 3");
  run_into ("log", "train a.tsv -o part.espalier --epochs 2 --anneal 3");

  g_auto (GStrv) epochs = lines_of ("train part.espalier -o part.espalier --epochs 6 --json");
  g_autofree char *whole = succeed (NULL, "encode whole.espalier a.tsv");
  g_autofree char *resumed = succeed (NULL, "encode part.espalier a.tsv");
  g_assert_cmpfloat (figure (epochs[0], "epoch"), ==, 3);
  g_assert_cmpstr (resumed, ==, whole);
  assert_says (2, NULL, "train part.espalier -o part.espalier --dim 3", "--dim cannot change");
}

static void
test_round_trips (void)
{
  static const char *const models[] = { "train t.tsv -o p.espalier --model tensor --json",
                                        "train t.tsv -o p.espalier --model hrr --json",
                                        "train t.tsv -o p.espalier --model raam --epochs 500 --json",
                                        "train t.tsv -o p.espalier --model pollack --json" };

  run_into ("t.tsv", "generate random --count 8 --max-height 3");

  g_autofree char *terms = succeed (NULL, "show t.tsv"), *json = succeed (NULL, "show t.tsv --json");
  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_auto (GStrv) epochs = lines_of (models[i]);
      g_autofree char *codes = succeed (NULL, "encode p.espalier t.tsv");
      g_autofree char *decoded = succeed (codes, "decode p.espalier -");
      g_autofree char *decoded_json = succeed (codes, "decode p.espalier - --json");

      g_assert_cmpfloat (figure (epochs[0], "epoch"), ==, i >= 2);
      g_assert_cmpstr (decoded, ==, terms);
      g_assert_cmpstr (decoded_json, ==, json);
    }
  assert_says (1, "\n1,2,x\n", "decode p.espalier -", ":2:5: ");
  assert_says (1, "1,2\n", "decode p.espalier -", ":1:1: this code has 2 numbers");
  assert_says (1, "1e39\n", "decode p.espalier -", "too large");
}

/* Codes of many lengths, so that the decoder's store of numbers grows at every kind of moment. */
static void
test_tensor_values (void)
{
  g_autoptr (GString) chains = g_string_new (NULL);

  for (guint height = 1; height < 30; height++)
    {
      g_autofree char *chain = esp_test_nest ("s{1, 2, 3}(", "o{3, 1, 2}", ")", height);

      g_string_append_printf (chains, "%s\n", chain);
    }
  g_free (esp_test_file ("t.tsv", chains->str));
  g_free (succeed (NULL, "train t.tsv -o p.espalier --model tensor"));

  g_autofree char *terms = succeed (NULL, "show t.tsv"), *codes = succeed (NULL, "encode p.espalier t.tsv");
  g_autofree char *decoded = succeed (codes, "decode p.espalier -");
  g_assert_cmpstr (decoded, ==, terms);
}

static void
test_divergence (void)
{
  run_into ("a.tsv", "generate fuzzy --count 50");
  assert_says (1, NULL, "train a.tsv -o p.espalier --optimizer sgd --rate 1e12", "diverged");

  g_autofree char *path = esp_test_file ("p.espalier", NULL);
  g_autoptr (EspProject) project = esp_project_load (path, NULL);
  g_assert_true (esp_weights_are_finite (project->snapshot->weights));
}

static void
test_all_folds (void)
{
  run_into ("a.tsv", "generate fuzzy --count 12");

  g_auto (GStrv) held_out = lines_of ("train a.tsv --folds 3 --all-folds --split order --epochs 5");
  run_into ("log", "train a.tsv -o p.espalier --folds 3 --fold 2 --split order --epochs 5");

  g_auto (GStrv) second = lines_of ("predict p.espalier a.tsv");
  g_assert_cmpuint (g_strv_length (held_out), ==, 12);
  for (guint i = 0; i < 12; i++)
    g_assert_cmpint (fabs (g_ascii_strtod (held_out[i], NULL) - g_ascii_strtod (second[i], NULL)) < 1e-6, ==,
                     i / 4 == 1);
}

static void
test_vectors (void)
{
  g_free (esp_test_file ("v.txt", "a 0.5 -1 2\nb 0.5 -1 2\nunused 1 1 1\n"));
  assert_says (0, "tree\ttarget\nf(a, c)\tx\nf(b, c)\ty\n",
               "train - -o p.espalier --vectors v.txt --epochs 0", "2 of 4");

  g_autofree char *a = succeed ("f(a)\n", "encode p.espalier -"),
                  *b = succeed ("f(b)\n", "encode p.espalier -");
  g_autofree char *c = succeed ("f(c)\n", "encode p.espalier -");
  g_assert_cmpstr (a, ==, b);
  g_assert_cmpstr (a, !=, c);
}

static void
test_series_window (void)
{
  g_autoptr (GString) series = g_string_new ("value\n");

  for (guint i = 0; i < 30; i++)
    g_string_append_printf (series, "%u.5\n", i * i % 17);
  g_free (esp_test_file ("series.csv", series->str));
  g_free (succeed (NULL, "train series.csv --window 3 --epochs 2 -o p.espalier"));

  g_autofree char *plain = succeed (NULL, "encode p.espalier series.csv");
  g_autofree char *same = succeed (NULL, "encode p.espalier series.csv --window 3");
  g_autofree char *longer = succeed (NULL, "encode p.espalier series.csv --window 12");
  g_assert_cmpstr (plain, ==, same);
  g_assert_cmpstr (plain, !=, longer);
}

static void
test_mistakes (void)
{
  run_into ("a.tsv", "generate boolean --count 10");
  g_free (esp_test_file ("bad.tsv", "tree\ttarget\nf(a, b)\t1\nf(b)\t0\nf(a,, b)\t0\n"));
  assert_says (2, NULL, "generate nothing", "boolean");
  assert_says (2, NULL, "generate boolean --count -1", "--count");
  assert_says (2, NULL, "generate boolean --min-height 4 --max-height 3", "heights");
  assert_says (2, NULL, "train a.tsv", "-o");
  assert_says (2, NULL, "train a.tsv -o ./a.tsv", "overwrite");

  g_autofree char *data = esp_test_file ("a.tsv", NULL), *other_name = esp_test_file ("linked.tsv", NULL);
  g_assert_cmpint (link (data, other_name), ==, 0);
  assert_says (2, NULL, "train a.tsv -o linked.tsv", "overwrite");

  assert_says (2, NULL, "train a.tsv -o p.espalier --model magic", "tree-lstm");
  assert_says (2, NULL, "train missing.tsv -o p.espalier --rate fast", "--rate");
  assert_says (2, NULL, "train a.tsv --all-folds", "--folds");
  assert_says (2, NULL, "predict p.espalier", "missing");
  assert_says (1, NULL, "train a.tsv -o nowhere/p.espalier", "nowhere/p.espalier");
  assert_says (1, NULL, "train bad.tsv -o p.espalier", "bad.tsv:4:5: ");
  assert_says (1, "f(a)\nf(b)\n", "train - -o p.espalier --model folding", "no targets");
  assert_says (1, NULL, "predict a.tsv a.tsv", "a.tsv");
  assert_says (0, NULL, "train a.tsv -o p.espalier --epochs 1 --chunk 2", "--chunk has no effect");
  assert_says (1, "0\n", "decode p.espalier -", "only encodes");
}

static void
test_help (void)
{
  esp_test_assert_prints ("\"$ESPALIER\" train --help | grep -oF '[entropy|quadratic]'",
                          "[entropy|quadratic]");
  esp_test_assert_prints ("\"$ESPALIER\" train --help | grep -c 'bptt|rtrl.*raam: .*truncated|full'", "1");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/generate/reads-back", test_generated_files_read_back);
  g_test_add_func ("/train/best-epoch", test_predicts_with_best_epoch);
  g_test_add_func ("/train/target-kinds", test_target_kinds);
  g_test_add_func ("/train/resume", test_resume);
  g_test_add_func ("/train/divergence", test_divergence);
  g_test_add_func ("/train/all-folds", test_all_folds);
  g_test_add_func ("/train/vectors", test_vectors);
  g_test_add_func ("/encode/series-window", test_series_window);
  g_test_add_func ("/decode/round-trips", test_round_trips);
  g_test_add_func ("/decode/tensor-values", test_tensor_values);
  g_test_add_func ("/mistakes", test_mistakes);
  g_test_add_func ("/train/help", test_help);
  return g_test_run ();
}
