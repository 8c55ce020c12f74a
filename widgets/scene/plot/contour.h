/* The outlines of the places where a sampled function is above zero, by marching squares. */
#pragma once

#include "scene/core/geometry.h"

typedef struct
{
  GArray *corners; /* EspPoint */
  double area;
  guint tag;
} EspContour;

/* Returns: (transfer full): an empty array of EspContour. */
GArray *esp_contours_new (void);

/* Adds the outer edge of each such place. @field: [side, side], row by row, from corner to corner of @box. */
void esp_contours_trace (GArray *contours, const float *field, guint side, EspBox box, guint tag);

/* The largest first: painted in this order, each hole is covered by what lies in it. */
void esp_contours_sort (GArray *contours);
