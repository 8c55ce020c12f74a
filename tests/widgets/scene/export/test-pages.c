/* Seeded properties of every view, on pages of every shape. */
#include "scene/core/paint.h"
#include "scene/export/sheet.h"
#include "scene/views.h"
#include "support.h"
#include "tasks/task.h"
#include "train/run.h"
#include "trees.h"

#define N_TRIALS 6

typedef struct
{
  const char *name, *task, *settings;
  const char *text; /* (nullable): the data */
} Case;

/* Without a task or a text, the trees are random ones with awkward labels. */
static const Case cases[] = {
  { "formulas", "boolean", "model=folding dim=2 hold-valid=0.2" },
  { "numbers", "arithmetic", "model=folding dim=12 hidden=5 head-hidden=3" },
  { "sentences", "grammar", "model=tree-lstm dim=3" },
  { "sequences", "parity", "model=folding dim=3" },
  { "series", "wave", "dim=3 hold-test=0.2" },
  { "rewriting", "mirror", "dim=4 decoder-dim=4" },
  { "memory", "boolean", "model=lraam dim=5" },
  { "holograms", "random", "model=hrr dim=64" },
  { "products", "random", "model=tensor" },
  { "drawings", "drawings", "dim=4" },
  { "awkward", NULL, "model=folding dim=4" },
  { "molecules", NULL, "dim=4",
    "smiles,value\nCC(=O)Oc1ccccc1C(=O)O,1.2\nCCO,-0.3\nCN1CCCC1c1cccnc1,0.7\nClCCl,2.5\n" },
};

static EspDataset *
make_data (const Case *self)
{
  if (self->text != NULL)
    return esp_test_read (self->text);
  if (self->task == NULL)
    return esp_test_random_trees (1, 30, ESP_TEST_AWKWARD | ESP_TEST_NILS | ESP_TEST_TARGETS);

  const EspTask *task = esp_task_find (self->task, NULL);
  EspRequest request = task->defaults;
  request.count = 30;
  request.max_height = CLAMP (5, request.min_height, request.max_height);
  return esp_task_generate (task, &request, NULL);
}

static EspSnapshot *
train (const Case *self, const EspDataset *data)
{
  g_autofree char *settings = g_strconcat (self->settings, " epochs=3 threads=1", NULL);
  g_autoptr (EspProblem) problem = esp_test_problem (data, settings);
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);

  return esp_run_to_end (start, NULL, NULL, NULL);
}

static double
sometimes (GRand *random, double low, double high)
{
  return g_rand_boolean (random) ? round (g_rand_double_range (random, low, high)) : 0;
}

static EspExportOptions
draw_page (GRand *random)
{
  EspExportOptions page = { .palette = g_rand_boolean (random) ? &esp_palette_light : &esp_palette_grey };

  page.width = sometimes (random, 30, 260);
  page.height = g_rand_boolean (random) ? sometimes (random, 30, 200) : 0;
  page.type_size = sometimes (random, 6, 18);
  page.zoom = sometimes (random, 1, 6);
  page.tight = g_rand_boolean (random);
  page.animated = g_rand_boolean (random);
  return page;
}

static EspViewOptions
draw_options (GRand *random)
{
  EspViewOptions options = { 0 };

  options.tree.orientation = g_rand_int_range (random, 0, 3);
  options.tree.shows_nils = g_rand_boolean (random);
  options.tree.max_depth = (guint) sometimes (random, 1, 4);
  options.log = g_rand_boolean (random);
  options.color_by = g_rand_int_range (random, 0, 4);
  options.hinton = g_rand_boolean (random);
  return options;
}

static gboolean
overlap (EspBox a, EspBox b)
{
  return esp_box_meets (esp_box_grow (a, -1e-6), b);
}

/* From the top of capitals to the foot of descenders: a line's box has room above and below these. */
static EspBox
glyphs_of (const EspItem *item)
{
  const double height = 0.95 * item->type.size;
  const EspPoint centre = esp_box_centre (item->box);

  return item->type.upward ? esp_box_around (centre, height, item->box.height)
                           : esp_box_around (centre, item->box.width, height);
}

static void
check_labels_apart (const EspScene *scene, const char *what)
{
  for (guint i = 0; i < scene->items->len; i++)
    for (guint j = 0; j < i && esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT; j++)
      {
        const EspItem *a = esp_scene_get_item (scene, i), *b = esp_scene_get_item (scene, j);

        /* A copy that has opened up lies on top of the picture. */
        if (b->kind == ESP_ITEM_TEXT && g_str_equal (a->group, "opened") == g_str_equal (b->group, "opened")
            && overlap (glyphs_of (a), glyphs_of (b)))
          {
            g_test_message ("%s: “%s” overlaps “%s”", what, a->text, b->text);
            g_test_fail ();
            return;
          }
      }
}

/* Nodes that are collapsed away share the box of what hides them. */
static void
check_nodes_apart (const EspFigure *figure, EspRefKind kind, guint n_nodes, const char *what)
{
  EspBox a, b;

  for (guint i = 0; i < n_nodes && figure->kind->locate != NULL && !figure->elastic; i++)
    for (guint j = 0; j < i && figure->kind->locate (figure, (EspRef){ kind, i }, &a); j++)
      if (figure->kind->locate (figure, (EspRef){ kind, j }, &b) && overlap (a, b)
          && (a.x != b.x || a.y != b.y))
        {
          g_test_message ("%s: nodes %u and %u overlap", what, i, j);
          g_test_fail ();
          return;
        }
}

/* Cairo's record of the ink judges this, not the boxes by which the sheet was measured. */
static void
check_on_page (const EspSheet *sheet, const EspScene *scene, const char *what)
{
  const double zoom = 4 / sheet->transform.scale, slack = 1.5;
  const EspBox page = { 0, 0, sheet->width * zoom, sheet->height * zoom };
  cairo_surface_t *record = cairo_recording_surface_create (
      CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){ -2000, -2000, page.width + 4000, page.height + 4000 });
  cairo_t *cr = cairo_create (record);
  EspBox ink;

  esp_paint (cr, scene,
             (EspTransform){ 4, { sheet->transform.offset.x * zoom, sheet->transform.offset.y * zoom } }, 1);
  g_assert_cmpint (cairo_status (cr), ==, CAIRO_STATUS_SUCCESS);
  cairo_destroy (cr);
  cairo_recording_surface_ink_extents (record, &ink.x, &ink.y, &ink.width, &ink.height);
  cairo_surface_destroy (record);
  g_assert_cmpfloat (ink.width, >, 0);

  const double margins[] = { ink.x, ink.y, page.width - ink.x - ink.width, page.height - ink.y - ink.height };
  for (guint side = 0; side < 4; side++)
    if (margins[side] < -slack
        || (sheet->options.tight && !sheet->options.animated && margins[side] > 4 * ESP_TYPE_SIZE))
      {
        g_test_message ("%s: margin %u is %.1f units", what, side, margins[side] / 4);
        g_test_fail ();
      }
}

static void
check_size (const EspSheet *sheet, const EspExportOptions *page)
{
  const double width = sheet->width * 25.4 / 72, height = sheet->height * 25.4 / 72;

  g_assert_true (page->width == 0
                 || (page->tight ? width <= page->width + 1e-6 : fabs (width - page->width) < 1e-6));
  g_assert_true (page->height == 0
                 || (page->tight ? height <= page->height + 1e-6 : fabs (height - page->height) < 1e-6));
  if (page->type_size > 0 && !sheet->shrunk)
    g_assert_cmpfloat_with_epsilon (esp_sheet_get_type_size (sheet), page->type_size, 0.01 * page->type_size);
  g_assert_true (!sheet->shrunk || page->width > 0 || page->height > 0);
}

static void
check_view (const EspViewKind *view, const EspSubject *subject, guint seed)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (seed);
  g_autoptr (GError) error = NULL;
  const EspViewOptions options = draw_options (random);
  const EspExportOptions page = draw_page (random);
  g_autoptr (EspFigure) figure = esp_view_build (view, subject, &options, &error);
  g_autoptr (EspSheet) sheet = figure != NULL ? esp_sheet_new (figure, &page, &error) : NULL;

  g_assert_no_error (error);

  const double moment = g_rand_double_range (random, 0, sheet->n_pages - 1);
  g_autofree char *what = g_strdup_printf ("%s, seed %u", view->name, seed);
  g_autoptr (EspScene) still = esp_sheet_draw (sheet, round (moment)),
                       moving = esp_sheet_draw (sheet, moment);

  check_size (sheet, &page);
  if (page.zoom > 1 && figure->kind->fit != NULL && (page.width == 0 || page.width >= 84)
      && (page.height == 0 || page.height >= 60))
    g_assert_cmpfloat (sheet->smallest_type, >=, 0.99 * esp_export_options_get_least_type (&page));
  check_labels_apart (still, what);
  check_on_page (sheet, still, what);
  if (sheet->options.animated)
    check_on_page (sheet, moving, what);
  if (subject->trace != NULL)
    check_nodes_apart (sheet->figure, ESP_REF_NODE, subject->trace->tree.n_nodes, what);
  if (subject->decoding != NULL)
    check_nodes_apart (sheet->figure, ESP_REF_DECODED, 64, what);
}

static GHashTable *seen;

static void
test_case (gconstpointer data)
{
  g_autoptr (EspDataset) trees = make_data (data);
  g_autoptr (EspSnapshot) snapshot = train (data, trees);

  for (guint trial = 0; trial < N_TRIALS * (g_test_thorough () ? 20 : 1); trial++)
    {
      const EspTree tree = esp_dataset_get_tree (trees, trial * 7 % trees->n_trees);
      g_autoptr (EspDataset) one = esp_tree_extract (&tree, esp_tree_root (&tree));
      g_autoptr (EspSubject) subject = esp_subject_new (one, snapshot, NULL, NULL);
      g_autoptr (EspSubject) bare = esp_subject_new (one, NULL, NULL, NULL);
      const guint seed = 1000 * (guint) ((const Case *) data - cases) + trial;

      check_view (esp_view_find ("tree", NULL), bare, seed);
      for (const EspViewKind *view = esp_views; view->name != NULL; view++)
        if (esp_view_applies (view, snapshot->problem))
          {
            check_view (view, subject, seed);
            g_hash_table_add (seen, (gpointer) view);
          }
    }
}

static void
test_every_view_was_seen (void)
{
  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    if (!g_hash_table_contains (seen, view))
      g_test_fail_printf ("no case has the view %s", view->name);
}

int
main (int argc, char **argv)
{
  g_autoptr (GHashTable) views = seen = g_hash_table_new (NULL, NULL);

  esp_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autofree char *path = g_strconcat ("/pages/", cases[i].name, NULL);

      g_test_add_data_func (path, &cases[i], test_case);
    }
  g_test_add_func ("/pages/every-view-was-seen", test_every_view_was_seen);
  return g_test_run ();
}
