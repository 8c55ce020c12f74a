/* The table of the window's pages. A page is made when it is first shown. It follows the session's signals,
 * keeps what a project should remember in the session's view, and shows its figures in panels, so that
 * export and presenting find them. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

typedef struct
{
  const char *name;  /* the value of the view's key "page" */
  const char *title; /* untranslated */
  const char *icon;
  gboolean needs_data; /* without data, the window shows what to do in its place */
  GtkWidget *(*create) (EspSession *session);
} EspPageKind;

/* Ends with a NULL name. */
extern const EspPageKind esp_pages[];
