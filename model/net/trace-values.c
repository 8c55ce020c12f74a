/* Reads the outputs of single neurons from a trace, and the sums that they come from. */
#include "net/trace-values.h"

#include <glib/gi18n.h>

guint
esp_trace_count_steps (const EspTrace *self)
{
  return self->tree.n_nodes + self->net->schema.target->has_head;
}

gboolean
esp_trace_answers_at (const EspTrace *self, guint node)
{
  return self->net->schema.target->has_head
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

  return child != ESP_NONE ? esp_trace_get_bank (self, child, self->net->child_bank)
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

guint
esp_trace_count_symbol (const EspTrace *self, guint node, guint row)
{
  guint count = 0;

  for (guint part = 0; part < self->net->schema.input.n_parts; part++)
    count += esp_bound_get_row (&self->example->input, self->tree.nodes[node].symbol, part) == row;
  return count;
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
      for (guint part = 0; part < self->net->schema.input.n_parts; part++)
        {
          first.unit = esp_bound_get_row (&self->example->input, self->tree.nodes[node].symbol, part);
          first.parameter = wire->offset + unit * wire->neuron_stride + first.unit * wire->input_stride;
          append_span (self, inputs, first, wire->input_stride, addends);
        }
      return;
    }
  if (wire->origin == ESP_FROM_VALUES)
    inputs = esp_trace_get_values (self, node);
  else if (wire->origin == ESP_FROM_BANK)
    inputs = esp_trace_get_bank (self, node, wire->bank);

  /* Where codes grow, h reads only as many entries as the highest training tree has. */
  if (wire->input_stride == 1)
    inputs.width = MIN (inputs.width, wire->neuron_stride);
  append_span (self, inputs, first, wire->input_stride, addends);
}

static void
explain_sum_over_atoms (const EspTrace *self, guint node, gsize unit, GArray *addends)
{
  const guint bank = self->net->code_bank;
  const EspAddend terms[] = {
    { ESP_ATOM_WEIGHT, esp_trace_get_bank (self, node, bank).values[unit], ESP_NO_WEIGHT, ESP_FROM_BANK, bank,
      unit, _ ("this atom’s code") },
    { ESP_ATOM_WEIGHT, self->other_atoms[unit], ESP_NO_WEIGHT, .what = _ ("the codes of the other atoms") },
  };

  g_array_append_vals (addends, terms, G_N_ELEMENTS (terms));
}

GArray *
esp_trace_explain (const EspTrace *self, guint node, guint bank, gsize unit)
{
  const EspBank *described = esp_net_get_bank (self->net, bank);
  GArray *addends = g_array_new (FALSE, FALSE, sizeof (EspAddend));

  for (guint i = 0; i < described->n_wires; i++)
    esp_trace_explain_wire (self, node, &described->wires[i], unit, addends);
  if (bank == self->net->sum_bank)
    explain_sum_over_atoms (self, node, unit, addends);
  else if (described->n_wires == 0)
    self->net->family->explain (self->net->coder, self, node, bank, unit, addends);
  return addends;
}
