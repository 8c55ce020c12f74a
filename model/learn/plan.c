#include "learn/plan.h"

void
esp_plan_init (EspPlan *self, const EspAlphabet *alphabet, guint capacity)
{
  guint **columns[] = { &self->levels,  &self->roots,  &self->rows,    &self->parents, &self->slots,
                        &self->heights, &self->labels, &self->targets, &self->symbols };
  const gsize length = (gsize) capacity + 2;
  guint *block = g_new (guint, G_N_ELEMENTS (columns) * length);

  for (gsize i = 0; i < G_N_ELEMENTS (columns); i++)
    *columns[i] = block + i * length;
  self->values = g_new (float, length * alphabet->n_values);
  self->places = g_new0 (guint, alphabet->n_rows);
}

void
esp_plan_clear (EspPlan *self)
{
  g_free (self->levels);
  g_free (self->values);
  g_free (self->places);
}

/* Leaves in levels[h] the first row of height h, as the cursor of a counting sort. Handing out the rows
 * moves it on to the first row of height h + 1, which is what levels[h] means afterwards. */
static void
count_levels (EspPlan *self, const EspDataset *dataset, const guint *indices)
{
  self->n_levels = 0;
  self->levels[0] = self->levels[1] = 0;
  for (guint t = 0; t < self->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, indices[t]);

      while (self->n_levels < tree.nodes[esp_tree_root (&tree)].height)
        self->levels[++self->n_levels + 1] = 0;
      for (guint i = 0; i < tree.n_nodes; i++)
        self->levels[tree.nodes[i].height + 1]++;
    }
  for (guint height = 1; height <= self->n_levels; height++)
    self->levels[height + 1] += self->levels[height];
}

static guint
place_symbol (EspPlan *self, guint symbol)
{
  guint *place = &self->places[symbol];

  if (*place >= self->n_symbols || self->symbols[*place] != symbol)
    {
      *place = self->n_symbols++;
      self->symbols[*place] = symbol;
    }
  return *place;
}

static void
scale_values (const EspAlphabet *alphabet, const EspTree *tree, guint node, float *scaled)
{
  const double *values = esp_tree_get_values (tree, node);

  for (guint v = 0; v < alphabet->n_values; v++)
    scaled[v] = v < tree->nodes[node].n_values
                    ? (float) ((values[v] - alphabet->scalings[v].mean) / alphabet->scalings[v].scale)
                    : 0;
}

void
esp_plan_fill (EspPlan *self, const EspBound *bound, const guint *indices, guint count)
{
  const gsize n_values = bound->alphabet->n_values;

  self->n_trees = count;
  self->n_rows = self->n_symbols = 0;
  count_levels (self, bound->dataset, indices);

  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (bound->dataset, indices[t]);
      guint *rows = self->rows + self->n_rows;

      for (guint i = 0; i < tree.n_nodes; i++)
        rows[i] = self->levels[tree.nodes[i].height]++;
      for (guint i = 0; i < tree.n_nodes; i++)
        {
          const EspNode *node = &tree.nodes[i];
          const guint row = rows[i];

          self->parents[row] = node->parent != ESP_NONE ? rows[node->parent] : ESP_NONE;
          self->slots[row] = node->slot;
          self->heights[row] = node->height;
          self->labels[row] = place_symbol (self, bound->rows[node->symbol]);
          self->targets[row] = node->target;
          if (n_values > 0)
            scale_values (bound->alphabet, &tree, i, self->values + row * n_values);
        }
      self->roots[t] = rows[esp_tree_root (&tree)];
      self->n_rows += tree.n_nodes;
    }
}
