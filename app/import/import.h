/* Brings trees or starting vectors into a session, through the import dialog. The dialog appears over the
 * window of @near. */
#pragma once

#include "import/import-dialog.h"
#include "session/session.h"

/* @path is a file or a folder. */
void esp_import_file (GtkWidget *near, EspSession *session, const char *path);

/* Several files, which end with NULL, become one data set. */
void esp_import_files (GtkWidget *near, EspSession *session, const char *const *paths);

/* For a file on the command line: the dialog appears only if there is something to ask or to say. */
void esp_import_file_at_once (GtkWidget *near, EspSession *session, const char *path);

/* For text that was pasted. */
void esp_import_text (GtkWidget *near, EspSession *session, const char *text, EspUse use);

/* Asks for a file first. */
void esp_import_choose (GtkWidget *near, EspSession *session, EspUse use);
