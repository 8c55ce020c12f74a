/* Which boxes a picture of a tree has: its nodes, perhaps its nils, and perhaps not its deepest parts. */
#pragma once

#include "scene/core/layout.h"
#include "tree/dataset.h"

/* The ways in which the fields draw their trees. */
typedef enum
{
  ESP_LOOK_BEST,     /* the data chooses */
  ESP_LOOK_TERM,     /* every node in a circle */
  ESP_LOOK_SENTENCE, /* plain labels, and the leaves on one line */
  ESP_LOOK_ARCS,     /* the words in their order, with arcs over them */
  ESP_LOOK_LENGTHS,  /* a phylogeny with its branches to scale */
  ESP_LOOK_LINE,     /* a time series as a plot */

  /* The user does not choose these. */
  ESP_LOOK_SEQUENCE, /* a chain from left to right, broken into lines */
  ESP_LOOK_LIST,     /* an indented row for each node, where nothing else fits */
} EspLook;

/* What the user may choose about a picture of a tree. Zero is the default of each. */
typedef struct
{
  EspOrientation orientation;
  gboolean shows_nils;
  guint max_depth; /* a subtree that begins this deep is collapsed; the root has depth 1 */
  EspLook look;
  gboolean full_detail; /* a network keeps all its parts, even if it then does not fit */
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
  guint collapsed_size; /* the caller may set it first: subtrees of up to this many nodes are collapsed */
} EspOutline;

/* TRUE if the subtree at @node, which begins at @depth, is drawn as one box. @max_depth may be 0 for no
 * limit. */
static inline gboolean
esp_is_collapsed (const EspNode *node, guint depth, guint max_depth, guint collapsed_size)
{
  return node->size > 1 && (depth == max_depth || node->size <= collapsed_size);
}

/* @fan_out: every node gets this many places, with nils in the empty ones; 1 shows only the nils that
 * come before a child, and 0 none. */
void esp_outline_init (EspOutline *self, const EspTree *tree, guint fan_out, guint max_depth);
void esp_outline_clear (EspOutline *self);

/* Where an arrow key leads from the node of @from; from anything else, to the root. */
EspRef esp_outline_move (const EspOutline *self, EspRef from, EspMove move);

/* TRUE if @ref lies at one of the nodes. */
gboolean esp_outline_has (const EspOutline *self, EspRef ref);

/* Sets the places of a chain from left to right, with the root last, in lines of at most @width that are
 * @line_gap apart. Returns the box around all. */
EspBox esp_outline_wrap (EspOutline *self, double width, double line_gap);
