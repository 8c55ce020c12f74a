/* Step 1 finds the error at h. Each later step takes it into one copy of f, from the root down, and moves
 * that copy's share into the sum. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/insight/gradient-sum.h"
#include "scene/insight/insight-figures.h"
#include "scene/network/copies.h"
#include "scene/plot/curves.h"
#include "scene/tree/tree-figure.h"
#include "scene/tree/words.h"

#define CELL_WIDTH 66.0
#define HEAD_SIZE ((EspPoint){ 156, 50 })
#define SUM_GAP 16.0

/* Within a step: the error has arrived, and the share sets off. */
#define ARRIVAL 0.45
#define DEPARTURE 0.58

typedef struct
{
  EspFigure figure;
  EspFigure *origin; /* (nullable): the first layout of this picture, which owns @backward and @sum */
  EspBackward *backward;
  const EspTrace *trace;
  EspTreeStyle style;
  EspDrawing drawing;
  EspGradientSum sum;
  EspTransform to_sum;
  float range;
  double largest; /* size at a node */
} Backward;

static guint
step_of (const Backward *self, guint node)
{
  return self->trace->tree.n_nodes - esp_trace_get_row (self->trace, node);
}

static guint
node_at (const Backward *self, guint step)
{
  return self->trace->nodes[self->trace->tree.n_nodes - step];
}

static EspPoint
measure (gconstpointer data, guint node, guint level)
{
  const Backward *self = data;
  const EspPoint size = esp_copy_measure (&self->trace->tree, node, MAX (level, ESP_COPY_BOX));

  return level == ESP_COPY_LARGE ? (EspPoint){ MAX (size.x, CELL_WIDTH), size.y + 14 } : size;
}

static EspStrip
strip_of (const Backward *self, guint node)
{
  const EspSpan deltas = esp_backward_get_deltas (self->backward, node, self->sum.bank);

  return (EspStrip){ deltas.values, deltas.width, self->range, .limit = 32 };
}

/* It is as thick as the error that it carries is large. */
static void
draw_link (const Backward *self, EspScene *scene, const EspView *view, guint place)
{
  const guint node = self->drawing.outline.occupants[place].node, step = step_of (self, node);
  const gboolean reached = esp_view_get_progress (view, step) > 0;
  const double size = sqrt (fmin (esp_backward_get_size (self->backward, node) / self->largest, 1));
  const EspColor color = esp_view_is_at (view, step, self->figure.n_steps) ? view->palette->accent
                         : reached                                         ? view->palette->muted
                                   : esp_color_mix (view->palette->grid, view->palette->line, 0.45);

  esp_drawing_draw_edge (
      &self->drawing, scene, view->palette, place,
      (EspInk){ 0, color, 0.7 + (reached ? (self->drawing.detail.boxed ? 3.5 : 2.3) * size : 0) },
      reached && (self->drawing.detail.boxed || self->drawing.look == ESP_LOOK_SEQUENCE) ? ESP_TIP_AT_CHILD
                                                                                         : ESP_TIP_NONE);
}

static EspPoint
share_at (const Backward *self, guint place)
{
  const EspBox box = esp_drawing_get_part (&self->drawing, place, ESP_SEAT_MARK);

  return (EspPoint){ box.x + box.width / 2,
                     box.y + box.height - (self->drawing.detail.boxed ? 10 : box.height / 2) };
}

static void
draw_copy (const Backward *self, EspScene *scene, const EspView *view, guint place, const EspSynapse *synapse)
{
  const guint node = self->drawing.outline.occupants[place].node, step = step_of (self, node);
  const EspCopy copy = { { ESP_REF_NODE, node },
                         strip_of (self, node),
                         esp_view_get_progress (view, step) >= ARRIVAL,
                         esp_view_is_at (view, step, self->figure.n_steps) };

  esp_copy_draw (&copy, scene, view, &self->drawing, place);
  if (self->drawing.level != ESP_COPY_LARGE || copy.fill == 0
      || esp_view_get_least_type (view) > ESP_SMALL_TYPE_SIZE)
    return;

  g_autofree char *share = esp_gradient_sum_format (esp_backward_get_share (self->backward, synapse, node));
  esp_scene_add_text_within (scene, share, share_at (self, place),
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->accent, 0.5 }, CELL_WIDTH - 4);
}

/* The small copy of the current step opens up: its whole error, and its share. */
static void
draw_opened (const Backward *self, EspScene *scene, const EspView *view, const EspSynapse *synapse)
{
  const guint step = (guint) ceil (view->time) - 1, node = node_at (self, step);
  const EspBox box = { 0, 0, 170, 58 }, numbers = { 8, 22, 154, 13 };
  const EspCopy copy = { { ESP_REF_NODE, node },
                         esp_copy_cut_strip (strip_of (self, node), numbers),
                         view->time - step >= ARRIVAL,
                         TRUE };
  g_autoptr (EspScene) card = esp_scene_new ();
  g_autofree char *name = esp_words_for_node (&self->trace->tree, node);
  g_autofree char *title = g_strdup_printf (_ ("error δ at %s"), name);
  g_autofree char *number = esp_gradient_sum_format (esp_backward_get_share (self->backward, synapse, node));
  g_autofree char *share = g_strdup_printf (_ ("its share: %s"), copy.fill > 0 ? number : "?");

  esp_scene_set_group (card, "opened");
  esp_copy_draw_frame (&copy, card, view, box);
  esp_scene_add_text_within (card, title, (EspPoint){ box.width / 2, 12 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 }, box.width - 8);
  esp_strip_draw (&copy.strip, card, view, numbers, copy.fill);
  esp_scene_add_text_within (card, share, (EspPoint){ box.width / 2, 46 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->accent, 0.5 }, box.width - 8);
  esp_copy_open (card, (EspPoint){ box.width, box.height }, scene, view, &self->drawing,
                 self->drawing.outline.place_of[node], self->drawing.across);
}

static char *
name_target (const Backward *self)
{
  const char *target = self->backward->supposed != NULL
                           ? self->backward->supposed
                           : esp_tree_get_target (&self->trace->tree, esp_tree_root (&self->trace->tree));

  return esp_words_for_target (self->trace, target, 30);
}

static void
draw_head (const Backward *self, EspScene *scene, const EspView *view)
{
  const EspBox box = self->drawing.head;
  const double fill = esp_ease (esp_view_get_progress (view, 0), 0.2, 0.9), size = ESP_SMALL_TYPE_SIZE;
  g_autofree char *answer = esp_words_for_final_answer (self->trace), *target = name_target (self);
  g_autofree char *says = g_strdup_printf (_ ("h: %s"), answer);
  g_autofree char *wanted = g_strdup_printf (
      self->backward->supposed != NULL ? _ ("supposed target: %s") : _ ("target: %s"), target);
  g_autofree char *error =
      g_strdup_printf (self->trace->net->schema.every_node ? _ ("error at all nodes: %s") : _ ("error: %s"),
                       esp_numeral_rounded (self->backward->loss, 2).text);

  esp_copy_draw_frame (
      &(EspCopy){ { ESP_REF_ITEM }, .fill = fill, esp_view_is_at (view, 0, self->figure.n_steps) }, scene,
      view, box);
  esp_scene_add_text_within (scene, says, esp_box_at (box, 0.5, 0.22),
                             (EspType){ 1.1 * size, view->palette->ink, 0.5, ESP_FACE_BOLD }, box.width - 8);
  esp_scene_add_text_within (scene, wanted, esp_box_at (box, 0.5, 0.52),
                             (EspType){ size, view->palette->muted, 0.5 }, box.width - 8);
  if (fill > 0)
    esp_scene_add_text_within (scene, error, esp_box_at (box, 0.5, 0.8),
                               (EspType){ size, esp_color_fade (view->palette->ink, fill), 0.5 },
                               box.width - 8);
}

/* First the error on its way in, and then the share on its way to @stair. */
static void
draw_travelling (const Backward *self, EspScene *scene, const EspView *view, const EspSynapse *synapse,
                 EspPoint stair)
{
  const guint step = (guint) floor (view->time), node = node_at (self, step),
              place = self->drawing.outline.place_of[node];
  const double progress = view->time - step, way = esp_ease (progress, DEPARTURE, 1);

  if (self->drawing.outline.occupants[place].node == node)
    esp_copy_draw_on_edge (strip_of (self, node), scene, view, &self->drawing, place,
                           esp_ease (progress, 0, ARRIVAL));
  if (way <= 0)
    return;

  g_autofree char *share = esp_gradient_sum_format (esp_backward_get_share (self->backward, synapse, node));
  const EspPoint at = esp_point_mix (share_at (self, place), stair, way);
  const double size = ESP_SMALL_TYPE_SIZE;

  esp_scene_add_box (scene,
                     esp_box_around (at, esp_type_measure (share, size, ESP_FACE_BOLD) + size, 1.6 * size),
                     size, (EspInk){ view->palette->paper, view->palette->accent, 1.5 });
  esp_scene_add_text (scene, share, at, (EspType){ size, view->palette->accent, 0.5, ESP_FACE_BOLD });
}

static EspPoint
draw_sum (const Backward *self, EspScene *scene, const EspView *view)
{
  g_autoptr (EspScene) part = esp_scene_new ();
  EspView inner = *view;

  inner.visible = esp_transform_box (esp_transform_invert (self->to_sum), view->visible);

  const EspPoint stair = esp_gradient_sum_draw (
      &self->sum, part, &inner, (guint) CLAMP (floor (view->time) - 1, 0, self->trace->tree.n_nodes));
  esp_scene_append (scene, part, self->to_sum);
  return esp_transform_point (self->to_sum, stair);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Backward *self = (const Backward *) figure;
  const EspOutline *outline = &self->drawing.outline;
  const EspBox visible = esp_box_grow (view->visible, 80);
  const gboolean sketched = outline->count > ESP_MAX_FITTED_NODES
                            && esp_layout_is_sketched (outline->count, view->scale, ESP_COPY_SKETCH_SCALE);
  EspSynapse synapse;

  esp_gradient_sum_choose (&self->sum, view->selected, &synapse);
  esp_scene_set_group (scene, "links");
  if (sketched)
    esp_layout_sketch (outline->places, outline->count, scene, view);
  for (guint i = outline->count; !sketched && esp_layout_next_visible (outline->places, &i, visible);)
    draw_link (self, scene, view, i);
  esp_scene_set_group (scene, "cells");
  for (guint i = outline->count; !sketched && esp_layout_next_visible (outline->places, &i, visible);)
    if (esp_box_meets (outline->places[i].box, visible))
      draw_copy (self, scene, view, i, &synapse);
  draw_head (self, scene, view);

  const EspPoint stair = draw_sum (self, scene, view);
  if (view->time <= 1 || view->time >= figure->n_steps)
    return;
  if (!self->drawing.detail.boxed)
    draw_opened (self, scene, view, &synapse);
  esp_scene_set_group (scene, "travelling");
  draw_travelling (self, scene, view, &synapse, stair);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Backward *self = (const Backward *) figure;
  double x = 0;

  esp_copies_add_legend (scene, view->palette, &x, _ ("error δ"), strip_of (self, 0),
                         esp_copy_get_strip_box (&self->drawing, 0));
  esp_legend_add_text (scene, view->palette, &x, _ ("share = δ × input"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Backward *self = (const Backward *) figure;
  g_autofree char *target = name_target (self);

  if (step == 0)
    return g_strdup (_ ("The network has answered; no error has been sent back yet"));
  if (step == 1)
    return g_strdup_printf (
        self->backward->supposed != NULL
            ? _ ("This tree has no target, so the error is measured against a made-up one, %s")
        : self->trace->net->schema.every_node
            ? _ ("The error says how far each node’s answer is from its target; the root’s is %s")
            : _ ("The error says how far the answer is from the target %s"),
        target);

  const guint node = node_at (self, step - 1);
  g_autofree char *name = esp_words_for_node (&self->trace->tree, node);
  if (step == figure->n_steps)
    return g_strdup_printf (
        _ ("%s adds the last share: the sum is the gradient, and the weights move against it"), name);
  return g_strdup_printf (
      step == 2 ? _ ("The error goes back through h into %s, whose copy of f adds the first share")
                : _ ("%s gets its error from its parent, and adds its share to the same weights"),
      name);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Backward *self = (const Backward *) figure;

  if (ref.kind == ESP_REF_ITEM)
    return caption (figure, 1);

  g_autofree char *what = esp_words_for_ref (self->trace, ref);
  if (what == NULL)
    return NULL;
  if (ref.kind == ESP_REF_WEIGHT)
    return g_strdup_printf (_ ("%s\nGradient: %s"), what,
                            esp_numeral_rounded (self->backward->gradient.values[ref.parameter], 3).text);
  return g_strdup_printf (_ ("%s\nSize of the error here: %s"), what,
                          esp_numeral_rounded (esp_backward_get_size (self->backward, ref.node), 3).text);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  return (EspRef){ ESP_REF_NODE, node_at ((const Backward *) figure, MAX (step, 2) - 1) };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Backward *self = (const Backward *) figure;

  if (!esp_outline_has (&self->drawing.outline, ref))
    return FALSE;
  *box = ref.kind == ESP_REF_WEIGHT
             ? esp_transform_box (self->to_sum, self->sum.box)
             : self->drawing.outline.places[self->drawing.outline.place_of[ref.node]].box;
  return TRUE;
}

/* Arrows go from copy to copy; or, inside the sum, from weight to weight. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Backward *self = (const Backward *) figure;
  const guint root = esp_tree_root (&self->trace->tree);
  EspSynapse at;

  if (step == ESP_MOVE_OUT)
    return (EspRef){ from.kind == ESP_REF_WEIGHT ? ESP_REF_NODE : ESP_REF_NONE,
                     from.kind == ESP_REF_WEIGHT ? root : 0 };
  if (step != ESP_MOVE_IN && from.kind != ESP_REF_WEIGHT)
    return esp_outline_move (&self->drawing.outline, from, step);
  esp_gradient_sum_choose (&self->sum, from, &at);

  const gsize unit = at.unit + (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP),
              input = at.input + (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT);
  return unit < esp_net_get_bank (self->trace->net, at.bank)->width
                 && input < esp_wire_count_inputs (at.wire, self->trace->net)
             ? (EspRef){ ESP_REF_WEIGHT, root, at.bank, unit, esp_wire_get_parameter (at.wire, unit, input) }
             : from;
}

static void
clear (EspFigure *figure)
{
  Backward *self = (Backward *) figure;

  esp_drawing_clear (&self->drawing);
  if (self->origin != NULL)
    {
      esp_figure_unref (self->origin);
      return;
    }
  esp_gradient_sum_clear (&self->sum);
  esp_backward_free (self->backward);
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear, fit };

static void
measure_errors (Backward *self)
{
  double largest = 0, squares = 0, count = 0;

  self->largest = G_MINDOUBLE;
  for (guint node = 0; node < self->trace->tree.n_nodes; node++)
    {
      const EspStrip strip = strip_of (self, node);

      self->largest = fmax (self->largest, esp_backward_get_size (self->backward, node));
      for (gsize i = 0; i < strip.count; i++, count++)
        {
          largest = fmax (largest, fabsf (strip.values[i]));
          squares += (double) strip.values[i] * strip.values[i];
        }
    }
  self->range = (float) esp_round_up (fmin (0.4 * largest, sqrt (squares / count)));
}

/* Lays the tree out in what the sum leaves of the room. Returns: how good that is; more is better. */
static double
arrange_around_sum (Backward *self, const EspRoom *room, gboolean beside)
{
  const EspBox own = self->sum.box;
  EspDetail details[ESP_N_COPY_LEVELS];
  EspRoom left = *room;

  left.width = beside && room->width > 0 ? MAX (room->width - own.width - SUM_GAP - 2, 1) : room->width;
  left.height = !beside && room->height > 0 ? MAX (room->height - own.height - SUM_GAP - 2, 1) : room->height;
  esp_copies_list_details (details, HEAD_SIZE);
  esp_drawing_clear (&self->drawing);
  esp_drawing_init (&self->drawing, &self->trace->tree,
                    &(EspDrawingPlan){ details, ESP_N_COPY_LEVELS, measure, self, TRUE, TRUE,
                                       esp_trace_is_sequence (self->trace) },
                    &self->style, &left);
  esp_drawing_describe (&self->drawing, &self->figure);

  const EspBox tree = self->drawing.bounds;
  self->to_sum = (EspTransform){ 1, beside ? (EspPoint){ tree.x + tree.width + SUM_GAP, tree.y + 4 }
                                           : (EspPoint){ tree.x + (tree.width - own.width) / 2,
                                                         tree.y + tree.height + SUM_GAP } };
  self->figure.bounds = esp_box_union (tree, esp_box_grow (esp_transform_box (self->to_sum, own), 1));

  const EspBox all = self->figure.bounds;
  const double strict =
      MIN (room->width > 0 ? room->width / all.width : 1, room->height > 0 ? room->height / all.height : 1);
  return strict < 1 ? strict - 1e6
                    : MIN (esp_room_get_scale (room, all), 1.7) - self->drawing.level
                          - 10.0 * self->drawing.n_collapsed - (self->drawing.look == ESP_LOOK_LIST ? 5 : 0);
}

static void
arrange (Backward *self, const EspRoom *room)
{
  const double below = self->trace->tree.n_nodes <= ESP_MAX_FITTED_NODES || room->must_fit
                           ? arrange_around_sum (self, room, FALSE)
                           : -INFINITY;

  if (arrange_around_sum (self, room, TRUE) < below)
    arrange_around_sum (self, room, FALSE);
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  const Backward *from = (const Backward *) figure;

  if (!esp_drawing_is_worth_fitting (&from->trace->tree, room))
    return esp_figure_ref (figure);

  Backward *self = esp_figure_new (&kind, sizeof (Backward));
  *self = (Backward){ self->figure,         esp_figure_ref (from->origin != NULL ? from->origin : figure),
                      from->backward,       from->trace,
                      from->style,          .sum = from->sum,
                      .range = from->range, .largest = from->largest };
  self->figure.n_steps = figure->n_steps;
  arrange (self, room);
  return &self->figure;
}

EspFigure *
esp_backward_figure_new (const EspSubject *subject, const EspViewOptions *options)
{
  EspBackward *backward = esp_backward_new (subject->trace);

  if (backward == NULL)
    return esp_message_figure_new (_ ("Without a target there is no error: choose one of the examples"));

  Backward *self = esp_figure_new (&kind, sizeof (Backward));
  self->backward = backward;
  self->trace = backward->trace;
  self->figure.n_steps = self->trace->tree.n_nodes + 1;
  esp_gradient_sum_init (&self->sum, backward);
  measure_errors (self);
  self->style = options->tree;
  arrange (self, &(EspRoom){ 0 });
  return &self->figure;
}
