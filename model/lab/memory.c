/* Keeps lists of numbers with an outcome, and finds them again by a checksum. */
#include "lab/memory.h"

#include <math.h>
#include <string.h>

#include "notation/term.h"

/* The terminating zero byte is included, so that two texts cannot run together. @text: (nullable) */
static void
add_text (GChecksum *sum, const char *text)
{
  text = text != NULL ? text : "";
  g_checksum_update (sum, (const guchar *) text, (gssize) strlen (text) + 1);
}

char *
esp_memory_key_for_settings (const EspBenchInput *input, const char *part, const char *const *ignored)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);
  g_autofree const char **keys = esp_settings_list_keys (input->settings);

  add_text (sum, part);
  for (const char **key = keys; *key != NULL; key++)
    if (!g_strv_contains (ignored, *key))
      {
        add_text (sum, *key);
        add_text (sum, esp_settings_get (input->settings, *key));
      }
  return g_strdup (g_checksum_get_string (sum));
}

char *
esp_memory_key_for_trees (const char *text, const EspDataset *trees)
{
  g_autoptr (GChecksum) sum = g_checksum_new (G_CHECKSUM_SHA256);

  add_text (sum, text);
  for (guint t = 0; t < trees->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (trees, t);
      g_autofree char *term = esp_term_to_string (&tree);

      add_text (sum, term);
      add_text (sum, esp_tree_get_target (&tree, esp_tree_root (&tree)));
    }
  return g_strdup (g_checksum_get_string (sum));
}

gboolean
esp_memory_recall (const EspBenchInput *input, const char *key, double *values, gsize count)
{
  const json_t *list = json_object_get (input->earlier, key);

  if (!json_is_array (list) || json_array_size (list) != count)
    return FALSE;
  for (gsize i = 0; i < count; i++)
    values[i] =
        json_is_number (json_array_get (list, i)) ? json_number_value (json_array_get (list, i)) : NAN;
  return TRUE;
}

void
esp_memory_keep (const EspBenchInput *input, const char *key, const double *values, gsize count)
{
  json_t *list = json_array ();

  for (gsize i = 0; i < count; i++)
    json_array_append_new (list, esp_number_value (values[i]));
  json_object_set_new (input->kept, key, list);
}
