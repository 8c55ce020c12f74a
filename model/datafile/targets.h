/* Targets as people write them: 0,5 and 1 200, NA, Yes and yes. */
#pragma once

#include "datafile/reader.h"

/* TRUE for a number in any spelling that esp_targets_tidy() understands. */
gboolean esp_target_is_number (const char *text);

/* TRUE for the marks of a missing number. */
gboolean esp_target_is_missing (const char *text);

/* One target that was typed for a tree of @dataset, in the spelling that the others have. @as_number: the
 * targets are estimated, so a word is a mistake. Returns: (transfer full): empty for no target, or NULL with
 * @error set. */
char *esp_target_read_typed (const char *text, const EspDataset *dataset, gboolean as_number, GError **error);

/* Gives the builder's targets one spelling each. @places holds where each first stands in the source.
 * @separator is the table's: a file with semicolons has decimal commas. */
gboolean esp_targets_tidy (const EspReading *reading, const GPtrArray *places, char separator,
                           GError **error);
