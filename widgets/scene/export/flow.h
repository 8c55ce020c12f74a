/* Breaks what the window shows in one row into centred lines. */
#pragma once

#include "scene/core/scene.h"

/* Moves the entries of @legend, which are told apart by the gaps between them, into rows of at most @width.
 */
void esp_flow_legend (EspScene *legend, double width);

/* Adds @text from the top of @box downward, within its width. Returns the height that it takes. */
double esp_flow_text (EspScene *scene, const char *text, EspBox box, EspColor color);
