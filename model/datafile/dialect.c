/* Finds a data set's dialect from its notation, or from its trees where that is not known, and reads and
 * writes it. */
#include "datafile/dialect.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "datafile/reader.h"
#include "datafile/writer.h"
#include "notation/brackets.h"
#include "notation/term.h"
#include "tree/bracketing.h"
#include "tree/reshape.h"

#define SAMPLE_TREES 20
#define LEAST_VOCABULARY 100

typedef enum
{
  NOTATION, /* whichever the data have */
  WORDS,    /* parses without labels: ((a tree) grows) */
  LISTOPS,  /* [MAX 2 7 ] */
  SERIES,   /* 5, 7, 2 */
} Kind;

struct EspDialect
{
  EspDataset *dataset;
  EspHabits *habits;
  Kind kind;
  const EspNotation *notation;
};

static gboolean
has_notation (const EspDialect *self, EspNotationId id)
{
  return self->notation == &esp_notations[id];
}

static gboolean
has_molecules (const EspDataset *dataset)
{
  g_autoptr (GString) unwanted = g_string_new (NULL);

  for (guint t = 0; t < MIN (dataset->n_trees, SAMPLE_TREES); t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      if (!esp_writer_write_tree (esp_writer_find ("smiles", NULL), unwanted, &tree, FALSE))
        return FALSE;
    }
  return esp_names_find (dataset->symbols, "C") != ESP_NONE;
}

static gboolean
is_operator (const char *word)
{
  return word[0] == '[' && word[1] != '\0';
}

static gboolean
has_lists (const EspDataset *dataset)
{
  for (guint s = 0; s < esp_names_count (dataset->symbols); s++)
    if (is_operator (esp_names_get (dataset->symbols, s)))
      return esp_names_find (dataset->symbols, "]") != ESP_NONE;
  return FALSE;
}

EspDialect *
esp_dialect_new (const EspDataset *dataset)
{
  EspDialect *self = g_new0 (EspDialect, 1);

  self->notation = &esp_notations[ESP_NOTATION_TERM];
  if (dataset == NULL)
    return self;

  const EspNotation *notation = esp_notation_find (dataset->notation);
  const gboolean is_parsed =
      dataset->fan_out > 1 && dataset->n_values == 0 && !esp_dataset_has_inner_labels (dataset);
  self->dataset = esp_dataset_ref (dataset);
  if (dataset->times.is_series)
    self->kind = SERIES;
  else if (is_parsed && has_lists (dataset))
    self->kind = LISTOPS;
  else if (is_parsed
           && (notation != NULL
                   ? esp_is_listed (notation->name, " sentiment parse ")
                   : dataset->inner_targets || esp_names_count (dataset->symbols) >= LEAST_VOCABULARY))
    self->kind = WORDS;
  else if (notation != NULL)
    self->notation = notation;
  else if (has_molecules (dataset))
    self->notation = &esp_notations[ESP_NOTATION_SMILES];
  return self;
}

void
esp_dialect_free (EspDialect *self)
{
  g_clear_pointer (&self->dataset, esp_dataset_unref);
  g_clear_pointer (&self->habits, esp_habits_free);
  g_free (self);
}

const EspDataset *
esp_dialect_get_dataset (const EspDialect *self)
{
  return self->dataset;
}

const EspHabits *
esp_dialect_get_habits (EspDialect *self)
{
  if (self->habits == NULL && self->dataset != NULL)
    self->habits = esp_habits_new (self->dataset);
  return self->habits;
}

gboolean
esp_dialect_is_terms (const EspDialect *self)
{
  return self->kind == NOTATION && has_notation (self, ESP_NOTATION_TERM);
}

const char *
esp_dialect_get_hint (const EspDialect *self)
{
  if (self->kind == SERIES)
    return _ ("Type the past values, the oldest first, such as 5, 11, 16");
  if (self->kind == LISTOPS)
    return _ ("Type a list, such as [MAX 2 [MIN 7 4 ] ]");
  if (self->kind == WORDS || has_notation (self, ESP_NOTATION_BRACKETS)
      || has_notation (self, ESP_NOTATION_CONLL))
    return _ ("Type a sentence, or a tree with its brackets");
  if (has_notation (self, ESP_NOTATION_SMILES))
    return _ ("Type a molecule in SMILES, such as CCO");
  return esp_dialect_is_terms (self) ? _ ("Type a tree, such as and(1, not(0))")
                                     : _ ("Type a tree in the notation of the data, or as a term");
}

/* Numbers have commas, semicolons or spaces between them. Beside spaces, 1,5 has a decimal comma. */
static gboolean
read_series (EspCursor *cursor, GError **error)
{
  const gboolean has_decimal_commas =
      esp_matches ("\\S[ ;]+\\S", cursor->at) && !esp_matches (", |\\.", cursor->at);

  for (guint arity = 0; arity == 0 || cursor->at < cursor->end; arity = 1)
    {
      const char *start = cursor->at;
      g_autoptr (GString) word =
          g_string_new_len (start, (gssize) strcspn (start, has_decimal_commas ? " ;" : " ;,"));
      EspLabel label = esp_builder_label (cursor->builder, "");
      const char *end = start + word->len;
      double value;

      g_string_replace (word, "−", "-", 0);
      if (!esp_parse_number (g_strdelimit (word->str, ",", '.'), &value))
        return esp_cursor_expected (cursor, _ ("a number"), error);
      cursor->at = end + strspn (end, " ;,");
      if (!esp_cursor_add_value (cursor, &label, value, start, error)
          || !esp_builder_push (cursor->builder, label, arity, error))
        return FALSE;
    }
  return TRUE;
}

/* ListOps joins an operator with its arguments one at a time, and then with the closing bracket. */
static gboolean
read_list (EspCursor *cursor, GError **error)
{
  const char *first = cursor->at;
  guint depth = 0;

  do
    {
      const char *start = cursor->at;
      const gboolean opens = esp_cursor_take (cursor, "["),
                     closes = !opens && depth > 0 && esp_cursor_take (cursor, "]");

      while (!closes && g_ascii_isalnum (esp_cursor_peek (cursor)))
        cursor->at++;
      if (cursor->at == start + opens)
        return cursor->at == cursor->end && depth > 0 ? esp_cursor_unclosed (cursor, first, error)
                                                      : esp_cursor_expected (cursor, _ ("a symbol"), error);

      g_autofree char *word = g_ascii_strup (start, cursor->at - start);
      depth = depth + opens - closes;

      /* A closing bracket joins its own list, and then that list joins the one around it. */
      const guint n_joins = opens ? 0 : closes + (depth > 0);
      if (!esp_builder_push (cursor->builder, esp_builder_label (cursor->builder, word), 0, error))
        return FALSE;
      for (guint i = 0; i < n_joins; i++)
        if (!esp_builder_push (cursor->builder, esp_builder_label (cursor->builder, ""), 2, error))
          return FALSE;
      cursor->at += strspn (cursor->at, " ,");
    }
  while (depth > 0);
  return TRUE;
}

static EspDataset *
finish (EspBuilder *builder, const char *text, GError **error)
{
  if (!esp_builder_end_tree (builder, NULL, error))
    return NULL;
  esp_records_set_written (esp_builder_get_records (builder), 0, text, strlen (text));
  return esp_builder_finish (builder);
}

static EspDataset *
read_with (EspTreeReader read, const char *text, EspTyping *typing, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  EspCursor cursor = { text, text + strlen (text), builder };
  const gboolean fine = esp_cursor_read_all (&cursor, read, error);

  typing->mistake = (gsize) (cursor.at - text);
  return fine ? finish (builder, text, error) : NULL;
}

/* Among plain words, the user may set some of the brackets. */
static EspDataset *
guess_shape (EspDialect *self, const char *text, EspTyping *typing, GError **error)
{
  const EspHabits *habits = esp_dialect_get_habits (self);
  const gboolean as_dependencies = has_notation (self, ESP_NOTATION_CONLL);
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_auto (GStrv) words = esp_bracketing_split_words (habits, text);
  g_autofree char *spaced = g_strjoinv (" ", words);
  int depth = 0;

  for (const char *c = text; *c != '\0' && depth >= 0; c++)
    {
      typing->mistake = *c == ')' || (*c == '(' && depth == 0) ? (gsize) (c - text) : typing->mistake;
      depth += (*c == '(') - (*c == ')');
    }
  if (words[0] == NULL || (!as_dependencies && (depth != 0 || strstr (spaced, "( )") != NULL)))
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("each pair of brackets must be complete, and hold some words"));
      return NULL;
    }
  typing->is_guess = g_strv_length (words) > (as_dependencies ? 1 : habits->has_inner_labels ? 0 : 2);
  return (as_dependencies ? esp_bracketing_push_dependencies : esp_bracketing_push_phrases) (habits, words,
                                                                                             builder, error)
             ? finish (builder, text, error)
             : NULL;
}

/* TRUE for a text such as f(a, b) or (a, b). In a sentence, no bracket touches the word before it. */
static gboolean
is_plainly_term (const char *text)
{
  g_autoptr (EspDataset) term =
      esp_matches ("^\\s*([^\\s(]+\\(|\\(.*[^\\s(],)", text) ? esp_term_parse (text, NULL) : NULL;

  return term != NULL;
}

static EspDataset *
read_words (EspDialect *self, const char *text, EspTyping *typing, GError **error)
{
  if (esp_matches ("^\\s*\\(\\d+ +(\\(\\d+ .*|[^ ()]+)\\)\\s*$", text) && self->dataset->inner_targets)
    {
      EspDataset *with_targets = read_with (esp_sentiment_read, text, typing, NULL);

      if (with_targets != NULL)
        return with_targets;
    }

  g_autoptr (EspDataset) exact =
      text[strspn (text, " ")] == '(' ? read_with (esp_parse_read, text, typing, NULL) : NULL;
  if (exact != NULL && exact->fan_out <= self->dataset->fan_out)
    return g_steal_pointer (&exact);
  return guess_shape (self, text, typing, error);
}

/* TRUE if @text is plain words, and the data are parses of some kind. */
static gboolean
needs_guess (EspDialect *self, const char *text)
{
  if (self->dataset == NULL || self->dataset->fan_out < 2)
    return FALSE;
  if (has_notation (self, ESP_NOTATION_CONLL))
    return TRUE;
  if (strpbrk (text, "()[]{}") != NULL || !esp_matches ("\\S +\\S", text))
    return FALSE;
  return has_notation (self, ESP_NOTATION_BRACKETS) || has_notation (self, ESP_NOTATION_QTREE)
         || has_notation (self, ESP_NOTATION_FOREST)
         || (esp_dialect_is_terms (self) && !esp_dialect_get_habits (self)->has_inner_labels);
}

static EspTreeReader
choose_reader (const EspDialect *self, const char *text)
{
  if (self->kind == SERIES)
    return read_series;
  if (self->kind == LISTOPS)
    return text[strspn (text, " ")] == '(' ? esp_parse_read : read_list;
  return has_notation (self, ESP_NOTATION_OUTLINE) || esp_dialect_is_terms (self) ? NULL
                                                                                  : self->notation->read;
}

EspDataset *
esp_dialect_read (EspDialect *self, const char *text, EspTyping *typing, GError **error)
{
  const EspNotation *terms = &esp_notations[ESP_NOTATION_TERM];
  const EspTreeReader read = choose_reader (self, text);
  const gboolean is_term = is_plainly_term (text);
  g_autoptr (GError) failure = NULL;

  *typing = (EspTyping){ 0 };
  if (self->kind == WORDS && !is_term)
    return read_words (self, text, typing, error);
  if (self->kind == NOTATION && !is_term && needs_guess (self, text))
    return guess_shape (self, text, typing, error);

  /* (a, b) is Newick too, and C(O) is SMILES too; in the other dialects such a text is a term. */
  const gboolean term_wins =
      is_term
      && (self->kind != NOTATION || has_notation (self, ESP_NOTATION_BRACKETS)
          || has_notation (self, ESP_NOTATION_LISP) || has_notation (self, ESP_NOTATION_SEQUENCE));
  if (read == NULL || term_wins)
    return esp_read_typed (text, terms, &typing->mistake, error);

  EspDataset *tree = read_with (read, text, typing, &failure);
  gsize unwanted;
  if (tree == NULL
      && (is_term
          || (self->kind == SERIES ? *text == '{'
                                   : self->kind == NOTATION && !has_notation (self, ESP_NOTATION_SMILES))))
    tree = esp_read_typed (text, terms, &unwanted, NULL);
  if (tree == NULL)
    g_propagate_error (error, g_steal_pointer (&failure));
  return tree;
}

static void
write_leaves (GString *out, const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].size == 1)
      g_string_append_printf (out, "%s%s", i > 0 ? " " : "", esp_tree_get_symbol (tree, i));
}

static void
write_values (GString *out, const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].n_values > 0)
      g_string_append_printf (out, "%s%s", i > 0 ? ", " : "",
                              esp_numeral_exact (*esp_tree_get_values (tree, i)).text);
}

/* The result may be wrong; the caller checks it. */
static void
write_natively (const EspDialect *self, GString *out, const EspTree *tree)
{
  const EspWriter *writer = esp_writer_find (self->notation->name, NULL);

  if (self->kind == SERIES)
    write_values (out, tree);
  else if (self->kind == LISTOPS)
    write_leaves (out, tree);
  else if (self->kind == WORDS)
    {
      esp_parse_write (out, tree);
      g_string_replace (out, "( ", "(", 0);
      g_string_replace (out, " )", ")", 0);
    }
  else if (writer != NULL && writer->write != NULL)
    writer->write (out, tree);
}

static gboolean
reads_back (EspDialect *self, const char *text, const EspTree *tree, gsize max_bytes)
{
  EspTyping typing;
  g_autoptr (EspDataset) read =
      *text != '\0' && strlen (text) <= max_bytes ? esp_dialect_read (self, text, &typing, NULL) : NULL;
  const EspTree same = read != NULL ? esp_dataset_get_tree (read, 0) : (EspTree){ 0 };

  return read != NULL && !typing.is_guess && esp_tree_equal (tree, &same);
}

char *
esp_dialect_write (EspDialect *self, const EspTree *tree, gsize max_bytes)
{
  const char *written =
      self->kind == NOTATION && !has_notation (self, ESP_NOTATION_JSON) ? esp_tree_get_written (tree) : NULL;
  GString *text = g_string_new (NULL);

  for (const char *c = written; c != NULL && *c != '\0'; c++)
    if (!g_ascii_isspace (*c) || (text->len > 0 && !g_ascii_isspace (c[1])))
      g_string_append_c (text, (char) (g_ascii_isspace (*c) ? ' ' : *c));

  /* A dependency tree is shown as its sentence, although typing that again gives only a guess. */
  if ((has_notation (self, ESP_NOTATION_CONLL) && text->len > 0 && text->len <= max_bytes)
      || reads_back (self, text->str, tree, max_bytes))
    return g_string_free (text, FALSE);

  g_string_truncate (text, 0);
  if (tree->n_nodes <= max_bytes && !esp_dialect_is_terms (self))
    write_natively (self, text, tree);
  if (!reads_back (self, text->str, tree, max_bytes))
    esp_term_write (g_string_truncate (text, 0), tree, esp_tree_root (tree), max_bytes);
  return g_string_free (text, FALSE);
}
