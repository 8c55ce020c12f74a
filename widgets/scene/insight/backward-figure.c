/* Step 1 finds the error at h. Each later step takes it into one copy of f, from the root down, and moves
 * that copy's share into the sum. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/insight/gradient-sum.h"
#include "scene/insight/insight-figures.h"
#include "scene/plot/curves.h"
#include "scene/tree/words.h"

#define CELL_WIDTH 64.0
#define CELL_HEIGHT 50.0
#define HEAD_WIDTH 150.0
#define HEAD_HEIGHT 52.0
#define LEVEL_GAP 24.0
#define HIDDEN_HEIGHT 30.0
#define PLAIN_SCALE 0.6
#define SKETCH_SCALE 0.07

/* Within a step: the error has arrived, and the share sets off. */
#define ARRIVAL 0.45
#define DEPARTURE 0.58

typedef struct
{
  EspFigure figure;
  EspBackward *backward;
  const EspTrace *trace;
  EspOutline outline;
  EspBox head;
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

static EspBox
cell_of (const Backward *self, guint place)
{
  const EspBox box = place != ESP_NONE ? self->outline.places[place].box : self->head;

  return (EspBox){ box.x, box.y, box.width, place != ESP_NONE ? CELL_HEIGHT : box.height };
}

static EspStrip
strip_of (const Backward *self, guint node)
{
  const EspSpan deltas = esp_backward_get_deltas (self->backward, node, self->sum.bank);

  return (EspStrip){ deltas.values, deltas.width, self->range, .limit = 32 };
}

/* From the parent down to @place, or leftward to it. It stops @short_of it, and returns how many @points it
 * has. */
static guint
route (const Backward *self, guint place, double short_of, EspPoint points[ESP_ROUTE_POINTS])
{
  const EspBox above = cell_of (self, self->outline.places[place].parent), below = cell_of (self, place);
  const EspPoint from = esp_box_at (
      above, 0.5 + CLAMP ((esp_box_centre (below).x - esp_box_centre (above).x) / 200, -0.25, 0.25), 1);
  const EspPoint to = { below.x + below.width / 2, below.y - short_of };
  const double turn = from.y + MIN (self->outline.style.level_gap, to.y - from.y) / 2;

  if (self->outline.style.direction == ESP_ROOT_ON_TOP)
    return esp_round_corners ((const EspPoint[]){ from, { from.x, turn }, { to.x, turn }, to }, 4, 12,
                              points);

  EspPoint onward[ESP_ROUTE_POINTS];
  const guint count =
      esp_route_onward ((EspPoint){ below.x + below.width + short_of, below.y + below.height / 2 },
                        esp_box_at (above, 0, 0.5), above.y - LEVEL_GAP / 2, onward);
  for (guint i = 0; i < count; i++)
    points[i] = onward[count - 1 - i];
  return count;
}

/* It is as thick as the error that it carries is large. */
static void
draw_link (const Backward *self, EspScene *scene, const EspView *view, guint place)
{
  const guint node = self->outline.occupants[place].node, step = step_of (self, node);
  const gboolean reached = esp_view_get_progress (view, step) > 0;
  const double width =
      CLAMP (0.6 / view->scale, 1, 3)
      * (reached ? 0.8 + 4 * sqrt (fmin (esp_backward_get_size (self->backward, node) / self->largest, 1))
                 : 0.8);
  const EspColor color = esp_view_is_at (view, step, self->figure.n_steps) ? view->palette->accent
                         : reached                                         ? view->palette->muted
                                   : esp_color_mix (view->palette->grid, view->palette->line, 0.45);
  const double head = reached ? MIN (5 + 1.5 * width, 0.8 * LEVEL_GAP) : 0;
  EspPoint curve[ESP_ROUTE_POINTS];
  const guint count = route (self, place, 0.8 * head, curve);
  const EspBox cell = cell_of (self, place);

  esp_scene_add_path (scene, ESP_ITEM_CURVE, curve, count, (EspInk){ 0, color, width });
  if (reached)
    esp_scene_add_arrowhead (scene, curve[count - 1],
                             self->outline.style.direction != ESP_ROOT_ON_TOP ? esp_box_at (cell, 1, 0.5)
                                                                              : esp_box_at (cell, 0.5, 0),
                             head, color);
}

static void
draw_frame (EspScene *scene, const EspView *view, EspBox box, EspRef ref, gboolean active, double fill)
{
  const EspPalette *palette = view->palette;
  const gboolean strong = active || esp_ref_equal (view->selected, ref);

  esp_scene_add_box (scene, box, 7,
                     (EspInk){ esp_color_mix (palette->paper, palette->panel, 0.35 + 0.65 * fill),
                               strong || esp_ref_equal (view->hovered, ref)
                                   ? palette->accent
                                   : esp_color_mix (palette->grid, palette->line, 0.4 + 0.6 * fill),
                               strong ? MAX (2.2 / MAX (view->scale, 1), 1.6 / view->scale) : 1 });
  esp_scene_add_hit (scene, box, ref);
}

static void
draw_cell (const Backward *self, EspScene *scene, const EspView *view, guint place, const EspSynapse *synapse)
{
  const guint node = self->outline.occupants[place].node, step = step_of (self, node);
  const EspBox box = cell_of (self, place);
  const double fill = esp_view_get_progress (view, step) >= ARRIVAL;
  const gboolean plain = view->scale < PLAIN_SCALE;
  const EspStrip strip = strip_of (self, node);
  g_autofree char *label = esp_outline_shows_words (&self->outline, view->scale)
                               ? g_strdup ("")
                               : esp_words_for_label (&self->trace->tree, node);
  g_autofree char *share =
      fill > 0 && !plain ? esp_gradient_sum_format (esp_backward_get_share (self->backward, synapse, node))
                         : NULL;

  draw_frame (scene, view, box, (EspRef){ ESP_REF_NODE, node },
              esp_view_is_at (view, step, self->figure.n_steps), fill);
  esp_strip_draw (&strip, scene, view,
                  (EspBox){ box.x + 6, box.y + 6, box.width - 12,
                            !plain        ? 9
                            : *label != 0 ? 16
                                          : box.height - 12 },
                  fill);
  esp_scene_add_text_within (scene, *label != 0 || plain ? label : self->trace->net->family->cell_name,
                             esp_box_at (box, 0.5, plain ? 0.72 : 0.52),
                             (EspType){ plain ? 17 : ESP_TYPE_SIZE,
                                        *label != 0 ? view->palette->ink : view->palette->muted, 0.5,
                                        plain         ? ESP_FACE_PLAIN
                                        : *label != 0 ? ESP_FACE_BOLD
                                                      : ESP_FACE_ITALIC },
                             box.width - 4);
  if (share != NULL)
    esp_scene_add_text_within (scene, share, esp_box_at (box, 0.5, 0.82),
                               (EspType){ 10, view->palette->accent, 0.5 }, box.width - 4);
  if (self->outline.occupants[place].collapsed)
    esp_outline_draw_hidden (&self->outline, scene, view->palette,
                             (EspBox){ box.x + 6, box.y + box.height, box.width - 12, HIDDEN_HEIGHT },
                             self->trace->tree.nodes[node].size - 1);
}

static char *
name_target (const Backward *self)
{
  const char *target = self->backward->supposed != NULL
                           ? self->backward->supposed
                           : esp_tree_get_target (&self->trace->tree, esp_tree_root (&self->trace->tree));
  double number;

  return self->trace->net->schema.target->has_scale && esp_parse_number (target, &number)
             ? g_strdup (esp_numeral_rounded (number, 4).text)
             : esp_shorten (target, 30);
}

static void
draw_head (const Backward *self, EspScene *scene, const EspView *view)
{
  const EspBox box = self->head;
  const guint root = esp_tree_root (&self->trace->tree);
  const double fill = esp_ease (esp_view_get_progress (view, 0), 0.2, 0.9),
               size = ESP_SMALL_TYPE_SIZE * box.height / HEAD_HEIGHT;
  g_autofree char *answer = esp_words_for_answer (self->trace, root), *target = name_target (self);
  g_autofree char *says = g_strdup_printf (_ ("h: %s"), answer);
  g_autofree char *wanted = g_strdup_printf (
      self->backward->supposed != NULL ? _ ("supposed target: %s") : _ ("target: %s"), target);
  g_autofree char *error =
      g_strdup_printf (self->trace->net->schema.every_node ? _ ("error at all nodes: %s") : _ ("error: %s"),
                       esp_numeral_rounded (self->backward->loss, 2).text);

  draw_frame (scene, view, box, (EspRef){ ESP_REF_ITEM }, esp_view_is_at (view, 0, self->figure.n_steps),
              fill);
  esp_scene_add_text_within (scene, says, esp_box_at (box, 0.5, 0.23),
                             (EspType){ 1.1 * size, view->palette->ink, 0.5, ESP_FACE_BOLD }, box.width - 8);
  esp_scene_add_text_within (scene, wanted, esp_box_at (box, 0.5, 0.52),
                             (EspType){ size, view->palette->muted, 0.5 }, box.width - 8);
  if (fill > 0)
    esp_scene_add_text_within (scene, error, esp_box_at (box, 0.5, 0.79),
                               (EspType){ size, esp_color_fade (view->palette->ink, fill), 0.5 },
                               box.width - 8);
}

/* First the error on its way in, and then the share on its way to @stair. */
static void
draw_travelling (const Backward *self, EspScene *scene, const EspView *view, const EspSynapse *synapse,
                 EspPoint stair)
{
  const guint step = (guint) floor (view->time), node = node_at (self, step),
              place = self->outline.place_of[node];
  const double progress = view->time - step, way = esp_ease (progress, DEPARTURE, 1);
  const EspInk slip = { view->palette->paper, view->palette->accent, 1.5 };
  const EspBox cell = cell_of (self, place);
  EspPoint curve[ESP_ROUTE_POINTS];
  const guint count = route (self, place, 0, curve);

  if (progress > 0 && progress < ARRIVAL && self->outline.occupants[place].node == node)
    {
      const EspStrip strip = strip_of (self, node);
      const double share = esp_ease (progress, 0, ARRIVAL);
      const EspBox box = esp_box_around (esp_point_mix (esp_curve_along (curve, count, share),
                                                        (EspPoint){ cell.x + cell.width / 2, cell.y + 10.5 },
                                                        pow (share, 3)),
                                         cell.width - 12, 9);

      esp_scene_add_box (scene, esp_box_grow (box, 2), 3, slip);
      esp_strip_draw (&strip, scene, view, box, 1);
    }
  else if (way > 0)
    {
      g_autofree char *share =
          esp_gradient_sum_format (esp_backward_get_share (self->backward, synapse, node));
      const EspPoint at = esp_point_mix (esp_box_at (cell, 0.5, 0.82), stair, way);
      const double size = 10 * (1 + way * (self->to_sum.scale - 1));

      esp_scene_add_box (
          scene, esp_box_around (at, esp_type_measure (share, size, ESP_FACE_BOLD) + size, 1.6 * size), size,
          slip);
      esp_scene_add_text (scene, share, at, (EspType){ size, view->palette->accent, 0.5, ESP_FACE_BOLD });
    }
}

static EspPoint
draw_sum (const Backward *self, EspScene *scene, const EspView *view)
{
  g_autoptr (EspScene) part = esp_scene_new ();
  EspView inner = *view;

  inner.scale *= self->to_sum.scale;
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
  const EspOutline *outline = &self->outline;
  const EspBox visible = esp_box_grow (view->visible, HEAD_HEIGHT + LEVEL_GAP);
  const gboolean sketched = esp_layout_is_sketched (outline->count, view->scale, SKETCH_SCALE);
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
      draw_cell (self, scene, view, i, &synapse);
  draw_head (self, scene, view);
  esp_outline_draw_words (outline, &self->trace->tree, scene, view);

  const EspPoint stair = draw_sum (self, scene, view);
  esp_scene_set_group (scene, "travelling");
  if (view->time > 1 && view->time < figure->n_steps)
    draw_travelling (self, scene, view, &synapse, stair);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Backward *self = (const Backward *) figure;
  double x = 0;

  esp_legend_add_text (scene, view->palette, &x, _ ("error δ"));
  esp_legend_add_scale (scene, view->palette, &x, self->range);
  esp_legend_add_text (scene, view->palette, &x, _ ("share = δ × input"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Backward *self = (const Backward *) figure;
  g_autofree char *target = name_target (self);

  if (step == 0)
    return g_strdup (_ ("The tree is encoded and answered; no error has gone back yet"));
  if (step == 1)
    return g_strdup_printf (
        self->backward->supposed != NULL
            ? _ ("This tree has no target, so suppose %s: the answer’s distance from it is the error")
        : self->trace->net->schema.every_node
            ? _ ("Each node’s answer is compared with its target, the root’s with %s: that is the error")
            : _ ("The answer is compared with the target %s: that is the error"),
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

  if (!esp_outline_has (&self->outline, ref))
    return FALSE;
  *box = ref.kind == ESP_REF_WEIGHT ? esp_transform_box (self->to_sum, self->sum.box)
                                    : cell_of (self, self->outline.place_of[ref.node]);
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
    return esp_outline_move (&self->outline, from, step);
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

  esp_outline_clear (&self->outline);
  esp_gradient_sum_clear (&self->sum);
  esp_backward_free (self->backward);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear };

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

static EspBox
arrange_tree (Backward *self, const EspTreeStyle *style)
{
  const gboolean sequence = self->trace->net->schema.input.fan_out == 1;
  const gboolean across =
      style->orientation == ESP_ORIENT_BEST ? sequence : style->orientation == ESP_ORIENT_ACROSS;
  EspOutline *outline = &self->outline;

  esp_outline_init (outline, &self->trace->tree, 0, style->max_depth);
  outline->style = (EspLayoutStyle){ across ? ESP_ROOT_ON_RIGHT : ESP_ROOT_ON_TOP, 9, LEVEL_GAP,
                                     outline->style.aligns_leaves };
  for (guint i = 0; i < outline->count; i++)
    outline->places[i].box =
        (EspBox){ 0, 0, CELL_WIDTH, CELL_HEIGHT + (outline->occupants[i].collapsed ? HIDDEN_HEIGHT : 0) };

  EspBox all = esp_outline_arrange (outline, 0.7 * style->aspect, LEVEL_GAP);
  all.height += esp_outline_get_word_room (outline);

  const EspPoint root = esp_box_centre (cell_of (self, outline->count - 1));
  const double size = across ? 1 : MAX (all.width / 550, 1);
  self->head = esp_box_around (
      across ? (EspPoint){ root.x + (CELL_WIDTH + HEAD_WIDTH) / 2 + LEVEL_GAP, root.y }
             : (EspPoint){ root.x, root.y - (CELL_HEIGHT + size * HEAD_HEIGHT) / 2 - LEVEL_GAP },
      size * HEAD_WIDTH, size * HEAD_HEIGHT);
  return esp_box_union (all, self->head);
}

/* The sum grows with the tree, so that it can be read when all is in sight. It stands beside the tree or
 * below it, whichever leaves them larger. */
static void
place_sum (Backward *self, EspBox tree, double aspect)
{
  const EspBox own = self->sum.box, room = { 0, 0, 600 * sqrt (aspect), 600 / sqrt (aspect) };
  const double beside =
      MAX (1, MAX (tree.width / MAX (room.width - own.width, own.width), tree.height / room.height));
  const double below =
      MAX (1, MAX (tree.width / room.width, tree.height / MAX (room.height - own.height, 100)));
  const double scale = MIN (beside, below), gap = 20 * scale;

  self->to_sum = (EspTransform){
    scale, beside <= below
               ? (EspPoint){ tree.x + tree.width + gap, tree.y + (tree.height - scale * own.height) / 2 }
               : (EspPoint){ tree.x + (tree.width - scale * own.width) / 2, tree.y + tree.height + gap }
  };
  self->figure.bounds = esp_box_grow (esp_box_union (tree, esp_transform_box (self->to_sum, own)), 4 * scale);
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
  place_sum (self, arrange_tree (self, &options->tree),
             options->tree.aspect > 0 ? options->tree.aspect : 1.5);
  return &self->figure;
}
