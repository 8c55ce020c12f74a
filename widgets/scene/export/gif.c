/* All frames share one palette, and a colour always maps to the same entry. So nothing flickers, and each
 * frame stores only what has changed. */
#include <gif_lib.h>
#include <libimagequant.h>
#include <string.h>

#include "scene/export/output.h"

#define FRAMES_PER_SECOND 20
#define MOVING_SHARE 0.7 /* of a step's time; for the rest it stands still */
#define MAX_FRAMES 1000
#define END_SECONDS 2.5
#define N_SAMPLES 6

/* The first of the palette's 256 entries is for transparency. */
#define TRANSPARENT_ENTRY 0
#define MAX_COLORS 255
#define CACHE_BITS 16

/* GIF has no partial opacity: fainter pixels vanish, and the others are blended with the paper. */
#define FAINTEST 48

typedef struct
{
  const EspOutput *output;
  guint width, height;
  cairo_surface_t *image;
  guint8 *indices, *before; /* [height, width]: the entries of this frame, and of the one before it */
  guint8 colors[MAX_COLORS + 1][3];
  guint n_colors;
  struct
  {
    guint32 pixel;
    guint8 index;
  } cache[1 << CACHE_BITS];
} Film;

static guint
count_frames_per_step (const EspSheet *sheet)
{
  const guint smooth = (guint) (MOVING_SHARE * sheet->options.pace * FRAMES_PER_SECOND);

  return MAX (MIN (smooth, MAX_FRAMES / sheet->n_pages), 1);
}

guint
esp_gif_count_frames (const EspSheet *sheet)
{
  return (sheet->n_pages - 1) * count_frames_per_step (sheet) + 1;
}

static gboolean
paint (const Film *self, double page, EspColor background, double done, GError **error)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (self->output->sheet, page);

  return esp_output_paint_image (self->output, self->image, scene, 0, background,
                                 (const double[]){ done, done }, error);
}

static void
read_row (liq_color *row, int y, int width, void *image)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (image) + (gsize) y * width;

  for (int x = 0; x < width; x++)
    row[x] = (liq_color){ pixels[x] >> 16 & 0xff, pixels[x] >> 8 & 0xff, pixels[x] & 0xff, 255 };
}

static gboolean
sample_colors (const Film *self, liq_attr *settings, liq_histogram *histogram, GError **error)
{
  const EspSheet *sheet = self->output->sheet;
  const guint n_steps = sheet->n_pages - 1, n_samples = MIN (n_steps, N_SAMPLES);

  /* Moments within steps, when codes travel, and then the end. */
  for (guint i = 0; i <= n_samples; i++)
    {
      const double page = i < n_samples ? floor ((i + 0.5) * n_steps / n_samples) + 0.3 + 0.1 * i : n_steps;

      if (!paint (self, page, sheet->options.palette->paper, 0, error))
        return FALSE;

      liq_image *image =
          liq_image_create_custom (settings, read_row, self->image, (int) self->width, (int) self->height, 0);
      const liq_error status = liq_histogram_add_image (histogram, settings, image);
      liq_image_destroy (image);
      if (status != LIQ_OK)
        return esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);
    }
  return TRUE;
}

static void
add_color (Film *self, guint8 red, guint8 green, guint8 blue)
{
  guint8 *color = self->colors[self->n_colors++];

  color[0] = red;
  color[1] = green;
  color[2] = blue;
}

static gboolean
choose_colors (Film *self, GError **error)
{
  const EspColor paper = self->output->sheet->options.palette->paper;
  liq_attr *settings = liq_attr_create ();
  liq_histogram *histogram = liq_histogram_create (settings);
  liq_result *result = NULL;

  /* The background keeps its exact colour, so that the picture's edge does not show on a slide. */
  self->n_colors = 1;
  add_color (self, paper >> 24, paper >> 16 & 0xff, paper >> 8 & 0xff);
  liq_set_max_colors (settings, MAX_COLORS - 1);
  liq_set_speed (settings, 8);
  if (sample_colors (self, settings, histogram, error)
      && liq_histogram_quantize (histogram, settings, &result) != LIQ_OK)
    esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);
  if (result != NULL)
    {
      const liq_palette *palette = liq_get_palette (result);

      for (guint i = 0; i < palette->count; i++)
        add_color (self, palette->entries[i].r, palette->entries[i].g, palette->entries[i].b);
      liq_result_destroy (result);
    }
  liq_histogram_destroy (histogram);
  liq_attr_destroy (settings);
  return self->n_colors > 2;
}

static guint8
find_nearest (const Film *self, guint32 pixel)
{
  const int alpha = (int) (pixel >> 24);
  const guint8 *paper = self->colors[1];
  guint best = 0;
  int least = G_MAXINT;

  for (guint i = 1; i < self->n_colors && alpha >= FAINTEST; i++)
    {
      int distance = 0;

      for (guint c = 0; c < 3; c++)
        {
          const int off =
              (int) (pixel >> (16 - 8 * c) & 0xff) + paper[c] * (255 - alpha) / 255 - self->colors[i][c];

          distance += off * off;
        }
      if (distance < least)
        {
          least = distance;
          best = i;
        }
    }
  return best;
}

static void
map_colors (Film *self)
{
  const guint32 *pixels = (const guint32 *) cairo_image_surface_get_data (self->image);

  for (gsize i = 0; i < (gsize) self->width * self->height; i++)
    {
      const guint slot = pixels[i] * 2654435761u >> (32 - CACHE_BITS);

      if (self->cache[slot].pixel != pixels[i])
        {
          self->cache[slot].pixel = pixels[i];
          self->cache[slot].index = find_nearest (self, pixels[i]);
        }
      self->indices[i] = self->cache[slot].index;
    }
}

static int
append (GifFileType *gif, const GifByteType *data, int length)
{
  g_string_append_len (gif->UserData, (const char *) data, length);
  return length;
}

/* The smallest rectangle that holds all pixels that differ from the frame before, or else one pixel. */
static cairo_rectangle_int_t
find_changes (const Film *self)
{
  guint left = self->width, right = 0, top = self->height, bottom = 0;

  for (guint y = 0; y < self->height; y++)
    {
      const guint8 *now = self->indices + (gsize) y * self->width;
      const guint8 *before = self->before + (gsize) y * self->width;

      if (memcmp (now, before, self->width) == 0)
        continue;
      top = MIN (top, y);
      bottom = y;
      for (guint x = 0; x < self->width; x++)
        if (now[x] != before[x])
          {
            left = MIN (left, x);
            right = MAX (right, x);
          }
    }
  if (top > bottom)
    return (cairo_rectangle_int_t){ 0, 0, 1, 1 };
  return (cairo_rectangle_int_t){ (int) left, (int) top, (int) (right - left + 1), (int) (bottom - top + 1) };
}

/* A frame on paper is laid over the one before it, and is transparent where nothing has changed. A frame
 * without paper cannot erase that way, so it is stored whole and cleared afterwards.
 * @delay: in hundredths of a second. */
static gboolean
write_frame (Film *self, GifFileType *gif, int delay)
{
  const gboolean is_whole = self->output->sheet->options.transparent;
  const cairo_rectangle_int_t area =
      is_whole ? (cairo_rectangle_int_t){ 0, 0, (int) self->width, (int) self->height } : find_changes (self);
  const GraphicsControlBlock control = { .DisposalMode = is_whole ? DISPOSE_BACKGROUND : DISPOSE_DO_NOT,
                                         .DelayTime = delay,
                                         .TransparentColor = TRANSPARENT_ENTRY };
  g_autofree GifPixelType *row = g_malloc (area.width);
  GifByteType extension[4];
  const int length = (int) EGifGCBToExtension (&control, extension);

  if (!EGifPutExtension (gif, GRAPHICS_EXT_FUNC_CODE, length, extension)
      || !EGifPutImageDesc (gif, area.x, area.y, area.width, area.height, false, NULL))
    return FALSE;
  for (int y = area.y; y < area.y + area.height; y++)
    {
      const gsize start = (gsize) y * self->width + area.x;
      const guint8 *now = self->indices + start;
      guint8 *before = self->before + start;

      for (int x = 0; x < area.width; x++)
        row[x] = is_whole || now[x] != before[x] ? now[x] : TRANSPARENT_ENTRY;
      memcpy (before, now, area.width);
      if (!EGifPutLine (gif, row, area.width))
        return FALSE;
    }
  return TRUE;
}

static gboolean
add_frames (Film *self, GifFileType *gif, GError **error)
{
  const EspSheet *sheet = self->output->sheet;
  const guint per_step = count_frames_per_step (sheet), count = esp_gif_count_frames (sheet);
  const double moving = floor (100 * MOVING_SHARE * sheet->options.pace / per_step);
  const double resting = 100 * sheet->options.pace - (per_step - 1) * moving;

  for (guint i = 0; i < count; i++)
    {
      const double delay = i + 1 == count      ? MAX (resting, 100 * END_SECONDS)
                           : i % per_step == 0 ? resting
                                               : moving;

      if (!paint (self, (double) i / per_step, sheet->options.transparent ? 0 : sheet->options.palette->paper,
                  (double) i / count * sheet->n_pages, error))
        return FALSE;
      map_colors (self);
      if (!write_frame (self, gif, (int) round (delay)))
        return esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);
    }
  return TRUE;
}

/* Writes the size and the palette, and tells the viewer to repeat an animation for ever. */
static gboolean
write_head (const Film *self, GifFileType *gif)
{
  static const char application[] = "NETSCAPE2.0", endless[] = { 1, 0, 0 };
  GifColorType colors[MAX_COLORS + 1];
  const ColorMapObject palette = { .ColorCount = MAX_COLORS + 1, .BitsPerPixel = 8, .Colors = colors };

  for (guint i = 0; i <= MAX_COLORS; i++)
    colors[i] = (GifColorType){ self->colors[i][0], self->colors[i][1], self->colors[i][2] };
  EGifSetGifVersion (gif, true);
  if (!EGifPutScreenDesc (gif, (int) self->width, (int) self->height, 8, TRANSPARENT_ENTRY, &palette))
    return FALSE;
  return !self->output->sheet->options.animated
         || (EGifPutExtensionLeader (gif, APPLICATION_EXT_FUNC_CODE)
             && EGifPutExtensionBlock (gif, sizeof application - 1, application)
             && EGifPutExtensionBlock (gif, sizeof endless, endless) && EGifPutExtensionTrailer (gif));
}

static gboolean
write_film (Film *self, GError **error)
{
  GifFileType *gif = EGifOpen (self->output->out, append, NULL);

  if (gif == NULL)
    return esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);

  const gboolean written = write_head (self, gif) ? add_frames (self, gif, error)
                                                  : esp_output_check_status (CAIRO_STATUS_NO_MEMORY, error);
  EGifCloseFile (gif, NULL);
  return written;
}

gboolean
esp_write_gif (const EspOutput *output, GError **error)
{
  const EspPoint size = esp_sheet_get_pixels (output->sheet);
  g_autofree Film *self = g_new0 (Film, 1);
  g_autofree guint8 *indices = g_malloc0_n (2 * (gsize) size.x, (gsize) size.y);

  self->output = output;
  self->width = (guint) size.x;
  self->height = (guint) size.y;
  self->indices = indices;
  self->before = indices + (gsize) self->width * self->height;
  self->image = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, (int) size.x, (int) size.y);

  const gboolean written = choose_colors (self, error) && write_film (self, error);
  cairo_surface_destroy (self->image);
  return written;
}
