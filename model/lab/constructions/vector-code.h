/* The bench vector-code: a slot for each position of the complete tree, networks that only copy, and an h
 * that approximates a continuous function of the tree. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/prefix.h"
#include "lab/circuits/ridge-net.h"

#define ESP_MAX_PIECES 128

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

  EspRidgeProblem problem;
  EspCircuit *h;  /* (nullable): left out for a very large code */
  GArray *trials; /* double: for each random tree, its code and then the function's value */
} EspVectorCode;

typedef struct
{
  guint n_neurons;
  double bound, worst, mean;
} EspHeadErrors;

/* Builds an h with @n_pieces, and tries it on the random trees. */
EspHeadErrors esp_vector_code_try_head (const EspVectorCode *self, guint n_pieces,
                                        const EspProgress *progress);

/* Multiplies the typed tree's labels by @factor. Returns: the answer of h. Sets @wanted to the function's
 * value. */
double esp_vector_code_try_scaled (const EspVectorCode *self, double factor, double *wanted);
