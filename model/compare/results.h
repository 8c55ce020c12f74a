/* What a run has found, as CSV tables. Each appends to @out. */
#pragma once

#include "base/progress.h"
#include "train/snapshot.h"

typedef enum
{
  ESP_RESULTS_PREDICTIONS,
  ESP_RESULTS_CODES,
  ESP_RESULTS_CURVES,
  ESP_N_RESULTS
} EspResults;

/* "predictions", "codes" and "curves"; ends with NULL. */
extern const char *const esp_results_names[ESP_N_RESULTS + 1];

/* One of the three below. */
gboolean esp_results_write (GString *out, EspResults which, const EspSnapshot *run, EspProgress *progress,
                            GError **error);

/* One row for each tree of each set, from the run's final weights. They fail only if @progress is
 * cancelled. */
gboolean esp_results_write_predictions (GString *out, const EspSnapshot *run, EspProgress *progress,
                                        GError **error);
gboolean esp_results_write_codes (GString *out, const EspSnapshot *run, EspProgress *progress,
                                  GError **error);

/* A row an epoch. */
void esp_results_write_curves (GString *out, const EspSnapshot *run);
