/* The optimizers against their formulas, a weight at a time in double precision. */
#include "cases.h"
#include "train/optimizer.h"

#define N_STEPS 12
#define SCALE 0.25

typedef struct
{
  double weight, first, second;
} Plain;

static void
plain_step (Plain *self, const EspOptimizer *rule, double slope, guint step)
{
  const double shrinkage = rule->rate * rule->decay * self->weight;

  switch (rule->kind)
    {
    case ESP_SGD:
      self->first = rule->momentum * self->first + slope;
      self->weight -= rule->rate * self->first;
      break;
    case ESP_ADAGRAD:
      self->first += slope * slope;
      self->weight -= rule->rate * slope / sqrt (self->first);
      break;
    case ESP_ADAM:
      self->first = 0.9 * self->first + 0.1 * slope;
      self->second = 0.999 * self->second + 0.001 * slope * slope;
      self->weight -=
          rule->rate * self->first / (1 - pow (0.9, step)) / sqrt (self->second / (1 - pow (0.999, step)));
      break;
    case ESP_RPROP:
      if (self->second == 0)
        self->second = rule->rate;
      self->second *= slope * self->first > 0 ? 1.2 : slope * self->first < 0 ? 0.5 : 1;
      self->first = slope * self->first < 0 ? 0 : slope;
      self->weight -= self->first != 0 ? copysign (self->second, slope) : 0;
      break;
    }
  self->weight -= shrinkage;
}

/* A slope for each weight that learns, but only for every other row of the symbols. Returns its length. */
static double
draw_gradient (const EspNet *net, EspPhase phase, guint step, GRand *random, EspGradient *gradient)
{
  double squares = 0;

  for (guint i = 0; i < net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (net, i);

      for (gsize w = 0; learns_in (tensor, phase) && w < tensor->rows * tensor->columns; w++)
        {
          if (i == net->table && (w / tensor->columns + step) % 2 == 0)
            continue;
          if (i == net->table)
            esp_gradient_touch (gradient, (guint) (w / tensor->columns));
          gradient->values[tensor->offset + w] =
              (float) g_rand_double_range (random, 0.1, 2) * (g_rand_boolean (random) ? 1.0f : -1.0f);
          squares += pow (gradient->values[tensor->offset + w], 2);
        }
    }
  return sqrt (squares);
}

static void
check_rule (const EspOptimizer *rule, const char *settings, EspPhase phase)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (EspDataset) dataset = generate ("boolean", 10, 2, 3, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);
  g_autoptr (EspWeights) weights = stirred_weights (problem);
  g_autoptr (EspWeights) first = esp_weights_new (weights->count);
  g_autoptr (EspWeights) second = esp_weights_new (weights->count);
  g_autofree Plain *plain = g_new0 (Plain, weights->count);
  EspGradient gradient;

  esp_gradient_init (&gradient, problem->net);
  for (gsize w = 0; w < weights->count; w++)
    plain[w].weight = weights->values[w];
  for (guint step = 1; step <= N_STEPS; step++)
    {
      const double length = SCALE * draw_gradient (problem->net, phase, step, random, &gradient);
      const double clipping = rule->clip > 0 ? MIN (1, rule->clip / length) : 1;

      for (gsize w = 0; w < weights->count; w++)
        if (gradient.values[w] != 0)
          plain_step (&plain[w], rule, clipping * SCALE * gradient.values[w], step);
      g_assert_true (esp_optimizer_step (rule, problem->net, phase, (EspGradients){ &gradient, 1 }, SCALE,
                                         step, weights, (EspWeights *[]){ first, second }));
      for (gsize w = 0; w < weights->count; w++)
        {
          g_assert_cmpfloat_with_epsilon (weights->values[w], plain[w].weight, 2e-5);
          g_assert_cmpfloat (gradient.values[w], ==, 0);
        }
    }
  esp_gradient_clear (&gradient);
}

static void
test_rule (gconstpointer data)
{
  const EspOptimizerKind kind = GPOINTER_TO_UINT (data);

  check_rule (&(EspOptimizer){ kind, 0.02f }, "dim=19", ESP_PHASE_JOINT);
  check_rule (&(EspOptimizer){ kind, 0.02f, 0.8f, 0.5f, 0.3f }, "dim=5", ESP_PHASE_JOINT);
  check_rule (&(EspOptimizer){ kind, 0.02f, 0.8f, 1000, 0.3f }, "model=lraam dim=5", ESP_PHASE_CODER);
  check_rule (&(EspOptimizer){ kind, 0.02f, 0.8f, 0, 0.3f }, "model=lraam dim=5", ESP_PHASE_HEAD);
}

static void
test_refuses_nan (void)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 10, 2, 3, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "dim=3");
  g_autoptr (EspSnapshot) state = esp_snapshot_new (problem);
  g_autoptr (EspWeights) before = esp_weights_copy (state->weights);
  EspGradient gradient;

  esp_gradient_init (&gradient, problem->net);
  gradient.values[before->count - 2] = 1;
  gradient.values[before->count - 1] = NAN;
  g_assert_false (esp_optimizer_step (&(EspOptimizer){ ESP_ADAM, 0.1f }, problem->net, ESP_PHASE_JOINT,
                                      (EspGradients){ &gradient, 1 }, 1, 1, state->weights, state->moments));
  assert_same_weights (state->weights, before);
  g_assert_cmpfloat (gradient.values[before->count - 1], ==, 0);
  esp_gradient_clear (&gradient);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_data_func ("/sgd", GUINT_TO_POINTER (ESP_SGD), test_rule);
  g_test_add_data_func ("/adagrad", GUINT_TO_POINTER (ESP_ADAGRAD), test_rule);
  g_test_add_data_func ("/adam", GUINT_TO_POINTER (ESP_ADAM), test_rule);
  g_test_add_data_func ("/rprop", GUINT_TO_POINTER (ESP_RPROP), test_rule);
  g_test_add_func ("/refuses-nan", test_refuses_nan);
  return g_test_run ();
}
