/* A batch of trees as rows, sorted by height. Nodes of one height do not depend on each other, so one
 * matrix product serves them all. */
#pragma once

#include "net/examples.h"

typedef struct
{
  guint parent, child; /* rows */
  guint slot;
} EspEdge;

typedef struct
{
  /* Equal leaves with equal targets share a row, and so their work, unless labels have values. Such a row has
   * several parents: only
   * @edges lists them all. */
  gboolean shares_leaves;

  guint n_trees, n_rows, n_levels, n_symbols;

  guint *levels; /* [n_levels + 1]: the first row of each height; the leaves come first */
  guint *roots;  /* [n_trees] */
  guint *rows;   /* the row of each node, counted through the trees in their order */

  /* [n_rows] */
  guint *parents; /* ESP_NONE at a root */
  guint *slots, *heights;
  guint *labels;  /* in @symbols */
  guint *targets; /* in the data set's targets */
  guint *repeats; /* how many nodes the row stands for */
  float *values;  /* [n_rows, n_values], scaled; 0 where a label has none */

  EspEdge *edges;     /* in the order of their parents' rows */
  guint *first_edges; /* [n_rows + 1] */

  /* [n_symbols]: rows of the alphabet. First each leaf's, in its row; then the inner nodes', each once. */
  guint *symbols;

  /* For filling it. */
  struct EspPlanEntry *leaves, *inner;
  guint *next_edges; /* for each height */
  guint *places;     /* [rows of the alphabet]: where each was last put in @symbols */
} EspPlan;

void esp_plan_init (EspPlan *self, const EspAlphabet *alphabet, guint capacity);
void esp_plan_clear (EspPlan *self);

/* The trees @indices must have no more nodes than the plan's capacity. */
void esp_plan_fill (EspPlan *self, const EspBound *bound, const guint *indices, guint count);

static inline guint
esp_plan_get_symbol (const EspPlan *self, guint row)
{
  return self->symbols[self->labels[row]];
}

/* The rows of one height, and the edges down from them. */
typedef struct
{
  guint first, count;
  const EspEdge *edges;
  guint n_edges;
} EspLevel;

static inline EspLevel
esp_plan_get_level (const EspPlan *self, guint level)
{
  const guint first = self->levels[level], end = self->levels[level + 1];

  return (EspLevel){ first, end - first, self->edges + self->first_edges[first],
                     self->first_edges[end] - self->first_edges[first] };
}
