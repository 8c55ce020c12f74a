/* The Decoding view: a copy of g at every node, which splits a code into a label and the codes of the
 * children. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/network/copies.h"
#include "scene/network/decoding-figures.h"
#include "scene/tree/words.h"

#define PADDING 6.0
#define STRIP 11.0
#define BAR_ROW 14.5
#define TEST_HEIGHT 16.0
#define N_BARS 3
#define CARD_HEIGHT (2 * PADDING + STRIP + N_BARS * BAR_ROW + TEST_HEIGHT + 9)
#define ENDLESS_NODES 10U

typedef struct
{
  EspFigure figure;
  EspSubject *subject;
  const EspDecoding *decoding;
  EspTree tree;
  EspTreeStyle style;
  EspDrawing drawing;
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

static EspPoint
measure (gconstpointer data, guint node, guint level)
{
  const Decoder *self = data;

  if (level != ESP_COPY_LARGE)
    return esp_copy_measure (&self->tree, node, level);

  g_autofree char *label = esp_words_for_label (&self->tree, node);
  return (EspPoint){ MAX (MAX (132, 26.0 * self->decoding->decoder->alphabet->fan_out),
                          (esp_type_measure (label, ESP_TYPE_SIZE, ESP_FACE_BOLD) + 4) / 0.42),
                     CARD_HEIGHT };
}

static EspBox
code_box (EspBox cell)
{
  return (EspBox){ cell.x + PADDING + 13, cell.y + PADDING, cell.width - 2 * PADDING - 13, STRIP };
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
               room = cell.width - 2 * PADDING - names - 29;
  g_autofree char *label = esp_words_for_label (&self->tree, node);

  for (guint i = 0; i < MIN (step->n_candidates, N_BARS); i++)
    {
      const double y = cell.y + PADDING + STRIP + 4 + (i + 0.5) * BAR_ROW + (i > 0),
                   share = CLAMP (step->scores[i] / MAX (step->scores[0], 1), 0, 1);
      const EspColor color = esp_color_fade (i == 0 ? palette->ink : palette->muted, fill);

      esp_scene_add_text_within (
          scene, i == 0 && *label != 0 ? label : name_of (self->decoding, step->candidates[i]),
          (EspPoint){ left + names - 5, y },
          (EspType){ i == 0 ? ESP_TYPE_SIZE : ESP_SMALL_TYPE_SIZE, color, 1,
                     i == 0 ? ESP_FACE_BOLD : ESP_FACE_PLAIN },
          names - 3);
      esp_scene_add_box (scene, (EspBox){ left + names, y - 3.5, MAX (room * share * fill, 0.6), 7 }, 0,
                         (EspInk){ i == 0 ? palette->muted : palette->line });
      esp_scene_add_text (
          scene, esp_numeral_fixed (step->scores[i], fabsf (step->scores[i]) < 10 ? 2 : 0).text,
          (EspPoint){ cell.x + cell.width - PADDING + 2, y }, (EspType){ ESP_SMALL_TYPE_SIZE, color, 1 });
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
                                               box.width > 50 ? esp_numeral_fixed (evidence, 2).text : "");

      esp_scene_add_box (
          scene, box, 3,
          (EspInk){ goes_on ? esp_color_fade (color, 0.14) : 0, esp_color_fade (color, 0.7), 0.7, !goes_on });
      esp_scene_add_text_within (scene, g_strchomp (text), esp_box_centre (box),
                                 (EspType){ ESP_SMALL_TYPE_SIZE, color, 0.5 }, box.width);
    }
}

static EspCopy
copy_of (const Decoder *self, const EspView *view, guint node)
{
  const guint step = self->decoding->step_of[node];

  return (EspCopy){ { ESP_REF_DECODED, node },
                    code_of (self, step_at (self->decoding, node)),
                    esp_ease (esp_view_get_progress (view, step), step > 0 ? ESP_TRAVEL_TIME : 0, 1),
                    esp_view_is_at (view, step, self->figure.n_steps) };
}

static void
draw_card (const Decoder *self, EspScene *scene, const EspView *view, guint node, EspBox box)
{
  const EspCopy copy = copy_of (self, view, node);
  const EspStrip code = esp_copy_cut_strip (copy.strip, code_box (box));

  esp_copy_draw_frame (&copy, scene, view, box);
  esp_scene_add_text (scene, "g", (EspPoint){ box.x + PADDING, box.y + PADDING + 4 },
                      (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0, ESP_FACE_ITALIC });
  esp_scene_add_hit (scene, (EspBox){ box.x + 2, box.y + 2, 15, 17 }, esp_ref_for_letter ('g'));
  esp_strip_draw (&code, scene, view, code_box (box), copy.fill > 0 || self->decoding->step_of[node] == 0);
  if (copy.fill <= 0)
    return;
  draw_candidates (self, scene, view->palette, node, box, copy.fill);
  draw_tests (self, scene, view->palette, node, box, copy.fill);
}

/* A copy appears only when its step begins, since nothing is known of it before. */
static gboolean
has_appeared (const Decoder *self, const EspView *view, guint place)
{
  const guint step = self->decoding->step_of[self->drawing.outline.occupants[place].node];

  return step == 0 || esp_view_get_progress (view, step) > 0;
}

static void
draw_link (const Decoder *self, EspScene *scene, const EspView *view, guint place)
{
  const EspCopy copy = copy_of (self, view, self->drawing.outline.occupants[place].node);

  if (has_appeared (self, view, place))
    esp_drawing_draw_edge (&self->drawing, scene, view->palette, place,
                           (EspInk){ 0, copy.active ? view->palette->accent : view->palette->line, 1.2 },
                           self->drawing.detail.boxed ? ESP_TIP_AT_CHILD : ESP_TIP_NONE);
}

static void
draw_copy (const Decoder *self, EspScene *scene, const EspView *view, guint place)
{
  const guint node = self->drawing.outline.occupants[place].node;
  const EspCopy copy = copy_of (self, view, node);

  if (!has_appeared (self, view, place))
    return;
  if (self->drawing.level != ESP_COPY_LARGE)
    esp_copy_draw (&copy, scene, view, &self->drawing, place);
  else
    {
      draw_card (self, scene, view, node, esp_drawing_get_part (&self->drawing, place, ESP_SEAT_MARK));
      if (view->time > self->figure.n_steps - 0.5)
        esp_drawing_draw_label (&self->drawing, scene, view->palette, place, view->palette->ink);
    }
}

static void
draw_opened (const Decoder *self, EspScene *scene, const EspView *view, guint node)
{
  const EspPoint size = measure (self, node, ESP_COPY_LARGE);
  g_autoptr (EspScene) card = esp_scene_new ();

  esp_scene_set_group (card, "opened");
  draw_card (self, card, view, node, (EspBox){ 0, 0, size.x, size.y });
  esp_copy_open (card, size, scene, view, &self->drawing, self->drawing.outline.place_of[node], FALSE);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Decoder *self = (const Decoder *) figure;
  const EspOutline *outline = &self->drawing.outline;

  esp_scene_set_group (scene, "links");
  if (outline->count > ESP_MAX_FITTED_NODES
      && esp_layout_is_sketched (outline->count, view->scale, ESP_COPY_SKETCH_SCALE))
    {
      esp_layout_sketch (outline->places, outline->count, scene, view);
      return;
    }
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, view->visible);)
    draw_link (self, scene, view, i);
  esp_scene_set_group (scene, "cells");
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, view->visible);)
    if (esp_box_meets (outline->places[i].box, view->visible))
      draw_copy (self, scene, view, i);
  if (view->time <= 0 || view->time >= figure->n_steps)
    return;

  const guint step = (guint) ceil (view->time) - 1, node = esp_decoding_get_step (self->decoding, step)->node;
  if (outline->occupants[outline->place_of[node]].node != node)
    return;
  esp_scene_set_group (scene, "travelling");
  esp_copy_draw_on_edge (copy_of (self, view, node).strip, scene, view, &self->drawing,
                         outline->place_of[node], esp_ease (view->time - step, 0, ESP_TRAVEL_TIME));
  if (self->drawing.level != ESP_COPY_LARGE)
    draw_opened (self, scene, view, node);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Decoder *self = (const Decoder *) figure;
  const EspDecoder *decoder = self->decoding->decoder;
  g_autofree char *note =
      g_strdup_printf (_ ("bars show %s; ↓ is a child: %s > %s"), decoder->score_name, decoder->evidence_name,
                       esp_numeral_rounded (decoder->threshold, 2).text);
  const guint root = self->drawing.outline.count - 1;
  double x = 0;

  if (!self->decoding->stopped)
    x = 12
        + esp_scene_add_text (scene, _ ("Did not stop"), (EspPoint){ 0 },
                              (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->bad, 0, ESP_FACE_BOLD });
  esp_copies_add_legend (scene, view->palette, &x, _ ("the code that g reads"),
                         code_of (self, step_at (self->decoding, esp_tree_root (&self->tree))),
                         self->drawing.level == ESP_COPY_LARGE
                             ? code_box (self->drawing.outline.places[root].box)
                             : esp_copy_get_strip_box (&self->drawing, root));
  if (self->drawing.level == ESP_COPY_LARGE)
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
    return g_strdup_printf (_ ("g finds the label “%s”; the stop test says that it has no children"), name);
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
  const EspSubject *subject = ((const Decoder *) figure)->subject;

  return ref.kind == ESP_REF_ITEM ? esp_words_for_ref (subject->trace, ref)
                                  : esp_words_for_decoded (subject, ref);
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
    *box = self->drawing.outline.places[self->drawing.outline.place_of[ref.node]].box;
  return found;
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const EspRef node = { from.kind == ESP_REF_DECODED ? ESP_REF_NODE : ESP_REF_NONE, from.node };

  return step == ESP_MOVE_OUT
             ? (EspRef){ 0 }
             : (EspRef){ ESP_REF_DECODED,
                         esp_outline_move (&((const Decoder *) figure)->drawing.outline, node, step).node };
}

static void
clear (EspFigure *figure)
{
  esp_drawing_clear (&((Decoder *) figure)->drawing);
  esp_subject_unref (((Decoder *) figure)->subject);
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear, fit };

static EspFigure *
lay_out (const EspSubject *subject, const EspTreeStyle *style, const EspRoom *room)
{
  Decoder *self = esp_figure_new (&kind, sizeof (Decoder));
  const EspNet *net = subject->trace->net;
  EspDetail details[ESP_N_COPY_LEVELS];

  self->subject = esp_subject_ref (subject);
  self->decoding = subject->decoding;
  self->tree = esp_dataset_get_tree (self->decoding->tree, 0);
  self->style = *style;
  self->range = subject->trace->ranges[net->output != NULL ? net->answer_bank : net->code_bank];
  self->figure.n_steps = esp_decoding_count_shown (subject, &self->style);
  esp_copies_list_details (details, (EspPoint){ 0 });
  esp_drawing_init (&self->drawing, &self->tree,
                    &(EspDrawingPlan){ details, ESP_N_COPY_LEVELS, measure, self, TRUE, TRUE }, &self->style,
                    room);
  esp_drawing_describe (&self->drawing, &self->figure);
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  const Decoder *self = (const Decoder *) figure;

  return esp_drawing_is_worth_fitting (&self->tree, room) ? lay_out (self->subject, &self->style, room)
                                                          : esp_figure_ref (figure);
}

EspFigure *
esp_decoder_figure_new (const EspSubject *subject, const EspTreeStyle *style)
{
  return lay_out (subject, style, &(EspRoom){ 0 });
}
