/* Activations, and sums over rows. */
#include "math/kernels.h"

#include <cblas.h>
#include <string.h>

/* Rows up to this many floats count as narrow. */
#define NARROW 16

/* This many rows are added at a time, so that they stay in the cache for all columns. */
#define BLOCK_OF_ROWS 16

#define FETCHED_FLOATS 64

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

/* Goes down the rows once for each vector of columns, so that the sum stays in a register. */
ESP_INLINE void
add_columns (float *to, EspRows rows, gsize count, gsize width)
{
  gsize i = 0;

  for (; i + ESP_N_WIDE_LANES <= width; i += ESP_N_WIDE_LANES)
    {
      EspWideLanes sum = *(EspWideLanes *) (to + i);

      for (gsize r = 0; r < count; r++)
        sum += *(const EspWideLanes *) (esp_row (rows, r) + i);
      *(EspWideLanes *) (to + i) = sum;
    }
  for (; i < width; i++)
    {
      float sum = to[i];

      for (gsize r = 0; r < count; r++)
        sum += esp_row (rows, r)[i];
      to[i] = sum;
    }
}

/* Narrow rows are added several at a time, as one row that fills whole vectors. */
ESP_VECTORISED void
esp_add_rows (float *to, EspRows rows, gsize count, gsize width)
{
  gsize r = 0;

  if (width == rows.stride && width <= NARROW && count >= ESP_N_WIDE_LANES)
    {
      float sums[ESP_N_WIDE_LANES * NARROW];

      memset (sums, 0, ESP_N_WIDE_LANES * width * sizeof (float));
      add_columns (sums, (EspRows){ rows.data, ESP_N_WIDE_LANES * width }, count / ESP_N_WIDE_LANES,
                   ESP_N_WIDE_LANES * width);
      add_columns (to, (EspRows){ sums, width }, ESP_N_WIDE_LANES, width);
      r = count - count % ESP_N_WIDE_LANES;
    }
  for (; r < count; r += BLOCK_OF_ROWS)
    add_columns (to, esp_rows_from (rows, r, 0), MIN (BLOCK_OF_ROWS, count - r), width);
}

/* The processor fetches the rest of a long row by itself. */
void
esp_fetch_rows (EspRows rows, const guint *places, gsize count)
{
  for (gsize column = 0; column < MIN (rows.stride, FETCHED_FLOATS);
       column += ESP_CACHE_LINE / sizeof (float))
    for (gsize r = 0; r < count; r++)
      __builtin_prefetch (esp_row (rows, places[r]) + column);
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
