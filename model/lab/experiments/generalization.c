/* The bench generalization: training and test error against the size of the sample and the trees' height. */
#include <glib/gi18n.h>
#include <math.h>

#include "lab/automaton.h"
#include "lab/trials.h"

#define MAX_HEIGHT 12
#define TEST_TREES 1000
#define BATCH 16

enum
{
  TRAIN_ERROR,
  TEST_ERROR,
  GAP,
  N_FIGURES
};

typedef struct
{
  const EspBenchInput *input;
  const EspAutomaton *boolean;
  guint heights[ESP_MAX_HIDDEN_LAYERS], sizes[ESP_MAX_HIDDEN_LAYERS];
  guint n_heights, n_sizes, n_seeds;
  double *figures; /* [height, size, seed, N_FIGURES] */
} Sweep;

/* clang-format off */
static const EspChoice tasks[] = {
  { "value", N_("A formula’s value") }, { "mirror", N_("Its mirror image") }, { NULL } };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "task", N_("Task"),
    N_("What to answer for a Boolean formula: a class, or a tree, whose error is the tree distance D"),
    ESP_ONE_OF ("value", tasks) },
  &(const EspSetting){ "sizes", N_("Trees"),
    N_("The numbers of training trees to try, with commas between"), ESP_LIST ("16,32,64,128,256,512") },
  &(const EspSetting){ "heights", N_("Heights"),
    N_("The greatest heights of the trees to try, with commas between"), ESP_LIST ("3,5,7") },
  &(const EspSetting){ "dim", N_("Code size"),
    N_("The code size of every network; 0 takes 8 for values and 32 for trees"), ESP_AUTOMATIC (256) },
  &(const EspSetting){ "batches", N_("Batches"),
    N_("How many batches of 16 trees each network is trained on"), ESP_WHOLE ("1000", 1, 1e6) },
  &esp_bench_seeds, &esp_bench_seed, &esp_bench_threads,
  NULL };
static const EspColumn columns[] = {
  { "height", N_("Height") }, { "size", N_("Training trees") },
  { "train_error", N_("Training error") }, { "train_error_sd", N_("±") },
  { "test_error", N_("Test error") }, { "test_error_sd", N_("±") },
  { "gap", N_("Gap") }, { "gap_sd", N_("±") }, { NULL } };
/* clang-format on */

/* Read backward, post-order is the prefix order of the mirror image. */
static char *
mirror (const EspTree *tree, guint index, gconstpointer data)
{
  GString *term = g_string_new (NULL);

  for (guint node = tree->n_nodes; node-- > 0;)
    {
      guint done = node;

      g_string_append (term, esp_tree_get_symbol (tree, node));
      if (tree->nodes[node].size > 1)
        {
          g_string_append_c (term, '(');
          continue;
        }
      for (; tree->nodes[done].parent != ESP_NONE && tree->nodes[done].slot == 0;
           done = tree->nodes[done].parent)
        g_string_append_c (term, ')');
      g_string_append (term, tree->nodes[done].parent != ESP_NONE ? ", " : "");
    }
  return g_string_free (term, FALSE);
}

static gboolean
measure (const EspSnapshot *network, const EspDataset *trees, double *mean, GError **error)
{
  g_autoptr (EspAnswers) answers = esp_trial_ask (network, trees, error);

  if (answers != NULL)
    *mean = esp_spread (answers->errors, answers->count, 1).mean;
  return answers != NULL;
}

/* Training and test trees are drawn independently from one distribution, as the theorems assume. */
static gboolean
try_sample (guint trial, gpointer data, GError **error)
{
  const Sweep *self = data;
  const EspSettings *chosen = self->input->settings;
  const gboolean trees = esp_settings_is (chosen, "task", "mirror");
  const guint seed = esp_settings_get_whole (chosen, "seed") + trial % self->n_seeds,
              dim = esp_settings_get_whole (chosen, "dim");
  const guint size = self->sizes[trial / self->n_seeds % self->n_sizes],
              height = self->heights[trial / self->n_seeds / self->n_sizes];
  const guint epochs = MAX (1, esp_settings_get_whole (chosen, "batches") / ((size + BATCH - 1) / BATCH));
  g_autoptr (GRand) random = esp_random_new (seed, ESP_STREAM_EXAMPLES, height);
  g_autoptr (GArray) kinds = esp_automaton_get_kinds (self->boolean);
  EspSampling sampling = {
    kinds, ESP_GROW_RANDOM, TEST_TREES, 1, height, FALSE, trees ? mirror : esp_automaton_label, self->boolean,
    trees
  };
  g_autoptr (EspDataset) test = esp_sample (&sampling, random);

  sampling.count = size;

  g_autoptr (EspDataset) train = esp_sample (&sampling, random);
  g_autoptr (EspSnapshot) network =
      esp_trial_train (&(EspTraining){ train, self->input->progress }, error,
                       "model=folding dim=%u decoder-dim=%u target-kind=class optimizer=adam rate=0.01 "
                       "batch=%u epochs=%u anneal=%u seed=%u",
                       dim > 0 ? dim
                       : trees ? 32
                               : 8,
                       dim > 0 ? dim : 32, BATCH, epochs, epochs / 2, seed);
  double *figures = self->figures + (gsize) trial * N_FIGURES;

  if (network == NULL || !measure (network, train, &figures[TRAIN_ERROR], error)
      || !measure (network, test, &figures[TEST_ERROR], error))
    return FALSE;
  figures[GAP] = figures[TEST_ERROR] - figures[TRAIN_ERROR];
  return TRUE;
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  g_autoptr (EspAutomaton) boolean = esp_automaton_parse ("", esp_boolean_rules, NULL);
  Sweep sweep = { input, boolean, .n_seeds = esp_settings_get_whole (input->settings, "seeds") };

  sweep.n_heights = esp_settings_get_widths (input->settings, "heights", sweep.heights);
  sweep.n_sizes = esp_settings_get_widths (input->settings, "sizes", sweep.sizes);
  for (guint i = 0; i < sweep.n_heights; i++)
    if (sweep.heights[i] < 2 || sweep.heights[i] > MAX_HEIGHT)
      return esp_fail (error, ESP_ERROR_USAGE, _ ("--heights takes numbers from 2 to %u"), MAX_HEIGHT);
  for (guint i = 0; i < sweep.n_sizes; i++)
    if (sweep.sizes[i] < 8)
      return esp_fail (error, ESP_ERROR_USAGE, _ ("--sizes takes numbers from 8 upward"));

  const guint n_rows = sweep.n_heights * sweep.n_sizes;
  const guint n_trials = n_rows * sweep.n_seeds;
  const gsize n_figures = (gsize) n_trials * N_FIGURES;
  g_autofree double *figures = sweep.figures = g_new (double, n_figures);
  if (!esp_trials_run (&(EspTrials){ n_trials, try_sample, &sweep, figures, n_figures }, input, error))
    return FALSE;

  esp_outcome_add_fact (outcome, "measure", _ ("Errors are"),
                        json_string (esp_settings_is (input->settings, "task", "mirror")
                                         ? N_ ("distance")
                                         : N_ ("share wrong")));
  esp_outcome_add_fact (outcome, "test_trees", _ ("Test trees"), json_integer (TEST_TREES));
  esp_outcome_add_fact (outcome, "seeds", _ ("Repeats"), json_integer (sweep.n_seeds));
  outcome->columns = columns;
  for (gsize i = 0; i < n_rows; i++)
    {
      json_t *row = json_pack ("[ii]", sweep.heights[i / sweep.n_sizes], sweep.sizes[i % sweep.n_sizes]);

      for (guint figure = 0; figure < N_FIGURES; figure++)
        esp_spread_append (
            row, esp_spread (figures + i * sweep.n_seeds * N_FIGURES + figure, sweep.n_seeds, N_FIGURES));
      json_array_append_new (outcome->rows, row);
    }
  return TRUE;
}

/* clang-format off */
const EspBench esp_bench_generalization = {
  .name = "generalization",
  .title = N_("Generalization"),
  .summary = N_("Measure the gap between training and test error against sample size and height"),
  .source = N_("Hammer, “Recurrent networks for structured data”, Theorems 10 to 12"),
  .theorem = N_("For trees of unlimited height, in general no bound on the number of examples holds for "
                "every distribution. But if the examples are drawn independently from one distribution, "
                "and the architecture is fixed with a standard activation function, the training error "
                "approaches the true error with high probability. The bounds need either the probability "
                "of high trees, known in advance, or the greatest height in the sample. Where the answers "
                "are trees, the survey assumes logistic neurons and its distance D."),
  .is_experiment = TRUE,
  .settings = settings,
  .size = sizeof (EspOutcome), .run = run,
};
/* clang-format on */
