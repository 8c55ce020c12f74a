/* Small drawings as trees of regions. A region's children are the regions that lie inside it.
 *
 * A node is SHAPE{x, y, width, height}: its centre and its size, as shares of its parent's bounding box, with
 * y downward. The root is the whole picture, and has no values. */
#pragma once

#include "tasks/task.h"

typedef enum
{
  ESP_SHAPE_PICTURE,
  ESP_SHAPE_BOX,
  ESP_SHAPE_DISC,
  ESP_SHAPE_WEDGE, /* a triangle with its tip at the top */
} EspShape;

/* Where a region lies in the whole picture, which goes from 0 to 1 both ways. */
typedef struct
{
  EspShape shape;
  double x, y, width, height; /* x and y are its centre */
} EspDrawingRegion;

/* Returns: (transfer full): one for each node, or NULL if @tree is no drawing. */
EspDrawingRegion *esp_drawing_read (const EspTree *tree, GError **error);

extern const EspTask esp_task_drawings;
