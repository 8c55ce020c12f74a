/* A drawing beside its tree of regions, and a sheet of drawings with the network's answers. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/applications/regions.h"
#include "lab/circuits/numbering.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define SIDE 290.0
#define THUMBNAIL 84.0
#define COLUMNS 8
#define ROWS 3

typedef struct
{
  EspPlate plate;
  const EspRegions *bench;
  EspDataset *shapes; /* the tree without its values, which the drawing shows better */
  EspNodeMark *marks;
} Drawing;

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
  const guint n_nodes = self->bench->tree.n_nodes, step = esp_view_get_step (view, n_nodes);

  if (view->hovered.kind == ESP_REF_NODE && view->hovered.node < n_nodes)
    return view->hovered.node;
  if (view->selected.kind == ESP_REF_NODE && view->selected.node < n_nodes)
    return view->selected.node;
  return esp_view_is_at (view, step, n_nodes) ? step : ESP_NONE;
}

static char *
describe_answer (const EspAnswers *answers, guint index)
{
  return g_strdup_printf (_ ("%s, with probability %.0f%%"),
                          (const char *) g_ptr_array_index (answers->texts, index),
                          100 * answers->numbers[index]);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Drawing *self = (const Drawing *) figure;
  const EspTree *tree = &self->bench->tree;
  const EspBox frame = { 0, 0, SIDE, SIDE };
  const guint lit = find_lit_node (self, view);
  g_autofree char *answer = describe_answer (self->bench->parts, esp_tree_root (tree));

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "drawing");
  for (guint node = tree->n_nodes; node-- > 0;)
    {
      const gboolean stands_out = lit == ESP_NONE || (node <= lit && node + tree->nodes[lit].size > lit);

      draw_region (scene, &self->bench->regions[node], frame,
                   get_ink (view->palette, &self->marks[node], stands_out ? 1 : 0.3));
      esp_scene_add_hit (scene, place_region (&self->bench->regions[node], frame),
                         (EspRef){ ESP_REF_NODE, node });
    }
  if (lit != ESP_NONE)
    draw_region (scene, &self->bench->regions[lit], frame, (EspInk){ 0, view->palette->accent, 3.5 });
  if (view->time > figure->n_steps - 0.3)
    esp_plate_add_heading (scene, view, answer, (EspPoint){ SIDE / 2, SIDE + 16 }, 0.5);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Drawing *self = (const Drawing *) figure;
  g_autofree char *answer = describe_answer (self->bench->parts, figure->n_steps - 1);

  if (step == 0)
    return g_strdup (
        _ ("The children of a region are the regions inside it; point at a node to light its region"));
  if (step == figure->n_steps)
    return g_strdup_printf (_ ("From the code of the whole picture, h answers %s"), answer);
  return g_strdup_printf (self->bench->tree.nodes[step - 1].size == 1
                              ? _ ("f encodes a “%s” from its position and size")
                              : _ ("f encodes a “%s” together with the codes of the regions inside it"),
                          esp_tree_get_symbol (&self->bench->tree, step - 1));
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const EspTree *tree = &((const Drawing *) figure)->bench->tree;

  return ref.kind == ESP_REF_NODE && ref.node < tree->n_nodes ? esp_label_to_text (tree, ref.node) : NULL;
}

static void
clear (EspFigure *figure)
{
  Drawing *self = (Drawing *) figure;

  esp_plate_clear (figure);
  g_clear_pointer (&self->shapes, esp_dataset_unref);
  g_free (self->marks);
}

static const EspFigureKind kind = { .draw = draw,
                                    .caption = caption,
                                    .describe = describe,
                                    .locate = esp_plate_locate,
                                    .move = esp_plate_move,
                                    .clear = clear };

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

EspFigure *
esp_drawing_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspRegions *bench = (const EspRegions *) outcome;
  Drawing *self = esp_plate_new (&kind, sizeof (Drawing), outcome, bench->tree.n_nodes);

  self->bench = bench;
  self->shapes = strip_values (&bench->tree);
  self->marks = mark_regions (&bench->tree);
  for (guint node = 0; node < bench->tree.n_nodes; node++)
    self->marks[node].step = node + 1;

  const EspTree shapes = esp_dataset_get_tree (self->shapes, 0);
  const EspBox room = { SIDE + 30, 0, 380, SIDE };
  esp_plate_set_tree (&self->plate, &shapes, self->marks, 0, room, 0.5);
  self->plate.figure.bounds = esp_box_union (room, (EspBox){ -3, -3, SIDE + 6, SIDE + 30 });

  /* A typed region may reach beyond the picture. */
  for (guint node = 0; node < bench->tree.n_nodes; node++)
    self->plate.figure.bounds = esp_box_union (
        self->plate.figure.bounds, place_region (&bench->regions[node], (EspBox){ 0, 0, SIDE, SIDE }));
  return &self->plate.figure;
}

/* On the sheet, drawing i is the EspRef { ESP_REF_ITEM, .unit = i }. */
static EspBox
place_thumbnail (guint index)
{
  const guint row = index / COLUMNS;

  return (EspBox){ index % COLUMNS * (THUMBNAIL + 10), row * (THUMBNAIL + 28), THUMBNAIL, THUMBNAIL };
}

static void
draw_sheet (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const EspRegions *bench = ((const Drawing *) figure)->bench;

  for (guint index = 0; index < COLUMNS * ROWS; index++)
    {
      const EspTree tree = esp_dataset_get_tree (bench->test, index);
      const EspBox frame = place_thumbnail (index);
      const EspRef ref = { ESP_REF_ITEM, .unit = index };
      const EspPoint foot = { frame.x + THUMBNAIL / 2 + 7, frame.y + THUMBNAIL + 11 };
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
  return ref.kind == ESP_REF_ITEM && ref.unit < (gsize) COLUMNS * ROWS;
}

static char *
describe_thumbnail (const EspFigure *figure, EspRef ref)
{
  return is_thumbnail (ref) ? describe_answer (((const Drawing *) figure)->bench->answers, (guint) ref.unit)
                            : NULL;
}

static EspRef
move_on_sheet (const EspFigure *figure, EspRef from, EspMove step)
{
  return esp_plate_move_in_grid (from, step, COLUMNS * ROWS, COLUMNS);
}

gboolean
esp_drawings_figure_activate (const EspOutcome *outcome, EspRef ref, EspSettings *settings)
{
  if (is_thumbnail (ref))
    esp_settings_set (settings, "drawing", esp_numeral_exact ((double) ref.unit + 1).text);
  return is_thumbnail (ref);
}

EspFigure *
esp_drawings_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  static const EspFigureKind sheet = {
    .draw = draw_sheet, .describe = describe_thumbnail, .move = move_on_sheet, .clear = clear
  };
  Drawing *self = esp_plate_new (&sheet, sizeof (Drawing), outcome, 0);
  const EspBox last = place_thumbnail (COLUMNS * ROWS - 1);

  self->bench = (const EspRegions *) outcome;
  self->plate.figure.bounds = (EspBox){ -3, -3, last.x + THUMBNAIL + 6, last.y + THUMBNAIL + 24 };
  return &self->plate.figure;
}
