/* The runs of a comparison in a project file. One that was under way comes back as cancelled. */
#include "project/project-parts.h"

static char *
name_folder (guint index)
{
  return g_strdup_printf ("comparison/%u", index);
}

static json_t *
write_state (const EspComparison *comparison, guint index, EspArchiveWriter *writer)
{
  const EspRunState *run = &comparison->runs[index];
  g_autofree char *folder = name_folder (index);

  return json_pack (
      "{so so so so so*}", "chosen",
      esp_manifest_from_settings (g_ptr_array_index (comparison->variants->chosen, index)), "refusal",
      esp_manifest_from_text (run->refusal != NULL ? run->refusal->message : NULL), "run",
      run->snapshot != NULL ? esp_project_write_run (run->snapshot, writer, folder) : json_null (), "tallies",
      esp_project_write_tallies (run->tallies), "scores",
      run->report != NULL ? esp_project_write_report (run->report) : NULL);
}

json_t *
esp_project_write_comparison (const EspComparison *comparison, EspArchiveWriter *writer)
{
  const EspVariants *variants = comparison->variants;
  json_t *names = json_array (), *runs = json_array ();

  for (guint i = 0; i < variants->n_variants; i++)
    json_array_append_new (names, esp_manifest_from_text (g_ptr_array_index (variants->names, i)));
  for (guint i = 0; i < variants->chosen->len; i++)
    json_array_append_new (runs, write_state (comparison, i, writer));
  return json_pack ("{so so}", "names", names, "contenders", runs);
}

static gboolean
read_variants (EspVariants *variants, const json_t *names, const json_t *runs, GError **error)
{
  variants->n_variants = (guint) MIN (json_array_size (names), G_MAXUINT);
  if (variants->n_variants == 0 || variants->n_variants > ESP_MAX_VARIANTS)
    return esp_manifest_refuse ("names", error);
  variants->n_seeds = (guint) MIN (json_array_size (runs) / variants->n_variants, ESP_MAX_SEEDS);
  if (variants->n_seeds == 0 || json_array_size (runs) != (gsize) variants->n_seeds * variants->n_variants)
    return esp_manifest_refuse ("contenders", error);

  for (guint i = 0; i < variants->n_variants; i++)
    {
      if (!json_is_string (json_array_get (names, i)))
        return esp_manifest_refuse ("names", error);
      g_ptr_array_add (variants->names, g_strdup (json_string_value (json_array_get (names, i))));
    }
  for (guint i = 0; i < json_array_size (runs); i++)
    {
      EspSettings *chosen = esp_settings_new ();

      g_ptr_array_add (variants->chosen, chosen);
      if (!esp_manifest_get_settings (json_array_get (runs, i), "chosen", chosen, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_state (EspRunState *self, guint index, const json_t *json, const EspArchive *archive,
            const EspData *data, GError **error)
{
  const json_t *run = json_object_get (json, "run"), *refusal = json_object_get (json, "refusal");
  g_autofree char *folder = name_folder (index);

  self->begun = self->ended = TRUE;
  if (json_is_string (refusal))
    self->refusal = g_error_new_literal (ESP_ERROR, ESP_ERROR_INPUT, json_string_value (refusal));
  if (json_is_null (run))
    return TRUE;
  self->snapshot = esp_project_read_run (run, archive, folder, data, error);
  if (self->snapshot == NULL)
    return FALSE;
  if (self->snapshot->status == ESP_PAUSED)
    self->snapshot->status = ESP_RUNNING;
  esp_project_read_tallies (self->tallies, json_object_get (json, "tallies"));
  if (json_object_get (json, "scores") != NULL)
    self->report = esp_project_read_report (json_object_get (json, "scores"), self->snapshot->problem);
  return self->snapshot->history->len > 0 || esp_manifest_refuse ("history", error);
}

EspComparison *
esp_project_read_comparison (const json_t *json, const EspArchive *archive, const EspData *data,
                             GError **error)
{
  const json_t *runs = json_object_get (json, "contenders");
  g_autoptr (EspVariants) variants = esp_variants_new_empty ();

  if (!read_variants (variants, json_object_get (json, "names"), runs, error))
    return NULL;

  g_autoptr (EspComparison) comparison = esp_comparison_new (variants, NULL);
  comparison->begun = TRUE;
  for (guint i = 0; i < variants->chosen->len; i++)
    if (!read_state (&comparison->runs[i], i, json_array_get (runs, i), archive, data, error))
      return NULL;
  return g_steal_pointer (&comparison);
}
