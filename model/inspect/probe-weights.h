/* Single weights and neurons: where they are, and changes made to them by hand. */
#pragma once

#include "inspect/trace.h"

/* Where a weight is: it connects input @input of @wire to neuron @unit of @bank. */
typedef struct
{
  guint bank;
  gsize unit;
  const EspWire *wire;
  gsize input;
} EspSynapse;

gsize esp_wire_count_inputs (const EspWire *self, const EspNet *net);

static inline gsize
esp_wire_get_parameter (const EspWire *self, gsize unit, gsize input)
{
  return self->offset + unit * self->neuron_stride + input * self->input_stride;
}

/* FALSE for a weight that is on no wire, such as one of y or of g. */
gboolean esp_net_find_synapse (const EspNet *net, gsize parameter, EspSynapse *synapse);

/* The number that the weight multiplies in the copy at @node. */
float esp_synapse_get_input (const EspSynapse *self, const EspTrace *trace, guint node);

/* TRUE for the neurons of a bank that has weights of its own, or that a gate multiplies. */
gboolean esp_net_can_silence (const EspNet *net, guint bank);

/* Changes @weights so that the neuron outputs zero in every copy. */
void esp_net_silence (const EspNet *net, EspWeights *weights, guint bank, gsize unit);
