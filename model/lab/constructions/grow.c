/* Follows the proof of the survey's Theorem 9: h finds the interval of the input and answers with the code of
 * one tree for each interval, which g decodes. */
#include "lab/constructions/grow.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/random.h"
#include "lab/circuits/slots.h"
#include "lab/trials.h"
#include "notation/term.h"

#define LEFT_SHARE 0.6
#define N_TRIALS 1000

/* No input makes a higher tree than this. */
#define HEIGHT 4
#define N_SLOTS ((1 << HEIGHT) - 1)

static const EspSlots slots = { 2, HEIGHT, 1 };

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "input", N_("Input"),
    N_("The number x from which the trees grow"), ESP_REAL ("3", ESP_GROW_LEAST, ESP_GROW_GREATEST) },
  &(const EspSetting){ "intervals", N_("Intervals"),
    N_("How many equal intervals the constructed network cuts the inputs into"), ESP_WHOLE ("32", 1, 1024) },
  &(const EspSetting){ "accuracy", N_("Accuracy ε"),
    N_("A tree counts as right if it has the right shape, and no label is further off than this"),
    ESP_REAL ("0.1", 0.001, 1) },
  &(const EspSetting){ "count", N_("Examples"),
    N_("How many random inputs the other network is trained on"), ESP_WHOLE ("400", 10, 1e4) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long the other network is trained; 0 leaves it out"), ESP_WHOLE ("200", 0, 1e5) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "from", N_("From") }, { "to", N_("To") }, { "tree", N_("Tree") }, { NULL } };
/* clang-format on */

static EspLabel
make_label (EspBuilder *builder, const double *number, gconstpointer data)
{
  EspLabel label = esp_builder_label (builder, "");

  esp_builder_add_value (builder, &label, *number, NULL);
  return label;
}

/* Returns: (transfer full): F (@input). */
static EspDataset *
grow_tree (double input)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  double pending[3 * HEIGHT] = { input }; /* labels that are still to come; a 0 closes a node */

  for (guint n_pending = 1; n_pending > 0;)
    {
      const double label = pending[--n_pending];

      if (label == 0)
        {
          esp_builder_close (builder, NULL);
          continue;
        }
      esp_builder_open (builder, make_label (builder, &label, NULL), NULL);
      pending[n_pending++] = 0;
      if (label > 1)
        {
          pending[n_pending++] = (1 - LEFT_SHARE) * label;
          pending[n_pending++] = LEFT_SHARE * label;
        }
    }
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

static double
get_label (const EspTree *tree, guint node)
{
  return tree->nodes[node].n_values > 0 ? *esp_tree_get_values (tree, node) : NAN;
}

/* Returns: (transfer full): the tree as a term, with its labels rounded to three places. */
static char *
write_rounded (const EspDataset *dataset)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspTree tree = esp_dataset_get_tree (dataset, 0);
  g_auto (EspWalk) walk = { .tree = &tree, .top = esp_tree_root (&tree) };

  while (esp_walk_next (&walk))
    {
      const double label = round (1000 * get_label (&tree, walk.node)) / 1000;

      for (guint i = 0; walk.entering && i < walk.nils_before; i++)
        esp_builder_push_nil (builder, NULL);
      if (walk.entering)
        esp_builder_open (builder, make_label (builder, &label, NULL), NULL);
      else
        esp_builder_close (builder, NULL);
    }
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree rounded = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_term_to_string (&rounded);
}

static double
get_border (guint interval, guint n_intervals)
{
  return ESP_GROW_LEAST + (ESP_GROW_GREATEST - ESP_GROW_LEAST) * interval / n_intervals;
}

/* Each interval but the first has a step neuron at its left end. Its weights to the outputs are the changes
 * from the previous interval's code to its own. */
static void
construct (EspGrow *self, guint n_intervals)
{
  g_autoptr (EspCircuit) f = NULL;
  g_autofree double *codes = g_new (double, (gsize) n_intervals * 2 * N_SLOTS);

  esp_slots_build (&slots, &f, &self->g);

  const gsize dim = f->n_outputs;
  self->outcome.columns = columns;
  self->h = esp_circuit_new (f->n_outputs, 0);
  esp_circuit_add (self->h, ESP_UNIT_INPUT, NULL);
  for (guint i = 0; i < n_intervals; i++)
    {
      const double from = get_border (i, n_intervals), to = get_border (i + 1, n_intervals);
      g_autoptr (EspDataset) middle = grow_tree ((from + to) / 2);
      const EspTree tree = esp_dataset_get_tree (middle, 0);
      g_autofree char *term = write_rounded (middle);
      double labels[N_SLOTS];

      for (guint node = 0; node < tree.n_nodes; node++)
        labels[node] = get_label (&tree, node);

      g_autofree double *all = esp_slots_encode (&slots, f, &tree, labels);
      memcpy (codes + i * dim, all + esp_tree_root (&tree) * dim, dim * sizeof (double));
      esp_outcome_add_row (&self->outcome, "[ffs]", from, to, term);
      if (i == 0)
        continue;
      esp_circuit_add (self->h, ESP_UNIT_STEP, NULL);
      esp_circuit_link (self->h, 0, 1);
      esp_circuit_link (self->h, ESP_BIAS, -from);
    }
  for (gsize entry = 0; entry < dim; entry++)
    {
      esp_circuit_add (self->h, ESP_UNIT_LINEAR, NULL);
      esp_circuit_link (self->h, ESP_BIAS, codes[entry]);
      for (guint i = 1; i < n_intervals; i++)
        esp_circuit_link (self->h, i, codes[i * dim + entry] - codes[(i - 1) * dim + entry]);
    }
}

static EspDataset *
run_construction (const EspGrow *self, double input)
{
  g_autofree double *activity = g_new (double, self->h->units->len);

  activity[0] = input;
  esp_circuit_run (self->h, activity);
  return esp_slots_decode (&slots, self->g, activity + esp_circuit_first_output (self->h), make_label, NULL);
}

/* Returns: (transfer full): a leaf for each of @inputs, with F as its target if @solved. */
static EspDataset *
make_questions (const double *inputs, guint count, gboolean solved)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_set_tree_targets (builder, solved);
  for (guint i = 0; i < count; i++)
    {
      g_autoptr (EspDataset) answer = solved ? grow_tree (inputs[i]) : NULL;
      g_autofree char *term = solved ? write_rounded (answer) : NULL;

      esp_builder_push (builder, make_label (builder, &inputs[i], NULL), 0, NULL);
      esp_builder_end_tree (builder, term, NULL);
    }
  return esp_builder_finish (builder);
}

static EspSnapshot *
train (const EspBenchInput *input, GError **error)
{
  const guint count = esp_settings_get_whole (input->settings, "count"),
              epochs = esp_settings_get_whole (input->settings, "epochs");
  const guint seed = esp_settings_get_whole (input->settings, "seed");
  g_autoptr (GRand) random = esp_random_new (seed, ESP_STREAM_EXAMPLES, 0);
  g_autofree double *inputs = g_new (double, count);

  for (guint i = 0; i < count; i++)
    inputs[i] = g_rand_double_range (random, ESP_GROW_LEAST, ESP_GROW_GREATEST);

  g_autoptr (EspDataset) questions = make_questions (inputs, count, TRUE);
  return esp_trial_train (
      &(EspTraining){ questions, input->progress, 0, 0.9, .memory = input }, error,
      "model=folding dim=16 decoder-dim=16 optimizer=adam rate=0.01 batch=16 epochs=%u anneal=%u seed=%u",
      epochs, epochs / 5, seed);
}

/* The survey's distance: the largest between two labels, for trees of one shape. */
static double
measure_error (const EspDataset *wanted, const EspDataset *grown)
{
  const EspTree first = esp_dataset_get_tree (wanted, 0), second = esp_dataset_get_tree (grown, 0);
  double worst = first.n_nodes == second.n_nodes ? 0 : INFINITY;

  for (guint node = 0; isfinite (worst) && node < first.n_nodes; node++)
    {
      const gboolean same_place = first.nodes[node].parent == second.nodes[node].parent
                                  && first.nodes[node].slot == second.nodes[node].slot;
      const double difference = fabs (get_label (&first, node) - get_label (&second, node));

      worst = same_place && !isnan (difference) ? MAX (worst, difference) : INFINITY;
    }
  return worst;
}

/* @answer: (nullable): the trained network's term. Fills @trees, which the caller frees. */
static EspGrowthTrial
try_input (const EspGrow *self, double input, const char *answer, EspDataset *trees[ESP_N_GROWERS])
{
  EspGrowthTrial trial = { input };

  trees[ESP_GROWN_WANTED] = grow_tree (input);
  trees[ESP_GROWN_CONSTRUCTED] = run_construction (self, input);
  trees[ESP_GROWN_TRAINED] = answer != NULL ? esp_term_parse (answer, NULL) : NULL;
  for (EspGrower grower = 0; grower < ESP_N_GROWERS; grower++)
    {
      trial.sizes[grower] = trees[grower] != NULL ? trees[grower]->max_size : 0;
      trial.errors[grower] =
          trees[grower] != NULL ? measure_error (trees[ESP_GROWN_WANTED], trees[grower]) : INFINITY;
    }
  return trial;
}

static void
free_trees (EspDataset *trees[ESP_N_GROWERS])
{
  for (EspGrower grower = 0; grower < ESP_N_GROWERS; grower++)
    g_clear_pointer (&trees[grower], esp_dataset_unref);
}

/* One random input from each of N_TRIALS equal parts of the range, and then the chosen input. */
static gboolean
try_inputs (EspGrow *self, const EspSnapshot *network, const EspBenchInput *input, GError **error)
{
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 1);
  double inputs[N_TRIALS + 1];

  for (guint i = 0; i < N_TRIALS; i++)
    inputs[i] = g_rand_double_range (random, get_border (i, N_TRIALS), get_border (i + 1, N_TRIALS));
  inputs[N_TRIALS] = esp_settings_get_real (input->settings, "input");

  g_autoptr (EspDataset) questions = make_questions (inputs, N_TRIALS + 1, FALSE);
  g_autoptr (EspAnswers) answers = network != NULL ? esp_trial_ask (network, questions, error) : NULL;
  if (network != NULL && answers == NULL)
    return FALSE;
  self->trials = g_array_new (FALSE, FALSE, sizeof (EspGrowthTrial));
  for (guint i = 0; i <= N_TRIALS; i++)
    {
      free_trees (self->trees);
      self->chosen = try_input (self, inputs[i],
                                answers != NULL ? g_ptr_array_index (answers->texts, i) : NULL, self->trees);
      if (i < N_TRIALS)
        g_array_append_val (self->trials, self->chosen);
    }
  return TRUE;
}

static json_t *
measure_misses (const EspGrow *self, EspGrower grower)
{
  const double accuracy = esp_settings_get_real (self->outcome.settings, "accuracy");
  double n_missed = 0;

  for (guint i = 0; i < self->trials->len; i++)
    n_missed += g_array_index (self->trials, EspGrowthTrial, i).errors[grower] > accuracy;
  return grower < self->n_growers ? json_real (n_missed / self->trials->len) : NULL;
}

static void
report (EspGrow *self)
{
  static const char *const keys[] = { "wanted", "constructed", "trained" };
  const char *const titles[] = { _ ("The function’s value"), _ ("Constructed"), _ ("Trained") };
  EspOutcome *outcome = &self->outcome;

  for (EspGrower grower = 0; grower < ESP_N_GROWERS; grower++)
    {
      g_autofree char *term = self->trees[grower] != NULL ? write_rounded (self->trees[grower]) : NULL;

      esp_outcome_add_fact (outcome, keys[grower], titles[grower], term != NULL ? json_string (term) : NULL);
    }
  esp_outcome_add_fact (outcome, "head_neurons", _ ("Neurons in h"),
                        json_integer (esp_circuit_count_neurons (self->h)));
  esp_outcome_add_fact (outcome, "decoder_neurons", _ ("Neurons in g"),
                        json_integer (esp_circuit_count_neurons (self->g)));
  esp_outcome_add_fact (outcome, "inputs", _ ("Random inputs"), json_integer (self->trials->len));
  esp_outcome_add_fact (outcome, "constructed_missed", _ ("Share wrong, constructed"),
                        measure_misses (self, ESP_GROWN_CONSTRUCTED));
  esp_outcome_add_fact (outcome, "trained_missed", _ ("Share wrong, trained"),
                        measure_misses (self, ESP_GROWN_TRAINED));
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspGrow *self = (EspGrow *) outcome;
  const gboolean trains = esp_settings_get_whole (input->settings, "epochs") > 0;
  g_autoptr (EspSnapshot) network = trains ? train (input, error) : NULL;

  if (trains && network == NULL)
    return FALSE;
  self->n_growers = trains ? ESP_N_GROWERS : ESP_GROWN_TRAINED;
  construct (self, esp_settings_get_whole (input->settings, "intervals"));
  if (!try_inputs (self, network, input, error))
    return FALSE;
  report (self);
  return TRUE;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  json_object_set_new (object, "head", esp_circuit_describe (((const EspGrow *) outcome)->h));
  json_object_set_new (object, "decoder", esp_circuit_describe (((const EspGrow *) outcome)->g));
}

static void
clear (EspOutcome *outcome)
{
  EspGrow *self = (EspGrow *) outcome;

  g_clear_pointer (&self->h, esp_circuit_free);
  g_clear_pointer (&self->g, esp_circuit_free);
  g_clear_pointer (&self->trials, g_array_unref);
  free_trees (self->trees);
}

/* clang-format off */
const EspBench esp_bench_grow = {
  .name = "grow",
  .title = N_("From numbers to trees"),
  .summary = N_("Build a network that grows a tree from a number, beside a trained one"),
  .source = N_("Hammer, “Recurrent networks for structured data”, Theorem 9"),
  .theorem = N_("Take a measurable function F from vectors to trees, a distribution of inputs, and any ε "
                "and δ above 0. Then there are a feedforward network and a decoder that give the shape of "
                "F(x), and its labels to within ε, for all inputs but a share below δ. In general the "
                "decoder is exponential in the height. Here F splits each label above 1 into 60% and 40%, "
                "and x is uniform."),
  .sliders = { { "input", 0.01 }, { "intervals", 0.25, TRUE } },
  .settings = settings,
  .size = sizeof (EspGrow), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
