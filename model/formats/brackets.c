#include "formats/brackets.h"

#include <glib/gi18n.h>

#include "base/text.h"

typedef struct Scanner Scanner;

struct Scanner
{
  EspCursor *cursor;
  char open, close;
  GString *word;

  /* Called behind an opening bracket, to open its node; and at a word inside one. */
  gboolean (*begin) (Scanner *self, GError **error);
  gboolean (*leaf) (Scanner *self, GError **error);
  gboolean drops_wrapper;
};

/* Only ASCII spaces part words: the treebanks have no-break spaces inside them. */
static void
skip_space (EspCursor *cursor)
{
  while (g_ascii_isspace (esp_cursor_peek (cursor)))
    cursor->at++;
}

static gboolean
is_bracket (const Scanner *self, char c)
{
  return c == self->open || c == self->close;
}

static gboolean
at_word (const Scanner *self)
{
  const char c = esp_cursor_peek (self->cursor);

  return c != '\0' && !g_ascii_isspace (c) && !is_bracket (self, c);
}

static void
append_word (Scanner *self)
{
  EspCursor *cursor = self->cursor;

  while (at_word (self))
    {
      if (*cursor->at == '\\' && cursor->at + 1 < cursor->end && is_bracket (self, cursor->at[1]))
        cursor->at++;
      g_string_append_c (self->word, *cursor->at++);
    }
}

static const char *
read_word (Scanner *self)
{
  g_string_truncate (self->word, 0);
  append_word (self);
  return self->word->str;
}

static gboolean
push_word (Scanner *self, GError **error)
{
  EspBuilder *builder = self->cursor->builder;

  return esp_builder_push (builder, esp_builder_label (builder, read_word (self)), 0, error);
}

static gboolean
begin_labelled (Scanner *self, GError **error)
{
  EspBuilder *builder = self->cursor->builder;

  skip_space (self->cursor);
  return esp_builder_open (builder, esp_builder_label (builder, read_word (self)), error);
}

static gboolean
begin_unlabelled (Scanner *self, GError **error)
{
  return esp_builder_open (self->cursor->builder, esp_builder_label (self->cursor->builder, ""), error);
}

/* A target, and then either the node's word or nothing before its children. */
static gboolean
begin_sentiment (Scanner *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  double number;

  skip_space (cursor);
  const char *start = cursor->at;
  if (!esp_parse_number (read_word (self), &number))
    {
      cursor->at = start;
      return esp_cursor_expected (cursor, _("the node’s target, a number"), error);
    }

  const guint target = esp_builder_target (cursor->builder, self->word->str);
  g_string_truncate (self->word, 0);
  for (skip_space (cursor); at_word (self); skip_space (cursor))
    {
      if (self->word->len > 0)
        g_string_append_c (self->word, ' ');
      append_word (self);
    }
  if (self->word->len == 0 && esp_cursor_sees (cursor, ")"))
    return esp_cursor_expected (cursor, _("a word or “(”"), error);
  if (self->word->len > 0 && esp_cursor_sees (cursor, "(") && cursor->at[-1] != '\n')
    return esp_cursor_expected (cursor, _("“)” behind the word"), error);

  EspLabel label = esp_builder_label (cursor->builder, self->word->str);
  label.target = target;
  return esp_builder_open (cursor->builder, label, error);
}

static gboolean
refuse_word (Scanner *self, GError **error)
{
  return esp_cursor_expected (self->cursor, _("“(” or “)”"), error);
}

static gboolean
close_node (const Scanner *self, guint outside, GError **error)
{
  EspBuilder *builder = self->cursor->builder;
  const guint symbol = esp_builder_get_open_label (builder)->symbol;

  /* Treebanks wrap each sentence in a bracket of its own, which is not a node. */
  if (self->drops_wrapper && esp_builder_get_n_open (builder) == outside + 1
      && esp_builder_get_open_arity (builder) == 1
      && *esp_names_get (esp_builder_peek (builder)->symbols, symbol) == '\0')
    {
      esp_builder_dissolve (builder);
      return TRUE;
    }
  return esp_builder_close (builder, error);
}

static gboolean
scan (Scanner scanner, GError **error)
{
  g_autoptr (GString) word = g_string_new (NULL);
  EspCursor *cursor = scanner.cursor;
  const guint outside = esp_builder_get_n_open (cursor->builder);
  const char *first = cursor->at;

  scanner.word = word;
  if (esp_cursor_peek (cursor) != scanner.open)
    return scanner.begin == begin_unlabelled && at_word (&scanner)
               ? push_word (&scanner, error)
               : esp_cursor_expected (cursor, _("“(”"), error);

  do
    {
      gboolean fine;

      skip_space (cursor);
      if (cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, first, error);
      if (at_word (&scanner))
        fine = scanner.leaf (&scanner, error);
      else if (*cursor->at++ == scanner.open)
        fine = scanner.begin (&scanner, error);
      else
        fine = close_node (&scanner, outside, error);
      if (!fine)
        return FALSE;
    }
  while (esp_builder_get_n_open (cursor->builder) > outside);
  return TRUE;
}

gboolean
esp_brackets_read (EspCursor *cursor, GError **error)
{
  const gboolean square = esp_cursor_sees (cursor, "[");

  return scan (
      (Scanner){ cursor, square ? '[' : '(', square ? ']' : ')', NULL, begin_labelled, push_word, TRUE },
      error);
}

gboolean
esp_sentiment_read (EspCursor *cursor, GError **error)
{
  return scan ((Scanner){ cursor, '(', ')', NULL, begin_sentiment, refuse_word }, error);
}

gboolean
esp_parse_read (EspCursor *cursor, GError **error)
{
  return scan ((Scanner){ cursor, '(', ')', NULL, begin_unlabelled, push_word }, error);
}
