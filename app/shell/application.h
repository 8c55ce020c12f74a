/* The GTK application. */
#pragma once

#include <adwaita.h>

/* Each start of the program is a separate process, so that a long run or a crash in one cannot affect
 * another. */
GtkApplication *esp_application_new (void);
