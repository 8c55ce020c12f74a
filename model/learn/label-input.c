#include "learn/label-input.h"

#include <glib/gi18n.h>

/* A rare word must start near zero, or its noise outlasts training; a few symbols must start apart. */
#define MANY_SYMBOLS 1000

guint
esp_label_input_declare (EspLabelInput *self, EspNet *net, const EspSettings *settings, guint width)
{
  const EspAlphabet *alphabet = &net->schema.input;
  const guint embed = esp_settings_get_whole (settings, "embed");

  self->width = width;
  net->table = net->tensors->len;
  self->table = esp_net_add_tensor (net, "f/symbols", alphabet->n_rows, embed > 0 ? embed : width,
                                    ESP_OWNER_CODER, alphabet->n_rows > MANY_SYMBOLS ? 0.02 : 0.5);
  self->projection = esp_net_add_matrix (net, "f/1/projection", width, embed, ESP_OWNER_CODER);
  self->values = (EspMatrix){ esp_net_add_tensor (net, "f/1/values", width, alphabet->n_values,
                                                  ESP_OWNER_CODER, 0.5 / sqrt (alphabet->n_values)),
                              width, alphabet->n_values };
  self->bias = esp_net_add_tensor (net, "f/1/bias", 1, width, ESP_OWNER_CODER, 0);
  self->sums = esp_net_add_buffer (net, (EspBuffer){ width, ESP_PER_SYMBOL });
  if (embed == 0)
    return 1;

  self->vectors = esp_net_add_buffer (net, (EspBuffer){ embed, ESP_PER_SYMBOL });

  EspBank bank = { .tier = 1, .buffer = self->vectors, .width = embed, .activation = ESP_IDENTITY };
  esp_bank_add_wire (&bank, (EspWire){ ESP_FROM_SYMBOL, 0, self->table, 1, embed });
  self->vector_bank = esp_net_add_bank (net, _("symbol vector"), bank);
  return 2;
}

void
esp_label_input_wire (const EspLabelInput *self, EspBank *bank, gsize column)
{
  const gsize embed = self->projection.n_in, n_values = self->values.n_in;

  esp_bank_add_wire (bank, (EspWire){ ESP_FROM_NOTHING, 0, self->bias + column, 1 });
  if (embed > 0)
    esp_bank_add_wire (bank, (EspWire){ ESP_FROM_BANK, self->vector_bank,
                                        self->projection.offset + column * embed, embed, 1 });
  else
    esp_bank_add_wire (bank, (EspWire){ ESP_FROM_SYMBOL, 0, self->table + column, 1, self->width });
  if (n_values > 0)
    esp_bank_add_wire (bank,
                       (EspWire){ ESP_FROM_VALUES, 0, self->values.offset + column * n_values, n_values, 1 });
}

ESP_VECTORISED static void
spread (EspRows to, EspRows from, const guint *labels, gsize count)
{
  for (gsize r = 0; r < count; r++)
    {
      float *restrict row = esp_row (to, r);
      const float *restrict source = esp_row (from, labels[r]);

      for (gsize i = 0; i < from.stride; i++)
        row[i] = source[i];
    }
}

ESP_VECTORISED static void
collect (EspRows to, EspRows from, const guint *labels, gsize count)
{
  for (gsize r = 0; r < count; r++)
    {
      float *restrict sum = esp_row (to, labels[r]);
      const float *restrict row = esp_row (from, r);

      for (gsize i = 0; i < to.stride; i++)
        sum[i] += row[i];
    }
}

void
esp_label_input_forward (const EspLabelInput *self, const EspPass *pass, EspRows sums)
{
  const EspPlan *plan = &pass->plan;
  const gboolean projects = self->projection.n_in > 0;
  const EspRows by_symbol = esp_pass_outputs (pass, self->sums);
  const EspRows looked_up = projects ? esp_pass_outputs (pass, self->vectors) : by_symbol;

  spread (looked_up, (EspRows){ (float *) pass->weights + self->table, looked_up.stride }, plan->symbols,
          plan->n_symbols);
  if (projects)
    esp_matrix_forward (&self->projection, pass->weights, looked_up,
                        esp_rows_zero (by_symbol, plan->n_symbols), plan->n_symbols);
  for (guint s = 0; s < plan->n_symbols; s++)
    esp_add (esp_row (by_symbol, s), pass->weights + self->bias, 1, self->width);

  spread (sums, by_symbol, plan->labels, plan->n_rows);
  esp_matrix_forward (&self->values, pass->weights, (EspRows){ plan->values, self->values.n_in }, sums,
                      plan->n_rows);
}

void
esp_label_input_backward (const EspLabelInput *self, const EspPass *pass, EspRows deltas)
{
  const EspPlan *plan = &pass->plan;
  float *gradient = pass->gradient->values;
  const EspRows by_symbol = esp_rows_zero (esp_pass_deltas (pass, self->sums), plan->n_symbols);
  EspRows looked_up = by_symbol;

  esp_matrix_gradient (&self->values, gradient, deltas, (EspRows){ plan->values, self->values.n_in },
                       plan->n_rows);
  collect (by_symbol, deltas, plan->labels, plan->n_rows);
  esp_add_rows (gradient + self->bias, by_symbol, plan->n_symbols, self->width);
  if (self->projection.n_in > 0)
    {
      looked_up = esp_rows_zero (esp_pass_deltas (pass, self->vectors), plan->n_symbols);
      esp_matrix_gradient (&self->projection, gradient, by_symbol, esp_pass_outputs (pass, self->vectors),
                           plan->n_symbols);
      esp_matrix_backward (&self->projection, pass->weights, by_symbol, looked_up, plan->n_symbols);
    }
  collect ((EspRows){ gradient + self->table, looked_up.stride }, looked_up, plan->symbols, plan->n_symbols);
  for (guint s = 0; s < plan->n_symbols; s++)
    esp_gradient_touch (pass->gradient, plan->symbols[s]);
}
