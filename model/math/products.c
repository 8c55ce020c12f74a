/* The three products of a matrix of weights. Each goes to the code that is fastest for its shape. */
#include <cblas.h>

#include "math/blas.h"
#include "math/narrow-rows.h"
#include "math/tiles.h"
#include "math/wide-tiles.h"

/* Up to these sizes, the products of tiles.h are faster than those of BLAS. */
#define FEW_ROWS 32
#define SMALL_MATRIX 16384
#define NARROW_OUTPUT 16
#define LONGEST_MIXED_ROW 512

/* Up to this size, the wide tiles are faster. A larger matrix no longer stays in the level 2 cache. */
#define CACHED_MATRIX 240000

/* Transposing a matrix pays from so many rows on, and only if its neurons fill much of a vector. */
#define ROWS_TO_TRANSPOSE 12
#define NEURONS_TO_TRANSPOSE 16

/* From so many narrow rows on, it pays to put several into one vector. */
#define ROWS_TO_PACK 16

static EspProducts allowed = ESP_PRODUCTS_FASTEST;

void
esp_products_restrict (EspProducts products)
{
  allowed = products;
}

static gboolean
suits_wide_tiles (const EspMatrix *self)
{
  return allowed == ESP_PRODUCTS_FASTEST && self->n_in > 0 && self->n_in <= LONGEST_MIXED_ROW
         && (gsize) self->n_out * self->n_in <= CACHED_MATRIX && esp_wide_tiles_can_run ();
}

static gboolean
suits_narrow_rows (EspRows narrow, gsize width, EspRows other, gsize count)
{
  return allowed == ESP_PRODUCTS_FASTEST && count >= ROWS_TO_PACK
         && esp_narrow_rows_fit (narrow, width, other.stride);
}

static EspRows
rows_of (const EspMatrix *self, const float *block)
{
  return (EspRows){ (float *) block + self->offset, self->n_in };
}

/* esp_tiles_mix reads down the matrix's columns, which suits the cache only if its rows are short. */
static gboolean
can_mix (const EspMatrix *self)
{
  return allowed != ESP_PRODUCTS_BLAS && self->n_in >= ESP_N_LANES && self->n_in <= LONGEST_MIXED_ROW;
}

static gboolean
is_small (const EspMatrix *self)
{
  return (gsize) self->n_out * self->n_in <= SMALL_MATRIX;
}

/* to[n_rows, n_columns] += a b, where each of the two factors may be transposed first */
static void
multiply (EspRows to, EspRows a, CBLAS_TRANSPOSE transpose_a, EspRows b, CBLAS_TRANSPOSE transpose_b,
          gsize n_rows, gsize n_columns, gsize depth)
{
  if (n_rows == 0 || n_columns == 0 || depth == 0)
    return;
  esp_blas_enter ();
  cblas_sgemm (CblasRowMajor, transpose_a, transpose_b, (int) n_rows, (int) n_columns, (int) depth, 1, a.data,
               (int) a.stride, b.data, (int) b.stride, 1, to.data, (int) to.stride);
  esp_blas_leave ();
}

void
esp_matrix_forward (const EspMatrix *self, const float *weights, EspRows inputs, EspRows outputs, gsize count)
{
  const gboolean transposes = self->n_in <= ESP_SHORT_ROW && count >= ROWS_TO_TRANSPOSE
                              && (self->n_out >= NEURONS_TO_TRANSPOSE || self->n_in <= 2 * self->n_out);

  if (suits_narrow_rows (outputs, self->n_out, inputs, count))
    esp_narrow_rows_dot (outputs, inputs, rows_of (self, weights), count, self->n_in);
  else if (suits_wide_tiles (self) && transposes)
    esp_wide_tiles_dot_short (outputs, inputs, rows_of (self, weights), count, self->n_out, self->n_in);
  else if (suits_wide_tiles (self))
    esp_wide_tiles_dot (outputs, inputs, rows_of (self, weights), count, self->n_out, self->n_in);
  else if (allowed != ESP_PRODUCTS_BLAS && self->n_in >= ESP_N_LANES
           && (count <= FEW_ROWS || self->n_out < NARROW_OUTPUT))
    esp_tiles_dot (outputs, inputs, rows_of (self, weights), count, self->n_out, self->n_in);
  else
    multiply (outputs, inputs, CblasNoTrans, rows_of (self, weights), CblasTrans, count, self->n_out,
              self->n_in);
}

void
esp_matrix_backward (const EspMatrix *self, const float *weights, EspRows deltas, EspRows input_deltas,
                     gsize count)
{
  const int n_in = (int) self->n_in, n_out = (int) self->n_out;

  if (suits_narrow_rows (input_deltas, self->n_in, deltas, count))
    esp_narrow_rows_mix (input_deltas, deltas, rows_of (self, weights), count, self->n_out);
  else if (suits_wide_tiles (self))
    esp_wide_tiles_mix (input_deltas, deltas, rows_of (self, weights), count, self->n_out, self->n_in);
  else if (can_mix (self) && (count <= FEW_ROWS || is_small (self)))
    esp_tiles_mix (input_deltas, deltas, 1, rows_of (self, weights), count, self->n_out, self->n_in);
  else if (count == 1 && n_in > 0)
    {
      esp_blas_enter ();
      cblas_sgemv (CblasRowMajor, CblasTrans, n_out, n_in, 1, weights + self->offset, n_in, deltas.data, 1, 1,
                   input_deltas.data, 1);
      esp_blas_leave ();
    }
  else
    multiply (input_deltas, deltas, CblasNoTrans, rows_of (self, weights), CblasNoTrans, count, self->n_in,
              self->n_out);
}

void
esp_matrix_gradient (const EspMatrix *self, float *gradient, EspRows deltas, EspRows inputs, gsize count)
{
  const EspRows by_neuron = { deltas.data, 1 };

  if (suits_narrow_rows (inputs, self->n_in, deltas, count))
    esp_narrow_rows_gradient (rows_of (self, gradient), deltas, inputs, count, self->n_out);
  else if (suits_wide_tiles (self))
    esp_wide_tiles_gradient (rows_of (self, gradient), deltas, inputs, count, self->n_out, self->n_in);
  else if (can_mix (self) && is_small (self))
    esp_tiles_mix (rows_of (self, gradient), by_neuron, deltas.stride, inputs, self->n_out, count,
                   self->n_in);
  else
    multiply (rows_of (self, gradient), deltas, CblasTrans, inputs, CblasNoTrans, self->n_out, self->n_in,
              count);
}
