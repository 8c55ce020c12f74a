/* What the Lab's figures share: the outcome that they show, a tree set into them, and fitting to a room. */
#pragma once

#include "lab/outcome.h"
#include "scene/lab/chips.h"
#include "scene/tree/tree-figure.h"

typedef struct EspPlate EspPlate;

typedef struct
{
  EspFigureKind figure; /* it ends with ESP_PLATE_METHODS */
  gsize size;

  /* Lays it out for its room, and sets its bounds. It works on a shallow copy of the struct, so it must not
   * change what that points to. What it allocates goes into the member layout. */
  void (*arrange) (EspPlate *self);

  /* (nullable): frees what all layouts of one picture share. */
  void (*release) (EspPlate *self);
} EspPlateKind;

#define ESP_PLATE_METHODS .clear = esp_plate_clear, .fit = esp_plate_fit

/* The first member of each kind's own struct. */
struct EspPlate
{
  EspFigure figure;
  EspOutcome *outcome; /* (nullable) */
  EspRoom room;        /* both sides have a length */
  gpointer layout;     /* (nullable): freed with g_free() */

  /*< private >*/
  EspFigure *origin;   /* (nullable): the first layout, which owns what all share */
  EspFigure *trees[2]; /* (nullable): with its nils, and without */
  EspFigure *tree;     /* (nullable): as it is laid out here */
  EspTransform tree_place;
};

/* @outcome: (nullable). Fill the struct in, and then call esp_plate_finish(). */
gpointer esp_plate_new (const EspPlateKind *kind, const EspOutcome *outcome, guint n_steps);

/* @fan_out: 0 hides the nils. */
void esp_plate_set_tree (EspPlate *self, const EspTree *tree, const EspNodeMark *marks, guint fan_out);

/* Lays it out in full detail. */
EspFigure *esp_plate_finish (EspPlate *self);

/* Sets the bounds to @body and the tree, which gets what is left of the room: above @body or to its left,
 * as @beside prefers. A tree that is too large loses its nils; then it collapses on paper, and shrinks to its
 * bare shape on screen. Where @body leaves no room, the tree is left out. */
void esp_plate_frame (EspPlate *self, EspBox body, gboolean beside);
void esp_plate_draw_tree (const EspPlate *self, EspScene *scene, const EspView *view);

/* How many of @n_lines to draw, if all else takes @rest of the height. On screen these are all, since the
 * camera can move. If they are fewer, there is room below them for ESP_PLATE_NOTE. */
guint esp_plate_count_lines (const EspPlate *self, guint n_lines, double line_height, double rest);

/* The height of a line of notes. */
#define ESP_PLATE_NOTE 18.0

/* Says that @count things are left out, if any are. */
void esp_plate_add_rest (EspScene *scene, const EspView *view, guint count, EspPoint at, double align);

/* The size for a text that takes @wanted at the small size, and has @width. Below the small size it is left
 * out until the user zooms in. */
static inline double
esp_plate_size_text (double size, double wanted, double width)
{
  return MIN (size, ESP_SMALL_TYPE_SIZE * width / wanted);
}

/* For an EspFigureKind. The first three answer for the tree. */
char *esp_plate_describe (const EspFigure *figure, EspRef ref);
gboolean esp_plate_locate (const EspFigure *figure, EspRef ref, EspBox *box);
EspRef esp_plate_move (const EspFigure *figure, EspRef from, EspMove move);
void esp_plate_clear (EspFigure *figure);
EspFigure *esp_plate_fit (const EspFigure *figure, const EspRoom *room);

/* Where a key leads among @count items, which stand in rows of @columns; 0 means one row. */
EspRef esp_plate_move_in_grid (EspRef from, EspMove move, guint count, guint columns);

/* Returns: (transfer full): the nodes, parents first, and then the root again. Sets the steps of @marks to
 * match. */
guint *esp_list_decoding_steps (const EspTree *tree, EspNodeMark *marks);

/* Returns: (transfer full): the nodes, parents first. */
guint *esp_list_preorder (const EspTree *tree);

/* Returns: (transfer full): marks that colour the nodes so that neighbours in prefix order differ. */
EspNodeMark *esp_marks_new_colored (const EspTree *tree);

/* The step, from 0, that is under way or has just ended; 0 before the first. */
static inline guint
esp_view_get_step (const EspView *self, guint n_steps)
{
  return (guint) CLAMP (ceil (self->time), 1, n_steps) - 1;
}

static inline gboolean
esp_view_points_at (const EspView *self, EspRef ref)
{
  return esp_ref_equal (self->selected, ref) || esp_ref_equal (self->hovered, ref);
}
