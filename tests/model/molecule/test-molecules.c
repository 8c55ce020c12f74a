/* A network sees the molecule and not its spelling, and says what each atom adds. */
#include "cases.h"
#include "differences.h"
#include "inspect/atoms.h"
#include "inspect/probe.h"
#include "molecule/atom-trees.h"
#include "notation/term.h"
#include "train/predict.h"

static const char table[] =
    "smiles,y\nCCO,1.1\nc1ccccc1O,-0.5\nCC(=O)Oc1ccccc1C(=O)O,-1.7\nC[N+](=O)[O-],0.3\n"
    "[Na+].[Cl-],0.9\nC1CC1,-2.1\nClC(Cl)(Cl)Cl,-2.3\nc1cc[nH]c1,-0.2\nCC#N,0.2\nC,-0.9\n";

static EspDataset *
read_smiles (const char *lines)
{
  g_autofree char *text = g_strconcat ("smiles\n", lines, "\n", NULL);

  return esp_test_read (text);
}

static void
assert_atom_tree (const char *smiles, guint depth, guint atom, const char *expected)
{
  g_autoptr (EspDataset) written = read_smiles (smiles);
  g_autoptr (EspDataset) unrolled = esp_atom_trees_new (written, depth, NULL);
  const EspTree tree = esp_dataset_get_tree (unrolled, 0);
  const guint top = esp_tree_get_child (&tree, esp_tree_root (&tree), atom);
  g_autoptr (GString) labels = g_string_new (NULL);

  for (guint node = top + 1 - tree.nodes[top].size; node <= top; node++)
    g_string_append_printf (labels, "%s ", esp_tree_get_symbol (&tree, node));
  g_assert_cmpstr (g_strchomp (labels->str), ==, expected);
}

/* The labels are listed from the leaves to the root. */
static void
test_atom_trees (void)
{
  assert_atom_tree ("CCO", 3, 0, "-OH -CH2 CH3");
  assert_atom_tree ("CCO", 1, 0, "-CH2 CH3");
  assert_atom_tree ("CC#N", 3, 2, "-CH3 #C N");
  assert_atom_tree ("[Na+].[Cl-]", 3, 1, "Cl-");

  /* A path never steps straight back, but goes round a ring to where it began. */
  assert_atom_tree ("C1CC1", 3, 0, "-CH2° -CH2° -CH2° -CH2° -CH2° -CH2° CH2°");
  assert_atom_tree ("C1=CC=CC=C1", 1, 0, ":cH° :cH° cH°");
}

static void
keep_number (const EspPrediction *prediction, gpointer numbers)
{
  g_array_append_val (numbers, prediction->number);
}

static GArray *
predict (const EspSnapshot *run, const char *lines)
{
  g_autoptr (EspDataset) dataset = read_smiles (lines);
  g_autoptr (EspExamples) examples = esp_problem_bind (run->problem, dataset, NULL);
  GArray *numbers = g_array_new (FALSE, FALSE, sizeof (double));

  esp_predict (run->problem, run->weights, examples, FALSE, keep_number, numbers, NULL, NULL);
  return numbers;
}

static void
test_spellings (gconstpointer settings)
{
  static const char *const molecules[] = {
    "CC(=O)Oc1ccccc1C(=O)O\nOC(=O)C1=CC=CC=C1OC(C)=O\nc1ccc(C(O)=O)c(c1)OC(=O)C",
    "Oc1ccccc1\n[OH]C=1C=CC=CC=1",
    "CCO\nOCC\nC(O)C\n[CH3][CH2][OH]\n[H]OC([H])([H])C",
    "C[N+](=O)[O-]\nCN(=O)=O\n[O-][N+](C)=O",
    "c1cc[nH]c1\nN1C=CC=C1\nC%10=CNC=C%10",
    "c1ccc2ccccc2c1\nC1=CC=C2C=CC=CC2=C1\nC1=CC2=C(C=C1)C=CC=C2",
    "O=c1cc[nH]c(=O)[nH]1\nO=C1C=CNC(=O)N1",
    "c1ccc2cccc-2cc1\nC1=CC=C2C=CC=C2C=C1\nc%11ccc2cccc2cc%11",
    "c1ccccc1c1ccncc1\nc1ccccc1-c1ccncc1\nC1=CC=CC=C1C1=CC=NC=C1",
    "C[C@H](N)O\nC[C@@H](N)O\nNC(C)O",
    "[Na+].[Cl-]\n[Cl-].[Na+]",
  };
  g_autoptr (EspDataset) dataset = esp_test_read (table);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspSnapshot) run = train (problem);
  double last = NAN;

  for (gsize i = 0; i < G_N_ELEMENTS (molecules); i++)
    {
      g_autoptr (GArray) numbers = predict (run, molecules[i]);

      g_test_message ("%s", molecules[i]);
      for (guint j = 1; j < numbers->len; j++)
        g_assert_cmpfloat_with_epsilon (g_array_index (numbers, double, j),
                                        g_array_index (numbers, double, 0), 1e-4);
      g_assert_false (fabs (g_array_index (numbers, double, 0) - last) < 1e-3);
      last = g_array_index (numbers, double, 0);
    }
}

static void
test_written_form_stays (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read (table);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "molecules=written epochs=20");
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (GArray) numbers = predict (run, "CCO\nOCC");

  g_assert_cmpfloat (fabs (g_array_index (numbers, double, 0) - g_array_index (numbers, double, 1)), >, 1e-3);
}

static void
test_gradient (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = esp_test_read (table);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);

  g_assert_cmpuint (problem->net->schema.atom_depth, ==, 3);
  assert_gradient_matches_differences (problem, 0);
}

/* A trace runs one atom's tree with no shared rows, and must still give the answer for the molecule. */
static void
test_every_atom_gives_the_answer (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read (table), phenol = read_smiles ("c1ccccc1O");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=8 epochs=20");
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (GArray) numbers = predict (run, "c1ccccc1O");

  for (guint atom = 0; atom < 7; atom++)
    {
      g_autoptr (EspTrace) trace = esp_trace_new_at_atom (problem, run->weights, phenol, atom, NULL);

      g_assert_cmpstr (esp_tree_get_symbol (&trace->tree, esp_tree_root (&trace->tree)), ==,
                       atom == 6   ? "OH"
                       : atom == 5 ? "c°"
                                   : "cH°");
      g_assert_cmpfloat_with_epsilon (esp_trace_get_answer (trace, esp_tree_root (&trace->tree)).number,
                                      g_array_index (numbers, double, 0), 1e-4);
    }
}

static void
test_parts_add_up (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read (table), phenol = read_smiles ("c1ccccc1O");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=8 head-activation=tanh epochs=60");
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (GArray) numbers = predict (run, "c1ccccc1O");
  g_autoptr (GArray) parts = esp_atoms_attribute (problem, run->weights, phenol, 0, NULL);
  g_autofree EspAnswer *empty = esp_probe_read (problem->net, run->weights, (float[8]){ 0 }, 1, NULL);
  double sum = 0;

  g_assert_cmpuint (parts->len, ==, 7);
  for (guint atom = 0; atom < parts->len; atom++)
    sum += g_array_index (parts, double, atom);
  g_assert_cmpfloat (fabs (sum), >, 0.05);
  g_assert_cmpfloat_with_epsilon (sum, g_array_index (numbers, double, 0) - empty->number, 5e-3);

  /* The two atoms beside the one with the oxygen are alike. */
  g_assert_cmpfloat_with_epsilon (g_array_index (parts, double, 0), g_array_index (parts, double, 4), 1e-4);
}

static void
test_similar (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read (table), asked = read_smiles ("OC1=CC=CC=C1\nCc1ccccc1O");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "");
  const EspTree phenol = esp_dataset_get_tree (asked, 0), cresol = esp_dataset_get_tree (asked, 1);
  g_autoptr (GArray) same = esp_atoms_find_similar (problem, &phenol, 2);
  g_autoptr (GArray) near = esp_atoms_find_similar (problem, &cresol, 2);

  g_assert_cmpuint (g_array_index (same, EspSimilarMolecule, 0).index, ==, 1);
  g_assert_cmpfloat (g_array_index (same, EspSimilarMolecule, 0).similarity, ==, 1);
  g_assert_cmpuint (g_array_index (near, EspSimilarMolecule, 0).index, ==, 1);
  g_assert_cmpfloat (g_array_index (near, EspSimilarMolecule, 0).similarity, <, 1);
  g_assert_cmpuint (g_array_index (near, EspSimilarMolecule, 1).index, ==, 2);
}

/* The generated molecules follow a rule that scores each atom, so OH must add to the answer and Cl take away.
 */
static void
test_parts_follow_the_rule (void)
{
  g_autoptr (EspDataset) dataset = generate ("molecules", 300, 4, 12, 1);
  g_autoptr (EspDataset) asked = read_smiles ("OCC(Cl)c1ccc(O)cc1");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=16 head-hidden=none epochs=80");
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (GArray) numbers = predict (run, "OCC(Cl)c1ccc(O)cc1");
  g_autoptr (GArray) parts =
      esp_atoms_attribute (problem, esp_snapshot_get_final_weights (run), asked, 0, NULL);
  const EspTree tree = esp_dataset_get_tree (asked, 0);
  g_autofree char *wanted = esp_task_find ("molecules", NULL)->solve (&tree, 0);

  g_assert_cmpstr (wanted, ==, "-1.5");
  g_assert_cmpfloat_with_epsilon (g_array_index (numbers, double, 0), -1.5, 0.3);
  g_assert_cmpfloat (g_array_index (parts, double, 0), >, 0.2);
  g_assert_cmpfloat (g_array_index (parts, double, 8), >, 0.2);
  g_assert_cmpfloat (g_array_index (parts, double, 3), <, -0.2);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/molecules/atom-trees", test_atom_trees);
  g_test_add_data_func ("/molecules/spellings/folding", "epochs=20", test_spellings);
  g_test_add_data_func ("/molecules/spellings/tree-lstm", "model=tree-lstm dim=8 epochs=20", test_spellings);
  g_test_add_data_func ("/molecules/spellings/reservoir", "model=reservoir dim=20", test_spellings);
  g_test_add_func ("/molecules/written-form-stays", test_written_form_stays);
  g_test_add_data_func ("/molecules/gradient/folding",
                        "dim=3 activation=tanh head-hidden=3 head-activation=tanh", test_gradient);
  g_test_add_data_func ("/molecules/gradient/tree-lstm", "model=tree-lstm dim=2 embed=2 head-hidden=none",
                        test_gradient);
  g_test_add_func ("/molecules/every-atom-gives-the-answer", test_every_atom_gives_the_answer);
  g_test_add_func ("/molecules/parts-add-up", test_parts_add_up);
  g_test_add_func ("/molecules/similar", test_similar);
  g_test_add_func ("/molecules/parts-follow-the-rule", test_parts_follow_the_rule);
  return g_test_run ();
}
