/* The window's pages. A page is made when it is first shown. It follows the session's signals, and keeps its
 * state in the session's view so that a project saves it. It shows its figures in panels, where exporting and
 * presenting find them. To ask the window for something, it activates an action or calls esp_session_offer().
 */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

typedef struct
{
  const char *name;  /* the value of the view's key "page" */
  const char *title; /* untranslated */
  const char *icon;
  gboolean needs_data; /* without data, the window shows advice instead of the page */
  GtkWidget *(*create) (EspSession *session);
} EspPageKind;

/* Ends with a NULL name. */
extern const EspPageKind esp_pages[];
