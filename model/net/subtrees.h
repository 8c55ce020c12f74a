/* The distinct subtrees of some trees. Equal subtrees have equal codes, so a batch needs to work each out
 * once. */
#pragma once

#include "tree/dataset.h"

typedef struct
{
  guint subtree, slot;
} EspSubtreeChild;

typedef struct
{
  guint label, target, height;
  guint first_child; /* in the list of children; they end where those of the next subtree begin */
} EspSubtree;

typedef struct
{
  guint count;
  EspSubtree *each; /* [count + 1] */
  EspSubtreeChild *children;
  guint *of_node; /* for each node of the data set; set only for the trees that were listed */
} EspSubtrees;

/* Lists those of the trees @indices, whose labels must have no values. Subtrees are equal if their labels,
 * targets and shapes are. Returns: (nullable): NULL if so few are equal that sharing would not pay, unless
 * @always. */
EspSubtrees *esp_subtrees_new (const EspDataset *dataset, const guint *indices, guint count, gboolean always);
void esp_subtrees_free (EspSubtrees *self);
