/* Makes, copies and shares blocks of weights. */
#include "math/weights.h"

#include <string.h>

#include "math/kernels.h"

/* g_aligned_alloc0() would write to every page, though most of a symbol table's gradient is never used. The
 * byte before the floats says where their block begins. */
float *
esp_floats_new (gsize count)
{
  guint8 *block = g_malloc0_n (count + ESP_CACHE_LINE / sizeof (float), sizeof (float));
  const guint8 gap = (guint8) (ESP_CACHE_LINE - (guintptr) block % ESP_CACHE_LINE);

  block[gap - 1] = gap;
  return (float *) (void *) (block + gap);
}

void
esp_floats_free (float *floats)
{
  guint8 *start = (guint8 *) floats;

  if (start != NULL)
    g_free (start - start[-1]);
}

EspWeights *
esp_weights_new (gsize count)
{
  EspWeights *self = g_new0 (EspWeights, 1);

  self->count = count;
  self->values = esp_floats_new (count);
  return self;
}

EspWeights *
esp_weights_copy (const EspWeights *self)
{
  if (self == NULL)
    return NULL;

  EspWeights *copy = esp_weights_new (self->count);
  memcpy (copy->values, self->values, self->count * sizeof (float));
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
  esp_floats_free (self->values);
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
