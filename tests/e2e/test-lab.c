/* The Lab page, used with mouse and keys. */
#include "driver.h"
#include "form.h"
#include "lab/page.h"
#include "session/session-lab.h"
#include "term-entry.h"

static const EspLabRunner *
get_runner (const EspBench *bench)
{
  return esp_lab_page_get_runner (esp_drive_find_type (ESP_TYPE_LAB_PAGE), bench);
}

/* NAN while there is no result. */
static double
get_number (const EspBench *bench, const char *fact)
{
  return get_runner (bench)->outcome != NULL ? esp_outcome_get_fact_number (get_runner (bench)->outcome, fact)
                                             : NAN;
}

static gboolean
says (const EspBench *bench, const char *fact, const char *text)
{
  return get_runner (bench)->outcome != NULL
         && g_strcmp0 (json_string_value (esp_outcome_get_fact (get_runner (bench)->outcome, fact)), text)
                == 0;
}

static GtkWidget *
get_field (const char *key)
{
  esp_drive_until (esp_form_get_field (esp_drive_find_type (ESP_TYPE_FORM), key) != NULL);
  return esp_form_get_field (esp_drive_find_type (ESP_TYPE_FORM), key);
}

static void
retype (GtkWidget *widget, const char *text)
{
  esp_drive_click (widget);
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
}

static void
set_field (const char *key, const char *value)
{
  retype (get_field (key), value);
  esp_drive_keys ("Return");
}

static void
test_precision (void)
{
  EspWindow *window = esp_drive_open ();
  const EspBench *bench = &esp_bench_real_code;

  esp_drive_press ("Lab");
  esp_drive_find ("At 256 bits, the network gets all 26 digits right");
  g_assert_true (says (bench, "digits", "0.05102000000003020000020000"));
  esp_drive_shoot ("lab-digits");

  GtkWidget *slider = esp_drive_find ("Drag to change “Precision”");
  esp_drive_click_at (slider, (EspPoint){ 0.1 * gtk_widget_get_width (slider), 4 }, 1);
  esp_drive_until (get_number (bench, "exact") == 0);
  esp_drive_shoot ("lab-coarse");

  set_field ("bits", "1024");
  esp_drive_find ("1024 bits");
  esp_drive_press ("Draw a random tree");
  esp_drive_press ("60 nodes");
  esp_drive_find ("At 1024 bits, the network gets all 121 digits right");
  esp_drive_shoot ("lab-sixty");

  /* The first fact is the prefix form, which is too long for a label. */
  g_autofree char *prefix = NULL;
  g_object_get (gtk_text_view_get_buffer (esp_drive_find_type (GTK_TYPE_TEXT_VIEW)), "text", &prefix, NULL);
  g_assert_cmpint (g_utf8_strlen (prefix, -1), ==, 2 * 121 - 1);

  retype (esp_drive_find_type (ESP_TYPE_TERM_ENTRY), "7(3,5)");
  esp_drive_until (says (bench, "digits", "0.7300500"));
  esp_drive_press ("Neurons");
  esp_drive_find ("“7” puts its digits before its children’s: v = 0.7300500");
  esp_drive_press ("Go to the start");
  esp_drive_press ("One step forward");
  esp_drive_find ("“3” puts its digits before its children’s: v = 0.300");
  esp_drive_shoot ("lab-neurons");

  esp_drive_press ("Go back to this bench’s example and settings");
  esp_drive_until (get_number (bench, "length") == 26);
  esp_drive_close (window);
}

/* A new result must not destroy a fact that has the focus or holds the selected text. */
static void
test_focus_in_facts (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_drive_press ("Lab");
  for (guint n_clicks = 1; n_clicks <= 3; n_clicks++)
    {
      esp_session_set_view (session, "lab", "real-code");
      esp_session_set_view (session, "real-code.bits", NULL);
      esp_drive_find ("At 256 bits, the network gets all 26 digits right");

      GtkWidget *value = gtk_widget_get_next_sibling (esp_drive_find ("The network’s answer"));
      GtkWidget *slider = esp_drive_find ("Drag to change “Precision”");
      esp_drive_click_at (value, (EspPoint){ 20, 5 }, n_clicks);
      esp_drive_drag (slider, (EspPoint){ 0.4 * gtk_widget_get_width (slider), 4 },
                      (EspPoint){ 0.1 * gtk_widget_get_width (slider), 4 });
      esp_drive_until (get_number (&esp_bench_real_code, "exact") == 0);

      /* The same while the value keeps the focus, and then with a bench that has no result yet. */
      value = gtk_widget_get_next_sibling (esp_drive_find ("The network’s answer"));
      esp_drive_click_at (value, (EspPoint){ 20, 5 }, n_clicks);
      esp_session_set_view (session, "real-code.bits", "512");
      esp_drive_until (get_number (&esp_bench_real_code, "exact") == 1);
      esp_drive_keys ("ctrl+a ctrl+c");
      esp_session_set_view (session, "lab", "capacity");
      esp_drive_find ("Run");
      esp_drive_keys ("Tab Tab shift+Tab");
      g_assert_true (gtk_widget_get_mapped (gtk_root_get_focus (GTK_ROOT (window))));
    }
  esp_drive_close (window);
}

/* The same for whatever else a change of bench replaces: a row of the table, a setting, a slider and a tab.
 */
static void
test_focus_across_benches (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_drive_press ("Lab");
  for (guint part = 0; part < 4; part++)
    {
      esp_session_set_view (session, "lab", "real-code");
      esp_drive_find ("Right digits");
      esp_drive_press ("Table");
      esp_drive_click (part == 0   ? esp_drive_find ("05")
                       : part == 1 ? get_field ("intervals")
                       : part == 2 ? esp_drive_find ("Drag to change “Weights”")
                                   : esp_drive_find ("Table"));
      esp_session_set_view (session, "lab", "shatter");
      esp_drive_find ("Sequence length");
      esp_drive_keys ("Tab Tab shift+Tab");
      g_assert_true (gtk_widget_get_mapped (gtk_root_get_focus (GTK_ROOT (window))));
    }
  esp_drive_shoot ("lab-table");
  esp_drive_close (window);
}

static void
test_labels_and_rules (void)
{
  EspWindow *window = esp_drive_open ();
  const EspBench *shatter = &esp_bench_shatter, *automaton = &esp_bench_automaton;

  esp_drive_press ("Lab");
  esp_drive_press ("Shattering");
  retype (esp_drive_find (shatter->texts[0].help), "0000");
  esp_drive_find ("Length 4: x is below ½, so the answer is 0; then the digits move up");

  EspCanvas *canvas = esp_drive_find_type (ESP_TYPE_CANVAS);
  esp_drive_click_at (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_ITEM, .unit = 1 }), 1);
  esp_drive_keys ("Down Down Return");
  esp_drive_until (says (shatter, "labels", "0101"));
  g_assert_cmpfloat (get_number (shatter, "right"), ==, 4);
  set_field ("sequences", "10");
  esp_drive_until (get_number (shatter, "realised") == 1024);
  esp_drive_shoot ("lab-shatter");

  esp_drive_press ("Automata");
  esp_drive_until (get_number (automaton, "agreeing") == 10000);
  esp_drive_shoot ("lab-automaton");
  retype (esp_drive_find (automaton->texts[1].help), "z -> even; s(even) -> ");
  esp_drive_until (get_runner (automaton)->trouble != NULL
                   && g_str_has_prefix (get_runner (automaton)->trouble, "rules:1:2"));
  esp_drive_shoot ("lab-mistake");
  esp_drive_type ("odd; s(odd) -> even");
  esp_drive_until (get_number (automaton, "neurons") == 3 + 2);
  esp_drive_pick (get_field ("example"), "Sums modulo 3");
  esp_drive_until (get_number (automaton, "states") == 3);
  esp_drive_close (window);
}

static void
slide (const char *title, double share)
{
  GtkWidget *slider = esp_drive_find (title);

  esp_drive_click_at (slider, (EspPoint){ share * gtk_widget_get_width (slider), 4 }, 1);
}

static void
test_sliders_and_leaves (void)
{
  EspWindow *window = esp_drive_open ();

  esp_drive_press ("Lab");
  esp_drive_find ("At 256 bits, the network gets all 26 digits right");
  slide ("Drag to change “Weights”", 0.25);
  esp_drive_until (get_number (&esp_bench_real_code, "unrounded_right_digits") < 26);

  esp_drive_press ("Automata");
  esp_drive_until (get_number (&esp_bench_automaton, "agreeing") == 10000);
  slide ("Drag to change “Noise”", 0.9);
  esp_drive_until (get_number (&esp_bench_automaton, "agreeing") < 10000);

  esp_drive_press ("Why decoders are large");
  retype (esp_drive_find (esp_bench_paths.texts[0].help), "0000");
  esp_drive_find ("4 of 4 sequences get their label. With the same weights, G realises 16 of 16 labellings");
  EspCanvas *canvas = esp_drive_find_type (ESP_TYPE_CANVAS);
  esp_drive_click_at (GTK_WIDGET (canvas), esp_drive_locate (canvas, (EspRef){ ESP_REF_ITEM, .unit = 2 }), 1);
  esp_drive_until (says (&esp_bench_paths, "labels", "0010"));

  esp_session_set_view (esp_window_get_session (window), "grow.epochs", "0");
  esp_drive_press ("From numbers to trees");
  slide ("Drag to change “Input”", 0.05);
  esp_drive_until (get_runner (&esp_bench_grow)->outcome != NULL
                   && esp_settings_get_real (get_runner (&esp_bench_grow)->outcome->settings, "input") < 1);
  esp_drive_close (window);
}

static void
test_experiment (void)
{
  EspWindow *window = esp_drive_open ();
  const EspBench *bench = &esp_bench_generalization;
  g_autofree char *path = esp_test_file ("gap.csv", NULL), *saved = NULL;

  esp_drive_press ("Lab");
  esp_drive_press ("Generalization");
  set_field ("batches", "1000000");
  esp_drive_shoot ("lab-waiting");
  g_assert_cmpfloat (esp_lab_runner_get_fraction (get_runner (bench)), <, 0);
  esp_drive_press ("Run");
  esp_drive_press ("Decoding");
  esp_drive_until (get_number (&esp_bench_decode, "decoded") == 1);
  esp_drive_shoot ("lab-decode");
  g_assert_cmpfloat (esp_lab_runner_get_fraction (get_runner (bench)), >=, 0);
  esp_drive_press ("Generalization");
  esp_drive_shoot ("lab-running");
  esp_drive_press ("Cancel");
  esp_drive_find ("Run");
  g_assert_null (get_runner (bench)->outcome);

  set_field ("batches", "100");
  esp_drive_press ("Run");
  esp_drive_until (get_runner (bench)->outcome != NULL);
  esp_drive_press ("CSV…");
  esp_drive_choose_file (path);
  esp_drive_until (g_file_get_contents (path, &saved, NULL, NULL));

  g_auto (EspTestOutput) printed = esp_test_run (NULL, "lab generalization --batches 100 --csv");
  g_assert_cmpstr (saved, ==, printed.out);
  set_field ("seed", "2");
  esp_drive_find ("The result is from other settings");
  esp_drive_shoot ("lab-gap");

  /* The result is work to be saved, though there are no trees. */
  EspSession *session = esp_window_get_session (window);
  g_autofree char *project_path = esp_test_file ("no-trees.espalier", NULL);
  set_field ("seed", "1");
  esp_session_set_view (session, "generalization.run", "yes");
  g_assert_true (esp_session_is_modified (session));
  esp_drive_keys ("ctrl+s");
  esp_drive_choose_file (project_path);
  esp_drive_until (esp_session_get_path (session) != NULL);
  esp_drive_close (window);

  window = esp_drive_open ();
  session = esp_window_get_session (window);
  esp_window_open_file (window, project_path);
  esp_drive_until (esp_session_get_path (session) != NULL);
  g_assert_nonnull (esp_session_get_lab_result (session, bench));
  esp_drive_until (get_runner (bench)->outcome != NULL);
  g_autofree char *reopened = esp_outcome_to_csv (get_runner (bench)->outcome);
  g_assert_cmpstr (reopened, ==, saved);
  g_assert_false (esp_session_is_modified (session));
  esp_drive_close (window);

  g_auto (EspTestOutput) refused = esp_test_run (NULL, "show no-trees.espalier");
  g_assert_nonnull (strstr (refused.err, "has no trees"));
}

static void
test_own_project (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);
  g_autofree char *path = esp_test_file ("lab.espalier", NULL);

  esp_drive_press ("Boolean formulas");
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  esp_session_set_view (session, "pace", "0");
  esp_drive_until (esp_session_get_snapshot (session)->status == ESP_FINISHED);
  esp_drive_press ("Lab");
  esp_drive_press ("Construct, don’t train");
  set_field ("count", "10");
  esp_drive_pick (get_field ("source"), "This project");
  esp_drive_until (get_number (&esp_bench_interpolate, "fitted") == 150);
  g_assert_cmpfloat (get_number (&esp_bench_interpolate, "max_error"), <, 1e-6);
  esp_drive_shoot ("lab-interpolate");

  esp_drive_press ("Automata");
  esp_drive_pick (get_field ("source"), "This project");
  esp_drive_until (get_number (&esp_bench_automaton, "agreement") > 0.95);
  g_assert_true (get_runner (&esp_bench_automaton)->request->network == esp_session_get_snapshot (session));
  esp_drive_press ("Clusters");
  esp_drive_shoot ("lab-clusters");
  esp_drive_keys ("ctrl+s");
  esp_drive_choose_file (path);
  esp_drive_until (esp_session_get_path (session) != NULL);
  esp_drive_close (window);

  window = esp_drive_open ();
  esp_window_open_file (window, path);
  esp_drive_until (get_number (&esp_bench_automaton, "agreement") > 0.95);
  g_assert_cmpstr (esp_panel_get_view (esp_drive_find_type (ESP_TYPE_PANEL))->name, ==, "clusters");
  esp_drive_close (window);
}

static void
test_lesson (void)
{
  EspWindow *window = esp_drive_open ();

  esp_drive_press ("Eleven neurons encode any finite set of trees, at a price.");
  esp_drive_find ("Each label is written before its subtrees, and each empty subtree as ⊥");
  esp_drive_keys ("space Next");
  esp_drive_find ("“3” is written 3");
  esp_drive_shoot ("lab-lesson");
  esp_drive_press ("Next");
  esp_drive_find ("Which tree has the code 0.4200600?");
  esp_drive_press ("Next");
  esp_drive_find ("“7” puts its digits before its children’s: v = 0.730059000");
  esp_drive_press ("Next");
  esp_drive_find ("At 53 bits, the network goes wrong at digit 7 of 31");
  esp_drive_keys ("F5");
  esp_drive_until (esp_drive_look ("Shattering") == NULL);
  esp_drive_shoot ("lab-presenting");
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/e2e/lab/precision", test_precision);
  g_test_add_func ("/e2e/lab/focus-in-facts", test_focus_in_facts);
  g_test_add_func ("/e2e/lab/focus-across-benches", test_focus_across_benches);
  g_test_add_func ("/e2e/lab/labels-and-rules", test_labels_and_rules);
  g_test_add_func ("/e2e/lab/sliders-and-leaves", test_sliders_and_leaves);
  g_test_add_func ("/e2e/lab/experiment", test_experiment);
  g_test_add_func ("/e2e/lab/own-project", test_own_project);
  g_test_add_func ("/e2e/lab/lesson", test_lesson);
  return g_test_run ();
}
