/* Automata as text: rules such as and(true, _) -> false, and lines such as "accept true". */
#include <glib/gi18n.h>
#include <string.h>

#include "datafile/source.h"
#include "lab/automaton.h"
#include "notation/term-syntax.h"
#include "notation/term.h"

#define ANY_STATE (ESP_NONE - 1)

/* A statement, without its comment. */
typedef struct
{
  const char *start, *end;
  const char *arrow, *behind_arrow; /* (nullable): the last one */
  guint state;                      /* on its right */
} Line;

typedef struct
{
  const EspSource *source;
  EspAutomaton *automaton;
  GArray *lines;
  const char *mistake;
} Reader;

/* Statements end at a line break or a semicolon. Nothing inside a quoted symbol counts. */
static Line
find_line (const char **text, const char *end)
{
  EspCursor cursor = { *text, end };

  esp_cursor_skip_space (&cursor);

  Line line = { cursor.at };
  while (cursor.at < end && !esp_cursor_sees_one_of (&cursor, "\n;"))
    {
      const gboolean begins_word = cursor.at == line.start || cursor.at == line.behind_arrow
                                   || strchr (" \t({,", cursor.at[-1]) != NULL;

      if (begins_word && esp_term_skip_quoted (&cursor))
        continue;
      if (begins_word && cursor.at != line.behind_arrow
          && (*cursor.at == '#' || esp_cursor_sees (&cursor, "//")))
        {
          line.end = cursor.at;
          cursor.at = esp_cursor_line_end (&cursor);
          break;
        }

      const EspOperator *op = esp_term_find_operator (&cursor);
      if (op != NULL && op->infix == ESP_ARROW_PRECEDENCE)
        {
          line.arrow = cursor.at;
          line.behind_arrow = cursor.at + strlen (op->text);
        }
      cursor.at++;
    }
  line.end = line.end != NULL ? line.end : cursor.at;
  *text = MIN (cursor.at + 1, end);
  return line;
}

/* Reads a term at @cursor; with @whole, nothing may follow it. */
static EspDataset *
read_term (Reader *self, EspCursor *cursor, gboolean whole, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  cursor->builder = builder;
  esp_cursor_skip_space (cursor);

  const char *start = cursor->at;
  const gboolean read =
      (whole ? esp_cursor_read_all (cursor, esp_term_read, error) : esp_term_read (cursor, error))
      && esp_builder_end_tree (builder, NULL, error);
  cursor->builder = NULL;
  self->mistake = read ? start : cursor->at;
  return read ? esp_builder_finish (builder) : NULL;
}

static char *
read_name (Reader *self, EspCursor *cursor, gboolean whole, GError **error)
{
  g_autoptr (EspDataset) term = read_term (self, cursor, whole, error);

  if (term != NULL && term->max_size > 1)
    esp_fail (error, ESP_ERROR_INPUT, _ ("a state is a single name, such as q0"));
  return term != NULL && term->max_size == 1 ? g_strdup (esp_names_get (term->symbols, 0)) : NULL;
}

static gboolean
is_wildcard (const char *name)
{
  return strcmp (name, "_") == 0 || strcmp (name, "*") == 0;
}

static gboolean
find_state (const Reader *self, const char *name, guint *state, GError **error)
{
  *state = esp_names_find (self->automaton->states, name);
  return *state != ESP_NONE || esp_fail (error, ESP_ERROR_INPUT, _ ("no rule leads to the state “%s”"), name);
}

static gboolean
read_right_side (Reader *self, Line *line, GError **error)
{
  EspCursor cursor = { line->behind_arrow, line->end };

  while (cursor.end > cursor.at && strchr (", \t", cursor.end[-1]) != NULL)
    cursor.end--;

  g_autofree char *name = read_name (self, &cursor, TRUE, error);
  if (name == NULL)
    return FALSE;
  if (is_wildcard (name))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("“%s” stands for any state, so a rule cannot lead to it"),
                     name);
  line->state = esp_names_add (self->automaton->states, name);
  return line->state < ESP_MAX_STATES
         || esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u states, which is the limit"),
                      ESP_MAX_STATES);
}

static gboolean
read_left_side (Reader *self, const Line *line, EspRule *rule, GError **error)
{
  g_autoptr (EspDataset) term = read_term (self, &(EspCursor){ line->start, line->arrow }, TRUE, error);
  if (term == NULL)
    return FALSE;
  if (term->max_height > 2 || term->n_values > 0)
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("the left side of a rule is one symbol with a state for each child, such as f(q0, q1)"));
  if (term->fan_out > ESP_MAX_PLACES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("a rule has more than %u children, which is the limit"),
                     ESP_MAX_PLACES);

  const EspTree tree = esp_dataset_get_tree (term, 0);
  *rule = esp_rule_new (
      esp_names_add (self->automaton->symbols, esp_tree_get_symbol (&tree, esp_tree_root (&tree))));
  rule->state = line->state;
  for (guint node = 0; node < esp_tree_root (&tree); node++)
    {
      const char *name = esp_tree_get_symbol (&tree, node);
      guint *child = &rule->children[tree.nodes[node].slot];

      *child = ANY_STATE;
      if (!is_wildcard (name) && !find_state (self, name, child, error))
        {
          const char *found = g_strrstr_len (line->start, line->arrow - line->start, name);

          self->mistake = found != NULL ? found : line->start;
          return FALSE;
        }
    }
  return TRUE;
}

/* How many rules @pattern stands for; any count above the limit is returned as the limit plus 1. */
static guint
count_instances (const EspAutomaton *automaton, const EspRule *pattern, gboolean *has_wildcard)
{
  guint count = 1;

  *has_wildcard = FALSE;
  for (guint slot = 0; slot < ESP_MAX_PLACES; slot++)
    if (pattern->children[slot] == ANY_STATE)
      {
        count = MIN (count * esp_names_count (automaton->states), ESP_MAX_RULES + 1);
        *has_wildcard = TRUE;
      }
  return count;
}

/* Rules with a wildcard come second, and fill only what is still open. */
static gboolean
add_rule (Reader *self, const Line *line, gboolean wildcards, GError **error)
{
  EspAutomaton *automaton = self->automaton;
  const guint n_states = esp_names_count (automaton->states);
  EspRule pattern = { 0 };
  gboolean has_wildcard;

  if (!read_left_side (self, line, &pattern, error))
    return FALSE;

  const guint count = count_instances (automaton, &pattern, &has_wildcard);
  const EspRule *earlier = wildcards ? NULL : esp_automaton_find (automaton, &pattern);
  if (earlier != NULL && earlier->state != pattern.state)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("an earlier rule with this left side leads to “%s”; only one state is allowed"),
                     esp_names_get (automaton->states, earlier->state));
  for (guint instance = 0; has_wildcard == wildcards && count <= ESP_MAX_RULES && instance < count;
       instance++)
    {
      EspRule rule = pattern;

      for (guint slot = ESP_MAX_PLACES, rest = instance; slot-- > 0;)
        if (rule.children[slot] == ANY_STATE)
          {
            rule.children[slot] = rest % n_states;
            rest /= n_states;
          }
      esp_automaton_add (automaton, &rule);
    }
  return MAX (count, automaton->rules->len) <= ESP_MAX_RULES
         || esp_fail (error, ESP_ERROR_LIMIT, _ ("this makes more than %u transitions, which is the limit"),
                      ESP_MAX_RULES);
}

/* Moves past the first of @words that stands at the cursor, in any case, and past what separates it. */
static gboolean
take_keyword (EspCursor *cursor, const char *const *words)
{
  for (; *words != NULL; words++)
    {
      const char *behind = cursor->at + MIN ((gsize) (cursor->end - cursor->at), strlen (*words));

      if (g_ascii_strncasecmp (cursor->at, *words, strlen (*words)) != 0
          || (behind < cursor->end && g_ascii_isalnum (*behind)))
        continue;
      for (cursor->at = behind; esp_cursor_sees_one_of (cursor, " \t:={");)
        cursor->at++;
      return TRUE;
    }
  return FALSE;
}

static gboolean
read_answers (Reader *self, const Line *line, GError **error)
{
  static const char *const accepting[] = { "accepting states", "accepting", "accept",
                                           "final states",     "final",     NULL };
  static const char *const headings[] = { "ops", "automaton", "states", "transitions", "rules", NULL };
  EspCursor cursor = { line->start, line->end };
  guint answer = 1;

  self->mistake = line->start;
  if (take_keyword (&cursor, headings))
    return TRUE;
  if (take_keyword (&cursor, (const char *const[]){ "answer", NULL }))
    {
      g_autofree char *name = read_name (self, &cursor, FALSE, error);

      if (name == NULL)
        return FALSE;
      answer = esp_names_add (self->automaton->answers, name);
    }
  else if (!take_keyword (&cursor, accepting))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("expected a rule such as f(q0, q1) -> q1, or a line such as: accept q1"));

  for (guint state;;)
    {
      for (esp_cursor_skip_space (&cursor); esp_cursor_take (&cursor, ",") || esp_cursor_take (&cursor, "}");)
        esp_cursor_skip_space (&cursor);
      if (cursor.at == cursor.end)
        return TRUE;

      g_autofree char *name = read_name (self, &cursor, FALSE, error);
      if (name == NULL || !find_state (self, name, &state, error))
        return FALSE;
      self->automaton->answer_of[state] = answer;
    }
}

/* A rule with a wildcard may find nothing left to fill, and be the only one for its state. */
static gboolean
check_state_is_entered (Reader *self, const Line *line, GError **error)
{
  for (guint i = 0; i < self->automaton->rules->len; i++)
    if (((const EspRule *) g_ptr_array_index (self->automaton->rules, i))->state == line->state)
      return TRUE;
  self->mistake = line->start;
  return esp_fail (error, ESP_ERROR_INPUT,
                   _ ("other rules cover every case of this one, so none leads to “%s”"),
                   esp_names_get (self->automaton->states, line->state));
}

static gboolean
read_lines (Reader *self, GError **error)
{
  for (const char *at = self->source->text; at < self->source->end;)
    {
      Line line = find_line (&at, self->source->end);

      if (line.arrow != NULL && !read_right_side (self, &line, error))
        return FALSE;
      if (line.start < line.end)
        g_array_append_val (self->lines, line);
    }
  for (guint pass = 0; pass < 2; pass++)
    for (guint i = 0; i < self->lines->len; i++)
      {
        const Line *line = &g_array_index (self->lines, Line, i);

        if (!(line->arrow != NULL ? add_rule (self, line, pass == 1, error)
                                  : read_answers (self, line, error)))
          return FALSE;
      }

  for (guint i = 0; i < self->lines->len; i++)
    {
      const Line *line = &g_array_index (self->lines, Line, i);

      if (line->arrow != NULL && !check_state_is_entered (self, line, error))
        return FALSE;
    }

  self->mistake = self->source->text;
  for (guint symbol = 0; symbol < esp_names_count (self->automaton->symbols); symbol++)
    {
      const EspRule leaf = esp_rule_new (symbol);

      if (esp_automaton_find (self->automaton, &leaf) != NULL)
        return TRUE;
    }
  return esp_fail (error, ESP_ERROR_INPUT, _ ("there is no rule for a leaf, such as a -> q0"));
}

EspAutomaton *
esp_automaton_parse (const char *name, const char *text, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (EspSource) source = esp_source_new (name, bytes, NULL, error);
  g_autoptr (EspAutomaton) automaton = esp_automaton_new ();
  g_autoptr (GArray) lines = g_array_new (FALSE, FALSE, sizeof (Line));
  Reader reader = { source, automaton, lines };

  if (source == NULL || (!read_lines (&reader, error) && !esp_source_locate (source, reader.mistake, error)))
    return NULL;
  return g_steal_pointer (&automaton);
}

/* Returns: (transfer full): @symbol over the states of @rule, which is (nullable), quoted where needed. */
static char *
write_term (const char *symbol, const EspRule *rule, const EspAutomaton *automaton)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const guint arity = rule != NULL ? automaton->fan_out : 0;

  for (guint slot = 0; slot < arity; slot++)
    if (rule->children[slot] == ESP_NONE)
      esp_builder_push_nil (builder, NULL);
    else
      esp_builder_push (builder,
                        esp_builder_label (builder, esp_names_get (automaton->states, rule->children[slot])),
                        0, NULL);
  esp_builder_push (builder, esp_builder_label (builder, symbol), arity, NULL);
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_term_to_string (&tree);
}

char *
esp_rule_to_term (const EspRule *self, const EspAutomaton *automaton)
{
  return write_term (esp_names_get (automaton->symbols, self->symbol), self, automaton);
}

char *
esp_automaton_to_text (const EspAutomaton *self)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < self->rules->len; i++)
    {
      const EspRule *rule = g_ptr_array_index (self->rules, i);
      g_autofree char *left = esp_rule_to_term (rule, self);
      g_autofree char *right = write_term (esp_names_get (self->states, rule->state), NULL, self);

      g_string_append_printf (text, "%s -> %s\n", left, right);
    }
  for (guint state = 0; state < esp_names_count (self->states); state++)
    {
      g_autofree char *name = write_term (esp_names_get (self->states, state), NULL, self);
      g_autofree char *answer = write_term (esp_automaton_get_answer (self, state), NULL, self);

      if (self->answer_of[state] > 0)
        g_string_append_printf (text, "%s%s %s\n", self->answer_of[state] > 1 ? "answer " : "", answer, name);
    }
  return g_string_free (text, FALSE);
}
