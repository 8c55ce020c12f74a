/* Keeps the cells of all rows in one list. A row ends at its last cell that is not empty. */
#include "tree/records.h"

#include <string.h>

#define MAX_WRITTEN_BYTES (1 << 16)

typedef struct
{
  const char *written;
  guint first_cell, n_cells;
} Record;

struct EspRecords
{
  GStringChunk *storage;
  GArray *columns;    /* EspHeading */
  GHashTable *titles; /* a title -> the number of its first column, + 1 */
  GArray *records;    /* Record; trees past its end have none */
  GPtrArray *cells;   /* NULL for an empty cell */
};

EspRecords *
esp_records_new (void)
{
  EspRecords *self = g_new (EspRecords, 1);

  *self = (EspRecords){ g_string_chunk_new (4096), g_array_new (FALSE, FALSE, sizeof (EspHeading)),
                        g_hash_table_new (g_str_hash, g_str_equal),
                        g_array_new (FALSE, TRUE, sizeof (Record)), g_ptr_array_new () };
  return self;
}

void
esp_records_free (EspRecords *self)
{
  g_string_chunk_free (self->storage);
  g_array_unref (self->columns);
  g_hash_table_unref (self->titles);
  g_array_unref (self->records);
  g_ptr_array_unref (self->cells);
  g_free (self);
}

guint
esp_records_count_columns (const EspRecords *self)
{
  return self->columns->len;
}

EspHeading
esp_records_get_column (const EspRecords *self, guint column)
{
  return column < self->columns->len ? g_array_index (self->columns, EspHeading, column) : (EspHeading){ "" };
}

guint
esp_records_find_use (const EspRecords *self, EspColumnUse use)
{
  for (guint column = 0; column < self->columns->len; column++)
    if (esp_records_get_column (self, column).use == use)
      return column;
  return ESP_NONE;
}

guint
esp_records_add_column (EspRecords *self, EspHeading column)
{
  if (self->columns->len == ESP_MAX_COLUMNS)
    return ESP_NONE;

  char *title = g_string_chunk_insert (self->storage, column.title);
  column.title = title;
  g_array_append_val (self->columns, column);
  if (!g_hash_table_contains (self->titles, title))
    g_hash_table_insert (self->titles, title, GUINT_TO_POINTER (self->columns->len));
  return self->columns->len - 1;
}

guint
esp_records_match_column (EspRecords *self, EspHeading column, guint likely)
{
  if (likely < self->columns->len && strcmp (esp_records_get_column (self, likely).title, column.title) == 0)
    return likely;

  const guint found =
      *column.title != '\0' ? GPOINTER_TO_UINT (g_hash_table_lookup (self->titles, column.title)) : 0;
  return found > 0 ? found - 1 : esp_records_add_column (self, column);
}

void
esp_records_set_use (EspRecords *self, guint column, EspColumnUse use)
{
  if (column < self->columns->len)
    g_array_index (self->columns, EspHeading, column).use = use;
}

static Record
get_record (const EspRecords *self, guint record)
{
  return record < self->records->len ? g_array_index (self->records, Record, record) : (Record){ 0 };
}

static Record *
begin_record (EspRecords *self, guint record)
{
  g_assert (record + 1 >= self->records->len);
  if (record >= self->records->len)
    {
      g_array_set_size (self->records, record + 1);
      g_array_index (self->records, Record, record).first_cell = self->cells->len;
    }
  return &g_array_index (self->records, Record, record);
}

const char *
esp_records_get_cell (const EspRecords *self, guint record, guint column)
{
  const Record found = get_record (self, record);
  const char *cell =
      column < found.n_cells ? g_ptr_array_index (self->cells, found.first_cell + column) : NULL;

  return cell != NULL ? cell : "";
}

void
esp_records_set_cell (EspRecords *self, guint record, guint column, const char *text)
{
  Record *last = begin_record (self, record);

  if (column >= self->columns->len || (*text == '\0' && column >= last->n_cells))
    return;
  for (; last->n_cells <= column; last->n_cells++)
    g_ptr_array_add (self->cells, NULL);
  self->cells->pdata[last->first_cell + column] = g_string_chunk_insert (self->storage, text);
}

const char *
esp_records_get_written (const EspRecords *self, guint record)
{
  return get_record (self, record).written;
}

void
esp_records_set_written (EspRecords *self, guint record, const char *text, gsize length)
{
  begin_record (self, record)->written =
      length > 0 && length <= MAX_WRITTEN_BYTES
          ? g_string_chunk_insert_len (self->storage, text, (gssize) length)
          : NULL;
}

void
esp_records_copy (EspRecords *self, guint record, const EspRecords *other, guint other_record)
{
  const Record source = get_record (other, other_record);

  if (self->columns->len == 0)
    for (guint c = 0; c < other->columns->len; c++)
      esp_records_add_column (self, esp_records_get_column (other, c));
  if (source.written != NULL)
    esp_records_set_written (self, record, source.written, strlen (source.written));
  for (guint c = 0; c < source.n_cells; c++)
    esp_records_set_cell (self, record, esp_records_match_column (self, esp_records_get_column (other, c), c),
                          esp_records_get_cell (other, other_record, c));
}
