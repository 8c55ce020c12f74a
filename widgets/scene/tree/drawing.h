/* A tree laid out for a room, in the look of its field. Every picture that has the shape of a tree is built
 * on this. The picture says how large the mark at each node is, at each of its levels of detail, and draws
 * those marks; the drawing places them, and has the labels and the edges.
 *
 * What does not fit gives up detail first. Then the tree turns, or becomes a list, and last of all, on paper,
 * subtrees collapse. */
#pragma once

#include "scene/tree/outline.h"

/* One level of detail. */
typedef struct
{
  double type_size;      /* of the labels */
  double gap, level_gap; /* between neighbours, and between a node and its children */
  gboolean boxed;        /* the mark is a box with the label inside it, and the picture draws both */
  gboolean upright;      /* it is only for a tree from the top down, or for a sequence */
  EspPoint head;         /* the size of a box beyond the root, if there is one */
} EspDetail;

typedef struct
{
  const EspDetail *details; /* the richest first */
  guint n_details;
  EspPoint (*measure) (gconstpointer data, guint node, guint detail); /* the mark; it may have no size */
  gconstpointer data;
  gboolean has_marks;    /* some mark has a size */
  gboolean plain_labels; /* even a term has no circles */
  gboolean is_sequence;
  gboolean prefers_down; /* it would rather give up detail than turn */
  guint fan_out;         /* as for esp_outline_init() */
} EspDrawingPlan;

/* The parts of a place, in the order in which they lie along the way from the root. */
typedef enum
{
  ESP_SEAT_MARK,
  ESP_SEAT_LABEL,
  ESP_SEAT_TRIANGLE, /* for a collapsed subtree */
  ESP_SEAT_NOTE,     /* what that triangle hides; or what a word is */
  ESP_N_SEAT_PARTS
} EspSeatPart;

typedef struct
{
  const char *label, *note;
  EspPoint sizes[ESP_N_SEAT_PARTS];
  guint arc_level; /* from 1: how high the arc to its word goes */
} EspSeat;

typedef struct
{
  EspTree tree;
  EspOutline outline;
  EspSeat *seats; /* for each place */
  EspLook look;
  gboolean across;
  guint level;           /* of detail */
  EspDetail detail;      /* that level */
  gboolean names_hidden; /* a collapsed subtree is labelled with its words or species, not with a count */
  gboolean circled;      /* its labels stand in circles */
  EspBox head, bounds;
  double scale;      /* how much it can be enlarged within its room; below 1 it does not fit */
  guint n_collapsed; /* nodes that are hidden only to make it fit */
  double unit;       /* for ESP_LOOK_LENGTHS, how long a branch of length 1 is drawn */
  GStringChunk *texts;
} EspDrawing;

/* Above this many nodes a tree is laid out only once for the screen, from the top down and in full detail. */
#define ESP_MAX_FITTED_NODES 400

/* TRUE if a picture of @tree should be laid out again for @room. */
gboolean esp_drawing_is_worth_fitting (const EspTree *tree, const EspRoom *room);

/* The data set of @tree must outlive the drawing. */
void esp_drawing_init (EspDrawing *self, const EspTree *tree, const EspDrawingPlan *plan,
                       const EspTreeStyle *style, const EspRoom *room);
void esp_drawing_clear (EspDrawing *self);

/* Gives @figure its bounds, its orientation and its count of collapsed nodes. */
void esp_drawing_describe (const EspDrawing *self, EspFigure *figure);

/* How much @bounds can be enlarged within @room. An open side is taken to be of a usual length. */
double esp_room_get_scale (const EspRoom *room, EspBox bounds);

EspBox esp_drawing_get_part (const EspDrawing *self, guint place, EspSeatPart part);

/* The corners of the edge from the parent of @place to it; for the root, from the head. Returns their number.
 */
#define ESP_EDGE_CORNERS 6
guint esp_drawing_route (const EspDrawing *self, guint place, EspPoint corners[ESP_EDGE_CORNERS]);

/* The same as cubic pieces, with the corners rounded off. */
guint esp_drawing_curve (const EspDrawing *self, guint place, EspPoint points[ESP_ROUTE_POINTS]);

/* TRUE if no box and no edge reaches into @box. */
gboolean esp_drawing_leaves_free (const EspDrawing *self, EspBox box);

typedef enum
{
  ESP_TIP_NONE,
  ESP_TIP_AT_CHILD,
  ESP_TIP_AT_PARENT
} EspTip;

void esp_drawing_draw_edge (const EspDrawing *self, EspScene *scene, const EspPalette *palette, guint place,
                            EspInk ink, EspTip tip);

/* The label, unless the mark holds it; and the triangle and the note. */
void esp_drawing_draw_label (const EspDrawing *self, EspScene *scene, const EspPalette *palette, guint place,
                             EspColor color);

/* What belongs to no node: the scale bar of a phylogeny. */
void esp_drawing_draw_scale (const EspDrawing *self, EspScene *scene, const EspPalette *palette);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspDrawing, esp_drawing_clear)
