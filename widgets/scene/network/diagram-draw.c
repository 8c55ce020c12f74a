/* Draws the parts of a diagram, their captions, and the arrows between them. */
#include "scene/network/diagram-draw.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "scene/network/copies.h"
#include "scene/network/equation.h"
#include "scene/tree/words.h"

#define STRIP 14.0
#define SIGN 19.0
#define VALVE 20.0
#define CAPTION 21.0
#define MAX_GRID 32

typedef struct
{
  const EspDiagram *diagram;
  EspScene *scene;
  const EspView *view;
  EspBox box; /* that the spots are shares of */
  double progress;
  guint lit;
} Pen;

static EspBox
box_of (const Pen *pen, const EspDiagramPart *part)
{
  const EspPoint centre = esp_box_at (pen->box, part->spot.x, part->spot.y);

  switch (part->kind)
    {
    case ESP_PART_JOINT:
      return esp_box_around (centre, 0, 0);
    case ESP_PART_VALVE:
      return esp_box_around (centre, VALVE, VALVE);
    case ESP_PART_SIGN:
      return g_utf8_strlen (part->text, -1) == 1
                 ? esp_box_around (centre, SIGN, SIGN)
                 : esp_box_around (centre, esp_type_measure (part->text, 12, ESP_FACE_PLAIN) + 16, SIGN - 1);
    default:
      return esp_box_around (centre, part->spot.width * pen->box.width,
                             part->spot.height > 0 ? part->spot.height * pen->box.height
                                                   : STRIP + (part->kind == ESP_PART_LABEL ? 4 : 0));
    }
}

/* The inputs are there from the start, and the rest follow from the bottom up. */
static double
fill_of (const Pen *pen, const EspDiagramPart *part)
{
  const double start = 0.8 * (1 - part->spot.y) - 0.15;

  return part->source == ESP_NUMBERS_OF_WEIGHTS || part->panel > 0 || part->spot.y == 1
             ? 1
             : esp_ease (pen->progress, start, start + 0.2);
}

static gboolean
is_lit (const Pen *pen, const EspDiagramPart *part)
{
  return part->symbol != NULL && g_str_hash (part->symbol) == pen->lit;
}

double
esp_diagram_part_get_mean (const EspDiagramPart *part)
{
  double sum = 0;

  for (gsize i = 0; part->values != NULL && i < part->columns; i++)
    sum += part->values[i * part->column_stride];
  return sum / (double) MAX (part->columns, 1);
}

static gboolean
holds_weight (const EspDiagram *diagram, const EspDiagramPart *part, gsize parameter)
{
  const gsize first = (gsize) (part->values - diagram->trace->weights->values);

  for (gsize column = 0; column < part->columns && parameter >= first + column * part->column_stride;
       column++)
    {
      const gsize offset = parameter - first - column * part->column_stride;

      if (offset % part->row_stride == 0 && offset / part->row_stride < part->rows)
        return TRUE;
    }
  return FALSE;
}

const EspDiagramPart *
esp_diagram_find_part (const EspDiagram *diagram, EspRef ref)
{
  for (guint i = 0; i < diagram->parts->len; i++)
    {
      const EspDiagramPart *part = esp_diagram_get_part (diagram, i);

      if (ref.kind == ESP_REF_ITEM
              ? ref.bank == 1 && part->symbol != NULL && g_str_hash (part->symbol) == ref.unit
          : ref.kind == ESP_REF_NEURON
              ? part->source == ESP_NUMBERS_OF_BANK && part->node == ref.node && part->bank == ref.bank
              : ref.kind == ESP_REF_WEIGHT && part->source == ESP_NUMBERS_OF_WEIGHTS
                    && holds_weight (diagram, part, ref.parameter))
        return part;
    }
  return NULL;
}

static void
mark_chosen (const Pen *pen, const EspDiagramPart *part, const EspStrip *strip, EspBox box)
{
  for (guint i = 0; i < 2; i++)
    {
      const EspRef chosen = i == 0 ? pen->view->selected : pen->view->hovered;
      EspBox cell;

      if (chosen.kind == ESP_REF_NEURON && chosen.node == part->node && chosen.bank == part->bank
          && esp_strip_locate (strip, box, chosen.unit, &cell))
        esp_scene_add_box (pen->scene, esp_box_grow (cell, 1), 0,
                           (EspInk){ 0, pen->view->palette->accent, 2 });
    }
}

static void
draw_numbers (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  const guint rows = (guint) MIN (part->rows, MIN (MAX_GRID, MAX (box.height / 2.5, 1)));
  const guint columns =
      (guint) MIN (part->columns, MIN (rows > 1 ? MAX_GRID : ESP_MAX_STRIP, MAX (box.width / 2.5, 1)));
  g_autofree float *values = g_new0 (float, MAX ((gsize) rows * columns, 1));
  const EspStrip strip = { values, (gsize) rows * columns, part->range, rows,
                           .meshed = pen->diagram->trace->net->codes_grow };

  for (guint i = 0; part->values != NULL && i < rows * columns; i++)
    values[i] = part->values[i % rows * part->row_stride + i / rows * part->column_stride];
  esp_strip_draw (&strip, pen->scene, pen->view, box, fill_of (pen, part));
  if (part->source == ESP_NUMBERS_OF_BANK && rows == part->rows)
    {
      esp_strip_add_hits (&strip, pen->scene, box, (EspRef){ ESP_REF_NEURON, part->node, part->bank });
      mark_chosen (pen, part, &strip, box);
    }
  for (guint column = 0; part->source == ESP_NUMBERS_OF_WEIGHTS && column < columns; column++)
    esp_scene_add_hit_weights (
        pen->scene, (EspBox){ box.x + column * box.width / columns, box.y, box.width / columns, box.height },
        rows, part->row_stride,
        (EspRef){ ESP_REF_WEIGHT, part->node, part->bank, 0,
                  (gsize) (part->values - pen->diagram->trace->weights->values)
                      + column * part->column_stride });
}

static void
draw_label (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  g_autofree char *label = part->text != NULL ? g_strdup (part->text)
                                              : esp_words_for_label (&pen->diagram->trace->tree, part->node);

  esp_scene_add_box (pen->scene, box, box.height,
                     (EspInk){ pen->view->palette->paper, pen->view->palette->line, 1 });
  if (fill_of (pen, part) > 0.5)
    esp_scene_add_text_within (pen->scene, *label != 0 ? label : _ ("none"), esp_box_centre (box),
                               (EspType){ 12,
                                          *label != 0 ? pen->view->palette->ink : pen->view->palette->muted,
                                          0.5, *label != 0 ? ESP_FACE_BOLD : ESP_FACE_PLAIN },
                               box.width - 6);
}

/* The signs ⊛, ⊗ and ⊕ are drawn as strokes across the ring, since few fonts have them large enough. */
static void
draw_sign (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  const EspPalette *palette = pen->view->palette;
  const gboolean is_star = g_str_equal (part->text, "⊛"), is_product = g_str_equal (part->text, "⊗");
  const guint n_strokes = is_star ? 3 : is_product || g_str_equal (part->text, "⊕") ? 2 : 0;
  const double reach = (is_star ? 0.3 : 0.5) * SIGN;
  const EspPoint centre = esp_box_centre (box);

  esp_scene_add_box (pen->scene, box, box.height, (EspInk){ palette->paper, palette->ink, 1.1 });
  for (guint i = 0; i < n_strokes; i++)
    {
      const double angle = G_PI * ((double) i / n_strokes + (is_product ? 0.25 : 0.5));
      const EspPoint arm = { reach * cos (angle), reach * sin (angle) };

      esp_scene_add_line (pen->scene, (EspPoint){ centre.x - arm.x, centre.y - arm.y },
                          (EspPoint){ centre.x + arm.x, centre.y + arm.y }, (EspInk){ 0, palette->ink, 1.1 });
    }
  if (n_strokes == 0)
    esp_scene_add_text (pen->scene, part->text, centre,
                        (EspType){ box.width > box.height + 1 ? 12 : 15, palette->ink, 0.5 });
}

/* A butterfly valve: its flap lies across the pipe when the gate is shut, and along it when it is open. */
static void
draw_valve (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  const EspPalette *palette = pen->view->palette;
  const double mean = esp_diagram_part_get_mean (part),
               open = fill_of (pen, part) * (isfinite (mean) ? CLAMP (mean, 0, 1) : 0);
  const EspPoint centre = esp_box_centre (box),
                 reach = { 0.42 * VALVE * cos (open * G_PI / 2), 0.42 * VALVE * sin (open * G_PI / 2) };
  g_autofree char *share = g_strdup_printf ("%.0f%%", 100 * open);

  esp_scene_add_box (pen->scene, box, VALVE, (EspInk){ palette->paper, palette->ink, 1.2 });
  esp_scene_add_line (pen->scene, (EspPoint){ centre.x - reach.x, centre.y + reach.y },
                      (EspPoint){ centre.x + reach.x, centre.y - reach.y }, (EspInk){ 0, palette->ink, 2.4 });
  esp_scene_add_text (pen->scene, share, (EspPoint){ centre.x + 5, centre.y - VALVE / 2 - 7 },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted });
}

static void
draw_funnel (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  const double top = part->kind == ESP_PART_NARROWING ? 0.33 : 0, bottom = 0.33 - top;
  const EspPoint corners[] = { esp_box_at (box, top, 0), esp_box_at (box, 1 - top, 0),
                               esp_box_at (box, 1 - bottom, 1), esp_box_at (box, bottom, 1) };

  esp_scene_add_path (pen->scene, ESP_ITEM_POLYGON, corners, 4,
                      (EspInk){ pen->view->palette->panel, pen->view->palette->line, 1.1 });
}

static void
draw_bar (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  const EspPalette *palette = pen->view->palette;
  const double y = box.y + box.height / 2, names = 0.25 * box.width, share = *part->values / part->range;
  const double length = (isfinite (share) ? CLAMP (share, 0, 1) : 0) * (box.width - names - 44);

  esp_scene_add_text_within (
      pen->scene, part->text, (EspPoint){ box.x + names - 6, y },
      (EspType){ 12, palette->ink, 1, part->spot.y == 0 ? ESP_FACE_BOLD : ESP_FACE_PLAIN }, names - 6);
  esp_scene_add_box (pen->scene, (EspBox){ box.x + names, y - 4.5, MAX (length, 0.6), 9 }, 0,
                     (EspInk){ part->spot.y == 0 ? palette->muted : palette->line });
  esp_scene_add_text_within (pen->scene, esp_numeral_fixed (*part->values, 2).text,
                             (EspPoint){ box.x + names + length + 5, y },
                             (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted }, 39);
}

/* Returns: (transfer full) (nullable) */
static char *
name_part (const Pen *pen, const EspDiagramPart *part, double room)
{
  const EspTree *tree = &pen->diagram->trace->tree;

  if (!part->names_node)
    return g_strdup (part->name);
  if (part->node == ESP_NONE)
    return g_strdup (pen->diagram->trace->net->context != ESP_NO_WEIGHT ? _ ("nil: y") : _ ("nil: 0"));
  if (*esp_tree_get_symbol (tree, part->node) != 0 || tree->nodes[part->node].n_values > 0)
    return esp_words_for_node (tree, part->node);

  g_autofree char *words =
      esp_words_fit_leaves (tree, part->node, ESP_SMALL_TYPE_SIZE, MAX (room - ESP_SMALL_TYPE_SIZE, 1));
  return g_strdup_printf (_ ("“%s”"), words);
}

/* The symbol, and after it the name. */
static void
draw_caption (const Pen *pen, const EspDiagramPart *part, EspBox box)
{
  const EspPalette *palette = pen->view->palette;
  const gboolean inside = part->kind == ESP_PART_NARROWING || part->kind == ESP_PART_WIDENING;
  const double room =
      part->spot.caption_width > 0 ? part->spot.caption_width * pen->box.width : box.width + 16;
  const double symbol =
      part->symbol != NULL ? esp_math_set (NULL, part->symbol, (EspPoint){ 0 }, 0, NULL) + 4 : 0;
  g_autofree char *full = name_part (pen, part, room - symbol - 4);
  g_autofree char *name =
      full != NULL && room - symbol > 24
          ? esp_type_shorten (full, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN, room - symbol - 4)
          : g_strdup ("");
  const double width =
      symbol + (*name != 0 ? esp_type_measure (name, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN) : -4);
  EspPoint at = { box.x + (box.width - width) / 2, box.y + box.height / 2 };

  if (!inside && part->spot.side == ESP_CAPTION_ABOVE)
    at.y = box.y - CAPTION / 2 - 1;
  else if (part->spot.side == ESP_CAPTION_BELOW)
    at.y = box.y + box.height + CAPTION / 2 - 1;
  else if (!inside)
    at.x = part->spot.side == ESP_CAPTION_LEFT ? box.x - width - 6 : box.x + box.width + 6;
  if (part->symbol != NULL)
    {
      esp_math_set (pen->scene, part->symbol, at, is_lit (pen, part) ? palette->accent : palette->ink, NULL);
      esp_scene_add_hit (pen->scene, (EspBox){ at.x - 2, at.y - 8, width + 4, 16 },
                         esp_ref_for_symbol (pen->diagram->node, part->symbol));
    }
  esp_scene_add_text (pen->scene, name, (EspPoint){ at.x + symbol, at.y + (part->symbol != NULL ? 1.4 : 0) },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted });
}

static void
draw_part (const Pen *pen, const EspDiagramPart *part)
{
  const EspBox box = box_of (pen, part);

  if (is_lit (pen, part))
    esp_scene_add_box (
        pen->scene, esp_box_grow (box, 3.5), 5,
        (EspInk){ esp_color_fade (pen->view->palette->accent, 0.18), pen->view->palette->accent, 1.6 });
  if (part->symbol != NULL)
    esp_scene_add_hit (pen->scene, box, esp_ref_for_symbol (pen->diagram->node, part->symbol));
  switch (part->kind)
    {
    case ESP_PART_NUMBERS:
      draw_numbers (pen, part, box);
      break;
    case ESP_PART_LABEL:
      draw_label (pen, part, box);
      break;
    case ESP_PART_SIGN:
      draw_sign (pen, part, box);
      break;
    case ESP_PART_VALVE:
      draw_valve (pen, part, box);
      return;
    case ESP_PART_NARROWING:
    case ESP_PART_WIDENING:
      draw_funnel (pen, part, box);
      break;
    case ESP_PART_BAR:
      draw_bar (pen, part, box);
      break;
    default:
      break;
    }
  if (part->symbol != NULL || part->name != NULL)
    draw_caption (pen, part, box);
}

/* Where the line from @inside to @toward leaves @box. */
static EspPoint
find_rim (EspBox box, EspPoint inside, EspPoint toward)
{
  return esp_box_cut_line (box, &inside, &toward) ? toward : inside;
}

/* Returns how many corners the flow has. A straight one is upright or level wherever its two ends allow. */
static guint
route (const Pen *pen, const EspFlow *flow, EspPoint corners[3])
{
  const EspBox from = box_of (pen, esp_diagram_get_part (pen->diagram, flow->from)),
               to = box_of (pen, esp_diagram_get_part (pen->diagram, flow->to));
  EspPoint start = esp_box_centre (from), end = esp_box_centre (to);

  if (fabs (start.x - end.x) <= fabs (from.width - to.width) / 2 + 0.5
      && (flow->shape == ESP_FLOW_STRAIGHT || fabs (start.x - end.x) < 1))
    start.x = end.x = from.width < to.width ? start.x : end.x;
  else if (flow->shape != ESP_FLOW_STRAIGHT)
    {
      corners[1] =
          flow->shape == ESP_FLOW_UP_FIRST ? (EspPoint){ start.x, end.y } : (EspPoint){ end.x, start.y };
      if (!esp_box_holds (esp_box_grow (to, 6), corners[1]))
        {
          corners[0] = find_rim (from, start, corners[1]);
          corners[2] = find_rim (to, end, corners[1]);
          return 3;
        }
    }
  corners[0] = find_rim (from, start, end);
  corners[1] = find_rim (to, end, start);
  return 2;
}

static void
draw_flow (const Pen *pen, const EspFlow *flow)
{
  const EspDiagramPart *to = esp_diagram_get_part (pen->diagram, flow->to);
  const EspPalette *palette = pen->view->palette;
  const EspInk ink = { 0,
                       esp_color_mix (palette->grid, flow->strong ? palette->ink : palette->line,
                                      0.4 + 0.6 * fill_of (pen, to)),
                       flow->strong ? 2.2 : 1.1 };
  EspPoint corners[3], curve[ESP_ROUTE_POINTS];
  const guint count = route (pen, flow, corners);
  EspPoint *tip = &corners[count - 1];
  const double length = hypot (tip->x - tip[-1].x, tip->y - tip[-1].y),
               head = MIN (4 + 1.7 * ink.width, length);

  if (length <= 0)
    return;
  if (to->kind != ESP_PART_JOINT)
    {
      esp_scene_add_arrowhead (pen->scene, tip[-1], *tip, head, ink.stroke);
      *tip = esp_point_mix (*tip, tip[-1], 0.7 * head / length);
    }
  esp_scene_add_path (pen->scene, ESP_ITEM_CURVE, curve, esp_round_corners (corners, count, 8, curve), ink);
}

/* Leaves room within @box for what stands at its top and bottom, and for their captions. */
static EspBox
inset (const EspDiagram *diagram, guint panel, EspBox box)
{
  double top = STRIP / 2 + 3, bottom = STRIP / 2 + 3;

  for (guint i = 0; i < diagram->parts->len; i++)
    {
      const EspDiagramPart *part = esp_diagram_get_part (diagram, i);
      const gboolean captioned = part->panel == panel && part->symbol != NULL;

      top = MAX (top, captioned && part->spot.y == 0 && part->spot.side == ESP_CAPTION_ABOVE
                          ? STRIP / 2 + 3 + CAPTION
                          : 0);
      bottom = MAX (bottom, captioned && part->spot.y == 1 && part->spot.side == ESP_CAPTION_BELOW
                                ? STRIP / 2 + 2 + CAPTION
                                : 0);
    }
  return (EspBox){ box.x, box.y + top, box.width, box.height - top - bottom };
}

void
esp_diagram_draw_panel (const EspDiagram *diagram, guint panel, EspScene *scene, const EspView *view,
                        EspBox box, double progress, guint lit)
{
  const Pen pen = { diagram, scene, view, inset (diagram, panel, box), progress, lit };

  esp_scene_set_group (scene, "arrows");
  for (guint i = 0; i < diagram->flows->len; i++)
    if (esp_diagram_get_part (diagram, g_array_index (diagram->flows, EspFlow, i).from)->panel == panel)
      draw_flow (&pen, &g_array_index (diagram->flows, EspFlow, i));
  esp_scene_set_group (scene, "parts");
  for (guint i = 0; i < diagram->parts->len; i++)
    if (esp_diagram_get_part (diagram, i)->panel == panel)
      draw_part (&pen, esp_diagram_get_part (diagram, i));
}
