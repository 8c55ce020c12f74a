/* Builds a network from the parts that declare themselves, and checks that trees fit it. */
#include "net/net.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "net/family.h"
#include "net/layer-settings.h"
#include "net/neural-decoder.h"
#include "net/stack.h"
#include "net/target.h"

/* A number may lie this many standard deviations from the training mean. A float still holds its square. */
#define MAX_DEVIATIONS 1e18

static void
clear_tensor (gpointer tensor)
{
  g_free (((EspTensor *) tensor)->name);
  g_free (((EspTensor *) tensor)->title);
}

static void
clear_bank (gpointer bank)
{
  g_free (((EspBank *) bank)->name);
}

EspNet *
esp_net_new (const EspFamily *family)
{
  EspNet *self = g_new0 (EspNet, 1);

  self->family = family;
  self->tensors = g_array_new (FALSE, FALSE, sizeof (EspTensor));
  self->buffers = g_array_new (FALSE, FALSE, sizeof (EspBuffer));
  self->banks = g_array_new (FALSE, FALSE, sizeof (EspBank));
  g_array_set_clear_func (self->tensors, clear_tensor);
  g_array_set_clear_func (self->banks, clear_bank);
  self->table = self->answer_bank = self->child_bank = self->sum_bank = ESP_NONE;
  self->context = ESP_NO_WEIGHT;
  return self;
}

void
esp_net_free (EspNet *self)
{
  if (self->coder != NULL && self->family->clear != NULL)
    self->family->clear (self->coder);
  g_free (self->coder);
  g_free (self->output);
  g_clear_pointer (&self->dims, g_array_unref);
  g_array_unref (self->tensors);
  g_array_unref (self->buffers);
  g_array_unref (self->banks);
  esp_schema_clear (&self->schema);
  g_free (self);
}

gsize
esp_net_add_tensor (EspNet *self, const char *name, gsize rows, gsize columns, EspOwner owner, double spread)
{
  if (rows * columns == 0)
    return self->n_weights;

  const EspTensor tensor = { g_strdup (name), self->n_weights, rows, columns, owner, (float) spread };
  g_array_append_val (self->tensors, tensor);
  self->n_weights += rows * columns;
  return tensor.offset;
}

void
esp_net_show_tensor (EspNet *self, const char *name, EspTensorRole role, const char *title)
{
  for (guint i = 0; i < self->tensors->len; i++)
    {
      EspTensor *tensor = &g_array_index (self->tensors, EspTensor, i);

      if (!g_str_equal (tensor->name, name))
        continue;
      tensor->role = role;
      tensor->title = g_strdup (title);
    }
}

/* With this spread a neuron's sum starts with about half the variance of its inputs. */
EspMatrix
esp_net_add_matrix (EspNet *self, const char *name, guint n_out, guint n_in, EspOwner owner)
{
  return (EspMatrix){ esp_net_add_tensor (self, name, n_out, n_in, owner, sqrt (1.5 / MAX (n_in, 1))), n_out,
                      n_in };
}

guint
esp_net_add_buffer (EspNet *self, EspBuffer buffer)
{
  g_array_append_val (self->buffers, buffer);
  return self->buffers->len - 1;
}

guint
esp_net_add_bank (EspNet *self, const char *name, EspBank bank)
{
  bank.name = g_strdup (name);
  g_array_append_val (self->banks, bank);
  return self->banks->len - 1;
}

void
esp_bank_add_wire (EspBank *self, EspWire wire)
{
  g_return_if_fail (self->n_wires < ESP_MAX_WIRES);
  self->wires[self->n_wires++] = wire;
}

/* A net for one of several targets has the weights of them all. Its last layer uses only that target's rows.
 */
static void
narrow_last_layer (EspNet *self, guint n_outputs)
{
  EspLayer *last = &self->head.layers[self->head.n_layers - 1];

  last->matrix.offset += (gsize) self->schema.first_output * last->matrix.n_in;
  last->matrix.n_out = n_outputs;
  last->bias += self->schema.first_output;
  g_array_index (self->buffers, EspBuffer, last->buffer).width = n_outputs;
}

static void
build_head (EspNet *self, const EspSettings *settings)
{
  const EspSchema *schema = &self->schema;
  const guint n_outputs = schema->target->count_outputs (schema, settings);
  EspStackShape shape = { "h",
                          ESP_OWNER_HEAD,
                          ESP_PER_ANSWER,
                          .activation = esp_settings_get_choice (settings, &esp_setting_head_activation),
                          .n_out = MAX (n_outputs, schema->n_all_outputs),
                          .last_activation = schema->target->activation };

  shape.n_hidden = esp_settings_get_widths (settings, "head-hidden", shape.hidden);
  esp_stack_declare (&self->head, self, esp_net_add_buffer (self, (EspBuffer){ self->dim, ESP_PER_ANSWER }),
                     &shape);
  if (schema->n_all_outputs > 0)
    narrow_last_layer (self, n_outputs);
  if (schema->atom_depth > 0)
    self->sum_bank = esp_net_add_bank (self, _ ("sum over atoms"),
                                       (EspBank){ .in_head = TRUE,
                                                  .tier = 1,
                                                  .buffer = self->head.input,
                                                  .width = self->dim,
                                                  .activation = ESP_IDENTITY,
                                                  .operation = { "+", { { ESP_FROM_CHILD, 0, 1 } } } });
  self->answer_bank =
      esp_stack_add_banks (&self->head, self, self->sum_bank != ESP_NONE ? self->sum_bank : self->code_bank,
                           _ (schema->target->output_name));

  if (schema->target->has_trees)
    {
      self->output = g_new0 (EspNeuralDecoder, 1);
      esp_neural_decoder_declare (self->output, self, settings, &schema->output, shape.n_out, ESP_OWNER_HEAD);
    }
}

static gboolean
refuse_fan_out (guint fan_out, GError **error)
{
  return esp_fail (error, ESP_ERROR_LIMIT,
                   _ ("a node has %u children, and the limit is %u; binarise the trees (--binarise), or let "
                      "a folding network or a Tree-LSTM sum the children (--children sum)"),
                   fan_out, ESP_MAX_FAN_OUT);
}

gboolean
esp_net_build (EspNet *self, const EspSettings *settings, const EspExamples *train, GError **error)
{
  self->any_fan_out = self->family->takes_any_fan_out != NULL && self->family->takes_any_fan_out (settings);
  if (self->schema.input.fan_out > ESP_MAX_FAN_OUT && !self->any_fan_out)
    return refuse_fan_out (self->schema.input.fan_out, error);
  if (self->schema.output.fan_out > ESP_MAX_FAN_OUT)
    return refuse_fan_out (self->schema.output.fan_out, error);

  self->codes_grow = self->family->codes_grow;
  self->dropout = (float) esp_settings_get_real (settings, "dropout");
  self->quadratic_loss = esp_settings_is (settings, "loss", "quadratic");
  self->coder = g_malloc0 (self->family->size);
  if (!self->family->build (self, settings, train, error))
    return FALSE;
  if (self->child_bank == ESP_NONE)
    self->child_bank = self->code_bank;
  if (self->schema.target->has_head)
    build_head (self, settings);

  /* Each weight has a gradient and up to two numbers in the optimizer. */
  const double bytes = 4.0 * sizeof (float) * (double) self->n_weights;
  if (bytes > (double) ESP_MAX_MODEL_BYTES)
    return esp_fail (
        error, ESP_ERROR_LIMIT,
        _ ("this model would take %.0f MiB to train, and the limit is 2 GiB; choose a smaller size"),
        ceil (bytes / (1 << 20)));
  return TRUE;
}

gsize
esp_net_get_dim (const EspNet *self, guint height)
{
  return self->codes_grow ? g_array_index (self->dims, gsize, MIN (height, self->dims->len - 1)) : self->dim;
}

gsize
esp_net_count_trainable (const EspNet *self)
{
  gsize count = 0;

  for (guint i = 0; i < self->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (self, i);

      count += tensor->owner != ESP_OWNER_NOBODY ? tensor->rows * tensor->columns : 0;
    }
  return count;
}

gsize
esp_net_count_products (const EspNet *self)
{
  gsize count = 0;

  for (guint i = 0; i < self->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (self, i);
      const gboolean multiplied = tensor->role == ESP_TENSOR_OF_BANK || tensor->owner != ESP_OWNER_NOBODY;

      count += multiplied && i != self->table ? tensor->rows * tensor->columns : 0;
    }
  return count;
}

const EspDecoder *
esp_net_get_decoder (const EspNet *self)
{
  if (self->output != NULL)
    return &self->output->decoder;
  return self->decoder.split != NULL ? &self->decoder : NULL;
}

/* In floats: @fixed for each node, @growing for each entry of each node's code, and @once for the tree. */
typedef struct
{
  double fixed, growing, once;
} Needs;

static Needs
count_needs (const EspNet *self, gboolean traced)
{
  Needs needs = { 24.0 + self->schema.input.n_values };

  for (guint i = 0; i < self->buffers->len; i++)
    {
      const EspBuffer *buffer = esp_net_get_buffer (self, i);
      const gboolean once =
          buffer->rows == ESP_PER_PASS || (buffer->rows == ESP_PER_ANSWER && !self->schema.every_node);

      /* Training keeps a gradient beside each number, but none where codes grow, since those are fixed. */
      if (traced || !buffer->traced_only)
        *(buffer->grows ? &needs.growing
          : once        ? &needs.once
                        : &needs.fixed) += (double) buffer->width * (traced || buffer->grows ? 1 : 2);
    }
  return needs;
}

double
esp_net_bytes_per_node (const EspNet *self)
{
  const Needs needs = count_needs (self, FALSE);

  return sizeof (float) * (needs.fixed + (needs.growing + (self->codes_grow ? 2 : 0)) * (double) self->dim);
}

static gboolean
check_values (const EspAlphabet *alphabet, const EspTree *tree, guint node, GError **error)
{
  for (guint v = 0; v < tree->nodes[node].n_values; v++)
    {
      const double value = esp_tree_get_values (tree, node)[v];

      if (fabs (value - alphabet->scalings[v].mean) > MAX_DEVIATIONS * alphabet->scalings[v].scale)
        return esp_fail (error, ESP_ERROR_INPUT,
                         _ ("the value %s is too far from those in training to compute with"),
                         esp_numeral_rounded (value, 4).text);
    }
  return TRUE;
}

static gboolean
check_targets (const EspExamples *examples, const EspTree *tree, GError **error)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].target != ESP_NONE
        && fabsf (examples->targets[tree->nodes[i].target]) > MAX_DEVIATIONS)
      return esp_fail (error, ESP_ERROR_INPUT,
                       _ ("the target %s is too far from those in training to compute with"),
                       esp_tree_get_target (tree, i));
  return TRUE;
}

static gboolean
check_tree (const EspNet *self, const EspTree *tree, Needs needs, GError **error)
{
  const EspAlphabet *alphabet = &self->schema.input;
  const guint height = tree->nodes[esp_tree_root (tree)].height;
  double floats = needs.once + needs.fixed * tree->n_nodes;

  if (self->codes_grow && height >= self->dims->len)
    return esp_fail (error, ESP_ERROR_LIMIT,
                     _ ("at height %u the code would have more than 2^24 entries, which is the limit; it is "
                        "reached at height %u"),
                     height, self->dims->len - 1);
  for (guint i = 0; i < tree->n_nodes; i++)
    {
      if (esp_tree_get_arity (tree, i) > alphabet->fan_out && !self->any_fan_out)
        return esp_fail (error, ESP_ERROR_INPUT,
                         _ ("a node has %u children, but this network was built for at most %u"),
                         esp_tree_get_arity (tree, i), alphabet->fan_out);
      if (tree->nodes[i].n_values > alphabet->n_values)
        return esp_fail (error, ESP_ERROR_INPUT,
                         _ ("a label has %u values, but this network was built for at most %u"),
                         tree->nodes[i].n_values, alphabet->n_values);
      if (!check_values (alphabet, tree, i, error))
        return FALSE;
      floats += needs.growing * (double) esp_net_get_dim (self, tree->nodes[i].height);
    }
  if (floats * sizeof (float) > (double) ESP_MAX_MODEL_BYTES)
    return esp_fail (
        error, ESP_ERROR_LIMIT,
        _ ("unfolding this network over %u nodes would take more than 2 GiB, which is the limit"),
        tree->n_nodes);
  return TRUE;
}

gboolean
esp_net_check_examples (const EspNet *self, const EspExamples *examples, gboolean traced, GError **error)
{
  const Needs needs = count_needs (self, traced);
  const EspDataset *outputs = examples->output.dataset;

  for (guint t = 0; t < examples->count; t++)
    {
      const EspTree tree = esp_examples_get_tree (examples, examples->indices[t]);

      if (check_tree (self, &tree, needs, error) && check_targets (examples, &tree, error))
        continue;
      if (examples->count > 1)
        g_prefix_error (error, _ ("tree %u: "), examples->indices[t] + 1);
      return FALSE;
    }
  if (outputs != NULL
      && (outputs->fan_out > self->schema.output.fan_out
          || needs.fixed * outputs->max_size * sizeof (float) > (double) ESP_MAX_MODEL_BYTES))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("a target tree is wider or larger than this network can decode"));
  return TRUE;
}
