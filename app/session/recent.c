/* Keeps the list of recent files in the preferences. */
#include "session/recent.h"

#include "session/installation.h"

#define MAX_RECENT 6

char **
esp_recent_list (void)
{
  g_autoptr (GVariant) stored = g_settings_get_value (esp_installation_get_preferences (), "recent");
  g_autofree const char **paths = g_variant_get_bytestring_array (stored, NULL);
  g_autoptr (GStrvBuilder) present = g_strv_builder_new ();

  for (const char **path = paths; *path != NULL; path++)
    if (g_file_test (*path, G_FILE_TEST_IS_REGULAR))
      g_strv_builder_add (present, *path);
  return g_strv_builder_end (present);
}

void
esp_recent_add (const char *path)
{
  g_autofree char *absolute = g_canonicalize_filename (path, NULL);
  g_auto (GStrv) older = esp_recent_list ();
  const char *paths[MAX_RECENT] = { absolute };
  gssize count = 1;

  for (char **old = older; *old != NULL && count < MAX_RECENT; old++)
    if (!g_str_equal (*old, absolute))
      paths[count++] = *old;
  g_settings_set_value (esp_installation_get_preferences (), "recent",
                        g_variant_new_bytestring_array (paths, count));
}
