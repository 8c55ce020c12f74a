#include "scene/tree/tree-figure.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/tree/words.h"

#define PILL 26.0
#define ROW 17.0
#define DOT 7.0
#define NIL 9.0
#define HIDDEN 34.0
#define LINE_GAP 26.0
#define BADGE_SIZE 10.0

/* Both orientations are tried up to this size; across must be so much larger on screen to win. */
#define MAX_TRIED 3000
#define ACROSS_ADVANTAGE 1.25

#define SKETCH_SCALE 0.12

typedef struct
{
  EspFigure figure;
  EspDataset *dataset;
  EspTree tree;
  EspTrace *trace;   /* (nullable) */
  EspReply *replies; /* (nullable): what h says at each node */
  EspOutline outline;
  EspNodeMark *marks;
  const char **labels;
  GStringChunk *texts;
  gboolean has_badges;
  gboolean is_sequence; /* it reads from left to right, with the root last */
  double aspect;
} TreeFigure;

/* The parts of a place, in the order in which they lie along the way from the root. */
typedef enum
{
  BADGE,
  LABEL,
  REST,
  N_PARTS
} Part;

static gboolean
is_across (const TreeFigure *self)
{
  return self->outline.style.direction != ESP_ROOT_ON_TOP;
}

static EspPoint
measure_part (const TreeFigure *self, const EspOccupant *occupant, Part part)
{
  const char *label = self->labels[occupant->node], *badge = self->marks[occupant->node].badge;

  if (occupant->nil != ESP_NONE)
    return part == LABEL ? (EspPoint){ NIL, NIL } : (EspPoint){ 0 };
  if (part == REST)
    return occupant->collapsed ? (EspPoint){ HIDDEN, is_across (self) ? PILL : HIDDEN } : (EspPoint){ 0 };
  if (part == BADGE)
    return badge != NULL
               ? (EspPoint){ MAX (ROW, esp_type_measure (badge, BADGE_SIZE, ESP_FACE_BOLD) + 8), ROW }
               : (EspPoint){ 0 };
  if (*label == 0)
    return badge != NULL ? (EspPoint){ 0 } : (EspPoint){ DOT, DOT };

  const double width = esp_type_measure (label, ESP_TYPE_SIZE, ESP_FACE_PLAIN);
  if (self->outline.style.aligns_leaves)
    return (EspPoint){ width + 8, ROW };
  return (EspPoint){ MAX (PILL, width + 15), PILL };
}

static EspBox
box_of_part (const TreeFigure *self, guint place, Part part)
{
  const EspBox whole = self->outline.places[place].box;
  const EspPoint size = measure_part (self, &self->outline.occupants[place], part);
  EspPoint before = { 0 };

  for (Part earlier = 0; earlier < part; earlier++)
    {
      const EspPoint other = measure_part (self, &self->outline.occupants[place], earlier);

      before = (EspPoint){ before.x + other.x, before.y + other.y };
    }
  if (is_across (self))
    return (EspBox){ whole.x + before.x, whole.y + (whole.height - size.y) / 2, size.x, size.y };
  return (EspBox){ whole.x + (whole.width - size.x) / 2, whole.y + before.y, size.x, size.y };
}

static EspBox
arrange (TreeFigure *self, gboolean across)
{
  EspOutline *outline = &self->outline;
  const gboolean aligned = outline->style.aligns_leaves;

  outline->style = (EspLayoutStyle){ self->is_sequence ? ESP_ROOT_ON_RIGHT
                                     : across          ? ESP_ROOT_ON_LEFT
                                                       : ESP_ROOT_ON_TOP,
                                     aligned  ? 3
                                     : across ? 7
                                              : 12,
                                     aligned ? (self->has_badges ? 5 : 11) : 24, aligned };
  for (guint i = 0; i < outline->count; i++)
    {
      EspBox *box = &outline->places[i].box;

      *box = (EspBox){ 0 };
      for (Part part = 0; part < N_PARTS; part++)
        {
          const EspPoint size = measure_part (self, &outline->occupants[i], part);

          box->width = across ? box->width + size.x : MAX (box->width, size.x);
          box->height = across ? MAX (box->height, size.y) : box->height + size.y;
        }
    }
  return esp_box_grow (self->is_sequence
                           ? esp_outline_arrange (outline, self->aspect, LINE_GAP)
                           : esp_layout_arrange (outline->places, outline->count, &outline->style),
                       6);
}

static void
orient (TreeFigure *self, const EspTreeStyle *style)
{
  gboolean across = style->orientation == ESP_ORIENT_ACROSS || self->is_sequence;

  if (!across && style->orientation == ESP_ORIENT_BEST && self->outline.count <= MAX_TRIED)
    {
      const double aspect = style->aspect > 0 ? style->aspect : 1.5;
      const EspBox room = { 0, 0, 380 * sqrt (aspect), 380 / sqrt (aspect) };
      const double down = esp_transform_fit (arrange (self, FALSE), room, 1).scale;

      across =
          down < 0.75 && esp_transform_fit (arrange (self, TRUE), room, 1).scale > ACROSS_ADVANTAGE * down;
    }
  self->figure.bounds = arrange (self, across);
}

/* 1 once the node's step is over, and faint before. */
static double
presence (const TreeFigure *self, const EspView *view, guint node)
{
  const guint step = self->marks[node].step;

  return step > 0 ? esp_ease (esp_view_get_progress (view, step - 1), 0.4, 1) : 1;
}

static gboolean
is_active (const TreeFigure *self, const EspView *view, guint node)
{
  return self->marks[node].step > 0
         && esp_view_is_at (view, self->marks[node].step - 1, self->figure.n_steps);
}

/* Edges meet the middle of a place's first part, which is drawn over them; or the near side of bare text. */
static EspPoint
anchor_of (const TreeFigure *self, guint place, gboolean as_parent)
{
  const EspOccupant *occupant = &self->outline.occupants[place];
  const gboolean badged = occupant->nil == ESP_NONE && self->marks[occupant->node].badge != NULL,
                 labelled = *self->labels[occupant->node] != 0;
  const EspBox box = box_of_part (self, place, badged && !(as_parent && labelled) ? BADGE : LABEL);

  if (self->outline.style.aligns_leaves && labelled && !badged)
    return is_across (self) ? esp_box_at (box, 0, 0.5) : esp_box_at (box, 0.5, 0);
  if (is_across (self))
    return (EspPoint){ as_parent ? box.x + box.width - box.height / 2 : box.x + box.height / 2,
                       box.y + box.height / 2 };
  return esp_box_centre (box);
}

static void
draw_sequel (EspScene *scene, EspBox from, EspBox to, EspInk ink)
{
  EspPoint curve[ESP_ROUTE_POINTS];
  const EspPoint tip = esp_box_at (to, 0, 0.5);
  const guint count = esp_route_onward (esp_box_at (from, 1, 0.5), (EspPoint){ tip.x - 4, tip.y },
                                        to.y - LINE_GAP / 2, curve);

  esp_scene_add_path (scene, ESP_ITEM_CURVE, curve, count, ink);
  esp_scene_add_arrowhead (scene, curve[count - 1], tip, 7, ink.stroke);
}

static void
draw_edge (const TreeFigure *self, EspScene *scene, const EspView *view, guint place)
{
  const guint parent = self->outline.places[place].parent, above = self->outline.occupants[parent].node;
  const EspPoint from = anchor_of (self, parent, TRUE), to = anchor_of (self, place, FALSE);
  const gboolean active = is_active (self, view, above);
  const EspInk ink = { 0,
                       active ? view->palette->accent
                              : esp_color_mix (view->palette->grid, view->palette->line,
                                               0.35 + 0.65 * presence (self, view, above)),
                       active ? 2 : 1.3, self->outline.occupants[place].nil != ESP_NONE };

  if (self->is_sequence)
    draw_sequel (scene, self->outline.places[place].box, self->outline.places[parent].box, ink);
  else if (self->outline.style.aligns_leaves)
    esp_scene_add_path (
        scene, ESP_ITEM_LINES,
        (const EspPoint[]){ from, is_across (self) ? (EspPoint){ from.x, to.y } : (EspPoint){ to.x, from.y },
                            to },
        3, ink);
  else
    esp_scene_add_line (scene, from, to, ink);
}

static void
draw_label (const TreeFigure *self, EspScene *scene, const EspView *view, guint place)
{
  const EspPalette *palette = view->palette;
  const guint node = self->outline.occupants[place].node;
  const EspNodeMark *mark = &self->marks[node];
  const EspBox box = box_of_part (self, place, LABEL);
  const double shown = presence (self, view, node);
  const gboolean tinted = mark->color > 0 && mark->badge == NULL;
  const EspColor edge = tinted                                 ? esp_palette_class (palette, mark->color - 1)
                        : mark->flagged && mark->badge == NULL ? palette->bad
                                                               : palette->muted;
  const EspInk ink = { esp_color_mix (palette->paper,
                                      tinted ? esp_color_mix (palette->paper, edge, 0.28) : palette->panel,
                                      shown),
                       esp_color_mix (palette->grid, edge, 0.3 + 0.7 * shown), 1.2 };

  if (*self->labels[node] == 0 && mark->badge == NULL)
    esp_scene_add_box (scene, box, DOT, (EspInk){ ink.stroke });
  else if (*self->labels[node] != 0 && (!self->outline.style.aligns_leaves || tinted))
    esp_scene_add_box (scene, box, PILL, ink);
  esp_scene_add_text (
      scene, self->labels[node], esp_box_centre (box),
      (EspType){ ESP_TYPE_SIZE,
                 esp_color_mix (palette->line,
                                mark->flagged && mark->badge == NULL ? palette->bad : palette->ink, shown),
                 0.5 });
}

static void
draw_badge (EspScene *scene, const EspPalette *palette, EspBox box, const EspNodeMark *mark, double shown)
{
  const EspColor color = mark->color > 0 ? esp_palette_class (palette, mark->color - 1) : palette->panel;

  esp_scene_add_box (scene, box, ROW,
                     (EspInk){ esp_color_mix (palette->paper, color, shown),
                               shown < 1 || mark->color == 0 ? palette->line : 0, 1 });
  if (shown > 0.5)
    esp_scene_add_text (scene, mark->badge, esp_box_centre (box),
                        (EspType){ BADGE_SIZE, esp_color_on (color), 0.5, ESP_FACE_BOLD });
}

static void
draw_flag (EspScene *scene, const EspPalette *palette, EspPoint at)
{
  esp_scene_add_disc (scene, at, 4.6, (EspInk){ palette->paper });
  esp_mark_verdict (scene, palette, at, 3.4, FALSE);
}

static void
draw_place (const TreeFigure *self, EspScene *scene, const EspView *view, guint place)
{
  const EspOccupant *occupant = &self->outline.occupants[place];
  const EspNodeMark *mark = &self->marks[occupant->node];
  const EspBox box = self->outline.places[place].box;
  const EspRef ref = occupant->nil != ESP_NONE
                         ? (EspRef){ ESP_REF_NIL, occupant->node, .unit = occupant->nil }
                         : (EspRef){ ESP_REF_NODE, occupant->node };
  const gboolean selected = ref.kind == ESP_REF_NIL ? esp_ref_equal (view->selected, ref)
                                                    : esp_ref_is_at_node (view->selected, ref.node)
                                                          && view->selected.kind != ESP_REF_NIL;
  const gboolean active = ref.kind == ESP_REF_NODE && is_active (self, view, ref.node);
  const gboolean hovered = ref.kind == ESP_REF_NODE && esp_ref_is_at_node (view->hovered, ref.node);

  if (selected || active || hovered)
    esp_scene_add_box (
        scene, esp_box_grow (box, 3.5), PILL / 2 + 3.5,
        (EspInk){ esp_color_mix (view->palette->paper, view->palette->accent, active ? 0.35 : 0.18),
                  selected ? view->palette->accent : 0, 1.8 });
  esp_scene_add_hit (scene, esp_box_grow (box, 3), ref);
  if (ref.kind == ESP_REF_NIL)
    {
      esp_scene_add_box (scene, box, 1, (EspInk){ view->palette->paper, view->palette->line, 1.2 });
      return;
    }
  if (occupant->collapsed)
    esp_outline_draw_hidden (&self->outline, scene, view->palette, box_of_part (self, place, REST),
                             self->tree.nodes[ref.node].size - 1);
  draw_label (self, scene, view, place);
  if (mark->badge != NULL)
    draw_badge (scene, view->palette, box_of_part (self, place, BADGE), mark,
                presence (self, view, ref.node));
  if (mark->flagged && presence (self, view, ref.node) > 0.5)
    {
      const EspPoint corner =
          esp_box_at (box_of_part (self, place, mark->badge != NULL ? BADGE : LABEL), 1, 0);

      draw_flag (scene, view->palette, (EspPoint){ corner.x - 1, corner.y + 2 });
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const TreeFigure *self = (const TreeFigure *) figure;
  const EspOutline *outline = &self->outline;
  const EspBox visible = esp_box_grow (view->visible, 8);

  esp_scene_set_group (scene, "edges");
  if (esp_layout_is_sketched (outline->count, view->scale, SKETCH_SCALE))
    {
      esp_layout_sketch (outline->places, outline->count, scene, view);
      return;
    }
  for (guint i = outline->count - 1; esp_layout_next_visible (outline->places, &i, visible);)
    if (esp_box_meets (esp_box_union (outline->places[i].box, outline->places[outline->places[i].parent].box),
                       visible))
      draw_edge (self, scene, view, i);
  esp_scene_set_group (scene, "nodes");
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, visible);)
    if (esp_box_meets (outline->places[i].box, visible))
      draw_place (self, scene, view, i);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const TreeFigure *self = (const TreeFigure *) figure;
  const EspNodeMark *mark = &self->marks[esp_tree_root (&self->tree)];
  double x = 0;

  if (!self->has_badges || self->trace == NULL || mark->badge == NULL)
    return;
  x = measure_part (self, &self->outline.occupants[self->outline.count - 1], BADGE).x;
  draw_badge (scene, view->palette, (EspBox){ 0, -ROW / 2, x, ROW }, mark, 1);
  x += 5;
  esp_legend_add_text (scene, view->palette, &x,
                       self->trace->net->schema.every_node ? _ ("h’s answer")
                                                           : _ ("h’s answer if the tree ended here"));
  if (!self->trace->net->schema.target->has_classes || !(self->dataset->inner_targets || mark->flagged))
    return;
  draw_flag (scene, view->palette, (EspPoint){ x + 4, 0 });
  x += 12;
  esp_legend_add_text (scene, view->palette, &x, _ ("wrong"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  const TreeFigure *self = (const TreeFigure *) figure;

  return self->trace != NULL ? esp_words_for_step (self->trace, step) : NULL;
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const TreeFigure *self = (const TreeFigure *) figure;

  if (self->replies != NULL && ref.kind == ESP_REF_NODE && esp_trace_has_ref (self->trace, ref)
      && !esp_trace_answers_at (self->trace, ref.node))
    {
      g_autofree char *answer = esp_words_for_reply (self->trace->net, self->replies[ref.node]);

      return esp_words_for_answered (&self->tree, ref.node, answer);
    }
  if (self->trace != NULL)
    return esp_words_for_ref (self->trace, ref);
  if (!esp_outline_has (&self->outline, ref))
    return NULL;
  return ref.kind == ESP_REF_NIL ? g_strdup ("nil") : esp_words_for_subtree (&self->tree, ref.node);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  const TreeFigure *self = (const TreeFigure *) figure;
  guint node = 0;

  while (node < esp_tree_root (&self->tree) && self->marks[node].step != step)
    node++;
  return (EspRef){ ESP_REF_NODE, node };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const EspOutline *outline = &((const TreeFigure *) figure)->outline;

  if (esp_outline_has (outline, ref))
    *box = outline->places[outline->place_of[ref.node]].box;
  for (guint i = 0; ref.kind == ESP_REF_NIL && i < outline->count; i++)
    if (outline->occupants[i].node == ref.node && outline->occupants[i].nil == ref.unit)
      *box = outline->places[i].box;
  return esp_outline_has (outline, ref);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  return esp_outline_move (&((const TreeFigure *) figure)->outline, from, step);
}

static void
clear (EspFigure *figure)
{
  TreeFigure *self = (TreeFigure *) figure;

  esp_outline_clear (&self->outline);
  esp_dataset_unref (self->dataset);
  g_clear_pointer (&self->trace, esp_trace_unref);
  g_string_chunk_free (self->texts);
  g_free (self->labels);
  g_free (self->marks);
  g_free (self->replies);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear };

static TreeFigure *
build (const EspTree *tree, const EspNodeMark *marks, guint fan_out, gboolean is_sequence,
       const EspTreeStyle *style)
{
  TreeFigure *self = esp_figure_new (&kind, sizeof (TreeFigure));

  self->dataset = esp_dataset_ref (tree->dataset);
  self->tree = *tree;
  self->texts = g_string_chunk_new (1024);
  self->labels = g_new (const char *, tree->n_nodes);
  self->marks = marks != NULL ? g_memdup2 (marks, tree->n_nodes * sizeof (EspNodeMark))
                              : g_new0 (EspNodeMark, tree->n_nodes);
  for (guint node = 0; node < tree->n_nodes; node++)
    {
      g_autofree char *label = esp_words_for_label (tree, node);
      EspNodeMark *mark = &self->marks[node];

      self->labels[node] = g_string_chunk_insert (self->texts, label);
      self->figure.n_steps = MAX (self->figure.n_steps, mark->step);
      if (mark->badge != NULL)
        {
          g_autofree char *badge = esp_shorten (mark->badge, 7);

          mark->badge = g_string_chunk_insert (self->texts, badge);
          self->has_badges = TRUE;
        }
    }

  /* The nils of a very wide, very large tree would outnumber all else. */
  const gboolean affordable = (guint64) fan_out * tree->n_nodes <= 2 * (guint64) ESP_MAX_NODES;
  esp_outline_init (&self->outline, tree, style->shows_nils && affordable ? MAX (fan_out, 1) : 1,
                    style->max_depth);
  self->is_sequence = is_sequence && style->orientation != ESP_ORIENT_DOWN;
  self->outline.style.aligns_leaves &= !self->is_sequence;
  self->aspect = style->aspect;
  orient (self, style);
  return self;
}

EspFigure *
esp_tree_figure_new (const EspTree *tree, const EspNodeMark *marks, const EspTreeStyle *style)
{
  return &build (tree, marks, tree->dataset->fan_out, FALSE, style)->figure;
}

EspFigure *
esp_tree_figure_new_padded (const EspTree *tree, const EspNodeMark *marks, guint fan_out,
                            const EspTreeStyle *style)
{
  return &build (tree, marks, fan_out, FALSE, style)->figure;
}

EspFigure *
esp_tree_figure_new_with_targets (const EspTree *tree, const EspTreeStyle *style)
{
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, tree->n_nodes);
  const gboolean few = esp_names_count (tree->dataset->targets) <= ESP_N_CLASS_COLORS;

  for (guint node = 0; node < tree->n_nodes && tree->dataset->inner_targets; node++)
    marks[node] = (EspNodeMark){ .badge = esp_tree_get_target (tree, node),
                                 .color = few ? tree->nodes[node].target + 1 : 0 };
  return esp_tree_figure_new (tree, marks, style);
}

static EspFigure *
build_traced (const EspTrace *trace, gboolean answers, const EspTreeStyle *style)
{
  const EspSchema *schema = &trace->net->schema;
  const gboolean is_class = schema->target->has_classes;
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, trace->tree.n_nodes);
  g_autoptr (GStringChunk) numbers = g_string_chunk_new (1024);
  EspReply *replies = answers ? esp_probe_read_nodes (trace) : NULL;

  for (guint node = 0; node < trace->tree.n_nodes; node++)
    {
      marks[node].step = esp_trace_get_row (trace, node) + 1;
      if (!answers)
        continue;
      marks[node].badge =
          is_class ? esp_names_get (schema->classes, replies[node].best_class)
                   : g_string_chunk_insert (numbers, esp_numeral_rounded (replies[node].number, 3).text);
      marks[node].color = is_class ? replies[node].best_class + 1 : 0;
      marks[node].flagged =
          esp_trace_answers_at (trace, node) && esp_judge_answer (trace, node) == ESP_VERDICT_WRONG;
    }

  TreeFigure *self = build (&trace->tree, marks, trace->net->any_fan_out ? 1 : schema->input.fan_out,
                            schema->input.fan_out == 1 && !trace->net->any_fan_out, style);
  self->trace = esp_trace_ref (trace);
  self->replies = replies;
  self->figure.n_steps = esp_trace_count_steps (trace);
  return &self->figure;
}

EspFigure *
esp_tree_figure_new_traced (const EspTrace *trace, const EspTreeStyle *style)
{
  return build_traced (trace, trace->net->schema.every_node && esp_probe_can_read (trace->net), style);
}

EspFigure *
esp_tree_figure_new_answered (const EspTrace *trace, const EspTreeStyle *style)
{
  return build_traced (trace, TRUE, style);
}
