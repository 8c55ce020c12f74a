#include "differences.h"

#include "cases.h"

#define STEP 0.01f

static double
run (const EspProblem *problem, const EspWeights *weights, guint32 step_seed, EspGradient *gradient)
{
  const EspExamples *examples = problem->sets[ESP_TRAIN];
  const EspObjective objective = { examples, ESP_PHASE_JOINT, 1, .step_seed = step_seed };
  g_autoptr (EspPass) pass = esp_pass_new (problem->net, ESP_PASS_TRAIN, 5000, 5000);
  EspTally tally = { 0 };

  pass->weights = weights->values;
  pass->gradient = gradient;
  g_assert_cmpuint (esp_objective_evaluate (&objective, pass, examples->indices, examples->count, &tally), ==,
                    examples->count);
  return tally.loss.sum;
}

void
assert_gradient_matches_differences (const EspProblem *problem, guint32 step_seed)
{
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  EspGradient gradient, ignored;

  esp_gradient_init (&gradient, problem->net);
  esp_gradient_init (&ignored, problem->net);
  run (problem, weights, step_seed, &gradient);
  for (guint i = 0; i < problem->net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (problem->net, i);
      double largest = 0;

      g_test_message ("%s", tensor->name);
      for (gsize w = tensor->offset; w < tensor->offset + tensor->rows * tensor->columns; w++)
        {
          const float kept = weights->values[w];

          weights->values[w] = kept + STEP;
          const double above = run (problem, weights, step_seed, &ignored);
          weights->values[w] = kept - STEP;
          const double below = run (problem, weights, step_seed, &ignored);
          weights->values[w] = kept;

          const double slope = (above - below) / (2 * STEP);
          g_assert_cmpfloat_with_epsilon (gradient.values[w], slope, 5e-4 + 5e-3 * fabs (slope));
          largest = MAX (largest, fabs (slope));
        }
      g_assert_cmpfloat (largest, >, 2e-3);
    }
  esp_gradient_clear (&gradient);
  esp_gradient_clear (&ignored);
}
