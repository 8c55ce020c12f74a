/* The picture on a card of the gallery. It shows a real network. */
#pragma once

#include "scene/core/figure.h"
#include "session/setup.h"

/* Draws @view of a network that is trained briefly on a few of the trees. Any thread may call it.
 * @view: (nullable): NULL takes the view that the setup names. Returns: (transfer full) (nullable) */
EspFigure *esp_thumbnail_new (const EspSetup *setup, const char *view);
