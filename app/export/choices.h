/* The rows of the export dialog, and what their values mean. */
#pragma once

#include "net/settings.h"
#include "scene/core/figure.h"
#include "scene/export/options.h"

/* Returns: (transfer container): each EspSetting that has an effect on this figure in the chosen format. */
GPtrArray *esp_export_choices_list (const EspSettings *values, const EspFigure *figure, const EspView *view);

/* Sets one value. Choosing a preset also fills in the sizes, and typing a size switches to Custom. @value:
 * (nullable) */
void esp_export_choices_set (EspSettings *values, const char *key, const char *value);

/* @view: how the window shows the figure. */
EspExportOptions esp_export_choices_get_options (const EspSettings *values, const EspView *view,
                                                 gboolean zoomed);
