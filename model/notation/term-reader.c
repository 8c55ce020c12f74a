/* An operator-precedence parser. Its output order is post-order, which is what the builder takes. */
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
  GArray *pending;
  GString *symbol;
  guint depth;
  gboolean wants_operand;
} Parser;

static Pending *
top (const Parser *self)
{
  return self->pending->len > 0 ? &g_array_index (self->pending, Pending, self->pending->len - 1) : NULL;
}

static gboolean
wait_for_operands (Parser *self, Pending pending, GError **error)
{
  if (self->pending->len >= ESP_MAX_NODES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree is higher than %u, which is the limit"),
                     ESP_MAX_HEIGHT);
  g_array_append_val (self->pending, pending);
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
      g_array_set_size (self->pending, self->pending->len - 1);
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
      if (!esp_cursor_read_number (cursor, &value, error)
          || !esp_builder_add_value (cursor->builder, label, value, error))
        return FALSE;
      esp_cursor_skip_blanks (cursor);
    }
  while (esp_cursor_take (cursor, ","));
  return esp_cursor_take (cursor, "}") || esp_cursor_expected (cursor, _ ("“,” or “}”"), error);
}

/* Behind a symbol: its values, and then either its children or nothing. */
static gboolean
read_node (Parser *self, const char *symbol, GError **error)
{
  EspCursor *cursor = self->cursor;
  EspLabel label = esp_builder_label (cursor->builder, symbol);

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
      if (!read_node (self, op->text, error))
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

/* Two words depend on what stands round them: "not" is a prefix before an operand, and ⊥ is falsity, not nil,
 * beside an operator. */
static gboolean
read_word (Parser *self, const char *word, GError **error)
{
  EspCursor ahead = *self->cursor;

  esp_cursor_skip_blanks (&ahead);
  if (strcmp (word, "not") == 0 && ahead.at < ahead.end && !esp_cursor_sees_one_of (&ahead, "{(),.#%\n")
      && find_infix (&ahead) == NULL)
    return wait_for_prefix (self, word, error);
  if (!esp_term_is_nil (word)
      || (strcmp (word, "⊥") == 0 && (follows_operator (self) || find_infix (&ahead) != NULL)))
    return read_node (self, word, error);
  self->wants_operand = FALSE;
  return esp_builder_push_nil (self->cursor->builder, error);
}

static gboolean
read_operand (Parser *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;
  const char *symbol_end = esp_term_symbol_end (cursor);

  g_string_truncate (self->symbol, 0);
  if (symbol_end > start)
    {
      g_string_append_len (self->symbol, start, symbol_end - start);
      cursor->at = symbol_end;
      return read_word (self, self->symbol->str, error);
    }
  if (esp_cursor_take (cursor, "("))
    return wait_for_operands (self, (Pending){ .bracket = start, .groups = TRUE, .arity = 1 }, error);
  if (esp_cursor_sees (cursor, "{"))
    return read_node (self, "", error);

  const char *closing = take_opening_quote (cursor);
  if (closing != NULL)
    {
      if (read_quoted (cursor, closing, self->symbol))
        return read_node (self, self->symbol->str, error);
      cursor->at = start;
      return esp_fail (error, ESP_ERROR_INPUT, _ ("this quotation mark is never closed"));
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

  g_array_set_size (self->pending, self->pending->len - 1);
  self->depth--;
  if (closed.may_be_prefix && closed.arity == 1)
    {
      const Pending prefix = { .precedence = ESP_PREFIX_PRECEDENCE, .arity = 1, .label = closed.label };

      g_array_append_val (self->pending, prefix);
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

/* Inside brackets a term runs over several lines, but a line that is complete cannot go on with a symbol:
 * that is the next term, behind a forgotten bracket. */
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

gboolean
esp_term_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_autoptr (GString) symbol = g_string_new (NULL);
  Parser parser = { cursor, pending, symbol, .wants_operand = TRUE };

  for (gboolean fine = TRUE; fine;)
    {
      esp_cursor_skip_blanks (cursor);
      if (parser.depth > 0 && !skip_inside (&parser, error))
        return FALSE;

      const EspOperator *op = parser.wants_operand ? NULL : find_infix (cursor);
      if (parser.wants_operand)
        fine = read_operand (&parser, error);
      else if (op != NULL)
        fine = read_infix (&parser, op, error);
      else if (parser.depth > 0)
        fine = read_punctuation (&parser, error);
      else
        {
          esp_cursor_take (cursor, ".");
          return reduce (&parser, 0, error);
        }
    }
  return FALSE;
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
