/* Ridge regression by the eigenvectors of the inputs' covariance. With those known, trying another penalty
 * costs almost nothing. */
#include "math/ridge.h"

#include <cblas.h>
#include <lapacke.h>
#include <math.h>

#include "math/blas.h"

/* Examples wait until this many can be added in one product. */
#define WAITING_ROWS 256

/* The penalties that are tried, as powers of ten times the largest eigenvalue. Below the least, the weights
 * grow so large that they would magnify the rounding of the inputs, which are floats. */
#define LEAST_POWER (-9)
#define STEPS_PER_POWER 4

/* A row is the inputs, the outputs, and a 1. The sums of its products hold all means and covariances. */
struct EspRidge
{
  guint n_in, n_out;
  gsize width;
  double *products; /* [width, width], the upper triangle */
  double *waiting;  /* [WAITING_ROWS, width] */
  guint n_waiting;
};

EspRidge *
esp_ridge_new (guint n_in, guint n_out)
{
  EspRidge *self = g_new (EspRidge, 1);
  const gsize width = (gsize) n_in + n_out + 1;

  *self =
      (EspRidge){ n_in, n_out, width, g_new0 (double, width *width), g_new (double, WAITING_ROWS *width) };
  return self;
}

void
esp_ridge_free (EspRidge *self)
{
  g_free (self->products);
  g_free (self->waiting);
  g_free (self);
}

static void
add_waiting (EspRidge *self)
{
  const int width = (int) self->width;

  esp_blas_enter ();
  cblas_dsyrk (CblasRowMajor, CblasUpper, CblasTrans, width, (int) self->n_waiting, 1, self->waiting, width,
               1, self->products, width);
  esp_blas_leave ();
  self->n_waiting = 0;
}

void
esp_ridge_add (EspRidge *self, const float *inputs, const float *outputs, guint repeats)
{
  double *row = self->waiting + self->n_waiting++ * self->width;
  const double factor = sqrt (repeats);

  for (guint i = 0; i < self->n_in; i++)
    *row++ = factor * inputs[i];
  for (guint i = 0; i < self->n_out; i++)
    *row++ = factor * outputs[i];
  *row = factor;
  if (self->n_waiting == WAITING_ROWS)
    add_waiting (self);
}

static double
count_examples (const EspRidge *self)
{
  return MAX (self->products[self->width * self->width - 1], 1);
}

static double
mean_of (const EspRidge *self, gsize column)
{
  return self->products[(column + 1) * self->width - 1] / count_examples (self);
}

static double
covariance_of (const EspRidge *self, gsize a, gsize b)
{
  return self->products[MIN (a, b) * self->width + MAX (a, b)] / count_examples (self)
         - mean_of (self, a) * mean_of (self, b);
}

/* The problem along the eigenvectors, where each direction can be solved on its own. */
typedef struct
{
  double *variances;   /* [n_in], rising */
  double *covariances; /* [n_out, n_in]: of each output with each direction */
  double output_variance;
} Directions;

static double
expected_error (const EspRidge *self, const Directions *directions, double penalty)
{
  double error = directions->output_variance, n_parameters = 1;

  for (gsize i = 0; i < self->n_in; i++)
    {
      const double variance = directions->variances[i];

      n_parameters += variance / (variance + penalty);
      for (gsize o = 0; o < self->n_out; o++)
        error -= pow (directions->covariances[o * self->n_in + i] / (variance + penalty), 2)
                 * (variance + 2 * penalty);
    }

  /* With nearly as many parameters as examples, the estimate is 0 divided by 0. */
  const double spare = count_examples (self) - n_parameters;
  return spare < 1 ? INFINITY : MAX (error, 0) * pow (count_examples (self) / spare, 2);
}

static double
choose_penalty (const EspRidge *self, const Directions *directions)
{
  const double largest = MAX (directions->variances[self->n_in - 1], 1e-12);
  double best = largest, least_error = INFINITY;

  for (int step = 0; step >= LEAST_POWER * STEPS_PER_POWER; step--)
    {
      const double penalty = largest * pow (10, (double) step / STEPS_PER_POWER);
      const double error = expected_error (self, directions, penalty);

      if (error < least_error)
        {
          least_error = error;
          best = penalty;
        }
    }
  return best;
}

/* Sets @axes [n_in, n_in] to the eigenvectors, one in each row. */
static gboolean
find_directions (const EspRidge *self, double *axes, Directions *directions)
{
  const gsize n_in = self->n_in;

  for (gsize i = 0; i < n_in * n_in; i++)
    axes[i] = covariance_of (self, i / n_in, i % n_in);
  esp_blas_enter ();
  const lapack_int status =
      LAPACKE_dsyevd (LAPACK_COL_MAJOR, 'V', 'U', (int) n_in, axes, (int) n_in, directions->variances);
  esp_blas_leave ();

  for (gsize i = 0; i < n_in; i++)
    directions->variances[i] = MAX (directions->variances[i], 0);
  for (gsize o = 0; o < self->n_out; o++)
    {
      directions->output_variance += covariance_of (self, n_in + o, n_in + o);
      for (gsize j = 0; j < n_in; j++)
        {
          const double covariance = covariance_of (self, j, n_in + o);

          for (gsize i = 0; i < n_in; i++)
            directions->covariances[o * n_in + i] += axes[i * n_in + j] * covariance;
        }
    }
  return status == 0;
}

gboolean
esp_ridge_solve (EspRidge *self, double penalty, EspRidgeFit *fit)
{
  const gsize n_in = self->n_in;
  g_autofree double *axes = g_new (double, n_in *n_in);
  g_autofree double *variances = g_new0 (double, n_in);
  g_autofree double *covariances = g_new0 (double, self->n_out *n_in);
  Directions directions = { variances, covariances };

  add_waiting (self);
  if (!find_directions (self, axes, &directions))
    return FALSE;

  fit->penalty = penalty > 0 ? penalty : choose_penalty (self, &directions);
  fit->weights = g_new0 (double, self->n_out *n_in);
  fit->biases = g_new (double, self->n_out);
  for (gsize o = 0; o < self->n_out; o++)
    {
      double *weights = fit->weights + o * n_in;

      for (gsize i = 0; i < n_in; i++)
        for (gsize j = 0; j < n_in; j++)
          weights[j] += axes[i * n_in + j] * covariances[o * n_in + i] / (variances[i] + fit->penalty);
      fit->biases[o] = mean_of (self, n_in + o);
      for (gsize j = 0; j < n_in; j++)
        fit->biases[o] -= weights[j] * mean_of (self, j);
    }
  return TRUE;
}

void
esp_ridge_fit_clear (EspRidgeFit *self)
{
  g_clear_pointer (&self->weights, g_free);
  g_clear_pointer (&self->biases, g_free);
}
