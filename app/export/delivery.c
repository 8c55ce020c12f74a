/* The job that renders a figure into files, or for the clipboard. */
#include "export/delivery.h"

#include "scene/export/export.h"

#define CLIPBOARD_DPI 200
#define CLIPBOARD_SIDE 6000

EspDelivery *
esp_delivery_new (const EspFigure *figure, const EspExportOptions *options, guint page)
{
  return g_memdup2 (&(EspDelivery){ esp_figure_ref (figure), *options, .page = page }, sizeof (EspDelivery));
}

void
esp_delivery_free (gpointer delivery)
{
  EspDelivery *self = delivery;

  esp_figure_unref (self->figure);
  g_bytes_unref (self->contents);
  g_bytes_unref (self->png);
  g_clear_error (&self->error);
  g_free (self->path);
  g_free (self);
}

char *
esp_delivery_set_path (EspDelivery *self, const char *chosen)
{
  EspExportFormatId format;
  const gboolean named = esp_export_format_find (chosen, &format, NULL);

  if (named)
    self->options.format = format;
  self->path = g_strconcat (chosen, named ? "" : esp_export_formats[self->options.format].extension, NULL);
  self->n_files = esp_export_count_files (self->figure, &self->options);
  for (guint i = 0; i < self->n_files; i++)
    {
      g_autofree char *name = esp_export_name_file (self->path, i, self->n_files);

      if (!g_str_equal (name, chosen) && g_file_test (name, G_FILE_TEST_EXISTS))
        return g_filename_display_basename (name);
    }
  return NULL;
}

static GBytes *
render_png (const EspSheet *sheet, guint page, EspProgress *progress)
{
  EspSheet pixels = *sheet;

  pixels.options.format = ESP_EXPORT_PNG;
  pixels.options.dpi = MIN (CLIPBOARD_DPI, 72 * CLIPBOARD_SIDE / MAX (sheet->width, sheet->height));
  return esp_export_render (&pixels, page, progress, NULL);
}

void
esp_delivery_make (gpointer delivery, EspProgress *progress)
{
  EspDelivery *self = delivery;
  g_autoptr (EspSheet) sheet = esp_sheet_new (self->figure, &self->options, &self->error);

  if (sheet == NULL)
    return;
  if (self->path != NULL)
    {
      esp_export_save (sheet, self->path, progress, &self->error);
      return;
    }

  const guint page = MIN (self->page, sheet->n_pages - 1);
  self->contents = esp_export_render (sheet, page, progress, &self->error);
  if (self->contents != NULL && self->options.format != ESP_EXPORT_PNG
      && self->options.format != ESP_EXPORT_TIKZ)
    self->png = render_png (sheet, page, progress);
}

void
esp_delivery_copy (const EspDelivery *self, GdkClipboard *clipboard)
{
  const EspExportFormatId format = self->options.format;
  GdkContentProvider *offers[3] = { gdk_content_provider_new_for_bytes (esp_export_formats[format].mime_type,
                                                                        self->contents) };
  guint count = 1;

  if (self->png != NULL)
    offers[count++] = gdk_content_provider_new_for_bytes ("image/png", self->png);
  if (format == ESP_EXPORT_SVG || format == ESP_EXPORT_TIKZ)
    offers[count++] = gdk_content_provider_new_for_bytes ("text/plain;charset=utf-8", self->contents);

  g_autoptr (GdkContentProvider) all = gdk_content_provider_new_union (offers, count);
  gdk_clipboard_set_content (clipboard, all);
}
