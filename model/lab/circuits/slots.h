/* The vector code, which has a slot for each position in the complete tree of some height.
 *
 * Positions are counted level by level, so the children of p are k p + 1 ... k p + k. A slot holds 1 if a
 * node is there, and then its label. f and g only copy numbers, and nil is all zeros. */
#pragma once

#include "lab/circuits/circuit.h"
#include "tree/builder.h"

#define ESP_MAX_SLOT_ENTRIES 16384

typedef struct
{
  guint fan_out, height, label_width;
} EspSlots;

/* The number of slots, or 0 if the code would pass the limit. */
guint esp_slots_count (const EspSlots *self);

/* f copies a label and k codes into one code, and g copies them back. */
void esp_slots_build (const EspSlots *self, EspCircuit **f, EspCircuit **g);

/* Returns: (transfer full): the codes of all nodes. @labels: [n_nodes, label_width] */
double *esp_slots_encode (const EspSlots *self, const EspCircuit *f, const EspTree *tree,
                          const double *labels);

/* Makes the label that @numbers stand for. */
typedef EspLabel (*EspSlotLabelFunc) (EspBuilder *builder, const double *numbers, gconstpointer data);

/* Applies g from the root downward. A code whose first entry is below 1/2 is nil, which the root's must not
 * be. Returns: (transfer full): the tree. */
EspDataset *esp_slots_decode (const EspSlots *self, const EspCircuit *g, const double *code,
                              EspSlotLabelFunc make_label, gconstpointer data);
