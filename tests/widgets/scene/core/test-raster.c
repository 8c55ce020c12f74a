/* The marks that are written straight into the pixels, against what Cairo makes of the same scene. */
#include "scene/core/marks.h"
#include "scene/core/paint.h"
#include "scene/core/raster.h"
#include "support.h"

#define SIDE 64
#define MARGIN 6

/* A clip with a notch, outside what is compared, leaves all to Cairo. */
static cairo_surface_t *
paint (const EspScene *scene, int density, gboolean notched)
{
  cairo_surface_t *surface = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, SIDE * density, SIDE * density);
  EspRaster raster;

  cairo_surface_set_device_scale (surface, density, density);

  cairo_t *cr = cairo_create (surface);
  cairo_translate (cr, 2, 1);
  cairo_rectangle (cr, MARGIN, MARGIN, SIDE - 2 * MARGIN, SIDE - 2 * MARGIN);
  if (notched)
    cairo_rectangle (cr, -2, -1, 1, 1);
  cairo_clip (cr);
  g_assert_cmpint (esp_raster_begin (&raster, cr), !=, notched);
  esp_paint (cr, scene, (EspTransform){ 1 }, 1);
  cairo_destroy (cr);
  cairo_surface_flush (surface);
  return surface;
}

static void
assert_like_cairo (const EspScene *scene, int density)
{
  cairo_surface_t *ours = paint (scene, density, FALSE), *cairos = paint (scene, density, TRUE);
  const guint8 *a = cairo_image_surface_get_data (ours), *b = cairo_image_surface_get_data (cairos);
  const int stride = cairo_image_surface_get_stride (ours);
  double ink = 0, difference = 0;

  for (int i = density * stride; i < SIDE * density * stride; i++)
    {
      g_assert_cmpint (abs (a[i] - b[i]), <=, 80);
      difference += abs (a[i] - b[i]);
      ink += b[i];
    }
  g_assert_cmpfloat (ink, >, 0);
  g_assert_cmpfloat (difference, <, 0.12 * ink + 400);
  cairo_surface_destroy (ours);
  cairo_surface_destroy (cairos);
}

static void
test_marks (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (4);

  for (guint i = 0; i < 400; i++)
    {
      g_autoptr (EspScene) scene = esp_scene_new ();
      const EspPoint near = { g_rand_double_range (random, 8, 56), g_rand_double_range (random, 8, 56) };
      const EspPoint far = { i % 12 == 0 ? near.x : g_rand_double_range (random, -200, 200),
                             i % 12 == 4 ? near.y : g_rand_double_range (random, -200, 200) };
      const EspColor color = g_rand_int (random) | (i % 3 == 0 ? 0xff : 0x80);
      const double width = g_rand_double_range (random, 0.6, 3),
                   size = g_rand_double_range (random, 4, i < 300 ? 20 : 70);

      if (i % 4 == 0)
        esp_scene_add_line (scene, near, far, (EspInk){ 0, color, width });
      else if (i % 8 == 1)
        esp_mark_class (scene, near, size / 2, 1 + i % 3, (EspInk){ color });
      else if (i % 4 == 1)
        esp_scene_add_disc (scene, near, size / 2,
                            (EspInk){ color, g_rand_boolean (random) ? 0x202020ff : 0, width / 2 });
      else if (i % 4 == 2)
        esp_scene_add_box (scene, esp_box_around (near, size, i < 300 ? 8 : 30),
                           g_rand_int_range (random, 0, i < 300 ? 4 : 12),
                           (EspInk){ color, 0x202020ff, width / 2 });
      else
        memcpy (esp_scene_add_cells (scene, esp_box_around (near, 4 * size, 9), 2, 2),
                (const EspColor[]){ color, 0xff0000ff, 0x00ff0080, 0x0000ffff }, 4 * sizeof (EspColor));
      assert_like_cairo (scene, i % 4 != 3 && i % 5 == 0 ? 2 : 1);
    }
}

static guint32
get_pixel (cairo_surface_t *image, int x, int y)
{
  guint32 pixel;

  memcpy (&pixel,
          cairo_image_surface_get_data (image) + (gsize) y * cairo_image_surface_get_stride (image)
              + (gsize) x * 4,
          4);
  return pixel & 0xffffff;
}

/* The canvas's way to the screen: GTK records the copy, and replays it where the widget lies. A chequerboard
 * of single device pixels must arrive without grey, and without a doubled row or column. */
static void
check_sharp (double density, int offset)
{
  cairo_surface_t *image = esp_paint_new_image (SIDE, SIDE, density),
                  *screen = esp_paint_new_image (2 * SIDE, 2 * SIDE, density);
  cairo_surface_t *record =
      cairo_recording_surface_create (CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){ 0, 0, SIDE, SIDE });
  const int side = cairo_image_surface_get_width (image), start = (int) ceil (offset * density) + 1;
  g_autoptr (EspScene) scene = esp_scene_new ();
  EspColor *cells = esp_scene_add_cells (scene, (EspBox){ 0, 0, SIDE, SIDE }, side, side);

  g_assert_cmpfloat (side, ==, SIDE * density);
  for (int i = 0; i < side * side; i++)
    cells[i] = (i / side + i % side) % 2 == 0 ? 0xffffffff : 0x000000ff;

  cairo_t *cr = cairo_create (image);
  esp_paint (cr, scene, (EspTransform){ 1 }, 1);
  cairo_destroy (cr);
  cr = cairo_create (record);
  esp_paint_image (cr, image);
  cairo_destroy (cr);
  cr = cairo_create (screen);
  cairo_set_source_surface (cr, record, offset, offset);
  cairo_paint (cr);
  cairo_destroy (cr);
  cairo_surface_flush (screen);
  for (int y = start; y < start + side - 4; y++)
    for (int x = start; x < start + side - 4; x++)
      {
        g_assert_cmphex (get_pixel (screen, x, y) ^ get_pixel (screen, x + 1, y), ==, 0xffffff);
        g_assert_cmphex (get_pixel (screen, x, y) ^ get_pixel (screen, x, y + 1), ==, 0xffffff);
      }
  cairo_surface_destroy (record);
  cairo_surface_destroy (screen);
  cairo_surface_destroy (image);
}

static void
test_scaled_displays (void)
{
  for (int quarters = 4; quarters <= 8; quarters++)
    for (int offset = 0; offset < 4; offset++)
      check_sharp (quarters / 4.0, offset);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/like-cairo", test_marks);
  g_test_add_func ("/scaled-displays", test_scaled_displays);
  return g_test_run ();
}
