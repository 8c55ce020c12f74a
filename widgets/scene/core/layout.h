/* Tidy trees in linear time: parents are centred over their children, and no two boxes overlap. */
#pragma once

#include "scene/core/figure.h"

/* One box of a tree. They stand in post-order, with the root last. */
typedef struct
{
  /* The caller sets @parent and the size of @box. */
  guint parent;
  guint size; /* boxes in its subtree */
  EspBox box;
  EspBox extent; /* around its subtree and its parent, and so around the edge between them */

  /* The gap between it and its children that is free of boxes, along the way from the root. */
  double gap_start, gap_end;
} EspPlace;

typedef enum
{
  ESP_ROOT_ON_TOP,
  ESP_ROOT_ON_LEFT,
  ESP_ROOT_ON_RIGHT
} EspDirection;

typedef struct
{
  EspDirection direction;
  double gap, level_gap;
  gboolean aligns_leaves; /* all leaves stand in one row, so that a sentence can be read along it */
} EspLayoutStyle;

/* Returns the box around all. */
EspBox esp_layout_arrange (EspPlace *places, guint count, const EspLayoutStyle *style);

/* For a layout of the caller's own: works out the sizes and extents from the boxes, and returns the box
 * around all. */
EspBox esp_layout_finish (EspPlace *places, guint count);

/* Visits the places that reach into @visible, parents first. Begin with *@index at their count. */
gboolean esp_layout_next_visible (const EspPlace *places, guint *index, EspBox visible);

/* TRUE if @scale is below @least. A very large tree is sketched already at about twice that scale. */
gboolean esp_layout_is_sketched (guint count, double scale, double least);

/* Draws only the shape of the tree, for such a zoom. Edges that fall on the same pixels are drawn once. */
void esp_layout_sketch (const EspPlace *places, guint count, EspScene *scene, const EspView *view);

/* The place to which an arrow key leads, or @from. */
guint esp_layout_move (const EspPlace *places, guint from, EspMove move, EspDirection direction);
