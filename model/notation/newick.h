/* Newick: ((a:0.1, b:0.2)c, d); A branch length becomes its node's one real value. */
#pragma once

#include "notation/cursor.h"

gboolean esp_newick_read (EspCursor *cursor, GError **error);
void esp_newick_write (GString *out, const EspTree *tree);

/* Reads a name, with or without quotes, into @name. Returns FALSE if its quote is never closed. */
gboolean esp_newick_read_name (EspCursor *cursor, GString *name, GError **error);

/* Skips spaces and [comments], which may be nested. */
void esp_newick_skip (EspCursor *cursor);

/* Also skips comment lines, which may only stand between trees. */
void esp_newick_skip_between (EspCursor *cursor);
