/* What a run has found, as CSV tables. Each appends to @out. */
#pragma once

#include "base/progress.h"
#include "learn/snapshot.h"

/* A row a tree of each set, from the run's final weights. They fail only if @progress is cancelled. */
gboolean esp_results_write_predictions (GString *out, const EspSnapshot *run, EspProgress *progress,
                                        GError **error);
gboolean esp_results_write_codes (GString *out, const EspSnapshot *run, EspProgress *progress,
                                  GError **error);

/* A row an epoch. */
void esp_results_write_curves (GString *out, const EspSnapshot *run);
