/* Walker's layout, in the linear form of Buchheim, Jünger and Leipert. Post-order is the order of its
 * first walk and the reverse of its second, so nothing recurses. */
#include "scene/core/layout.h"

#include "tree/names.h"

/* The gap below a level grows with its widest edge, or a large tree would be a flat line. */
#define LEAST_SLOPE 0.16

#define SKETCH_PIXELS 2.0
#define CROWD 1500
#define SKETCH_MEMORY 16384

typedef struct
{
  double breadth, start, position, modifier, shift, change;
  guint parent, first, last, previous, thread, ancestor, default_ancestor, number, level;
} Node;

typedef struct
{
  double thickness, span, start;
} Level;

static guint
next_left (const Node *node)
{
  return node->first != ESP_NONE ? node->first : node->thread;
}

static guint
next_right (const Node *node)
{
  return node->last != ESP_NONE ? node->last : node->thread;
}

static double
separation (const Node *a, const Node *b, double gap)
{
  return (a->breadth + b->breadth) / 2 + gap;
}

static void
move_subtree (Node *left, Node *right, double shift)
{
  const double share = shift / (right->number - left->number);

  left->change += share;
  right->change -= share;
  right->shift += shift;
  right->position += shift;
  right->modifier += shift;
}

/* Follows the facing contours of @index and its left siblings, and pushes it clear of them. */
static void
apportion (Node *nodes, guint index, double gap)
{
  Node *node = &nodes[index], *parent = &nodes[node->parent];
  Node *inner_right = node, *outer_right = node, *inner_left = &nodes[node->previous],
       *outer_left = &nodes[parent->first];
  double sum_inner_right = node->modifier, sum_outer_right = node->modifier,
         sum_inner_left = inner_left->modifier, sum_outer_left = outer_left->modifier;

  while (next_right (inner_left) != ESP_NONE && next_left (inner_right) != ESP_NONE)
    {
      inner_left = &nodes[next_right (inner_left)];
      inner_right = &nodes[next_left (inner_right)];
      outer_left = &nodes[next_left (outer_left)];
      outer_right = &nodes[next_right (outer_right)];
      outer_right->ancestor = index;

      const double shift = inner_left->position + sum_inner_left - inner_right->position - sum_inner_right
                           + separation (inner_left, inner_right, gap);
      if (shift > 0)
        {
          move_subtree (&nodes[nodes[inner_left->ancestor].parent == node->parent ? inner_left->ancestor
                                                                                  : parent->default_ancestor],
                        node, shift);
          sum_inner_right += shift;
          sum_outer_right += shift;
        }
      sum_inner_left += inner_left->modifier;
      sum_inner_right += inner_right->modifier;
      sum_outer_left += outer_left->modifier;
      sum_outer_right += outer_right->modifier;
    }
  if (next_right (inner_left) != ESP_NONE && next_right (outer_right) == ESP_NONE)
    {
      outer_right->thread = next_right (inner_left);
      outer_right->modifier += sum_inner_left - sum_outer_right;
    }
  if (next_left (inner_right) != ESP_NONE && next_left (outer_left) == ESP_NONE)
    {
      outer_left->thread = next_left (inner_right);
      outer_left->modifier += sum_inner_right - sum_outer_left;
      parent->default_ancestor = index;
    }
}

static double
middle_of_children (const Node *nodes, const Node *node)
{
  return (nodes[node->first].position + nodes[node->last].position) / 2;
}

static void
execute_shifts (Node *nodes, const Node *node)
{
  double shift = 0, change = 0;

  for (guint child = node->last; child != ESP_NONE; child = nodes[child].previous)
    {
      nodes[child].position += shift;
      nodes[child].modifier += shift;
      change += nodes[child].change;
      shift += nodes[child].shift + change;
    }
}

static void
place_tidily (Node *nodes, guint count, double gap)
{
  for (guint i = 0; i < count; i++)
    {
      Node *node = &nodes[i];

      execute_shifts (nodes, node);

      const double middle = node->first != ESP_NONE ? middle_of_children (nodes, node) : 0;
      node->position = node->previous != ESP_NONE
                           ? nodes[node->previous].position + separation (&nodes[node->previous], node, gap)
                           : middle;
      node->modifier = node->position - middle;
      if (node->previous != ESP_NONE)
        apportion (nodes, i, gap);
    }
  for (guint i = count - 1; i-- > 0;)
    {
      const Node *parent = &nodes[nodes[i].parent];

      nodes[i].position += parent->modifier;
      nodes[i].modifier += parent->modifier;
      nodes[i].level = parent->level + 1;
    }
}

/* Each subtree has a stretch of the row to itself: those of its children side by side, and more where its
 * root overhangs them. Positions are first counted from where the stretches of a node's siblings begin. */
static void
place_over_leaves (Node *nodes, guint count, double gap)
{
  g_autofree double *filled = g_new0 (double, count);

  for (guint i = 0; i < count; i++)
    {
      Node *node = &nodes[i];
      const double half = (node->breadth + gap) / 2,
                   middle = node->first != ESP_NONE ? middle_of_children (nodes, node) : 0;
      const double overhang = MAX (half - middle, 0),
                   start = node->parent != ESP_NONE ? filled[node->parent] : 0;

      node->modifier = start + overhang;
      node->position = node->modifier + middle;
      if (node->parent != ESP_NONE)
        filled[node->parent] = node->modifier + MAX (filled[i], middle + half);
    }
  for (guint i = count - 1; i-- > 0;)
    {
      nodes[i].position += nodes[nodes[i].parent].modifier;
      nodes[i].modifier += nodes[nodes[i].parent].modifier;
    }
}

static Node *
link_nodes (const EspPlace *places, guint count, gboolean across)
{
  Node *nodes = g_new (Node, count);

  for (guint i = 0; i < count; i++)
    nodes[i] = (Node){ across ? places[i].box.height : places[i].box.width,
                       .parent = places[i].parent,
                       .first = ESP_NONE,
                       .last = ESP_NONE,
                       .previous = ESP_NONE,
                       .thread = ESP_NONE,
                       .ancestor = i };
  for (guint i = 0; i + 1 < count; i++)
    {
      Node *parent = &nodes[nodes[i].parent];

      nodes[i].previous = parent->last;
      if (parent->last != ESP_NONE)
        nodes[i].number = nodes[parent->last].number + 1;
      else
        parent->first = parent->default_ancestor = i;
      parent->last = i;
    }
  return nodes;
}

static double
thickness_of (const EspPlace *place, const EspLayoutStyle *style)
{
  return style->direction == ESP_ROOT_ON_TOP ? place->box.height : place->box.width;
}

static double
gap_below (const EspLayoutStyle *style, double span)
{
  return MAX (style->level_gap, style->direction == ESP_ROOT_ON_TOP ? LEAST_SLOPE * span : 0);
}

/* Nodes of one depth begin on one line. */
static void
stack_levels (EspPlace *places, Node *nodes, guint count, const EspLayoutStyle *style)
{
  g_autofree Level *levels = g_new0 (Level, count + 1);

  for (guint i = 0; i < count; i++)
    {
      Level *level = &levels[nodes[i].level];

      level->thickness = MAX (level->thickness, thickness_of (&places[i], style));
      if (nodes[i].first != ESP_NONE)
        level->span = MAX (level->span, nodes[i].position - nodes[nodes[i].first].position);
    }
  for (guint i = 0; i < count; i++)
    levels[i + 1].start = levels[i].start + levels[i].thickness + gap_below (style, levels[i].span);
  for (guint i = 0; i < count; i++)
    {
      const Level *level = &levels[nodes[i].level];

      nodes[i].start = level->start;
      places[i].gap_start = level->start + level->thickness;
      places[i].gap_end = level[1].start;
    }
}

/* The leaves begin on one line, and every other node stands as near to it as its children allow. */
static void
stack_on_leaves (EspPlace *places, Node *nodes, guint count, const EspLayoutStyle *style)
{
  for (guint i = 0; i < count; i++)
    {
      /* Until now, @start has been that of the nearest child. */
      places[i].gap_end = nodes[i].start;
      places[i].gap_start = nodes[i].start - style->level_gap;
      if (nodes[i].first != ESP_NONE)
        nodes[i].start = places[i].gap_start - thickness_of (&places[i], style);
      if (nodes[i].parent != ESP_NONE)
        nodes[nodes[i].parent].start = MIN (nodes[nodes[i].parent].start, nodes[i].start);
    }
}

EspBox
esp_layout_arrange (EspPlace *places, guint count, const EspLayoutStyle *style)
{
  g_autofree Node *nodes = link_nodes (places, count, style->direction != ESP_ROOT_ON_TOP);

  (style->aligns_leaves ? place_over_leaves : place_tidily) (nodes, count, style->gap);
  (style->aligns_leaves ? stack_on_leaves : stack_levels) (places, nodes, count, style);
  for (guint i = 0; i < count; i++)
    {
      EspBox *box = &places[i].box;
      const double side = nodes[i].position - nodes[i].breadth / 2, start = nodes[i].start;

      box->x = style->direction == ESP_ROOT_ON_TOP    ? side
               : style->direction == ESP_ROOT_ON_LEFT ? start
                                                      : -start - box->width;
      box->y = style->direction == ESP_ROOT_ON_TOP ? start : side;
    }
  return esp_layout_finish (places, count);
}

EspBox
esp_layout_finish (EspPlace *places, guint count)
{
  for (guint i = 0; i < count; i++)
    {
      places[i].extent = places[i].box;
      places[i].size = 1;
    }
  for (guint i = 0; i + 1 < count; i++)
    {
      EspPlace *parent = &places[places[i].parent];

      parent->size += places[i].size;
      parent->extent = esp_box_union (parent->extent, places[i].extent);
      places[i].extent = esp_box_union (places[i].extent, parent->box);
    }
  return places[count - 1].extent;
}

gboolean
esp_layout_next_visible (const EspPlace *places, guint *index, EspBox visible)
{
  while (*index > 0 && !esp_box_meets (places[*index - 1].extent, visible))
    *index -= places[*index - 1].size;
  return (*index)-- > 0;
}

static guint32
pixel_of (EspPoint point, double scale)
{
  return (guint32) (gint64) (point.x * scale / SKETCH_PIXELS) * 65599U
         + (guint32) (gint64) (point.y * scale / SKETCH_PIXELS);
}

gboolean
esp_layout_is_sketched (guint count, double scale, double least)
{
  return count > 1 && scale < (count > CROWD ? 2.2 * least : least);
}

void
esp_layout_sketch (const EspPlace *places, guint count, EspScene *scene, const EspView *view)
{
  g_autofree guint64 *drawn = g_new0 (guint64, SKETCH_MEMORY);

  for (guint i = count - 1; esp_layout_next_visible (places, &i, view->visible);)
    {
      const EspPlace *place = &places[i];
      EspPoint ends[] = { esp_box_centre (places[place->parent].box), esp_box_centre (place->box) };

      /* A subtree that is no wider than the line goes as one stroke to its far end. */
      if (MIN (place->extent.width, place->extent.height) * view->scale < 2 * SKETCH_PIXELS
          && place->size > 1)
        {
          const EspPoint centre = esp_box_centre (place->extent);

          ends[1] = (EspPoint){ 2 * centre.x - ends[0].x, 2 * centre.y - ends[0].y };
          i -= place->size - 1;
        }

      const guint64 key =
          ((guint64) pixel_of (ends[0], view->scale) << 32 | pixel_of (ends[1], view->scale)) + 1;
      guint64 *slot = &drawn[key * 0x9e3779b97f4a7c15U >> 50];
      if (*slot != key)
        esp_scene_add_line (scene, ends[0], ends[1], (EspInk){ 0, view->palette->line, 1 / view->scale });
      *slot = key;
      if (MIN (place->box.width, place->box.height) * view->scale > SKETCH_PIXELS
          && esp_box_meets (place->box, view->visible))
        esp_scene_add_box (scene, place->box, place->box.height / 4, (EspInk){ view->palette->line });
    }
}

guint
esp_layout_move (const EspPlace *places, guint from, EspMove move, EspDirection direction)
{
  static const EspMove turned[][4] = {
    { ESP_MOVE_UP, ESP_MOVE_DOWN, ESP_MOVE_LEFT, ESP_MOVE_RIGHT },
    { ESP_MOVE_LEFT, ESP_MOVE_RIGHT, ESP_MOVE_UP, ESP_MOVE_DOWN },
    { ESP_MOVE_LEFT, ESP_MOVE_RIGHT, ESP_MOVE_DOWN, ESP_MOVE_UP },
  };
  const guint parent = places[from].parent, begin = from + 1 - places[from].size;
  guint to = from;

  if (move > ESP_MOVE_RIGHT)
    return from;
  move = turned[direction][move];
  if (move == ESP_MOVE_DOWN)
    {
      for (guint end = from; end > begin; end -= places[to].size)
        to = end - 1;
      return to;
    }
  if (parent == ESP_NONE)
    return from;
  if (move == ESP_MOVE_UP)
    return parent;
  if (move == ESP_MOVE_LEFT)
    return begin > 0 && places[begin - 1].parent == parent ? begin - 1 : from;
  for (guint child = parent - 1; child > from; child -= places[child].size)
    to = child;
  return to;
}
