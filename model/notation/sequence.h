/* A sequence is a tree of fan-out 1 whose leaf comes first and whose root comes last. */
#pragma once

#include "notation/cursor.h"

/* Symbols with spaces between them, to the end of the line. */
gboolean esp_sequence_read (EspCursor *cursor, GError **error);

/* Each character is a symbol. */
gboolean esp_characters_read (EspCursor *cursor, GError **error);

void esp_sequence_write (GString *out, const EspTree *tree);
void esp_characters_write (GString *out, const EspTree *tree);
