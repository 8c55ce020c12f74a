/* Terms: f(g(a), nil, 'two words'{0.5}), with infix operators. docs/formats.md has the grammar. */
#pragma once

#include "notation/cursor.h"

gboolean esp_term_read (EspCursor *cursor, GError **error);

/* Moves past a quoted symbol, if one is next; if it is never closed, to the end of the line. */
gboolean esp_term_skip_quoted (EspCursor *cursor);

/* Returns: (transfer full): a data set with the one tree that @term is. */
EspDataset *esp_term_parse (const char *term, GError **error);

/* Returns: (transfer full): one leaf. Its label is what @text spells as a term, such as f{0.5} or 'a b'; any
 * other text is the symbol as it stands. */
EspDataset *esp_term_parse_label (const char *text);

/* Returns: (transfer full): the shortest text that esp_term_parse_label() reads as the label of @node. */
char *esp_term_spell_label (const EspTree *tree, guint node);

/* Appends the subtree of @top in prefix form. Past @max_bytes, the rest is an ellipsis. */
void esp_term_write (GString *out, const EspTree *tree, guint top, gsize max_bytes);

/* Returns: (transfer full): the whole tree as a term. */
char *esp_term_to_string (const EspTree *tree);
