/* Routes and draws the edges of a drawing, and writes its labels. No edge crosses a label. */
#include <string.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/tree/drawing-private.h"

#define CORNER 5.0

/* An edge begins this far inside a circle, so that a slanted one meets its rim. */
#define INSET 3.0

#define ROUTE(...)                                                                                           \
  copy_corners (corners, (const EspPoint[]){ __VA_ARGS__ },                                                  \
                sizeof (const EspPoint[]){ __VA_ARGS__ } / sizeof (EspPoint))

static guint
copy_corners (EspPoint *corners, const EspPoint *from, gsize count)
{
  guint n_kept = 0;

  for (gsize i = 0; i < count; i++)
    if (i == 0 || hypot (from[i].x - from[i - 1].x, from[i].y - from[i - 1].y) > 1e-6)
      corners[n_kept++] = from[i];
  return n_kept;
}

/* What an arrow along a sequence joins: the circles, or else the marks. */
static EspBox
get_body (const EspDrawing *self, guint place)
{
  return esp_drawing_get_part (self, place, self->circled ? ESP_SEAT_LABEL : ESP_SEAT_MARK);
}

static guint
route_sequence (const EspDrawing *self, guint place, EspPoint *corners)
{
  const guint parent = self->outline.places[place].parent;
  const EspBox earlier = self->outline.places[place].box;
  const EspPoint to = esp_box_at (get_body (self, place), 1, 0.5);

  if (parent == ESP_NONE)
    return ROUTE ({ self->head.x, to.y }, to);

  const EspBox later = self->outline.places[parent].box;
  const EspPoint from = esp_box_at (get_body (self, parent), 0, 0.5);
  const double between = later.y - ESP_LINE_GAP / 2, right = earlier.x + earlier.width + 10;
  if (later.y == earlier.y)
    return ROUTE (from, to);
  return ROUTE (from, { later.x - 14, from.y }, { later.x - 14, between }, { right, between },
                { right, to.y }, to);
}

/* An arc leaves its head a little to the side, and arrives in the middle of its dependent. */
static guint
route_arc (const EspDrawing *self, guint place, EspPoint *corners)
{
  const EspPlace *word = &self->outline.places[place];
  const double level = self->seats[place].arc_level;

  if (self->across)
    {
      const EspPoint to = { -1, esp_box_centre (word->box).y };
      const double x = -4 - level * ESP_ARC_PITCH_ACROSS;

      if (word->parent == ESP_NONE)
        return ROUTE ({ x, to.y }, to);

      const double middle = esp_box_centre (self->outline.places[word->parent].box).y,
                   y = middle + copysign (4, to.y - middle);
      return ROUTE ({ -1, y }, { x, y }, { x, to.y }, to);
    }

  const EspPoint to = { esp_box_centre (word->box).x, -1 };
  const double y = 4 - level * ESP_ARC_PITCH;
  if (word->parent == ESP_NONE)
    return ROUTE ({ to.x, y - 8 }, to);

  const double middle = esp_box_centre (self->outline.places[word->parent].box).x,
               x = middle + copysign (5, to.x - middle);
  return ROUTE ({ x, -1 }, { x, y }, { to.x, y }, to);
}

static guint
route_head (const EspDrawing *self, EspPoint *corners)
{
  const EspBox root = self->outline.places[self->outline.count - 1].box;
  const double bottom = self->head.y + self->head.height, x = self->head.x + 9;

  if (self->across)
    return ROUTE ({ x, bottom }, { x, esp_box_centre (root).y }, esp_box_at (root, 0, 0.5));
  return ROUTE ({ esp_box_centre (root).x, bottom }, esp_box_at (root, 0.5, 0));
}

static guint
route_branch (const EspDrawing *self, guint place, EspPoint *corners)
{
  const EspPlace *child = &self->outline.places[place], *parent = &self->outline.places[child->parent];
  const gboolean forks_within =
      self->outline.style.aligns_leaves && !self->detail.boxed && *self->seats[child->parent].label == 0;
  const EspPoint centre = esp_box_centre (parent->box);
  const double middle = (parent->gap_start + parent->gap_end) / 2;

  if (self->across)
    {
      const EspPoint to = esp_box_at (child->box, 0, 0.5);

      if (self->look == ESP_LOOK_LIST && parent->size == 2)
        return ROUTE (esp_box_at (parent->box, 1, 0.5), to);
      if (self->look == ESP_LOOK_LIST)
        return ROUTE ({ parent->box.x + 3, parent->box.y + parent->box.height }, { parent->box.x + 3, to.y },
                      to);
      if (forks_within)
        return ROUTE (centre, { centre.x, to.y }, to);
      return ROUTE (esp_box_at (parent->box, 1, 0.5), { middle, centre.y }, { middle, to.y }, to);
    }

  const EspPoint from = esp_box_at (parent->box, 0.5, 1), to = esp_box_at (child->box, 0.5, 0);
  if (forks_within)
    return ROUTE (centre, { to.x, centre.y }, to);
  if (self->detail.boxed)
    {
      const double x =
          centre.x + CLAMP ((to.x - centre.x) / 2, -parent->box.width / 4, parent->box.width / 4);

      return ROUTE ({ x, from.y }, { x, middle }, { to.x, middle }, to);
    }
  if (self->circled && from.y > parent->gap_start - 1e-6)
    return ROUTE ({ from.x + CLAMP ((to.x - from.x) / 5, -6, 6), from.y - INSET },
                  { to.x - CLAMP ((to.x - from.x) / 5, -4, 4), to.y + INSET });
  return ROUTE (from, { from.x, parent->gap_start }, { to.x, parent->gap_end }, to);
}

guint
esp_drawing_route (const EspDrawing *self, guint place, EspPoint corners[ESP_EDGE_CORNERS])
{
  const gboolean is_root = self->outline.places[place].parent == ESP_NONE, has_head = self->head.width > 0;

  if (self->look == ESP_LOOK_ARCS && !(is_root && has_head && self->across))
    return route_arc (self, place, corners);
  if (is_root && !has_head)
    return 0;
  if (self->look == ESP_LOOK_SEQUENCE)
    return route_sequence (self, place, corners);
  return is_root ? route_head (self, corners) : route_branch (self, place, corners);
}

static double
get_corner_radius (const EspDrawing *self)
{
  return self->look == ESP_LOOK_LENGTHS ? 0 : self->detail.boxed ? 2 * CORNER : CORNER;
}

guint
esp_drawing_curve (const EspDrawing *self, guint place, EspPoint points[ESP_ROUTE_POINTS])
{
  EspPoint corners[ESP_EDGE_CORNERS];
  const guint count = esp_drawing_route (self, place, corners);

  return count > 1 ? esp_round_corners (corners, count, get_corner_radius (self), points) : 0;
}

gboolean
esp_drawing_leaves_free (const EspDrawing *self, EspBox box)
{
  if (self->head.width > 0 && esp_box_meets (box, self->head))
    return FALSE;
  for (guint place = 0; place < self->outline.count; place++)
    {
      EspPoint corners[ESP_EDGE_CORNERS];
      const guint count = esp_drawing_route (self, place, corners);

      if (esp_box_meets (box, self->outline.places[place].box))
        return FALSE;
      for (guint i = 0; i + 1 < count; i++)
        if (esp_box_cut_line (box, &(EspPoint){ corners[i].x, corners[i].y },
                              &(EspPoint){ corners[i + 1].x, corners[i + 1].y }))
          return FALSE;
    }
  return TRUE;
}

/* Ends the line short of @tip, under an arrow's head. */
static void
add_tip (EspScene *scene, EspPoint *tip, EspPoint from, EspInk ink)
{
  const double length = hypot (tip->x - from.x, tip->y - from.y), head = MIN (3.5 + 1.8 * ink.width, length);

  esp_scene_add_arrowhead (scene, from, *tip, head, ink.stroke);
  *tip = esp_point_mix (*tip, from, 0.7 * head / length);
}

void
esp_drawing_draw_edge (const EspDrawing *self, EspScene *scene, const EspPalette *palette, guint place,
                       EspInk ink, EspTip tip)
{
  EspPoint corners[ESP_EDGE_CORNERS], curve[ESP_ROUTE_POINTS];
  const guint count = esp_drawing_route (self, place, corners);

  if (count < 2)
    return;
  if (self->look == ESP_LOOK_ARCS && self->outline.places[place].parent != ESP_NONE)
    tip = ESP_TIP_AT_CHILD;
  if (tip == ESP_TIP_AT_PARENT)
    add_tip (scene, &corners[0], corners[1], ink);
  else if (tip == ESP_TIP_AT_CHILD)
    add_tip (scene, &corners[count - 1], corners[count - 2], ink);
  if (count == 2 || get_corner_radius (self) == 0)
    esp_scene_add_path (scene, ESP_ITEM_LINES, corners, count, ink);
  else
    esp_scene_add_path (scene, ESP_ITEM_CURVE, curve,
                        esp_round_corners (corners, count, get_corner_radius (self), curve), ink);
}

/* Where arcs cross, the relation stands in front of them on a slip of paper. */
static void
draw_relation (const EspDrawing *self, EspScene *scene, const EspPalette *palette, guint place)
{
  const char *relation = esp_tree_get_relation (&self->tree, place);
  EspPoint corners[ESP_EDGE_CORNERS];
  const guint count = relation != NULL ? esp_drawing_route (self, place, corners) : 0;

  if (count != 4 && (count != 2 || self->head.width > 0))
    return;

  /* The root's arrow comes straight down, and has its name on the side toward the middle. */
  const double width = esp_type_measure (relation, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN) + 1;
  const EspPoint at =
      count == 4 ? (EspPoint){ (corners[1].x + corners[2].x) / 2, corners[1].y - 8 }
                 : (EspPoint){ corners[0].x
                                   + copysign (width / 2 + 3, esp_box_centre (self->bounds).x - corners[0].x),
                               corners[0].y + 3 };
  esp_scene_add_box (scene, esp_box_around (at, width, 12), 0, (EspInk){ palette->paper });
  esp_scene_add_text (scene, relation, at, (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0.5 });
}

void
esp_drawing_draw_label (const EspDrawing *self, EspScene *scene, const EspPalette *palette, guint place,
                        EspColor color)
{
  const EspSeat *seat = &self->seats[place];

  if (self->look == ESP_LOOK_ARCS && !self->across)
    draw_relation (self, scene, palette, place);
  if (!self->detail.boxed)
    esp_scene_add_text (scene, seat->label,
                        esp_box_centre (esp_drawing_get_part (self, place, ESP_SEAT_LABEL)),
                        (EspType){ self->detail.type_size, color, 0.5 });
  if (self->outline.occupants[place].collapsed)
    {
      const EspBox box = esp_drawing_get_part (self, place, ESP_SEAT_TRIANGLE);
      const EspPoint corners[] = { esp_box_at (box, self->across ? 0 : 0.5, self->across ? 0.5 : 0),
                                   esp_box_at (box, 1, 1), esp_box_at (box, self->across, !self->across) };

      esp_scene_add_path (scene, ESP_ITEM_POLYGON, corners, 3, (EspInk){ palette->panel, palette->line, 1 });
    }
  if (seat->note != NULL)
    esp_scene_add_text (
        scene, seat->note, esp_box_centre (esp_drawing_get_part (self, place, ESP_SEAT_NOTE)),
        (EspType){ ESP_SMALL_TYPE_SIZE, self->look == ESP_LOOK_SENTENCE ? color : palette->muted, 0.5 });
}

void
esp_drawing_draw_scale (const EspDrawing *self, EspScene *scene, const EspPalette *palette)
{
  if (self->look != ESP_LOOK_LENGTHS)
    return;

  const double length = esp_round_up (28 / self->unit), left = self->bounds.x + 4,
               right = left + length * self->unit;
  const double y = self->bounds.y + self->bounds.height - ESP_SCALE_BAR_HEIGHT / 2;
  const EspPoint bar[] = { { left, y - 3 }, { left, y + 3 },  { left, y },
                           { right, y },    { right, y - 3 }, { right, y + 3 } };

  esp_scene_set_group (scene, "scale");
  esp_scene_add_path (scene, ESP_ITEM_SEGMENTS, bar, G_N_ELEMENTS (bar), (EspInk){ 0, palette->ink, 1.1 });
  esp_scene_add_text (scene, esp_numeral_rounded (length, 2).text, (EspPoint){ right + 5, y },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted });
}
