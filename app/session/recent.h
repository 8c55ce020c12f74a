/* The files that were opened or saved recently. */
#pragma once

#include <gio/gio.h>

void esp_recent_add (const char *path);

/* Returns: (transfer full): the paths of the recent files that still exist, the newest first. */
char **esp_recent_list (void);
