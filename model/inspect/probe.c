/* Runs h on any code, ranks subtrees by what they add, and measures weights on a sample. */
#include "inspect/probe.h"

#include <string.h>

#include "math/loss.h"
#include "net/stack.h"
#include "tree/builder.h"

/* The most that one picture spends on codes: numbers kept, and multiplications. */
#define MAX_FLOATS (1 << 20)
#define MAX_MULTIPLICATIONS 2e8
#define LEAST_NODES 64

#define MEASURING_NODES 60000
#define RANKING_NODES 24000
#define LEAST_RANKED 4

gboolean
esp_probe_can_read (const EspNet *net)
{
  return esp_target_is_direct (net->schema.target);
}

/* They belong to the pass, and end with it. */
static EspAnswer
without_outputs (EspAnswer answer)
{
  return (EspAnswer){ answer.best_class, answer.probability, answer.number };
}

EspAnswer *
esp_probe_read (const EspNet *net, const EspWeights *weights, const float *codes, guint count, float *outputs)
{
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, 1, MIN (count, 256));
  const EspRows last = esp_pass_outputs (pass, esp_stack_get_output (&net->head));
  EspAnswer *answers = g_new (EspAnswer, count);

  pass->weights = weights->values;
  for (guint done = 0; done < count; done += pass->max_trees)
    {
      const guint n_rows = MIN (count - done, pass->max_trees);

      memcpy (esp_pass_outputs (pass, net->head.input).data, codes + done * net->dim,
              n_rows * net->dim * sizeof (float));
      esp_stack_forward (&net->head, pass, 0, n_rows);
      esp_target_normalise (&net->schema, last, n_rows);
      for (guint row = 0; row < n_rows; row++)
        answers[done + row] = without_outputs (esp_objective_get_answer (pass, row));
      if (outputs != NULL)
        memcpy (outputs + done * last.stride, last.data, n_rows * last.stride * sizeof (float));
    }
  return answers;
}

void
esp_probe_fit_code (const EspNet *net, EspSpan code, float *to)
{
  const gsize kept = MIN (code.width, net->dim);

  memcpy (to, code.values, kept * sizeof (float));
  memset (to + kept, 0, (net->dim - kept) * sizeof (float));
}

EspAnswer *
esp_probe_read_nodes (const EspTrace *trace)
{
  const EspNet *net = trace->net;
  const guint n_nodes = trace->tree.n_nodes, n_rows = (guint) CLAMP (MAX_FLOATS / net->dim, 1, n_nodes);
  g_autofree float *codes = g_new (float, n_rows * net->dim);
  EspAnswer *answers = g_new (EspAnswer, n_nodes);

  for (guint done = 0; done < n_nodes; done += n_rows)
    {
      const guint count = MIN (n_nodes - done, n_rows);

      for (guint i = 0; i < count; i++)
        esp_probe_fit_code (net, esp_trace_get_bank (trace, done + i, net->code_bank), codes + i * net->dim);

      g_autofree EspAnswer *part = esp_probe_read (net, trace->weights, codes, count, NULL);
      memcpy (answers + done, part, count * sizeof (EspAnswer));
    }
  return answers;
}

guint
esp_probe_afford_nodes (const EspNet *net, guint wanted)
{
  const gsize products = esp_net_count_products (net);
  const double affordable =
      MIN ((double) MAX_FLOATS / (double) net->dim, MAX_MULTIPLICATIONS / (double) (products + 1));

  return (guint) MIN (MAX (affordable, LEAST_NODES), wanted);
}

GArray *
esp_probe_sample_trees (const EspExamples *examples, guint n_nodes)
{
  const EspDataset *dataset = examples->input.dataset;
  const guint count =
      (guint) CLAMP ((guint64) n_nodes * dataset->n_trees / dataset->nodes->len, 1, examples->count);
  GArray *sample = g_array_new (FALSE, FALSE, sizeof (guint));
  guint64 taken = 0;

  for (guint i = 0; i < count; i++)
    {
      const guint index = examples->indices[(guint64) i * examples->count / count];
      const guint size = esp_examples_get_tree (examples, index).n_nodes;

      if (taken + size > 2 * (guint64) n_nodes && (taken > 0 || i + 1 < count))
        continue;
      taken += size;
      g_array_append_val (sample, index);
    }
  return sample;
}

static int
larger_first (gconstpointer a, gconstpointer b, gpointer nodes)
{
  const guint x = ((const EspNode *) nodes)[((const EspInfluence *) a)->node].size,
              y = ((const EspNode *) nodes)[((const EspInfluence *) b)->node].size;

  return (x < y) - (x > y);
}

/* Of two subtrees that matter equally, the smaller comes first, since it points to the cause more exactly. */
static int
stronger_first (gconstpointer a, gconstpointer b, gpointer nodes)
{
  const double x = fabs (((const EspInfluence *) a)->support), y = fabs (((const EspInfluence *) b)->support);

  return x < y ? 1 : x > y ? -1 : larger_first (b, a, nodes);
}

/* @nodes: room for those of @tree. */
static void
add_without (EspBuilder *builder, const EspTree *tree, guint top, EspNode *nodes)
{
  const guint gone = tree->nodes[top].size;
  guint count = 0;

  for (guint i = 0; i < tree->n_nodes; i++)
    {
      if (i <= top && i + gone > top)
        continue;

      const EspLabel label = esp_builder_copy_label (builder, tree, i);
      const guint parent = tree->nodes[i].parent;
      nodes[count++] = (EspNode){ label.symbol,
                                  ESP_NONE,
                                  parent != ESP_NONE && parent > top ? parent - gone : parent,
                                  tree->nodes[i].slot,
                                  .first_value = label.first_value,
                                  .n_values = label.n_values };
    }
  esp_builder_add_nodes (builder, nodes, count);
}

static EspExamples *
prune_each (const EspTrace *trace, const GArray *ranking)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autofree EspNode *nodes = g_new (EspNode, trace->tree.n_nodes);

  for (guint i = 0; i < ranking->len; i++)
    add_without (builder, &trace->tree, g_array_index (ranking, EspInfluence, i).node, nodes);

  g_autoptr (EspDataset) pruned = esp_builder_finish (builder);
  return esp_examples_new (&trace->net->schema, pruned, NULL, 0, NULL);
}

GArray *
esp_probe_rank_subtrees (const EspTrace *trace)
{
  const EspTree *tree = &trace->tree;
  const guint root = esp_tree_root (tree),
              affordable = 4 * esp_probe_afford_nodes (trace->net, RANKING_NODES / 4);
  const EspAnswer whole = esp_trace_get_answer (trace, root);
  GArray *ranking = g_array_new (FALSE, FALSE, sizeof (EspInfluence));

  if (root == 0)
    return ranking;
  for (guint node = 0; node < root; node++)
    g_array_append_vals (ranking, &(EspInfluence){ node }, 1);
  g_array_sort_with_data (ranking, larger_first, (gpointer) tree->nodes);
  g_array_set_size (ranking, MIN (root, MAX (affordable / tree->n_nodes, LEAST_RANKED)));

  g_autoptr (EspExamples) pruned = prune_each (trace, ranking);
  g_autoptr (EspPass) pass = esp_pass_new (trace->net, ESP_PASS_PREDICT, tree->n_nodes, 2048);
  pass->weights = trace->weights->values;
  pass->other_atoms = trace->other_atoms;
  for (guint done = 0; done < pruned->count; done += pass->plan.n_trees)
    {
      esp_pass_load (pass, pruned, pruned->indices + done, pruned->count - done);
      esp_pass_encode (pass);
      esp_objective_answer (pass);
      for (guint t = 0; t < pass->plan.n_trees; t++)
        {
          const EspAnswer answer = esp_objective_get_answer (pass, esp_pass_get_root_answer (pass, t));
          EspInfluence *influence = &g_array_index (ranking, EspInfluence, done + t);

          influence->without = without_outputs (answer);
          influence->support = trace->net->schema.target->compare (whole, answer);
        }
    }
  g_array_sort_with_data (ranking, stronger_first, (gpointer) tree->nodes);
  return ranking;
}

EspMeasure
esp_probe_measure (const EspProblem *problem, const EspWeights *weights)
{
  const EspSet set = problem->sets[ESP_VALID] != NULL ? ESP_VALID : ESP_TRAIN;
  const EspCount count = esp_problem_get_main_count (problem);
  const EspObjective objective = { problem->sets[set], ESP_PHASE_HEAD, problem->bin_width, TRUE };
  g_autoptr (GArray) trees = esp_probe_sample_trees (
      objective.examples, 4 * esp_probe_afford_nodes (problem->net, MEASURING_NODES / 4));
  g_autoptr (EspPass) pass =
      esp_pass_new (problem->net, ESP_PASS_PREDICT, esp_examples_get_largest (objective.examples), 2048);
  EspTally tally = { 0 };

  pass->weights = weights->values;
  for (guint done = 0; done < trees->len;)
    done += (count == ESP_COUNT_RECOVERED ? esp_objective_round_trip : esp_objective_evaluate) (
        &objective, pass, &g_array_index (trees, guint, done), trees->len - done, &tally);
  return (EspMeasure){ set, trees->len, esp_tally_get_score (&tally).figures[count] };
}
