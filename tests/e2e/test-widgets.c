/* The widgets by themselves: defaults, notifications, and that each is freed. */
#include "camera.h"
#include "controls.h"
#include "driver.h"
#include "form.h"
#include "markdown.h"
#include "scene/tree/tree-figure.h"
#include "shell/manual-search.h"
#include "shell/manual.h"
#include "term-entry.h"
#include "timeline.h"
#include "train/catalogue.h"
#include "worker.h"

static void
count (guint *counter)
{
  ++*counter;
}

static GtkWindow *
show (GtkWidget *widget)
{
  GtkWindow *window =
      g_object_new (GTK_TYPE_WINDOW, "child", widget, "default-width", 600, "default-height", 400, NULL);

  gtk_window_present (window);
  esp_drive_until (gtk_window_is_active (window) && gtk_widget_get_width (widget) > 0);
  return window;
}

static void
assert_freed_with (GtkWindow *window)
{
  gpointer child = gtk_window_get_child (window);

  g_object_add_weak_pointer (child, &child);
  gtk_window_destroy (window);
  esp_drive_until (child == NULL);
}

/* Of f(a, g(b, c)), with a step for each node. */
static EspFigure *
make_figure (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("f(a, g(b, c))");
  const EspTree tree = esp_dataset_get_tree (trees, 0);

  return esp_tree_figure_new (&tree, (const EspNodeMark[]){ { 1 }, { 2 }, { 3 }, { 4 }, { 5 } },
                              &(EspTreeStyle){ ESP_ORIENT_DOWN });
}

/* A figure that does not fit is not shrunk below the floor. The camera follows its parts instead. */
static void
test_camera_follows (void)
{
  const EspBox room = { 0, 0, 200, 200 }, far = { 900, 400, 40, 40 };
  EspCamera camera = { 0 };

  esp_camera_frame (&camera, (EspBox){ 0, 0, 1000, 500 }, room, 1, 2);
  g_assert_cmpfloat (camera.now.scale, ==, 1);
  g_assert_true (esp_camera_is_cropping (&camera));
  g_assert_false (esp_box_meets (esp_transform_box (camera.goal, far), room));
  esp_camera_reveal (&camera, far);
  g_assert_cmpfloat (camera.goal.scale, ==, 1);
  g_assert_true (esp_box_holds (room, esp_transform_point (camera.goal, esp_box_at (far, 1, 1))));
  esp_camera_fit (&camera);
  g_assert_cmpfloat (camera.goal.scale, ==, 0.2);
  esp_camera_fit (&camera);
  g_assert_cmpfloat (camera.goal.scale, ==, 1);
}

static void
test_camera (void)
{
  const EspPoint anchor = { 130, 90 };
  EspCamera camera = { 0 };

  esp_camera_frame (&camera, (EspBox){ -500, 0, 1000, 500 }, (EspBox){ 0, 0, 200, 200 }, 0, 2);
  g_assert_cmpfloat_with_epsilon (camera.now.scale, 0.2, 1e-12);

  const EspPoint held = esp_transform_point (esp_transform_invert (camera.now), anchor);
  esp_camera_zoom (&camera, 5, anchor);
  while (esp_camera_advance (&camera, 0.016))
    g_assert_cmpfloat_with_epsilon (esp_transform_point (camera.now, held).x, anchor.x, 1e-6);
  g_assert_cmpfloat_with_epsilon (camera.now.scale, 1, 1e-12);

  esp_camera_pan (&camera, (EspPoint){ 1e9, -1e9 });
  g_assert_true (esp_box_meets (esp_transform_box (camera.goal, camera.content), camera.room));
  esp_camera_zoom (&camera, 1e-9, anchor);
  g_assert_false (camera.moved);

  esp_camera_frame (&camera, (EspBox){ 0 }, (EspBox){ 0, 0, -5, 0 }, 0, 2);
  g_assert_cmpfloat (camera.goal.scale, >, 0);
}

static void
test_canvas (void)
{
  EspCanvas *canvas = ESP_CANVAS (esp_canvas_new ());
  g_autoptr (EspFigure) figure = make_figure ();
  GtkWindow *window = show (GTK_WIDGET (canvas));
  guint n_selections = 0;

  g_assert_null (esp_canvas_get_figure (canvas));
  esp_canvas_set_figure (canvas, figure);
  g_assert_cmpfloat (esp_canvas_get_view (canvas).time, ==, 5);
  g_signal_connect_swapped (canvas, "selected", G_CALLBACK (count), &n_selections);
  esp_canvas_set_selected (canvas, (EspRef){ ESP_REF_NODE, 0 });
  g_assert_cmpuint (n_selections, ==, 0);

  esp_drive_click_at (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, 1 }), 1);
  esp_drive_keys ("Right Up");
  g_assert_cmpuint (esp_canvas_get_view (canvas).selected.node, ==, 3);
  g_assert_cmpuint (n_selections, ==, 3);

  const EspTransform fitted = esp_canvas_get_transform (canvas);
  esp_drive_drag (GTK_WIDGET (canvas), (EspPoint){ 20, 20 }, (EspPoint){ 60, 30 });
  g_assert_cmpfloat_with_epsilon (esp_canvas_get_transform (canvas).offset.x, fitted.offset.x + 40, 1e-6);
  g_assert_cmpuint (n_selections, ==, 3);
  esp_drive_keys ("plus");
  g_assert_cmpfloat (esp_canvas_get_view (canvas).scale, >, fitted.scale);
  esp_drive_keys ("0");
  g_assert_cmpfloat (esp_canvas_get_transform (canvas).offset.x, ==, fitted.offset.x);
  assert_freed_with (window);
}

static void
note_fraction (EspTimeline *timeline, GParamSpec *spec, gboolean *seen)
{
  *seen |= fmod (esp_timeline_get_time (timeline), 1) != 0;
}

static void
test_timeline (gconstpointer animated)
{
  EspTimeline *timeline = ESP_TIMELINE (esp_timeline_new ());
  g_autoptr (EspFigure) figure = make_figure ();
  GtkWindow *window = show (GTK_WIDGET (timeline));
  gboolean between_steps = FALSE;
  guint n_rests = 0;

  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", GPOINTER_TO_INT (animated), NULL);
  g_assert_false (esp_timeline_step (timeline, 1));
  esp_timeline_set_figure (timeline, figure);
  g_assert_cmpfloat (esp_timeline_get_time (timeline), ==, 5);
  g_assert_false (esp_timeline_step (timeline, 1));

  g_signal_connect_swapped (timeline, "rested", G_CALLBACK (count), &n_rests);
  g_signal_connect (timeline, "notify::time", G_CALLBACK (note_fraction), &between_steps);
  g_assert_true (esp_timeline_step (timeline, -1));
  esp_drive_until (n_rests == 1);
  g_assert_cmpfloat (esp_timeline_get_time (timeline), ==, 4);
  esp_timeline_set_playing (timeline, TRUE);
  esp_drive_until (!esp_timeline_is_playing (timeline));
  g_assert_true (esp_timeline_is_at_end (timeline));
  g_assert_cmpint (between_steps, ==, GPOINTER_TO_INT (animated));
  g_object_set (gtk_settings_get_default (), "gtk-enable-animations", FALSE, NULL);
  assert_freed_with (window);
}

static void
note_change (EspForm *form, const char *key, const char *value, GString *log)
{
  g_string_append_printf (log, "%s=%s ", key, value != NULL ? value : "default");
}

static void
test_form (void)
{
  EspForm *form = ESP_FORM (esp_form_new ());
  g_autoptr (GPtrArray) settings = g_ptr_array_new ();
  g_autoptr (EspSettings) values = esp_test_settings ("rate=0.1");
  g_autoptr (GString) log = g_string_new (NULL);

  g_ptr_array_add (settings, (gpointer) esp_catalogue_find (values, "rate"));
  g_ptr_array_add (settings, (gpointer) &esp_setting_optimizer);
  g_signal_connect (form, "changed", G_CALLBACK (note_change), log);
  esp_form_show (form, settings, values);

  GtkWindow *window = show (GTK_WIDGET (form));
  GtkWidget *rate = esp_form_get_field (form, "rate");
  esp_drive_click (rate);
  esp_drive_keys ("ctrl+a x Return");
  g_assert_true (gtk_widget_has_css_class (rate, "error"));
  esp_drive_keys ("ctrl+a 0 comma 5 Return Return ctrl+a BackSpace Return");
  esp_drive_pick (esp_form_get_field (form, "optimizer"), "Rprop");
  g_assert_cmpstr (log->str, ==, "rate=0.5 rate=default optimizer=rprop ");

  esp_form_show (form, settings, values);
  g_assert_true (esp_form_get_field (form, "rate") == rate);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (rate)), ==, "0.1");
  assert_freed_with (window);
}

static void
test_term_entry (void)
{
  EspTermEntry *entry = ESP_TERM_ENTRY (esp_term_entry_new ());
  GtkWindow *window = show (GTK_WIDGET (entry));
  GtkEditable *text = esp_drive_find_type (GTK_TYPE_ENTRY);
  g_autoptr (EspDataset) same = esp_test_read ("f(a,b)");
  guint n_typed = 0;

  g_signal_connect_swapped (entry, "typed", G_CALLBACK (count), &n_typed);
  gtk_editable_set_text (text, "ü(a, b))");
  g_assert_nonnull (esp_term_entry_get_mistake (entry));

  g_autofree char *marks = pango_attr_list_to_string (gtk_entry_get_attributes (GTK_ENTRY (text)));
  g_assert_true (g_str_has_prefix (marks, "8 9 "));
  gtk_editable_set_text (text, "f( a,b )");
  esp_term_entry_set_tree (entry, same);
  g_assert_cmpstr (gtk_editable_get_text (text), ==, "f( a,b )");
  g_assert_null (esp_term_entry_get_mistake (entry));
  g_assert_cmpuint (n_typed, ==, 1);
  assert_freed_with (window);
}

static void
work (gpointer job, EspProgress *progress)
{
  while (g_str_equal (job, "endless") && !esp_progress_is_cancelled (progress))
    g_usleep (100);
}

static void
done (gpointer job, gpointer log)
{
  g_string_append (log, job);
}

/* Ignores its progress, and ends only when the test lets it. */
static void
work_until_released (gpointer released, EspProgress *progress)
{
  while (!g_atomic_int_get ((int *) released))
    g_usleep (100);
}

static void
mark_written (gpointer written, EspProgress *progress)
{
  *(gboolean *) written = !esp_progress_is_cancelled (progress);
}

static void
test_worker_never_waits (void)
{
  static const EspJobKind stubborn = { work_until_released, done },
                          writing = { mark_written, done, .must_finish = TRUE };
  g_autoptr (GString) log = g_string_new (NULL);
  EspWorker *worker = esp_worker_new (log);
  gboolean first = FALSE, second = FALSE;
  int released = FALSE;

  esp_worker_submit (worker, &stubborn, &released);
  esp_worker_submit (worker, &writing, &first);
  esp_worker_submit (worker, &writing, &second);
  esp_worker_free (worker);
  g_assert_true (esp_workers_have_abandoned_jobs ());

  g_atomic_int_set (&released, TRUE);
  esp_drive_until (!esp_workers_have_abandoned_jobs ());
  g_assert_true (first && second);
  g_assert_cmpuint (log->len, ==, 0);
}

static void
test_worker (void)
{
  static const EspJobKind kind = { work, done, g_free };
  g_autoptr (GString) log = g_string_new (NULL);
  EspWorker *worker = esp_worker_new (log);
  const char *const jobs[] = { "a", "b", "c" };

  for (gsize i = 0; i < G_N_ELEMENTS (jobs); i++)
    esp_worker_submit (worker, &kind, g_strdup (jobs[i]));
  esp_drive_until (!esp_worker_is_busy (worker));
  esp_worker_submit (worker, &kind, g_strdup ("endless"));
  esp_worker_cancel (worker);
  esp_worker_submit (worker, &kind, g_strdup ("d"));
  esp_drive_until (!esp_worker_is_busy (worker));
  esp_worker_submit (worker, &kind, g_strdup ("endless"));
  esp_worker_free (worker);
  esp_drive_until (!esp_workers_have_abandoned_jobs ());
  g_assert_cmpstr (log->str, ==, "acd");
}

static void
assert_built_in (const char *name)
{
  g_autofree char *path = g_build_path ("/", ESP_MANUAL_FOLDER, name, NULL);

  if (!g_resources_get_info (path, 0, NULL, NULL, NULL))
    g_test_fail_printf ("%s is not in the manual", name);
}

static void
test_manual (void)
{
  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "..", "docs", NULL);
  g_autoptr (GDir) docs = g_dir_open (folder, 0, NULL);
  g_autoptr (GRegex) link = g_regex_new ("\\]\\(([\\w./-]+)[#)]", 0, 0, NULL);

  for (const char *const *name = esp_manual_pages; *name != NULL; name++)
    assert_built_in (*name);
  for (const char *name; (name = g_dir_read_name (docs)) != NULL;)
    {
      g_autofree char *path = g_build_filename (folder, name, NULL), *text = NULL;
      g_autoptr (GMatchInfo) match = NULL;

      if (!g_file_get_contents (path, &text, NULL, NULL) || !g_str_has_suffix (name, ".md"))
        continue;
      if (!g_strv_contains (esp_manual_pages, name))
        g_test_fail_printf ("%s is not in the contents", name);
      for (g_regex_match (link, text, 0, &match); g_match_info_matches (match);
           g_match_info_next (match, NULL))
        {
          g_autofree char *target = g_match_info_fetch (match, 1);

          assert_built_in (target);
        }
      g_object_unref (g_object_ref_sink (esp_markdown_new (text, ESP_MANUAL_FOLDER)));
    }
}

static guint
rate (const char *query, const char *text)
{
  g_autoptr (EspManualSearch) search = esp_manual_search_new (
      query,
      "| Here | Elsewhere | Meaning |\n|---|---|---|\n| code | embedding, hidden state | A vector |\n");

  return esp_manual_search_rate (search, text);
}

static void
test_manual_search (void)
{
  g_assert_cmpuint (rate ("Embeddings", "The codes are short."), ==, 1);
  g_assert_cmpuint (rate ("code", "a hidden\nstate"), ==, 1);
  g_assert_cmpuint (rate ("embedding", "An encoder, or a coder."), ==, 0);
  g_assert_cmpuint (rate ("embedding", "an embedding"), >, rate ("embedding", "a code, a code"));
  g_assert_cmpuint (rate ("f(a, [", "as in f(a, [b"), >, 0);

  GtkWindow *window = esp_manual_show (NULL, NULL);
  esp_drive_until (gtk_window_is_active (window));
  esp_drive_find ("Installing");
  esp_drive_type ("ablation");
  esp_drive_find ("Also found as: silence, ablate, lesion");
  esp_drive_find ("The views");
  g_assert_null (esp_drive_look ("Installing"));
  esp_drive_press ("The views");
  esp_drive_shoot ("help-search");
  esp_drive_keys ("ctrl+f");
  esp_drive_type ("zzz");
  esp_drive_find ("No page has these words. The manual is in English.");
  esp_drive_keys ("Escape");
  esp_drive_find ("Installing");
  assert_freed_with (window);
}

/* An icon as large as this is not among those that GTK keeps alive itself. */
static gpointer
look_up_large_icon (const char *name)
{
  return gtk_icon_theme_lookup_icon (gtk_icon_theme_get_for_display (gdk_display_get_default ()), name, NULL,
                                     200, 1, GTK_TEXT_DIR_LTR, 0);
}

static gpointer
release (gpointer object)
{
  g_object_unref (object);
  return NULL;
}

static void
test_only_main_thread_frees_icons (void)
{
  gpointer kept = look_up_large_icon ("esp-tree-symbolic"), freed = look_up_large_icon ("esp-dice-symbolic");

  g_object_add_weak_pointer (freed, &freed);
  release (freed);
  g_assert_null (freed);

  g_object_add_weak_pointer (kept, &kept);
  g_thread_join (g_thread_new ("loader", release, kept));
  g_assert_nonnull (kept);

  g_autoptr (GtkIconPaintable) again = look_up_large_icon ("esp-tree-symbolic");
  g_assert_true (again == kept);
  g_clear_weak_pointer (&kept);

  /* This empties the cache. LeakSanitizer then checks that the icon still has an owner. */
  gtk_icon_theme_add_resource_path (gtk_icon_theme_get_for_display (gdk_display_get_default ()), "/no/icons");
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/widgets/camera", test_camera);
  g_test_add_func ("/widgets/camera-follows", test_camera_follows);
  g_test_add_func ("/widgets/canvas", test_canvas);
  g_test_add_data_func ("/widgets/timeline/animated", GINT_TO_POINTER (TRUE), test_timeline);
  g_test_add_data_func ("/widgets/timeline/still", GINT_TO_POINTER (FALSE), test_timeline);
  g_test_add_func ("/widgets/form", test_form);
  g_test_add_func ("/widgets/term-entry", test_term_entry);
  g_test_add_func ("/widgets/worker", test_worker);
  g_test_add_func ("/widgets/worker-never-waits", test_worker_never_waits);
  g_test_add_func ("/widgets/manual", test_manual);
  g_test_add_func ("/widgets/manual-search", test_manual_search);
  g_test_add_func ("/widgets/only-main-thread-frees-icons", test_only_main_thread_frees_icons);
  return g_test_run ();
}
