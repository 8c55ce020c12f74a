/* Reads terms with an operator-precedence parser. It finishes the nodes in post-order, as the builder needs.
 */
#include "notation/term.h"

#include <glib/gi18n.h>
#include <string.h>

#include "notation/term-syntax.h"

/* A bracket or an operator that waits for its operands. */
typedef struct
{
  const char *bracket;    /* NULL for an operator */
  gboolean groups;        /* no symbol stands before the bracket */
  gboolean may_be_prefix; /* with one operand, as in -(a + b)^2, it waits for tighter operators */
  int precedence;
  guint arity;
  EspLabel label;
} Pending;

typedef struct
{
  EspCursor *cursor;
  Pending *pending; /* a stack */
  guint n_pending, capacity;
  guint depth; /* how many brackets are open */
  gboolean wants_operand;
} Parser;

static Pending *
top (const Parser *self)
{
  return self->n_pending > 0 ? &self->pending[self->n_pending - 1] : NULL;
}

static gboolean
wait_for_operands (Parser *self, Pending pending, GError **error)
{
  if (self->n_pending >= ESP_MAX_NODES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree is higher than %u, which is the limit"),
                     ESP_MAX_HEIGHT);
  if (self->n_pending == self->capacity)
    {
      self->capacity = 2 * self->capacity + 16;
      self->pending = g_renew (Pending, self->pending, self->capacity);
    }
  self->pending[self->n_pending++] = pending;
  self->depth += pending.bracket != NULL;
  self->wants_operand = TRUE;
  return TRUE;
}

/* Builds the waiting operators that bind at least as tightly as @precedence. */
static gboolean
reduce (Parser *self, int precedence, GError **error)
{
  for (const Pending *p; (p = top (self)) != NULL && p->bracket == NULL && p->precedence >= precedence;)
    {
      if (!esp_builder_push (self->cursor->builder, p->label, p->arity, error))
        return FALSE;
      self->n_pending--;
    }
  return TRUE;
}

static const char *
take_opening_quote (EspCursor *cursor)
{
  static const char *const quotes[][2] = { { "'", "'" }, { "\"", "\"" }, { "‘", "’" }, { "“", "”" } };

  for (gsize i = 0; i < G_N_ELEMENTS (quotes); i++)
    if (esp_cursor_take (cursor, quotes[i][0]))
      return quotes[i][1];
  return NULL;
}

static gboolean
read_quoted (EspCursor *cursor, const char *closing, GString *symbol)
{
  static const char escapes[] = "ntr\\'\"", escaped[] = "\n\t\r\\'\"";

  while (cursor->at < cursor->end && *cursor->at != '\n')
    {
      if (esp_cursor_take (cursor, closing))
        {
          if (!esp_cursor_take (cursor, closing))
            return TRUE;
          g_string_append (symbol, closing);
        }
      else if (esp_cursor_take (cursor, "\\"))
        {
          if (esp_cursor_sees_one_of (cursor, escapes))
            g_string_append_c (symbol, escaped[strchr (escapes, *cursor->at++) - escapes]);
          else
            g_string_append_c (symbol, '\\');
        }
      else
        g_string_append_c (symbol, *cursor->at++);
    }
  return FALSE;
}

gboolean
esp_term_skip_quoted (EspCursor *cursor)
{
  const char *closing = take_opening_quote (cursor);

  if (closing == NULL)
    return FALSE;

  g_autoptr (GString) symbol = g_string_new (NULL);
  read_quoted (cursor, closing, symbol);
  return TRUE;
}

static gboolean
read_values (EspCursor *cursor, EspLabel *label, GError **error)
{
  if (!esp_cursor_take (cursor, "{"))
    return TRUE;
  do
    {
      double value;

      esp_cursor_skip_blanks (cursor);
      const char *start = cursor->at;
      if (!esp_cursor_read_number (cursor, &value, error)
          || !esp_cursor_add_value (cursor, label, value, start, error))
        return FALSE;
      esp_cursor_skip_blanks (cursor);
    }
  while (esp_cursor_take (cursor, ","));
  return esp_cursor_take (cursor, "}") || esp_cursor_expected (cursor, _ ("“,” or “}”"), error);
}

/* Reads what follows a symbol: its values, if any, and the bracket before its children, if any. */
static gboolean
read_node (Parser *self, const char *symbol, gsize length, GError **error)
{
  EspCursor *cursor = self->cursor;
  EspLabel label = esp_builder_label_part (cursor->builder, symbol, length);

  if (!read_values (cursor, &label, error))
    return FALSE;
  esp_cursor_skip_blanks (cursor);

  const char *bracket = cursor->at;
  if (esp_cursor_take (cursor, "("))
    {
      esp_cursor_skip_blanks (cursor);
      if (!esp_cursor_take (cursor, ")"))
        return wait_for_operands (self, (Pending){ .bracket = bracket, .arity = 1, .label = label }, error);
    }
  self->wants_operand = FALSE;
  return esp_builder_push (cursor->builder, label, 0, error);
}

static gboolean
follows_operator (const Parser *self)
{
  return top (self) != NULL && top (self)->bracket == NULL;
}

static gboolean
wait_for_prefix (Parser *self, const char *symbol, GError **error)
{
  const EspLabel label = esp_builder_label (self->cursor->builder, symbol);

  return wait_for_operands (
      self, (Pending){ .precedence = ESP_PREFIX_PRECEDENCE, .arity = 1, .label = label }, error);
}

/* Where an operand should be, an operator is a symbol, as in +(1, 2) and f(+), or a prefix, as in ¬p. */
static gboolean
read_leading_operator (Parser *self, const EspOperator *op, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;

  esp_cursor_take (cursor, op->text);
  if (esp_cursor_sees_one_of (cursor, follows_operator (self) ? "({" : "({,)"))
    {
      if (!read_node (self, op->text, strlen (op->text), error))
        return FALSE;
      if (self->wants_operand)
        top (self)->may_be_prefix = op->prefix;
      return TRUE;
    }
  if (op->prefix)
    return wait_for_prefix (self, op->text, error);
  cursor->at = start;
  return esp_cursor_expected (cursor, _ ("a symbol"), error);
}

static const EspOperator *
find_infix (const EspCursor *cursor)
{
  const EspOperator *op = esp_term_find_operator (cursor);

  if (op == NULL)
    op = esp_term_find_word (cursor);
  return op != NULL && op->infix > 0 ? op : NULL;
}

static inline gboolean
word_is (const char *word, gsize length, const char *text)
{
  return length == strlen (text) && memcmp (word, text, length) == 0;
}

static gboolean
sees_power (EspCursor ahead)
{
  esp_cursor_skip_blanks (&ahead);
  return esp_cursor_sees (&ahead, "^") || esp_cursor_sees (&ahead, "**");
}

/* Reads the unquoted symbol that ends at the cursor. Some depend on their neighbours: "not" is a prefix if an
 * operand follows, ⊥ beside an operator means false and not nil, and -2^2 is -(2^2). */
static gboolean
read_word (Parser *self, const char *word, GError **error)
{
  const gsize length = (gsize) (self->cursor->at - word);
  const gboolean is_bottom = word_is (word, length, "⊥");

  if (*word == '-' && sees_power (*self->cursor))
    {
      self->cursor->at = word + 1;
      return wait_for_prefix (self, "-", error);
    }
  if (!is_bottom && !word_is (word, length, "nil") && !word_is (word, length, "not"))
    return read_node (self, word, length, error);

  EspCursor ahead = *self->cursor;
  esp_cursor_skip_blanks (&ahead);

  const gboolean infix_follows = find_infix (&ahead) != NULL;
  const gboolean operand_follows =
      ahead.at < ahead.end && !esp_cursor_sees_one_of (&ahead, "{(),.#%\n") && !infix_follows;
  if (word_is (word, length, "not"))
    return operand_follows ? wait_for_prefix (self, "not", error) : read_node (self, word, length, error);
  if (is_bottom && (follows_operator (self) || infix_follows))
    return read_node (self, word, length, error);
  self->wants_operand = FALSE;
  return esp_builder_push_nil (self->cursor->builder, error);
}

static gboolean
read_operand (Parser *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;

  cursor->at = esp_term_symbol_end (cursor);
  if (cursor->at > start)
    return read_word (self, start, error);
  if (esp_cursor_take (cursor, "("))
    return wait_for_operands (self, (Pending){ .bracket = start, .groups = TRUE, .arity = 1 }, error);
  if (esp_cursor_sees (cursor, "{"))
    return read_node (self, "", 0, error);

  const char *closing = take_opening_quote (cursor);
  if (closing != NULL)
    {
      g_autoptr (GString) symbol = g_string_new (NULL);

      return read_quoted (cursor, closing, symbol) ? read_node (self, symbol->str, symbol->len, error)
                                                   : esp_cursor_unclosed_quote (cursor, start, error);
    }

  const EspOperator *op = esp_term_find_operator (cursor);
  return op != NULL ? read_leading_operator (self, op, error)
                    : esp_cursor_expected (cursor, _ ("a symbol"), error);
}

/* (a) only groups; (a, b) is a node without a label. */
static gboolean
close_bracket (Parser *self, GError **error)
{
  EspBuilder *builder = self->cursor->builder;
  const Pending closed = *top (self);

  self->n_pending--;
  self->depth--;
  if (closed.may_be_prefix && closed.arity == 1)
    {
      const Pending prefix = { .precedence = ESP_PREFIX_PRECEDENCE, .arity = 1, .label = closed.label };

      self->pending[self->n_pending++] = prefix;
    }
  if ((closed.groups || closed.may_be_prefix) && closed.arity == 1)
    return TRUE;
  return esp_builder_push (builder, closed.groups ? esp_builder_label (builder, "") : closed.label,
                           closed.arity, error);
}

static gboolean
read_infix (Parser *self, const EspOperator *op, GError **error)
{
  const Pending pending = { .precedence = op->infix,
                            .arity = 2,
                            .label = esp_builder_label (self->cursor->builder, op->text) };

  esp_cursor_take (self->cursor, op->text);
  return reduce (self, op->infix + op->from_right, error) && wait_for_operands (self, pending, error);
}

static gboolean
read_punctuation (Parser *self, GError **error)
{
  if (!reduce (self, 0, error))
    return FALSE;
  if (esp_cursor_take (self->cursor, ")"))
    return close_bracket (self, error);
  if (!esp_cursor_take (self->cursor, ","))
    return esp_cursor_expected (self->cursor, _ ("“,” or “)”"), error);
  top (self)->arity++;
  self->wants_operand = TRUE;
  return TRUE;
}

/* Inside brackets a term may run over several lines. But if a line ends with an operand and the next begins
 * with a symbol, a closing bracket was forgotten and the next term has begun. */
static gboolean
skip_inside (Parser *self, GError **error)
{
  EspCursor *cursor = self->cursor;

  esp_cursor_skip_blanks (cursor);
  const gboolean line_ends = esp_cursor_sees (cursor, "\n");
  esp_cursor_skip_space (cursor);

  if (cursor->at < cursor->end
      && (!line_ends || self->wants_operand || esp_cursor_sees_one_of (cursor, ",)")
          || esp_term_find_operator (cursor) != NULL))
    return TRUE;

  const Pending *pending = top (self);
  while (pending->bracket == NULL)
    pending--;
  return esp_cursor_unclosed (cursor, pending->bracket, error);
}

static gboolean
parse (Parser *self, GError **error)
{
  EspCursor *cursor = self->cursor;

  for (gboolean fine = TRUE; fine;)
    {
      esp_cursor_skip_blanks (cursor);

      const char next = esp_cursor_peek (cursor);
      if (self->depth > 0 && (next == '\n' || next == '\0') && !skip_inside (self, error))
        return FALSE;

      const EspOperator *op = self->wants_operand || next == ',' || next == ')' ? NULL : find_infix (cursor);
      if (self->wants_operand)
        fine = read_operand (self, error);
      else if (op != NULL)
        fine = read_infix (self, op, error);
      else if (self->depth > 0)
        fine = read_punctuation (self, error);
      else
        {
          esp_cursor_take (cursor, ".");
          return reduce (self, 0, error);
        }
    }
  return FALSE;
}

gboolean
esp_term_read (EspCursor *cursor, GError **error)
{
  Parser parser = { cursor, .wants_operand = TRUE };
  const gboolean fine = parse (&parser, error);

  g_free (parser.pending);
  return fine;
}

EspDataset *
esp_term_parse (const char *term, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  EspCursor cursor = { term, term + strlen (term), builder };

  if (!esp_cursor_read_all (&cursor, esp_term_read, error) || !esp_builder_end_tree (builder, NULL, error))
    return NULL;
  return esp_builder_finish (builder);
}

EspDataset *
esp_term_parse_label (const char *text)
{
  g_autoptr (EspDataset) term = esp_term_parse (text, NULL);
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autofree char *bare = g_strstrip (g_strdup (text));

  if (term != NULL && term->max_size == 1 && strpbrk (text, "'\"{") != NULL)
    return g_steal_pointer (&term);
  esp_builder_push (builder, esp_builder_label (builder, bare), 0, NULL);
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}
