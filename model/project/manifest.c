/* Turns texts, numbers and settings into JSON, and back. */
#include "project/manifest.h"

#include <glib/gi18n.h>
#include <math.h>

gboolean
esp_manifest_refuse (const char *member, GError **error)
{
  return esp_fail (error, ESP_ERROR_DAMAGED, _ ("“%s” in %s is missing or wrong"), member, ESP_MANIFEST);
}

json_t *
esp_manifest_from_text (const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  return valid != NULL ? json_string (valid) : json_null ();
}

json_t *
esp_manifest_from_number (double number)
{
  if (isinf (number))
    return json_string (number > 0 ? "inf" : "-inf");
  return isnan (number) ? json_null () : json_real (number);
}

double
esp_manifest_to_number (const json_t *json)
{
  const guint sign = esp_manifest_to_choice (json, (const char *const[]){ "inf", "-inf", NULL });

  if (sign != ESP_NONE)
    return sign == 0 ? INFINITY : -INFINITY;
  return json_is_number (json) ? json_number_value (json) : NAN;
}

json_t *
esp_manifest_from_names (const EspNames *names)
{
  json_t *list = json_array ();

  for (guint i = 0; i < esp_names_count (names); i++)
    json_array_append_new (list, esp_manifest_from_text (esp_names_get (names, i)));
  return list;
}

json_t *
esp_manifest_from_settings (const EspSettings *settings)
{
  g_autofree const char **keys = esp_settings_list_keys (settings);
  json_t *object = json_object ();

  for (const char **key = keys; *key != NULL; key++)
    json_object_set_new (object, *key, esp_manifest_from_text (esp_settings_get (settings, *key)));
  return object;
}

gboolean
esp_manifest_get_names (const json_t *object, const char *member, EspNames *names, GError **error)
{
  const json_t *list = json_object_get (object, member);

  for (gsize i = 0; i < json_array_size (list); i++)
    {
      const char *name = json_string_value (json_array_get (list, i));

      if (name == NULL || esp_names_add (names, name) != i)
        return esp_manifest_refuse (member, error);
    }
  return json_is_array (list) || esp_manifest_refuse (member, error);
}

gboolean
esp_manifest_get_settings (const json_t *object, const char *member, EspSettings *settings, GError **error)
{
  json_t *pairs = json_object_get (object, member);

  for (void *it = json_object_iter (pairs); it != NULL; it = json_object_iter_next (pairs, it))
    {
      const char *value = json_string_value (json_object_iter_value (it));

      if (value == NULL)
        return esp_manifest_refuse (json_object_iter_key (it), error);
      esp_settings_set (settings, json_object_iter_key (it), value);
    }
  return json_is_object (pairs) || esp_manifest_refuse (member, error);
}

gboolean
esp_manifest_get_whole (const json_t *object, const char *member, guint max, guint *whole, GError **error)
{
  const json_t *json = json_object_get (object, member);

  if (!json_is_integer (json) || json_integer_value (json) < 0 || json_integer_value (json) > max)
    return esp_manifest_refuse (member, error);
  *whole = (guint) json_integer_value (json);
  return TRUE;
}

guint
esp_manifest_to_choice (const json_t *json, const char *const *words)
{
  for (guint i = 0; words[i] != NULL; i++)
    if (g_strcmp0 (json_string_value (json), words[i]) == 0)
      return i;
  return ESP_NONE;
}
