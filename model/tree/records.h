/* What a file holds beside each tree: the cells of its row, and the text in which the tree was written. */
#pragma once

#include "tree/names.h"

#define ESP_MAX_COLUMNS 4096u

typedef enum
{
  ESP_USE_OTHER,
  ESP_USE_TREE,
  ESP_USE_TARGET,
  ESP_USE_NAME,
  ESP_N_USES,
} EspColumnUse;

typedef struct
{
  const char *title; /* empty in a table without a header */
  EspColumnUse use;
} EspHeading;

/* Record i belongs to tree i. Records are filled in order: once one is begun, the earlier ones are final. */
typedef struct EspRecords EspRecords;

EspRecords *esp_records_new (void);
void esp_records_free (EspRecords *self);

guint esp_records_count_columns (const EspRecords *self);
EspHeading esp_records_get_column (const EspRecords *self, guint column);

/* Returns: the first column with this @use, or ESP_NONE. */
guint esp_records_find_use (const EspRecords *self, EspColumnUse use);

/* Both return the column's number, or ESP_NONE past the limit. The first always adds a column. The second
 * takes the one with the same title, if there is one, and looks at @likely first. */
guint esp_records_add_column (EspRecords *self, EspHeading column);
guint esp_records_match_column (EspRecords *self, EspHeading column, guint likely);
void esp_records_set_use (EspRecords *self, guint column, EspColumnUse use);

/* Returns: the empty text where there is no such cell. */
const char *esp_records_get_cell (const EspRecords *self, guint record, guint column);
void esp_records_set_cell (EspRecords *self, guint record, guint column, const char *text);

/* Returns: (nullable) */
const char *esp_records_get_written (const EspRecords *self, guint record);

/* An empty or very long text is not kept. */
void esp_records_set_written (EspRecords *self, guint record, const char *text, gsize length);

/* Copies a record. Its columns are matched by their titles, and added where they are new. */
void esp_records_copy (EspRecords *self, guint record, const EspRecords *other, guint other_record);
