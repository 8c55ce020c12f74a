/* Shows the page that an export would make, with its size, or why it cannot be made.
 *
 * Properties: "possible", which is FALSE if the last page was refused. */
#pragma once

#include <adwaita.h>

#include "scene/export/sheet.h"

#define ESP_TYPE_PAGE_PREVIEW (esp_page_preview_get_type ())
G_DECLARE_FINAL_TYPE (EspPagePreview, esp_page_preview, ESP, PAGE_PREVIEW, AdwBin)

GtkWidget *esp_page_preview_new (void);

/* The page is drawn in a thread, and appears a moment later. */
void esp_page_preview_show (EspPagePreview *self, const EspFigure *figure, const EspExportOptions *options);

/* Which page of an animation it shows. */
guint esp_page_preview_get_page (EspPagePreview *self);
gboolean esp_page_preview_is_busy (EspPagePreview *self);
