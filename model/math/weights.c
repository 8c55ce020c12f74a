/* Makes, copies and shares blocks of weights. */
#include "math/weights.h"

#include "math/kernels.h"

EspWeights *
esp_weights_new (gsize count)
{
  EspWeights *self = g_new0 (EspWeights, 1);

  self->count = count;
  self->values = g_new0 (float, count);
  return self;
}

EspWeights *
esp_weights_copy (const EspWeights *self)
{
  if (self == NULL)
    return NULL;

  EspWeights *copy = g_new0 (EspWeights, 1);
  copy->count = self->count;
  copy->values = g_memdup2 (self->values, self->count * sizeof (float));
  return copy;
}

EspWeights *
esp_weights_ref (const EspWeights *self)
{
  return self != NULL ? esp_shared_acquire (self) : NULL;
}

void
esp_weights_unref (EspWeights *self)
{
  if (self == NULL || !esp_shared_release (self))
    return;
  g_free (self->values);
  g_free (self);
}

ESP_VECTORISED gboolean
esp_weights_are_finite (const EspWeights *self)
{
  int finite = TRUE;

  for (gsize i = 0; i < self->count; i++)
    finite &= fabsf (self->values[i]) <= G_MAXFLOAT;
  return finite;
}
