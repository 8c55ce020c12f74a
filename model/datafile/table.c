#include "datafile/table.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "datafile/columns.h"
#include "datafile/csv-writer.h"
#include "datafile/targets.h"
#include "notation/term.h"

typedef struct
{
  EspReading reading;
  EspColumns columns;
  GPtrArray *places; /* where each target first stands */
  double first_time, last_time;
  gboolean has_times;
  gboolean newest_first;
  GString *last_cell; /* in the column of times */
} Table;

static gboolean
refuse (const Table *self, const EspRow *row, guint column, gsize offset, GError **error)
{
  return esp_source_locate (self->reading.source, MIN (esp_row_find (row, column) + offset, row->end), error);
}

static gboolean
read_cell (const Table *self, const EspRow *row, guint column, const EspNotation *notation,
           EspBuilder *builder, GError **error)
{
  const char *cell = esp_row_get (row, column);
  EspCursor cursor = { cell, cell + strlen (cell), builder };

  if (*cell == '\0')
    esp_fail (error, ESP_ERROR_INPUT, _ ("the tree in column %u is missing"), column + 1);
  else if (esp_cursor_read_all (&cursor, notation->read, error))
    return TRUE;
  else if (self->columns.width > 2 && error != NULL)
    {
      g_autofree char *cause = (*error)->message;

      (*error)->message = g_strdup_printf (_ ("%s (column %u is read in the format “%s”)"), cause, column + 1,
                                           notation->name);
    }
  return refuse (self, row, column, (gsize) (cursor.at - cell), error);
}

static char *
read_target_tree (const Table *self, const EspRow *row, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  if (!read_cell (self, row, self->columns.target, self->columns.target_notation, builder, error))
    return NULL;
  if (!esp_builder_end_tree (builder, NULL, error))
    {
      refuse (self, row, self->columns.target, 0, error);
      return NULL;
    }

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_term_to_string (&tree);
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

/* A spreadsheet's closing sum, or the header again where two files were joined. */
static gboolean
skip_non_data (const Table *self, const EspRow *row)
{
  const GPtrArray *names = self->reading.report->columns;
  const char *first = esp_row_get (row, 0);
  gboolean is_header = names->len > 1;

  for (guint c = 0; c < names->len && is_header; c++)
    is_header = strcmp (esp_row_get (row, c), g_ptr_array_index (names, c)) == 0;
  for (guint c = 1; *first == '\0'; c++)
    first = esp_row_get (row, c);

  const gboolean is_last = row->end[strspn (row->end, " \t\n,;")] == '\0';
  if (!is_header && !(is_last && esp_table_is_summary (first)))
    return FALSE;
  esp_read_report_note (self->reading.report, _ ("The row that begins with “%s” is skipped."), first);
  return TRUE;
}

/* Dates sort as texts do if they begin with the year. */
static void
note_time (Table *self, const char *cell)
{
  const double before = self->last_time;
  const gboolean is_date = strspn (cell, "0123456789") == 4 && strlen (cell) == self->last_cell->len;

  self->has_times &= esp_parse_number (cell, &self->last_time);
  if (esp_builder_peek (self->reading.builder)->n_trees == 0)
    self->first_time = self->last_time;
  else
    self->newest_first &=
        self->has_times ? self->last_time < before : is_date && strcmp (cell, self->last_cell->str) < 0;
  g_string_assign (self->last_cell, cell);
}

/* A series is first read as one leaf a row, with the row's number as its target. */
static gboolean
push_row (Table *self, const EspRow *row, GError **error)
{
  const EspColumns *columns = &self->columns;
  EspBuilder *builder = self->reading.builder;

  for (guint i = 0; i < columns->n_trees; i++)
    if (!read_cell (self, row, columns->trees[i], columns->notations[i], builder, error))
      return FALSE;
  if (columns->n_trees != 1
      && !esp_builder_push (builder, esp_builder_label (builder, ""), columns->n_trees, error))
    return refuse (self, row, 0, 0, error);
  if (columns->n_trees > 0)
    return TRUE;

  const char *value = esp_row_get (row, columns->target);
  if (!esp_target_is_number (value))
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("a time series needs a number in every row, but here is “%s”"),
                value);
      return refuse (self, row, columns->target, 0, error);
    }
  note_time (self, esp_row_get (row, columns->time));
  return TRUE;
}

static gboolean
read_row (const EspRow *row, gpointer data, GError **error)
{
  Table *self = data;
  const EspSource *source = self->reading.source;
  const EspDataset *so_far = esp_builder_peek (self->reading.builder);
  const char *target = esp_csv_unguard (esp_row_get (row, self->columns.target));
  g_autofree char *target_term = NULL;

  if (row->start < self->columns.body || skip_non_data (self, row))
    return TRUE;
  if (!esp_progress_report (self->reading.progress,
                            (double) (row->start - source->text) / (double) (source->end - source->text),
                            error)
      || !push_row (self, row, error))
    return FALSE;
  if (row->cells->len > self->columns.width)
    {
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("this row has %u cells, but the table has %u columns; put quotes round a cell that holds "
                   "the separator"),
                row->cells->len, self->columns.width);
      return refuse (self, row, self->columns.width, 0, error);
    }
  if (*target != '\0' && self->columns.target_notation != NULL
      && (target = target_term = read_target_tree (self, row, error)) == NULL)
    return FALSE;
  if (!esp_builder_end_tree (self->reading.builder, *target != '\0' ? target : NULL, error))
    return refuse (self, row, self->columns.trees[0], 0, error);

  while (self->places->len < esp_names_count (so_far->targets))
    g_ptr_array_add (self->places, (gpointer) esp_row_find (row, self->columns.target));
  return so_far->n_trees != self->reading.options->max_trees;
}

/* Each value but the first is the target of a chain of the values before it. */
static gboolean
push_windows (const Table *self, const EspReading *reading, GError **error)
{
  const EspDataset *rows = esp_builder_peek (self->reading.builder);
  const guint window = reading->options->window > 0 ? reading->options->window : ESP_DEFAULT_WINDOW;
  const gboolean has_times = self->has_times && rows->n_trees > 1 && self->last_time != self->first_time;
  const double step = has_times ? fabs (self->last_time - self->first_time) / (rows->n_trees - 1) : 1;
  g_autofree double *values = g_new (double, rows->n_trees);

  if ((guint64) rows->n_trees * MIN (window, rows->n_trees) * sizeof (EspNode) > ESP_MAX_MODEL_BYTES)
    return esp_fail (error, ESP_ERROR_LIMIT,
                     _ ("%s: windows of %u values over this series would take more than 2 GiB"),
                     reading->source->name, window);

  esp_builder_set_times (
      reading->builder,
      (EspTimes){ TRUE, (has_times ? MIN (self->first_time, self->last_time) : 1) + step, step });
  if (rows->n_trees > 1)
    esp_read_report_note (reading->report, _ ("Column %u is read as a time series%s."),
                          self->columns.target + 1, self->newest_first ? _ (", from its last row up") : "");
  for (guint t = 0; t < rows->n_trees; t++)
    {
      const EspTree row = esp_dataset_get_tree (rows, self->newest_first ? rows->n_trees - 1 - t : t);
      const guint first = t - MIN (t, window);

      values[t] = g_ascii_strtod (esp_tree_get_target (&row, 0), NULL);
      for (guint i = first; i < t; i++)
        {
          EspLabel label = esp_builder_label (reading->builder, "");

          if (!esp_builder_add_value (reading->builder, &label, values[i], error)
              || !esp_builder_push (reading->builder, label, i > first, error))
            return FALSE;
        }
      if (t > 0 && !esp_builder_end_tree (reading->builder, esp_tree_get_target (&row, 0), error))
        return FALSE;
    }
  return TRUE;
}

gboolean
esp_table_read (const EspReading *reading, char separator, GError **error)
{
  g_autoptr (GPtrArray) places = g_ptr_array_new ();
  g_autoptr (EspBuilder) series = esp_builder_new ();
  g_autoptr (GError) failure = NULL;
  g_autoptr (GString) last_cell = g_string_new (NULL);
  Table table = {
    .reading = *reading, .places = places, .has_times = TRUE, .newest_first = TRUE, .last_cell = last_cell
  };

  if (!esp_columns_find (&table.columns, reading, separator, error))
    return FALSE;
  if (table.columns.n_trees == 0)
    table.reading.builder = series;
  esp_builder_set_tree_targets (reading->builder, table.columns.target_notation != NULL);

  /* A preview stops without an error. */
  if (!esp_rows_foreach (reading->source, separator, read_row, &table, &failure) && failure != NULL)
    {
      g_propagate_error (error, g_steal_pointer (&failure));
      return FALSE;
    }
  return esp_targets_tidy (&table.reading, places, separator, error)
         && (table.columns.n_trees > 0 || push_windows (&table, reading, error));
}
