/* Reads and writes the bracket notations. One scanner follows the brackets, and each notation says what the
 * words inside them mean. */
#include "notation/brackets.h"

#include <glib/gi18n.h>

#include "base/text.h"

#define NO_BREAK_SPACE "\u00A0"

typedef enum
{
  LABELLED,   /* the first word in a bracket is its label, and other words are leaves */
  SENTIMENT,  /* the first word is a target, and only leaves have a label after it */
  UNLABELLED, /* all words are leaves */
} Style;

typedef struct
{
  EspCursor *cursor;
  Style style;
  char open, close;
} Scanner;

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

/* Returns: the end of the word at the cursor if it is plain ASCII without a backslash, as nearly all are;
 * else NULL. */
static inline const char *
find_plain_end (const Scanner *self)
{
  const char *at = self->cursor->at, *end = self->cursor->end, open = self->open, close = self->close;

  while (at < end && (signed char) *at > ' ' && *at != open && *at != close && *at != '\\')
    at++;
  return at == end || *at == ' ' || *at == '\n' || *at == open || *at == close ? at : NULL;
}

/* Moves to the end of a word, in which a backslash escapes a bracket. */
static inline void
skip_word (const Scanner *self)
{
  EspCursor *cursor = self->cursor;
  const char *at = cursor->at;

  while (at < cursor->end && !is_bracket (self, *at) && !esp_is_space (at))
    {
      const gboolean escapes = *at == '\\' && at + 1 < cursor->end && is_bracket (self, at[1]);

      at = escapes ? at + 2 : (guchar) *at < 0x80 ? at + 1 : g_utf8_next_char (at);
    }
  cursor->at = at;
}

/* A token is a word that may have no-break spaces inside, as treebanks do. */
static void
skip_token (const Scanner *self)
{
  for (skip_word (self); esp_cursor_take (self->cursor, NO_BREAK_SPACE); skip_word (self))
    if (!at_word (self))
      {
        self->cursor->at -= strlen (NO_BREAK_SPACE);
        return;
      }
}

/* The label for the tokens from @start to @end, without escapes, and with single spaces between them. */
static EspLabel
make_label (const Scanner *self, const char *start, const char *end, gboolean several)
{
  EspBuilder *builder = self->cursor->builder;

  if (start == end || (!several && memchr (start, '\\', (gsize) (end - start)) == NULL))
    return esp_builder_label_part (builder, start, (gsize) (end - start));

  g_autoptr (GString) text = g_string_new (NULL);
  EspCursor rest = { start, end };
  const Scanner scanner = { &rest, self->style, self->open, self->close };
  for (; rest.at < end; esp_cursor_skip_space (&rest))
    {
      const char *c = rest.at;

      if (text->len > 0)
        g_string_append_c (text, ' ');
      for (skip_token (&scanner); c < rest.at; c++)
        if (*c != '\\' || c + 1 == rest.at || !is_bracket (self, c[1]))
          g_string_append_c (text, *c);
    }
  return esp_builder_label (builder, text->str);
}

/* Reads a word, or with @as_token a token, as a label. */
static inline EspLabel
read_label (const Scanner *self, gboolean as_token)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at, *end = find_plain_end (self);

  if (end != NULL)
    {
      cursor->at = end;
      return esp_builder_label_part (cursor->builder, start, (gsize) (end - start));
    }
  if (as_token)
    skip_token (self);
  else
    skip_word (self);
  return make_label (self, start, cursor->at, FALSE);
}

static inline gboolean
read_leaf (const Scanner *self, GError **error)
{
  if (self->style == SENTIMENT)
    return esp_cursor_expected (self->cursor, _ ("“(” or “)”"), error);
  return esp_builder_push (self->cursor->builder, read_label (self, self->style == LABELLED), 0, error);
}

static gboolean
read_target (const Scanner *self, guint *target, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;
  double number;

  if (cursor->end - start > 1 && g_ascii_isdigit (*start) && start[1] == ' ')
    {
      *target = esp_builder_target_part (cursor->builder, cursor->at++, 1);
      return TRUE;
    }
  skip_word (self);

  g_autofree char *word = g_strndup (start, (gsize) (cursor->at - start));
  cursor->at = start;
  if (!esp_parse_number (word, &number))
    return esp_cursor_expected (cursor, _ ("the node’s target, a number"), error);
  if (!esp_check_range (number, error))
    return FALSE;
  cursor->at += strlen (word);
  *target = esp_builder_target (cursor->builder, word);
  return TRUE;
}

/* After the target comes either the leaf's words or the bracket of the first child. */
static gboolean
open_sentiment_node (const Scanner *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  guint target = ESP_NONE, n_words = 0;

  if (!read_target (self, &target, error))
    return FALSE;
  esp_cursor_skip_space (cursor);

  const char *start = cursor->at, *end = find_plain_end (self);
  if (end != NULL && end < cursor->end && *end == (end > start ? ')' : '('))
    {
      EspLabel plain = esp_builder_label_part (cursor->builder, start, (gsize) (end - start));

      cursor->at = end;
      plain.target = target;
      return esp_builder_open (cursor->builder, plain, error);
    }

  for (end = start; at_word (self); esp_cursor_skip_space (cursor), n_words++)
    {
      skip_token (self);
      end = cursor->at;
    }
  if (n_words == 0 && esp_cursor_sees (cursor, ")"))
    return esp_cursor_expected (cursor, _ ("a word or “(”"), error);
  if (n_words > 0 && esp_cursor_sees (cursor, "(") && cursor->at[-1] != '\n')
    return esp_cursor_expected (cursor, _ ("“)” after the word"), error);

  EspLabel label = make_label (self, start, end, n_words > 1);
  label.target = target;
  return esp_builder_open (cursor->builder, label, error);
}

/* Reads what follows an opening bracket. */
static gboolean
open_node (const Scanner *self, GError **error)
{
  EspCursor *cursor = self->cursor;

  esp_cursor_skip_space (cursor);
  if (self->style == SENTIMENT)
    return open_sentiment_node (self, error);
  return esp_builder_open (cursor->builder,
                           self->style == LABELLED ? read_label (self, FALSE)
                                                   : esp_builder_label_part (cursor->builder, "", 0),
                           error);
}

static gboolean
close_node (const Scanner *self, gboolean is_root, GError **error)
{
  EspBuilder *builder = self->cursor->builder;

  /* Treebanks wrap each sentence in a bracket without a label, which is not a node. */
  if (is_root && self->style == LABELLED && esp_builder_get_open_arity (builder) == 1
      && *esp_names_get (esp_builder_peek (builder)->symbols, esp_builder_get_open_label (builder)->symbol)
             == '\0')
    {
      esp_builder_dissolve (builder);
      return TRUE;
    }
  return esp_builder_close (builder, error);
}

static gboolean
scan (const Scanner *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *first = cursor->at;
  guint depth = 0;

  if (esp_cursor_peek (cursor) != self->open)
    return self->style == UNLABELLED && at_word (self) ? read_leaf (self, error)
                                                       : esp_cursor_expected (cursor, _ ("“(”"), error);
  do
    {
      gboolean fine;

      esp_cursor_skip_space (cursor);
      if (cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, first, error);
      if (!is_bracket (self, *cursor->at))
        fine = read_leaf (self, error);
      else if (*cursor->at++ == self->open)
        {
          depth++;
          fine = open_node (self, error);
        }
      else
        fine = close_node (self, --depth == 0, error);
      if (!fine)
        return FALSE;
    }
  while (depth > 0);
  return TRUE;
}

gboolean
esp_brackets_read (EspCursor *cursor, GError **error)
{
  const char *pair = esp_cursor_sees (cursor, "[") ? "[]" : "()";

  return scan (&(Scanner){ cursor, LABELLED, pair[0], pair[1] }, error);
}

gboolean
esp_sentiment_read (EspCursor *cursor, GError **error)
{
  return scan (&(Scanner){ cursor, SENTIMENT, '(', ')' }, error);
}

gboolean
esp_parse_read (EspCursor *cursor, GError **error)
{
  return scan (&(Scanner){ cursor, UNLABELLED, '(', ')' }, error);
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
