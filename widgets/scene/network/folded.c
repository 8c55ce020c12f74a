#include <glib/gi18n.h>

#include "scene/network/cell.h"
#include "scene/network/network-figures.h"
#include "scene/tree/words.h"

#define LOOP_MARGIN 26.0
#define LOOP_PITCH 15.0
#define CORNER 10.0
#define HEAD_GAP 54.0
#define MAX_EDGES 200

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  EspCell body, head; /* without h, the head's trace is NULL */
} Folded;

static guint
count_loops (const EspCell *body)
{
  return MIN (esp_cell_count_ports (body), ESP_MAX_FAN_OUT);
}

static double
loop_pitch (const EspCell *body)
{
  return MIN (LOOP_PITCH, 120.0 / MAX (count_loops (body), 1));
}

/* From the code round the right of the cell to the input in @slot. The last slot's is the innermost. */
static void
route_loop (const EspCell *body, guint slot, EspPoint corners[6])
{
  const EspBox box = body->box;
  const double out = LOOP_MARGIN + (count_loops (body) - 1 - slot) * loop_pitch (body);
  const double x = box.x + box.width / 2, port = esp_box_centre (esp_cell_get_port (body, slot)).x,
               top = box.y - LOOP_MARGIN + 4;

  corners[0] = (EspPoint){ x, box.y };
  corners[1] = (EspPoint){ x, top };
  corners[2] = (EspPoint){ box.x + box.width + out, top };
  corners[3] = (EspPoint){ corners[2].x, box.y + box.height + out };
  corners[4] = (EspPoint){ port, corners[3].y };
  corners[5] = (EspPoint){ port, box.y + box.height };
}

static void
draw_rounded (EspScene *scene, const EspPoint corners[6], EspInk ink)
{
  EspPoint shaft[ESP_ROUTE_POINTS];
  const guint count = esp_round_corners (corners, 6, CORNER, shaft);

  shaft[count - 1].y += 5;
  esp_scene_add_path (scene, ESP_ITEM_CURVE, shaft, count, ink);
  esp_scene_add_arrowhead (scene, shaft[count - 1], corners[5], 9, ink.stroke);
}

static void
draw_travelling (EspScene *scene, const EspView *view, const EspCell *into, guint slot,
                 const EspPoint *corners, guint count, double progress)
{
  const EspStrip code = esp_cell_get_input (into, slot);
  EspPoint curve[ESP_ROUTE_POINTS] = { 0 };
  const guint n_points = esp_round_corners (corners, count, CORNER, curve);
  const EspBox box =
      esp_box_around (esp_curve_along (curve, n_points, esp_ease (progress, 0, ESP_TRAVEL_TIME)), 64, 11);

  if (progress <= 0 || progress >= ESP_TRAVEL_TIME)
    return;
  esp_scene_add_box (scene, esp_box_grow (box, 2), 3,
                     (EspInk){ view->palette->paper, view->palette->accent, 1.5 });
  esp_strip_draw (&code, scene, view, box, 1);
}

static void
draw_loops (const Folded *self, EspScene *scene, const EspView *view, const EspCell *body, double progress)
{
  for (guint layer = 0; layer < 2; layer++)
    for (guint slot = 0; slot < count_loops (body); slot++)
      {
        const gboolean used = esp_tree_get_child (&self->trace->tree, body->node, slot) != ESP_NONE;
        const EspBox port = esp_cell_get_port (body, slot);
        g_autofree char *name =
            used ? g_strdup_printf (_ ("child %u"), slot + 1)
                 : g_strdup (self->trace->net->context != ESP_NO_WEIGHT ? _ ("nil: y") : _ ("nil: 0"));
        EspPoint corners[6];

        route_loop (body, slot, corners);
        if (layer == 1 && used)
          draw_travelling (scene, view, body, slot, corners, 6, progress);
        if (layer == 1)
          continue;
        draw_rounded (scene, corners,
                      (EspInk){ 0,
                                used && body->active ? view->palette->accent
                                : used               ? view->palette->muted
                                                     : view->palette->line,
                                used ? 1.6 : 1.1, !used });
        esp_scene_add_text_within (
            scene, name, (EspPoint){ port.x + port.width / 2, port.y + port.height + 19 },
            (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 }, port.width + 8);
      }
}

static EspCell
at_step (EspCell cell, const EspView *view, guint step, guint n_steps)
{
  const double progress = esp_view_get_progress (view, step);

  cell.arrived = progress >= ESP_TRAVEL_TIME;
  cell.fill = esp_ease (progress, ESP_TRAVEL_TIME, 1);
  cell.active = esp_view_is_at (view, step, n_steps);
  return cell;
}

/* Once all steps are over, f shows the selected node. */
static guint
shown_row (const Folded *self, const EspView *view)
{
  const gboolean chosen =
      view->time >= self->figure.n_steps && esp_trace_has_ref (self->trace, view->selected);

  return chosen ? esp_trace_get_row (self->trace, view->selected.node)
                : (guint) CLAMP (ceil (view->time) - 1, 0, self->trace->tree.n_nodes - 1);
}

static EspPoint
answer_at (const Folded *self)
{
  return (EspPoint){ self->head.box.x + self->head.box.width / 2,
                     self->head.box.y - ESP_ANSWER_HEIGHT / 2 - 4 };
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Folded *self = (const Folded *) figure;
  const guint row = shown_row (self, view), last = self->trace->tree.n_nodes;
  EspCell body = at_step (self->body, view, row, figure->n_steps);

  body.node = self->trace->nodes[row];
  esp_cell_draw (&body, scene, view);
  if (self->head.trace != NULL)
    {
      const EspCell head = at_step (self->head, view, last, figure->n_steps);
      const EspPoint way[] = { esp_box_at (body.box, 0.5, 0), esp_box_at (head.box, 0.5, 1) };

      esp_cell_draw (&head, scene, view);
      esp_cell_draw_answer (&head, scene, view, answer_at (self), 16, ESP_ANSWER_WIDTH);
      esp_scene_add_arrow (scene, way[0], way[1],
                           (EspInk){ 0, head.active ? view->palette->accent : view->palette->muted, 1.6 });
      esp_scene_add_text (scene, _ ("the root’s code"), (EspPoint){ way[1].x, way[1].y - 21 },
                          (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 });
      draw_travelling (scene, view, &head, 0, way, 2, esp_view_get_progress (view, last));
    }
  esp_scene_set_group (scene, "loops");
  draw_loops (self, scene, view, &body, esp_view_get_progress (view, row));
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  double x = 0;

  esp_copies_add_legend (scene, view->palette, &x, _ ("values"),
                         esp_cell_get_code (&((const Folded *) figure)->body), (EspBox){ 0 });
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_step (((const Folded *) figure)->trace, step);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  return esp_words_for_ref (((const Folded *) figure)->trace, ref);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Folded *self = (const Folded *) figure;
  const EspNet *net = self->trace->net;
  EspCell body = self->body;

  if (step == ESP_MOVE_OUT)
    return (EspRef){ 0 };
  if (!esp_trace_has_ref (self->trace, from))
    return (EspRef){ ESP_REF_NEURON, body.node, net->code_bank };
  if (from.kind != ESP_REF_NEURON || (step == ESP_MOVE_DOWN && from.bank == net->code_bank + 1))
    return (EspRef){ ESP_REF_NEURON, from.node, net->code_bank };
  if (step == ESP_MOVE_UP && from.bank == net->code_bank && self->head.trace != NULL)
    return (EspRef){ ESP_REF_NEURON, body.node, net->code_bank + 1 };
  body.node = from.node;
  return esp_cell_move (esp_net_get_bank (net, from.bank)->in_head ? &self->head : &body, from, step);
}

static void
clear (EspFigure *figure)
{
  esp_trace_unref (((Folded *) figure)->trace);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, .move = move, .clear = clear };

static guint
count_most_loops (const EspTrace *trace)
{
  return MAX (trace->net->any_fan_out ? trace->tree.dataset->fan_out : trace->net->schema.input.fan_out, 1);
}

EspFigure *
esp_folded_figure_new (const EspTrace *trace)
{
  Folded *self = esp_figure_new (&kind, sizeof (Folded));
  const guint root = esp_tree_root (&trace->tree);

  self->trace = esp_trace_ref (trace);
  self->figure.n_steps = esp_trace_count_steps (trace);
  self->body = (EspCell){ trace, root, .roomy = TRUE, .max_edges = MAX_EDGES };
  esp_cell_measure (&self->body);

  const double loops = LOOP_MARGIN + 8 + MIN (120, (count_most_loops (trace) - 1) * LOOP_PITCH);
  const EspBox box = self->body.box;
  self->figure.bounds =
      (EspBox){ -34, -LOOP_MARGIN - 4, box.width + loops + 34 + 28, box.height + loops + LOOP_MARGIN + 4 };
  if (!trace->net->schema.target->has_head)
    return &self->figure;

  self->head = (EspCell){ trace, root, TRUE, TRUE, .max_edges = MAX_EDGES / 2 };
  esp_cell_measure (&self->head);
  self->head.box.x = (box.width - self->head.box.width) / 2;
  self->head.box.y = -HEAD_GAP - self->head.box.height;
  self->figure.bounds =
      esp_box_union (esp_box_union (self->figure.bounds, esp_box_grow (self->head.box, 30)),
                     esp_box_around (answer_at (self), ESP_ANSWER_WIDTH, ESP_ANSWER_HEIGHT));
  return &self->figure;
}
