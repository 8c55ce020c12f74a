/* Decides whether a file is a table or a list of trees, and reads it. */
#include "datafile/reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "datafile/series.h"
#include "datafile/survey.h"
#include "datafile/table.h"
#include "datafile/target-columns.h"
#include "notation/newick.h"

#define SAMPLE_LINES 200
#define SAMPLE_BYTES (1 << 18)
#define SAMPLE_LINE_BYTES (1 << 26)

static void
skip_filler (EspCursor *cursor)
{
  for (esp_cursor_skip_space (cursor); esp_cursor_sees_comment (cursor); esp_cursor_skip_space (cursor))
    cursor->at = esp_cursor_line_end (cursor);
}

static char *
take_sample (const EspSource *source)
{
  EspCursor cursor = { source->text, source->end };
  GString *sample = g_string_new (NULL);

  for (guint n = 0; n < SAMPLE_LINES && sample->len < SAMPLE_BYTES && cursor.at < cursor.end; n++)
    {
      skip_filler (&cursor);

      const char *start = cursor.at;
      while (start > source->text && (start[-1] == ' ' || start[-1] == '\t'))
        start--;
      cursor.at = esp_cursor_line_end (&cursor);

      const char *end =
          cursor.at - start > SAMPLE_LINE_BYTES ? g_utf8_prev_char (start + SAMPLE_LINE_BYTES) : cursor.at;
      g_string_append_len (sample, start, end - start);
      g_string_append_c (sample, '\n');
    }
  return g_string_free (sample, FALSE);
}

static gboolean
has_extension (const EspSource *source, const char *pattern)
{
  g_autofree char *anchored = g_strdup_printf ("\\.(%s)(\\.gz)?$", pattern);

  return g_regex_match_simple (anchored, source->name, G_REGEX_CASELESS, 0);
}

static const EspNotation *
notation_by_name (const EspReading *reading)
{
  const EspNotation *named = esp_notation_find (reading->options->format);

  if (named != NULL)
    return named;
  if (has_extension (reading->source, "nwk|newick"))
    return &esp_notations[ESP_NOTATION_NEWICK];
  return has_extension (reading->source, "smi|smiles") ? &esp_notations[ESP_NOTATION_SMILES] : NULL;
}

/* Returns: the separator if the source is a table, else 0. */
static char
choose_separator (const EspReading *reading, const char *sample)
{
  const EspReadOptions *options = reading->options;
  const EspNotation *named = reading->report->notation;
  const EspNotation *whole = named != NULL ? named : esp_notation_recognise (sample, NULL);
  const char found = esp_rows_find_separator (sample);

  if (esp_reading_has_format (reading, "tsv"))
    return '\t';
  if (esp_reading_has_format (reading, "csv"))
    return (char) (found == ';' ? ';' : ',');
  if (whole == &esp_notations[ESP_NOTATION_JSON] && strchr (sample + strcspn (sample, "]"), '\t') == NULL)
    return '\0';

  /* (p&q);(q);1 begins like two Newick trees, but ends in a plain cell. */
  if (whole == &esp_notations[ESP_NOTATION_NEWICK] && found == ';')
    return (char) (named == NULL && g_regex_match_simple ("(?m); *[-\\w][\\w.,]*[; ]*$", sample, 0, 0)
                       ? ';'
                       : '\0');

  /* If the named notation reads every line whole, its commas and semicolons are its own. */
  if (found == '\t'
      || (found != '\0'
          && (named == NULL || has_extension (reading->source, "csv")
              || esp_notation_fit (named, sample).trees < 1)))
    return found;

  /* A table of one column. */
  if (has_extension (reading->source, "csv"))
    return ',';
  if (has_extension (reading->source, "tsv|tab") || esp_reading_has_format (reading, "series")
      || options->tree_columns != NULL || options->target_column != NULL
      || (named == NULL && esp_survey_sees_one_column (sample)))
    return '\t';
  return '\0';
}

/* JSON Lines also come as one list of objects, whose brackets and commas are filler. */
static void
skip_between_trees (EspCursor *cursor, const EspNotation *notation)
{
  for (const char *before = NULL; before != cursor->at;)
    {
      before = cursor->at;
      skip_filler (cursor);
      if (notation == &esp_notations[ESP_NOTATION_NEWICK])
        esp_newick_skip (cursor);
      if (notation != &esp_notations[ESP_NOTATION_JSON])
        continue;

      EspCursor ahead = *cursor;
      const gboolean opens = esp_cursor_take (&ahead, "[");
      esp_cursor_skip_space (&ahead);
      if (opens && esp_cursor_sees (&ahead, "{") && !esp_cursor_sees (&ahead, "{\"symbol\""))
        *cursor = ahead;
      cursor->at += esp_cursor_sees_one_of (cursor, ",]");
    }
}

static gboolean
read_next (EspReading *reading, EspCursor *cursor, const EspNotation *notation, GError **error)
{
  const char *start = cursor->at;

  if (notation == &esp_notations[ESP_NOTATION_NEWICK] && g_ascii_isdigit (*start))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("a count stands before the trees, as PAML and PHYLIP write it; that is not Newick, so remove it"));
  if (!notation->read (cursor, error))
    return FALSE;

  const char *end = cursor->at;
  esp_cursor_skip_blanks (cursor);

  /* A molecule's name may follow it, and a comment may follow anything. */
  if (notation == &esp_notations[ESP_NOTATION_SMILES] || esp_cursor_sees (cursor, "# ")
      || esp_cursor_sees (cursor, "% "))
    cursor->at = esp_cursor_line_end (cursor);
  if (notation->one_a_line && cursor->at != esp_cursor_line_end (cursor))
    return esp_cursor_expected (cursor, _ ("the end of the tree"), error);
  if (esp_reading_end_tree (reading, start, end, error))
    {
      esp_reading_set_written (reading, start, end);
      return TRUE;
    }
  cursor->at = start;
  return FALSE;
}

static gboolean
read_trees (EspReading *reading, const char *sample, GError **error)
{
  const EspSource *source = reading->source;
  const EspNotation *notation = reading->report->notation;
  EspCursor cursor = { source->text, source->end, reading->builder };

  if (notation == NULL && (notation = esp_notation_recognise (sample, error)) == NULL)
    return esp_source_locate (source, source->text, error);
  reading->report->notation = notation;

  for (skip_between_trees (&cursor, notation); cursor.at < cursor.end; skip_between_trees (&cursor, notation))
    {
      const char *start = cursor.at;
      g_autoptr (GError) cause = NULL;

      if (!esp_reading_advance (reading, start, error))
        return FALSE;
      if (!read_next (reading, &cursor, notation, &cause))
        {
          const char *mistake = cursor.at;

          cursor.at = esp_cursor_line_end (&(EspCursor){ start, cursor.end });
          if (!esp_reading_reject (
                  reading, &(EspRejection){ { source, start, cursor.at }, mistake, .cause = cause }, error))
            return FALSE;
        }
      if (esp_reading_has_enough (reading))
        break;
    }
  return TRUE;
}

static gboolean
check_format (const EspReading *reading, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (reading->options->format == NULL || esp_notation_find (reading->options->format) != NULL
      || esp_reading_has_format (reading, "csv") || esp_reading_has_format (reading, "tsv")
      || esp_reading_has_format (reading, "series"))
    return TRUE;
  for (gsize i = 0; i < ESP_N_NOTATIONS; i++)
    g_string_append_printf (names, "%s, ", esp_notations[i].name);
  return esp_fail (error, ESP_ERROR_USAGE,
                   _ ("there is no format “%s”; the formats are %scsv, tsv and series"),
                   reading->options->format, names->str);
}

EspDataset *
esp_read_source (const EspSource *source, const EspReadOptions *options, EspReadReport *report,
                 EspProgress *progress, GError **error)
{
  g_autoptr (EspReadReport) unwanted = esp_read_report_new ();
  g_auto (EspReading) reading = { 0 };

  esp_reading_init (&reading, options, report != NULL ? report : unwanted, progress);
  reading.source = source;
  if (!check_format (&reading, error))
    return NULL;
  if (g_ascii_strncasecmp (source->text, "#NEXUS", strlen ("#NEXUS")) == 0)
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("this is a NEXUS file; export its trees as Newick"));
      esp_source_locate (source, source->text, error);
      return NULL;
    }

  g_autofree char *sample = take_sample (source);
  reading.report->notation = notation_by_name (&reading);
  const char separator = choose_separator (&reading, sample);
  if (!(separator != '\0' ? esp_table_read (&reading, separator, error)
                          : read_trees (&reading, sample, error))
      || !esp_target_columns_apply (&reading, error)
      || (reading.is_series && !esp_series_make_windows (&reading, error)))
    return NULL;

  EspBuilder *builder = reading.builder;
  esp_builder_set_notation (builder,
                            reading.report->notation != NULL ? reading.report->notation->name : NULL);
  if (esp_builder_peek (builder)->n_trees > 0)
    return esp_builder_finish (builder);
  esp_fail (error, ESP_ERROR_INPUT, _ ("there is no tree in this file"));
  esp_source_locate (source, source->text, error);
  return NULL;
}

EspDataset *
esp_read_file (const char *path, const EspReadOptions *options, EspReadReport *report, EspProgress *progress,
               GError **error)
{
  g_autoptr (EspSource) source = esp_source_load (path, options->encoding, error);

  return source != NULL ? esp_read_source (source, options, report, progress, error) : NULL;
}

EspDataset *
esp_read_typed (const char *text, const EspNotation *preferred, gsize *mistake, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspNotation *notation = preferred != NULL && esp_notation_fit (preferred, text).trees == 1
                                    ? preferred
                                    : esp_notation_recognise (text, NULL);
  EspCursor cursor = { text, text + strlen (text), builder };

  if (esp_cursor_read_all (&cursor, notation != NULL ? notation->read : esp_notations[ESP_NOTATION_TERM].read,
                           error)
      && esp_builder_end_tree (builder, NULL, error))
    {
      esp_records_set_written (esp_builder_get_records (builder), 0, text, strlen (text));
      return esp_builder_finish (builder);
    }
  *mistake = (gsize) (cursor.at - text);
  return NULL;
}
