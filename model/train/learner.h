/* The ways in which a network learns. A learner says which phase a run is in, and takes one step. Each is an
 * EspLearner in a file learner-*.c, a value of EspLearning, and one line in the table of learner.c. */
#pragma once

#include "train/run.h"

typedef struct
{
  /* Untranslated, for the table that compares models: what the codes are fitted to, and what is trained. */
  const char *encoding_words, *training_words;

  /* It needs one step on all training trees, so batches, rates and epochs do not apply. */
  gboolean solves_at_once;

  /* The phase of the next step. */
  EspPhase (*get_phase) (const EspSnapshot *state);

  /* Changes the weights of @run to suit the training trees @indices, and sets @tally to their scores.
   * Returns: FALSE if the run has diverged, with the cause in @trouble; or if it was cancelled, and then
   * nothing has changed. */
  gboolean (*step) (EspRun *run, EspPhase phase, const guint *indices, guint count, EspTally *tally,
                    const char **trouble);
} EspLearner;

const EspLearner *esp_learner_of (const EspFamily *family);
