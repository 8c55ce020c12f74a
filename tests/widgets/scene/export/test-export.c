/* What the command line cannot show: progress, cancelling, and the seams inside a large image. */
#include "notation/term.h"
#include "scene/core/paint.h"
#include "scene/export/export.h"
#include "scene/tree/tree-figure.h"
#include "support.h"

/* A square that watches the export's progress, and may cancel it when a step is drawn, rather than measured.
 */
typedef struct
{
  EspFigure figure;
  EspProgress *progress;
  double fatal_time;
  GArray *fractions;
} Probe;

static void
draw_probe (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Probe *self = (const Probe *) figure;
  const double fraction = esp_progress_get_fraction (self->progress);

  g_array_append_val (self->fractions, fraction);
  if (view->time == self->fatal_time && fraction > 0)
    esp_progress_cancel (self->progress);
  esp_scene_add_box (scene, (EspBox){ view->time, 0, 10, 10 }, 0, (EspInk){ view->palette->accent });
}

static void
test_progress (gconstpointer data)
{
  static const EspFigureKind kind = { draw_probe };
  const EspExportFormat *format = data;
  g_autofree char *name = g_strconcat ("steps", format->extension, NULL),
                  *path = esp_test_file (name, "older");
  g_autofree char *stem = esp_test_file ("steps-00", NULL),
                  *first = g_strconcat (stem, format->extension, NULL), *contents = NULL;
  g_autoptr (GArray) fractions = g_array_new (FALSE, FALSE, sizeof (double));
  g_autoptr (GError) error = NULL;
  g_autoptr (EspFigure) figure = esp_figure_new (&kind, sizeof (Probe));
  EspProgress progress = { 0 };

  *(Probe *) figure =
      (Probe){ { figure->shared, &kind, { 0, 0, 20, 10 }, FALSE, 10 }, &progress, 6, fractions };
  g_assert_false (esp_export (figure, &(EspExportOptions){ .animated = TRUE }, path, &progress, &error));
  g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
  g_assert_cmpfloat_with_epsilon (esp_progress_get_fraction (&progress), 0.6, 0.1);
  for (guint i = 1; i < fractions->len; i++)
    g_assert_cmpfloat (g_array_index (fractions, double, i), >=, g_array_index (fractions, double, i - 1));
  g_assert_true (g_file_get_contents (path, &contents, NULL, NULL));
  g_assert_cmpstr (contents, ==, "older");
  g_assert_false (g_file_test (first, G_FILE_TEST_EXISTS));

  progress = (EspProgress){ 0 };
  ((Probe *) figure)->fatal_time = -1;
  g_assert_true (esp_export (figure, &(EspExportOptions){ .animated = TRUE }, path, &progress, NULL));
  g_assert_cmpfloat (esp_progress_get_fraction (&progress), ==, 1);
  g_assert_cmpint (g_file_test (first, G_FILE_TEST_EXISTS), ==, !format->paged);
}

/* Such an image is painted in two bands. Cairo reads the file, and paints the same in one piece. */
static void
test_bands (void)
{
  g_autoptr (EspDataset) trees = esp_term_parse ("f(g(a, b), h(c(d(i)), e))", NULL);
  const EspTree tree = esp_dataset_get_tree (trees, 0);
  g_autoptr (EspFigure) figure = esp_tree_figure_new (&tree, NULL, &(EspTreeStyle){ 0 });
  g_autoptr (EspSheet) sheet = esp_sheet_new (
      figure, &(EspExportOptions){ ESP_EXPORT_PNG, 3000 / ESP_POINTS_PER_MM, .dpi = 72, .transparent = TRUE },
      NULL);
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, 0);
  g_autofree char *path = esp_test_file ("large.png", NULL);

  g_assert_true (esp_export_save (sheet, path, NULL, NULL));

  cairo_surface_t *read = cairo_image_surface_create_from_png (path);
  const int width = cairo_image_surface_get_width (read), height = cairo_image_surface_get_height (read);
  cairo_surface_t *painted = cairo_image_surface_create (CAIRO_FORMAT_ARGB32, width, height);
  cairo_t *cr = cairo_create (painted);
  g_assert_cmpint (width, ==, 3000);
  g_assert_cmpint (height, >, 3000);
  esp_paint (cr, scene, sheet->transform, 1);
  cairo_destroy (cr);

  const guint8 *a = cairo_image_surface_get_data (read), *b = cairo_image_surface_get_data (painted);
  int worst = 0;
  for (gsize i = 0; i < (gsize) 4 * width * height; i++)
    worst = MAX (worst, ABS (a[i] - b[i]));
  g_assert_cmpint (worst, <, 40);
  cairo_surface_destroy (painted);
  cairo_surface_destroy (read);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  for (guint i = 0; i < ESP_N_EXPORT_FORMATS; i++)
    {
      g_autofree char *path = g_strconcat ("/export/progress/", esp_export_formats[i].title, NULL);

      g_test_add_data_func (path, &esp_export_formats[i], test_progress);
    }
  g_test_add_func ("/export/bands", test_bands);
  return g_test_run ();
}
