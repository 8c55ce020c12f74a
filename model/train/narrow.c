/* Copies trees, and groups the last children of each node that is too wide under a copy of that node. */
#include "train/narrow.h"

#include "tree/reshape.h"

static gboolean
is_wider (const EspTree *tree, guint fan_out)
{
  for (guint node = 0; node < tree->n_nodes; node++)
    if (tree->nodes[node].slot >= fan_out)
      return TRUE;
  return FALSE;
}

static gboolean
add_node (EspBuilder *builder, const EspTree *tree, guint node, guint fan_out, GError **error)
{
  guint arity = esp_tree_get_arity (tree, node);

  for (; arity > fan_out; arity -= fan_out - 1)
    {
      EspLabel copy = esp_builder_copy_label (builder, tree, node);

      copy.target = ESP_NONE;
      if (!esp_builder_push (builder, copy, fan_out, error))
        return FALSE;
    }
  return esp_builder_push (builder, esp_builder_copy_label (builder, tree, node), arity, error);
}

static gboolean
add_tree (EspBuilder *builder, const EspTree *tree, guint fan_out, GError **error)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      for (guint i = 0; walk.entering && i < walk.nils_before; i++)
        if (!esp_builder_push_nil (builder, error))
          return FALSE;
      if (!walk.entering && !add_node (builder, tree, walk.node, fan_out, error))
        return FALSE;
    }
  return esp_builder_end_tree (builder, NULL, error);
}

EspDataset *
esp_narrow (const EspDataset *dataset, guint fan_out, guint *n_changed, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  *n_changed = 0;
  esp_builder_inherit_targets (builder, dataset);
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);
      const gboolean is_wide = is_wider (&tree, fan_out);

      *n_changed += is_wide;

      /* A network that has seen only sequences gets the labels as one. */
      if (!(is_wide && fan_out == 1 ? esp_reshape_add_tree (builder, &tree, ESP_RESHAPE_CHAIN, error)
                                    : add_tree (builder, &tree, fan_out, error)))
        return NULL;
    }
  return esp_builder_finish (builder);
}
