/* Arithmetic on rows so narrow that two or more fit into one vector of AVX-512. Small codes have such rows,
 * and so have the answers for a few classes. */
#pragma once

#include "math/kernels.h"

/* TRUE if this processor can work on rows of @width floats, beside other rows that are @other_stride apart.
 * The narrow rows must follow each other without a gap. Call the functions below only if this is TRUE. */
gboolean esp_narrow_rows_fit (EspRows rows, gsize width, gsize other_stride);

/* to[count, n_out] += inputs[count, n_in] weights[n_out, n_in]^T, where @to has the narrow rows. */
void esp_narrow_rows_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_in);

/* to[count, width] += factors[count, depth] matrix[depth, width], where @to has the narrow rows. */
void esp_narrow_rows_mix (EspRows to, EspRows factors, EspRows matrix, gsize count, gsize depth);

/* to[n_out, width] += deltas[count, n_out]^T inputs[count, width], where @inputs has the narrow rows. */
void esp_narrow_rows_gradient (EspRows to, EspRows deltas, EspRows inputs, gsize count, gsize n_out);

void esp_narrow_rows_softmax (EspRows rows, gsize count);
