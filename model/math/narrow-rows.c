/* Several narrow rows share a vector. A permutation then gives each lane the value that belongs to its row.
 */
#include "math/narrow-rows.h"

#include "math/wide-tiles.h"

#ifdef __x86_64__
#include "math/avx512.h"

/* So many vectors are worked on together, which keeps the processor's multipliers busy. */
#define TILE 6

gboolean
esp_narrow_rows_fit (EspRows rows, gsize width, gsize other_stride)
{
  return rows.stride == width && width > 0 && width <= LANES / 2 && other_stride > 0 && other_stride <= LANES
         && esp_wide_tiles_can_run ();
}

/* How narrow rows lie in a vector, and the same number of other rows in two vectors. */
typedef struct
{
  gsize n_rows;
  __m512i columns; /* each lane's place in its row */
  __m512i starts;  /* where the other row that belongs to each lane begins */
} Packing;

WIDE ESP_INLINE Packing
pack (gsize width, gsize other_stride)
{
  const __m512i lanes = _mm512_setr_epi32 (0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const __m512i rows = _mm512_cvttps_epi32 (_mm512_cvtepi32_ps (lanes) / _mm512_set1_ps ((float) width));

  return (Packing){ MIN (LANES / width, 2 * LANES / other_stride),
                    _mm512_sub_epi32 (lanes, _mm512_mullo_epi32 (rows, _mm512_set1_epi32 ((int) width))),
                    _mm512_mullo_epi32 (rows, _mm512_set1_epi32 ((int) other_stride)) };
}

/* A bit for each float of @n_rows rows, in up to two vectors. The last row ends after @width floats. */
ESP_INLINE guint32
mask_rows (gsize n_rows, gsize stride, gsize width)
{
  return (guint32) ((G_GUINT64_CONSTANT (1) << ((n_rows - 1) * stride + width)) - 1);
}

typedef struct
{
  __m512 low, high;
} Pair;

WIDE ESP_INLINE Pair
load_pair (const float *values, guint32 mask)
{
  return (Pair){ _mm512_maskz_loadu_ps ((__mmask16) mask, values),
                 _mm512_maskz_loadu_ps ((__mmask16) (mask >> LANES), values + LANES) };
}

/* Returns: in each lane, the value in @column of the other row that belongs to it. */
WIDE ESP_INLINE __m512
pick_column (Pair rows, const Packing *packing, gsize column)
{
  return _mm512_permutex2var_ps (
      rows.low, _mm512_add_epi32 (packing->starts, _mm512_set1_epi32 ((int) column)), rows.high);
}

/* Works on @n_vectors vectors of @n_rows rows each. */
WIDE ESP_INLINE void
mix_tile (EspRows to, EspRows factors, const __m512 *matrix, gsize depth, const Packing *packing,
          gsize n_rows, const gsize n_vectors)
{
  const __mmask16 mask = (__mmask16) mask_rows (n_rows, to.stride, to.stride);
  __m512 sums[TILE];
  Pair loaded[TILE];

  UNROLLED for (gsize v = 0; v < n_vectors; v++)
  {
    sums[v] = _mm512_maskz_loadu_ps (mask, esp_row (to, v * n_rows));
    loaded[v] = load_pair (esp_row (factors, v * n_rows), mask_rows (n_rows, factors.stride, depth));
  }
  for (gsize d = 0; d < depth; d++)
    UNROLLED for (gsize v = 0; v < n_vectors; v++) sums[v] =
        _mm512_fmadd_ps (pick_column (loaded[v], packing, d), matrix[d], sums[v]);
  UNROLLED for (gsize v = 0; v < n_vectors; v++)
      _mm512_mask_storeu_ps (esp_row (to, v * n_rows), mask, sums[v]);
}

WIDE void
esp_narrow_rows_mix (EspRows to, EspRows factors, EspRows matrix, gsize count, gsize depth)
{
  const Packing packing = pack (to.stride, factors.stride);
  const __mmask16 one_row = (__mmask16) mask_rows (1, 0, to.stride);
  __m512 repeated[LANES];
  gsize r = 0;

  for (gsize d = 0; d < depth; d++)
    repeated[d] =
        _mm512_permutexvar_ps (packing.columns, _mm512_maskz_loadu_ps (one_row, esp_row (matrix, d)));
  for (; r + TILE * packing.n_rows <= count; r += TILE * packing.n_rows)
    mix_tile (esp_rows_from (to, r, 0), esp_rows_from (factors, r, 0), repeated, depth, &packing,
              packing.n_rows, TILE);
  for (; r < count; r += packing.n_rows)
    mix_tile (esp_rows_from (to, r, 0), esp_rows_from (factors, r, 0), repeated, depth, &packing,
              MIN (packing.n_rows, count - r), 1);
}

void
esp_narrow_rows_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_in)
{
  float block[LANES * LANES];
  const EspRows transposed = { block, LANES };

  for (gsize o = 0; o < to.stride; o++)
    for (gsize i = 0; i < n_in; i++)
      esp_row (transposed, i)[o] = esp_row (weights, o)[i];
  esp_narrow_rows_mix (to, inputs, transposed, count, n_in);
}

/* Adds the products of @n_rows rows to the @sums of the first TILE neurons. Those past @n_out are of no use.
 */
WIDE ESP_INLINE void
add_products (__m512 sums[TILE], EspRows deltas, EspRows inputs, const Packing *packing, gsize n_rows,
              gsize n_out)
{
  const Pair factors = load_pair (deltas.data, mask_rows (n_rows, deltas.stride, n_out));
  const __m512 rows =
      _mm512_maskz_loadu_ps ((__mmask16) mask_rows (n_rows, inputs.stride, inputs.stride), inputs.data);

  UNROLLED for (gsize o = 0; o < TILE; o++) sums[o] =
      _mm512_fmadd_ps (pick_column (factors, packing, o), rows, sums[o]);
}

WIDE void
esp_narrow_rows_gradient (EspRows to, EspRows deltas, EspRows inputs, gsize count, gsize n_out)
{
  const gsize width = inputs.stride;
  const Packing packing = pack (width, deltas.stride);

  for (gsize first = 0; first < n_out; first += TILE)
    {
      __m512 sums[TILE] = { 0 };
      gsize r = 0;

      for (; r + packing.n_rows < count; r += packing.n_rows)
        add_products (sums, esp_rows_from (deltas, r, first), esp_rows_from (inputs, r, 0), &packing,
                      packing.n_rows, n_out - first);
      add_products (sums, esp_rows_from (deltas, r, first), esp_rows_from (inputs, r, 0), &packing, count - r,
                    n_out - first);

      float parts[TILE][LANES];
      UNROLLED for (gsize o = 0; o < TILE; o++) _mm512_storeu_ps (parts[o], sums[o]);
      for (gsize o = first; o < MIN (first + TILE, n_out); o++)
        for (gsize part = 0; part < packing.n_rows; part++)
          esp_row_sum (esp_row (to, o), esp_row (to, o), parts[o - first] + part * width, width);
    }
}

/* Works on @n_vectors vectors of @n_rows rows each. */
WIDE ESP_INLINE void
softmax_tile (EspRows rows, const Packing *packing, gsize n_rows, const gsize n_vectors)
{
  const __mmask16 mask = (__mmask16) mask_rows (n_rows, rows.stride, rows.stride);
  __m512 values[TILE], largest[TILE], totals[TILE] = { 0 };

  UNROLLED for (gsize v = 0; v < n_vectors; v++) largest[v] = values[v] =
      _mm512_maskz_loadu_ps (mask, esp_row (rows, v * n_rows));
  for (gsize i = 0; i < rows.stride; i++)
    UNROLLED for (gsize v = 0; v < n_vectors; v++) largest[v] =
        _mm512_max_ps (pick_column ((Pair){ values[v], values[v] }, packing, i), largest[v]);
  UNROLLED for (gsize v = 0; v < n_vectors; v++)
  {
    float lanes[LANES]; /* the compiler turns the loop over them into one vector */

    _mm512_storeu_ps (lanes, values[v] - largest[v]);
    for (gsize i = 0; i < LANES; i++)
      lanes[i] = esp_exp (lanes[i]);
    values[v] = _mm512_loadu_ps (lanes);
  }
  for (gsize i = 0; i < rows.stride; i++)
    UNROLLED for (gsize v = 0; v < n_vectors; v++) totals[v] +=
        pick_column ((Pair){ values[v], values[v] }, packing, i);
  UNROLLED for (gsize v = 0; v < n_vectors; v++)
      _mm512_mask_storeu_ps (esp_row (rows, v * n_rows), mask, values[v] / totals[v]);
}

WIDE void
esp_narrow_rows_softmax (EspRows rows, gsize count)
{
  const Packing packing = pack (rows.stride, rows.stride);
  gsize r = 0;

  for (; r + TILE * packing.n_rows <= count; r += TILE * packing.n_rows)
    softmax_tile (esp_rows_from (rows, r, 0), &packing, packing.n_rows, TILE);
  for (; r < count; r += packing.n_rows)
    softmax_tile (esp_rows_from (rows, r, 0), &packing, MIN (packing.n_rows, count - r), 1);
}

#else

gboolean
esp_narrow_rows_fit (EspRows rows, gsize width, gsize other_stride)
{
  return FALSE;
}

void
esp_narrow_rows_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_in)
{
  g_assert_not_reached ();
}

void
esp_narrow_rows_mix (EspRows to, EspRows factors, EspRows matrix, gsize count, gsize depth)
{
  g_assert_not_reached ();
}

void
esp_narrow_rows_gradient (EspRows to, EspRows deltas, EspRows inputs, gsize count, gsize n_out)
{
  g_assert_not_reached ();
}

void
esp_narrow_rows_softmax (EspRows rows, gsize count)
{
  g_assert_not_reached ();
}

#endif
