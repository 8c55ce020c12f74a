/* Looks up the parts of a data set and its trees, and walks over a tree. */
#include "tree/dataset.h"

#include <string.h>

#include "base/text.h"

EspDataset *
esp_dataset_ref (const EspDataset *self)
{
  return esp_shared_acquire (self);
}

void
esp_dataset_unref (EspDataset *self)
{
  if (!esp_shared_release (self))
    return;
  esp_names_free (self->symbols);
  esp_names_free (self->targets);
  g_array_unref (self->nodes);
  g_array_unref (self->values);
  g_array_unref (self->starts);
  g_array_unref (self->annotations);
  esp_names_free (self->annotation_texts);
  esp_records_free (self->records);
  g_ptr_array_unref (self->target_columns);
  g_free (self);
}

EspTree
esp_dataset_get_tree (const EspDataset *self, guint index)
{
  const guint *start = &g_array_index (self->starts, guint, index);

  return (EspTree){ self, &g_array_index (self->nodes, EspNode, start[0]), start[1] - start[0] };
}

gboolean
esp_dataset_has_numeric_targets (const EspDataset *self)
{
  double value;

  for (guint i = 0; i < esp_names_count (self->targets); i++)
    if (!esp_parse_number (esp_names_get (self->targets, i), &value))
      return FALSE;
  return esp_names_count (self->targets) > 0 && !self->tree_targets && !self->text_targets;
}

guint
esp_dataset_count_target_columns (const EspDataset *self)
{
  return self->target_columns->len;
}

const char *
esp_dataset_get_target_column (const EspDataset *self, guint column)
{
  return column < self->target_columns->len ? g_ptr_array_index (self->target_columns, column) : "";
}

char *
esp_target_get_cell (const char *target, guint column)
{
  for (; target != NULL && column > 0; column--)
    {
      const char *tab = strchr (target, '\t');

      target = tab != NULL ? tab + 1 : NULL;
    }
  return target != NULL && strcspn (target, "\t") > 0 ? g_strndup (target, strcspn (target, "\t")) : NULL;
}

guint
esp_tree_get_index (const EspTree *self)
{
  const EspDataset *dataset = self->dataset;
  const guint start = (guint) (self->nodes - &g_array_index (dataset->nodes, EspNode, 0));
  guint low = 0, high = dataset->n_trees;

  while (high - low > 1)
    {
      const guint middle = low + (high - low) / 2;

      if (g_array_index (dataset->starts, guint, middle) <= start)
        low = middle;
      else
        high = middle;
    }
  return low;
}

const char *
esp_tree_get_cell (const EspTree *self, guint column)
{
  return esp_records_get_cell (self->dataset->records, esp_tree_get_index (self), column);
}

const char *
esp_tree_get_name (const EspTree *self)
{
  const char *name = esp_tree_get_cell (self, esp_records_find_use (self->dataset->records, ESP_USE_NAME));

  return *name != '\0' ? name : NULL;
}

const char *
esp_tree_get_written (const EspTree *self)
{
  const EspRecords *records = self->dataset->records;
  const guint index = esp_tree_get_index (self);
  const char *written = esp_records_get_written (records, index), *cell = NULL;

  /* In a table it is the tree's cell, unless several cells are joined. */
  for (guint c = 0; written == NULL && c < esp_records_count_columns (records); c++)
    if (esp_records_get_column (records, c).use == ESP_USE_TREE
        && *esp_records_get_cell (records, index, c) != '\0')
      {
        if (cell != NULL)
          return NULL;
        cell = esp_records_get_cell (records, index, c);
      }
  return written != NULL ? written : cell;
}

const char *
esp_tree_get_symbol (const EspTree *self, guint node)
{
  return esp_names_get (self->dataset->symbols, self->nodes[node].symbol);
}

const double *
esp_tree_get_values (const EspTree *self, guint node)
{
  if (self->nodes[node].n_values == 0)
    return NULL;
  return &g_array_index (self->dataset->values, double, self->nodes[node].first_value);
}

const char *
esp_tree_get_target (const EspTree *self, guint node)
{
  const guint target = self->nodes[node].target;

  return target == ESP_NONE ? NULL : esp_names_get (self->dataset->targets, target);
}

static EspAnnotation
get_annotation (const EspTree *self, guint node)
{
  const GArray *annotations = self->dataset->annotations;
  const gsize index = (gsize) (&self->nodes[node] - &g_array_index (self->dataset->nodes, EspNode, 0));

  return index < annotations->len ? g_array_index (annotations, EspAnnotation, index) : (EspAnnotation){ 0 };
}

guint
esp_tree_get_position (const EspTree *self, guint node)
{
  return get_annotation (self, node).position;
}

const char *
esp_tree_get_text (const EspTree *self, guint node)
{
  const guint text = get_annotation (self, node).text;

  return text > 0 ? esp_names_get (self->dataset->annotation_texts, text - 1) : NULL;
}

const char *
esp_tree_get_relation (const EspTree *self, guint node)
{
  const guint relation = get_annotation (self, node).relation;

  return relation > 0 ? esp_names_get (self->dataset->annotation_texts, relation - 1) : NULL;
}

gboolean
esp_tree_has_word_order (const EspTree *self)
{
  if (esp_tree_get_position (self, 0) == 0)
    return FALSE;

  g_autofree gboolean *taken = g_new0 (gboolean, self->n_nodes);
  for (guint i = 0; i < self->n_nodes; i++)
    {
      const guint position = esp_tree_get_position (self, i);

      if (position == 0 || position > self->n_nodes || taken[position - 1])
        return FALSE;
      taken[position - 1] = TRUE;
    }
  return TRUE;
}

guint
esp_tree_last_child (const EspTree *self, guint node)
{
  return self->nodes[node].size > 1 ? node - 1 : ESP_NONE;
}

guint
esp_tree_previous_sibling (const EspTree *self, guint node)
{
  const EspNode *at = &self->nodes[node];

  if (at->size > node || self->nodes[node - at->size].parent != at->parent)
    return ESP_NONE;
  return node - at->size;
}

guint
esp_tree_get_child (const EspTree *self, guint node, guint slot)
{
  guint child = esp_tree_last_child (self, node);

  while (child != ESP_NONE && self->nodes[child].slot != slot)
    child = esp_tree_previous_sibling (self, child);
  return child;
}

guint
esp_tree_get_arity (const EspTree *self, guint node)
{
  return self->nodes[node].size > 1 ? self->nodes[node - 1].slot + 1 : 0;
}

gboolean
esp_tree_equal (const EspTree *self, const EspTree *other)
{
  if (self->n_nodes != other->n_nodes)
    return FALSE;
  for (guint i = 0; i < self->n_nodes; i++)
    {
      const EspNode *mine = &self->nodes[i], *theirs = &other->nodes[i];

      if (mine->parent != theirs->parent || mine->slot != theirs->slot || mine->n_values != theirs->n_values
          || !g_str_equal (esp_tree_get_symbol (self, i), esp_tree_get_symbol (other, i)))
        return FALSE;
      for (guint v = 0; v < mine->n_values; v++)
        if (esp_tree_get_values (self, i)[v] != esp_tree_get_values (other, i)[v])
          return FALSE;
    }
  return TRUE;
}

typedef struct
{
  guint node;
  gboolean entering;
} Visit;

static void
schedule (EspWalk *self, guint node, gboolean entering)
{
  const Visit visit = { node, entering };

  g_array_append_val (self->pending, visit);
}

gboolean
esp_walk_next (EspWalk *self)
{
  const EspTree *tree = self->tree;

  if (self->pending == NULL)
    {
      self->pending = g_array_new (FALSE, FALSE, sizeof (Visit));
      schedule (self, self->top, TRUE);
    }
  if (self->pending->len == 0)
    return FALSE;

  const Visit visit = g_array_index (self->pending, Visit, self->pending->len - 1);
  g_array_set_size (self->pending, self->pending->len - 1);
  self->node = visit.node;
  self->entering = visit.entering;
  self->nils_before = 0;
  if (!visit.entering)
    return TRUE;

  if (visit.node != self->top)
    {
      const guint sibling = esp_tree_previous_sibling (tree, visit.node);

      self->nils_before =
          tree->nodes[visit.node].slot - (sibling == ESP_NONE ? 0 : tree->nodes[sibling].slot + 1);
    }
  schedule (self, visit.node, FALSE);
  for (guint c = esp_tree_last_child (tree, visit.node); c != ESP_NONE;
       c = esp_tree_previous_sibling (tree, c))
    schedule (self, c, TRUE);
  return TRUE;
}

void
esp_walk_skip_children (EspWalk *self)
{
  while (g_array_index (self->pending, Visit, self->pending->len - 1).node != self->node)
    g_array_set_size (self->pending, self->pending->len - 1);
}

void
esp_walk_clear (EspWalk *self)
{
  g_clear_pointer (&self->pending, g_array_unref);
}
