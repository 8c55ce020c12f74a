/* Training, a batch at a time, in the caller's thread. The window and the command line both drive this, so
 * they give the same weights. */
#pragma once

#include "base/progress.h"
#include "train/snapshot.h"

typedef struct EspRun EspRun;

typedef enum
{
  ESP_STEP_BATCH,
  ESP_STEP_EPOCH,     /* the history has grown; the very first step only measures the untrained net */
  ESP_STEP_STAGNANT,  /* the same, and validation has not improved for "patience" epochs */
  ESP_STEP_DIVERGED,  /* the state is back at the last good epoch, and says why */
  ESP_STEP_CANCELLED, /* only a snapshot may still be taken; a new run can go on from it */
} EspStep;

/* Goes on from @start. @halt: (nullable): cancelling it ends even a long step promptly. */
EspRun *esp_run_new (const EspSnapshot *start, const EspProgress *halt);
void esp_run_free (EspRun *self);

EspStep esp_run_step (EspRun *self);

/* Copies the live settings (those that can change in mid-run) from @settings. */
void esp_run_tune (EspRun *self, const EspSettings *settings);

/* The state itself, which the next step changes. */
const EspSnapshot *esp_run_peek (const EspRun *self);

/* The weights at the end of the last epoch, in a copy that no step changes. */
const EspWeights *esp_run_get_epoch_weights (const EspRun *self);

/* Returns: (transfer full): a copy of the state. */
EspSnapshot *esp_run_snapshot (const EspRun *self, EspStatus status);

/* Measures each set with the weights that @run predicts with. Returns: FALSE if it was cancelled. */
gboolean esp_run_measure (const EspSnapshot *run, const EspProgress *halt, EspTally tallies[ESP_N_SETS]);

/* Called after each epoch, the untrained one included. */
typedef void (*EspEpochFunc) (const EspSnapshot *state, gpointer data);

/* Trains from @start to the end. Returns: (transfer full): the last state, or NULL if it was cancelled. */
EspSnapshot *esp_run_to_end (const EspSnapshot *start, const EspProgress *halt, EspEpochFunc func,
                             gpointer data);

/* The same, but if it is cancelled it returns the state that it has reached, as ESP_PAUSED. */
EspSnapshot *esp_run_until_stopped (const EspSnapshot *start, const EspProgress *halt, EspEpochFunc func,
                                    gpointer data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRun, esp_run_free)
