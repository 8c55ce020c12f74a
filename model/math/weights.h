/* All the weights of a network in one flat block. Once the block is shared, nobody changes it. */
#pragma once

#include "base/sync.h"

typedef struct
{
  EspShared shared;
  gsize count;
  float *values;
} EspWeights;

/* All zero. */
EspWeights *esp_weights_new (gsize count);

/* These three also accept NULL. */
EspWeights *esp_weights_copy (const EspWeights *self);
EspWeights *esp_weights_ref (const EspWeights *self);
void esp_weights_unref (EspWeights *self);

gboolean esp_weights_are_finite (const EspWeights *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspWeights, esp_weights_unref)
