/* The Unfolded view: a copy of f at every node, h beyond the root, and a key that names the parts of a copy.
 */
#include <glib/gi18n.h>
#include <string.h>

#include "scene/network/key.h"
#include "scene/network/unfolded-private.h"
#include "scene/tree/tree-figure.h"
#include "scene/tree/words.h"

/* Shared among the cells in sight. */
#define MAX_EDGES 420

static guint
step_of (const EspUnfolded *self, const EspCell *cell)
{
  return cell->head ? self->trace->tree.n_nodes : esp_trace_get_row (self->trace, cell->node);
}

static EspCell
at_time (EspCell cell, const EspUnfolded *self, const EspView *view)
{
  const guint step = step_of (self, &cell);
  const double progress = esp_view_get_progress (view, step);

  cell.arrived = progress >= ESP_TRAVEL_TIME;
  cell.fill = esp_ease (progress,
                        cell.head || self->trace->tree.nodes[cell.node].size > 1 ? ESP_TRAVEL_TIME : 0.2, 1);
  cell.active = esp_view_is_at (view, step, self->figure.n_steps);
  return cell;
}

static EspCell
cell_of (const EspUnfolded *self, guint place)
{
  EspCell cell = { self->trace, self->drawing.outline.occupants[place].node,
                   .box = esp_drawing_get_part (&self->drawing, place, ESP_SEAT_MARK) };

  cell.box.height -=
      esp_unfolded_shows_cells (self) ? esp_unfolded_get_room_below (self->trace, cell.node) : 0;
  return cell;
}

/* The cell that takes the code of @place, and the port. */
static EspCell
receiver_of (const EspUnfolded *self, guint place, guint *slot)
{
  const guint parent = self->drawing.outline.places[place].parent;

  *slot = parent != ESP_NONE ? self->trace->tree.nodes[self->drawing.outline.occupants[place].node].slot : 0;
  return parent != ESP_NONE ? cell_of (self, parent) : self->head;
}

/* The curve from the cell at @place into a port of @to; returns how many @points it has. It goes straight up
 * and then bends; in a sequence, it goes down the gap between the two cells and under the second. */
static guint
route_into_port (const EspUnfolded *self, guint place, const EspCell *to, guint slot,
                 EspPoint points[ESP_ROUTE_POINTS])
{
  const EspCell from = cell_of (self, place);
  const EspPoint end = { esp_box_centre (esp_cell_get_port (to, slot)).x, to->box.y + to->box.height };

  if (self->drawing.outline.style.direction != ESP_ROOT_ON_TOP)
    {
      const EspPoint start = { from.box.x + from.box.width, esp_box_centre (esp_cell_get_output (&from)).y };
      const double x = to->box.x - 14, y = end.y + 11, between = to->box.y - 9;
      const EspPoint onward[] = { start, { x, start.y }, { x, y }, { end.x, y }, end };
      const EspPoint back[] = {
        start, { start.x + 12, start.y }, { start.x + 12, between }, { x, between }, { x, y }, { end.x, y },
        end
      };

      return to->box.x < start.x ? esp_round_corners (back, G_N_ELEMENTS (back), 7, points)
                                 : esp_round_corners (onward, G_N_ELEMENTS (onward), 7, points);
    }

  const guint parent = self->drawing.outline.places[place].parent;
  const EspPoint start = esp_box_at (from.box, 0.5, 0);
  const double top = parent != ESP_NONE ? MAX (self->drawing.outline.places[parent].gap_start, end.y) : end.y;
  const double bottom = parent != ESP_NONE ? self->drawing.outline.places[parent].gap_end : start.y;
  const EspPoint curve[] = { start,
                             start,
                             { start.x, bottom },
                             { start.x, bottom },
                             { start.x, top + 0.35 * (bottom - top) },
                             { end.x, top + 0.9 * (bottom - top) },
                             { end.x, top + 3 },
                             { end.x, top + 3 },
                             end,
                             end };

  memcpy (points, curve, sizeof curve);
  return G_N_ELEMENTS (curve);
}

static void
draw_link (const EspUnfolded *self, EspScene *scene, const EspView *view, guint place)
{
  guint slot;
  const EspCell receiver = receiver_of (self, place, &slot);

  if (receiver.trace == NULL)
    return;

  const gboolean active = esp_view_is_at (view, step_of (self, &receiver), self->figure.n_steps);
  const gboolean begun = esp_view_get_progress (view, step_of (self, &receiver)) > 0;
  const EspInk ink = { 0,
                       active ? view->palette->accent
                              : esp_color_mix (view->palette->grid, view->palette->line, begun ? 1 : 0.45),
                       active ? 1.8 : 1.2 };
  if (!esp_unfolded_shows_cells (self))
    {
      const gboolean pointed =
          self->drawing.detail.boxed || receiver.head || self->drawing.look == ESP_LOOK_SEQUENCE;

      esp_drawing_draw_edge (&self->drawing, scene, view->palette, place, ink,
                             pointed ? ESP_TIP_AT_PARENT : ESP_TIP_NONE);
      return;
    }

  EspPoint points[ESP_ROUTE_POINTS];
  const guint count = route_into_port (self, place, &receiver, slot, points);
  const EspPoint tip = points[count - 1];

  points[count - 1].y += 3;
  points[count - 2].y = MAX (points[count - 2].y, points[count - 1].y);
  esp_scene_add_path (scene, ESP_ITEM_CURVE, points, count, ink);
  esp_scene_add_arrowhead (scene, (EspPoint){ tip.x, tip.y + 1 }, tip, 4.6 * ink.width, ink.stroke);
}

static void
draw_travelling (const EspUnfolded *self, EspScene *scene, const EspView *view, guint place)
{
  guint slot;
  const EspCell from = cell_of (self, place), receiver = receiver_of (self, place, &slot);
  const double share =
      receiver.trace != NULL
          ? esp_ease (esp_view_get_progress (view, step_of (self, &receiver)), 0, ESP_TRAVEL_TIME)
          : 0;

  if (share <= 0 || share >= 1)
    return;
  if (!esp_unfolded_shows_cells (self))
    {
      esp_copy_draw_on_edge (esp_cell_get_code (&from), scene, view, &self->drawing, place, 1 - share);
      return;
    }

  EspPoint points[ESP_ROUTE_POINTS];
  const guint count = route_into_port (self, place, &receiver, slot, points);
  const EspBox start = esp_cell_get_output (&from), end = esp_cell_get_port (&receiver, slot);
  const EspPoint on_way = esp_curve_along (points, count, CLAMP ((share - 0.1) / 0.8, 0, 1));
  const EspPoint at = esp_point_mix (esp_point_mix (esp_box_centre (start), on_way, MIN (share * 10, 1)),
                                     esp_box_centre (end), MAX (share * 10 - 9, 0));

  esp_copy_draw_in_transit (
      esp_cell_get_code (&from), scene, view,
      esp_box_around (at, start.width + share * (end.width - start.width), start.height));
}

static void
draw_nils (const EspUnfolded *self, EspScene *scene, const EspView *view, const EspCell *cell)
{
  const double bottom = cell->box.y + cell->box.height;
  const guint n_ports = esp_cell_count_ports (cell);

  if (self->trace->net->any_fan_out || view->scale < 0.4
      || esp_unfolded_get_room_below (self->trace, cell->node) == 0)
    return;
  for (guint slot = 0; slot < n_ports; slot++)
    {
      const double x = esp_box_centre (esp_cell_get_port (cell, slot)).x;

      if (esp_tree_get_child (&self->trace->tree, cell->node, slot) != ESP_NONE)
        continue;
      esp_scene_add_arrow (scene, (EspPoint){ x, bottom + 6 }, (EspPoint){ x, bottom },
                           (EspInk){ 0, view->palette->line, 0.8 });
      if (n_ports <= ESP_MAX_FAN_OUT)
        esp_scene_add_text (scene, self->trace->net->context != ESP_NO_WEIGHT ? "y" : "0",
                            (EspPoint){ x, bottom + 12.7 },
                            (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5, ESP_FACE_ITALIC });
      esp_scene_add_hit (scene, (EspBox){ x - 6, bottom, 12, ESP_NIL_HEIGHT },
                         (EspRef){ ESP_REF_NIL, cell->node, .unit = slot });
    }
}

static void
draw_copy (const EspUnfolded *self, EspScene *scene, const EspView *view, guint place, guint n_cells)
{
  EspCell cell = at_time (cell_of (self, place), self, view);

  if (esp_trace_is_unknown (self->trace, cell.node))
    esp_mark_unknown (scene, view->palette,
                      self->drawing.detail.boxed
                          ? esp_box_grow (cell.box, 2.5)
                          : esp_drawing_get_part (&self->drawing, place, ESP_SEAT_LABEL));
  if (!esp_unfolded_shows_cells (self))
    {
      esp_scene_set_group (scene, "cells");
      esp_copy_draw (&(EspCopy){ { ESP_REF_NODE, cell.node },
                                 esp_cell_get_code (&cell),
                                 cell.fill,
                                 cell.active,
                                 { ESP_REF_NEURON, cell.node, self->trace->net->code_bank } },
                     scene, view, &self->drawing, place);
      return;
    }
  cell.max_edges = MAX (MAX_EDGES / n_cells, 12);
  esp_cell_draw (&cell, scene, view);
  if (self->drawing.outline.occupants[place].collapsed)
    esp_drawing_draw_label (&self->drawing, scene, view->palette, place, view->palette->ink);
  else
    draw_nils (self, scene, view, &cell);
}

/* With small copies, h is its letter and its answer in one box. */
static void
draw_head (const EspUnfolded *self, EspScene *scene, const EspView *view)
{
  const EspCell head = at_time (self->head, self, view);
  EspBox box = self->drawing.head;

  if (esp_unfolded_shows_cells (self))
    {
      const double beside = box.width - head.box.width - 8;

      esp_cell_draw (&head, scene, view);
      if (self->drawing.look == ESP_LOOK_SEQUENCE)
        esp_cell_draw_answer (&head, scene, view, (EspPoint){ box.x + box.width - beside / 2, box.y + 11 },
                              16, beside + 0.01);
      else
        esp_cell_draw_answer (
            &head, scene, view,
            (EspPoint){ head.box.x + head.box.width / 2, head.box.y - ESP_ANSWER_HEIGHT / 2 }, 16, box.width);
      return;
    }

  const double width = MIN (esp_unfolded_measure_small_head (self->trace), box.width);
  box.x += self->drawing.across ? 0 : self->drawing.look == ESP_LOOK_SEQUENCE ? 0 : (box.width - width) / 2;
  box.width = width;
  esp_scene_set_group (scene, "answer");
  esp_copy_draw_frame (&(EspCopy){ esp_ref_for_letter ('h'), .fill = head.fill, head.active }, scene, view,
                       box);
  esp_scene_add_text (scene, "h", (EspPoint){ box.x + 11, box.y + box.height / 2 },
                      (EspType){ 14, view->palette->ink, 0.5, ESP_FACE_ITALIC });
  esp_scene_add_arrow (scene, (EspPoint){ box.x + 19, box.y + box.height / 2 },
                       (EspPoint){ box.x + 29, box.y + box.height / 2 },
                       (EspInk){ 0, view->palette->line, 1 });
  esp_cell_draw_answer (&head, scene, view, (EspPoint){ box.x + 13 + box.width / 2, box.y + box.height / 2 },
                        14, box.width - 36);
}

/* The node of the step that is under way. After the last step, the selected one, or else the root. */
static guint
choose_key_node (const EspUnfolded *self, const EspView *view)
{
  const guint n_nodes = self->trace->tree.n_nodes;

  if (view->time >= self->figure.n_steps && esp_trace_has_ref (self->trace, view->selected))
    return view->selected.node;
  return self->trace->nodes[(guint) CLAMP (ceil (view->time) - 1, 0, n_nodes - 1)];
}

static void
draw_key (const EspUnfolded *self, EspScene *scene, const EspView *view)
{
  const EspCell cell = at_time ((EspCell){ self->trace, choose_key_node (self, view) }, self, view);

  if (self->key.width > 0)
    esp_key_draw (&cell, scene, view, self->key);
  else if (cell.active && !self->drawing.detail.boxed)
    {
      g_autoptr (EspScene) card = esp_scene_new ();

      esp_scene_set_group (card, "opened");
      esp_card_draw (&cell, card, view);
      esp_copy_open (card, ESP_CARD_SIZE, scene, view, &self->drawing,
                     self->drawing.outline.place_of[cell.node], TRUE);
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const EspUnfolded *self = (const EspUnfolded *) figure;
  const EspOutline *outline = &self->drawing.outline;
  const EspBox visible = esp_box_grow (view->visible, 40);
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_cells = 1;

  esp_scene_set_group (scene, "links");
  if (outline->count > ESP_MAX_FITTED_NODES
      && esp_layout_is_sketched (outline->count, view->scale, ESP_COPY_SKETCH_SCALE))
    {
      esp_layout_sketch (outline->places, outline->count, scene, view);
      return;
    }
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, visible);)
    {
      if (outline->count <= ESP_MAX_FITTED_NODES || i + 1 == outline->count
          || esp_box_meets (
              esp_box_union (outline->places[i].box, outline->places[outline->places[i].parent].box),
              visible))
        draw_link (self, scene, view, i);
      n_cells += esp_box_meets (outline->places[i].box, visible);
      g_array_append_val (shown, i);
    }
  for (guint i = 0; i < shown->len; i++)
    if (esp_box_meets (outline->places[g_array_index (shown, guint, i)].box, visible))
      draw_copy (self, scene, view, g_array_index (shown, guint, i), n_cells);
  if (self->head.trace != NULL)
    draw_head (self, scene, view);
  esp_scene_set_group (scene, "travelling");
  for (guint i = 0; i < shown->len && view->time < figure->n_steps; i++)
    draw_travelling (self, scene, view, g_array_index (shown, guint, i));
  draw_key (self, scene, view);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const EspUnfolded *self = (const EspUnfolded *) figure;
  const guint root = self->drawing.outline.count - 1;
  const EspCell cell = cell_of (self, root);
  double x = 0;

  esp_copies_add_legend (
      scene, view->palette, &x, esp_unfolded_shows_cells (self) ? _ ("values") : _ ("a node’s code"),
      esp_cell_get_code (&cell),
      esp_unfolded_shows_cells (self) ? (EspBox){ 0 } : esp_copy_get_strip_box (&self->drawing, root));
  esp_legend_add_unknown (scene, view->palette, &x, self->trace);
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_step (((const EspUnfolded *) figure)->trace, step);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  return esp_words_for_ref (((const EspUnfolded *) figure)->trace, ref);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  const EspTrace *trace = ((const EspUnfolded *) figure)->trace;

  if (step > trace->tree.n_nodes)
    return (EspRef){ ESP_REF_NEURON, esp_tree_root (&trace->tree), trace->net->answer_bank };
  return (EspRef){ ESP_REF_NODE, trace->nodes[MAX (step, 1) - 1] };
}

static EspCell
cell_holding (const EspUnfolded *self, EspRef ref)
{
  const gboolean in_head = (ref.kind == ESP_REF_NEURON || ref.kind == ESP_REF_WEIGHT)
                           && esp_net_get_bank (self->trace->net, ref.bank)->in_head;

  return in_head ? self->head : cell_of (self, self->drawing.outline.place_of[ref.node]);
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const EspUnfolded *self = (const EspUnfolded *) figure;

  if (esp_trace_has_ref (self->trace, ref))
    *box = cell_holding (self, ref).box;
  return esp_trace_has_ref (self->trace, ref);
}

/* Arrows go from cell to cell, or within one from neuron to neuron. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const EspUnfolded *self = (const EspUnfolded *) figure;
  const EspNet *net = self->trace->net;

  if (!esp_trace_has_ref (self->trace, from))
    return esp_outline_move (&self->drawing.outline, (EspRef){ 0 }, step);
  if (step == ESP_MOVE_IN)
    return from.kind == ESP_REF_NEURON ? from : (EspRef){ ESP_REF_NEURON, from.node, net->code_bank };
  if (step == ESP_MOVE_OUT)
    return from.kind == ESP_REF_NODE ? (EspRef){ 0 } : (EspRef){ ESP_REF_NODE, from.node };
  if (from.kind != ESP_REF_NEURON)
    return esp_outline_move (&self->drawing.outline, from, step);

  const EspCell cell = cell_holding (self, from);
  const gboolean into_head = step == ESP_MOVE_UP && from.bank == net->code_bank && self->head.trace != NULL
                             && from.node == self->head.node;
  return into_head ? (EspRef){ ESP_REF_NEURON, from.node, net->answer_bank }
                   : esp_cell_move (&cell, from, step);
}

static void
clear (EspFigure *figure)
{
  EspUnfolded *self = (EspUnfolded *) figure;

  esp_drawing_clear (&self->drawing);
  esp_trace_unref (self->trace);
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear, fit };

static EspFigure *
lay_out (const EspTrace *trace, const EspTreeStyle *style, const EspRoom *room)
{
  EspUnfolded *self = esp_figure_new (&kind, sizeof (EspUnfolded));

  self->trace = esp_trace_ref (trace);
  self->style = *style;
  self->figure.n_steps = esp_trace_count_steps (trace);
  esp_unfolded_arrange (self, room);
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  const EspUnfolded *self = (const EspUnfolded *) figure;

  return esp_drawing_is_worth_fitting (&self->trace->tree, room) ? lay_out (self->trace, &self->style, room)
                                                                 : esp_figure_ref (figure);
}

EspFigure *
esp_unfolded_figure_new (const EspTrace *trace, const EspTreeStyle *style)
{
  return lay_out (trace, style, &(EspRoom){ 0 });
}
