/* Writes a figure, with its legend, to a file. */
#pragma once

#include "base/error.h"
#include "scene/figure.h"

/* The extension of @path says the format. Of @view, the palette, the time and the selection count. */
gboolean esp_export (const EspFigure *figure, const EspView *view, const char *path, GError **error);
