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
