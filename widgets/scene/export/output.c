/* What the writers of all formats share. */
#include "scene/export/output.h"

#include <glib/gi18n.h>
#include <string.h>

#include "scene/core/paint.h"

#define ITEMS_AT_ONCE 2000

gboolean
esp_output_report (const EspOutput *self, double pages, GError **error)
{
  return esp_progress_report (self->progress, pages / self->sheet->n_pages, error);
}

gboolean
esp_output_check_status (cairo_status_t status, GError **error)
{
  return status == CAIRO_STATUS_SUCCESS
         || esp_fail (error, ESP_ERROR_LIMIT, _ ("the figure cannot be drawn: %s"),
                      cairo_status_to_string (status));
}

gboolean
esp_output_paint (const EspOutput *self, cairo_t *cr, const EspScene *scene, double density, double top,
                  const double pages[2], GError **error)
{
  const EspTransform page = self->sheet->transform;
  const EspTransform transform = { page.scale * density,
                                   { page.offset.x * density, page.offset.y * density - top } };
  const guint count = scene->items->len;

  for (guint i = 0; i < count; i += ITEMS_AT_ONCE)
    {
      if (!esp_output_report (self, pages[0] + (pages[1] - pages[0]) * i / count, error))
        return FALSE;
      esp_paint_items (cr, scene, i, MIN (i + ITEMS_AT_ONCE, count), transform, 1);
    }
  return esp_output_check_status (cairo_status (cr), error);
}

gboolean
esp_output_paint_image (const EspOutput *self, cairo_surface_t *image, const EspScene *scene, double top,
                        EspColor background, const double pages[2], GError **error)
{
  cairo_t *cr = cairo_create (image);

  cairo_set_operator (cr, CAIRO_OPERATOR_SOURCE);
  esp_paint_set_color (cr, background);
  cairo_paint (cr);
  cairo_set_operator (cr, CAIRO_OPERATOR_OVER);

  const gboolean painted =
      esp_output_paint (self, cr, scene, self->sheet->options.dpi / 72, top, pages, error);
  cairo_destroy (cr);
  cairo_surface_flush (image);
  return painted;
}

EspNumeral
esp_output_number (const EspOutput *self, double value)
{
  const double scale = self->sheet->transform.scale;
  EspNumeral numeral;

  g_ascii_formatd (numeral.text, sizeof numeral.text,
                   scale > 0.3    ? "%.2f"
                   : scale > 0.03 ? "%.3f"
                                  : "%.5f",
                   value);

  char *end = numeral.text + strlen (numeral.text);
  while (end[-1] == '0')
    end--;
  end[end[-1] == '.' ? -1 : 0] = 0;
  return g_str_equal (numeral.text, "-0") ? (EspNumeral){ "0" } : numeral;
}

gboolean
esp_cell_run_next (EspCellRun *self, const EspScene *scene, const EspItem *item)
{
  if (self->next >= item->count)
    return FALSE;

  const EspColor *colors = esp_scene_get_colors (scene, item);
  const guint columns = item->columns, rows = item->count / columns;
  const guint first = self->next % columns, row = self->next / columns;
  guint end = first;

  for (self->color = colors[self->next]; end < columns && colors[self->next] == self->color; end++)
    self->next++;

  const EspPoint a = esp_box_at (item->box, (double) first / columns, (double) row / rows);
  const EspPoint b = esp_box_at (item->box, MIN ((end + 0.2) / columns, 1), MIN ((row + 1.2) / rows, 1));
  self->box = (EspBox){ a.x, a.y, b.x - a.x, b.y - a.y };
  return TRUE;
}
