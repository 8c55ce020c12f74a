/* Axes, plots and contours. */
#include "scene/plot/contour.h"
#include "scene/plot/plot.h"
#include "support.h"

#define SIDE 41

static EspScene *
draw (const EspFigure *figure)
{
  const EspView view = esp_figure_get_whole_view (figure, &esp_palette_light);

  return esp_figure_draw (figure, &view);
}

static void
test_ticks (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 500; i++)
    {
      const double size = pow (10, g_rand_double_range (random, -6, 9)),
                   low = size * g_rand_double_range (random, -2, 2),
                   high = low + size * g_rand_double_range (random, 0.01, 1);
      const EspTicks ticks = esp_axis_choose_ticks (&(EspAxis){ 0 }, low, high, 6);
      const double digit = ticks.step / pow (10, floor (log10 (ticks.step) + 1e-9));

      g_assert_true (ticks.low <= low && high <= ticks.high && ticks.n_ticks >= 3 && ticks.n_ticks <= 9);
      g_assert_true (fabs (digit - 1) < 1e-6 || fabs (digit - 2) < 1e-6 || fabs (digit - 5) < 1e-6);
      for (guint t = 0; t < ticks.n_ticks; t++)
        g_assert_cmpfloat_with_epsilon (remainder (ticks.ticks[t], ticks.step) / ticks.step, 0, 1e-6);
    }

  const EspTicks decades = esp_axis_choose_ticks (&(EspAxis){ .log = TRUE }, 3e-4, 0.7, 6);
  g_assert_cmpuint (decades.n_ticks, ==, 4);
  g_assert_cmpfloat_with_epsilon (decades.ticks[0], 1e-3, 1e-12);
}

static void
test_read_out (void)
{
  const EspPoint rising[] = { { 0, 1 }, { 1, 2 }, { 2, 4 } }, falling[] = { { 0, 3 }, { 1, 0.5 }, { 2, 0 } };
  EspPlot *plot = esp_plot_new ((EspAxis){ "Epoch", .tight = TRUE }, (EspAxis){ "Error" });

  esp_plot_add_series (plot, (EspSeries){ "up", .points = rising, 3 });
  esp_plot_add_series (plot, (EspSeries){ "down", .points = falling, 3 });

  g_autoptr (EspFigure) figure = esp_plot_finish (plot);
  g_autoptr (EspScene) scene = draw (figure);
  const EspRef middle = esp_scene_pick (scene, esp_box_at (figure->bounds, 0.55, 0.5), 0);
  g_autofree char *text = esp_figure_describe (figure, middle);
  const EspRef last = figure->kind->move (figure, middle, ESP_MOVE_RIGHT);

  g_assert_cmpstr (text, ==, "Epoch: 1\nup: 2\ndown: 0.5");
  g_assert_cmpuint (last.unit, ==, 2);
  g_assert_true (esp_ref_equal (figure->kind->move (figure, last, ESP_MOVE_RIGHT), last));
}

/* However many points there are, few are drawn, and a single spike is among them. */
static void
test_thinning (gconstpointer kind)
{
  const guint count = 200000;
  g_autofree EspPoint *points = g_new (EspPoint, count);
  EspPlot *plot = esp_plot_new ((EspAxis){ 0 }, (EspAxis){ 0 });

  for (guint i = 0; i < count; i++)
    points[i] = (EspPoint){ i, i == 123457 ? 9 : sin (i) };
  esp_plot_add_series (plot, (EspSeries){ NULL, GPOINTER_TO_INT (kind), .points = points, count });

  g_autoptr (EspFigure) figure = esp_plot_finish (plot);
  g_autoptr (EspScene) scene = esp_scene_new ();
  const EspView view = esp_figure_get_whole_view (figure, &esp_palette_light);
  const EspPlotFrame frame = esp_plot_draw_in_frame (figure, scene, &view);
  const EspPoint spike = esp_plot_frame_place (&frame, points[123457]);
  const EspRef found = esp_scene_pick (scene, spike, 0);

  g_assert_cmpuint (scene->points->len + scene->items->len, <, 2000);
  g_assert_cmpuint (found.unit, ==, 123457);
}

/* A ring between the radii 0.4 and 0.8, and all else: the outside, and the disc in the middle. */
static void
test_contours (void)
{
  g_autoptr (GArray) contours = esp_contours_new ();
  const double areas[] = { 4, G_PI * 0.64, G_PI * 0.16 };
  float field[SIDE * SIDE];

  for (guint tag = 0; tag < 2; tag++)
    {
      for (guint y = 0; y < SIDE; y++)
        for (guint x = 0; x < SIDE; x++)
          field[y * SIDE + x] =
              (float) ((tag == 1 ? 1 : -1)
                       * (0.2 - fabs (hypot (2.0 * x / (SIDE - 1) - 1, 2.0 * y / (SIDE - 1) - 1) - 0.6)));
      esp_contours_trace (contours, field, SIDE, (EspBox){ -1, -1, 2, 2 }, tag);
    }
  esp_contours_sort (contours);
  g_assert_cmpuint (contours->len, ==, G_N_ELEMENTS (areas));
  for (guint i = 0; i < G_N_ELEMENTS (areas); i++)
    {
      g_assert_cmpuint (g_array_index (contours, EspContour, i).tag, ==, i % 2);
      g_assert_cmpfloat_with_epsilon (g_array_index (contours, EspContour, i).area, areas[i], 0.01);
    }
}

/* Levels that all but coincide still get a name each, in their order and clear of the curves. */
static void
test_level_names (void)
{
  EspPlot *plot = esp_plot_new ((EspAxis){ "x" }, (EspAxis){ "y" });

  esp_plot_add_series (plot, (EspSeries){ "curve", .points = (const EspPoint[]){ { 0, 9 }, { 5, 0 } }, 2 });
  esp_plot_add_levels (plot, (const EspPlotLevel[]){ { "second", 0.2 }, { "third", 0.1 }, { "first", 0.3 } });

  g_autoptr (EspFigure) figure = esp_plot_finish (plot);
  g_autoptr (EspScene) scene = esp_scene_new ();
  const EspPlotFrame frame =
      esp_plot_draw_in_frame (figure, scene, &(EspView){ &esp_palette_light, 0, 1, { 0, 0, 290, 110 } });
  const char *const expected[] = { "third", "second", "first" };
  double top = 110;
  guint count = 0;

  for (guint i = 0; i < scene->items->len && count < G_N_ELEMENTS (expected); i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);

      if (item->kind != ESP_ITEM_TEXT || !g_str_equal (item->group, "levels"))
        continue;
      g_assert_cmpstr (item->text, ==, expected[count++]);
      g_assert_cmpfloat (item->box.y + item->box.height, <=, top);
      g_assert_cmpfloat (item->box.x, >, frame.box.x + frame.box.width);
      g_assert_cmpfloat (item->box.x + item->box.width, <=, 290);
      top = item->box.y;
    }
  g_assert_cmpuint (count, ==, 3);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/ticks", test_ticks);
  g_test_add_func ("/read-out", test_read_out);
  g_test_add_data_func ("/thinning/line", GINT_TO_POINTER (ESP_SERIES_LINE), test_thinning);
  g_test_add_data_func ("/thinning/cloud", GINT_TO_POINTER (ESP_SERIES_POINTS), test_thinning);
  g_test_add_func ("/level-names", test_level_names);
  g_test_add_func ("/contours", test_contours);
  return g_test_run ();
}
