/* Edits a tree by copying it with one change, and puts trees into a data set or takes them out. */
#include "tree/edit.h"

#include <glib/gi18n.h>
#include <string.h>

#include "tree/builder.h"

/* One pass copies a tree and makes all kinds of change. A member that is ESP_NONE asks for none. */
typedef struct
{
  const EspTree *tree;
  guint cut; /* this subtree is left out */

  EspSlot place; /* here goes the part of @subtree below @subtree_top */
  const EspTree *subtree;
  guint subtree_top;

  guint wrapped; /* this node gets a parent with @symbol */
  const char *symbol;

  guint relabelled; /* this node gets the label of the root of @model, and @target */
  const EspTree *model;
  const char *target;

  const EspTree
      *target_source; /* (nullable): each node gets the target of the node in its place in this tree */

  const EspTree *row_source; /* the new tree takes over the row of this one */
  gboolean keeps_text;       /* only targets change, so the tree is still as it was written */

  guint followed, result;
  EspBuilder *builder;
} Edit;

static Edit
copy_of (const EspTree *tree)
{
  return (Edit){ tree,
                 .cut = ESP_NONE,
                 .place = { ESP_NONE },
                 .wrapped = ESP_NONE,
                 .relabelled = ESP_NONE,
                 .row_source = tree,
                 .followed = ESP_NONE };
}

/* Not esp_builder_copy_label(), which would add the node's old target to the new data set's targets. */
static EspLabel
make_label (EspBuilder *builder, const EspTree *tree, guint node, const char *target)
{
  EspLabel label = esp_builder_label (builder, esp_tree_get_symbol (tree, node));

  for (guint v = 0; v < tree->nodes[node].n_values; v++)
    esp_builder_add_value (builder, &label, esp_tree_get_values (tree, node)[v], NULL);
  label.target = target != NULL ? esp_builder_target (builder, target) : ESP_NONE;
  return label;
}

static EspLabel
label_for (const Edit *self, guint node)
{
  const gboolean hands_target_up = node == self->wrapped && node == esp_tree_root (self->tree);
  const char *target =
      node == self->relabelled
          ? self->target
          : esp_tree_get_target (self->target_source != NULL ? self->target_source : self->tree, node);
  const gboolean renamed = node == self->relabelled && self->model != NULL;
  EspLabel label = renamed ? make_label (self->builder, self->model, esp_tree_root (self->model), target)
                           : make_label (self->builder, self->tree, node, hands_target_up ? NULL : target);

  esp_builder_annotate (self->builder, &label, esp_tree_get_position (self->tree, node),
                        renamed ? NULL : esp_tree_get_text (self->tree, node),
                        esp_tree_get_relation (self->tree, node));
  return label;
}

static gboolean
note_result (Edit *self)
{
  self->result = esp_builder_peek (self->builder)->nodes->len - 1;
  return TRUE;
}

/* Fills the places @first to before @end of @parent, which are nil unless the subtree goes there. */
static gboolean
fill_places (Edit *self, guint parent, guint first, guint end, GError **error)
{
  for (guint slot = first; slot < end; slot++)
    {
      const gboolean goes_here = parent == self->place.parent && slot == self->place.slot;

      if (!(goes_here ? esp_builder_push_subtree (self->builder, self->subtree, self->subtree_top, error)
                            && note_result (self)
                      : esp_builder_push_nil (self->builder, error)))
        return FALSE;
    }
  return TRUE;
}

static gboolean
enter (Edit *self, const EspWalk *walk, GError **error)
{
  const EspNode *node = &self->tree->nodes[walk->node];
  const gboolean displaced =
      walk->node != walk->top && node->parent == self->place.parent && node->slot == self->place.slot;

  return fill_places (self, node->parent, node->slot - walk->nils_before, node->slot + displaced, error)
         && (walk->node == self->cut
             || esp_builder_open (self->builder, label_for (self, walk->node), error));
}

static gboolean
leave (Edit *self, guint node, GError **error)
{
  if (node == self->place.parent
      && !fill_places (self, node, esp_tree_get_arity (self->tree, node), self->place.slot + 1, error))
    return FALSE;
  if (!esp_builder_close (self->builder, error))
    return FALSE;
  if (node == self->wrapped
      && !esp_builder_push (self->builder, esp_builder_label (self->builder, self->symbol), 1, error))
    return FALSE;
  return node != self->followed || note_result (self);
}

static gboolean
is_within (const EspTree *tree, guint node, guint top)
{
  return top != ESP_NONE && node <= top && top - node < tree->nodes[top].size;
}

/* The cells that held the old tree or the old target must not outlive them. */
static void
copy_row (const Edit *self)
{
  const EspTree *old = self->row_source, made = esp_dataset_get_tree (esp_builder_peek (self->builder), 0);
  const char *written = self->keeps_text ? esp_tree_get_written (self->tree) : NULL;
  const char *target = esp_tree_get_target (&made, esp_tree_root (&made));
  EspRecords *records = esp_builder_get_records (self->builder);

  esp_records_copy (records, 0, old->dataset->records, esp_tree_get_index (old));
  esp_records_set_written (records, 0, written, written != NULL ? strlen (written) : 0);
  for (guint c = 0, n_targets = 0; c < esp_records_count_columns (records); c++)
    {
      const EspColumnUse use = esp_records_get_column (records, c).use;

      if (use == ESP_USE_TREE && !(self->keeps_text && old == self->tree))
        esp_records_set_cell (records, 0, c,
                              written != NULL && c == esp_records_find_use (records, use) ? written : "");
      if (use != ESP_USE_TARGET)
        continue;

      g_autofree char *now = esp_target_get_cell (target, n_targets);
      g_autofree char *before =
          esp_target_get_cell (esp_tree_get_target (old, esp_tree_root (old)), n_targets++);
      if (g_strcmp0 (now, before) != 0)
        esp_records_set_cell (records, 0, c, now != NULL ? now : "");
    }
}

static EspDataset *
apply (Edit *self, guint *result, GError **error)
{
  const guint root = esp_tree_root (self->tree);
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_auto (EspWalk) walk = { .tree = self->tree, .top = root };

  self->builder = builder;
  esp_builder_inherit_targets (builder, self->row_source->dataset);
  esp_builder_set_notation (builder, self->tree->dataset->notation);
  while (esp_walk_next (&walk))
    {
      if (is_within (self->tree, walk.node, self->cut) && (walk.node != self->cut || !walk.entering))
        continue;
      if (!(walk.entering ? enter (self, &walk, error) : leave (self, walk.node, error)))
        return NULL;
    }
  if (!esp_builder_end_tree (builder, self->wrapped == root ? esp_tree_get_target (self->tree, root) : NULL,
                             error))
    return NULL;
  copy_row (self);
  if (result != NULL)
    *result = self->result;
  return esp_builder_finish (builder);
}

EspDataset *
esp_edit_add (const EspTree *tree, EspSlot place, const EspTree *subtree, guint *result, GError **error)
{
  g_autoptr (EspDataset) bare = esp_edit_set_target (subtree, esp_tree_root (subtree), NULL);
  const EspTree bare_subtree = esp_dataset_get_tree (bare, 0);
  Edit edit = copy_of (tree);

  edit.place = place;
  edit.subtree = &bare_subtree;
  edit.subtree_top = esp_tree_root (subtree);
  return apply (&edit, result, error);
}

EspDataset *
esp_edit_add_parent (const EspTree *tree, guint node, const char *symbol, guint *result, GError **error)
{
  Edit edit = copy_of (tree);

  edit.wrapped = edit.followed = node;
  edit.symbol = symbol;
  return apply (&edit, result, error);
}

EspDataset *
esp_edit_move (const EspTree *tree, guint node, EspSlot place, guint *result, GError **error)
{
  Edit edit = copy_of (tree);

  if (is_within (tree, place.parent, node))
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("a subtree cannot move into itself"));
      return NULL;
    }
  edit.cut = edit.subtree_top = node;
  edit.place = place;
  edit.subtree = tree;
  return apply (&edit, result, error);
}

static gboolean
push_moved (Edit *self, GError **error)
{
  return esp_builder_push_subtree (self->builder, self->tree, self->cut, error) && note_result (self);
}

static gboolean
regroup_step (Edit *self, const EspWalk *walk, guint partner, GError **error)
{
  const EspTree *tree = self->tree;
  const guint node = walk->node,
              arity = esp_tree_get_arity (tree, node) - (node == tree->nodes[self->cut].parent);
  const gboolean goes_first = is_within (tree, self->cut, partner)
                                  ? is_within (tree, self->cut, esp_tree_get_child (tree, partner, 0))
                                  : self->cut < partner;

  if (walk->entering)
    return node != partner || !goes_first || push_moved (self, error);

  /* The bracket that is left with one entry is dissolved. */
  if ((node != tree->nodes[self->cut].parent || arity != 1)
      && !esp_builder_push (self->builder, esp_builder_copy_label (self->builder, tree, node), arity, error))
    return FALSE;
  return node != partner
         || ((goes_first || push_moved (self, error))
             && esp_builder_push (self->builder, esp_builder_label (self->builder, ""), 2, error));
}

EspDataset *
esp_edit_regroup (const EspTree *tree, guint node, guint partner, guint *result, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  Edit edit = copy_of (tree);

  g_return_val_if_fail (!is_within (tree, partner, node), NULL);
  edit.builder = builder;
  edit.cut = node;
  esp_builder_inherit_targets (builder, tree->dataset);
  while (esp_walk_next (&walk))
    {
      if (walk.nils_before > 0)
        {
          esp_fail (error, ESP_ERROR_INPUT, _ ("a tree with empty places cannot be regrouped"));
          return NULL;
        }
      if (!is_within (tree, walk.node, node) && !regroup_step (&edit, &walk, partner, error))
        return NULL;
    }
  if (!esp_builder_end_tree (builder, esp_tree_get_target (tree, walk.top), error))
    return NULL;
  copy_row (&edit);
  *result = edit.result;
  return esp_builder_finish (builder);
}

EspDataset *
esp_edit_delete (const EspTree *tree, guint node, guint *result, GError **error)
{
  Edit edit = copy_of (tree);

  if (node == esp_tree_root (tree))
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("a tree needs its root"));
      return NULL;
    }
  edit.cut = node;
  edit.followed = tree->nodes[node].parent;
  return apply (&edit, result, error);
}

EspDataset *
esp_edit_rename (const EspTree *tree, guint node, const EspTree *model)
{
  Edit edit = copy_of (tree);

  edit.relabelled = node;
  edit.model = model;
  edit.target = esp_tree_get_target (tree, node);
  return apply (&edit, NULL, NULL);
}

EspDataset *
esp_edit_set_target (const EspTree *tree, guint node, const char *target)
{
  Edit edit = copy_of (tree);

  edit.relabelled = node;
  edit.target = target;
  edit.keeps_text = TRUE;
  return apply (&edit, NULL, NULL);
}

EspDataset *
esp_edit_inherit_targets (const EspTree *tree, const EspTree *before)
{
  gboolean same_shape = tree->n_nodes == before->n_nodes;
  Edit edit = copy_of (tree);

  for (guint i = 0; i < tree->n_nodes && same_shape; i++)
    same_shape = tree->nodes[i].parent == before->nodes[i].parent;
  edit.row_source = before;
  edit.keeps_text = TRUE;
  edit.target_source = same_shape ? before : NULL;
  edit.relabelled = esp_tree_root (tree);
  edit.target = esp_tree_get_target (before, esp_tree_root (before));
  return apply (&edit, NULL, NULL);
}

static void
add_trees (EspBuilder *builder, const EspDataset *dataset, guint first, guint end)
{
  for (guint t = first; t < end; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      esp_builder_add_tree (builder, &tree);
    }
}

EspDataset *
esp_edit_splice (const EspDataset *dataset, guint index, guint n_removed, const EspDataset *added)
{
  g_return_val_if_fail (index + n_removed <= dataset->n_trees, NULL);

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const guint n_added = added != NULL ? added->n_trees : 0;

  esp_builder_set_notation (builder, dataset->notation);
  add_trees (builder, dataset, 0, index);
  add_trees (builder, added, 0, n_added);
  add_trees (builder, dataset, index + n_removed, dataset->n_trees);
  esp_builder_set_tree_targets (
      builder, (esp_names_count (dataset->targets) == 0 && added != NULL ? added : dataset)->tree_targets
                   && esp_names_count (esp_builder_peek (builder)->targets) > 0);
  esp_builder_set_times (builder, dataset->times);
  return esp_builder_finish (builder);
}

EspDataset *
esp_dataset_select_target (const EspDataset *self, guint column)
{
  if (column == 0 && self->target_columns->len <= 1)
    return esp_dataset_ref (self);

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  const EspDataset *copy = esp_builder_peek (builder);

  add_trees (builder, self, 0, self->n_trees);
  esp_builder_set_times (builder, self->times);
  for (guint i = 0; i < esp_names_count (copy->targets); i++)
    g_ptr_array_add (cells, esp_target_get_cell (esp_names_get (copy->targets, i), column));
  esp_builder_rename_targets (builder, (const char *const *) cells->pdata);

  g_ptr_array_set_size (copy->target_columns, 0);
  if (column < self->target_columns->len)
    g_ptr_array_add (copy->target_columns, g_strdup (esp_dataset_get_target_column (self, column)));
  for (guint c = 0, n_targets = 0; c < esp_records_count_columns (copy->records); c++)
    if (esp_records_get_column (copy->records, c).use == ESP_USE_TARGET && n_targets++ != column)
      esp_records_set_use (copy->records, c, ESP_USE_OTHER);
  return esp_builder_finish (builder);
}
