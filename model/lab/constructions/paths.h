/* The bench paths: a decoder becomes a recurrent network that shatters the paths to the leaves. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/walker.h"

/* Positions in the complete binary tree are counted level by level, so the children of p are 2 p + 1 and
 * 2 p + 2. Row r of the table is the sequence that leads to leaf r. */
typedef struct
{
  EspOutcome outcome;
  guint height, n_leaves;
  guint dim, n_decoder_neurons;
  char *labels; /* the labelling that is shown: a 0 or a 1 for each leaf */
  EspCircuit *walker;
  EspReals *codes; /* [positions + 1, dim]: the code with which G arrives at each, and a spare row */
  double *answers; /* [positions]: the label that G reads there */
} EspPaths;

/* The element of the sequence to @leaf that G reads at @depth, from 0. The last one is always 1. */
guint esp_paths_get_turn (const EspPaths *self, guint leaf, guint depth);

/* The position of the node at @depth on the way to @leaf. */
guint esp_paths_get_position (const EspPaths *self, guint leaf, guint depth);
