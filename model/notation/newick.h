/* Newick: ((a:0.1, b:0.2)c, d); A branch length becomes its node's one real value. */
#pragma once

#include "notation/cursor.h"

gboolean esp_newick_read (EspCursor *cursor, GError **error);
void esp_newick_write (GString *out, const EspTree *tree);

/* Skips spaces and [comments]. */
void esp_newick_skip (EspCursor *cursor);
