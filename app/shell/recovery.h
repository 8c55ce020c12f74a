/* Autosave, and getting the work back after the program was killed. */
#pragma once

#include "shell/window.h"

/* Keeps a copy of @window's unsaved work until that is saved or discarded. Also offers to recover any work
 * that an earlier process left behind. */
void esp_recovery_watch (EspWindow *window);
