/* Wires a network that runs an automaton and tries it under noise, or extracts an automaton from a network.
 */
#include "lab/constructions/automaton-bench.h"

#include <glib/gi18n.h>
#include <math.h>

#include "notation/term.h"

#define MAX_NODES 20000
#define MAX_SYMBOLS 256
#define TRAINING_TREES 1000
#define TREES_PER_HEIGHT 300
#define MARGIN_TRIES 1000

/* In the order of the choices of the setting "example". */
static const struct
{
  const char *rules, *tree;
} examples[] = {
  { esp_boolean_rules, "not(and(1, or(0, 1)))" },
  { "a -> odd\nb -> even\nf(even, even) -> even\nf(odd, odd) -> even\nf(_, _) -> odd\naccept even\n",
    "f(f(a, b), f(b, a))" },
  { "0 -> r0\n1 -> r1\n2 -> r2\n"
    "r0 + r0 -> r0\nr1 + r2 -> r0\nr2 + r1 -> r0\n"
    "r0 + r1 -> r1\nr1 + r0 -> r1\nr2 + r2 -> r1\n"
    "_ + _ -> r2\naccept r0\n",
    "(1 + 2) + (2 + 1)" },
  { "a -> A\nb -> B\nf(A, B) -> found\nf(found, _) -> found\nf(_, found) -> found\nf(_, _) -> none\naccept "
    "found\n",
    "f(f(b, a), f(a, b))" },
};

static gboolean
builds (const EspSettings *chosen, const EspDataset *data)
{
  return esp_settings_is (chosen, "direction", "build");
}

static gboolean
extracts (const EspSettings *chosen, const EspDataset *data)
{
  return !builds (chosen, data);
}

/* clang-format off */
static const EspChoice example_names[] = {
  { "boolean", N_("Boolean formulas") }, { "parity", N_("An even count of a") },
  { "modulo", N_("Sums modulo 3") }, { "pattern", N_("Contains f(a, b)") }, { NULL } };
static const EspChoice directions[] = {
  { "build", N_("Build a network") }, { "extract", N_("Extract rules") }, { NULL } };
static const EspSetting example_setting = { "example", N_("Example"),
  N_("The automaton to use, unless rules are given"), ESP_ONE_OF ("boolean", example_names) };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "direction", N_("Direction"),
    N_("Wire a network that runs the automaton, or train a network and read an automaton off its codes"),
    ESP_ONE_OF ("build", directions) },
  &example_setting,
  &(const EspSetting){ "gain", N_("Gain"),
    N_("How steep the neurons are; with too little, the states blur as the tree grows"),
    ESP_REAL ("30", 0.1, 1000), .applies = builds },
  &(const EspSetting){ "noise", N_("Noise"),
    N_("Each entry of each code is moved up or down by this much, at random"),
    ESP_GROUP_MODEL, ESP_SETTING_ADVANCED, ESP_SETTING_REAL, "0", 0, 0.5, .applies = builds },
  &(const EspSetting){ "count", N_("Random trees"),
    N_("How many random trees are used to compare the network with the automaton"),
    ESP_SELDOM ("10000", 1, 1e6), .applies = builds },
  &(const EspSetting){ "height", N_("Height"),
    N_("The greatest height of the random trees"), ESP_SELDOM ("5", 1, 20) },
  &(const EspSetting){ "chain", N_("Chain height"),
    N_("The height of one more tree, which is a single long path"), ESP_SELDOM ("1000", 1, 10000), .applies = builds },
  &(const EspSetting){ "dim", N_("Code size"),
    N_("The code size of the network that is trained"), ESP_WHOLE ("8", 1, 64), .applies = extracts },
  &(const EspSetting){ "clusters", N_("Clusters"),
    N_("How many clusters the codes are sorted into; 0 tries several numbers, and keeps the best"),
    ESP_AUTOMATIC (ESP_MAX_STATES), .applies = extracts },
  &(const EspSetting){ "seed", N_("Seed"), N_("Decides everything that is drawn at random"), ESP_SELDOM ("1", 0, 1e9) },
 
  NULL };
static const EspColumn rule_columns[] = {
  { "neuron", N_("Neuron") }, { "transition", N_("Transition") }, { "state", N_("State") }, { NULL } };
static const EspColumn agreement_columns[] = {
  { "height", N_("Height") }, { "agreement", N_("Extracted = network") },
  { "network_accuracy", N_("Network = original") }, { "extracted_accuracy", N_("Extracted = original") }, { NULL } };
/* clang-format on */

/* A rule's neuron is an "and" of its symbol and of one test for each child. The code of nil is all -1, which
 * differs from every state and from the zeros of being stuck, so nil needs no neuron of its own. */
static void
wire_rule (EspCircuit *f, const EspAutomaton *automaton, const EspRule *rule, double gain)
{
  esp_circuit_add (f, ESP_UNIT_LOGISTIC, esp_rule_to_term (rule, automaton));
  esp_circuit_link (f, rule->symbol, gain);
  for (guint slot = 0; slot < automaton->fan_out; slot++)
    {
      const guint code = esp_names_count (automaton->symbols) + slot * f->n_outputs,
                  state = rule->children[slot];

      esp_circuit_link (f, state != ESP_NONE ? code + state : code, state != ESP_NONE ? gain : -gain);
    }
  esp_circuit_link (f, ESP_BIAS, -gain * (automaton->fan_out + 0.5));
}

static void
wire (EspAutomatonBench *self, double gain)
{
  const EspAutomaton *automaton = self->automaton;
  const guint n_states = esp_names_count (automaton->states);

  self->f = esp_circuit_new (n_states, 0);
  for (guint i = 0; i < esp_names_count (automaton->symbols); i++)
    esp_circuit_add (self->f, ESP_UNIT_INPUT, g_strdup (esp_names_get (automaton->symbols, i)));
  for (guint i = 0; i < automaton->fan_out * n_states; i++)
    esp_circuit_add (self->f, ESP_UNIT_INPUT,
                     g_strdup_printf (_ ("child %u: %s"), i / n_states + 1,
                                      esp_names_get (automaton->states, i % n_states)));
  for (guint i = 0; i < automaton->rules->len; i++)
    wire_rule (self->f, automaton, g_ptr_array_index (automaton->rules, i), gain);

  /* A state's neuron is an "or" of the rules that lead to it. */
  self->context = g_new (double, n_states);
  for (guint state = 0; state < n_states; state++)
    {
      esp_circuit_add (self->f, ESP_UNIT_LOGISTIC, g_strdup (esp_names_get (automaton->states, state)));
      for (guint i = 0; i < automaton->rules->len; i++)
        if (((const EspRule *) g_ptr_array_index (automaton->rules, i))->state == state)
          esp_circuit_link (self->f, self->f->n_inputs + i, gain);
      esp_circuit_link (self->f, ESP_BIAS, -gain / 2);
      self->context[state] = -1;
    }
}

static double *
spell_labels (const EspAutomaton *automaton, const EspTree *tree)
{
  const gsize width = esp_names_count (automaton->symbols);
  double *labels = g_new0 (double, tree->n_nodes *width);

  for (guint node = 0; node < tree->n_nodes; node++)
    labels[node * width + esp_names_find (automaton->symbols, esp_tree_get_symbol (tree, node))] = 1;
  return labels;
}

static EspFold
fold_of (const EspAutomatonBench *self, const EspTree *tree, const double *labels)
{
  return (EspFold){ self->f, self->context, tree, labels, esp_names_count (self->automaton->symbols) };
}

void
esp_automaton_bench_run_node (const EspAutomatonBench *self, guint node, double *activity)
{
  const EspFold fold = fold_of (self, &self->tree, self->labels);

  esp_fold_node (&fold, node, self->codes, activity);
}

guint
esp_automaton_bench_read_code (const EspAutomatonBench *self, const double *code)
{
  guint found = ESP_NONE, n_found = 0;

  for (guint state = 0; state < self->f->n_outputs; state++)
    if (code[state] > 0.5)
      {
        found = state;
        n_found++;
      }
  return n_found == 1 ? found : ESP_NONE;
}

/* TRUE if the network has the automaton's state at every node of a new random tree. */
static gboolean
agrees (const EspAutomatonBench *self, const EspSampling *sampling, double noise, GRand *random)
{
  g_autoptr (EspDataset) dataset = esp_sample (sampling, random);
  const EspTree tree = esp_dataset_get_tree (dataset, 0);
  g_autofree double *labels = spell_labels (self->automaton, &tree);
  EspFold fold = fold_of (self, &tree, labels);

  fold.noise = noise;
  fold.random = random;

  g_autofree double *codes = esp_fold_tree (&fold);
  g_autofree guint *states = esp_automaton_run (self->automaton, &tree);

  for (gsize node = 0; node < tree.n_nodes; node++)
    if (esp_automaton_bench_read_code (self, codes + node * self->f->n_outputs) != states[node])
      return FALSE;
  return TRUE;
}

double
esp_automaton_bench_try_noise (const EspAutomatonBench *self, double noise, guint count,
                               const EspProgress *progress)
{
  const EspSettings *chosen = self->outcome.settings;
  g_autoptr (GRand) random = esp_random_new (esp_settings_get_whole (chosen, "seed"), ESP_STREAM_EXAMPLES, 1);
  g_autoptr (GArray) kinds = esp_automaton_get_kinds (self->automaton);
  const EspSampling sampling = { kinds, ESP_GROW_RANDOM, 1, 1, esp_settings_get_whole (chosen, "height") };
  guint n_agreeing = 0;

  for (guint i = 0; i < count && !esp_progress_is_cancelled (progress); i++)
    n_agreeing += agrees (self, &sampling, noise, random);
  return (double) n_agreeing / count;
}

static double
logistic (double x)
{
  return 1 / (1 + exp (-x));
}

/* The greatest noise under which the network is certain to be right on every tree, or NAN if there is none.
 *
 * Suppose that the children's codes are off by at most some slack. Then the rules' neurons, and after them
 * the states' neurons, are off by at most the errors below. Noise may use up what is left of the slack. */
static double
find_margin (const EspAutomaton *automaton, double gain)
{
  guint n_leading_to[ESP_MAX_STATES] = { 0 }, most_rules = 0;
  double margin = NAN;

  for (guint i = 0; i < automaton->rules->len; i++)
    {
      const guint count = ++n_leading_to[((const EspRule *) g_ptr_array_index (automaton->rules, i))->state];

      most_rules = MAX (most_rules, count);
    }
  for (guint i = 1; i < MARGIN_TRIES; i++)
    {
      const double slack = 0.5 / automaton->fan_out * i / MARGIN_TRIES;
      const double rule_error = logistic (-gain * (0.5 - automaton->fan_out * slack));
      const double state_error = logistic (-gain * (0.5 - most_rules * rule_error));

      if (state_error <= slack)
        margin = fmax (margin, slack - state_error);
    }
  return margin;
}

/* Without a typed tree, the example's own if the rules are the example's, else a small random one. */
static gboolean
choose_tree (EspAutomatonBench *self, const GArray *kinds, GRand *random, GError **error)
{
  EspSettings *chosen = self->outcome.settings;
  const guint example = esp_settings_get_choice (chosen, &example_setting);
  g_autoptr (EspDataset) drawn = esp_sample (&(EspSampling){ kinds, ESP_GROW_RANDOM, 1, 3, 3 }, random);
  const EspTree tree = esp_dataset_get_tree (drawn, 0);
  g_autofree char *term = esp_term_to_string (&tree);

  esp_settings_suggest (chosen, "tree",
                        esp_settings_is (chosen, "rules", examples[example].rules) ? examples[example].tree
                                                                                   : term);
  if ((self->dataset = esp_bench_read_tree (chosen, MAX_NODES, error)) == NULL)
    return FALSE;
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  for (guint i = 0; i < esp_names_count (self->dataset->symbols); i++)
    if (esp_names_find (self->automaton->symbols, esp_names_get (self->dataset->symbols, i)) == ESP_NONE)
      return esp_fail (error, ESP_ERROR_INPUT, _ ("the tree has the symbol “%s”, for which there is no rule"),
                       esp_names_get (self->dataset->symbols, i));
  return self->dataset->fan_out <= self->automaton->fan_out
         || esp_fail (error, ESP_ERROR_INPUT,
                      _ ("a node of the tree has %u children, and no rule has so many"),
                      self->dataset->fan_out);
}

static void
report_size (EspOutcome *outcome, const EspAutomaton *automaton)
{
  esp_outcome_add_fact (outcome, "states", _ ("States"), json_integer (esp_names_count (automaton->states)));
  esp_outcome_add_fact (outcome, "transitions", _ ("Transitions"), json_integer (automaton->rules->len));
}

static void
report_network (EspAutomatonBench *self)
{
  EspOutcome *outcome = &self->outcome;
  const EspAutomaton *automaton = self->automaton;
  const guint state = esp_automaton_bench_read_code (
      self, self->codes + (gsize) esp_tree_root (&self->tree) * self->f->n_outputs);

  report_size (outcome, automaton);
  esp_outcome_add_fact (outcome, "neurons", _ ("Neurons"),
                        json_integer (esp_circuit_count_neurons (self->f)));
  esp_outcome_add_fact (outcome, "state", _ ("The tree’s state"),
                        state != ESP_NONE ? json_string (esp_names_get (automaton->states, state)) : NULL);
  esp_outcome_add_fact (outcome, "answer", _ ("The network’s answer"),
                        json_string (esp_automaton_get_answer (automaton, state)));

  outcome->columns = rule_columns;
  for (guint i = 0; i < automaton->rules->len; i++)
    esp_outcome_add_row (outcome, "[iss]", i + 1, esp_circuit_get_unit (self->f, self->f->n_inputs + i)->name,
                         esp_names_get (automaton->states,
                                        ((const EspRule *) g_ptr_array_index (automaton->rules, i))->state));
}

static gboolean
build (EspAutomatonBench *self, const EspBenchInput *input, GRand *random, GError **error)
{
  const guint count = esp_settings_get_whole (input->settings, "count"),
              chain = esp_settings_get_whole (input->settings, "chain");
  g_autoptr (GArray) kinds = esp_automaton_get_kinds (self->automaton);
  const EspSampling sampling = { kinds, ESP_GROW_RANDOM, 1, 1,
                                 esp_settings_get_whole (input->settings, "height") };
  const double gain = esp_settings_get_real (input->settings, "gain"),
               noise = esp_settings_get_real (input->settings, "noise");
  guint n_agreeing = 0;

  if (!choose_tree (self, kinds, random, error))
    return FALSE;
  wire (self, gain);
  self->labels = spell_labels (self->automaton, &self->tree);

  EspFold fold = fold_of (self, &self->tree, self->labels);
  fold.noise = noise;
  fold.random = random;
  self->codes = esp_fold_tree (&fold);
  report_network (self);
  for (guint i = 0; i < count; i++)
    {
      if (!esp_progress_report (input->progress, (double) i / count, error))
        return FALSE;
      n_agreeing += agrees (self, &sampling, noise, random);
    }
  esp_outcome_add_fact (&self->outcome, "trees", _ ("Random trees"), json_integer (count));
  esp_outcome_add_fact (&self->outcome, "agreeing", _ ("Agreeing at every node"), json_integer (n_agreeing));
  esp_outcome_add_fact (
      &self->outcome, "chain_agrees", _ ("Agrees on the chain"),
      json_boolean (agrees (self, &(EspSampling){ kinds, ESP_GROW_CHAIN, 1, chain, chain }, noise, random)));
  esp_outcome_add_fact (&self->outcome, "margin", _ ("Noise that is certain to do no harm"),
                        esp_number_value (find_margin (self->automaton, gain)));
  return TRUE;
}

/* Adds a row for new random trees of one height. Returns: the share on which the two agree, or NAN. */
static double
compare_at (EspAutomatonBench *self, const EspSnapshot *network, guint height, GRand *random, GError **error)
{
  const EspAutomaton *extracted = self->extraction->automaton;
  g_autoptr (GArray) kinds = esp_automaton_get_kinds (extracted);
  g_autoptr (EspDataset) trees =
      esp_sample (&(EspSampling){ kinds, ESP_GROW_RANDOM, TREES_PER_HEIGHT, height, height }, random);
  g_autoptr (EspAnswers) answers = esp_trial_ask (network, trees, error);
  double agreeing = 0, network_right = self->automaton != NULL ? 0 : NAN, extracted_right = network_right;

  if (answers == NULL)
    return NAN;
  for (guint t = 0; t < trees->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (trees, t);
      g_autofree char *own = esp_automaton_label (&tree, t, extracted);
      g_autofree char *original =
          self->automaton != NULL ? esp_automaton_label (&tree, t, self->automaton) : NULL;

      agreeing += g_strcmp0 (own, g_ptr_array_index (answers->texts, t)) == 0;
      network_right += g_strcmp0 (original, g_ptr_array_index (answers->texts, t)) == 0;
      extracted_right += g_strcmp0 (original, own) == 0;
    }
  esp_outcome_add_row (&self->outcome, "[ifoo]", height, agreeing / trees->n_trees,
                       esp_number_value (network_right / trees->n_trees),
                       esp_number_value (extracted_right / trees->n_trees));
  return agreeing / trees->n_trees;
}

static EspSnapshot *
train (const EspAutomatonBench *self, const EspBenchInput *input, GRand *random, GError **error)
{
  g_autoptr (GArray) kinds = esp_automaton_get_kinds (self->automaton);
  g_autoptr (EspDataset) trees =
      esp_sample (&(EspSampling){ kinds, ESP_GROW_RANDOM, TRAINING_TREES, 1,
                                  esp_settings_get_whole (input->settings, "height"),
                                  .label = esp_automaton_label, .data = self->automaton },
                  random);

  if (esp_names_count (trees->targets) < 2)
    {
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("the automaton gives every random tree the same answer, so there is nothing to learn"));
      return NULL;
    }
  return esp_trial_train (
      &(EspTraining){ trees, input->progress, 0, 0.8, .memory = input }, error,
      "model=folding dim=%u hidden=16 target-kind=class optimizer=adam rate=0.01 epochs=100 batch=32 seed=%u",
      esp_settings_get_whole (input->settings, "dim"), esp_settings_get_whole (input->settings, "seed"));
}

static gboolean
extract (EspAutomatonBench *self, const EspBenchInput *input, GRand *random, GError **error)
{
  g_autoptr (EspSnapshot) network =
      input->network != NULL ? esp_snapshot_ref (input->network) : train (self, input, random, error);
  const guint n_heights = 2 * esp_settings_get_whole (input->settings, "height");
  double agreement = 0;

  if (network == NULL
      || (self->extraction = esp_extract (network, esp_settings_get_whole (input->settings, "clusters"),
                                          random, input->progress, error))
             == NULL)
    return FALSE;
  self->outcome.columns = agreement_columns;
  for (guint height = 1; height <= n_heights && !isnan (agreement); height++)
    agreement += compare_at (self, network, height, random, error);
  esp_outcome_add_fact (&self->outcome, "clusters", _ ("Clusters"),
                        json_integer (self->extraction->n_clusters));
  report_size (&self->outcome, self->extraction->automaton);
  esp_outcome_add_fact (&self->outcome, "agreement", _ ("Agreement with the network"),
                        esp_number_value (agreement / n_heights));
  return !isnan (agreement);
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspAutomatonBench *self = (EspAutomatonBench *) outcome;
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 0);

  if (input->network != NULL)
    {
      esp_settings_set (outcome->settings, "direction", "extract");
      return extract (self, input, random, error);
    }
  esp_settings_suggest (outcome->settings, "rules",
                        examples[esp_settings_get_choice (input->settings, &example_setting)].rules);
  self->automaton = esp_automaton_parse (input->page_name != NULL ? input->page_name : "rules",
                                         esp_settings_get (outcome->settings, "rules"), error);
  if (self->automaton == NULL)
    return FALSE;
  if (esp_names_count (self->automaton->symbols) > MAX_SYMBOLS)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u symbols, which is the limit"),
                     MAX_SYMBOLS);
  return (builds (input->settings, NULL) ? build : extract) (self, input, random, error);
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspAutomatonBench *self = (const EspAutomatonBench *) outcome;
  const EspAutomaton *automaton = self->extraction != NULL ? self->extraction->automaton : self->automaton;
  g_autofree char *rules = esp_automaton_to_text (automaton);

  json_object_set_new (object, "rules", json_string (rules));
  json_object_set_new (object, "symbol_names", esp_names_value (automaton->symbols));
  json_object_set_new (object, "state_names", esp_names_value (automaton->states));
  if (self->f != NULL)
    json_object_set_new (object, "encoder", esp_circuit_describe (self->f));
}

static void
clear (EspOutcome *outcome)
{
  EspAutomatonBench *self = (EspAutomatonBench *) outcome;

  g_clear_pointer (&self->automaton, esp_automaton_free);
  g_clear_pointer (&self->extraction, esp_extraction_free);
  g_clear_pointer (&self->f, esp_circuit_free);
  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_free (self->context);
  g_free (self->labels);
  g_free (self->codes);
}

/* clang-format off */
const EspBench esp_bench_automaton = {
  .name = "automaton",
  .title = N_("Automata"),
  .summary = N_("Turn a tree automaton into a network, or a trained network into an automaton"),
  .source = N_("Hammer, “Recurrent networks for structured data”, section 4"),
  .theorem = N_("A folding network can run a finite, deterministic tree automaton at any height, even "
                "under some noise. The survey only cites this. In Espalier’s construction each transition "
                "and each state has a logistic neuron, which works if the gain is high enough and the "
                "noise stays within the margin. Going back, clusters of a trained network’s codes can be "
                "read as states, with no guarantee."),
  .sliders = { { "noise", 0.005 } },
  .settings = settings,
  .texts = {
    { "tree", N_("Tree"), N_("A tree to run through the network"), ESP_TEXT_TREE, NULL, { "example" }, builds },
    { "rules", N_("Rules"), N_("The automaton: rules such as f(q0, _) -> q1, and a line such as: accept q1"),
      ESP_TEXT_PAGE, NULL, { "example" } },
  },
  .takes = ESP_TAKES_NETWORK,
  .replaced_by_network = { "direction", "example", "dim", "rules" },
  .size = sizeof (EspAutomatonBench), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
