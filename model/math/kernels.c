/* Activations and sums over rows, and the choice between our own matrix products and those of BLAS. */
#include "math/kernels.h"

#include <cblas.h>
#include <string.h>

#include "math/blas.h"
#include "math/tiles.h"

/* Rows up to this many floats count as narrow. */
#define NARROW 16

/* Up to these sizes, the products of tiles.h are faster than those of BLAS. */
#define FEW_ROWS 32
#define SMALL_MATRIX 16384
#define LONGEST_MIXED_ROW 512

ESP_VECTORISED void
esp_activate (EspActivation activation, float *values, gsize count)
{
  if (activation == ESP_TANH)
    for (gsize i = 0; i < count; i++)
      values[i] = esp_tanh (values[i]);
  else if (activation == ESP_LOGISTIC)
    for (gsize i = 0; i < count; i++)
      values[i] = esp_logistic (values[i]);
  else if (activation == ESP_RELU)
    for (gsize i = 0; i < count; i++)
      values[i] = values[i] < 0 ? 0 : values[i];
}

ESP_VECTORISED void
esp_activate_backward (EspActivation activation, const float *restrict outputs, float *restrict deltas,
                       gsize count)
{
  if (activation == ESP_TANH)
    for (gsize i = 0; i < count; i++)
      deltas[i] *= 1 - outputs[i] * outputs[i];
  else if (activation == ESP_LOGISTIC)
    for (gsize i = 0; i < count; i++)
      deltas[i] *= outputs[i] * (1 - outputs[i]);
  else if (activation == ESP_RELU)
    for (gsize i = 0; i < count; i++)
      deltas[i] = outputs[i] > 0 ? deltas[i] : 0;
}

ESP_VECTORISED void
esp_add (float *restrict to, const float *restrict from, float factor, gsize count)
{
  for (gsize i = 0; i < count; i++)
    to[i] += factor * from[i];
}

/* Each copy doubles the number of filled rows, so even narrow rows need few calls of memcpy. */
void
esp_fill_rows (float *rows, const float *row, gsize count, gsize width)
{
  memcpy (rows, row, MIN (count, 1) * width * sizeof (float));
  for (gsize done = 1; done < count; done *= 2)
    memcpy (rows + done * width, rows, MIN (done, count - done) * width * sizeof (float));
}

/* Narrow rows are added several at a time, as one row that fills whole vectors. */
ESP_VECTORISED void
esp_add_rows (float *to, EspRows rows, gsize count, gsize width)
{
  gsize r = 0;

  if (width == rows.stride && width <= NARROW)
    {
      float sums[ESP_N_LANES * NARROW] = { 0 };

      for (; r + ESP_N_LANES <= count; r += ESP_N_LANES)
        esp_row_sum (sums, sums, esp_row (rows, r), ESP_N_LANES * width);
      for (gsize lane = 0; lane < ESP_N_LANES; lane++)
        esp_row_sum (to, to, sums + lane * width, width);
    }
  for (; r < count; r++)
    esp_row_sum (to, to, esp_row (rows, r), width);
}

float
esp_dot (const float *a, const float *b, gsize count)
{
  return cblas_sdot ((int) count, a, 1, b, 1);
}

gsize
esp_argmax (const float *values, gsize count)
{
  gsize best = 0;

  for (gsize i = 1; i < count; i++)
    best = values[i] > values[best] ? i : best;
  return best;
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
  return self->n_in >= ESP_N_LANES && self->n_in <= LONGEST_MIXED_ROW;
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
  if (self->n_in >= ESP_N_LANES && (count <= FEW_ROWS || self->n_out < NARROW))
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

  if (can_mix (self) && (count <= FEW_ROWS || is_small (self)))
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
  if (can_mix (self) && is_small (self))
    esp_tiles_mix (rows_of (self, gradient), (EspRows){ deltas.data, 1 }, deltas.stride, inputs, self->n_out,
                   count, self->n_in);
  else
    multiply (rows_of (self, gradient), deltas, CblasTrans, inputs, CblasNoTrans, self->n_out, self->n_in,
              count);
}

/* The processor's register of floating-point settings, and the bits in it that make denormal numbers zero. */
#if defined(__SSE__)
#define FLUSH_DENORMALS 0x8040u
#define READ_MODE(mode) ((mode) = __builtin_ia32_stmxcsr ())
#define WRITE_MODE(mode) __builtin_ia32_ldmxcsr (mode)
#elif defined(__aarch64__)
#define FLUSH_DENORMALS (1u << 24)
#define READ_MODE(mode) __asm__ volatile("mrs %0, fpcr" : "=r"(mode))
#define WRITE_MODE(mode) __asm__ volatile("msr fpcr, %0" : : "r"((guint64) (mode)) : "memory")
#else
#define FLUSH_DENORMALS 0u
#define READ_MODE(mode) ((mode) = 0)
#define WRITE_MODE(mode) ((void) (mode))
#endif

guint
esp_kernels_enter (void)
{
  guint64 mode;

  READ_MODE (mode);
  WRITE_MODE ((guint) mode | FLUSH_DENORMALS);
  return (guint) mode;
}

void
esp_kernels_leave (guint mode)
{
  WRITE_MODE (mode);
}
