/* The RAAM as Pollack (1990) defined it. Only leaves have labels, and each symbol is a fixed code that is
 * never trained. f packs k codes into one, and g unpacks them:
 *
 *   code of an inner node = tanh (bias + W * the children's codes)
 *   g (code)              = tanh (bias + V * code): k codes side by side
 *
 * Nil is the zero code. Decoding stops at a code that lies near that of a symbol or of nil: those codes are
 * the stop set Y. Each inner node learns to give back its own children's codes, by the quadratic error.
 *
 * For the pictures, leaves and inner nodes share one bank of neurons: a leaf's sum is its symbol's fixed row,
 * and an inner node's row is zero. */
#include <glib/gi18n.h>
#include <string.h>

#include "coders/diagrams.h"
#include "math/loss.h"
#include "net/layer-settings.h"
#include "net/stack.h"
#include "net/trace-values.h"

/* The entries of a symbol's code are tanh of plus or minus this: about 0.8, which g's tanh can reach. */
#define SYMBOL_SUM 1.1f

typedef struct
{
  gsize dim, fan_out;
  guint inner_symbol; /* the alphabet's row for a node without a label, or ESP_NONE */
  float threshold;
  gsize symbols, bias;
  EspMatrix join;
  EspStack g;
  guint is_inner, children, codes, scores; /* buffers */
} Pollack;

static const EspSetting threshold_setting = {
  "threshold",
  N_ ("Threshold"),
  N_ ("A code counts as a symbol or as nil if it is this close to that one’s code, as a root mean square"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_REAL,
  "0.25",
  0,
  2
};

static void
encode (gconstpointer coder, EspPass *pass)
{
  const Pollack *self = coder;
  const EspPlan *plan = &pass->plan;
  const EspRows codes = esp_pass_outputs (pass, self->codes);
  const EspRows children = esp_rows_zero (esp_pass_outputs (pass, self->children), plan->n_rows);

  for (guint row = 0; row < plan->n_rows; row++)
    {
      const gboolean inner = row >= plan->levels[1];
      const gsize start = inner ? self->bias : self->symbols + esp_plan_get_symbol (plan, row) * self->dim;

      esp_pass_outputs (pass, self->is_inner).data[row] = (float) inner;
      memcpy (esp_row (codes, row), pass->weights + start, self->dim * sizeof (float));
    }
  for (guint i = 0; i < plan->n_levels; i++)
    {
      const EspLevel level = esp_plan_get_level (plan, i);

      for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
        memcpy (esp_row (children, edge->parent) + edge->slot * self->dim, esp_row (codes, edge->child),
                self->dim * sizeof (float));
      if (i > 0)
        esp_matrix_forward (&self->join, pass->weights, esp_rows_from (children, level.first, 0),
                            esp_rows_from (codes, level.first, 0), level.count);
      esp_activate (ESP_TANH, esp_row (codes, level.first), level.count * self->dim);
    }
}

/* The gradient is truncated: the children's codes count as constants, both as inputs and as targets. */
static double
reconstruct (gconstpointer coder, EspPass *pass)
{
  const Pollack *self = coder;
  const guint first = pass->plan.levels[1], count = pass->plan.n_rows - first;
  const guint output = esp_stack_get_output (&self->g);
  const EspRows children = esp_rows_from (esp_pass_outputs (pass, self->children), first, 0);
  const float *codes = esp_row (esp_pass_outputs (pass, self->codes), first);

  memcpy (esp_pass_outputs (pass, self->g.input).data, codes, count * self->dim * sizeof (float));
  esp_stack_forward (&self->g, pass, 0, count);

  const double loss =
      esp_loss_squares (esp_pass_outputs (pass, output).data, children.data, count * children.stride, 0.5f,
                        pass->gradient != NULL ? esp_pass_deltas (pass, output).data : NULL);
  if (pass->gradient == NULL)
    return loss;

  const EspRows deltas = esp_pass_deltas (pass, self->g.input);
  esp_stack_backward (&self->g, pass, 0, count, TRUE);
  esp_stack_gradient (&self->g, pass, count);
  esp_activate_backward (ESP_TANH, codes, deltas.data, count * self->dim);
  esp_matrix_gradient (&self->join, pass->gradient->values, deltas, children, count);
  esp_add_rows (pass->gradient->values + self->bias, deltas, count, self->dim);
  return loss;
}

/* The root mean square distance of @code from the code of the symbol whose sums are @sums. */
static float
distance_from_symbol (const Pollack *self, const float *code, const float *sums)
{
  float squares = 0;

  for (gsize i = 0; i < self->dim; i++)
    squares += (code[i] - esp_tanh (sums[i])) * (code[i] - esp_tanh (sums[i]));
  return sqrtf (squares / (float) self->dim);
}

/* A symbol's score is 1 minus its distance. An inner node scores as a symbol would at the threshold. */
static void
split (gconstpointer data, EspPass *pass, const float *code, gsize width, EspSplit *result)
{
  const Pollack *self = data;
  const guint n_symbols = pass->net->schema.input.n_rows - 1;
  float *scores = esp_pass_outputs (pass, self->scores).data;
  float *children = esp_pass_outputs (pass, esp_stack_get_output (&self->g)).data;

  for (guint s = 0; s < n_symbols; s++)
    scores[s] = 1
                - (s == self->inner_symbol
                       ? self->threshold
                       : distance_from_symbol (self, code, pass->weights + self->symbols + s * self->dim));
  *result = (EspSplit){ scores, n_symbols, scores, { children, self->dim }, self->dim };
  if (esp_argmax (scores, n_symbols) != self->inner_symbol)
    return;

  memcpy (esp_pass_outputs (pass, self->g.input).data, code, self->dim * sizeof (float));
  esp_stack_forward (&self->g, pass, 0, 1);
  for (gsize slot = 0; slot < self->fan_out; slot++)
    result->evidence[slot] = sqrtf (
        esp_dot (children + slot * self->dim, children + slot * self->dim, self->dim) / (float) self->dim);
}

static void
add_banks (const Pollack *self, EspNet *net)
{
  const guint inner = esp_net_add_bank (
      net, _ ("inner node"),
      (EspBank){ .tier = 1, .buffer = self->is_inner, .width = 1, .activation = ESP_IDENTITY });
  EspBank code = { .tier = 2, .buffer = self->codes, .width = self->dim, .activation = ESP_TANH };

  esp_bank_add_wire (&code, (EspWire){ ESP_FROM_SYMBOL, 0, self->symbols, 1, self->dim });
  esp_bank_add_wire (&code, (EspWire){ ESP_FROM_BANK, inner, self->bias, 1, 1 });
  esp_bank_add_wire (&code, (EspWire){ ESP_FROM_CHILD, 0, self->join.offset, self->join.n_in, 1 });
  net->code_bank = esp_net_add_bank (net, _ ("code"), code);
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  Pollack *self = net->coder;
  const EspAlphabet *alphabet = &net->schema.input;
  const guint dim = esp_settings_get_whole (settings, "dim"), width = alphabet->fan_out * dim;
  EspStackShape shape = { "g",
                          ESP_OWNER_CODER,
                          ESP_PER_NODE,
                          .activation = ESP_TANH,
                          .n_out = width,
                          .last_activation = ESP_TANH,
                          .decodes = TRUE };

  if (alphabet->n_values > 0)
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("Pollack’s RAAM has a fixed code for each symbol, so it cannot take labels with "
                        "numbers; choose raam or lraam"));

  self->dim = net->dim = dim;
  self->fan_out = alphabet->fan_out;
  self->inner_symbol = esp_names_find (alphabet->symbols, "");
  self->threshold = (float) esp_settings_get_real (settings, "threshold");
  net->table = net->tensors->len;
  self->symbols = esp_net_add_tensor (net, "f/symbols", alphabet->n_rows, dim, ESP_OWNER_NOBODY, 1);
  self->bias = esp_net_add_tensor (net, "f/1/bias", 1, dim, ESP_OWNER_CODER, 0);
  self->join = esp_net_add_matrix (net, "f/1/children", dim, width, ESP_OWNER_CODER);
  self->is_inner = esp_net_add_buffer (net, (EspBuffer){ 1 });
  self->children = esp_net_add_buffer (net, (EspBuffer){ width });
  self->codes = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->scores = esp_net_add_buffer (net, (EspBuffer){ alphabet->n_rows, ESP_PER_PASS });
  shape.n_hidden = esp_settings_get_widths (settings, "decoder-hidden", shape.hidden);
  esp_stack_declare (&self->g, net, esp_net_add_buffer (net, (EspBuffer){ dim }), &shape);
  add_banks (self, net);
  net->decoder = (EspDecoder){
    alphabet, split, self, _ ("closeness"), _ ("distance from nil"), self->threshold, (double) net->n_weights
  };
  return TRUE;
}

/* Each symbol keeps only the signs of its random start. */
static void
initialise (const EspNet *net, float *weights, GRand *random, const EspExamples *train)
{
  const Pollack *self = net->coder;
  float *sums = weights + self->symbols;

  for (gsize i = 0; i < (net->schema.input.n_rows - 1) * self->dim; i++)
    sums[i] = i / self->dim == self->inner_symbol ? 0 : copysignf (SYMBOL_SUM, sums[i]);
}

static void
explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit, GArray *addends)
{
  const EspAddend addend = { 1, (float) (trace->tree.nodes[node].size > 1), ESP_NO_WEIGHT,
                             .what = _ ("the node has children") };

  g_array_append_val (addends, addend);
}

static EspReshape
reshape (const EspDataset *data)
{
  return esp_dataset_has_inner_labels (data) ? ESP_RESHAPE_LOWER : ESP_RESHAPE_NONE;
}

static void
suggest (EspSettings *settings, const EspDataset *data)
{
  esp_settings_suggest (settings, "dim", "48");
  esp_settings_suggest (settings, "head-hidden", data->tree_targets ? "none" : "32");
}

const EspFamily esp_family_pollack = {
  .name = "pollack",
  .title = N_ ("Pollack’s RAAM"),
  .summary =
      N_ ("The first RAAM: symbols are fixed codes, f packs k codes into one, and g learns to unpack them."),
  .cell_name = "f",
  .python_encoder = "pollack",
  .python_decoder = "split_pollack",
  .learning = ESP_LEARNS_TO_DECODE,
  .decodes = TRUE,
  .reshapes = TRUE,
  .settings = (const EspSetting *const[]){ &esp_setting_dim, &esp_setting_decoder_hidden, &threshold_setting,
                                           &esp_setting_head_share, NULL },
  .size = sizeof (Pollack),
  .build = build,
  .encode = encode,
  .diagram = esp_diagram_of_hourglass,
  .reconstruct = reconstruct,
  .suggest = suggest,
  .reshape = reshape,
  .initialise = initialise,
  .explain = explain,
};
