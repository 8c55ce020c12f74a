/* The workbench: training, typing trees, saving, and changing a code. */
#include "controls.h"
#include "driver.h"
#include "notation/term.h"
#include "term-entry.h"
#include "workbench/workbench.h"

static EspSession *
open_example (EspWindow *window, const char *title)
{
  EspSession *session = esp_window_get_session (window);

  esp_drive_press (title);
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  return session;
}

static void
finish (EspSession *session)
{
  esp_session_set_view (session, "pace", "0");
  esp_drive_until (esp_session_get_snapshot (session)->status == ESP_FINISHED);
}

static const EspTrace *
get_trace (EspWorkbench *workbench)
{
  const EspSubject *subject = esp_workbench_get_subject (workbench);

  return subject != NULL ? subject->trace : NULL;
}

static void
type_tree (const char *term)
{
  esp_drive_press ("Type a tree, such as and(1, not(0))");
  esp_drive_keys ("ctrl+a");
  esp_drive_type (term);
}

static void
test_one_click_learns (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_example (window, "Boolean formulas");
  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);
  EspTimeline *timeline = esp_drive_find_type (ESP_TYPE_TIMELINE);
  EspCanvas *tree = esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_TREE));
  EspCanvas *network = esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK));

  g_assert_true (esp_session_is_running (session));
  finish (session);
  esp_drive_find ("Train More");

  type_tree ("or(0, and(1, 1)");
  g_assert_nonnull (esp_term_entry_get_mistake (esp_drive_find_type (ESP_TYPE_TERM_ENTRY)));
  esp_drive_shoot ("mistake");
  esp_drive_type (")");
  esp_drive_until (get_trace (workbench)->tree.n_nodes == 5);
  esp_drive_find ("✓ Answer: 1 (100%)");

  esp_drive_press ("Go to the start");
  esp_drive_press ("One step forward");
  esp_drive_keys ("Next Next Next Prior");
  g_assert_cmpfloat (esp_timeline_get_time (timeline), ==, 3);
  g_assert_cmpfloat (esp_canvas_get_view (tree).time, ==, 3);
  g_assert_cmpstr (esp_session_get_view (session, "step"), ==, "3");

  const EspRef and = { ESP_REF_NODE, 3 };
  esp_drive_click_at (GTK_WIDGET (tree), esp_drive_locate (tree, and), 1);
  g_assert_true (esp_ref_equal (esp_canvas_get_view (network).selected, and));

  const EspRef neuron = { ESP_REF_NEURON, 0, get_trace (workbench)->net->code_bank, 2 };
  esp_drive_click_at (GTK_WIDGET (network), esp_drive_locate (network, neuron), 1);
  esp_drive_find ("the sum");
  esp_drive_shoot ("neuron");
  esp_drive_close (window);
}

static void
test_same_weights_as_the_command (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_example (window, "Boolean formulas");
  g_autofree char *path = esp_test_file ("trained.espalier", NULL);

  esp_drive_press ("Pause");
  esp_drive_press ("Batch");
  esp_drive_press ("Epoch");
  esp_drive_press ("Resume");
  finish (session);

  g_auto (EspTestOutput) data = esp_test_run (NULL, "generate boolean");
  g_auto (EspTestOutput) trained = esp_test_run (data.out, "train - --hold-valid 0.2 -o trained.espalier");
  g_autoptr (EspProject) project = esp_project_load (path, NULL);
  const EspWeights *ours = esp_session_get_snapshot (session)->weights, *theirs = project->snapshot->weights;

  g_assert_cmpmem (ours->values, ours->count * sizeof (float), theirs->values,
                   theirs->count * sizeof (float));
  esp_drive_close (window);
}

static void
test_save_and_open (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_example (window, "Parity");
  g_autofree char *path = esp_test_file ("parity.espalier", NULL),
                  *broken = esp_test_file ("broken.espalier", "PK");

  esp_drive_press ("Start again from other random weights");
  esp_drive_until (esp_session_get_snapshot (session) != NULL
                   && esp_session_get_snapshot (session)->epoch > 0);
  esp_drive_press ("Pause");
  esp_drive_press ("The next example");
  esp_drive_show_view (esp_workbench_get_panel (esp_drive_find_type (ESP_TYPE_WORKBENCH), ESP_PANE_NETWORK),
                       "Folded");

  g_autoptr (EspSnapshot) saved = esp_snapshot_ref (esp_session_get_snapshot (session));
  esp_drive_press ("Gallery");
  esp_drive_press ("Boolean formulas");
  esp_drive_press ("Save");
  esp_drive_choose_file (path);
  esp_drive_until (g_str_equal (esp_session_get_title (session), "Boolean formulas"));

  esp_window_open_file (window, broken);
  esp_drive_find ("The Project Cannot Be Opened");
  esp_drive_press ("Close");
  g_assert_cmpstr (esp_session_get_title (session), ==, "Boolean formulas");

  esp_drive_press ("Gallery");
  esp_drive_press ("parity.espalier");
  esp_drive_find ("Resume");

  const EspWeights *weights = esp_session_get_snapshot (session)->weights;
  g_assert_cmpmem (weights->values, weights->count * sizeof (float), saved->weights->values,
                   saved->weights->count * sizeof (float));
  g_assert_cmpstr (esp_session_get_view (session, "view"), ==, "folded");
  g_assert_false (esp_session_is_modified (session));
  esp_drive_close (window);
}

static gboolean
comes_back (EspWorkbench *workbench, const char *term)
{
  const EspSubject *subject = esp_workbench_get_subject (workbench);

  if (subject == NULL || subject->decoding == NULL)
    return FALSE;

  const EspTree decoded = esp_dataset_get_tree (subject->decoding->tree, 0);
  g_autofree char *text = esp_term_to_string (&decoded);
  return g_str_equal (text, term);
}

static void
slide_to_end (const char *tooltip)
{
  GtkWidget *slider = esp_drive_find (tooltip);

  esp_drive_click_at (
      slider, (EspPoint){ gtk_widget_get_width (slider) - 1, gtk_widget_get_height (slider) / 2.0 }, 1);
}

static void
test_changing_a_code (void)
{
  const char *const term = "a(b(c, d), e(i, j))";
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_example (window, "Holographic codes");
  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);

  esp_drive_until (comes_back (workbench, term));
  esp_session_set_view (session, "other", "k(l, m)");
  slide_to_end ("Slide the code toward that of another tree");
  esp_drive_until (comes_back (workbench, "k(l, m)"));
  esp_drive_press ("Back to the tree’s own code");
  esp_drive_until (comes_back (workbench, term));

  slide_to_end ("Add noise to the code, and see what still comes back");
  esp_drive_until (!comes_back (workbench, term));
  esp_drive_shoot ("noise");
  esp_drive_press ("Back to the tree’s own code");

  g_autoptr (GPtrArray) canvases = esp_widget_find_all (
      GTK_WIDGET (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK)), ESP_TYPE_CANVAS);
  const EspPoint bar = esp_drive_locate (canvases->pdata[1], (EspRef){ ESP_REF_ITEM, .unit = 3 });
  esp_drive_drag (canvases->pdata[1], bar, (EspPoint){ bar.x + 30, 1 });

  const EspSubject *subject;
  esp_drive_until (
      (subject = esp_workbench_get_subject (workbench))->edited
      && esp_decoding_get_floats (subject->decoding, esp_decoding_get_step (subject->decoding, 0)->code)[3]
             == subject->trace->ranges[subject->trace->net->code_bank]);
  esp_drive_close (window);
}

static void
test_one_class (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);
  g_autofree char *path = esp_test_file ("one.tsv", "f(a)\tyes\ng(b)\tyes\n");

  esp_window_open_file_at_once (window, path);
  esp_drive_find ("No network");
  g_assert_nonnull (strstr (esp_session_get_trouble (session), "class"));
  esp_drive_shoot ("one-class");
  esp_drive_press ("Data");
  esp_drive_press ("Cross-Validate 2 Folds");
  esp_drive_find ("Cross-Validate 2 Folds");

  g_autoptr (GPtrArray) labels = esp_widget_find_all (GTK_WIDGET (window), GTK_TYPE_LABEL);
  for (guint i = 0; i < labels->len; i++)
    g_assert_null (strstr (gtk_label_get_text (labels->pdata[i]), "100"));
  esp_drive_close (window);
}

static void
test_reservoir (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_example (window, "Boolean formulas");

  esp_drive_press ("Pause");
  esp_session_choose (session, "model", "reservoir");
  esp_drive_press ("Train");
  esp_drive_find ("Solved in one step");
  g_assert_null (esp_drive_look ("Start or pause training"));
  esp_drive_shoot ("reservoir");
  esp_drive_press ("Reset to the same starting weights");
  esp_drive_find ("Untrained");
  esp_drive_close (window);
}

static double
share_of_window (EspWorkbench *workbench, EspPane pane)
{
  GtkWidget *panel = GTK_WIDGET (esp_workbench_get_panel (workbench, pane)),
            *window = GTK_WIDGET (gtk_widget_get_root (panel));

  if (!gtk_widget_get_mapped (panel))
    return 0;
  return (double) gtk_widget_get_width (panel) * gtk_widget_get_height (panel) / gtk_widget_get_width (window)
         / gtk_widget_get_height (window);
}

static void
test_panes (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_example (window, "Holographic codes");
  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);

  /* HRR has no error to plot. */
  esp_drive_until (share_of_window (workbench, ESP_PANE_SCORE) > 0
                   && share_of_window (workbench, ESP_PANE_ERROR) == 0);
  esp_drive_until (share_of_window (workbench, ESP_PANE_NETWORK)
                   > 2 * share_of_window (workbench, ESP_PANE_TREE));
  esp_drive_keys ("ctrl+1");
  esp_drive_until (share_of_window (workbench, ESP_PANE_TREE) == 0);
  esp_drive_keys ("ctrl+1");
  esp_drive_until (share_of_window (workbench, ESP_PANE_TREE) > 0);
  esp_drive_press ("Give this pane all the room");
  esp_drive_until (share_of_window (workbench, ESP_PANE_TREE) + share_of_window (workbench, ESP_PANE_SCORE)
                   == 0);
  esp_drive_keys ("ctrl+m");
  esp_drive_until (share_of_window (workbench, ESP_PANE_TREE) > 0);

  esp_session_set_view (session, "view", "unfolded");
  esp_drive_keys ("F5");
  esp_drive_until (share_of_window (workbench, ESP_PANE_NETWORK) > 0.75);

  EspCanvas *canvas = esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK));
  const EspView view = esp_canvas_get_view (canvas);
  g_autoptr (EspScene) scene = esp_figure_draw (esp_canvas_get_figure (canvas), &view);
  g_assert_cmpfloat_with_epsilon (view.scale * esp_scene_get_smallest_text (scene), 24, 8.01);

  const EspViewKind *cell = esp_view_find ("cell", NULL);
  esp_session_set_view (session, "view", "cell");
  esp_drive_until (esp_workbench_get_view (workbench, ESP_PANE_NETWORK) == cell);
  g_assert_false (gtk_widget_get_visible (GTK_WIDGET (esp_workbench_get_panel (workbench, ESP_PANE_TREE))));
  g_assert_cmpfloat (share_of_window (workbench, ESP_PANE_NETWORK), >, 0.75);
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/workbench/one-click-learns", test_one_click_learns);
  g_test_add_func ("/workbench/same-weights-as-the-command", test_same_weights_as_the_command);
  g_test_add_func ("/workbench/save-and-open", test_save_and_open);
  g_test_add_func ("/workbench/changing-a-code", test_changing_a_code);
  g_test_add_func ("/workbench/one-class", test_one_class);
  g_test_add_func ("/workbench/reservoir", test_reservoir);
  g_test_add_func ("/workbench/panes", test_panes);
  return g_test_run ();
}
