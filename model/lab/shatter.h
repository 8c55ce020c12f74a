/* The bench shatter: one network whose initial context holds any labelling of T sequences. */
#pragma once

#include "lab/bench.h"
#include "lab/circuit.h"

/* Row t of the table is the sequence of length t + 1. */
typedef struct
{
  EspOutcome outcome;
  EspCircuit *f;     /* x -> (H (x - 1/2), 4 x - 1 - 2 H (x - 1/2)) */
  GPtrArray *digits; /* char *: x before each step to the base 4; empty once it has left 0 to 1 */
} EspShatter;
