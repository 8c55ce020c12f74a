/* Takes what a window shows, to make a step of a lesson or a web page from it. */
#pragma once

#include <gtk/gtk.h>

#include "course/draft.h"
#include "session/session.h"

/* Returns: (transfer full): the session's project as it is on the screen: with the weights that are shown,
 * with the selection of the pictures in the window of @near, and without what is private or belongs to a
 * lesson. */
EspProject *esp_capture_project (EspSession *session, GtkWidget *near);

/* Returns: (transfer full): the keys of a step that shows @project. Its data and network go to @attachment,
 * which stays NULL if a task makes them. Any thread may call it. */
EspSettings *esp_capture_describe (const EspProject *project, char **attachment, GError **error);

/* Stores the result of the function above in @step of @draft, and leaves the step's text as it is. */
void esp_capture_apply (EspDraft *draft, EspSettings *step, const EspSettings *keys, const char *attachment);
