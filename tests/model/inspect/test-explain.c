/* What the inspector shows of a neuron must come to the output that training computed. */
#include "cases.h"
#include "inspect/trace.h"

static double
sum_of (const EspTrace *trace, guint node, guint bank, gsize unit)
{
  g_autoptr (GArray) addends = esp_trace_explain (trace, node, bank, unit);
  double sum = 0;

  for (guint i = 0; i < addends->len; i++)
    {
      const EspAddend *addend = &g_array_index (addends, EspAddend, i);

      if (addend->parameter != ESP_NO_WEIGHT)
        g_assert_cmpfloat (addend->weight, ==, trace->weights->values[addend->parameter]);
      sum += (double) addend->weight * addend->input;
    }
  return sum;
}

static void
check_bank (const EspTrace *trace, guint node, guint bank)
{
  const EspBank *described = esp_net_get_bank (trace->net, bank);
  const EspSpan outputs = esp_trace_get_bank (trace, node, bank);
  double total = 0;

  g_test_message ("node %u, %s", node, described->name);
  for (gsize unit = 0; described->activation == ESP_SOFTMAX && unit < outputs.width; unit++)
    total += exp (sum_of (trace, node, bank, unit));
  for (gsize unit = 0; unit < outputs.width; unit++)
    {
      const double sum = sum_of (trace, node, bank, unit);
      const double activated[] = { tanh (sum), 1 / (1 + exp (-sum)), fmax (sum, 0), sum, exp (sum) / total };

      g_assert_cmpfloat_with_epsilon (outputs.values[unit], activated[described->activation], 1e-5);
    }
}

static void
check_problem (const EspProblem *problem)
{
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  const EspDataset *dataset = problem->data.sets[ESP_TRAIN];

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);
      g_autoptr (EspBuilder) builder = esp_builder_new ();

      g_assert_true (esp_builder_push_subtree (builder, &tree, esp_tree_root (&tree), NULL));
      g_assert_true (esp_builder_end_tree (builder, NULL, NULL));

      g_autoptr (EspDataset) one = esp_builder_finish (builder);
      g_autoptr (EspTrace) trace = esp_trace_new (problem, weights, one, NULL);
      for (guint node = 0; node < trace->tree.n_nodes; node++)
        for (guint bank = 0; bank < problem->net->banks->len; bank++)
          if (!esp_net_get_bank (problem->net, bank)->in_head || esp_trace_answers_at (trace, node))
            check_bank (trace, node, bank);
    }
}

static void
test_addends (gconstpointer data)
{
  g_autoptr (EspProblem) problem = case_get_problem (data);

  check_problem (problem);
}

static void
test_chunks (void)
{
  g_autoptr (EspDataset) dataset = generate ("random", 4, 3, 4, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "model=hrr dim=12 chunk=2");

  check_problem (problem);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  cases_add ("/addends", test_addends);
  g_test_add_func ("/addends/hrr/chunks", test_chunks);
  return g_test_run ();
}
