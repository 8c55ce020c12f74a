/* The window in German, whose words are longer and whose numbers have a decimal comma. */

#include "controls.h"
#include "driver.h"

#include "gallery/examples.h"
#include "lab/bench.h"
#include "lessons/player.h"
#include "session/view-state.h"
#include "shell/page.h"
#include "workbench/workbench.h"

#define WIDTH 1024
#define HEIGHT 768
#define INSPECTOR "Die Zahlen hinter der Auswahl zeigen"

static void
assert_fits (gpointer window, const char *name)
{
  g_autofree char *shot = g_strconcat ("german-", name, NULL);
  int width, height;

  esp_drive_rest (50);
  esp_drive_shoot (shot);
  gtk_widget_measure (window, GTK_ORIENTATION_HORIZONTAL, -1, &width, NULL, NULL, NULL);
  gtk_widget_measure (window, GTK_ORIENTATION_VERTICAL, MAX (width, WIDTH), &height, NULL, NULL, NULL);
  g_test_message ("%s needs %d by %d", name, width, height);
  if (width > WIDTH || height > HEIGHT)
    g_test_fail_printf ("%s does not fit", name);
}

/* Of the dialog that is opening, which is then closed. */
static void
assert_dialog_fits (EspWindow *window, const char *name)
{
  GtkWindow *dialog;

  esp_drive_until ((dialog = esp_drive_find_type (GTK_TYPE_WINDOW)) != GTK_WINDOW (window));
  assert_fits (dialog, name);
  gtk_window_destroy (dialog);
}

static void
activate (EspWindow *window, const char *action)
{
  g_assert_true (gtk_widget_activate_action (GTK_WIDGET (window), action, NULL));
}

static EspSession *
open_setup (EspWindow *window, const EspSetup *setup)
{
  g_autoptr (EspProject) project = esp_setup_make_project (setup, NULL);
  EspSession *session = esp_window_get_session (window);

  esp_session_open (session, project, "Beispiel", NULL, 0);
  esp_session_set_view (session, "page", "workbench");
  esp_drive_until (esp_session_get_snapshot (session) != NULL);
  return session;
}

static EspSession *
open_formulas (EspWindow *window)
{
  return open_setup (window, &(EspSetup){ "boolean count=100", "epochs=5 hold-valid=0.2 hold-test=0.2" });
}

static void
test_pages (void)
{
  EspWindow *window = esp_drive_open ();

  esp_drive_press ("Werkbank");
  esp_drive_find ("Noch keine Bäume");
  assert_fits (window, "empty");

  EspSession *session = open_formulas (window);
  esp_drive_press ("Trainieren");
  esp_drive_find ("Fertig nach 5 Epochen");
  for (const EspPageKind *page = esp_pages; page->name != NULL; page++)
    {
      esp_session_set_view (session, "page", page->name);
      assert_fits (window, page->name);
    }
  esp_drive_press ("Vergleich");
  esp_drive_press ("Alle trainieren");
  esp_drive_find ("Trefferquote");
  assert_fits (window, "comparing");

  esp_session_set_view (session, "page", "workbench");
  activate (window, "win.present");
  assert_fits (window, "presenting");
  esp_drive_close (window);
}

/* With the inspector and all of the settings unfolded. */
static void
test_views (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_formulas (window);
  g_autoptr (GPtrArray) expanders = esp_widget_find_all (GTK_WIDGET (window), GTK_TYPE_EXPANDER);

  for (guint i = 0; i < expanders->len; i++)
    gtk_expander_set_expanded (expanders->pdata[i], TRUE);
  esp_drive_press (INSPECTOR);
  esp_session_set_view (session, "select", "1,1");
  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    {
      esp_session_set_view (session, esp_view_key_of_pane (view->pane), view->name);
      assert_fits (window, view->name);
    }
  esp_session_choose (session, "model", "lraam");
  esp_session_choose (session, "binarise", "sibling");
  esp_session_set_view (session, "view", "decoding");
  esp_drive_find ("Rauschen");
  assert_fits (window, "code-editor");
  esp_drive_close (window);
}

static void
test_examples (void)
{
  EspWindow *window = esp_drive_open ();

  for (const EspExample *example = esp_gallery_examples; example->title != NULL; example++)
    {
      g_autofree char *task = g_strconcat (example->setup.task, " count=30", NULL);

      open_setup (window, &(EspSetup){ task, example->setup.settings, example->setup.show });
      gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (esp_drive_find (INSPECTOR)), TRUE);
      assert_fits (window, example->title);
    }
  esp_drive_close (window);
}

static void
test_benches (void)
{
  EspWindow *window = esp_drive_open ();

  esp_drive_press ("Labor");
  for (const EspBench *const *bench = esp_benches; *bench != NULL; bench++)
    {
      esp_session_set_view (esp_window_get_session (window), "lab", (*bench)->name);
      esp_drive_find ((*bench)->is_experiment ? "Starten"
                                              : "Die Tabelle speichern, für eine Tabellenkalkulation");
      assert_fits (window, (*bench)->name);
    }
  esp_drive_press ("Bauen statt trainieren");
  esp_drive_find ("Anteil falsch");
  assert_fits (window, "verdicts");
  esp_drive_close (window);
}

static void
test_lesson (void)
{
  EspWindow *window = esp_drive_open ();
  g_autoptr (GPtrArray) lessons = esp_player_list_lessons ();

  g_assert_true (esp_player_go (esp_window_get_session (window), lessons->pdata[2], 5, NULL));
  esp_drive_press ("Antwort zeigen");
  assert_fits (window, "lesson");
  activate (window, "win.present");
  assert_fits (window, "lesson-presented");
  esp_drive_close (window);
}

static void
test_dialogs (void)
{
  static const char *const actions[] = { "win.generate", "win.export", "app.shortcuts", "app.help",
                                         "app.about" };
  EspWindow *window = esp_drive_open ();
  g_autofree char *table = esp_test_file ("tabelle.csv", "Baum;Wert\nf(a);0,5\ng(a, b);1,25\n");

  open_formulas (window);
  esp_drive_until (esp_window_get_panel (window) != NULL);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    {
      activate (window, actions[i]);
      assert_dialog_fits (window, actions[i]);
    }
  esp_drive_press ("Daten");
  esp_drive_press ("Neuer Baum …");
  assert_dialog_fits (window, "editor");
  esp_window_open_file (window, table);
  esp_drive_find ("Importieren");
  assert_dialog_fits (window, "import");
  esp_drive_close (window);
}

static void
retype (GtkWidget *field, const char *text)
{
  esp_drive_click (field);
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
  esp_drive_keys ("Return");
}

static void
test_decimal_marks (void)
{
  static const struct
  {
    const char *typed, *kept;
  } rates[] = { { "0,25", "0.25" }, { "0.125", "0.125" } };
  EspWindow *window = esp_drive_open ();
  EspSession *session = open_formulas (window);
  g_autofree char *quarter = g_strdup_printf ("%.2f", 0.25);

  g_assert_cmpstr (quarter, ==, "0,25");
  for (gsize i = 0; i < G_N_ELEMENTS (rates); i++)
    {
      retype (gtk_label_get_mnemonic_widget (GTK_LABEL (esp_drive_find ("Lernrate"))), rates[i].typed);
      esp_drive_until (esp_settings_is (esp_session_get_settings (session), "rate", rates[i].kept));
    }

  const EspNet *net = esp_session_get_snapshot (session)->problem->net;
  const gsize bias = esp_net_get_bank (net, net->answer_bank)->wires[0].offset;
  EspWorkbench *workbench = esp_drive_find_type (ESP_TYPE_WORKBENCH);

  esp_drive_until (esp_workbench_get_subject (workbench) != NULL
                   && esp_workbench_get_subject (workbench)->trace != NULL);
  esp_drive_press (INSPECTOR);
  esp_workbench_select (workbench, (EspRef){ ESP_REF_WEIGHT, 0, net->answer_bank, 0, bias });

  GtkWidget *weight = esp_drive_find ("Einen Wert für dieses Gewicht eintippen");
  retype (weight, "-1,5");
  esp_drive_until (esp_session_get_weights (session)->values[bias] == -1.5F);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (weight)), ==, "-1.500");
  retype (weight, "2.25");
  esp_drive_until (esp_session_get_weights (session)->values[bias] == 2.25F);
  assert_fits (window, "weight");
  esp_drive_close (window);
}

static void
run (const char *const *argv)
{
  g_autoptr (GError) error = NULL;
  int status;

  g_spawn_sync (NULL, (char **) argv, NULL, G_SPAWN_SEARCH_PATH, NULL, NULL, NULL, NULL, &status, &error);
  g_assert_no_error (error);
  g_assert_cmpint (status, ==, 0);
}

int
main (int argc, char **argv)
{
  g_autofree char *locales = g_dir_make_tmp ("espalier-locales-XXXXXX", NULL);
  g_autofree char *german = g_build_filename (locales, "de_DE.UTF-8", NULL);

  run ((const char *[]){ "localedef", "-i", "de_DE", "-f", "UTF-8", german, NULL });
  g_setenv ("LOCPATH", locales, TRUE);
  g_setenv ("LC_ALL", "de_DE.UTF-8", TRUE);
  g_unsetenv ("LANGUAGE");
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/german/pages", test_pages);
  g_test_add_func ("/german/views", test_views);
  g_test_add_func ("/german/examples", test_examples);
  g_test_add_func ("/german/benches", test_benches);
  g_test_add_func ("/german/lesson", test_lesson);
  g_test_add_func ("/german/dialogs", test_dialogs);
  g_test_add_func ("/german/decimal-marks", test_decimal_marks);

  const int status = g_test_run ();
  run ((const char *[]){ "rm", "-r", locales, NULL });
  return status;
}
