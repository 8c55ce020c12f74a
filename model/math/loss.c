/* Softmax, and the losses with their gradients. */
#include "math/loss.h"

#include <string.h>

#include "math/narrow-rows.h"

#define BLOCK 16

/* One narrow row would not fill a vector, so up to BLOCK rows are transposed and handled together. */
ESP_INLINE void
softmax_narrow (EspRows rows, gsize count, gsize width)
{
  float columns[BLOCK][BLOCK], largest[BLOCK], totals[BLOCK] = { 0 };

  for (gsize i = 0; i < width; i++)
    for (gsize r = 0; r < BLOCK; r++)
      columns[i][r] = esp_row (rows, MIN (r, count - 1))[i];
  memcpy (largest, columns[0], sizeof largest);
  for (gsize i = 1; i < width; i++)
    for (gsize r = 0; r < BLOCK; r++)
      largest[r] = columns[i][r] > largest[r] ? columns[i][r] : largest[r];
  for (gsize i = 0; i < width; i++)
    for (gsize r = 0; r < BLOCK; r++)
      totals[r] += columns[i][r] = esp_exp (columns[i][r] - largest[r]);
  for (gsize i = 0; i < width; i++)
    {
      for (gsize r = 0; r < BLOCK; r++)
        columns[i][r] /= totals[r];
      for (gsize r = 0; r < count; r++)
        esp_row (rows, r)[i] = columns[i][r];
    }
}

ESP_INLINE void
softmax_wide (float *row, gsize width)
{
  const float largest = row[esp_argmax (row, width)];
  float total = 0;

  for (gsize i = 0; i < width; i++)
    row[i] = esp_exp (row[i] - largest);
  for (gsize i = 0; i < width; i++)
    total += row[i];
  for (gsize i = 0; i < width; i++)
    row[i] /= total;
}

ESP_VECTORISED void
esp_softmax (EspRows rows, gsize count, gsize width)
{
  gsize r = 0;

  if (esp_narrow_rows_fit (rows, width, width))
    {
      esp_narrow_rows_softmax (rows, count);
      return;
    }
  if (width > BLOCK)
    for (; r < count; r++)
      softmax_wide (esp_row (rows, r), width);
  for (; r + BLOCK <= count; r += BLOCK)
    softmax_narrow (esp_rows_from (rows, r, 0), BLOCK, width);
  if (r < count)
    softmax_narrow (esp_rows_from (rows, r, 0), count - r, width);
}

float
esp_loss_cross_entropy (const float *probabilities, gsize width, gsize target, float *deltas)
{
  for (gsize i = 0; deltas != NULL && i < width; i++)
    deltas[i] = probabilities[i] - (float) (i == target);

  return -logf (probabilities[target] + ESP_LEAST_PROBABILITY);
}

/* A logarithm for each row would cost as much as a small f. So the probabilities are multiplied for as long
 * as a double can hold their product, and only then is its logarithm taken. */
double
esp_loss_cross_entropy_of_rows (EspRows probabilities, const guint *targets, gsize count, float *deltas,
                                gsize *n_counted)
{
  const gsize width = probabilities.stride;
  double sum = 0;

  *n_counted = count;
  if (deltas != NULL)
    memcpy (deltas, probabilities.data, count * width * sizeof (float));
  for (gsize r = 0; r < count;)
    {
      double product = 1;

      for (; r < count && product > 1e-250; r++)
        if (targets[r] < width)
          {
            const float probability = esp_row (probabilities, r)[targets[r]];

            product *= probability + ESP_LEAST_PROBABILITY;
            if (deltas != NULL)
              deltas[r * width + targets[r]] = probability - 1;
          }
        else
          {
            --*n_counted;
            if (deltas != NULL)
              memset (deltas + r * width, 0, width * sizeof (float));
          }
      sum -= log (product);
    }
  return sum;
}

float
esp_loss_squares (const float *outputs, const float *targets, gsize width, float weight, float *deltas)
{
  float total = 0;

  for (gsize i = 0; i < width; i++)
    {
      const float difference = outputs[i] - targets[i];

      total += difference * difference;
      if (deltas != NULL)
        deltas[i] = 2 * weight * difference;
    }
  return weight * total;
}

float
esp_loss_flag (float sum, gboolean target, float *delta)
{
  if (delta != NULL)
    *delta = esp_logistic (sum) - (target ? 1.0f : 0.0f);
  return -logf (esp_logistic (target ? sum : -sum));
}

float
esp_loss_quadratic (const float *probabilities, gsize width, gsize target, float weight, float *deltas)
{
  float total = 0, mean_miss = 0;

  for (gsize i = 0; i < width; i++)
    {
      const float miss = probabilities[i] - (float) (i == target);

      total += miss * miss;
      mean_miss += probabilities[i] * miss;
    }
  for (gsize i = 0; deltas != NULL && i < width; i++)
    deltas[i] = 2 * weight * probabilities[i] * (probabilities[i] - (float) (i == target) - mean_miss);
  return weight * total;
}

float
esp_loss_flag_quadratic (float sum, gboolean target, float *delta)
{
  const float output = esp_logistic (sum), miss = output - (target ? 1.0f : 0.0f);

  if (delta != NULL)
    *delta = 2 * miss * output * (1 - output);
  return miss * miss;
}
