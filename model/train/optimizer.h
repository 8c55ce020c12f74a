/* The rules that turn a gradient into a step. Rows of the symbol table that a batch has not used keep
 * their weights and their optimizer state as they are. */
#pragma once

#include "base/thread-pool.h"
#include "math/weights.h"
#include "net/objective.h"

typedef enum
{
  ESP_SGD,
  ESP_ADAGRAD,
  ESP_ADAM,
  ESP_RPROP
} EspOptimizerKind;

typedef struct
{
  EspOptimizerKind kind;
  float rate, momentum, clip, decay;
} EspOptimizer;

/* A gradient that is still to be added up: one for each share of the batch. @pool: (nullable). */
typedef struct
{
  EspGradient *each;
  guint count;
  EspThreadPool *pool;
} EspGradients;

/* The names of the blocks that @kind keeps beside the weights, ending with NULL. */
const char *const *esp_optimizer_get_moment_names (EspOptimizerKind kind);

/* Takes step number @step, from 1, along @scale times @gradient, in the tensors that learn in @phase, and
 * zeroes the gradient. Returns FALSE, and leaves the weights, if the gradient is not finite. */
gboolean esp_optimizer_step (const EspOptimizer *self, const EspNet *net, EspPhase phase,
                             EspGradients gradient, double scale, guint64 step, EspWeights *weights,
                             EspWeights *const moments[2]);
