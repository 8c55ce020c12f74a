/* What the defaults choose, and the aids that they turn on. */
#include "cases.h"
#include "differences.h"
#include "project/project.h"
#include "train/run.h"

static void
assert_chosen (const EspDataset *dataset, const char *asked, const char *expected)
{
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, asked);
  g_autoptr (EspSettings) wanted = esp_test_settings (expected);
  g_autofree const char **keys = esp_settings_list_keys (wanted);

  for (const char **key = keys; *key != NULL; key++)
    g_assert_cmpstr (esp_settings_get (problem->settings, *key), ==, esp_settings_get (wanted, *key));
}

static void
test_rules (void)
{
  g_autoptr (GString) words = g_string_new ("tree\ttarget\n"),
                      wide = g_string_new ("tree\ttarget\nf(a)\tx\nf(a");

  for (guint i = 0; i < 600; i++)
    g_string_append_printf (words, "s(The%u, the%u)\t%s\n", i, i, i % 2 == 0 ? "good" : "bad");
  for (guint i = 0; i < 100; i++)
    g_string_append (wide, ", b");

  g_autoptr (EspDataset) few_sentences = esp_test_read (words->str);
  for (guint i = 600; i < 6400; i++)
    g_string_append_printf (words, "s(a, b)\t%s\n", i % 2 == 0 ? "good" : "bad");

  g_autoptr (EspDataset) many_sentences = esp_test_read (words->str);
  g_autoptr (EspDataset) documents = esp_test_read (g_string_append (wide, ")\ty\n")->str);
  g_autoptr (EspDataset) molecules = esp_test_read ("smiles,y\nCCO,1.5\nCCC,2\n");
  g_autoptr (EspDataset) formulas = generate ("boolean", 50, 1, 4, 1);

  assert_chosen (few_sentences, "", "model=tree-lstm case=fold symbol-decay=9 optimizer=adagrad epochs=30");
  assert_chosen (few_sentences, "dropout=0 optimizer=adam", "dropout=0 optimizer=adam rate=0.01");
  assert_chosen (many_sentences, "", "model=tree-lstm anneal=0 epochs=21 patience=11");
  assert_chosen (many_sentences, "model=folding", "rate=0.07 epochs=21");
  assert_chosen (documents, "", "model=tree-lstm binarise=sibling");
  assert_chosen (documents, "children=sum", "binarise=none");
  assert_chosen (molecules, "", "model=folding molecules=atoms children=sum");
  assert_chosen (molecules, "model=lraam", "molecules=written");
  assert_chosen (formulas, "", "model=folding dim=8 dropout=0 average=0 symbol-decay=0");

  g_autoptr (EspDataset) vectors = esp_test_read ("the0{0.5, 1}\n");
  g_autoptr (EspSettings) none = esp_settings_new ();
  g_autoptr (EspProblem) with_vectors =
      esp_problem_new (&(EspData){ .sets[ESP_TRAIN] = few_sentences, .vectors = vectors }, none, NULL);
  g_assert_cmpstr (esp_settings_get (with_vectors->settings, "symbol-decay"), ==, "0");
}

static double
answer (const EspSnapshot *run, const char *trees, guint index)
{
  g_autoptr (EspDataset) dataset = esp_test_read (trees);
  g_autoptr (EspExamples) examples = esp_problem_bind (run->problem, dataset, NULL);
  g_autoptr (EspPass) pass = esp_pass_new (run->problem->net, ESP_PASS_PREDICT, 100, 100);

  pass->weights = run->weights->values;
  esp_pass_load (pass, examples, &index, 1);
  esp_pass_encode (pass);
  esp_objective_answer (pass);
  return esp_objective_get_answer (pass, 0).number;
}

static EspSnapshot *
start_on (const char *table, const char *settings)
{
  g_autoptr (EspDataset) dataset = esp_test_read (table);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);

  return esp_snapshot_new (problem);
}

static void
test_letter_case (void)
{
  static const char table[] = "tree\ttarget\nf(Ärger, b)\t1.5\nf(b, b)\t2\n";
  g_autoptr (EspSnapshot) folded = start_on (table, "case=fold"), kept = start_on (table, "case=keep");

  g_assert_cmpfloat (answer (folded, "F(ärger, B)\n", 0), ==, answer (folded, "f(Ärger, b)\n", 0));
  g_assert_cmpfloat (answer (kept, "F(ärger, B)\n", 0), !=, answer (kept, "f(Ärger, b)\n", 0));
}

static void
test_wider_at_prediction (void)
{
  g_autoptr (EspSnapshot) run = start_on ("tree\ttarget\nf(a, b)\t1.5\nf(c, d)\t2\n", "");

  g_assert_cmpfloat (answer (run, "f(a, b, c, d)\n", 0), ==, answer (run, "f(a, f(b, f(c, d)))\n", 0));
  g_assert_cmpfloat (answer (run, "f(a, b, c, d)\n", 0), !=, answer (run, "f(a, b, d, c)\n", 0));
}

/* A recurrent network reads a tree as a chain, and must do so in one way, whatever else is in the file. */
static void
test_company_changes_nothing (void)
{
  static const char *const tables[] = { "tree\ttarget\nf(a, b)\t1.5\ng(a)\t2\n",
                                        "tree\ttarget\nf(g(b))\t1.5\ng(a)\t2\n" };

  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      g_autoptr (EspSnapshot) run = start_on (tables[i], "model=recurrent activation=tanh");

      g_assert_cmpfloat (answer (run, "f(g(a))\n", 0), ==, answer (run, "f(g(a))\nf(a, b)\n", 0));
    }
}

/* Formulas repeat their small subtrees, so a batch has fewer rows than nodes. */
static void
test_shared_subtrees (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 40, 3, 5, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspPass) pass = esp_pass_new (problem->net, ESP_PASS_TRAIN, 5000, 5000);

  esp_pass_load (pass, problem->sets[ESP_TRAIN], problem->sets[ESP_TRAIN]->indices, 40);
  g_assert_cmpuint (pass->plan.n_rows, <, dataset->nodes->len / 2);
  assert_gradient_matches_differences (problem, 0);
}

static void
test_dropout_gradient (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = esp_test_read ("(3 (2 a) (4 (1 b) (2 c)))\n(1 (1 b) (2 (2 a) (3 d)))\n");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);

  assert_gradient_matches_differences (problem, 7);
}

static void
test_dropout_only_in_training (void)
{
  g_autoptr (EspDataset) dataset = generate ("fuzzy", 40, 1, 3, 1);
  g_autoptr (EspProblem) with = esp_test_problem (dataset, "dropout=0.5 epochs=1");
  g_autoptr (EspProblem) without = esp_test_problem (dataset, "dropout=0 epochs=1");
  g_autoptr (EspSnapshot) first = train (with), second = train (without);

  g_assert_cmpfloat (esp_snapshot_get_epoch (first, 0)->scores[ESP_TRAIN].loss, ==,
                     esp_snapshot_get_epoch (second, 0)->scores[ESP_TRAIN].loss);
  g_assert_cmpfloat (first->weights->values[0], !=, second->weights->values[0]);
}

/* A tree without a target gives its symbol no gradient, so only the decay changes that symbol's vector. */
static void
test_symbol_decay (void)
{
  g_autoptr (GString) table = g_string_new ("tree\ttarget\nrare\t\n");

  for (guint i = 1; i < 40; i++)
    g_string_append_printf (table, "f(a, b)\t%u.5\n", i % 3);

  g_autoptr (EspSnapshot) start = start_on (table->str, "rate=0.1 symbol-decay=4 anneal=0 batch=2 epochs=3");
  g_autoptr (EspSnapshot) end = esp_run_to_end (start, NULL, NULL, NULL);
  const EspNet *net = start->problem->net;
  const EspTensor *symbols = esp_net_get_tensor (net, net->table);
  const gsize row = symbols->offset + esp_names_find (net->schema.input.symbols, "rare") * symbols->columns;

  for (gsize i = row; i < row + symbols->columns; i++)
    g_assert_cmpfloat_with_epsilon (end->weights->values[i] / start->weights->values[i], exp (-0.1 * 4 * 3),
                                    1e-5);
}

static void
test_average_goes_on_after_saving (void)
{
  g_autoptr (EspDataset) dataset = generate ("fuzzy", 60, 1, 3, 1);
  g_autoptr (EspProblem) whole =
      esp_test_problem (dataset, "average=2 dropout=0.2 symbol-decay=3 anneal=0 epochs=8");
  g_autoptr (EspProblem) half =
      esp_test_problem (dataset, "average=2 dropout=0.2 symbol-decay=3 anneal=0 epochs=4");
  g_autoptr (EspSnapshot) straight = train (whole);
  g_autoptr (EspProject) project = esp_project_new ();
  g_autofree char *path = esp_test_file ("half.espalier", NULL);

  esp_data_copy (&project->data, &half->data);
  project->snapshot = train (half);
  g_assert_true (esp_project_save (project, path, NULL));

  g_autoptr (EspProject) opened = esp_project_load (path, NULL);
  esp_snapshot_tune (opened->snapshot, whole->settings);

  g_autoptr (EspSnapshot) resumed = esp_run_to_end (opened->snapshot, NULL, NULL, NULL);
  assert_same_weights (esp_snapshot_get_final_weights (resumed), esp_snapshot_get_final_weights (straight));
  g_assert_cmpfloat (esp_snapshot_get_final_weights (straight)->values[0], !=, straight->weights->values[0]);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/defaults/rules", test_rules);
  g_test_add_func ("/defaults/letter-case", test_letter_case);
  g_test_add_func ("/defaults/wider-at-prediction", test_wider_at_prediction);
  g_test_add_func ("/defaults/company-changes-nothing", test_company_changes_nothing);
  g_test_add_data_func ("/shared-subtrees/folding", "dim=3", test_shared_subtrees);
  g_test_add_data_func ("/shared-subtrees/tree-lstm", "model=tree-lstm dim=2", test_shared_subtrees);
  g_test_add_data_func ("/dropout/gradient-at-nodes", "dim=4 embed=4 dropout=0.3", test_dropout_gradient);
  g_test_add_data_func ("/dropout/gradient-at-roots",
                        "model=tree-lstm dim=4 embed=4 dropout=0.3 targets=root", test_dropout_gradient);
  g_test_add_func ("/symbol-decay", test_symbol_decay);
  g_test_add_func ("/dropout/only-in-training", test_dropout_only_in_training);
  g_test_add_func ("/average/goes-on-after-saving", test_average_goes_on_after_saving);
  return g_test_run ();
}
