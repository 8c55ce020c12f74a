/* Wires and runs the recurrent network that follows one path through a decoded tree. */
#include "lab/circuits/walker.h"

EspCircuit *
esp_walker_new (const EspCircuit *g, double label_offset)
{
  const guint dim = g->n_inputs;
  EspCircuit *self = esp_circuit_new (1 + dim, g->bits);

  for (guint i = 0; i < ESP_WALKER_CODE + dim; i++)
    esp_circuit_add (self, ESP_UNIT_INPUT, NULL);

  const guint label = esp_circuit_embed (self, g, ESP_WALKER_CODE), left = label + 1, right = left + dim;
  const guint squares = self->units->len;

  /* With d = right - left, the switch gives left + x1 d. The product is ((d + x1)^2 - (d - x1)^2) / 4. */
  for (guint i = 0; i < dim; i++)
    for (int sign = 1; sign >= -1; sign -= 2)
      {
        esp_circuit_add (self, ESP_UNIT_SQUARE, NULL);
        esp_circuit_link (self, right + i, 1);
        esp_circuit_link (self, left + i, -1);
        esp_circuit_link (self, ESP_WALKER_TURN, sign);
      }
  esp_circuit_add (self, ESP_UNIT_LINEAR, NULL);
  esp_circuit_link (self, label, 1);
  esp_circuit_link (self, ESP_BIAS, label_offset);
  for (guint i = 0; i < dim; i++)
    {
      esp_circuit_add (self, ESP_UNIT_LINEAR, NULL);
      esp_circuit_link (self, left + i, 1);
      esp_circuit_link (self, squares + 2 * i, 0.25);
      esp_circuit_link (self, squares + 2 * i + 1, -0.25);
    }
  return self;
}

static double
step_exact (const EspCircuit *self, guint turn, EspReals *codes, gsize from, gsize to)
{
  const guint dim = self->n_outputs - 1, label = esp_circuit_first_output (self);
  g_autoptr (EspReals) activity = esp_reals_new (self->units->len, self->bits);

  mpfr_set_ui (activity->at[ESP_WALKER_TURN], turn, MPFR_RNDN);
  for (guint i = 0; i < dim; i++)
    mpfr_set (activity->at[ESP_WALKER_CODE + i], codes->at[from + i], MPFR_RNDN);
  esp_circuit_run_exact (self, activity);
  for (guint i = 0; i < dim; i++)
    mpfr_set (codes->at[to + i], activity->at[label + 1 + i], MPFR_RNDN);
  return mpfr_get_d (activity->at[label], MPFR_RNDN);
}

double
esp_walker_step (const EspCircuit *self, guint turn, EspReals *codes, gsize from, gsize to)
{
  if (self->bits > 0)
    return step_exact (self, turn, codes, from, to);

  const guint dim = self->n_outputs - 1, label = esp_circuit_first_output (self);
  g_autofree double *activity = g_new0 (double, self->units->len);

  activity[ESP_WALKER_TURN] = turn;
  for (guint i = 0; i < dim; i++)
    activity[ESP_WALKER_CODE + i] = mpfr_get_d (codes->at[from + i], MPFR_RNDN);
  esp_circuit_run (self, activity);
  for (guint i = 0; i < dim; i++)
    mpfr_set_d (codes->at[to + i], activity[label + 1 + i], MPFR_RNDN);
  return activity[label];
}
