/* Starting vectors for symbols, in the text format of GloVe and word2vec: a word and its numbers a line. */
#pragma once

#include "base/progress.h"
#include "tree/dataset.h"

/* Keeps only the words that are symbols of @wanted, or their lower-case spellings, so the file may be larger
 * than memory. @progress: (nullable). Fails if the file has none of them.
 * Returns: (transfer full): one leaf a word, as EspData.vectors wants it. */
EspDataset *esp_vectors_read_file (const char *path, const EspDataset *wanted, EspProgress *progress,
                                   GError **error);

/* How many symbols of @dataset get a vector from @vectors. */
guint esp_vectors_count_covered (const EspDataset *vectors, const EspDataset *dataset);
