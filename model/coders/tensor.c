/* Tensor product representations (Smolensky 1990):
 *
 *   code = label (+) the sum over children of role[place] (x) child's code
 *
 * A label is its symbol, one-hot, and its values. Entry j * k + i of the product is role entry i times
 * child entry j, so a lower tree's code is a prefix of the space of a higher one's. The roles are
 * orthonormal, so multiplying a code with one of them gives that child back exactly. */
#include <glib/gi18n.h>
#include <string.h>

#include "coders/diagrams.h"
#include "net/family.h"
#include "net/trace-values.h"

#define MAX_ENTRIES ((gsize) 1 << 24)

typedef struct
{
  gsize n_symbols, label_width, fan_out;
  gsize roles;          /* [k, k], a role a row */
  guint codes, unbound; /* buffers */
  guint label_bank, product_bank;
} Tensor;

static void
encode (gconstpointer coder, EspPass *pass)
{
  const Tensor *self = coder;
  const EspPlan *plan = &pass->plan;
  const gsize n_values = self->label_width - self->n_symbols;

  for (guint row = 0; row < plan->n_rows; row++)
    {
      float *code = esp_pass_get_row (pass, self->codes, row);

      memset (code, 0, esp_net_get_dim (pass->net, plan->heights[row]) * sizeof (float));
      code[esp_plan_get_symbol (plan, row)] = 1;
      if (n_values > 0)
        memcpy (code + self->n_symbols, plan->values + row * n_values, n_values * sizeof (float));
    }
  for (guint row = 0; row < plan->n_rows; row++)
    {
      if (plan->parents[row] == ESP_NONE)
        continue;

      /* The product that finds a matrix's gradient is, for a single row, the outer product that is needed
       * here. */
      const EspMatrix product = { 0, (guint) esp_net_get_dim (pass->net, plan->heights[row]),
                                  (guint) self->fan_out };
      esp_matrix_gradient (
          &product, esp_pass_get_row (pass, self->codes, plan->parents[row]) + self->label_width,
          (EspRows){ esp_pass_get_row (pass, self->codes, row), product.n_out },
          (EspRows){ (float *) pass->weights + self->roles + plan->slots[row] * self->fan_out,
                     self->fan_out },
          1);
    }
}

static void
split (gconstpointer data, EspPass *pass, const float *code, gsize width, EspSplit *result)
{
  const Tensor *self = data;
  const gsize child_width = (width - self->label_width) / self->fan_out;
  EspActivity *unbound = &pass->activities[self->unbound];
  const EspMatrix product = { self->label_width, (guint) child_width, (guint) self->fan_out };

  /* The label is copied, since the caller may move @code while it reads the result. */
  esp_activity_reserve (unbound, self->fan_out * child_width + self->label_width);

  const float *own =
      memcpy (unbound->outputs.data + self->fan_out * child_width, code, self->label_width * sizeof (float));
  *result = (EspSplit){
    own, (guint) self->n_symbols, own + self->n_symbols, { unbound->outputs.data, child_width }, child_width
  };
  if (child_width < self->label_width)
    return;

  esp_matrix_forward (&product, code, (EspRows){ (float *) pass->weights + self->roles, self->fan_out },
                      esp_rows_zero (result->children, self->fan_out), self->fan_out);
  for (gsize slot = 0; slot < self->fan_out; slot++)
    {
      const float *label = esp_row (result->children, slot);

      result->evidence[slot] = label[esp_argmax (label, self->n_symbols)];
    }
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  Tensor *self = net->coder;
  const EspAlphabet *alphabet = &net->schema.input;

  self->n_symbols = alphabet->n_rows;
  self->label_width = self->n_symbols + alphabet->n_values;
  self->fan_out = alphabet->fan_out;
  net->dims = g_array_new (FALSE, FALSE, sizeof (gsize));
  for (gsize dim = 0; dim <= MAX_ENTRIES && net->dims->len <= ESP_MAX_HEIGHT;
       dim = self->label_width + self->fan_out * dim)
    g_array_append_val (net->dims, dim);
  if (alphabet->max_height >= net->dims->len)
    return esp_fail (error, ESP_ERROR_LIMIT,
                     _ ("with %u symbols and fan-out %u, a tensor code passes the limit of 2^24 entries "
                        "above height %u, and these trees reach height %u; try the model HRR"),
                     alphabet->n_rows - 1, alphabet->fan_out, net->dims->len - 1, alphabet->max_height);

  net->dim = esp_net_get_dim (net, alphabet->max_height);
  self->roles = esp_net_add_tensor (net, "f/roles", self->fan_out, self->fan_out, ESP_OWNER_NOBODY, 0);
  esp_net_show_tensor (net, "f/roles", ESP_TENSOR_VECTORS, _ ("roles"));
  self->codes = esp_net_add_buffer (net, (EspBuffer){ 1, .grows = TRUE });
  self->unbound = esp_net_add_buffer (net, (EspBuffer){ 0, ESP_PER_PASS });
  self->label_bank = esp_net_add_bank (
      net, _ ("label"),
      (EspBank){ .tier = 1, .buffer = self->codes, .width = self->label_width, .activation = ESP_IDENTITY });
  self->product_bank = esp_net_add_bank (net, _ ("roles ⊗ children"),
                                         (EspBank){ .tier = 1,
                                                    .buffer = self->codes,
                                                    .column = self->label_width,
                                                    .grid_rows = (guint) self->fan_out,
                                                    .operation = { "⊗",
                                                                   { { ESP_FROM_CHILD, 0, ESP_MAX_FAN_OUT } },
                                                                   self->roles,
                                                                   self->fan_out * self->fan_out },
                                                    .activation = ESP_IDENTITY });
  net->code_bank =
      esp_net_add_bank (net, _ ("code"),
                        (EspBank){ .tier = 2,
                                   .operation = { "⊕", { { ESP_FROM_BANK, self->label_bank, 2 } } },
                                   .buffer = self->codes,
                                   .activation = ESP_IDENTITY });
  net->decoder =
      (EspDecoder){ alphabet, split, self, _ ("entry"), _ ("label entry"), 0.5f, (double) net->dim };
  return TRUE;
}

/* The roles are the cosine basis. It is orthonormal for any k. Unit vectors would be too, but their zeros
 * would hide the product in a picture. */
static void
initialise (const EspNet *net, float *weights, GRand *random, const EspExamples *train)
{
  const Tensor *self = net->coder;
  const double k = (double) self->fan_out;

  for (gsize role = 0; role < self->fan_out; role++)
    for (gsize i = 0; i < self->fan_out; i++)
      weights[self->roles + role * self->fan_out + i] =
          (float) (sqrt ((role == 0 ? 1 : 2) / k) * cos (G_PI * (double) role * ((double) i + 0.5) / k));
}

static void
explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit, GArray *addends)
{
  const Tensor *self = coder;
  const float *code = esp_trace_get_bank (trace, node, trace->net->code_bank).values;

  if (bank != self->product_bank)
    {
      EspAddend copy = { 1, code[unit], ESP_NO_WEIGHT, ESP_FROM_BANK, self->label_bank, unit };

      if (unit >= self->label_width)
        {
          copy.index = self->product_bank;
          copy.unit -= self->label_width;
        }
      else if (bank == self->label_bank)
        {
          copy.origin = unit < self->n_symbols ? ESP_FROM_SYMBOL : ESP_FROM_VALUES;
          copy.unit -= unit < self->n_symbols ? 0 : self->n_symbols;
        }
      g_array_append_val (addends, copy);
      return;
    }

  for (guint slot = 0; slot < self->fan_out; slot++)
    {
      const EspSpan child = esp_trace_get_child_code (trace, node, slot);
      const gsize role = self->roles + slot * self->fan_out + unit % self->fan_out,
                  entry = unit / self->fan_out;
      const EspAddend addend = { trace->weights->values[role],
                                 entry < child.width ? child.values[entry] : 0,
                                 role,
                                 ESP_FROM_CHILD,
                                 slot,
                                 entry };

      g_array_append_val (addends, addend);
    }
}

static void
suggest (EspSettings *settings, const EspDataset *data)
{
  esp_settings_suggest (settings, "head-hidden", data->tree_targets ? "none" : "32");
  esp_settings_suggest (settings, "epochs", "50");
}

const EspFamily esp_family_tensor = {
  .name = "tensor",
  .title = N_ ("Tensor product"),
  .summary = N_ ("Outer products bind each subtree to its place. Exact, but the code grows with the height."),
  .cell_name = "⊗",
  .python_encoder = "tensor",
  .python_decoder = "split_tensor",
  .step_words = N_ ("each child’s code is multiplied out with its role, and the code grows"),
  .learning = ESP_LEARNS_HEAD_ONLY,
  .decodes = TRUE,
  .codes_grow = TRUE,
  .settings = (const EspSetting *const[]){ NULL },
  .size = sizeof (Tensor),
  .build = build,
  .encode = encode,
  .diagram = esp_diagram_of_tensor,
  .suggest = suggest,
  .initialise = initialise,
  .explain = explain,
};
