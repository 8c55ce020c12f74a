/* Builds two decoders: one that counts marks, and one that looks up the subtrees of a finite set. */
#include "lab/constructions/decode.h"

#include <glib/gi18n.h>
#include <string.h>

#include "lab/circuits/numbering.h"
#include "lab/sample.h"

#define MAX_NODES 200
#define MAX_SET_NODES 20000
#define MAX_SUBTREES 2000
#define MAX_WEIGHT_BITS 1e9

/* The counting network is tried on this many new trees, or on fewer if its neurons would run more often. */
#define NEW_TREES 50
#define NEURON_RUNS 400000

/* A distinct subtree of the set. */
typedef struct
{
  char *digits, *term;
  guint label;
  char *children[]; /* [k]: their digits, or NULL for nil */
} Subtree;

typedef struct
{
  EspDecode *bench;
  EspNames *labels;
  guint n_digits;
  GPtrArray *subtrees; /* Subtree, by rising code */
  GHashTable *seen;
} Set;

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "others", N_("More trees"),
    N_("How many random trees with the same labels and height join the set that the network must decode"),
    ESP_WHOLE ("0", 0, 1000) },
  &esp_bench_fan_out,
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "neuron", N_("Step neuron") }, { "code", N_("Code") }, { "subtree", N_("Subtree") }, { NULL } };
/* clang-format on */

/* Only the kinds of the marks decide where a subtree ends. */
static void
count_marks (EspDecode *self)
{
  const EspMark *marks = &g_array_index (self->marks, EspMark, 0);
  g_autoptr (GArray) queue = g_array_new (FALSE, FALSE, sizeof (EspScan));

  self->scans = g_array_new (FALSE, FALSE, sizeof (EspScan));
  g_array_append_vals (queue, &(const EspScan){ marks[1].token.node, 0, self->marks->len - 1 }, 1);
  for (guint next = 0; next < queue->len; next++)
    {
      EspScan scan = g_array_index (queue, EspScan, next);

      for (scan.at = scan.from = scan.first + 2; scan.at < scan.last; scan.at++)
        {
          scan.count += (marks[scan.at].kind == ESP_MARK_BEGIN) - (marks[scan.at].kind == ESP_MARK_END);
          g_array_append_val (self->scans, scan);
          if (scan.count > 0)
            continue;
          if (!marks[scan.from + 1].token.is_nil)
            g_array_append_vals (queue,
                                 &(const EspScan){ marks[scan.from + 1].token.node, scan.from, scan.at }, 1);
          scan.from = scan.at + 1;
        }
    }
}

static void
add_others (EspBuilder *builder, const EspTree *tree, const EspSettings *chosen)
{
  g_autoptr (GArray) kinds = esp_kinds_new ();
  g_autoptr (GRand) random = esp_random_new (esp_settings_get_whole (chosen, "seed"), ESP_STREAM_EXAMPLES, 0);

  for (guint node = 0; node < tree->n_nodes; node++)
    esp_kinds_add (kinds, esp_tree_get_symbol (tree, node),
                   (1u << MIN (esp_tree_get_arity (tree, node), ESP_MAX_PLACES)) - 1);
  for (guint i = 0; i < esp_settings_get_whole (chosen, "others"); i++)
    {
      esp_sample_push (builder, kinds, ESP_GROW_RANDOM, tree->dataset->max_height, random);
      esp_builder_end_tree (builder, NULL, NULL);
    }
}

static EspDataset *
gather_set (const EspBenchInput *input, GError **error)
{
  g_autoptr (EspDataset) typed = esp_bench_read_tree (input->settings, MAX_NODES, error);
  if (typed == NULL)
    return NULL;

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspTree first = esp_dataset_get_tree (typed, 0);
  esp_builder_add_subtree (builder, &first, esp_tree_root (&first), NULL);
  add_others (builder, &first, input->settings);
  if (esp_builder_peek (builder)->nodes->len + (input->data != NULL ? input->data->nodes->len : 0)
      > MAX_SET_NODES)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("the set has more than %u nodes, which is this bench’s limit"),
                MAX_SET_NODES);
      return NULL;
    }
  for (guint t = 0; input->data != NULL && t < input->data->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (input->data, t);

      esp_builder_add_subtree (builder, &tree, esp_tree_root (&tree), NULL);
    }
  return esp_builder_finish (builder);
}

static void
free_subtree (gpointer data)
{
  g_free (((Subtree *) data)->digits);
  g_free (((Subtree *) data)->term);
  g_free (data);
}

/* Returns: (transfer full): the Subtree of each node, or NULL past the limit. */
static Subtree **
add_subtrees (const Set *self, const EspTree *tree)
{
  const guint fan_out = self->bench->fan_out;
  g_autoptr (GArray) tokens = esp_prefix_form (tree, fan_out);
  g_autofree guint *places = esp_prefix_find_nodes (tokens, tree->n_nodes);
  g_autofree double *labels = esp_number_labels_as_met (tree, self->labels);
  g_autofree char *all = esp_prefix_to_digits (tokens, labels, self->n_digits);
  g_autofree Subtree **found = g_new0 (Subtree *, tree->n_nodes);

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      g_autofree char *digits = g_strndup (all + (gsize) places[node] * self->n_digits,
                                           esp_prefix_length (tree, node, fan_out) * self->n_digits);

      if ((found[node] = g_hash_table_lookup (self->seen, digits)) != NULL)
        continue;
      if (self->subtrees->len == MAX_SUBTREES)
        return NULL;
      found[node] = g_malloc0 (sizeof (Subtree) + fan_out * sizeof (char *));
      found[node]->digits = g_steal_pointer (&digits);
      found[node]->term = esp_subtree_to_term (tree, node);
      found[node]->label = (guint) labels[node];
      for (guint c = esp_tree_last_child (tree, node); c != ESP_NONE; c = esp_tree_previous_sibling (tree, c))
        found[node]->children[tree->nodes[c].slot] = found[c]->digits;
      g_ptr_array_add (self->subtrees, found[node]);
      g_hash_table_insert (self->seen, found[node]->digits, found[node]);
    }
  return g_steal_pointer (&found);
}

/* No code is the beginning of another, so sorting the texts sorts the numbers. */
static int
compare_codes (gconstpointer a, gconstpointer b)
{
  return strcmp ((*(Subtree *const *) a)->digits, (*(Subtree *const *) b)->digits);
}

static void
set_code (mpfr_ptr x, const char *digits)
{
  esp_real_set_fraction (x, digits != NULL ? digits : "0", digits != NULL ? strlen (digits) : 1);
}

/* One step between each two neighbours among the sorted codes; each output adds up its changes. */
static EspCircuit *
build_decoder (const Set *self, guint bits)
{
  EspCircuit *g = esp_circuit_new (1 + self->bench->fan_out, bits);
  Subtree *const *subtrees = (Subtree **) self->subtrees->pdata;
  g_autoptr (EspReals) pair = esp_reals_new (2, bits);

  esp_circuit_add (g, ESP_UNIT_INPUT, g_strdup (_ ("code")));
  for (guint i = 0; i < self->subtrees->len; i++)
    {
      set_code (pair->at[0], i > 0 ? subtrees[i - 1]->digits : NULL);
      set_code (pair->at[1], subtrees[i]->digits);
      mpfr_add (pair->at[0], pair->at[0], pair->at[1], MPFR_RNDN);
      mpfr_div_si (pair->at[0], pair->at[0], -2, MPFR_RNDN);
      esp_circuit_add (g, ESP_UNIT_STEP, g_strdup (subtrees[i]->term));
      esp_circuit_link (g, 0, 1);
      esp_circuit_link_exact (g, ESP_BIAS, pair->at[0]);
    }

  esp_circuit_add (g, ESP_UNIT_LINEAR, g_strdup (_ ("label")));
  for (guint i = 0; i < self->subtrees->len; i++)
    esp_circuit_link (g, 1 + i, (double) subtrees[i]->label - (i > 0 ? subtrees[i - 1]->label : 0));
  for (guint slot = 0; slot < self->bench->fan_out; slot++)
    {
      esp_circuit_add (g, ESP_UNIT_LINEAR, g_strdup_printf (_ ("child %u"), slot + 1));
      for (guint i = 0; i < self->subtrees->len; i++)
        {
          set_code (pair->at[0], i > 0 ? subtrees[i - 1]->children[slot] : NULL);
          set_code (pair->at[1], subtrees[i]->children[slot]);
          mpfr_sub (pair->at[0], pair->at[1], pair->at[0], MPFR_RNDN);
          esp_circuit_link_exact (g, 1 + i, pair->at[0]);
        }
    }
  return g;
}

/* Unfolds g on the code @digits, and compares the labels that it gives with them. The stop set is where the
 * first step neuron is silent. */
static gboolean
comes_back (const Set *self, const char *digits)
{
  const EspCircuit *g = self->bench->g;
  const gsize n_tokens = strlen (digits) / self->n_digits;
  g_autoptr (EspReals) activity = esp_reals_new (g->units->len, g->bits);
  g_autoptr (EspReals) stack = esp_reals_new (n_tokens + self->bench->fan_out, g->bits);
  g_autoptr (GString) decoded = g_string_new (NULL);
  gsize depth = 1;

  for (set_code (stack->at[0], digits);
       depth > 0 && depth <= n_tokens && decoded->len < n_tokens * self->n_digits;)
    {
      mpfr_set (activity->at[0], stack->at[--depth], MPFR_RNDN);
      esp_circuit_run_exact (g, activity);
      g_string_append_printf (decoded, "%0*lu", (int) self->n_digits,
                              mpfr_get_ui (activity->at[esp_circuit_first_output (g)], MPFR_RNDN));
      for (guint i = 0; !mpfr_zero_p (activity->at[1]) && i < self->bench->fan_out; i++)
        mpfr_set (stack->at[depth++], activity->at[g->units->len - 1 - i], MPFR_RNDN);
    }
  return depth == 0 && strcmp (decoded->str, digits) == 0;
}

static void
report (const Set *set, guint n_right)
{
  EspDecode *self = set->bench;
  EspOutcome *outcome = &self->outcome;
  g_autoptr (GString) marks = g_string_new (NULL);

  for (guint i = 0; i < self->marks->len; i++)
    {
      g_autofree char *text = esp_mark_to_text (&g_array_index (self->marks, EspMark, i), &self->tree);

      g_string_append_printf (marks, "%s%s", i > 0 ? " " : "", text);
    }
  esp_outcome_add_fact (outcome, "marks", _ ("With marks"), json_string (marks->str));
  esp_outcome_add_fact (outcome, "looks", _ ("Marks read, by hand"), json_integer (self->scans->len));
  esp_outcome_add_fact (outcome, "trees", _ ("Trees in the set"), json_integer (self->dataset->n_trees));
  esp_outcome_add_fact (outcome, "decoded", _ ("Decoded exactly"), json_integer (n_right));
  esp_outcome_add_fact (outcome, "subtrees", _ ("Distinct subtrees"), json_integer (set->subtrees->len));
  esp_outcome_add_fact (outcome, "neurons", _ ("Neurons that look them up"),
                        json_integer (esp_circuit_count_neurons (self->g)));
  esp_outcome_add_fact (outcome, "bits", _ ("Bits of precision"), json_integer (self->g->bits));

  outcome->columns = columns;
  for (guint i = 0; i < set->subtrees->len; i++)
    {
      const Subtree *subtree = g_ptr_array_index (set->subtrees, i);

      esp_outcome_add_row (outcome, "[i s+ s]", i + 1, "0.", subtree->digits, subtree->term);
    }
}

static gboolean
build_and_try (Set *set, EspProgress *progress, GError **error)
{
  EspDecode *self = set->bench;
  const EspDataset *dataset = self->dataset;
  const guint bits =
      esp_bits_for_digits (((gsize) dataset->max_size * self->fan_out + 1) * set->n_digits) + 32;
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);
  guint n_right = 0;

  self->n_subtrees = g_new (guint, dataset->n_trees);
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      g_ptr_array_add (found, bits <= ESP_MAX_BITS ? add_subtrees (set, &tree) : NULL);
      if (g_ptr_array_index (found, t) == NULL
          || (double) set->subtrees->len * self->fan_out * bits > MAX_WEIGHT_BITS)
        return esp_fail (error, ESP_ERROR_LIMIT,
                         _ ("this set needs more than %u step neurons or %u bits, which are the limits"),
                         MAX_SUBTREES, ESP_MAX_BITS);
      self->n_subtrees[t] = set->subtrees->len;
    }
  g_ptr_array_sort (set->subtrees, compare_codes);
  self->g = build_decoder (set, bits);
  self->rows = g_new (guint, self->tree.n_nodes);
  for (guint node = 0; node < self->tree.n_nodes; node++)
    g_ptr_array_find (set->subtrees, ((Subtree **) g_ptr_array_index (found, 0))[node], &self->rows[node]);

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      Subtree *const *subtrees = g_ptr_array_index (found, t);

      if (!esp_progress_report (progress, (double) t / dataset->n_trees, error))
        return FALSE;
      n_right += comes_back (set, subtrees[esp_dataset_get_tree (dataset, t).n_nodes - 1]->digits);
    }
  report (set, n_right);
  return TRUE;
}

/* TRUE if the counting network decodes a random tree that is no larger than the typed one. */
static gboolean
counts_new_tree (const EspDecode *self, GRand *random, const EspProgress *progress)
{
  const guint n_nodes = esp_random_between (random, (self->tree.n_nodes + 1) / 2, self->tree.n_nodes);
  g_autoptr (EspDataset) shape = esp_sample_shape (n_nodes, self->fan_out, random);
  const EspTree tree = esp_dataset_get_tree (shape, 0);
  g_autofree double *labels = g_new (double, n_nodes);
  gboolean same;

  for (guint node = 0; node < n_nodes; node++)
    labels[node] = esp_random_between (random, 1, self->counter->n_labels);
  esp_reals_free (esp_counting_net_decode (self->counter, &tree, labels, progress, &same));
  return same;
}

static gboolean
add_counter (EspDecode *self, const EspBenchInput *input, GError **error)
{
  EspOutcome *outcome = &self->outcome;
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 1);
  g_autoptr (EspNames) names = esp_names_new ();
  g_autofree double *labels = esp_number_labels_as_met (&self->tree, names);
  const double n_neurons =
      esp_counting_net_count_neurons (esp_names_count (names), self->fan_out, self->marks->len);
  const guint n_trees = (guint) CLAMP (NEURON_RUNS / n_neurons / self->tree.n_nodes, 1, NEW_TREES);
  gboolean same;
  guint n_right = 0;

  esp_outcome_add_fact (outcome, "counter_neurons", _ ("Neurons that count"),
                        json_integer ((json_int_t) n_neurons));
  self->counter = esp_counting_net_new (esp_names_count (names), self->fan_out, self->marks->len);
  if (self->counter == NULL)
    return TRUE;
  self->counter_codes = esp_counting_net_decode (self->counter, &self->tree, labels, input->progress, &same);
  for (guint t = 0; t < n_trees; t++)
    {
      if (!esp_progress_report (input->progress, (double) t / n_trees, error))
        return FALSE;
      n_right += counts_new_tree (self, random, input->progress);
    }
  esp_outcome_add_fact (outcome, "counter_exact", _ ("They decode the tree"), json_boolean (same));
  esp_outcome_add_fact (outcome, "counter_trees", _ ("Random trees"), json_integer (n_trees));
  esp_outcome_add_fact (outcome, "counter_decoded", _ ("Decoded by counting"), json_integer (n_right));
  return TRUE;
}

static json_t *
describe_counter (const EspCountingNet *counter)
{
  if (counter == NULL)
    return json_null ();

  json_t *object = esp_circuit_describe (counter->g);
  json_object_update_new (object,
                          json_pack ("{si si si sf}", "bits", counter->g->bits, "marks", counter->n_marks,
                                     "digits", counter->n_digits, "stop", counter->stop));
  return object;
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspDecode *self = (EspDecode *) outcome;

  if ((self->dataset = gather_set (input, error)) == NULL
      || (self->fan_out = esp_bench_get_fan_out (input->settings, self->dataset->fan_out, error)) == 0)
    return FALSE;
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  self->marks = esp_marked_form (&self->tree, self->fan_out);
  count_marks (self);

  g_autoptr (EspNames) labels = esp_names_new ();
  g_autoptr (GPtrArray) subtrees = g_ptr_array_new_with_free_func (free_subtree);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  Set set = { self, labels, 0, subtrees, seen };

  for (guint t = 0; t < self->dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (self->dataset, t);

      g_free (esp_number_labels_as_met (&tree, labels));
    }
  for (guint rest = esp_names_count (labels); rest > 0; rest /= 10)
    set.n_digits++;
  self->labels = g_steal_pointer (&labels);
  return build_and_try (&set, input->progress, error) && add_counter (self, input, error);
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspDecode *self = (const EspDecode *) outcome;

  json_object_set_new (object, "labels", esp_names_value (self->labels));
  json_object_set_new (object, "decoder", esp_circuit_describe (self->g));
  json_object_set_new (object, "counter", describe_counter (self->counter));
}

static void
clear (EspOutcome *outcome)
{
  EspDecode *self = (EspDecode *) outcome;

  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->labels, esp_names_free);
  g_clear_pointer (&self->marks, g_array_unref);
  g_clear_pointer (&self->scans, g_array_unref);
  g_clear_pointer (&self->g, esp_circuit_free);
  g_clear_pointer (&self->counter, esp_counting_net_free);
  g_clear_pointer (&self->counter_codes, esp_reals_free);
  g_free (self->n_subtrees);
  g_free (self->rows);
}

/* clang-format off */
const EspBench esp_bench_decode = {
  .name = "decode",
  .title = N_("Decoding"),
  .summary = N_("Build a decoder that counts marks, and one that looks up a finite set"),
  .source = N_("Hammer, “Recurrent networks for structured data”, Theorem 8"),
  .theorem = N_("For every finite set of trees, written as digits or as vectors, there is a network that "
                "gives back each shape exactly and each label to any accuracy. To decode all binary trees "
                "up to height T with labels 0 and 1, it needs exponentially many step, logistic or "
                "piecewise polynomial neurons in T, whatever the code. Other sets may need far fewer."),
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("The tree to decode"), ESP_TEXT_TREE, ESP_SURVEY_TREE } },
  .takes = ESP_TAKES_DATA,
  .size = sizeof (EspDecode), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
