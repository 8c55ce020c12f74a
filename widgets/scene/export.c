#include "scene/export.h"

#include <cairo-pdf.h>
#include <glib/gi18n.h>

#include "scene/paint.h"

#define MARGIN 6.0
#define PIXELS_PER_UNIT 2.0

static cairo_status_t
append_bytes (void *bytes, const unsigned char *data, unsigned int length)
{
  g_byte_array_append (bytes, data, length);
  return CAIRO_STATUS_SUCCESS;
}

gboolean
esp_export (const EspFigure *figure, const EspView *view, const char *path, GError **error)
{
  EspView whole = { view->palette, view->time, MAX (view->scale, 1), figure->bounds, view->selected };
  g_autoptr (EspScene) scene = esp_figure_draw (figure, &whole);
  g_autoptr (EspScene) legend = esp_figure_draw_legend (figure, &whole);
  g_autoptr (GByteArray) bytes = g_byte_array_new ();
  EspBox box = esp_scene_get_bounds (scene);
  const gboolean pdf = g_str_has_suffix (path, ".pdf");

  esp_scene_append (scene, legend, (EspTransform){ 1, { box.x, box.y + box.height + 16 } });
  box = esp_box_grow (esp_scene_get_bounds (scene), MARGIN);

  const double scale = pdf ? 0.75 : PIXELS_PER_UNIT;
  cairo_surface_t *surface =
      pdf ? cairo_pdf_surface_create_for_stream (append_bytes, bytes, box.width * scale, box.height * scale)
          : cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) MIN (ceil (box.width * scale), 32768),
                                        (int) MIN (ceil (box.height * scale), 32768));
  cairo_t *cr = cairo_create (surface);

  esp_paint_set_color (cr, view->palette->paper);
  cairo_paint (cr);
  esp_paint (cr, scene, (EspTransform){ scale, { -box.x * scale, -box.y * scale } }, 1);
  cairo_destroy (cr);
  if (!pdf)
    cairo_surface_write_to_png_stream (surface, append_bytes, bytes);
  cairo_surface_finish (surface);

  const cairo_status_t status = cairo_surface_status (surface);
  cairo_surface_destroy (surface);
  if (status != CAIRO_STATUS_SUCCESS)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("the figure cannot be drawn: %s"),
                     cairo_status_to_string (status));
  return g_file_set_contents (path, (const char *) bytes->data, bytes->len, error);
}
