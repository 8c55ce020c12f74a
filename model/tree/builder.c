#include "tree/builder.h"

#include <glib/gi18n.h>

typedef struct
{
  EspLabel label;
  guint base; /* the stack's length when it was opened */
} OpenNode;

struct EspBuilder
{
  EspDataset *dataset;
  guint start;   /* where the tree under way begins among the nodes */
  GArray *stack; /* guint: roots of finished subtrees, counted within the tree; ESP_NONE for nil */
  GArray *open;  /* OpenNode */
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
  g_array_append_val (dataset->starts, self->start);
  self->dataset = dataset;
  self->stack = g_array_new (FALSE, FALSE, sizeof (guint));
  self->open = g_array_new (FALSE, FALSE, sizeof (OpenNode));
  return self;
}

void
esp_builder_free (EspBuilder *self)
{
  esp_dataset_unref (self->dataset);
  g_array_unref (self->stack);
  g_array_unref (self->open);
  g_free (self);
}

EspLabel
esp_builder_label (EspBuilder *self, const char *symbol)
{
  return (EspLabel){ .symbol = esp_names_add (self->dataset->symbols, symbol), .target = ESP_NONE };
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

gboolean
esp_builder_push (EspBuilder *self, EspLabel label, guint arity, GError **error)
{
  GArray *nodes = self->dataset->nodes;
  const guint index = nodes->len - self->start;
  EspNode node = { .symbol = label.symbol,
                   .target = label.target,
                   .parent = ESP_NONE,
                   .size = 1,
                   .height = 1,
                   .first_value = label.first_value,
                   .n_values = label.n_values };

  g_return_val_if_fail (arity <= self->stack->len, FALSE);
  if (index == ESP_MAX_NODES)
    return refuse_size (error);

  const guint base = self->stack->len - arity;
  for (guint slot = 0; slot < arity; slot++)
    {
      const guint entry = g_array_index (self->stack, guint, base + slot);
      if (entry == ESP_NONE)
        continue;

      EspNode *child = &g_array_index (nodes, EspNode, self->start + entry);
      child->parent = index;
      child->slot = slot;
      node.size += child->size;
      node.height = MAX (node.height, child->height + 1);
    }
  if (node.height > ESP_MAX_HEIGHT)
    return refuse_height (error);

  g_array_append_val (nodes, node);
  g_array_set_size (self->stack, base + 1);
  g_array_index (self->stack, guint, base) = index;
  return TRUE;
}

gboolean
esp_builder_push_nil (EspBuilder *self, GError **error)
{
  const guint nil = ESP_NONE;

  if (self->stack->len >= ESP_MAX_NODES)
    return refuse_size (error);
  g_array_append_val (self->stack, nil);
  return TRUE;
}

gboolean
esp_builder_open (EspBuilder *self, EspLabel label, GError **error)
{
  const OpenNode node = { label, self->stack->len };

  if (self->open->len > ESP_MAX_HEIGHT)
    return refuse_height (error);
  g_array_append_val (self->open, node);
  return TRUE;
}

static OpenNode *
innermost (const EspBuilder *self)
{
  return &g_array_index (self->open, OpenNode, self->open->len - 1);
}

gboolean
esp_builder_close (EspBuilder *self, GError **error)
{
  const EspLabel label = innermost (self)->label;
  const guint arity = esp_builder_get_open_arity (self);

  esp_builder_dissolve (self);
  return esp_builder_push (self, label, arity, error);
}

guint
esp_builder_get_n_open (const EspBuilder *self)
{
  return self->open->len;
}

EspLabel *
esp_builder_get_open_label (EspBuilder *self)
{
  return &innermost (self)->label;
}

guint
esp_builder_get_open_arity (const EspBuilder *self)
{
  return self->stack->len - innermost (self)->base;
}

void
esp_builder_dissolve (EspBuilder *self)
{
  g_array_set_size (self->open, self->open->len - 1);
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
take_stock (EspDataset *dataset, const EspTree *tree)
{
  const guint root = esp_tree_root (tree);

  dataset->max_size = MAX (dataset->max_size, tree->n_nodes);
  dataset->max_height = MAX (dataset->max_height, tree->nodes[root].height);
  for (guint i = 0; i <= root; i++)
    {
      dataset->fan_out = MAX (dataset->fan_out, esp_tree_get_arity (tree, i));
      dataset->n_values = MAX (dataset->n_values, tree->nodes[i].n_values);
      dataset->inner_targets |= i != root && tree->nodes[i].target != ESP_NONE;
    }
}

gboolean
esp_builder_end_tree (EspBuilder *self, const char *target, GError **error)
{
  EspDataset *dataset = self->dataset;

  g_return_val_if_fail (self->stack->len == 1 && self->open->len == 0, FALSE);
  if (g_array_index (self->stack, guint, 0) == ESP_NONE)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("nil alone is an empty tree; a tree needs at least one node"));

  self->start = dataset->nodes->len;
  if (target != NULL)
    g_array_index (dataset->nodes, EspNode, self->start - 1).target = esp_builder_target (self, target);
  g_array_append_val (dataset->starts, self->start);
  g_array_set_size (self->stack, 0);

  const EspTree tree = esp_dataset_get_tree (dataset, dataset->n_trees++);
  take_stock (dataset, &tree);
  return TRUE;
}

/* The stack holds the nodes that still wait for their parent. */
static gboolean
adopt_children (EspBuilder *self, EspNode *nodes, guint index)
{
  EspNode *node = &nodes[index];
  guint slots_left = ESP_MAX_NODES;

  node->size = node->height = 1;
  while (self->stack->len > 0)
    {
      const EspNode *child = &nodes[g_array_index (self->stack, guint, self->stack->len - 1)];

      if (child->parent != index)
        break;
      if (child->slot >= slots_left)
        return FALSE;
      slots_left = child->slot;
      node->size += child->size;
      node->height = MAX (node->height, child->height + 1);
      g_array_set_size (self->stack, self->stack->len - 1);
    }
  g_array_append_val (self->stack, index);
  return node->height <= ESP_MAX_HEIGHT;
}

gboolean
esp_builder_add_nodes (EspBuilder *self, const EspNode *nodes, guint n_nodes)
{
  GArray *all = self->dataset->nodes;
  gboolean fine = n_nodes > 0 && n_nodes <= ESP_MAX_NODES && nodes[n_nodes - 1].parent == ESP_NONE
                  && nodes[n_nodes - 1].slot == 0;

  g_return_val_if_fail (self->stack->len == 0 && self->open->len == 0, FALSE);
  g_array_append_vals (all, nodes, n_nodes);
  for (guint i = 0; fine && i < n_nodes; i++)
    fine = adopt_children (self, &g_array_index (all, EspNode, self->start), i);
  if (fine && self->stack->len == 1)
    return esp_builder_end_tree (self, NULL, NULL);
  esp_builder_abandon_tree (self);
  return FALSE;
}

void
esp_builder_add_tree (EspBuilder *self, const EspTree *tree)
{
  const guint root = esp_tree_root (tree);

  g_return_if_fail (self->stack->len == 0 && self->open->len == 0);
  for (guint i = 0; i <= root; i++)
    {
      const EspLabel label = esp_builder_copy_label (self, tree, i);
      EspNode node = tree->nodes[i];

      node.symbol = label.symbol;
      node.target = label.target;
      node.first_value = label.first_value;
      g_array_append_val (self->dataset->nodes, node);
    }
  g_array_append_val (self->stack, root);
  esp_builder_end_tree (self, NULL, NULL);
}

void
esp_builder_abandon_tree (EspBuilder *self)
{
  g_array_set_size (self->dataset->nodes, self->start);
  g_array_set_size (self->stack, 0);
  g_array_set_size (self->open, 0);
}

const EspDataset *
esp_builder_peek (const EspBuilder *self)
{
  return self->dataset;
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
}

void
esp_builder_set_tree_targets (EspBuilder *self, gboolean tree_targets)
{
  self->dataset->tree_targets = tree_targets;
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
