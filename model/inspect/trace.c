/* Runs one tree through a network and keeps every number. */
#include "inspect/trace.h"
#include "inspect/atoms.h"
#include "tree/builder.h"

static float
measure_range (const EspTrace *self, guint bank)
{
  const EspBank *described = esp_net_get_bank (self->net, bank);
  float largest = 0;
  double squares = 0, count = 0;

  if (described->activation != ESP_RELU && described->activation != ESP_IDENTITY)
    return 1;
  for (guint node = 0; node < self->tree.n_nodes; node++)
    {
      const EspSpan span = !described->in_head || esp_trace_answers_at (self, node)
                               ? esp_trace_get_bank (self, node, bank)
                               : (EspSpan){ 0 };

      for (gsize i = 0; i < span.width; i++)
        {
          largest = fmaxf (largest, fabsf (span.values[i]));
          squares += (double) span.values[i] * span.values[i];
          count += span.values[i] != 0;
        }
    }

  /* Among many numbers, a few outliers are allowed to saturate the colour. Otherwise all the rest would be
   * pale. */
  if (count > 100)
    largest = fminf (largest, (float) (1.8 * sqrt (squares / count)));

  /* A round number, which a legend can print, and which seldom changes during training. */
  const float power = powf (10, floorf (log10f (largest)));
  if (!isnormal (power))
    return 1;
  return power
         * (largest <= 1.001f * power ? 1.0f
            : largest <= 2 * power    ? 2.0f
            : largest <= 5 * power    ? 5.0f
                                      : 10.0f);
}

/* Returns: (transfer full): the tree of @atom alone, with the target of its molecule. */
static EspExamples *
extract_atom (const EspSchema *schema, const EspTree *molecule, guint atom)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const guint root = esp_tree_root (molecule);

  esp_builder_inherit_targets (builder, molecule->dataset);
  esp_builder_push_subtree (builder, molecule, esp_tree_get_child (molecule, root, atom), NULL);
  esp_builder_end_tree (builder, esp_tree_get_target (molecule, root), NULL);

  g_autoptr (EspDataset) alone = esp_builder_finish (builder);
  return esp_examples_new (schema, alone, NULL, 0, NULL);
}

/* Returns: (transfer full): the example to follow in place of the whole @molecule. */
static EspExamples *
choose_atom (EspTrace *self, const EspNet *net, const EspWeights *weights, const EspExamples *molecule,
             guint atom)
{
  const EspTree tree = esp_examples_get_tree (molecule, 0);
  guint n_atoms;
  g_autofree float *codes = esp_atoms_encode (net, weights, molecule, &n_atoms);

  self->atom = MIN (atom, n_atoms - 1);
  self->other_atoms = g_new0 (float, net->dim);
  for (guint i = 0; i < n_atoms; i++)
    if (i != self->atom)
      esp_add (self->other_atoms, codes + i * net->dim, 1, net->dim);
  return extract_atom (&net->schema, &tree, self->atom);
}

EspTrace *
esp_trace_new (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree, GError **error)
{
  return esp_trace_new_at_atom (problem, weights, tree, 0, error);
}

EspTrace *
esp_trace_new_at_atom (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree,
                       guint atom, GError **error)
{
  g_return_val_if_fail (weights->count == problem->net->n_weights, NULL);

  g_autoptr (EspExamples) example = esp_problem_bind (problem, tree, error);

  if (example == NULL || !esp_net_check_examples (problem->net, example, TRUE, error))
    return NULL;

  EspTrace *self = g_new0 (EspTrace, 1);
  self->problem = esp_problem_ref (problem);
  self->net = problem->net;
  self->weights = esp_weights_ref (weights);
  self->example = example->input.sums_atoms ? choose_atom (self, problem->net, weights, example, atom)
                                            : g_steal_pointer (&example);
  self->tree = esp_examples_get_tree (self->example, 0);
  self->pass = esp_pass_new (self->net, ESP_PASS_TRACE, self->tree.n_nodes, 1);
  self->pass->weights = weights->values;
  self->pass->other_atoms = self->other_atoms;

  const guint mode = esp_kernels_enter ();
  esp_pass_load (self->pass, self->example, self->example->indices, 1);
  esp_pass_encode (self->pass);
  if (self->net->schema.target->has_head)
    esp_objective_answer (self->pass);
  esp_kernels_leave (mode);

  self->nodes = g_new (guint, self->tree.n_nodes);
  for (guint node = 0; node < self->tree.n_nodes; node++)
    self->nodes[esp_trace_get_row (self, node)] = node;
  self->ranges = g_new (float, self->net->banks->len);
  for (guint bank = 0; bank < self->net->banks->len; bank++)
    self->ranges[bank] = measure_range (self, bank);
  return self;
}

EspTrace *
esp_trace_ref (const EspTrace *self)
{
  return esp_shared_acquire (self);
}

void
esp_trace_unref (EspTrace *self)
{
  if (!esp_shared_release (self))
    return;
  esp_pass_free (self->pass);
  esp_examples_free (self->example);
  esp_weights_unref (self->weights);
  esp_problem_unref (self->problem);
  g_free (self->nodes);
  g_free (self->ranges);
  g_free (self->other_atoms);
  g_free (self);
}
