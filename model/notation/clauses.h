/* The clauses of logic programs and theorem provers. Each ends with a full stop, and is one tree. */
#pragma once

#include "notation/cursor.h"

/* Prolog with its standard operators: bird(X) :- owl(X). */
gboolean esp_prolog_read (EspCursor *cursor, GError **error);

/* TPTP's CNF and FOF: fof(name, axiom, ! [X] : (owl(X) => bird(X))). */
gboolean esp_tptp_read (EspCursor *cursor, GError **error);

/* These skip spaces and comments. The second also skips include(...), with a remark. */
void esp_prolog_skip (EspCursor *cursor);
void esp_tptp_skip (EspCursor *cursor);
