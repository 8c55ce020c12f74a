/* The runs of a comparison in a project file. One that was under way comes back as cancelled. */
#include "formats/project-parts.h"

static char *
name_folder (guint index)
{
  return g_strdup_printf ("comparison/%u", index);
}

static json_t *
write_contender (const EspStandings *standings, guint index, EspArchiveWriter *writer)
{
  const EspContender *run = &standings->runs[index];
  g_autofree char *folder = name_folder (index);

  return json_pack (
      "{so so so so}", "chosen",
      esp_manifest_from_settings (g_ptr_array_index (standings->lineup->chosen, index)), "refusal",
      esp_manifest_from_text (run->refusal != NULL ? run->refusal->message : NULL), "run",
      run->snapshot != NULL ? esp_project_write_run (run->snapshot, writer, folder) : json_null (), "tallies",
      esp_project_write_tallies (run->tallies));
}

json_t *
esp_project_write_comparison (const EspStandings *standings, EspArchiveWriter *writer)
{
  const EspLineup *lineup = standings->lineup;
  json_t *names = json_array (), *contenders = json_array ();

  for (guint i = 0; i < lineup->n_entrants; i++)
    json_array_append_new (names, esp_manifest_from_text (g_ptr_array_index (lineup->names, i)));
  for (guint i = 0; i < lineup->chosen->len; i++)
    json_array_append_new (contenders, write_contender (standings, i, writer));
  return json_pack ("{so so}", "names", names, "contenders", contenders);
}

static gboolean
read_lineup (EspLineup *lineup, const json_t *names, const json_t *contenders, GError **error)
{
  lineup->n_entrants = (guint) MIN (json_array_size (names), G_MAXUINT);
  if (lineup->n_entrants == 0 || lineup->n_entrants > ESP_MAX_ENTRANTS)
    return esp_manifest_refuse ("names", error);
  lineup->n_seeds = (guint) MIN (json_array_size (contenders) / lineup->n_entrants, ESP_MAX_SEEDS);
  if (lineup->n_seeds == 0 || json_array_size (contenders) != (gsize) lineup->n_seeds * lineup->n_entrants)
    return esp_manifest_refuse ("contenders", error);

  for (guint i = 0; i < lineup->n_entrants; i++)
    {
      if (!json_is_string (json_array_get (names, i)))
        return esp_manifest_refuse ("names", error);
      g_ptr_array_add (lineup->names, g_strdup (json_string_value (json_array_get (names, i))));
    }
  for (guint i = 0; i < json_array_size (contenders); i++)
    {
      EspSettings *chosen = esp_settings_new ();

      g_ptr_array_add (lineup->chosen, chosen);
      if (!esp_manifest_get_settings (json_array_get (contenders, i), "chosen", chosen, error))
        return FALSE;
    }
  return TRUE;
}

static gboolean
read_contender (EspContender *self, guint index, const json_t *json, const EspArchive *archive,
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
  return self->snapshot->history->len > 0 || esp_manifest_refuse ("history", error);
}

EspStandings *
esp_project_read_comparison (const json_t *json, const EspArchive *archive, const EspData *data,
                             GError **error)
{
  const json_t *contenders = json_object_get (json, "contenders");
  g_autoptr (EspLineup) lineup = esp_lineup_new_empty ();

  if (!read_lineup (lineup, json_object_get (json, "names"), contenders, error))
    return NULL;

  g_autoptr (EspStandings) standings = esp_standings_new (lineup, NULL);
  standings->begun = TRUE;
  for (guint i = 0; i < lineup->chosen->len; i++)
    if (!read_contender (&standings->runs[i], i, json_array_get (contenders, i), archive, data, error))
      return NULL;
  return g_steal_pointer (&standings);
}
