/* A drawing beside its tree of regions, and a sheet of drawings with the network's answers. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/applications/regions.h"
#include "lab/circuits/numbering.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/drawing.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

#define N_THUMBNAILS 24

typedef struct
{
  EspPlate plate;
  EspDataset *dataset;
  EspTree tree;
  EspDrawingRegion *regions;
  EspNodeMark *marks;
  char *answer;    /* (nullable) */
  EspTrace *trace; /* (nullable): on the workbench, it has the steps */

  EspBox frame, body; /* of the picture, and of all its regions */
} Drawing;

typedef struct
{
  EspPlate plate;
  const EspRegions *bench;

  guint count, columns;
  double side;
} Sheet;

static EspBox
place_region (const EspDrawingRegion *region, EspBox frame)
{
  return esp_box_around (esp_box_at (frame, region->x, region->y), region->width * frame.width,
                         region->height * frame.height);
}

static void
draw_region (EspScene *scene, const EspDrawingRegion *region, EspBox frame, EspInk ink)
{
  const EspBox box = place_region (region, frame);
  EspPoint points[48] = { esp_box_at (box, 0.5, 0), esp_box_at (box, 1, 1), esp_box_at (box, 0, 1) };
  const guint count = region->shape == ESP_SHAPE_DISC ? G_N_ELEMENTS (points) : 3;

  for (guint i = 0; region->shape == ESP_SHAPE_DISC && i < count; i++)
    points[i] = esp_box_at (box, 0.5 + cos (2 * G_PI * i / count) / 2, 0.5 + sin (2 * G_PI * i / count) / 2);
  if (region->shape == ESP_SHAPE_DISC || region->shape == ESP_SHAPE_WEDGE)
    esp_scene_add_path (scene, ESP_ITEM_POLYGON, points, count, ink);
  else
    esp_scene_add_box (scene, box, region->shape == ESP_SHAPE_PICTURE ? 6 : 0, ink);
}

/* A region has the colour of its node. The whole picture has none. */
static EspInk
get_ink (const EspPalette *palette, const EspNodeMark *mark, double strength)
{
  const EspColor color = mark->color > 0 ? esp_palette_class (palette, mark->color - 1) : palette->line;

  return (EspInk){ mark->color > 0 ? esp_color_mix (palette->paper, color, 0.35 * strength) : palette->panel,
                   esp_color_mix (palette->grid, color, strength), 1.4 };
}

static EspNodeMark *
mark_regions (const EspTree *tree)
{
  EspNodeMark *marks = esp_marks_new_colored (tree);

  marks[esp_tree_root (tree)].color = 0;
  return marks;
}

/* The node that is pointed at, or else selected, or else being encoded. */
static guint
find_lit_node (const Drawing *self, const EspView *view)
{
  const guint n_nodes = self->tree.n_nodes;

  if (view->hovered.node < n_nodes && esp_ref_is_at_node (view->hovered, view->hovered.node))
    return view->hovered.node;
  if (view->selected.node < n_nodes && esp_ref_is_at_node (view->selected, view->selected.node))
    return view->selected.node;
  for (guint node = 0; node < n_nodes; node++)
    if (self->marks[node].step > 0
        && esp_view_is_at (view, self->marks[node].step - 1, self->plate.figure.n_steps))
      return node;
  return ESP_NONE;
}

static char *
describe_answer (const EspAnswers *answers, guint index)
{
  return g_strdup_printf (_ ("%s, with probability %.0f%%"),
                          (const char *) g_ptr_array_index (answers->texts, index),
                          100 * answers->numbers[index]);
}

static EspBox
get_foot (const Drawing *self)
{
  return (EspBox){ self->body.x, self->body.y + self->body.height, self->body.width,
                   self->answer != NULL ? 22 : 1 };
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Drawing *self = (const Drawing *) figure;
  const EspTree *tree = &self->tree;
  const EspBox frame = self->frame;
  const guint lit = find_lit_node (self, view);

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "drawing");
  for (guint node = tree->n_nodes; node-- > 0;)
    {
      const gboolean stands_out = lit == ESP_NONE || (node <= lit && node + tree->nodes[lit].size > lit);

      draw_region (scene, &self->regions[node], frame,
                   get_ink (view->palette, &self->marks[node], stands_out ? 1 : 0.3));
      esp_scene_add_hit (scene, place_region (&self->regions[node], frame), (EspRef){ ESP_REF_NODE, node });
    }
  if (lit != ESP_NONE)
    draw_region (scene, &self->regions[lit], frame, (EspInk){ 0, view->palette->accent, 3.5 });
  if (self->answer != NULL && view->time > figure->n_steps - 0.3)
    esp_scene_add_text_within (scene, self->answer, esp_box_centre (get_foot (self)),
                               (EspType){ self->body.width > 220 ? ESP_TYPE_SIZE : ESP_SMALL_TYPE_SIZE,
                                          view->palette->ink, 0.5, ESP_FACE_BOLD },
                               self->body.width);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Drawing *self = (const Drawing *) figure;

  if (self->trace != NULL)
    return esp_words_for_step (self->trace, step);
  if (step == 0)
    return g_strdup (
        _ ("The children of a region are the regions inside it; point at a node to see its region"));
  if (step == figure->n_steps)
    return g_strdup_printf (_ ("From the code of the whole picture, h answers %s"), self->answer);
  return g_strdup_printf (self->tree.nodes[step - 1].size == 1
                              ? _ ("f encodes a “%s” from its position and size")
                              : _ ("f encodes a “%s” together with the codes of the regions inside it"),
                          esp_tree_get_symbol (&self->tree, step - 1));
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const EspTree *tree = &((const Drawing *) figure)->tree;

  return ref.kind == ESP_REF_NODE && ref.node < tree->n_nodes ? esp_label_to_text (tree, ref.node) : NULL;
}

static void
release (EspPlate *plate)
{
  Drawing *self = (Drawing *) plate;

  esp_dataset_unref (self->dataset);
  g_clear_pointer (&self->trace, esp_trace_unref);
  g_free (self->regions);
  g_free (self->answer);
  g_free (self->marks);
}

/* A typed region may reach beyond the picture, so the frame is as large as lets all regions fit. */
static void
arrange (EspPlate *plate)
{
  Drawing *self = (Drawing *) plate;
  const double width = plate->room.width, height = plate->room.height - 28;
  const double side = MIN (290, MAX (MIN (0.45 * width, height), MIN (width - 6, 0.55 * height)));
  EspBox all = { 0, 0, 1, 1 };

  for (guint node = 0; node < self->tree.n_nodes; node++)
    all = esp_box_union (all, place_region (&self->regions[node], (EspBox){ 0, 0, 1, 1 }));

  const double scale = side / MAX (all.width, all.height);
  self->frame = (EspBox){ 0, 0, scale, scale };
  self->body = esp_box_grow (esp_transform_box ((EspTransform){ scale }, all), 3);
  esp_plate_frame (plate, esp_box_union (self->body, get_foot (self)), TRUE);
}

static const EspPlateKind kind = { { draw, NULL, caption, describe, NULL, esp_plate_locate, esp_plate_move,
                                     ESP_PLATE_METHODS },
                                   sizeof (Drawing),
                                   arrange,
                                   release };

gboolean
esp_figure_is_drawing (const EspFigure *figure)
{
  return figure != NULL && figure->kind == &kind.figure;
}

/* Returns: (transfer full): the tree without its values, which the drawing shows better. */
static EspDataset *
strip_values (const EspTree *tree)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      guint n_children = 0;

      for (guint child = esp_tree_last_child (tree, node); child != ESP_NONE;
           child = esp_tree_previous_sibling (tree, child))
        n_children++;
      esp_builder_push (builder, esp_builder_label (builder, esp_tree_get_symbol (tree, node)), n_children,
                        NULL);
    }
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

/* Takes @regions. */
static Drawing *
drawing_new (const EspTree *tree, EspDrawingRegion *regions, guint n_steps)
{
  Drawing *self = esp_plate_new (&kind, NULL, n_steps);

  self->dataset = esp_dataset_ref (tree->dataset);
  self->tree = *tree;
  self->regions = regions;
  self->marks = mark_regions (tree);
  return self;
}

static EspFigure *
finish (Drawing *self)
{
  g_autoptr (EspDataset) dataset = strip_values (&self->tree);
  const EspTree shapes = esp_dataset_get_tree (dataset, 0);

  esp_plate_set_tree (&self->plate, &shapes, self->marks, 0);
  return esp_plate_finish (&self->plate);
}

EspFigure *
esp_drawing_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspRegions *bench = (const EspRegions *) outcome;
  const guint n_nodes = bench->tree.n_nodes;
  Drawing *self =
      drawing_new (&bench->tree, g_memdup2 (bench->regions, n_nodes * sizeof *bench->regions), n_nodes);

  self->answer = describe_answer (bench->parts, n_nodes - 1);
  for (guint node = 0; node < n_nodes; node++)
    self->marks[node].step = node + 1;
  return finish (self);
}

EspFigure *
esp_drawing_figure_new_traced (const EspTrace *trace)
{
  const EspTree *tree = &trace->tree;
  EspDrawingRegion *regions = esp_drawing_read (tree, NULL);

  if (regions == NULL)
    return NULL;

  Drawing *self = drawing_new (tree, regions, esp_trace_count_steps (trace));
  self->trace = esp_trace_ref (trace);
  self->answer =
      esp_probe_can_read (trace->net) ? esp_words_for_answer_at (trace, esp_tree_root (tree)) : NULL;
  for (guint node = 0; node < tree->n_nodes; node++)
    self->marks[node].step = esp_trace_get_row (trace, node) + 1;
  return finish (self);
}

/* On the sheet, drawing i is the EspRef { ESP_REF_ITEM, .unit = i }. */
static EspBox
place_thumbnail (const Sheet *self, guint index)
{
  const guint row = index / self->columns;

  return (EspBox){ index % self->columns * (self->side + 8), row * (self->side + 24), self->side,
                   self->side };
}

static void
draw_sheet (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Sheet *self = (const Sheet *) figure;
  const EspRegions *bench = self->bench;

  for (guint index = 0; index < self->count; index++)
    {
      const EspTree tree = esp_dataset_get_tree (bench->test, index);
      const EspBox frame = place_thumbnail (self, index);
      const EspRef ref = { ESP_REF_ITEM, .unit = index };
      const EspPoint foot = { frame.x + self->side / 2 + 7, frame.y + self->side + 11 };
      g_autofree EspDrawingRegion *regions = esp_drawing_read (&tree, NULL);
      g_autofree EspNodeMark *marks = mark_regions (&tree);

      for (guint node = tree.n_nodes; node-- > 0;)
        draw_region (scene, &regions[node], frame, get_ink (view->palette, &marks[node], 1));
      if (esp_view_points_at (view, ref)
          || index + 1 == esp_settings_get_whole (bench->outcome.settings, "drawing"))
        esp_scene_add_box (scene, frame, 6, (EspInk){ 0, view->palette->accent, 2.5 });
      esp_scene_add_hit (scene, frame, ref);

      const double width = esp_scene_add_text (scene, g_ptr_array_index (bench->answers->texts, index), foot,
                                               (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0.5 });
      esp_mark_verdict (scene, view->palette, (EspPoint){ foot.x - width / 2 - 10, foot.y }, 5,
                        bench->answers->errors[index] == 0);
    }
}

static gboolean
is_thumbnail (EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < N_THUMBNAILS;
}

static char *
describe_thumbnail (const EspFigure *figure, EspRef ref)
{
  return is_thumbnail (ref) ? describe_answer (((const Sheet *) figure)->bench->answers, (guint) ref.unit)
                            : NULL;
}

static EspRef
move_on_sheet (const EspFigure *figure, EspRef from, EspMove step)
{
  return esp_plate_move_in_grid (from, step, ((const Sheet *) figure)->count,
                                 ((const Sheet *) figure)->columns);
}

gboolean
esp_drawings_figure_activate (const EspOutcome *outcome, EspRef ref, EspSettings *settings)
{
  if (is_thumbnail (ref))
    esp_settings_set (settings, "drawing", esp_numeral_exact ((double) ref.unit + 1).text);
  return is_thumbnail (ref);
}

/* The drawings shrink until all fit, and then there are fewer of them. */
static void
arrange_sheet (EspPlate *plate)
{
  Sheet *self = (Sheet *) plate;

  self->count = 0;
  for (guint side = 84; side >= 56 && self->count < N_THUMBNAILS; side -= 4)
    {
      self->side = side;
      self->columns = (guint) MIN ((plate->room.width + 2) / (side + 8), side == 84 ? 8 : 12);
      self->count =
          (guint) MIN (self->columns * floor ((plate->room.height - 3) / (side + 24)), N_THUMBNAILS);
    }
  plate->figure.bounds = (EspBox){ -3, -3, self->columns * (self->side + 8) - 2,
                                   place_thumbnail (self, self->count - 1).y + self->side + 24 };
}

EspFigure *
esp_drawings_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const EspPlateKind sheet = {
    { .draw = draw_sheet, .describe = describe_thumbnail, .move = move_on_sheet, ESP_PLATE_METHODS },
    sizeof (Sheet),
    arrange_sheet
  };
  Sheet *self = esp_plate_new (&sheet, outcome, 0);

  self->bench = (const EspRegions *) outcome;
  return esp_plate_finish (&self->plate);
}
