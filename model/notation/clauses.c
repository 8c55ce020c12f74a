/* Reads Prolog and TPTP with one operator-precedence parser, and a table of operators for each.
 *
 * The list [a, b] is the node [] over its items, and [a, b | T] is the node [|] with T as its last child.
 * A quantifier's children are its variables and then its formula. */
#include "notation/clauses.h"

#include <glib/gi18n.h>

#define SYMBOL_CHARACTERS "+-*/\\^<>=~:.?@#&$"
#define ANY_PRIORITY 1200
#define QUANTIFIER_PRIORITY 450

/* As in Prolog's op/3, a lower priority binds tighter. */
typedef struct
{
  int priority;
  enum
  {
    LEFT,
    RIGHT,
    PREFIX,
  } kind;
  const char *names; /* each between spaces */
} Operators;

static const Operators prolog_operators[] = {
  { 1200, LEFT, " :- --> => " },
  { 1200, PREFIX, " :- ?- " },
  { 1150, PREFIX,
    " dynamic discontiguous initialization meta_predicate multifile public table thread_local " },
  { 1105, RIGHT, " | " },
  { 1100, RIGHT, " ; " },
  { 1050, RIGHT, " -> *-> " },
  { 1000, RIGHT, " , " },
  { 900, PREFIX, " \\+ " },
  { 700, LEFT,
    " = \\= == \\== @< @> @=< @>= =.. is =:= =\\= < > =< >= =@= \\=@= as #= #\\= #< #> #=< #>= in ins " },
  { 500, LEFT, " + - /\\ \\/ xor " },
  { 450, LEFT, " .. " },
  { 400, LEFT, " * / // mod rem div rdiv << >> " },
  { 200, RIGHT, " ** ^ : " },
  { 200, PREFIX, " - + \\ " },
  { 0 },
};

static const Operators tptp_operators[] = {
  { 1000, RIGHT, " : " },  { 800, LEFT, " <=> <~> " }, { 700, RIGHT, " => <= " }, { 600, LEFT, " | ~| " },
  { 500, LEFT, " & ~& " }, { 450, PREFIX, " ~ " },     { 400, LEFT, " = != " },   { 0 },
};

typedef enum
{
  OPERATOR,
  GROUP, /* (a, b), where a comma is an operator */
  BRACES,
  ARGUMENTS,
  LIST,
  VARIABLES, /* of a quantifier */
} Kind;

/* An operator or an opening bracket that waits for what follows it. */
typedef struct
{
  Kind kind;
  const char *start;
  int priority;
  guint arity;
  EspLabel label;
  gboolean has_tail; /* a list with a bar */
  guint outer;       /* for a bracket: the place on the stack of the bracket round it, or ESP_NONE */
} Pending;

typedef struct
{
  EspCursor *cursor;
  gboolean is_tptp;
  GArray *pending;
  guint bracket; /* the place of the innermost bracket on that stack, or ESP_NONE */
  GString *name;
  gboolean wants_operand;
} Parser;

void
esp_prolog_skip (EspCursor *cursor)
{
  for (;;)
    {
      esp_cursor_skip_space (cursor);
      if (esp_cursor_sees (cursor, "%") || esp_cursor_sees (cursor, "```") || esp_cursor_sees (cursor, "#!/"))
        cursor->at = esp_cursor_line_end (cursor);
      else if (!esp_cursor_sees (cursor, "/*") || !esp_cursor_skip_past (cursor, "*/"))
        return;
    }
}

/* The E prover begins its comments with #. */
void
esp_tptp_skip (EspCursor *cursor)
{
  for (esp_prolog_skip (cursor);; esp_prolog_skip (cursor))
    {
      if (esp_cursor_sees (cursor, "#"))
        cursor->at = esp_cursor_line_end (cursor);
      else if (esp_cursor_sees (cursor, "include(") && esp_cursor_skip_past (cursor, ")."))
        esp_cursor_remark (cursor, N_ ("Files named by include(…) are not read."));
      else
        return;
    }
}

/* Returns: (nullable) */
static const Operators *
find_operator (const Parser *self, const char *name, gboolean prefix)
{
  char spaced[24];

  if (strlen (name) + 3 > sizeof spaced || *name == '\0')
    return NULL;
  g_stpcpy (g_stpcpy (g_stpcpy (spaced, " "), name), " ");

  GHashTable *declared = self->cursor->file != NULL && !self->is_tptp ? self->cursor->file->operators : NULL;
  const Operators *own = declared != NULL ? g_hash_table_lookup (declared, name) : NULL;
  if (own != NULL && own[prefix].priority > 0)
    return &own[prefix];
  for (const Operators *row = self->is_tptp ? tptp_operators : prolog_operators; row->names != NULL; row++)
    if ((row->kind == PREFIX) == prefix && strstr (row->names, spaced) != NULL)
      return row;
  return NULL;
}

static gboolean
sees_full_stop (const EspCursor *cursor)
{
  return esp_cursor_sees (cursor, ".")
         && (cursor->at + 1 == cursor->end || cursor->at[1] == '%' || esp_is_space (cursor->at + 1));
}

static gboolean
digit_at (const EspCursor *cursor, gsize offset)
{
  return (gsize) (cursor->end - cursor->at) > offset && g_ascii_isdigit (cursor->at[offset]);
}

static void
skip_letters (EspCursor *cursor)
{
  while (cursor->at < cursor->end && (*cursor->at == '_' || g_unichar_isalnum (g_utf8_get_char (cursor->at))))
    cursor->at = g_utf8_next_char (cursor->at);
}

/* Also 0'c, Prolog's code of a character, and 1/2, TPTP's fraction. */
static void
skip_number (const Parser *self, EspCursor *cursor)
{
  if (esp_cursor_take (cursor, "0'") && cursor->at < cursor->end)
    {
      cursor->at +=
          (esp_cursor_sees (cursor, "\\") || esp_cursor_sees (cursor, "''")) && cursor->at + 1 < cursor->end;
      cursor->at = g_utf8_next_char (cursor->at);
      return;
    }
  skip_letters (cursor);
  while (digit_at (cursor, 1)
         && (*cursor->at == '.' || (*cursor->at == '/' && self->is_tptp)
             || (esp_cursor_sees_one_of (cursor, "+-") && g_ascii_tolower (cursor->at[-1]) == 'e')))
    {
      cursor->at++;
      skip_letters (cursor);
    }
}

/* In Prolog any run of signs is one name. In TPTP, ~~p and &~ are two operators each. */
static void
skip_signs (const Parser *self, EspCursor *cursor)
{
  static const char *const connectives[] = { "<=>", "<~>", "=>", "<=", "~|", "~&", "!=" };

  for (gsize i = 0; self->is_tptp && i < G_N_ELEMENTS (connectives); i++)
    if (esp_cursor_take (cursor, connectives[i]))
      return;
  if (esp_cursor_sees_one_of (cursor, self->is_tptp ? "~|&=!?:," : "!;|,"))
    cursor->at++;
  else
    while (!self->is_tptp && esp_cursor_sees_one_of (cursor, SYMBOL_CHARACTERS))
      cursor->at++;
}

/* Reads a name, variable, number or operator that has no quotes. @name stays empty if none is there. */
static void
read_name (const Parser *self, EspCursor *cursor, GString *name)
{
  const char *start = cursor->at;

  if (self->wants_operand && digit_at (cursor, 1)
      && esp_cursor_sees_one_of (cursor, self->is_tptp ? "+-" : "-"))
    cursor->at++;
  while (self->is_tptp && esp_cursor_sees (cursor, "$"))
    cursor->at++;
  if (digit_at (cursor, 0))
    skip_number (self, cursor);
  else
    skip_letters (cursor);
  if (cursor->at == start && !sees_full_stop (cursor))
    skip_signs (self, cursor);
  g_string_append_len (g_string_truncate (name, 0), start, cursor->at - start);
}

static gboolean
read_quoted (EspCursor *cursor, GString *name, GError **error)
{
  const char *start = cursor->at++;

  g_string_truncate (name, 0);
  while (cursor->at < cursor->end && *cursor->at != '\n')
    {
      char c = *cursor->at++;

      if (c == *start && esp_cursor_peek (cursor) != c)
        return TRUE;
      if (c == *start)
        cursor->at++;
      else if (c == '\\' && esp_cursor_take (cursor, "\n"))
        continue;
      else if (c == '\\' && esp_cursor_sees_one_of (cursor, "nt\\'\"`"))
        {
          c = *cursor->at++;
          c = (char) (c == 'n' ? '\n' : c == 't' ? '\t' : c);
        }
      g_string_append_c (name, c);
    }
  return esp_cursor_unclosed_quote (cursor, start, error);
}

static Pending *
pending_at (const Parser *self, guint place)
{
  return &g_array_index (self->pending, Pending, place);
}

static gboolean
wait_for_operand (Parser *self, Pending pending, GError **error)
{
  if (self->pending->len >= ESP_MAX_NODES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree is higher than %u, which is the limit"),
                     ESP_MAX_HEIGHT);
  if (pending.kind != OPERATOR)
    {
      pending.outer = self->bracket;
      self->bracket = self->pending->len;
    }
  g_array_append_val (self->pending, pending);
  self->wants_operand = TRUE;
  return TRUE;
}

static EspLabel
label_for (const Parser *self, const char *symbol)
{
  return esp_builder_label (self->cursor->builder, symbol);
}

/* The cursor is at the bracket. @symbol: (nullable): that of the node which the bracket makes. */
static gboolean
open_bracket (Parser *self, Kind kind, const char *symbol, GError **error)
{
  const EspLabel label = symbol != NULL ? label_for (self, symbol) : (EspLabel){ 0 };

  return wait_for_operand (self, (Pending){ kind, self->cursor->at++, .arity = 1, .label = label }, error);
}

static gboolean
push_leaf (Parser *self, const char *symbol, GError **error)
{
  self->wants_operand = FALSE;
  return esp_builder_push (self->cursor->builder, label_for (self, symbol), 0, error);
}

/* Builds the waiting operators whose priority is at most @priority. */
static gboolean
reduce (Parser *self, int priority, GError **error)
{
  while (self->pending->len > 0)
    {
      const Pending *top = pending_at (self, self->pending->len - 1);

      if (top->kind != OPERATOR || top->priority > priority)
        break;
      if (!esp_builder_push (self->cursor->builder, top->label, top->arity, error))
        return FALSE;
      g_array_set_size (self->pending, self->pending->len - 1);
    }
  return TRUE;
}

/* A prefix operator is a plain name if nothing follows that could be its operand, as in f(-) and - = x. */
static gboolean
operand_follows (const Parser *self)
{
  g_autoptr (GString) next = g_string_new (NULL);
  EspCursor ahead = *self->cursor;

  esp_prolog_skip (&ahead);
  if (esp_cursor_sees_one_of (&ahead, "([{'\"`"))
    return TRUE;
  read_name (self, &ahead, next);
  return next->len > 0
         && (find_operator (self, next->str, FALSE) == NULL || find_operator (self, next->str, TRUE) != NULL);
}

/* [] and {} are leaves. */
static gboolean
read_opening (Parser *self, Kind kind, const char *empty, GError **error)
{
  EspCursor ahead = *self->cursor;

  ahead.at++;
  esp_prolog_skip (&ahead);
  if (!esp_cursor_take (&ahead, empty + 1))
    return open_bracket (self, kind, NULL, error);
  *self->cursor = ahead;
  return push_leaf (self, empty, error);
}

static gboolean
read_operand (Parser *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;
  const gboolean quoted = esp_cursor_sees_one_of (cursor, "'\"`");

  if (esp_cursor_sees (cursor, "("))
    return open_bracket (self, GROUP, NULL, error);
  if (esp_cursor_sees_one_of (cursor, "[{"))
    return *start == '[' ? read_opening (self, LIST, "[]", error) : read_opening (self, BRACES, "{}", error);
  if (quoted && !read_quoted (cursor, self->name, error))
    return FALSE;
  if (!quoted)
    read_name (self, cursor, self->name);

  const char *name = self->name->str;
  if (cursor->at == start || strchr (self->is_tptp ? ",|&=<:" : ",|", *start) != NULL)
    {
      cursor->at = start;
      return esp_cursor_expected (cursor, _ ("a symbol"), error);
    }
  if (self->is_tptp)
    esp_prolog_skip (cursor);
  if (self->is_tptp && (*start == '!' || *start == '?'))
    return esp_cursor_sees (cursor, "[") ? open_bracket (self, VARIABLES, name, error)
                                         : esp_cursor_expected (cursor, _ ("“[”"), error);

  const Operators *prefix = quoted ? NULL : find_operator (self, name, TRUE);
  if (esp_cursor_sees (cursor, "(") && !(self->is_tptp && prefix != NULL))
    return open_bracket (self, ARGUMENTS, name, error);
  if (prefix != NULL && (self->is_tptp || operand_follows (self)))
    return wait_for_operand (self, (Pending){ OPERATOR, start, prefix->priority, 1, label_for (self, name) },
                             error);
  return push_leaf (self, name, error);
}

static gboolean
close_bracket (Parser *self, GError **error)
{
  static const char closers[] = {
    [GROUP] = ')', [BRACES] = '}', [ARGUMENTS] = ')', [LIST] = ']', [VARIABLES] = ']'
  };
  EspCursor *cursor = self->cursor;
  const Pending closed = *pending_at (self, self->bracket);

  if (*cursor->at != closers[closed.kind])
    return esp_cursor_unclosed (cursor, closed.start, error);
  if (!reduce (self, ANY_PRIORITY, error))
    return FALSE;
  cursor->at++;
  g_array_set_size (self->pending, self->bracket);
  self->bracket = closed.outer;
  if (closed.kind == VARIABLES)
    {
      esp_prolog_skip (cursor);
      if (!esp_cursor_take (cursor, ":"))
        return esp_cursor_expected (cursor, _ ("“:” after the variables"), error);
      return wait_for_operand (
          self, (Pending){ OPERATOR, closed.start, QUANTIFIER_PRIORITY, closed.arity + 1, closed.label },
          error);
    }
  if (closed.kind == GROUP)
    return TRUE;

  const EspLabel label = closed.kind == ARGUMENTS ? closed.label
                         : closed.kind == BRACES  ? label_for (self, "{}")
                                                  : label_for (self, closed.has_tail ? "[|]" : "[]");
  return esp_builder_push (cursor->builder, label, closed.arity, error);
}

/* Reads what follows an operand: an infix operator, a separator or a closing bracket. */
static gboolean
read_operator (Parser *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;
  const Kind inside = self->bracket != ESP_NONE ? pending_at (self, self->bracket)->kind : GROUP;
  const gboolean begins_tail = *start == '|' && inside == LIST && !self->is_tptp;

  if (self->bracket != ESP_NONE && esp_cursor_sees_one_of (cursor, ")]}"))
    return close_bracket (self, error);
  if (begins_tail || (*start == ',' && inside != GROUP && inside != BRACES))
    {
      cursor->at++;
      pending_at (self, self->bracket)->arity++;
      pending_at (self, self->bracket)->has_tail |= begins_tail;
      self->wants_operand = TRUE;
      return reduce (self, ANY_PRIORITY, error);
    }
  read_name (self, cursor, self->name);

  const Operators *infix = find_operator (self, self->name->str, FALSE);
  if (infix == NULL)
    {
      cursor->at = start;
      return esp_cursor_expected (cursor,
                                  self->bracket != ESP_NONE ? _ ("an operator, “,” or a closing bracket")
                                                            : _ ("an operator or a full stop"),
                                  error);
    }
  return reduce (self, infix->priority - (infix->kind == RIGHT), error)
         && wait_for_operand (
             self, (Pending){ OPERATOR, start, infix->priority, 2, label_for (self, self->name->str) },
             error);
}

/* The last full stop may be missing, as it often is in a table's cell. */
static gboolean
read_clause (EspCursor *cursor, gboolean is_tptp, GError **error)
{
  g_autoptr (GArray) pending = g_array_new (FALSE, FALSE, sizeof (Pending));
  g_autoptr (GString) name = g_string_new (NULL);
  Parser parser = { cursor, is_tptp, pending, ESP_NONE, name, TRUE };

  for (gboolean fine = TRUE; fine;)
    {
      esp_prolog_skip (cursor);
      if (esp_cursor_sees (cursor, "/*"))
        return esp_fail (error, ESP_ERROR_INPUT, _ ("this comment is never closed"));
      if (parser.wants_operand)
        fine = read_operand (&parser, error);
      else if (cursor->at < cursor->end && !sees_full_stop (cursor))
        fine = read_operator (&parser, error);
      else if (parser.bracket != ESP_NONE)
        return esp_cursor_unclosed (cursor, pending_at (&parser, parser.bracket)->start, error);
      else
        {
          esp_cursor_take (cursor, ".");
          return reduce (&parser, ANY_PRIORITY, error);
        }
    }
  return FALSE;
}

/* Notes each op(700, xfx, ===>) or op(200, fy, [a, b]) in a directive. A name's entry has its meaning as an
 * infix operator, and then as a prefix. */
static void
declare_operators (EspFileState *file, const char *directive)
{
  g_autoptr (GRegex) call =
      g_regex_new ("\\bop\\(\\s*(\\d{1,4})\\s*,\\s*(xfx|xfy|yfx|fx|fy)\\s*,\\s*(\\[[^\\]]{0,999}|[^)]{0,99})",
                   G_REGEX_RAW, 0, NULL);
  g_autoptr (GMatchInfo) match = NULL;

  if (file->operators == NULL)
    file->operators = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  for (g_regex_match (call, directive, 0, &match); g_match_info_matches (match);
       g_match_info_next (match, NULL))
    {
      g_auto (GStrv) parts = g_match_info_fetch_all (match);
      g_auto (GStrv) names = g_strsplit_set (parts[3], "[(', \t\n", -1);
      const int priority = (int) g_ascii_strtoll (parts[1], NULL, 10);
      const gboolean is_prefix = *parts[2] == 'f';

      for (char **name = names; *name != NULL; name++)
        {
          Operators *meanings = g_hash_table_lookup (file->operators, *name);

          if (meanings == NULL)
            {
              meanings = g_new0 (Operators, 2);
              g_hash_table_insert (file->operators, g_strdup (*name), meanings);
            }
          meanings[is_prefix] =
              (Operators){ MIN (priority, ANY_PRIORITY), is_prefix                       ? PREFIX
                                                         : g_str_equal (parts[2], "xfy") ? RIGHT
                                                                                         : LEFT };
        }
    }
}

gboolean
esp_prolog_read (EspCursor *cursor, GError **error)
{
  const EspCursor start = *cursor;

  if (!read_clause (cursor, FALSE, error))
    return FALSE;

  g_autofree char *directive =
      cursor->file != NULL && (esp_cursor_sees (&start, ":-") || esp_cursor_sees (&start, "?-"))
          ? g_strndup (start.at, (gsize) (cursor->at - start.at))
          : NULL;
  if (directive != NULL && strstr (directive, "op(") != NULL)
    declare_operators (cursor->file, directive);
  return TRUE;
}

gboolean
esp_tptp_read (EspCursor *cursor, GError **error)
{
  if (esp_cursor_sees (cursor, "tff(") || esp_cursor_sees (cursor, "thf(")
      || esp_cursor_sees (cursor, "tcf("))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("this is a typed formula (%.3s), but Espalier reads only TPTP’s cnf and fof"),
                     cursor->at);
  return read_clause (cursor, TRUE, error);
}
