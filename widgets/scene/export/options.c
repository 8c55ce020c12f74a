/* The tables of formats, presets and palettes, and the check of an export's options. */
#include "scene/export/options.h"

#include <glib/gi18n.h>

#include "base/text.h"

const EspExportFormat esp_export_formats[ESP_N_EXPORT_FORMATS] = {
  [ESP_EXPORT_PDF] = { "PDF", ".pdf", "application/pdf", .paged = TRUE, .bounded = TRUE },
  [ESP_EXPORT_SVG] = { "SVG", ".svg", "image/svg+xml" },
  [ESP_EXPORT_PNG] = { "PNG", ".png", "image/png", .dpi = 150 },
  [ESP_EXPORT_TIKZ] = { "TikZ", ".tex", "text/x-tex", .bounded = TRUE },
  [ESP_EXPORT_GIF] = { "GIF", ".gif", "image/gif", .dpi = 120, .paged = TRUE },
};

const EspExportPreset esp_export_presets[ESP_N_EXPORT_PRESETS] = {
  { "column", N_ ("Paper, one column"), 84, 0, 8, 600 },
  { "page", N_ ("Paper, full width"), 170, 0, 9, 300 },
  { "slide", N_ ("Slide, 16:9"), 254, 142.875, 18, 192 },
};

const EspExportPalette esp_export_palettes[ESP_N_EXPORT_PALETTES] = {
  { &esp_palette_light, N_ ("Colour") },
  { &esp_palette_grey, N_ ("Greyscale") },
  { &esp_palette_dark, N_ ("Dark") },
  { &esp_palette_contrast, N_ ("High contrast") },
  { &esp_palette_dark_contrast, N_ ("Dark, high contrast") },
};

gboolean
esp_export_format_find (const char *path, EspExportFormatId *format, GError **error)
{
  g_autofree char *lower = g_ascii_strdown (path, -1), *name = g_filename_display_name (path);

  for (*format = 0; *format < ESP_N_EXPORT_FORMATS; (*format)++)
    if (g_str_has_suffix (lower, esp_export_formats[*format].extension))
      return TRUE;
  *format = ESP_EXPORT_TIKZ;
  return g_str_has_suffix (lower, ".tikz")
         || esp_fail (error, ESP_ERROR_USAGE, _ ("“%s” must end in .pdf, .svg, .png, .tex or .gif"), name);
}

gboolean
esp_export_options_check (const EspExportOptions *self, GError **error)
{
  const struct
  {
    double value, min, max;
    const char *name;
  } ranges[] = {
    { self->width, ESP_MIN_PAGE_MM, ESP_MAX_PAGE_MM, _ ("the width in millimetres") },
    { self->height, ESP_MIN_PAGE_MM, ESP_MAX_PAGE_MM, _ ("the height in millimetres") },
    { self->type_size, ESP_MIN_TYPE_SIZE, ESP_MAX_TYPE_SIZE, _ ("the type size in points") },
    { self->dpi, ESP_MIN_DPI, ESP_MAX_DPI, _ ("the resolution in dpi") },
    { self->zoom, 0.01, 100, _ ("the zoom") },
    { self->pace, ESP_MIN_PACE, ESP_MAX_PACE, _ ("the time for a step in seconds") },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    if (ranges[i].value != 0 && !(ranges[i].value >= ranges[i].min && ranges[i].value <= ranges[i].max))
      return esp_fail (error, ESP_ERROR_USAGE, _ ("%s must be from %s to %s"), ranges[i].name,
                       esp_numeral_exact (ranges[i].min).text, esp_numeral_exact (ranges[i].max).text);
  return TRUE;
}

void
esp_export_options_take_preset (EspExportOptions *self, const EspExportPreset *preset)
{
  self->width = self->width != 0 ? self->width : preset->width;
  self->height = self->height != 0 ? self->height : preset->height;
  self->type_size = self->type_size != 0 ? self->type_size : preset->type_size;
  if (self->dpi == 0 && self->format == ESP_EXPORT_PNG)
    self->dpi = preset->dpi;
}

double
esp_export_options_get_least_type (const EspExportOptions *self)
{
  const double least = MAX (6, self->type_size * 2 / 3);

  return self->type_size > 0 ? MIN (least, self->type_size * ESP_SMALL_TYPE_SIZE / ESP_TYPE_SIZE) : least;
}
