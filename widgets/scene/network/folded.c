/* The Folded view: the one f with its feedback loops, and h and g. A small network shows its neurons and
 * weights, and a larger one blocks. */
#include <glib/gi18n.h>

#include "scene/network/folded-blocks.h"
#include "scene/network/network-figures.h"
#include "scene/tree/words.h"

#define LOOP_MARGIN 26.0
#define LOOP_PITCH 12.0
#define CORNER 10.0
#define HEAD_GAP 44.0
#define MAX_EDGES 200

/* With more weights into the code than this, single edges cannot be told apart. */
#define MAX_READABLE_WEIGHTS 260

typedef enum
{
  NEURONS,
  NEURONS_HEAD_BESIDE, /* for a low room */
  BLOCKS,
  BLOCKS_DECODER_BELOW, /* for a narrow one */
  N_FORMS
} Form;

typedef struct
{
  EspFigure figure;
  EspSubject *subject;
  const EspTrace *trace;
  gboolean full_detail;
  Form form;
  EspCell body, head; /* without h, the head's trace is NULL */
  EspPoint decoder;   /* the origin of g's block, if there is a g */
  double loops_end;   /* the x beyond the outermost loop */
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
draw_travelling (EspScene *scene, const EspView *view, const EspCell *into, guint slot,
                 const EspPoint *corners, guint count, double progress)
{
  const EspStrip code = esp_cell_get_input (into, slot);
  EspPoint curve[ESP_ROUTE_POINTS] = { 0 };
  const guint n_points = esp_round_corners (corners, count, CORNER, curve);
  const EspBox box =
      esp_box_around (esp_curve_along (curve, n_points, esp_ease (progress, 0, ESP_TRAVEL_TIME)), 40, 11);

  if (progress <= 0 || progress >= ESP_TRAVEL_TIME)
    return;
  esp_copy_draw_in_transit (code, scene, view, box);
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
        esp_draw_wire (scene, corners, 6,
                       (EspInk){ 0,
                                 used && body->active ? view->palette->accent
                                 : used               ? view->palette->muted
                                                      : view->palette->line,
                                 used ? 1.6 : 1.1, !used });
        esp_scene_add_text_within (
            scene, name, (EspPoint){ port.x + port.width / 2, port.y + port.height + 22 },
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

/* Where the code leaves f. */
static EspPoint
get_exit (const Folded *self)
{
  return esp_box_at (self->form >= BLOCKS ? esp_block_get_code ((EspPoint){ 0 }) : self->body.box, 0.5, 0);
}

static void
draw_head (const Folded *self, EspScene *scene, const EspView *view)
{
  const guint last = self->trace->tree.n_nodes;
  const EspCell head = at_step (self->head, view, last, self->figure.n_steps);
  const EspPoint from = get_exit (self), to = esp_box_at (head.box, 0.5, 1);
  const double top = from.y - LOOP_MARGIN + 4, bottom = to.y + LOOP_MARGIN;
  const EspPoint up[] = { from, to }, around[] = {
    from, { from.x, top }, { self->loops_end, top }, { self->loops_end, bottom }, { to.x, bottom }, to
  };
  const gboolean beside = self->form == NEURONS_HEAD_BESIDE;

  esp_draw_wire (scene, beside ? around : up, beside ? 6 : 2,
                 (EspInk){ 0, head.active ? view->palette->accent : view->palette->muted, 1.6 });
  if (self->form >= BLOCKS)
    esp_head_block_draw (&head, scene, view, head.box);
  else
    {
      esp_cell_draw (&head, scene, view);
      if (!self->trace->net->schema.target->has_trees)
        esp_cell_draw_answer (&head, scene, view, answer_at (self), 16, ESP_ANSWER_WIDTH);
      esp_scene_add_text (scene, _ ("the root’s code"), (EspPoint){ to.x, to.y - 19 },
                          (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 });
    }
  draw_travelling (scene, view, &head, 0, beside ? around : up, beside ? 6 : 2,
                   esp_view_get_progress (view, last));
}

/* g reads the root's code; or, where the targets are trees, what h makes of it. */
static void
draw_decoder (const Folded *self, EspScene *scene, const EspView *view)
{
  const gboolean after_head = self->trace->net->output != NULL;
  const EspPoint to = esp_box_at (esp_block_get_code (self->decoder), 0.5, 0);
  const EspPoint from =
      after_head ? (EspPoint){ get_exit (self).x, self->head.box.y + (self->form >= BLOCKS ? 32 : 0) }
                 : get_exit (self);
  const double top = from.y - (self->form >= BLOCKS ? 15 : LOOP_MARGIN - 4), aside = self->loops_end + 2,
               low = self->decoder.y;
  const EspPoint over[] = { from, { from.x, top }, { to.x, top }, to };
  const EspPoint around[] = { from, { from.x, top }, { aside, top }, { aside, low }, { to.x, low }, to };
  const gboolean below = self->form == BLOCKS_DECODER_BELOW;

  esp_draw_wire (scene, below ? around : over, below ? 6 : 4, (EspInk){ 0, view->palette->muted, 1.6 });
  esp_decoder_block_draw (self->subject, scene, view, self->decoder);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Folded *self = (const Folded *) figure;
  const guint row = shown_row (self, view);
  EspCell body = at_step (self->body, view, row, figure->n_steps);

  body.node = self->trace->nodes[row];
  if (self->subject->decoding != NULL)
    draw_decoder (self, scene, view);
  if (self->head.trace != NULL)
    draw_head (self, scene, view);
  if (self->form >= BLOCKS)
    {
      esp_encoder_block_draw (&body, scene, view, (EspPoint){ 0 }, esp_view_get_progress (view, row));
      return;
    }
  esp_cell_draw (&body, scene, view);
  esp_scene_set_group (scene, "loops");
  draw_loops (self, scene, view, &body, esp_view_get_progress (view, row));
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Folded *self = (const Folded *) figure;
  double x = 0;

  esp_copies_add_legend (scene, view->palette, &x, _ ("values"), esp_cell_get_code (&self->body),
                         self->form >= BLOCKS ? esp_block_get_code ((EspPoint){ 0 }) : (EspBox){ 0 });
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
  esp_subject_unref (((Folded *) figure)->subject);
}

static guint
count_most_loops (const EspTrace *trace)
{
  return MAX (trace->net->any_fan_out ? trace->tree.dataset->fan_out : trace->net->schema.input.fan_out, 1);
}

static gboolean
has_readable_edges (const EspTrace *trace)
{
  const EspNet *net = trace->net;
  const gsize n_inputs = count_most_loops (trace) * net->dim + MIN (net->schema.input.n_rows, 12);

  return esp_net_get_bank (net, net->code_bank)->n_wires > 0 && !net->any_fan_out
         && net->dim * n_inputs <= MAX_READABLE_WEIGHTS;
}

static EspBox
arrange_neurons (Folded *self)
{
  const EspBox box = self->body.box;
  const double loops = LOOP_MARGIN + 8 + MIN (120, (count_most_loops (self->trace) - 1) * LOOP_PITCH);
  const EspBox all = { -34, -LOOP_MARGIN - 4, box.width + loops + 34 + 16,
                       box.height + loops + LOOP_MARGIN + 4 };
  EspBox *head = &self->head.box;

  self->loops_end = box.width + loops + 6;
  self->decoder = (EspPoint){ self->loops_end + 14, -4 };
  if (self->head.trace == NULL)
    return all;
  esp_cell_measure (&self->head);
  head->x = self->form == NEURONS ? (box.width - head->width) / 2 : self->loops_end + 40;
  head->y = (self->form == NEURONS ? -HEAD_GAP : box.height) - head->height;
  return esp_box_union (esp_box_union (all, (EspBox){ head->x - 30, head->y, head->width + 34,
                                                      head->height + LOOP_MARGIN + 8 }),
                        esp_box_around (answer_at (self), ESP_ANSWER_WIDTH, ESP_ANSWER_HEIGHT));
}

static EspBox
arrange_blocks (Folded *self)
{
  const EspPoint size = ESP_BLOCK_SIZE, head = ESP_HEAD_BLOCK_SIZE;
  const EspBox all = { -3, 0, size.x + 9, size.y };

  self->loops_end = size.x;
  self->decoder = self->form == BLOCKS ? (EspPoint){ size.x + 12, 0 } : (EspPoint){ 0, size.y + 6 };
  self->head.box = (EspBox){ get_exit (self).x - head.x / 2, -14 - head.y, head.x, head.y };
  return self->head.trace != NULL ? esp_box_union (all, self->head.box) : all;
}

static EspBox
arrange (Folded *self, Form form)
{
  self->form = form;

  const EspBox all = form >= BLOCKS ? arrange_blocks (self) : arrange_neurons (self);
  return self->subject->decoding != NULL ? esp_box_union (
             all, (EspBox){ self->decoder.x, self->decoder.y, ESP_BLOCK_SIZE.x, ESP_BLOCK_SIZE.y })
                                         : all;
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = { draw,         draw_legend,    caption,   describe,
                                    .move = move, .clear = clear, .fit = fit };

static EspFigure *
lay_out (const EspSubject *subject, gboolean full_detail, const EspRoom *room)
{
  Folded *self = esp_figure_new (&kind, sizeof (Folded));
  const EspTrace *trace = subject->trace;
  const guint root = esp_tree_root (&trace->tree);
  const gboolean keeps_detail = full_detail || room->full_detail;
  Form best = keeps_detail ? NEURONS : BLOCKS;
  double best_scale = 0;

  self->subject = esp_subject_ref (subject);
  self->trace = trace;
  self->full_detail = full_detail;
  self->figure.n_steps = esp_trace_count_steps (trace);
  self->body = (EspCell){ trace, root, .roomy = TRUE, .max_edges = MAX_EDGES };
  esp_cell_measure (&self->body);
  if (trace->net->schema.target->has_head)
    self->head = (EspCell){ trace, root, TRUE, TRUE, .max_edges = MAX_EDGES / 2 };
  for (Form form = has_readable_edges (trace) ? NEURONS : BLOCKS;
       form < N_FORMS && best_scale < 1 && !keeps_detail; form++)
    {
      const double scale = esp_room_get_scale (room, arrange (self, form));

      if (scale > best_scale && (form >= BLOCKS || scale >= 1)
          && (form != NEURONS_HEAD_BESIDE || subject->decoding == NULL))
        {
          best = form;
          best_scale = scale;
        }
    }
  self->figure.bounds = arrange (self, best);
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  const Folded *self = (const Folded *) figure;

  return lay_out (self->subject, self->full_detail, room);
}

EspFigure *
esp_folded_figure_new (const EspSubject *subject, const EspTreeStyle *style)
{
  return lay_out (subject, style->full_detail, &(EspRoom){ 0 });
}
