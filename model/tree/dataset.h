/* Trees as flat arrays, and the immutable sets that own them. EspBuilder makes them. */
#pragma once

#include "base/sync.h"
#include "tree/records.h"

/* Nodes stand in post-order: the subtree of node i is the range i + 1 - size ... i. Nils are not stored. */
typedef struct
{
  guint symbol;      /* in the data set's symbols; the empty text is a node without a label */
  guint target;      /* in the data set's targets, or ESP_NONE */
  guint parent;      /* counted within the tree; ESP_NONE at the root */
  guint slot;        /* which of the parent's k places this node fills */
  guint size;        /* nodes in its subtree, itself included */
  guint height;      /* 1 for a leaf */
  guint first_value; /* in the data set's values */
  guint n_values;
} EspNode;

/* What a file says about a node beyond its label. Pictures and writers use it; networks never see it. */
typedef struct
{
  guint position; /* the word's place in its sentence, from 1; or 0 */
  guint text;     /* in the data set's annotation_texts, + 1; or 0. See esp_tree_get_text(). */
  guint relation; /* likewise */
} EspAnnotation;

/* In a time series, tree i has the value at time start + i * step as its target, and the values before it as
 * its nodes. */
typedef struct
{
  gboolean is_series;
  double start, step;
} EspTimes;

typedef struct
{
  EspShared shared;
  EspNames *symbols;
  EspNames *targets; /* kept as text: whether they are classes or numbers is a setting */
  GArray *nodes;     /* EspNode, tree after tree */
  GArray *values;    /* double */
  GArray *starts;    /* guint, n_trees + 1: where each tree's nodes begin */
  guint n_trees;

  /* The largest over all trees. */
  guint max_size, max_height, fan_out, n_values;

  gboolean inner_targets; /* some node below a root has a target */
  gboolean tree_targets;  /* each target is a term */
  gboolean text_targets;  /* the targets are classes even if they look like numbers, as "01" does */
  EspTimes times;

  /* (nullable) static: the name of the notation in which the trees were written, such as "smiles". */
  const char *notation;

  GArray *annotations; /* EspAnnotation, one for each node; nodes past its end have none */
  EspNames *annotation_texts;

  EspRecords *records; /* the other columns of each tree's row, and its own text */

  /* The names of the columns that the targets come from, in the file's order; it may be empty. With several,
   * each target holds one cell for each, with tabs between them. An empty cell is a gap. */
  GPtrArray *target_columns;
} EspDataset;

/* A view of one tree, valid as long as its data set. */
typedef struct
{
  const EspDataset *dataset;
  const EspNode *nodes;
  guint n_nodes;
} EspTree;

EspDataset *esp_dataset_ref (const EspDataset *self);
void esp_dataset_unref (EspDataset *self);
EspTree esp_dataset_get_tree (const EspDataset *self, guint index);

/* TRUE if there are targets, and each one is a number. */
gboolean esp_dataset_has_numeric_targets (const EspDataset *self);

guint esp_dataset_count_target_columns (const EspDataset *self);
const char *esp_dataset_get_target_column (const EspDataset *self, guint column);

/* Returns: (transfer full): the same trees and rows, with only this one of the target columns. If there is no
 * such column, the trees have no targets. */
EspDataset *esp_dataset_select_target (const EspDataset *self, guint column);

/* Returns: (transfer full) (nullable): one cell of a @target that is (nullable); NULL for a gap. */
char *esp_target_get_cell (const char *target, guint column);

static inline guint
esp_tree_root (const EspTree *self)
{
  return self->n_nodes - 1;
}

const char *esp_tree_get_symbol (const EspTree *self, guint node);
const double *esp_tree_get_values (const EspTree *self, guint node);

/* Returns: (nullable) */
const char *esp_tree_get_target (const EspTree *self, guint node);

/* Which tree of its data set this is. */
guint esp_tree_get_index (const EspTree *self);

/* A cell of the tree's row as the file has it, or the empty text. The columns are in dataset->records. */
const char *esp_tree_get_cell (const EspTree *self, guint column);

/* Returns: (nullable): the name that the file gives the tree. */
const char *esp_tree_get_name (const EspTree *self);

/* Returns: (nullable): the tree as it was written, which may take several lines. It is NULL after an edit. */
const char *esp_tree_get_written (const EspTree *self);

/* In a dependency tree, the place of @node's word in the sentence, from 1. Otherwise 0. */
guint esp_tree_get_position (const EspTree *self, guint node);

/* Returns: (nullable): how the file wrote @node. In a dependency tree this is the word, whichever column
 * gives the symbols. In a phylogeny it is a support value, or a name with underscores that had no quotes. */
const char *esp_tree_get_text (const EspTree *self, guint node);

/* Returns: (nullable): in a dependency tree, the relation of @node to its parent, such as "nsubj". */
const char *esp_tree_get_relation (const EspTree *self, guint node);

/* TRUE if the positions of the nodes are 1 ... n, each once, so that the tree spells a whole sentence. */
gboolean esp_tree_has_word_order (const EspTree *self);

/* Children are visited from right to left; both give ESP_NONE when there are no more. */
guint esp_tree_last_child (const EspTree *self, guint node);
guint esp_tree_previous_sibling (const EspTree *self, guint node);

/* The child in place @slot, or ESP_NONE for nil. */
guint esp_tree_get_child (const EspTree *self, guint node, guint slot);

/* How many places @node has up to its last child, counting the nils among them. */
guint esp_tree_get_arity (const EspTree *self, guint node);

/* The same shape, symbols and values; targets do not count. */
gboolean esp_tree_equal (const EspTree *self, const EspTree *other);

/* A depth-first walk without recursion. Start it as { .tree = tree, .top = node }. */
typedef struct
{
  const EspTree *tree;
  guint top;

  guint node;
  gboolean entering; /* FALSE: all below @node has been visited */
  guint nils_before; /* on entering: the nils between the previous sibling and @node */

  GArray *pending;
} EspWalk;

gboolean esp_walk_next (EspWalk *self);

/* Call it on entering a node, to leave that node next, without visiting what is below it. */
void esp_walk_skip_children (EspWalk *self);
void esp_walk_clear (EspWalk *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDataset, esp_dataset_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspWalk, esp_walk_clear)
