/* Writes lines, small shapes and cells straight into an image. */
#include "scene/core/raster.h"

#include <string.h>

static gboolean
find_clip (EspRaster *self, cairo_t *cr)
{
  cairo_rectangle_list_t *clip = cairo_copy_clip_rectangle_list (cr);
  const gboolean plain = clip->status == CAIRO_STATUS_SUCCESS && clip->num_rectangles == 1;

  if (plain)
    {
      const cairo_rectangle_t *only = clip->rectangles;
      const EspBox box =
          esp_transform_box (self->to_pixels, (EspBox){ only->x, only->y, only->width, only->height });

      self->left = (int) MAX (round (box.x), 0);
      self->top = (int) MAX (round (box.y), 0);
      self->right = (int) MIN (round (box.x + box.width), cairo_image_surface_get_width (self->surface));
      self->bottom = (int) MIN (round (box.y + box.height), cairo_image_surface_get_height (self->surface));
    }
  cairo_rectangle_list_destroy (clip);
  return plain;
}

gboolean
esp_raster_begin (EspRaster *self, cairo_t *cr)
{
  cairo_surface_t *surface = cairo_get_group_target (cr);
  cairo_matrix_t matrix;
  EspPoint density, offset;

  if (cairo_surface_get_type (surface) != CAIRO_SURFACE_TYPE_IMAGE
      || cairo_get_operator (cr) != CAIRO_OPERATOR_OVER
      || (cairo_image_surface_get_format (surface) != CAIRO_FORMAT_ARGB32
          && cairo_image_surface_get_format (surface) != CAIRO_FORMAT_RGB24))
    return FALSE;
  cairo_get_matrix (cr, &matrix);
  cairo_surface_get_device_scale (surface, &density.x, &density.y);
  cairo_surface_get_device_offset (surface, &offset.x, &offset.y);
  cairo_surface_flush (surface);
  *self = (EspRaster){ surface,
                       cairo_image_surface_get_data (surface),
                       (gsize) cairo_image_surface_get_stride (surface),
                       { matrix.xx * density.x,
                         { matrix.x0 * density.x + offset.x, matrix.y0 * density.y + offset.y } } };
  return self->data != NULL && matrix.xy == 0 && matrix.yx == 0 && matrix.xx > 0
         && self->to_pixels.scale == matrix.yy * density.y && find_clip (self, cr);
}

void
esp_raster_end (const EspRaster *self)
{
  cairo_surface_mark_dirty (self->surface);
}

static inline guint32 *
row_at (const EspRaster *self, int y)
{
  return (guint32 *) (gpointer) (self->data + (gsize) y * self->stride);
}

/* Over a premultiplied pixel; two channels at a time. */
static inline void
blend (guint32 *pixel, EspColor color, float coverage)
{
  const guint32 source = color >> 8 | 0xff000000,
                weight = (guint32) (int) (coverage * (float) (color & 0xff) * (256.0F / 255) + 0.49F),
                rest = 256 - weight;
  const guint32 even = (source & 0xff00ff) * weight + (*pixel & 0xff00ff) * rest + 0x800080;
  const guint32 odd = (source >> 8 & 0xff00ff) * weight + (*pixel >> 8 & 0xff00ff) * rest + 0x800080;

  *pixel = (even >> 8 & 0xff00ff) | (odd & 0xff00ff00);
}

/* How much of a pixel whose middle is at @at lies between -@reach and @reach. */
static inline float
overlap (float at, float reach)
{
  const float length = MIN (at + 0.5F, reach) - MAX (at - 0.5F, -reach);

  return MAX (length, 0);
}

static inline int
within (double value, int low, int high)
{
  return value > low ? value < high ? (int) value : high : low;
}

static inline float
cover_end (float ahead, float aside, float half_length, float half_width, gboolean rounded)
{
  const float beyond = fabsf (ahead) - half_length;

  if (!rounded)
    return overlap (aside, half_width) * overlap (ahead, half_length);
  return overlap (beyond > 0 ? sqrtf (aside * aside + beyond * beyond) : aside, half_width);
}

/* A level or upright line with square ends is a rectangle, whose coverage is quick to work out. */
static void
paint_bar (const EspRaster *self, EspPoint middle, float half_width, float half_height, EspColor color)
{
  const int left = within (middle.x - half_width, self->left, self->right),
            right = within (middle.x + half_width + 1, self->left, self->right),
            bottom = within (middle.y + half_height + 1, self->top, self->bottom);
  const float first = (float) (left + 0.5 - middle.x);

  for (int y = within (middle.y - half_height, self->top, self->bottom); y < bottom; y++)
    {
      const float share = overlap ((float) (y + 0.5 - middle.y), half_height);
      guint32 *pixels = row_at (self, y) + left;

      for (int i = 0; i < right - left; i++)
        blend (&pixels[i], color, share * overlap (first + (float) i, half_width));
    }
}

void
esp_raster_line (const EspRaster *self, EspPoint from, EspPoint to, double width, gboolean rounded,
                 EspColor color)
{
  const EspPoint a = esp_transform_point (self->to_pixels, from),
                 b = esp_transform_point (self->to_pixels, to);
  const double length = sqrt ((b.x - a.x) * (b.x - a.x) + (b.y - a.y) * (b.y - a.y)),
               half = width * self->to_pixels.scale / 2, margin = half + 1;

  if (!(length > 0))
    return;
  if (!rounded && (a.x == b.x || a.y == b.y))
    {
      paint_bar (self, esp_point_mix (a, b, 0.5), (float) (a.x == b.x ? half : length / 2),
                 (float) (a.x == b.x ? length / 2 : half), color);
      return;
    }

  const EspPoint along = { (b.x - a.x) / length, (b.y - a.y) / length }, middle = esp_point_mix (a, b, 0.5);
  const float half_length = (float) length / 2, step_ahead = (float) along.x, step_aside = (float) along.y;
  const gboolean flat = fabs (along.y) < 1e-6;
  const double slope = flat ? 0 : along.x / along.y, reach = flat ? length : (half + 0.5) / fabs (along.y);
  const int left = within (MIN (a.x, b.x) - margin, self->left, self->right),
            right = within (MAX (a.x, b.x) + margin + 1, self->left, self->right);
  const int bottom = within (MAX (a.y, b.y) + margin + 1, self->top, self->bottom);

  for (int y = within (MIN (a.y, b.y) - margin, self->top, self->bottom); y < bottom; y++)
    {
      const double down = y + 0.5 - middle.y, centre = middle.x + down * slope;
      const int first = within (centre - reach + 0.5, left, right),
                count = within (centre + reach + 0.5, left, right) - first;
      const double across = first + 0.5 - middle.x;
      const float ahead = (float) (across * along.x + down * along.y),
                  aside = (float) (across * along.y - down * along.x);
      guint32 *pixels = row_at (self, y) + first;

      /* Most rows are clear of both ends. */
      if (fabsf (ahead) + (float) count + 1 < half_length)
        for (int i = 0; i < count; i++)
          blend (&pixels[i], color, overlap (aside + (float) i * step_aside, (float) half));
      else
        for (int i = 0; i < count; i++)
          blend (&pixels[i], color,
                 cover_end (ahead + (float) i * step_ahead, aside + (float) i * step_aside, half_length,
                            (float) half, rounded));
    }
}

gboolean
esp_raster_polygon (const EspRaster *self, const EspPoint *corners, guint count, EspColor color)
{
  EspPoint at[ESP_RASTER_CORNERS], inward[ESP_RASTER_CORNERS];
  EspBox box = { 0 };
  double first_turn = 0;

  if (count > ESP_RASTER_CORNERS)
    return FALSE;
  for (guint i = 0; i < count; i++)
    {
      const EspPoint a = corners[i], b = corners[(i + 1) % count], c = corners[(i + 2) % count];
      const double turn = (b.x - a.x) * (c.y - b.y) - (b.y - a.y) * (c.x - b.x),
                   length = copysign (hypot (b.x - a.x, b.y - a.y), turn);

      first_turn = i == 0 ? turn : first_turn;
      if (!(turn * first_turn > 0))
        return FALSE;
      at[i] = esp_transform_point (self->to_pixels, a);
      inward[i] = (EspPoint){ (a.y - b.y) / length, (b.x - a.x) / length };
      box = i > 0 ? esp_box_union (box, (EspBox){ at[i].x, at[i].y }) : (EspBox){ at[i].x, at[i].y };
    }

  const int left = within (box.x, self->left, self->right),
            right = within (box.x + box.width + 1, self->left, self->right),
            bottom = within (box.y + box.height + 1, self->top, self->bottom);
  for (int y = within (box.y, self->top, self->bottom); y < bottom; y++)
    {
      /* How far the row's first pixel lies inside each edge, and how that changes from pixel to pixel. A
       * triangle's fourth edge covers everything. */
      float inside[ESP_RASTER_CORNERS] = { 1, 1, 1, 1 }, step[ESP_RASTER_CORNERS] = { 0 };
      guint32 *row = row_at (self, y) + left;

      for (guint i = 0; i < count; i++)
        {
          inside[i] =
              (float) (0.5 + (left + 0.5 - at[i].x) * inward[i].x + (y + 0.5 - at[i].y) * inward[i].y);
          step[i] = (float) inward[i].x;
        }
      for (int x = 0; x < right - left; x++)
        {
          float coverage = 1;

          for (guint i = 0; i < ESP_RASTER_CORNERS; i++)
            {
              const float depth = MAX (inside[i] + (float) x * step[i], 0);

              coverage *= MIN (depth, 1);
            }
          blend (&row[x], color, coverage);
        }
    }
  return TRUE;
}

static inline void
fill_span (guint32 *row, int left, int right, EspColor color)
{
  if ((color & 0xff) == 0xff)
    for (int x = left; x < right; x++)
      row[x] = color >> 8 | 0xff000000;
  else if ((color & 0xff) != 0)
    for (int x = left; x < right; x++)
      blend (&row[x], color, 1);
}

/* A box with round corners, in pixels. */
typedef struct
{
  EspPoint centre;
  float half_width, half_height, corner;
  float half_stroke;
  EspColor fill, stroke;
} Shape;

/* How far the shape reaches to either side in the row @down from its centre, once it has grown by @margin.
 * It is negative if the shape misses that row. */
static inline float
get_reach (const Shape *self, float down, float margin)
{
  const float corner = self->corner > 0 ? MAX (self->corner + margin, 0) : 0,
              into_corner = down - (self->half_height + margin - corner);

  if (into_corner > corner)
    return -1;
  return self->half_width + margin
         - (into_corner > 0 ? corner - sqrtf (corner * corner - into_corner * into_corner) : 0);
}

/* Works out the coverage of each pixel from its distance to the rim. */
static inline void
paint_rim (const Shape *self, guint32 *row, int left, int right, float down)
{
  const float corner = self->corner, half = self->half_stroke, half_width = self->half_width,
              half_height = self->half_height;

  for (int x = left; x < right; x++)
    {
      const float across = (float) fabs (x + 0.5 - self->centre.x);
      const float out_x = across - half_width + corner, out_y = down - half_height + corner;
      const gboolean in_corner = out_x > 0 && out_y > 0;
      const float distance =
          (in_corner ? sqrtf (out_x * out_x + out_y * out_y) : MAX (out_x, out_y)) - corner;

      blend (&row[x], self->fill,
             in_corner && corner > 0 ? CLAMP (0.5F - distance, 0, 1)
                                     : overlap (across, half_width) * overlap (down, half_height));
      if (self->stroke != 0)
        blend (&row[x], self->stroke,
               corner > 0 || in_corner
                   ? overlap (distance, half)
                   : overlap (across, half_width + half) * overlap (down, half_height + half)
                         - overlap (across, half_width - half) * overlap (down, half_height - half));
    }
}

void
esp_raster_box (const EspRaster *self, EspBox box, double radius, EspColor fill, EspColor stroke,
                double width)
{
  const EspBox pixels = esp_transform_box (self->to_pixels, box);
  const Shape shape = { esp_box_centre (pixels),
                        (float) pixels.width / 2,
                        (float) pixels.height / 2,
                        (float) (radius * self->to_pixels.scale),
                        stroke != 0 ? (float) (width * self->to_pixels.scale / 2) : 0,
                        fill,
                        stroke };
  const float margin = shape.half_stroke + 0.5F;
  const int bottom = within (pixels.y + pixels.height + shape.half_stroke + 1, self->top, self->bottom);

  /* A row has a rim at each end, and plain fill between them. */
  for (int y = within (pixels.y - shape.half_stroke, self->top, self->bottom); y < bottom; y++)
    {
      const float down = (float) fabs (y + 0.5 - shape.centre.y), outer = get_reach (&shape, down, margin),
                  inner = get_reach (&shape, down, -margin);
      const int left = within (shape.centre.x - outer + 0.5, self->left, self->right),
                right = within (shape.centre.x + outer + 0.5, left, self->right);
      const int from = inner > 0 ? within (shape.centre.x - inner + 0.5, left, right) : right,
                to = within (shape.centre.x + inner + 0.5, from, right);
      guint32 *row = row_at (self, y);

      paint_rim (&shape, row, left, from, down);
      fill_span (row, from, to, fill);
      paint_rim (&shape, row, to, right, down);
    }
}

void
esp_raster_cells (const EspRaster *self, EspBox box, guint columns, guint rows, const EspColor *colors)
{
  const EspBox pixels = esp_transform_box (self->to_pixels, box);
  const double width = pixels.width / columns, height = pixels.height / rows;
  const int left = within (pixels.x + 0.5, self->left, self->right);

  for (guint row = 0; row < rows; row++, colors += columns)
    {
      const int top = within (pixels.y + row * height + 0.5, self->top, self->bottom),
                bottom = within (pixels.y + (row + 1) * height + 0.5, self->top, self->bottom);
      gboolean opaque = TRUE;
      int end = left;

      /* Opaque cells are filled in their first line of pixels, which is then copied. */
      for (int y = top; y < bottom; y++)
        if (y > top && opaque)
          memcpy (row_at (self, y) + left, row_at (self, top) + left,
                  (gsize) (end - left) * sizeof (guint32));
        else
          for (guint column = 0; column < columns; column++)
            {
              const int start = column > 0 ? end : left;

              end = within (pixels.x + (column + 1) * width + 0.5, start, self->right);
              fill_span (row_at (self, y), start, end, colors[column]);
              opaque &= (colors[column] & 0xff) == 0xff;
            }
    }
}
