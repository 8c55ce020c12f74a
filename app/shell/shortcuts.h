/* The list of keyboard shortcuts. */
#pragma once

#include <gtk/gtk.h>

void esp_shortcuts_install (GtkApplication *application);
void esp_shortcuts_show (GtkWindow *parent);
