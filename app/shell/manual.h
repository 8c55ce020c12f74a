/* The help window. Its pages are the docs, which are built into the program. */
#pragma once

#include <gtk/gtk.h>

#define ESP_MANUAL_FOLDER "/io/github/espalier/Espalier/docs"

/* The pages' file names, in the order of the contents; ends with NULL. */
extern const char *const esp_manual_pages[];

/* Opens the help at the page that explains @topic, a page of the main window. @topic: (nullable) */
GtkWindow *esp_manual_show (GtkWindow *parent, const char *topic);
