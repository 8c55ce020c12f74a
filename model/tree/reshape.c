/* Rebuilds each tree in another shape, in one walk over its nodes. */
#include "tree/reshape.h"

#include "tree/builder.h"

typedef gboolean (*Rebuild) (EspBuilder *builder, const EspWalk *walk, GError **error);

static gboolean
push_nils (EspBuilder *builder, guint count, GError **error)
{
  for (guint i = 0; i < count; i++)
    if (!esp_builder_push_nil (builder, error))
      return FALSE;
  return TRUE;
}

static gboolean
push_node (EspBuilder *builder, const EspWalk *walk, guint arity, GError **error)
{
  return esp_builder_push (builder, esp_builder_copy_label (builder, walk->tree, walk->node), arity, error);
}

static gboolean
join_two (EspBuilder *builder, GError **error)
{
  return esp_builder_push (builder, esp_builder_label (builder, ""), 2, error);
}

static gboolean
binarise_left (EspBuilder *builder, const EspWalk *walk, GError **error)
{
  const guint slot = walk->tree->nodes[walk->node].slot;

  if (!walk->entering)
    return push_node (builder, walk, MIN (esp_tree_get_arity (walk->tree, walk->node), 2), error);

  /* Before each place from the third on, the two entries so far become one. */
  for (guint place = slot - walk->nils_before; place <= slot; place++)
    if ((place >= 2 && !join_two (builder, error)) || !push_nils (builder, place < slot, error))
      return FALSE;
  return TRUE;
}

static gboolean
binarise_right (EspBuilder *builder, const EspWalk *walk, GError **error)
{
  guint arity = esp_tree_get_arity (walk->tree, walk->node);

  if (walk->entering)
    return push_nils (builder, walk->nils_before, error);
  for (; arity > 2; arity--)
    if (!join_two (builder, error))
      return FALSE;
  return push_node (builder, walk, arity, error);
}

/* Each node leaves one entry, its children's chain or nil; its parent links those from the right. */
static gboolean
binarise_siblings (EspBuilder *builder, const EspWalk *walk, GError **error)
{
  const EspTree *tree = walk->tree;
  guint arity = 1;

  if (walk->entering)
    return TRUE;
  for (guint c = esp_tree_last_child (tree, walk->node); c != ESP_NONE;
       c = esp_tree_previous_sibling (tree, c), arity = 2)
    if (!esp_builder_push (builder, esp_builder_copy_label (builder, tree, c), arity, error))
      return FALSE;
  return push_nils (builder, arity == 1, error)
         && (walk->node != walk->top || push_node (builder, walk, 1, error));
}

static gboolean
chain (EspBuilder *builder, const EspWalk *walk, GError **error)
{
  if (!walk->entering)
    return TRUE;

  EspLabel label = esp_builder_copy_label (builder, walk->tree, walk->node);
  label.target = ESP_NONE;
  return esp_builder_push (builder, label, walk->node != walk->top, error);
}

static gboolean
lower_labels (EspBuilder *builder, const EspWalk *walk, GError **error)
{
  const guint arity = esp_tree_get_arity (walk->tree, walk->node);

  if (!push_nils (builder, walk->nils_before, error))
    return FALSE;
  if (walk->entering)
    return push_node (builder, walk, 0, error);
  return arity == 0 || esp_builder_push (builder, esp_builder_label (builder, ""), arity + 1, error);
}

/* The leaf that holds the label of @node, or ESP_NONE where a decoder has got the shape wrong. */
static guint
label_leaf (const EspTree *tree, guint node)
{
  const guint first = node + 1 - tree->nodes[node].size;

  return first != node && tree->nodes[first].parent == node && tree->nodes[first].slot == 0 ? first
                                                                                            : ESP_NONE;
}

static gboolean
raise_labels (EspBuilder *builder, const EspWalk *walk, GError **error)
{
  const EspTree *tree = walk->tree;
  const guint leaf = label_leaf (tree, walk->node);
  const guint arity = esp_tree_get_arity (tree, walk->node);

  if (walk->entering)
    return push_nils (builder, walk->nils_before, error);
  if (walk->node != walk->top && label_leaf (tree, tree->nodes[walk->node].parent) == walk->node)
    return TRUE;
  if (leaf == ESP_NONE)
    return push_node (builder, walk, arity, error);
  return esp_builder_push (builder, esp_builder_copy_label (builder, tree, leaf), arity - 1, error);
}

gboolean
esp_dataset_has_inner_labels (const EspDataset *dataset)
{
  const guint blank = esp_names_find (dataset->symbols, "");

  for (guint i = 0; i < dataset->nodes->len; i++)
    {
      const EspNode *node = &g_array_index (dataset->nodes, EspNode, i);

      if (node->size > 1 && (node->symbol != blank || node->n_values > 0))
        return TRUE;
    }
  return FALSE;
}

gboolean
esp_reshape_add_tree (EspBuilder *builder, const EspTree *tree, EspReshape reshape, GError **error)
{
  static const Rebuild rebuilds[] = { NULL,  binarise_left, binarise_right, binarise_siblings,
                                      chain, lower_labels,  raise_labels };
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    if (!rebuilds[reshape](builder, &walk, error))
      return FALSE;
  return esp_builder_end_tree (builder, esp_tree_get_target (tree, walk.top), error);
}

EspDataset *
esp_reshape (const EspDataset *dataset, EspReshape reshape, GError **error)
{
  if (reshape == ESP_RESHAPE_NONE)
    return esp_dataset_ref (dataset);

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  esp_builder_inherit_targets (builder, dataset);
  esp_builder_set_times (builder, dataset->times);
  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);

      if (!esp_reshape_add_tree (builder, &tree, reshape, error))
        return NULL;
    }
  return esp_builder_finish (builder);
}
