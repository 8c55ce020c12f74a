/* The probes, against the same questions answered by running the network directly. */
#include <string.h>

#include "cases.h"
#include "inspect/probe-codes.h"
#include "inspect/probe-weights.h"
#include "train/checkpoints.h"
#include "train/run.h"

static EspTrace *
trace_part (const EspProblem *problem, const EspWeights *weights, const EspTree *tree, guint top)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_set_tree_targets (builder, tree->dataset->tree_targets);
  g_assert_true (esp_builder_push_subtree (builder, tree, top, NULL)
                 && esp_builder_end_tree (builder, NULL, NULL));

  g_autoptr (EspDataset) one = esp_builder_finish (builder);
  return esp_trace_new (problem, weights, one, NULL);
}

static EspTrace *
trace_first (const EspProblem *problem, const EspWeights *weights)
{
  const EspTree tree = esp_dataset_get_tree (problem->data.sets[ESP_TRAIN], 0);

  return trace_part (problem, weights, &tree, esp_tree_root (&tree));
}

static EspAnswer
answer_to (const EspProblem *problem, const EspWeights *weights, const char *term, float *outputs)
{
  g_autoptr (EspDataset) tree = esp_test_read (term);
  g_autoptr (EspTrace) trace = esp_trace_new (problem, weights, tree, NULL);
  const EspAnswer answer = esp_trace_get_answer (trace, esp_tree_root (&trace->tree));

  memcpy (outputs, answer.outputs, answer.width * sizeof (float));
  return answer;
}

static const char *const models[] = { "model=folding dim=5", "model=tree-lstm dim=3 children=sum",
                                      "model=hrr dim=16", "model=tensor" };

static void
test_nodes_and_ranking (gconstpointer settings)
{
  static const char *const alone[] = { "a\n", "b\n", "g(a, b)\n", "c\n", "f(g(a, b), c)\n" };
  static const char *const without[] = { "f(g(nil, b), c)\n", "f(g(a), c)\n", "f(nil, c)\n", "f(g(a, b))\n" };
  g_autoptr (EspDataset) dataset =
      esp_test_read ("tree\ttarget\nf(g(a, b), c)\tred\nf(c, a)\tgreen\nb\tblue\n");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_autoptr (EspTrace) trace = trace_first (problem, weights);
  g_autofree EspAnswer *answers = esp_probe_read_nodes (trace);
  g_autoptr (GArray) ranking = esp_probe_rank_subtrees (trace);
  const EspAnswer whole = esp_trace_get_answer (trace, 4);
  float outputs[3];

  for (guint node = 0; node < G_N_ELEMENTS (alone); node++)
    {
      const EspAnswer answer = answer_to (problem, weights, alone[node], outputs);

      g_assert_cmpuint (answers[node].best_class, ==, answer.best_class);
      g_assert_cmpfloat_with_epsilon (answers[node].probability, answer.probability, 1e-5);
    }
  g_assert_cmpuint (ranking->len, ==, G_N_ELEMENTS (without));
  for (guint rank = 0; rank < ranking->len; rank++)
    {
      const EspInfluence *influence = &g_array_index (ranking, EspInfluence, rank);

      g_assert_cmpuint (influence->without.best_class, ==,
                        answer_to (problem, weights, without[influence->node], outputs).best_class);
      g_assert_cmpfloat_with_epsilon (influence->support, whole.probability - outputs[whole.best_class],
                                      1e-5);
      g_assert_cmpfloat (fabs (influence->support), <=, rank > 0 ? fabs (influence[-1].support) : 1);
    }
  g_assert_cmpfloat (fabs (g_array_index (ranking, EspInfluence, 0).support), >, 1e-3);
}

/* Each weight that the inspector lists for a neuron must lead back to that neuron and that input. */
static void
test_synapses (gconstpointer data)
{
  g_autoptr (EspProblem) problem = case_get_problem (data);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_autoptr (EspTrace) trace = trace_first (problem, weights);
  const guint root = esp_tree_root (&trace->tree);
  EspSynapse synapse;

  for (guint bank = 0; bank < problem->net->banks->len; bank++)
    for (gsize unit = 0; esp_net_get_bank (problem->net, bank)->n_wires > 0
                         && unit < esp_net_get_bank (problem->net, bank)->width;
         unit++)
      {
        g_autoptr (GArray) addends = esp_trace_explain (trace, root, bank, unit);

        for (guint i = 0; i < addends->len; i++)
          {
            g_assert_true (esp_net_find_synapse (problem->net,
                                                 g_array_index (addends, EspAddend, i).parameter, &synapse));
            g_assert_cmpuint (synapse.bank, ==, bank);
            g_assert_cmpuint (synapse.unit, ==, unit);
            g_assert_cmpfloat (esp_synapse_get_input (&synapse, trace, root), ==,
                               g_array_index (addends, EspAddend, i).input);
          }
      }
  g_assert_false (problem->net->context != ESP_NO_WEIGHT
                  && esp_net_find_synapse (problem->net, problem->net->context, &synapse));
}

static void
test_silence (gconstpointer data)
{
  g_autoptr (EspProblem) problem = case_get_problem (data);
  const EspNet *net = problem->net;

  g_assert_cmpint (esp_net_can_silence (net, net->child_bank), ==,
                   net->family->learning != ESP_LEARNS_HEAD_ONLY);
  for (guint bank = 0; bank < net->banks->len; bank++)
    {
      if (!esp_net_can_silence (net, bank))
        continue;

      const gsize unit = esp_net_get_bank (net, bank)->width - 1;
      g_autoptr (EspWeights) weights = stirred_weights (problem);
      esp_net_silence (net, weights, bank, unit);

      g_autoptr (EspTrace) trace = trace_first (problem, weights);
      for (guint node = 0; node < trace->tree.n_nodes; node++)
        if (!esp_net_get_bank (net, bank)->in_head || esp_trace_answers_at (trace, node))
          g_assert_cmpfloat_with_epsilon (esp_trace_get_bank (trace, node, bank).values[unit], 0, 1e-6);
    }
}

/* Returns: [points, dim]: each subtree encoded on its own. */
static double *
encode_alone (const EspCodeSpace *space, const EspWeights *weights)
{
  const gsize dim = space->problem->net->dim;
  double *codes = g_new0 (double, space->points->len *dim);

  for (guint i = 0; i < space->points->len; i++)
    {
      const EspCodePoint *point = esp_code_space_get_point (space, i);
      const EspTree tree = esp_examples_get_tree (space->examples, point->tree);
      g_autoptr (EspTrace) trace = trace_part (space->problem, weights, &tree, point->node);
      const EspSpan code = esp_trace_get_bank (trace, esp_tree_root (&trace->tree), trace->net->code_bank);
      float at[2];

      esp_code_space_project (space, code, at);
      g_assert_cmpfloat_with_epsilon (hypotf (at[0] - point->at[0], at[1] - point->at[1]), 0, 1e-4);
      for (gsize j = 0; j < code.width; j++)
        codes[i * dim + j] = code.values[j];
    }
  return codes;
}

/* Power iteration. Leaves the first component's @scores, takes it out of @rows, and returns its variance. */
static double
peel_component (double *rows, guint count, gsize dim, double *scores)
{
  g_autofree double *axis = g_new (double, dim);
  double variance = 0;

  for (guint i = 0; i < count; i++)
    scores[i] = sin (i + 1.0);
  for (guint round = 0; round < 600; round++)
    {
      double length = variance = 0;

      for (gsize j = 0; j < dim; j++)
        {
          axis[j] = 0;
          for (guint i = 0; i < count; i++)
            axis[j] += scores[i] * rows[i * dim + j];
          length = hypot (length, axis[j]);
        }
      for (gsize j = 0; j < dim; j++)
        axis[j] /= length;
      for (guint i = 0; i < count; i++)
        {
          scores[i] = 0;
          for (gsize j = 0; j < dim; j++)
            scores[i] += rows[i * dim + j] * axis[j];
          variance += scores[i] * scores[i];
        }
    }
  for (gsize i = 0; i < count * dim; i++)
    rows[i] -= scores[i / dim] * axis[i % dim];
  return variance;
}

static void
test_components (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 25, 2, 4, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_autoptr (EspCodeSpace) space = esp_code_space_new (problem, weights, NULL);
  const guint count = space->points->len;
  const gsize dim = problem->net->dim;
  g_autofree double *rows = encode_alone (space, weights);
  g_autofree double *scores = g_new (double, count);
  double total = 0;

  for (gsize j = 0; j < dim; j++)
    {
      double mean = 0;

      for (guint i = 0; i < count; i++)
        mean += rows[i * dim + j] / count;
      for (guint i = 0; i < count; i++)
        total += pow (rows[i * dim + j] -= mean, 2);
    }
  for (guint axis = 0; axis < 2; axis++)
    {
      double agreement = 0;

      g_assert_cmpfloat_with_epsilon (
          space->explained[axis] - peel_component (rows, count, dim, scores) / total, 0, 1e-4);
      for (guint i = 0; i < count; i++)
        agreement += scores[i] * esp_code_space_get_point (space, i)->at[axis];
      for (guint i = 0; i < count; i++)
        g_assert_cmpfloat_with_epsilon (esp_code_space_get_point (space, i)->at[axis],
                                        copysign (1, agreement) * scores[i], 2e-3);
    }
}

static void
test_distinct_subtrees (void)
{
  g_autoptr (EspDataset) dataset =
      esp_test_read ("tree\ttarget\nf(g(a), g(nil, a))\tyes\ng(a)\tno\nf(a{1}, a{2})\tno\n");
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=2");
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_autoptr (EspCodeSpace) space = esp_code_space_new (problem, weights, NULL);
  g_autofree double *codes = encode_alone (space, weights);
  guint n_targets = 0;

  g_assert_cmpuint (space->points->len, ==, 7);
  for (gsize i = 0; i < space->points->len; i++)
    {
      const EspCodePoint *point = esp_code_space_get_point (space, (guint) i);

      g_assert_cmpfloat_with_epsilon (hypot (point->at[0] - codes[2 * i], point->at[1] - codes[2 * i + 1]), 0,
                                      1e-6);
      n_targets += esp_dataset_get_tree (dataset, point->tree).nodes[point->node].target != ESP_NONE;
    }
  g_assert_cmpuint (n_targets, ==, 3);
}

static void
test_bounded (void)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 3000, 6, 8, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=4");
  g_autoptr (EspWeights) weights = esp_weights_new (problem->net->n_weights);
  g_autoptr (EspCodeSpace) space = esp_code_space_new (problem, weights, NULL);

  g_assert_cmpuint (space->points->len, >, 500);
  g_assert_cmpuint (space->points->len, <=, 1200);
  g_assert_cmpfloat (space->explained[0], ==, 0);
  g_assert_cmpfloat (esp_code_space_get_point (space, 0)->at[0], ==, 0);
}

/* A flip would carry the points across the picture; a batch moves them a little. */
static void
test_no_flips (void)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 200, 2, 4, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=6 threads=1 rate=0.01 batch=16");
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  g_autoptr (EspRun) run = esp_run_new (start, NULL);
  g_autoptr (EspCodeSpace) before = esp_code_space_new (problem, start->weights, NULL);

  for (guint step = 0; step < 300; step++)
    {
      esp_run_step (run);

      EspCodeSpace *space = esp_code_space_new (problem, esp_run_peek (run)->weights, before);
      for (guint axis = 0; axis < 2; axis++)
        {
          double moved = 0, mirrored = 0;

          for (guint i = 0; i < space->points->len; i++)
            {
              moved += fabsf (esp_code_space_get_point (space, i)->at[axis]
                              - esp_code_space_get_point (before, i)->at[axis]);
              mirrored += fabsf (esp_code_space_get_point (space, i)->at[axis]
                                 + esp_code_space_get_point (before, i)->at[axis]);
            }
          g_assert_cmpfloat (moved, <, mirrored);
        }
      esp_code_space_free (before);
      before = space;
    }
}

static void
test_measure (gconstpointer settings)
{
  g_autoptr (EspDataset) dataset =
      generate (strstr (settings, "lraam") != NULL ? "random" : "boolean", 60, 1, 3, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspSnapshot) end = train (problem);
  const EspMeasure measure = esp_probe_measure (problem, end->weights);

  g_assert_cmpuint (measure.n_trees, ==, problem->sets[ESP_VALID]->count);
  g_assert_cmpfloat (measure.figure, >, 0);
  g_assert_cmpfloat_with_epsilon (measure.figure,
                                  esp_snapshot_get_epoch (end, end->epoch)
                                      ->scores[ESP_VALID]
                                      .figures[esp_problem_get_main_count (problem)],
                                  1e-6);
}

/* Returns: (transfer full): the snapshot of each epoch, which @checkpoints has seen. */
static GPtrArray *
watch (const EspSnapshot *start, EspCheckpoints *checkpoints, guint n_epochs)
{
  g_autoptr (EspRun) run = esp_run_new (start, NULL);
  GPtrArray *epochs = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_snapshot_unref);

  while (epochs->len <= n_epochs)
    {
      g_assert_cmpint (esp_run_step (run), ==, ESP_STEP_EPOCH);
      g_ptr_array_add (epochs, esp_run_snapshot (run, ESP_RUNNING));
      esp_checkpoints_add (checkpoints, epochs->pdata[epochs->len - 1]);
    }
  return epochs;
}

static void
test_checkpoints (void)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 10, 2, 3, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=3 batch=0 threads=1");
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  g_autoptr (EspCheckpoints) checkpoints =
      esp_checkpoints_new (20 * (sizeof (EspCheckpoint) + start->weights->count * sizeof (float)));
  g_autoptr (GPtrArray) epochs = watch (start, checkpoints, 400);

  g_assert_cmpuint (esp_checkpoints_count (checkpoints), ==, 20);
  g_assert_null (esp_checkpoints_find (checkpoints, 400));
  for (guint epoch = 0; epoch < 350; epoch++)
    {
      const EspCheckpoint *checkpoint = esp_checkpoints_find (checkpoints, epoch);

      g_assert_cmpfloat (fabs (sqrt (checkpoint->epoch) - sqrt (epoch)), <, 1.5);
      assert_same_weights (checkpoint->weights,
                           ((const EspSnapshot *) epochs->pdata[(guint) checkpoint->epoch])->weights);
    }

  /* Trained again at another rate, and then brought back to the first run: only the start is common to both.
   */
  g_autoptr (EspSettings) faster = esp_test_settings ("rate=0.3");
  esp_snapshot_tune (start, faster);

  g_autoptr (GPtrArray) others = watch (start, checkpoints, 5);
  g_assert_cmpuint (esp_checkpoints_count (checkpoints), ==, 6);
  esp_checkpoints_add (checkpoints, epochs->pdata[400]);
  g_assert_cmpfloat (esp_checkpoints_find (checkpoints, 5)->epoch, ==, 0);

  g_autoptr (EspCheckpoints) opened = esp_checkpoints_new (0);
  esp_checkpoints_add (opened, epochs->pdata[400]);
  assert_same_weights (esp_checkpoints_find (opened, 0)->weights, start->weights);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autofree char *path = g_strdup_printf ("/nodes-and-ranking/%zu", i);

      g_test_add_data_func (path, models[i], test_nodes_and_ranking);
    }
  cases_add ("/synapses", test_synapses);
  cases_add ("/silence", test_silence);
  g_test_add_data_func ("/codes/components/short", "dim=5", test_components);
  g_test_add_data_func ("/codes/components/long", "model=hrr dim=128", test_components);
  g_test_add_data_func ("/codes/components/growing", "model=tensor", test_components);
  g_test_add_func ("/codes/distinct-subtrees", test_distinct_subtrees);
  g_test_add_func ("/codes/bounded", test_bounded);
  g_test_add_func ("/codes/no-flips", test_no_flips);
  g_test_add_data_func ("/measure/accuracy", "dim=4 epochs=5 hold-valid=20 threads=1", test_measure);
  g_test_add_data_func ("/measure/recovered", "model=lraam dim=16 epochs=150 hold-valid=20 threads=1",
                        test_measure);
  g_test_add_func ("/checkpoints", test_checkpoints);
  return g_test_run ();
}
