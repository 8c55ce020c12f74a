/* Finds the header among a table's first rows, and describes the columns below it. */
#include "datafile/survey.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "datafile/targets.h"

#define SAMPLE_BYTES (1 << 15)
#define MAX_SAMPLE_BYTES (1 << 18) /* for tables whose first SAMPLE_BYTES have fewer than MIN_ROWS */
#define MIN_ROWS 30
#define MAX_TITLE_ROWS 20

static void
clear_row (gpointer row)
{
  g_ptr_array_unref (((EspRow *) row)->cells);
}

void
esp_survey_clear (EspSurvey *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->columns, g_free);
}

const EspRow *
esp_survey_get_row (const EspSurvey *self, guint index)
{
  return &g_array_index (self->rows, EspRow, index);
}

static gpointer
copy_text (gconstpointer text, gpointer unused)
{
  return g_strdup (text != NULL ? text : "");
}

static gboolean
keep_row (const EspRow *row, gpointer data, GError **error)
{
  EspSurvey *self = data;

  /* A broken row is reported when the table is read. */
  if (row->fault != NULL)
    return TRUE;

  const EspRow copy = { row->start, row->end, g_ptr_array_copy (row->cells, copy_text, NULL) };
  g_array_append_val (self->rows, copy);
  self->is_partial = self->rows->len >= ESP_SURVEYED_ROWS
                     || (row->end - self->reading->source->text
                             >= (gssize) SAMPLE_BYTES * (self->rows->len < MIN_ROWS ? 8 : 1)
                         && self->rows->len >= 3);
  return !self->is_partial;
}

gboolean
esp_title_is (const char *title, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(?i)^[#\\s]*(%s)\\s*$", words);

  return esp_matches (pattern, title);
}

gboolean
esp_title_mentions (const char *title, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(?i)(?<![[:alpha:]])(%s)(?![[:alpha:]])", words);

  return esp_matches (pattern, title);
}

/* Hyphens and slashes alone make names and dates, not formulas; a name may have a remark in brackets. */
static gboolean
holds_trees (const char *cells, const EspRecognition *recognition)
{
  const EspNotation *notation = recognition->notation;

  if (recognition->ambiguous)
    return TRUE;
  if (notation == &esp_notations[ESP_NOTATION_SEQUENCE]
      || notation == &esp_notations[ESP_NOTATION_CHARACTERS])
    return FALSE;

  const EspFit fit = esp_notation_fit (notation, cells);
  return fit.trees >= 0.5 && fit.structured > 0
         && (notation != &esp_notations[ESP_NOTATION_TERM]
             || esp_matches ("(?m)(^|\\S)\\(|[{&|~!=<>+*^]|∧|∨|¬|→|↔|⊕|×| - ", cells));
}

static gboolean
is_tree (const char *cell)
{
  if (*cell == '\0' || esp_target_is_number (cell))
    return FALSE;

  const EspRecognition recognition = esp_recognise (cell, NULL, NULL);
  return holds_trees (cell, &recognition);
}

static char *
join_column (const EspSurvey *self, guint column, guint first)
{
  GString *cells = g_string_new (NULL);

  for (guint r = first; r < self->rows->len; r++)
    {
      const gsize start = cells->len;

      g_string_append (cells, esp_row_get (esp_survey_get_row (self, r), column));
      g_strdelimit (cells->str + start, "\n", ' ');
      g_string_append_c (cells, '\n');
    }
  return g_string_free (cells, FALSE);
}

static EspColumnFacts
describe_column (const EspSurvey *self, guint index, guint first)
{
  g_autoptr (EspNames) distinct = esp_names_new ();
  EspColumnFacts column = { .title = self->header != ESP_NONE
                                         ? esp_row_get (esp_survey_get_row (self, self->header), index)
                                         : "",
                            .rising = TRUE,
                            .whole = TRUE,
                            .consecutive = TRUE,
                            .counting = TRUE,
                            .two_valued = TRUE,
                            .numbered = TRUE };
  double previous = -G_MAXDOUBLE, value = 0;
  guint n_numbers = 0;

  for (guint r = first; r < self->rows->len; r++)
    {
      const char *cell = esp_row_get (esp_survey_get_row (self, r), index);

      if (*cell == '\0' || esp_target_is_missing (cell))
        continue;
      column.n_filled++;

      /* A spreadsheet's error, such as #DIV/0!, stands for a number. It is reported when its row is read. */
      n_numbers += esp_target_is_number (cell) || (*cell == '#' && g_str_has_suffix (cell, "!"));

      const gboolean is_plain = esp_parse_number (cell, &value);
      column.rising &= is_plain && value > previous;
      column.whole &= is_plain && value == floor (value);
      column.consecutive &= is_plain && (column.n_filled == 1 || value == previous + 1);
      column.counting &= column.consecutive && (column.n_filled > 1 || value == 0 || value == 1);
      column.two_valued &= is_plain ? value == 0 || value == 1 : esp_is_listed (cell, " yes no true false ");
      column.numbered &= g_ascii_isalpha (*cell)
                             ? g_ascii_isdigit (cell[strlen (cell) - 1])
                             : g_ascii_isdigit (*cell) && strchr (":)", cell[strlen (cell) - 1]) != NULL;
      previous = value;
      esp_names_add (distinct, cell);
    }
  column.n_distinct = esp_names_count (distinct);
  column.numeric = 2 * n_numbers > column.n_filled;
  column.recognition.notation = &esp_notations[ESP_NOTATION_TERM];
  if (self->list != NULL && esp_row_list_get_column (self->list, index)->notation != NULL)
    {
      column.recognition.notation = esp_row_list_get_column (self->list, index)->notation;
      column.recognition.sureness = ESP_CERTAIN;
      column.structured = TRUE;
      column.numeric = FALSE;
      return column;
    }

  const EspNotation *named =
      self->reading->named != NULL && self->reading->named->read != NULL ? self->reading->named : NULL;
  if ((n_numbers == column.n_filled && !esp_title_is (column.title, "target term"))
      || (self->list != NULL && index < self->list->n_node_columns))
    return column;

  g_autofree char *cells = join_column (self, index, first);
  const gboolean says_term = esp_title_mentions (column.title, "terms?")
                             && esp_notation_fit (&esp_notations[ESP_NOTATION_TERM], cells).trees == 1;
  if (named == NULL && (says_term || esp_title_mentions (column.title, "smiles")))
    named = &esp_notations[says_term ? ESP_NOTATION_TERM : ESP_NOTATION_SMILES];
  column.recognition =
      named != NULL ? (EspRecognition){ named, ESP_NAMED } : esp_recognise (cells, NULL, NULL);
  if (column.recognition.ambiguous && esp_title_is (column.title, "mol|molecules?|structure|compound|drug"))
    column.recognition.ambiguous = FALSE;
  column.structured =
      esp_title_is (column.title, "target term")
      || (!esp_title_is (column.title, "class|klasse") && holds_trees (cells, &column.recognition));
  column.numeric &= !column.structured;
  return column;
}

static guint
count_filled (const EspRow *row)
{
  guint n = 0;

  for (guint c = 0; c < row->cells->len; c++)
    n += *esp_row_get (row, c) != '\0';
  return n;
}

static gboolean
has_tree (const EspRow *row)
{
  for (guint c = 0; c < row->cells->len; c++)
    if (is_tree (esp_row_get (row, c)))
      return TRUE;
  return FALSE;
}

static gboolean
names_a_column (const EspSurvey *self, const EspRow *row)
{
  const EspReadOptions *options = self->reading->options;

  for (guint c = 0; c < row->cells->len; c++)
    {
      const char *cell = esp_row_get (row, c);

      if (esp_title_is (cell, ESP_TREE_WORDS "|target")
          || (esp_title_is (cell, "year|date|jahr|from([ _]?node)?([ _]?id)?|" ESP_PARENT_WORDS)
              && !has_tree (row))
          || (!esp_target_is_number (cell)
              && (g_strcmp0 (cell, options->tree_columns) == 0
                  || g_strcmp0 (cell, options->target_column) == 0)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
recurs_below (const EspSurvey *self, guint index, guint column)
{
  for (guint r = index + 1; r < self->rows->len; r++)
    if (g_ascii_strcasecmp (esp_row_get (esp_survey_get_row (self, r), column),
                            esp_row_get (esp_survey_get_row (self, index), column))
        == 0)
      return TRUE;
  return FALSE;
}

/* A header with names of its own has a word over numbers, or only words that do not recur below. */
static gboolean
differs_from_body (const EspSurvey *self, guint index)
{
  gboolean word_over_numbers = FALSE, recurs = FALSE, over_trees = FALSE;

  for (guint c = 0; c < self->width; c++)
    {
      const char *cell = esp_row_get (esp_survey_get_row (self, index), c);
      const EspColumnFacts below = describe_column (self, c, index + 1);

      if (*cell == '\0')
        continue;
      if (esp_target_is_number (cell) || (below.structured && strpbrk (cell, "([") != NULL))
        return FALSE;
      word_over_numbers |= below.numeric && !esp_target_is_missing (cell);
      recurs |= !below.structured && (recurs_below (self, index, c) || below.n_distinct == below.n_filled);
      over_trees |= below.structured && !is_tree (cell) && g_utf8_strlen (cell, -1) > 1;
    }
  if (word_over_numbers || !over_trees || recurs || self->width == 1)
    return word_over_numbers;
  esp_read_report_note (self->reading->report, _ ("Line %u is read as the names of the columns."),
                        esp_source_get_line (self->reading->source, esp_survey_get_row (self, index)->start));
  return TRUE;
}

/* Under the header: words or dashes over numbers, and nothing over the trees. */
static gboolean
holds_units (const EspSurvey *self, guint index)
{
  for (guint c = 0; c < self->width; c++)
    {
      const char *cell = esp_row_get (esp_survey_get_row (self, index), c);

      if (*cell == '\0' || esp_target_is_missing (cell))
        continue;
      if (esp_target_is_number (cell) || !describe_column (self, c, index + 1).numeric)
        return FALSE;
    }
  return TRUE;
}

static void
find_header (EspSurvey *self)
{
  guint usual = 0;

  for (guint r = self->rows->len / 2; r < self->rows->len; r++)
    usual = MAX (usual, count_filled (esp_survey_get_row (self, r)));
  for (guint r = 0; r < MIN (self->rows->len, MAX_TITLE_ROWS) && self->header == ESP_NONE; r++)
    {
      if (names_a_column (self, esp_survey_get_row (self, r))
          && esp_survey_get_row (self, r)->cells->len >= MIN (usual, 2))
        self->header = r;
      else if (count_filled (esp_survey_get_row (self, r)) >= usual
               && has_tree (esp_survey_get_row (self, r)))
        break;
    }

  /* Titles fill fewer cells than data do, or end their first cell with a colon. */
  guint first = self->header != ESP_NONE ? self->header : 0;
  while (self->header == ESP_NONE && first + 1 < MIN (self->rows->len, MAX_TITLE_ROWS)
         && !has_tree (esp_survey_get_row (self, first))
         && (count_filled (esp_survey_get_row (self, first)) < MIN (usual, 2)
             || g_str_has_suffix (esp_row_get (esp_survey_get_row (self, first), 0), ":")))
    first++;

  for (guint r = first; r < self->rows->len; r++)
    self->width = MAX (self->width, MIN (esp_survey_get_row (self, r)->cells->len, ESP_MAX_COLUMNS));
  if (self->header == ESP_NONE && first + 1 < self->rows->len && differs_from_body (self, first))
    self->header = first;
  self->first = self->header != ESP_NONE ? self->header + 1 : first;
  if (self->header != ESP_NONE && self->width > 1 && self->first + 1 < self->rows->len
      && holds_units (self, self->first))
    esp_read_report_note (
        self->reading->report, _ ("Line %u is skipped as a row of units."),
        esp_source_get_line (self->reading->source, esp_survey_get_row (self, self->first++)->start));
  if (first > 0)
    esp_read_report_note (
        self->reading->report, _ ("The table begins in line %u; the lines above it are skipped."),
        esp_source_get_line (self->reading->source, esp_survey_get_row (self, first)->start));
}

/* A header that ends in separators has columns without a title there. */
static guint
count_titles (const EspSurvey *self)
{
  const EspRow *header = esp_survey_get_row (self, self->header);
  guint count = header->cells->len;

  for (const char *c = header->end;
       c > header->start && (c[-1] == self->separator || strchr ("\n\"", c[-1]) != NULL); c--)
    count += c[-1] == self->separator && self->separator != ' ';
  return count;
}

/* R's write.table gives the row names no title, so that every row has one cell more than the header. Either
 * the rows are numbered, or the trees stand one place after their title. */
static gboolean
lacks_first_title (const EspSurvey *self)
{
  const EspRow *header = esp_survey_get_row (self, self->header),
               *first = esp_survey_get_row (self, self->first);
  const guint n_titles = header->cells->len;
  gboolean is_numbered = TRUE;
  guint n_longer = 0;

  for (guint r = self->first; r < self->rows->len; r++)
    {
      const EspRow *row = esp_survey_get_row (self, r);

      if (row->cells->len > n_titles + 1)
        return FALSE;
      n_longer += row->cells->len > n_titles;
      is_numbered &= g_str_equal (esp_row_get (row, 0), esp_numeral_exact (r - self->first + 1).text);
    }

  /* An empty last cell, or a header that ends in a separator, hides the difference in length. */
  const gboolean starts_longer = first->cells->len > n_titles && count_titles (self) == n_titles;
  for (guint c = 0; c < n_titles; c++)
    if (esp_title_is (esp_row_get (header, c), ESP_TREE_WORDS))
      return (starts_longer || (is_numbered && n_longer > 0)) && !is_tree (esp_row_get (first, c))
             && is_tree (esp_row_get (first, c + 1));
  return starts_longer && is_numbered && n_longer == self->rows->len - self->first && self->separator != ','
         && !esp_title_is (esp_row_get (header, 0), "id|index|no|nr|row|node|" ESP_TIME_WORDS);
}

static void
describe_columns (EspSurvey *self)
{
  self->columns = g_new (EspColumnFacts, self->width);
  for (guint c = 0; c < self->width; c++)
    self->columns[c] = describe_column (self, c, self->first);
}

void
esp_survey_table (EspSurvey *self, const EspReading *reading, char separator)
{
  *self =
      (EspSurvey){ reading, g_array_new (FALSE, FALSE, sizeof (EspRow)), ESP_NONE, .separator = separator };
  g_array_set_clear_func (self->rows, clear_row);
  esp_rows_foreach (reading->source, reading->source->text, separator, 0, keep_row, self, NULL);
  if (self->rows->len > 0)
    find_header (self);
  if (self->first == self->rows->len)
    {
      self->width = 0;
      return;
    }

  /* The header tells how many cells a row should have, and so which commas belong to a tree. */
  if (self->header != ESP_NONE)
    {
      const char *body = esp_survey_get_row (self, self->first)->start;

      if (self->separator > ESP_SPLIT_WORDS && lacks_first_title (self))
        g_ptr_array_insert (esp_survey_get_row (self, self->header)->cells, 0, g_strdup (""));
      self->width = MIN (self->width, count_titles (self));
      g_array_set_size (self->rows, self->first);
      esp_rows_foreach (reading->source, body, separator, self->width, keep_row, self, NULL);
    }
  describe_columns (self);
}

void
esp_survey_list (EspSurvey *self, const EspReading *reading, const EspRowList *list)
{
  const char *start =
      list->rows->len > 0 ? g_array_index (list->rows, EspRow, 0).start : reading->source->text;
  const EspRow titles = { start, start, g_ptr_array_new () };

  *self = (EspSurvey){ reading, g_array_new (FALSE, FALSE, sizeof (EspRow)), 0, 1, .list = list };
  g_array_set_clear_func (self->rows, clear_row);
  for (guint c = 0; c < esp_names_count (list->titles); c++)
    g_ptr_array_add (titles.cells, (gpointer) esp_names_get (list->titles, c));
  g_array_append_val (self->rows, titles);
  esp_survey_foreach (self, keep_row, self, NULL);
  if (self->rows->len == 1 || titles.cells->len == 0)
    return;
  self->width = titles.cells->len;
  describe_columns (self);
}

gboolean
esp_survey_foreach (const EspSurvey *self, EspRowFunc func, gpointer data, GError **error)
{
  g_autoptr (GError) failure = NULL;
  const EspSource *source = self->reading->source;

  /* The survey has passed over rows that cannot be split, so the data begin where the row before them ends.
   */
  if (self->list == NULL)
    esp_rows_foreach (source,
                      self->first > 0 ? esp_survey_get_row (self, self->first - 1)->end : source->text,
                      self->separator, self->header != ESP_NONE ? self->width : 0, func, data, &failure);
  for (guint r = 0; self->list != NULL && r < self->list->rows->len; r++)
    if (!func (&g_array_index (self->list->rows, EspRow, r), data, &failure))
      break;
  if (failure == NULL)
    return TRUE;
  g_propagate_error (error, g_steal_pointer (&failure));
  return FALSE;
}

gboolean
esp_survey_sees_one_column (const char *sample)
{
  g_auto (GStrv) lines = g_strsplit (sample, "\n", -1);
  guint n_numbers = 0, n_lines = 0;

  if (g_strv_length (lines) > 2 && esp_title_is (g_strdelimit (lines[0], "\t", '\0'), ESP_TREE_WORDS))
    return TRUE;
  for (guint i = 1; lines[0] != NULL && lines[i] != NULL; i++)
    {
      n_lines += *g_strstrip (lines[i]) != '\0';
      n_numbers += esp_target_is_number (lines[i]);
    }

  /* A few numbers are leaves, such as the formulas 0 and 1. */
  return n_numbers == n_lines && n_numbers > ESP_DEFAULT_WINDOW;
}
