/* JSON Lines: {"tree": [label, child, ...], "target": ...} */
#pragma once

#include <jansson.h>

#include "notation/cursor.h"

/* Reads such an object, or a bare tree. */
gboolean esp_json_read (EspCursor *cursor, GError **error);

/* Appends the object, without a line break. @numeric: the data set's targets are numbers. */
void esp_json_write (GString *out, const EspTree *tree, gboolean numeric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)
