/* Bringing trees or starting vectors into a window, through the import dialog. */
#pragma once

#include "import/import-dialog.h"
#include "shell/window.h"

void esp_import_file (EspWindow *window, const char *path);

/* For a file on the command line: the dialog appears only if there is something to ask or to say. */
void esp_import_file_at_once (EspWindow *window, const char *path);

/* Asks for a file first. */
void esp_import_choose (EspWindow *window, EspUse use);

/* Adds the actions "paste" and "new". */
void esp_import_add_actions (EspWindow *window);
