/* For a figure that is larger than its room: the window that follows the animation, and the small map that
 * shows where that window is. */
#pragma once

#include "scene/core/figure.h"

/* Returns: a box of the size of @window that is centred on @centre as far as @bounds allow. */
EspBox esp_window_around (EspBox window, EspPoint centre, EspBox bounds);

/* The same around the part that is active at @time. It glides from one step's part to the next. */
EspBox esp_window_at_time (EspBox window, const EspFigure *figure, double time);

/* Returns: (transfer full): what @scene has within @window. Lines are cut at its edge, and other items that
 * reach over it are left out. */
EspScene *esp_scene_crop (const EspScene *scene, EspBox window);

/* Where the map of @figure goes in @room: into the left corner in which a tree has least. */
EspTransform esp_overview_place (const EspFigure *figure, EspBox room);

/* Returns: (transfer full): the map, in the figure's units, for showing at @scale. */
EspScene *esp_overview_draw (const EspFigure *figure, const EspPalette *palette, double scale);

/* Adds the frame that marks @window on such a map. */
void esp_overview_mark (EspScene *scene, const EspFigure *figure, const EspPalette *palette, double scale,
                        EspBox window);
