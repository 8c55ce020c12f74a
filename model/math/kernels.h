/* The arithmetic of training: matrix products, activations, and loops that vectorise. */
#pragma once

#include <glib.h>
#include <math.h>

/* A function with this mark is also compiled for AVX2 and AVX-512, and the best copy for the processor runs.
 * On Linux the loader picks the copy (ifunc), which happens too early for the sanitizers. On Windows and
 * macOS the build makes the copies with clone-kernels.py. Every ARM64 processor has NEON, so one copy is
 * enough. */
#if defined(__x86_64__) && defined(__GLIBC__) && !defined(__clang__) && !defined(__SANITIZE_THREAD__)        \
    && !defined(__SANITIZE_ADDRESS__)
#define ESP_VECTORISED __attribute__ ((target_clones ("arch=x86-64-v4", "arch=x86-64-v3", "default")))
#else
#define ESP_VECTORISED
#endif

#define ESP_CACHE_LINE 64 /* bytes */

typedef enum
{
  ESP_TANH,
  ESP_LOGISTIC,
  ESP_RELU,
  ESP_IDENTITY,
  ESP_SOFTMAX /* applied by the loss */
} EspActivation;

/* Rows of floats, @stride apart. */
typedef struct
{
  float *data;
  gsize stride;
} EspRows;

static inline float *
esp_row (EspRows rows, gsize row)
{
  return rows.data + row * rows.stride;
}

static inline EspRows
esp_rows_from (EspRows rows, gsize row, gsize column)
{
  return (EspRows){ esp_row (rows, row) + column, rows.stride };
}

/* Marks the helpers of an ESP_VECTORISED function, so that they are compiled into each of its copies. */
#define ESP_INLINE static inline __attribute__ ((always_inline))

/* A vector of eight floats, each of which is called a lane. A row is often no longer than that, and then a
 * call of memcpy or a general loop would cost more than the work itself. */
#define ESP_N_LANES 8
typedef float EspLanes __attribute__ ((vector_size (ESP_N_LANES * sizeof (float)), aligned (sizeof (float))));

/* Longer rows go twice as many lanes at a time, which fills a register of AVX-512. */
#define ESP_N_WIDE_LANES 16
typedef float EspWideLanes
    __attribute__ ((vector_size (ESP_N_WIDE_LANES * sizeof (float)), aligned (sizeof (float))));

ESP_INLINE void
esp_row_copy (float *to, const float *from, gsize width)
{
  if (width == ESP_N_LANES)
    {
      *(EspLanes *) to = *(const EspLanes *) from;
      return;
    }
  for (; width >= ESP_N_WIDE_LANES;
       width -= ESP_N_WIDE_LANES, to += ESP_N_WIDE_LANES, from += ESP_N_WIDE_LANES)
    *(EspWideLanes *) to = *(const EspWideLanes *) from;
  for (; width >= ESP_N_LANES; width -= ESP_N_LANES, to += ESP_N_LANES, from += ESP_N_LANES)
    *(EspLanes *) to = *(const EspLanes *) from;
  while (width-- > 0)
    to[width] = from[width];
}

/* to = a + b, where @to may be one of them */
ESP_INLINE void
esp_row_sum (float *to, const float *a, const float *b, gsize width)
{
  if (width == ESP_N_LANES)
    {
      *(EspLanes *) to = *(const EspLanes *) a + *(const EspLanes *) b;
      return;
    }
  for (; width >= ESP_N_WIDE_LANES;
       width -= ESP_N_WIDE_LANES, to += ESP_N_WIDE_LANES, a += ESP_N_WIDE_LANES, b += ESP_N_WIDE_LANES)
    *(EspWideLanes *) to = *(const EspWideLanes *) a + *(const EspWideLanes *) b;
  for (; width >= ESP_N_LANES; width -= ESP_N_LANES, to += ESP_N_LANES, a += ESP_N_LANES, b += ESP_N_LANES)
    *(EspLanes *) to = *(const EspLanes *) a + *(const EspLanes *) b;
  while (width-- > 0)
    to[width] = a[width] + b[width];
}

/* e^x = 2^n e^r with |r| <= ln(2)/2, where a polynomial is good to a float's precision. It has no branch
 * and no call, so a loop over it vectorises; NAN stays NAN. */
ESP_INLINE float
esp_exp (float x)
{
  const float rounder = 12582912.0f; /* 1.5 * 2^23: adding it leaves a whole number in the low bits */
  union
  {
    float real;
    guint32 bits;
  } power;

  x = x > 87.0f ? 87.0f : x;
  x = x < -87.0f ? -87.0f : x;
  power.real = x * 1.44269504f + rounder;

  const float n = power.real - rounder;
  const float r = (x - n * 0.693359375f) + n * 2.12194440e-4f;
  const float tail = 1.0f / 6 + r * (1.0f / 24 + r * (1.0f / 120 + r * (1.0f / 720)));

  power.bits = (power.bits + 127) << 23;
  return (1 + r * (1 + r * (0.5f + r * tail))) * power.real;
}

ESP_INLINE float
esp_logistic (float x)
{
  return 1 / (1 + esp_exp (-x));
}

ESP_INLINE float
esp_tanh (float x)
{
  return 1 - 2 / (1 + esp_exp (2 * x));
}

void esp_activate (EspActivation activation, float *values, gsize count);

/* Turns @deltas from the gradient with respect to the neurons' outputs into that with respect to their sums.
 */
void esp_activate_backward (EspActivation activation, const float *outputs, float *deltas, gsize count);

/* to += factor * from */
void esp_add (float *to, const float *from, float factor, gsize count);

/* Fills @count rows that follow each other without a gap with copies of row[width]. */
void esp_fill_rows (float *rows, const float *row, gsize count, gsize width);

/* to[width] += the sum of @count rows */
void esp_add_rows (float *to, EspRows rows, gsize count, gsize width);

/* Asks the processor to bring the rows @places into its cache. It can wait for many more rows at once here
 * than in a loop that uses them. */
void esp_fetch_rows (EspRows rows, const guint *places, gsize count);

float esp_dot (const float *a, const float *b, gsize count);
gsize esp_argmax (const float *values, gsize count);

/* A matrix of weights with one row for each neuron. It starts at @offset in the flat block of all weights. */
typedef struct
{
  gsize offset;
  guint n_out, n_in;
} EspMatrix;

/* outputs[count, n_out] += inputs[count, n_in] W^T */
void esp_matrix_forward (const EspMatrix *self, const float *weights, EspRows inputs, EspRows outputs,
                         gsize count);

/* input_deltas[count, n_in] += deltas[count, n_out] W */
void esp_matrix_backward (const EspMatrix *self, const float *weights, EspRows deltas, EspRows input_deltas,
                          gsize count);

/* dW += deltas^T inputs */
void esp_matrix_gradient (const EspMatrix *self, float *gradient, EspRows deltas, EspRows inputs,
                          gsize count);

typedef enum
{
  ESP_PRODUCTS_FASTEST,
  ESP_PRODUCTS_WITHOUT_AVX512,
  ESP_PRODUCTS_BLAS,
} EspProducts;

/* For tests and benchmarks, while no other thread computes: limits the code that the three products use. */
void esp_products_restrict (EspProducts products);

/* Saturated networks produce denormal (extremely small) numbers, on which arithmetic is very slow. Between
 * these two calls, this thread treats them as zero. Pass the result of the first call to the second. */
guint esp_kernels_enter (void);
void esp_kernels_leave (guint mode);
