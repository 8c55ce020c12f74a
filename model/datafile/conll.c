/* Reads CoNLL-U and its relatives. Each of its ten columns becomes a cell with the values of all the
 * sentence's words, so that the user chooses labels and targets among them as in any table. */
#include "datafile/formats.h"

#include <glib/gi18n.h>

#include "datafile/table.h"
#include "tree/links.h"

#define MAX_COLUMNS 32

enum
{
  ID,
  FORM,
  HEAD = 6,
  DEPREL,
  N_FIELDS = 10
};

static const char *const titles[N_FIELDS] = { "ID",    "FORM", "LEMMA",  "UPOS", "XPOS",
                                              "FEATS", "HEAD", "DEPREL", "DEPS", "MISC" };

typedef struct
{
  const char *start;
  guint n_columns;
  struct
  {
    const char *text; /* NULL if it is missing */
    gsize length;
  } fields[N_FIELDS + 1]; /* the last takes the columns that are not used */
} Word;

/* For each column of the file, the field that it holds, or N_FIELDS. */
typedef struct
{
  guint8 fields[MAX_COLUMNS];
  guint head_column;
  gboolean has_ids;
} Layout;

/* @names: as in CoNLL-U Plus, with spaces between them. */
static Layout
make_layout (const char *names)
{
  g_auto (GStrv) columns = g_strsplit_set (names, " \t", MAX_COLUMNS + 1);
  Layout layout = { .head_column = HEAD };
  guint n_columns = 0;

  memset (layout.fields, N_FIELDS, sizeof layout.fields);
  for (char **name = columns; *name != NULL && n_columns < MAX_COLUMNS; n_columns += **name != '\0', name++)
    for (guint field = 0; field < N_FIELDS; field++)
      if (g_str_equal (*name, titles[field]))
        {
          layout.fields[n_columns] = (guint8) field;
          layout.head_column = field == HEAD ? n_columns : layout.head_column;
          layout.has_ids |= field == ID;
        }
  return layout;
}

/* The file may name its columns. Otherwise the first word shows by the place of its head which kind this is.
 */
static Layout
find_layout (EspCursor text)
{
  static const char *const kinds[][2] = {
    { "^\\d+(\\t[^\\t]+){5}\\t\\D[^\\t]*\\t[^\\t]+\\t\\d+\\t[\\d_]+\\t",
      "ID FORM LEMMA _ XPOS _ FEATS _ HEAD _ DEPREL" },
    { "^\\d+(\\t[^\\t]+){4}\\t\\d+\\t\\D[^\\t]*$", "ID FORM LEMMA XPOS MISC HEAD DEPREL" },
    { "^[^\\t]+\\t[^\\t]+\\t\\d+(\\t\\D[^\\t]*)? *$", "FORM XPOS HEAD DEPREL" },
  };
  const gboolean is_declared = esp_cursor_take (&text, "# global.columns =");

  if (!is_declared)
    esp_cursor_skip_comments (&text);

  g_autofree char *line = g_strndup (text.at, (gsize) (esp_cursor_line_end (&text) - text.at));
  for (gsize i = 0; i < G_N_ELEMENTS (kinds) && !is_declared; i++)
    if (esp_matches (kinds[i][0], line))
      return make_layout (kinds[i][1]);
  return make_layout (is_declared ? line : "ID FORM LEMMA UPOS XPOS FEATS HEAD DEPREL DEPS MISC");
}

/* A word may have spaces in it, so spaces only separate the fields of a line that has no tabs. */
static Word
split_line (const Layout *layout, EspCursor line)
{
  const char *gaps = memchr (line.at, '\t', (gsize) (line.end - line.at)) != NULL ? "\t" : " ";
  Word word = { line.at };

  for (esp_cursor_skip_blanks (&line); line.at < line.end && word.n_columns < MAX_COLUMNS; word.n_columns++)
    {
      const char *start = line.at;

      while (line.at < line.end && *line.at != *gaps)
        line.at++;

      const char *end = line.at;
      while (end > start && end[-1] == ' ')
        end--;
      word.fields[layout->fields[word.n_columns]].text = start;
      word.fields[layout->fields[word.n_columns]].length = (gsize) (end - start);
      line.at += line.at < line.end;
      while (esp_cursor_take (&line, " "))
        continue;
    }
  return word;
}

/* Returns: (transfer full) (nullable): NULL for a field that is missing. */
static char *
copy_field (const Word *word, guint field)
{
  return field < N_FIELDS ? g_strndup (word->fields[field].text, word->fields[field].length) : NULL;
}

/* Returns: the whole number in a field, or ESP_NONE. */
static guint
get_number (const Word *word, guint field)
{
  guint number = 0;

  if (word->fields[field].length == 0 || word->fields[field].length > 8)
    return ESP_NONE;
  for (gsize i = 0; i < word->fields[field].length; i++)
    {
      if (!g_ascii_isdigit (word->fields[field].text[i]))
        return ESP_NONE;
      number = 10 * number + (guint) g_ascii_digit_value (word->fields[field].text[i]);
    }
  return number;
}

/* Comments, ranges such as 2-3 and empty nodes such as 5.1 are no words of the tree. */
static gboolean
take_word (const Layout *layout, EspCursor *rest, Word *word)
{
  while (rest->at < rest->end)
    {
      const EspCursor line = { rest->at, esp_cursor_line_end (rest) };
      const char *after_number = line.at + strspn (line.at, "0123456789");

      rest->at = MIN (line.end + 1, rest->end);
      if (layout->has_ids
              ? *line.at == '#' || (after_number > line.at && (*after_number == '-' || *after_number == '.'))
              : esp_cursor_sees (&line, "# "))
        continue;
      *word = split_line (layout, line);
      return TRUE;
    }
  return FALSE;
}

typedef struct
{
  const Layout *layout;
  EspBuilder *builder;
  GArray *words;
  guint label_field, target_field;
} Sentence;

static gboolean
make_label (gpointer data, guint node, EspLabel *label, GError **error)
{
  const Sentence *self = data;
  const Word *word = &g_array_index (self->words, Word, node);
  g_autofree char *symbol = copy_field (word, self->label_field),
                  *target = copy_field (word, self->target_field);
  g_autofree char *form = copy_field (word, FORM), *relation = copy_field (word, DEPREL);

  *label = esp_builder_label (self->builder, symbol != NULL ? symbol : "_");
  esp_builder_annotate (self->builder, label, node + 1, form,
                        g_strcmp0 (relation, "_") != 0 ? relation : NULL);
  if (target != NULL && *target != '\0' && !g_str_equal (target, "_"))
    label->target = esp_builder_target (self->builder, target);
  return TRUE;
}

static gboolean
link_word (const Sentence *self, guint index, EspLinks *links, GArray *roots, GError **error)
{
  const Word *word = &g_array_index (self->words, Word, index);
  const guint head = get_number (word, HEAD);

  if (word->fields[HEAD].text == NULL)
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("this line has %u columns, but a dependency tree needs each word’s head in column %u"),
        word->n_columns, self->layout->head_column + 1);
  if (self->layout->has_ids && get_number (word, ID) != index + 1)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("expected word number %u, or an empty line before the next sentence"), index + 1);
  if (head > self->words->len)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the head in column %u must be 0 or the number of one of the sentence’s %u words"),
                     self->layout->head_column + 1, self->words->len);
  if (head == 0)
    g_array_append_val (roots, index);
  return head == 0 || esp_links_join (links, head - 1, index)
         || esp_fail (error, ESP_ERROR_INPUT,
                      _ ("this word’s head closes a cycle, so the sentence is not a tree"));
}

static gboolean
read_sentence (EspReading *reading, const EspRow *row, guint label_column, guint target_column,
               const char **mistake, GError **error)
{
  g_autoptr (GArray) words = g_array_new (FALSE, FALSE, sizeof (Word));
  g_autoptr (GArray) roots = g_array_new (FALSE, FALSE, sizeof (guint));
  g_autoptr (EspLinks) links = esp_links_new ();
  Sentence sentence = { reading->file.columns, reading->builder, words, label_column, target_column };
  EspCursor rest = { row->start, row->end };

  for (Word word; words->len <= ESP_MAX_NODES && take_word (sentence.layout, &rest, &word);)
    g_array_append_val (words, word);
  for (guint i = 0; i < words->len; i++)
    {
      *mistake = g_array_index (words, Word, i).start;
      if (!link_word (&sentence, i, links, roots, error))
        return FALSE;
    }

  *mistake = row->start;
  for (guint i = 0; i < roots->len; i++)
    if (!esp_links_push (links, g_array_index (roots, guint, i), reading->builder, make_label, &sentence,
                         error))
      return FALSE;
  if (roots->len == 1)
    return TRUE;
  esp_read_report_note (
      reading->report,
      _ ("Where a sentence has several roots, they are joined under a node without a label."));
  return esp_builder_push (reading->builder, esp_builder_label (reading->builder, ""), roots->len, error);
}

/* A comment such as "# sent_id = 7" is a cell. */
static void
add_comments (EspRowList *list, EspCursor rest)
{
  for (; esp_cursor_take (&rest, "#"); rest.at = MIN (esp_cursor_line_end (&rest) + 1, rest.end))
    {
      const char *end = esp_cursor_line_end (&rest), *sign = memchr (rest.at, '=', (gsize) (end - rest.at));
      g_autofree char *key = sign != NULL ? g_strstrip (g_strndup (rest.at, (gsize) (sign - rest.at))) : NULL;
      const guint column = key != NULL && *key != '\0' ? esp_row_list_add_column (list, key) : ESP_NONE;

      if (column != ESP_NONE && column >= N_FIELDS)
        esp_row_list_take_cell (list, column, g_strstrip (g_strndup (sign + 1, (gsize) (end - sign - 1))));
    }
}

static void
add_fields (const Layout *layout, EspRowList *list, EspCursor rest)
{
  GString *cells[N_FIELDS];

  for (guint f = 0; f < N_FIELDS; f++)
    cells[f] = g_string_new (NULL);
  for (Word word; take_word (layout, &rest, &word);)
    for (guint f = 0; f < N_FIELDS; f++)
      if (word.fields[f].text != NULL)
        g_string_append_len (cells[f]->len > 0 ? g_string_append_c (cells[f], ' ') : cells[f],
                             word.fields[f].text, (gssize) word.fields[f].length);
  for (guint f = 0; f < N_FIELDS; f++)
    esp_row_list_take_cell (list, f, g_string_free (cells[f], FALSE));
}

static gboolean
is_blank_line (const EspCursor *cursor)
{
  const char *end = cursor->at + strspn (cursor->at, " \t");

  return *end == '\n' || *end == '\0';
}

gboolean
esp_conll_read (EspReading *reading, GError **error)
{
  g_autoptr (EspRowList) list = esp_row_list_new ();
  EspCursor rest = { reading->source->text, reading->source->end };
  const Layout layout = find_layout (rest);
  Word word;

  for (guint f = 0; f < N_FIELDS; f++)
    esp_row_list_add_column (list, titles[f]);
  list->tree_column = FORM;
  list->n_node_columns = N_FIELDS;
  list->needs_titled_target = TRUE;
  list->read_row = read_sentence;

  for (esp_cursor_skip_space (&rest); rest.at < rest.end && !esp_row_list_is_complete (list, reading);
       esp_cursor_skip_space (&rest))
    {
      const char *start = rest.at;

      while (!is_blank_line (&rest))
        rest.at = MIN (esp_cursor_line_end (&rest) + 1, rest.end);

      const EspCursor sentence = { start, rest.at };
      if (!take_word (&layout, &(EspCursor){ start, rest.at }, &word))
        continue;
      if (!esp_row_list_add_row (list, reading, start, rest.at, error))
        return FALSE;
      add_fields (&layout, list, sentence);
      add_comments (list, sentence);
    }
  reading->file.columns = &layout;

  const gboolean fine = esp_table_read_list (reading, list, error);
  reading->file.columns = NULL;
  return fine;
}
