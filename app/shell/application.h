#pragma once

#include <adwaita.h>

/* Each start is a process of its own, so that a long run cannot slow or take down another's window. */
GtkApplication *esp_application_new (void);
