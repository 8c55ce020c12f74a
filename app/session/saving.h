/* Saves a network's results, under a name that the user chooses. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

/* Returns: (transfer full): the session's title without its extension, and then @ending. */
char *esp_saving_suggest_name (EspSession *session, const char *ending);

/* Writes CSV in the form that spreadsheets read. It may change @text. */
gboolean esp_saving_write_csv (const char *path, GString *text, GError **error);

/* Asks for a file, and writes the session's network there as Python. */
void esp_saving_export_python (GtkWidget *near, EspSession *session);

/* Asks for a file, and writes @text there as CSV. */
void esp_saving_save_csv (GtkWidget *near, const char *name, const GString *text);

/* The same for the held-out predictions of the session's cross-validation, if it has one. */
void esp_saving_save_held_out (GtkWidget *near, EspSession *session);

/* Returns: (nullable): a warning if the session's network has not been trained. */
const char *esp_saving_warn_if_untrained (EspSession *session);
