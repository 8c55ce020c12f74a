/* Outlines: a node on each line, with its depth shown by indentation, list marks, numbers or box drawing. */
#pragma once

#include "notation/notation.h"

/* Reads the line at the cursor, which must be at the start of a line, and all deeper lines after it. */
gboolean esp_outline_read (EspCursor *cursor, GError **error);

/* Skips whole lines that are no nodes. */
void esp_outline_skip (EspCursor *cursor);

/* How much @text, the first lines of a file, looks like an outline. */
EspSureness esp_outline_judge (const char *text);
