/* A small, real picture of a setup. */
#pragma once

#include "scene/core/figure.h"
#include "session/setup.h"

/* Draws @view of a network that is trained for a moment on a few of the trees. Any thread may call it.
 * @view: (nullable): the one that the setup shows. Returns: (transfer full) (nullable) */
EspFigure *esp_thumbnail_new (const EspSetup *setup, const char *view);
