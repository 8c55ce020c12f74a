/* What a label adds to the sums of f's first layer: its symbol's row, its values' weights, and the bias.
 * The symbol's part is worked out once for each distinct symbol of a batch. */
#pragma once

#include "net/pass.h"

typedef struct
{
  guint width;
  guint leaf_width; /* how many of the sums a leaf needs; a family may lower it */
  gsize table, bias;
  EspMatrix projection; /* from a symbol's vector; without inputs where the table holds the sums' rows */
  EspMatrix values;
  guint vectors, sums; /* buffers */
  guint vector_bank;
} EspLabelInput;

/* Reads the setting "embed". Returns the lowest tier that the family's own banks may use. */
guint esp_label_input_declare (EspLabelInput *self, EspNet *net, const EspSettings *settings, guint width);

/* Wires @bank, whose neurons are the sums from @column on, to the bias and the label. */
void esp_label_input_wire (const EspLabelInput *self, EspBank *bank, gsize column);

/* Sets sums[n_rows, width]. */
void esp_label_input_forward (const EspLabelInput *self, const EspPass *pass, EspRows sums);
void esp_label_input_backward (const EspLabelInput *self, const EspPass *pass, EspRows deltas);
