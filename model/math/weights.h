/* All the weights of a network in one flat block. Once the block is shared, nobody changes it. */
#pragma once

#include "base/sync.h"

typedef struct
{
  EspShared shared;
  gsize count;
  float *values;
} EspWeights;

/* Zeros that begin at a cache line, so that a vector load need not touch two lines. */
float *esp_floats_new (gsize count);
void esp_floats_free (float *floats);

/* All zero. */
EspWeights *esp_weights_new (gsize count);

/* These three also accept NULL. */
EspWeights *esp_weights_copy (const EspWeights *self);
EspWeights *esp_weights_ref (const EspWeights *self);
void esp_weights_unref (EspWeights *self);

gboolean esp_weights_are_finite (const EspWeights *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspWeights, esp_weights_unref)
