/* Draws a tree with its labels, and with badges or shades at its nodes. */
#include "scene/tree/tree-figure.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/tree/drawing.h"
#include "scene/tree/words.h"

#define BADGE_CHARACTERS 7
#define SKETCH_SCALE 0.12

static const EspDetail details[] = { { ESP_TYPE_SIZE, 12, 22 }, { ESP_SMALL_TYPE_SIZE, 4, 11 } };
static const double badge_heights[] = { 17, 13.5 };

/* What all layouts of one picture share. */
typedef struct
{
  EspShared shared;
  EspDataset *dataset;
  EspTree tree;
  EspTrace *trace;    /* (nullable) */
  EspAnswer *answers; /* (nullable): what h says at each node */
  EspNodeMark *marks;
  GStringChunk *texts;
  const EspNames *classes; /* (nullable): the badges are these */
  EspTreeStyle style;
  EspDrawingPlan plan;
  guint n_steps;
} Content;

typedef struct
{
  EspFigure figure;
  Content *content;
  EspDrawing drawing;
} TreeFigure;

static double
measure_badge (const char *text, double height)
{
  return text != NULL ? MAX (height, esp_type_measure (text, ESP_SMALL_TYPE_SIZE, ESP_FACE_BOLD) + 7) : 0;
}

/* Between a wrong badge and the true one stands a cross. */
static EspPoint
measure_mark (const EspNodeMark *mark, double height)
{
  if (mark->badge == NULL)
    return mark->shaded ? (EspPoint){ height - 2, height - 2 } : (EspPoint){ 0 };
  return (EspPoint){ measure_badge (mark->badge, height)
                         + (mark->truth != NULL ? 9 + measure_badge (mark->truth, height) : 0),
                     height };
}

/* A label takes its shade itself. */
static EspPoint
measure (gconstpointer data, guint node, guint detail)
{
  const Content *content = data;
  const gboolean labelled =
      *esp_tree_get_symbol (&content->tree, node) != 0 || content->tree.nodes[node].n_values > 0;

  return content->marks[node].shaded && labelled
             ? (EspPoint){ 0 }
             : measure_mark (&content->marks[node], badge_heights[detail]);
}

/* 1 once the node's step is over, and faint before. */
static double
presence (const TreeFigure *self, const EspView *view, guint node)
{
  const guint step = self->content->marks[node].step;

  return step > 0 ? esp_ease (esp_view_get_progress (view, step - 1), 0.4, 1) : 1;
}

static gboolean
is_active (const TreeFigure *self, const EspView *view, guint node)
{
  const guint step = self->content->marks[node].step;

  return step > 0 && esp_view_is_at (view, step - 1, self->figure.n_steps);
}

static void
draw_edge (const TreeFigure *self, EspScene *scene, const EspView *view, guint place)
{
  const EspOutline *outline = &self->drawing.outline;
  const guint parent = outline->places[place].parent,
              above = outline->occupants[parent != ESP_NONE ? parent : place].node;
  const gboolean active = is_active (self, view, above);
  const EspColor color =
      esp_color_mix (view->palette->grid,
                     self->drawing.look == ESP_LOOK_LENGTHS ? view->palette->muted : view->palette->line,
                     0.35 + 0.65 * presence (self, view, above));

  esp_drawing_draw_edge (&self->drawing, scene, view->palette, place,
                         (EspInk){ 0, active ? view->palette->accent : color, active ? 2 : 1.2,
                                   outline->occupants[place].nil != ESP_NONE },
                         self->drawing.look == ESP_LOOK_SEQUENCE ? ESP_TIP_AT_PARENT
                         : parent == ESP_NONE                    ? ESP_TIP_AT_CHILD
                                                                 : ESP_TIP_NONE);
}

void
esp_mark_unknown (EspScene *scene, const EspPalette *palette, EspBox box)
{
  esp_scene_add_box (scene, box, MIN (box.height / 2, 13), (EspInk){ 0, palette->bad, 1, TRUE });
}

void
esp_legend_add_unknown (EspScene *scene, const EspPalette *palette, double *x, const EspTrace *trace)
{
  for (guint node = 0; node < MIN (trace->tree.n_nodes, ESP_MAX_FITTED_NODES); node++)
    if (esp_trace_is_unknown (trace, node))
      {
        esp_mark_unknown (scene, palette, (EspBox){ *x, -6, 20, 12 });
        *x += 25;
        esp_legend_add_text (scene, palette, x, _ ("not seen in training"));
        return;
      }
}

static void
draw_label (const TreeFigure *self, EspScene *scene, const EspView *view, guint place)
{
  const EspPalette *palette = view->palette;
  const guint node = self->drawing.outline.occupants[place].node;
  const EspNodeMark *mark = &self->content->marks[node];
  const EspBox box = esp_drawing_get_part (&self->drawing, place, ESP_SEAT_LABEL);
  const double shown = presence (self, view, node);
  const gboolean tinted = mark->color > 0 && mark->badge == NULL,
                 wrong = mark->flagged && mark->badge == NULL;
  const EspColor edge = tinted  ? esp_palette_class (palette, mark->color - 1)
                        : wrong ? palette->bad
                                : palette->muted;
  const EspColor fill = mark->shaded
                            ? esp_color_mix (palette->paper, esp_palette_signed (palette, mark->shade), 0.7)
                        : tinted ? esp_color_mix (palette->paper, edge, 0.28)
                                 : palette->panel;
  const EspInk ink = { esp_color_mix (palette->paper, fill, shown),
                       esp_color_mix (palette->grid, edge, 0.3 + 0.7 * shown), 1.2 };

  if (*self->drawing.seats[place].label == 0)
    {
      if (box.width > 0)
        esp_scene_add_box (scene, box, box.width, (EspInk){ ink.stroke });
    }
  else if (self->drawing.circled || tinted)
    esp_scene_add_box (scene, box, box.height, ink);
  else if (mark->shaded)
    esp_scene_add_box (scene, esp_box_grow (box, -0.5), 3, (EspInk){ ink.fill });
  esp_drawing_draw_label (&self->drawing, scene, palette, place,
                          esp_color_mix (palette->line, wrong ? palette->bad : palette->ink, shown));
}

static void
draw_badge (EspScene *scene, const EspPalette *palette, EspBox box, const char *text, guint hue, double shown)
{
  const EspColor color = hue > 0 ? esp_palette_class (palette, hue - 1) : palette->panel;

  esp_scene_add_box (
      scene, box, box.height,
      (EspInk){ esp_color_mix (palette->paper, color, shown), shown < 1 || hue == 0 ? palette->line : 0, 1 });
  if (shown > 0.5)
    esp_scene_add_text (scene, text, esp_box_centre (box),
                        (EspType){ ESP_SMALL_TYPE_SIZE, esp_color_on (color), 0.5, ESP_FACE_BOLD });
}

static void
draw_mark (EspScene *scene, const EspPalette *palette, EspBox box, const EspNodeMark *mark, double shown)
{
  if (mark->badge == NULL)
    {
      if (mark->shaded && box.width > 0)
        esp_scene_add_box (scene, box, box.height,
                           (EspInk){ esp_palette_signed (palette, mark->shade), palette->line, 0.8 });
      return;
    }

  const EspBox said = { box.x, box.y, measure_badge (mark->badge, box.height), box.height };
  if (mark->truth != NULL)
    {
      const double width = measure_badge (mark->truth, box.height);
      const EspBox wanted = { box.x + box.width - width, box.y, width, box.height };

      esp_scene_add_box (scene, box, box.height,
                         (EspInk){ palette->paper, shown > 0.5 ? palette->bad : palette->line, 1 });
      if (shown > 0.5)
        {
          esp_mark_verdict (scene, palette, (EspPoint){ wanted.x - 4.5, box.y + box.height / 2 }, 3, FALSE);
          draw_badge (scene, palette, wanted, mark->truth, mark->truth_color, 1);
        }
    }
  draw_badge (scene, palette, said, mark->badge, mark->color, shown);
}

static void
draw_place (const TreeFigure *self, EspScene *scene, const EspView *view, guint place)
{
  const EspPalette *palette = view->palette;
  const EspOccupant *occupant = &self->drawing.outline.occupants[place];
  const EspNodeMark *mark = &self->content->marks[occupant->node];
  const EspBox box = self->drawing.outline.places[place].box;
  const EspRef ref = occupant->nil != ESP_NONE
                         ? (EspRef){ ESP_REF_NIL, occupant->node, .unit = occupant->nil }
                         : (EspRef){ ESP_REF_NODE, occupant->node };
  const gboolean selected = ref.kind == ESP_REF_NIL ? esp_ref_equal (view->selected, ref)
                                                    : esp_ref_is_at_node (view->selected, ref.node)
                                                          && view->selected.kind != ESP_REF_NIL;
  const gboolean active = ref.kind == ESP_REF_NODE && is_active (self, view, ref.node);
  const gboolean hovered = ref.kind == ESP_REF_NODE && esp_ref_is_at_node (view->hovered, ref.node);

  if (selected || active || hovered)
    esp_scene_add_box (scene, esp_box_grow (box, self->drawing.level == 0 ? 3.5 : 2), 16,
                       (EspInk){ esp_color_fade (palette->accent, active ? 0.35 : 0.18),
                                 selected ? palette->accent : 0, 1.8 });
  esp_scene_add_hit (scene, esp_box_grow (box, self->drawing.level == 0 ? 3 : 1), ref);
  if (ref.kind == ESP_REF_NIL)
    {
      esp_scene_add_box (scene, box, 1, (EspInk){ palette->paper, palette->line, 1.2 });
      return;
    }
  draw_label (self, scene, view, place);
  if (self->content->trace != NULL && esp_trace_is_unknown (self->content->trace, ref.node))
    esp_mark_unknown (scene, palette,
                      esp_box_grow (esp_drawing_get_part (&self->drawing, place, ESP_SEAT_LABEL),
                                    self->drawing.circled ? 2 : 0));
  draw_mark (scene, palette, esp_drawing_get_part (&self->drawing, place, ESP_SEAT_MARK), mark,
             presence (self, view, ref.node));
  if (mark->flagged && mark->truth == NULL && presence (self, view, ref.node) > 0.5)
    {
      const EspPoint corner = { box.x + box.width - 0.5, box.y + 1 };

      esp_scene_add_disc (scene, corner, 4.4, (EspInk){ palette->paper });
      esp_mark_verdict (scene, palette, corner, 3.2, FALSE);
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const TreeFigure *self = (const TreeFigure *) figure;
  const EspOutline *outline = &self->drawing.outline;
  const EspBox visible = esp_box_grow (view->visible, 20);

  esp_scene_set_group (scene, "edges");
  if (outline->count > ESP_MAX_FITTED_NODES
      && esp_layout_is_sketched (outline->count, view->scale, SKETCH_SCALE))
    {
      esp_layout_sketch (outline->places, outline->count, scene, view);
      return;
    }
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, visible);)
    if (outline->count <= ESP_MAX_FITTED_NODES || i + 1 == outline->count
        || esp_box_meets (
            esp_box_union (outline->places[i].box, outline->places[outline->places[i].parent].box), visible))
      draw_edge (self, scene, view, i);
  esp_scene_set_group (scene, "nodes");
  for (guint i = outline->count; esp_layout_next_visible (outline->places, &i, visible);)
    if (esp_box_meets (outline->places[i].box, visible))
      draw_place (self, scene, view, i);
  esp_drawing_draw_scale (&self->drawing, scene, view->palette);
}

static void
add_sample (EspScene *scene, const EspPalette *palette, double *x, const EspNodeMark *mark,
            const char *meaning)
{
  const EspPoint size = measure_mark (mark, 15);

  draw_mark (scene, palette, (EspBox){ *x, -size.y / 2, size.x, size.y }, mark, 1);
  *x += size.x + 5;
  esp_legend_add_text (scene, palette, x, meaning);
}

/* Lists the classes whose names the badges do not spell out. */
static void
add_class_names (const Content *content, EspScene *scene, const EspView *view, double *x)
{
  const guint count = content->classes != NULL ? esp_names_count (content->classes) : 0;

  for (guint i = 0; i < count && count <= ESP_MAX_LISTED_CLASSES; i++)
    {
      const char *name = esp_names_get (content->classes, i);
      g_autofree char *badge = esp_shorten (name, BADGE_CHARACTERS);
      g_autofree char *renamed = esp_wording_rename_class (view->wording.class_names, content->classes, name);
      g_autofree char *shown = esp_shorten (renamed, 30);

      if (!g_str_equal (badge, shown))
        add_sample (scene, view->palette, x,
                    &(EspNodeMark){ .color = 1 + esp_class_get_hue (content->classes, i), badge }, shown);
    }
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Content *content = ((const TreeFigure *) figure)->content;
  const EspNodeMark *root = &content->marks[esp_tree_root (&content->tree)];
  double x = 0;

  if (content->trace != NULL)
    esp_legend_add_unknown (scene, view->palette, &x, content->trace);

  const double start = x;
  add_class_names (content, scene, view, &x);
  if (content->answers == NULL)
    return;
  if (x == start)
    add_sample (scene, view->palette, &x, &(EspNodeMark){ .color = root->color, root->badge },
                content->trace->net->schema.every_node ? _ ("h’s answer")
                                                       : _ ("h’s answer if the tree ended here"));
  for (guint node = content->tree.n_nodes; node-- > 0;)
    if (content->marks[node].truth != NULL)
      {
        add_sample (scene, view->palette, &x, &content->marks[node], _ ("wrong answer, then the true class"));
        return;
      }
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Content *content = ((const TreeFigure *) figure)->content;

  return content->trace != NULL ? esp_words_for_step (content->trace, step) : NULL;
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const TreeFigure *self = (const TreeFigure *) figure;
  const Content *content = self->content;

  if (content->answers != NULL && ref.kind == ESP_REF_NODE && esp_trace_has_ref (content->trace, ref)
      && !esp_trace_answers_at (content->trace, ref.node))
    {
      g_autofree char *answer = esp_words_for_answer (content->trace, content->answers[ref.node]);

      return esp_words_for_answered (content->trace, &content->tree, ref.node, answer);
    }
  if (content->trace != NULL)
    return esp_words_for_ref (content->trace, ref);
  if (!esp_outline_has (&self->drawing.outline, ref))
    return NULL;
  return ref.kind == ESP_REF_NIL ? g_strdup ("nil") : esp_words_for_subtree (&content->tree, ref.node);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  const Content *content = ((const TreeFigure *) figure)->content;
  guint node = 0;

  while (node < esp_tree_root (&content->tree)
         && (content->n_steps == 0 || content->marks[node].step != MAX (step, 1)))
    node++;
  return (EspRef){ ESP_REF_NODE, node };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const EspOutline *outline = &((const TreeFigure *) figure)->drawing.outline;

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
  return esp_outline_move (&((const TreeFigure *) figure)->drawing.outline, from, step);
}

static void
clear (EspFigure *figure)
{
  Content *content = ((TreeFigure *) figure)->content;

  esp_drawing_clear (&((TreeFigure *) figure)->drawing);
  if (!esp_shared_release (content))
    return;
  esp_dataset_unref (content->dataset);
  g_clear_pointer (&content->trace, esp_trace_unref);
  g_string_chunk_free (content->texts);
  g_free (content->marks);
  g_free (content->answers);
  g_free (content);
}

/* Takes a reference to @content from the caller. */
static EspFigure *
lay_out (const EspFigureKind *kind, Content *content, const EspRoom *room)
{
  TreeFigure *self = esp_figure_new (kind, sizeof (TreeFigure));

  self->content = content;
  self->figure.n_steps = content->n_steps;
  esp_drawing_init (&self->drawing, &content->tree, &content->plan, &content->style, room);
  esp_drawing_describe (&self->drawing, &self->figure);
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  Content *content = ((const TreeFigure *) figure)->content;

  return esp_drawing_is_worth_fitting (&content->tree, room)
             ? lay_out (figure->kind, esp_shared_acquire (content), room)
             : esp_figure_ref (figure);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, focus, locate, move, clear, fit };

static const char *
keep_badge (Content *self, const char *text)
{
  g_autofree char *badge = text != NULL ? esp_shorten (text, BADGE_CHARACTERS) : NULL;

  return badge != NULL ? g_string_chunk_insert_const (self->texts, badge) : NULL;
}

static Content *
content_new (const EspTree *tree, const EspNodeMark *marks, guint fan_out, const EspTreeStyle *style)
{
  Content *self = g_new0 (Content, 1);

  /* The nils of a very wide, very large tree would outnumber all else. */
  const gboolean affordable = (guint64) fan_out * tree->n_nodes <= 2 * (guint64) ESP_MAX_NODES;

  self->dataset = esp_dataset_ref (tree->dataset);
  self->tree = *tree;
  self->style = *style;
  self->style.full_detail = FALSE;
  self->texts = g_string_chunk_new (1024);
  self->marks = marks != NULL ? g_memdup2 (marks, tree->n_nodes * sizeof (EspNodeMark))
                              : g_new0 (EspNodeMark, tree->n_nodes);
  self->plan = (EspDrawingPlan){
    details, G_N_ELEMENTS (details), measure,
    self,    .prefers_down = TRUE,   .fan_out = style->shows_nils && affordable ? MAX (fan_out, 1) : 1
  };
  for (EspNodeMark *mark = self->marks; mark < self->marks + tree->n_nodes; mark++)
    {
      mark->badge = keep_badge (self, mark->badge);
      mark->truth = keep_badge (self, mark->truth);
      self->n_steps = MAX (self->n_steps, mark->step);
      self->plan.has_marks |= mark->badge != NULL || mark->shaded;
    }
  return self;
}

static Content *
content_new_traced (const EspTrace *trace, const EspNodeMark *marks, const EspTreeStyle *style)
{
  Content *self = content_new (&trace->tree, marks,
                               trace->net->any_fan_out ? 1 : trace->net->schema.input.fan_out, style);

  self->trace = esp_trace_ref (trace);
  self->plan.is_sequence = esp_trace_is_sequence (trace);
  return self;
}

EspFigure *
esp_tree_figure_new (const EspTree *tree, const EspNodeMark *marks, const EspTreeStyle *style)
{
  return lay_out (&kind, content_new (tree, marks, tree->dataset->fan_out, style), &(EspRoom){ 0 });
}

EspFigure *
esp_tree_figure_new_padded (const EspTree *tree, const EspNodeMark *marks, guint fan_out, guint n_steps,
                            const EspTreeStyle *style)
{
  Content *content = content_new (tree, marks, fan_out, style);

  content->n_steps = n_steps;
  return lay_out (&kind, content, &(EspRoom){ .full_detail = TRUE });
}

EspFigure *
esp_tree_figure_new_with_targets (const EspTree *tree, const EspTreeStyle *style)
{
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, tree->n_nodes);
  const EspNames *targets = tree->dataset->targets;
  const gboolean few = esp_names_count (targets) <= ESP_MAX_LISTED_CLASSES;

  for (guint node = 0; node < tree->n_nodes && tree->dataset->inner_targets; node++)
    if (tree->nodes[node].target != ESP_NONE)
      marks[node] =
          (EspNodeMark){ .badge = esp_tree_get_target (tree, node),
                         .color = few ? 1 + esp_class_get_hue (targets, tree->nodes[node].target) : 0 };

  Content *content = content_new (tree, marks, tree->dataset->fan_out, style);
  content->classes = few && tree->dataset->inner_targets ? targets : NULL;
  return lay_out (&kind, content, &(EspRoom){ 0 });
}

EspFigure *
esp_tree_figure_new_marked (const EspTrace *trace, const EspNodeMark *marks, const EspTreeStyle *style)
{
  return lay_out (&kind, content_new_traced (trace, marks, style), &(EspRoom){ 0 });
}

static void
mark_class (EspNodeMark *mark, const EspTrace *trace, guint node, guint answer)
{
  const EspNames *classes = trace->net->schema.classes;

  mark->badge = esp_names_get (classes, answer);
  mark->color = 1 + esp_class_get_hue (classes, answer);
  mark->flagged = esp_trace_answers_at (trace, node) && esp_judge_answer (trace, node) == ESP_VERDICT_WRONG;
  if (!mark->flagged)
    return;
  mark->truth = esp_tree_get_target (&trace->tree, node);

  const guint truth = esp_names_find (classes, mark->truth);
  mark->truth_color = truth != ESP_NONE ? 1 + esp_class_get_hue (classes, truth) : 0;
}

static EspFigure *
build_traced (const EspTrace *trace, gboolean shows_answers, const EspTreeStyle *style)
{
  const gboolean is_class = trace->net->schema.target->has_classes;
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, trace->tree.n_nodes);
  g_autoptr (GStringChunk) numbers = g_string_chunk_new (1024);
  EspAnswer *answers = shows_answers ? esp_probe_read_nodes (trace) : NULL;

  for (guint node = 0; node < trace->tree.n_nodes; node++)
    {
      marks[node].step = esp_trace_get_row (trace, node) + 1;
      if (answers && is_class)
        mark_class (&marks[node], trace, node, answers[node].best_class);
      else if (answers)
        marks[node].badge =
            g_string_chunk_insert (numbers, esp_numeral_rounded (answers[node].number, 3).text);
    }

  Content *content = content_new_traced (trace, marks, style);
  content->answers = answers;
  content->classes = answers && is_class ? trace->net->schema.classes : NULL;
  content->n_steps = esp_trace_count_steps (trace);
  return lay_out (&kind, content, &(EspRoom){ 0 });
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
