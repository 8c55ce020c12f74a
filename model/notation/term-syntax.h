/* What the term reader and the term writer must agree on. */
#pragma once

#include "notation/cursor.h"

typedef struct
{
  const char *text;
  int infix;           /* its precedence between two operands, or 0 */
  gboolean from_right; /* a op b op c is a op (b op c) */
  gboolean prefix;     /* it may stand before one operand */
} EspOperator;

#define ESP_ARROW_PRECEDENCE 2 /* its signs also part the sides of an automaton's rule */
#define ESP_PREFIX_PRECEDENCE 8

/* Returns: (nullable): the longest operator at the cursor. */
const EspOperator *esp_term_find_operator (const EspCursor *cursor);

/* Returns: (nullable): the operator at the cursor that is a word, such as "and". */
const EspOperator *esp_term_find_word (const EspCursor *cursor);

/* Where the unquoted symbol at the cursor ends; the cursor itself if none begins there. */
const char *esp_term_symbol_end (const EspCursor *cursor);

gboolean esp_term_is_nil (const char *symbol);
