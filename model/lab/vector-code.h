/* The bench vector-code: a slot for each position of the complete tree, and networks that only copy. */
#pragma once

#include "lab/bench.h"
#include "lab/circuit.h"
#include "lab/prefix.h"

/* Positions are counted level by level, so the children of p are k p + 1 ... k p + k. A slot holds 1 for a
 * node that is present, and then its label. */
typedef struct
{
  EspOutcome outcome;
  EspDataset *dataset;
  EspTree tree;
  guint fan_out, height;
  guint n_slots, label_width;
  double *labels; /* [n_nodes, label_width] */
  GArray *tokens; /* EspToken */
  EspCircuit *f, *g;
  double *codes; /* [n_nodes, f->n_outputs] */
} EspVectorCode;
