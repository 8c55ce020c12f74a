/* Keeps a trained network when a validation or test file is added, replaced or removed, and when trees get
 * other targets. */
#pragma once

#include "base/progress.h"
#include "train/snapshot.h"

/* TRUE if @run has learned something, and @data has the same starting vectors and the same trees in its
 * training file, whatever their targets. */
gboolean esp_carry_over_applies (const EspSnapshot *run, const EspData *data);

/* When a set loses its file, the split would hold out trees for it that the network has been trained on. This
 * changes @settings so that it holds out none. */
void esp_carry_over_keep_split (EspSettings *settings, const EspData *before, const EspData *after);

/* Returns: (transfer full) (nullable): @run on @data, measured on the sets that have changed. NULL if it was
 * cancelled, or if @data needs another network: trees that are no longer held out may bring new symbols. */
EspSnapshot *esp_carry_over (const EspSnapshot *run, const EspData *data, const EspProgress *progress);
