/* Dropout (Srivastava et al. 2014): training sets some numbers to zero, so that no neuron can rely on
 * another. */
#pragma once

#include <glib.h>

/* Zeroes about @share of the values, and scales the rest up so that the expected value stays. Which ones are
 * zeroed depends only on @seed and their places. */
void esp_dropout (float *values, gsize count, float share, guint32 seed);
