/* Each path of the products and of softmax, against the plain sums in double precision. */
#include "math/kernels.h"
#include "math/loss.h"
#include "support.h"

/* Rows follow each other directly, or with this many floats between them. Nothing may touch those, nor the
 * rows that follow the last one. */
#define GAP 3
#define SPARE_ROWS 2

static EspRows
random_rows (GRand *random, gsize count, gsize stride)
{
  count += SPARE_ROWS;

  const EspRows rows = { g_new (float, count *stride), stride };

  for (gsize i = 0; i < count * stride; i++)
    rows.data[i] = (float) g_rand_double_range (random, -1, 1);
  return rows;
}

static double *
widen (EspRows rows, gsize count)
{
  count += SPARE_ROWS;

  double *wide = g_new0 (double, count *rows.stride);

  for (gsize i = 0; i < count * rows.stride; i++)
    wide[i] = rows.data[i];
  return wide;
}

/* Frees both. */
static void
assert_same (EspRows got, double *wanted, gsize count)
{
  double worst = 0;

  for (gsize i = 0; i < (count + SPARE_ROWS) * got.stride; i++)
    worst = isnan (got.data[i]) ? INFINITY : MAX (worst, fabs (got.data[i] - wanted[i]));
  g_assert_cmpfloat (worst, <, 1e-4);
  g_free (got.data);
  g_free (wanted);
}

static void
check_products (GRand *random, guint count, guint n_out, guint n_in, guint gap)
{
  const EspMatrix matrix = { 0, n_out, n_in };
  const EspRows weights = random_rows (random, n_out, n_in), gradient = random_rows (random, n_out, n_in);
  const EspRows inputs = random_rows (random, count, n_in + gap),
                input_deltas = random_rows (random, count, n_in + gap);
  const EspRows deltas = random_rows (random, count, n_out + gap),
                outputs = random_rows (random, count, n_out + gap);
  double *forward = widen (outputs, count), *backward = widen (input_deltas, count),
         *slopes = widen (gradient, n_out);

  for (gsize r = 0; r < count; r++)
    for (gsize o = 0; o < n_out; o++)
      for (gsize i = 0; i < n_in; i++)
        {
          const double input = esp_row (inputs, r)[i], weight = esp_row (weights, o)[i],
                       delta = esp_row (deltas, r)[o];

          forward[r * outputs.stride + o] += weight * input;
          backward[r * input_deltas.stride + i] += weight * delta;
          slopes[o * n_in + i] += delta * input;
        }
  esp_matrix_forward (&matrix, weights.data, inputs, outputs, count);
  esp_matrix_backward (&matrix, weights.data, deltas, input_deltas, count);
  esp_matrix_gradient (&matrix, gradient.data, deltas, inputs, count);
  assert_same (outputs, forward, count);
  assert_same (input_deltas, backward, count);
  assert_same (gradient, slopes, n_out);
  g_free (weights.data);
  g_free (inputs.data);
  g_free (deltas.data);
}

/* Sizes on both sides of each tile, and of each limit past which BLAS takes over. */
static void
test_products (gconstpointer products)
{
  static const guint counts[] = { 1, 2, 3, 4, 5, 6, 7, 11, 16, 32, 33, 101 },
                     outs[] = { 1, 3, 4, 5, 7, 8, 15, 16, 67 };
  static const guint ins[] = { 1, 2, 5, 7, 8, 9, 16, 23, 24, 31, 40, 64, 128, 300, 513 };
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  esp_products_restrict (GPOINTER_TO_INT (products));
  for (gsize c = 0; c < G_N_ELEMENTS (counts); c++)
    for (gsize o = 0; o < G_N_ELEMENTS (outs); o++)
      for (gsize i = 0; i < G_N_ELEMENTS (ins); i++)
        for (guint gap = 0; gap <= GAP; gap += GAP)
          check_products (random, counts[c], outs[o], ins[i], gap);
}

static void
test_softmax_and_sums (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (gsize width = 1; width < 20; width++)
    for (gsize count = 1; count < 120; count += 5)
      {
        const EspRows rows = random_rows (random, count, width + count % 2 * GAP),
                      sum = random_rows (random, 1, width);
        double *wanted = widen (rows, count), *wanted_sum = widen (sum, 1);

        for (double *row = wanted; row < wanted + count * rows.stride; row += rows.stride)
          {
            double total = 0;

            for (gsize i = 0; i < width; i++)
              {
                wanted_sum[i] += row[i];
                total += exp (row[i]);
              }
            for (gsize i = 0; i < width; i++)
              row[i] = exp (row[i]) / total;
          }
        esp_add_rows (sum.data, rows, count, width);
        esp_softmax (rows, count, width);
        assert_same (sum, wanted_sum, 1);
        assert_same (rows, wanted, count);
      }
}

/* The sums of a row may lie far from those of the other rows in its vector. */
static void
test_softmax_of_far_rows (void)
{
  float sums[] = { 1000, 1000, -1000, -1000, 0, 300 };
  const float wanted[] = { 0.5f, 0.5f, 0.5f, 0.5f, 0, 1 };

  esp_softmax ((EspRows){ sums, 2 }, 3, 2);
  for (gsize i = 0; i < G_N_ELEMENTS (sums); i++)
    g_assert_cmpfloat_with_epsilon (sums[i], wanted[i], 1e-6);
}

/* The product of so many small probabilities is less than a double can hold. */
static void
test_cross_entropy_of_rows (void)
{
  float probabilities[2 * 300], deltas[2 * 300];
  guint targets[300];
  gsize n_counted;

  for (gsize r = 0; r < 300; r++)
    {
      probabilities[2 * r] = 0.999f;
      probabilities[2 * r + 1] = 0.001f;
      targets[r] = r % 3 == 0 ? G_MAXUINT : 1;
    }
  g_assert_cmpfloat_with_epsilon (
      esp_loss_cross_entropy_of_rows ((EspRows){ probabilities, 2 }, targets, 300, deltas, &n_counted),
      200 * log (1000), 1e-3);
  g_assert_cmpuint (n_counted, ==, 200);
  for (gsize i = 0; i < G_N_ELEMENTS (deltas); i++)
    g_assert_cmpfloat_with_epsilon (deltas[i], (i / 2 % 3 == 0 ? 0 : i % 2 == 0 ? 0.999 : -0.999), 1e-6);
}

static void
test_activations (void)
{
  for (int i = -2000; i <= 2000; i++)
    {
      const float x = (float) (i * abs (i)) / 20000;
      float squashed[] = { x, x };

      esp_activate (ESP_TANH, &squashed[0], 1);
      esp_activate (ESP_LOGISTIC, &squashed[1], 1);
      g_assert_cmpfloat_with_epsilon (squashed[0], tanh ((double) x), 4e-7);
      g_assert_cmpfloat_with_epsilon (squashed[1], 1 / (1 + exp (-(double) x)), 4e-7);
    }
  g_assert_true (isnan (esp_tanh (NAN)));
}

static float
halve_the_least_normal (void)
{
  volatile float number = G_MINFLOAT;

  number *= 0.5f;
  return number;
}

static void
test_denormals (void)
{
  const guint mode = esp_kernels_enter ();
  const float flushed = halve_the_least_normal ();

  esp_kernels_leave (mode);
  g_assert_cmpfloat (flushed, ==, 0);
  g_assert_cmpfloat (halve_the_least_normal (), >, 0);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_data_func ("/kernels/products/blas", GINT_TO_POINTER (ESP_PRODUCTS_BLAS), test_products);
  g_test_add_data_func ("/kernels/products/without-avx512", GINT_TO_POINTER (ESP_PRODUCTS_WITHOUT_AVX512),
                        test_products);
  g_test_add_data_func ("/kernels/products/fastest", GINT_TO_POINTER (ESP_PRODUCTS_FASTEST), test_products);
  g_test_add_func ("/kernels/softmax-and-sums", test_softmax_and_sums);
  g_test_add_func ("/kernels/softmax-of-far-rows", test_softmax_of_far_rows);
  g_test_add_func ("/kernels/cross-entropy-of-rows", test_cross_entropy_of_rows);
  g_test_add_func ("/kernels/activations", test_activations);
  g_test_add_func ("/kernels/denormals", test_denormals);
  return g_test_run ();
}
