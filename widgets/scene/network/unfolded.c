#include <string.h>

#include "scene/network/cell.h"
#include "scene/network/network-figures.h"
#include "scene/tree/words.h"

#define NIL_HEIGHT 17.0
#define HIDDEN_HEIGHT 34.0
#define HEAD_GAP 26.0
#define LINE_GAP 34.0
#define SKETCH_SCALE 0.07

/* Shared among the cells in sight. */
#define MAX_EDGES 1100

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  EspOutline outline;
  EspCell head;              /* its trace is NULL if there is no h */
  double most_magnification; /* of the answer, so that it can be read when all is in sight */
} Unfolded;

static gboolean
is_across (const Unfolded *self)
{
  return self->outline.style.direction != ESP_ROOT_ON_TOP;
}

/* Below a cell hang its nils, or the triangle of what is collapsed. */
static double
room_below (const Unfolded *self, guint place)
{
  const guint node = self->outline.occupants[place].node;
  const EspTree *tree = &self->trace->tree;
  guint n_children = 0;

  if (self->outline.occupants[place].collapsed)
    return HIDDEN_HEIGHT;
  for (guint child = esp_tree_last_child (tree, node); child != ESP_NONE && !self->trace->net->any_fan_out;
       child = esp_tree_previous_sibling (tree, child))
    n_children++;
  return !self->trace->net->any_fan_out && n_children < esp_trace_count_places (self->trace, node)
             ? NIL_HEIGHT
             : 0;
}

static EspCell
at_step (EspCell cell, const Unfolded *self, const EspView *view, guint step)
{
  const double progress = esp_view_get_progress (view, step);

  cell.arrived = progress >= ESP_TRAVEL_TIME;
  cell.fill = esp_ease (progress,
                        cell.head || self->trace->tree.nodes[cell.node].size > 1 ? ESP_TRAVEL_TIME : 0.2, 1);
  cell.active = esp_view_is_at (view, step, self->figure.n_steps);
  return cell;
}

static EspCell
cell_of (const Unfolded *self, guint place)
{
  EspCell cell = { self->trace, self->outline.occupants[place].node, .box = self->outline.places[place].box };

  cell.box.height -= room_below (self, place);
  return cell;
}

static guint
step_of (const Unfolded *self, const EspCell *cell)
{
  return cell->head ? self->trace->tree.n_nodes : esp_trace_get_row (self->trace, cell->node);
}

/* The cell that takes the code of @place, and the port. */
static EspCell
receiver_of (const Unfolded *self, guint place, guint *slot)
{
  const guint parent = self->outline.places[place].parent;

  *slot = parent != ESP_NONE ? self->trace->tree.nodes[self->outline.occupants[place].node].slot : 0;
  return parent != ESP_NONE ? cell_of (self, parent) : self->head;
}

/* The curve from the output of @from into a port of @to; returns how many @points it has. It goes straight
 * up and then bends; or, across, down the gap between the two cells and under the second. */
static guint
route (const Unfolded *self, const EspCell *from, const EspCell *to, guint slot,
       EspPoint points[ESP_ROUTE_POINTS])
{
  const EspPoint end = { esp_box_centre (esp_cell_get_port (to, slot)).x, to->box.y + to->box.height };

  if (is_across (self))
    {
      const EspPoint start = { from->box.x + from->box.width, esp_box_centre (esp_cell_get_output (from)).y };
      const double x = to->box.x - 14, y = end.y + 12 + 2.0 * MIN (slot, 2);
      const double between = to->box.y - LINE_GAP / 2 - 4;
      const EspPoint back[] = {
        start, { start.x + 14, start.y }, { start.x + 14, between }, { x, between }, { x, y }, { end.x, y },
        end
      };
      const EspPoint curve[] = { start,
                                 { x + 8, start.y },
                                 { x - 12, y },
                                 { x + 14, y },
                                 { x + 14, y },
                                 { end.x - 8, y },
                                 { end.x - 8, y },
                                 { end.x - 2, y },
                                 { end.x, y - 2 },
                                 end };

      if (to->box.x < start.x)
        return esp_round_corners (back, G_N_ELEMENTS (back), 9, points);
      memcpy (points, curve, sizeof curve);
      return G_N_ELEMENTS (curve);
    }

  const EspPoint start = esp_box_at (from->box, 0.5, 0);
  const double bend = MIN (start.y - end.y, self->outline.style.aligns_leaves
                                                ? self->outline.style.level_gap + fabs (end.x - start.x) / 25
                                                : INFINITY);
  const EspPoint turn = { start.x, end.y + bend };
  const EspPoint curve[] = {
    start, esp_point_mix (start, turn, 1.0 / 3), esp_point_mix (start, turn, 2.0 / 3),
    turn,  { start.x, end.y + 0.35 * bend },     { end.x, end.y + 0.85 * bend },
    end
  };
  const guint skipped = start.y - turn.y < 1e-6 ? 3 : 0;

  memcpy (points, curve + skipped, sizeof curve - skipped * sizeof (EspPoint));
  return G_N_ELEMENTS (curve) - skipped;
}

static void
draw_link (const Unfolded *self, EspScene *scene, const EspView *view, guint place, gboolean travelling)
{
  guint slot;
  const EspCell from = cell_of (self, place), receiver = receiver_of (self, place, &slot);

  if (receiver.trace == NULL
      || !esp_box_meets (esp_box_grow (esp_box_union (from.box, receiver.box), 20), view->visible))
    return;

  const double progress = esp_view_get_progress (view, step_of (self, &receiver)),
               share = esp_ease (progress, 0, ESP_TRAVEL_TIME);
  if (travelling && (progress <= 0 || progress >= ESP_TRAVEL_TIME))
    return;

  EspPoint points[ESP_ROUTE_POINTS];
  const guint count = route (self, &from, &receiver, slot, points);
  if (travelling)
    {
      const EspStrip code = esp_cell_get_code (&from);
      const EspBox start = esp_cell_get_output (&from), end = esp_cell_get_port (&receiver, slot);
      const EspPoint on_way = esp_curve_along (points, count, CLAMP ((share - 0.1) / 0.8, 0, 1));
      const EspPoint at = esp_point_mix (esp_point_mix (esp_box_centre (start), on_way, MIN (share * 10, 1)),
                                         esp_box_centre (end), MAX (share * 10 - 9, 0));
      const EspBox box = esp_box_around (at, start.width + share * (end.width - start.width), start.height);

      esp_scene_add_box (scene, esp_box_grow (box, 2), 3,
                         (EspInk){ view->palette->paper, view->palette->accent, 1.5 });
      esp_strip_draw (&code, scene, view, box, 1);
      return;
    }

  const gboolean active = esp_view_is_at (view, step_of (self, &receiver), self->figure.n_steps);
  const EspColor color =
      active ? view->palette->accent
             : esp_color_mix (view->palette->grid, view->palette->line, progress > 0 ? 1 : 0.45);
  const double width = MIN (active ? 1.8 : 1.3, 2.5 / view->scale);
  const EspPoint tip = points[count - 1];

  points[count - 1].y += 3 * width;
  esp_scene_add_path (scene, ESP_ITEM_CURVE, points, count,
                      (EspInk){ 0, color, MAX (width, 0.9 / view->scale) });
  esp_scene_add_arrowhead (scene, (EspPoint){ tip.x, tip.y + 1 }, tip, 4.6 * width, color);
}

static void
draw_below (const Unfolded *self, EspScene *scene, const EspView *view, guint place, const EspCell *cell)
{
  const double bottom = cell->box.y + cell->box.height;

  if (self->outline.occupants[place].collapsed)
    {
      esp_outline_draw_hidden (&self->outline, scene, view->palette,
                               (EspBox){ cell->box.x + cell->box.width / 2 - 26, bottom, 52, HIDDEN_HEIGHT },
                               self->trace->tree.nodes[cell->node].size - 1);
      return;
    }
  for (guint slot = 0;
       view->scale > 0.4 && !self->trace->net->any_fan_out && slot < esp_cell_count_ports (cell); slot++)
    {
      if (esp_tree_get_child (&self->trace->tree, cell->node, slot) != ESP_NONE)
        continue;

      const double x = esp_box_centre (esp_cell_get_port (cell, slot)).x,
                   size = MIN (ESP_SMALL_TYPE_SIZE, 22 / view->scale);
      esp_scene_add_arrow (scene, (EspPoint){ x, bottom + 0.55 * size }, (EspPoint){ x, bottom },
                           (EspInk){ 0, view->palette->line, size / 14 });
      esp_scene_add_text (scene, self->trace->net->context != ESP_NO_WEIGHT ? "y" : "0",
                          (EspPoint){ x, bottom + 0.95 * size },
                          (EspType){ size, view->palette->muted, 0.5, ESP_FACE_ITALIC });
      esp_scene_add_hit (scene, (EspBox){ x - 6, bottom, 12, NIL_HEIGHT },
                         (EspRef){ ESP_REF_NIL, cell->node, .unit = slot });
    }
}

static EspPoint
answer_at (const Unfolded *self, double magnification)
{
  return (EspPoint){ self->head.box.x + self->head.box.width / 2,
                     self->head.box.y - magnification * ESP_ANSWER_HEIGHT / 2 - 2 };
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Unfolded *self = (const Unfolded *) figure;
  const EspOutline *outline = &self->outline;
  const EspBox visible = esp_box_grow (view->visible, 20);
  g_autoptr (GArray) shown = g_array_new (FALSE, FALSE, sizeof (guint));
  guint n_cells = 1;

  esp_scene_set_group (scene, "links");
  if (esp_layout_is_sketched (outline->count, view->scale, SKETCH_SCALE))
    {
      esp_layout_sketch (outline->places, outline->count, scene, view);
      return;
    }
  draw_link (self, scene, view, outline->count - 1, FALSE);
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, visible);)
    {
      if (i + 1 < outline->count)
        draw_link (self, scene, view, i, FALSE);
      n_cells += esp_box_meets (outline->places[i].box, visible);
      g_array_append_val (shown, i);
    }
  for (guint i = 0; i < shown->len; i++)
    {
      const guint place = g_array_index (shown, guint, i);
      if (!esp_box_meets (outline->places[place].box, visible))
        continue;

      EspCell cell = cell_of (self, place);
      cell = at_step (cell, self, view, step_of (self, &cell));
      cell.max_edges = MAX (MAX_EDGES / n_cells, 24);
      cell.nameless = esp_outline_shows_words (outline, view->scale);
      esp_cell_draw (&cell, scene, view);
      draw_below (self, scene, view, place, &cell);
    }
  if (self->head.trace != NULL)
    {
      const EspCell head = at_step (self->head, self, view, step_of (self, &self->head));

      esp_cell_draw (&head, scene, view);
      const double magnification = CLAMP (0.75 / view->scale, 1, self->most_magnification);
      esp_cell_draw_answer (&head, scene, view, answer_at (self, magnification), magnification);
    }
  esp_outline_draw_words (outline, &self->trace->tree, scene, view);
  esp_scene_set_group (scene, "travelling");
  for (guint i = 0; i < shown->len && view->time < figure->n_steps; i++)
    draw_link (self, scene, view, g_array_index (shown, guint, i), TRUE);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  esp_cell_draw_legend (((const Unfolded *) figure)->trace, scene, view);
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_step (((const Unfolded *) figure)->trace, step);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  return esp_words_for_ref (((const Unfolded *) figure)->trace, ref);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  const EspTrace *trace = ((const Unfolded *) figure)->trace;

  if (step > trace->tree.n_nodes)
    return (EspRef){ ESP_REF_NEURON, esp_tree_root (&trace->tree), trace->net->answer_bank };
  return (EspRef){ ESP_REF_NODE, trace->nodes[MAX (step, 1) - 1] };
}

static EspCell
cell_holding (const Unfolded *self, EspRef ref)
{
  const gboolean in_head = (ref.kind == ESP_REF_NEURON || ref.kind == ESP_REF_WEIGHT)
                           && esp_net_get_bank (self->trace->net, ref.bank)->in_head;

  return in_head ? self->head : cell_of (self, self->outline.place_of[ref.node]);
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Unfolded *self = (const Unfolded *) figure;

  if (esp_trace_has_ref (self->trace, ref))
    *box = cell_holding (self, ref).box;
  return esp_trace_has_ref (self->trace, ref);
}

/* Arrows go from cell to cell, or within one from neuron to neuron. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Unfolded *self = (const Unfolded *) figure;
  const EspNet *net = self->trace->net;

  if (!esp_trace_has_ref (self->trace, from))
    return esp_outline_move (&self->outline, (EspRef){ 0 }, step);
  if (step == ESP_MOVE_IN)
    return from.kind == ESP_REF_NEURON ? from : (EspRef){ ESP_REF_NEURON, from.node, net->code_bank };
  if (step == ESP_MOVE_OUT)
    return from.kind == ESP_REF_NODE ? (EspRef){ 0 } : (EspRef){ ESP_REF_NODE, from.node };
  if (from.kind != ESP_REF_NEURON)
    return esp_outline_move (&self->outline, from, step);

  const EspCell cell = cell_holding (self, from);
  const gboolean into_head = step == ESP_MOVE_UP && from.bank == net->code_bank && self->head.trace != NULL
                             && from.node == self->head.node;
  return into_head ? (EspRef){ ESP_REF_NEURON, from.node, net->answer_bank }
                   : esp_cell_move (&cell, from, step);
}

static void
clear (EspFigure *figure)
{
  Unfolded *self = (Unfolded *) figure;

  esp_outline_clear (&self->outline);
  esp_trace_unref (self->trace);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear };

static void
place_head (Unfolded *self)
{
  const EspBox root = cell_of (self, self->outline.count - 1).box;
  EspCell *head = &self->head;

  *head = (EspCell){ self->trace, esp_tree_root (&self->trace->tree), TRUE, .max_edges = 200 };
  esp_cell_measure (head);
  head->box.x = is_across (self) ? root.x + root.width + self->outline.style.level_gap
                                 : root.x + (root.width - head->box.width) / 2;
  head->box.y = root.y + (is_across (self) ? root.height : -HEAD_GAP) - head->box.height;

  const double most = self->most_magnification =
      is_across (self) ? 1 : MAX (MAX (self->figure.bounds.width, 1.3 * self->figure.bounds.height) / 700, 1);
  self->figure.bounds = esp_box_union (
      esp_box_union (self->figure.bounds, head->box),
      esp_box_around (answer_at (self, most), most * ESP_ANSWER_WIDTH, most * ESP_ANSWER_HEIGHT));
}

EspFigure *
esp_unfolded_figure_new (const EspTrace *trace, const EspTreeStyle *style)
{
  Unfolded *self = esp_figure_new (&kind, sizeof (Unfolded));
  EspOutline *outline = &self->outline;
  const gboolean sequence = trace->net->schema.input.fan_out == 1 && !trace->net->any_fan_out;
  const gboolean across =
      style->orientation == ESP_ORIENT_BEST ? sequence : style->orientation == ESP_ORIENT_ACROSS;

  self->trace = esp_trace_ref (trace);
  self->figure.n_steps = esp_trace_count_steps (trace);
  esp_outline_init (outline, &trace->tree, 0, style->max_depth);
  outline->style = (EspLayoutStyle){ across ? ESP_ROOT_ON_RIGHT : ESP_ROOT_ON_TOP, across ? 22 : 12,
                                     across ? 30 : 26, outline->style.aligns_leaves };
  for (guint i = 0; i < outline->count; i++)
    {
      EspCell cell = { trace, outline->occupants[i].node };

      esp_cell_measure (&cell);
      outline->places[i].box =
          (EspBox){ 0, 0, cell.box.width,
                    cell.box.height
                        + (across ? MAX (room_below (self, i), NIL_HEIGHT) : room_below (self, i)) };
    }
  self->figure.bounds = esp_outline_arrange (outline, style->aspect, LINE_GAP);
  self->figure.bounds.height += esp_outline_get_word_room (outline);

  /* Across, all cells keep the same room below them while they are placed, so that a sequence is level. */
  for (guint i = 0; across && i < outline->count; i++)
    outline->places[i].box.height -= MAX (NIL_HEIGHT - room_below (self, i), 0);
  if (trace->net->schema.target->has_head)
    place_head (self);
  self->figure.bounds =
      esp_box_union (esp_box_grow (self->figure.bounds, 4),
                     esp_box_grow (esp_box_around (esp_box_at (self->figure.bounds, 0.5, 0), 0, 0), 16));
  return &self->figure;
}
