/* Allocates a plan, and fills it in the plain way, with a row for each node. */
#include "net/plan.h"

#include <string.h>

void
esp_plan_init (EspPlan *self, const EspAlphabet *alphabet, guint capacity)
{
  guint **columns[] = { &self->levels,  &self->roots,   &self->rows,         &self->parents,
                        &self->slots,   &self->heights, &self->labels,       &self->targets,
                        &self->repeats, &self->symbols, &self->first_edges,  &self->next_edges,
                        &self->sources, &self->found,   &self->row_of_found, &self->found_in_row };
  const gsize length = (gsize) capacity + 2;
  guint *block = g_new (guint, G_N_ELEMENTS (columns) * length);

  *self = (EspPlan){ .values = g_new (float, length * alphabet->n_values),
                     .edges = g_new (EspEdge, length),
                     .places = g_new0 (guint, alphabet->n_rows),
                     .subtree_places = g_array_new (FALSE, TRUE, sizeof (guint)),
                     .label_places = g_array_new (FALSE, TRUE, sizeof (guint)) };
  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    *columns[i] = block + i * length;
}

void
esp_plan_clear (EspPlan *self)
{
  g_free (self->levels);
  g_free (self->values);
  g_free (self->edges);
  g_free (self->places);
  g_clear_pointer (&self->subtree_places, g_array_unref);
  g_clear_pointer (&self->label_places, g_array_unref);
}

static void
scale_values (const EspBound *bound, const EspNode *node, float *scaled)
{
  const EspScaling *scalings = bound->alphabet->scalings;

  for (guint v = 0; v < bound->alphabet->n_values; v++)
    scaled[v] = v >= node->n_values
                    ? 0
                    : (float) ((g_array_index (bound->dataset->values, double, node->first_value + v)
                                - scalings[v].mean)
                               / scalings[v].scale);
}

/* Prepares a counting sort of the nodes: levels[h] and next_edges[h] become the first row and the first edge
 * of height h. */
static void
count_nodes (EspPlan *self, const guint *indices)
{
  guint *levels = self->levels, *next_edges = self->next_edges;

  levels[0] = levels[1] = next_edges[1] = 0;
  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (self->bound->dataset, indices[t]);

      for (; self->n_levels < tree.nodes[esp_tree_root (&tree)].height; self->n_levels++)
        levels[self->n_levels + 2] = next_edges[self->n_levels + 2] = 0;
      for (const EspNode *node = tree.nodes; node < tree.nodes + tree.n_nodes; node++)
        {
          levels[node->height + 1]++;
          if (node->parent != ESP_NONE)
            next_edges[tree.nodes[node->parent].height + 1]++;
        }
    }
  for (guint height = 1; height <= self->n_levels; height++)
    {
      levels[height + 1] += levels[height];
      next_edges[height + 1] += next_edges[height];
    }
  self->n_symbols = self->n_levels > 0 ? levels[2] : 0;
  self->n_rows = levels[self->n_levels + 1];
  self->first_edges[self->n_rows] = next_edges[self->n_levels + 1];
}

/* Returns: the place of the label in @symbols. A leaf has its own, at its row. */
static guint
add_label (EspPlan *self, const EspNode *node, guint row, guint n_leaves)
{
  const guint symbol = self->bound->rows[node->symbol];
  guint place = row;

  if (row >= n_leaves)
    place = self->bound->alphabet->n_parts == 1
                ? esp_plan_add_once (self->symbols, &self->n_symbols, n_leaves, self->places, symbol)
                : self->n_symbols++;
  self->symbols[place] = symbol;
  self->sources[place] = node->symbol;
  return place;
}

/* levels[h] is the next free row of height h. So it ends as the first row of height h + 1, as plan.h
 * describes it.
 * @rows: for the tree's nodes. */
static void
place_tree (EspPlan *self, const EspTree *tree, guint *rows, guint n_leaves)
{
  const gsize n_values = self->bound->alphabet->n_values;

  for (guint i = 0; i < tree->n_nodes; i++)
    {
      const EspNode *node = &tree->nodes[i];
      const guint row = rows[i] = self->levels[node->height]++;
      guint edge = self->first_edges[row] = self->next_edges[node->height];

      self->parents[row] = ESP_NONE;
      self->slots[row] = node->slot;
      self->heights[row] = node->height;
      self->labels[row] = add_label (self, node, row, n_leaves);
      self->targets[row] = node->target;
      self->repeats[row] = 1;
      if (n_values > 0)
        scale_values (self->bound, node, self->values + row * n_values);
      for (guint back = 1; back < node->size; back += (node - back)->size)
        {
          self->edges[edge++] = (EspEdge){ row, rows[i - back], (node - back)->slot };
          self->parents[rows[i - back]] = row;
        }
      self->next_edges[node->height] = edge;
    }
}

static void
fill_plain (EspPlan *self, const guint *indices)
{
  count_nodes (self, indices);

  const guint n_leaves = self->n_symbols;
  guint *rows = self->rows;

  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (self->bound->dataset, indices[t]);

      place_tree (self, &tree, rows, n_leaves);
      rows += tree.n_nodes;
      self->roots[t] = rows[-1];
    }
}

void
esp_plan_fill (EspPlan *self, const EspBound *bound, const guint *indices, guint count)
{
  self->n_trees = count;
  self->bound = bound;
  self->n_levels = self->n_symbols = self->n_sum_rows = 0;
  if (bound->sums_atoms || (self->shares_rows && bound->subtrees != NULL))
    esp_plan_fill_shared (self, indices);
  else if (self->shares_rows && self->skips_rows && bound->packed != NULL)
    esp_plan_fill_packed (self, indices);
  else
    fill_plain (self, indices);
}
