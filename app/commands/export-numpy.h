/* The command "export" with a Python file as its output. */
#pragma once

#include "commands/command.h"

/* TRUE if the option -o in @args names a Python file. */
gboolean esp_export_numpy_is_wanted (char **args);

gboolean esp_export_numpy_run (const EspCommand *command, char **args, GError **error);
