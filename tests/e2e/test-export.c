#include <string.h>

#include "controls.h"
#include "driver.h"
#include "export/export-dialog.h"
#include "export/page-preview.h"
#include "form.h"
#include "workbench/workbench.h"

#define TERM "and(1, or(0, 1))"

static gboolean
shows (EspPanel *panel, guint n_steps)
{
  const EspFigure *figure = esp_canvas_get_figure (esp_panel_get_canvas (panel));

  return figure != NULL && figure->n_steps == n_steps;
}

static EspWindow *
open_formula (void)
{
  EspWindow *window = esp_drive_open ();
  EspSession *session = esp_window_get_session (window);

  esp_drive_press ("Boolean formulas");
  esp_drive_until (esp_session_get_snapshot (session) != NULL
                   && esp_session_get_snapshot (session)->epoch > 2);
  esp_session_command (session, ESP_TRAINER_PAUSE);
  esp_session_set_view (session, "tree", TERM);
  esp_drive_until (
      shows (esp_workbench_get_panel (esp_drive_find_type (ESP_TYPE_WORKBENCH), ESP_PANE_NETWORK), 6));
  return window;
}

static GtkWidget *
open_dialog (EspPane pane)
{
  EspPanel *panel = esp_workbench_get_panel (esp_drive_find_type (ESP_TYPE_WORKBENCH), pane);
  g_autoptr (GPtrArray) buttons = esp_widget_find_all (GTK_WIDGET (panel), GTK_TYPE_BUTTON);

  for (guint i = 0; i < buttons->len; i++)
    if (g_strcmp0 (gtk_widget_get_tooltip_text (buttons->pdata[i]), "Export this figure") == 0)
      esp_drive_click (buttons->pdata[i]);
  return esp_drive_find_type (ESP_TYPE_EXPORT_DIALOG);
}

static GtkWidget *
get_field (GtkWidget *dialog, const char *key)
{
  g_autoptr (GPtrArray) forms = esp_widget_find_all (dialog, ESP_TYPE_FORM);
  GtkWidget *field = esp_form_get_field (forms->pdata[0], key);

  return field != NULL ? field : esp_form_get_field (forms->pdata[1], key);
}

static void
enter (GtkWidget *dialog, const char *key, const char *text)
{
  esp_drive_click (get_field (dialog, key));
  esp_drive_keys ("ctrl+a");
  esp_drive_type (text);
  esp_drive_keys ("Return");
}

static gboolean
says (GtkWidget *dialog, const char *part)
{
  g_autoptr (GPtrArray) labels = esp_widget_find_all (dialog, GTK_TYPE_LABEL);

  for (guint i = 0; i < labels->len; i++)
    if (gtk_widget_get_mapped (labels->pdata[i])
        && strstr (gtk_label_get_text (labels->pdata[i]), part) != NULL)
      return TRUE;
  return FALSE;
}

static void
wait_until_closed (void)
{
  esp_drive_until (esp_drive_look ("Close without exporting") == NULL);
}

static void
test_file (void)
{
  EspWindow *window = open_formula ();
  GtkWidget *dialog = open_dialog (ESP_PANE_TREE);
  g_autofree char *stem = esp_test_file ("figure", NULL), *path = esp_test_file ("figure.svg", "older"),
                  *svg = NULL;

  esp_drive_pick (get_field (dialog, "format"), "SVG");
  esp_drive_pick (get_field (dialog, "preset"), "Paper, one column");
  esp_drive_until (says (dialog, "84 × "));

  /* The view's own option, changed from the dialog, collapses the "or". */
  enter (dialog, "depth", "2");
  esp_drive_rest (400);
  esp_drive_until (!esp_page_preview_is_busy (esp_drive_find_type (ESP_TYPE_PAGE_PREVIEW)));
  esp_drive_shoot ("export-tree");
  esp_drive_press ("Export…");
  esp_drive_choose_file (stem);
  esp_drive_press ("Replace");
  wait_until_closed ();
  g_assert_true (g_file_get_contents (path, &svg, NULL, NULL));
  g_assert_nonnull (strstr (svg, "width=\"84mm\""));
  g_assert_true (g_regex_match_simple ("font-size=\"8\".*>or<", svg, 0, 0));
  g_assert_false (g_regex_match_simple ("font-size=\"8\".*>0<", svg, 0, 0));

  /* The next export, of another figure, begins with the same choices. */
  dialog = open_dialog (ESP_PANE_ERROR);
  esp_drive_until (says (dialog, "84 × "));
  g_assert_null (get_field (dialog, "steps"));
  esp_drive_shoot ("export-plot");
  esp_drive_keys ("Escape");
  wait_until_closed ();
  esp_drive_close (window);
}

static void
on_pasted (GObject *process, GAsyncResult *result, gpointer bytes)
{
  g_assert_true (g_subprocess_communicate_finish (G_SUBPROCESS (process), result, bytes, NULL, NULL));
}

/* Another program asks for it. */
static void
assert_pastes (const char *type, const char *start)
{
  g_autoptr (GSubprocess) xclip = g_subprocess_new (G_SUBPROCESS_FLAGS_STDOUT_PIPE, NULL, "xclip", "-o",
                                                    "-selection", "clipboard", "-t", type, NULL);
  g_autoptr (GBytes) bytes = NULL;

  g_subprocess_communicate_async (xclip, NULL, NULL, on_pasted, &bytes);
  esp_drive_until (bytes != NULL);
  g_assert_cmpuint (g_bytes_get_size (bytes), >, 1000);
  g_assert_cmpmem (g_bytes_get_data (bytes, NULL), strlen (start), start, strlen (start));
}

static void
test_clipboard (void)
{
  EspWindow *window = open_formula ();

  open_dialog (ESP_PANE_NETWORK);
  esp_drive_press ("Copy");
  wait_until_closed ();
  assert_pastes ("application/pdf", "%PDF");
  assert_pastes ("image/png", "\x89PNG");
  esp_drive_pick (get_field (open_dialog (ESP_PANE_NETWORK), "format"), "TikZ");
  esp_drive_press ("Copy");
  wait_until_closed ();
  assert_pastes ("UTF8_STRING", "% Drawn by Espalier");
  esp_drive_close (window);
}

static void
test_refusal_and_stop (void)
{
  EspWindow *window = open_formula ();
  GtkWidget *dialog = open_dialog (ESP_PANE_NETWORK);
  g_autofree char *path = esp_test_file ("steps.png", NULL), *first = esp_test_file ("steps-00.png", NULL),
                  *last = esp_test_file ("steps-06.png", NULL);

  esp_drive_pick (get_field (dialog, "format"), "PNG");
  esp_drive_click (get_field (dialog, "steps"));
  enter (dialog, "width", "2000");
  enter (dialog, "dpi", "600");
  esp_drive_until (says (dialog, "dpi or less"));
  g_assert_null (esp_drive_look ("Export…"));
  esp_drive_shoot ("export-refused");

  /* Seven images of over 100 million pixels leave time for a click. */
  enter (dialog, "dpi", "130");
  esp_drive_press ("Export…");
  esp_drive_choose_file (path);
  esp_drive_find ("Stop");
  esp_drive_shoot ("export-progress");
  esp_drive_press ("Stop");
  esp_drive_find ("Export…");
  g_assert_false (g_file_test (first, G_FILE_TEST_EXISTS));

  enter (dialog, "width", "100");
  esp_drive_click (get_field (dialog, "transparent"));
  esp_drive_until (says (dialog, "512 × ") && says (dialog, "7 files"));
  esp_drive_shoot ("export-steps");
  esp_drive_press ("Export…");
  esp_drive_choose_file (path);
  wait_until_closed ();

  g_autoptr (GdkTexture) image = gdk_texture_new_from_filename (last, NULL);
  g_assert_cmpint (gdk_texture_get_width (image), ==, 512);
  g_assert_true (g_file_test (first, G_FILE_TEST_EXISTS));
  esp_drive_close (window);
}

static void
test_words (void)
{
  EspWindow *window = open_formula ();
  g_autofree char *path = esp_test_file ("words.svg", NULL), *svg = NULL;

  open_dialog (ESP_PANE_ERROR);
  esp_drive_press ("The title of a plot’s vertical axis, with its unit");
  esp_drive_type ("Loss <nat>");
  esp_drive_press ("Names for the legend’s entries, in order or as OLD=NEW, with commas between them");
  esp_drive_type ("seen, unseen");
  esp_drive_shoot ("export-words");
  esp_drive_press ("Export…");
  esp_drive_choose_file (path);
  wait_until_closed ();
  g_assert_true (g_file_get_contents (path, &svg, NULL, NULL));
  g_assert_nonnull (strstr (svg, ">Loss &lt;nat&gt;<"));
  g_assert_nonnull (strstr (svg, ">unseen<"));
  g_assert_cmpstr (esp_session_get_view (esp_window_get_session (window), "curve/y-label"), ==, "Loss <nat>");
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/e2e/export/file", test_file);
  g_test_add_func ("/e2e/export/clipboard", test_clipboard);
  g_test_add_func ("/e2e/export/refusal-and-stop", test_refusal_and_stop);
  g_test_add_func ("/e2e/export/words", test_words);
  return g_test_run ();
}
