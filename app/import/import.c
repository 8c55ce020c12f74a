#include "import/import.h"

#include <glib/gi18n.h>

#include "chooser.h"
#include "controls.h"
#include "editor/editing.h"
#include "session/recent.h"
#include "tree/edit.h"

/* Of so many trees with targets, a fifth is held out at first. */
#define ENOUGH_TO_HOLD_OUT 50

static void
begin_project (EspWindow *window, const EspDataset *trees, const char *name, gboolean is_in_a_file)
{
  g_autoptr (EspProject) project = esp_project_new ();

  if (trees->n_trees >= ENOUGH_TO_HOLD_OUT && esp_names_count (trees->targets) > 0)
    esp_settings_set (project->chosen, "hold-valid", "0.2");
  project->data.sets[ESP_TRAIN] = esp_dataset_ref (trees);
  project->data.names[ESP_TRAIN] = g_strdup (name);
  esp_window_offer (window, project, name, NULL, ESP_OPEN_TRAIN | (is_in_a_file ? 0 : ESP_OPEN_UNSAVED));
}

static void
add_to_project (EspSession *session, EspUse use, const EspDataset *trees, const char *name)
{
  EspData data = *esp_session_get_data (session);
  const EspSet set = use == ESP_USE_VALID ? ESP_VALID : use == ESP_USE_TEST ? ESP_TEST : ESP_TRAIN;
  g_autoptr (EspDataset) whole = use == ESP_USE_MORE
                                     ? esp_edit_splice (data.sets[set], data.sets[set]->n_trees, 0, trees)
                                     : esp_dataset_ref (trees);

  if (use == ESP_USE_VECTORS)
    data.vectors = whole;
  else
    data.sets[set] = whole;
  if (use != ESP_USE_VECTORS && use != ESP_USE_MORE)
    data.names[set] = (char *) name;
  esp_session_set_data (session, &data);
  esp_session_set_view (session, "page", "data");
}

static void
on_imported (EspWindow *window, EspUse use, const EspDataset *trees, const char *name, GObject *dialog)
{
  const char *path = g_object_get_data (dialog, "path");

  if (use != ESP_USE_PROJECT)
    {
      add_to_project (esp_window_get_session (window), use, trees, name);
      return;
    }
  if (path != NULL)
    esp_recent_add (path);
  begin_project (window, trees, name, path != NULL);
}

static GtkWindow *
make_dialog (EspWindow *window, const char *path, const char *pasted, EspUse use)
{
  const EspDataset *present = esp_session_get_data (esp_window_get_session (window))->sets[ESP_TRAIN];
  GtkWindow *dialog = esp_import_dialog_new (GTK_WINDOW (window), path, pasted, present,
                                             present != NULL ? use : ESP_USE_PROJECT);

  g_object_set_data_full (G_OBJECT (dialog), "path", g_strdup (path), g_free);
  g_signal_connect_swapped (dialog, "imported", G_CALLBACK (on_imported), window);
  return dialog;
}

void
esp_import_file (EspWindow *window, const char *path)
{
  gtk_window_present (make_dialog (window, path, NULL, ESP_USE_PROJECT));
}

void
esp_import_file_at_once (EspWindow *window, const char *path)
{
  esp_import_dialog_trust (ESP_IMPORT_DIALOG (make_dialog (window, path, NULL, ESP_USE_PROJECT)));
}

static void
on_file_chosen (gpointer window, const char *path)
{
  if (path != NULL)
    gtk_window_present (
        make_dialog (window, path, NULL, GPOINTER_TO_UINT (g_object_get_data (window, "import-use"))));
}

void
esp_import_choose (EspWindow *window, EspUse use)
{
  g_object_set_data (G_OBJECT (window), "import-use", GUINT_TO_POINTER (use));
  esp_choose_to_open (window, use == ESP_USE_VECTORS ? _ ("Open Starting Vectors") : _ ("Open Trees"), NULL,
                      NULL, on_file_chosen);
}

static void
on_pasted (GObject *clipboard, GAsyncResult *result, gpointer data)
{
  g_autoptr (EspWindow) window = data;
  const GValue *value = gdk_clipboard_read_value_finish (GDK_CLIPBOARD (clipboard), result, NULL);
  const char *text = value != NULL && G_VALUE_HOLDS_STRING (value) ? g_value_get_string (value) : NULL;
  const char *path = value != NULL && G_VALUE_HOLDS (value, G_TYPE_FILE) && g_value_get_object (value) != NULL
                         ? g_file_peek_path (g_value_get_object (value))
                         : NULL;

  if (esp_window_get_session (window) == NULL || !gtk_widget_get_visible (data))
    return;
  if (path != NULL)
    esp_window_open_file (window, path);
  else if (text != NULL && *text != '\0')
    gtk_window_present (
        make_dialog (window, NULL, text,
                     g_strcmp0 (esp_session_get_view (esp_window_get_session (window), "page"), "data") == 0
                         ? ESP_USE_MORE
                         : ESP_USE_PROJECT));
  else
    esp_show_toast (data, _ ("There is no text to paste. Copy some trees, or cells of a spreadsheet."));
}

static void
paste (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  GdkClipboard *clipboard = gtk_widget_get_clipboard (window);
  const gboolean has_files =
      gdk_content_formats_contain_mime_type (gdk_clipboard_get_formats (clipboard), "text/uri-list");

  gdk_clipboard_read_value_async (clipboard, has_files ? G_TYPE_FILE : G_TYPE_STRING, G_PRIORITY_DEFAULT,
                                  NULL, on_pasted, g_object_ref (window));
}

static void
build_by_hand (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_editing_begin_project (window);
}

void
esp_import_add_actions (EspWindow *window)
{
  static const GActionEntry entries[] = { { "paste", paste }, { "new", build_by_hand } };

  g_action_map_add_action_entries (G_ACTION_MAP (window), entries, G_N_ELEMENTS (entries), window);
}
