/* The threads of one run, each with a pass of its own. Each takes a fixed share of the trees, and the shares
 * are added in a fixed order, so timing changes no sum. */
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

/* As many as the setting "threads". @problem must outlive them. @halt: (nullable): cuts their work short. */
EspBatchRunner *esp_batch_runner_new (const EspProblem *problem, guint batch, const EspProgress *halt);
void esp_batch_runner_free (EspBatchRunner *self);

/* Returns: the tally, which lasts until the next call. */
const EspTally *esp_batch_runner_run (EspBatchRunner *self, const EspWork *work);

EspGradients esp_batch_runner_get_gradient (EspBatchRunner *self);
