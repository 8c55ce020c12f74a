/* Editing. Data sets are immutable, so each change returns a new one, and undoing is keeping the old. */
#pragma once

#include "base/error.h"
#include "tree/dataset.h"

/* Where a subtree goes: into place @slot of @parent if that is nil, and else before the child that is there.
 */
typedef struct
{
  guint parent, slot;
} EspSlot;

/* Each of these returns a data set of one tree. They fail only past the limits on a tree's size and height,
 * or as noted. @result: (out): the number that the added or moved node has in the new tree. */

/* Adds a copy of @subtree, without its root's target. */
EspDataset *esp_edit_add (const EspTree *tree, EspSlot place, const EspTree *subtree, guint *result,
                          GError **error);

/* Puts a new node between @node and its parent. A new root takes over the target. */
EspDataset *esp_edit_add_parent (const EspTree *tree, guint node, const char *symbol, guint *result,
                                 GError **error);

/* Fails if @place is inside the subtree of @node. */
EspDataset *esp_edit_move (const EspTree *tree, guint node, EspSlot place, guint *result, GError **error);

/* For a binary tree with labels only on its leaves: takes @node out of its bracket, and puts it in a new one
 * with
 * @partner, on the side where it stood. @partner must be outside the subtree of @node. */
EspDataset *esp_edit_regroup (const EspTree *tree, guint node, guint partner, guint *result, GError **error);

/* Later siblings move up, and @result is the parent. Fails for the root. */
EspDataset *esp_edit_delete (const EspTree *tree, guint node, guint *result, GError **error);

/* Gives @node the symbol and values of the root of @model. */
EspDataset *esp_edit_rename (const EspTree *tree, guint node, const EspTree *model);

/* @target: (nullable) */
EspDataset *esp_edit_set_target (const EspTree *tree, guint node, const char *target);

/* Returns @tree, which was typed again, with the targets that @before had: all of them if the two trees have
 * the same shape, and otherwise only the root's. It also takes over the name and the row. */
EspDataset *esp_edit_inherit_targets (const EspTree *tree, const EspTree *before);

/* Returns: (transfer full): @dataset with the trees of @added, which is (nullable), in the place of
 * @n_removed trees from @index on. Symbols and targets that no tree has any more are gone. */
EspDataset *esp_edit_splice (const EspDataset *dataset, guint index, guint n_removed,
                             const EspDataset *added);
