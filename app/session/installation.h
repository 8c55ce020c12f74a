/* Where the program finds its translations and its schema: in the build folder if it runs from there. */
#pragma once

#include <gio/gio.h>

void esp_installation_bind_translations (void);

/* The user's preferences, which are kept from one start of the program to the next. */
GSettings *esp_installation_get_preferences (void);
