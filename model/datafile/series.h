/* Time series: each value but the first is the target of a chain of the values before it. */
#pragma once

#include "datafile/reading.h"

/* So far the reading has one tree for each row, with the row's value as its target.
 * Replaces these trees with the chains. */
gboolean esp_series_make_windows (EspReading *reading, GError **error);
