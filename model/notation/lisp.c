/* Reads S-expressions. A list's first atom is its label, and a list that begins otherwise has none.
 * A quotation mark is a node above what it quotes: '(a b) is quote(a(b)). */
#include "notation/lisp.h"

#include <glib/gi18n.h>

typedef struct
{
  EspCursor *cursor;
  GString *atom;
  GString *closers; /* for each open node, the bracket that closes it; a space if it is a quotation */
} Reader;

void
esp_lisp_skip (EspCursor *cursor)
{
  for (;;)
    {
      esp_cursor_skip_space (cursor);
      if (esp_cursor_sees (cursor, ";") || esp_cursor_sees (cursor, "#lang ")
          || esp_cursor_sees (cursor, "#!/") || esp_cursor_sees (cursor, "```"))
        cursor->at = esp_cursor_line_end (cursor);
      else if (!esp_cursor_sees (cursor, "#|") || !esp_cursor_skip_past (cursor, "|#"))
        return;
    }
}

static gboolean
read_string (EspCursor *cursor, GString *atom, GError **error)
{
  const char *start = cursor->at++;

  while (cursor->at < cursor->end)
    {
      char c = *cursor->at++;

      if (c == *start)
        return TRUE;
      if (c == '\\' && cursor->at < cursor->end)
        {
          c = *cursor->at++;
          c = (char) (c == 'n' ? '\n' : c == 't' ? '\t' : c);
        }
      g_string_append_c (atom, c);
    }
  return esp_cursor_unclosed_quote (cursor, start, error);
}

/* SMT-LIB and Common Lisp write |two words|, but | and || alone are operators. */
static gboolean
sees_barred_symbol (const EspCursor *cursor)
{
  if (!esp_cursor_sees (cursor, "|") || cursor->at + 1 == cursor->end || !g_ascii_isalnum (cursor->at[1]))
    return FALSE;
  return memchr (cursor->at + 1, '|', (gsize) MIN (cursor->end - cursor->at - 1, 4096)) != NULL;
}

static gboolean
read_atom (EspCursor *cursor, GString *atom, GError **error)
{
  const char *start = cursor->at;

  g_string_truncate (atom, 0);
  if (esp_cursor_sees (cursor, "#|"))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("this comment is never closed"));
  if (esp_cursor_sees (cursor, "\"") || sees_barred_symbol (cursor))
    return read_string (cursor, atom, error);
  while (cursor->at < cursor->end && !esp_is_space (cursor->at)
         && !esp_cursor_sees_one_of (cursor, "()[]\";"))
    {
      /* A backslash protects any character, as in #\( */
      cursor->at += *cursor->at == '\\' && cursor->at + 1 < cursor->end;
      cursor->at = g_utf8_next_char (cursor->at);
    }
  g_string_append_len (atom, start, cursor->at - start);
  return TRUE;
}

/* Returns: (nullable): the name of the quotation mark that the cursor has moved past. */
static const char *
take_quotation (EspCursor *cursor)
{
  static const char *const marks[][2] = {
    { "'", "quote" },   { "`", "quasiquote" }, { ",@", "unquote-splicing" },
    { ",", "unquote" }, { "#'", "function" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (marks); i++)
    {
      EspCursor ahead = *cursor;

      if (esp_cursor_take (&ahead, marks[i][0]) && ahead.at < ahead.end && !esp_is_space (ahead.at)
          && !esp_cursor_sees_one_of (&ahead, ")]"))
        {
          *cursor = ahead;
          return marks[i][1];
        }
    }
  return NULL;
}

static gboolean
open_node (Reader *self, const char *symbol, char closer, GError **error)
{
  g_string_append_c (self->closers, closer);
  return esp_builder_open (self->cursor->builder, esp_builder_label (self->cursor->builder, symbol), error);
}

static gboolean
open_list (Reader *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const gboolean is_vector = esp_cursor_take (cursor, "#");
  const char closer = (char) (*cursor->at++ == '(' ? ')' : ']');

  if (is_vector)
    return open_node (self, "#", closer, error);
  esp_lisp_skip (cursor);

  EspCursor ahead = *cursor;
  if (esp_cursor_sees (cursor, "#(") || take_quotation (&ahead) != NULL)
    return open_node (self, "", closer, error);
  return read_atom (cursor, self->atom, error) && open_node (self, self->atom->str, closer, error);
}

static char
innermost_closer (const Reader *self)
{
  return (char) (self->closers->len > 0 ? self->closers->str[self->closers->len - 1] : '\0');
}

static gboolean
close_node (Reader *self, GError **error)
{
  g_string_truncate (self->closers, self->closers->len - 1);
  return esp_builder_close (self->cursor->builder, error);
}

static gboolean
read_token (Reader *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *quotation = take_quotation (cursor);
  const char closer = innermost_closer (self);

  if (quotation != NULL)
    return open_node (self, quotation, ' ', error);
  if (esp_cursor_sees_one_of (cursor, "([") || esp_cursor_sees (cursor, "#("))
    return open_list (self, error);
  if (!esp_cursor_sees_one_of (cursor, ")]"))
    {
      if (!read_atom (cursor, self->atom, error) || !open_node (self, self->atom->str, ' ', error))
        return FALSE;
    }
  else if (*cursor->at != closer)
    return esp_cursor_expected (cursor,
                                closer == ')'   ? _ ("“)”")
                                : closer == ']' ? _ ("“]”")
                                                : _ ("“(”"),
                                error);
  else
    cursor->at++;

  /* The expression is complete, and so are the quotations round it. */
  do
    {
      if (!close_node (self, error))
        return FALSE;
    }
  while (innermost_closer (self) == ' ');
  return TRUE;
}

gboolean
esp_lisp_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GString) atom = g_string_new (NULL), closers = g_string_new (NULL);
  Reader reader = { cursor, atom, closers };

  esp_lisp_skip (cursor);
  const char *first = cursor->at;
  if (!esp_cursor_sees_one_of (cursor, "(['`#"))
    return esp_cursor_expected (cursor, _ ("“(”"), error);
  do
    {
      esp_lisp_skip (cursor);
      if (cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, first, error);
      if (!read_token (&reader, error))
        return FALSE;
    }
  while (closers->len > 0);
  return TRUE;
}
