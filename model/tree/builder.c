/* Builds a data set node by node, and enforces the limits on a tree. */
#include "tree/builder.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/system.h"
#include "base/text.h"

typedef struct
{
  EspLabel label;
  guint base; /* the stack's length when it was opened */
} OpenNode;

/* The two stacks change at every node, so they are plain arrays, which is much faster than GArray. */
struct EspBuilder
{
  EspDataset *dataset;

  guint *stack; /* roots of finished subtrees, counted within the tree; ESP_NONE for nil */
  guint n_stacked, stack_capacity;
  OpenNode *open;
  guint n_open, open_capacity;
  guint node_capacity;
  GArray *annotations; /* EspAnnotation: those that labels of the tree under way refer to */

  /* How many of each the data set had before the tree under way. */
  guint start, n_symbols, n_targets, n_values;
};

EspBuilder *
esp_builder_new (void)
{
  EspBuilder *self = g_new0 (EspBuilder, 1);
  EspDataset *dataset = g_new0 (EspDataset, 1);

  dataset->symbols = esp_names_new ();
  dataset->targets = esp_names_new ();
  dataset->nodes = g_array_new (FALSE, FALSE, sizeof (EspNode));
  dataset->values = g_array_new (FALSE, FALSE, sizeof (double));
  dataset->starts = g_array_new (FALSE, FALSE, sizeof (guint));
  dataset->annotations = g_array_new (FALSE, TRUE, sizeof (EspAnnotation));
  dataset->annotation_texts = esp_names_new ();
  dataset->records = esp_records_new ();
  dataset->target_columns = g_ptr_array_new_with_free_func (g_free);
  g_array_append_val (dataset->starts, self->start);
  self->dataset = dataset;
  self->annotations = g_array_new (FALSE, FALSE, sizeof (EspAnnotation));
  return self;
}

void
esp_builder_free (EspBuilder *self)
{
  esp_dataset_unref (self->dataset);
  g_free (self->stack);
  g_free (self->open);
  g_array_unref (self->annotations);
  g_free (self);
}

static inline void
stack_entry (EspBuilder *self, guint entry)
{
  if (self->n_stacked == self->stack_capacity)
    {
      self->stack_capacity = 2 * self->stack_capacity + 16;
      self->stack = g_renew (guint, self->stack, self->stack_capacity);
    }
  self->stack[self->n_stacked++] = entry;
}

EspLabel
esp_builder_label_part (EspBuilder *self, const char *symbol, gsize length)
{
  return (EspLabel){ .symbol = esp_names_add_part (self->dataset->symbols, symbol, length),
                     .target = ESP_NONE };
}

EspLabel
esp_builder_label (EspBuilder *self, const char *symbol)
{
  return esp_builder_label_part (self, symbol, strlen (symbol));
}

void
esp_builder_annotate (EspBuilder *self, EspLabel *label, guint position, const char *text,
                      const char *relation)
{
  if (position == 0 && text == NULL && relation == NULL)
    return;

  EspNames *texts = self->dataset->annotation_texts;
  EspAnnotation annotation = { position };
  annotation.text = text != NULL ? esp_names_add (texts, text) + 1 : 0;
  annotation.relation = relation != NULL ? esp_names_add (texts, relation) + 1 : 0;
  g_array_append_val (self->annotations, annotation);
  label->annotation = self->annotations->len;
}

gboolean
esp_builder_add_value (EspBuilder *self, EspLabel *label, double value, GError **error)
{
  if (label->n_values == ESP_MAX_VALUES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("a label has more than %u values, which is the limit"),
                     ESP_MAX_VALUES);
  if (label->n_values++ == 0)
    label->first_value = self->dataset->values->len;
  g_array_append_val (self->dataset->values, value);
  return TRUE;
}

guint
esp_builder_target (EspBuilder *self, const char *target)
{
  return esp_names_add (self->dataset->targets, target);
}

guint
esp_builder_target_part (EspBuilder *self, const char *target, gsize length)
{
  return esp_names_add_part (self->dataset->targets, target, length);
}

static gboolean
refuse_size (GError **error)
{
  return esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree has more than %u nodes, which is the limit"),
                   ESP_MAX_NODES);
}

static gboolean
refuse_height (GError **error)
{
  return esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree is higher than %u, which is the limit"),
                   ESP_MAX_HEIGHT);
}

/* A GArray never gives memory back, so room is made for many nodes at once. That saves a call for each. */
static inline EspNode *
append_node (EspBuilder *self)
{
  GArray *nodes = self->dataset->nodes;
  const guint length = nodes->len;

  if (length >= self->node_capacity)
    {
      self->node_capacity = 1u << g_bit_storage (length);
      g_array_set_size (nodes, self->node_capacity);
      esp_system_prefer_large_pages (nodes->data, self->node_capacity * sizeof (EspNode));
    }
  nodes->len = length + 1;
  return &g_array_index (nodes, EspNode, length);
}

/* Gives the newest node the annotation of @label. */
static inline void
keep_annotation (EspBuilder *self, EspLabel label)
{
  if (label.annotation == 0)
    return;
  g_array_set_size (self->dataset->annotations, self->dataset->nodes->len - 1);
  g_array_append_val (self->dataset->annotations,
                      g_array_index (self->annotations, EspAnnotation, label.annotation - 1));
}

static inline gboolean
push (EspBuilder *self, const EspLabel *label, guint arity, GError **error)
{
  GArray *nodes = self->dataset->nodes;
  const guint index = nodes->len - self->start;
  guint size = 1, height = 1;

  g_return_val_if_fail (arity <= self->n_stacked, FALSE);
  if (index == ESP_MAX_NODES)
    return refuse_size (error);

  const guint base = self->n_stacked - arity;
  for (guint slot = 0; slot < arity; slot++)
    {
      const guint entry = self->stack[base + slot];
      if (entry == ESP_NONE)
        continue;

      EspNode *child = &g_array_index (nodes, EspNode, self->start + entry);
      child->parent = index;
      child->slot = slot;
      size += child->size;
      height = MAX (height, child->height + 1);
    }
  if (height > ESP_MAX_HEIGHT)
    return refuse_height (error);

  *append_node (self) = (EspNode){ label->symbol, label->target, ESP_NONE,           0,
                                   size,          height,        label->first_value, label->n_values };
  self->n_stacked = base;
  stack_entry (self, index);
  keep_annotation (self, *label);
  return TRUE;
}

gboolean
esp_builder_push (EspBuilder *self, EspLabel label, guint arity, GError **error)
{
  return push (self, &label, arity, error);
}

gboolean
esp_builder_push_nil (EspBuilder *self, GError **error)
{
  if (self->n_stacked >= ESP_MAX_NODES)
    return refuse_size (error);
  stack_entry (self, ESP_NONE);
  return TRUE;
}

gboolean
esp_builder_open (EspBuilder *self, EspLabel label, GError **error)
{
  if (self->n_open > ESP_MAX_HEIGHT)
    return refuse_height (error);
  if (self->n_open == self->open_capacity)
    {
      self->open_capacity = 2 * self->open_capacity + 16;
      self->open = g_renew (OpenNode, self->open, self->open_capacity);
    }
  self->open[self->n_open++] = (OpenNode){ label, self->n_stacked };
  return TRUE;
}

static OpenNode *
innermost (const EspBuilder *self)
{
  return &self->open[self->n_open - 1];
}

gboolean
esp_builder_close (EspBuilder *self, GError **error)
{
  const EspLabel *label = &innermost (self)->label;
  const guint arity = esp_builder_get_open_arity (self);

  esp_builder_dissolve (self);
  return push (self, label, arity, error);
}

guint
esp_builder_get_n_open (const EspBuilder *self)
{
  return self->n_open;
}

EspLabel *
esp_builder_get_open_label (EspBuilder *self)
{
  return &innermost (self)->label;
}

guint
esp_builder_get_open_arity (const EspBuilder *self)
{
  return self->n_stacked - innermost (self)->base;
}

void
esp_builder_dissolve (EspBuilder *self)
{
  self->n_open--;
}

static void
inherit_target_columns (EspBuilder *self, const EspDataset *dataset)
{
  if (self->dataset->target_columns->len == 0)
    for (guint i = 0; i < dataset->target_columns->len; i++)
      g_ptr_array_add (self->dataset->target_columns, g_strdup (esp_dataset_get_target_column (dataset, i)));
}

void
esp_builder_inherit_targets (EspBuilder *self, const EspDataset *dataset)
{
  self->dataset->tree_targets = dataset->tree_targets;
  self->dataset->text_targets = dataset->text_targets;
  inherit_target_columns (self, dataset);
}

EspLabel
esp_builder_copy_label (EspBuilder *self, const EspTree *tree, guint node)
{
  EspLabel label = esp_builder_label (self, esp_tree_get_symbol (tree, node));
  const char *target = esp_tree_get_target (tree, node);

  label.target = target != NULL ? esp_builder_target (self, target) : ESP_NONE;
  label.first_value = self->dataset->values->len;
  label.n_values = tree->nodes[node].n_values;
  g_array_append_vals (self->dataset->values, esp_tree_get_values (tree, node), label.n_values);
  if (tree->dataset->annotations->len > 0)
    esp_builder_annotate (self, &label, esp_tree_get_position (tree, node), esp_tree_get_text (tree, node),
                          esp_tree_get_relation (tree, node));
  if (self->dataset->notation == NULL && self->dataset->n_trees == 0)
    self->dataset->notation = tree->dataset->notation;
  self->dataset->text_targets |= target != NULL && tree->dataset->text_targets;
  if (target != NULL)
    inherit_target_columns (self, tree->dataset);
  return label;
}

gboolean
esp_builder_push_subtree (EspBuilder *self, const EspTree *tree, guint top, GError **error)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = top };

  while (esp_walk_next (&walk))
    {
      for (guint i = 0; i < walk.nils_before; i++)
        if (!esp_builder_push_nil (self, error))
          return FALSE;
      if (!walk.entering
          && !esp_builder_push (self, esp_builder_copy_label (self, tree, walk.node),
                                esp_tree_get_arity (tree, walk.node), error))
        return FALSE;
    }
  return TRUE;
}

static void
update_maxima (EspDataset *dataset, const EspTree *tree)
{
  const guint root = esp_tree_root (tree);
  guint fan_out = dataset->fan_out, n_values = MAX (dataset->n_values, tree->nodes[root].n_values);
  gboolean inner_targets = dataset->inner_targets;

  dataset->max_size = MAX (dataset->max_size, tree->n_nodes);
  dataset->max_height = MAX (dataset->max_height, tree->nodes[root].height);
  for (const EspNode *node = tree->nodes; node < tree->nodes + root; node++)
    {
      fan_out = MAX (fan_out, node->slot + 1);
      n_values = MAX (n_values, node->n_values);
      inner_targets |= node->target != ESP_NONE;
    }
  dataset->fan_out = fan_out;
  dataset->n_values = n_values;
  dataset->inner_targets = inner_targets;
}

gboolean
esp_builder_end_tree (EspBuilder *self, const char *target, GError **error)
{
  EspDataset *dataset = self->dataset;

  g_return_val_if_fail (self->n_stacked == 1 && self->n_open == 0, FALSE);
  if (self->stack[0] == ESP_NONE)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("nil alone is an empty tree; a tree needs at least one node"));

  self->start = dataset->nodes->len;
  if (target != NULL)
    g_array_index (dataset->nodes, EspNode, self->start - 1).target = esp_builder_target (self, target);
  g_array_append_val (dataset->starts, self->start);
  self->n_stacked = 0;
  self->n_symbols = esp_names_count (dataset->symbols);
  self->n_targets = esp_names_count (dataset->targets);
  self->n_values = dataset->values->len;
  g_array_set_size (self->annotations, 0);

  const EspTree tree = esp_dataset_get_tree (dataset, dataset->n_trees++);
  update_maxima (dataset, &tree);
  return TRUE;
}

/* The stack holds the nodes that still wait for their parent. */
static gboolean
adopt_children (EspBuilder *self, EspNode *nodes, guint index)
{
  EspNode *node = &nodes[index];
  guint slots_left = ESP_MAX_NODES;

  node->size = node->height = 1;
  while (self->n_stacked > 0)
    {
      const EspNode *child = &nodes[self->stack[self->n_stacked - 1]];

      if (child->parent != index)
        break;
      if (child->slot >= slots_left)
        return FALSE;
      slots_left = child->slot;
      node->size += child->size;
      node->height = MAX (node->height, child->height + 1);
      self->n_stacked--;
    }
  stack_entry (self, index);
  return node->height <= ESP_MAX_HEIGHT;
}

gboolean
esp_builder_add_nodes (EspBuilder *self, const EspNode *nodes, guint n_nodes)
{
  GArray *all = self->dataset->nodes;
  gboolean fine = n_nodes > 0 && n_nodes <= ESP_MAX_NODES && nodes[n_nodes - 1].parent == ESP_NONE
                  && nodes[n_nodes - 1].slot == 0;

  g_return_val_if_fail (self->n_stacked == 0 && self->n_open == 0, FALSE);
  g_array_append_vals (all, nodes, n_nodes);
  for (guint i = 0; fine && i < n_nodes; i++)
    fine = adopt_children (self, &g_array_index (all, EspNode, self->start), i);
  if (fine && self->n_stacked == 1)
    return esp_builder_end_tree (self, NULL, NULL);
  g_array_set_size (all, self->start);
  self->n_stacked = 0;
  return FALSE;
}

void
esp_builder_add_tree (EspBuilder *self, const EspTree *tree)
{
  const guint root = esp_tree_root (tree);

  g_return_if_fail (self->n_stacked == 0 && self->n_open == 0);
  for (guint i = 0; i <= root; i++)
    {
      const EspLabel label = esp_builder_copy_label (self, tree, i);
      EspNode node = tree->nodes[i];

      node.symbol = label.symbol;
      node.target = label.target;
      node.first_value = label.first_value;
      g_array_append_val (self->dataset->nodes, node);
      keep_annotation (self, label);
    }
  inherit_target_columns (self, tree->dataset);
  esp_records_copy (self->dataset->records, self->dataset->n_trees, tree->dataset->records,
                    esp_tree_get_index (tree));
  stack_entry (self, root);
  esp_builder_end_tree (self, NULL, NULL);
}

void
esp_builder_abandon_tree (EspBuilder *self)
{
  EspDataset *dataset = self->dataset;

  g_array_set_size (dataset->nodes, self->start);
  g_array_set_size (dataset->values, self->n_values);
  g_array_set_size (dataset->annotations, MIN (dataset->annotations->len, self->start));
  esp_names_truncate (dataset->symbols, self->n_symbols);
  esp_names_truncate (dataset->targets, self->n_targets);
  g_array_set_size (self->annotations, 0);
  self->n_stacked = self->n_open = 0;
}

const EspDataset *
esp_builder_peek (const EspBuilder *self)
{
  return self->dataset;
}

EspRecords *
esp_builder_get_records (EspBuilder *self)
{
  return self->dataset->records;
}

void
esp_builder_set_root_target (EspBuilder *self, guint tree, const char *target)
{
  const guint end = g_array_index (self->dataset->starts, guint, tree + 1);

  g_array_index (self->dataset->nodes, EspNode, end - 1).target = esp_builder_target (self, target);
  self->n_targets = esp_names_count (self->dataset->targets);
}

void
esp_builder_rename_targets (EspBuilder *self, const char *const *names)
{
  EspDataset *dataset = self->dataset;
  EspNames *renamed = esp_names_new ();

  for (guint i = 0; i < dataset->nodes->len; i++)
    {
      guint *target = &g_array_index (dataset->nodes, EspNode, i).target;

      if (*target != ESP_NONE)
        *target = names[*target] == NULL ? ESP_NONE : esp_names_add (renamed, names[*target]);
    }
  esp_names_free (dataset->targets);
  dataset->targets = renamed;
  self->n_targets = esp_names_count (renamed);
}

void
esp_builder_set_tree_targets (EspBuilder *self, gboolean tree_targets)
{
  self->dataset->tree_targets = tree_targets;
}

void
esp_builder_set_text_targets (EspBuilder *self, gboolean text_targets)
{
  self->dataset->text_targets = text_targets;
}

void
esp_builder_set_notation (EspBuilder *self, const char *name)
{
  self->dataset->notation = name;
}

void
esp_builder_set_times (EspBuilder *self, EspTimes times)
{
  self->dataset->times = times;
}

EspDataset *
esp_builder_finish (EspBuilder *self)
{
  return esp_dataset_ref (self->dataset);
}
