#include "data/import.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "formats/reader.h"
#include "recent.h"
#include "worker.h"

typedef struct
{
  char *path;
  EspDataset *trees;
  GError *error;
} Import;

static void
read_trees (gpointer data, EspProgress *progress)
{
  Import *job = data;

  job->trees = esp_read_file (job->path, &(EspReadOptions){ 0 }, NULL, progress, &job->error);
}

static void
on_read (gpointer data, gpointer window)
{
  Import *job = data;
  g_autoptr (EspProject) project = esp_project_new ();
  g_autofree char *name = g_filename_display_basename (job->path);

  if (job->trees == NULL)
    {
      esp_show_error (window, _ ("The File Cannot Be Read"), job->error->message);
      return;
    }
  if (job->trees->n_trees >= 50 && esp_names_count (job->trees->targets) > 0)
    esp_settings_set (project->chosen, "hold-valid", "0.2");
  project->data.sets[ESP_TRAIN] = g_steal_pointer (&job->trees);
  project->data.names[ESP_TRAIN] = g_strdup (name);
  esp_recent_add (job->path);
  esp_window_offer (window, project, name, NULL, ESP_OPEN_TRAIN);
}

static void
import_free (gpointer data)
{
  Import *job = data;

  g_clear_pointer (&job->trees, esp_dataset_unref);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job);
}

void
esp_import_file (EspWindow *window, const char *path)
{
  static const EspJobKind kind = { read_trees, on_read, import_free };
  EspWorker *worker = esp_worker_new (window);

  g_object_set_data_full (G_OBJECT (window), "importer", worker, (GDestroyNotify) esp_worker_free);
  esp_worker_submit (worker, &kind, g_memdup2 (&(Import){ g_strdup (path) }, sizeof (Import)));
}
