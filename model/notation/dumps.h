/* Trees as programs print them: Python's ast.dump and NLTK's Tree, tree-sitter, and AMR graphs. */
#pragma once

#include "notation/cursor.h"

gboolean esp_dump_read (EspCursor *cursor, GError **error);
