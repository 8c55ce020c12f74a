/* Opens the import dialog, and puts what it has read into the session. */
#include "import/import.h"

#include <glib/gi18n.h>

#include "chooser.h"
#include "session/origin.h"
#include "session/recent.h"
#include "tree/edit.h"

/* A new project with at least this many trees, and with targets, holds out a fifth for validation. */
#define ENOUGH_TO_HOLD_OUT 50

static void
begin_project (EspSession *session, const EspImport *import)
{
  g_autoptr (EspProject) project = esp_project_new ();

  if (import->dataset->n_trees >= ENOUGH_TO_HOLD_OUT && esp_names_count (import->dataset->targets) > 0)
    esp_settings_set (project->chosen, "hold-valid", "0.2");
  project->data.sets[ESP_TRAIN] = esp_dataset_ref (import->dataset);
  project->data.names[ESP_TRAIN] = g_strdup (import->name);
  esp_origin_record (project->view, ESP_TRAIN, import->path, import->options);
  if (import->path != NULL)
    esp_recent_add (import->path);
  esp_session_offer (session, project, import->name,
                     ESP_OPEN_TRAIN | (import->path == NULL ? ESP_OPEN_UNSAVED : 0));
}

static void
add_training_trees (EspSession *session, const EspDataset *trees)
{
  EspData data = *esp_session_get_data (session);
  g_autoptr (EspDataset) all =
      esp_edit_splice (data.sets[ESP_TRAIN], data.sets[ESP_TRAIN]->n_trees, 0, trees);

  data.sets[ESP_TRAIN] = all;
  esp_session_set_data (session, &data);
}

/* @part: an EspSet, or ESP_ORIGIN_VECTORS. */
static void
replace_part (EspSession *session, guint part, const EspImport *import)
{
  EspData data = *esp_session_get_data (session);

  if (part == ESP_ORIGIN_VECTORS)
    data.vectors = (EspDataset *) import->dataset;
  else
    {
      data.sets[part] = (EspDataset *) import->dataset;
      data.names[part] = (char *) import->name;
    }
  esp_session_set_data (session, &data);
  esp_session_record_origin (session, part, import->path, import->options);
}

static void
on_imported (EspSession *session, const EspImport *import)
{
  static const guint parts[] = { [ESP_USE_TRAIN] = ESP_TRAIN,
                                 [ESP_USE_VALID] = ESP_VALID,
                                 [ESP_USE_TEST] = ESP_TEST,
                                 [ESP_USE_VECTORS] = ESP_ORIGIN_VECTORS };

  if (import->use == ESP_USE_PROJECT)
    {
      begin_project (session, import);
      return;
    }
  if (import->use == ESP_USE_MORE)
    add_training_trees (session, import->dataset);
  else
    replace_part (session, parts[import->use], import);
  esp_session_set_view (session, "page", "data");
}

static GtkWindow *
make_dialog (GtkWidget *near, EspSession *session, const char *const *paths, const char *pasted, EspUse use)
{
  const EspDataset *present = esp_session_get_data (session)->sets[ESP_TRAIN];
  GtkWindow *dialog = esp_import_dialog_new (GTK_WINDOW (gtk_widget_get_root (near)), paths, pasted, present,
                                             present != NULL ? use : ESP_USE_PROJECT);

  g_signal_connect_object (dialog, "imported", G_CALLBACK (on_imported), session, G_CONNECT_SWAPPED);
  return dialog;
}

void
esp_import_file (GtkWidget *near, EspSession *session, const char *path)
{
  esp_import_files (near, session, (const char *[]){ path, NULL });
}

void
esp_import_files (GtkWidget *near, EspSession *session, const char *const *paths)
{
  gtk_window_present (make_dialog (near, session, paths, NULL, ESP_USE_PROJECT));
}

void
esp_import_file_at_once (GtkWidget *near, EspSession *session, const char *path)
{
  esp_import_dialog_trust (
      ESP_IMPORT_DIALOG (make_dialog (near, session, (const char *[]){ path, NULL }, NULL, ESP_USE_PROJECT)));
}

void
esp_import_text (GtkWidget *near, EspSession *session, const char *text, EspUse use)
{
  gtk_window_present (make_dialog (near, session, NULL, text, use));
}

static void
on_file_chosen (gpointer near, const char *path)
{
  if (path != NULL)
    gtk_window_present (make_dialog (near, g_object_get_data (near, "import-session"),
                                     (const char *[]){ path, NULL }, NULL,
                                     GPOINTER_TO_UINT (g_object_get_data (near, "import-use"))));
}

void
esp_import_choose (GtkWidget *near, EspSession *session, EspUse use)
{
  g_object_set_data (G_OBJECT (near), "import-session", session);
  g_object_set_data (G_OBJECT (near), "import-use", GUINT_TO_POINTER (use));
  esp_choose_to_open (near, use == ESP_USE_VECTORS ? _ ("Open Starting Vectors") : _ ("Open Trees"), NULL,
                      NULL, on_file_chosen);
}
