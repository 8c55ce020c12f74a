/* Cairo's own PNG writer records no resolution, needs the whole image at once, and cannot be cancelled. */
#include <png.h>

#include "scene/export/output.h"

#define BAND_PIXELS (1u << 23)
#define MM_PER_INCH 25.4

typedef struct
{
  const EspOutput *output;
  EspScene *scene;
  guint width, height, channels;
  cairo_surface_t *band;
  guint8 *row;
} Image;

static void
append (png_struct *png, png_byte *data, size_t length)
{
  g_string_append_len (png_get_io_ptr (png), (const char *) data, (gssize) length);
}

static void
flush_nothing (png_struct *png)
{
}

/* Cairo's colours are multiplied by their opacity, and PNG's are not. */
static void
convert_row (const Image *self, guint y)
{
  const guint32 *pixels =
      (const guint32 *) cairo_image_surface_get_data (self->band) + (gsize) y * self->width;
  guint8 *to = self->row;

  for (guint x = 0; x < self->width; x++)
    {
      const guint alpha = pixels[x] >> 24;

      for (int shift = 16; shift >= 0; shift -= 8)
        {
          const guint value = pixels[x] >> shift & 0xff;

          *to++ = alpha == 0 || alpha == 255 ? value : (value * 255 + alpha / 2) / alpha;
        }
      if (self->channels == 4)
        *to++ = alpha;
    }
}

static gboolean
write_image (const Image *self, png_struct *png, png_info *info, GError **error)
{
  const EspExportOptions *options = &self->output->sheet->options;
  const guint per_metre = (guint) round (options->dpi * 1000 / MM_PER_INCH);
  const guint band_height = cairo_image_surface_get_height (self->band);

  png_set_write_fn (png, self->output->out, append, flush_nothing);
  png_set_IHDR (png, info, self->width, self->height, 8,
                self->channels == 4 ? PNG_COLOR_TYPE_RGBA : PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
  png_set_pHYs (png, info, per_metre, per_metre, PNG_RESOLUTION_METER);

  /* Flat colours compress best without a filter. */
  png_set_filter (png, PNG_FILTER_TYPE_BASE, PNG_FILTER_NONE);
  png_write_info (png, info);
  for (guint y = 0; y < self->height; y++)
    {
      const double done = self->output->page + (double) y / self->height;

      if (y % band_height == 0
          && !esp_output_paint_image (self->output, self->band, self->scene, y,
                                      options->transparent ? 0 : options->palette->paper,
                                      (const double[]){ done, done }, error))
        return FALSE;
      if (!esp_output_report (self->output, done, error))
        return FALSE;
      convert_row (self, y % band_height);
      png_write_row (png, self->row);
    }
  png_write_end (png, NULL);
  return TRUE;
}

/* With sizes that are checked and a sink that cannot fail, libpng fails only for want of memory. */
static gboolean
try_writing (const Image *self, png_struct *png, png_info *info, GError **error)
{
  if (info == NULL)
    return esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);
  if (setjmp (png_jmpbuf (png)) != 0)
    return esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);
  return write_image (self, png, info, error);
}

gboolean
esp_write_png (const EspOutput *output, GError **error)
{
  const EspPoint size = esp_sheet_get_pixels (output->sheet);
  const guint width = (guint) size.x, height = (guint) size.y;
  g_autoptr (EspScene) scene = esp_sheet_draw (output->sheet, output->page);
  g_autofree guint8 *row = g_malloc_n (width, 4);
  const Image self = { output,
                       scene,
                       width,
                       height,
                       output->sheet->options.transparent ? 4 : 3,
                       cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) width,
                                                   (int) MIN (height, BAND_PIXELS / width)),
                       row };
  png_struct *png = png_create_write_struct (PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
  png_info *info = png_create_info_struct (png);
  const gboolean written = esp_output_check_status (cairo_surface_status (self.band), error)
                           && try_writing (&self, png, info, error);

  png_destroy_write_struct (&png, &info);
  cairo_surface_destroy (self.band);
  return written;
}
