/* The Cell view: the family's diagram of one step, with its equations beside it and the values of one node.
 */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/flow.h"
#include "scene/network/diagram-draw.h"
#include "scene/network/equation.h"
#include "scene/network/network-figures.h"
#include "scene/tree/words.h"

#define GAP 16.0
#define LINE 14.5
#define LEAST_DIAGRAM_WIDTH 350.0
#define USUAL_DIAGRAM_WIDTH 430.0
#define LEAST_TEXT_WIDTH 215.0
#define USUAL_TEXT_WIDTH 290.0

/* In a large room the diagram is enlarged by up to this much, and only then spreads out. */
#define LARGEST_SCALE 1.5

/* While a step plays, a panel that works out one entry goes through this many. */
#define WORKED_ENTRIES 6

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  EspBox diagram, text;
} CellFigure;

static gboolean
names_symbol (const CellFigure *self, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.bank == 1 && ref.node < self->trace->tree.n_nodes;
}

/* The node of the step that is under way. After the last step, the selected one, or else the root. */
static guint
choose_node (const CellFigure *self, const EspView *view)
{
  if (view->time >= self->figure.n_steps
      && (esp_trace_has_ref (self->trace, view->selected) || names_symbol (self, view->selected)))
    return view->selected.node;
  return self->trace->nodes[(guint) CLAMP (ceil (view->time) - 1, 0, self->trace->tree.n_nodes - 1)];
}

static gsize
choose_entry (const EspView *view, double progress)
{
  if (view->hovered.kind == ESP_REF_NEURON || view->selected.kind == ESP_REF_NEURON)
    return view->hovered.kind == ESP_REF_NEURON ? view->hovered.unit : view->selected.unit;
  return progress < 1 ? (gsize) (progress * WORKED_ENTRIES) : 0;
}

static guint
choose_lit (const EspDiagram *diagram, const EspView *view)
{
  const EspDiagramPart *part = esp_diagram_find_part (diagram, view->hovered);

  part = part != NULL ? part : esp_diagram_find_part (diagram, view->selected);
  return part != NULL && part->symbol != NULL ? g_str_hash (part->symbol) : 0;
}

/* The heading, the equations and the small panels. Returns their height. With a @scene of NULL it only
 * measures. */
static double
set_text (const EspDiagram *diagram, EspScene *scene, const EspView *view, EspBox box, guint lit)
{
  const EspPalette *palette = view->palette;
  const EspMathLinks links = { palette, diagram->node, lit };
  const double top = box.y;
  g_autofree char *name = esp_words_for_node (&diagram->trace->tree, diagram->node);
  g_autofree char *heading = g_strdup_printf (_ ("%s, at %s"), _ (diagram->trace->net->family->title), name);

  if (scene != NULL)
    esp_scene_add_text_within (scene, heading, (EspPoint){ box.x, box.y + 9 },
                               (EspType){ ESP_TYPE_SIZE, palette->ink, 0, ESP_FACE_BOLD }, box.width);
  box.y += 23;
  for (guint i = 0; i < diagram->equations->len; i++)
    {
      const EspEquation *equation = &g_array_index (diagram->equations, EspEquation, i);

      box.y += esp_math_set_lines (scene, equation->markup, box, palette->ink, &links) + 0.5;
      if (equation->remark != NULL)
        box.y += 4
                 + esp_flow_paragraph (scene, equation->remark, box,
                                       (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted });
    }
  for (guint i = 1; i < diagram->panels->len; i++)
    {
      const EspDiagramPanel *panel = &g_array_index (diagram->panels, EspDiagramPanel, i);

      box.y += 6;
      box.y += esp_flow_paragraph (scene, panel->title, box,
                                   (EspType){ ESP_SMALL_TYPE_SIZE, palette->ink, 0, ESP_FACE_BOLD });
      if (scene != NULL)
        esp_diagram_draw_panel (diagram, i, scene, view,
                                (EspBox){ box.x, box.y, box.width, panel->n_lines * LINE }, 1, lit);
      box.y += panel->n_lines * LINE;
    }
  return box.y - top;
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const CellFigure *self = (const CellFigure *) figure;
  const guint node = choose_node (self, view);
  const double progress = esp_view_get_progress (view, esp_trace_get_row (self->trace, node));
  g_autoptr (EspDiagram) diagram = esp_diagram_new (self->trace, node, choose_entry (view, progress));
  const guint lit = choose_lit (diagram, view);

  esp_diagram_draw_panel (diagram, 0, scene, view, self->diagram, progress, lit);
  esp_scene_set_group (scene, "equations");
  set_text (diagram, scene, view, self->text, lit);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const EspTrace *trace = ((const CellFigure *) figure)->trace;
  double x = 0;

  esp_legend_add_named_scale (scene, view->palette, &x, _ ("codes"), trace->ranges[trace->net->code_bank]);
  esp_legend_add_text (scene, view->palette, &x, _ ("weights and sums each have their own scale"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_step (((const CellFigure *) figure)->trace, step);
}

static char *
describe_part (const EspTrace *trace, const EspDiagramPart *part)
{
  g_autofree char *node =
      part->names_node && part->node != ESP_NONE ? esp_words_for_phrase (&trace->tree, part->node) : NULL;
  const char *name = node != NULL                             ? node
                     : part->names_node                       ? "nil"
                     : part->name != NULL                     ? part->name
                     : part->source == ESP_NUMBERS_OF_WEIGHTS ? _ ("weights")
                                                              : part->symbol;

  if (part->kind == ESP_PART_NARROWING || part->kind == ESP_PART_WIDENING)
    return esp_words_for_ref (trace, esp_ref_for_letter (*part->symbol));
  if (part->kind != ESP_PART_NUMBERS)
    return g_strdup (name);
  if (part->rows > 1)
    return g_strdup_printf (_ ("%s\n%zu × %zu numbers"), name, part->rows, part->columns);
  return g_strdup_printf (_ ("%s\nLength %zu, mean %s"), name, part->columns,
                          esp_numeral_fixed (esp_diagram_part_get_mean (part), 2).text);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const CellFigure *self = (const CellFigure *) figure;

  if (!names_symbol (self, ref))
    return esp_words_for_ref (self->trace, ref);

  g_autoptr (EspDiagram) diagram = esp_diagram_new (self->trace, ref.node, 0);
  const EspDiagramPart *part = esp_diagram_find_part (diagram, ref);
  return part != NULL ? describe_part (self->trace, part) : NULL;
}

static gboolean
is_reachable (const EspDiagramPart *part, guint node)
{
  return part->source == ESP_NUMBERS_OF_BANK && part->node == node && part->columns > 0;
}

/* Left and right go along a strip, and up and down to the node's next strip. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const EspTrace *trace = ((const CellFigure *) figure)->trace;
  const gboolean known = esp_trace_has_ref (trace, from);
  const guint node = known ? from.node : esp_tree_root (&trace->tree);

  if (step == ESP_MOVE_OUT)
    return (EspRef){ 0 };
  if (!known || from.kind != ESP_REF_NEURON)
    return (EspRef){ ESP_REF_NEURON, node, trace->net->code_bank };

  g_autoptr (EspDiagram) diagram = esp_diagram_new (trace, node, 0);
  EspRef to = from;
  to.unit += (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT);
  for (guint i = 0; i < diagram->parts->len && step <= ESP_MOVE_DOWN; i++)
    {
      const EspDiagramPart *part = esp_diagram_get_part (diagram, i);
      const gboolean is_nearer =
          step == ESP_MOVE_UP ? part->bank > from.bank && (to.bank == from.bank || part->bank < to.bank)
                              : part->bank < from.bank && (to.bank == from.bank || part->bank > to.bank);

      if (is_reachable (part, node) && is_nearer)
        to = (EspRef){ ESP_REF_NEURON, node, part->bank };
    }
  return esp_trace_has_ref (trace, to) ? to : from;
}

static void
clear (EspFigure *figure)
{
  esp_trace_unref (((CellFigure *) figure)->trace);
}

/* The nodes with the most children have the longest equations, so one of those is among the measured. */
static double
measure_text (const EspTrace *trace, double width, double *diagram_height)
{
  const EspView view = { &esp_palette_light, .scale = 1 };
  guint widest = 0;
  double height = 0;

  for (guint node = 0; node < MIN (trace->tree.n_nodes, ESP_MAX_FITTED_NODES); node++)
    widest = esp_trace_count_places (trace, node) > esp_trace_count_places (trace, widest) ? node : widest;
  for (guint i = 0; i < 2; i++)
    {
      g_autoptr (EspDiagram) diagram =
          esp_diagram_new (trace, i == 0 ? widest : esp_tree_root (&trace->tree), 0);

      height = MAX (height, set_text (diagram, NULL, &view, (EspBox){ 0, 0, width, 0 }, 0));
      *diagram_height = g_array_index (diagram->panels, EspDiagramPanel, 0).n_lines * LINE;
    }
  return height;
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = { draw,         draw_legend,    caption,   describe,
                                    .move = move, .clear = clear, .fit = fit };

static EspFigure *
lay_out (const EspTrace *trace, const EspRoom *room)
{
  CellFigure *self = esp_figure_new (&kind, sizeof (CellFigure));
  const double usual = USUAL_DIAGRAM_WIDTH + GAP + USUAL_TEXT_WIDTH,
               least = LEAST_DIAGRAM_WIDTH + GAP + LEAST_TEXT_WIDTH;
  const double width = room->width > 0 ? room->width : usual;
  double height = 0;

  self->trace = esp_trace_ref (trace);
  self->figure.n_steps = esp_trace_count_steps (trace);
  if (width < least)
    {
      const double both = MAX (width, LEAST_DIAGRAM_WIDTH), text = measure_text (trace, both, &height);

      self->diagram = (EspBox){ 0, 0, both,
                                room->height > 0 ? CLAMP (room->height - text - GAP / 2, height, 1.2 * height)
                                                 : 1.1 * height };
      self->text = (EspBox){ 0, self->diagram.height + GAP / 2, both, text };
    }
  else
    {
      const double scale =
          CLAMP (MIN (width / (least + 80), room->height > 0 ? room->height / 350 : 1), 1, LARGEST_SCALE);
      const double share = MIN ((width / scale - least) / (usual - least), 1.6);
      const double text_width = LEAST_TEXT_WIDTH + MIN (share, 1) * (USUAL_TEXT_WIDTH - LEAST_TEXT_WIDTH),
                   text = measure_text (trace, text_width, &height);

      self->diagram =
          (EspBox){ 0, 0, LEAST_DIAGRAM_WIDTH + share * (USUAL_DIAGRAM_WIDTH - LEAST_DIAGRAM_WIDTH),
                    room->height > 0 ? CLAMP (room->height / scale, height, 1.35 * height) : 1.15 * height };
      self->text = (EspBox){ self->diagram.width + GAP, 0, text_width, text };
    }
  self->figure.bounds = esp_box_union (self->diagram, self->text);
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  return lay_out (((const CellFigure *) figure)->trace, room);
}

EspFigure *
esp_cell_figure_new (const EspTrace *trace)
{
  return lay_out (trace, &(EspRoom){ 0 });
}
