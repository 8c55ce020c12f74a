/* Writes the places of a tree's words as a list of numbers, and gives them back to the nodes. */
#include "tree/word-order.h"

#include "tree/builder.h"

char *
esp_word_order_write (const EspTree *tree)
{
  if (!esp_tree_has_word_order (tree))
    return NULL;

  GString *order = g_string_new (NULL);
  for (guint i = 0; i < tree->n_nodes; i++)
    g_string_append_printf (order, "%s%u", i > 0 ? "," : "", esp_tree_get_position (tree, i));
  return g_string_free (order, FALSE);
}

EspDataset *
esp_word_order_apply (const EspTree *tree, const char *order)
{
  g_auto (GStrv) places = g_strsplit (order != NULL ? order : "", ",", -1);

  if (g_strv_length (places) != tree->n_nodes)
    return NULL;

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  while (esp_walk_next (&walk))
    {
      guint64 place;

      if (walk.nils_before > 0
          || !g_ascii_string_to_unsigned (places[walk.node], 10, 1, tree->n_nodes, &place, NULL))
        return NULL;
      if (walk.entering)
        continue;

      EspLabel label = esp_builder_copy_label (builder, tree, walk.node);
      esp_builder_annotate (builder, &label, (guint) place, esp_tree_get_symbol (tree, walk.node), NULL);
      esp_builder_push (builder, label, esp_tree_get_arity (tree, walk.node), NULL);
    }
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree ordered = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_tree_has_word_order (&ordered) ? esp_builder_finish (builder) : NULL;
}
