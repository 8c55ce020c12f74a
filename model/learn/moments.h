/* The past of a run, for rewinding: its weights at some moments, within a bound on memory. */
#pragma once

#include "learn/snapshot.h"

#define ESP_MAX_MOMENTS 256
#define ESP_MAX_MOMENT_BYTES ((gsize) 96 << 20)

/* Immutable. */
typedef struct
{
  EspShared shared;
  double epoch; /* with the part that is done of the next */
  EspWeights *weights;
  EspTally tallies[ESP_N_SETS]; /* of the last complete epoch; zero if the run was not watched then */
  double loss;                  /* of that epoch, by which a history knows its own moments */
} EspMoment;

/* Both take NULL. */
EspMoment *esp_moment_ref (const EspMoment *self);
void esp_moment_unref (EspMoment *self);

double esp_snapshot_count_epochs (const EspSnapshot *self);

typedef struct EspMoments EspMoments;

/* It keeps the first moment and the last even if they are larger than @max_bytes. */
EspMoments *esp_moments_new (gsize max_bytes);
void esp_moments_free (EspMoments *self);

/* Keeps @snapshot's weights, and forgets what is not in its past. When it is full, a moment goes that lies
 * close to others; early ones stay denser, since most is learned then. Of a run that is first seen under way,
 * the start and the best epoch are known too. */
void esp_moments_add (EspMoments *self, const EspSnapshot *snapshot);

guint esp_moments_count (const EspMoments *self);

/* Returns: (nullable): the moment nearest to @epoch; NULL if that is the last, which is the present. */
const EspMoment *esp_moments_find (const EspMoments *self, double epoch);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspMoment, esp_moment_unref)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspMoments, esp_moments_free)
