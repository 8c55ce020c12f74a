/* What the writers of the formats share. */
#pragma once

#include "base/progress.h"
#include "base/text.h"
#include "scene/export/sheet.h"

/* The writing of one file. */
typedef struct
{
  const EspSheet *sheet;
  guint page; /* in a format that holds only one */
  GString *out;
  EspProgress *progress;
} EspOutput;

gboolean esp_write_pdf (const EspOutput *output, GError **error);
gboolean esp_write_svg (const EspOutput *output, GError **error);
gboolean esp_write_png (const EspOutput *output, GError **error);
gboolean esp_write_tikz (const EspOutput *output, GError **error);
gboolean esp_write_gif (const EspOutput *output, GError **error);

/* Appends one item as SVG elements, one a line. Its coordinates are in points on the sheet. */
void esp_svg_write_item (const EspOutput *self, const EspScene *scene, const EspItem *item);

gboolean esp_tikz_check (const EspSheet *sheet, GError **error);
guint esp_gif_count_frames (const EspSheet *sheet);

/* @pages: how many of the sheet's are done. Returns FALSE if the export is cancelled. */
gboolean esp_output_report (const EspOutput *self, double pages, GError **error);

/* Paints @scene, with the page's corner at (0, -@top) and @density device units to a point. Meanwhile the
 * progress goes from @pages[0] to @pages[1]. */
gboolean esp_output_paint (const EspOutput *self, cairo_t *cr, const EspScene *scene, double density,
                           double top, const double pages[2], GError **error);

/* The same onto a cleared image, over @background. */
gboolean esp_output_paint_image (const EspOutput *self, cairo_surface_t *image, const EspScene *scene,
                                 double top, EspColor background, const double pages[2], GError **error);

gboolean esp_output_check_status (cairo_status_t status, GError **error);

/* A length in points, in any locale, with no more digits than the sheet's scale needs. */
EspNumeral esp_output_number (const EspOutput *self, double value);

/* Neighbours of one colour in a row of cells. Begin with zero. */
typedef struct
{
  guint next;
  EspBox box; /* reaches under the next ones, so that no viewer shows a seam */
  EspColor color;
} EspCellRun;

gboolean esp_cell_run_next (EspCellRun *self, const EspScene *scene, const EspItem *item);
