/* Saves and opens a project. The other files of this folder write and read its parts. */
#include "project/project.h"

#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdio.h>
#include <string.h>

#include "base/file.h"
#include "project/project-parts.h"

#define FIRST_RUN "runs/0"
#define VECTORS "vectors"

/* Where the first entry's name stands in a zip file. */
#define NAME_OFFSET 30

EspProject *
esp_project_new (void)
{
  EspProject *self = g_new0 (EspProject, 1);

  self->chosen = esp_settings_new ();
  self->view = esp_settings_new ();
  self->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_run_entry_unref);
  return self;
}

EspProject *
esp_project_copy (const EspProject *self)
{
  EspProject *copy = g_new0 (EspProject, 1);

  esp_data_copy (&copy->data, &self->data);
  copy->chosen = esp_settings_copy (self->chosen);
  copy->view = esp_settings_copy (self->view);
  copy->snapshot = self->snapshot != NULL ? esp_snapshot_ref (self->snapshot) : NULL;
  esp_project_set_comparison (copy, self->comparison);
  esp_project_set_cross_validation (copy, self->folds);
  copy->entries = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_run_entry_unref);
  for (guint i = 0; i < self->entries->len; i++)
    g_ptr_array_add (copy->entries, esp_run_entry_ref (g_ptr_array_index (self->entries, i)));
  memcpy (copy->open, self->open, sizeof copy->open);
  copy->last_number = self->last_number;
  esp_project_set_lab (copy, self->lab);
  return copy;
}

void
esp_project_free (EspProject *self)
{
  esp_data_clear (&self->data);
  g_clear_pointer (&self->chosen, esp_settings_unref);
  g_clear_pointer (&self->view, esp_settings_unref);
  g_clear_pointer (&self->snapshot, esp_snapshot_unref);
  esp_project_set_comparison (self, NULL);
  esp_project_set_cross_validation (self, NULL);
  esp_project_set_lab (self, NULL);
  g_ptr_array_unref (self->entries);
  g_free (self);
}

void
esp_project_set_comparison (EspProject *self, const EspComparison *comparison)
{
  g_autoptr (EspComparison) old = self->comparison;

  self->comparison = comparison != NULL ? esp_comparison_ref (comparison) : NULL;
}

void
esp_project_set_cross_validation (EspProject *self, const EspFolds *folds)
{
  g_autoptr (EspFolds) old = self->folds;

  self->folds = folds != NULL ? esp_folds_ref (folds) : NULL;
}

void
esp_project_set_lab (EspProject *self, json_t *lab)
{
  g_autoptr (json_t) old = self->lab;

  self->lab = json_incref (lab);
}

static void
write_set (json_t *sets, const char *key, const EspDataset *dataset, const char *name,
           EspArchiveWriter *writer)
{
  g_autofree char *folder = g_strconcat ("data/", key, NULL);

  if (dataset == NULL)
    return;

  json_t *json = json_pack ("{so}", "name", esp_manifest_from_text (name));
  json_object_update_new (json, esp_project_write_dataset (dataset, writer, folder));
  json_object_set_new (sets, key, json);
}

static int
append_text (const char *text, size_t length, void *out)
{
  g_string_append_len (out, text, (gssize) length);
  return 0;
}

static void
write_project (const EspProject *self, EspArchiveWriter *writer)
{
  json_t *sets = json_object (), *runs = json_array ();
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (json_t) manifest =
      json_pack ("{si so so so so}", "format_version", ESP_PROJECT_VERSION, "chosen",
                 esp_manifest_from_settings (self->chosen), "view", esp_manifest_from_settings (self->view),
                 "data", sets, "runs", runs);

  for (guint set = 0; set < ESP_N_SETS; set++)
    write_set (sets, esp_set_names[set], self->data.sets[set], self->data.names[set], writer);
  write_set (sets, VECTORS, self->data.vectors, NULL, writer);
  if (self->snapshot != NULL)
    json_array_append_new (runs, esp_project_write_run (self->snapshot, writer, FIRST_RUN));
  if (self->comparison != NULL)
    json_object_set_new (manifest, "comparison", esp_project_write_comparison (self->comparison, writer));
  if (self->folds != NULL)
    json_object_set_new (manifest, "cross_validation", esp_project_write_folds (self->folds, writer));
  if (self->entries->len > 0)
    json_object_set_new (manifest, "list", esp_project_write_entries (self, writer));
  if (self->lab != NULL || self->data.sets[ESP_TRAIN] == NULL)
    json_object_set_new (manifest, "lab", self->lab != NULL ? json_incref (self->lab) : json_object ());
  json_dump_callback (manifest, append_text, text, JSON_COMPACT);
  esp_archive_writer_add (writer, ESP_MANIFEST, text, "\n", 1);
}

/* @problem: (nullable) */
static gboolean
has_other_data (const EspProblem *problem, const EspData *data)
{
  return problem != NULL && !esp_data_is_same (&problem->data, data);
}

/* A file with a run of other data could not be opened again. */
static gboolean
check_runs (const EspProject *self, GError **error)
{
  if ((self->snapshot != NULL && has_other_data (self->snapshot->problem, &self->data))
      || (self->comparison != NULL
          && has_other_data (esp_comparison_get_problem (self->comparison, ESP_NONE), &self->data)))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the run to be saved belongs to other data"));
  return TRUE;
}

static gboolean
fill_file (EspSink *sink, gconstpointer project)
{
  g_autoptr (EspArchiveWriter) writer = esp_archive_writer_new_for_sink (sink);

  write_project (project, writer);
  return esp_archive_writer_finish (writer, NULL);
}

gboolean
esp_project_save (const EspProject *self, const char *path, GError **error)
{
  return check_runs (self, error) && esp_file_replace_with (path, fill_file, self, error);
}

GBytes *
esp_project_to_bytes (const EspProject *self, GError **error)
{
  if (!check_runs (self, error))
    return NULL;

  g_autoptr (GString) zip = g_string_new (NULL);
  g_autoptr (EspArchiveWriter) writer = esp_archive_writer_new (zip);

  write_project (self, writer);
  return esp_archive_writer_finish (writer, error) ? g_string_free_to_bytes (g_steal_pointer (&zip)) : NULL;
}

static json_t *
read_manifest (const EspArchive *archive, GError **error)
{
  GBytes *text = esp_archive_get (archive, ESP_MANIFEST, NULL);
  json_error_t mistake;
  guint version;

  if (text == NULL)
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("this is a zip file, but not an Espalier project"));
      return NULL;
    }

  g_autoptr (json_t) manifest =
      json_loadb (g_bytes_get_data (text, NULL), g_bytes_get_size (text), 0, &mistake);
  if (manifest == NULL)
    esp_fail (error, ESP_ERROR_DAMAGED, _ ("%s is not valid JSON at byte %d"), ESP_MANIFEST,
              mistake.position);
  else if (!esp_manifest_get_whole (manifest, "format_version", G_MAXINT, &version, error))
    return NULL;
  else if (version > ESP_PROJECT_VERSION)
    esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("this project has format %u, and needs a newer version of Espalier; this one reads format %u"),
        version, ESP_PROJECT_VERSION);
  else if (version == 0)
    esp_manifest_refuse ("format_version", error);
  else
    return g_steal_pointer (&manifest);
  return NULL;
}

static gboolean
read_set (EspDataset **dataset, const json_t *sets, const char *key, const EspArchive *archive,
          GError **error)
{
  g_autofree char *folder = g_strconcat ("data/", key, NULL);
  const json_t *json = json_object_get (sets, key);

  return json == NULL || (*dataset = esp_project_read_dataset (json, archive, folder, error)) != NULL;
}

static gboolean
read_data (EspData *data, const json_t *sets, const EspArchive *archive, GError **error)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      if (!read_set (&data->sets[set], sets, esp_set_names[set], archive, error))
        return FALSE;
      data->names[set] =
          g_strdup (json_string_value (json_object_get (json_object_get (sets, esp_set_names[set]), "name")));
    }
  if (data->sets[ESP_TRAIN] == NULL)
    return esp_manifest_refuse ("data", error);
  return read_set (&data->vectors, sets, VECTORS, archive, error);
}

static gboolean
read_project (EspProject *self, const EspArchive *archive, GError **error)
{
  g_autoptr (json_t) manifest = read_manifest (archive, error);
  const json_t *runs = json_object_get (manifest, "runs"),
               *comparison = json_object_get (manifest, "comparison"),
               *folds = json_object_get (manifest, "cross_validation");

  if (manifest == NULL || !esp_manifest_get_settings (manifest, "chosen", self->chosen, error)
      || !esp_manifest_get_settings (manifest, "view", self->view, error))
    return FALSE;
  if (json_is_object (json_object_get (manifest, "lab")))
    esp_project_set_lab (self, json_object_get (manifest, "lab"));
  if (self->lab != NULL && json_object_size (json_object_get (manifest, "data")) == 0
      && json_array_size (runs) == 0)
    return TRUE;
  if (!read_data (&self->data, json_object_get (manifest, "data"), archive, error)
      || !esp_project_read_entries (self, json_object_get (manifest, "list"), archive, error))
    return FALSE;
  if (comparison != NULL
      && (self->comparison = esp_project_read_comparison (comparison, archive, &self->data, error)) == NULL)
    return FALSE;
  if (folds != NULL && (self->folds = esp_project_read_folds (folds, archive, &self->data, error)) == NULL)
    return FALSE;
  if (json_array_size (runs) == 0)
    return json_is_array (runs) || esp_manifest_refuse ("runs", error);
  self->snapshot = esp_project_read_run (json_array_get (runs, 0), archive, FIRST_RUN, &self->data, error);
  return self->snapshot != NULL;
}

static gboolean
begins_as_zip (GBytes *bytes)
{
  return g_bytes_get_size (bytes) >= 4 && memcmp (g_bytes_get_data (bytes, NULL), "PK\3\4", 4) == 0;
}

EspProject *
esp_project_load_bytes (const char *name, GBytes *bytes, GError **error)
{
  g_autoptr (EspProject) self = esp_project_new ();
  g_autoptr (EspArchive) archive = NULL;
  g_autoptr (GError) failure = NULL;

  if (!begins_as_zip (bytes))
    esp_fail (&failure, ESP_ERROR_INPUT, _ ("this is not an Espalier project"));
  else if ((archive = esp_archive_new (bytes, &failure)) != NULL && read_project (self, archive, &failure))
    return g_steal_pointer (&self);

  if (failure->code == ESP_ERROR_DAMAGED)
    g_prefix_error (&failure, _ ("the project is damaged: "));
  g_propagate_prefixed_error (error, g_steal_pointer (&failure), "%s: ", name);
  return NULL;
}

EspProject *
esp_project_load (const char *path, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autoptr (GBytes) bytes = esp_file_read (path, ESP_MAX_PROJECT_BYTES, error);
  g_autoptr (EspProject) self = bytes != NULL ? esp_project_load_bytes (name, bytes, error) : NULL;

  if (self == NULL || self->data.sets[ESP_TRAIN] != NULL)
    return g_steal_pointer (&self);
  esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this project has no trees; open it in the window to see its Lab"),
            name);
  return NULL;
}

/* A project's first entry is in the folder data/, or is the manifest if a zip tool has packed it again. */
gboolean
esp_project_is_at (const char *path)
{
  g_autofree char *lower = g_ascii_strdown (path, -1);
  char head[NAME_OFFSET + sizeof ESP_MANIFEST] = { 0 };

  if (g_str_has_suffix (lower, ESP_PROJECT_EXTENSION))
    return TRUE;

  /* Do not peek into a pipe, since that would consume bytes that its reader needs. */
  FILE *file = g_file_test (path, G_FILE_TEST_IS_REGULAR) ? g_fopen (path, "rb") : NULL;
  if (file == NULL)
    return FALSE;

  const gboolean complete = fread (head, sizeof head - 1, 1, file) == 1;
  (void) fclose (file);
  return complete && g_str_has_prefix (head, "PK\3\4")
         && (g_str_has_prefix (head + NAME_OFFSET, "data/train/")
             || g_str_has_prefix (head + NAME_OFFSET, ESP_MANIFEST));
}
