/* The Data page, the import dialog, the tree editor and recovery. */
#include <gtksourceview/gtksource.h>
#include <signal.h>

#include "compare/folds.h"
#include "controls.h"
#include "driver.h"
#include "form.h"
#include "shell/locker.h"
#include "shell/recovery.h"
#include "trees.h"

/* The last tree contradicts the two before it, so a network gets that one wrong. */
#define TABLE "tree,target\n\"f(a, b)\",yes\ng(g(a)),no\nh(c),no\nh(c),no\nh(c),yes\n"

static EspSession *session;

static char *
write_file (const char *name, const char *contents)
{
  char *path = g_build_filename (g_get_home_dir (), name, NULL);

  g_assert_true (contents == NULL || g_file_set_contents (path, contents, -1, NULL));
  return path;
}

static EspWindow *
open_window (void)
{
  EspWindow *window = esp_drive_open ();

  session = esp_window_get_session (window);
  return window;
}

static EspWindow *
open_table (EspOpenFlags flags)
{
  EspWindow *window = open_window ();
  g_autoptr (EspProject) project = esp_project_new ();

  project->data.sets[ESP_TRAIN] = esp_test_read (TABLE);
  esp_settings_set (project->view, "pace", "0");
  esp_session_open (session, project, "table", NULL, flags);
  esp_drive_press ("Data");
  return window;
}

static const EspDataset *
get_trees (EspSet set)
{
  return esp_session_get_data (session)->sets[set];
}

static void
await_dialog (gboolean shown, EspWindow *window)
{
  esp_drive_until (gtk_window_is_active (GTK_WINDOW (window)) != shown);
  esp_drive_rest (150);
}

static GtkWidget *
find_cell (EspWindow *window, const char *text)
{
  g_autoptr (GPtrArray) cells = esp_widget_find_all (GTK_WIDGET (window), GTK_TYPE_INSCRIPTION);

  for (guint i = 0; i < cells->len; i++)
    if (gtk_widget_get_mapped (cells->pdata[i]) && gtk_widget_get_width (cells->pdata[i]) > 0
        && g_strcmp0 (gtk_inscription_get_text (cells->pdata[i]), text) == 0)
      return cells->pdata[i];
  return NULL;
}

static void
assert_saves (const char *item, const char *beginning)
{
  g_autofree char *path = write_file (item, NULL), *text = NULL;

  esp_drive_press ("Write trees, predictions, codes or curves to a file");
  esp_drive_press (item);
  esp_drive_choose_file (path);
  esp_drive_until (g_file_get_contents (path, &text, NULL, NULL));
  text[MIN (strlen (text), strlen (beginning))] = '\0';
  g_assert_cmpstr (text, ==, beginning);
}

static void
test_list (void)
{
  EspWindow *window = open_table (ESP_OPEN_TRAIN);
  guint index;

  esp_drive_until (esp_session_get_snapshot (session) != NULL && !esp_session_is_running (session));
  esp_drive_find ("5 trees, 1 wrong");
  esp_drive_shoot ("data");

  GtkRequisition least;
  gtk_widget_get_preferred_size (GTK_WIDGET (window), &least, NULL);
  g_assert_true (least.width <= 1024 && least.height <= 768);

  EspCanvas *matrix = esp_panel_get_canvas (
      ESP_PANEL (gtk_widget_get_ancestor (esp_drive_find ("Confusion Matrix"), ESP_TYPE_PANEL)));
  esp_drive_click_at (GTK_WIDGET (matrix), esp_drive_locate (matrix, (EspRef){ ESP_REF_ITEM }), 1);
  esp_drive_find ("3 of 5 trees");
  esp_drive_press ("Target “no”, predicted “no”");
  esp_drive_find ("5 trees, 1 wrong");

  esp_drive_press ("Size");

  esp_drive_keys ("ctrl+f");
  esp_drive_type ("yes");
  esp_drive_find ("2 of 5 trees, 1 wrong");
  assert_saves ("Table with tabs (TSV)", "term\tclass\nh(c)\tyes\nf(a, b)\tyes\n");
  assert_saves ("Predictions",
                "set,index,tree,target,prediction,error,probability\ntrain,1,\"f(a, b)\",yes,yes,0,");

  esp_drive_press ("Wrong Ones Only");
  esp_drive_find ("1 of 5 trees, 1 wrong");
  esp_drive_click (find_cell (window, "h(c)"));
  g_assert_cmpstr (esp_session_get_view (session, "page"), ==, "workbench");
  g_assert_true (esp_session_get_example (session, &(EspSet){ 0 }, &index));
  g_assert_cmpuint (index, ==, 4);
  esp_drive_close (window);
}

static void
test_split (void)
{
  EspWindow *window = open_table (0);
  EspForm *form = esp_drive_find_type (ESP_TYPE_FORM);
  g_autofree char *tests = write_file ("tests.tsv", "f(a, b)\tyes\ng(g(a))\tyes\n");
  g_autoptr (EspSettings) five = esp_test_settings ("folds=5");
  g_autoptr (EspFolds) folds = esp_folds_run (esp_session_get_data (session), five, 5, NULL, NULL);
  g_autofree char *score = esp_metric_format_spread (ESP_METRIC_ACCURACY, esp_folds_get_score (folds));
  g_autofree char *figure = g_strconcat ("Accuracy on unseen trees: ", score, NULL);

  esp_drive_press ("Cross-Validate 5 Folds");
  esp_drive_find (figure);

  esp_drive_pick (esp_form_get_field (form, "split"), "The highest");
  esp_drive_click (esp_form_get_field (form, "hold-valid"));
  esp_drive_keys ("ctrl+a 1 Return");
  esp_drive_find ("Held out");

  g_autofree char *outdated = g_strconcat (figure, "\nThe settings have changed since.", NULL);
  esp_drive_find (outdated);
  esp_drive_shoot ("cross-validation");
  esp_drive_click (gtk_widget_get_next_sibling (gtk_widget_get_next_sibling (esp_drive_find ("All"))));
  esp_drive_until (find_cell (window, "g(g(a))") != NULL && find_cell (window, "h(c)") == NULL);

  esp_drive_press ("Take the test trees from a file");
  esp_drive_choose_file (tests);
  esp_drive_find ("Terms: 2 trees up to height 3, with 1 class");
  esp_drive_press ("Take the trees as they are shown");
  esp_test_assert_trees (get_trees (ESP_TEST), "f(a, b) => yes\ng(g(a)) => yes");
  esp_drive_press ("Take this file out of the project");
  g_assert_null (get_trees (ESP_TEST));

  g_autofree char *vectors = write_file ("glove.txt", "a 0.5 1\nzebra 2 2\nc -1 0\n");
  esp_drive_press ("Take starting vectors from a GloVe or word2vec text file");
  esp_drive_choose_file (vectors);
  esp_drive_press ("Take the trees as they are shown");
  esp_drive_find ("For 2 of 6 symbols");
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  g_assert_cmpstr (esp_settings_get (esp_session_get_settings (session), "embed"), ==, "2");
  esp_drive_close (window);
}

static void
test_import (void)
{
  EspWindow *window = open_window ();
  g_autofree char *path =
      write_file ("week 3.csv", "name;tree;guess;score\r\nx;f(\xE9, b);1;0,5\r\ny;g(a);2;-1,25\r\n");

  esp_drive_keys ("ctrl+o");
  esp_drive_choose_file (path);
  esp_drive_find ("Line 2: this is not UTF-8 text. Choose the file’s encoding above.");
  esp_drive_pick (esp_drive_find ("How the file stores letters such as é"), "Western (Windows-1252)");
  esp_drive_find ("No Target");
  g_assert_null (esp_drive_look ("Take the trees as they are shown"));
  esp_drive_shoot ("import-doubt");
  esp_drive_pick (esp_drive_find ("What column 4 holds"), "Target");
  esp_drive_find ("Take the trees as they are shown");
  esp_drive_shoot ("import");
  esp_drive_press ("Take the trees as they are shown");
  esp_test_assert_trees (get_trees (ESP_TRAIN), "f(é, b) => 0.5\ng(a) => -1.25");

  await_dialog (FALSE, window);
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), "(S (N x))\n(S (N y)\n");
  esp_drive_press ("Data");
  esp_drive_keys ("ctrl+v");
  esp_drive_find ("Line 2: this “(” is never closed.");
  esp_drive_shoot ("import-mistake");
  esp_drive_press ("Cancel");
  await_dialog (FALSE, window);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), "p & q\t3\n");
  esp_drive_keys ("ctrl+v");
  await_dialog (TRUE, window);
  esp_drive_find ("Take the trees as they are shown");
  esp_drive_keys ("Return");
  esp_test_assert_trees (get_trees (ESP_TRAIN), "f(é, b) => 0.5\ng(a) => -1.25\n&(p, q) => 3");
  esp_drive_close (window);
}

static void
assert_text (const char *expected)
{
  g_autofree char *text = NULL;

  g_object_get (gtk_text_view_get_buffer (esp_drive_find_type (GTK_SOURCE_TYPE_VIEW)), "text", &text, NULL);
  g_assert_cmpstr (text, ==, expected);
}

static void
test_editor (void)
{
  EspWindow *window = open_table (0);

  esp_drive_press ("New Tree…");
  await_dialog (TRUE, window);

  EspCanvas *canvas = esp_drive_find_type (ESP_TYPE_CANVAS);
  esp_drive_keys ("plus Return ctrl+Down 0 Return ctrl+Right x y Return");
  assert_text ("+(0, xy)");
  esp_drive_press ("Add Parent");
  esp_drive_press ("g");
  assert_text ("+(0, g(xy))");
  esp_drive_keys ("alt+Left");
  assert_text ("+(g(xy), 0)");

  esp_drive_drag (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, 2 }),
                  esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, 1 }));
  assert_text ("+(g(xy, 0))");
  esp_drive_keys ("Delete");
  assert_text ("+(g(xy))");
  esp_drive_keys ("ctrl+z ctrl+z");
  assert_text ("+(g(xy), 0)");

  esp_drive_press ("What the network should answer; leave it empty for no target");
  esp_drive_type ("no");
  esp_drive_press ("Type the tree, such as and(1, not(0))");
  esp_drive_keys ("ctrl+a");
  esp_drive_type ("f(a, h(c & b)");
  g_assert_null (esp_drive_look ("Add"));
  esp_drive_shoot ("editor-mistake");
  esp_drive_type (")");
  esp_drive_click_at (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_NODE, 0 }), 2);
  esp_drive_find ("The node’s symbol; values follow in braces, as in f{0.5}");
  esp_drive_shoot ("editor");
  esp_drive_keys ("z Return");
  assert_text ("f(z, h(&(c, b)))");

  esp_drive_press ("Cancel");
  esp_drive_press ("Keep Editing");
  esp_drive_press ("Add");
  await_dialog (FALSE, window);
  esp_test_assert_trees (esp_session_get_tree (session), "f(z, h(&(c, b))) => no");
  esp_drive_until (find_cell (window, "f(z, h(&(c, b)))") != NULL);

  esp_drive_press ("Delete this tree (Delete)");
  esp_drive_until (find_cell (window, "f(a, b)") == NULL);
  g_assert_cmpuint (get_trees (ESP_TRAIN)->n_trees, ==, 5);
  esp_drive_keys ("ctrl+z ctrl+z");

  g_autoptr (EspDataset) original = esp_test_read (TABLE);
  esp_test_assert_same_trees (get_trees (ESP_TRAIN), original);
  esp_drive_close (window);
}

/* From nothing to a second tree, with a point of the scatter plot leading to it. */
static void
test_by_hand (void)
{
  EspWindow *window = open_window ();

  esp_drive_keys ("ctrl+n");
  esp_drive_press ("What the network should answer; leave it empty for no target");
  esp_drive_type ("1,5");
  esp_drive_keys ("ctrl+Return");
  esp_drive_press ("New Tree…");
  esp_drive_press ("What the network should answer; leave it empty for no target");
  esp_drive_type ("many");
  esp_drive_find ("the other targets are numbers, but “many” is not");
  esp_drive_keys ("ctrl+a 7 ctrl+Return");
  esp_test_assert_trees (get_trees (ESP_TRAIN), "p(a, q(b)) => 1.5\na => 7");
  await_dialog (FALSE, window);
  esp_drive_until (find_cell (window, "7") != NULL);

  EspCanvas *plot = esp_panel_get_canvas (
      ESP_PANEL (gtk_widget_get_ancestor (esp_drive_find ("Predicted Against True"), ESP_TYPE_PANEL)));
  const EspPoint point = esp_drive_locate (plot, (EspRef){ ESP_REF_POINT, .bank = 1 });
  esp_drive_click_at (GTK_WIDGET (plot), point, 2);
  g_assert_cmpstr (esp_session_get_view (session, "page"), ==, "workbench");
  esp_test_assert_trees (esp_session_get_tree (session), "p(a, q(b)) => 1.5");
  esp_drive_close (window);
}

static gboolean
has_copy (void)
{
  g_autofree char *root = g_build_filename (g_get_user_state_dir (), "espalier", "recovery", NULL);
  g_autoptr (GDir) lockers = g_dir_open (root, 0, NULL);
  const char *name = lockers != NULL ? g_dir_read_name (lockers) : NULL;
  g_autofree char *copy = g_build_filename (root, name, "work.espalier", NULL);

  return name != NULL && g_file_test (copy, G_FILE_TEST_EXISTS);
}

/* The real program trains on a file, and is killed. */
static void
test_recovery (void)
{
  g_autofree char *path = write_file ("mine.csv", TABLE);

  /* A program that starts asks what is on the clipboards, and GTK 4.8 leaks its answer. */
  gdk_clipboard_set_content (gdk_display_get_clipboard (gdk_display_get_default ()), NULL);
  gdk_clipboard_set_content (gdk_display_get_primary_clipboard (gdk_display_get_default ()), NULL);
  gdk_display_sync (gdk_display_get_default ());

  g_autoptr (GSubprocess) program =
      g_subprocess_new (G_SUBPROCESS_FLAGS_NONE, NULL, g_getenv ("ESPALIER"), path, NULL);
  esp_drive_until (has_copy ());
  g_assert_null (esp_locker_find_left ());
  g_subprocess_send_signal (program, SIGKILL);
  g_subprocess_wait (program, NULL, NULL);

  EspWindow *window = open_window ();
  esp_recovery_watch (window);
  esp_drive_press ("Later");
  esp_drive_close (window);
  g_assert_true (has_copy ());

  window = open_window ();
  esp_recovery_watch (window);
  esp_drive_shoot ("recovery");
  esp_drive_press ("Recover");
  esp_drive_until (esp_session_has_data (session));
  g_assert_cmpstr (esp_session_get_title (session), ==, "mine.csv");
  g_assert_cmpuint (get_trees (ESP_TRAIN)->n_trees, ==, 5);
  g_assert_cmpuint (esp_session_get_snapshot (session)->epoch, >, 0);
  g_assert_true (esp_session_is_modified (session) && has_copy ());
  esp_drive_close (window);
  g_assert_false (has_copy ());
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/data/list", test_list);
  g_test_add_func ("/data/split", test_split);
  g_test_add_func ("/data/import", test_import);
  g_test_add_func ("/data/editor", test_editor);
  g_test_add_func ("/data/by-hand", test_by_hand);
  g_test_add_func ("/data/recovery", test_recovery);
  return g_test_run ();
}
