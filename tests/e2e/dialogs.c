/* The ways to make each of the window's dialogs appear. Add a line here with each new dialog. */
#include "dialogs.h"

#include "authoring/lesson-editor.h"
#include "controls.h"
#include "lessons/lesson-bar.h"
#include "lessons/player.h"
#include "session/setup.h"
#include "shell/locker.h"
#include "shell/recovery.h"

#define TABLE "tree,guess,class\n\"f(a, b)\",1,yes\ng(g(a)),2,no\nh(c),1,no\n"

GtkWindow *
esp_dialogs_get_top (void)
{
  GListModel *windows = gtk_window_get_toplevels ();

  for (guint i = g_list_model_get_n_items (windows); i-- > 0;)
    {
      g_autoptr (GtkWindow) window = g_list_model_get_item (windows, i);

      if (!ESP_IS_WINDOW (window) && gtk_widget_get_visible (GTK_WIDGET (window)))
        return window;
    }
  return NULL;
}

void
esp_dialogs_answer (const char *text)
{
  g_autoptr (GtkWidget) button = NULL;

  esp_drive_until (GTK_IS_BUTTON (esp_drive_look (text))
                   && gtk_widget_get_root (esp_drive_look (text)) == GTK_ROOT (esp_dialogs_get_top ()));
  button = g_object_ref (esp_drive_look (text));
  gtk_widget_grab_focus (button);
  g_signal_emit_by_name (button, "clicked");
}

void
esp_dialogs_answer_chooser (GtkWindow *chooser, gboolean accept)
{
  static guint n_files;
  const GtkFileChooserAction action = gtk_file_chooser_get_action (GTK_FILE_CHOOSER (chooser));
  g_autofree char *name = g_strdup_printf ("chosen-%u", ++n_files);
  g_autofree char *path =
      esp_test_file (name, action == GTK_FILE_CHOOSER_ACTION_SAVE ? NULL : "f(a, b)\tyes\ng(a)\tno\n");
  g_autofree char *folder = g_path_get_dirname (path);

  if (accept)
    esp_drive_choose_file (action == GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER ? folder : path);
  else
    esp_drive_cancel_chooser ();
}

static void
activate (EspWindow *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), action, NULL));
}

/* Returns: the first widget of @type inside @parent, whether it shows or not. */
static GtkWidget *
find_in (gpointer parent, GType type)
{
  g_autoptr (GPtrArray) widgets = esp_widget_find_all (parent, type);

  g_assert_cmpuint (widgets->len, >, 0);
  return widgets->pdata[0];
}

static void
open_text (EspWindow *window, const char *name, const char *contents)
{
  g_autofree char *path = esp_test_file (name, contents);

  esp_window_open_file (window, path);
}

/* Makes the window's project unsaved work that belongs to the file @name. */
static void
bind_to_file (EspWindow *window, const char *name, const char *contents)
{
  EspSession *session = esp_window_get_session (window);
  g_autoptr (EspProject) project = esp_session_copy_project (session);
  g_autofree char *path = esp_test_file (name, contents);

  esp_session_open (session, project, name, path, ESP_OPEN_UNSAVED);
}

static void
close_unsaved (EspWindow *window)
{
  bind_to_file (window, "unsaved.espalier", NULL);
  gtk_window_close (GTK_WINDOW (window));
}

static void
save_over_a_change (EspWindow *window)
{
  bind_to_file (window, "changed.espalier", "written by another program");
  activate (window, "win.save");
}

static void
save_into_no_folder (EspWindow *window)
{
  bind_to_file (window, "missing/lost.espalier", NULL);
  activate (window, "win.save");
}

static void
save_as (EspWindow *window)
{
  activate (window, "win.save-as");
}

static void
open_file (EspWindow *window)
{
  activate (window, "win.open");
}

static void
open_broken_project (EspWindow *window)
{
  open_text (window, "broken.espalier", "PK");
}

static void
open_broken_lesson (EspWindow *window)
{
  open_text (window, "broken.lesson", "title: T\n[Step]\ntask: boolean\nshow: veiw=codes\ntext: a");
}

static void
begin_impossible_lesson (EspWindow *window)
{
  open_text (window, "impossible.lesson",
             "title: T\n[Step]\ntask: boolean min-height=5 max-height=2\ntext: a");
}

static void
import_table (EspWindow *window)
{
  open_text (window, "table.csv", TABLE);
}

static void
import_broken_file (EspWindow *window)
{
  open_text (window, "broken.txt", "f(a, b)\nf(a,\n");
}

static void
paste (EspWindow *window)
{
  gdk_clipboard_set_text (gtk_widget_get_clipboard (GTK_WIDGET (window)), "(S (N x))\n(S (N y) (V z))\n");
  activate (window, "win.paste");
}

static void
generate (EspWindow *window)
{
  activate (window, "win.generate");
}

static void
begin_project (EspWindow *window)
{
  activate (window, "win.new");
}

static void
add_tree (EspWindow *window)
{
  esp_session_set_view (esp_window_get_session (window), "page", "data");
  g_assert_true (gtk_widget_activate_action (find_in (window, GTK_TYPE_COLUMN_VIEW), "data.add", NULL));
}

static void
cancel_changed_editor (EspWindow *window)
{
  begin_project (window);
  esp_dialogs_answer ("Add Child");
  esp_dialogs_answer ("Cancel");
}

/* The tree is the one picture that is there in every state. */
static void
export_figure (EspWindow *window)
{
  static const char *const keys[] = { "maximise", "tree-pane", "tree-view" };

  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    esp_session_set_view (esp_window_get_session (window), keys[i], NULL);
  esp_session_set_view (esp_window_get_session (window), "page", "workbench");
  esp_drive_until (esp_window_get_panel (window) != NULL);
  activate (window, "win.export");
}

/* The chooser does not ask, because the extension is added only afterwards. */
static void
export_over_a_file (EspWindow *window)
{
  const char *const names[] = { "old.pdf", "old.svg", "old.png", "old.tex", "old.gif" };
  g_autofree char *stem = esp_test_file ("old", NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_free (esp_test_file (names[i], "an older figure"));

  /* Earlier choices could make the export impossible, or number its files. */
  g_object_set_data (G_OBJECT (window), "export-values", NULL);
  export_figure (window);
  esp_dialogs_answer ("Export…");
  esp_drive_choose_file (stem);
}

static void
copy_command_of_edited_trees (EspWindow *window)
{
  g_autoptr (EspDataset) trees = esp_test_read ("f(a, b)\tyes\ng(a)\tno\n");

  esp_session_set_data (esp_window_get_session (window), &(EspData){ .sets = { trees } });
  activate (window, "win.copy-command");
}

/* A window looks for lockers only once, so this opens another. */
static void
offer_recovery (EspWindow *window, gboolean damaged)
{
  g_autoptr (EspProject) project = esp_session_copy_project (esp_window_get_session (window));
  EspLocker *locker;

  while ((locker = esp_locker_find_left ()) != NULL)
    esp_locker_discard (locker);
  locker = esp_locker_new (NULL);
  g_assert_true (esp_locker_store (locker, project, "left behind", NULL, NULL, NULL));
  if (damaged)
    g_assert_true (g_file_set_contents (locker->file, "PK", -1, NULL));
  esp_locker_free (locker);

  EspWindow *other = esp_window_new (gtk_window_get_application (GTK_WINDOW (window)));
  esp_session_set_view (esp_window_get_session (other), "page", "workbench");
  gtk_window_present (GTK_WINDOW (other));
  esp_recovery_watch (other);
}

static void
recover (EspWindow *window)
{
  offer_recovery (window, FALSE);
}

static void
recover_damaged_work (EspWindow *window)
{
  offer_recovery (window, TRUE);
  esp_dialogs_answer ("Recover");
}

static void
show_help (EspWindow *window)
{
  activate (window, "app.help");
}

static void
show_shortcuts (EspWindow *window)
{
  activate (window, "app.shortcuts");
}

static void
show_about (EspWindow *window)
{
  activate (window, "app.about");
}

static void
mark_answers (EspWindow *window)
{
  activate (window, "win.mark");
}

static void
begin_tour (EspWindow *window)
{
  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();

  g_assert_true (esp_player_go (esp_window_get_session (window), lessons->pdata[0], 0, NULL));
}

static void
export_lesson (EspWindow *window)
{
  begin_tour (window);
  activate (window, "win.export-lesson");
}

static void
hand_in (EspWindow *window)
{
  begin_tour (window);
  activate (window, "win.hand-in");
}

static void
forget_answers (EspWindow *window)
{
  begin_tour (window);
  g_assert_true (gtk_widget_activate_action (find_in (window, ESP_TYPE_LESSON_BAR), "lesson.clear", NULL));
}

/* Changes the tour's title in the lesson editor, and then does @action there. */
static void
edit_tour (EspWindow *window, const char *action)
{
  GtkWidget *editor = find_in (window, ESP_TYPE_LESSON_EDITOR);

  begin_tour (window);
  activate (window, "win.edit-lesson");

  /* The editor may first ask about the lesson that it holds. */
  if (esp_dialogs_get_top () != NULL)
    return;
  gtk_editable_set_text (GTK_EDITABLE (find_in (editor, GTK_TYPE_ENTRY)), "Another title");
  g_assert_true (gtk_widget_activate_action (editor, action, NULL));
}

static void
remove_step (EspWindow *window)
{
  edit_tour (window, "editor.remove");
}

static void
close_changed_lesson (EspWindow *window)
{
  edit_tour (window, "editor.close");
}

static void
predict_file (EspWindow *window)
{
  EspSession *session = esp_window_get_session (window);
  g_autoptr (EspProject) project = esp_setup_make_project (&(EspSetup){ "boolean count=10" }, NULL);
  g_autofree char *path = esp_test_file ("new.txt", "and(0, 1)\nnot(x)\n");

  esp_session_open (session, project, "formulas", NULL, 0);
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  activate (window, "win.predict");
  esp_drive_choose_file (path);
}

#define IMPORT "Take the trees as they are shown"

const EspDialogCase esp_dialog_cases[] = {
  { "Save Your Work?", close_unsaved, { "Cancel", "Discard", "Save" } },
  { "The File Has Changed", save_over_a_change, { "Cancel", "Replace", "Save As…" } },
  { "The Project Was Not Saved", save_into_no_folder, { "Close" } },
  { "The Project Cannot Be Opened", open_broken_project, { "Close" } },
  { "The Lesson Cannot Be Opened", open_broken_lesson, { "Close" } },
  { "The Lesson Cannot Continue", begin_impossible_lesson, { "Close" } },
  { "The Copied Command Needs Other Files", copy_command_of_edited_trees, { "Close" } },
  { "Recover Your Work?", recover, { "Later", "Discard", "Recover" } },
  { "The Work Cannot Be Recovered", recover_damaged_work, { "Close" } },
  { "table.csv", import_table, { "Cancel", IMPORT } },
  { "Stop reading, and close", import_broken_file, { "Cancel" } },
  { "Pasted trees", paste, { "Cancel", IMPORT } },
  { "Generate Trees", generate, { "Generate" } },
  { "Add Child", begin_project, { "Cancel", "Add" } },
  { "Add and Go On", add_tree, { "Cancel", "Add", "Add and Go On" } },
  { "Discard the Changes?", cancel_changed_editor, { "Keep Editing", "Discard" } },
  { "Close without exporting", export_figure, { "Cancel", "Copy", "Export…" } },
  { "Replace Existing Files?", export_over_a_file, { "Keep", "Replace" } },
  { "Choose the lesson with its answers", mark_answers },
  { "For students who have Espalier", export_lesson },
  { "Save My Answers", hand_in },
  { "Espalier Help", show_help },
  { "Keyboard Shortcuts", show_shortcuts },
  { "Legal", show_about },
  { NULL, save_as },
  { NULL, open_file },
  { "Save as CSV…", predict_file, { "Save as CSV…" } },
  { "Forget Your Answers?", forget_answers, { "Cancel", "Forget" } },
  { "Remove the Step?", remove_step, { "Cancel", "Remove" } },
  { "Save the Lesson?", close_changed_lesson, { "Cancel", "Discard", "Save" } },
  { NULL },
};

void
esp_dialogs_open (const EspDialogCase *dialog, EspWindow *window)
{
  g_test_message ("  opens %s", dialog->text != NULL ? dialog->text : "a file chooser");
  dialog->provoke (window);
  esp_drive_until (esp_dialogs_get_top () != NULL);
}
