/* Decodes the typed tree, and random trees of growing height, with the same few neurons. */
#include "lab/constructions/few-leaves.h"

#include <glib/gi18n.h>

#include "lab/circuits/numbering.h"
#include "lab/sample.h"

#define MAX_NODES 500
#define MAX_LABELS 99

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "leaves", N_("Leaves"),
    N_("The most leaves that a tree may have; 0 takes as many as the typed tree has"), ESP_AUTOMATIC (ESP_MAX_CHAINS) },
  &(const EspSetting){ "height", N_("Greatest height"),
    N_("Random trees of height 2, 4, 8 and so on are tried, up to this"), ESP_WHOLE ("256", 2, 2048) },
  &(const EspSetting){ "count", N_("Random trees"),
    N_("How many random trees of each height are tried"), ESP_WHOLE ("20", 1, 1000) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "height", N_("Height") }, { "trees", N_("Random trees") }, { "decoded", N_("Decoded exactly") },
  { "neurons", N_("Neurons in g") }, { "bits", N_("Bits of precision") }, { NULL } };
/* clang-format on */

/* A subtree that is still to be drawn. A height of 0 stands for nil, and CLOSE ends a node. */
typedef struct
{
  guint height, n_leaves;
} Pending;

#define CLOSE ESP_NONE

/* Returns: (transfer full): an unlabelled tree of exactly @height, with at most @n_leaves. */
static EspDataset *
draw_shape (guint height, guint n_leaves, GRand *random)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (GArray) stack = g_array_new (FALSE, FALSE, sizeof (Pending));

  g_array_append_vals (stack, &(Pending){ height, n_leaves }, 1);
  while (stack->len > 0)
    {
      const Pending next = g_array_index (stack, Pending, stack->len - 1);

      g_array_set_size (stack, stack->len - 1);
      if (next.height == CLOSE)
        esp_builder_close (builder, NULL);
      else if (next.height == 0)
        esp_builder_push_nil (builder, NULL);
      else if (next.height == 1)
        esp_builder_push (builder, esp_builder_label (builder, ""), 0, NULL);
      else
        {
          /* A branch is more likely when many leaves remain and little height is left for them. */
          const gboolean branches =
              next.n_leaves > 1 && esp_random_between (random, 2, next.height) <= next.n_leaves;
          const guint side_leaves = branches ? esp_random_between (random, 1, next.n_leaves - 1) : 0;
          const Pending side = { branches ? esp_random_between (random, 1, next.height - 1) : 0,
                                 side_leaves };
          const Pending trunk = { next.height - 1, next.n_leaves - side_leaves };
          const gboolean trunk_is_left = g_rand_boolean (random);

          esp_builder_open (builder, esp_builder_label (builder, ""), NULL);
          g_array_append_vals (
              stack,
              ((const Pending[]){ { CLOSE }, trunk_is_left ? side : trunk, trunk_is_left ? trunk : side }),
              3);
        }
    }
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

static gboolean
decodes_new_tree (const EspChainNet *net, guint height, GRand *random, const EspProgress *progress)
{
  g_autoptr (EspDataset) shape = draw_shape (height, net->n_chains, random);
  const EspTree tree = esp_dataset_get_tree (shape, 0);
  g_autofree double *labels = g_new (double, tree.n_nodes);
  gboolean same;

  for (guint node = 0; node < tree.n_nodes; node++)
    labels[node] = esp_random_between (random, 1, net->n_labels);
  esp_reals_free (esp_chain_net_decode (net, &tree, labels, progress, &same));
  return same;
}

static gboolean
try_heights (EspFewLeaves *self, const EspBenchInput *input, GError **error)
{
  const guint count = esp_settings_get_whole (input->settings, "count"),
              greatest = esp_settings_get_whole (input->settings, "height");
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 0);
  guint n_trees = 0, n_decoded = 0;

  self->outcome.columns = columns;
  for (guint rung = 2; rung < 2 * greatest; rung *= 2)
    {
      const guint height = MIN (rung, greatest);
      g_autoptr (EspChainNet) net = esp_chain_net_new (self->net->n_chains, self->net->n_labels, height);
      guint n_right = 0;

      for (guint t = 0; t < count; t++)
        {
          if (!esp_progress_report (input->progress, height * (1 + (double) t / count) / (2 * greatest),
                                    error))
            return FALSE;
          n_right += decodes_new_tree (net, height, random, input->progress);
        }
      esp_outcome_add_row (&self->outcome, "[iiiii]", height, count, n_right,
                           esp_circuit_count_neurons (net->g), net->g->bits);
      n_trees += count;
      n_decoded += n_right;
    }
  esp_outcome_add_fact (&self->outcome, "trees", _ ("Random trees"), json_integer (n_trees));
  esp_outcome_add_fact (&self->outcome, "height", _ ("Greatest height"), json_integer (greatest));
  esp_outcome_add_fact (&self->outcome, "decoded", _ ("Decoded exactly"), json_integer (n_decoded));
  return TRUE;
}

static gboolean
read_tree (EspFewLeaves *self, const EspSettings *chosen, GError **error)
{
  const guint allowed = esp_settings_get_whole (chosen, "leaves") > 0
                            ? esp_settings_get_whole (chosen, "leaves")
                            : ESP_MAX_CHAINS;

  if ((self->dataset = esp_bench_read_tree (chosen, MAX_NODES, error)) == NULL)
    return FALSE;
  if (self->dataset->fan_out > 2)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("a node has %u children, which is more than the fan-out of %u"),
                     self->dataset->fan_out, 2);
  self->tree = esp_dataset_get_tree (self->dataset, 0);
  self->links = esp_cut_into_chains (&self->tree);

  const guint n_leaves = self->links[esp_tree_root (&self->tree)].n_leaves;
  return n_leaves <= allowed
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the tree has %u leaves, and the decoder is for at most %u"),
                      n_leaves, allowed);
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspFewLeaves *self = (EspFewLeaves *) outcome;

  if (!read_tree (self, input->settings, error))
    return FALSE;
  self->labels = esp_names_new ();

  const guint n_chains = MAX (esp_settings_get_whole (input->settings, "leaves"),
                              self->links[esp_tree_root (&self->tree)].n_leaves);
  g_autofree double *labels = esp_number_labels_as_met (&self->tree, self->labels);
  gboolean same;
  if (esp_names_count (self->labels) > MAX_LABELS)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u labels, which is the limit"),
                     MAX_LABELS);
  self->net = esp_chain_net_new (n_chains, esp_names_count (self->labels), self->dataset->max_height);
  self->codes = esp_chain_net_decode (self->net, &self->tree, labels, input->progress, &same);

  g_auto (GStrv) digits = esp_chain_net_write (self->net, &self->tree, labels);
  g_autoptr (GString) code = g_string_new (NULL);
  for (guint chain = 0; chain < n_chains; chain++)
    g_string_append_printf (code, "%s0%s%s", chain > 0 ? " " : "", *digits[chain] != '\0' ? "." : "",
                            digits[chain]);
  esp_outcome_add_fact (outcome, "code", _ ("Code"), json_string (code->str));
  esp_outcome_add_fact (outcome, "exact", _ ("Exact"), json_boolean (same));
  esp_outcome_add_fact (outcome, "dim", _ ("Code size"), json_integer (n_chains));
  esp_outcome_add_fact (outcome, "neurons", _ ("Neurons in g"),
                        json_integer (esp_circuit_count_neurons (self->net->g)));
  return try_heights (self, input, error);
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspFewLeaves *self = (const EspFewLeaves *) outcome;

  json_object_set_new (object, "labels", esp_names_value (self->labels));
  json_object_set_new (object, "stop", json_real (self->net->stop));
  json_object_set_new (object, "decoder", esp_circuit_describe (self->net->g));
}

static void
clear (EspOutcome *outcome)
{
  EspFewLeaves *self = (EspFewLeaves *) outcome;

  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->labels, esp_names_free);
  g_clear_pointer (&self->net, esp_chain_net_free);
  g_clear_pointer (&self->codes, esp_reals_free);
  g_free (self->links);
}

/* clang-format off */
const EspBench esp_bench_few_leaves = {
  .name = "few-leaves",
  .title = N_("Few leaves"),
  .summary = N_("Decode trees of any height with one small network, if they have few leaves"),
  .source = N_("Hammer, “Recurrent networks for structured data”, after Theorem 8"),
  .theorem = N_("If the number of leaves is bounded in advance, trees can be decoded with limited "
                "resources. The survey only cites this, and the construction here is Espalier’s own, for "
                "binary trees over a finite alphabet. Its neurons and weights do not depend on the "
                "height, but the precision that it needs grows in proportion to the height."),
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("The tree to decode"), ESP_TEXT_TREE, "p(q(p(a, q(b))), q(q(q(a))))", .no_dice = TRUE } },
  .size = sizeof (EspFewLeaves), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
