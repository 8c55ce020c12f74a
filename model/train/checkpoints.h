/* Checkpoints are the weights that a run had earlier, kept for rewinding within a bound on memory. */
#pragma once

#include "train/snapshot.h"

#define ESP_MAX_CHECKPOINTS 256
#define ESP_MAX_CHECKPOINT_BYTES ((gsize) 96 << 20)

/* Immutable. */
typedef struct
{
  EspShared shared;
  double epoch; /* with the part that is done of the next */
  EspWeights *weights;
  EspTally tallies[ESP_N_SETS]; /* of the last complete epoch; zero if the run was not watched then */
  double loss;                  /* of that epoch: it tells whether this belongs to a given history */
} EspCheckpoint;

/* Both take NULL. */
EspCheckpoint *esp_checkpoint_ref (const EspCheckpoint *self);
void esp_checkpoint_unref (EspCheckpoint *self);

double esp_snapshot_count_epochs (const EspSnapshot *self);

typedef struct EspCheckpoints EspCheckpoints;

/* It keeps the first checkpoint and the last even if they are larger than @max_bytes. */
EspCheckpoints *esp_checkpoints_new (gsize max_bytes);
void esp_checkpoints_free (EspCheckpoints *self);

/* Keeps the weights of @snapshot and of the epochs that it has passed, and forgets those that are not in its
 * past. For a run that was opened from a file, it starts with the first epoch and the best one. */
void esp_checkpoints_add (EspCheckpoints *self, const EspSnapshot *snapshot);

/* For the trainer: adds the epoch that @state has just ended to @passed, which is made if it is NULL.
 * @weights are those of @state, in a copy that will not change. */
void esp_checkpoints_note_epoch (GPtrArray **passed, const EspSnapshot *state, const EspWeights *weights);

/* Returns: (transfer full): the checkpoints of @passed up to the epoch of @snapshot, which leave that list.
 */
GPtrArray *esp_checkpoints_take_passed (GPtrArray *passed, const EspSnapshot *snapshot);

guint esp_checkpoints_count (const EspCheckpoints *self);

/* Returns: (nullable): the checkpoint nearest to @epoch; NULL if that is the last, which is the present. */
const EspCheckpoint *esp_checkpoints_find (const EspCheckpoints *self, double epoch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCheckpoint, esp_checkpoint_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCheckpoints, esp_checkpoints_free)
