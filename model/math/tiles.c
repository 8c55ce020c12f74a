/* Computes a matrix product in tiles: blocks of the result that are small enough to stay in registers. */
#include "math/tiles.h"

/* A tile is twelve vectors of sums, which leaves four of AVX2's registers for the operands. The helpers take
 * its shape as constants, so that their loops unroll. */
#define DOT_ROWS 3
#define DOT_OUTS 4
#define MIX_ROWS 6
#define MIX_VECTORS 2

/* esp_tiles_mix takes this many rows at a time, so that they stay in the level 1 cache for all tiles. */
#define MIX_DEPTH 64

#define LANES(floats) (*(EspLanes *) (floats))

/* If a width is not a multiple of eight, the last vector of a row overlaps the one before it. The eight
 * factors at ramp + (width % ESP_N_LANES) are zero in the overlap, so nothing is counted twice. */
static const float ramp[2 * ESP_N_LANES] = { [ESP_N_LANES] = 1, 1, 1, 1, 1, 1, 1, 1 };

/* to[o] += the sum of the lanes of sums[o] */
ESP_INLINE void
add_totals (float *to, const EspLanes sums[DOT_OUTS], gsize n_outs)
{
#define FOLD(a, b)                                                                                           \
  (__builtin_shufflevector (a, b, 0, 2, 8, 10, 4, 6, 12, 14)                                                 \
   + __builtin_shufflevector (a, b, 1, 3, 9, 11, 5, 7, 13, 15))
  const EspLanes first = FOLD (sums[0], sums[1]), second = FOLD (sums[2], sums[3]),
                 halves = FOLD (first, second);
#undef FOLD
  const EspLanes totals = halves + __builtin_shufflevector (halves, halves, 4, 5, 6, 7, 0, 1, 2, 3);

  for (gsize o = 0; o < n_outs; o++)
    to[o] += totals[o];
}

ESP_INLINE void
dot_tile (EspRows to, EspRows inputs, EspRows weights, gsize n_in, const gsize n_rows, const gsize n_outs)
{
  EspLanes sums[DOT_ROWS][DOT_OUTS] = { 0 };

  for (gsize i = 0; i + ESP_N_LANES <= n_in; i += ESP_N_LANES)
    for (gsize o = 0; o < n_outs; o++)
      for (gsize r = 0; r < n_rows; r++)
        sums[r][o] += LANES (esp_row (inputs, r) + i) * LANES (esp_row (weights, o) + i);
  for (gsize r = 0, last = n_in - ESP_N_LANES; r < n_rows; r++)
    {
      if (n_in % ESP_N_LANES != 0)
        for (gsize o = 0; o < n_outs; o++)
          sums[r][o] += LANES (ramp + n_in % ESP_N_LANES) * LANES (esp_row (inputs, r) + last)
                        * LANES (esp_row (weights, o) + last);
      add_totals (esp_row (to, r), sums[r], n_outs);
    }
}

ESP_INLINE void
dot_column (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_in, const gsize n_outs)
{
  gsize r = 0;

  for (; r + DOT_ROWS <= count; r += DOT_ROWS)
    dot_tile (esp_rows_from (to, r, 0), esp_rows_from (inputs, r, 0), weights, n_in, DOT_ROWS, n_outs);
  if (count - r == 2)
    dot_tile (esp_rows_from (to, r, 0), esp_rows_from (inputs, r, 0), weights, n_in, 2, n_outs);
  else if (count - r == 1)
    dot_tile (esp_rows_from (to, r, 0), esp_rows_from (inputs, r, 0), weights, n_in, 1, n_outs);
}

ESP_VECTORISED void
esp_tiles_dot (EspRows to, EspRows inputs, EspRows weights, gsize count, gsize n_out, gsize n_in)
{
  gsize o = 0;

  for (; o + DOT_OUTS <= n_out; o += DOT_OUTS)
    dot_column (esp_rows_from (to, 0, o), inputs, esp_rows_from (weights, o, 0), count, n_in, DOT_OUTS);
  for (; o < n_out; o++)
    dot_column (esp_rows_from (to, 0, o), inputs, esp_rows_from (weights, o, 0), count, n_in, 1);
}

typedef struct
{
  EspRows to, factors, rows;
  gsize step, depth;
} Mix;

/* @keep: (nullable): eight factors from ramp, for the last vector of a row. */
ESP_INLINE void
mix_tile (const Mix *self, gsize row, gsize column, const float *keep, const gsize n_rows,
          const gsize n_vectors)
{
  EspLanes sums[MIX_ROWS][MIX_VECTORS] = { 0 };
  const EspRows factors = esp_rows_from (self->factors, row, 0), rows = esp_rows_from (self->rows, 0, column);

  for (gsize d = 0; d < self->depth; d++)
    for (gsize r = 0; r < n_rows; r++)
      for (gsize v = 0; v < n_vectors; v++)
        sums[r][v] += esp_row (factors, r)[d * self->step] * LANES (esp_row (rows, d) + v * ESP_N_LANES);
  for (gsize r = 0; r < n_rows; r++)
    for (gsize v = 0; v < n_vectors; v++)
      LANES (esp_row (self->to, row + r) + column + v * ESP_N_LANES) +=
          keep != NULL ? LANES (keep) * sums[r][v] : sums[r][v];
}

ESP_INLINE void
mix_band (const Mix *self, gsize row, gsize width, const gsize n_rows)
{
  const gsize tile_width = (gsize) MIX_VECTORS * ESP_N_LANES;
  gsize column = 0;

  for (; column + tile_width <= width; column += tile_width)
    mix_tile (self, row, column, NULL, n_rows, MIX_VECTORS);
  for (; column < width; column += ESP_N_LANES)
    mix_tile (self, row, MIN (column, width - ESP_N_LANES), ramp + MIN (width - column, ESP_N_LANES), n_rows,
              1);
}

ESP_VECTORISED void
esp_tiles_mix (EspRows to, EspRows factors, gsize step, EspRows rows, gsize count, gsize depth, gsize width)
{
  for (gsize d = 0; d < depth; d += MIX_DEPTH)
    {
      const Mix mix = { to, esp_rows_from (factors, 0, d * step), esp_rows_from (rows, d, 0), step,
                        MIN (MIX_DEPTH, depth - d) };
      gsize r = 0;

      for (; r + MIX_ROWS <= count; r += MIX_ROWS)
        mix_band (&mix, r, width, MIX_ROWS);
      if ((count - r) & 4)
        mix_band (&mix, r, width, 4);
      if ((count - r) & 2)
        mix_band (&mix, r, width, 2);
      if ((count - r) & 1)
        mix_band (&mix, count - 1, width, 1);
    }
}
