/* Hands each file to the reader of its kind, and makes one data set of what they read. */
#include "datafile/reader.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "datafile/formats.h"
#include "datafile/layout.h"
#include "datafile/series.h"
#include "datafile/table.h"
#include "datafile/target-columns.h"

#define SET_WORDS "train|training|test|testing|dev|val|valid|validation"

/* clang-format off */
static const struct
{
  gboolean (*read) (EspReading *reading, GError **error);
  EspNotationId typed_as; /* the notation in which one such tree is shown and typed */
} file_readers[ESP_N_NOTATIONS] = {
  [ESP_NOTATION_CONLL] = { esp_conll_read, ESP_NOTATION_CONLL },
  [ESP_NOTATION_NEXUS] = { esp_nexus_read, ESP_NOTATION_NEWICK },
  [ESP_NOTATION_PHYLOXML] = { esp_phyloxml_read, ESP_NOTATION_NEWICK },
  [ESP_NOTATION_SDF] = { esp_sdf_read, ESP_NOTATION_SMILES },
  [ESP_NOTATION_JSON] = { esp_json_file_read, ESP_NOTATION_JSON },
  [ESP_NOTATION_LISTS] = { esp_json_file_read, ESP_NOTATION_LISTS },
};
/* clang-format on */

static gboolean
check_format (const EspReading *reading, GError **error)
{
  const char *format = reading->options->format;
  g_autoptr (GString) names = g_string_new (NULL);

  if (format == NULL || esp_notation_find (format) != NULL || esp_is_listed (format, " csv tsv series "))
    return TRUE;
  for (gsize i = 0; i < ESP_N_NOTATIONS; i++)
    g_string_append_printf (names, "%s, ", esp_notations[i].name);
  return esp_fail (error, ESP_ERROR_USAGE,
                   _ ("there is no format “%s”; the formats are %scsv, tsv and series"), format, names->str);
}

static gboolean
read_file (EspReading *reading, GError **error)
{
  EspFileLayout layout;

  if (!esp_file_layout_find (&layout, reading, error))
    return FALSE;
  if (layout.separator != '\0')
    return esp_table_read (reading, layout.separator, error);
  if (layout.notation == NULL)
    {
      reading->format = reading->notation = esp_notation_find (reading->options->like->notation);
      return esp_trees_read_typed (reading, error);
    }

  const gsize id = (gsize) (layout.notation - esp_notations);
  reading->format = layout.notation;
  reading->notation =
      file_readers[id].read != NULL ? &esp_notations[file_readers[id].typed_as] : layout.notation;
  if (reading->named == layout.notation || reading->named == &esp_notations[ESP_NOTATION_LISTS])
    reading->named = NULL;
  return file_readers[id].read != NULL ? file_readers[id].read (reading, error)
                                       : esp_trees_read (reading, layout.notation, error);
}

/* Passes on what the reader of a file has found out. */
static void
sum_up_file (EspReading *reading)
{
  EspReadReport *report = reading->report;
  const char *first = esp_builder_peek (reading->builder)->notation;

  for (guint i = 0; i < ESP_MAX_REMARKS && reading->file.remarks[i] != NULL; i++)
    esp_read_report_note (report, "%s", _ (reading->file.remarks[i]));
  if (report->notation == NULL)
    report->notation = reading->format;
  if (first == NULL && reading->notation != NULL)
    esp_builder_set_notation (reading->builder, reading->notation->name);
  else if (reading->notation != NULL && first != reading->notation->name)
    esp_read_report_detail (
        report,
        _ ("%s is read in the format “%s”, unlike the first file; --format sets one format for all files."),
        reading->source->name, reading->notation->name);
}

/* Of several files, one that cannot be read at all is left out like a bad row. */
static gboolean
read_files (EspReading *reading, const GPtrArray *files, GError **error)
{
  for (guint i = 0; i < files->len && !esp_reading_has_enough (reading); i++)
    {
      const EspSource *source = g_ptr_array_index (files, i);
      g_autoptr (GError) cause = NULL;

      esp_reading_begin_file (reading, source, (double) i / files->len, 1.0 / files->len);

      const gboolean fine = read_file (reading, &cause);
      sum_up_file (reading);
      if (fine)
        continue;
      if (files->len == 1 || !reading->options->skip_bad_rows || cause->domain != ESP_ERROR)
        {
          g_propagate_error (error, g_steal_pointer (&cause));
          return FALSE;
        }
      if (!esp_reading_reject (
              reading,
              &(EspRejection){ { source, source->text, source->text }, source->text, .cause = cause }, error))
        return FALSE;
    }
  return TRUE;
}

/* Each row tells its file. If the files are in several folders, it tells the folder too. */
static void
add_file_columns (EspReading *reading, const GPtrArray *files)
{
  g_autoptr (EspNames) folders = esp_names_new (), sets = esp_names_new ();
  EspRecords *records = esp_builder_get_records (reading->builder);

  for (guint i = 0; i < files->len; i++)
    {
      const char *path = ((const EspSource *) g_ptr_array_index (files, i))->name;
      g_autofree char *folder = g_path_get_dirname (path), *name = g_path_get_basename (path);
      g_autofree char *folder_name = g_path_get_basename (folder);

      esp_names_add (folders, folder_name);
      if (esp_title_is (folder_name, SET_WORDS) || esp_title_mentions (name, SET_WORDS))
        esp_names_add (sets, esp_title_is (folder_name, SET_WORDS) ? folder_name : name);
    }
  reading->file_column = esp_records_add_column (records, (EspHeading){ "file" });
  if (esp_names_count (sets) > 1)
    esp_read_report_note (
        reading->report,
        _ ("“%s” and “%s” are merged into one data set; open them one by one to keep them apart."),
        esp_names_get (sets, 0), esp_names_get (sets, 1));
  if (esp_names_count (folders) > 1
      && !(esp_names_count (sets) > 1 && esp_title_is (esp_names_get (folders, 0), SET_WORDS)))
    reading->folder_column = esp_records_add_column (records, (EspHeading){ "folder" });
}

/* Trees without names are named by their files, and trees without targets are classed by their folders. */
static void
use_file_columns (const EspReading *reading)
{
  const EspDataset *dataset = esp_builder_peek (reading->builder);

  if (esp_records_find_use (dataset->records, ESP_USE_NAME) == ESP_NONE)
    esp_records_set_use (dataset->records, reading->file_column, ESP_USE_NAME);
  if (reading->folder_column == ESP_NONE || reading->options->target_column != NULL
      || esp_names_count (dataset->targets) > 0
      || esp_records_find_use (dataset->records, ESP_USE_TARGET) != ESP_NONE)
    return;
  esp_records_set_use (dataset->records, reading->folder_column, ESP_USE_TARGET);
  esp_read_report_note (reading->report, _ ("The name of each file’s folder is read as the target; "
                                            "--target-column none reads the trees without targets."));
}

static gboolean
check_result (const EspReading *reading, GError **error)
{
  const GArray *bad_rows = reading->report->bad_rows;
  const char *label = reading->options->node_label, *target = reading->options->target_column;
  const EspDataset *dataset = esp_builder_peek (reading->builder);

  if (dataset->n_trees == 0 && bad_rows->len > 0)
    {
      const EspBadRow *row = &g_array_index (bad_rows, EspBadRow, 0);

      return esp_fail (error, ESP_ERROR_INPUT, _ ("%s:%u:1: no row can be read: %s"), row->file, row->line,
                       row->cause);
    }
  if (label != NULL && esp_names_find (reading->report->label_choices, label) == ESP_NONE
      && strchr (label, ',') == NULL && dataset->n_trees > 0
      && reading->format != &esp_notations[ESP_NOTATION_CONLL])
    esp_read_report_note (reading->report, _ ("No node has a “%s” that could be its label."), label);
  if (dataset->n_trees == 0)
    esp_fail (error, ESP_ERROR_INPUT, _ ("there is no tree in this file"));
  else if (target != NULL && !esp_is_listed (target, " none ") && reading->report->columns->len == 0
           && esp_names_count (dataset->targets) == 0)
    esp_fail (error, ESP_ERROR_INPUT, _ ("this file has no column “%s” to take targets from"), target);
  else
    return TRUE;
  return esp_source_locate (reading->source, reading->source->text, error);
}

static void
note_passed_over (EspReadReport *report, const GPtrArray *names)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint i = 0; i < names->len; i++)
    g_string_append_printf (list, "%s%s", i > 0 ? ", " : "", (const char *) g_ptr_array_index (names, i));

  g_autofree char *shown = esp_shorten (list->str, 200);
  if (names->len > 0)
    esp_read_report_note (report, _ ("These files hold no data, and are skipped: %s."), shown);
}

EspDataset *
esp_read_sources (const EspSources *sources, const EspReadOptions *options, EspReadReport *report,
                  EspProgress *progress, GError **error)
{
  g_autoptr (EspReadReport) unwanted = esp_read_report_new ();
  g_auto (EspReading) reading = { 0 };

  esp_reading_init (&reading, options, report != NULL ? report : unwanted, progress);
  if (sources->passed_over != NULL)
    note_passed_over (reading.report, sources->passed_over);
  if (sources->files->len > 1)
    add_file_columns (&reading, sources->files);
  if (!check_format (&reading, error) || !read_files (&reading, sources->files, error))
    return NULL;
  use_file_columns (&reading);
  if (!esp_target_columns_apply (&reading, error)
      || (reading.is_series && !esp_series_make_windows (&reading, error)) || !check_result (&reading, error))
    return NULL;
  return esp_builder_finish (reading.builder);
}

EspDataset *
esp_read_source (const EspSource *source, const EspReadOptions *options, EspReadReport *report,
                 EspProgress *progress, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new ();

  g_ptr_array_add (files, (gpointer) source);
  return esp_read_sources (&(EspSources){ .files = files }, options, report, progress, error);
}

EspDataset *
esp_read_file (const char *path, const EspReadOptions *options, EspReadReport *report, EspProgress *progress,
               GError **error)
{
  g_autoptr (EspSources) sources =
      esp_sources_load ((const char *[]){ path, NULL }, options->encoding, progress, error);

  return sources != NULL ? esp_read_sources (sources, options, report, progress, error) : NULL;
}

EspDataset *
esp_read_typed (const char *text, const EspNotation *preferred, gsize *mistake, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  EspRecognition found = { preferred };
  EspCursor cursor = { text, text + strlen (text), builder };

  if (preferred == NULL || esp_notation_fit (preferred, text).trees < 1)
    found = esp_recognise (text, NULL, NULL);
  if (found.ambiguous || found.notation->read == NULL)
    found.notation = &esp_notations[ESP_NOTATION_TERM];
  if (esp_cursor_read_all (&cursor, found.notation->read, error)
      && esp_builder_end_tree (builder, NULL, error))
    {
      esp_records_set_written (esp_builder_get_records (builder), 0, text, strlen (text));
      return esp_builder_finish (builder);
    }
  *mistake = (gsize) (cursor.at - text);
  return NULL;
}
