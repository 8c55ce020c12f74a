/* Checks the limits of a format, and writes a sheet to one or more files. */
#include "scene/export/export.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "scene/export/output.h"

/* Over all the frames of an animation. */
#define MAX_ANIMATED_PIXELS 4e9

static gboolean (*const writers[ESP_N_EXPORT_FORMATS]) (const EspOutput *output, GError **error) = {
  [ESP_EXPORT_PDF] = esp_write_pdf,   [ESP_EXPORT_SVG] = esp_write_svg, [ESP_EXPORT_PNG] = esp_write_png,
  [ESP_EXPORT_TIKZ] = esp_write_tikz, [ESP_EXPORT_GIF] = esp_write_gif,
};

static gboolean
check_pixels (const EspSheet *sheet, GError **error)
{
  const EspPoint size = esp_sheet_get_pixels (sheet);
  const double frames =
      sheet->options.format == ESP_EXPORT_GIF ? esp_gif_count_frames (sheet) : sheet->n_pages;
  const double allowed = floor (MIN (ESP_MAX_IMAGE_PIXELS, MAX_ANIMATED_PIXELS / frames) / 1e6);
  const double share =
      MIN (ESP_MAX_IMAGE_SIDE / MAX (size.x, size.y), sqrt (allowed * 1e6 / (size.x * size.y)));

  if (share >= 1)
    return TRUE;

  const double dpi = floor (0.995 * share * sheet->options.dpi);
  g_autofree char *advice =
      dpi >= ESP_MIN_DPI ? g_strdup_printf (
          _ ("Choose %u dpi or less, a smaller width, collapsed subtrees, or PDF or SVG."), (guint) dpi)
                         : g_strdup (_ ("Choose a smaller width, collapsed subtrees, or PDF or SVG."));
  return esp_fail (error, ESP_ERROR_LIMIT,
                   _ ("the image would be too large: %s × %s pixels, where the limits are %u a side and %u "
                      "million in all. %s"),
                   esp_numeral_fixed (size.x, 0).text, esp_numeral_fixed (size.y, 0).text, ESP_MAX_IMAGE_SIDE,
                   (guint) allowed, advice);
}

gboolean
esp_export_check (const EspSheet *sheet, GError **error)
{
  if (sheet->options.format == ESP_EXPORT_TIKZ)
    return esp_tikz_check (sheet, error);
  return sheet->options.dpi == 0 || check_pixels (sheet, error);
}

guint
esp_export_count_files (const EspFigure *figure, const EspExportOptions *options)
{
  return options->animated && !esp_export_formats[options->format].paged ? figure->n_steps + 1 : 1;
}

char *
esp_export_name_file (const char *path, guint index, guint n_files)
{
  const char *dot = strrchr (path, '.');
  const char *extension = dot != NULL && strchr (dot, '/') == NULL ? dot : "";

  if (n_files == 1)
    return g_strdup (path);
  return g_strdup_printf ("%.*s-%0*u%s", (int) (strlen (path) - strlen (extension)), path,
                          n_files > 100 ? 3 : 2, index, extension);
}

static GBytes *
render (const EspSheet *sheet, guint page, EspProgress *progress, GError **error)
{
  g_autoptr (GString) out = g_string_new (NULL);

  if (!writers[sheet->options.format](&(EspOutput){ sheet, page, out, progress }, error))
    return NULL;
  return g_string_free_to_bytes (g_steal_pointer (&out));
}

GBytes *
esp_export_render (const EspSheet *sheet, guint page, EspProgress *progress, GError **error)
{
  return esp_export_check (sheet, error) ? render (sheet, page, progress, error) : NULL;
}

cairo_surface_t *
esp_export_preview (const EspSheet *sheet, guint page, EspPoint room, EspProgress *progress, GError **error)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, page);
  EspSheet small = *sheet;

  small.options.dpi = 72 * MIN (room.x / sheet->width, room.y / sheet->height);

  const EspPoint size = esp_sheet_get_pixels (&small);
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) size.x, (int) size.y);
  if (!esp_output_paint_image (&(EspOutput){ &small, page, NULL, progress }, image, scene, 0,
                               sheet->options.transparent ? 0 : sheet->options.palette->paper,
                               (const double[]){ 0, sheet->n_pages }, error))
    g_clear_pointer (&image, cairo_surface_destroy);
  return image;
}

gboolean
esp_export_save (const EspSheet *sheet, const char *path, EspProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);

  if (!esp_export_check (sheet, error))
    return FALSE;
  while (files->len < esp_export_count_files (sheet->figure, &sheet->options))
    {
      GBytes *contents = render (sheet, files->len, progress, error);

      if (contents == NULL)
        return FALSE;
      g_ptr_array_add (files, contents);
    }
  if (!esp_progress_report (progress, 1, error))
    return FALSE;
  for (guint i = 0; i < files->len; i++)
    {
      g_autofree char *name = esp_export_name_file (path, i, files->len);
      GString contents = { 0 };

      contents.str = (char *) g_bytes_get_data (g_ptr_array_index (files, i), &contents.len);
      if (!esp_file_replace (name, &contents, error))
        return FALSE;
    }
  return TRUE;
}

gboolean
esp_export (const EspFigure *figure, const EspExportOptions *options, const char *path, EspProgress *progress,
            GError **error)
{
  EspExportOptions chosen = options != NULL ? *options : (EspExportOptions){ 0 };
  g_autoptr (EspSheet) sheet =
      esp_export_format_find (path, &chosen.format, error) ? esp_sheet_new (figure, &chosen, error) : NULL;

  return sheet != NULL && esp_export_save (sheet, path, progress, error);
}
