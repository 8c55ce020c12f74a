/* Saves a bench from repeating slow work, such as training, when a slider moves or a project is opened again.
 *
 * An outcome keeps the numbers that such work produced. Each list is stored under a key that is a checksum of
 * everything it depends on, so a later run finds it only if it would compute the same numbers. */
#pragma once

#include "lab/bench.h"

/* Returns: (transfer full): the key for @part of a bench's work, which depends on all settings and texts but
 * the @ignored ones. @ignored ends with NULL. */
char *esp_memory_key_for_settings (const EspBenchInput *input, const char *part, const char *const *ignored);

/* Returns: (transfer full): the key for work that depends on @text and on @trees with their targets. */
char *esp_memory_key_for_trees (const char *text, const EspDataset *trees);

/* Fills @values from the earlier outcome. Returns: FALSE if it has not kept @count numbers under @key. */
gboolean esp_memory_recall (const EspBenchInput *input, const char *key, double *values, gsize count);

/* Keeps @values in the new outcome. Only the thread that runs the bench may call it. */
void esp_memory_keep (const EspBenchInput *input, const char *key, const double *values, gsize count);
