/* Paints the items of a scene with Cairo. */
#include "scene/core/paint.h"

#include "scene/core/raster.h"

/* In an image, thinner lines would fade away, and smaller text would be only noise. */
#define THINNEST_LINE 0.6
#define SMALLEST_TEXT 2.5

/* A curve that reaches this far beyond the clip is cut into lines. */
#define FAR 20000
#define PIECES 32

/* Boxes, polygons of up to this many pixels, and lines of up to this width, go past Cairo. So do opaque lines
 * with many corners, and the curves of a crowded scene, in which a joint that is painted twice does not show.
 */
#define SMALL_POLYGON 900
#define THIN_LINE 6
#define MANY_CORNERS 100
#define CROWD 300

typedef struct
{
  cairo_t *cr;
  const EspScene *scene;
  EspTransform transform;
  double weight;
  EspBox clip;
  gboolean pixels;
  gboolean direct; /* @raster can be used */
  EspRaster raster;
} Painter;

void
esp_paint_set_color (cairo_t *cr, EspColor color)
{
  cairo_set_source_rgba (cr, esp_color_get (color, 0), esp_color_get (color, 1), esp_color_get (color, 2),
                         esp_color_get (color, 3));
}

static double
width_of (const Painter *self, EspInk ink)
{
  return MAX (ink.width * self->transform.scale * self->weight, self->pixels ? THINNEST_LINE : 0);
}

static void
apply_ink (const Painter *self, EspInk ink)
{
  const double width = width_of (self, ink);

  if (ink.fill != 0)
    {
      esp_paint_set_color (self->cr, ink.fill);
      cairo_fill_preserve (self->cr);
    }
  if (ink.stroke != 0)
    {
      esp_paint_set_color (self->cr, ink.stroke);
      cairo_set_line_width (self->cr, width);
      cairo_set_dash (self->cr, (const double[]){ ESP_DASH * width, ESP_DASH_GAP * width },
                      ink.dashed ? 2 : 0, 0);
      cairo_stroke_preserve (self->cr);
    }
  cairo_new_path (self->cr);
}

static EspPoint
keep_near (const Painter *self, EspPoint point)
{
  const EspBox near = esp_box_grow (self->clip, FAR);

  return (EspPoint){ CLAMP (point.x, near.x, near.x + near.width),
                     CLAMP (point.y, near.y, near.y + near.height) };
}

static void
trace_box (const Painter *self, EspBox box, double radius)
{
  const EspPoint a = keep_near (self, esp_box_at (box, 0, 0)), b = keep_near (self, esp_box_at (box, 1, 1));

  if (self->pixels && radius < 1)
    radius = 0;
  if (radius <= 0)
    cairo_rectangle (self->cr, a.x, a.y, b.x - a.x, b.y - a.y);
  else if (2 * radius >= MAX (box.width, box.height))
    cairo_arc (self->cr, a.x + radius, a.y + radius, radius, 0, 2 * G_PI);
  else
    {
      cairo_arc (self->cr, b.x - radius, a.y + radius, radius, -G_PI / 2, 0);
      cairo_arc (self->cr, b.x - radius, b.y - radius, radius, 0, G_PI / 2);
      cairo_arc (self->cr, a.x + radius, b.y - radius, radius, G_PI / 2, G_PI);
      cairo_arc (self->cr, a.x + radius, a.y + radius, radius, G_PI, 3 * G_PI / 2);
    }
  cairo_close_path (self->cr);
}

static void
trace_clipped (const Painter *self, EspPoint from, EspPoint to)
{
  if (!esp_box_cut_line (self->clip, &from, &to))
    return;
  cairo_move_to (self->cr, from.x, from.y);
  cairo_line_to (self->cr, to.x, to.y);
}

static void
trace_curve (const Painter *self, const EspPoint *points, guint count, gboolean far)
{
  for (guint i = 0; i + 3 < count; i += 3)
    {
      EspPoint p[4];

      for (guint j = 0; j < 4; j++)
        p[j] = esp_transform_point (self->transform, points[i + j]);
      for (guint j = 0; far && j < PIECES; j++)
        trace_clipped (self, esp_curve_at (p, (double) j / PIECES), esp_curve_at (p, (j + 1.0) / PIECES));
      if (!far && i == 0)
        cairo_move_to (self->cr, p[0].x, p[0].y);
      if (!far)
        cairo_curve_to (self->cr, p[1].x, p[1].y, p[2].x, p[2].y, p[3].x, p[3].y);
    }
}

static void
trace_path (const Painter *self, const EspItem *item, EspBox box)
{
  const EspPoint *points = esp_scene_get_points (self->scene, item);
  const gboolean far = MAX (box.width, box.height) > FAR;

  if (item->kind == ESP_ITEM_CURVE)
    trace_curve (self, points, item->count, far);
  else if (item->kind == ESP_ITEM_SEGMENTS || (far && item->kind == ESP_ITEM_LINES))
    for (guint i = 0; i + 1 < item->count; i += item->kind == ESP_ITEM_SEGMENTS ? 2 : 1)
      trace_clipped (self, esp_transform_point (self->transform, points[i]),
                     esp_transform_point (self->transform, points[i + 1]));
  else
    for (guint i = 0; i < item->count; i++)
      {
        const EspPoint point = keep_near (self, esp_transform_point (self->transform, points[i]));

        cairo_line_to (self->cr, point.x, point.y);
      }
  if (item->kind == ESP_ITEM_POLYGON)
    cairo_close_path (self->cr);
}

/* On pixels the cells snap to whole ones, which is both crisp and Cairo's quickest fill. Elsewhere each
 * reaches under the next, so that no viewer shows a seam. */
static void
paint_cells (const Painter *self, const EspItem *item, EspBox box)
{
  const EspColor *colors = esp_scene_get_colors (self->scene, item);
  const guint columns = item->columns, rows = item->count / MAX (columns, 1);
  const double reach = self->pixels ? 1 : 1.2;

  if (self->direct)
    {
      esp_raster_cells (&self->raster, box, columns, rows, colors);
      return;
    }
  for (guint i = 0; i < item->count; i++)
    {
      const guint column = i % columns, row = i / columns;
      EspPoint a = keep_near (self, esp_box_at (box, (double) column / columns, (double) row / rows));
      EspPoint b = keep_near (
          self, esp_box_at (box, MIN ((column + reach) / columns, 1), MIN ((row + reach) / rows, 1)));

      if (self->pixels)
        {
          a = (EspPoint){ round (a.x), round (a.y) };
          b = (EspPoint){ round (b.x), round (b.y) };
        }
      if (a.x >= b.x || a.y >= b.y)
        continue;
      esp_paint_set_color (self->cr, colors[i]);
      cairo_rectangle (self->cr, a.x, a.y, b.x - a.x, b.y - a.y);
      cairo_fill (self->cr);
    }
}

static void
paint_curve_directly (const Painter *self, const EspPoint *points, guint count, EspInk ink)
{
  for (guint i = 0; i + 3 < count; i += 3)
    {
      EspPoint p[4];

      for (guint j = 0; j < 4; j++)
        p[j] = esp_transform_point (self->transform, points[i + j]);

      /* Chords stay within a fraction of a pixel, by how far the handles are from those of a straight line.
       */
      const EspPoint first = esp_point_mix (p[0], p[3], 1.0 / 3),
                     second = esp_point_mix (p[0], p[3], 2.0 / 3);
      const guint n_chords = 1
                             + (guint) fmin (sqrt (2
                                                   * (fabs (p[1].x - first.x) + fabs (p[1].y - first.y)
                                                      + fabs (p[2].x - second.x) + fabs (p[2].y - second.y))),
                                             PIECES);
      for (guint j = 0; j < n_chords; j++)
        esp_raster_line (&self->raster, esp_curve_at (p, (double) j / n_chords),
                         esp_curve_at (p, (j + 1.0) / n_chords), width_of (self, ink), FALSE, ink.stroke);
    }
}

static gboolean
paint_polygon_directly (const Painter *self, const EspItem *item)
{
  EspPoint corners[ESP_RASTER_CORNERS];

  for (guint i = 0; i < item->count; i++)
    corners[i] = esp_transform_point (self->transform, esp_scene_get_points (self->scene, item)[i]);
  return esp_raster_polygon (&self->raster, corners, item->count, item->ink.fill);
}

/* Returns: FALSE if it is for Cairo to paint. */
static gboolean
paint_directly (const Painter *self, const EspItem *item, EspBox box)
{
  const double width = width_of (self, item->ink),
               radius = item->kind == ESP_ITEM_BOX ? item->radius * self->transform.scale : 0;
  const gboolean small = (box.width + 2) * (box.height + 2) <= SMALL_POLYGON,
                 joined = item->kind == ESP_ITEM_LINES && item->count > 2,
                 crowded = self->scene->items->len > CROWD;

  if (!self->direct || item->ink.dashed || width > THIN_LINE)
    return FALSE;
  if (item->kind == ESP_ITEM_POLYGON)
    return small && item->ink.stroke == 0 && item->count <= ESP_RASTER_CORNERS
           && paint_polygon_directly (self, item);
  if (item->kind == ESP_ITEM_BOX)
    {
      if (MAX (box.width, box.height) > FAR)
        return FALSE;
      esp_raster_box (&self->raster, box, radius < 1 ? 0 : radius, item->ink.fill, item->ink.stroke, width);
      return TRUE;
    }
  if (item->ink.fill != 0 || MAX (box.width, box.height) > FAR || (item->kind == ESP_ITEM_CURVE && !crowded)
      || (joined && ((item->ink.stroke & 0xff) != 0xff || (item->count < MANY_CORNERS && !crowded))))
    return FALSE;

  const EspPoint *points = esp_scene_get_points (self->scene, item);
  if (item->kind == ESP_ITEM_CURVE)
    paint_curve_directly (self, points, item->count, item->ink);
  for (guint i = 0; item->kind != ESP_ITEM_CURVE && i + 1 < item->count;
       i += item->kind == ESP_ITEM_SEGMENTS ? 2 : 1)
    esp_raster_line (&self->raster, esp_transform_point (self->transform, points[i]),
                     esp_transform_point (self->transform, points[i + 1]), width, joined, item->ink.stroke);
  return TRUE;
}

static void
paint_text (const Painter *self, const EspItem *item)
{
  const EspPoint at = esp_transform_point (self->transform, item->at);
  EspType type = item->type;

  type.size *= self->transform.scale;
  if (type.size <= (self->pixels ? SMALLEST_TEXT : 0))
    return;

  /* Each new size makes Cairo draw its glyphs afresh, so a zoom goes through few of them. */
  if (self->pixels)
    type.size = round (type.size * 4) / 4;
  cairo_save (self->cr);
  cairo_translate (self->cr, at.x, at.y);
  esp_paint_set_color (self->cr, type.color);
  esp_type_show (self->cr, item->text, &type);
  cairo_restore (self->cr);
}

void
esp_paint_items (cairo_t *cr, const EspScene *scene, guint first, guint end, EspTransform transform,
                 double weight)
{
  Painter self = { cr, scene, transform, weight,
                   .pixels = cairo_surface_get_type (cairo_get_target (cr)) == CAIRO_SURFACE_TYPE_IMAGE };
  double x1, y1, x2, y2;

  cairo_clip_extents (cr, &x1, &y1, &x2, &y2);
  self.clip = esp_box_grow ((EspBox){ x1, y1, x2 - x1, y2 - y1 }, 8 + 4 * transform.scale);
  cairo_save (cr);
  self.direct = self.pixels && esp_raster_begin (&self.raster, cr);
  cairo_set_line_join (cr, CAIRO_LINE_JOIN_ROUND);

  for (guint i = first; i < end; i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);
      const EspBox box = esp_transform_box (transform, item->box);

      if (!esp_box_meets (box, self.clip))
        continue;
      if (item->kind == ESP_ITEM_TEXT)
        paint_text (&self, item);
      else if (item->kind == ESP_ITEM_CELLS)
        paint_cells (&self, item, box);
      else if (!paint_directly (&self, item, box))
        {
          if (item->kind == ESP_ITEM_BOX)
            trace_box (&self, box, item->radius * transform.scale);
          else
            trace_path (&self, item, box);
          apply_ink (&self, item->ink);
        }
    }
  if (self.direct)
    esp_raster_end (&self.raster);
  cairo_restore (cr);
}

void
esp_paint (cairo_t *cr, const EspScene *scene, EspTransform transform, double weight)
{
  esp_paint_items (cr, scene, 0, scene->items->len, transform, weight);
}

cairo_surface_t *
esp_paint_new_image (int width, int height, double density)
{
  cairo_surface_t *image = cairo_image_surface_create (CAIRO_FORMAT_RGB24, (int) ceil (width * density),
                                                       (int) ceil (height * density));

  cairo_surface_set_device_scale (image, density, density);
  return image;
}

void
esp_paint_image (cairo_t *cr, cairo_surface_t *image)
{
  cairo_set_source_surface (cr, image, 0, 0);
  cairo_pattern_set_filter (cairo_get_source (cr), CAIRO_FILTER_NEAREST);
  cairo_paint (cr);
}
