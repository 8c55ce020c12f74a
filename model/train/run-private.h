/* The inside of a run, which run.c shares with run-measure.c and the learners. */
#pragma once

#include "train/batch-runner.h"
#include "train/learner.h"

struct EspRun
{
  const EspLearner *learner;
  EspSnapshot *state;
  EspSnapshot *good; /* the state at the end of the last epoch, without its history */
  const EspProgress *halt;
  guint *order; /* of the training trees in this epoch */
  guint batch, seed;
  EspOptimizer optimizer;
  double symbol_decay;
  gboolean averages, epoch_prepared;
  EspBatchRunner *runner;
  float *codes[ESP_N_SETS]; /* (nullable): the roots' codes, kept while f does not change */
};

/* What the network should do on @set in @phase. Where f is frozen, the first call works out the codes and
 * keeps them. @decodes: whether tree targets are decoded to be counted. */
EspObjective esp_run_get_objective (EspRun *self, EspSet set, EspPhase phase, gboolean decodes);

/* Runs the network on the training trees @indices. If it @learns, the batch runner then has their gradient.
 */
const EspTally *esp_run_evaluate (EspRun *self, EspPhase phase, const guint *indices, guint count,
                                  gboolean learns);

/* The scores of @set at the end of an epoch. */
EspTally esp_run_measure_set (EspRun *self, EspSet set, EspPhase phase);

/* Returns: (nullable): why @loss shows that training has diverged, translated. */
const char *esp_run_check_loss (EspMean loss);
