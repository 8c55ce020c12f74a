/* Fills a plan node by node. This is the fast way where few inner nodes are equal. */
#include "net/plan.h"

#include <string.h>

#define NODES_PER_CACHE_LINE (64 / sizeof (EspNode))

typedef struct EspPlanEntry
{
  const EspNode *node;
  guint *row; /* its place in the plan's rows; its descendants' stand before it, as they do in the tree */
} Entry;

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
                     .inner = g_new (Entry, length),
                     .leaves = g_new (Entry, length),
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
  g_free (self->inner);
  g_free (self->leaves);
  g_free (self->places);
  g_clear_pointer (&self->subtree_places, g_array_unref);
  g_clear_pointer (&self->label_places, g_array_unref);
}

/* Looks for @symbol among the plan's symbols from @first on. @places is never cleared, so it may hold a place
 * from an earlier batch; it counts only if that place really has the symbol. */
static guint
find_symbol (const EspPlan *self, guint symbol, guint first)
{
  const guint place = self->places[symbol];

  return place >= first && place < self->n_symbols && self->symbols[place] == symbol ? place : ESP_NONE;
}

static guint
add_symbol (EspPlan *self, guint symbol, guint label)
{
  self->sources[self->n_symbols] = label;
  self->symbols[self->n_symbols] = symbol;
  return self->places[symbol] = self->n_symbols++;
}

/* The trees of a shuffled batch are scattered in memory, so the next one is fetched ahead of its use. */
static void
fetch_ahead (const EspDataset *dataset, guint index)
{
  const EspTree tree = esp_dataset_get_tree (dataset, index);

  for (guint i = 0; i < MIN (tree.n_nodes, 100); i += NODES_PER_CACHE_LINE)
    __builtin_prefetch (&tree.nodes[i]);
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

/* Lists the leaves and the inner nodes, and returns how many leaves there are. It counts the nodes of height
 * h in levels[h + 1], and their children in next_edges[h + 1]. For now, @roots gets each root's place in
 * @rows. The processor cannot predict whether the next node is a leaf, so the loop has no branch on that. */
static guint
sort_out_leaves (EspPlan *self, const EspBound *bound, const guint *indices, guint *n_nodes)
{
  Entry *leaves = self->leaves, *inner = self->inner;
  guint *rows = self->rows, *levels = self->levels, *next_edges = self->next_edges;

  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (bound->dataset, indices[t]);

      if (t + 1 < self->n_trees)
        fetch_ahead (bound->dataset, indices[t + 1]);
      for (; self->n_levels < tree.nodes[esp_tree_root (&tree)].height; self->n_levels++)
        levels[self->n_levels + 2] = next_edges[self->n_levels + 2] = 0;
      for (const EspNode *node = tree.nodes; node < tree.nodes + tree.n_nodes; node++, rows++)
        {
          const gboolean is_leaf = node->size == 1;

          *leaves = *inner = (Entry){ node, rows };
          leaves += is_leaf;
          inner += !is_leaf;
          levels[node->height + 1]++;
          if (node->parent != ESP_NONE)
            next_edges[tree.nodes[node->parent].height + 1]++;
        }
      self->roots[t] = (guint) (rows - 1 - self->rows);
    }
  *n_nodes = (guint) (rows - self->rows);
  return (guint) (leaves - self->leaves);
}

static inline void
fill_row (const EspPlan *self, const EspBound *bound, guint row, guint label, const EspNode *node)
{
  self->parents[row] = ESP_NONE;
  self->slots[row] = node->slot;
  self->heights[row] = node->height;
  self->labels[row] = label;
  self->targets[row] = node->target;
  self->repeats[row] = 1;
  if (bound->alphabet->n_values > 0)
    scale_values (bound, node, self->values + (gsize) row * bound->alphabet->n_values);
}

static void
place_leaves (EspPlan *self, const EspBound *bound, guint count)
{
  const gboolean shares =
      self->shares_rows && bound->alphabet->n_values == 0 && bound->alphabet->n_parts == 1;

  for (const Entry *entry = self->leaves; entry < self->leaves + count; entry++)
    {
      const guint symbol = bound->rows[entry->node->symbol];
      guint row = shares ? find_symbol (self, symbol, 0) : ESP_NONE;

      if (row != ESP_NONE && self->targets[row] == entry->node->target)
        self->repeats[row]++;
      else
        {
          row = add_symbol (self, symbol, entry->node->symbol);
          fill_row (self, bound, row, row, entry->node);
        }
      *entry->row = row;
    }
  memset (self->first_edges, 0, self->n_symbols * sizeof (guint));
}

/* Sorts the inner nodes by height, with a counting sort. While it runs, levels[h] is the next free row of
 * height h. So it ends as the first row of height h + 1, as plan.h describes it. The nodes are read in their
 * own order, which suits the cache even for a huge tree. */
static void
place_inner_nodes (EspPlan *self, const EspBound *bound, guint count)
{
  const guint n_leaves = self->n_symbols;
  guint n_edges = 0;

  self->levels[0] = 0;
  self->levels[1] = self->levels[2] = n_leaves;
  for (guint height = 2; height <= self->n_levels; height++)
    {
      self->levels[height + 1] += self->levels[height];
      n_edges = self->next_edges[height + 1] += self->next_edges[height];
    }
  for (const Entry *entry = self->inner; entry < self->inner + count; entry++)
    {
      const EspNode *node = entry->node;
      const guint row = *entry->row = self->levels[node->height]++;
      const guint symbol = bound->rows[node->symbol];
      const guint place = bound->alphabet->n_parts == 1 ? find_symbol (self, symbol, n_leaves) : ESP_NONE;
      guint edge = self->first_edges[row] = self->next_edges[node->height];

      fill_row (self, bound, row, place != ESP_NONE ? place : add_symbol (self, symbol, node->symbol), node);
      for (guint back = 1; back < node->size; back += (node - back)->size)
        {
          const guint child = *(entry->row - back);

          self->edges[edge++] = (EspEdge){ row, child, (node - back)->slot };
          self->parents[child] = row;
        }
      self->next_edges[node->height] = edge;
    }
  self->n_rows = n_leaves + count;
  self->first_edges[self->n_rows] = n_edges;
}

void
esp_plan_fill (EspPlan *self, const EspBound *bound, const guint *indices, guint count)
{
  guint n_nodes;

  self->n_trees = count;
  self->bound = bound;
  self->n_levels = self->n_symbols = self->n_sum_rows = 0;
  if (bound->sums_atoms || (self->shares_rows && bound->subtrees != NULL))
    {
      esp_plan_fill_shared (self, indices);
      return;
    }

  const guint n_leaves = sort_out_leaves (self, bound, indices, &n_nodes);
  place_leaves (self, bound, n_leaves);
  place_inner_nodes (self, bound, n_nodes - n_leaves);
  for (guint t = 0; t < count; t++)
    self->roots[t] = self->rows[self->roots[t]];
}
