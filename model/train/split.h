/* Which trees are trained on, and which are held out. */
#pragma once

#include "train/problem.h"

typedef struct
{
  guint *indices[ESP_N_SETS]; /* into the first data set, rising */
  guint counts[ESP_N_SETS];
} EspSplitting;

/* Reads split, split-seed, hold-valid, hold-test, folds, fold, group-column and split-column. A set that has
 * a file is not held out. */
gboolean esp_split (EspSplitting *self, const EspData *data, const EspSettings *settings, GError **error);
void esp_splitting_clear (EspSplitting *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspSplitting, esp_splitting_clear)
