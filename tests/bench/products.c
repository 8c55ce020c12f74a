/* Our own matrix products beside those of OpenBLAS, at the shapes that training meets, as a Markdown table.
 */
#include <stdio.h>
#include <time.h>

#include "math/kernels.h"

#define ROUNDS 25
#define OPERATIONS_PER_ROUND 6e7

static double
read_clock (void)
{
  struct timespec now;

  clock_gettime (CLOCK_THREAD_CPUTIME_ID, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

static EspRows
make_rows (gsize count, gsize width)
{
  const EspRows rows = { g_aligned_alloc (count * width, sizeof (float), 64), width };

  for (gsize i = 0; i < count * width; i++)
    rows.data[i] = (float) (i % 7) / 1000;
  return rows;
}

/* Returns: GFLOP/s of the fastest round, for the forward product, the backward one and the gradient together.
 */
static double
measure (EspProducts products, EspMatrix matrix, guint count)
{
  const EspRows blocks[] = { make_rows (matrix.n_out, matrix.n_in), make_rows (matrix.n_out, matrix.n_in),
                             make_rows (count, matrix.n_in),        make_rows (count, matrix.n_in),
                             make_rows (count, matrix.n_out),       make_rows (count, matrix.n_out) };
  const double operations = 6.0 * count * matrix.n_out * matrix.n_in;
  const guint repeats = (guint) ceil (OPERATIONS_PER_ROUND / operations);
  double least = INFINITY;

  esp_products_restrict (products);
  for (guint round = 0; round < ROUNDS; round++)
    {
      const double start = read_clock ();

      for (guint i = 0; i < repeats; i++)
        {
          esp_matrix_forward (&matrix, blocks[0].data, blocks[2], blocks[4], count);
          esp_matrix_backward (&matrix, blocks[0].data, blocks[5], blocks[3], count);
          esp_matrix_gradient (&matrix, blocks[1].data, blocks[5], blocks[2], count);
        }
      least = fmin (least, read_clock () - start);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (blocks); i++)
    g_aligned_free (blocks[i].data);
  return 1e-9 * operations * repeats / least;
}

int
main (void)
{
  static const struct
  {
    const char *name;
    EspMatrix matrix;
  } layers[] = { { "folding, dim 8", { 0, 8, 16 } },
                 { "folding, dim 32", { 0, 32, 64 } },
                 { "Tree-LSTM, dim 32", { 0, 160, 64 } },
                 { "Tree-LSTM, dim 150", { 0, 750, 300 } } };
  static const guint counts[] = { 4, 30, 300 };

  printf ("\n| Layer | Nodes | OpenBLAS, GFLOP/s | With tiles.c | With AVX-512 |\n|---|---|---|---|---|\n");
  for (gsize l = 0; l < G_N_ELEMENTS (layers); l++)
    for (gsize c = 0; c < G_N_ELEMENTS (counts); c++)
      printf ("| %s | %u | %.0f | %.0f | %.0f |\n", layers[l].name, counts[c],
              measure (ESP_PRODUCTS_BLAS, layers[l].matrix, counts[c]),
              measure (ESP_PRODUCTS_WITHOUT_AVX512, layers[l].matrix, counts[c]),
              measure (ESP_PRODUCTS_FASTEST, layers[l].matrix, counts[c]));
  return 0;
}
