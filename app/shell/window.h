/* The main window: one session, and the pages that show it. */
#pragma once

#include <adwaita.h>

#include "panel.h"
#include "session/session.h"

#define ESP_TYPE_WINDOW (esp_window_get_type ())
G_DECLARE_FINAL_TYPE (EspWindow, esp_window, ESP, WINDOW, AdwApplicationWindow)

EspWindow *esp_window_new (GtkApplication *application);

EspSession *esp_window_get_session (EspWindow *self);

/* Opens a project, a lesson or a data file. If it cannot be read, what was open stays. */
void esp_window_open_file (EspWindow *self, const char *path);

/* Opens a data file at once, unless the import dialog has something to ask. For files on the command line. */
void esp_window_open_file_at_once (EspWindow *self, const char *path);

/* Returns: (nullable): the panel on this page that last had the focus, or else the largest with a figure. */
EspPanel *esp_window_get_panel (EspWindow *self);
