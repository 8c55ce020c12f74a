/* Copies trees into three lists: of leaves, of parents, and of the parents' children. */
#include "net/packed-trees.h"

static guint
count_leaves (const EspTree *tree)
{
  guint count = 0;

  for (guint i = 0; i < tree->n_nodes; i++)
    count += tree->nodes[i].size == 1;
  return count;
}

/* @numbers: room for a number for each node. */
static void
pack_tree (const EspPackedTrees *self, EspPackedTree packed, const EspTree *tree, const guint *symbols,
           guint16 *numbers)
{
  EspPackedChild *child = self->children + packed.first_child;
  guint16 n_leaves = 0, n_parents = 0;

  for (guint i = 0; i < tree->n_nodes; i++)
    {
      const EspNode *node = &tree->nodes[i];
      guint16 n_children = 0;

      for (guint back = 1; back < node->size; back += (node - back)->size, n_children++)
        *child++ = (EspPackedChild){ numbers[i - back], (guint16) (node - back)->slot };
      if (n_children == 0)
        {
          numbers[i] = n_leaves;
          self->leaves[packed.first_leaf + n_leaves++] =
              (EspPackedLeaf){ symbols[node->symbol], node->target };
        }
      else
        {
          numbers[i] = packed.n_leaves + n_parents;
          self->parents[packed.first_parent + n_parents++] =
              (EspPackedParent){ symbols[node->symbol], node->target, (guint16) node->height, n_children };
        }
    }
}

EspPackedTrees *
esp_packed_trees_new (const EspDataset *dataset, const guint *symbols, const guint *indices, guint count)
{
  if (MAX (dataset->max_size, dataset->fan_out) > G_MAXUINT16)
    return NULL;

  EspPackedTrees *self = g_new (EspPackedTrees, 1);
  g_autofree guint16 *numbers = g_new0 (guint16, dataset->max_size);
  EspPackedTree next = { 0 };

  self->each = g_new (EspPackedTree, dataset->n_trees);
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, indices[t]);

      next.n_leaves = (guint16) count_leaves (&tree);
      next.n_parents = (guint16) (tree.n_nodes - next.n_leaves);
      self->each[indices[t]] = next;
      next.first_leaf += next.n_leaves;
      next.first_parent += next.n_parents;
      next.first_child += tree.n_nodes - 1;
    }

  /* One more of each, so that no list is NULL. */
  self->leaves = g_new (EspPackedLeaf, next.first_leaf + 1);
  self->parents = g_new (EspPackedParent, next.first_parent + 1);
  self->children = g_new (EspPackedChild, next.first_child + 1);
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, indices[t]);

      pack_tree (self, self->each[indices[t]], &tree, symbols, numbers);
    }
  return self;
}

void
esp_packed_trees_free (EspPackedTrees *self)
{
  g_free (self->each);
  g_free (self->leaves);
  g_free (self->parents);
  g_free (self->children);
  g_free (self);
}
