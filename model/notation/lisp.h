/* S-expressions as Lisp, Scheme and SMT-LIB write them, with strings and comments: (print "two words") ;
 * hello */
#pragma once

#include "notation/cursor.h"

gboolean esp_lisp_read (EspCursor *cursor, GError **error);

/* Skips spaces and comments. */
void esp_lisp_skip (EspCursor *cursor);
