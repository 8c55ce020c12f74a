/* An h with one hidden layer that approximates a continuous function of the vector code everywhere.
 *
 * The functions on offer are sums of terms, each a smooth curve of one weighted sum of the labels. Ramp
 * neurons replace each curve by straight pieces. A piece of width w misses the curve by at most w^2 / 8 times
 * its greatest second derivative, which bounds the error on every tree. */
#pragma once

#include "lab/circuits/slots.h"

typedef enum
{
  ESP_RIDGE_PRODUCTS, /* the sum, over all edges, of the parent's label times the child's */
  ESP_RIDGE_SQUARES,  /* the sum of the squares of the labels */
  ESP_RIDGE_SINE,     /* the sine of the sum of the labels */
} EspRidgeFunction;

typedef struct
{
  EspRidgeFunction function;
  EspSlots slots;
  guint entry;  /* which of a label's numbers the function reads */
  double range; /* that number lies between -range and range */
} EspRidgeProblem;

/* Returns: (transfer full): h, with @n_pieces for each term. Sets @bound, which its error never exceeds. */
EspCircuit *esp_ridge_net_new (const EspRidgeProblem *problem, guint n_pieces, double *bound);

/* The function itself, computed from the tree and not from its code. @labels: [n_nodes, label_width] */
double esp_ridge_evaluate (const EspRidgeProblem *problem, const EspTree *tree, const double *labels);
