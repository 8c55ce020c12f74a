/* Random numbers that a seed determines, the same on every system. */
#pragma once

#include <glib.h>

/* One seed gives each purpose a stream of its own, so that no draw depends on earlier work. */
typedef enum
{
  ESP_STREAM_WEIGHTS,
  ESP_STREAM_SPLIT,
  ESP_STREAM_ORDER,
  ESP_STREAM_EXAMPLES
} EspStream;

GRand *esp_random_new (guint seed, EspStream stream, guint round);

/* A whole number from @low to @high, both included. */
guint esp_random_between (GRand *random, guint low, guint high);

void esp_random_shuffle (GRand *random, guint *items, guint count);
