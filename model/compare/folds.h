/* Cross-validation: each tree is predicted by the one of k networks that has not seen it. */
#pragma once

#include "base/progress.h"
#include "train/problem.h"

typedef struct
{
  GPtrArray *predictions; /* a text for each tree of the training file */
  char *description;      /* of the first fold's problem */
  EspCount count;
  double figure;       /* that count, over all held-out trees */
  double median_error; /* of the absolute errors; NAN if no tree has a target */
} EspFolds;

/* Trains for each fold of the setting "folds", on all cores. Fails if one of the runs diverges.
 * @progress: (nullable) */
EspFolds *esp_folds_run (const EspData *data, const EspSettings *chosen, EspProgress *progress,
                         GError **error);
void esp_folds_free (EspFolds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFolds, esp_folds_free)
