/* Generates drawings of houses, faces, trucks and boats, and reads a drawing back from its tree. */
#include "tasks/drawings.h"

#include <glib/gi18n.h>
#include <math.h>

#define N_VALUES 4
#define MAX_PARTS 12

/* A part that is a box or a disc, at random. So counting shapes does not tell what a drawing shows. */
#define EITHER (ESP_SHAPE_WEDGE + 1)

/* How far a part's centre may be moved, and how much smaller it may be, as shares of its size. */
#define SHIFT 0.08
#define SHRINK 0.15

static const char *const shape_names[] = { "picture", "box", "disc", "wedge", NULL };

/* The parts of a motif stand in prefix order. Those at depth 1 are the pieces of the thing itself. */
typedef struct
{
  guint depth, shape;
  double x, y, width, height;
  double chance; /* of being drawn at all; 0 means always */
} Part;

typedef struct
{
  const char *name;
  Part parts[MAX_PARTS]; /* ends with depth 0 */
} Motif;

/* clang-format off */
static const Motif motifs[] = {
  { "house", {
    { 1, ESP_SHAPE_WEDGE, 0.5, 0.2, 1, 0.4 },
      { 2, EITHER, 0.5, 0.65, 0.16, 0.36, 0.5 },
    { 1, ESP_SHAPE_BOX, 0.5, 0.7, 0.8, 0.6 },
      { 2, EITHER, 0.2, 0.35, 0.24, 0.32 }, { 3, EITHER, 0.5, 0.5, 0.5, 0.5 },
      { 2, ESP_SHAPE_BOX, 0.5, 0.7, 0.22, 0.52 },
      { 2, EITHER, 0.8, 0.35, 0.24, 0.32, 0.6 } } },
  { "face", {
    { 1, ESP_SHAPE_WEDGE, 0.5, 0.13, 0.6, 0.26, 0.6 },
    { 1, EITHER, 0.5, 0.63, 0.76, 0.74 },
      { 2, EITHER, 0.3, 0.36, 0.24, 0.24 }, { 3, EITHER, 0.5, 0.5, 0.5, 0.5 },
      { 2, EITHER, 0.7, 0.36, 0.24, 0.24 }, { 3, EITHER, 0.5, 0.5, 0.5, 0.5 },
      { 2, EITHER, 0.5, 0.75, 0.44, 0.14 } } },
  { "truck", {
    { 1, ESP_SHAPE_BOX, 0.32, 0.42, 0.64, 0.48 },
      { 2, EITHER, 0.28, 0.4, 0.28, 0.36, 0.5 },
      { 2, EITHER, 0.72, 0.4, 0.28, 0.36, 0.5 },
    { 1, ESP_SHAPE_BOX, 0.82, 0.49, 0.36, 0.34 },
      { 2, EITHER, 0.55, 0.38, 0.5, 0.45 },
    { 1, ESP_SHAPE_DISC, 0.22, 0.78, 0.24, 0.24 },
    { 1, ESP_SHAPE_DISC, 0.78, 0.78, 0.24, 0.24 } } },
  { "boat", {
    { 1, ESP_SHAPE_WEDGE, 0.42, 0.32, 0.56, 0.64 },
      { 2, EITHER, 0.5, 0.72, 0.28, 0.24, 0.5 },
    { 1, EITHER, 0.5, 0.79, 1, 0.3 },
      { 2, EITHER, 0.26, 0.5, 0.15, 0.5 }, { 3, EITHER, 0.5, 0.5, 0.5, 0.5 },
      { 2, EITHER, 0.5, 0.5, 0.15, 0.5, 0.6 },
      { 2, EITHER, 0.74, 0.5, 0.15, 0.5 } } },
};
/* clang-format on */

/* What all parts of one drawing share. */
typedef struct
{
  EspBuilder *builder;
  GRand *random;
  gboolean mirrored;
  double x, y, size; /* of the square in which the motif lies */
} Pen;

static gboolean
open_part (const Pen *pen, const Part *part, GError **error)
{
  const guint shape = part->shape != EITHER          ? part->shape
                      : g_rand_boolean (pen->random) ? ESP_SHAPE_BOX
                                                     : ESP_SHAPE_DISC;
  double values[N_VALUES] = { pen->mirrored ? 1 - part->x : part->x, part->y, part->width, part->height };
  EspLabel label = esp_builder_label (pen->builder, shape_names[shape]);

  /* The pieces of the thing keep their places, so that they stay joined. What lies inside them may move. */
  for (guint axis = 0; axis < 2; axis++)
    if (part->depth == 1)
      {
        values[axis] = (axis == 0 ? pen->x : pen->y) + (values[axis] - 0.5) * pen->size;
        values[2 + axis] *= pen->size;
      }
    else
      {
        values[axis] += values[2 + axis] * g_rand_double_range (pen->random, -SHIFT, SHIFT);
        values[2 + axis] *= 1 - g_rand_double_range (pen->random, 0, SHRINK);
      }
  for (guint i = 0; i < N_VALUES; i++)
    if (!esp_builder_add_value (pen->builder, &label, round (100 * values[i]) / 100, error))
      return FALSE;
  return esp_builder_open (pen->builder, label, error);
}

static gboolean
close_down_to (EspBuilder *builder, guint n_open, GError **error)
{
  while (esp_builder_get_n_open (builder) > n_open)
    if (!esp_builder_close (builder, error))
      return FALSE;
  return TRUE;
}

/* The root is one level above the parts of depth 1. A truck has no parts at depth 3, so at height 4 its first
 * window gets a pane. */
static gboolean
draw_motif (const Pen *pen, const Motif *motif, guint height, GError **error)
{
  static const Part pane = { 3, EITHER, 0.5, 0.5, 0.5, 0.5 };
  gboolean has_details = FALSE;

  for (const Part *part = motif->parts; part->depth > 0; part++)
    has_details |= part->depth == pane.depth;
  if (!esp_builder_open (pen->builder, esp_builder_label (pen->builder, shape_names[ESP_SHAPE_PICTURE]),
                         error))
    return FALSE;
  for (const Part *part = motif->parts; part->depth > 0; part++)
    {
      const gboolean left_out = part->chance > 0 && g_rand_double (pen->random) > part->chance;

      if (part->depth >= height || left_out)
        continue;
      if (!close_down_to (pen->builder, part->depth, error) || !open_part (pen, part, error))
        return FALSE;
      if (has_details || part->depth + 1 != pane.depth || pane.depth >= height)
        continue;
      has_details = TRUE;
      if (!open_part (pen, &pane, error))
        return FALSE;
    }
  return close_down_to (pen->builder, 0, error) && esp_builder_end_tree (pen->builder, motif->name, error);
}

static gboolean
make_drawings (EspBuilder *builder, GRand *random, const EspRequest *request, GError **error)
{
  if ((double) request->count * MAX_PARTS * (sizeof (EspNode) + N_VALUES * sizeof (double))
      > ESP_MAX_FILE_BYTES)
    return esp_task_refuse_size (error);
  for (guint i = 0; i < request->count; i++)
    {
      const Motif *motif = &motifs[esp_random_between (random, 0, G_N_ELEMENTS (motifs) - 1)];
      Pen pen = { builder, random, g_rand_boolean (random) };

      pen.size = g_rand_double_range (random, 0.6, 0.95);
      pen.x = g_rand_double_range (random, pen.size / 2, 1 - pen.size / 2);
      pen.y = g_rand_double_range (random, pen.size / 2, 1 - pen.size / 2);
      if (!draw_motif (&pen, motif, esp_random_between (random, request->min_height, request->max_height),
                       error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_region (const EspTree *tree, guint node, EspDrawingRegion *regions)
{
  const char *symbol = esp_tree_get_symbol (tree, node);
  const guint parent = tree->nodes[node].parent;
  EspShape shape = ESP_SHAPE_PICTURE;

  while (shape_names[shape] != NULL && !g_str_equal (shape_names[shape], symbol))
    shape++;
  if (parent == ESP_NONE)
    {
      regions[node] = (EspDrawingRegion){ ESP_SHAPE_PICTURE, 0.5, 0.5, 1, 1 };
      return shape == ESP_SHAPE_PICTURE && tree->nodes[node].n_values == 0;
    }
  if (shape == ESP_SHAPE_PICTURE || shape_names[shape] == NULL || tree->nodes[node].n_values != N_VALUES)
    return FALSE;

  const double *values = esp_tree_get_values (tree, node);
  const EspDrawingRegion *around = &regions[parent];
  regions[node] = (EspDrawingRegion){ shape, around->x + (values[0] - 0.5) * around->width,
                                      around->y + (values[1] - 0.5) * around->height,
                                      values[2] * around->width, values[3] * around->height };
  for (guint i = 0; i < N_VALUES; i++)
    if (values[i] < 0 || values[i] > 1)
      return FALSE;
  return TRUE;
}

EspDrawingRegion *
esp_drawing_read (const EspTree *tree, GError **error)
{
  g_autofree EspDrawingRegion *regions = g_new (EspDrawingRegion, tree->n_nodes);

  for (guint node = tree->n_nodes; node-- > 0;)
    if (!read_region (tree, node, regions))
      {
        esp_fail (error, ESP_ERROR_INPUT,
                  _ ("“%s” is not a region. The root is picture, and each other node is box, disc or wedge "
                     "with four values from 0 to 1, as in disc{0.5, 0.5, 0.2, 0.2}"),
                  esp_tree_get_symbol (tree, node));
        return NULL;
      }
  return g_steal_pointer (&regions);
}

/* clang-format off */
const EspTask esp_task_drawings = {
  .name = "drawings",
  .title = N_("Drawings"),
  .summary = N_("Does this tree of regions show a house, a face, a truck or a boat?"),
  .defaults = { 600, 3, 4, 1 }, .lowest = 3, .highest = 4,
  .make_all = make_drawings,
};
/* clang-format on */
