/* Collects the items and hit regions of a scene, and finds what lies under a point. */
#include "scene/core/scene.h"

/* A line runs from the box's corner by its width and height, which may be negative; it has no columns. */
typedef struct
{
  EspBox box;
  guint columns, rows;
  gsize strides[2];
  EspRef ref;
  gsize parameter_stride;
} Hit;

gboolean
esp_ref_equal (EspRef a, EspRef b)
{
  return a.kind == b.kind && a.node == b.node && a.bank == b.bank && a.unit == b.unit
         && a.parameter == b.parameter;
}

gboolean
esp_ref_is_at_node (EspRef self, guint node)
{
  return self.kind >= ESP_REF_NODE && self.kind <= ESP_REF_WEIGHT && self.node == node;
}

EspScene *
esp_scene_new (void)
{
  EspScene *self = g_new (EspScene, 1);

  *self = (EspScene){ g_array_new (FALSE, FALSE, sizeof (EspItem)),
                      g_array_new (FALSE, FALSE, sizeof (EspPoint)),
                      g_array_new (FALSE, FALSE, sizeof (EspColor)),
                      g_array_new (FALSE, FALSE, sizeof (Hit)),
                      g_string_chunk_new (4096),
                      "figure" };
  return self;
}

void
esp_scene_free (EspScene *self)
{
  g_array_unref (self->items);
  g_array_unref (self->points);
  g_array_unref (self->colors);
  g_array_unref (self->hits);
  g_string_chunk_free (self->texts);
  g_free (self);
}

void
esp_scene_set_group (EspScene *self, const char *name)
{
  self->group = name;
}

static void
add_item (EspScene *self, EspItem item)
{
  item.group = self->group;
  g_array_append_val (self->items, item);
}

void
esp_scene_add_box (EspScene *self, EspBox box, double radius, EspInk ink)
{
  add_item (self, (EspItem){ ESP_ITEM_BOX, .box = box, .ink = ink,
                             .radius = MIN (radius, MIN (box.width, box.height) / 2) });
}

void
esp_scene_add_disc (EspScene *self, EspPoint centre, double radius, EspInk ink)
{
  esp_scene_add_box (self, esp_box_around (centre, 2 * radius, 2 * radius), radius, ink);
}

void
esp_scene_add_line (EspScene *self, EspPoint from, EspPoint to, EspInk ink)
{
  esp_scene_add_path (self, ESP_ITEM_LINES, (const EspPoint[]){ from, to }, 2, ink);
}

void
esp_scene_add_path (EspScene *self, EspItemKind kind, const EspPoint *points, guint count, EspInk ink)
{
  if (count < 2)
    return;

  EspBox box = { points[0].x, points[0].y };
  for (guint i = 1; i < count; i++)
    box = esp_box_union (box, (EspBox){ points[i].x, points[i].y });
  add_item (self, (EspItem){ kind, .box = box, .ink = ink, .first = self->points->len, .count = count });
  g_array_append_vals (self->points, points, count);
}

void
esp_scene_add_arrowhead (EspScene *self, EspPoint from, EspPoint tip, double length, EspColor color)
{
  const double angle = atan2 (from.y - tip.y, from.x - tip.x), spread = 0.42;
  const EspPoint corners[] = {
    tip,
    { tip.x + length * cos (angle - spread), tip.y + length * sin (angle - spread) },
    { tip.x + length * cos (angle + spread), tip.y + length * sin (angle + spread) }
  };

  esp_scene_add_path (self, ESP_ITEM_POLYGON, corners, 3, (EspInk){ color });
}

void
esp_scene_add_arrow (EspScene *self, EspPoint from, EspPoint tip, EspInk ink)
{
  const double length = hypot (tip.x - from.x, tip.y - from.y), head = MIN (length, 5.5 * ink.width);

  if (length <= 0)
    return;
  esp_scene_add_line (self, from, esp_point_mix (tip, from, 0.8 * head / length), ink);
  esp_scene_add_arrowhead (self, from, tip, head, ink.stroke);
}

double
esp_scene_add_text (EspScene *self, const char *text, EspPoint at, EspType type)
{
  const double width = esp_type_measure (text, type.size, type.face), height = 1.2 * type.size;
  const EspBox box = type.upward
                         ? (EspBox){ at.x - height / 2, at.y - (1 - type.align) * width, height, width }
                         : (EspBox){ at.x - type.align * width, at.y - height / 2, width, height };

  if (*text != 0)
    add_item (self, (EspItem){ ESP_ITEM_TEXT, .box = box, .text = g_string_chunk_insert (self->texts, text),
                               .at = at, .type = type });
  return width;
}

double
esp_scene_add_text_within (EspScene *self, const char *text, EspPoint at, EspType type, double width)
{
  g_autofree char *shortened = esp_type_shorten (text, type.size, type.face, width);

  return esp_scene_add_text (self, shortened, at, type);
}

EspColor *
esp_scene_add_cells (EspScene *self, EspBox box, guint columns, guint rows)
{
  const guint first = self->colors->len;

  add_item (self, (EspItem){ ESP_ITEM_CELLS, .box = box, .first = first, .count = columns * rows,
                             .columns = columns });
  g_array_set_size (self->colors, first + columns * rows);
  return &g_array_index (self->colors, EspColor, first);
}

void
esp_scene_add_hit (EspScene *self, EspBox box, EspRef ref)
{
  esp_scene_add_hit_grid (self, box, 1, 1, (const gsize[]){ 0, 0 }, ref);
}

void
esp_scene_add_hit_grid (EspScene *self, EspBox box, guint columns, guint rows, const gsize strides[2],
                        EspRef first)
{
  const Hit hit = { box, columns, rows, { strides[0], strides[1] }, first };

  g_array_append_val (self->hits, hit);
}

void
esp_scene_add_hit_weights (EspScene *self, EspBox box, guint rows, gsize stride, EspRef first)
{
  const Hit hit = { box, 1, rows, { 0, 1 }, first, stride };

  g_array_append_val (self->hits, hit);
}

void
esp_scene_add_hit_line (EspScene *self, EspPoint from, EspPoint to, EspRef ref)
{
  const Hit hit = { { from.x, from.y, to.x - from.x, to.y - from.y }, .ref = ref };

  g_array_append_val (self->hits, hit);
}

void
esp_scene_rename_nodes (EspScene *self, EspRefKind kind)
{
  for (guint i = 0; i < self->hits->len; i++)
    {
      EspRef *ref = &g_array_index (self->hits, Hit, i).ref;

      *ref = ref->kind == ESP_REF_NODE && kind != ESP_REF_NONE ? (EspRef){ kind, ref->node } : (EspRef){ 0 };
    }
}

static double
distance_from_line (EspBox line, EspPoint point)
{
  const double x = point.x - line.x, y = point.y - line.y;
  const double along = CLAMP ((x * line.width + y * line.height)
                                  / MAX (line.width * line.width + line.height * line.height, 1e-12),
                              0, 1);

  return hypot (x - along * line.width, y - along * line.height);
}

static gsize
cell_at (double offset, double length, guint count)
{
  return length > 0 ? MIN ((guint) (offset / length * count), count - 1) : 0;
}

/* Of the lines above the topmost region under the point, the nearest wins. */
EspRef
esp_scene_pick (const EspScene *self, EspPoint point, double slack)
{
  EspRef line = { 0 };

  for (guint i = self->hits->len; i-- > 0;)
    {
      const Hit *hit = &g_array_index (self->hits, Hit, i);
      EspRef ref = hit->ref;

      if (hit->columns == 0 && distance_from_line (hit->box, point) < slack)
        {
          slack = distance_from_line (hit->box, point);
          line = ref;
        }
      else if (hit->columns > 0 && esp_box_holds (hit->box, point))
        {
          const gsize row = cell_at (point.y - hit->box.y, hit->box.height, hit->rows);

          ref.unit += hit->strides[0] * cell_at (point.x - hit->box.x, hit->box.width, hit->columns)
                      + hit->strides[1] * row;
          ref.parameter += hit->parameter_stride * row;
          return line.kind != ESP_REF_NONE ? line : ref;
        }
    }
  return line;
}

GArray *
esp_scene_list_regions (const EspScene *self, guint limit)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (EspRegion));

  for (guint i = 0; i < self->hits->len; i++)
    {
      const Hit *hit = &g_array_index (self->hits, Hit, i);
      const guint columns = MAX (hit->columns, 1), rows = MAX (hit->rows, 1);
      const double width = hit->box.width / columns, height = hit->box.height / rows;

      if ((guint64) columns * rows > limit - regions->len)
        continue;
      for (guint cell = 0; cell < columns * rows; cell++)
        {
          const guint column = cell % columns, row = cell / columns;
          EspRegion region = { { hit->box.x + column * width, hit->box.y + row * height, width, height },
                               hit->columns == 0,
                               hit->ref };

          region.ref.unit += hit->strides[0] * column + hit->strides[1] * row;
          region.ref.parameter += hit->parameter_stride * row;
          g_array_append_val (regions, region);
        }
    }
  return regions;
}

void
esp_scene_append (EspScene *self, const EspScene *other, EspTransform transform)
{
  for (guint i = 0; i < other->items->len; i++)
    {
      EspItem item = *esp_scene_get_item (other, i);

      item.box = esp_transform_box (transform, item.box);
      item.ink.width *= transform.scale;
      item.first += item.kind == ESP_ITEM_CELLS ? self->colors->len : self->points->len;
      if (item.kind == ESP_ITEM_BOX)
        item.radius *= transform.scale;
      else if (item.kind == ESP_ITEM_TEXT)
        {
          item.text = g_string_chunk_insert (self->texts, item.text);
          item.at = esp_transform_point (transform, item.at);
          item.type.size *= transform.scale;
        }
      g_array_append_val (self->items, item);
    }
  for (guint i = 0; i < other->points->len; i++)
    {
      const EspPoint point = esp_transform_point (transform, g_array_index (other->points, EspPoint, i));

      g_array_append_val (self->points, point);
    }
  for (guint i = 0; i < other->hits->len; i++)
    {
      Hit hit = g_array_index (other->hits, Hit, i);

      hit.box = esp_transform_box (transform, hit.box);
      g_array_append_val (self->hits, hit);
    }
  g_array_append_vals (self->colors, other->colors->data, other->colors->len);
}

void
esp_scene_drop_small_text (EspScene *self, double size)
{
  guint n_kept = 0;

  for (guint i = 0; i < self->items->len; i++)
    if (esp_scene_get_item (self, i)->kind != ESP_ITEM_TEXT
        || esp_scene_get_item (self, i)->type.size >= size)
      g_array_index (self->items, EspItem, n_kept++) = *esp_scene_get_item (self, i);
  g_array_set_size (self->items, n_kept);
}

void
esp_scene_sketch_small_text (EspScene *self, double size)
{
  for (guint i = 0; i < self->items->len; i++)
    {
      EspItem *item = &g_array_index (self->items, EspItem, i);

      if (item->kind != ESP_ITEM_TEXT || item->type.size >= size)
        continue;

      const double thickness = 0.42 * item->type.size;
      *item = (EspItem){ ESP_ITEM_BOX, .group = item->group,
                         .box = esp_box_around (esp_box_centre (item->box),
                                                item->type.upward ? thickness : item->box.width,
                                                item->type.upward ? item->box.height : thickness),
                         .ink = { esp_color_fade (item->type.color, 0.3) } };
      item->radius = MIN (item->box.width, item->box.height) / 2;
    }
}

double
esp_scene_get_smallest_text (const EspScene *self)
{
  double smallest = INFINITY;

  for (guint i = 0; i < self->items->len; i++)
    if (esp_scene_get_item (self, i)->kind == ESP_ITEM_TEXT)
      smallest = MIN (smallest, esp_scene_get_item (self, i)->type.size);
  return smallest;
}

EspBox
esp_scene_get_bounds (const EspScene *self)
{
  EspBox bounds = { 0 };

  for (guint i = 0; i < self->items->len; i++)
    {
      const EspItem *item = esp_scene_get_item (self, i);
      const EspBox box = esp_box_grow (item->box, item->ink.stroke != 0 ? item->ink.width / 2 : 0);

      bounds = i > 0 ? esp_box_union (bounds, box) : box;
    }
  return bounds;
}
