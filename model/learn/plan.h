/* A batch of trees as rows, sorted by height. Nodes of one height do not depend on each other, so one
 * matrix product serves them all. Codes move up by each row writing into its parent's row. */
#pragma once

#include "learn/examples.h"

typedef struct
{
  guint n_trees, n_rows, n_levels, n_symbols;

  guint *levels; /* [n_levels + 1]: the first row of each height; the leaves come first */
  guint *roots;  /* [n_trees] */
  guint *rows;   /* [n_rows]: the row of each node, counted through the trees in their order */

  /* [n_rows] */
  guint *parents; /* ESP_NONE at a root */
  guint *slots, *heights;
  guint *labels;  /* in @symbols */
  guint *targets; /* in the data set's targets */
  float *values;  /* [n_rows, n_values], scaled; 0 where a label has none */

  guint *symbols; /* [n_symbols]: the alphabet's rows that occur, each once */
  guint *places;  /* [rows of the alphabet]: where each is in @symbols, if it is */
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
