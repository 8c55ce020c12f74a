/* Copies a tree into a vector and back, and measures the worst error of an h on such vectors. */
#include "lab/constructions/vector-code.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/sample.h"
#include "notation/term.h"

#define MAX_NODES 500
#define MAX_HEAD_ENTRIES 512
#define TRIAL_TREES 1000
#define TABLE_HEIGHT 10

/* clang-format off */
static const EspChoice functions[] = {
  { "products", N_("Σ parent × child") }, { "squares", N_("Σ label²") }, { "sine", N_("sin Σ label") }, { NULL } };
static const EspSetting function_setting = { "function", N_("Function"),
  N_("The continuous function of the labels that h approximates"), ESP_ONE_OF ("products", functions) };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "height", N_("Greatest height"),
    N_("The code has room for every tree up to this height; 0 takes the tree’s own"), ESP_AUTOMATIC (500) },
  &esp_bench_fan_out,
  &function_setting,
  &(const EspSetting){ "pieces", N_("Pieces in h"),
    N_("How many ramp neurons h has for each term of the function"), ESP_WHOLE ("16", 1, ESP_MAX_PIECES) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "height", N_("Height") }, { "prefix_length", N_("Prefix vector") }, { "dim", N_("Code size") },
  { "encoder_neurons", N_("Neurons in f") }, { "encoder_weights", N_("Weights in f") },
  { "decoder_neurons", N_("Neurons in g") }, { "decoder_weights", N_("Weights in g") }, { NULL } };
/* clang-format on */

/* If all symbols are numbers, each is represented by its value. Otherwise each is represented by its index,
 * from 1. */
static double
number_symbol (const EspDataset *dataset, guint symbol)
{
  double value;

  for (guint i = 0; i < esp_names_count (dataset->symbols); i++)
    if (!esp_parse_number (esp_names_get (dataset->symbols, i), &value))
      return symbol + 1;
  return g_ascii_strtod (esp_names_get (dataset->symbols, symbol), NULL);
}

static void
read_labels (EspVectorCode *self)
{
  self->labels = g_new0 (double, (gsize) self->tree.n_nodes * self->label_width);
  for (guint node = 0; node < self->tree.n_nodes; node++)
    {
      double *label = self->labels + (gsize) node * self->label_width;

      label[0] = number_symbol (self->dataset, self->tree.nodes[node].symbol);
      for (guint v = 0; v < self->tree.nodes[node].n_values; v++)
        label[1 + v] = esp_tree_get_values (&self->tree, node)[v];
    }
}

/* Finds the label of the typed tree that has these numbers. Only a wrong decoder would produce "?". */
static EspLabel
find_label (EspBuilder *builder, const double *numbers, gconstpointer bench)
{
  const EspVectorCode *self = bench;
  guint node = 0;

  for (guint v = 0; node < self->tree.n_nodes && v < self->label_width;)
    if (self->labels[node * self->label_width + v] == numbers[v])
      v++;
    else
      {
        node++;
        v = 0;
      }
  return node < self->tree.n_nodes ? esp_builder_copy_label (builder, &self->tree, node)
                                   : esp_builder_label (builder, "?");
}

static const double *
get_root_code (const EspVectorCode *self)
{
  return self->codes + (gsize) esp_tree_root (&self->tree) * self->f->n_outputs;
}

static char *
decode (const EspVectorCode *self)
{
  g_autoptr (EspDataset) decoded =
      esp_slots_decode (&self->problem.slots, self->g, get_root_code (self), find_label, self);
  const EspTree tree = esp_dataset_get_tree (decoded, 0);

  return esp_term_to_string (&tree);
}

/* Every second tree is complete, because the errors of its many terms add up most. */
static void
draw_trials (EspVectorCode *self, GRand *random)
{
  const EspRidgeProblem *problem = &self->problem;
  g_autoptr (GArray) kinds = esp_kinds_new ();

  esp_kinds_add (kinds, "", 0);
  esp_kinds_add (kinds, "", (1u << MIN (self->fan_out, ESP_MAX_PLACES)) - 1);
  self->trials = g_array_new (FALSE, FALSE, sizeof (double));
  for (guint t = 0; t < CLAMP (TRIAL_TREES * 16 / self->n_slots, 100, TRIAL_TREES); t++)
    {
      const gboolean complete = t % 2 == 0;
      g_autoptr (EspDataset) shape =
          esp_sample (&(EspSampling){ kinds, complete ? ESP_GROW_COMPLETE : ESP_GROW_RANDOM, 1,
                                      complete ? self->height : 1, self->height },
                      random);
      const EspTree tree = esp_dataset_get_tree (shape, 0);
      g_autofree double *labels = g_new (double, (gsize) tree.n_nodes * self->label_width);

      for (guint i = 0; i < tree.n_nodes * self->label_width; i++)
        labels[i] = g_rand_double_range (random, -problem->range, problem->range);

      g_autofree double *codes = esp_slots_encode (&problem->slots, self->f, &tree, labels);
      const double wanted = esp_ridge_evaluate (problem, &tree, labels);
      g_array_append_vals (self->trials, codes + (gsize) esp_tree_root (&tree) * self->f->n_outputs,
                           self->f->n_outputs);
      g_array_append_val (self->trials, wanted);
    }
}

static double
run_head (const EspCircuit *h, const double *code)
{
  g_autofree double *activity = g_new (double, h->units->len);

  memcpy (activity, code, h->n_inputs * sizeof (double));
  esp_circuit_run (h, activity);
  return activity[esp_circuit_first_output (h)];
}

double
esp_vector_code_try_scaled (const EspVectorCode *self, double factor, double *wanted)
{
  const gsize count = (gsize) self->tree.n_nodes * self->label_width;
  g_autofree double *labels = g_memdup2 (self->labels, count * sizeof (double));

  for (gsize i = self->problem.entry; i < count; i += self->label_width)
    labels[i] *= factor;
  *wanted = esp_ridge_evaluate (&self->problem, &self->tree, labels);

  g_autofree double *codes = esp_slots_encode (&self->problem.slots, self->f, &self->tree, labels);
  return run_head (self->h, codes + (gsize) esp_tree_root (&self->tree) * self->f->n_outputs);
}

EspHeadErrors
esp_vector_code_try_head (const EspVectorCode *self, guint n_pieces, const EspProgress *progress)
{
  EspHeadErrors errors = { 0 };
  g_autoptr (EspCircuit) h = esp_ridge_net_new (&self->problem, n_pieces, &errors.bound);
  const guint stride = h->n_inputs + 1, n_trees = self->trials->len / stride;

  errors.n_neurons = esp_circuit_count_neurons (h);
  for (gsize t = 0; t < n_trees && !esp_progress_is_cancelled (progress); t++)
    {
      const double *trial = &g_array_index (self->trials, double, t *stride);
      const double error = fabs (run_head (h, trial) - trial[h->n_inputs]);

      errors.worst = MAX (errors.worst, error);
      errors.mean += error / n_trees;
    }
  return errors;
}

/* The function reads a label's first real value if there are any, and else the number of its symbol. The
 * compact set is the smallest interval with whole ends around 0 that holds the typed tree's labels. */
static void
add_head (EspVectorCode *self, const EspBenchInput *input)
{
  EspOutcome *outcome = &self->outcome;
  EspRidgeProblem *problem = &self->problem;
  const guint n_pieces = esp_settings_get_whole (input->settings, "pieces");
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 0);
  double bound;

  problem->function = esp_settings_get_choice (input->settings, &function_setting);
  problem->entry = self->label_width > 1;
  problem->range = 1;
  for (gsize node = 0; node < self->tree.n_nodes; node++)
    problem->range =
        MAX (problem->range, ceil (fabs (self->labels[node * self->label_width + problem->entry])));
  if (self->f->n_outputs > MAX_HEAD_ENTRIES || problem->range > G_MAXFLOAT)
    return;
  self->h = esp_ridge_net_new (problem, n_pieces, &bound);
  draw_trials (self, random);

  const EspHeadErrors errors = esp_vector_code_try_head (self, n_pieces, input->progress);
  esp_outcome_add_fact (outcome, "head_neurons", _ ("Neurons in h"), json_integer (errors.n_neurons));
  esp_outcome_add_fact (outcome, "wanted", _ ("The function’s value"),
                        esp_number_value (esp_ridge_evaluate (problem, &self->tree, self->labels)));
  esp_outcome_add_fact (outcome, "answer", _ ("The network’s answer"),
                        esp_number_value (run_head (self->h, get_root_code (self))));
  esp_outcome_add_fact (outcome, "range", _ ("Labels lie within ±"), esp_number_value (problem->range));
  esp_outcome_add_fact (outcome, "trees", _ ("Random trees"),
                        json_integer (self->trials->len / (self->h->n_inputs + 1)));
  esp_outcome_add_fact (outcome, "worst_error", _ ("Worst error on them"), esp_number_value (errors.worst));
  esp_outcome_add_fact (outcome, "error_bound", _ ("Bound for all trees"), esp_number_value (bound));
}

static void
tabulate (EspVectorCode *self)
{
  self->outcome.columns = columns;
  for (guint height = 1; height <= MAX (self->height, TABLE_HEIGHT); height++)
    {
      const EspSlots slots = { self->fan_out, height, self->label_width };
      const guint n_slots = esp_slots_count (&slots);
      g_autoptr (EspCircuit) f = NULL;
      g_autoptr (EspCircuit) g = NULL;

      if (n_slots == 0)
        return;
      esp_slots_build (&slots, &f, &g);
      esp_outcome_add_row (&self->outcome, "[iiiiiii]", height, n_slots * self->fan_out + 1, f->n_outputs,
                           esp_circuit_count_neurons (f), f->links->len, esp_circuit_count_neurons (g),
                           g->links->len);
    }
}

static void
report (EspVectorCode *self)
{
  EspOutcome *outcome = &self->outcome;
  g_autofree char *prefix = esp_prefix_to_text (self->tokens, &self->tree);
  g_autoptr (GString) padded = g_string_new (prefix);
  g_autofree char *term = esp_term_to_string (&self->tree);
  g_autofree char *decoded = decode (self);

  for (guint i = self->tokens->len; i < self->n_slots * self->fan_out + 1; i++)
    g_string_append (padded, " 0");
  esp_outcome_add_fact (outcome, "prefix_vector", _ ("Padded prefix vector"), json_string (padded->str));
  esp_outcome_add_fact (outcome, "height", _ ("Greatest height"), json_integer (self->height));
  esp_outcome_add_fact (outcome, "dim", _ ("Code size"), json_integer (self->f->n_outputs));
  esp_outcome_add_fact (outcome, "encoder_neurons", _ ("Neurons in f"),
                        json_integer (esp_circuit_count_neurons (self->f)));
  esp_outcome_add_fact (outcome, "decoder_neurons", _ ("Neurons in g"),
                        json_integer (esp_circuit_count_neurons (self->g)));
  esp_outcome_add_fact (outcome, "decoded", _ ("Decoded"), json_string (decoded));
  esp_outcome_add_fact (outcome, "exact", _ ("Exact"), json_boolean (strcmp (term, decoded) == 0));
  tabulate (self);
}

static gboolean
choose_size (EspVectorCode *self, const EspSettings *chosen, GError **error)
{
  const guint height = esp_settings_get_whole (chosen, "height");

  self->fan_out = esp_bench_get_fan_out (chosen, self->dataset->fan_out, error);
  if (self->fan_out == 0)
    return FALSE;
  self->height = height > 0 ? height : self->dataset->max_height;
  self->label_width = 1 + self->dataset->n_values;
  self->problem.slots = (EspSlots){ self->fan_out, self->height, self->label_width };
  self->n_slots = esp_slots_count (&self->problem.slots);
  if (self->height < self->dataset->max_height)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the tree has height %u, and the code has room only up to height %u"),
                     self->dataset->max_height, self->height);
  return self->n_slots > 0
         || esp_fail (error, ESP_ERROR_LIMIT,
                      _ ("at height %u and fan-out %u the code has more than %u entries, which is the limit"),
                      self->height, self->fan_out, ESP_MAX_SLOT_ENTRIES);
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspVectorCode *self = (EspVectorCode *) outcome;

  self->dataset = esp_bench_read_tree (input->settings, MAX_NODES, error);
  if (self->dataset == NULL || !choose_size (self, input->settings, error))
    return FALSE;
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  self->tokens = esp_prefix_form (&self->tree, self->fan_out);
  read_labels (self);
  esp_slots_build (&self->problem.slots, &self->f, &self->g);
  self->codes = esp_slots_encode (&self->problem.slots, self->f, &self->tree, self->labels);
  report (self);
  add_head (self, input);
  return TRUE;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspVectorCode *self = (const EspVectorCode *) outcome;
  json_t *code = json_array ();

  for (guint i = 0; i < self->f->n_outputs; i++)
    json_array_append_new (code, json_real (get_root_code (self)[i]));
  json_object_set_new (object, "code", code);
  json_object_set_new (object, "encoder", esp_circuit_describe (self->f));
  json_object_set_new (object, "decoder", esp_circuit_describe (self->g));
  json_object_set_new (object, "head", self->h != NULL ? esp_circuit_describe (self->h) : json_null ());
}

static void
clear (EspOutcome *outcome)
{
  EspVectorCode *self = (EspVectorCode *) outcome;

  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->tokens, g_array_unref);
  g_clear_pointer (&self->f, esp_circuit_free);
  g_clear_pointer (&self->g, esp_circuit_free);
  g_clear_pointer (&self->h, esp_circuit_free);
  g_clear_pointer (&self->trials, g_array_unref);
  g_free (self->labels);
  g_free (self->codes);
}

/* clang-format off */
const EspBench esp_bench_vector_code = {
  .name = "vector-code",
  .title = N_("A tree in one vector"),
  .summary = N_("Copy a tree into one long vector and back, and approximate a function of it"),
  .source = N_("Hammer, “Approximation capabilities of folding networks”, Theorem 4"),
  .theorem = N_("Trees with fan-out k up to a height T can be copied into a vector and back. If their "
                "labels lie in a compact set, an h with one hidden layer then comes within any ε of any "
                "continuous function on all of them. If the labels fill an interval, then for some "
                "functions and some ε every continuous f needs a code that grows at least exponentially "
                "with T if the trees branch, and linearly if they are sequences."),
  .sliders = { { "pieces", 0.25, TRUE } },
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("The tree to encode"), ESP_TEXT_TREE, ESP_SURVEY_TREE } },
  .size = sizeof (EspVectorCode), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
