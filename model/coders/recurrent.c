/* Recurrent networks: folding networks of fan-out 1. Their gradient is found backward through time, or
 * forward, as the symbols arrive, by real-time recurrent learning (RTRL). */
#include <cblas.h>
#include <glib/gi18n.h>

#include "coders/diagrams.h"
#include "coders/folding.h"
#include "net/layer-settings.h"

typedef struct
{
  EspFolding f;
  gboolean real_time;
  gsize n_weights;     /* of f, which stand first in the block */
  guint sensitivities; /* a buffer [dim, n_weights]: how the code moves with each weight */
} Recurrent;

static const EspSetting gradient_setting = {
  "gradient",
  N_ ("Gradient"),
  N_ ("Backward through time, or forward as the symbols arrive (RTRL): the gradient is the same"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "bptt",
  .choices = (const EspChoice[]){ { "bptt", N_ ("Through time") }, { "rtrl", N_ ("RTRL") }, { NULL } }
};

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  Recurrent *self = net->coder;

  esp_folding_declare (&self->f, net, settings, TRUE);
  self->real_time = esp_settings_is (settings, "gradient", "rtrl");
  self->n_weights = net->n_weights;
  net->shares_rows = !self->real_time;
  if (!self->real_time)
    return TRUE;
  if (self->f.rest.n_layers > 0 || self->f.label.projection.n_in > 0)
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("RTRL needs an f with a single layer: choose no hidden layers in f (--hidden none) "
                        "and no symbol vectors (--embed 0)"));
  self->sensitivities = esp_net_add_buffer (net, (EspBuffer){ self->f.dim * self->n_weights, ESP_PER_PASS });
  return TRUE;
}

/* next = activation' * (W previous + the direct effect of each weight on this step's sums) */
static void
advance (const Recurrent *self, const EspPass *pass, guint row, const float *input, EspRows previous,
         EspRows next)
{
  const EspFolding *f = &self->f;
  const gsize dim = f->dim, n_values = f->label.values.n_in;
  const float *code = esp_row (esp_pass_outputs (pass, f->rest.input), row);
  const EspMatrix as_weights = { 0, f->dim, (guint) self->n_weights };

  esp_matrix_backward (&as_weights, previous.data, (EspRows){ (float *) pass->weights + f->join.offset, dim },
                       esp_rows_zero (next, dim), dim);
  for (gsize unit = 0; unit < dim; unit++)
    {
      float *by_weight = esp_row (next, unit);
      float slope = 1;

      by_weight[f->label.bias + unit] += 1;
      by_weight[f->label.table + esp_plan_get_symbol (&pass->plan, row) * dim + unit] += 1;
      esp_add (by_weight + f->join.offset + unit * dim, input, 1, dim);
      if (n_values > 0)
        esp_add (by_weight + f->label.values.offset + unit * n_values, pass->plan.values + row * n_values, 1,
                 n_values);
      esp_activate_backward (f->activation, &code[unit], &slope, 1);
      cblas_sscal ((int) self->n_weights, slope, by_weight, 1);
    }
}

/* One sequence from its first symbol on. No earlier step is looked at again. */
static void
follow_sequence (const Recurrent *self, const EspPass *pass, guint leaf)
{
  const EspFolding *f = &self->f;
  const EspMatrix as_weights = { 0, f->dim, (guint) self->n_weights };
  EspRows previous =
      esp_rows_zero ((EspRows){ esp_pass_outputs (pass, self->sensitivities).data, self->n_weights }, f->dim);
  EspRows next = { esp_pass_deltas (pass, self->sensitivities).data, self->n_weights };
  const float *input = pass->weights + f->context;

  for (gsize unit = 0; unit < f->dim; unit++)
    esp_row (previous, unit)[f->context + unit] = 1;
  for (guint row = leaf; row != ESP_NONE; row = pass->plan.parents[row])
    {
      const EspRows spare = previous;

      advance (self, pass, row, input, previous, next);
      esp_matrix_backward (&as_weights, next.data,
                           esp_rows_from (esp_pass_deltas (pass, f->rest.input), row, 0),
                           (EspRows){ pass->gradient->values, self->n_weights }, 1);
      esp_gradient_touch (pass->gradient, esp_plan_get_symbol (&pass->plan, row));
      input = esp_row (esp_pass_outputs (pass, f->rest.input), row);
      previous = next;
      next = spare;
    }
}

static void
backward (gconstpointer coder, EspPass *pass)
{
  const Recurrent *self = coder;

  if (!self->real_time || pass->keeps_deltas)
    esp_folding_backward (coder, pass);
  else
    for (guint leaf = 0; leaf < pass->plan.levels[1]; leaf++)
      follow_sequence (self, pass, leaf);
}

static EspReshape
reshape (const EspDataset *data)
{
  return ESP_RESHAPE_CHAIN;
}

const EspFamily esp_family_recurrent = {
  .name = "recurrent",
  .title = N_ ("Recurrent"),
  .summary = N_ ("A folding network for sequences. It reads any other tree as its labels in prefix order."),
  .cell_name = "f",
  .python_encoder = "label folding_step folding",
  .learning = ESP_LEARNS_WITH_HEAD,
  .reshapes = TRUE,
  .settings = (const EspSetting *const[]){ &esp_setting_dim, &esp_setting_hidden, &esp_setting_activation,
                                           &gradient_setting, &esp_setting_embed, NULL },
  .size = sizeof (Recurrent),
  .build = build,
  .encode = esp_folding_encode,
  .diagram = esp_diagram_of_layers,
  .backward = backward,
  .reshape = reshape,
};
