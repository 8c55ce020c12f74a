/* The window must not crash, freeze or lose work. Each test is a way in which it could. */
#include "controls.h"
#include "driver.h"
#include "lessons/player.h"
#include "session/setup.h"
#include "shell/locker.h"
#include "shell/recovery.h"
#include "workbench/workbench.h"
#include "worker.h"

#define IMPORT "Take the trees as they are shown"

static EspWindow *window; /* a weak pointer */
static EspSession *session;

static void
open_window (void)
{
  g_set_weak_pointer (&window, esp_drive_open ());
  session = esp_window_get_session (window);
}

static void
await_status (EspStatus status)
{
  esp_drive_until (esp_session_get_snapshot (session) != NULL
                   && esp_session_get_snapshot (session)->status == status);
}

static void
activate (const char *action)
{
  g_action_group_activate_action (G_ACTION_GROUP (window), action, NULL);
}

/* Trains a project on the command line, and opens it. Returns: (transfer full): its path. */
static char *
open_saved_project (void)
{
  char *path = esp_test_file ("mine.espalier", NULL);

  g_free (esp_test_shell (
      "\"$ESPALIER\" generate boolean --count 40 | \"$ESPALIER\" train - --epochs 2 -o mine.espalier"));
  open_window ();
  esp_window_open_file (window, path);
  await_status (ESP_FINISHED);
  return path;
}

static void
assert_file_has (const char *path, const char *key, const char *value)
{
  g_autoptr (EspProject) project = esp_project_load (path, NULL);

  g_assert_cmpstr (esp_settings_get (project->chosen, key), ==, value);
}

static void
test_discard_in_the_editor (void)
{
  open_window ();
  esp_drive_keys ("ctrl+n");
  esp_drive_until (gtk_window_is_active (GTK_WINDOW (gtk_widget_get_root (esp_drive_find ("Add Child")))));
  esp_drive_keys ("ctrl+Down");
  esp_drive_press ("Cancel");
  esp_drive_press ("Discard");
  esp_drive_until (esp_drive_look ("Add Child") == NULL);
  g_assert_false (esp_session_has_data (session));
  esp_drive_close (window);
}

static void
test_closing_under_a_question (void)
{
  g_autofree char *path = open_saved_project ();

  esp_session_choose (session, "dim", "3");
  gtk_window_close (GTK_WINDOW (window));
  esp_drive_find ("Save Your Work?");
  esp_drive_close (window);
  esp_drive_until (g_list_model_get_n_items (gtk_window_get_toplevels ()) == 0);
}

static void
test_empty_pane (void)
{
  open_window ();
  esp_drive_press ("Holographic codes");

  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  EspCanvas *tree = esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_TREE));
  esp_session_choose (session, "model", "folding");
  esp_drive_until (esp_session_get_trouble (session) != NULL && esp_workbench_get_subject (workbench) != NULL
                   && esp_workbench_get_subject (workbench)->snapshot == NULL
                   && esp_canvas_get_figure (tree) != NULL);
  esp_drive_rest (100);
  esp_drive_click_at (GTK_WIDGET (tree), esp_drive_locate (tree, (EspRef){ ESP_REF_NODE, 0 }), 1);

  for (EspPane pane = ESP_PANE_NETWORK; pane < ESP_N_PANES; pane++)
    {
      EspCanvas *empty = esp_panel_get_canvas (esp_workbench_get_panel (workbench, pane));

      g_assert_null (esp_canvas_get_figure (empty));

      /* The network's pane stays, to say why it is empty. The others take no room. */
      g_assert_cmpint (gtk_widget_get_mapped (GTK_WIDGET (empty)), ==, pane == ESP_PANE_NETWORK);
      if (pane != ESP_PANE_NETWORK)
        continue;
      gtk_widget_grab_focus (GTK_WIDGET (empty));
      esp_drive_keys ("Return Escape plus");
      esp_drive_click_at (GTK_WIDGET (empty), (EspPoint){ 20, 20 }, 2);
    }
  g_assert_cmpint (esp_workbench_get_selected (workbench).kind, ==, ESP_REF_NODE);
  esp_drive_close (window);
}

static void
test_file_changed_elsewhere (void)
{
  g_autofree char *path = open_saved_project (), *copy = esp_test_file ("copy.espalier", NULL);

  /* The window's own saves are no conflict, even if they overlap. */
  activate ("save");
  esp_session_choose (session, "dim", "3");
  activate ("save");
  esp_drive_until (!esp_session_is_modified (session));
  assert_file_has (path, "dim", "3");

  g_free (esp_test_shell ("\"$ESPALIER\" train mine.espalier --epochs 5 -o mine.espalier"));
  esp_session_choose (session, "dim", "4");
  activate ("save");
  esp_drive_find ("The File Has Changed");
  esp_drive_shoot ("file-changed");
  esp_drive_press ("Cancel");
  assert_file_has (path, "epochs", "5");
  g_assert_true (esp_session_is_modified (session));

  activate ("save");
  esp_drive_press ("Save As…");
  esp_drive_choose_file (copy);
  esp_drive_until (!esp_session_is_modified (session));
  assert_file_has (path, "epochs", "5");
  assert_file_has (copy, "dim", "4");

  g_free (esp_test_shell ("cp mine.espalier copy.espalier"));
  esp_session_choose (session, "dim", "6");
  gtk_window_close (GTK_WINDOW (window));
  esp_drive_press ("Save");
  esp_drive_press ("Replace");
  esp_drive_until (window == NULL);
  assert_file_has (copy, "dim", "6");
}

/* A save is delivered by the main loop, so all that is done before the next wait happens during the save. */
static void
test_edit_during_a_save (void)
{
  g_autofree char *path = open_saved_project ();
  g_autoptr (EspProject) other = esp_setup_make_project (&(EspSetup){ "parity count=20" }, NULL);

  activate ("save");
  esp_session_choose (session, "dim", "3");
  esp_session_offer (session, other, "other", 0);
  esp_drive_find ("Save Your Work?");
  esp_drive_press ("Cancel");
  g_assert_cmpstr (esp_settings_get (esp_session_get_chosen (session), "dim"), ==, "3");

  activate ("save");
  esp_session_choose (session, "dim", "5");
  gtk_window_close (GTK_WINDOW (window));
  esp_drive_find ("Save Your Work?");
  assert_file_has (path, "dim", "3");
  esp_drive_press ("Save");
  esp_drive_until (window == NULL);
  assert_file_has (path, "dim", "5");
}

static void
test_preview_during_a_save (void)
{
  g_autofree char *path = open_saved_project ();
  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();

  esp_session_choose (session, "dim", "3");
  activate ("save");
  activate ("save");
  g_assert_true (esp_player_go (session, lessons->pdata[0], 0, NULL));
  esp_drive_find ("Project saved.");
  assert_file_has (path, "dim", "3");
  g_assert_null (esp_session_get_path (session));
  esp_drive_close (window);
}

static void
test_saving_and_closing_while_training (void)
{
  g_autofree char *path = open_saved_project ();

  esp_session_choose (session, "epochs", "1000000");
  activate ("train");
  await_status (ESP_RUNNING);
  gtk_window_close (GTK_WINDOW (window));
  esp_drive_press ("Save");
  esp_drive_until (window == NULL);
  assert_file_has (path, "epochs", "1000000");
}

static void
leave_locker (const char *path, const char *dim)
{
  g_autoptr (EspProject) project = esp_project_load (path, NULL);
  EspLocker *locker = esp_locker_new (NULL);

  g_clear_pointer (&project->snapshot, esp_snapshot_unref);
  esp_settings_set (project->chosen, "dim", dim);
  g_assert_true (esp_locker_store (locker, project, "mine.espalier", path, "an older version", NULL));
  esp_locker_free (locker);
}

static void
test_recovering_the_open_file (void)
{
  g_autofree char *path = open_saved_project ();

  leave_locker (path, "7");
  esp_recovery_watch (window);
  esp_drive_press ("Recover");
  esp_drive_until (esp_settings_is (esp_session_get_chosen (session), "dim", "7"));
  g_assert_cmpuint (
      g_list_length (gtk_application_get_windows (gtk_window_get_application (GTK_WINDOW (window)))), ==, 1);
  g_assert_cmpstr (esp_session_get_path (session), ==, path);

  /* The file has been saved since that copy was made. */
  activate ("save");
  esp_drive_find ("The File Has Changed");
  esp_drive_press ("Cancel");

  esp_session_undo (session);
  g_assert_cmpuint (esp_session_get_snapshot (session)->epoch, ==, 2);
  esp_drive_close (window);
  g_assert_null (esp_locker_find_left ());
}

static void
fill_in (const char *help, const char *text)
{
  g_autoptr (GPtrArray) entries = esp_widget_find_all (esp_drive_find (help), GTK_TYPE_ENTRY);

  gtk_editable_set_text (entries->pdata[0], text);
  g_signal_emit_by_name (entries->pdata[0], "activate");
}

/* Closing returns to the main loop while the job is still running, and the job then stops. */
static void
test_closing_the_generator (void)
{
  open_window ();
  activate ("generate");
  fill_in ("How many trees to make", "10000000");

  GtkWidget *start = esp_drive_find ("Make these trees, and start to train");
  g_signal_emit_by_name (start, "clicked");
  gtk_window_close (GTK_WINDOW (gtk_widget_get_root (start)));
  g_assert_true (esp_workers_have_abandoned_jobs ());
  esp_drive_until (!esp_workers_have_abandoned_jobs ());
  g_assert_false (esp_session_has_data (session));
  esp_drive_close (window);
}

static void
on_text_read (GObject *clipboard, GAsyncResult *result, gpointer text)
{
  *(char **) text = gdk_clipboard_read_text_finish (GDK_CLIPBOARD (clipboard), result, NULL);
}

static void
import_table (const char *path)
{
  esp_window_open_file (window, path);
  esp_drive_find ("Line 2: this is not UTF-8 text. Choose the file’s encoding above.");
  esp_drive_pick (esp_drive_find ("How the file stores letters such as é"), "Western (Windows-1252)");
  esp_drive_find ("No Target");
  esp_drive_pick (esp_drive_find ("What column 4 holds"), "Target");
  esp_drive_find (IMPORT);
}

static void
test_copied_command (void)
{
  g_autofree char *train = esp_test_file ("it's week 3.csv",
                                          "name;tree;guess;score\nx;f(\xE9, b);1;0,5\ny;g(a);2;-1,25\n"),
                  *valid =
                      esp_test_file ("more.csv", "name;tree;guess;score\nx;g(\xE9);1;0,25\ny;f(a, a);2;-1\n"),
                  *saved = esp_test_file ("saved.espalier", NULL),
                  *trained = esp_test_file ("away/trained.espalier", NULL), *command = NULL;

  open_window ();
  import_table (train);
  esp_drive_press (IMPORT);
  esp_drive_until (esp_session_has_data (session));
  import_table (valid);
  esp_drive_pick (esp_drive_find ("What this file is used for"), "The validation set");
  esp_drive_press (IMPORT);
  esp_session_choose (session, "epochs", "4");
  esp_session_choose (session, "dim", "3");

  /* How the files were read is saved with the project. */
  g_autoptr (EspProject) project = esp_session_copy_project (session);
  g_assert_true (esp_project_save (project, saved, NULL));
  esp_drive_close (window);
  open_window ();
  esp_window_open_file (window, saved);
  await_status (ESP_PAUSED);
  activate ("train");
  await_status (ESP_FINISHED);

  activate ("copy-command");
  gdk_clipboard_read_text_async (gtk_widget_get_clipboard (GTK_WIDGET (window)), NULL, on_text_read,
                                 &command);
  esp_drive_until (command != NULL);
  g_test_message ("%s", command);
  g_free (esp_test_shell ("mkdir away; cd away; PATH=$(dirname \"$ESPALIER\"):$PATH; %s", command));

  g_autoptr (EspProject) theirs = esp_project_load (trained, NULL);
  const EspWeights *ours = esp_session_get_snapshot (session)->weights;
  g_assert_cmpmem (ours->values, ours->count * sizeof (float), theirs->snapshot->weights->values,
                   theirs->snapshot->weights->count * sizeof (float));
  g_assert_nonnull (theirs->data.sets[ESP_VALID]);

  g_autoptr (EspDataset) edited = esp_test_read ("f(a)\t1\ng(a)\t2\n");
  esp_session_set_data (session, &(EspData){ .sets = { edited } });
  activate ("copy-command");
  esp_drive_find ("The Copied Command Needs Other Files");
  esp_drive_shoot ("command-inexact");
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/safety/closing-under-a-question", test_closing_under_a_question);
  g_test_add_func ("/safety/discard-in-the-editor", test_discard_in_the_editor);
  g_test_add_func ("/safety/empty-pane", test_empty_pane);
  g_test_add_func ("/safety/file-changed-elsewhere", test_file_changed_elsewhere);
  g_test_add_func ("/safety/edit-during-a-save", test_edit_during_a_save);
  g_test_add_func ("/safety/preview-during-a-save", test_preview_during_a_save);
  g_test_add_func ("/safety/saving-and-closing-while-training", test_saving_and_closing_while_training);
  g_test_add_func ("/safety/recovering-the-open-file", test_recovering_the_open_file);
  g_test_add_func ("/safety/closing-the-generator", test_closing_the_generator);
  g_test_add_func ("/safety/copied-command", test_copied_command);
  return g_test_run ();
}
