#include "learn/trace.h"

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
  if (self->net->schema.kind != ESP_TARGET_NONE)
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

guint
esp_trace_count_steps (const EspTrace *self)
{
  return self->tree.n_nodes + (self->net->schema.kind != ESP_TARGET_NONE);
}

gboolean
esp_trace_answers_at (const EspTrace *self, guint node)
{
  return self->net->schema.kind != ESP_TARGET_NONE
         && (self->net->schema.every_node || node == esp_tree_root (&self->tree));
}

static guint
answer_row (const EspTrace *self, guint node)
{
  return self->net->schema.every_node ? esp_trace_get_row (self, node) : 0;
}

EspAnswer
esp_trace_get_answer (const EspTrace *self, guint node)
{
  return esp_objective_get_answer (self->pass, answer_row (self, node));
}

EspSpan
esp_trace_get_bank (const EspTrace *self, guint node, guint bank)
{
  const EspBank *described = esp_net_get_bank (self->net, bank);
  const float *row =
      esp_pass_get_row (self->pass, described->buffer,
                        described->in_head ? answer_row (self, node) : esp_trace_get_row (self, node));

  return (EspSpan){ row + described->column,
                    described->width > 0
                        ? described->width
                        : esp_net_get_dim (self->net, self->tree.nodes[node].height) - described->column };
}

EspSpan
esp_trace_get_values (const EspTrace *self, guint node)
{
  const gsize n_values = self->net->schema.input.n_values;

  return (EspSpan){ n_values > 0 ? self->pass->plan.values + esp_trace_get_row (self, node) * n_values : NULL,
                    n_values };
}

EspSpan
esp_trace_get_nil_code (const EspTrace *self)
{
  return (EspSpan){ self->net->context != ESP_NO_WEIGHT ? self->weights->values + self->net->context : NULL,
                    esp_net_get_dim (self->net, 0) };
}

EspSpan
esp_trace_get_child_code (const EspTrace *self, guint node, guint slot)
{
  const guint child = esp_tree_get_child (&self->tree, node, slot);

  return child != ESP_NONE ? esp_trace_get_bank (self, child, self->net->code_bank)
                           : esp_trace_get_nil_code (self);
}

guint
esp_trace_count_places (const EspTrace *self, guint node)
{
  return self->net->any_fan_out ? esp_tree_get_arity (&self->tree, node) : self->net->schema.input.fan_out;
}

guint
esp_trace_get_symbol (const EspTrace *self, guint node)
{
  return self->example->input.rows[self->tree.nodes[node].symbol];
}

static void
append_span (const EspTrace *self, EspSpan inputs, EspAddend addend, gsize stride, GArray *addends)
{
  for (gsize i = 0; i < inputs.width; i++, addend.unit++, addend.parameter += stride)
    {
      addend.weight = self->weights->values[addend.parameter];
      addend.input = inputs.values != NULL ? inputs.values[i] : 0;
      g_array_append_val (addends, addend);
    }
}

void
esp_trace_explain_wire (const EspTrace *self, guint node, const EspWire *wire, gsize unit, GArray *addends)
{
  static const float one = 1;
  EspAddend first = { .parameter = wire->offset + unit * wire->neuron_stride,
                      .origin = wire->origin,
                      .index = wire->bank };
  EspSpan inputs = { &one, 1 };

  if (wire->origin == ESP_FROM_CHILD)
    {
      for (first.index = 0; first.index < esp_trace_count_places (self, node);
           first.index++, first.parameter += self->net->dim * wire->input_stride)
        append_span (self, esp_trace_get_child_code (self, node, first.index), first, wire->input_stride,
                     addends);
      return;
    }
  if (wire->origin == ESP_FROM_SYMBOL)
    {
      first.unit = esp_trace_get_symbol (self, node);
      first.parameter += first.unit * wire->input_stride;
    }
  else if (wire->origin == ESP_FROM_VALUES)
    inputs = esp_trace_get_values (self, node);
  else if (wire->origin == ESP_FROM_BANK)
    inputs = esp_trace_get_bank (self, node, wire->bank);

  /* h sees no more of a growing code than the training trees filled. */
  if (wire->input_stride == 1)
    inputs.width = MIN (inputs.width, wire->neuron_stride);
  append_span (self, inputs, first, wire->input_stride, addends);
}

GArray *
esp_trace_explain (const EspTrace *self, guint node, guint bank, gsize unit)
{
  const EspBank *described = esp_net_get_bank (self->net, bank);
  GArray *addends = g_array_new (FALSE, FALSE, sizeof (EspAddend));

  for (guint i = 0; i < described->n_wires; i++)
    esp_trace_explain_wire (self, node, &described->wires[i], unit, addends);
  if (described->n_wires == 0)
    self->net->family->explain (self->net->coder, self, node, bank, unit, addends);
  return addends;
}
