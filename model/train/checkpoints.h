/* The past of a run, for rewinding: its weights at some checkpoints, within a bound on memory. */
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
  double loss;                  /* of that epoch, by which a history knows its own checkpoints */
} EspCheckpoint;

/* Both take NULL. */
EspCheckpoint *esp_checkpoint_ref (const EspCheckpoint *self);
void esp_checkpoint_unref (EspCheckpoint *self);

double esp_snapshot_count_epochs (const EspSnapshot *self);

typedef struct EspCheckpoints EspCheckpoints;

/* It keeps the first checkpoint and the last even if they are larger than @max_bytes. */
EspCheckpoints *esp_checkpoints_new (gsize max_bytes);
void esp_checkpoints_free (EspCheckpoints *self);

/* Keeps @snapshot's weights, and forgets what is not in its past. When it is full, a checkpoint goes that
 * lies close to others; early ones stay denser, since most is learned then. Of a run that is first seen under
 * way, the start and the best epoch are known too. */
void esp_checkpoints_add (EspCheckpoints *self, const EspSnapshot *snapshot);

guint esp_checkpoints_count (const EspCheckpoints *self);

/* Returns: (nullable): the checkpoint nearest to @epoch; NULL if that is the last, which is the present. */
const EspCheckpoint *esp_checkpoints_find (const EspCheckpoints *self, double epoch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCheckpoint, esp_checkpoint_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCheckpoints, esp_checkpoints_free)
