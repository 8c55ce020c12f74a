#include "learn/loss.h"

ESP_VECTORISED static void
exponentiate (float *values, gsize count)
{
  for (gsize i = 0; i < count; i++)
    values[i] = esp_exp (values[i]);
}

/* In three sweeps, so that the exponentials of narrow rows share their vectors. */
void
esp_softmax (EspRows rows, gsize count, gsize width)
{
  for (gsize r = 0; r < count; r++)
    {
      float *row = esp_row (rows, r);
      float largest = row[0];

      for (gsize i = 1; i < width; i++)
        largest = row[i] > largest ? row[i] : largest;
      for (gsize i = 0; i < width; i++)
        row[i] -= largest;
      if (rows.stride != width)
        exponentiate (row, width);
    }
  if (rows.stride == width)
    exponentiate (rows.data, count * width);
  for (gsize r = 0; r < count; r++)
    {
      float *row = esp_row (rows, r);
      float total = 0;

      for (gsize i = 0; i < width; i++)
        total += row[i];
      total = 1 / total;
      for (gsize i = 0; i < width; i++)
        row[i] *= total;
    }
}

float
esp_loss_cross_entropy (const float *probabilities, gsize width, gsize target, float *deltas)
{
  for (gsize i = 0; deltas != NULL && i < width; i++)
    deltas[i] = probabilities[i] - (float) (i == target);

  /* The small addend keeps a probability that has underflowed from reading as divergence. */
  return -logf (probabilities[target] + 1e-30f);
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
