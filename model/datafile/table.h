/* CSV and TSV tables whose cells hold trees, and tables that are a time series. */
#pragma once

#include "datafile/reader.h"

gboolean esp_table_read (const EspReading *reading, char separator, GError **error);

/* TRUE for the word that heads a spreadsheet's closing row, such as Total. */
gboolean esp_table_is_summary (const char *cell);
