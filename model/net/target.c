/* Chooses the kind of target for a data set, and defines the kind for trees that have none. */
#include "net/target.h"

#include <glib/gi18n.h>

#include "math/loss.h"

#define MAX_WHOLE_CLASSES 20

static char *
describe (const EspSchema *schema)
{
  return g_strdup (_ ("no targets"));
}

const EspTarget esp_target_none = { "none", .main_count = ESP_COUNT_RECOVERED, .describe = describe };

static gboolean
looks_like_classes (const EspDataset *data)
{
  if (!esp_dataset_has_numeric_targets (data))
    return TRUE;
  for (guint i = 0; i < esp_names_count (data->targets); i++)
    if (fmod (g_ascii_strtod (esp_names_get (data->targets, i), NULL), 1) != 0)
      return FALSE;
  return esp_names_count (data->targets) <= MAX_WHOLE_CLASSES && !data->times.is_series;
}

static const EspTarget *
choose_class_or_number (const EspDataset *data, const EspSettings *settings)
{
  if (settings == NULL)
    return esp_dataset_has_numeric_targets (data) ? &esp_target_number : &esp_target_class;
  if (esp_settings_is (settings, "target-kind", "each"))
    return looks_like_classes (data) ? &esp_target_class : &esp_target_number;
  return esp_settings_is (settings, "target-kind", "class") ? &esp_target_class : &esp_target_number;
}

const EspTarget *
esp_target_of (const EspDataset *data, const EspSettings *settings)
{
  if (esp_names_count (data->targets) == 0)
    return &esp_target_none;
  if (data->tree_targets)
    return &esp_target_tree;
  if (esp_dataset_count_target_columns (data) < 2)
    return choose_class_or_number (data, settings);
  return settings != NULL && esp_settings_is (settings, "target-kind", "number") ? &esp_target_numbers
                                                                                 : &esp_target_several;
}

const char *
esp_target_suggest_kind (const EspDataset *data)
{
  const guint n_columns = esp_dataset_count_target_columns (data);
  guint n_with_classes = 0;

  if (n_columns < 2)
    return looks_like_classes (data) ? "class" : "number";
  for (guint column = 0; column < n_columns; column++)
    {
      g_autoptr (EspDataset) cells = esp_target_extract_column (data, column);

      n_with_classes += looks_like_classes (cells);
    }
  return n_with_classes == n_columns ? "class" : n_with_classes == 0 ? "number" : "each";
}

void
esp_target_normalise (const EspSchema *schema, EspRows outputs, guint count)
{
  if (schema->target->has_classes)
    esp_softmax (outputs, count, outputs.stride);
  for (guint i = 0; i < schema->n_columns; i++)
    for (guint row = 0; schema->columns[i].target->has_classes && row < count; row++)
      {
        const guint width = esp_names_count (schema->columns[i].classes);

        esp_softmax ((EspRows){ esp_row (outputs, row) + schema->columns[i].first_output, width }, 1, width);
      }
}

EspAnswer
esp_target_read_answer (const EspSchema *schema, const float *outputs, gsize width)
{
  const gsize best = esp_argmax (outputs, width);

  return (EspAnswer){ (guint) best, outputs[best], schema->scaling.mean + schema->scaling.scale * outputs[0],
                      outputs, width };
}
