/* The forms of "espalier export" that write a lesson, or a project as a web page. */
#pragma once

#include "commands/command.h"

/* TRUE if @args, which begin with the command's name, ask for one of them. */
gboolean esp_export_lesson_is_wanted (char **args);
gboolean esp_export_lesson_run (const EspCommand *command, char **args, GError **error);
