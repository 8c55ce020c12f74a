/* Works out from a file's name and its first lines what kind of file it is. */
#pragma once

#include "datafile/reading.h"

typedef struct
{
  const EspNotation *notation; /* of the whole file, if it is no table; NULL for the reading's dialect */
  char separator;              /* of a table, or 0; see rows.h */
} EspFileLayout;

/* Announces a guess in the reading's report, and sets the reading's @named and @is_unsure.
 * Fails for a file of a kind that holds no trees, such as YAML. */
gboolean esp_file_layout_find (EspFileLayout *self, EspReading *reading, GError **error);
