/* Draws random numbers from streams that a seed determines. */
#include "base/random.h"

GRand *
esp_random_new (guint seed, EspStream stream, guint round)
{
  const guint32 words[] = { seed, stream, round };

  return g_rand_new_with_seed_array (words, G_N_ELEMENTS (words));
}

guint
esp_random_between (GRand *random, guint low, guint high)
{
  return (guint) g_rand_int_range (random, (gint32) low, (gint32) high + 1);
}

void
esp_random_shuffle (GRand *random, guint *items, guint count)
{
  for (guint i = count; i > 1; i--)
    {
      const guint j = esp_random_between (random, 0, i - 1);
      const guint item = items[j];

      items[j] = items[i - 1];
      items[i - 1] = item;
    }
}
