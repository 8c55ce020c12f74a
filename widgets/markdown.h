/* A page of the manual as widgets. */
#pragma once

#include <gtk/gtk.h>

/* Pictures are resources below @folder. A link to another page activates "manual.open" with its address. */
GtkWidget *esp_markdown_new (const char *text, const char *folder);
