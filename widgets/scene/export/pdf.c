/* Writes a sheet as a PDF. */
#include <cairo-pdf.h>

#include "scene/core/paint.h"
#include "scene/export/output.h"

static cairo_status_t
append (void *out, const unsigned char *data, unsigned int length)
{
  g_string_append_len (out, (const char *) data, length);
  return CAIRO_STATUS_SUCCESS;
}

static gboolean
write_page (const EspOutput *output, cairo_t *cr, guint page, GError **error)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (output->sheet, page);

  if (!output->sheet->options.transparent)
    {
      esp_paint_set_color (cr, output->sheet->options.palette->paper);
      cairo_paint (cr);
    }
  if (!esp_output_paint (output, cr, scene, 1, 0, (const double[]){ page, page + 0.7 }, error))
    return FALSE;
  cairo_show_page (cr);
  return TRUE;
}

gboolean
esp_write_pdf (const EspOutput *output, GError **error)
{
  cairo_surface_t *surface =
      cairo_pdf_surface_create_for_stream (append, output->out, output->sheet->width, output->sheet->height);
  gboolean written = TRUE;

  /* pdfTeX warns of later versions. Without a date, the same figure is the same file. */
  cairo_pdf_surface_restrict_to_version (surface, CAIRO_PDF_VERSION_1_5);
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATE_DATE, "");
  cairo_pdf_surface_set_metadata (surface, CAIRO_PDF_METADATA_CREATOR, "Espalier");

  cairo_t *cr = cairo_create (surface);
  for (guint page = 0; written && page < output->sheet->n_pages; page++)
    written = write_page (output, cr, page, error);
  cairo_destroy (cr);
  cairo_surface_finish (surface);
  written = written && esp_output_check_status (cairo_surface_status (surface), error);
  cairo_surface_destroy (surface);
  return written;
}
