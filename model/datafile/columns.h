/* Works out from a table's first rows where its data begin, and what each column holds. */
#pragma once

#include "datafile/reader.h"
#include "datafile/rows.h"

#define ESP_MAX_TREE_COLUMNS 64

typedef struct
{
  const char *body; /* where the data begin in the source */
  guint width;

  guint n_trees; /* 0 for a time series */
  guint trees[ESP_MAX_TREE_COLUMNS];
  const EspNotation *notations[ESP_MAX_TREE_COLUMNS];

  guint target;                       /* or ESP_NONE */
  const EspNotation *target_notation; /* (nullable): the targets are trees */
  guint time;                         /* a series' column of times, or ESP_NONE */
} EspColumns;

gboolean esp_columns_find (EspColumns *self, const EspReading *reading, char separator, GError **error);

/* TRUE if @sample, which has no separator, is a table all the same: under a header, or a column of numbers.
 */
gboolean esp_columns_begin_table (const char *sample);
