/* What a plan needs of some trees, in less than half the memory of their nodes. Small networks train so fast
 * that reading the nodes themselves would take a quarter of the time. */
#pragma once

#include "tree/dataset.h"

typedef struct
{
  guint symbol, target; /* the alphabet's row, and the data set's target */
} EspPackedLeaf;

typedef struct
{
  guint symbol, target;
  guint16 height, n_children;
} EspPackedParent;

typedef struct
{
  guint16 node; /* counted within the tree: first its leaves, then its parents */
  guint16 slot;
} EspPackedChild;

/* Where a tree begins in each of the three lists. Its parents stand in post-order. */
typedef struct
{
  guint first_leaf, first_parent, first_child;
  guint16 n_leaves, n_parents;
} EspPackedTree;

typedef struct
{
  EspPackedTree *each; /* for each tree of the data set; set only for those that were listed */
  EspPackedLeaf *leaves;
  EspPackedParent *parents;
  EspPackedChild *children;
} EspPackedTrees;

/* Packs the trees @indices. @symbols: the alphabet's row for each label of @dataset.
 * Returns: (nullable): NULL if a tree is too large for 16 bits. */
EspPackedTrees *esp_packed_trees_new (const EspDataset *dataset, const guint *symbols, const guint *indices,
                                      guint count);
void esp_packed_trees_free (EspPackedTrees *self);
