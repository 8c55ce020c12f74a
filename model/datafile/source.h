/* A file's text in memory, with the name that messages call it by. */
#pragma once

#include "base/error.h"

typedef struct
{
  char *name;
  char *text; /* valid UTF-8 with "\n" line ends, no byte-order mark, and a terminating 0 */
  const char *end;
} EspSource;

/* @bytes may be packed with gzip. @encoding: (nullable): UTF-8, or what a byte-order mark or an XML
 * declaration says. */
EspSource *esp_source_new (const char *name, GBytes *bytes, const char *encoding, GError **error);

/* "-" is standard input. */
EspSource *esp_source_load (const char *path, const char *encoding, GError **error);
void esp_source_free (EspSource *self);

/* Returns: (transfer full): "csv" for "Data.CSV" and for "data.csv.gz". */
char *esp_source_get_extension (const char *name);

guint esp_source_get_line (const EspSource *self, const char *at);

/* Puts FILE:LINE:COLUMN before the message of @error, and returns FALSE. */
gboolean esp_source_locate (const EspSource *self, const char *at, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSource, esp_source_free)
