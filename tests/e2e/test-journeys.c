/* The work of a lecturer, a student and a researcher, from start to end. */
#include "controls.h"
#include "driver.h"
#include "export/export-dialog.h"
#include "form.h"
#include "net/target.h"
#include "scene/tree/words.h"
#include "workbench/workbench.h"

static gboolean
is_at (EspSession *session, const char *key, const char *value)
{
  return g_strcmp0 (esp_session_get_view (session, key), value) == 0;
}

static gboolean
has_status (EspSession *session, EspStatus status)
{
  return esp_session_get_snapshot (session) != NULL && esp_session_get_snapshot (session)->status == status;
}

static GtkWidget *
find_field (const char *help, GType type)
{
  g_autoptr (GPtrArray) fields = esp_widget_find_all (esp_drive_find (help), type);

  return fields->pdata[0];
}

static void
fill_in (const char *help, const char *text)
{
  esp_drive_click (find_field (help, GTK_TYPE_ENTRY));
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
  esp_drive_keys ("Return");
}

static void
assert_fits (EspWindow *window)
{
  int width, height;

  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  g_assert_cmpint (width, <=, 1024);
  gtk_widget_measure (GTK_WIDGET (window), GTK_ORIENTATION_VERTICAL, 1024, &height, NULL, NULL, NULL);
  g_assert_cmpint (height, <=, 768);
}

static void
test_lecturer (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);
  g_autofree char *handout = esp_test_file ("handout.espalier", NULL);

  esp_drive_press ("2. Folding");
  esp_drive_press ("Next");
  esp_drive_find ("Step 0 of 7");
  assert_fits (window);
  esp_drive_shoot ("lecturer-lesson");
  esp_drive_keys ("F5");
  esp_drive_until (gtk_window_is_fullscreen (GTK_WINDOW (window)));
  g_assert_null (esp_drive_look ("Start or pause training"));

  esp_drive_keys ("Next space Next Next");
  esp_drive_find ("Step 4 of 7");
  assert_fits (window);
  esp_drive_shoot ("lecturer-step");
  esp_drive_keys ("Next Next Next Next");
  esp_drive_until (is_at (session, "view", "folded"));
  esp_drive_find ("How many weights does it need for a tree twice as large?");
  esp_drive_keys ("Next");
  esp_drive_find ("The same 210. A larger tree only takes more steps.");
  assert_fits (window);
  esp_drive_shoot ("lecturer-answer");

  esp_drive_keys ("Next");
  esp_drive_until (esp_session_is_running (session));
  esp_drive_keys ("Next");
  esp_drive_find ("Reach 95% on the validation set with at most 60 weights.");
  esp_drive_keys ("Next Next");
  esp_drive_until (is_at (session, "view", "codes") && has_status (session, ESP_FINISHED));
  esp_drive_shoot ("lecturer-codes");
  esp_drive_keys ("Escape");
  esp_drive_press ("Save the project");
  esp_drive_choose_file (handout);
  esp_drive_until (esp_session_get_path (session) != NULL);
  esp_drive_close (window);

  window = esp_drive_open ();
  esp_window_open_file (window, handout);
  esp_drive_find ("What must the code of a subformula keep?");
  esp_drive_find ("Train More");
  esp_drive_close (window);
}

static void
test_student (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_drive_press ("Generate…");
  fill_in ("How many trees to make", "200");
  esp_drive_press ("Generate");
  esp_drive_press ("Pause");
  fill_in ("How many numbers stand for a tree", "1");
  esp_drive_pick (
      find_field ("Slow training down to watch it; what is learned stays the same", GTK_TYPE_DROP_DOWN),
      "Full speed");
  esp_drive_press ("Train");
  esp_drive_until (has_status (session, ESP_FINISHED) || has_status (session, ESP_STOPPED_EARLY));

  esp_drive_press ("Data");
  esp_drive_press ("Wrong Ones Only");
  esp_drive_rest (300);
  esp_drive_shoot ("student-wrong");
  esp_drive_click_at (esp_drive_find_type (GTK_TYPE_COLUMN_VIEW), (EspPoint){ 150, 75 }, 1);

  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  esp_drive_until (esp_workbench_get_subject (workbench)->tree == esp_session_get_tree (session));

  const EspTrace *trace = esp_workbench_get_subject (workbench)->trace;
  g_assert_cmpint (esp_judge_answer (trace, esp_tree_root (&trace->tree)), ==, ESP_VERDICT_WRONG);
  esp_drive_show_view (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK), "Why");
  esp_drive_until (g_str_equal (esp_workbench_get_view (workbench, ESP_PANE_TREE)->name, "answers"));
  esp_drive_shoot ("student-why");

  /* A rate that is far too high diverges, and Undo repairs that. */
  esp_drive_pick (find_field ("What each neuron of f does to its weighted sum", GTK_TYPE_DROP_DOWN),
                  "Identity");
  fill_in ("How far each step moves the weights; Rprop takes it as its first step", "1e30");
  esp_drive_press ("Train");
  esp_drive_until (has_status (session, ESP_DIVERGED));
  g_assert_true (esp_weights_are_finite (esp_session_get_weights (session)));
  esp_drive_shoot ("student-diverged");
  esp_drive_press ("Undo the last change of data, settings or weights");
  esp_drive_press ("Undo the last change of data, settings or weights");
  esp_drive_find ("Train More");

  gpointer alive = window;
  g_object_add_weak_pointer (G_OBJECT (window), &alive);
  esp_drive_keys ("ctrl+w");
  esp_drive_press ("Discard");
  esp_drive_until (alive == NULL);
}

static void
drop (const char *path)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GdkContentProvider) content = gdk_content_provider_new_typed (G_TYPE_FILE, file);

  esp_drive_drop (content, "Take the trees as they are shown");
}

static char *
write_molecules (void)
{
  g_autoptr (GString) table = g_string_new ("Made-up boiling points\n\nSMILES;Boils at\n");

  for (guint i = 0; i < 80; i++)
    {
      g_autofree char *before = g_strnfill (1 + i % 8, 'C'), *after = g_strnfill (1 + i / 16, 'C');

      g_string_append_printf (table, "%s%s%s;%u,5\n", before, i / 8 % 2 == 0 ? "(C)" : "(O)", after,
                              20 * (i % 8 + i / 16) + 70 * (i / 8 % 2));
    }
  return esp_test_file ("molecules.csv", table->str);
}

static void
test_researcher (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);
  g_autofree char *table = write_molecules (), *figure = esp_test_file ("comparison.pdf", NULL),
                  *words = NULL;

  drop (table);
  esp_drive_shoot ("researcher-import");
  esp_drive_press ("Take the trees as they are shown");
  esp_drive_press ("Pause");
  g_assert_true (esp_session_get_snapshot (session)->problem->net->schema.target == &esp_target_number);
  esp_drive_shoot ("researcher-molecule");

  esp_drive_press ("Compare");
  fill_in ("Give every run this many epochs; left empty, they take the workbench’s", "40");
  esp_drive_press ("Train All");
  esp_drive_find ("Finished 6 runs");
  assert_fits (window);
  esp_drive_shoot ("researcher-compare");

  esp_drive_click (GTK_WIDGET (esp_panel_get_canvas (
      ESP_PANEL (gtk_widget_get_ancestor (esp_drive_find ("Side by Side"), ESP_TYPE_PANEL)))));
  esp_drive_keys ("ctrl+e");
  esp_drive_find_type (ESP_TYPE_EXPORT_DIALOG);
  esp_drive_find ("Export…");
  esp_drive_shoot ("researcher-export");
  esp_drive_press ("Export…");
  esp_drive_choose_file (figure);
  esp_drive_until (esp_drive_look ("Close without exporting") == NULL);
  g_assert_true (g_spawn_sync (NULL, (char *[]){ (char *) "pdftotext", figure, (char *) "-", NULL }, NULL,
                               G_SPAWN_SEARCH_PATH, NULL, NULL, &words, NULL, NULL, NULL));
  g_assert_nonnull (strstr (words, "Tree-LSTM"));
  g_assert_nonnull (strstr (words, "RMSE"));
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/journeys/lecturer", test_lecturer);
  g_test_add_func ("/journeys/student", test_student);
  g_test_add_func ("/journeys/researcher", test_researcher);
  return g_test_run ();
}
