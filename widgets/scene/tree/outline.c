/* Lists the boxes of a picture of a tree. */
#include "scene/tree/outline.h"

static void
add_nils (GArray *occupants, guint node, guint first, guint end)
{
  for (guint slot = first; slot < end; slot++)
    g_array_append_vals (occupants, &(EspOccupant){ node, slot }, 1);
}

static GArray *
list_occupants (EspOutline *self, const EspTree *tree, guint fan_out, guint max_depth)
{
  GArray *occupants = g_array_sized_new (FALSE, FALSE, sizeof (EspOccupant), tree->n_nodes);
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  guint depth = 0;
  gboolean collapsed = FALSE;

  while (esp_walk_next (&walk))
    {
      const EspNode *node = &tree->nodes[walk.node];

      depth += walk.entering ? 1 : -1;
      if (walk.entering)
        {
          if (fan_out > 0)
            add_nils (occupants, node->parent, node->slot - walk.nils_before, node->slot);
          collapsed = esp_is_collapsed (node, depth, max_depth, self->collapsed_size);
          if (collapsed)
            esp_walk_skip_children (&walk);
          continue;
        }
      if (!collapsed && fan_out > 1)
        add_nils (occupants, walk.node, esp_tree_get_arity (tree, walk.node), fan_out);
      for (guint i = collapsed ? walk.node + 1 - node->size : walk.node; i <= walk.node; i++)
        self->place_of[i] = occupants->len;
      g_array_append_vals (occupants, &(EspOccupant){ walk.node, ESP_NONE, collapsed }, 1);
      collapsed = FALSE;
    }
  return occupants;
}

void
esp_outline_init (EspOutline *self, const EspTree *tree, guint fan_out, guint max_depth)
{
  self->place_of = g_new (guint, tree->n_nodes);

  GArray *occupants = list_occupants (self, tree, fan_out, max_depth);
  self->count = occupants->len;
  self->occupants = (EspOccupant *) g_array_free (occupants, FALSE);
  self->places = g_new0 (EspPlace, self->count);
  for (guint i = 0; i < self->count; i++)
    {
      const EspOccupant *occupant = &self->occupants[i];
      const guint parent = occupant->nil != ESP_NONE ? occupant->node : tree->nodes[occupant->node].parent;

      self->places[i].parent = parent != ESP_NONE ? self->place_of[parent] : ESP_NONE;
    }
}

void
esp_outline_clear (EspOutline *self)
{
  g_free (self->places);
  g_free (self->occupants);
  g_free (self->place_of);
}

gboolean
esp_outline_has (const EspOutline *self, EspRef ref)
{
  return esp_ref_is_at_node (ref, ref.node) && ref.node <= self->occupants[self->count - 1].node;
}

EspRef
esp_outline_move (const EspOutline *self, EspRef from, EspMove move)
{
  guint at = esp_outline_has (self, from) ? self->place_of[from.node] : ESP_NONE;

  for (guint i = 0; at != ESP_NONE && from.kind == ESP_REF_NIL && i < self->place_of[from.node]; i++)
    if (self->occupants[i].node == from.node && self->occupants[i].nil == from.unit)
      at = i;

  const EspOccupant *to =
      &self->occupants[at != ESP_NONE ? esp_layout_move (self->places, at, move, self->style.direction)
                                      : self->count - 1];
  return to->nil != ESP_NONE ? (EspRef){ ESP_REF_NIL, to->node, .unit = to->nil }
                             : (EspRef){ ESP_REF_NODE, to->node };
}

EspBox
esp_outline_wrap (EspOutline *self, double width, double line_gap)
{
  EspBox all = { 0 };
  EspPoint at = { 0 };

  for (guint i = 0; i < self->count; i++)
    {
      EspBox *box = &self->places[i].box;

      if (i > 0 && at.x + box->width > width)
        at = (EspPoint){ 0, all.height + line_gap };
      *box = (EspBox){ at.x, at.y, box->width, box->height };
      all = esp_box_union (all, *box);
      at.x += box->width + self->style.level_gap;
    }
  return esp_layout_finish (self->places, self->count);
}
