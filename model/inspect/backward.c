/* Runs the backward pass on single trees, and measures how the error fades with depth. */
#include "inspect/backward.h"

#include "base/text.h"
#include "tree/builder.h"
#include "tree/edit.h"

gboolean
esp_net_learns_through_structure (const EspNet *net)
{
  return net->family->learning == ESP_LEARNS_WITH_HEAD && net->schema.target->has_head;
}

gboolean
esp_backward_has_bank (const EspNet *net, guint bank)
{
  const EspBank *described = esp_net_get_bank (net, bank);

  return described->n_wires > 0 && esp_net_get_buffer (net, described->buffer)->rows != ESP_PER_SYMBOL;
}

static EspPass *
new_pass (const EspNet *net, const EspWeights *weights, const EspExamples *examples, EspGradient *gradient)
{
  EspPass *pass =
      esp_pass_new (net, ESP_PASS_TRAIN, esp_examples_get_largest (examples), examples->count > 1 ? 512 : 1);

  pass->weights = weights->values;
  pass->gradient = gradient;
  pass->keeps_deltas = TRUE;
  pass->plan.shares_rows = FALSE;
  return pass;
}

/* Runs as many trees from @first on as fit the pass. It clears the deltas first, since training does not
 * write those that it does not need. */
static double
run (EspPass *pass, const EspExamples *examples, guint first)
{
  const EspObjective objective = { examples, ESP_PHASE_JOINT,
                                   esp_height_bin_width (examples->input.dataset->max_height) };
  EspTally tally = { 0 };

  for (guint i = 0; i < pass->net->buffers->len; i++)
    if (esp_net_get_buffer (pass->net, i)->rows == ESP_PER_NODE && esp_pass_deltas (pass, i).data != NULL)
      esp_rows_zero (esp_pass_deltas (pass, i), pass->capacity);
  esp_objective_evaluate (&objective, pass, examples->indices + first, examples->count - first, &tally);
  return tally.loss.sum;
}

static EspSpan
deltas_in (const EspPass *pass, guint row, guint bank)
{
  const EspBank *described = esp_net_get_bank (pass->net, bank);

  return (EspSpan){ esp_row (esp_pass_deltas (pass, described->buffer), row) + described->column,
                    described->width };
}

static double
size_in (const EspPass *pass, guint row)
{
  double squares = 0;

  for (guint bank = 0; bank < pass->net->banks->len; bank++)
    {
      const gboolean counts =
          !esp_net_get_bank (pass->net, bank)->in_head && esp_backward_has_bank (pass->net, bank);
      const EspSpan deltas = counts ? deltas_in (pass, row, bank) : (EspSpan){ 0 };

      for (gsize i = 0; i < deltas.width; i++)
        squares += (double) deltas.values[i] * deltas.values[i];
    }
  return sqrt (squares);
}

static gboolean
has_target (const EspTrace *trace)
{
  const guint target = esp_examples_get_target (trace->example, 0);
  const EspTarget *kind = trace->net->schema.target;

  return target != ESP_NONE
         && (kind->has_trees || esp_target_is_reachable (kind, trace->example->targets[target]));
}

/* Returns: (nullable): the trace's tree. If it has no target, it gets a stand-in where that is possible. */
static EspDataset *
give_target (const EspTrace *trace, char **supposed)
{
  if (has_target (trace))
    return esp_dataset_ref (trace->tree.dataset);
  if (trace->net->schema.target->has_trees)
    return NULL;
  *supposed = trace->net->schema.target->suppose (&trace->net->schema,
                                                  esp_trace_get_answer (trace, esp_tree_root (&trace->tree)));
  return esp_edit_set_target (&trace->tree, esp_tree_root (&trace->tree), *supposed);
}

EspBackward *
esp_backward_new (const EspTrace *trace)
{
  g_autofree char *supposed = NULL;
  g_autoptr (EspDataset) tree = give_target (trace, &supposed);
  g_autoptr (EspExamples) example =
      tree != NULL ? esp_examples_new (&trace->net->schema, tree, NULL, 0, NULL) : NULL;

  if (example == NULL)
    return NULL;

  EspBackward *self = g_new0 (EspBackward, 1);
  self->trace = esp_trace_ref (trace);
  self->supposed = g_steal_pointer (&supposed);
  esp_gradient_init (&self->gradient, trace->net);
  self->pass = new_pass (trace->net, trace->weights, example, &self->gradient);
  self->pass->other_atoms = trace->other_atoms;
  self->loss = run (self->pass, example, 0);
  return self;
}

void
esp_backward_free (EspBackward *self)
{
  esp_pass_free (self->pass);
  esp_gradient_clear (&self->gradient);
  esp_trace_unref (self->trace);
  g_free (self->supposed);
  g_free (self);
}

EspSpan
esp_backward_get_deltas (const EspBackward *self, guint node, guint bank)
{
  const EspNet *net = self->trace->net;

  return deltas_in (
      self->pass,
      esp_net_get_bank (net, bank)->in_head && !net->schema.every_node ? 0 : self->pass->plan.rows[node],
      bank);
}

double
esp_backward_get_size (const EspBackward *self, guint node)
{
  return size_in (self->pass, self->pass->plan.rows[node]);
}

double
esp_backward_get_share (const EspBackward *self, const EspSynapse *synapse, guint node)
{
  return (double) esp_backward_get_deltas (self, node, synapse->bank).values[synapse->unit]
         * esp_synapse_get_input (synapse, self->trace, node);
}

EspDataset *
esp_backward_keep_root_targets (const EspDataset *dataset, const guint *indices, guint count)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_set_tree_targets (builder, dataset->tree_targets);
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, indices[t]);
      g_autofree EspNode *nodes = g_memdup2 (tree.nodes, tree.n_nodes * sizeof (EspNode));

      for (guint i = 0; i < tree.n_nodes; i++)
        {
          const EspLabel label = esp_builder_copy_label (builder, &tree, i);

          nodes[i].symbol = label.symbol;
          nodes[i].first_value = label.first_value;
          nodes[i].target = i == esp_tree_root (&tree) ? label.target : ESP_NONE;
        }
      esp_builder_add_nodes (builder, nodes, tree.n_nodes);
    }
  return esp_builder_finish (builder);
}

/* @logarithms: EspMean for each depth. Parents stand in later rows than their children. */
static void
add_depths (const EspPass *pass, GArray *logarithms)
{
  const EspPlan *plan = &pass->plan;
  g_autofree guint *depths = g_new (guint, plan->n_rows);
  g_autofree double *root_sizes = g_new (double, plan->n_rows);

  for (guint row = plan->n_rows; row-- > 0;)
    {
      const guint parent = plan->parents[row];
      const double size = size_in (pass, row);

      depths[row] = parent != ESP_NONE ? depths[parent] + 1 : 0;
      root_sizes[row] = parent != ESP_NONE ? root_sizes[parent] : size;
      if (!isnormal (root_sizes[row]))
        continue;
      g_array_set_size (logarithms, MAX (logarithms->len, depths[row] + 1));
      if (isnormal (size))
        {
          g_array_index (logarithms, EspMean, depths[row]).sum += log (size / root_sizes[row]);
          g_array_index (logarithms, EspMean, depths[row]).count++;
        }
    }
}

GArray *
esp_backward_measure_depths (const EspNet *net, const EspWeights *weights, const EspDataset *trees)
{
  g_autoptr (EspExamples) examples = esp_examples_new (&net->schema, trees, NULL, 0, NULL);
  g_autoptr (GArray) logarithms = g_array_new (FALSE, TRUE, sizeof (EspMean));
  GArray *sizes = g_array_new (FALSE, FALSE, sizeof (double));
  EspGradient gradient;

  if (examples == NULL)
    return sizes;
  esp_gradient_init (&gradient, net);

  g_autoptr (EspPass) pass = new_pass (net, weights, examples, &gradient);
  for (guint done = 0; done < examples->count; done += pass->plan.n_trees)
    {
      run (pass, examples, done);
      add_depths (pass, logarithms);
    }
  for (guint depth = 0; depth < logarithms->len; depth++)
    {
      const EspMean mean = g_array_index (logarithms, EspMean, depth);

      g_array_append_vals (sizes, &(double){ mean.count > 0 ? exp (mean.sum / mean.count) : 0 }, 1);
    }
  esp_gradient_clear (&gradient);
  return sizes;
}

GArray *
esp_backward_measure_trace (const EspTrace *trace)
{
  g_autofree char *supposed = NULL;
  g_autoptr (EspDataset) tree = give_target (trace, &supposed);
  g_autoptr (EspDataset) bare = tree != NULL ? esp_backward_keep_root_targets (tree, &(guint){ 0 }, 1) : NULL;

  return bare != NULL ? esp_backward_measure_depths (trace->net, trace->weights, bare)
                      : g_array_new (FALSE, FALSE, sizeof (double));
}
