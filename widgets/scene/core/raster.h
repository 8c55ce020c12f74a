/* Short cuts past Cairo for the marks of which a picture has thousands: straight lines, boxes, markers and
 * cells. Cairo spends some microseconds on each path whatever its size; these write the pixels themselves. */
#pragma once

#include <cairo.h>

#include "scene/core/geometry.h"
#include "scene/core/palette.h"

typedef struct
{
  cairo_surface_t *surface;
  guint8 *data;
  gsize stride;
  EspTransform to_pixels; /* from the user space of the context */
  int left, top, right, bottom;
} EspRaster;

/* FALSE unless @cr draws straight onto an image, upright, and clipped to whole pixels of one rectangle. Cairo
 * may draw in between, since it holds nothing back on an image. */
gboolean esp_raster_begin (EspRaster *self, cairo_t *cr);
void esp_raster_end (const EspRaster *self);

/* Its ends are cut square, or are @rounded. */
void esp_raster_line (const EspRaster *self, EspPoint from, EspPoint to, double width, gboolean rounded,
                      EspColor color);

void esp_raster_box (const EspRaster *self, EspBox box, double radius, EspColor fill, EspColor stroke,
                     double width);

/* Fills a small convex polygon; FALSE for one that is not convex, or has more corners than this. */
#define ESP_RASTER_CORNERS 4
gboolean esp_raster_polygon (const EspRaster *self, const EspPoint *corners, guint count, EspColor color);

/* Fills @box with a grid of @colors, row by row. Each cell has its corners on the nearest pixels. */
void esp_raster_cells (const EspRaster *self, EspBox box, guint columns, guint rows, const EspColor *colors);
