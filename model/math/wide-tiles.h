/* The products of tiles.h for processors with AVX-512, whose vectors hold sixteen floats. A mask cuts the
 * last vector of a row short, so these take rows of any width. */
#pragma once

#include "math/kernels.h"

/* Call the others only if this is TRUE. */
gboolean esp_wide_tiles_can_run (void);

/* to[count, n_out] += inputs[count, n_in] weights[n_out, n_in]^T */
void esp_wide_tiles_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in);

/* to[count, width] += factors[count, depth] rows[depth, width] */
void esp_wide_tiles_mix (EspRows to, EspRows factors, EspRows rows, gsize count, gsize depth, gsize width);

/* to[n_out, n_in] += deltas[count, n_out]^T inputs[count, n_in] */
void esp_wide_tiles_gradient (EspRows to, EspRows deltas, EspRows inputs, gsize count, gsize n_out,
                              gsize n_in);

/* The same product as esp_wide_tiles_dot(), for @n_in up to ESP_SHORT_ROW. With short rows, adding across a
 * vector would take about as long as the multiplications, so this transposes the weights first. */
#define ESP_SHORT_ROW 128
void esp_wide_tiles_dot_short (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out,
                               gsize n_in);
