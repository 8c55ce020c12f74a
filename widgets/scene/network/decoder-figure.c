#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/network/decoding-figures.h"
#include "scene/network/network-figures.h"
#include "scene/tree/words.h"

#define PADDING 6.0
#define STRIP 9.0
#define BAR_ROW 13.0
#define TEST_HEIGHT 13.0
#define N_BARS 3
#define HIDDEN_HEIGHT 34.0
#define ENDLESS_NODES 10U
#define PLAIN_SCALE 0.5
#define SKETCH_SCALE 0.07

typedef struct
{
  EspFigure figure;
  EspSubject *subject;
  const EspDecoding *decoding;
  EspTree tree;
  EspOutline outline;
  float range;
} Decoder;

static const EspDecodingStep *
step_at (const EspDecoding *decoding, guint node)
{
  return esp_decoding_get_step (decoding, decoding->step_of[node]);
}

static double
evidence_of (const EspDecoding *decoding, const EspDecodingStep *step, guint slot)
{
  return esp_decoding_get_floats (decoding, step->evidence)[slot];
}

static const char *
name_of (const EspDecoding *decoding, guint symbol)
{
  const char *name = esp_alphabet_get_symbol (decoding->decoder->alphabet, symbol);

  return *name != 0 ? name : "( )";
}

static EspStrip
code_of (const Decoder *self, const EspDecodingStep *step)
{
  return (EspStrip){ esp_decoding_get_floats (self->decoding, step->code), step->width, self->range,
                     .limit = esp_strip_get_limit (self->subject->trace->net) };
}

static EspBox
cell_of (const Decoder *self, guint place)
{
  EspBox box = self->outline.places[place].box;

  box.height -= self->outline.occupants[place].collapsed ? HIDDEN_HEIGHT : 0;
  return box;
}

static EspBox
code_box (EspBox cell)
{
  return (EspBox){ cell.x + PADDING + 10, cell.y + PADDING, cell.width - 2 * PADDING - 10, STRIP };
}

static EspBox
test_box (const Decoder *self, EspBox cell, guint slot)
{
  const double pitch = (cell.width - 2 * PADDING + 4) / self->decoding->decoder->alphabet->fan_out;

  return (EspBox){ cell.x + PADDING + slot * pitch, cell.y + cell.height - PADDING - TEST_HEIGHT, pitch - 4,
                   TEST_HEIGHT };
}

static void
draw_candidates (const Decoder *self, EspScene *scene, const EspPalette *palette, guint node, EspBox cell,
                 double fill)
{
  const EspDecodingStep *step = step_at (self->decoding, node);
  const double left = cell.x + PADDING, names = 0.42 * cell.width,
               room = cell.width - 2 * PADDING - names - 24;
  g_autofree char *label = esp_words_for_label (&self->tree, node);

  for (guint i = 0; i < MIN (step->n_candidates, N_BARS); i++)
    {
      const double y = cell.y + PADDING + STRIP + 4 + (i + 0.5) * BAR_ROW + (i > 0),
                   share = CLAMP (step->scores[i] / MAX (step->scores[0], 1), 0, 1);
      const EspColor color = esp_color_fade (i == 0 ? palette->ink : palette->muted, fill);

      esp_scene_add_text_within (
          scene, i == 0 && *label != 0 ? label : name_of (self->decoding, step->candidates[i]),
          (EspPoint){ left + names - 5, y },
          (EspType){ i == 0 ? ESP_TYPE_SIZE : 9.5, color, 1, i == 0 ? ESP_FACE_BOLD : ESP_FACE_PLAIN },
          names - 3);
      esp_scene_add_box (scene, (EspBox){ left + names, y - 3.5, MAX (room * share * fill, 0.6), 7 }, 0,
                         (EspInk){ i == 0 ? esp_palette_class (palette, 0) : palette->line });
      esp_scene_add_text (scene,
                          esp_numeral_fixed (step->scores[i], fabsf (step->scores[i]) < 10 ? 2 : 0).text,
                          (EspPoint){ cell.x + cell.width - PADDING + 2, y }, (EspType){ 8.5, color, 1 });
    }
}

static void
draw_tests (const Decoder *self, EspScene *scene, const EspPalette *palette, guint node, EspBox cell,
            double fill)
{
  const EspDecoder *decoder = self->decoding->decoder;

  for (guint slot = 0; slot < decoder->alphabet->fan_out; slot++)
    {
      const double evidence = evidence_of (self->decoding, step_at (self->decoding, node), slot);
      const gboolean goes_on = evidence > decoder->threshold,
                     cut = goes_on && esp_tree_get_child (&self->tree, node, slot) == ESP_NONE;
      const EspBox box = test_box (self, cell, slot);
      const EspColor color = esp_color_fade (cut       ? palette->bad
                                             : goes_on ? palette->good
                                                       : palette->muted,
                                             fill);
      g_autofree char *text = g_strdup_printf ("%s %s",
                                               cut       ? "…"
                                               : goes_on ? "↓"
                                                         : "nil",
                                               box.width > 36 ? esp_numeral_fixed (evidence, 2).text : "");

      esp_scene_add_box (
          scene, box, 3,
          (EspInk){ goes_on ? esp_color_fade (color, 0.14) : 0, esp_color_fade (color, 0.7), 0.7, !goes_on });
      esp_scene_add_text_within (scene, g_strchomp (text), esp_box_centre (box), (EspType){ 9, color, 0.5 },
                                 box.width);
    }
}

static void
draw_cell (const Decoder *self, EspScene *scene, const EspView *view, guint place)
{
  const EspPalette *palette = view->palette;
  const guint node = self->outline.occupants[place].node, step = self->decoding->step_of[node];
  const EspRef ref = { ESP_REF_DECODED, node };
  const EspBox box = cell_of (self, place);
  const EspStrip code = code_of (self, step_at (self->decoding, node));
  const double progress = esp_view_get_progress (view, step),
               fill = esp_ease (progress, step > 0 ? ESP_TRAVEL_TIME : 0, 1);
  const gboolean marked =
                     esp_view_is_at (view, step, self->figure.n_steps) || esp_ref_equal (view->selected, ref),
                 arrived = step == 0 || progress >= ESP_TRAVEL_TIME;

  if (step > 0 && progress <= 0)
    return;
  esp_scene_add_box (scene, box, 7,
                     (EspInk){ palette->panel,
                               marked || esp_ref_equal (view->hovered, ref) ? palette->accent : palette->line,
                               (marked ? 2.2 : 1) / MAX (view->scale, 1) });
  esp_scene_add_hit (scene, box, ref);
  if (self->outline.occupants[place].collapsed && view->time > self->figure.n_steps - 0.5)
    esp_outline_draw_hidden (&self->outline, scene, palette,
                             (EspBox){ box.x + box.width / 2 - 30, box.y + box.height, 60, HIDDEN_HEIGHT },
                             self->tree.nodes[node].size - 1);
  if (view->scale < PLAIN_SCALE)
    {
      g_autofree char *label = esp_words_for_label (&self->tree, node);

      esp_strip_draw (&code, scene, view,
                      (EspBox){ box.x + PADDING, box.y + PADDING, box.width - 2 * PADDING, 26 }, arrived);
      esp_scene_add_text_within (scene, label, esp_box_at (box, 0.5, 0.7),
                                 (EspType){ 28, esp_color_fade (palette->ink, fill), 0.5 }, box.width);
      return;
    }
  esp_scene_add_text (scene, "g", (EspPoint){ box.x + PADDING, box.y + PADDING + 3 },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0, ESP_FACE_ITALIC });
  esp_strip_draw (&code, scene, view, code_box (box), arrived);
  if (fill <= 0)
    return;
  draw_candidates (self, scene, palette, node, box, fill);
  draw_tests (self, scene, palette, node, box, fill);
}

static void
draw_link (const Decoder *self, EspScene *scene, const EspView *view, guint place, gboolean travelling)
{
  const guint node = self->outline.occupants[place].node, step = self->decoding->step_of[node];
  const EspBox above = self->outline.places[self->outline.places[place].parent].box,
               box = self->outline.places[place].box;
  const EspPoint start = { esp_box_centre (test_box (self, above, self->tree.nodes[node].slot)).x,
                           above.y + above.height },
                 end = esp_box_at (box, 0.5, 0);
  const EspPoint curve[] = { start,
                             { start.x, start.y + 0.6 * (end.y - start.y) },
                             { end.x, start.y + 0.15 * (end.y - start.y) },
                             { end.x, end.y - 5 } };
  const double progress = esp_view_get_progress (view, step), share = esp_ease (progress, 0, ESP_TRAVEL_TIME);
  const EspColor color =
      esp_view_is_at (view, step, self->figure.n_steps) ? view->palette->accent : view->palette->line;

  if (!travelling && progress > 0)
    {
      esp_scene_add_path (scene, ESP_ITEM_CURVE, curve, 4, (EspInk){ 0, color, 1.3 });
      esp_scene_add_arrowhead (scene, curve[3], end, 6, color);
    }
  else if (travelling && progress > 0 && progress < ESP_TRAVEL_TIME)
    {
      const EspStrip code = code_of (self, step_at (self->decoding, node));
      const EspBox goal = code_box (box),
                   moving = esp_box_around (esp_point_mix (esp_curve_at (curve, share), esp_box_centre (goal),
                                                           share * share * share),
                                            goal.width * (0.5 + share / 2), STRIP);

      esp_scene_add_box (scene, esp_box_grow (moving, 2), 3,
                         (EspInk){ view->palette->paper, view->palette->accent, 1.5 });
      esp_strip_draw (&code, scene, view, moving, 1);
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Decoder *self = (const Decoder *) figure;
  const EspOutline *outline = &self->outline;

  esp_scene_set_group (scene, "cells");
  if (esp_layout_is_sketched (outline->count, view->scale, SKETCH_SCALE))
    {
      esp_layout_sketch (outline->places, outline->count, scene, view);
      return;
    }
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, view->visible);)
    {
      if (i + 1 < outline->count)
        draw_link (self, scene, view, i, FALSE);
      if (esp_box_meets (outline->places[i].box, view->visible))
        draw_cell (self, scene, view, i);
    }
  esp_scene_set_group (scene, "travelling");
  for (guint i = outline->count - 1; esp_layout_next_visible (outline->places, &i, view->visible);)
    draw_link (self, scene, view, i, TRUE);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Decoder *self = (const Decoder *) figure;
  const EspDecoder *decoder = self->decoding->decoder;
  g_autofree char *note =
      g_strdup_printf (_ ("bars: %s; ↓ if %s > %s"), decoder->score_name, decoder->evidence_name,
                       esp_numeral_rounded (decoder->threshold, 2).text);
  double x = 0;

  if (!self->decoding->stopped)
    x = 12
        + esp_scene_add_text (scene, _ ("Did not stop"), (EspPoint){ 0 },
                              (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->bad, 0, ESP_FACE_BOLD });
  esp_legend_add_scale (scene, view->palette, &x, self->range);
  esp_legend_add_text (scene, view->palette, &x, note);
}

guint
esp_decoding_count_shown (const EspSubject *subject, EspTreeStyle *style)
{
  const EspDecoding *decoding = subject->decoding;
  const EspTree *wanted = &subject->wanted;
  const guint most = MAX (ENDLESS_NODES, wanted->n_nodes),
              deepest =
                  wanted->n_nodes > 0 ? wanted->nodes[esp_tree_root (wanted)].height + 1 : ENDLESS_NODES / 2;
  guint count = 0;

  if (decoding->stopped || decoding->steps->len <= most)
    return decoding->steps->len;

  const guint depth = CLAMP (esp_decoding_get_step (decoding, most)->depth, 1, deepest);
  while (esp_decoding_get_step (decoding, count)->depth < depth)
    count++;
  style->max_depth = style->max_depth > 0 ? MIN (style->max_depth, depth) : depth;
  return count + 1;
}

char *
esp_words_for_decoding_step (const EspSubject *subject, guint step)
{
  const EspDecoding *decoding = subject->decoding;

  if (step == 0)
    return g_strdup (_ ("The decoder g has nothing but this code"));
  if (!decoding->stopped && step == esp_decoding_count_shown (subject, &(EspTreeStyle){ 0 }))
    return g_strdup_printf (_ ("The decoder did not stop: it was cut off after %u nodes"),
                            decoding->steps->len);

  const EspDecodingStep *at = esp_decoding_get_step (decoding, step - 1);
  g_autofree char *name = esp_shorten (name_of (decoding, at->candidates[0]), 24);
  guint n_children = 0;

  for (guint slot = 0; slot < decoding->decoder->alphabet->fan_out; slot++)
    n_children += evidence_of (decoding, at, slot) > decoding->decoder->threshold;
  if (n_children == 0)
    return g_strdup_printf (_ ("g finds the label “%s”; the stop test says that all below it is nil"), name);
  return g_strdup_printf (ngettext ("g splits the code into the label “%s” and the code of %u child",
                                    "g splits the code into the label “%s” and the codes of %u children",
                                    n_children),
                          name, n_children);
}

char *
esp_words_for_decoded (const EspSubject *subject, EspRef ref)
{
  const EspDecoding *decoding = subject->decoding;

  if (ref.kind != ESP_REF_DECODED || decoding == NULL || ref.node >= decoding->steps->len)
    return NULL;

  const EspDecodingStep *step = step_at (decoding, ref.node);
  GString *text = g_string_new (NULL);
  for (guint i = 0; i < step->n_candidates; i++)
    g_string_append_printf (text, _ ("%s of “%s”: %s\n"), decoding->decoder->score_name,
                            name_of (decoding, step->candidates[i]),
                            esp_numeral_fixed (step->scores[i], 3).text);
  for (guint slot = 0; slot < MIN (decoding->decoder->alphabet->fan_out, 8); slot++)
    g_string_append_printf (text, _ ("%s at child %u: %s\n"), decoding->decoder->evidence_name, slot + 1,
                            esp_numeral_fixed (evidence_of (decoding, step, slot), 3).text);
  return g_strchomp (g_string_free (text, FALSE));
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_decoding_step (((const Decoder *) figure)->subject, step);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  return esp_words_for_decoded (((const Decoder *) figure)->subject, ref);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  return (EspRef){ ESP_REF_DECODED,
                   esp_decoding_get_step (((const Decoder *) figure)->decoding, MAX (step, 1) - 1)->node };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Decoder *self = (const Decoder *) figure;
  const gboolean found = ref.kind == ESP_REF_DECODED && ref.node < self->tree.n_nodes;

  if (found)
    *box = self->outline.places[self->outline.place_of[ref.node]].box;
  return found;
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const EspRef node = { from.kind == ESP_REF_DECODED ? ESP_REF_NODE : ESP_REF_NONE, from.node };

  return step == ESP_MOVE_OUT
             ? (EspRef){ 0 }
             : (EspRef){ ESP_REF_DECODED,
                         esp_outline_move (&((const Decoder *) figure)->outline, node, step).node };
}

static void
clear (EspFigure *figure)
{
  esp_outline_clear (&((Decoder *) figure)->outline);
  esp_subject_unref (((Decoder *) figure)->subject);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear };

EspFigure *
esp_decoder_figure_new (const EspSubject *subject, const EspTreeStyle *style)
{
  Decoder *self = esp_figure_new (&kind, sizeof (Decoder));
  const EspNet *net = subject->trace->net;
  const double width = MAX (124, 22.0 * subject->decoding->decoder->alphabet->fan_out);

  EspTreeStyle limited = *style;

  self->subject = esp_subject_ref (subject);
  self->decoding = subject->decoding;
  self->tree = esp_dataset_get_tree (self->decoding->tree, 0);
  self->range = subject->trace->ranges[net->output != NULL ? net->answer_bank : net->code_bank];
  self->figure.n_steps = esp_decoding_count_shown (subject, &limited);
  esp_outline_init (&self->outline, &self->tree, 0, limited.max_depth);
  self->outline.style = (EspLayoutStyle){ ESP_ROOT_ON_TOP, 12, 26 };
  for (guint i = 0; i < self->outline.count; i++)
    self->outline.places[i].box =
        (EspBox){ 0, 0, width,
                  2 * PADDING + STRIP + N_BARS * BAR_ROW + TEST_HEIGHT + 9
                      + (self->outline.occupants[i].collapsed ? HIDDEN_HEIGHT : 0) };
  self->figure.bounds =
      esp_box_grow (esp_layout_arrange (self->outline.places, self->outline.count, &self->outline.style), 4);
  return &self->figure;
}
