/* Adds, edits and deletes single trees of a session. Each change can be undone. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

/* Dialogs and messages appear over the window of @near. */

/* Opens the editor on tree @index of @set, or on a new tree for ESP_NONE. */
void esp_editing_edit (GtkWidget *near, EspSession *session, EspSet set, guint index);
void esp_editing_delete (GtkWidget *near, EspSession *session, EspSet set, guint index);

/* Opens the editor on the first tree of a new project. */
void esp_editing_begin_project (GtkWidget *near, EspSession *session);
