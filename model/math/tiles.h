/* Products of small matrices, computed in place. BLAS first copies its operands into an order that suits it.
 * Near the roots of a batch a level has few nodes, and there that copy costs more than the product. */
#pragma once

#include "math/kernels.h"

/* to[count, n_out] += inputs[count, n_in] weights[n_out, n_in]^T, for @n_in of at least ESP_N_LANES */
void esp_tiles_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in);

/* to[count, width] += factors[count, depth] rows[depth, width], for @width of at least ESP_N_LANES.
 * The factors of one row lie @step floats apart, so they may also come from a transposed matrix. */
void esp_tiles_mix (EspRows to, EspRows factors, gsize step, EspRows rows, gsize count, gsize depth,
                    gsize width);
