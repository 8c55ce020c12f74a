/* The bench grow: a constructed and a trained network that turn a number into a tree.
 *
 * The function F puts the number at the root. A label above 1 splits into children with 60% and 40% of it. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/circuit.h"

#define ESP_GROW_LEAST 0.5
#define ESP_GROW_GREATEST 4.0

/* Whose tree it is. */
typedef enum
{
  ESP_GROWN_WANTED,
  ESP_GROWN_CONSTRUCTED,
  ESP_GROWN_TRAINED,
  ESP_N_GROWERS
} EspGrower;

/* How the networks do on one input. */
typedef struct
{
  double input;
  guint sizes[ESP_N_GROWERS];
  double errors[ESP_N_GROWERS]; /* the largest difference of a label; infinite for another shape */
} EspGrowthTrial;

typedef struct
{
  EspOutcome outcome;
  EspCircuit *h, *g;                /* number -> vector code -> (label, two codes) */
  guint n_growers;                  /* without training, one less */
  EspDataset *trees[ESP_N_GROWERS]; /* for the chosen input */
  EspGrowthTrial chosen;
  GArray *trials; /* EspGrowthTrial, for random inputs in rising order */
} EspGrow;
