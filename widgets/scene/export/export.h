/* Writes figures to files. Any thread may call these. */
#pragma once

#include "base/progress.h"
#include "scene/export/sheet.h"

#define ESP_MAX_IMAGE_SIDE 32767u
#define ESP_MAX_IMAGE_PIXELS 256000000u

/* In one call. The extension of @path says the format. @options and @progress are (nullable). */
gboolean esp_export (const EspFigure *figure, const EspExportOptions *options, const char *path,
                     EspProgress *progress, GError **error);

/* Fails, with a suggestion, if @sheet is too large for its format. The two below check this first. */
gboolean esp_export_check (const EspSheet *sheet, GError **error);

/* No file is touched until all are drawn, so cancelling leaves nothing behind. */
gboolean esp_export_save (const EspSheet *sheet, const char *path, EspProgress *progress, GError **error);

/* Returns: (transfer full): the contents of a file. @page counts only in a format that holds just one. */
GBytes *esp_export_render (const EspSheet *sheet, guint page, EspProgress *progress, GError **error);

/* Returns: (transfer full): a picture of @page, as large as fits into @room pixels. */
cairo_surface_t *esp_export_preview (const EspSheet *sheet, guint page, EspPoint room, EspProgress *progress,
                                     GError **error);

/* An animation in a format without pages takes a file a step: "a.png" becomes "a-00.png", "a-01.png" and so
 * on. */
guint esp_export_count_files (const EspFigure *figure, const EspExportOptions *options);
char *esp_export_name_file (const char *path, guint index, guint n_files);
