/* The Compare page. */
#include <string.h>

#include "controls.h"
#include "driver.h"

static EspSession *
open_compare (EspWindow *window, const char *example)
{
  EspSession *session = esp_window_get_session (window);

  esp_drive_press (example);
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  esp_session_command (session, ESP_TRAINER_PAUSE);
  esp_drive_press ("Compare");
  esp_drive_find ("6 runs to train");
  esp_session_set_view (session, "compare-values", "folding tree-lstm lraam hrr tensor");
  return session;
}

static void
fill_in (const char *tooltip, const char *text)
{
  g_autoptr (GPtrArray) entries = esp_widget_find_all (esp_drive_find (tooltip), GTK_TYPE_ENTRY);

  esp_drive_click (g_ptr_array_index (entries, 0));
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
  esp_drive_keys ("Return");
}

#define SEEDS "Train each from this many random starts, to see how much is luck"
#define EPOCHS "Give every run this many epochs; left empty, they take the workbench’s"
#define VARY "The one setting in which the runs differ"
#define VALUES "The values to compare, with spaces between"

/* The lowest panel of the page. */
static EspCanvas *
find_table (void)
{
  GtkWidget *panel = gtk_widget_get_ancestor (esp_drive_find ("Side by Side"), ESP_TYPE_PANEL);

  return esp_panel_get_canvas (ESP_PANEL (panel));
}

static void
assert_column_says (guint column, const char *words)
{
  g_autofree char *text =
      esp_figure_describe (esp_canvas_get_figure (find_table ()), (EspRef){ ESP_REF_ITEM, .unit = column });

  g_test_message ("%s", text);
  g_assert_nonnull (strstr (text, words));
}

static void
test_models (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_compare (window, "Boolean formulas");
  g_autofree char *path = esp_test_file ("runs.csv", NULL),
                  *project_path = esp_test_file ("alone.espalier", NULL), *csv = NULL;

  esp_drive_find ("5 runs to train");
  esp_drive_shoot ("compare-before");
  esp_drive_press ("HRR");
  fill_in (SEEDS, "2");
  fill_in (EPOCHS, "20");
  esp_drive_press ("Train All");
  esp_drive_find ("Finished 8 runs");
  esp_drive_shoot ("compare");
  assert_column_says (0, "Trained weights: 210");
  assert_column_says (3, "Dimension: increasing");
  assert_column_says (3, "Trees recovered, validation: 100% ± 0.0");

  esp_drive_press ("Save the numbers for a spreadsheet");
  esp_drive_press ("Save the Runs as CSV…");
  esp_drive_choose_file (path);
  esp_drive_until (g_file_test (path, G_FILE_TEST_EXISTS));
  g_file_get_contents (path, &csv, NULL, NULL);
  g_assert_nonnull (strstr (csv, "\nLRAAM,lraam,2,finished,32,"));

  esp_drive_press ("By Height");
  assert_column_says (0, "All heights (200 trees): ");
  esp_drive_shoot ("compare-heights");

  const EspRef lstm = { ESP_REF_ITEM, .unit = 1 };
  esp_drive_click_at (GTK_WIDGET (find_table ()), esp_drive_locate (find_table (), lstm), 2);
  esp_drive_find ("Train More");

  /* It is the run that the command line gives for the same settings. */
  const EspSnapshot *adopted = esp_session_get_snapshot (session);
  g_auto (EspTestOutput) data = esp_test_run (NULL, "generate boolean");
  g_auto (EspTestOutput) trained = esp_test_run (
      data.out, "train - --model tree-lstm --hold-valid 0.2 --epochs 20 --seed %s -o alone.espalier",
      esp_settings_get (adopted->settings, "seed"));
  g_autoptr (EspProject) alone = esp_project_load (project_path, NULL);
  g_assert_cmpmem (adopted->weights->values, adopted->weights->count * sizeof (float),
                   alone->snapshot->weights->values, alone->snapshot->weights->count * sizeof (float));
  esp_drive_close (window);
}

static void
test_values_and_cancel (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_compare (window, "Boolean formulas");

  esp_drive_pick (esp_drive_find (VARY), "Code size");
  fill_in (VALUES, "2 many");
  esp_drive_find ("Code size takes a whole number from 1 to 4096, not “many”");
  g_assert_null (esp_drive_look ("Start or cancel the runs of the comparison"));

  fill_in (VALUES, "2, 5");
  fill_in (EPOCHS, "1000000");
  esp_drive_press ("Train All");
  esp_drive_find ("By Height");
  esp_drive_press ("Cancel");
  esp_drive_find ("Cancelled");
  assert_column_says (0, " of 1000000");

  esp_drive_press ("Inspect");
  esp_drive_press ("Code size 2");
  esp_drive_until (esp_session_get_snapshot (session)->problem->net->dim == 2);
  g_assert_false (esp_session_is_running (session));

  /* The window closes in mid-run. */
  esp_drive_press ("Compare");
  esp_drive_press ("Train All");
  esp_drive_close (window);
}

static void
test_keeping (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_compare (window, "Boolean formulas");
  g_autofree char *path = esp_test_file ("kept.espalier", NULL);
  g_autoptr (EspDataset) other = esp_test_read ("f(a)\n");

  esp_session_choose (session, "dim", "3");
  esp_drive_press ("HRR");
  fill_in (EPOCHS, "4");
  esp_drive_press ("Train All");
  esp_drive_find ("Finished 4 runs");

  /* Undoing a setting leaves the results, and undoing a change of data brings them back. */
  esp_session_undo (session);
  esp_session_set_data (session, &(EspData){ .sets = { other } });
  g_assert_null (esp_drive_look ("Finished 4 runs"));
  esp_session_undo (session);
  esp_drive_find ("Finished 4 runs");

  g_autoptr (EspProject) project = esp_session_copy_project (session);
  g_assert_true (esp_project_save (project, path, NULL));
  esp_drive_close (window);

  window = esp_drive_open ();
  session = esp_window_get_session (window);
  esp_window_open_file (window, path);
  esp_drive_find ("Finished 4 runs");
  esp_drive_find ("By Height");
  esp_drive_shoot ("compare-reopened");
  assert_column_says (3, "Trees recovered, validation: 100%");
  g_assert_false (esp_session_is_modified (session));
  esp_drive_press ("Train All");
  g_assert_true (esp_session_is_modified (session));
  esp_drive_close (window);
}

static void
test_results_do_not_vanish (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_compare (window, "Boolean formulas");

  esp_session_set_view (session, "compare-values", "folding tree-lstm");
  esp_session_set_view (session, "compare-epochs", "2");
  esp_drive_press ("Train All");
  esp_drive_find ("Finished 2 runs");

  /* An example's own training need not be saved, but a comparison on it must. */
  esp_drive_press ("Gallery");
  esp_drive_press ("Parity");
  esp_drive_find ("Save Your Work?");
  esp_drive_press ("Cancel");
  esp_drive_press ("Compare");

  esp_session_set_view (session, "compare-values", "folding");
  esp_session_set_view (session, "compare-epochs", "1000000");
  esp_drive_press ("Train All");
  esp_drive_find ("0 of 1 run done");
  esp_drive_press ("Undo the last change of data, settings or weights");
  esp_drive_find ("Finished 2 runs");
  assert_column_says (1, "Tree-LSTM");
  esp_drive_press ("Redo what was undone");
  esp_drive_find ("Cancelled");
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/compare/models", test_models);
  g_test_add_func ("/compare/values-and-cancel", test_values_and_cancel);
  g_test_add_func ("/compare/keeping", test_keeping);
  g_test_add_func ("/compare/results-do-not-vanish", test_results_do_not_vanish);
  return g_test_run ();
}
