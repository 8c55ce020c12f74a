#include "datafile/columns.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "datafile/targets.h"

#define SAMPLE_ROWS 200
#define SAMPLE_BYTES (1 << 18)
#define MAX_TITLE_ROWS 20
#define MAX_COLUMNS 4096

#define TREE_WORDS                                                                                           \
  "trees?|terms?|formulas?|expr|expressions?|smiles|parse|sentence|sequence|newick|input|baum"
#define TARGET_WORDS "targets?|labels?|class|y|output|answer|ziel|klasse"
#define NAME_WORDS "id|name|names|index|no|nr|notes?|comments?|remarks?|description"
#define TIME_WORDS "year|time|date|month|day|t|jahr"

typedef struct
{
  const char *name;            /* empty without a header */
  const EspNotation *notation; /* NULL if that is in doubt */
  guint n_filled, n_distinct;
  gboolean numeric, rising, structured;
} Column;

typedef struct
{
  const EspReading *reading;
  GArray *rows;
  guint header; /* or ESP_NONE */
  guint first;
  guint width;
  Column *columns;
} Survey;

static void
clear_row (gpointer row)
{
  g_ptr_array_unref (((EspRow *) row)->cells);
}

static void
survey_clear (Survey *self)
{
  g_array_unref (self->rows);
  g_free (self->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Survey, survey_clear)

static const EspRow *
row_at (const Survey *self, guint index)
{
  return &g_array_index (self->rows, EspRow, index);
}

static gpointer
copy_text (gconstpointer text, gpointer unused)
{
  return g_strdup (text);
}

static gboolean
keep_row (const EspRow *row, gpointer data, GError **error)
{
  Survey *self = data;
  const EspRow copy = { row->start, row->end, g_ptr_array_copy (row->cells, copy_text, NULL) };

  g_array_append_val (self->rows, copy);
  return self->rows->len < SAMPLE_ROWS
         && (self->rows->len < 3 || row->end - self->reading->source->text < SAMPLE_BYTES);
}

static gboolean
is_one_of (const char *text, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("^[#\\s]*(%s)\\s*$", words);

  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

static gboolean
mentions (const char *text, const char *words)
{
  g_autofree char *pattern = g_strdup_printf ("(?<![[:alpha:]])(%s)(?![[:alpha:]])", words);

  return g_regex_match_simple (pattern, text, G_REGEX_CASELESS, 0);
}

/* Hyphens and slashes alone make names and dates, not formulas; a name may have a remark in brackets. */
static gboolean
holds_trees (const char *cells, const EspNotation *notation)
{
  if (notation == NULL)
    return TRUE;
  if (notation == &esp_notations[ESP_NOTATION_SEQUENCE]
      || notation == &esp_notations[ESP_NOTATION_CHARACTERS])
    return FALSE;

  const EspFit fit = esp_notation_fit (notation, cells);
  return fit.trees >= 0.5 && fit.structured > 0
         && (notation != &esp_notations[ESP_NOTATION_TERM]
             || g_regex_match_simple ("(?m)(^|\\S)\\(|[{&|~!=<>+*^∧∨¬→↔⊕×]| - ", cells, 0, 0));
}

static gboolean
is_tree (const char *cell)
{
  return !esp_target_is_number (cell) && holds_trees (cell, esp_notation_recognise (cell, NULL));
}

static char *
join_column (const Survey *self, guint column, guint first)
{
  GString *cells = g_string_new (NULL);

  for (guint r = first; r < self->rows->len; r++)
    {
      const gsize start = cells->len;

      g_string_append (cells, esp_row_get (row_at (self, r), column));
      g_strdelimit (cells->str + start, "\n", ' ');
      g_string_append_c (cells, '\n');
    }
  return g_string_free (cells, FALSE);
}

static Column
describe_column (const Survey *self, guint index, guint first)
{
  g_autoptr (EspNames) distinct = esp_names_new ();
  Column column = { .name = self->header != ESP_NONE ? esp_row_get (row_at (self, self->header), index) : "",
                    .rising = TRUE };
  double previous = -G_MAXDOUBLE, value = 0;
  guint n_numbers = 0;

  for (guint r = first; r < self->rows->len; r++)
    {
      const char *cell = esp_row_get (row_at (self, r), index);

      if (*cell == '\0' || esp_target_is_missing (cell))
        continue;
      column.n_filled++;
      n_numbers += esp_target_is_number (cell);
      column.rising &= esp_parse_number (cell, &value) && value > previous;
      previous = value;
      esp_names_add (distinct, cell);
    }
  column.n_distinct = esp_names_count (distinct);
  column.numeric = 2 * n_numbers > column.n_filled;
  column.notation = &esp_notations[ESP_NOTATION_TERM];
  if (n_numbers == column.n_filled && !is_one_of (column.name, "target term"))
    return column;

  g_autofree char *cells = join_column (self, index, first);
  const EspNotation *named = self->reading->report->notation;
  const gboolean says_term = mentions (column.name, "terms?")
                             && esp_notation_fit (&esp_notations[ESP_NOTATION_TERM], cells).trees == 1;
  if (named == NULL && (says_term || mentions (column.name, "smiles")))
    named = &esp_notations[says_term ? ESP_NOTATION_TERM : ESP_NOTATION_SMILES];
  column.notation = named != NULL ? named : esp_notation_recognise (cells, NULL);
  column.structured = is_one_of (column.name, "target term")
                      || (!is_one_of (column.name, "class|klasse") && holds_trees (cells, column.notation));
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
names_a_column (const Survey *self, const EspRow *row)
{
  const EspReadOptions *options = self->reading->options;

  for (guint c = 0; c < row->cells->len; c++)
    {
      const char *cell = esp_row_get (row, c);

      if (is_one_of (cell, TREE_WORDS "|target") || (is_one_of (cell, "year|date|jahr") && !has_tree (row))
          || (!esp_target_is_number (cell)
              && (g_strcmp0 (cell, options->tree_columns) == 0
                  || g_strcmp0 (cell, options->target_column) == 0)))
        return TRUE;
    }
  return FALSE;
}

static gboolean
recurs_below (const Survey *self, guint index, guint column)
{
  for (guint r = index + 1; r < self->rows->len; r++)
    if (g_ascii_strcasecmp (esp_row_get (row_at (self, r), column),
                            esp_row_get (row_at (self, index), column))
        == 0)
      return TRUE;
  return FALSE;
}

/* A header with names of its own has a word over numbers, or only words that do not recur below. */
static gboolean
differs_from_body (const Survey *self, guint index)
{
  gboolean word_over_numbers = FALSE, recurs = FALSE, over_trees = FALSE;

  for (guint c = 0; c < self->width; c++)
    {
      const char *cell = esp_row_get (row_at (self, index), c);
      const Column below = describe_column (self, c, index + 1);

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
                        esp_source_get_line (self->reading->source, row_at (self, index)->start));
  return TRUE;
}

/* Under the header: words or dashes over numbers, and nothing over the trees. */
static gboolean
holds_units (const Survey *self, guint index)
{
  for (guint c = 0; c < self->width; c++)
    {
      const char *cell = esp_row_get (row_at (self, index), c);

      if (*cell == '\0' || esp_target_is_missing (cell))
        continue;
      if (esp_target_is_number (cell) || !describe_column (self, c, index + 1).numeric)
        return FALSE;
    }
  return TRUE;
}

static void
find_header (Survey *self)
{
  guint usual = 0;

  for (guint r = self->rows->len / 2; r < self->rows->len; r++)
    usual = MAX (usual, count_filled (row_at (self, r)));
  for (guint r = 0; r < MIN (self->rows->len, MAX_TITLE_ROWS) && self->header == ESP_NONE; r++)
    {
      if (names_a_column (self, row_at (self, r)) && count_filled (row_at (self, r)) >= MIN (usual, 2))
        self->header = r;
      else if (count_filled (row_at (self, r)) >= usual && has_tree (row_at (self, r)))
        break;
    }

  /* Titles fill fewer cells than data do, or end their first cell with a colon. */
  guint first = self->header != ESP_NONE ? self->header : 0;
  while (self->header == ESP_NONE && first + 1 < MIN (self->rows->len, MAX_TITLE_ROWS)
         && !has_tree (row_at (self, first))
         && (count_filled (row_at (self, first)) < MIN (usual, 2)
             || g_str_has_suffix (esp_row_get (row_at (self, first), 0), ":")))
    first++;

  for (guint r = first; r < self->rows->len; r++)
    self->width = MAX (self->width, MIN (row_at (self, r)->cells->len, MAX_COLUMNS));
  if (self->header == ESP_NONE && first + 1 < self->rows->len && differs_from_body (self, first))
    self->header = first;
  self->first = self->header != ESP_NONE ? self->header + 1 : first;
  if (self->header != ESP_NONE && self->width > 1 && self->first + 1 < self->rows->len
      && holds_units (self, self->first))
    esp_read_report_note (self->reading->report, _ ("Line %u is skipped as a row of units."),
                          esp_source_get_line (self->reading->source, row_at (self, self->first++)->start));
  if (first > 0)
    esp_read_report_note (self->reading->report,
                          _ ("The table begins in line %u; what stands above is skipped."),
                          esp_source_get_line (self->reading->source, row_at (self, first)->start));
}

static char *
list_columns (const Survey *self, const GArray *indices)
{
  GString *list = g_string_new (NULL);

  for (guint i = 0; i < (indices != NULL ? indices->len : self->width); i++)
    {
      const guint c = indices != NULL ? g_array_index (indices, guint, i) : i;

      g_string_append_printf (list, "%s%u", i > 0 ? ", " : "", c + 1);
      if (*self->columns[c].name != '\0')
        g_string_append_printf (list, " “%s”", self->columns[c].name);
    }
  return g_string_free (list, FALSE);
}

static gboolean
find_named (const Survey *self, const char *name, guint *index, GError **error)
{
  g_autofree char *wanted = g_strstrip (g_utf8_casefold (name, -1));
  guint64 number;

  if (g_ascii_string_to_unsigned (wanted, 10, 1, self->width, &number, NULL))
    {
      *index = (guint) number - 1;
      return TRUE;
    }
  for (*index = 0; *index < self->width; ++*index)
    {
      g_autofree char *folded = g_utf8_casefold (self->columns[*index].name, -1);

      if (*wanted != '\0' && strcmp (folded, wanted) == 0)
        return TRUE;
    }

  g_autofree char *list = list_columns (self, NULL);
  return esp_fail (error, ESP_ERROR_INPUT, _ ("there is no column “%s”; the columns are %s"), name, list);
}

static void
add_tree_column (EspColumns *self, const Survey *survey, guint index)
{
  if (self->n_trees == ESP_MAX_TREE_COLUMNS)
    return;
  self->notations[self->n_trees] = survey->columns[index].notation;
  self->trees[self->n_trees++] = index;
  g_array_append_val (survey->reading->report->tree_columns, index);
}

static gboolean
take_named_trees (EspColumns *self, const Survey *survey, const char *names, GError **error)
{
  g_auto (GStrv) parts = g_strsplit (names, ",", -1);
  guint index;

  if (find_named (survey, names, &index, NULL))
    {
      add_tree_column (self, survey, index);
      return TRUE;
    }
  for (guint i = 0; parts[i] != NULL; i++)
    {
      if (!find_named (survey, parts[i], &index, error))
        return FALSE;
      add_tree_column (self, survey, index);
    }
  return TRUE;
}

/* Higher is likelier; 0 is never. */
static guint
rank_as_tree (const Column *column)
{
  if (column->n_filled == 0)
    return is_one_of (column->name, TREE_WORDS) ? 2 : 0;
  if (is_one_of (column->name, TARGET_WORDS "|" NAME_WORDS "|" TIME_WORDS)
      || mentions (column->name, "target|output|id"))
    return 0;
  if (column->structured)
    return mentions (column->name, TREE_WORDS) ? 5 : 3;
  if (is_one_of (column->name, TREE_WORDS))
    return 4;
  return !column->numeric;
}

static void
recognise_trees (EspColumns *self, const Survey *survey)
{
  guint best = 0;

  for (guint c = 0; c < survey->width; c++)
    if (c != self->target)
      best = MAX (best, rank_as_tree (&survey->columns[c]));

  /* Plain words may be leaves or broken trees, but then only one column is meant. */
  for (guint c = 0; c < survey->width && best > 0 && (best > 1 || self->n_trees == 0); c++)
    if (c != self->target && rank_as_tree (&survey->columns[c]) == best)
      add_tree_column (self, survey, c);
}

static gboolean
is_tree_column (const EspColumns *self, guint index)
{
  for (guint i = 0; i < self->n_trees; i++)
    if (self->trees[i] == index)
      return TRUE;
  return FALSE;
}

static guint
rank_as_target (const Survey *survey, guint index)
{
  const Column *column = &survey->columns[index];
  const gboolean counts_rows =
      index == 0 && survey->header != ESP_NONE && *column->name == '\0' && column->rising;

  if (column->n_filled == 0 || counts_rows || is_one_of (column->name, NAME_WORDS))
    return 0;
  if (is_one_of (column->name, TARGET_WORDS))
    return is_one_of (column->name, "targets?") ? 4 : 3;
  if (mentions (column->name, "id|name"))
    return 0;

  /* In a file of SMILES, a molecule's name follows it. */
  if (survey->reading->report->notation == &esp_notations[ESP_NOTATION_SMILES] && survey->header == ESP_NONE
      && !column->numeric && column->n_distinct == column->n_filled)
    return 0;

  /* Words that never recur are names or remarks. */
  return column->numeric || column->structured || column->n_distinct < column->n_filled
                 || column->n_filled < 10
             ? 2
             : 1;
}

static gboolean
recognise_target (EspColumns *self, const Survey *survey, GError **error)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, FALSE, sizeof (guint));
  guint best = 1;

  for (guint c = 0; c < survey->width; c++)
    {
      const guint rank = is_tree_column (self, c) || c == self->time ? 0 : rank_as_target (survey, c);

      if (rank > best)
        g_array_set_size (candidates, 0);
      best = MAX (best, rank);
      if (rank == best)
        g_array_append_val (candidates, c);
    }
  if (candidates->len == 1)
    self->target = g_array_index (candidates, guint, 0);
  if (candidates->len <= 1 || (survey->reading->options->target_optional && self->n_trees > 0))
    return TRUE;

  g_autofree char *list = list_columns (survey, candidates);
  return esp_fail (error, ESP_ERROR_INPUT,
                   _ ("the target could be column %s; choose one, or none, with --target-column"), list);
}

static gboolean
assign_columns (EspColumns *self, const Survey *survey, GError **error)
{
  const EspReadOptions *options = survey->reading->options;
  const gboolean no_target =
      options->target_column != NULL && g_ascii_strcasecmp (options->target_column, "none") == 0;

  if (options->target_column != NULL && !no_target
      && !find_named (survey, options->target_column, &self->target, error))
    return FALSE;
  if (options->tree_columns != NULL && !take_named_trees (self, survey, options->tree_columns, error))
    return FALSE;
  if (options->tree_columns == NULL
      && (options->format == NULL || g_ascii_strcasecmp (options->format, "series") != 0))
    recognise_trees (self, survey);

  /* With a notation named, or an unnamed pair of columns that is no timeline, numbers are leaves. */
  const Column *first = &survey->columns[0];
  const gboolean timeline =
      survey->width == 1 || first->rising || !first->numeric || is_one_of (first->name, TIME_WORDS);
  if (self->n_trees == 0 && self->target != 0
      && (esp_notation_find (options->format) != NULL
          || (options->format == NULL && !timeline && survey->header == ESP_NONE)))
    add_tree_column (self, survey, 0);
  if (self->n_trees == 0 && survey->width > 1 && self->target != 0 && timeline)
    self->time = 0;
  for (guint c = survey->width; self->n_trees == 0 && survey->width > 1 && c-- > 0;)
    if (c != self->target && is_one_of (survey->columns[c].name, TIME_WORDS))
      self->time = c;
  if (options->target_column == NULL && !recognise_target (self, survey, error))
    return FALSE;

  for (guint i = 0; i < self->n_trees; i++)
    if (self->notations[i] == NULL)
      {
        g_autofree char *cells = join_column (survey, self->trees[i], survey->first);

        return esp_notation_recognise (cells, error) != NULL;
      }
  if (self->n_trees == 0 && (self->target == ESP_NONE || !survey->columns[self->target].numeric))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("no column holds trees or a series of numbers; name the trees’ column with --tree-column"));
  if (self->target != ESP_NONE && survey->columns[self->target].structured)
    self->target_notation = survey->columns[self->target].notation;
  return TRUE;
}

gboolean
esp_columns_find (EspColumns *self, const EspReading *reading, char separator, GError **error)
{
  g_auto (Survey) survey = { reading, g_array_new (FALSE, FALSE, sizeof (EspRow)), ESP_NONE };
  EspReadReport *report = reading->report;

  *self = (EspColumns){ .body = reading->source->end, .target = ESP_NONE, .time = ESP_NONE };
  g_array_set_clear_func (survey.rows, clear_row);

  /* A broken row is reported when the table is read. */
  if (!esp_rows_foreach (reading->source, separator, keep_row, &survey, NULL) && survey.rows->len == 0)
    return TRUE;
  find_header (&survey);
  if (survey.first == survey.rows->len)
    return TRUE;

  self->body = row_at (&survey, survey.first)->start;
  self->width = survey.width;
  if (survey.header != ESP_NONE && survey.width > row_at (&survey, survey.header)->cells->len)
    self->width = survey.width = row_at (&survey, survey.header)->cells->len;
  survey.columns = g_new (Column, survey.width);
  for (guint c = 0; c < survey.width; c++)
    {
      survey.columns[c] = describe_column (&survey, c, survey.first);
      g_ptr_array_add (report->columns, g_strdup (survey.columns[c].name));
    }

  for (guint r = survey.first; r < MIN (survey.rows->len, survey.first + ESP_REPORTED_ROWS); r++)
    g_ptr_array_add (report->rows, g_ptr_array_ref (row_at (&survey, r)->cells));

  const gboolean assigned = assign_columns (self, &survey, error);
  report->target_column = self->target;
  if (!assigned)
    return esp_source_locate (reading->source, row_at (&survey, MIN (survey.header, survey.first))->start,
                              error);
  if (self->n_trees > 1 && self->target == ESP_NONE && reading->options->tree_columns == NULL)
    {
      g_autofree char *list = list_columns (&survey, report->tree_columns);

      esp_read_report_note (
          report,
          _ ("Columns %s are joined under one root; if one holds the targets, name it as the target column."),
          list);
    }
  report->notation = self->notations[0];
  return TRUE;
}

gboolean
esp_columns_begin_table (const char *sample)
{
  g_auto (GStrv) lines = g_strsplit (sample, "\n", -1);
  guint n_numbers = 0, n_lines = 0;

  if (g_strv_length (lines) > 2 && is_one_of (g_strdelimit (lines[0], "\t", '\0'), TREE_WORDS))
    return TRUE;
  for (guint i = 1; lines[0] != NULL && lines[i] != NULL; i++)
    {
      n_lines += *g_strstrip (lines[i]) != '\0';
      n_numbers += esp_target_is_number (lines[i]);
    }

  /* A few numbers are leaves, such as the formulas 0 and 1. */
  return n_numbers == n_lines && n_numbers > ESP_DEFAULT_WINDOW;
}
