#include "inspect/trace.h"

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

  /* A few outliers among many numbers may saturate, or all the rest would be pale. */
  if (count > 100)
    largest = fminf (largest, (float) (1.8 * sqrt (squares / count)));

  /* A round number, which a legend can print, and which holds still while training goes on. */
  const float power = powf (10, floorf (log10f (largest)));
  if (!isnormal (power))
    return 1;
  return power
         * (largest <= 1.001f * power ? 1.0f
            : largest <= 2 * power    ? 2.0f
            : largest <= 5 * power    ? 5.0f
                                      : 10.0f);
}

EspTrace *
esp_trace_new (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree, GError **error)
{
  g_autoptr (EspExamples) example = esp_problem_bind (problem, tree, error);

  if (example == NULL || !esp_net_check_examples (problem->net, example, TRUE, error))
    return NULL;

  EspTrace *self = g_new0 (EspTrace, 1);
  self->problem = esp_problem_ref (problem);
  self->net = problem->net;
  self->weights = esp_weights_ref (weights);
  self->example = g_steal_pointer (&example);
  self->tree = esp_examples_get_tree (self->example, 0);
  self->pass = esp_pass_new (self->net, ESP_PASS_TRACE, self->tree.n_nodes, 1);
  self->pass->weights = weights->values;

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
  g_free (self);
}
