/* Trees are shown and typed as a project's data were written. */
#include "datafile/dialect.h"
#include "datafile/reader.h"
#include "notation/term.h"
#include "trees.h"

#define MOLECULES "smiles,y\nCCO,1\nC1CC1,2\n"
#define LISTOPS "7\t( ( ( [MAX 2 ) 7 ) ] )\n1\t( ( ( [MIN 1 ) 7 ) ] )\n"
#define SERIES "year,spots\n1700,5\n1701,7.5\n1702,2\n"
#define SENTIMENT                                                                                            \
  "(3 (2 (2 the) (2 film)) (3 (2 is) (3 (2 very) (3 good))))\n"                                              \
  "(1 (2 (2 the) (2 plot)) (1 (2 is) (1 (2 very) (1 bad))))\n(2 (2 (2 it) (2 's)) (2 .))\n"
#define PENN                                                                                                 \
  "(ROOT (S (NP (DT the) (NN owl)) (VP (VB naps))))\n(ROOT (S (NP (DT a) (NN cat)) (VP (VB naps))))\n"
#define CONLL                                                                                                \
  "1\tthe\t_\t_\t_\t_\t2\tdet\t_\t_\n2\towl\t_\t_\t_\t_\t3\tnsubj\t_\t_\n3\tnaps\t_\t_\t_\t_\t0\troot\t_\t_" \
  "\n"

static void
test_typing (void)
{
  static const struct
  {
    const char *data, *typed, *expected; /* a term, or "!" and a part of the error */
    gboolean is_guess;
  } cases[] = {
    { MOLECULES, "CCO", "C(C(O))" },
    { MOLECULES, "c1ccccc1", "c(1, c(c(c(c(c(1))))))" },
    { MOLECULES, "C(C, O)", "C(C, O)" },
    { MOLECULES, "ethanol", "!expected an atom" },
    { LISTOPS, "[MAX 2 7 ]", "((('[MAX', 2), 7), ']')" },
    { LISTOPS, "[max 2 [MIN 1]]", "((('[MAX', 2), (('[MIN', 1), ']')), ']')" },
    { LISTOPS, "( ( [MAX 2 ) ] )", "(('[MAX', 2), ']')" },
    { LISTOPS, "[MAX 2", "!never closed" },
    { SERIES, "1, −2.5, 3", "{3}({-2.5}({1}))" },
    { SERIES, "1,5 2", "{2}({1.5})" },
    { SERIES, "1,5", "{5}({1})" },
    { SERIES, "{2}({1})", "{2}({1})" },
    { SERIES, "1, many", "!expected a number" },
    { SENTIMENT, "The plot is very good", "((the, plot), (is, (very, good)))", TRUE },
    { SENTIMENT, "(the film is) good", "(((the, film), is), good)", TRUE },
    { SENTIMENT, "it’s.", "((it, '''s'), '.')", TRUE },
    { SENTIMENT, "(the (plot is))", "(the, (plot, is))" },
    { SENTIMENT, "(very, good)", "(very, good)" },
    { SENTIMENT, "(3 (2 very) (3 good))", "(very, good) => 3" },
    { SENTIMENT, "very) good (", "!each pair of brackets" },
    { PENN, "(S (NN owl))", "S(NN(owl))" },
    { PENN, "the cat naps", "ROOT(S(NP(DT(the), NN(cat)), VB(naps)))", TRUE },
    { CONLL "\n" CONLL "4\t.\t_\t_\t_\t_\t3\tpunct\t_\t_\n", "the owl naps.", "naps(owl(the), '.')", TRUE },
    { "(a:1,b);\n", "(c,d)e", "e(c, d)" },
    { "p & q\n", "p | q", "|(p, q)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) data = esp_test_read (cases[i].data);
      g_autoptr (EspDialect) dialect = esp_dialect_new (data);
      g_autoptr (GError) error = NULL;
      EspTyping typing;
      g_autoptr (EspDataset) tree = esp_dialect_read (dialect, cases[i].typed, &typing, &error);

      g_test_message ("%s", cases[i].typed);
      if (*cases[i].expected == '!')
        esp_test_assert_says (error, cases[i].expected + 1);
      else
        {
          g_autofree char *bare = g_strndup (cases[i].expected, strcspn (cases[i].expected, "="));
          g_autoptr (EspDataset) expected = esp_term_parse (bare, NULL);
          const EspTree wanted = esp_dataset_get_tree (expected, 0), got = esp_dataset_get_tree (tree, 0);
          g_autofree char *wanted_term = esp_term_to_string (&wanted), *got_term = esp_term_to_string (&got);

          g_assert_cmpstr (got_term, ==, wanted_term);
          g_assert_cmpint (esp_tree_get_target (&got, esp_tree_root (&got)) != NULL, ==,
                           strchr (cases[i].expected, '=') != NULL);
        }
      g_assert_cmpint (typing.is_guess, ==, cases[i].is_guess);
    }
}

static void
test_showing (void)
{
  static const char *const cases[][2] = {
    { MOLECULES, "C1CC1" },
    { LISTOPS, "[MIN 1 7 ]" },
    { SERIES, "5, 7.5" },
    { SENTIMENT, "((it 's) .)" },
    { "(S (NP we)\n   (VP nap))\n", "(S (NP we) (VP nap))" },
    { CONLL, "the owl naps" },
    { "p & ~q\n", "p & ~q" },
    { "a\n  b c\n  d\n", "a('b c', d)" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) data = esp_test_read (cases[i][0]);
      g_autoptr (EspDialect) dialect = esp_dialect_new (data);
      const EspTree last = esp_dataset_get_tree (data, data->n_trees - 1);
      g_autofree char *text = esp_dialect_write (dialect, &last, 100);

      g_assert_cmpstr (text, ==, cases[i][1]);
    }
}

static void
test_files_to_predict (void)
{
  static const char *const cases[][3] = {
    { MOLECULES, "CCO\nC\n", "C(C(O))\nC" },
    { MOLECULES, "id,structure\n7,CO\n", "C(O)" },
    { LISTOPS, "[MAX 2 ]\n", "(('[MAX', 2), ']')" },
    { SENTIMENT, "the film, very good\n", "((the, film), (',', (very, good)))" },
    { SENTIMENT, "sentence,label\nis very bad,1\n", "(is, (very, bad)) => 1" },
    { SENTIMENT, "(2 (2 a) (2 b))\n", "(a, b) => 2" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) data = esp_test_read (cases[i][0]);
      g_autofree char *path = esp_test_file ("new.txt", cases[i][1]);
      g_autoptr (GError) error = NULL;
      g_autoptr (EspDataset) trees =
          esp_read_file (path, &(EspReadOptions){ .like = data }, NULL, NULL, &error);

      g_assert_no_error (error);
      esp_test_assert_trees (trees, cases[i][2]);
    }
}

static void
test_oddities (void)
{
  static const char *const cases[][2] = {
    { "and(not(p), p)", NULL },
    { "not(not(not(not(p))))", "is a chain" },
    { "and(p, p, p)", "more children than any in training: 3, where the most was 2" },
    { "and(p, and(p, and(p, p)))", "higher than any in training: 4, where the most was 3" },
    { "not(p, p)", "“not” never has 2 children" },
    { "and(p, not)", "“not” is never a leaf" },
  };
  g_autofree char *text = esp_test_nest ("and(not(p), and(p, p))\n", "", "", 10);
  g_autoptr (EspDataset) data = esp_test_read (text);
  g_autoptr (EspHabits) habits = esp_habits_new (data);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) typed = esp_term_parse (cases[i][0], NULL);
      const EspTree tree = esp_dataset_get_tree (typed, 0);
      g_autofree char *oddity = esp_habits_describe_oddity (habits, &tree);

      if (oddity == NULL || cases[i][1] == NULL || strstr (oddity, cases[i][1]) == NULL)
        g_assert_cmpstr (oddity, ==, cases[i][1]);
    }
}

/* Two binary trees of the same words have the same number of brackets. A bracket is known by its span of
 * words. */
static void
add_spans (EspNames *spans, const EspTree *tree)
{
  for (guint i = 0, n_words = 0; i < esp_tree_root (tree); i++)
    {
      g_autofree char *span = g_strdup_printf ("%u %u", n_words, tree->nodes[i].size);

      if (tree->nodes[i].size > 1)
        esp_names_add (spans, span);
      n_words += tree->nodes[i].size == 1;
    }
}

static guint
count_shared_spans (const EspTree *tree, const EspTree *other)
{
  g_autoptr (EspNames) spans = esp_names_new ();

  add_spans (spans, tree);

  const guint n_own = esp_names_count (spans);
  add_spans (spans, other);
  return 2 * n_own - esp_names_count (spans);
}

/* The guess must find clearly more of the true brackets than branching to the right does. */
static void
test_treebank (void)
{
  g_autofree char *train_path = esp_test_shared ("data/sst/train.txt"),
                  *dev_path = esp_test_shared ("data/sst/dev.txt");
  guint n_brackets = 0, n_guessed = 0, n_rightward = 0;

  if (train_path == NULL)
    return;

  g_autoptr (EspDataset) train = esp_read_file (train_path, &(EspReadOptions){ 0 }, NULL, NULL, NULL);
  g_autoptr (EspDataset) dev = esp_read_file (dev_path, &(EspReadOptions){ 0 }, NULL, NULL, NULL);
  g_autoptr (EspDialect) dialect = esp_dialect_new (train);
  for (guint t = 0; t < dev->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dev, t);
      g_autoptr (GString) words = g_string_new (NULL);
      EspTyping typing;

      for (guint i = 0; i < tree.n_nodes; i++)
        g_string_append_printf (words, " %s", esp_tree_get_symbol (&tree, i));

      g_autoptr (EspDataset) guess = esp_dialect_read (dialect, words->str, &typing, NULL);
      const EspTree guessed = esp_dataset_get_tree (guess, 0);
      if (guessed.n_nodes != tree.n_nodes || tree.n_nodes < 3)
        continue;
      n_brackets += tree.n_nodes / 2 - 1;
      n_guessed += count_shared_spans (&tree, &guessed);
      for (guint i = esp_tree_root (&tree) - 1; tree.nodes[i].size > 1; i--)
        n_rightward++;
    }
  g_test_message ("of %u brackets, %u are guessed and %u branch to the right", n_brackets, n_guessed,
                  n_rightward);
  g_assert_cmpuint (n_guessed, >, 2 * (guint64) n_rightward);
  g_assert_cmpuint (3 * (guint64) n_guessed, >, n_brackets);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/dialect/typing", test_typing);
  g_test_add_func ("/dialect/showing", test_showing);
  g_test_add_func ("/dialect/files-to-predict", test_files_to_predict);
  g_test_add_func ("/dialect/oddities", test_oddities);
  g_test_add_func ("/dialect/treebank", test_treebank);
  return g_test_run ();
}
