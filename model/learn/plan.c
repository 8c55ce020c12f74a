#include "learn/plan.h"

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
  guint **columns[] = { &self->levels,  &self->roots,   &self->rows,       &self->parents,
                        &self->slots,   &self->heights, &self->labels,     &self->targets,
                        &self->repeats, &self->symbols, &self->first_edges };
  const gsize length = (gsize) capacity + 2;
  guint *block = g_new (guint, G_N_ELEMENTS (columns) * length);

  *self = (EspPlan){ .values = g_new (float, length * alphabet->n_values),
                     .edges = g_new (EspEdge, length),
                     .inner = g_new (Entry, length),
                     .sorted = g_new (Entry, length),
                     .places = g_new0 (guint, alphabet->n_rows) };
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
  g_free (self->sorted);
  g_free (self->places);
}

/* @places is never cleared, so an entry counts only if @symbols bears it out, from @first on. */
static guint
find_symbol (const EspPlan *self, guint symbol, guint first)
{
  const guint place = self->places[symbol];

  return place >= first && place < self->n_symbols && self->symbols[place] == symbol ? place : ESP_NONE;
}

static guint
add_symbol (EspPlan *self, guint symbol)
{
  self->symbols[self->n_symbols] = symbol;
  return self->places[symbol] = self->n_symbols++;
}

static guint
place_leaf (EspPlan *self, guint symbol, const EspNode *node)
{
  guint row = self->shares_leaves && node->n_values == 0 ? find_symbol (self, symbol, 0) : ESP_NONE;

  if (row == ESP_NONE || self->sorted[row].node->target != node->target
      || self->sorted[row].node->n_values > 0)
    {
      row = add_symbol (self, symbol);
      self->sorted[row].node = node;
      self->repeats[row] = 0;
    }
  self->repeats[row]++;
  return row;
}

/* A shuffled batch lies scattered in memory. */
static void
fetch_ahead (const EspDataset *dataset, guint index)
{
  const EspTree tree = esp_dataset_get_tree (dataset, index);

  for (guint i = 0; i < MIN (tree.n_nodes, 100); i += NODES_PER_CACHE_LINE)
    __builtin_prefetch (&tree.nodes[i]);
}

/* Gives the leaves their rows, lists the other nodes in @inner, and returns their number. Leaves in
 * levels[h + 1] how many of them have height h, and in @roots where each root's row will stand. */
static guint
sort_out_leaves (EspPlan *self, const EspBound *bound, const guint *indices)
{
  guint n_inner = 0, *rows = self->rows;

  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (bound->dataset, indices[t]);

      if (t + 1 < self->n_trees)
        fetch_ahead (bound->dataset, indices[t + 1]);
      while (self->n_levels < tree.nodes[esp_tree_root (&tree)].height)
        self->levels[++self->n_levels + 1] = 0;
      for (const EspNode *node = tree.nodes; node < tree.nodes + tree.n_nodes; node++, rows++)
        if (node->size == 1)
          *rows = place_leaf (self, bound->rows[node->symbol], node);
        else
          {
            self->inner[n_inner++] = (Entry){ node, rows };
            self->levels[node->height + 1]++;
          }
      self->roots[t] = (guint) (rows - 1 - self->rows);
    }
  return n_inner;
}

/* A counting sort. levels[h] is the cursor of height h, and ends at the first row of height h + 1, which is
 * what it means afterwards. */
static void
sort_by_height (EspPlan *self, guint n_leaves, guint n_inner)
{
  self->levels[0] = 0;
  self->levels[1] = self->levels[2] = n_leaves;
  for (guint height = 2; height <= self->n_levels; height++)
    self->levels[height + 1] += self->levels[height];
  for (const Entry *entry = self->inner; entry < self->inner + n_inner; entry++)
    {
      *entry->row = self->levels[entry->node->height]++;
      self->sorted[*entry->row] = *entry;
    }
  for (guint t = 0; t < self->n_trees; t++)
    self->roots[t] = self->rows[self->roots[t]];
  self->n_rows = n_leaves + n_inner;
}

static void
link_inner_rows (EspPlan *self, const EspBound *bound, guint n_leaves)
{
  guint n_edges = 0;

  for (guint row = n_leaves; row < self->n_rows; row++)
    {
      const Entry entry = self->sorted[row];
      const guint symbol = bound->rows[entry.node->symbol], place = find_symbol (self, symbol, n_leaves);

      self->labels[row] = place != ESP_NONE ? place : add_symbol (self, symbol);
      self->repeats[row] = 1;
      for (guint back = 1; back < entry.node->size; back += (entry.node - back)->size)
        {
          const EspEdge edge = { row, *(entry.row - back), (entry.node - back)->slot };

          self->edges[n_edges++] = edge;
          self->parents[edge.child] = row;
        }
      self->first_edges[row + 1] = n_edges;
    }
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

void
esp_plan_fill (EspPlan *self, const EspBound *bound, const guint *indices, guint count)
{
  const gsize n_values = bound->alphabet->n_values;

  self->n_trees = count;
  self->n_levels = self->n_symbols = 0;

  const guint n_inner = sort_out_leaves (self, bound, indices), n_leaves = self->n_symbols;
  sort_by_height (self, n_leaves, n_inner);
  for (guint row = 0; row < self->n_rows; row++)
    {
      const EspNode *node = self->sorted[row].node;

      self->parents[row] = ESP_NONE;
      self->slots[row] = node->slot;
      self->heights[row] = node->height;
      self->targets[row] = node->target;
      if (n_values > 0)
        scale_values (bound, node, self->values + row * n_values);
    }
  for (guint row = 0; row < n_leaves; row++)
    self->labels[row] = row;
  memset (self->first_edges, 0, (n_leaves + 1) * sizeof (guint));
  link_inner_rows (self, bound, n_leaves);
}
