/* Finds the translations and the settings schema, by their paths relative to the program. */
#include "session/installation.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "config.h"

/* Returns: (transfer full): the folder @built of the build folder if the program runs from there, or else the
 * folder @installed of its prefix, wherever that has been moved. */
static char *
find_folder (const char *built, const char *installed)
{
  g_autofree char *program_folder = esp_system_get_program_folder ();

  if (program_folder == NULL)
    return g_canonicalize_filename (installed, ESP_PREFIX);

  g_autofree char *build = g_path_get_dirname (program_folder);
  g_autofree char *mark = g_build_filename (build, "meson-info", NULL);
  g_autofree char *prefix = g_canonicalize_filename (ESP_BIN_TO_PREFIX, program_folder);

  return g_file_test (mark, G_FILE_TEST_IS_DIR) ? g_build_filename (build, built, NULL)
                                                : g_canonicalize_filename (installed, prefix);
}

void
esp_installation_bind_translations (void)
{
  g_autofree char *folder = find_folder ("po", ESP_LOCALE_DIR);

  esp_system_bind_translations (GETTEXT_PACKAGE, folder);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
}

GSettings *
esp_installation_get_preferences (void)
{
  static GSettings *preferences;

  if (preferences == NULL)
    {
      g_autofree char *folder = find_folder ("resources", ESP_SCHEMA_DIR);
      g_autoptr (GSettingsSchemaSource) source = g_settings_schema_source_new_from_directory (
          folder, g_settings_schema_source_get_default (), FALSE, NULL);
      g_autoptr (GSettingsSchema) schema =
          source != NULL ? g_settings_schema_source_lookup (source, ESP_APP_ID, TRUE) : NULL;

      preferences = schema != NULL ? g_settings_new_full (schema, NULL, NULL) : g_settings_new (ESP_APP_ID);
    }
  return preferences;
}
