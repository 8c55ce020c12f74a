/* CSV and TSV tables whose cells hold trees, and tables that are a time series. */
#pragma once

#include "datafile/survey.h"

/* Adds a tree for each row. The rows of a series become single nodes, of which series.h makes the chains. */
gboolean esp_table_read (EspReading *reading, char separator, GError **error);
gboolean esp_table_read_list (EspReading *reading, const EspRowList *list, GError **error);

/* TRUE for the word that heads a spreadsheet's closing row, such as Total. */
gboolean esp_table_is_summary (const char *cell);
