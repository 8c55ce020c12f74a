/* The list of runs in a project file. What an entry has packed is only copied here. It is checked when it is
 * unpacked. */
#include "project/packed.h"
#include "project/run-list.h"

static char *
name_folder (guint number)
{
  return g_strdup_printf ("list/%u/", number);
}

static json_t *
write_curve (const GArray *curve)
{
  json_t *points = json_array ();

  for (guint i = 0; i < curve->len; i++)
    {
      const EspCurvePoint *point = &g_array_index (curve, EspCurvePoint, i);

      json_array_append_new (points, json_pack ("[oooo]", esp_manifest_from_number (point->epoch),
                                                esp_manifest_from_number (point->figures[ESP_TRAIN]),
                                                esp_manifest_from_number (point->figures[ESP_VALID]),
                                                esp_manifest_from_number (point->figures[ESP_TEST])));
    }
  return points;
}

static json_t *
write_entry (const EspRunEntry *entry, gboolean is_open)
{
  json_t *scores = json_object ();

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    json_object_set_new (scores, esp_set_names[set],
                         json_pack ("[oo]", esp_manifest_from_number (entry->scores[set].mean),
                                    esp_manifest_from_number (entry->scores[set].deviation)));
  return json_pack (
      "{si ss sb sI so sb sb so so so so so ss so ss so}", "number", (int) entry->number, "kind",
      esp_entry_kind_names[entry->kind], "open", is_open, "time", (json_int_t) entry->time, "note",
      esp_manifest_from_text (entry->note), "starred", entry->starred, "outdated", entry->outdated, "chosen",
      esp_manifest_from_settings (entry->chosen), "settings", esp_manifest_from_settings (entry->settings),
      "variants", esp_manifest_from_text (entry->variants), "size", esp_manifest_from_number (entry->size),
      "seconds", esp_manifest_from_number (entry->seconds), "metric", esp_metric_names[entry->metric],
      "scores", scores, "curve_metric", esp_count_names[entry->count], "curve", write_curve (entry->curve));
}

json_t *
esp_project_write_entries (const EspProject *project, EspArchiveWriter *writer)
{
  const gboolean holds[ESP_N_ENTRY_KINDS] = { project->snapshot != NULL, project->folds != NULL,
                                              project->comparison != NULL };
  json_t *list = json_array ();

  for (guint i = 0; i < project->entries->len; i++)
    {
      const EspRunEntry *entry = g_ptr_array_index (project->entries, i);
      const gboolean is_open = entry->number == project->open[entry->kind];
      json_t *json = write_entry (entry, is_open);
      g_autofree char *folder = name_folder (entry->number);

      if (entry->packed != NULL && !(is_open && holds[entry->kind]))
        {
          json_object_set_new (json, "packed", json_loads (entry->packed->json, 0, NULL));
          esp_archive_writer_add_all (writer, folder, entry->packed->arrays);
        }
      json_array_append_new (list, json);
    }
  return list;
}

static double
read_amount (const json_t *json, const char *member)
{
  return CLAMP (json_number_value (json_object_get (json, member)), 0, G_MAXINT);
}

static void
read_figures (EspRunEntry *entry, const json_t *json)
{
  const json_t *curve = json_object_get (json, "curve");
  const char *count = json_string_value (json_object_get (json, "curve_metric"));

  entry->size = read_amount (json, "size");
  entry->seconds = read_amount (json, "seconds");
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const json_t *pair = json_object_get (json_object_get (json, "scores"), esp_set_names[set]);

      entry->scores[set] = (EspSpread){ esp_manifest_to_number (json_array_get (pair, 0)),
                                        esp_manifest_to_number (json_array_get (pair, 1)) };
    }
  for (EspCount each = 0; each < ESP_N_COUNTS; each++)
    entry->count = g_strcmp0 (esp_count_names[each], count) == 0 ? each : entry->count;
  for (gsize i = 0; i < MIN (json_array_size (curve), ESP_MAX_CURVE_POINTS); i++)
    {
      EspCurvePoint point = { json_number_value (json_array_get (json_array_get (curve, i), 0)) };

      for (EspSet set = 0; set < ESP_N_SETS; set++)
        point.figures[set] = esp_manifest_to_number (json_array_get (json_array_get (curve, i), 1 + set));
      g_array_append_val (entry->curve, point);
    }
}

static gboolean
read_entry (EspProject *project, const json_t *json, const EspArchive *archive, GError **error)
{
  const guint kind = esp_manifest_to_choice (json_object_get (json, "kind"), esp_entry_kind_names);
  const guint metric = esp_manifest_to_choice (json_object_get (json, "metric"), esp_metric_names);
  const json_t *packed = json_object_get (json, "packed"), *note = json_object_get (json, "note");

  if (kind == ESP_NONE || metric == ESP_NONE || !json_is_string (note))
    return esp_manifest_refuse ("list", error);

  g_autoptr (EspRunEntry) entry = esp_run_entry_new (kind);
  if (!esp_manifest_get_whole (json, "number", G_MAXINT / 2, &entry->number, error)
      || !esp_manifest_get_settings (json, "chosen", entry->chosen, error)
      || !esp_manifest_get_settings (json, "settings", entry->settings, error))
    return FALSE;
  if (entry->number <= project->last_number)
    return esp_manifest_refuse ("number", error);

  g_autofree char *folder = name_folder (entry->number);
  g_free (entry->note);
  entry->note = g_strdup (json_string_value (note));
  entry->variants = g_strdup (json_string_value (json_object_get (json, "variants")));
  entry->time = json_integer_value (json_object_get (json, "time"));
  entry->starred = json_is_true (json_object_get (json, "starred"));
  entry->outdated = json_is_true (json_object_get (json, "outdated"));
  entry->metric = metric;
  read_figures (entry, json);
  if (json_is_object (packed))
    entry->packed = esp_packed_new (packed, esp_archive_extract (archive, folder));
  if (json_is_true (json_object_get (json, "open")))
    project->open[kind] = entry->number;
  esp_project_put_entry (project, g_steal_pointer (&entry));
  return TRUE;
}

gboolean
esp_project_read_entries (EspProject *project, const json_t *list, const EspArchive *archive, GError **error)
{
  if (json_array_size (list) > ESP_MAX_ENTRIES)
    return esp_manifest_refuse ("list", error);
  for (gsize i = 0; i < json_array_size (list); i++)
    if (!read_entry (project, json_array_get (list, i), archive, error))
      return FALSE;
  return TRUE;
}
