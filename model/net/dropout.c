/* Dropout without a stored mask: a hash of each place decides, so the backward pass can find the mask again.
 */
#include "net/dropout.h"

#include "math/kernels.h"

ESP_INLINE guint32
stir (guint32 x)
{
  x = (x ^ x >> 16) * 0x7feb352dU;
  return (x ^ x >> 15) * 0x846ca68bU;
}

ESP_VECTORISED static void
drop (float *values, guint count, int limit, float scale, guint32 start)
{
  for (guint i = 0; i < count; i++)
    values[i] *= (int) (stir (start + i) >> 1) < limit ? 0 : scale;
}

void
esp_dropout (float *values, gsize count, float share, guint32 seed)
{
  drop (values, (guint) count, (int) ((double) share * G_MAXINT32), 1 / (1 - share), stir (seed));
}
