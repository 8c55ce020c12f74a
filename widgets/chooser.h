/* Asking for a file. */
#pragma once

#include <gtk/gtk.h>

/* @path is NULL if the user has cancelled. */
typedef void (*EspChosenFunc) (gpointer owner, const char *path);

/* @owner: a widget, over whose window the dialog appears; @func is not called once it is gone.
 * @suffix: (nullable): only files that end so are listed at first, under the title @kind. */
void esp_choose_to_open (gpointer owner, const char *title, const char *kind, const char *suffix,
                         EspChosenFunc func);

void esp_choose_folder (gpointer owner, const char *title, EspChosenFunc func);

/* @name: the file name to suggest. */
void esp_choose_to_save (gpointer owner, const char *title, const char *name, EspChosenFunc func);
