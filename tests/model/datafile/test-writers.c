/* What is written reads back as the same trees, or is refused. */
#include <string.h>

#include "compare/results.h"
#include "datafile/writer.h"
#include "train/run.h"
#include "trees.h"

static char *
write_as (const EspDataset *dataset, const char *format, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  return esp_writer_write (esp_writer_find (format, NULL), text, dataset, error) ? g_strdup (text->str)
                                                                                 : NULL;
}

/* Returns: FALSE if the format cannot hold the trees. */
static gboolean
reads_back (const EspDataset *dataset, const char *format, gboolean named)
{
  g_autoptr (GError) error = NULL;
  g_autofree char *text = write_as (dataset, format, NULL);

  if (text == NULL)
    return FALSE;

  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (EspSource) source = esp_source_new (format, bytes, NULL, NULL);
  g_autoptr (EspDataset) read =
      esp_read_source (source, &(EspReadOptions){ named ? format : NULL }, NULL, NULL, &error);
  g_autofree char *again = read != NULL ? write_as (read, format, NULL) : NULL;
  if (g_strcmp0 (text, again) != 0)
    g_test_message ("%s", text);
  g_assert_no_error (error);
  esp_test_assert_same_trees (dataset, read);
  return TRUE;
}

/* Files of a few trees give the reader the least to go by. */
static void
test_any_tree (void)
{
  static const char *const formats[] = { "csv", "tsv", "jsonl" };

  for (guint seed = 0; seed < (g_test_thorough () ? 20000u : 150u); seed++)
    {
      g_autoptr (EspDataset) trees =
          esp_test_random_trees (seed, 1 + seed % 5, ESP_TEST_ANYTHING & ~ESP_TEST_TARGETS);
      g_autoptr (EspDataset) examples = esp_test_random_trees (seed, 1 + seed % 5, ESP_TEST_ANYTHING);

      g_assert_true (reads_back (trees, "term", TRUE));
      for (gsize f = 0; f < G_N_ELEMENTS (formats); f++)
        g_assert_true (reads_back (trees, formats[f], TRUE) && reads_back (examples, formats[f], TRUE));
    }
}

static void
test_some_trees (void)
{
  for (const EspWriter *writer = esp_writers; writer->name != NULL; writer++)
    {
      guint n_held = 0;

      if (writer->keeps != ESP_KEEPS_NO_TARGET)
        continue;
      for (guint seed = 0; seed < (g_test_thorough () ? 20000u : 400u); seed++)
        {
          g_autoptr (EspDataset) trees = esp_test_random_trees (seed, 1 + seed % 2, ESP_TEST_AWKWARD);

          n_held += reads_back (trees, writer->name, TRUE);
        }
      g_assert_cmpuint (n_held, >, 0);
    }
}

static void
test_recognised (void)
{
  static const char *const formats[] = { "csv", "tsv", "term", "jsonl", "brackets", "newick" };

  for (guint seed = 0; seed < 20; seed++)
    for (gsize f = 0; f < G_N_ELEMENTS (formats); f++)
      {
        g_autoptr (EspDataset) trees = esp_test_random_trees (seed, 30, 0);

        g_assert_true (reads_back (trees, formats[f], FALSE));
      }
}

static void
test_spellings (void)
{
  static const char *const cases[][3] = {
    { "f(a, g(b))\n", "brackets", "(f a (g b))\n" },
    { "(':)', b)\n''(a)\n", "brackets", "( (:\\)) b)\n( ( (a)))\n" },
    { "(3 (2 a) (4 b c))\n", "sentiment", "(3 (2 a) (4 b c))\n" },
    { "((a, b), c)\n", "parse", "( ( a b ) c )\n" },
    { "r(a_b{0.5}, \"it's\")\n", "newick", "('a_b':0.5,'it''s')r;\n" },
    { "CC(=O)Oc1ccccc1C(=O)O\n", "smiles", "CC(=O)Oc1ccccc1C(=O)O\n" },
    { "c(b(a))\n", "sequence", "a b c\n" },
    { "c(b(a))\n", "characters", "abc\n" },
    { "f(a, b)\t-1.5\n1 + 2\t2\n", "csv", "term,target\n\"f(a, b)\",-1.5\n\"'+'(1, 2)\",2\n" },
    { "tree,class\n@x,=1+1\nb,-\n", "csv", "term,class\n'@x','=1+1\nb,'-\n" },
    { "tree\ttarget\na\t-(b)\n", "tsv", "term\ttarget term\na\t'-'(b)\n" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) dataset = esp_test_read (cases[i][0]);
      g_autofree char *text = write_as (dataset, cases[i][1], NULL);

      g_assert_cmpstr (text, ==, cases[i][2]);
      g_assert_true (reads_back (dataset, cases[i][1], TRUE));
    }
}

static void
test_refusals (void)
{
  static const char *const cases[][3] = {
    { "f(a)\nf(nil, a)\n", "brackets", "tree 2 cannot be written in this format: brackets cannot hold" },
    { "f(a)\n", "sentiment", "every node’s target" },
    { "f(a)\n", "parse", "on the leaves alone" },
    { "a{1, 2}\n", "newick", "at most one value" },
    { "f(a)\n", "smiles", "only atoms" },
    { "f(a, b)\n", "sequence", "one child at most" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) dataset = esp_test_read (cases[i][0]);
      g_autoptr (GError) error = NULL;

      g_assert_null (write_as (dataset, cases[i][1], &error));
      esp_test_assert_says (error, cases[i][2]);
    }
}

static void
assert_matches (GString *text, const char *pattern)
{
  if (!g_regex_match_simple (pattern, text->str, 0, 0))
    g_error ("%s does not match %s", text->str, pattern);
  g_string_truncate (text, 0);
}

#define NUMBER "-?[\\d.]+(e-\\d+)?"

static void
test_results (void)
{
  g_autoptr (EspDataset) data = esp_test_read ("tree,class\n-(a),=x\n\"f(a,b,c)\",y\n-(a),y\n");
  g_autoptr (EspProblem) problem =
      esp_test_problem (data, "dim=2 epochs=200 rate=0.05 binarise=left split=order hold-test=1");
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem), run = esp_run_to_end (start, NULL, NULL, NULL);
  g_autoptr (GString) text = g_string_new (NULL);

  g_assert_true (esp_results_write_predictions (text, run, NULL, NULL));
  assert_matches (text, "^set,index,tree,target,prediction,error,probability\n"
                        "train,1,'-'\\(a\\),'=x,'=x,0," NUMBER "\n"
                        "train,2,\"f\\(a, b, c\\)\",y,y,0," NUMBER "\n"
                        "test,3,'-'\\(a\\),y,'=x,1," NUMBER "\n$");
  g_assert_true (esp_results_write_codes (text, run, NULL, NULL));
  assert_matches (text, "^set,index,tree,target,code_1,code_2\ntrain,1,.*,'=x(?<code>(," NUMBER "){2})\n"
                        "train,2,.*\ntest,3,.*,y\\k<code>\n$");
  esp_results_write_curves (text, run);
  assert_matches (text, "^epoch,train_loss,train_accuracy,test_loss,test_accuracy\n0,(.*\n){200}"
                        "200," NUMBER ",1," NUMBER ",0\n$");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/writers/any-tree", test_any_tree);
  g_test_add_func ("/writers/some-trees", test_some_trees);
  g_test_add_func ("/writers/recognised", test_recognised);
  g_test_add_func ("/writers/spellings", test_spellings);
  g_test_add_func ("/writers/refusals", test_refusals);
  g_test_add_func ("/writers/results", test_results);
  return g_test_run ();
}
