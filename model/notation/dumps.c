/* Reads the trees that programs print. They have the names of fields, and lists, between a node and its
 * children; neither becomes a node.
 *
 *   Python        Call(func=Name(id='f'), args=[])      Tree('S', [Tree('NP', ['we']), 'nap'])
 *   tree-sitter   (call [0, 0] - [0, 3] function: (identifier [0, 0] - [0, 1]))
 *   AMR           (w / want-01 :ARG0 (b / boy)) */
#include "notation/dumps.h"

#include <glib/gi18n.h>

typedef struct
{
  EspCursor *cursor;
  gboolean is_python;
  GString *word;
  GString *closers; /* for each open bracket, the one that closes it */
} Reader;

static gboolean
sees_quote (const EspCursor *cursor)
{
  return esp_cursor_sees_one_of (cursor, "'\"");
}

/* Reads a string or a bare word. Escapes other than those of quotation marks and backslashes stay as written.
 */
static gboolean
read_word (Reader *self, GError **error)
{
  EspCursor *cursor = self->cursor;

  g_string_truncate (self->word, 0);
  if (esp_cursor_sees (cursor, "b'") || esp_cursor_sees (cursor, "u'") || esp_cursor_sees (cursor, "b\""))
    cursor->at++;

  const char *start = cursor->at;
  if (!sees_quote (cursor))
    {
      while (cursor->at < cursor->end && !esp_is_space (cursor->at)
             && !esp_cursor_sees_one_of (cursor, self->is_python ? "()[],=" : "()"))
        cursor->at = g_utf8_next_char (cursor->at);
      g_string_append_len (self->word, start, cursor->at - start);
      return cursor->at > start || esp_cursor_expected (cursor, _ ("a symbol"), error);
    }
  for (cursor->at++; cursor->at < cursor->end && *cursor->at != '\n'; cursor->at++)
    {
      if (*cursor->at == *start)
        return esp_cursor_take (cursor, *start == '"' ? "\"" : "'");
      if (*cursor->at == '\\' && cursor->at + 1 < cursor->end && strchr ("'\"\\", cursor->at[1]) != NULL)
        cursor->at++;
      g_string_append_c (self->word, *cursor->at);
    }
  return esp_cursor_unclosed_quote (cursor, start, error);
}

static EspLabel
make_label (const Reader *self)
{
  return esp_builder_label (self->cursor->builder, self->word->str);
}

static gboolean
open_node (Reader *self, GError **error)
{
  g_string_append_c (self->closers, ')');
  return esp_builder_open (self->cursor->builder, make_label (self), error);
}

static gboolean
close_bracket (Reader *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char closer = self->closers->str[self->closers->len - 1];

  if (*cursor->at != closer && !(closer == '}' && *cursor->at == ')'))
    return esp_cursor_expected (cursor, closer == ']' ? _ ("“]”") : _ ("“)”"), error);
  cursor->at++;
  g_string_truncate (self->closers, self->closers->len - 1);
  return closer != ')' || esp_builder_close (cursor->builder, error);
}

static gboolean
read_python_token (Reader *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const gboolean is_inside = self->closers->len > 0, is_quoted = sees_quote (cursor);

  if (is_inside && esp_cursor_sees_one_of (cursor, ")]"))
    return close_bracket (self, error);
  if (is_inside && esp_cursor_take (cursor, ","))
    return TRUE;

  /* A list or a tuple is no node. Among the closers, } stands for the bracket that ends a tuple. */
  if (is_inside && esp_cursor_sees_one_of (cursor, "[("))
    {
      g_string_append_c (self->closers, *cursor->at++ == '[' ? ']' : '}');
      return TRUE;
    }
  if (!read_word (self, error))
    return FALSE;
  if (esp_cursor_take (cursor, "("))
    {
      const gboolean is_nltk = g_str_has_suffix (self->word->str, "Tree") && sees_quote (cursor);

      return (!is_nltk || read_word (self, error)) && open_node (self, error);
    }
  if (!is_inside)
    return esp_cursor_expected (cursor, _ ("“(”"), error);
  return esp_cursor_take (cursor, "=") || (!is_quoted && g_str_equal (self->word->str, "None"))
         || esp_builder_push (cursor->builder, make_label (self), 0, error);
}

static gboolean
read_bracketed_token (Reader *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const gboolean is_quoted = sees_quote (cursor), opens = esp_cursor_take (cursor, "(");

  if (!opens && esp_cursor_sees (cursor, ")"))
    return close_bracket (self, error);
  if (!read_word (self, error))
    return FALSE;
  if (!opens)
    return (!is_quoted && (*self->word->str == ':' || g_str_has_suffix (self->word->str, ":")))
           || esp_builder_push (cursor->builder, make_label (self), 0, error);

  /* In AMR the concept follows its variable. In tree-sitter the place in the source follows the type. */
  esp_cursor_skip_space (cursor);
  if (esp_cursor_take (cursor, "/ ") && !read_word (self, error))
    return FALSE;
  if (esp_cursor_sees (cursor, "["))
    while (esp_cursor_sees_one_of (cursor, "[]0123456789, -"))
      cursor->at++;
  return open_node (self, error);
}

gboolean
esp_dump_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GString) word = g_string_new (NULL), closers = g_string_new (NULL);
  Reader reader = { cursor, !esp_cursor_sees (cursor, "("), word, closers };
  const char *first = cursor->at;

  do
    {
      if (!(reader.is_python ? read_python_token : read_bracketed_token) (&reader, error))
        return FALSE;
      if (closers->len > 0)
        esp_cursor_skip_space (cursor);
      if (closers->len > 0 && cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, memchr (first, '(', (gsize) (cursor->end - first)), error);
    }
  while (closers->len > 0);
  return TRUE;
}
