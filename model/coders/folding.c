/* Folding networks, trained by backpropagation through structure. */
#include "coders/folding.h"
#include "coders/diagrams.h"

#include <glib/gi18n.h>
#include <string.h>

#include "net/layer-settings.h"
#include "net/trace-values.h"

/* Declares how the children reach the bank @first. */
static void
declare_children (EspFolding *self, EspNet *net, EspBank *first)
{
  const guint n_in = (self->sums_children ? 1 : self->fan_out) * self->dim;
  EspWire wire = { ESP_FROM_CHILD, .neuron_stride = n_in, .input_stride = 1 };

  self->join = esp_net_add_matrix (net, "f/1/children", (guint) first->width, n_in, ESP_OWNER_CODER);
  self->children = esp_net_add_buffer (net, (EspBuffer){ n_in });
  wire.offset = self->join.offset;
  if (self->sums_children)
    {
      wire.origin = ESP_FROM_BANK;
      wire.bank =
          esp_net_add_bank (net, _ ("sum of children"),
                            (EspBank){ .tier = 1,
                                       .operation = { "+", { { ESP_FROM_CHILD, 0, ESP_MAX_FAN_OUT } } },
                                       .buffer = self->children,
                                       .width = self->dim,
                                       .activation = ESP_IDENTITY });
      first->tier = 2;
    }
  else
    {
      self->context = net->context = esp_net_add_tensor (
          net, "f/context", 1, self->dim, self->learns_context ? ESP_OWNER_CODER : ESP_OWNER_NOBODY, 0);
      esp_net_show_tensor (net, "f/context", ESP_TENSOR_VECTORS, _ ("y, the code of nil"));
      self->nil_sums = esp_net_add_buffer (net, (EspBuffer){ first->width, ESP_PER_PASS });
    }
  esp_bank_add_wire (first, wire);
}

void
esp_folding_declare (EspFolding *self, EspNet *net, const EspSettings *settings, gboolean learns_context)
{
  guint widths[ESP_MAX_HIDDEN_LAYERS + 1];
  const guint n_hidden = esp_settings_get_widths (settings, "hidden", widths);

  self->dim = widths[n_hidden] = esp_settings_get_whole (settings, "dim");
  self->fan_out = net->schema.input.fan_out;
  self->sums_children = esp_settings_sum_children (settings);
  self->activation = esp_settings_get_choice (settings, &esp_setting_activation);
  self->learns_context = learns_context;

  EspBank first = { .tier = esp_label_input_declare (&self->label, net, settings, widths[0]),
                    .buffer = esp_net_add_buffer (net, (EspBuffer){ widths[0] }),
                    .width = widths[0],
                    .activation = self->activation };
  esp_label_input_wire (&self->label, &first, 0);
  declare_children (self, net, &first);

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
  net->code_bank = esp_stack_add_banks (
      &self->rest, net, esp_net_add_bank (net, n_hidden > 0 ? _ ("hidden layer 1") : _ ("code"), first),
      _ ("code"));
}

guint
esp_folding_get_codes (const EspFolding *self)
{
  return esp_stack_get_output (&self->rest);
}

/* All leaves have the same k nils as children. So only the last leaf's row of children is multiplied, and its
 * result is used for all leaves. */
static guint
last_leaf (const EspPlan *plan)
{
  return plan->levels[1] - 1;
}

static gboolean
has_nils (const EspFolding *self, EspLevel level)
{
  return level.n_edges < (gsize) level.count * self->fan_out;
}

ESP_VECTORISED static void
add_to_each (EspRows rows, const float *addend, gsize count)
{
  for (gsize r = 0; r < count; r++)
    esp_row_sum (esp_row (rows, r), esp_row (rows, r), addend, rows.stride);
}

ESP_VECTORISED static void
gather_children (EspRows children, EspRows codes, EspLevel level)
{
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    esp_row_copy (esp_row (children, edge->parent) + edge->slot * codes.stride, esp_row (codes, edge->child),
                  codes.stride);
}

ESP_VECTORISED static void
sum_children (EspRows sums, EspRows codes, EspLevel level)
{
  esp_rows_zero (esp_rows_from (sums, level.first, 0), level.count);
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    esp_row_sum (esp_row (sums, edge->parent), esp_row (sums, edge->parent), esp_row (codes, edge->child),
                 codes.stride);
}

static void
add_nils_to_leaves (const EspFolding *self, const EspPass *pass)
{
  const EspRows nils = esp_rows_from (esp_pass_outputs (pass, self->children), last_leaf (&pass->plan), 0);
  const EspRows nil_sums = esp_rows_zero (esp_pass_outputs (pass, self->nil_sums), 1);

  esp_fill_rows (nils.data, pass->weights + self->context, self->fan_out, self->dim);
  esp_matrix_forward (&self->join, pass->weights, nils, nil_sums, 1);
  add_to_each (esp_pass_outputs (pass, self->rest.input), nil_sums.data, pass->plan.levels[1]);
}

void
esp_folding_encode (gconstpointer coder, EspPass *pass)
{
  const EspFolding *self = coder;
  const EspPlan *plan = &pass->plan;
  const EspRows sums = esp_pass_outputs (pass, self->rest.input);
  const EspRows children = esp_pass_outputs (pass, self->children);
  const EspRows codes = esp_pass_outputs (pass, esp_folding_get_codes (self));

  esp_label_input_forward (&self->label, pass, sums);
  if (!self->sums_children)
    add_nils_to_leaves (self, pass);
  else if (pass->kind == ESP_PASS_TRACE)
    esp_rows_zero (children, plan->levels[1]);

  for (guint i = 0; i < plan->n_levels; i++)
    {
      const EspLevel level = esp_plan_get_level (plan, i);

      if (i > 0)
        {
          if (!self->sums_children && has_nils (self, level))
            esp_fill_rows (esp_row (children, level.first), pass->weights + self->context,
                           (gsize) level.count * self->fan_out, self->dim);
          (self->sums_children ? sum_children : gather_children) (children, codes, level);
          esp_matrix_forward (&self->join, pass->weights, esp_rows_from (children, level.first, 0),
                              esp_rows_from (sums, level.first, 0), level.count);
        }
      esp_activate (self->activation, esp_row (sums, level.first), level.count * sums.stride);
      esp_stack_forward (&self->rest, pass, level.first, level.count);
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

/* Unless children are summed, this also puts the sum of all leaves' deltas into the last leaf's row. */
static void
accumulate_gradient (const EspFolding *self, const EspPass *pass)
{
  const EspRows deltas = esp_pass_deltas (pass, self->rest.input);
  const guint n_rows = pass->plan.n_rows;
  const guint first = self->sums_children ? pass->plan.levels[1] : last_leaf (&pass->plan);

  esp_stack_gradient (&self->rest, pass, n_rows);
  esp_label_input_backward (&self->label, pass, deltas);
  if (!self->sums_children)
    esp_add_rows (esp_row (deltas, first), deltas, first, deltas.stride);
  esp_matrix_gradient (&self->join, pass->gradient->values, esp_rows_from (deltas, first, 0),
                       esp_rows_from (esp_pass_outputs (pass, self->children), first, 0), n_rows - first);
}

/* @slot_width: how far apart the children's deltas stand in a row; 0 if all get the same. */
ESP_VECTORISED static void
hand_to_children (EspRows children, gsize slot_width, EspRows codes, EspLevel level)
{
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    esp_row_sum (esp_row (codes, edge->child), esp_row (codes, edge->child),
                 esp_row (children, edge->parent) + edge->slot * slot_width, codes.stride);
}

/* The deltas of the empty places in these rows go to y, the code of nil. */
static void
hand_to_context (const EspFolding *self, const EspPass *pass, EspRows children, EspLevel level)
{
  if (self->sums_children || !self->learns_context || !has_nils (self, level))
    return;
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    memset (esp_row (children, edge->parent) + (gsize) edge->slot * self->dim, 0, self->dim * sizeof (float));
  esp_add_rows (pass->gradient->values + self->context,
                (EspRows){ esp_row (children, level.first), self->dim }, (gsize) level.count * self->fan_out,
                self->dim);
}

/* From the deltas of the first layer's sums to those of the codes below. */
static void
backward_join (const EspFolding *self, const EspPass *pass, EspLevel level)
{
  const EspRows children = esp_pass_deltas (pass, self->children);

  esp_matrix_backward (&self->join, pass->weights,
                       esp_rows_from (esp_pass_deltas (pass, self->rest.input), level.first, 0),
                       esp_rows_zero (esp_rows_from (children, level.first, 0), level.count), level.count);
  hand_to_children (children, self->sums_children ? 0 : self->dim,
                    esp_pass_deltas (pass, esp_folding_get_codes (self)), level);
  hand_to_context (self, pass, children, level);
}

void
esp_folding_backward (gconstpointer coder, EspPass *pass)
{
  const EspFolding *self = coder;
  const EspPlan *plan = &pass->plan;

  for (guint i = plan->n_levels; i-- > 0;)
    {
      const EspLevel level = esp_plan_get_level (plan, i);

      backward_rows (self, pass, level.first, level.count);
      if (i > 0)
        backward_join (self, pass, level);
    }
  if (self->sums_children)
    {
      accumulate_gradient (self, pass);
      return;
    }

  /* One more step, for the nils below all leaves together. */
  const EspRows leaf = esp_rows_from (esp_pass_deltas (pass, self->rest.input), last_leaf (plan), 0);
  float *kept = esp_pass_deltas (pass, self->nil_sums).data;
  if (pass->keeps_deltas)
    esp_row_copy (kept, leaf.data, leaf.stride);
  accumulate_gradient (self, pass);
  backward_join (self, pass, (EspLevel){ last_leaf (plan), 1, plan->edges });
  if (pass->keeps_deltas)
    esp_row_copy (leaf.data, kept, leaf.stride);
}

void
esp_folding_backward_one_step (const EspFolding *self, EspPass *pass)
{
  backward_rows (self, pass, 0, pass->plan.n_rows);
  accumulate_gradient (self, pass);
}

void
esp_folding_explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit,
                     GArray *addends)
{
  for (guint child = esp_tree_last_child (&trace->tree, node); child != ESP_NONE;
       child = esp_tree_previous_sibling (&trace->tree, child))
    {
      const EspAddend addend = { 1,
                                 esp_trace_get_bank (trace, child, trace->net->child_bank).values[unit],
                                 ESP_NO_WEIGHT,
                                 ESP_FROM_CHILD,
                                 trace->tree.nodes[child].slot,
                                 unit };

      g_array_prepend_val (addends, addend);
    }
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  esp_folding_declare (net->coder, net, settings, TRUE);
  net->shares_rows = TRUE;
  return TRUE;
}

const EspFamily esp_family_folding = {
  .name = "folding",
  .title = N_ ("Folding"),
  .summary = N_ ("One small network f is copied to every node, and learns together with h."),
  .cell_name = "f",
  .python_encoder = "label folding_step folding",
  .learning = ESP_LEARNS_WITH_HEAD,
  .settings = (const EspSetting *const[]){ &esp_setting_dim, &esp_setting_hidden, &esp_setting_activation,
                                           &esp_setting_children, &esp_setting_embed, NULL },
  .size = sizeof (EspFolding),
  .build = build,
  .encode = esp_folding_encode,
  .diagram = esp_diagram_of_layers,
  .backward = esp_folding_backward,
  .takes_any_fan_out = esp_settings_sum_children,
  .explain = esp_folding_explain,
};
