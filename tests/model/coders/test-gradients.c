/* Central differences check the reference, and the reference checks the code that trains. */
#include "cases.h"
#include "reference.h"
#include "train/predict.h"

#define assert_close(got, wanted, share)                                                                     \
  g_assert_cmpfloat_with_epsilon (got, wanted, (share) *MAX (1, fabs (wanted)))

/* Two gradients that are both zero would agree whatever the code does. */
static void
assert_not_zero (const EspTensor *tensor, const double *gradient)
{
  double largest = 0;

  for (gsize w = 0; w < tensor->rows * tensor->columns; w++)
    largest = MAX (largest, fabs (gradient[tensor->offset + w]));
  g_test_message ("%s", tensor->name);
  g_assert_cmpfloat (largest, >, 1e-3);
}

static void
test_reference (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (EspProblem) problem = case_get_problem (self);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_auto (Reference) reference = reference_run (problem, weights, self->phase);
  g_autofree double *gradient = tape_differentiate (reference.tape, reference.loss);

  for (guint i = 0; i < problem->net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (problem->net, i);

      if (!learns_in (tensor, self->phase))
        continue;
      assert_not_zero (tensor, gradient);
      for (Term w = (Term) tensor->offset; w < tensor->offset + tensor->rows * tensor->columns; w++)
        {
          const double difference = tape_central_difference (reference.tape, reference.loss, w);

          assert_close (gradient[w], difference, 1e-6);
        }
    }
}

/* Returns: the summed loss. The pass holds @room nodes, so a small one takes the trees in several goes. */
static double
run_fast (const EspProblem *problem, const EspWeights *weights, EspPhase phase, guint room,
          EspGradient *gradient)
{
  const EspExamples *examples = problem->sets[ESP_TRAIN];
  const EspObjective objective = { examples, phase, 1 };
  g_autoptr (EspPass) pass = esp_pass_new (problem->net, ESP_PASS_TRAIN, room, room);
  EspTally tally = { 0 };

  pass->weights = weights->values;
  pass->gradient = gradient;
  for (guint done = 0; done < examples->count;)
    done +=
        esp_objective_evaluate (&objective, pass, examples->indices + done, examples->count - done, &tally);
  return tally.loss.sum;
}

static void
assert_gradient (const EspNet *net, EspPhase phase, const EspGradient *got, const double *wanted)
{
  for (guint i = 0; i < net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (net, i);

      g_test_message ("%s", tensor->name);
      for (gsize w = tensor->offset; w < tensor->offset + tensor->rows * tensor->columns; w++)
        {
          assert_close (got->values[w], learns_in (tensor, phase) ? wanted[w] : 0, 3e-5);
          if (i == net->table && got->values[w] != 0)
            g_assert_true (got->is_touched[(w - tensor->offset) / tensor->columns]);
        }
    }
}

static void
collect_code (const EspPrediction *prediction, gpointer codes)
{
  g_array_append_vals (codes, prediction->code, (guint) prediction->width);
}

static void
test_fast (gconstpointer data)
{
  const Case *self = data;
  g_autoptr (EspProblem) problem = case_get_problem (self);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_auto (Reference) reference = reference_run (problem, weights, self->phase);
  g_autofree double *wanted = tape_differentiate (reference.tape, reference.loss);
  g_autoptr (GArray) codes = g_array_new (FALSE, FALSE, sizeof (float));
  const guint rooms[] = { 1000, problem->net->schema.input.max_size };

  esp_predict (problem, weights, problem->sets[ESP_TRAIN], TRUE, collect_code, codes, NULL, NULL);
  g_assert_cmpuint (codes->len, ==, reference.code->len);
  for (guint i = 0; i < codes->len; i++)
    assert_close (g_array_index (codes, float, i),
                  tape_value (reference.tape, g_array_index (reference.code, Term, i)), 1e-5);

  for (gsize i = 0; i < G_N_ELEMENTS (rooms); i++)
    {
      EspGradient gradient;

      esp_gradient_init (&gradient, problem->net);

      const double loss = run_fast (problem, weights, self->phase, rooms[i], &gradient);
      assert_close (loss, tape_value (reference.tape, reference.loss), 1e-5);
      g_assert_cmpfloat (run_fast (problem, weights, self->phase, rooms[i], NULL), ==, loss);
      assert_gradient (problem->net, self->phase, &gradient, wanted);
      esp_gradient_clear (&gradient);
    }
}

/* Widths on both sides of the vector lengths, and enough trees to fill whole tiles of the products. */
static void
test_wide (void)
{
  static const char *const models[] = { "dim=16", "dim=37 hidden=21", "model=tree-lstm dim=17 embed=33",
                                        "model=tree-lstm dim=32 children=sum" };
  g_autoptr (EspDataset) dataset = generate ("fuzzy", 15, 1, 4, 1);

  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (EspProblem) problem = esp_test_problem (dataset, models[i]);
      g_autoptr (EspWeights) weights = stirred_weights (problem);
      g_auto (Reference) reference = reference_run (problem, weights, ESP_PHASE_JOINT);
      g_autofree double *wanted = tape_differentiate (reference.tape, reference.loss);
      EspGradient gradient;

      esp_gradient_init (&gradient, problem->net);
      run_fast (problem, weights, ESP_PHASE_JOINT, 1000, &gradient);
      assert_not_zero (esp_net_get_tensor (problem->net, problem->net->table), wanted);
      assert_gradient (problem->net, ESP_PHASE_JOINT, &gradient, wanted);
      esp_gradient_clear (&gradient);
    }
}

static void
test_rtrl_equals_bptt (void)
{
  g_autoptr (EspDataset) dataset = generate ("brackets", 20, 5, 30, 1);
  g_autoptr (EspProblem) backward =
      esp_test_problem (dataset, "model=recurrent dim=6 activation=tanh gradient=bptt");
  g_autoptr (EspProblem) forward =
      esp_test_problem (dataset, "model=recurrent dim=6 activation=tanh gradient=rtrl");
  g_autoptr (EspWeights) weights = stirred_weights (backward);
  g_autofree double *wanted = g_new (double, weights->count);
  EspGradient through_time, real_time;

  esp_gradient_init (&through_time, backward->net);
  esp_gradient_init (&real_time, forward->net);
  run_fast (backward, weights, ESP_PHASE_JOINT, 1000, &through_time);
  run_fast (forward, weights, ESP_PHASE_JOINT, 1000, &real_time);
  for (gsize w = 0; w < weights->count; w++)
    wanted[w] = through_time.values[w];
  assert_not_zero (esp_net_get_tensor (backward->net, backward->net->table), wanted);
  assert_gradient (forward->net, ESP_PHASE_JOINT, &real_time, wanted);
  esp_gradient_clear (&through_time);
  esp_gradient_clear (&real_time);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  cases_add ("/reference", test_reference);
  cases_add ("/fast", test_fast);
  g_test_add_func ("/fast/wide", test_wide);
  g_test_add_func ("/rtrl-equals-bptt", test_rtrl_equals_bptt);
  return g_test_run ();
}
