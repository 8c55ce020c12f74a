/* The Codes view: the codes of many subtrees as points. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/insight/code-groups.h"
#include "scene/insight/insight-figures.h"
#include "scene/plot/contour.h"
#include "scene/plot/plot.h"
#include "scene/tree/words.h"

#define REGION_SIDE 72
#define MARGIN 0.06

/* The path of a large tree shows only its last steps, and only some of its nodes are named. */
#define MAX_PATH 200
#define MAX_NAMES 24

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  EspCodeSpace *space;
  EspFigure *plot;
  GPtrArray *members; /* for each series, a GArray of guint: its points in the space */
  guint first_row;
  EspPoint path[MAX_PATH]; /* the codes of the trace's rows from that one on */
} Codes;

static const EspFigureKind kind;

static const EspCodePoint *
point_of (const Codes *self, EspRef ref)
{
  const GArray *members =
      ref.kind == ESP_REF_POINT && ref.bank < self->members->len ? self->members->pdata[ref.bank] : NULL;

  return members != NULL && ref.unit < members->len
             ? esp_code_space_get_point (self->space, g_array_index (members, guint, ref.unit))
             : NULL;
}

static EspPoint
place_row (const Codes *self, const EspPlotFrame *frame, guint row)
{
  return esp_plot_frame_place (frame, self->path[row - self->first_row]);
}

static gboolean
is_shown (const Codes *self, guint row)
{
  return isfinite (self->path[row - self->first_row].x + self->path[row - self->first_row].y);
}

/* In its parent's step, an arrow grows from each child's code to the parent's. */
static void
draw_arrow (const Codes *self, EspScene *scene, const EspView *view, const EspPlotFrame *frame, guint row)
{
  const guint parent = self->trace->pass->plan.parents[row];
  const double share = parent != ESP_NONE && is_shown (self, row) && is_shown (self, parent)
                           ? esp_ease (esp_view_get_progress (view, parent), 0, 0.8)
                           : 0;

  if (share <= 0)
    return;

  const EspPoint from = place_row (self, frame, row), to = place_row (self, frame, parent);
  const double length = hypot (to.x - from.x, to.y - from.y);
  const gboolean marked = esp_view_is_at (view, parent, self->figure.n_steps)
                          || esp_ref_is_at_node (view->selected, self->trace->nodes[parent])
                          || esp_ref_is_at_node (view->hovered, self->trace->nodes[parent]);
  if (length > 9)
    esp_scene_add_arrow (
        scene, from, esp_point_mix (from, to, share * (1 - 5 / length)),
        (EspInk){ 0,
                  esp_color_fade (view->palette->accent, marked                                     ? 1
                                                         : self->trace->tree.n_nodes <= MAX_NAMES   ? 0.8
                                                         : self->trace->pass->plan.heights[row] > 1 ? 0.55
                                                                                                    : 0.16),
                  marked ? 2.1 : 1.3 });
}

/* Puts @text on a side of @at where it covers no earlier name, if there is one. */
static void
draw_name (EspScene *scene, const EspPalette *palette, EspBox room, GArray *taken, EspPoint at,
           const char *text, EspFace face)
{
  const double width = esp_type_measure (text, ESP_SMALL_TYPE_SIZE, face) + 6, height = 15;

  for (guint side = 0; side < 4 && *text != 0; side++)
    {
      const EspBox box = { side % 2 == 0 ? at.x + 5 : at.x - 5 - width,
                           side < 2 ? at.y - 3 - height : at.y + 3, width, height };
      gboolean free =
          esp_box_holds (room, esp_box_at (box, 0, 0)) && esp_box_holds (room, esp_box_at (box, 1, 1));

      for (guint i = 0; i < taken->len && free; i++)
        free = !esp_box_meets (box, g_array_index (taken, EspBox, i));
      if (!free)
        continue;
      g_array_append_val (taken, box);
      esp_scene_add_box (scene, box, 4, (EspInk){ palette->paper });
      esp_scene_add_text (scene, text, esp_box_centre (box),
                          (EspType){ ESP_SMALL_TYPE_SIZE, palette->ink, 0.5, face });
      return;
    }
}

static gboolean
is_named (const Codes *self, const GPtrArray *names, const GArray *spots, const char *name, EspPoint at)
{
  for (guint i = 0; i < names->len; i++)
    if (g_str_equal (names->pdata[i], name)
        && hypot (g_array_index (spots, EspPoint, i).x - at.x, g_array_index (spots, EspPoint, i).y - at.y)
               < 30)
      return TRUE;
  return FALSE;
}

/* Names the latest nodes first. Equal labels that lie close together are written only once. */
static void
draw_names (const Codes *self, EspScene *scene, const EspView *view, const EspPlotFrame *frame, guint end)
{
  g_autoptr (GArray) taken = g_array_new (FALSE, FALSE, sizeof (EspBox));
  g_autoptr (GArray) spots = g_array_new (FALSE, FALSE, sizeof (EspPoint));
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);
  const EspTree *tree = &self->trace->tree;

  for (guint row = end; row-- > self->first_row && taken->len < MAX_NAMES;)
    {
      const EspPoint at = place_row (self, frame, row);
      g_autofree char *name = esp_words_for_label (tree, self->trace->nodes[row]);
      const gboolean root = row + 1 == tree->n_nodes;

      if (!is_shown (self, row) || is_named (self, names, spots, name, at))
        continue;
      draw_name (scene, view->palette, frame->box, taken, at, root && *name == 0 ? _ ("root") : name,
                 root ? ESP_FACE_BOLD : ESP_FACE_PLAIN);
      g_array_append_val (spots, at);
      g_ptr_array_add (names, g_steal_pointer (&name));
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Codes *self = (const Codes *) figure;
  const EspPalette *palette = view->palette;
  const EspPlotFrame frame = esp_plot_draw_in_frame (self->plot, scene, view);
  const guint n_rows = self->trace->tree.n_nodes, end = (guint) CLAMP (floor (view->time + 0.2), 0, n_rows);

  esp_scene_set_group (scene, "path");
  for (guint row = self->first_row; row < end; row++)
    draw_arrow (self, scene, view, &frame, row);
  for (guint row = self->first_row; row < end; row++)
    {
      const guint node = self->trace->nodes[row];
      const EspPoint at = place_row (self, &frame, row);
      const gboolean root = row + 1 == n_rows;

      if (!is_shown (self, row))
        continue;
      if (esp_ref_is_at_node (view->selected, node) || esp_ref_is_at_node (view->hovered, node)
          || esp_view_is_at (view, row, figure->n_steps))
        esp_scene_add_disc (scene, at, 10,
                            (EspInk){ esp_color_fade (palette->accent, 0.25), palette->accent, 1.2 });
      esp_scene_add_disc (
          scene, at, root ? 5.5 : 3.8,
          (EspInk){ root ? palette->accent : palette->paper, root ? palette->paper : palette->accent, 1.7 });
      esp_scene_add_hit (scene, esp_box_around (at, 11, 11), (EspRef){ ESP_REF_NODE, node });
    }
  esp_scene_set_group (scene, "labels");
  draw_names (self, scene, view, &frame, end);
}

static char *
caption (const EspFigure *figure, guint step)
{
  return esp_words_for_step (((const Codes *) figure)->trace, step);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Codes *self = (const Codes *) figure;
  const EspCodePoint *point = point_of (self, ref);

  if (point == NULL)
    return esp_words_for_ref (self->trace, ref);

  const EspTree tree = esp_examples_get_tree (self->space->examples, point->tree);
  g_autofree char *answer =
      esp_probe_can_read (self->trace->net) ? esp_words_for_answer (self->trace, point->answer) : NULL;
  g_autofree char *words = esp_words_for_answered (self->trace, &tree, point->node, answer);
  const char *name = esp_tree_get_name (&tree);
  return name != NULL ? g_strjoin ("\n", name, words, NULL) : g_steal_pointer (&words);
}

/* An arrow key leads to the nearest point that lies mainly in its direction. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Codes *self = (const Codes *) figure;
  const EspCodePoint *start = point_of (self, from);
  const guint axis = step == ESP_MOVE_UP || step == ESP_MOVE_DOWN;
  const EspPoint root = self->path[self->trace->tree.n_nodes - 1 - self->first_row];
  const double origin[] = { start != NULL ? start->at[0] : root.x, start != NULL ? start->at[1] : root.y };
  double nearest = INFINITY;
  EspRef to = from;

  if (step > ESP_MOVE_RIGHT)
    return step == ESP_MOVE_OUT ? (EspRef){ 0 } : from;
  for (EspRef ref = { ESP_REF_POINT }; ref.bank < self->members->len; ref.bank++)
    for (ref.unit = 0; point_of (self, ref) != NULL; ref.unit++)
      {
        const float *at = point_of (self, ref)->at;
        const double along =
                         (at[axis] - origin[axis]) * (step == ESP_MOVE_UP || step == ESP_MOVE_RIGHT ? 1 : -1),
                     aside = at[!axis] - origin[!axis];

        if ((start == NULL || along > fabs (aside)) && hypot (along, aside) < nearest)
          {
            nearest = hypot (along, aside);
            to = ref;
          }
      }
  return to;
}

static void
clear (EspFigure *figure)
{
  Codes *self = (Codes *) figure;

  esp_figure_unref (self->plot);
  esp_code_space_free (self->space);
  esp_trace_unref (self->trace);
  g_ptr_array_unref (self->members);
}

static const EspFigureKind kind = { draw, .caption = caption, .describe = describe, .move = move,
                                    .clear = clear };

/* The range covers all points and the path. If the activation is bounded, it covers every possible code. */
static EspBox
measure_range (const Codes *self)
{
  const EspActivation activation =
      esp_net_get_bank (self->trace->net, self->trace->net->code_bank)->activation;
  const guint n_points = self->space->points->len;
  EspBox box = !self->space->direct         ? (EspBox){ 0 }
               : activation == ESP_TANH     ? (EspBox){ -1, -1, 2, 2 }
               : activation == ESP_LOGISTIC ? (EspBox){ 0, 0, 1, 1 }
                                            : (EspBox){ 0 };

  for (guint i = 0; i < n_points + self->trace->tree.n_nodes - self->first_row; i++)
    {
      const float *at = i < n_points ? esp_code_space_get_point (self->space, i)->at : NULL;
      const EspPoint point = at != NULL ? (EspPoint){ at[0], at[1] } : self->path[i - n_points];

      if (isfinite (point.x + point.y))
        box = esp_box_union (box, (EspBox){ point.x, point.y });
    }

  const double width = box.width > 0 ? box.width : 1, height = box.height > 0 ? box.height : 1;
  return esp_box_around (esp_box_centre (box), (1 + 2 * MARGIN) * width, (1 + 2 * MARGIN) * height);
}

static EspSeries
series_for (const EspCodeGroups *groups, guint group, EspSeriesKind series_kind, const GArray *points)
{
  const gboolean rest = group == esp_code_groups_get_rest (groups);

  return (EspSeries){ series_kind == ESP_SERIES_POINTS && points->len > 0 ? groups->names->pdata[group]
                                                                          : NULL,
                      series_kind,
                      rest                      ? G_MAXUINT
                      : groups->classes != NULL ? esp_class_get_hue (groups->classes, group)
                                                : group,
                      FALSE,
                      (const EspPoint *) points->data,
                      points->len,
                      .n_ranks = groups->step > 0 ? esp_code_groups_get_rest (groups) : 0,
                      .is_class = groups->classes != NULL && !rest,
                      .class_index = group };
}

/* Above zero where h's @outputs choose @group. */
static float
margin_of (const EspCodeGroups *groups, guint group, const float *outputs, gsize width, EspAnswer answer)
{
  const double into = (answer.number - groups->low) / groups->step - group;
  float rival = 0;

  if (groups->step > 0)
    return (float) MIN (group > 0 ? into : 1e3,
                        group + 1 < esp_code_groups_get_rest (groups) ? 1 - into : 1e3);
  for (gsize i = 0; i < width; i++)
    rival = i != group ? MAX (rival, outputs[i]) : rival;
  return logf (outputs[group] + 1e-30F) - logf (rival + 1e-30F);
}

static void
add_regions (const Codes *self, EspPlot *plot, const EspCodeGroups *groups, EspBox range)
{
  const EspNet *net = self->trace->net;
  const gsize width = esp_net_get_bank (net, net->answer_bank)->width;
  const guint count = REGION_SIDE * REGION_SIDE;
  g_autofree float *codes = g_new (float, count * net->dim);
  g_autofree float *outputs = g_new (float, count *width);
  g_autofree float *field = g_new (float, count);
  g_autoptr (GArray) contours = esp_contours_new ();

  for (guint i = 0; i < count; i++)
    {
      const guint column = i % REGION_SIDE, row = i / REGION_SIDE;
      const EspPoint at = esp_box_at (range, column / (REGION_SIDE - 1.0), row / (REGION_SIDE - 1.0));

      esp_probe_fit_code (net, (EspSpan){ (const float[]){ (float) at.x, (float) at.y }, 2 },
                          codes + i * net->dim);
    }

  g_autofree EspAnswer *answers = esp_probe_read (net, self->trace->weights, codes, count, outputs);
  for (guint group = 0; group < esp_code_groups_get_rest (groups); group++)
    {
      for (guint i = 0; i < count; i++)
        field[i] = margin_of (groups, group, outputs + i * width, width, answers[i]);
      esp_contours_trace (contours, field, REGION_SIDE, range, group);
    }
  esp_contours_sort (contours);
  for (const EspContour *contour = (const EspContour *) contours->data, *end = contour + contours->len;
       contour < end; contour++)
    esp_plot_add_series (plot, series_for (groups, contour->tag, ESP_SERIES_REGION, contour->corners));
}

static void
add_points (Codes *self, EspPlot *plot, const EspCodeGroups *groups)
{
  for (guint group = 0; group < groups->names->len; group++)
    {
      GArray *members = g_array_new (FALSE, FALSE, sizeof (guint));
      g_autoptr (GArray) points = g_array_new (FALSE, FALSE, sizeof (EspPoint));

      for (guint p = 0; p < self->space->points->len; p++)
        if (groups->of_point[p] == group)
          {
            const float *at = esp_code_space_get_point (self->space, p)->at;

            g_array_append_val (members, p);
            g_array_append_vals (points, &(EspPoint){ at[0], at[1] }, 1);
          }
      g_ptr_array_add (self->members, members);
      esp_plot_add_series (plot, series_for (groups, group, ESP_SERIES_POINTS, points));
    }
}

static char *
title_of (const EspCodeSpace *space, guint axis)
{
  if (space->direct)
    return axis < space->problem->net->dim ? g_strdup_printf (_ ("Code, neuron %u"), axis + 1) : NULL;
  return g_strdup_printf (_ ("Component %u (%s%% of the variance)"), axis + 1,
                          esp_numeral_fixed (100 * space->explained[axis], 0).text);
}

static EspFigure *
build_plot (Codes *self, EspColorBy by)
{
  const char *const titles[] = { _ ("Target:"), _ ("h’s answer:"), _ ("Root symbol:"), _ ("Height:") };
  const EspBox range = measure_range (self);
  g_autofree char *across = title_of (self->space, 0), *up = title_of (self->space, 1);
  EspPlot *plot =
      esp_plot_new ((EspAxis){ across, .tight = TRUE, .min = range.x, .max = range.x + range.width },
                    (EspAxis){ up, .tight = TRUE, .min = range.y, .max = range.y + range.height });
  g_auto (EspCodeGroups) groups;

  esp_code_groups_init (&groups, self->space, by);
  esp_plot_set_legend_title (plot, titles[groups.by]);
  add_points (self, plot, &groups);
  esp_plot_add_series (plot, (EspSeries){ _ ("this tree"), ESP_SERIES_PATH });
  if (self->space->direct && groups.by <= ESP_COLOR_BY_ANSWER)
    {
      esp_plot_add_series (plot, (EspSeries){ _ ("where h gives each answer"), ESP_SERIES_REGION,
                                              .n_ranks = groups.step > 0 });
      add_regions (self, plot, &groups, range);
    }
  return esp_plot_finish (plot);
}

EspFigure *
esp_codes_figure_new (const EspSubject *subject, const EspViewOptions *options)
{
  Codes *self = esp_figure_new (&kind, sizeof (Codes));
  const EspTrace *trace = subject->trace;
  const Codes *before =
      options->before != NULL && options->before->kind == &kind ? (const Codes *) options->before : NULL;

  self->figure.elastic = TRUE;
  self->figure.bounds = (EspBox){ 0, 0, 480, 400 };
  self->figure.n_steps = esp_trace_count_steps (trace);
  self->trace = esp_trace_ref (trace);
  self->space = esp_code_space_new (trace->problem, trace->weights, before != NULL ? before->space : NULL);
  self->members = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  self->first_row = trace->tree.n_nodes - MIN (trace->tree.n_nodes, MAX_PATH);
  for (guint row = self->first_row; row < trace->tree.n_nodes; row++)
    {
      float at[2];

      esp_code_space_project (self->space,
                              esp_trace_get_bank (trace, trace->nodes[row], trace->net->code_bank), at);
      self->path[row - self->first_row] = (EspPoint){ at[0], at[1] };
    }
  self->plot = build_plot (self, options->color_by);
  return &self->figure;
}

/* TRUE if the network, given @typed, would read @wanted. */
static gboolean
is_read_as (const EspSchema *schema, const EspDataset *typed, const EspDataset *wanted)
{
  g_autoptr (EspDataset) read = typed != NULL ? esp_schema_reshape (schema, typed, NULL) : NULL;

  if (read == NULL)
    return FALSE;

  const EspTree a = esp_dataset_get_tree (read, 0), b = esp_dataset_get_tree (wanted, 0);
  return esp_tree_equal (&a, &b);
}

EspDataset *
esp_codes_figure_get_subtree (const EspFigure *figure, EspRef ref)
{
  const Codes *self = (const Codes *) figure;
  const EspCodePoint *point = figure->kind == &kind ? point_of (self, ref) : NULL;

  if (point == NULL)
    return NULL;

  const EspSchema *schema = &self->trace->net->schema;
  const EspTree seen = esp_examples_get_tree (self->space->examples, point->tree);
  const EspTree whole = esp_dataset_get_tree (self->trace->problem->data.sets[ESP_TRAIN], point->tree);
  g_autoptr (EspDataset) part = esp_tree_extract (&seen, point->node);
  g_autoptr (EspDataset) typed = esp_reshape (
      part, schema->reshapes[1] == ESP_RESHAPE_LOWER ? ESP_RESHAPE_RAISE : ESP_RESHAPE_NONE, NULL);

  return point->node != esp_tree_root (&seen) && is_read_as (schema, typed, part)
             ? g_steal_pointer (&typed)
             : esp_tree_extract (&whole, esp_tree_root (&whole));
}
