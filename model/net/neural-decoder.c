/* A decoder g made of trained layers: its outputs, its stop test, and its loss. */
#include "net/neural-decoder.h"

#include <glib/gi18n.h>
#include <string.h>

#include "math/loss.h"

/* The weight of a child code's squared error beside the cross-entropies. */
#define CODE_WEIGHT 0.5f

static EspRows
outputs_of (const EspNeuralDecoder *self, const EspPass *pass)
{
  return esp_pass_outputs (pass, esp_stack_get_output (&self->stack));
}

static void
forward (const EspNeuralDecoder *self, const EspPass *pass, guint first, guint count)
{
  const EspRows outputs = esp_rows_from (outputs_of (self, pass), first, 0);

  esp_stack_forward (&self->stack, pass, first, count);
  esp_softmax (outputs, count, self->n_symbols);
  for (guint r = 0; r < count; r++)
    esp_activate (ESP_TANH, esp_row (outputs, r) + self->children, (gsize) self->fan_out * self->dim);
}

static void
split (gconstpointer data, EspPass *pass, const float *code, gsize width, EspSplit *result)
{
  const EspNeuralDecoder *self = data;
  float *outputs = outputs_of (self, pass).data;

  memcpy (esp_pass_outputs (pass, self->stack.input).data, code, self->dim * sizeof (float));
  forward (self, pass, 0, 1);
  *result = (EspSplit){
    outputs, self->n_symbols, outputs + self->values, { outputs + self->children, self->dim }, self->dim
  };
  for (guint slot = 0; slot < self->fan_out; slot++)
    result->evidence[slot] =
        self->nil == ESP_NO_WEIGHT
            ? esp_logistic (outputs[self->flags + slot])
            : sqrtf (esp_loss_squares (esp_row (result->children, slot), pass->weights + self->nil, self->dim,
                                       1.0f / (float) self->dim, NULL));
}

void
esp_neural_decoder_declare (EspNeuralDecoder *self, EspNet *net, const EspSettings *settings,
                            const EspAlphabet *alphabet, guint dim, EspOwner owner)
{
  const gsize before = net->n_weights;
  EspStackShape shape = {
    owner == ESP_OWNER_HEAD ? "output" : "g", owner,          ESP_PER_NODE, .activation = ESP_TANH,
    .last_activation = ESP_IDENTITY,          .decodes = TRUE
  };

  *self = (EspNeuralDecoder){ .dim = dim,
                              .fan_out = alphabet->fan_out,
                              .n_symbols = alphabet->n_rows - 1,
                              .n_values = alphabet->n_values,
                              .nil = ESP_NO_WEIGHT };
  self->values = self->n_symbols;
  self->flags = self->values + self->n_values;
  self->children = self->flags + self->fan_out;
  shape.n_out = (guint) self->children + self->fan_out * dim;
  shape.n_hidden = esp_settings_get_widths (settings, "decoder-hidden", shape.hidden);
  esp_stack_declare (&self->stack, net, esp_net_add_buffer (net, (EspBuffer){ dim }), &shape);
  self->wanted = esp_net_add_buffer (net, (EspBuffer){ self->fan_out });
  self->decoder = (EspDecoder){
    alphabet, split, self, _ ("probability"), _ ("presence"), 0.5f, (double) (net->n_weights - before)
  };
}

const EspNeuralDecoder *
esp_neural_decoder_from (const EspDecoder *decoder)
{
  return decoder->split == split ? decoder->data : NULL;
}

void
esp_neural_decoder_stop_by_distance (EspNeuralDecoder *self, gsize nil, float threshold)
{
  self->nil = nil;
  self->decoder.evidence_name = _ ("distance from nil");
  self->decoder.threshold = threshold;
}

/* The deltas of @row from @column on, or NULL while no gradient is wanted. */
static float *
deltas_at (const EspNeuralDecoder *self, const EspPass *pass, guint row, gsize column)
{
  return pass->gradient != NULL
             ? esp_row (esp_pass_deltas (pass, esp_stack_get_output (&self->stack)), row) + column
             : NULL;
}

static gsize
child_column (const EspNeuralDecoder *self, guint slot)
{
  return self->children + (gsize) slot * self->dim;
}

static double
match_code (const EspNeuralDecoder *self, const EspPass *pass, guint row, guint slot, const float *code)
{
  const gsize column = child_column (self, slot);

  return esp_loss_squares (esp_row (outputs_of (self, pass), row) + column, code, self->dim, CODE_WEIGHT,
                           deltas_at (self, pass, row, column));
}

/* The loss of the labels and of the stop test. */
static double
score_rows (const EspNeuralDecoder *self, const EspPass *pass, const EspPlan *plan)
{
  const EspRows wanted = esp_rows_zero (esp_pass_outputs (pass, self->wanted), plan->n_rows);
  const gboolean quadratic = pass->net->quadratic_loss;
  double loss = 0;

  if (pass->gradient != NULL)
    esp_rows_zero (esp_pass_deltas (pass, esp_stack_get_output (&self->stack)), plan->n_rows);
  for (guint row = 0; row < plan->n_rows; row++)
    if (plan->parents[row] != ESP_NONE)
      esp_row (wanted, plan->parents[row])[plan->slots[row]] = 1;

  for (guint row = 0; row < plan->n_rows; row++)
    {
      const float *outputs = esp_row (outputs_of (self, pass), row);
      const guint symbol = esp_plan_get_symbol (plan, row);

      if (symbol < self->n_symbols)
        loss +=
            quadratic
                ? esp_loss_quadratic (outputs, self->n_symbols, symbol, 1, deltas_at (self, pass, row, 0))
                : esp_loss_cross_entropy (outputs, self->n_symbols, symbol, deltas_at (self, pass, row, 0));
      if (self->n_values > 0)
        loss += esp_loss_squares (outputs + self->values, plan->values + (gsize) row * self->n_values,
                                  self->decoder.alphabet->value_counts[symbol], 1,
                                  deltas_at (self, pass, row, self->values));
      for (guint slot = 0; slot < self->fan_out; slot++)
        {
          const gboolean present = esp_row (wanted, row)[slot] > 0;

          if (self->nil == ESP_NO_WEIGHT)
            loss += (quadratic ? esp_loss_flag_quadratic : esp_loss_flag) (
                outputs[self->flags + slot], present, deltas_at (self, pass, row, self->flags + slot));
          else if (!present)
            loss += match_code (self, pass, row, slot, pass->weights + self->nil);
        }
    }
  return loss;
}

/* The full gradient leaves a child's code free, so one that lies within twice the threshold of nil is pushed
 * away. Else it could stand for a subtree and still fail the stop test. */
static double
keep_from_nil (const EspNeuralDecoder *self, const EspPass *pass, const EspPlan *plan)
{
  const float *nil = pass->weights + self->nil;
  const double margin = CODE_WEIGHT * self->dim * pow (2 * self->decoder.threshold, 2);
  double loss = 0;

  for (const EspEdge *edge = plan->edges; edge < plan->edges + plan->first_edges[plan->n_rows]; edge++)
    {
      const gsize column = child_column (self, edge->slot);
      const float *code = esp_row (outputs_of (self, pass), edge->parent) + column;

      if (esp_loss_squares (code, nil, self->dim, CODE_WEIGHT, NULL) < margin)
        loss += margin
                + esp_loss_squares (code, nil, self->dim, -CODE_WEIGHT,
                                    deltas_at (self, pass, edge->parent, column));
    }
  return loss;
}

static void
backward (const EspNeuralDecoder *self, const EspPass *pass, guint first, guint count)
{
  for (guint row = first; row < first + count; row++)
    esp_activate_backward (ESP_TANH, esp_row (outputs_of (self, pass), row) + self->children,
                           deltas_at (self, pass, row, self->children), (gsize) self->fan_out * self->dim);
  esp_stack_backward (&self->stack, pass, first, count, TRUE);
}

double
esp_neural_decoder_unfold (const EspNeuralDecoder *self, const EspPass *pass, const EspPlan *plan)
{
  const gsize code_bytes = self->dim * sizeof (float);

  for (guint level = plan->n_levels; level-- > 0;)
    {
      for (guint row = plan->levels[level]; row < plan->levels[level + 1]; row++)
        if (plan->parents[row] != ESP_NONE)
          memcpy (esp_row (esp_pass_outputs (pass, self->stack.input), row),
                  esp_row (outputs_of (self, pass), plan->parents[row])
                      + child_column (self, plan->slots[row]),
                  code_bytes);
      forward (self, pass, plan->levels[level], plan->levels[level + 1] - plan->levels[level]);
    }

  double loss = score_rows (self, pass, plan);
  if (self->nil != ESP_NO_WEIGHT)
    loss += keep_from_nil (self, pass, plan);
  if (pass->gradient == NULL)
    return loss;

  for (guint level = 0; level < plan->n_levels; level++)
    {
      backward (self, pass, plan->levels[level], plan->levels[level + 1] - plan->levels[level]);
      for (guint row = plan->levels[level]; row < plan->levels[level + 1]; row++)
        if (plan->parents[row] != ESP_NONE)
          esp_add (deltas_at (self, pass, plan->parents[row], child_column (self, plan->slots[row])),
                   esp_row (esp_pass_deltas (pass, self->stack.input), row), 1, self->dim);
    }
  esp_stack_gradient (&self->stack, pass, plan->n_rows);
  return loss;
}

double
esp_neural_decoder_one_step (const EspNeuralDecoder *self, const EspPass *pass, const EspPlan *plan,
                             EspRows codes)
{
  memcpy (esp_pass_outputs (pass, self->stack.input).data, codes.data,
          plan->n_rows * codes.stride * sizeof (float));
  forward (self, pass, 0, plan->n_rows);

  double loss = score_rows (self, pass, plan);
  for (guint row = 0; row < plan->n_rows; row++)
    if (plan->parents[row] != ESP_NONE)
      loss += match_code (self, pass, plan->parents[row], plan->slots[row], esp_row (codes, row));
  if (pass->gradient == NULL)
    return loss;

  backward (self, pass, 0, plan->n_rows);
  esp_stack_gradient (&self->stack, pass, plan->n_rows);
  return loss;
}
