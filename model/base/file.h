/* Whole files: read within a limit, and written without putting an older one at risk. */
#pragma once

#include "base/error.h"

/* "-" is standard input. @limit is a whole number of GiB, in bytes. */
GBytes *esp_file_read (const char *path, gsize limit, GError **error);

/* Writes beside @path, syncs and renames. A link is followed, and an older file's permissions are kept. */
gboolean esp_file_replace (const char *path, const GString *contents, GError **error);
