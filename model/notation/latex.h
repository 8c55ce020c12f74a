/* Trees of the LaTeX packages qtree, \Tree [.S [.NP owls ] hunt ], and forest, [S [NP [owls]] [hunt]]. */
#pragma once

#include "notation/cursor.h"

/* Each also reads the other package's trees if their command comes first, since a document may use both. */
gboolean esp_qtree_read (EspCursor *cursor, GError **error);
gboolean esp_forest_read (EspCursor *cursor, GError **error);

/* Skips comments, and in a document all text up to the next command that begins a tree. */
void esp_latex_skip (EspCursor *cursor);
