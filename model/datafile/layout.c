/* Decides whether a file is a table, has a word beside each tree, or has only trees, and in which notation.
 */
#include "datafile/layout.h"

#include <glib/gi18n.h>

#include "datafile/edges.h"
#include "datafile/foreign.h"
#include "datafile/targets.h"

#define SAMPLE_LINES 200
#define SAMPLE_BYTES (1 << 14)
#define SAMPLE_LINE_BYTES (1 << 26)
#define HEAD_BYTES 16384

typedef struct
{
  EspReading *reading;
  char *lines; /* the first lines, without empty ones and comments */
  char *head;  /* the first bytes as they are */
  char *extension;
  EspRecognition whole;
} Evidence;

static void
evidence_clear (Evidence *self)
{
  g_free (self->lines);
  g_free (self->head);
  g_free (self->extension);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Evidence, evidence_clear)

static char *
take_lines (const EspSource *source)
{
  EspCursor cursor = { source->text, source->end };
  GString *sample = g_string_new (NULL);

  for (guint n = 0;
       n < SAMPLE_LINES && (sample->len < SAMPLE_BYTES || n < 3) && sample->len < SAMPLE_LINE_BYTES; n++)
    {
      esp_cursor_skip_comments (&cursor);
      if (cursor.at == cursor.end)
        break;

      const char *start = cursor.at;
      while (start > source->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
      cursor.at = esp_cursor_line_end (&cursor);

      const char *end =
          cursor.at - start > SAMPLE_LINE_BYTES ? g_utf8_prev_char (start + SAMPLE_LINE_BYTES) : cursor.at;
      g_string_append_c (g_string_append_len (sample, start, end - start), '\n');
    }
  return g_string_free (sample, FALSE);
}

static char *
take_head (const EspSource *source)
{
  const char *end =
      source->end - source->text > HEAD_BYTES ? g_utf8_prev_char (source->text + HEAD_BYTES) : source->end;

  return g_strndup (source->text, (gsize) (end - source->text));
}

static gboolean
is_notation (const EspNotation *notation, EspNotationId id)
{
  return notation == &esp_notations[id];
}

/* Returns: the notation that the user or the file's name has named, or NULL. */
static const EspNotation *
find_named (const Evidence *self)
{
  const EspNotation *named = esp_notation_find (self->reading->options->format);

  if (named != NULL)
    return named;
  return self->whole.sureness >= ESP_NAMED
                 && esp_is_listed (self->extension, self->whole.notation->extensions)
             ? self->whole.notation
             : NULL;
}

/* TRUE if a tab stands between two texts in a line, and outside brackets. */
static gboolean
has_tabs (const Evidence *self)
{
  return esp_rows_find_separator (self->lines) == '\t';
}

/* What follows the molecule is one name, unless a header, or numbers that end every line, show more columns.
 */
static char
split_molecules (const Evidence *self)
{
  const char *lines = self->lines;

  if (!esp_matches ("(?m)^\\s*\\S+( \\|[^|]*\\|)? +[^\\s|#]", lines))
    return '\0';
  if (esp_matches ("(?i)^\\s*smiles +\\S+ +\\S", lines)
      || !esp_matches ("(?m)^\\s*\\S+ +\\S+ .*[^-+.\\deE\\s]|^\\s*\\S+ +(\\S+) .*\\n\\s*\\S+ +\\1 ", lines))
    return esp_matches ("(?m)^\\s*\\S+ +\\S+ +\\S", lines)
                   && !esp_matches ("(?m)^\\s*\\S+( +\\S+)? *$", lines)
               ? ESP_SPLIT_WORDS
               : ESP_SPLIT_FIRST_WORD;
  return esp_matches ("(?m) -?\\d+\\.\\d+ *$", lines) && !esp_matches ("(?m)[^-.\\d\\s]\\S* *$", lines)
             ? ESP_SPLIT_OUTER_WORDS
             : ESP_SPLIT_FIRST_WORD;
}

/* TRUE if nearly every line is a whole tree once its first or last word is cut off. */
static gboolean
fits_without_word (const Evidence *self, const char *pattern, gboolean may_fit_whole)
{
  g_autoptr (GRegex) word = g_regex_new (pattern, G_REGEX_RAW | G_REGEX_MULTILINE, 0, NULL);
  g_autofree char *rest = g_regex_replace_literal (word, self->lines, -1, 0, "", 0, NULL);

  if (rest == NULL || strlen (rest) == strlen (self->lines))
    return FALSE;

  const EspNotation *named = self->reading->named;
  const EspRecognition found =
      named != NULL ? (EspRecognition){ named, ESP_NAMED } : esp_recognise (rest, NULL, NULL);
  const EspFit fit = esp_notation_fit (found.notation, rest),
               before = esp_notation_fit (found.notation, self->lines);
  const gboolean has_one_line = strchr (rest, '\n') == strrchr (rest, '\n');
  return found.sureness >= ESP_LIKELY && fit.trees > 0.6 && fit.structured > 0.3
         && (may_fit_whole || before.trees < 0.3)
         && !(has_one_line && is_notation (found.notation, ESP_NOTATION_NEWICK));
}

static char
split_at_spaces (const Evidence *self, const EspNotation *notation)
{
  if (is_notation (notation, ESP_NOTATION_SMILES))
    return split_molecules (self);
  if (g_str_has_prefix (self->lines, "__label__")) /* fastText */
    return ESP_SPLIT_FIRST_WORD;
  if (strpbrk (self->lines, "([&|") == NULL || strlen (self->lines) > 4 * (gsize) SAMPLE_BYTES)
    return '\0';

  /* f(a) -1 is also a difference, but not in a file where a number ends every line. */
  const gboolean ends_in_numbers =
      !esp_matches ("(?m)^(?!.*(?<!and|or|not|iff|implies)[\\w)] +[-+]?[\\d.]+ *$).", self->lines)
      && esp_matches ("\\) +[-+]?[\\d.]+ *\\n", self->lines);
  if (!ends_in_numbers && esp_notation_fit (notation, self->lines).trees >= 0.3)
    return '\0';
  if (!ends_in_numbers && fits_without_word (self, "^ *[^\\s(\\[]+ +(?=\\S)", FALSE))
    return ESP_SPLIT_FIRST_WORD;
  return fits_without_word (self, "(?<=\\S) +[^\\s()\\[\\];]+ *$", ends_in_numbers) ? ESP_SPLIT_LAST_WORD
                                                                                    : '\0';
}

/* TRUE for pairs of words that make an edge list. A weight, or NetworkX's attributes, may follow each. */
static gboolean
has_edges (const Evidence *self)
{
  g_auto (EspSurvey) survey = { 0 };
  EspEdgeColumns columns;

  if (esp_matches ("(?m)^(?!\\s*[^\\s(]+ +[^\\s(]+( +([-+.\\deE]+|\\{.*\\}))? *$).", self->lines))
    return FALSE;
  esp_survey_table (&survey, self->reading, ESP_SPLIT_WORDS);
  return esp_edges_recognise (&columns, &survey);
}

/* Returns: the separator that stands in the text, unless it belongs to the notation; or 0. */
static char
find_separator (const Evidence *self, const EspNotation *notation)
{
  const EspNotation *named = self->reading->named;
  const char found = esp_rows_find_separator (self->lines);

  /* (p&q);(q);1 begins like two Newick trees, but ends in a plain cell. */
  if (is_notation (notation, ESP_NOTATION_NEWICK) && found == ';')
    return (char) (named == NULL && esp_matches ("(?m); *[-\\w][\\w.,]*[; ]*$", self->lines) ? ';' : '\0');

  /* In a file of molecules, a tab may stand before some names and a space before others. */
  if (is_notation (named, ESP_NOTATION_SMILES) && found == '\t'
      && esp_matches ("(?m)^\\S+ +[^\\s|][^\\t\\n]*$", self->lines) && !esp_matches ("\\t.*\\t", self->lines))
    return ESP_SPLIT_FIRST_WORD;

  /* A molecule has no commas, but its name may have. */
  if (is_notation (notation, ESP_NOTATION_SMILES) && found != '\t'
      && !esp_matches ("^\\s*(\"|\\S*[,;])", self->lines) && !esp_is_listed (self->extension, " csv "))
    return '\0';

  /* If the named notation reads every line whole, its commas and semicolons are its own. */
  if (found == '\t' || named == NULL || esp_is_listed (self->extension, " csv ")
      || esp_notation_fit (named, self->lines).trees < 1)
    return found;
  return '\0';
}

/* Bars and spaces also stand inside trees, so they separate cells only if the header shows it. Markdown has
 * bars. R's write.table has spaces, and quotes round each text. */
static char
find_rare_separator (const Evidence *self)
{
  const char *lines = self->lines;

  if (esp_matches ("^sep=\\||^(.*\\n){0,4}.*\\|.*\\n *\\|? *:?--+:? *\\|[-:| ]*\\n", lines)
      || esp_matches ("(?i)^(.*\\n){0,4}(?=[\\w \"|.-]*\\|[\\w \"|.-]*\\n)(.*\\|)? *\"?(" ESP_TREE_WORDS
                      "|parent)\"? *[|\\n]",
                      lines))
    return '|';

  const gboolean has_quoted_titles = esp_matches ("^(\"[^\"\\n]*\" )+\"[^\"\\n]*\" *\\n\"", lines);
  const gboolean has_quoted_cells = esp_matches ("(?i)^(?=[\\w.-]*( [\\w.-]+)+ *\\n)(.* )?(" ESP_TREE_WORDS
                                                 ")\\s(?s:.*?)(?<=\\s)\"[^\"\\n]+\"\\s",
                                                 lines);
  return has_quoted_titles || has_quoted_cells ? ' ' : '\0';
}

/* TRUE if the notation accounts for the whole file, whatever separators it has. */
static gboolean
is_whole_file (const Evidence *self, const EspNotation *notation)
{
  const gboolean is_json =
      is_notation (notation, ESP_NOTATION_JSON) || is_notation (notation, ESP_NOTATION_LISTS);

  if (notation->read == NULL)
    return !is_notation (notation, ESP_NOTATION_EDGES);
  if (!notation->own_separators)
    return FALSE;
  if (is_notation (notation, ESP_NOTATION_OUTLINE) || self->whole.sureness == ESP_CERTAIN)
    return TRUE;

  /* A table may have such trees in its cells. */
  if (is_json)
    return !esp_matches ("(?m)^[^\\n\\t]*[\\]}]([\\t;] *[^\\s]|, *[\\w\"]+ *$)", self->lines)
           || esp_matches ("^\\s*[\\[{][^\\n]*\\n[ \\t]", self->lines);
  return !has_tabs (self) && !esp_is_listed (self->extension, " csv tsv ");
}

static char
choose_separator (const Evidence *self, const EspNotation *notation)
{
  const EspReading *reading = self->reading;
  const gboolean is_edges = is_notation (notation, ESP_NOTATION_EDGES);

  if (esp_reading_has_format (reading, "tsv"))
    return '\t';
  if (esp_reading_has_format (reading, "csv"))
    return (char) (esp_rows_find_separator (self->lines) == ';' ? ';' : ',');
  if (!esp_reading_has_format (reading, "series") && is_whole_file (self, notation))
    return '\0';

  char separator = find_rare_separator (self);
  if (separator == '\0')
    separator = find_separator (self, notation);
  if (separator == '\0' && !is_edges)
    separator = split_at_spaces (self, notation);
  if (separator == '\0' && (is_edges || (reading->options->format == NULL && has_edges (self))))
    separator = ESP_SPLIT_WORDS;
  if (separator != '\0')
    return separator;

  /* A table of one column. */
  if (esp_is_listed (self->extension, " csv "))
    return ',';
  if (esp_is_listed (self->extension, " tsv tab ") || esp_reading_has_format (reading, "series")
      || reading->options->tree_columns != NULL
      || (reading->options->target_column != NULL
          && g_ascii_strcasecmp (reading->options->target_column, "none") != 0)
      || ((reading->named == NULL || is_notation (notation, ESP_NOTATION_SMILES))
          && esp_survey_sees_one_column (self->lines)))
    return '\t';
  return '\0';
}

gboolean
esp_file_layout_find (EspFileLayout *self, EspReading *reading, GError **error)
{
  const EspSource *source = reading->source;
  g_auto (Evidence) evidence = { reading, take_lines (source), take_head (source),
                                 esp_source_get_extension (source->name) };
  const EspNotation *chosen = esp_notation_find (reading->options->format);

  if (reading->options->format == NULL && !esp_foreign_check_text (evidence.head, evidence.extension, error))
    return esp_source_locate (source, source->text, error);
  evidence.whole = chosen != NULL ? (EspRecognition){ chosen, ESP_NAMED }
                                  : esp_recognise (evidence.lines, evidence.head, evidence.extension);
  reading->named = find_named (&evidence);
  self->notation = evidence.whole.notation;

  /* For records in JSON, the user's choice is the notation of their strings. */
  if (chosen != NULL && chosen->read != NULL
      && esp_matches ("^[\\s\\[]*\\{\\s*\"[^\"]*\"\\s*:", evidence.lines))
    self->notation = &esp_notations[ESP_NOTATION_JSON];
  self->separator = choose_separator (&evidence, self->notation);

  /* In a sentence a space follows each comma. */
  const gboolean is_prose = self->separator == ',' && !esp_is_listed (evidence.extension, " csv ")
                            && !esp_matches (",[^\\s\\d]|,\\s*[\\d.]+\\n", evidence.lines);
  if ((self->separator == '\0' || is_prose)
      && esp_reading_prefers_dialect (reading, &evidence.whole, evidence.lines))
    {
      *self = (EspFileLayout){ 0 };
      return TRUE;
    }

  const gboolean has_named_molecules = self->separator != '\0' && self->separator <= ESP_SPLIT_WORDS
                                       && is_notation (self->notation, ESP_NOTATION_SMILES);
  if (has_named_molecules)
    reading->named = self->notation;
  if (evidence.whole.doubt != NULL && (self->separator == '\0' || has_named_molecules))
    esp_read_report_note (reading->report, "%s", _ (evidence.whole.doubt));
  if (self->separator != '\0')
    return TRUE;
  reading->is_unsure = evidence.whole.sureness <= ESP_FAINT;
  return esp_recognition_check (&evidence.whole, error) || esp_source_locate (source, source->text, error);
}
