#include "notation/brackets.h"

#include <glib/gi18n.h>

#include "base/text.h"

#define NO_BREAK_SPACE "\u00A0"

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

static gboolean
is_bracket (const Scanner *self, char c)
{
  return c == self->open || c == self->close;
}

static gboolean
at_word (const Scanner *self)
{
  const EspCursor *cursor = self->cursor;

  return cursor->at < cursor->end && !esp_is_space (cursor->at) && !is_bracket (self, *cursor->at);
}

static void
append_word (Scanner *self)
{
  EspCursor *cursor = self->cursor;

  while (at_word (self))
    {
      if (*cursor->at == '\\' && cursor->at + 1 < cursor->end && is_bracket (self, cursor->at[1]))
        cursor->at++;

      const char *start = cursor->at;
      cursor->at = g_utf8_next_char (start);
      g_string_append_len (self->word, start, cursor->at - start);
    }
}

/* The treebanks have no-break spaces inside their words. */
static void
append_token (Scanner *self)
{
  append_word (self);
  while (esp_cursor_take (self->cursor, NO_BREAK_SPACE) && at_word (self))
    {
      g_string_append (self->word, NO_BREAK_SPACE);
      append_word (self);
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
push_token (Scanner *self, GError **error)
{
  EspBuilder *builder = self->cursor->builder;

  g_string_truncate (self->word, 0);
  append_token (self);
  return esp_builder_push (builder, esp_builder_label (builder, self->word->str), 0, error);
}

static gboolean
begin_labelled (Scanner *self, GError **error)
{
  EspBuilder *builder = self->cursor->builder;

  esp_cursor_skip_space (self->cursor);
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

  esp_cursor_skip_space (cursor);
  const char *start = cursor->at;
  if (!esp_parse_number (read_word (self), &number))
    {
      cursor->at = start;
      return esp_cursor_expected (cursor, _ ("the node’s target, a number"), error);
    }

  const guint target = esp_builder_target (cursor->builder, self->word->str);
  g_string_truncate (self->word, 0);
  for (esp_cursor_skip_space (cursor); at_word (self); esp_cursor_skip_space (cursor))
    {
      if (self->word->len > 0)
        g_string_append_c (self->word, ' ');
      append_token (self);
    }
  if (self->word->len == 0 && esp_cursor_sees (cursor, ")"))
    return esp_cursor_expected (cursor, _ ("a word or “(”"), error);
  if (self->word->len > 0 && esp_cursor_sees (cursor, "(") && cursor->at[-1] != '\n')
    return esp_cursor_expected (cursor, _ ("“)” behind the word"), error);

  EspLabel label = esp_builder_label (cursor->builder, self->word->str);
  label.target = target;
  return esp_builder_open (cursor->builder, label, error);
}

static gboolean
refuse_word (Scanner *self, GError **error)
{
  return esp_cursor_expected (self->cursor, _ ("“(” or “)”"), error);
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
               : esp_cursor_expected (cursor, _ ("“(”"), error);

  do
    {
      gboolean fine;

      esp_cursor_skip_space (cursor);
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
      (Scanner){ cursor, square ? '[' : '(', square ? ']' : ')', NULL, begin_labelled, push_token, TRUE },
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

static void
write_word (GString *out, const char *word)
{
  for (const char *c = word; *c != '\0'; c++)
    {
      if (*c == '(' || *c == ')')
        g_string_append_c (out, '\\');
      g_string_append_c (out, *c);
    }
}

/* A space keeps a word's last backslash from escaping the bracket. */
static void
write_close (GString *out)
{
  g_string_append (out, out->str[out->len - 1] == '\\' ? " )" : ")");
}

/* A leaf is a bare word, unless that would be nothing, or would be taken for its parent's label. */
static gboolean
is_bare (const EspTree *tree, guint node)
{
  const EspNode *at = &tree->nodes[node];

  return at->size == 1 && at->parent != ESP_NONE && *esp_tree_get_symbol (tree, node) != '\0'
         && (at->slot > 0 || *esp_tree_get_symbol (tree, at->parent) != '\0');
}

void
esp_brackets_write (GString *out, const EspTree *tree)
{
  const guint root = esp_tree_root (tree);
  const gboolean wraps = *esp_tree_get_symbol (tree, root) == '\0' && esp_tree_get_arity (tree, root) == 1;
  g_auto (EspWalk) walk = { .tree = tree, .top = root };

  g_string_append (out, wraps ? "( " : "");
  while (esp_walk_next (&walk))
    {
      if (walk.entering)
        {
          g_string_append (out, walk.node != root ? " " : "");
          g_string_append (out, is_bare (tree, walk.node) ? "" : "(");
          write_word (out, esp_tree_get_symbol (tree, walk.node));
        }
      else if (!is_bare (tree, walk.node))
        write_close (out);
    }
  g_string_append (out, wraps ? ")" : "");
}

void
esp_sentiment_write (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      const char *target = esp_tree_get_target (tree, walk.node);
      double number;

      if (!walk.entering)
        {
          write_close (out);
          continue;
        }
      g_string_append (out, walk.node != walk.top ? " (" : "(");
      g_string_append (out, target != NULL && esp_parse_number (target, &number) ? target : "?");
      if (tree->nodes[walk.node].size == 1)
        write_word (g_string_append_c (out, ' '), esp_tree_get_symbol (tree, walk.node));
    }
}

void
esp_parse_write (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      const char *symbol = esp_tree_get_symbol (tree, walk.node);

      if (walk.entering && walk.node != walk.top)
        g_string_append_c (out, ' ');
      if (*symbol == '\0')
        g_string_append (out, walk.entering ? "(" : " )");
      else if (walk.entering)
        write_word (out, symbol);
    }
}
