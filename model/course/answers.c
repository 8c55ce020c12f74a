/* Reads and writes the file that a student hands in. */
#include "course/answers.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "project/manifest.h"

/* Weights are stored as they lie in memory. */
G_STATIC_ASSERT (G_BYTE_ORDER == G_LITTLE_ENDIAN);

json_t *
esp_answers_new (const EspLesson *lesson)
{
  return json_pack ("{ss ss ss ss s{}}", "format", ESP_ANSWERS_FORMAT, "lesson", lesson->name, "version",
                    lesson->version, "name", "", "answers");
}

static gboolean
check_size (const char *path, GError **error)
{
  g_autoptr (GFile) file = g_file_new_for_path (path);
  g_autoptr (GFileInfo) info = g_file_query_info (file, G_FILE_ATTRIBUTE_STANDARD_SIZE, 0, NULL, NULL);

  return info == NULL || (gsize) g_file_info_get_size (info) <= ESP_MAX_ANSWERS_BYTES
         || esp_fail (error, ESP_ERROR_LIMIT, _ ("a file of answers may be at most 256 MiB"));
}

json_t *
esp_answers_load (const char *path, const EspLesson *lesson, GError **error)
{
  g_autoptr (GBytes) bytes =
      check_size (path, error) ? esp_file_read (path, ESP_MAX_FILE_BYTES, error) : NULL;
  g_autoptr (EspSource) source = bytes != NULL ? esp_source_new (path, bytes, NULL, NULL) : NULL;
  g_autoptr (json_t) self = source != NULL ? json_loads (source->text, 0, NULL) : NULL;
  const char *name = json_string_value (json_object_get (self, "lesson"));

  if (bytes == NULL)
    return NULL;
  if (g_strcmp0 (json_string_value (json_object_get (self, "format")), ESP_ANSWERS_FORMAT) != 0
      || name == NULL || !json_is_object (json_object_get (self, "answers")))
    esp_fail (error, ESP_ERROR_DAMAGED, _ ("the file is damaged, or is not a file of answers"));
  else if (!g_str_equal (name, lesson->name))
    esp_fail (error, ESP_ERROR_INPUT, _ ("these are answers to another lesson, “%s”"), name);
  else
    return g_steal_pointer (&self);
  return NULL;
}

static int
append_text (const char *text, size_t length, void *out)
{
  g_string_append_len (out, text, (gssize) length);
  return 0;
}

gboolean
esp_answers_save (const json_t *self, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);

  json_dump_callback (self, append_text, text, JSON_INDENT (1));
  return esp_file_replace (path, g_string_append_c (text, '\n'), error);
}

json_t *
esp_answers_get (const json_t *self, guint step)
{
  return json_object_get (json_object_get (self, "answers"), esp_numeral_fixed (step + 1.0, 0).text);
}

void
esp_answers_set (json_t *self, guint step, json_t *answer)
{
  json_object_set (json_object_get (self, "answers"), esp_numeral_fixed (step + 1.0, 0).text, answer);
}

json_t *
esp_answer_new (const char *value)
{
  return json_pack ("{ss*}", "value", value);
}

void
esp_answer_set_network (json_t *answer, const EspSettings *settings, const EspWeights *weights)
{
  g_autofree char *encoded =
      g_base64_encode ((const guchar *) weights->values, weights->count * sizeof (float));

  json_object_set_new (answer, "settings", esp_manifest_from_settings (settings));
  json_object_set_new (answer, "weights", json_string (encoded));
}

const char *
esp_answer_get_value (const json_t *answer)
{
  return json_string_value (json_object_get (answer, "value"));
}

EspSettings *
esp_answer_get_settings (const json_t *answer)
{
  g_autoptr (EspSettings) settings = esp_settings_new ();

  return esp_manifest_get_settings (answer, "settings", settings, NULL) ? g_steal_pointer (&settings) : NULL;
}

EspWeights *
esp_answer_get_weights (const json_t *answer)
{
  const char *encoded = json_string_value (json_object_get (answer, "weights"));
  gsize size = 0;
  g_autofree guchar *bytes = encoded != NULL ? g_base64_decode (encoded, &size) : NULL;

  if (encoded == NULL)
    return NULL;

  EspWeights *weights = esp_weights_new (size / sizeof (float));
  if (weights->count > 0)
    memcpy (weights->values, bytes, weights->count * sizeof (float));
  return weights;
}
