/* Writes a project's network as a Python module. None of the options of figures apply. */
#include "commands/export-numpy.h"

#include <glib/gi18n.h>

#include "base/file.h"
#include "commands/apply.h"
#include "numpy/module.h"

gboolean
esp_export_numpy_is_wanted (char **args)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = { { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output }, { NULL } };
  g_autoptr (GOptionContext) context = g_option_context_new (NULL);
  g_auto (GStrv) rest = g_strdupv (args);

  g_option_context_add_main_entries (context, entries, NULL);
  g_option_context_set_ignore_unknown_options (context, TRUE);
  g_option_context_set_help_enabled (context, FALSE);
  if (!g_option_context_parse_strv (context, &rest, NULL) || output == NULL)
    return FALSE;

  g_autofree char *lower = g_ascii_strdown (output, -1);
  return g_str_has_suffix (lower, ESP_NUMPY_EXTENSION);
}

gboolean
esp_export_numpy_run (const EspCommand *command, char **args, GError **error)
{
  g_autofree char *output = NULL;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The Python file to write"), "FILE.py" }, { NULL }
  };
  g_autoptr (GOptionContext) context = esp_command_new_context (command, entries);
  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  g_autoptr (EspSnapshot) run = operands != NULL ? esp_apply_load_run (operands[0], error) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  return run != NULL && esp_numpy_write (text, run, error) && esp_file_replace (output, text, error);
}
