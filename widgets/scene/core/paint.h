/* Paints a scene with Cairo. */
#pragma once

#include "scene/core/scene.h"

/* Coordinates are transformed and clipped in doubles, since Cairo's own go wrong far from the origin.
 * @weight multiplies the widths of lines. */
void esp_paint (cairo_t *cr, const EspScene *scene, EspTransform transform, double weight);

/* The same for the items from @first to before @end. */
void esp_paint_items (cairo_t *cr, const EspScene *scene, guint first, guint end, EspTransform transform,
                      double weight);

void esp_paint_set_color (cairo_t *cr, EspColor color);

/* Returns: (transfer full): an opaque image for a widget of this size, with @density device pixels to each of
 * the widget's. */
cairo_surface_t *esp_paint_new_image (int width, int height, double density);

/* Copies such an @image to the origin of @cr, pixel for pixel. On a display scaled by 150%, a widget may
 * begin in the middle of a device pixel, where Cairo's usual filter would blur the whole image. */
void esp_paint_image (cairo_t *cr, cairo_surface_t *image);
