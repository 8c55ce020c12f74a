/* The products of tiles.h for processors with AVX-512, whose vectors hold sixteen floats. A mask cuts the
 * last vector of a row short, so these take rows of any width. */
#pragma once

#include "math/kernels.h"

/* Call the others only if this is TRUE. */
gboolean esp_wide_tiles_can_run (void);

void esp_wide_tiles_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in);
void esp_wide_tiles_mix (EspRows to, EspRows factors, gsize step, EspRows rows, gsize count, gsize depth,
                         gsize width);

/* The same product as esp_wide_tiles_dot(), for @n_in up to ESP_SHORT_ROW. With short rows, adding across a
 * vector would take about as long as the multiplications, so this transposes the weights first. */
#define ESP_SHORT_ROW 128
void esp_wide_tiles_dot_short (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out,
                               gsize n_in);
