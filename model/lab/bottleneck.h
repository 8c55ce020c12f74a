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
  guint asked;                         /* the leaf in which they differ most */
  double answers[2];
} EspCollision;

typedef struct
{
  EspOutcome outcome;
  guint n_leaves, dim;
  EspCollision collision; /* at code size @dim, in the first repeat */
  GArray *trail;          /* EspCollision: each improvement of the search that ended in it */
  EspDataset *pair;       /* its two trees */
} EspBottleneck;
