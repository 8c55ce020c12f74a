/* Files that are no tables but have records with named parts, such as JSON Lines, SDF and CoNLL-U, are first
 * turned into a list of rows. From there on they are read like tables. */
#pragma once

#include "datafile/reading.h"
#include "datafile/rows.h"

typedef struct
{
  const EspNotation *notation;       /* (nullable): its cells are known to be trees in this notation */
  gboolean has_strings, has_numbers; /* in JSON */
  gboolean is_target;                /* the file says so */
} EspListColumn;

/* Pushes the tree of @row, with its labels from one column and its nodes' targets from another, or from
 * ESP_NONE. On failure it sets @mistake. */
typedef gboolean (*EspRowReader) (EspReading *reading, const EspRow *row, guint label_column,
                                  guint target_column, const char **mistake, GError **error);

typedef struct
{
  EspNames *titles;
  GArray *columns; /* EspListColumn, for each title */
  GArray *rows;    /* EspRow */
  gsize n_cells;

  guint tree_column;            /* the one that holds the trees unless the user says otherwise, or ESP_NONE */
  gboolean needs_titled_target; /* only a title such as "target" or "label" makes a column the target */

  /* The first @n_node_columns columns have a value for each node, and @read_row reads the trees. */
  guint n_node_columns;
  EspRowReader read_row;
} EspRowList;

EspRowList *esp_row_list_new (void);
void esp_row_list_free (EspRowList *self);

/* Returns: the number of the column with this title, which is added if it is new; ESP_NONE past the limit. */
guint esp_row_list_add_column (EspRowList *self, const char *title);
EspListColumn *esp_row_list_get_column (const EspRowList *self, guint column);

/* Begins a row that stands between @start and @end in the source. Fails past the limit on cells. */
gboolean esp_row_list_add_row (EspRowList *self, const EspReading *reading, const char *start,
                               const char *end, GError **error);

/* These change the last row. They take @text, which is (nullable), and @fault. */
void esp_row_list_take_cell (EspRowList *self, guint column, char *text);
void esp_row_list_take_fault (EspRowList *self, GError *fault, const char *mistake);

/* TRUE once there are enough rows for a preview, or once a row is broken and bad rows are not skipped. */
gboolean esp_row_list_is_complete (const EspRowList *self, const EspReading *reading);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRowList, esp_row_list_free)
