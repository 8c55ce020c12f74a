/* Looks up the new name that a user has given to a class or a legend entry. */
#include "scene/core/wording.h"

#include <string.h>

#include "base/text.h"

char *
esp_wording_rename (const char *list, const char *name, guint index)
{
  if (list == NULL)
    return g_strdup (name);

  g_auto (GStrv) entries = g_strsplit (list, strchr (list, ';') != NULL ? ";" : ",", -1);
  const char *by_position = name;

  for (guint i = 0; entries[i] != NULL; i++)
    {
      char *entry = g_strstrip (entries[i]), *equals = strrchr (entry, '=');

      if (equals == NULL)
        {
          by_position = i == index && *entry != 0 ? entry : by_position;
          continue;
        }
      *equals = 0;
      if (g_str_equal (g_strchomp (entry), name))
        return g_strdup (g_strchug (equals + 1));
    }
  return g_strdup (by_position);
}

char *
esp_wording_rename_class (const char *list, const EspNames *classes, const char *name)
{
  guint by_value = 0, by_name = 0;
  double value, other;

  if (list == NULL || esp_names_find (classes, name) == ESP_NONE)
    return esp_wording_rename (list, name, ESP_NONE);

  gboolean numeric = esp_parse_number (name, &value);
  for (guint i = 0; i < esp_names_count (classes); i++)
    {
      const gboolean is_before = strcmp (esp_names_get (classes, i), name) < 0;

      numeric = numeric && esp_parse_number (esp_names_get (classes, i), &other);
      by_value += numeric && (other < value || (other == value && is_before));
      by_name += is_before;
    }
  return esp_wording_rename (list, name, numeric ? by_value : by_name);
}
