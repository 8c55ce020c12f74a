/* The bench shatter: one network whose initial context holds any labelling of T sequences. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/circuit.h"

/* Row t of the table is the sequence of length t + 1. */
typedef struct
{
  EspOutcome outcome;
  EspCircuit *f;    /* x -> (H (x - 1/2), 4 x - 1 - 2 H (x - 1/2)) */
  EspReals *states; /* x before each step */
} EspShatter;

/* Writes the digits of x in base 4, as many as fit. FALSE if x has left the range from 0 to 1.
 *  */
gboolean esp_shatter_spell (const EspShatter *self, guint row, char *digits, gsize size);
