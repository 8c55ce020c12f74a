/* The rows of the export dialog, and what their values mean. */
#pragma once

#include "net/settings.h"
#include "scene/core/figure.h"
#include "scene/export/options.h"

/* Returns: (transfer container): the EspSetting that matter to this figure, seen so, in the chosen format. */
GPtrArray *esp_export_choices_list (const EspSettings *values, const EspFigure *figure, const EspView *view);

/* A preset fills in the sizes, and a size of the user's own ends the preset. @value: (nullable) */
void esp_export_choices_set (EspSettings *values, const char *key, const char *value);

/* @view: how the window shows the figure. */
EspExportOptions esp_export_choices_get_options (const EspSettings *values, const EspView *view);
