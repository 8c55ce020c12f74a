/* The main window: one session, and the pages that show it. */
#pragma once

#include <adwaita.h>

#include "panel.h"
#include "session/session.h"

#define ESP_TYPE_WINDOW (esp_window_get_type ())
G_DECLARE_FINAL_TYPE (EspWindow, esp_window, ESP, WINDOW, AdwApplicationWindow)

EspWindow *esp_window_new (GtkApplication *application);

/* The window that holds @widget. */
EspWindow *esp_window_of (gpointer widget);

EspSession *esp_window_get_session (EspWindow *self);

/* A project or a data file. If it cannot be read, what was open stays. */
void esp_window_open_file (EspWindow *self, const char *path);

/* Opens @project in the session, but first asks what to do with unsaved work. */
void esp_window_offer (EspWindow *self, const EspProject *project, const char *title, const char *path,
                       EspOpenFlags flags);

/* Returns: (nullable): the panel on this page that last had the focus, or else the largest with a figure. */
EspPanel *esp_window_get_panel (EspWindow *self);
