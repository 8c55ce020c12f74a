/* Collects rows whose columns only become known one by one. */
#include "datafile/row-list.h"

#include <glib/gi18n.h>

#include "datafile/survey.h"

/* Counting the empty ones, which take memory but no room in the file. */
#define MAX_CELLS 100000000u

static void
clear_row (gpointer data)
{
  EspRow *row = data;

  g_ptr_array_unref (row->cells);
  if (row->fault != NULL)
    g_error_free ((GError *) row->fault);
}

EspRowList *
esp_row_list_new (void)
{
  EspRowList *self = g_new (EspRowList, 1);

  *self = (EspRowList){ esp_names_new (), g_array_new (FALSE, TRUE, sizeof (EspListColumn)),
                        g_array_new (FALSE, FALSE, sizeof (EspRow)), .tree_column = ESP_NONE };
  g_array_set_clear_func (self->rows, clear_row);
  return self;
}

void
esp_row_list_free (EspRowList *self)
{
  esp_names_free (self->titles);
  g_array_unref (self->columns);
  g_array_unref (self->rows);
  g_free (self);
}

guint
esp_row_list_add_column (EspRowList *self, const char *title)
{
  const guint column = self->columns->len < ESP_MAX_COLUMNS ? esp_names_add (self->titles, title)
                                                            : esp_names_find (self->titles, title);

  g_array_set_size (self->columns, esp_names_count (self->titles));
  return column;
}

EspListColumn *
esp_row_list_get_column (const EspRowList *self, guint column)
{
  return &g_array_index (self->columns, EspListColumn, column);
}

gboolean
esp_row_list_add_row (EspRowList *self, const EspReading *reading, const char *start, const char *end,
                      GError **error)
{
  const EspRow row = { start, end, g_ptr_array_new_with_free_func (g_free) };

  g_array_append_val (self->rows, row);
  if (self->n_cells <= MAX_CELLS)
    return esp_reading_advance (reading, start, error);
  esp_fail (error, ESP_ERROR_LIMIT, _ ("the records make a table of more than %u cells, which is the limit"),
            MAX_CELLS);
  return esp_source_locate (reading->source, start, error);
}

static EspRow *
get_last_row (const EspRowList *self)
{
  return &g_array_index (self->rows, EspRow, self->rows->len - 1);
}

void
esp_row_list_take_cell (EspRowList *self, guint column, char *text)
{
  GPtrArray *cells = get_last_row (self)->cells;

  if (column == ESP_NONE || text == NULL || *text == '\0')
    {
      g_free (text);
      return;
    }
  for (; cells->len <= column; self->n_cells++)
    g_ptr_array_add (cells, NULL);
  g_free (cells->pdata[column]);
  cells->pdata[column] = text;
}

void
esp_row_list_take_fault (EspRowList *self, GError *fault, const char *mistake)
{
  get_last_row (self)->fault = fault;
  get_last_row (self)->mistake = mistake;
}

gboolean
esp_row_list_is_complete (const EspRowList *self, const EspReading *reading)
{
  const EspReadOptions *options = reading->options;

  /* Other rows may be the edges of one tree, which needs them all. */
  const gboolean has_tree_a_row =
      self->tree_column != ESP_NONE || esp_names_find (self->titles, "tree") != ESP_NONE;
  return (options->max_trees > 0 && self->rows->len >= MAX (options->max_trees, ESP_SURVEYED_ROWS)
          && has_tree_a_row)
         || (self->rows->len > 0 && get_last_row (self)->fault != NULL && !options->skip_bad_rows);
}
