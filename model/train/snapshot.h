/* A run at one moment: all that is needed to show it, to predict with it, or to go on exactly as it would
 * have. A shared snapshot is immutable. */
#pragma once

#include "net/objective.h"
#include "train/problem.h"

typedef struct
{
  EspScore scores[ESP_N_SETS]; /* the training scores are means over the epoch's batches */
  EspPhase phase;
  double seconds; /* of training alone */
} EspEpoch;

typedef enum
{
  ESP_PAUSED,
  ESP_RUNNING,
  ESP_FINISHED,
  ESP_STOPPED_EARLY,
  ESP_DIVERGED
} EspStatus;

typedef struct
{
  EspShared shared;
  EspProblem *problem;
  EspSettings *settings; /* the problem's, with the live ones as they are now */
  EspStatus status;
  char *trouble; /* why it diverged */

  EspWeights *weights;
  EspWeights *average;      /* (nullable): of the recent weights, if the setting "average" asks for it */
  gboolean changed_by_hand; /* since the last step, so the scores are not of these weights */
  EspWeights *moments[2];   /* the optimizer's; the second may be NULL */
  guint64 steps;            /* taken in this phase */
  guint phase_start;        /* the epoch after which this phase began */

  guint epoch;    /* how many are complete */
  guint position; /* trees done in the next one */
  EspTally partial;
  double partial_seconds;

  GArray *history;              /* EspEpoch; entry 0 is the net before training, once that is measured */
  EspTally tallies[ESP_N_SETS]; /* of the last complete epoch */
  EspWeights *best;             /* (nullable): of the best epoch on validation */
  guint best_epoch;

  /* (nullable) EspCheckpoint: from a trainer, the epochs that have ended since the last snapshot that was
   * taken from it. A copy does not have them. */
  GPtrArray *passed;
} EspSnapshot;

/* The start of a run. */
EspSnapshot *esp_snapshot_new (const EspProblem *problem);
EspSnapshot *esp_snapshot_copy (const EspSnapshot *self);

/* @self for one of its several targets, to show it and to predict with it, but not to train it. @selected is
 * from esp_problem_select_target(). The history keeps the scores of all targets together. */
EspSnapshot *esp_snapshot_select_target (const EspSnapshot *self, const EspProblem *selected);

EspSnapshot *esp_snapshot_ref (const EspSnapshot *self);
void esp_snapshot_unref (EspSnapshot *self);

/* Copies the live settings (those that can change in mid-run) from @settings. @self must not be shared
 * yet. */
void esp_snapshot_tune (EspSnapshot *self, const EspSettings *settings);

static inline const EspEpoch *
esp_snapshot_get_epoch (const EspSnapshot *self, guint epoch)
{
  return &g_array_index (self->history, EspEpoch, epoch);
}

/* The weights that the latest scores were measured with: the average, if there is one. */
const EspWeights *esp_snapshot_get_latest_weights (const EspSnapshot *self);

/* Those of the best epoch if there is a validation set, else the latest; and the epoch that they are from. */
const EspWeights *esp_snapshot_get_final_weights (const EspSnapshot *self);
guint esp_snapshot_get_final_epoch (const EspSnapshot *self);

/* The time that the complete epochs took, in training alone. */
double esp_snapshot_get_seconds (const EspSnapshot *self);

/* TRUE once it has reached the setting "epochs", or has nothing to learn. */
gboolean esp_snapshot_is_complete (const EspSnapshot *self);

/* FALSE if nothing in the network is trained, or if its learner has solved for the weights already. */
gboolean esp_snapshot_can_learn (const EspSnapshot *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSnapshot, esp_snapshot_unref)
