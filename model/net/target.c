/* Chooses the kind of target for a data set, and defines the kind for trees that have none. */
#include "net/target.h"

#include <glib/gi18n.h>

#define MAX_WHOLE_CLASSES 20

static char *
describe (const EspSchema *schema)
{
  return g_strdup (_ ("no targets"));
}

const EspTarget esp_target_none = { "none", .main_count = ESP_COUNT_RECOVERED, .describe = describe };

const EspTarget *
esp_target_of (const EspDataset *data, const EspSettings *settings)
{
  if (esp_names_count (data->targets) == 0)
    return &esp_target_none;
  if (data->tree_targets)
    return &esp_target_tree;

  const gboolean classes = settings != NULL ? esp_settings_is (settings, "target-kind", "class")
                                            : !esp_dataset_has_numeric_targets (data);
  return classes ? &esp_target_class : &esp_target_number;
}

const char *
esp_target_suggest_kind (const EspDataset *data)
{
  if (!esp_dataset_has_numeric_targets (data))
    return "class";
  for (guint i = 0; i < esp_names_count (data->targets); i++)
    if (fmod (g_ascii_strtod (esp_names_get (data->targets, i), NULL), 1) != 0)
      return "number";
  return esp_names_count (data->targets) <= MAX_WHOLE_CLASSES && !data->times.is_series ? "class" : "number";
}
