/* Finds the translations and the settings schema, whether the program is installed or runs from its build
 * folder. */
#include "session/installation.h"

#include <glib/gi18n.h>

#include "config.h"

/* Returns: (transfer full) (nullable): the subfolder @name of the build folder; NULL if the program is
 * installed. */
static char *
find_in_build (const char *name)
{
  g_autofree char *program = g_file_read_link ("/proc/self/exe", NULL);
  g_autofree char *folder = g_path_get_dirname (program != NULL ? program : "/");
  g_autofree char *mark = g_build_filename (folder, "..", "meson-info", NULL);

  return g_file_test (mark, G_FILE_TEST_IS_DIR) ? g_build_filename (folder, "..", name, NULL) : NULL;
}

void
esp_installation_bind_translations (void)
{
  g_autofree char *built = find_in_build ("po");

  bindtextdomain (GETTEXT_PACKAGE, built != NULL ? built : ESP_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

GSettings *
esp_installation_get_preferences (void)
{
  static GSettings *preferences;

  if (preferences == NULL)
    {
      g_autofree char *built = find_in_build ("resources");
      g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
          built != NULL ? built : ESP_SCHEMA_DIR, g_settings_schema_source_get_default (), FALSE, NULL);
      g_autoptr (GSettingsSchema) schema =
          source != NULL ? g_settings_schema_source_lookup (source, ESP_APP_ID, TRUE) : NULL;

      preferences = schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (ESP_APP_ID);
    }
  return preferences;
}
