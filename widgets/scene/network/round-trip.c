/* The decoded tree beside the one that it should be. */
#include <glib/gi18n.h>
#include <string.h>

#include "scene/core/marks.h"
#include "scene/network/decoding-figures.h"
#include "scene/tree/drawing.h"
#include "scene/tree/tree-figure.h"
#include "scene/tree/words.h"

#define TITLE_HEIGHT 20.0
#define GAP 14.0

typedef struct
{
  EspFigure *figure;
  const char *title;
  EspBox box;
  EspRefKind kind;
} Side;

enum
{
  INPUT,
  WANTED,
  DECODED,
  N_SIDES
};

typedef struct
{
  EspFigure figure;
  EspSubject *subject;
  Side sides[N_SIDES]; /* only the last is always there */
  guint n_differences;
} RoundTrip;

static gboolean
same_label (const EspAlphabet *alphabet, const EspTree *a, guint i, const EspTree *b, guint j)
{
  if (strcmp (esp_tree_get_symbol (a, i), esp_tree_get_symbol (b, j)) != 0)
    return FALSE;
  for (guint v = 0; v < MIN (a->nodes[i].n_values, b->nodes[j].n_values); v++)
    if (!(fabs (esp_tree_get_values (a, i)[v] - esp_tree_get_values (b, j)[v])
          <= ESP_VALUE_TOLERANCE * alphabet->scalings[v].scale))
      return FALSE;
  return TRUE;
}

/* Flags each node of @tree that @other lacks at the same path, or has with another label. Returns how many
 * of them @other lacks; and adds those with another label to @n_changed. */
static guint
flag_differences (const EspAlphabet *alphabet, const EspTree *tree, const EspTree *other, EspNodeMark *marks,
                  guint *n_changed)
{
  g_autofree guint *twins = g_new (guint, tree->n_nodes);
  guint n_lacking = 0;

  for (guint node = tree->n_nodes; node-- > 0;)
    {
      const guint parent = tree->nodes[node].parent;

      twins[node] = parent == ESP_NONE ? esp_tree_root (other)
                    : twins[parent] == ESP_NONE
                        ? ESP_NONE
                        : esp_tree_get_child (other, twins[parent], tree->nodes[node].slot);
      marks[node].flagged = twins[node] == ESP_NONE || !same_label (alphabet, tree, node, other, twins[node]);
      *(twins[node] == ESP_NONE ? &n_lacking : n_changed) += marks[node].flagged;
    }
  return n_lacking;
}

static EspTransform
transform_of (const Side *side)
{
  const EspBox bounds = side->figure->bounds;

  return (EspTransform){ 1,
                         { side->box.x + (side->box.width - bounds.width) / 2 - bounds.x,
                           side->box.y + TITLE_HEIGHT - bounds.y } };
}

static EspRef
into_side (const Side *side, EspRef ref)
{
  if (side->kind == ESP_REF_NODE)
    return ref;
  return ref.kind == side->kind && ref.kind != ESP_REF_NONE ? (EspRef){ ESP_REF_NODE, ref.node }
                                                            : (EspRef){ 0 };
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const RoundTrip *self = (const RoundTrip *) figure;

  for (const Side *side = self->sides; side < self->sides + N_SIDES; side++)
    {
      if (side->figure == NULL)
        continue;

      const EspView inner = { view->palette,
                              view->time,
                              view->scale,
                              esp_transform_box (esp_transform_invert (transform_of (side)), view->visible),
                              into_side (side, view->selected),
                              into_side (side, view->hovered),
                              view->magnification };
      g_autoptr (EspScene) part = esp_figure_draw (side->figure, &inner);

      if (side->kind != ESP_REF_NODE)
        esp_scene_rename_nodes (part, side->kind);
      esp_scene_append (scene, part, transform_of (side));
      esp_scene_set_group (scene, "titles");
      esp_scene_add_text (scene, side->title,
                          (EspPoint){ side->box.x + side->box.width / 2, side->box.y + TITLE_HEIGHT / 2 - 2 },
                          (EspType){ ESP_TYPE_SIZE, view->palette->muted, 0.5, ESP_FACE_BOLD });
    }
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const RoundTrip *self = (const RoundTrip *) figure;
  const gboolean stopped = self->subject->decoding->stopped, same = stopped && self->n_differences == 0;
  g_autofree char *count = g_strdup_printf (
      ngettext ("%u node differs", "%u nodes differ", self->n_differences), self->n_differences);
  double x = 15;

  if ((self->sides[WANTED].figure == NULL && stopped) || view->time < figure->n_steps)
    return;
  esp_mark_verdict (scene, view->palette, (EspPoint){ 5, 0 }, 5, same);
  esp_legend_add_text (scene, view->palette, &x,
                       same      ? _ ("the same tree")
                       : stopped ? count
                                 : _ ("the decoder did not stop"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_decoding_step (((const RoundTrip *) figure)->subject, step);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const RoundTrip *self = (const RoundTrip *) figure;

  return ref.kind != ESP_REF_DECODED ? esp_words_for_ref (self->subject->trace, ref)
                                     : esp_words_for_decoded (self->subject, ref);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Side *side = &((const RoundTrip *) figure)->sides[DECODED];
  const EspRef to = side->figure->kind->move (side->figure, into_side (side, from), step);

  return step == ESP_MOVE_OUT ? (EspRef){ 0 } : (EspRef){ ESP_REF_DECODED, to.node };
}

static void
clear (EspFigure *figure)
{
  RoundTrip *self = (RoundTrip *) figure;

  for (guint i = 0; i < N_SIDES; i++)
    g_clear_pointer (&self->sides[i].figure, esp_figure_unref);
  esp_subject_unref (self->subject);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  const EspFigure *decoded = ((const RoundTrip *) figure)->sides[DECODED].figure;

  return (EspRef){ ESP_REF_DECODED, decoded->kind->focus (decoded, step).node };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Side *side = &((const RoundTrip *) figure)->sides[DECODED];

  if (!side->figure->kind->locate (side->figure, into_side (side, ref), box))
    return FALSE;
  *box = esp_transform_box (transform_of (side), *box);
  return TRUE;
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear, fit };

static Side
make_side (EspFigure *figure, const char *title, EspRefKind ref_kind)
{
  return (Side){ figure,
                 title,
                 { 0, 0, MAX (figure->bounds.width, esp_type_measure (title, ESP_TYPE_SIZE, ESP_FACE_BOLD)),
                   figure->bounds.height + TITLE_HEIGHT },
                 ref_kind };
}

static EspBox
line_up (RoundTrip *self, gboolean across)
{
  EspBox all = { 0 };

  for (Side *side = self->sides; side < self->sides + N_SIDES; side++)
    if (side->figure != NULL)
      {
        side->box.x = across ? all.width + (all.width > 0 ? GAP : 0) : -side->box.width / 2;
        side->box.y = across ? 0 : all.height + (all.height > 0 ? GAP / 2 : 0);
        all = esp_box_union (all, side->box);
      }
  return all;
}

/* Gives each side an equal share of the room. The decoded tree lies as the first one does. */
static EspFigure *
share_room (const RoundTrip *from, EspRoom room, gboolean across)
{
  RoundTrip *self = esp_figure_new (&kind, sizeof (RoundTrip));
  const guint count = 1 + (from->sides[INPUT].figure != NULL) + (from->sides[WANTED].figure != NULL);
  const guint columns = across ? count : 1, rows = across ? 1 : count;

  self->subject = esp_subject_ref (from->subject);
  self->figure.n_steps = from->figure.n_steps;
  self->n_differences = from->n_differences;
  room.width = room.width > 0 ? MAX ((room.width + GAP) / columns - GAP, 1) : 0;
  room.height = room.height > 0 ? MAX ((room.height + GAP / 2) / rows - GAP / 2 - TITLE_HEIGHT, 1) : 0;
  for (guint i = 0; i < N_SIDES; i++)
    if (from->sides[i].figure != NULL)
      {
        EspFigure *side = esp_figure_fit (from->sides[i].figure, &room);

        self->sides[i] = make_side (side, from->sides[i].title, from->sides[i].kind);
        self->figure.n_collapsed += side->n_collapsed;
        self->figure.orientation = side->orientation;
        if (!room.must_fit)
          room.orientation = side->orientation;
      }
  self->figure.bounds = line_up (self, across);
  return &self->figure;
}

/* Side by side, or one above the other: whichever hides less, and comes out larger. */
static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  g_autoptr (EspFigure) beside = share_room ((const RoundTrip *) figure, *room, TRUE);
  g_autoptr (EspFigure) stacked = share_room ((const RoundTrip *) figure, *room, FALSE);
  const double scale = esp_room_get_scale (room, beside->bounds);

  if (room->must_fit && room->width > 0 && beside->bounds.width > room->width)
    return g_steal_pointer (&stacked);
  if (beside->n_collapsed != stacked->n_collapsed)
    return beside->n_collapsed < stacked->n_collapsed ? g_steal_pointer (&beside)
                                                      : g_steal_pointer (&stacked);
  return scale >= 1 || scale >= esp_room_get_scale (room, stacked->bounds) ? g_steal_pointer (&beside)
                                                                           : g_steal_pointer (&stacked);
}

EspFigure *
esp_round_trip_figure_new (const EspSubject *subject, const EspTreeStyle *style)
{
  RoundTrip *self = esp_figure_new (&kind, sizeof (RoundTrip));
  const EspDecoding *decoding = subject->decoding;
  const EspTree decoded = esp_dataset_get_tree (decoding->tree, 0), *wanted = &subject->wanted;
  const gboolean comes_back = subject->trace->net->output == NULL;
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, decoded.n_nodes);
  g_autofree EspNodeMark *wanted_marks = g_new0 (EspNodeMark, wanted->n_nodes);

  EspTreeStyle limited = *style;
  self->subject = esp_subject_ref (subject);
  self->figure.n_steps = esp_decoding_count_shown (subject, &limited);
  for (guint node = 0; node < decoded.n_nodes; node++)
    marks[node].step = MIN (decoding->step_of[node] + 1, self->figure.n_steps);
  if (wanted->n_nodes > 0)
    {
      guint n_changed = 0;
      const guint n_lacking =
          flag_differences (decoding->decoder->alphabet, &decoded, wanted, marks, &n_changed)
          + flag_differences (decoding->decoder->alphabet, wanted, &decoded, wanted_marks, &n_changed);

      self->n_differences = n_lacking + n_changed / 2;
      self->sides[WANTED] =
          make_side (esp_tree_figure_new (wanted, wanted_marks, style),
                     comes_back ? _ ("Original") : _ ("Target"), comes_back ? ESP_REF_NODE : ESP_REF_NONE);
    }
  self->sides[DECODED] =
      make_side (esp_tree_figure_new (&decoded, marks, &limited), _ ("Decoded"), ESP_REF_DECODED);
  if (!comes_back)
    self->sides[INPUT] =
        make_side (esp_tree_figure_new (&subject->trace->tree, NULL, style), _ ("Input"), ESP_REF_NODE);
  self->figure.bounds = line_up (self, TRUE);
  return &self->figure;
}
