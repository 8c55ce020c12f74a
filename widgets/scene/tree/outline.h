/* Which boxes a picture of a tree has: its nodes, perhaps its nils, and perhaps not its deepest parts. */
#pragma once

#include "scene/core/layout.h"
#include "tree/dataset.h"

/* What the user may choose about a picture of a tree. Zero is the default of each. */
typedef struct
{
  EspOrientation orientation;
  gboolean shows_nils;
  guint max_depth; /* a subtree that begins this deep is collapsed; the root has depth 1 */
  double aspect;   /* width by height of the room, for choosing the best orientation */
} EspTreeStyle;

typedef struct
{
  guint node;
  guint nil; /* ESP_NONE, or this box is the nil in that place below @node */
  gboolean collapsed;
} EspOccupant;

typedef struct
{
  EspPlace *places;
  EspOccupant *occupants;
  guint count;
  guint *place_of; /* for each node; one that is collapsed away has the place that hides it */
  EspLayoutStyle style;
} EspOutline;

/* @fan_out: every node gets this many places, with nils in the empty ones; 1 shows only the nils that
 * come before a child, and 0 none. Aligns the leaves if only they have labels. */
void esp_outline_init (EspOutline *self, const EspTree *tree, guint fan_out, guint max_depth);
void esp_outline_clear (EspOutline *self);

/* Where an arrow key leads from the node of @from; from anything else, to the root. */
EspRef esp_outline_move (const EspOutline *self, EspRef from, EspMove move);

/* TRUE if @ref lies at one of the nodes. */
gboolean esp_outline_has (const EspOutline *self, EspRef ref);

/* A triangle in @box for the hidden part of a collapsed subtree, with the count of its nodes. */
void esp_outline_draw_hidden (const EspOutline *self, EspScene *scene, const EspPalette *palette, EspBox box,
                              guint n_nodes);

/* Lays the places out for a room of @aspect, which may be 0: a wide tree gets taller levels, and a long chain
 * that runs to the right is broken into lines, @line_gap apart. Returns the box around all. */
EspBox esp_outline_arrange (EspOutline *self, double aspect, double line_gap);

/* Below a sentence that is too wide to be read at a glance, this much room is kept for its words. */
double esp_outline_get_word_room (const EspOutline *self);

/* Writes them there, upright, once the zoom is so far out that their own boxes cannot hold them. */
gboolean esp_outline_shows_words (const EspOutline *self, double scale);
void esp_outline_draw_words (const EspOutline *self, const EspTree *tree, EspScene *scene,
                             const EspView *view);
