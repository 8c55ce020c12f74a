/* Packs and unpacks with the functions that write and read a project file. */
#include "project/packed.h"

#include <stdlib.h>
#include <string.h>

#define RUN_FOLDER "run"

EspPacked *
esp_packed_new (const json_t *json, EspArchive *arrays)
{
  EspPacked *self = g_new (EspPacked, 1);
  char *text = json_dumps (json, JSON_COMPACT | JSON_ENCODE_ANY);

  *self = (EspPacked){ { 0 }, g_strdup (text), arrays, strlen (text) + esp_archive_count_bytes (arrays) };
  free (text);
  return self;
}

EspPacked *
esp_packed_ref (const EspPacked *self)
{
  return self != NULL ? esp_shared_acquire (self) : NULL;
}

void
esp_packed_unref (EspPacked *self)
{
  if (self == NULL || !esp_shared_release (self))
    return;
  esp_archive_free (self->arrays);
  g_free (self->json);
  g_free (self);
}

EspPacked *
esp_pack_run (const EspSnapshot *run)
{
  g_autoptr (EspArchiveWriter) writer = esp_archive_writer_new_unzipped ();
  g_autoptr (json_t) json = esp_project_write_run (run, writer, RUN_FOLDER);

  return esp_packed_new (json, esp_archive_writer_take_entries (writer));
}

EspPacked *
esp_pack_folds (const EspFolds *folds)
{
  g_autoptr (EspArchiveWriter) writer = esp_archive_writer_new_unzipped ();
  g_autoptr (json_t) json = esp_project_write_folds (folds, writer);

  return esp_packed_new (json, esp_archive_writer_take_entries (writer));
}

EspPacked *
esp_pack_comparison (const EspComparison *comparison)
{
  g_autoptr (EspArchiveWriter) writer = esp_archive_writer_new_unzipped ();
  g_autoptr (json_t) json = esp_project_write_comparison (comparison, writer);

  return esp_packed_new (json, esp_archive_writer_take_entries (writer));
}

EspSnapshot *
esp_unpack_run (const EspPacked *self, const EspData *data, GError **error)
{
  g_autoptr (json_t) json = json_loads (self->json, 0, NULL);

  return esp_project_read_run (json, self->arrays, RUN_FOLDER, data, error);
}

EspFolds *
esp_unpack_folds (const EspPacked *self, const EspData *data, GError **error)
{
  g_autoptr (json_t) json = json_loads (self->json, 0, NULL);

  return esp_project_read_folds (json, self->arrays, data, error);
}

EspComparison *
esp_unpack_comparison (const EspPacked *self, const EspData *data, GError **error)
{
  g_autoptr (json_t) json = json_loads (self->json, 0, NULL);

  return esp_project_read_comparison (json, self->arrays, data, error);
}
