/* A line that asks the user to try something in the window, and is ticked off when they have. */
#pragma once

#include <gtk/gtk.h>

#include "course/lesson.h"
#include "session/session.h"

/* It watches the session and the pictures of its window, for as long as it exists. */
GtkWidget *esp_tryout_new (EspSession *session, EspTry what);

/* Returns: the translated request. */
const char *esp_tryout_get_request (EspTry what);
