/* Matrix products in tiles of up to 24 of AVX-512's 32 registers. The helpers take a tile's shape as
 * constants, so that their loops unroll. */
#include "math/wide-tiles.h"

#ifdef __x86_64__
#include "math/avx512.h"

#define ALL_LANES 0xffff

#define DOT_ROWS 6
#define DOT_OUTS 4
#define MIX_ROWS 8
#define MIX_VECTORS 4

/* This many rows are taken at a time, so that they stay in the cache for all tiles. */
#define DOT_BLOCK 24
#define MIX_DEPTH 96

gboolean
esp_wide_tiles_can_run (void)
{
  return __builtin_cpu_supports ("avx512f") && __builtin_cpu_supports ("avx512vl");
}

/* The lanes of a row's last vector that are inside the row. */
ESP_INLINE __mmask16
mask_last (gsize width)
{
  return (__mmask16) (ALL_LANES >> (LANES - 1 - (width - 1) % LANES));
}

/* Returns: in each of four lanes, the sum over all lanes of one of the @sums. */
WIDE ESP_INLINE __m128
add_across (const __m512 sums[DOT_OUTS])
{
  const __m512 first = _mm512_unpacklo_ps (sums[0], sums[1]) + _mm512_unpackhi_ps (sums[0], sums[1]);
  const __m512 second = _mm512_unpacklo_ps (sums[2], sums[3]) + _mm512_unpackhi_ps (sums[2], sums[3]);
  const __m512 quarters = _mm512_shuffle_ps (first, second, 0x44) + _mm512_shuffle_ps (first, second, 0xee);
  const __m256 halves = _mm512_castps512_ps256 (quarters)
                        + _mm512_castps512_ps256 (_mm512_shuffle_f32x4 (quarters, quarters, 0xee));

  return _mm256_castps256_ps128 (halves) + _mm256_extractf128_ps (halves, 1);
}

WIDE ESP_INLINE void
dot_step (__m512 sums[DOT_ROWS][DOT_OUTS], EspRows inputs, EspRows weights, gsize i, __mmask16 mask,
          const gsize n_rows, const gsize n_outs)
{
  __m512 loaded[DOT_OUTS];

  UNROLLED for (gsize o = 0; o < n_outs; o++) loaded[o] =
      _mm512_maskz_loadu_ps (mask, esp_row (weights, o) + i);
  UNROLLED for (gsize r = 0; r < n_rows; r++)
  {
    const __m512 input = _mm512_maskz_loadu_ps (mask, esp_row (inputs, r) + i);

    UNROLLED for (gsize o = 0; o < n_outs; o++) sums[r][o] = _mm512_fmadd_ps (input, loaded[o], sums[r][o]);
  }
}

WIDE ESP_INLINE void
dot_tile (EspRows to, EspRows inputs, EspRows weights, gsize n_in, const gsize n_rows, const gsize n_outs)
{
  const __mmask8 outs = (__mmask8) ((1U << n_outs) - 1);
  __m512 sums[DOT_ROWS][DOT_OUTS];
  gsize i = 0;

  UNROLLED for (gsize r = 0; r < n_rows; r++) UNROLLED for (gsize o = 0; o < DOT_OUTS; o++) sums[r][o] =
      _mm512_setzero_ps ();

  /* The results may have left the cache. They are fetched a line ahead, while the sums are worked out. */
  UNROLLED for (gsize r = 0; r < n_rows; r++) __builtin_prefetch (esp_row (to, r) + LANES);
  for (; i + LANES <= n_in; i += LANES)
    dot_step (sums, inputs, weights, i, ALL_LANES, n_rows, n_outs);
  if (i < n_in)
    dot_step (sums, inputs, weights, i, mask_last (n_in), n_rows, n_outs);
  UNROLLED for (gsize r = 0; r < n_rows; r++) _mm_mask_storeu_ps (
      esp_row (to, r), outs, _mm_maskz_loadu_ps (outs, esp_row (to, r)) + add_across (sums[r]));
}

WIDE ESP_INLINE void
dot_column (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_in, const gsize n_outs)
{
  gsize r = 0;

  for (; r + DOT_ROWS <= count; r += DOT_ROWS)
    dot_tile (esp_rows_from (to, r, 0), esp_rows_from (inputs, r, 0), weights, n_in, DOT_ROWS, n_outs);
  to = esp_rows_from (to, r, 0);
  inputs = esp_rows_from (inputs, r, 0);
  if (count - r == 5)
    dot_tile (to, inputs, weights, n_in, 5, n_outs);
  else if (count - r == 4)
    dot_tile (to, inputs, weights, n_in, 4, n_outs);
  else if (count - r == 3)
    dot_tile (to, inputs, weights, n_in, 3, n_outs);
  else if (count - r == 2)
    dot_tile (to, inputs, weights, n_in, 2, n_outs);
  else if (count - r == 1)
    dot_tile (to, inputs, weights, n_in, 1, n_outs);
}

WIDE void
esp_wide_tiles_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in)
{
  for (gsize r = 0; r < count; r += DOT_BLOCK)
    {
      const EspRows block = esp_rows_from (inputs, r, 0);
      const gsize n_rows = MIN (DOT_BLOCK, count - r);
      gsize o = 0;

      for (; o + DOT_OUTS <= n_out; o += DOT_OUTS)
        dot_column (esp_rows_from (to, r, o), block, esp_rows_from (weights, o, 0), n_rows, n_in, DOT_OUTS);
      for (; o < n_out; o++)
        dot_column (esp_rows_from (to, r, o), block, esp_rows_from (weights, o, 0), n_rows, n_in, 1);
    }
}

/* A part of a product that is at most MIX_VECTORS wide and MIX_DEPTH deep. */
typedef struct
{
  EspRows to, factors, rows;
  gsize step, depth, count;
  __mmask16 last;
} Panel;

WIDE ESP_INLINE void
mix_tile (const Panel self, gsize row, const gsize n_rows, const gsize n_vectors)
{
  const EspRows to = esp_rows_from (self.to, row, 0), factors = esp_rows_from (self.factors, row, 0);
  __m512 sums[MIX_ROWS][MIX_VECTORS];
  __mmask16 masks[MIX_VECTORS];

  UNROLLED for (gsize v = 0; v < n_vectors; v++)
  {
    masks[v] = v + 1 == n_vectors ? self.last : ALL_LANES;
    UNROLLED for (gsize r = 0; r < n_rows; r++) sums[r][v] =
        _mm512_maskz_loadu_ps (masks[v], esp_row (to, r) + v * LANES);
  }

  /* The results of the next tile are fetched while this one is worked out. */
  UNROLLED for (gsize r = 0; r < n_rows; r++) UNROLLED for (gsize v = 0; n_vectors > 2 && v <= n_vectors; v++)
      __builtin_prefetch (esp_row (to, n_rows + r) + v * LANES);
  for (gsize d = 0; d < self.depth; d++)
    {
      __m512 loaded[MIX_VECTORS];

      /* The factors of a gradient go down a column, where the processor does not look ahead by itself. */
      if (factors.stride == 1 && n_vectors > 2)
        __builtin_prefetch (factors.data + d * self.step + LANES);
      UNROLLED for (gsize v = 0; v < n_vectors; v++) loaded[v] =
          _mm512_maskz_loadu_ps (masks[v], esp_row (self.rows, d) + v * LANES);
      UNROLLED for (gsize r = 0; r < n_rows; r++)
      {
        const __m512 factor = _mm512_set1_ps (esp_row (factors, r)[d * self.step]);

        UNROLLED for (gsize v = 0; v < n_vectors; v++) sums[r][v] =
            _mm512_fmadd_ps (factor, loaded[v], sums[r][v]);
      }
    }
  UNROLLED for (gsize r = 0; r < n_rows; r++) UNROLLED for (gsize v = 0; v < n_vectors; v++)
      _mm512_mask_storeu_ps (esp_row (to, r) + v * LANES, masks[v], sums[r][v]);
}

WIDE ESP_INLINE void
mix_panel (const Panel self, const gsize n_vectors)
{
  const gsize n_rows = n_vectors == MIX_VECTORS ? 6 : MIX_ROWS;
  gsize r = 0;

  for (; r + n_rows <= self.count; r += n_rows)
    mix_tile (self, r, n_rows, n_vectors);
  if (self.count - r >= 4)
    {
      mix_tile (self, r, 4, n_vectors);
      r += 4;
    }
  if (self.count - r == 3)
    mix_tile (self, r, 3, n_vectors);
  else if (self.count - r == 2)
    mix_tile (self, r, 2, n_vectors);
  else if (self.count - r == 1)
    mix_tile (self, r, 1, n_vectors);
}

WIDE ESP_INLINE void
mix (EspRows to, EspRows factors, gsize step, EspRows rows, gsize count, gsize depth, gsize width)
{
  for (gsize d = 0; d < depth; d += MIX_DEPTH)
    for (gsize column = 0; column < width; column += MIX_VECTORS * LANES)
      {
        const gsize columns = MIN (MIX_VECTORS * LANES, width - column);
        const Panel panel = { esp_rows_from (to, 0, column),
                              esp_rows_from (factors, 0, d * step),
                              esp_rows_from (rows, d, column),
                              step,
                              MIN (MIX_DEPTH, depth - d),
                              count,
                              mask_last (columns) };

        if (columns > 3 * LANES)
          mix_panel (panel, 4);
        else if (columns > 2 * LANES)
          mix_panel (panel, 3);
        else if (columns > LANES)
          mix_panel (panel, 2);
        else
          mix_panel (panel, 1);
      }
}

WIDE void
esp_wide_tiles_mix (EspRows to, EspRows factors, EspRows rows, gsize count, gsize depth, gsize width)
{
  mix (to, factors, 1, rows, count, depth, width);
}

WIDE void
esp_wide_tiles_gradient (EspRows to, EspRows deltas, EspRows inputs, gsize count, gsize n_out, gsize n_in)
{
  mix (to, (EspRows){ deltas.data, 1 }, deltas.stride, inputs, n_out, count, n_in);
}

/* Writes up to 16 rows and 16 columns of @from to @to, transposed. Interleaving the upper rows with the lower
 * ones four times does that. */
WIDE ESP_INLINE void
transpose_block (EspRows to, EspRows from, gsize n_rows, gsize n_columns)
{
  const __m512i low = _mm512_setr_epi32 (0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
  const __m512i high = _mm512_add_epi32 (low, _mm512_set1_epi32 (LANES / 2));
  __m512 rows[LANES], mixed[LANES];

  UNROLLED for (gsize r = 0; r < LANES; r++) rows[r] =
      _mm512_maskz_loadu_ps (mask_last (n_columns), esp_row (from, MIN (r, n_rows - 1)));
  UNROLLED for (guint round = 0; round < 4; round++)
  {
    UNROLLED for (gsize r = 0; r < LANES; r++) mixed[r] =
        _mm512_permutex2var_ps (rows[r / 2], r % 2 == 0 ? low : high, rows[r / 2 + LANES / 2]);
    UNROLLED for (gsize r = 0; r < LANES; r++) rows[r] = mixed[r];
  }
  UNROLLED for (gsize r = 0; r < LANES; r++) _mm512_store_ps (esp_row (to, r), rows[r]);
}

WIDE void
esp_wide_tiles_dot_short (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in)
{
  _Alignas(__m512) float block[LANES * MIX_VECTORS * ESP_SHORT_ROW];
  const EspRows transposed = { block, MIX_VECTORS * LANES };

  for (gsize first = 0; first < n_out; first += transposed.stride)
    {
      const gsize width = MIN (transposed.stride, n_out - first);

      for (gsize o = 0; o < width; o += LANES)
        for (gsize i = 0; i < n_in; i += LANES)
          transpose_block (esp_rows_from (transposed, i, o), esp_rows_from (weights, first + o, i),
                           MIN (LANES, width - o), MIN (LANES, n_in - i));
      esp_wide_tiles_mix (esp_rows_from (to, 0, first), inputs, transposed, count, n_in, width);
    }
}

#else

gboolean
esp_wide_tiles_can_run (void)
{
  return FALSE;
}

void
esp_wide_tiles_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in)
{
  g_assert_not_reached ();
}

void
esp_wide_tiles_dot_short (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in)
{
  g_assert_not_reached ();
}

void
esp_wide_tiles_mix (EspRows to, EspRows factors, EspRows rows, gsize count, gsize depth, gsize width)
{
  g_assert_not_reached ();
}

void
esp_wide_tiles_gradient (EspRows to, EspRows deltas, EspRows inputs, gsize count, gsize n_out, gsize n_in)
{
  g_assert_not_reached ();
}

#endif
