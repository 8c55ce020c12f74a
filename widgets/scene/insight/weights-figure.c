/* The Weights view: all weights as heat maps or Hinton diagrams. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/insight/insight-figures.h"
#include "scene/insight/weight-blocks.h"
#include "scene/tree/drawing.h"
#include "scene/tree/words.h"

#define TITLE 20.0
#define CAPTION 15.0
#define GAP 9.0
#define SHELF_GAP 20.0
#define NAME_ROOM 56.0

/* Rows and columns at least this far apart each have their name. */
#define NAME_PITCH 13.3

/* The bounds of a cell's side. */
#define LEAST_CELL 0.8
#define LARGEST_CELL 22.0

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  GArray *shelves;
  double cell;
  float range;
  gsize n_shown;
  gboolean hinton;
} Weights;

typedef struct
{
  guint shelf, block, row, column;
} Spot;

static EspShelf *
shelf_at (const Weights *self, guint index)
{
  return &g_array_index (self->shelves, EspShelf, index);
}

static EspType
label_type (const Weights *self, EspColor color, double align)
{
  return (EspType){ ESP_SMALL_TYPE_SIZE, color, align };
}

/* Where rows are too close for a name each, only every fifth, tenth and so on has one. */
static gboolean
is_named (const Weights *self, guint row)
{
  const guint every = self->cell >= NAME_PITCH ? 1 : 5 * (guint) ceil (NAME_PITCH / (5 * self->cell));

  return (row + 1) % every == 0;
}

static char *
name_row (const Weights *self, const EspShelf *shelf, guint row)
{
  const EspNet *net = self->trace->net;

  if (shelf->bank != ESP_NONE && shelf->bank == net->answer_bank && net->schema.target->has_classes)
    {
      g_autofree char *name = esp_words_for_class (self->trace, row);

      return g_strdup_printf (_ ("“%s”"), name);
    }
  return esp_shelf_get_block (shelf, 0)->rows > 1 ? g_strdup_printf ("%u", row + 1) : g_strdup ("");
}

static const char *
name_symbol (const Weights *self, const EspBlock *block, guint column)
{
  const char *symbol = esp_alphabet_get_symbol (&self->trace->net->schema.input, block->inputs[column]);

  return *symbol != 0 ? symbol : "( )";
}

/* Symbols stand upright below their columns, unless all are narrow enough to lie. */
static double
measure_symbols (const Weights *self, const EspBlock *block)
{
  double widest = 0;

  for (guint column = 0;
       block->origin == ESP_FROM_SYMBOL && self->cell >= NAME_PITCH && column < block->columns; column++)
    widest = MAX (widest, esp_type_measure (name_symbol (self, block, column), label_type (self, 0, 0).size,
                                            ESP_FACE_PLAIN));
  return MIN (widest, NAME_ROOM);
}

static void
draw_column_names (const Weights *self, EspScene *scene, const EspView *view, const EspBlock *block)
{
  const gboolean upright = measure_symbols (self, block) > self->cell - 2;
  EspType type = label_type (self, view->palette->muted, upright ? 1 : 0.5);

  type.upward = upright;
  for (guint column = 0; column < block->columns
                         && (block->origin == ESP_FROM_SYMBOL || (block->columns > 1 && self->cell >= 16));
       column++)
    {
      const EspPoint foot = esp_box_at (esp_block_get_cell (block, block->rows - 1, column), 0.5, 1);
      const EspNumeral number = esp_numeral_exact (column + 1);

      esp_scene_add_text_within (
          scene, block->origin == ESP_FROM_SYMBOL ? name_symbol (self, block, column) : number.text,
          (EspPoint){ foot.x, foot.y + 3 + (upright ? 0 : 0.5 * type.size) }, type, NAME_ROOM);
    }
}

static void
draw_rows (const Weights *self, EspScene *scene, const EspView *view, const EspShelf *shelf)
{
  const EspBlock *first = esp_shelf_get_block (shelf, 0),
                 *last = esp_shelf_get_block (shelf, shelf->blocks->len - 1);
  const EspType type = label_type (self, view->palette->muted, 1);

  for (guint row = 0; row < first->rows; row++)
    {
      const EspBox cell = esp_block_get_cell (first, row, 0);
      const EspRef neuron = { ESP_REF_NEURON, esp_tree_root (&self->trace->tree), shelf->bank, row };
      g_autofree char *name = is_named (self, row) ? name_row (self, shelf, row) : NULL;

      if (name != NULL)
        esp_scene_add_text_within (scene, name, (EspPoint){ cell.x - 4, cell.y + cell.height / 2 }, type,
                                   NAME_ROOM);
      if (shelf->bank != ESP_NONE)
        esp_scene_add_hit (scene, (EspBox){ shelf->box.x, cell.y, cell.x - shelf->box.x - 1, cell.height },
                           neuron);
      for (guint i = 0; i < 2; i++)
        {
          const EspRef chosen = i == 0 ? view->selected : view->hovered;

          if (chosen.kind == ESP_REF_NEURON && chosen.bank == shelf->bank && chosen.unit == row)
            esp_scene_add_box (scene, esp_box_union (cell, esp_block_get_cell (last, row, last->columns - 1)),
                               0, (EspInk){ 0, view->palette->accent, 2 / view->scale });
        }
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Weights *self = (const Weights *) figure;

  for (guint s = 0; s < self->shelves->len; s++)
    {
      const EspShelf *shelf = shelf_at (self, s);

      if (!esp_box_meets (shelf->box, view->visible))
        continue;
      esp_scene_set_group (scene, "weights");
      for (guint b = 0; b < shelf->blocks->len; b++)
        esp_block_draw (esp_shelf_get_block (shelf, b), scene, view, esp_shelf_get_block (shelf, b)->values,
                        self->range, self->hinton,
                        (EspRef){ ESP_REF_WEIGHT, esp_tree_root (&self->trace->tree), shelf->bank });
      esp_scene_set_group (scene, "labels");
      esp_scene_add_text (scene, shelf->title, (EspPoint){ shelf->box.x, shelf->box.y + 8 },
                          (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0, ESP_FACE_BOLD });
      draw_rows (self, scene, view, shelf);
      for (guint b = 0; b < shelf->blocks->len; b++)
        {
          const EspBlock *block = esp_shelf_get_block (shelf, b);

          esp_scene_add_text (
              scene, block->title,
              (EspPoint){ block->box.x + block->box.width / 2, block->box.y - CAPTION / 2 - 1 },
              (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 });
          if (self->cell >= NAME_PITCH)
            draw_column_names (self, scene, view, block);
        }
    }
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Weights *self = (const Weights *) figure;
  g_autofree char *part =
      g_strdup_printf (_ ("%zu of %zu weights"), self->n_shown, self->trace->net->n_weights);
  g_autofree char *full = g_strdup_printf (_ ("a full square is ±%s; hollow is negative"),
                                           esp_numeral_rounded (self->range, 2).text);
  double x = 0;

  if (self->hinton && self->cell * view->scale >= ESP_HINTON_PIXELS)
    esp_legend_add_text (scene, view->palette, &x, full);
  else
    esp_legend_add_named_scale (scene, view->palette, &x, _ ("weights"), self->range);
  esp_legend_add_text (scene, view->palette, &x,
                       self->n_shown < self->trace->net->n_weights - self->trace->net->n_weights / 5
                           ? part
                           : _ ("rows are neurons, columns are inputs"));
}

static const EspBlock *
block_at (const Weights *self, Spot spot)
{
  return esp_shelf_get_block (shelf_at (self, spot.shelf), spot.block);
}

static gboolean
find (const Weights *self, EspRef ref, Spot *spot)
{
  for (spot->shelf = 0; ref.kind == ESP_REF_WEIGHT && spot->shelf < self->shelves->len; spot->shelf++)
    for (spot->block = 0; spot->block < shelf_at (self, spot->shelf)->blocks->len; spot->block++)
      if (esp_block_find (block_at (self, *spot), ref.parameter, &spot->row, &spot->column))
        return TRUE;
  return FALSE;
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  return esp_words_for_ref (((const Weights *) figure)->trace, ref);
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  Spot spot;

  if (!find ((const Weights *) figure, ref, &spot))
    return FALSE;
  *box = esp_block_get_cell (block_at ((const Weights *) figure, spot), spot.row, spot.column);
  return TRUE;
}

/* Sideways from block to block, and up and down from shelf to shelf. */
static Spot
step_from (const Weights *self, Spot at, EspMove step)
{
  const EspBlock *block = block_at (self, at);

  if (step == ESP_MOVE_RIGHT && at.column + 1 == block->columns
      && at.block + 1 < shelf_at (self, at.shelf)->blocks->len)
    return (Spot){ at.shelf, at.block + 1, at.row };
  if (step == ESP_MOVE_LEFT && at.column == 0 && at.block > 0)
    return (Spot){ at.shelf, at.block - 1, at.row, block[-1].columns - 1 };
  if (step == ESP_MOVE_DOWN && at.row + 1 == block->rows && at.shelf + 1 < self->shelves->len)
    return (Spot){ at.shelf + 1 };
  if (step == ESP_MOVE_UP && at.row == 0 && at.shelf > 0)
    return (Spot){ at.shelf - 1, 0, block_at (self, (Spot){ at.shelf - 1 })->rows - 1 };

  const Spot to = { at.shelf, at.block, at.row + (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP),
                    at.column + (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT) };
  return to.row < block->rows && to.column < block->columns ? to : at;
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Weights *self = (const Weights *) figure;
  Spot spot;

  if (step == ESP_MOVE_OUT)
    return (EspRef){ 0 };
  spot = find (self, from, &spot) ? step_from (self, spot, step) : (Spot){ 0 };
  return (EspRef){ ESP_REF_WEIGHT, esp_tree_root (&self->trace->tree), shelf_at (self, spot.shelf)->bank,
                   spot.row, esp_block_get_parameter (block_at (self, spot), spot.row, spot.column) };
}

static void
clear (EspFigure *figure)
{
  g_array_unref (((Weights *) figure)->shelves);
  esp_trace_unref (((Weights *) figure)->trace);
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = {
  draw, draw_legend, .describe = describe, .locate = locate, .move = move, .clear = clear, .fit = fit
};

/* A few large weights may saturate, or all the rest would be pale. */
static void
measure_weights (Weights *self)
{
  double squares = 0, largest = 0;

  for (guint s = 0; s < self->shelves->len; s++)
    for (guint b = 0; b < shelf_at (self, s)->blocks->len; b++)
      {
        const EspBlock *block = esp_shelf_get_block (shelf_at (self, s), b);

        for (guint i = 0; i < block->rows * block->columns; i++, self->n_shown++)
          {
            largest = fmax (largest, fabsf (block->values[i]));
            squares += MIN (block->values[i] * block->values[i], 25);
          }
      }
  self->range = (float) esp_round_up (fmin (largest, 2 * sqrt (squares / (double) self->n_shown)));
}

static void
place_shelf (const Weights *self, EspShelf *shelf, EspPoint corner)
{
  const double size = label_type (self, 0, 0).size,
               top = corner.y + TITLE + (*esp_shelf_get_block (shelf, 0)->title != 0 ? CAPTION : 0);
  double x = 0, below = self->cell >= NAME_PITCH ? size * 1.3 : 0;

  for (guint row = 0; row < esp_shelf_get_block (shelf, 0)->rows; row++)
    {
      g_autofree char *name = is_named (self, row) ? name_row (self, shelf, row) : g_strdup ("");

      x = MAX (x, MIN (esp_type_measure (name, size, ESP_FACE_PLAIN), NAME_ROOM) + 5);
    }
  for (guint b = 0; b < shelf->blocks->len; b++)
    {
      EspBlock *block = esp_shelf_get_block (shelf, b);
      const double width = block->columns * self->cell,
                   room = MAX (width, esp_type_measure (block->title, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN));

      block->box = (EspBox){ corner.x + x + (room - width) / 2, top, width, block->rows * self->cell };
      below = MAX (below, measure_symbols (self, block));
      x += room + GAP;
    }
  shelf->box = (EspBox){ corner.x, corner.y,
                         MAX (x - GAP, esp_type_measure (shelf->title, ESP_TYPE_SIZE, ESP_FACE_BOLD)),
                         top - corner.y + esp_shelf_get_block (shelf, 0)->box.height + below + 6 };
}

/* Like words in lines of at most @width. Only moves the shelves' own boxes. */
static EspBox
flow (Weights *self, double width)
{
  EspBox all = { 0 };
  EspPoint at = { 0 };

  for (guint s = 0; s < self->shelves->len; s++)
    {
      EspBox *box = &shelf_at (self, s)->box;

      if (s > 0 && at.x + box->width > width)
        at = (EspPoint){ 0, all.height + SHELF_GAP / 2 };
      *box = (EspBox){ at.x, at.y, box->width, box->height };
      all = esp_box_union (all, *box);
      at.x += box->width + SHELF_GAP;
    }
  return all;
}

/* Returns: how much the best arrangement of the shelves can be enlarged within @room. */
static double
arrange (Weights *self, const EspRoom *room)
{
  double best_width = 0, best_scale = 0;

  for (guint s = 0; s < self->shelves->len; s++)
    place_shelf (self, shelf_at (self, s), (EspPoint){ 0 });
  for (guint i = 0; i < 32; i++)
    {
      const double width = 200 * pow (1.08, i),
                   scale = esp_room_get_scale (room, esp_box_grow (flow (self, width), 2));

      best_width = scale > best_scale ? width : best_width;
      best_scale = MAX (best_scale, scale);
    }
  self->figure.bounds = esp_box_grow (flow (self, best_width), 2);
  for (guint s = 0; s < self->shelves->len; s++)
    place_shelf (self, shelf_at (self, s), esp_box_at (shelf_at (self, s)->box, 0, 0));
  return best_scale;
}

/* The cells shrink until all fits; the type keeps its size. */
static EspFigure *
lay_out (const EspTrace *trace, gboolean hinton, const EspRoom *room)
{
  Weights *self = esp_figure_new (&kind, sizeof (Weights));

  self->trace = esp_trace_ref (trace);
  self->shelves = esp_shelves_new (self->trace);
  self->hinton = hinton;
  self->cell = LARGEST_CELL;
  measure_weights (self);
  while (arrange (self, room) < 1 && self->cell > LEAST_CELL && !room->full_detail)
    self->cell *= 0.92;
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  const Weights *self = (const Weights *) figure;

  return lay_out (self->trace, self->hinton, room);
}

EspFigure *
esp_weights_figure_new (const EspSubject *subject, const EspViewOptions *options)
{
  return lay_out (subject->trace, options->hinton, &(EspRoom){ 0 });
}
