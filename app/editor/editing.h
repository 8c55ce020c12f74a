/* Changing a window's trees one at a time. Each change is a step of the session's undo. */
#pragma once

#include "shell/window.h"

/* Opens the editor on tree @index of the data's own set @set, or on a new one for ESP_NONE. */
void esp_editing_edit (EspWindow *window, EspSet set, guint index);
void esp_editing_delete (EspWindow *window, EspSet set, guint index);

/* Opens the editor on the first tree of a new project. */
void esp_editing_begin_project (EspWindow *window);
