/* Declares feedforward layers, and runs them forward and backward. */
#include "net/stack.h"

#include <glib/gi18n.h>

void
esp_stack_declare (EspStack *self, EspNet *net, guint input, const EspStackShape *shape)
{
  guint n_in = (guint) esp_net_get_buffer (net, input)->width;

  self->input = input;
  self->n_layers = shape->n_out > 0 ? shape->n_hidden + 1 : 0;
  for (guint i = 0; i < self->n_layers; i++)
    {
      const guint n_out = i < shape->n_hidden ? shape->hidden[i] : shape->n_out;
      g_autofree char *weights = g_strdup_printf ("%s/%u/weights", shape->name, shape->n_before + i + 1);
      g_autofree char *bias = g_strdup_printf ("%s/%u/bias", shape->name, shape->n_before + i + 1);
      EspLayer *layer = &self->layers[i];

      layer->matrix = esp_net_add_matrix (net, weights, n_out, n_in, shape->owner);
      layer->bias = esp_net_add_tensor (net, bias, 1, n_out, shape->owner, 0);
      layer->activation = i < shape->n_hidden ? shape->activation : shape->last_activation;
      layer->buffer = esp_net_add_buffer (net, (EspBuffer){ n_out, shape->rows });
      n_in = n_out;
      if (shape->decodes)
        {
          g_autofree char *title = g_strdup_printf (_ ("layer %u"), i + 1);

          esp_net_show_tensor (net, weights, ESP_TENSOR_DECODING, title);
          esp_net_show_tensor (net, bias, ESP_TENSOR_HIDDEN, NULL);
        }
    }
}

guint
esp_stack_add_banks (const EspStack *self, EspNet *net, guint below, const char *last_name)
{
  const gboolean in_head = self == &net->head;
  const guint first_tier =
      esp_net_get_bank (net, below)->in_head == in_head ? esp_net_get_bank (net, below)->tier + 1 : 1;

  for (guint i = 0; i < self->n_layers; i++)
    {
      const EspLayer *layer = &self->layers[i];
      g_autofree char *name = g_strdup_printf (_ ("hidden layer %u"), i + (in_head ? 1 : 2));
      EspBank bank = { .in_head = in_head,
                       .tier = first_tier + i,
                       .buffer = layer->buffer,
                       .width = layer->matrix.n_out,
                       .activation = layer->activation };

      esp_bank_add_wire (&bank, (EspWire){ ESP_FROM_NOTHING, 0, layer->bias, 1 });
      esp_bank_add_wire (&bank,
                         (EspWire){ ESP_FROM_BANK, below, layer->matrix.offset, layer->matrix.n_in, 1 });
      below = esp_net_add_bank (net, i + 1 == self->n_layers ? last_name : name, bank);
    }
  return below;
}

static guint
buffer_before (const EspStack *self, guint layer)
{
  return layer > 0 ? self->layers[layer - 1].buffer : self->input;
}

guint
esp_stack_get_output (const EspStack *self)
{
  return buffer_before (self, self->n_layers);
}

void
esp_stack_forward (const EspStack *self, const EspPass *pass, guint first, guint count)
{
  for (guint i = 0; i < self->n_layers; i++)
    {
      const EspLayer *layer = &self->layers[i];
      const EspRows outputs = esp_rows_from (esp_pass_outputs (pass, layer->buffer), first, 0);

      esp_fill_rows (outputs.data, pass->weights + layer->bias, count, outputs.stride);
      esp_matrix_forward (&layer->matrix, pass->weights,
                          esp_rows_from (esp_pass_outputs (pass, buffer_before (self, i)), first, 0), outputs,
                          count);
      esp_activate (layer->activation, outputs.data, count * outputs.stride);
    }
}

void
esp_stack_backward (const EspStack *self, const EspPass *pass, guint first, guint count, gboolean to_input)
{
  for (guint i = self->n_layers; i-- > 0;)
    {
      const EspLayer *layer = &self->layers[i];
      const EspRows deltas = esp_rows_from (esp_pass_deltas (pass, layer->buffer), first, 0);

      esp_activate_backward (layer->activation, esp_row (esp_pass_outputs (pass, layer->buffer), first),
                             deltas.data, count * deltas.stride);
      if (i > 0 || to_input)
        esp_matrix_backward (
            &layer->matrix, pass->weights, deltas,
            esp_rows_zero (esp_rows_from (esp_pass_deltas (pass, buffer_before (self, i)), first, 0), count),
            count);
    }
}

void
esp_stack_gradient (const EspStack *self, const EspPass *pass, guint count)
{
  for (guint i = 0; i < self->n_layers; i++)
    {
      const EspLayer *layer = &self->layers[i];
      const EspRows deltas = esp_pass_deltas (pass, layer->buffer);

      esp_matrix_gradient (&layer->matrix, pass->gradient->values, deltas,
                           esp_pass_outputs (pass, buffer_before (self, i)), count);
      esp_add_rows (pass->gradient->values + layer->bias, deltas, count, deltas.stride);
    }
}
