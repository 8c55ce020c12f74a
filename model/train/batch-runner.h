/* Cuts a batch into shares, and lets threads work on them. The shares depend only on the problem and are
 * added up in a fixed order, so a run gives the same weights with any number of threads. */
#pragma once

#include "base/progress.h"
#include "train/optimizer.h"
#include "train/problem.h"

typedef struct EspBatchRunner EspBatchRunner;

typedef guint (*EspEvaluate) (const EspObjective *objective, EspPass *pass, const guint *indices, guint count,
                              EspTally *tally);

typedef struct
{
  EspEvaluate evaluate;
  EspObjective objective;
  const EspWeights *weights;
  const guint *indices;
  guint count;
  gboolean learns; /* adds to the gradient */
} EspWork;

/* Reads the settings "shares" and "threads". @problem must outlive it. @halt: (nullable): cuts its work
 * short. */
EspBatchRunner *esp_batch_runner_new (const EspProblem *problem, guint batch, const EspProgress *halt);
void esp_batch_runner_free (EspBatchRunner *self);

/* Returns: the tally, which lasts until the next call. */
const EspTally *esp_batch_runner_run (EspBatchRunner *self, const EspWork *work);

EspGradients esp_batch_runner_get_gradient (EspBatchRunner *self);
