/* The last step of reading: the trees get their targets from the cells of their rows. */
#pragma once

#include "datafile/reading.h"

#define ESP_MAX_TARGET_COLUMNS 1024u

/* Takes the targets from the columns that are marked as such. If there are none, it tidies the targets that
 * the nodes already have. Rows with bad targets may be left out, which replaces the reading's builder. */
gboolean esp_target_columns_apply (EspReading *reading, GError **error);
