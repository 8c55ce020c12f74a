/* Breaks legends and captions into lines. */
#pragma once

#include "scene/core/scene.h"

/* Moves the entries of @legend, which are told apart by the gaps between them, into rows of at most @width.
 * With an @align of 0 the rows begin at x = 0, and with 0.5 they are centred on it. */
void esp_flow_legend (EspScene *legend, double width, double align);

/* The distance between those rows, and between the lines of a text. */
#define ESP_FLOW_LINE 18.0

/* Adds @text from the top of @box downward, within its width. Returns the height that it takes. */
double esp_flow_text (EspScene *scene, const char *text, EspBox box, EspColor color);

/* The same from the left edge of @box, in any type. With a @scene of NULL it only measures. */
double esp_flow_paragraph (EspScene *scene, const char *text, EspBox box, EspType type);
