/* The backward picture's numbers, against the plain reference and a chain that is worked out by hand. */
#include "../coders/reference.h"
#include "cases.h"
#include "inspect/backward.h"

static EspTrace *
trace_tree (const EspProblem *problem, const EspWeights *weights, guint index)
{
  const EspTree tree = esp_dataset_get_tree (problem->data.sets[ESP_TRAIN], index);
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_set_tree_targets (builder, tree.dataset->tree_targets);
  esp_builder_add_tree (builder, &tree);

  g_autoptr (EspDataset) one = esp_builder_finish (builder);
  return esp_trace_new (problem, weights, one, NULL);
}

static gboolean
has_shares (const EspNet *net, gsize parameter, EspSynapse *synapse)
{
  return esp_net_find_synapse (net, parameter, synapse) && !esp_net_get_bank (net, synapse->bank)->in_head
         && esp_backward_has_bank (net, synapse->bank);
}

static void
test_shares (gconstpointer data)
{
  g_autoptr (EspProblem) problem = case_get_problem (data);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  const EspNet *net = problem->net;

  g_assert_cmpint (esp_net_learns_through_structure (net), ==,
                   ((const Case *) data)->phase == ESP_PHASE_JOINT);
  if (!esp_net_learns_through_structure (net))
    return;

  g_auto (Reference) reference = reference_run (problem, weights, ESP_PHASE_JOINT);
  g_autofree double *wanted = tape_differentiate (reference.tape, reference.loss);
  g_autofree double *sums = g_new0 (double, net->n_weights);
  double largest = 0;
  EspSynapse synapse;

  for (guint t = 0; t < problem->sets[ESP_TRAIN]->count; t++)
    {
      g_autoptr (EspTrace) trace = trace_tree (problem, weights, t);
      g_autoptr (EspBackward) backward = esp_backward_new (trace);

      for (gsize w = 0; backward != NULL && backward->supposed == NULL && w < net->n_weights; w++)
        if (!has_shares (net, w, &synapse))
          sums[w] += backward->gradient.values[w];
        else
          for (guint node = 0; node < trace->tree.n_nodes; node++)
            {
              sums[w] += esp_backward_get_share (backward, &synapse, node);
              largest = MAX (largest, fabs (sums[w]));
            }
    }
  for (gsize w = 0; w < net->n_weights; w++)
    g_assert_cmpfloat_with_epsilon (sums[w], wanted[w], 5e-5 * MAX (1, fabs (wanted[w])));
  g_assert_cmpfloat (largest, >, 0.01);
}

static gsize
offset_of (const EspNet *net, const char *name)
{
  const EspTensor *tensor = esp_net_get_tensor (net, 0);

  while (!g_str_equal (tensor->name, name))
    tensor++;
  return tensor->offset;
}

/* With one linear neuron, x' = x / 2 + 1 from x = 0, the codes are 1, 1.5, 1.75 and 1.875; and the error
 * halves at each step down. */
static void
test_chain (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = esp_test_read ("tree\ttarget\na(a(a(a)))\t1.5\na\t-0.5\n");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  const EspNet *net = problem->net;
  g_autoptr (EspWeights) weights = esp_weights_new (net->n_weights);
  const double inputs[] = { 0, 1, 1.5, 1.75 };
  EspSynapse synapse;

  weights->values[offset_of (net, "f/1/children")] = 0.5F;
  weights->values[offset_of (net, "f/1/bias")] = weights->values[offset_of (net, "h/1/weights")] = 1;
  g_assert_true (esp_net_find_synapse (net, offset_of (net, "f/1/children"), &synapse));

  g_autoptr (EspTrace) trace = trace_tree (problem, weights, 0);
  g_autoptr (EspBackward) backward = esp_backward_new (trace);
  g_autoptr (GArray) sizes = esp_backward_measure_trace (trace);
  const double error = 2 * (1.875 - (1.5 - net->schema.scaling.mean) / net->schema.scaling.scale);

  g_assert_cmpuint (sizes->len, ==, 4);
  for (guint node = 0; node < 4; node++)
    {
      g_assert_cmpfloat_with_epsilon (esp_backward_get_share (backward, &synapse, node),
                                      error * pow (0.5, 3 - node) * inputs[node], 1e-5);
      g_assert_cmpfloat_with_epsilon (g_array_index (sizes, double, node), pow (0.5, node), 1e-6);
    }
}

static void
test_supposed_target (void)
{
  g_autoptr (EspDataset) dataset = esp_test_read ("tree\ttarget\nf(a, b)\tred\nf(b, a)\tgreen\na\tblue\n");
  g_autoptr (EspDataset) typed = esp_test_read ("f(a, a)\n");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=2 head-hidden=none");
  g_autoptr (EspWeights) weights = esp_weights_new (problem->net->n_weights);
  float *bias = weights->values + offset_of (problem->net, "h/1/bias");

  bias[esp_names_find (problem->net->schema.classes, "green")] = logf (5);
  bias[esp_names_find (problem->net->schema.classes, "red")] = logf (2);

  g_autoptr (EspTrace) trace = esp_trace_new (problem, weights, typed, NULL);
  g_autoptr (EspBackward) backward = esp_backward_new (trace);
  g_assert_cmpstr (backward->supposed, ==, "red");
  g_assert_cmpfloat_with_epsilon (backward->loss, -log (2.0 / 8), 1e-5);
}

static double
reaching_depth (const char *settings, guint depth)
{
  g_autoptr (EspDataset) dataset = generate ("parity", 20, depth + 1, depth + 1, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspWeights) weights = esp_problem_draw_weights (problem);
  g_autoptr (GArray) sizes = esp_backward_measure_depths (problem->net, weights, dataset);

  g_assert_cmpuint (sizes->len, ==, depth + 1);
  return g_array_index (sizes, double, depth);
}

static void
test_gates_help (void)
{
  g_assert_cmpfloat (reaching_depth ("model=tree-lstm dim=16", 25), >,
                     10 * reaching_depth ("model=folding dim=16", 25));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  cases_add ("/shares", test_shares);
  g_test_add_data_func ("/chain/through-time", "model=recurrent dim=1 activation=identity head-hidden=none",
                        test_chain);
  g_test_add_data_func (
      "/chain/rtrl", "model=recurrent dim=1 activation=identity head-hidden=none gradient=rtrl", test_chain);
  g_test_add_func ("/supposed-target", test_supposed_target);
  g_test_add_func ("/gates-help", test_gates_help);
  return g_test_run ();
}
