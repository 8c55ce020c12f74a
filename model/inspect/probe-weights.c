/* Finds the wire that a weight is on, and silences neurons. */
#include "inspect/probe-weights.h"

/* A bias that holds a logistic neuron, or a class's probability, below 1e-12. */
#define SHUT (-60.0F)

gsize
esp_wire_count_inputs (const EspWire *self, const EspNet *net)
{
  switch (self->origin)
    {
    case ESP_FROM_NOTHING:
      return 1;
    case ESP_FROM_SYMBOL:
      return net->schema.input.n_rows;
    case ESP_FROM_VALUES:
      return net->schema.input.n_values;
    case ESP_FROM_CHILD:
      return net->schema.input.fan_out * net->dim;
    default:
      return self->bank == net->code_bank ? net->dim : esp_net_get_bank (net, self->bank)->width;
    }
}

static gboolean
find_on_wire (const EspNet *net, gsize place, EspSynapse *synapse)
{
  const EspWire *wire = synapse->wire;
  const gboolean by_input = wire->input_stride > 1 && wire->input_stride > wire->neuron_stride;
  const gsize stride = by_input ? wire->input_stride : wire->neuron_stride;

  synapse->unit = by_input ? place % stride : place / stride;
  synapse->input = by_input ? place / stride : place % stride;
  if (wire->origin == ESP_FROM_SYMBOL && stride == 1)
    {
      synapse->input = synapse->unit;
      synapse->unit = 0;
    }
  return synapse->unit < esp_net_get_bank (net, synapse->bank)->width
         && synapse->input < esp_wire_count_inputs (wire, net);
}

gboolean
esp_net_find_synapse (const EspNet *net, gsize parameter, EspSynapse *synapse)
{
  for (guint bank = 0; bank < net->banks->len; bank++)
    for (guint i = 0; i < esp_net_get_bank (net, bank)->n_wires; i++)
      {
        *synapse = (EspSynapse){ bank, .wire = &esp_net_get_bank (net, bank)->wires[i] };
        if (parameter >= synapse->wire->offset
            && find_on_wire (net, parameter - synapse->wire->offset, synapse))
          return TRUE;
      }
  return FALSE;
}

static float
entry_of (EspSpan span, gsize index)
{
  return span.values != NULL && index < span.width ? span.values[index] : 0;
}

float
esp_synapse_get_input (const EspSynapse *self, const EspTrace *trace, guint node)
{
  const gsize dim = trace->net->dim;

  switch (self->wire->origin)
    {
    case ESP_FROM_NOTHING:
      return 1;
    case ESP_FROM_SYMBOL:
      return (float) esp_trace_count_symbol (trace, node, (guint) self->input);
    case ESP_FROM_VALUES:
      return entry_of (esp_trace_get_values (trace, node), self->input);
    case ESP_FROM_CHILD:
      return entry_of (esp_trace_get_child_code (trace, node, (guint) (self->input / dim)),
                       self->input % dim);
    default:
      return entry_of (esp_trace_get_bank (trace, node, self->wire->bank), self->input);
    }
}

/* The bank whose weights can silence a neuron of @bank: @bank itself, or the gate that multiplies it. */
static const EspBank *
master_of (const EspNet *net, guint bank)
{
  const EspBank *described = esp_net_get_bank (net, bank);

  return described->operation.gated ? esp_net_get_bank (net, described->operation.operands[0].first)
                                    : described;
}

gboolean
esp_net_can_silence (const EspNet *net, guint bank)
{
  return bank < net->banks->len && master_of (net, bank)->n_wires > 0;
}

void
esp_net_silence (const EspNet *net, EspWeights *weights, guint bank, gsize unit)
{
  g_return_if_fail (esp_net_can_silence (net, bank) && unit < master_of (net, bank)->width);

  const EspBank *master = master_of (net, bank);
  const gboolean needs_shutting = master->activation == ESP_LOGISTIC || master->activation == ESP_SOFTMAX;
  for (const EspWire *wire = master->wires; wire < master->wires + master->n_wires; wire++)
    for (gsize input = 0; input < esp_wire_count_inputs (wire, net); input++)
      weights->values[esp_wire_get_parameter (wire, unit, input)] =
          wire->origin == ESP_FROM_NOTHING && needs_shutting ? SHUT : 0;
}
