/* Bringing a data file into a window. */
#pragma once

#include "window.h"

void esp_import_file (EspWindow *window, const char *path);
