/* Kinds of file that people may try to open, but that Espalier does not read. */
#pragma once

#include "base/error.h"

/* Each fails if it knows the kind, with a message that names it and says what to do instead. */
gboolean esp_foreign_check_bytes (GBytes *bytes, GError **error);
gboolean esp_foreign_check_text (const char *head, const char *extension, GError **error);
