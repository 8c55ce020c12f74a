/* Fills a plan from packed trees, with one row for equal leaves. This is the fast way where few inner nodes
 * are equal. It takes several short loops, so that no step waits for a branch that the processor cannot
 * predict. */
#include <string.h>

#include "math/kernels.h"
#include "net/plan.h"

static void
fetch (const void *start, gsize size)
{
  for (gsize at = 0; at < size; at += ESP_CACHE_LINE)
    __builtin_prefetch ((const char *) start + at);
}

/* Copies the symbols and targets of all leaves into the plan's first rows, and returns their number. The
 * trees of a shuffled batch are scattered in memory, so their other nodes are fetched now, ahead of their
 * use. */
static guint
list_leaves (const EspPlan *self, const guint *indices)
{
  const EspPackedTrees *packed = self->bound->packed;
  guint count = 0;

  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspPackedTree tree = packed->each[indices[t]];

      fetch (packed->leaves + tree.first_leaf, tree.n_leaves * sizeof (EspPackedLeaf));
    }
  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspPackedTree tree = packed->each[indices[t]];
      const EspPackedLeaf *leaves = packed->leaves + tree.first_leaf;

      fetch (packed->parents + tree.first_parent, tree.n_parents * sizeof (EspPackedParent));
      fetch (packed->children + tree.first_child, (tree.n_leaves + tree.n_parents) * sizeof (EspPackedChild));
      for (gsize i = 0; i < tree.n_leaves; i++)
        {
          self->symbols[count + i] = leaves[i].symbol;
          self->targets[count + i] = leaves[i].target;
        }
      count += tree.n_leaves;
    }
  return count;
}

/* A leaf gives up its row if the first leaf with its symbol has its target too. Sets the row of each leaf in
 * @row_of_found, and returns how many rows are left. */
static guint
merge_leaves (const EspPlan *self, guint count)
{
  guint *symbols = self->symbols, *targets = self->targets, *firsts = self->found, *rows = self->row_of_found;
  guint n_rows = 0;

  for (guint i = count; i-- > 0;)
    self->places[symbols[i]] = i;
  for (guint i = 0; i < count; i++)
    {
      const guint first = self->places[symbols[i]];

      firsts[i] = targets[first] == targets[i] ? first : i;
    }
  for (guint i = 0; i < count; i++)
    {
      rows[i] = n_rows;
      symbols[n_rows] = symbols[i];
      targets[n_rows] = targets[i];
      n_rows += firsts[i] == i;
    }
  memset (self->repeats, 0, n_rows * sizeof (guint));
  for (guint i = 0; i < count; i++)
    {
      rows[i] = rows[firsts[i]];
      self->repeats[rows[i]]++;
    }
  for (guint row = 0; row < n_rows; row++)
    {
      self->labels[row] = row;
      self->heights[row] = 1;
    }
  memset (self->first_edges, 0, n_rows * sizeof (guint));
  return n_rows;
}

/* Prepares a counting sort of the parents: levels[h] and next_edges[h] become the first row and the first
 * edge of height h. */
static void
count_parents (EspPlan *self, const guint *indices, guint n_leaves)
{
  const EspPackedTrees *packed = self->bound->packed;
  guint *levels = self->levels, *next_edges = self->next_edges;
  gsize n_levels = 1;

  levels[0] = next_edges[2] = 0;
  levels[1] = levels[2] = n_leaves;
  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspPackedTree tree = packed->each[indices[t]];
      const EspPackedParent *parent = packed->parents + tree.first_parent, *end = parent + tree.n_parents;

      for (; parent < end && n_levels < end[-1].height; n_levels++)
        levels[n_levels + 2] = next_edges[n_levels + 2] = 0;
      for (; parent < end; parent++)
        {
          levels[parent->height + 1]++;
          next_edges[parent->height + 1] += parent->n_children;
        }
    }
  for (gsize height = 2; height <= n_levels; height++)
    {
      levels[height + 1] += levels[height];
      next_edges[height + 1] += next_edges[height];
    }
  self->n_levels = (guint) n_levels;
  self->n_rows = levels[n_levels + 1];
  self->first_edges[self->n_rows] = next_edges[n_levels + 1];
}

/* @leaf_rows: the rows of the tree's leaves. Returns: the row of its root. */
static guint
place_parents (EspPlan *self, EspPackedTree tree, const guint *leaf_rows)
{
  const EspPackedParent *parent = self->bound->packed->parents + tree.first_parent;
  const EspPackedChild *child = self->bound->packed->children + tree.first_child;
  guint *rows = memcpy (self->rows, leaf_rows, tree.n_leaves * sizeof (guint)), *next = rows + tree.n_leaves;
  guint symbol = ESP_NONE, label = 0;

  for (const EspPackedParent *end = parent + tree.n_parents; parent < end; parent++)
    {
      const guint row = *next++ = self->levels[parent->height]++;
      const guint first_edge = self->first_edges[row] = self->next_edges[parent->height];
      EspEdge *edge = self->edges + first_edge;

      self->next_edges[parent->height] = first_edge + parent->n_children;
      for (const EspPackedChild *last = child + parent->n_children; child < last; child++, edge++)
        {
          edge->parent = row;
          edge->child = rows[child->node];
          edge->slot = child->slot;
        }
      if (parent->symbol != symbol)
        label = esp_plan_add_once (self->symbols, &self->n_symbols, self->levels[1], self->places,
                                   symbol = parent->symbol);
      self->labels[row] = label;
      self->targets[row] = parent->target;
      self->heights[row] = parent->height;
    }
  return next[-1];
}

void
esp_plan_fill_packed (EspPlan *self, const guint *indices)
{
  const guint *leaf_rows = self->row_of_found;
  const guint n_leaves = self->n_symbols = merge_leaves (self, list_leaves (self, indices));

  count_parents (self, indices, n_leaves);
  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspPackedTree tree = self->bound->packed->each[indices[t]];

      self->roots[t] = place_parents (self, tree, leaf_rows);
      leaf_rows += tree.n_leaves;
    }
  for (gsize row = n_leaves, end = self->n_rows; row < end; row++)
    self->repeats[row] = 1;
}
