/* Writes a data set in any format that can hold its trees. */
#pragma once

#include "notation/notation.h"

typedef struct
{
  const char *name; /* for --as, and for --format to read it back */
  const char *extension;
  const char *needs; /* (nullable) untranslated: what it cannot hold */
  enum
  {
    ESP_KEEPS_NO_TARGET,
    ESP_KEEPS_ROOT_TARGET,
    ESP_KEEPS_EVERY_TARGET,
  } keeps;
  char separator; /* of a table of terms, or 0 */
  void (*write) (GString *out, const EspTree *tree);
} EspWriter;

/* Ends with a NULL name. */
extern const EspWriter esp_writers[];

/* Returns: (nullable): a usage error lists the formats. */
const EspWriter *esp_writer_find (const char *name, GError **error);

/* Returns: translated. */
const char *esp_writer_get_title (const EspWriter *self);

/* Appends @tree in a notation that is no table. Returns FALSE if that would not read back as @tree. */
gboolean esp_writer_write_tree (const EspWriter *self, GString *out, const EspTree *tree,
                                gboolean numeric_targets);

/* Appends a line a tree. Fails, naming the tree, if one would not read back as it is. */
gboolean esp_writer_write (const EspWriter *self, GString *out, const EspDataset *dataset, GError **error);

/* Returns: (nullable): a sentence that says which of @dataset's targets the format has no place for. */
const char *esp_writer_describe_loss (const EspWriter *self, const EspDataset *dataset);
