/* What the Lab's figures share: the outcome that they show, a tree set into them, and small marks. */
#pragma once

#include "lab/outcome.h"
#include "scene/tree/tree-figure.h"

/* The first member of each kind's own struct. */
typedef struct
{
  EspFigure figure;
  EspOutcome *outcome;
  EspFigure *tree; /* (nullable) */
  EspTransform tree_place;
} EspPlate;

gpointer esp_plate_new (const EspFigureKind *kind, gsize size, const EspOutcome *outcome, guint n_steps);

/* Sets the tree into @room, shrunk if need be: as far down as @down says, 0 to 1, and centred across.
 * @fan_out: 0 hides the nils. Returns: the box that it takes. */
EspBox esp_plate_set_tree (EspPlate *self, const EspTree *tree, const EspNodeMark *marks, guint fan_out,
                           EspBox room, double down);

/* The same without nils, centred in height and as far to the right as @across says, 0 to 1. */
EspBox esp_plate_set_tree_beside (EspPlate *self, const EspTree *tree, const EspNodeMark *marks, EspBox room,
                                  double across);
void esp_plate_draw_tree (const EspPlate *self, EspScene *scene, const EspView *view);

/* For an EspFigureKind. All but the last answer for the tree. */
char *esp_plate_describe (const EspFigure *figure, EspRef ref);
gboolean esp_plate_locate (const EspFigure *figure, EspRef ref, EspBox *box);
EspRef esp_plate_move (const EspFigure *figure, EspRef from, EspMove move);
void esp_plate_clear (EspFigure *figure);

/* Where a key leads among @count items, which stand in rows of @columns; 0 means one row. */
EspRef esp_plate_move_in_grid (EspRef from, EspMove move, guint count, guint columns);

/* Returns: (transfer full): the nodes, parents first, and then the root again. Sets the steps of @marks to
 * match. */
guint *esp_list_decoding_steps (const EspTree *tree, EspNodeMark *marks);

/* Returns: (transfer full): the nodes, parents first. */
guint *esp_list_preorder (const EspTree *tree);

/* Returns: (transfer full): marks that colour the nodes so that neighbours in prefix order differ. */
EspNodeMark *esp_marks_new_colored (const EspTree *tree);

/* A box with a word in it, which looks like a node of the same colour. */
typedef struct
{
  const char *text;
  guint color;  /* 1 + a class of the palette; 0 for none */
  double shown; /* 0 is faint, and 1 all there */
  gboolean hollow, lit;
} EspChip;

void esp_chip_draw (const EspChip *self, EspScene *scene, const EspView *view, EspBox box);

/* A few quiet words that say what a row or a column is. Returns their width. */
double esp_plate_add_note (EspScene *scene, const EspView *view, const char *text, EspPoint at, double align);
double esp_plate_measure_note (const char *text);

/* The same in bold, for a title or a result. */
double esp_plate_add_heading (EspScene *scene, const EspView *view, const char *text, EspPoint at,
                              double align);
double esp_plate_measure_heading (const char *text);

/* A wire that leaves and arrives level, or else upright. */
void esp_plate_add_wire (EspScene *scene, EspPoint from, EspPoint to, gboolean level, EspInk ink);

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

/* Text is left out where it would be smaller than a few pixels. */
static inline gboolean
esp_view_shows_text (const EspView *self)
{
  return self->scale > 0.2;
}
