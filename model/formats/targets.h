/* Targets as people write them: 0,5 and 1 200, NA, Yes and yes. */
#pragma once

#include "formats/reader.h"

/* TRUE for a number in any spelling that esp_targets_tidy() understands. */
gboolean esp_target_is_number (const char *text);

/* TRUE for the marks of a missing number. */
gboolean esp_target_is_missing (const char *text);

/* Gives the builder's targets one spelling each. @places holds where each first stands in the source.
 * @separator is the table's: a file with semicolons has decimal commas. */
gboolean esp_targets_tidy (const EspReading *reading, const GPtrArray *places, char separator,
                           GError **error);
