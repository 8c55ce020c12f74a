/* Draws the small forms of a network's copies, and what travels between them. */
#include "scene/network/copies.h"

#include <glib/gi18n.h>

#include "scene/tree/words.h"

#define BOX_WIDTH 64.0
#define BOX_PADDING 5.0
#define BOX_STRIP 11.0
#define BOX_LABEL 18.0

/* No entry of a strip is drawn narrower than this. */
#define LEAST_ENTRY 3.0

#define CARD_GAP 9.0

static const struct
{
  EspDetail detail;
  EspPoint size;
} levels[ESP_N_COPY_LEVELS] = {
  { { ESP_TYPE_SIZE, 12, 22, .boxed = TRUE, .upright = TRUE } },
  { { ESP_TYPE_SIZE, 10, 20, .boxed = TRUE, .upright = TRUE } },
  { { ESP_TYPE_SIZE, 12, 20 }, { 48, 11 } },
  { { 12, 7, 14 }, { 32, 10 } },
  { { ESP_SMALL_TYPE_SIZE, 4, 11 }, { 19, 9 } },
  { { ESP_SMALL_TYPE_SIZE, 2, 9 }, { 9, 9 } },
};

void
esp_copies_list_details (EspDetail details[ESP_N_COPY_LEVELS], EspPoint head)
{
  for (guint level = 0; level < ESP_N_COPY_LEVELS; level++)
    {
      details[level] = levels[level].detail;
      details[level].head = head;
    }
}

EspPoint
esp_copy_measure (const EspTree *tree, guint node, guint level)
{
  if (level != ESP_COPY_BOX)
    return levels[level].size;

  g_autofree char *label = esp_words_for_label (tree, node);
  return (
      EspPoint){ MAX (BOX_WIDTH, esp_type_measure (label, ESP_TYPE_SIZE, ESP_FACE_BOLD) + 2 * BOX_PADDING),
                 2 * BOX_PADDING + BOX_STRIP + (*label != 0 ? BOX_LABEL - 2 : 0) };
}

EspStrip
esp_copy_cut_strip (EspStrip strip, EspBox box)
{
  const guint most = (guint) MAX (box.width / LEAST_ENTRY, 1);

  strip.rows = box.width <= box.height && strip.count >= 9 ? 3 : 1;
  strip.limit = strip.rows > 1 ? 3 : strip.limit > 0 ? MIN (strip.limit, most) : MIN (ESP_MAX_STRIP, most);
  strip.meshed = FALSE;
  return strip;
}

EspBox
esp_copy_get_strip_box (const EspDrawing *drawing, guint place)
{
  const EspBox box = esp_drawing_get_part (drawing, place, ESP_SEAT_MARK);

  return drawing->detail.boxed ? (EspBox){ box.x + (box.width - BOX_WIDTH) / 2 + BOX_PADDING,
                                           box.y + BOX_PADDING, BOX_WIDTH - 2 * BOX_PADDING, BOX_STRIP }
                               : box;
}

static gboolean
is_chosen (EspRef chosen, EspRef ref)
{
  return ref.kind == ESP_REF_NODE ? esp_ref_is_at_node (chosen, ref.node) && chosen.kind != ESP_REF_WEIGHT
                                  : esp_ref_equal (chosen, ref);
}

void
esp_copy_draw_frame (const EspCopy *self, EspScene *scene, const EspView *view, EspBox box)
{
  const EspPalette *palette = view->palette;
  const gboolean strong = self->active || is_chosen (view->selected, self->ref);

  esp_scene_add_box (scene, box, 6,
                     (EspInk){ esp_color_mix (palette->paper, palette->panel, 0.35 + 0.65 * self->fill),
                               strong || is_chosen (view->hovered, self->ref)
                                   ? palette->accent
                                   : esp_color_mix (palette->grid, palette->line, 0.4 + 0.6 * self->fill),
                               strong ? 2 : 1 });
  esp_scene_add_hit (scene, box, self->ref);
}

void
esp_copy_draw_strip (EspStrip strip, EspScene *scene, const EspView *view, EspBox box, double fill,
                     EspRef first)
{
  const EspStrip cut = esp_copy_cut_strip (strip, box);

  esp_strip_draw (&cut, scene, view, box, fill);
  if (first.kind != ESP_REF_NEURON)
    {
      esp_scene_add_hit (scene, box, first);
      return;
    }
  esp_strip_add_hits (&cut, scene, box, first);
  for (guint i = 0; i < 2; i++)
    {
      const EspRef chosen = i == 0 ? view->selected : view->hovered;
      EspBox entry;

      if (chosen.kind == first.kind && chosen.node == first.node && chosen.bank == first.bank
          && esp_strip_locate (&cut, box, chosen.unit, &entry))
        esp_scene_add_box (scene, entry, 0, (EspInk){ 0, view->palette->accent, 1.6 });
    }
}

void
esp_copy_draw (const EspCopy *self, EspScene *scene, const EspView *view, const EspDrawing *drawing,
               guint place)
{
  const EspPalette *palette = view->palette;
  const EspBox whole = drawing->outline.places[place].box,
               mark = esp_drawing_get_part (drawing, place, ESP_SEAT_MARK);
  const EspBox box = esp_copy_get_strip_box (drawing, place);
  const EspColor ink = esp_color_mix (palette->muted, palette->ink, self->fill);
  const gboolean selected = is_chosen (view->selected, self->ref);

  if (drawing->detail.boxed)
    {
      esp_copy_draw_frame (self, scene, view, mark);
      esp_scene_add_text (scene, drawing->seats[place].label,
                          (EspPoint){ mark.x + mark.width / 2, box.y + box.height + BOX_LABEL / 2 + 1.5 },
                          (EspType){ ESP_TYPE_SIZE, ink, 0.5, ESP_FACE_BOLD });
    }
  else
    {
      if (self->active || selected || is_chosen (view->hovered, self->ref))
        esp_scene_add_box (scene, esp_box_grow (whole, 2), 4,
                           (EspInk){ esp_color_fade (palette->accent, 0.2),
                                     self->active || selected ? palette->accent : 0, 1.5 });
      esp_scene_add_hit (scene, esp_box_grow (whole, 1), self->ref);
    }
  esp_copy_draw_strip (self->strip, scene, view, box, self->fill,
                       drawing->detail.boxed && self->neurons.kind == ESP_REF_NEURON ? self->neurons
                                                                                     : self->ref);
  esp_drawing_draw_label (drawing, scene, palette, place, ink);
}

void
esp_copy_draw_in_transit (EspStrip strip, EspScene *scene, const EspView *view, EspBox box)
{
  const EspStrip cut = esp_copy_cut_strip (strip, box);

  esp_scene_add_box (scene, esp_box_grow (box, 2), 3,
                     (EspInk){ view->palette->paper, view->palette->accent, 1.5 });
  esp_strip_draw (&cut, scene, view, box, 1);
}

void
esp_copy_draw_on_edge (EspStrip strip, EspScene *scene, const EspView *view, const EspDrawing *drawing,
                       guint place, double share)
{
  EspPoint curve[ESP_ROUTE_POINTS];
  const guint count = esp_drawing_curve (drawing, place, curve);
  const EspBox own = esp_copy_get_strip_box (drawing, place);

  if (count > 0 && share > 0 && share < 1)
    esp_copy_draw_in_transit (strip, scene, view,
                              esp_box_around (esp_point_mix (esp_curve_along (curve, count, share),
                                                             esp_box_centre (own), pow (share, 6)),
                                              own.width, own.height));
}

/* The start of an interval of @length beside the one from @start to @end: before it or after it as preferred,
 * or on the other side if the room from @low to @high has no space there. */
static double
choose_side (double start, double end, double length, double low, double high, gboolean before)
{
  const gboolean fits_before = start - CARD_GAP - length >= low, fits_after = end + CARD_GAP + length <= high;

  return (before ? fits_before || !fits_after : fits_before && !fits_after) ? start - CARD_GAP - length
                                                                            : end + CARD_GAP;
}

void
esp_copy_open (const EspScene *card, EspPoint size, EspScene *scene, const EspView *view,
               const EspDrawing *drawing, guint place, gboolean toward_root)
{
  const EspBox own = drawing->outline.places[place].box, room = esp_box_grow (view->visible, -2);
  EspBox box = esp_box_around (esp_box_centre (own), size.x, size.y);

  if (size.x > room.width || size.y > room.height)
    return;
  if (drawing->across)
    box.x = choose_side (own.x, own.x + own.width, size.x, room.x, room.x + room.width, toward_root);
  if (!drawing->across || box.x < room.x || box.x + size.x > room.x + room.width)
    box.y = choose_side (own.y, own.y + own.height, size.y, room.y, room.y + room.height, toward_root);
  box.x = CLAMP (box.x, room.x, room.x + room.width - size.x);
  box.y = CLAMP (box.y, room.y, room.y + room.height - size.y);

  const EspPoint from = esp_box_centre (esp_copy_get_strip_box (drawing, place));
  EspPoint rim = from, centre = esp_box_centre (box);

  esp_scene_set_group (scene, "opened");
  if (esp_box_cut_line (esp_box_grow (own, 2), &rim, &centre))
    esp_scene_add_line (scene, centre, esp_box_centre (box), (EspInk){ 0, view->palette->accent, 2 });
  esp_scene_add_box (scene, box, 6, (EspInk){ view->palette->paper });
  esp_scene_append (scene, card, (EspTransform){ 1, { box.x, box.y } });
}

void
esp_copies_add_legend (EspScene *scene, const EspPalette *palette, double *x, const char *name,
                       EspStrip strip, EspBox box)
{
  const EspStrip cut = box.width > 0 ? esp_copy_cut_strip (strip, box) : strip;
  const guint shown = esp_strip_count_columns (&cut) * MAX (cut.rows, 1);
  g_autofree char *note = g_strdup_printf (_ ("the first %u of %zu numbers"), shown, strip.count);

  esp_legend_add_named_scale (scene, palette, x, name, strip.range);
  if (shown < strip.count)
    esp_legend_add_text (scene, palette, x, note);
}
