/* The operators of terms, and where a symbol ends. */
#include "notation/term-syntax.h"

#include <string.h>

/* The first match wins, so <= comes before <. */
static const EspOperator operators[] = {
  { "<->", 1 },
  { "<=>", 1 },
  { "↔", 1 },
  { "⇔", 1 },
  { "≡", 1 },
  { "->", ESP_ARROW_PRECEDENCE, TRUE },
  { "=>", ESP_ARROW_PRECEDENCE, TRUE },
  { "→", ESP_ARROW_PRECEDENCE, TRUE },
  { "⇒", ESP_ARROW_PRECEDENCE, TRUE },
  { "↦", ESP_ARROW_PRECEDENCE, TRUE },
  { "||", 3 },
  { "|", 3 },
  { "∨", 3 },
  { "⊕", 3 },
  { "\\/", 3 },
  { "&&", 4 },
  { "&", 4 },
  { "∧", 4 },
  { "/\\", 4 },
  { "==", 5 },
  { "!=", 5 },
  { "<=", 5 },
  { ">=", 5 },
  { "=", 5 },
  { "<", 5 },
  { ">", 5 },
  { "≠", 5 },
  { "≤", 5 },
  { "≥", 5 },
  { "+", 6 },
  { "-", 6, FALSE, TRUE },
  { "−", 6, FALSE, TRUE },
  { "**", 9, TRUE },
  { "^", 9, TRUE },
  { "*", 7 },
  { "/", 7 },
  { "×", 7 },
  { "·", 7 },
  { "÷", 7 },
  { "~", 0, FALSE, TRUE },
  { "!", 0, FALSE, TRUE },
  { "¬", 0, FALSE, TRUE },
};

const EspOperator *
esp_term_find_operator (const EspCursor *cursor)
{
  const char first = esp_cursor_peek (cursor);

  if (g_ascii_isalnum (first) || esp_cursor_sees_one_of (cursor, "(), "))
    return NULL;
  for (gsize i = 0; i < G_N_ELEMENTS (operators); i++)
    if (operators[i].text[0] == first && esp_cursor_sees (cursor, operators[i].text))
      return &operators[i];
  return NULL;
}

static gboolean
digit_at (const EspCursor *cursor, gsize offset)
{
  return (gsize) (cursor->end - cursor->at) > offset && g_ascii_isdigit (cursor->at[offset]);
}

/* The signs in -1 and 2e-3 belong to the number, not to a subtraction. */
static void
skip_number (EspCursor *cursor)
{
  if (esp_cursor_peek (cursor) == '-' && digit_at (cursor, 1))
    cursor->at++;
  if (!digit_at (cursor, 0))
    return;
  while (digit_at (cursor, 0) || (esp_cursor_peek (cursor) == '.' && digit_at (cursor, 1)))
    cursor->at++;
  if (esp_cursor_sees_one_of (cursor, "eE") && digit_at (cursor, 2) && strchr ("+-", cursor->at[1]) != NULL)
    cursor->at += 2;
}

/* A full stop is part of a symbol only before a letter or digit; otherwise it ends the term. */
static gboolean
continues_symbol (const EspCursor *cursor)
{
  if (cursor->at == cursor->end)
    return FALSE;
  if (g_ascii_isalnum (*cursor->at))
    return TRUE;
  if (esp_cursor_sees_one_of (cursor, "()[]{},;\""))
    return FALSE;
  if (*cursor->at == '.')
    return cursor->at + 1 < cursor->end && g_unichar_isalnum (g_utf8_get_char (cursor->at + 1));

  const gunichar c = g_utf8_get_char (cursor->at);
  return !g_unichar_isspace (c) && !g_unichar_iscntrl (c) && esp_term_find_operator (cursor) == NULL;
}

const char *
esp_term_symbol_end (const EspCursor *cursor)
{
  EspCursor scan = *cursor;

  /* Most symbols are letters and digits before a bracket or a comma. */
  while (scan.at < scan.end && g_ascii_isalnum (*scan.at))
    scan.at++;
  if (scan.at == scan.end || *scan.at == '(' || *scan.at == ')' || *scan.at == ',')
    return scan.at;

  scan.at = cursor->at;
  if (esp_cursor_sees (cursor, "'") || esp_cursor_sees (cursor, "‘") || esp_cursor_sees (cursor, "“"))
    return cursor->at;
  skip_number (&scan);
  while (continues_symbol (&scan))
    scan.at = g_utf8_next_char (scan.at);
  return scan.at;
}

const EspOperator *
esp_term_find_word (const EspCursor *cursor)
{
  static const EspOperator words[] = {
    { "iff", 1 }, { "implies", ESP_ARROW_PRECEDENCE, TRUE },
    { "or", 3 },  { "xor", 3 },
    { "and", 4 }, { "not", 0, FALSE, TRUE },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (words[i].text[0] == esp_cursor_peek (cursor) && esp_cursor_sees (cursor, words[i].text)
        && esp_term_symbol_end (cursor) == cursor->at + strlen (words[i].text))
      return &words[i];
  return NULL;
}

gboolean
esp_term_is_nil (const char *symbol)
{
  return strcmp (symbol, "nil") == 0 || strcmp (symbol, "⊥") == 0;
}
