/* Reads whole files, up to a limit, and writes them without putting an older version at risk. */
#pragma once

#include "base/error.h"
#include "base/system.h"

/* "-" is standard input. @limit is a whole number of GiB, in bytes. */
GBytes *esp_file_read (const char *path, gsize limit, GError **error);

/* Writes a draft beside @path and then renames it. Links are followed, and an older file's permissions stay.
 */
gboolean esp_file_replace (const char *path, const GString *contents, GError **error);

/* The same for contents that @fill writes piece by piece, so that they need not be in memory at once. */
gboolean esp_file_replace_with (const char *path, EspFillFunc fill, gconstpointer data, GError **error);

/* TRUE if both paths lead to one existing file, through links of any kind. Either may be NULL. */
gboolean esp_file_is_same (const char *a, const char *b);
