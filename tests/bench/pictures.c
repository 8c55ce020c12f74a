/* How long pictures take: frames of a long sentence, a huge tree, and plots of many points. Times are the
 * processor time of the one thread that does the work. Usage: pictures [TREEBANK] */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "datafile/reader.h"
#include "scene/core/overview.h"
#include "scene/core/paint.h"
#include "scene/plot/plot.h"
#include "scene/views.h"
#include "train/run.h"
#include "tree/builder.h"

#define N_FRAMES 120
#define WIDTH 1920
#define HEIGHT 1080

/* The magnification of a presentation on such a screen. */
#define PRESENTED 2.0

static double
milliseconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec * 1e3 + (double) now.tv_nsec / 1e6;
}

static int
rising (const void *a, const void *b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Where the camera is in frame @i. */
typedef EspTransform (*Camera) (const EspFigure *figure, guint i);

static EspTransform
whole (const EspFigure *figure, guint i)
{
  return figure->elastic ? (EspTransform){ 1 }
                         : esp_transform_fit (figure->bounds, (EspBox){ 0, 0, WIDTH, HEIGHT }, 2);
}

/* Every other frame is of the end, where most is shown, and the rest are spread over the animation. */
static double
time_of (const EspFigure *figure, guint i)
{
  return figure->n_steps * (i % 2 == 0 ? 1 : (double) i / N_FRAMES);
}

/* As in a presentation: at the least size of type, and moving with the active node if the figure is larger.
 */
static EspTransform
following (const EspFigure *figure, guint i)
{
  const EspBox window = { 0, 0, WIDTH / PRESENTED, HEIGHT / PRESENTED };
  const EspBox shown = esp_window_at_time (window, figure, time_of (figure, i));

  return figure->elastic ? (EspTransform){ PRESENTED }
                         : (EspTransform){ PRESENTED, { -shown.x * PRESENTED, -shown.y * PRESENTED } };
}

/* From all in sight to ten times the natural size, each frame around another part. */
static EspTransform
roaming (const EspFigure *figure, guint i)
{
  const double least = whole (figure, i).scale, scale = least * pow (10 / least, (double) i / (N_FRAMES - 1));
  EspBox part = figure->bounds;

  if (figure->elastic)
    return whole (figure, i);
  if (figure->kind->focus != NULL)
    figure->kind->locate (
        figure, figure->kind->focus (figure, 1 + (guint) (fmod (i * 0.618, 1) * (figure->n_steps - 1))),
        &part);

  const EspPoint centre =
      esp_point_mix (esp_box_centre (part), esp_box_centre (figure->bounds), least / scale);
  return (EspTransform){ scale, { WIDTH / 2.0 - scale * centre.x, HEIGHT / 2.0 - scale * centre.y } };
}

/* The 95th percentile of clearing the screen, drawing the scene and painting it. @cairo_only: the clip gets a
 * notch of one pixel, so that raster.c declines and Cairo paints everything. */
static double
time_frames (const EspFigure *figure, Camera camera, gboolean cairo_only)
{
  cairo_surface_t *screen = cairo_image_surface_create (CAIRO_FORMAT_RGB24, WIDTH, HEIGHT);
  const EspBox room = { 0, 0, WIDTH, HEIGHT };
  const EspTransform to_map = esp_overview_place (figure, room);
  g_autoptr (EspScene) map =
      figure->elastic ? NULL : esp_overview_draw (figure, &esp_palette_light, to_map.scale);
  double times[N_FRAMES];

  for (guint i = 0; i < N_FRAMES; i++)
    {
      const EspTransform transform = camera (figure, i);
      const EspView view = { &esp_palette_light, time_of (figure, i), transform.scale,
                             esp_transform_box (esp_transform_invert (transform), room) };
      const double start = milliseconds ();
      cairo_t *cr = cairo_create (screen);
      g_autoptr (EspScene) scene = esp_figure_draw (figure, &view);

      esp_paint_set_color (cr, view.palette->paper);
      cairo_paint (cr);
      if (cairo_only)
        {
          cairo_rectangle (cr, 0, 0, WIDTH, HEIGHT - 1);
          cairo_rectangle (cr, 0, HEIGHT - 1, 1, 1);
          cairo_clip (cr);
        }
      esp_paint (cr, scene, transform, 1);
      if (map != NULL
          && (view.visible.width < figure->bounds.width - 1
              || view.visible.height < figure->bounds.height - 1))
        esp_paint (cr, map, to_map, 1);
      cairo_destroy (cr);
      times[i] = milliseconds () - start;
    }
  cairo_surface_destroy (screen);
  qsort (times, N_FRAMES, sizeof *times, rising);
  return times[N_FRAMES * 95 / 100];
}

static void
time_view (const char *what, const EspDataset *tree, const EspSnapshot *snapshot, const char *name)
{
  const double start = milliseconds ();
  g_autoptr (EspSubject) subject = esp_subject_new (tree, snapshot, NULL, NULL);
  g_autoptr (EspFigure) built =
      esp_view_build (esp_view_find (name, NULL), subject, &(EspViewOptions){ 0 }, NULL);
  g_autoptr (EspFigure) figure = esp_figure_fit (built, &(EspRoom){ WIDTH / PRESENTED, HEIGHT / PRESENTED });
  const double layout = milliseconds () - start, followed = time_frames (figure, following, FALSE),
               zoomed = time_frames (figure, roaming, FALSE);

  printf ("| %s | %s | %.1f | %.1f | %.1f | %.1f |\n", what, name, layout, followed, zoomed,
          time_frames (figure, roaming, TRUE));
}

static EspSnapshot *
train (EspDataset *trees, const char *model)
{
  g_autoptr (EspSettings) settings = esp_settings_new ();

  esp_settings_set (settings, "dim", "32");
  esp_settings_set (settings, "epochs", "1");
  esp_settings_set (settings, "model", model);

  g_autoptr (EspProblem) problem = esp_problem_new (&(EspData){ { trees } }, settings, NULL);
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  return esp_run_to_end (start, NULL, NULL, NULL);
}

static void
time_sentence (const char *path)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspDataset) trees = esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, &error);

  if (trees == NULL)
    {
      g_printerr ("No sentences: %s\n", error->message);
      return;
    }

  g_autoptr (EspSnapshot) snapshot = train (trees, "tree-lstm");
  EspTree tree = esp_dataset_get_tree (trees, 0);
  for (guint i = 1; tree.n_nodes < trees->max_size; i++)
    tree = esp_dataset_get_tree (trees, i);

  g_autoptr (EspDataset) longest = esp_tree_extract (&tree, esp_tree_root (&tree));
  g_autofree char *what = g_strdup_printf ("sentence, %u nodes, tree-lstm", tree.n_nodes);

  /* The first text of a process loads the fonts. */
  esp_type_measure ("f", 1, ESP_FACE_PLAIN);
  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    if (esp_view_applies (view, snapshot->problem) && (view->needs_trace || view == esp_views))
      time_view (what, longest, snapshot, view->name);
}

/* A random binary tree of @n_nodes, an odd number; and two leaves, so that there are two classes. */
static EspDataset *
grow (guint n_nodes)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint leaves = (n_nodes + 1) / 2, waiting = 0; leaves > 0 || waiting > 1;)
    {
      const gboolean joins = waiting > 1 && (leaves == 0 || g_rand_double (random) < waiting / 40.0);

      esp_builder_push (
          builder,
          esp_builder_label (builder,
                             (const char *[]){ "0", "1", "and", "or" }[2 * joins + g_rand_boolean (random)]),
          joins ? 2 : 0, NULL);
      leaves -= !joins;
      waiting = joins ? waiting - 1 : waiting + 1;
    }
  esp_builder_end_tree (builder, "yes", NULL);
  esp_builder_push (builder, esp_builder_label (builder, "0"), 0, NULL);
  esp_builder_end_tree (builder, "no", NULL);
  return esp_builder_finish (builder);
}

static void
time_huge_trees (const char *model)
{
  g_autoptr (EspDataset) small = grow (99);
  g_autoptr (EspSnapshot) snapshot = train (small, model);

  for (guint n_nodes = 10001; n_nodes <= 100001; n_nodes = 10 * n_nodes - 9)
    {
      g_autoptr (EspDataset) trees = grow (n_nodes);
      const EspTree first = esp_dataset_get_tree (trees, 0);
      g_autoptr (EspDataset) tree = esp_tree_extract (&first, esp_tree_root (&first));
      g_autofree char *what = g_strdup_printf ("formula, %u nodes, %s", n_nodes, model);

      for (const char *const *name = (const char *const[]){ "tree", "unfolded", "backward", NULL };
           *name != NULL; name++)
        time_view (what, tree, snapshot, *name);
    }
}

/* A falling curve with noise, or a cloud. */
static void
time_plot (EspSeriesKind kind, guint count)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  g_autofree EspPoint *points = g_new (EspPoint, count);
  g_autofree char *what = g_strdup_printf ("plot, %u points", count);

  for (guint i = 0; i < count; i++)
    points[i] = (EspPoint){ i, exp (-5.0 * i / count)
                                   + (kind == ESP_SERIES_LINE ? 0.05 : 1) * g_rand_double (random) };

  const double start = milliseconds ();
  EspPlot *plot = esp_plot_new ((EspAxis){ "x", .tight = TRUE }, (EspAxis){ "y" });
  esp_plot_add_series (plot, (EspSeries){ "y", kind, .points = points, count });

  g_autoptr (EspFigure) figure = esp_plot_finish (plot);
  const double built = milliseconds () - start;
  printf ("| %s | %s | %.1f | %.1f | | %.1f |\n", what, kind == ESP_SERIES_LINE ? "line" : "points", built,
          time_frames (figure, whole, FALSE), time_frames (figure, whole, TRUE));
}

int
main (int argc, char **argv)
{
  printf ("\n| Of | View | Layout, ms | Frame while following, ms | Frame while zooming, ms | With Cairo "
          "alone, ms "
          "|\n|---|---|---|---|---|---|\n");
  if (argc > 1)
    time_sentence (argv[1]);
  time_huge_trees ("folding");
  time_huge_trees ("tree-lstm");
  for (EspSeriesKind kind = ESP_SERIES_LINE; kind <= ESP_SERIES_POINTS; kind++)
    for (guint count = 1000; count <= 1000000; count *= 1000)
      time_plot (kind, count);
  return 0;
}
