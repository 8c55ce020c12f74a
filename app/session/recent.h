/* The files that were opened or saved lately. */
#pragma once

#include <gio/gio.h>

void esp_recent_add (const char *path);

/* Returns: (transfer full): the paths of those that are still there, the latest first. */
char **esp_recent_list (void);
