/* Each notation, as it is recognised and read. */
#include <string.h>

#include "../datafile/reading.h"
#include "datafile/targets.h"
#include "notation/term.h"
#include "trees.h"

static void
test_terms (void)
{
  static const EspTestReading readings[] = {
    { "a\nf(g(a),b)\nf()\n", "a\nf(g(a), b)\nf" },
    { "f(nil, a)\nf(a, ⊥)\n", "f(nil, a)\nf(a)" },
    { "f{0.2,7e-1}(a)\n{1}\n", "f{0.2, 0.7}(a)\n{1}" },
    { "(a, (b, c))\n", "(a, (b, c))" },
    { "f('a b', \"c\", ‘d’, “e”, 'it''s', 'nil')\n", "f('a b', c, d, e, it's, 'nil')" },
    { "'a,b'\n'c;d'\n", "'a,b'\n'c;d'", .note = "single leaf" },
    { "f(a,\n  b)\ng(\n a\n)\n", "f(a, b)\ng(a)" },
    { "```\n# one\nf(a). % two\n// three\n```\n", "f(a)" },
    { "f(a))\n", "!t:1:5: expected the end of the tree" },
    { "f(a\ng(b)\n", "!t:1:2: this “(” is never closed" },
    { "g(é)\nf(é,,a)\n", "!t:2:5: expected a symbol" },
    { "f('a)\n", "!t:1:3: this quotation mark is never closed" },
    { "f{1e999}\n", "!t:1:3: expected a number" },
    { "f(a)\u200B\n", "!U+200B" },
    { "nil\n", "!an empty tree" },
    { "\n\n", "!there is no tree" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_operators (void)
{
  static const EspTestReading readings[] = {
    { "1+2*3\n1-2-3\n2^3^4\n", "+(1, *(2, 3))\n-(-(1, 2), 3)\n^(2, ^(3, 4))" },
    { "a - -1\nx-1\n2e-3\n", "-(a, -1)\n-(x, 1)\n2e-3" },
    { "-x^2\n-(1+2)^2\n-(a)*b\n", "-(^(x, 2))\n-(^(+(1, 2), 2))\n*(-(a), b)" },
    { "p -> q -> r\n¬p ∨ q ∧ r ↔ s\n", "->(p, ->(q, r))\n↔(∨(¬(p), ∧(q, r)), s)" },
    { "+(1, 2)\nf(+, -)\n", "+(1, 2)\nf('+', '-')" },
    { "not p and q or r\nnot(p) xor q\n", "or(and(not(p), q), r)\nxor(not(p), q)" },
    { "f(not, and, order)\nnot\n", "f(not, and, order)\nnot" },
    { "p ∧ ⊥\n⊥ ∨ q\n", "∧(p, '⊥')\n∨('⊥', q)" },
    { "p &\n", "!t:1:4: expected a symbol, but the line ends here" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_brackets (void)
{
  static const EspTestReading readings[] = {
    { "(S (NP a)\n   (, ,) (: ;))\n\n(S b)", "S(NP(a), ','(','), :(';'))\nS(b)" },
    { "( (S x) )\n", "S(x)" },
    { "[T a [T b]]\n", "T(a, T(b))" },
    { "(not p)\n(- 1)\n(+ 1 (* 2 3))\n", "not(p)\n-(1)\n+(1, *(2, 3))" },
    { "(1 2 3)\n", "1(2, 3)" },
    { "( S ( NP a ) ( VP b ) )\n", "S(NP(a), VP(b))" },
    { "(NP\u00A0green\u00A0tea x)\n", "NP('green\u00A0tea', x)" },
    { "(S (A x)\n(S (B y))\n", "!t:1:1: this “(” is never closed" },
    { "(S (A x)))\n", "!t:1:10: expected the end of the tree" },
    { "(3 (2 so) (4 very good))\n", "(so, 'very good') => 3" },
    { "(3 (2 a) (4 b))\n(3 (x a) (4 b))\n(1 (1 c) (1 d))\n", "!t:2:5: expected the node’s target" },
    { "( ( a b ) c )\nd\n", "((a, b), c)\nd" },
    { "(\u00A0(\u00A0a\u00A0b\u00A0)\u00A0c\u00A0)\n", "((a, b), c)" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_inner_targets (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read ("(3 (0 a) (4 b))\n");
  const EspTree tree = esp_dataset_get_tree (dataset, 0);

  g_assert_true (dataset->inner_targets);
  g_assert_cmpstr (esp_tree_get_target (&tree, 0), ==, "0");
  g_assert_cmpstr (esp_tree_get_target (&tree, 1), ==, "4");
}

static void
test_newick (void)
{
  static const EspTestReading readings[] = {
    { "((a:0.1,b:2e-1)c:1,d);(,);", "(c{1}(a{0.1}, b{0.2}), d)\n('', '')" },
    { "[&R] ('a''s'[x]:1, big cat);\n", "(a's{1}, 'big cat')" },
    { "(Ginkgo:1,Gink\ngo:1.\n5,\n  b\n);\n", "(Ginkgo{1}, Ginkgo{1.5}, b)" },
    { "(a,b)\n", "(a, b)", .file = "t.nwk" },
    { "(a:x,b);\n", "!t:1:4: expected a number" },
    { "(a,b);\n((a,b);\n", "!t:2:7: expected “,” or “)”" },
    { "2 1\n(a,b);\n", "!t:1:1: the trees begin with a count" },
    { "#NEXUS\nbegin trees;\n", "!NEXUS" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_smiles (void)
{
  static const EspTestReading readings[] = {
    { "CC(=O)Cl\nC1CC1\n", "C(C('=O', Cl))\nC(1, C(C(1)))" },
    { "[Na+].[Cl-] salt\nC%10CC%10\n", "'[Na+]'('.[Cl-]')\nC('%10', C(C('%10')))", .file = "t.smi",
      .note = "as names" },
    { "CCO\tethanol\nCC\tethane\n", "C(C(O))\nC(C)", .file = "t.smi", .note = "as names" },
    { "CCO\nCCC\n", "!--format term or --format smiles" },
    { "CCO\n", "CCO", { "term" } },
    { "s(s(o))\n", "s(s(o))" },
    { "C1CC\n", "!t:1:2: ring 1 is never closed", { "smiles" } },
    { "CC(C\n", "!t:1:3: this “(” is never closed", { "smiles" } },
    { "CXC\n", "!t:1:2: expected an atom", { "smiles" } },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_json (void)
{
  static const EspTestReading readings[] = {
    { "{\"tree\": [\"f\", null, [\"a\"]], \"target\": 1.5}\n", "f(nil, a) => 1.5" },
    { "[{\"symbol\": \"a\", \"values\": [0.25]}, \"b\"]\n", "a{0.25}(b)" },
    { "[\n {\"Tree\": [\"a\"], \"target\": true},\n {\"tree\": [\"b\"]}\n]\n", "a => true\nb",
      .note = "1 of 2 trees has no target" },
    { "{\"tree\": [\"a\"], \"target\": [\"f\", [\"b\"]]}\n", "a => f(b)" },
    { "{\"tree\": [\"a\"]}\n{\"tree\": [\"a\"\n{\"tree\": [\"a\"]}\n", "!t:2:14: not valid JSON" },
    { "{\"name\": \"a\"}\n", "!no field “tree”" },
    { "{\"tree\": []}\n", "!begins with its label" },
    { "{\"tree\": [\"a\"], \"target\": 1}\n{\"tree\": [\"a\"], \"target\": [\"b\"]}\n",
      "!t:1:27: this target is not a tree" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_sequences (void)
{
  static const EspTestReading readings[] = {
    { "the cat sat\n", "sat(cat(the))", .note = "sequence of words" },
    { "a, b\n", "b('a,')", { "sequence" } },
    { "aé\n", "é(a)", { "characters" } },
    { "ab\tyes\nba\tno\nb\tno\n", "b(a) => yes\na(b) => no\nb => no", { "characters" } },
    { "a\n", "!there is no format “yaml”", { "yaml" } },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_encodings (void)
{
  static const EspTestReading readings[] = {
    { "\uFEFFf(a)\r\ng(b)\rh\r", "f(a)\ng(b)\nh" },
    { "a\ng(\xE9)\n", "a\ng(é)", { .encoding = "windows-1252" } },
    { "a\ng(\xE9)\n", "!t:2:3: this is not UTF-8 text; name the file’s encoding" },
    { "a\n", "!there is no encoding “klingon”", { .encoding = "klingon" } },
    { "PK\3\4workbook", "!save the sheet as CSV" },
  };

  ESP_TEST_CHECK_READINGS (readings);
}

static void
test_typed (void)
{
  gsize mistake = 0;
  g_autoptr (EspDataset) term = esp_read_typed (" p & q ", NULL, &mistake, NULL);
  g_autoptr (EspDataset) molecule =
      esp_read_typed ("CO", &esp_notations[ESP_NOTATION_SMILES], &mistake, NULL);

  esp_test_assert_trees (term, "&(p, q)");
  esp_test_assert_trees (molecule, "C(O)");
  g_assert_null (esp_read_typed ("f(é,,b)", NULL, &mistake, NULL));
  g_assert_cmpuint (mistake, ==, strlen ("f(é,"));
}

static void
test_typed_labels (void)
{
  g_autoptr (EspDataset) dataset = esp_test_random_trees (5, 40, ESP_TEST_AWKWARD | ESP_TEST_VALUES);
  const EspTree all = { dataset, (const EspNode *) dataset->nodes->data, dataset->nodes->len };
  g_autoptr (EspDataset) plus = esp_term_parse_label (" + "), valued = esp_term_parse_label ("f{0.5}");

  esp_test_assert_trees (plus, "'+'");
  g_assert_cmpuint (valued->n_values, ==, 1);
  for (guint node = 0; node < all.n_nodes; node++)
    {
      g_autofree char *text = esp_term_spell_label (&all, node);
      g_autoptr (EspDataset) leaf = esp_term_parse_label (text);

      g_assert_cmpstr (esp_names_get (leaf->symbols, 0), ==, esp_tree_get_symbol (&all, node));
      g_assert_cmpuint (leaf->n_values, ==, all.nodes[node].n_values);
    }
}

static void
test_typed_targets (void)
{
  static const struct
  {
    const char *data, *typed, *expected;
    gboolean as_number;
  } cases[] = {
    { "f(a)\t2\n", " -0,50 ", "-0.5", TRUE },
    { "f(a)\t2\n", "many", NULL, TRUE },
    { "f(a)\t2\n", "many", "many" },
    { "f(a)\t2\n", "1,234", NULL, TRUE },
    { "f(a)\t2\n", " ", "" },
    { "tree\ttarget\nf(a)\tg(a)\n", "a+b", "+(a, b)" },
    { "tree\ttarget\nf(a)\tg(a)\n", "g(", NULL },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspDataset) dataset = esp_test_read (cases[i].data);
      g_autofree char *target = esp_target_read_typed (cases[i].typed, dataset, cases[i].as_number, NULL);

      g_assert_cmpstr (target, ==, cases[i].expected);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/notations/terms", test_terms);
  g_test_add_func ("/notations/operators", test_operators);
  g_test_add_func ("/notations/brackets", test_brackets);
  g_test_add_func ("/notations/inner-targets", test_inner_targets);
  g_test_add_func ("/notations/newick", test_newick);
  g_test_add_func ("/notations/smiles", test_smiles);
  g_test_add_func ("/notations/json", test_json);
  g_test_add_func ("/notations/sequences", test_sequences);
  g_test_add_func ("/notations/encodings", test_encodings);
  g_test_add_func ("/notations/typed", test_typed);
  g_test_add_func ("/notations/typed-labels", test_typed_labels);
  g_test_add_func ("/notations/typed-targets", test_typed_targets);
  return g_test_run ();
}
