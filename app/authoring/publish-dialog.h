/* Exporting a lesson, or what the window shows, to a file that needs no Espalier. */
#pragma once

#include <gtk/gtk.h>

#include "course/lesson.h"
#include "session/session.h"

/* Each shows its dialog over the window of @near. */
void esp_publish_dialog_show (GtkWidget *near, const EspLesson *lesson);
void esp_publish_dialog_show_for_view (GtkWidget *near, EspSession *session);

/* Returns: (transfer full): a file name that is made from @title. */
char *esp_publish_suggest_name (const char *title, const char *extension);

/* Returns: (transfer full) (nullable): @chosen, with @extension added if it lacks that. If this would replace
 * a file that the chooser has not asked about, it shows an error over the window of @near, and returns NULL.
 */
char *esp_publish_complete_path (GtkWidget *near, const char *chosen, const char *extension);
