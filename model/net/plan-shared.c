/* Fills a plan with one row for each distinct subtree of a batch. The time depends on their number, and not
 * on that of the nodes. */
#include <string.h>

#include "net/plan.h"

static guint *
reserve (GArray *places, guint count)
{
  if (places->len < count)
    g_array_set_size (places, count);
  return (guint *) places->data;
}

/* Lists the subtrees from the roots down, and returns how many there are. */
static guint
find_subtrees (EspPlan *self, const guint *indices, guint *places)
{
  const EspSubtrees *subtrees = self->bound->subtrees;
  const guint *starts = (const guint *) self->bound->dataset->starts->data;
  guint count = 0;

  for (guint t = 0; t < self->n_trees; t++)
    self->roots[t] =
        esp_plan_add_once (self->found, &count, 0, places, subtrees->of_node[starts[indices[t] + 1] - 1]);
  self->n_sum_rows = self->bound->sums_atoms ? count : 0;
  for (guint i = 0; i < count; i++)
    {
      const EspSubtree *subtree = &subtrees->each[self->found[i]];

      for (guint c = subtree->first_child; c < subtree[1].first_child; c++)
        esp_plan_add_once (self->found, &count, 0, places, subtrees->children[c].subtree);
    }
  return count;
}

/* A counting sort by height. The molecules, which were found first, get the last rows. */
static void
assign_rows (EspPlan *self, guint count)
{
  const EspSubtree *each = self->bound->subtrees->each;
  guint *levels = self->levels;

  self->n_rows = count - self->n_sum_rows;
  for (guint i = self->n_sum_rows; i < count; i++)
    self->n_levels = MAX (self->n_levels, each[self->found[i]].height);
  memset (levels, 0, (self->n_levels + 2) * sizeof (guint));
  for (guint i = self->n_sum_rows; i < count; i++)
    levels[each[self->found[i]].height + 1]++;
  for (guint height = 1; height <= self->n_levels; height++)
    levels[height + 1] += levels[height];
  for (guint i = 0; i < count; i++)
    {
      self->row_of_found[i] = i < self->n_sum_rows ? self->n_rows + i : levels[each[self->found[i]].height]++;
      self->found_in_row[self->row_of_found[i]] = i;
    }
}

static void
fill_rows (EspPlan *self, guint count, const guint *places)
{
  const EspBound *bound = self->bound;
  const guint n_leaves = self->levels[1];
  guint *label_places = reserve (self->label_places, esp_names_count (bound->dataset->symbols));
  guint n_edges = 0;

  self->n_symbols = n_leaves;
  for (guint row = 0; row < count; row++)
    {
      const EspSubtree *subtree = &bound->subtrees->each[self->found[self->found_in_row[row]]];

      self->heights[row] = subtree->height;
      self->targets[row] = subtree->target;
      self->first_edges[row] = n_edges;
      self->parents[row] = ESP_NONE;
      if (row < n_leaves)
        self->sources[self->labels[row] = row] = subtree->label;
      else if (row < self->n_rows)
        self->labels[row] =
            esp_plan_add_once (self->sources, &self->n_symbols, n_leaves, label_places, subtree->label);
      for (guint c = subtree->first_child; c < subtree[1].first_child; c++)
        {
          const EspSubtreeChild child = bound->subtrees->children[c];

          self->edges[n_edges++] = (EspEdge){ row, self->row_of_found[places[child.subtree]], child.slot };
        }
    }
  self->first_edges[count] = n_edges;
  for (guint s = 0; s < self->n_symbols; s++)
    self->symbols[s] = bound->rows[self->sources[s]];
}

/* A row stands for as many nodes as all its parents together. Parents have later rows than their children. */
static void
count_repeats (EspPlan *self, guint count)
{
  memset (self->repeats, 0, count * sizeof (guint));
  for (guint t = 0; t < self->n_trees; t++)
    self->repeats[self->roots[t]]++;
  for (guint e = self->first_edges[count]; e-- > 0;)
    self->repeats[self->edges[e].child] += self->repeats[self->edges[e].parent];
}

void
esp_plan_fill_shared (EspPlan *self, const guint *indices)
{
  const EspSubtrees *subtrees = self->bound->subtrees;
  const guint *starts = (const guint *) self->bound->dataset->starts->data;
  guint *places = reserve (self->subtree_places, subtrees->count);
  const guint count = find_subtrees (self, indices, places);

  assign_rows (self, count);
  fill_rows (self, count, places);
  for (guint t = 0; t < self->n_trees; t++)
    self->roots[t] = self->row_of_found[self->roots[t]];
  count_repeats (self, count);

  guint *row = self->rows;
  for (guint t = 0; t < self->n_trees && !self->skips_rows; t++)
    for (guint node = starts[indices[t]]; node < starts[indices[t] + 1]; node++)
      *row++ = self->row_of_found[places[subtrees->of_node[node]]];
}
