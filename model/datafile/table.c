/* Reads the trees in each row of a table, and keeps the row's cells with them. */
#include "datafile/table.h"

#include <glib/gi18n.h>
#include <string.h>

#include "datafile/columns.h"
#include "datafile/edges.h"
#include "datafile/targets.h"

/* Of a file that is no table, a tree with a longer text is kept without it. */
#define MAX_KEPT_BYTES (1 << 16)

typedef struct
{
  EspReading *reading;
  const EspSurvey *survey;
  const EspColumns *columns;
  guint *kept_as; /* for each column, its number in the data set, which may have the columns of other files
                     too */
  const char *mistake;
} Table;

static gboolean
refuse (Table *self, const EspRow *row, guint column, gsize offset)
{
  self->mistake = MIN (esp_row_find (row, column) + offset, row->end);
  return FALSE;
}

static gboolean
read_cell (Table *self, const EspRow *row, guint column, const EspNotation *notation, GError **error)
{
  const char *cell = esp_row_get (row, column);
  EspCursor cursor = { cell, cell + strlen (cell), self->reading->builder, &self->reading->file };

  if (*cell == '\0')
    esp_fail (error, ESP_ERROR_INPUT, _ ("the tree in column %u is missing"), column + 1);
  else if (self->columns->in_dialect ? esp_reading_push_typed (self->reading, &cursor, error)
                                     : esp_cursor_read_all (&cursor, notation->read, error))
    return TRUE;
  else if (self->survey->width > 2 && self->survey->list == NULL && !self->columns->in_dialect)
    {
      g_autofree char *cause = (*error)->message;

      (*error)->message = g_strdup_printf (_ ("%s (column %u is read in the format “%s”)"), cause, column + 1,
                                           notation->name);
    }
  return refuse (self, row, column, (gsize) (cursor.at - cell));
}

gboolean
esp_table_is_summary (const char *cell)
{
  static const char *const words[] = { "total", "grand total", "summe", "average" };
  const gsize length = strlen (cell) - g_str_has_suffix (cell, ":");

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (strlen (words[i]) == length && g_ascii_strncasecmp (cell, words[i], length) == 0)
      return TRUE;
  return FALSE;
}

/* A spreadsheet's closing sum, the header again where two files were joined, or a row of nothing but NaN. */
static gboolean
skip_non_data (const Table *self, const EspRow *row)
{
  const EspSurvey *survey = self->survey;
  const char *first = esp_row_get (row, 0);
  gboolean is_header = survey->width > 1, is_void = survey->width > 1 && self->columns->n_trees > 0;

  for (guint c = 0; c < survey->width && is_header; c++)
    is_header = strcmp (esp_row_get (row, c), survey->columns[c].title) == 0;
  for (guint c = 0; c < row->cells->len && is_void; c++)
    is_void = *esp_row_get (row, c) == '\0' || esp_is_listed (esp_row_get (row, c), " nan na n/a #n/a ");
  for (guint c = 1; *first == '\0'; c++)
    first = esp_row_get (row, c);

  const gboolean is_summary = esp_table_is_summary (first) && row->end[strspn (row->end, " \t\n,;")] == '\0';
  if (!is_header && !is_summary && !is_void)
    return FALSE;
  esp_read_report_detail (self->reading->report, _ ("The row that begins with “%s” is skipped."), first);
  return TRUE;
}

static gboolean
add_tree (Table *self, const EspRow *row, GError **error)
{
  const EspColumns *columns = self->columns;
  const EspRowList *list = self->survey->list;
  EspBuilder *builder = self->reading->builder;

  if (list != NULL && list->read_row != NULL)
    return list->read_row (self->reading, row, columns->trees[0],
                           columns->target < list->n_node_columns ? columns->target : ESP_NONE,
                           &self->mistake, error)
           && esp_reading_end_tree (self->reading, row->start, row->end, error);
  for (guint i = 0; i < columns->n_trees; i++)
    if (!read_cell (self, row, columns->trees[i], columns->notations[i], error))
      return FALSE;
  if (columns->n_trees != 1
      && !esp_builder_push (builder, esp_builder_label (builder, ""), columns->n_trees, error))
    return refuse (self, row, 0, 0);
  if (columns->n_trees == 0 && !esp_target_is_number (esp_row_get (row, columns->target)))
    {
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("a time series needs a number in every row, but this row has “%s”"),
                esp_row_get (row, columns->target));
      return refuse (self, row, columns->target, 0);
    }
  if (row->cells->len > self->survey->width)
    {
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("this row has %u cells, but the table has %u columns; put quotes around a cell that holds "
                   "the separator"),
                row->cells->len, self->survey->width);
      return refuse (self, row, self->survey->width, 0);
    }
  return esp_reading_end_tree (self->reading, row->start, row->end, error)
         || refuse (self, row, columns->trees[0], 0);
}

static gboolean
reject (const Table *self, const EspRow *row, const GError *cause, GError **error)
{
  g_autoptr (GPtrArray) cells = g_ptr_array_new ();
  const char *text =
      self->columns->n_trees == 1 && row->fault == NULL ? esp_row_get (row, self->columns->trees[0]) : NULL;

  for (guint c = 0; c < MIN (row->cells->len, self->survey->width); c++)
    {
      if (self->kept_as[c] == ESP_NONE)
        continue;
      while (cells->len <= self->kept_as[c])
        g_ptr_array_add (cells, (gpointer) "");
      cells->pdata[self->kept_as[c]] = (gpointer) esp_row_get (row, c);
    }

  const EspRejection rejection = { { self->reading->source, row->start, row->end },
                                   row->fault != NULL ? row->mistake : self->mistake,
                                   text,
                                   cells,
                                   cause };
  return esp_reading_reject (self->reading, &rejection, error);
}

static gboolean
read_row (const EspRow *row, gpointer data, GError **error)
{
  Table *self = data;
  g_autoptr (GError) cause = NULL;

  if (row->fault != NULL)
    return reject (self, row, row->fault, error);
  if (self->survey->columns == NULL || (self->survey->list == NULL && skip_non_data (self, row)))
    return TRUE;
  if (!esp_reading_advance (self->reading, row->start, error))
    return FALSE;
  if (!add_tree (self, row, &cause))
    return reject (self, row, cause, error);

  for (guint c = 0; c < row->cells->len; c++)
    if (self->survey->list == NULL || c != self->columns->trees[0]
        || strlen (esp_row_get (row, c)) <= MAX_KEPT_BYTES)
      esp_reading_set_cell (self->reading, self->kept_as[c], esp_row_get (row, c));
  return !esp_reading_has_enough (self->reading);
}

/* Of the columns that have a value for each node, only the one with the labels is kept. Later files must have
 * their trees and targets under the same titles as the first. */
static gboolean
keep_columns (Table *self, GError **error)
{
  const EspReading *reading = self->reading;
  const EspSurvey *survey = self->survey;
  EspRecords *records = esp_builder_get_records (reading->builder);
  const guint n_own = (reading->file_column != ESP_NONE) + (reading->folder_column != ESP_NONE);
  const gboolean is_first = esp_records_count_columns (records) == n_own;
  const gboolean had_targets = esp_records_find_use (records, ESP_USE_TARGET) != ESP_NONE;

  for (guint c = 0; c < survey->width; c++)
    {
      EspHeading column = { survey->columns[c].title, g_array_index (self->columns->uses, EspColumnUse, c) };

      self->kept_as[c] = ESP_NONE;
      if (survey->list != NULL && c < survey->list->n_node_columns)
        {
          if (c != self->columns->trees[0])
            continue;
          column.use = ESP_USE_TREE;
        }

      const guint n_before = esp_records_count_columns (records);
      self->kept_as[c] = is_first ? esp_records_add_column (records, column)
                                  : esp_records_match_column (records, column, n_own + c);
      if (column.use == ESP_USE_TARGET && had_targets
          && (self->kept_as[c] >= n_before
              || esp_records_get_column (records, self->kept_as[c]).use != ESP_USE_TARGET))
        {
          esp_fail (error, ESP_ERROR_INPUT,
                    _ ("this file has its targets in another column than the files before it"));
          return esp_source_locate (reading->source, reading->source->text, error);
        }
      if (column.use == ESP_USE_TARGET)
        esp_records_set_use (records, self->kept_as[c], ESP_USE_TARGET);
    }
  return TRUE;
}

static void
describe_table (const Table *self)
{
  EspReading *reading = self->reading;
  const EspColumns *columns = self->columns;
  const EspRowList *list = self->survey->list;

  if (list == NULL || list->read_row == NULL)
    reading->notation =
        columns->in_dialect ? esp_notation_find (reading->options->like->notation) : columns->notations[0];
  if (list == NULL)
    reading->format = columns->notations[0];
  if (list != NULL && columns->target != ESP_NONE)
    reading->text_targets = columns->n_targets == 1
                            && esp_row_list_get_column (list, columns->target)->has_strings
                            && !esp_row_list_get_column (list, columns->target)->has_numbers;
  reading->target_notation = columns->target_notation;
  reading->separator = self->survey->separator;
  reading->is_series = columns->n_trees == 0;
  reading->time_column = columns->time != ESP_NONE ? self->kept_as[columns->time] : ESP_NONE;
}

static gboolean
read_surveyed (EspReading *reading, const EspSurvey *survey, GError **error)
{
  g_auto (EspColumns) columns = { 0 };
  g_autofree guint *kept_as = g_new (guint, survey->width);
  Table table = { reading, survey, &columns, kept_as };
  EspEdgeColumns edges;

  if (esp_edges_recognise (&edges, survey))
    {
      reading->format = reading->notation = &esp_notations[ESP_NOTATION_EDGES];
      return esp_edges_read (&edges, reading, survey, error);
    }
  if (survey->columns != NULL)
    {
      if (!esp_columns_assign (&columns, survey, error) || !keep_columns (&table, error))
        return FALSE;
      if (reading->file_column != ESP_NONE && columns.n_trees == 0)
        {
          esp_fail (error, ESP_ERROR_INPUT,
                    _ ("this file is a time series, which cannot be joined with other files"));
          return esp_source_locate (reading->source, reading->source->text, error);
        }
      describe_table (&table);
    }
  return esp_survey_foreach (survey, read_row, &table, error);
}

gboolean
esp_table_read (EspReading *reading, char separator, GError **error)
{
  g_auto (EspSurvey) survey = { 0 };

  esp_survey_table (&survey, reading, separator);
  return read_surveyed (reading, &survey, error);
}

gboolean
esp_table_read_list (EspReading *reading, const EspRowList *list, GError **error)
{
  g_auto (EspSurvey) survey = { 0 };

  esp_survey_list (&survey, reading, list);
  return read_surveyed (reading, &survey, error);
}
