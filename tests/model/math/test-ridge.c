/* Ridge regression against the conditions that define it. */
#include <math.h>

#include "math/ridge.h"
#include "support.h"

#define N_IN 12
#define N_OUT 2

typedef struct
{
  float inputs[N_IN], outputs[N_OUT];
} Example;

/* Output 0 depends on two inputs, and output 1 is noise. */
static Example *
draw_examples (guint count, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  Example *examples = g_new (Example, count);

  for (Example *example = examples; example < examples + count; example++)
    {
      for (guint i = 0; i < N_IN; i++)
        example->inputs[i] = (float) g_rand_double_range (random, 0, 2);
      example->outputs[0] =
          example->inputs[0] - 2 * example->inputs[1] + (float) g_rand_double_range (random, 2, 4);
      example->outputs[1] = (float) g_rand_double_range (random, -2, 2);
    }
  return examples;
}

static double
miss (const EspRidgeFit *fit, const Example *example, gsize output)
{
  double sum = fit->biases[output] - example->outputs[output];

  for (guint i = 0; i < N_IN; i++)
    sum += fit->weights[output * N_IN + i] * example->inputs[i];
  return sum;
}

/* At the minimum, the gradient of the mean squared error and that of the penalty cancel. */
static void
test_gradient_vanishes (void)
{
  const guint count = 600;
  const double penalty = 0.05, total = 2 * count;
  g_autofree Example *examples = draw_examples (count, 1);
  g_autoptr (EspRidge) ridge = esp_ridge_new (N_IN, N_OUT);
  g_auto (EspRidgeFit) fit = { 0 };

  for (guint e = 0; e < count; e++)
    esp_ridge_add (ridge, examples[e].inputs, examples[e].outputs, 1 + e % 3);
  g_assert_true (esp_ridge_solve (ridge, penalty, &fit));
  g_assert_cmpfloat (fit.weights[1], <, -1.5);
  for (gsize o = 0; o < N_OUT; o++)
    for (guint i = 0; i <= N_IN; i++)
      {
        double gradient = i < N_IN ? penalty * fit.weights[o * N_IN + i] : 0;

        for (guint e = 0; e < count; e++)
          gradient +=
              (1 + e % 3) * miss (&fit, &examples[e], o) * (i < N_IN ? examples[e].inputs[i] : 1) / total;
        g_assert_cmpfloat_with_epsilon (gradient, 0, 1e-10);
      }
}

static double
error_on_new_examples (double penalty)
{
  double error = 0;

  for (guint seed = 0; seed < 20; seed++)
    {
      g_autofree Example *examples = draw_examples (220, seed);
      g_autoptr (EspRidge) ridge = esp_ridge_new (N_IN, N_OUT);
      g_auto (EspRidgeFit) fit = { 0 };

      for (guint e = 0; e < 20; e++)
        esp_ridge_add (ridge, examples[e].inputs, examples[e].outputs, 1);
      g_assert_true (esp_ridge_solve (ridge, penalty, &fit));
      for (guint e = 20; e < 220; e++)
        error += pow (miss (&fit, &examples[e], 0), 2) + pow (miss (&fit, &examples[e], 1), 2);
    }
  return error;
}

static void
test_chosen_penalty (void)
{
  const double chosen = error_on_new_examples (0);

  g_assert_cmpfloat (chosen, <, 0.85 * error_on_new_examples (1e-9));
  g_assert_cmpfloat (chosen, <, error_on_new_examples (100));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/ridge/gradient-vanishes", test_gradient_vanishes);
  g_test_add_func ("/ridge/chosen-penalty", test_chosen_penalty);
  return g_test_run ();
}
