/* Shows the page that an export would make, with its measures, or why it cannot be made.
 *
 * Properties: "possible", FALSE if the last page was refused. */
#pragma once

#include <adwaita.h>

#include "scene/export/sheet.h"

#define ESP_TYPE_PREVIEW (esp_preview_get_type ())
G_DECLARE_FINAL_TYPE (EspPreview, esp_preview, ESP, PREVIEW, GtkWidget)

GtkWidget *esp_preview_new (void);

/* The page is drawn in a thread, and appears a moment later. */
void esp_preview_show (EspPreview *self, const EspFigure *figure, const EspExportOptions *options);

/* Which page of an animation it shows. */
guint esp_preview_get_page (EspPreview *self);
gboolean esp_preview_is_busy (EspPreview *self);
