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
  /* If this is set, equal subtrees share a row where the examples list those, and equal leaves where they are
   * packed. A shared row has several parents: only @edges has them, so do not read @parents or @slots. */
  gboolean shares_rows;
  gboolean skips_rows; /* @rows need not be filled, which saves time where rows are shared */

  const EspBound *bound;
  guint n_trees, n_rows, n_levels, n_symbols;

  /* Rows for molecules follow the @n_rows that f works on. Each has edges to its atoms, and is a root. */
  guint n_sum_rows;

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

  /* [n_symbols]: rows of the alphabet, for the first symbol of each label. The leaves' come first, in the
   * order of their rows; then those of the inner nodes, each once. */
  guint *symbols;
  guint *sources; /* [n_symbols]: the data set's label that each comes from; not for packed trees */

  /* For filling it. */
  guint *next_edges; /* for each height */
  guint *places;     /* [rows of the alphabet]: where each was last put in @symbols */
  guint *found, *row_of_found, *found_in_row; /* the batch's distinct subtrees or leaves, and their rows */
  GArray *subtree_places, *label_places;      /* guint: where each was last put in @found, and in @sources */
} EspPlan;

void esp_plan_init (EspPlan *self, const EspAlphabet *alphabet, guint capacity);
void esp_plan_clear (EspPlan *self);

/* The trees @indices must have no more nodes than the plan's capacity. */
void esp_plan_fill (EspPlan *self, const EspBound *bound, const guint *indices, guint count);

/* What esp_plan_fill() does for examples that list their subtrees, and for those that are packed. */
void esp_plan_fill_shared (EspPlan *self, const guint *indices);
void esp_plan_fill_packed (EspPlan *self, const guint *indices);

/* Adds @item to @list unless it is there from @first on, and returns its place. @places is never cleared, so
 * it may hold a place from an earlier batch; that counts only if the list really has the item there. */
static inline guint
esp_plan_add_once (guint *list, guint *length, guint first, guint *places, guint item)
{
  if (places[item] < first || places[item] >= *length || list[places[item]] != item)
    {
      places[item] = (*length)++;
      list[places[item]] = item;
    }
  return places[item];
}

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
