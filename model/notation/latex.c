/* Reads qtree and forest trees. A label keeps its TeX, apart from the braces round the whole of it. */
#include "notation/latex.h"

#include <glib/gi18n.h>

/* EspFileState's style, once a command has shown that there may be other text round the trees. */
#define IN_DOCUMENT 1

static void
skip_space (EspCursor *cursor)
{
  for (esp_cursor_skip_space (cursor); esp_cursor_sees (cursor, "%"); esp_cursor_skip_space (cursor))
    cursor->at = esp_cursor_line_end (cursor);
}

static gboolean
take_command (EspCursor *cursor, const char *command)
{
  EspCursor ahead = *cursor;

  if (!esp_cursor_take (&ahead, command) || g_ascii_isalpha (esp_cursor_peek (&ahead)))
    return FALSE;
  *cursor = ahead;
  return TRUE;
}

static gboolean
take_forest_command (EspCursor *cursor)
{
  return esp_cursor_take (cursor, "\\begin{forest}") || esp_cursor_take (cursor, "\\Forest{")
         || esp_cursor_take (cursor, "\\Forest*{");
}

/* Moves past one character, or past a backslash and the character after it. */
static void
step (EspCursor *cursor)
{
  cursor->at += *cursor->at == '\\' && cursor->at + 1 < cursor->end;
  cursor->at = g_utf8_next_char (cursor->at);
}

void
esp_latex_skip (EspCursor *cursor)
{
  const gboolean in_document = cursor->file != NULL && cursor->file->style == IN_DOCUMENT;

  skip_space (cursor);
  if (!in_document && esp_cursor_sees (cursor, "["))
    return;
  for (EspCursor scan = *cursor; scan.at < scan.end; step (&scan), skip_space (&scan))
    {
      EspCursor ahead = scan;

      if (*scan.at == '\\' && (take_command (&ahead, "\\Tree") || take_forest_command (&ahead)))
        {
          *cursor = scan;
          if (cursor->file != NULL)
            cursor->file->style = IN_DOCUMENT;
          return;
        }
    }
  if (in_document)
    cursor->at = cursor->end;
}

/* Reads into @text up to the first of @stops that is outside braces. Spaces and comments become one space. */
static gboolean
read_text (EspCursor *cursor, const char *stops, GString *text, GError **error)
{
  const char *brace = NULL;
  gsize first_group_end = 0;
  guint depth = 0;

  g_string_truncate (text, 0);
  while (cursor->at < cursor->end && (depth > 0 || !esp_cursor_sees_one_of (cursor, stops)))
    {
      const char *start = cursor->at;

      skip_space (cursor);
      if (cursor->at > start)
        {
          g_string_append (text, text->len > 0 ? " " : "");
          continue;
        }
      if (*start == '}' && depth == 0)
        return esp_cursor_expected (cursor, _ ("“]”"), error);
      step (cursor);
      g_string_append_len (text, start, cursor->at - start);
      if (*start == '{' && depth++ == 0)
        brace = start;
      if (*start == '}' && --depth == 0 && first_group_end == 0)
        first_group_end = text->len;
    }
  if (depth > 0)
    return esp_cursor_unclosed (cursor, brace, error);

  g_string_truncate (text, strlen (g_strchomp (text->str)));
  if (text->str[0] == '{' && first_group_end == text->len)
    g_string_erase (g_string_truncate (text, text->len - 1), 0, 1);
  g_string_truncate (text, strlen (g_strstrip (text->str)));
  return TRUE;
}

static gboolean
open_node (EspCursor *cursor, const GString *symbol, GError **error)
{
  return esp_builder_open (cursor->builder, esp_builder_label (cursor->builder, symbol->str), error);
}

/* A word of qtree. tikz-qtree may wrap it as \node(name){word}; */
static gboolean
read_word (EspCursor *cursor, GString *word, GError **error)
{
  if (!take_command (cursor, "\\node"))
    return read_text (cursor, " \t\n[]%", word, error);
  if (!read_text (cursor, "{", word, error) || !read_text (cursor, ";", word, error))
    return FALSE;
  esp_cursor_take (cursor, ";");
  return TRUE;
}

/* qtree also takes a node's label after its closing bracket, as in [ a b ].S */
static gboolean
close_qtree_node (EspCursor *cursor, GString *word, GError **error)
{
  if (esp_cursor_take (cursor, "."))
    {
      if (!read_word (cursor, word, error))
        return FALSE;
      if (word->len > 0)
        *esp_builder_get_open_label (cursor->builder) = esp_builder_label (cursor->builder, word->str);
    }
  return esp_builder_close (cursor->builder, error);
}

static gboolean
read_qtree_token (EspCursor *cursor, GString *word, GError **error)
{
  EspBuilder *builder = cursor->builder;

  g_string_truncate (word, 0);
  if (esp_cursor_take (cursor, "["))
    return (!esp_cursor_take (cursor, ".") || read_word (cursor, word, error))
           && open_node (cursor, word, error);
  if (esp_cursor_take (cursor, "]"))
    return close_qtree_node (cursor, word, error);

  /* \edge[roof]; and !\qsetw{1cm} only change the drawing. */
  if (take_command (cursor, "\\edge"))
    return read_text (cursor, ";", word, error)
           && (esp_cursor_take (cursor, ";") || cursor->at == cursor->end);
  if (esp_cursor_sees (cursor, "!\\") || esp_cursor_sees (cursor, "!{"))
    return read_word (cursor, word, error);

  /* \qroof{the owls}.NP is a node over one leaf. */
  if (take_command (cursor, "\\qroof"))
    return open_node (cursor, word, error) && read_text (cursor, ". \t\n[]", word, error)
           && esp_builder_push (builder, esp_builder_label (builder, word->str), 0, error)
           && close_qtree_node (cursor, word, error);
  return read_word (cursor, word, error)
         && esp_builder_push (builder, esp_builder_label (builder, word->str), 0, error);
}

/* After a node's label come its options, behind a comma. After its bracket may come TikZ code in braces. */
static gboolean
read_forest_token (EspCursor *cursor, GString *text, GError **error)
{
  if (esp_cursor_take (cursor, "["))
    return read_text (cursor, ",[]", text, error) && open_node (cursor, text, error)
           && read_text (cursor, "[]", text, error);
  if (esp_cursor_take (cursor, "]"))
    return esp_builder_close (cursor->builder, error);
  return esp_cursor_sees_one_of (cursor, "{,\\") ? read_text (cursor, "[]", text, error)
                                                 : esp_cursor_expected (cursor, _ ("“[” or “]”"), error);
}

static gboolean
read_tree (EspCursor *cursor, gboolean is_forest, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const guint outside = esp_builder_get_n_open (cursor->builder);

  if (take_command (cursor, "\\Tree"))
    is_forest = FALSE;
  else if (take_forest_command (cursor))
    {
      /* Options for the whole tree come before its first bracket. */
      is_forest = TRUE;
      if (!read_text (cursor, "[", text, error))
        return FALSE;
    }
  skip_space (cursor);

  const char *first = cursor->at;
  if (!esp_cursor_sees (cursor, "["))
    return esp_cursor_expected (cursor, _ ("“[”"), error);
  do
    {
      skip_space (cursor);
      if (cursor->at == cursor->end || esp_cursor_sees (cursor, "\\end{") || take_command (cursor, "\\Tree"))
        return esp_cursor_unclosed (cursor, first, error);
      if (!(is_forest ? read_forest_token (cursor, text, error) : read_qtree_token (cursor, text, error)))
        return FALSE;
    }
  while (esp_builder_get_n_open (cursor->builder) > outside);

  /* Text after a tree is skipped, so a bracket too many would otherwise cut the tree short unnoticed. */
  EspCursor ahead = *cursor;
  skip_space (&ahead);
  if (esp_cursor_take (&ahead, "\\end{forest}"))
    *cursor = ahead;
  else if (esp_cursor_sees (&ahead, "]")
           || (esp_cursor_sees (&ahead, "[") && cursor->file != NULL && cursor->file->style == IN_DOCUMENT))
    {
      *cursor = ahead;
      return esp_cursor_expected (cursor, _ ("the end of the tree"), error);
    }
  return TRUE;
}

gboolean
esp_qtree_read (EspCursor *cursor, GError **error)
{
  return read_tree (cursor, FALSE, error);
}

gboolean
esp_forest_read (EspCursor *cursor, GError **error)
{
  return read_tree (cursor, TRUE, error);
}
