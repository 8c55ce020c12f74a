/* Folding networks, trained by backpropagation through structure. */
#include "coders/folding.h"

#include <glib/gi18n.h>
#include <string.h>

#include "learn/catalogue.h"

void
esp_folding_declare (EspFolding *self, EspNet *net, const EspSettings *settings, gboolean learns_context)
{
  guint widths[ESP_MAX_HIDDEN_LAYERS + 1];
  const guint n_hidden = esp_settings_get_widths (settings, "hidden", widths);

  self->dim = widths[n_hidden] = esp_settings_get_whole (settings, "dim");
  self->fan_out = net->schema.input.fan_out;
  self->activation = esp_settings_get_choice (settings, &esp_setting_activation);
  self->learns_context = learns_context;

  EspBank first = { .tier = esp_label_input_declare (&self->label, net, settings, widths[0]),
                    .width = widths[0],
                    .activation = self->activation };
  self->join =
      esp_net_add_matrix (net, "f/1/children", widths[0], self->fan_out * self->dim, ESP_OWNER_CODER);
  self->context = esp_net_add_tensor (net, "f/context", 1, self->dim,
                                      learns_context ? ESP_OWNER_CODER : ESP_OWNER_NOBODY, 0);
  self->children = esp_net_add_buffer (net, (EspBuffer){ self->join.n_in });
  self->nil_sums = esp_net_add_buffer (net, (EspBuffer){ widths[0], ESP_PER_PASS });
  first.buffer = esp_net_add_buffer (net, (EspBuffer){ widths[0] });
  esp_label_input_wire (&self->label, &first, 0);
  esp_bank_add_wire (&first, (EspWire){ ESP_FROM_CHILD, 0, self->join.offset, self->join.n_in, 1 });

  EspStackShape rest = { "f",
                         ESP_OWNER_CODER,
                         ESP_PER_NODE,
                         .n_before = 1,
                         .activation = self->activation,
                         .n_out = n_hidden > 0 ? self->dim : 0,
                         .last_activation = self->activation };
  for (guint i = 1; i < n_hidden; i++)
    rest.hidden[rest.n_hidden++] = widths[i];
  esp_stack_declare (&self->rest, net, first.buffer, &rest);

  net->dim = self->dim;
  net->context = self->context;
  net->code_bank = esp_stack_add_banks (
      &self->rest, net,
      esp_net_add_bank (net, n_hidden > 0 ? _("hidden layer 1") : _("code"), first), _("code"));
}

guint
esp_folding_get_codes (const EspFolding *self)
{
  return esp_stack_get_output (&self->rest);
}

/* All leaves have the same k nils below them, so the last leaf's row of children stands for them all, and
 * the products begin there. */
static guint
last_leaf (const EspPlan *plan)
{
  return plan->levels[1] - 1;
}

static float *
place_in_parent (const EspFolding *self, const EspPlan *plan, EspRows children, guint row)
{
  return esp_row (children, plan->parents[row]) + (gsize) plan->slots[row] * self->dim;
}

ESP_VECTORISED static void
fill_with_nils (float *restrict places, const float *restrict context, gsize n_places, gsize dim)
{
  for (gsize p = 0; p < n_places; p++)
    for (gsize i = 0; i < dim; i++)
      places[p * dim + i] = context[i];
}

ESP_VECTORISED static void
add_to_each (EspRows rows, const float *restrict addend, gsize count)
{
  for (gsize r = 0; r < count; r++)
    for (gsize i = 0; i < rows.stride; i++)
      esp_row (rows, r)[i] += addend[i];
}

void
esp_folding_encode (gconstpointer coder, EspPass *pass)
{
  const EspFolding *self = coder;
  const EspPlan *plan = &pass->plan;
  const EspRows sums = esp_pass_outputs (pass, self->rest.input);
  const EspRows children = esp_pass_outputs (pass, self->children);
  const EspRows codes = esp_pass_outputs (pass, esp_folding_get_codes (self));
  const EspRows nil_sums = esp_rows_zero (esp_pass_outputs (pass, self->nil_sums), 1);
  const guint leaf = last_leaf (plan);

  esp_label_input_forward (&self->label, pass, sums);
  fill_with_nils (esp_row (children, leaf), pass->weights + self->context,
                  (gsize) (plan->n_rows - leaf) * self->fan_out, self->dim);
  esp_matrix_forward (&self->join, pass->weights, esp_rows_from (children, leaf, 0), nil_sums, 1);
  add_to_each (sums, nil_sums.data, leaf + 1);

  for (guint level = 0; level < plan->n_levels; level++)
    {
      const guint first = plan->levels[level], count = plan->levels[level + 1] - first;

      if (level > 0)
        esp_matrix_forward (&self->join, pass->weights, esp_rows_from (children, first, 0),
                            esp_rows_from (sums, first, 0), count);
      esp_activate (self->activation, esp_row (sums, first), count * sums.stride);
      esp_stack_forward (&self->rest, pass, first, count);
      for (guint row = first; row < first + count; row++)
        if (plan->parents[row] != ESP_NONE)
          memcpy (place_in_parent (self, plan, children, row), esp_row (codes, row),
                  self->dim * sizeof (float));
    }
}

/* From the deltas of these rows' codes to those of their first layer's sums. */
static void
backward_rows (const EspFolding *self, const EspPass *pass, guint first, guint count)
{
  const EspRows deltas = esp_pass_deltas (pass, self->rest.input);

  esp_stack_backward (&self->rest, pass, first, count, TRUE);
  esp_activate_backward (self->activation, esp_row (esp_pass_outputs (pass, self->rest.input), first),
                         esp_row (deltas, first), count * deltas.stride);
}

/* Leaves the sum of all leaves' deltas in the last leaf's row. */
static void
accumulate_gradient (const EspFolding *self, const EspPass *pass)
{
  const EspRows deltas = esp_pass_deltas (pass, self->rest.input);
  const guint leaf = last_leaf (&pass->plan), n_rows = pass->plan.n_rows;

  esp_stack_gradient (&self->rest, pass, n_rows);
  esp_label_input_backward (&self->label, pass, deltas);
  esp_add_rows (esp_row (deltas, leaf), deltas, leaf, deltas.stride);
  esp_matrix_gradient (&self->join, pass->gradient->values, esp_rows_from (deltas, leaf, 0),
                       esp_rows_from (esp_pass_outputs (pass, self->children), leaf, 0), n_rows - leaf);
}

ESP_VECTORISED static void
take_from_parents (const EspFolding *self, const EspPlan *plan, EspRows children, EspRows codes, guint level)
{
  for (guint row = plan->levels[level]; row < plan->levels[level + 1]; row++)
    {
      if (plan->parents[row] == ESP_NONE)
        continue;

      float *restrict place = place_in_parent (self, plan, children, row);
      float *restrict code = esp_row (codes, row);
      for (gsize i = 0; i < codes.stride; i++)
        {
          code[i] += place[i];
          place[i] = 0;
        }
    }
}

void
esp_folding_backward (gconstpointer coder, EspPass *pass)
{
  const EspFolding *self = coder;
  const EspPlan *plan = &pass->plan;
  const EspRows deltas = esp_pass_deltas (pass, self->rest.input);
  const EspRows children = esp_pass_deltas (pass, self->children);
  const guint leaf = last_leaf (plan);

  esp_rows_zero (esp_rows_from (children, leaf, 0), plan->n_rows - leaf);
  for (guint level = plan->n_levels; level-- > 0;)
    {
      const guint first = plan->levels[level], count = plan->levels[level + 1] - first;

      take_from_parents (self, plan, children, esp_pass_deltas (pass, esp_folding_get_codes (self)), level);
      backward_rows (self, pass, first, count);
      if (level > 0)
        esp_matrix_backward (&self->join, pass->weights, esp_rows_from (deltas, first, 0),
                             esp_rows_from (children, first, 0), count);
    }
  accumulate_gradient (self, pass);
  if (!self->learns_context)
    return;

  /* The children have taken their deltas away, so all that is left belongs to nils. */
  esp_matrix_backward (&self->join, pass->weights, esp_rows_from (deltas, leaf, 0),
                       esp_rows_from (children, leaf, 0), 1);
  esp_add_rows (pass->gradient->values + self->context, (EspRows){ esp_row (children, leaf), self->dim },
                (gsize) (plan->n_rows - leaf) * self->fan_out, self->dim);
}

void
esp_folding_backward_one_step (const EspFolding *self, EspPass *pass)
{
  backward_rows (self, pass, 0, pass->plan.n_rows);
  accumulate_gradient (self, pass);
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  esp_folding_declare (net->coder, net, settings, TRUE);
  return TRUE;
}

const EspFamily esp_family_folding = {
  .name = "folding",
  .title = N_("Folding"),
               .summary = N_("One small network f is copied to every node, and learns together with h."),
                              .cell_name = "f",
                              .settings = (const EspSetting *const[]){ &esp_setting_dim, &esp_setting_hidden,
                                                                       &esp_setting_activation,
                                                                       &esp_setting_embed, NULL },
                              .size = sizeof (EspFolding), .build = build, .encode = esp_folding_encode,
                              .backward = esp_folding_backward,
               };
