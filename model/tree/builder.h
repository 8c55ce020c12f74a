/* Builds a data set on a stack: each node takes the subtrees and nils that were pushed before it.
 * The limits on a tree's size and height are enforced here, for every reader and generator. */
#pragma once

#include "base/error.h"
#include "tree/dataset.h"

typedef struct EspBuilder EspBuilder;

typedef struct
{
  guint symbol;
  guint target;
  guint first_value, n_values;
  guint annotation; /* 0 for none; valid until the tree ends */
} EspLabel;

EspBuilder *esp_builder_new (void);
void esp_builder_free (EspBuilder *self);

/* A label without values or target. */
EspLabel esp_builder_label (EspBuilder *self, const char *symbol);
EspLabel esp_builder_label_part (EspBuilder *self, const char *symbol, gsize length);

/* Gives @label what esp_tree_get_position(), _text() and _relation() return. Both texts are (nullable). */
void esp_builder_annotate (EspBuilder *self, EspLabel *label, guint position, const char *text,
                           const char *relation);

/* Add all values of one label before those of the next. */
gboolean esp_builder_add_value (EspBuilder *self, EspLabel *label, double value, GError **error);
guint esp_builder_target (EspBuilder *self, const char *target);
guint esp_builder_target_part (EspBuilder *self, const char *target, gsize length);

/* To build from the leaves up: adds a node whose children are the last @arity entries of the stack. */
gboolean esp_builder_push (EspBuilder *self, EspLabel label, guint arity, GError **error);
gboolean esp_builder_push_nil (EspBuilder *self, GError **error);

/* To build from the root down: opens a node whose children are all that is pushed until it is closed. */
gboolean esp_builder_open (EspBuilder *self, EspLabel label, GError **error);
gboolean esp_builder_close (EspBuilder *self, GError **error);
guint esp_builder_get_n_open (const EspBuilder *self);

/* The innermost open node: its label, which may still be changed, and its entries so far. */
EspLabel *esp_builder_get_open_label (EspBuilder *self);
guint esp_builder_get_open_arity (const EspBuilder *self);

/* Forgets the innermost open node, and leaves its entries on the stack. */
void esp_builder_dissolve (EspBuilder *self);

/* A copy of a label, and of the whole subtree of @top, from another data set. With the first copy, the
 * builder also takes over that data set's notation. */
EspLabel esp_builder_copy_label (EspBuilder *self, const EspTree *tree, guint node);
gboolean esp_builder_push_subtree (EspBuilder *self, const EspTree *tree, guint top, GError **error);

/* Ends a tree, which must be the one entry on the stack. @target: (nullable): the root's. */
gboolean esp_builder_end_tree (EspBuilder *self, const char *target, GError **error);

/* Adds a whole tree while none is under way. @nodes have this builder's labels, and their parents and slots.
 * Returns FALSE if they are not one tree in post-order within the limits. */
gboolean esp_builder_add_nodes (EspBuilder *self, const EspNode *nodes, guint n_nodes);

/* Adds a copy of a whole tree from another data set, with its row, while none is under way. */
void esp_builder_add_tree (EspBuilder *self, const EspTree *tree);

/* Forgets the tree that is under way, with the symbols and targets that only it had. */
void esp_builder_abandon_tree (EspBuilder *self);

/* The trees that have been ended so far. */
const EspDataset *esp_builder_peek (const EspBuilder *self);

/* Where the cells and the text of a tree go, once it has been ended. */
EspRecords *esp_builder_get_records (EspBuilder *self);

/* Gives a tree that has been ended its root's @target. */
void esp_builder_set_root_target (EspBuilder *self, guint tree, const char *target);

/* Says that the targets are like those of @dataset: terms or text if those are, and from the same columns. */
void esp_builder_inherit_targets (EspBuilder *self, const EspDataset *dataset);

/* Renames target i to @names[i]; NULL removes it. Names that become equal merge. */
void esp_builder_rename_targets (EspBuilder *self, const char *const *names);
void esp_builder_set_tree_targets (EspBuilder *self, gboolean tree_targets);
void esp_builder_set_text_targets (EspBuilder *self, gboolean text_targets);

/* @name: (nullable): a static string. */
void esp_builder_set_notation (EspBuilder *self, const char *name);
void esp_builder_set_times (EspBuilder *self, EspTimes times);

/* Returns: (transfer full): the data set. The builder takes no more trees. */
EspDataset *esp_builder_finish (EspBuilder *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspBuilder, esp_builder_free)
