/* The rows and cells of a CSV or TSV text. */
#pragma once

#include "datafile/source.h"

/* These stand in for a separator where spaces part the cells, although a cell may have spaces in it. */
#define ESP_SPLIT_FIRST_WORD '\1'  /* the first word, and the rest */
#define ESP_SPLIT_LAST_WORD '\2'   /* all but the last word, and that */
#define ESP_SPLIT_OUTER_WORDS '\3' /* the first word, what is between, and the last word */
#define ESP_SPLIT_WORDS '\4'       /* every word */

typedef struct
{
  const char *start, *end; /* in the source */
  GPtrArray *cells;        /* trimmed texts, up to the last that is not empty */
  const GError *fault;     /* (nullable): why the row cannot be split into cells */
  const char *mistake;     /* where that fault is */
} EspRow;

/* Returns FALSE to stop. */
typedef gboolean (*EspRowFunc) (const EspRow *row, gpointer data, GError **error);

/* Calls @func for each row from @start on that is neither empty nor a comment. @width is the number of titles
 * in the header, or 0. */
gboolean esp_rows_foreach (const EspSource *source, const char *start, char separator, guint width,
                           EspRowFunc func, gpointer data, GError **error);

/* The tab, semicolon or comma that stands outside brackets in most lines of @sample, or 0. */
char esp_rows_find_separator (const char *sample);

/* The empty text past the row's end. */
const char *esp_row_get (const EspRow *self, guint column);

/* Where a cell's text stands in the source, as nearly as quoting allows. */
const char *esp_row_find (const EspRow *self, guint column);
