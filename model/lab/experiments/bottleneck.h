/* The bench bottleneck: the root names one leaf, and the network must answer with that leaf's number. */
#pragma once

#include "lab/bench.h"

#define ESP_MAX_LEAVES 16

/* Two opposite inputs, @leaves and their negatives, whose subtrees under the root have nearly equal codes. */
typedef struct
{
  double leaves[ESP_MAX_LEAVES];
  double codes[2][2 * ESP_MAX_LEAVES]; /* [input, child, dim] */
  double gap;                          /* the distance between the two inputs' codes */
  double answers[2];
  guint asked; /* the leaf in which they differ most; it comes last, so that all before it are doubles */
} EspCollision;

typedef struct
{
  EspOutcome outcome;
  guint n_leaves, dim;
  EspCollision collision; /* at code size @dim, in the first repeat */
  GArray *trail;          /* EspCollision: each improvement of the search that ended in it */
  EspDataset *pair;       /* its two trees */
} EspBottleneck;
