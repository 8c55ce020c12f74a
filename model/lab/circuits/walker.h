/* The recurrent network G of the survey's Figure 3, which walks down the tree that a decoder g would give.
 *
 *   G (x1, x2, x3) = (g0 (x3), (1 - x1) g1 (x3) + x1 g2 (x3))
 *
 * x1 is the next element of a sequence of zeros and ones, x2 the label that G gave last, and x3 a code. */
#pragma once

#include "lab/circuits/circuit.h"

/* The inputs of G. Its outputs are the label, and then the code. */
enum
{
  ESP_WALKER_TURN,
  ESP_WALKER_LAST_LABEL,
  ESP_WALKER_CODE
};

/* @g: code -> (label, left code, right code). G adds @label_offset to the label. */
EspCircuit *esp_walker_new (const EspCircuit *g, double label_offset);

/* One step from the code at @from to the code at @to, both places in @codes. Returns: the label at @from. */
double esp_walker_step (const EspCircuit *self, guint turn, EspReals *codes, gsize from, gsize to);
