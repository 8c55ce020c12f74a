/* Tree-LSTM (Tai, Socher and Manning 2015). Each node keeps a memory beside its code:
 *
 *   memory = input gate * candidate + the sum over children of forget gate * child's memory
 *   code   = output gate * tanh (memory)
 *
 * Positional: the gates see the k child codes side by side, and each place has a forget gate.
 * Child-sum: they see the codes' sum, and each child's forget gate sees that child's code alone.
 * Nil has a code and a memory of zero, so leaves need no product. */
#include <glib/gi18n.h>
#include <string.h>

#include "coders/diagrams.h"
#include "net/family.h"
#include "net/label-input.h"
#include "net/layer-settings.h"
#include "net/trace-values.h"

/* The order of the gates in a row, each dim wide. */
enum
{
  INPUT,
  OUTPUT,
  CANDIDATE,
  FORGET
};

typedef struct
{
  gsize dim;
  gboolean sums_children;
  EspLabelInput label;
  EspMatrix join;   /* from the children: to all gates, or from their sum to the first three */
  EspMatrix forget; /* child-sum: from one child's code to its forget gate */

  /* Buffers. Child-sum: a node's row of @kept holds what its code adds to its forget gate, and in the end,
   * for a picture, that gate. @gate has one row, for the gate that is being worked out. */
  guint gates, children, kept, gate, memory, squashed, codes;
  guint first_gate_bank, sum_bank, kept_bank, memory_bank;
} TreeLstm;

static void
add_gate_banks (TreeLstm *self, EspNet *net, guint tier)
{
  const char *const names[] = { _ ("input gate"), _ ("output gate"), _ ("candidate") };

  self->first_gate_bank = net->banks->len;
  for (guint gate = 0; gate < self->join.n_out / self->dim; gate++)
    {
      g_autofree char *forget_name = g_strdup_printf (_ ("forget gate %u"), gate + 1 - MIN (gate, FORGET));
      EspBank bank = { .tier = tier,
                       .buffer = self->gates,
                       .column = gate * self->dim,
                       .width = self->dim,
                       .activation = gate == CANDIDATE ? ESP_TANH : ESP_LOGISTIC };

      esp_label_input_wire (&self->label, &bank, bank.column);
      esp_bank_add_wire (&bank,
                         (EspWire){ self->sums_children ? ESP_FROM_BANK : ESP_FROM_CHILD, self->sum_bank,
                                    self->join.offset + bank.column * self->join.n_in, self->join.n_in, 1 });
      esp_net_add_bank (net, gate < FORGET ? names[gate] : forget_name, bank);
    }
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  TreeLstm *self = net->coder;
  const guint dim = esp_settings_get_whole (settings, "dim");
  const guint n_places = esp_settings_sum_children (settings) ? 1 : net->schema.input.fan_out;
  const guint width = (FORGET + n_places) * dim;
  guint tier = esp_label_input_declare (&self->label, net, settings, width);

  self->dim = net->dim = dim;
  self->sums_children = esp_settings_sum_children (settings);
  self->label.leaf_width = FORGET * dim;
  net->shares_rows = TRUE;
  self->join = esp_net_add_matrix (net, "f/1/children", self->sums_children ? FORGET * dim : width,
                                   n_places * dim, ESP_OWNER_CODER);
  self->forget = esp_net_add_matrix (net, "f/1/forget", dim, self->sums_children ? dim : 0, ESP_OWNER_CODER);
  esp_net_show_tensor (net, "f/1/forget", ESP_TENSOR_VECTORS, _ ("from a child to its forget gate"));
  self->gates = esp_net_add_buffer (net, (EspBuffer){ width });
  self->children = esp_net_add_buffer (net, (EspBuffer){ self->join.n_in });
  self->kept = esp_net_add_buffer (net, (EspBuffer){ dim, .traced_only = !self->sums_children });
  self->gate = esp_net_add_buffer (net, (EspBuffer){ dim, ESP_PER_PASS });
  self->memory = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->squashed = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->codes = esp_net_add_buffer (net, (EspBuffer){ dim });

  if (self->sums_children)
    {
      self->sum_bank =
          esp_net_add_bank (net, _ ("sum of children"),
                            (EspBank){ .tier = 1,
                                       .operation = { "+", { { ESP_FROM_CHILD, 0, ESP_MAX_FAN_OUT } } },
                                       .buffer = self->children,
                                       .width = dim,
                                       .activation = ESP_IDENTITY });
      tier = 2;
    }
  add_gate_banks (self, net, tier);
  self->memory_bank = esp_net_add_bank (
      net, _ ("memory"),
      (EspBank){ .tier = tier + 1,
                 .operation = { "∑",
                                { { ESP_FROM_BANK, self->first_gate_bank + INPUT, 1 },
                                  { ESP_FROM_BANK, self->first_gate_bank + CANDIDATE,
                                    net->banks->len - self->first_gate_bank - CANDIDATE } } },
                 .buffer = self->memory,
                 .width = dim,
                 .activation = ESP_IDENTITY });
  self->kept_bank =
      !self->sums_children
          ? ESP_NONE
          : esp_net_add_bank (
              net, _ ("parent’s forget gate"),
              (EspBank){ .tier = tier + 1, .buffer = self->kept, .width = dim, .activation = ESP_LOGISTIC });
  net->code_bank =
      esp_net_add_bank (net, _ ("code"),
                        (EspBank){ .tier = tier + 2,
                                   .operation = { "×",
                                                  { { ESP_FROM_BANK, self->first_gate_bank + OUTPUT, 1 },
                                                    { ESP_FROM_BANK, self->memory_bank, 1 } },
                                                  .gated = TRUE },
                                   .buffer = self->codes,
                                   .width = dim,
                                   .activation = ESP_IDENTITY });
  return TRUE;
}

/* Forget gates start open, so that a deep node's gradient gets through from the first step. */
static void
initialise (const EspNet *net, float *weights, GRand *random, const EspExamples *train)
{
  const TreeLstm *self = net->coder;

  for (gsize i = FORGET * self->dim; i < self->label.width; i++)
    weights[self->label.bias + i] = 1;
}

/* The outputs or the deltas of all buffers. */
typedef struct
{
  EspRows gates, children, kept, gate, memory, squashed, codes;
} Cells;

static Cells
cells_of (const TreeLstm *self, const EspPass *pass, EspRows (*get) (const EspPass *, guint))
{
  return (Cells){ get (pass, self->gates), get (pass, self->children), get (pass, self->kept),
                  get (pass, self->gate),  get (pass, self->memory),   get (pass, self->squashed),
                  get (pass, self->codes) };
}

ESP_INLINE gsize
place_of (const TreeLstm *self, const EspEdge *edge)
{
  return self->sums_children ? 0 : edge->slot * self->dim;
}

/* The part of the parent's row that belongs to this child's forget gate. */
ESP_INLINE float *
forget_part (const TreeLstm *self, EspRows gates, const EspEdge *edge)
{
  return esp_row (gates, edge->parent) + FORGET * self->dim + place_of (self, edge);
}

ESP_INLINE const float *
forget_gate (const TreeLstm *self, const Cells *cells, const EspEdge *edge)
{
  if (!self->sums_children)
    return forget_part (self, cells->gates, edge);
  esp_row_sum (cells->gate.data, forget_part (self, cells->gates, edge), esp_row (cells->kept, edge->child),
               self->dim);
  esp_activate (ESP_LOGISTIC, cells->gate.data, self->dim);
  return cells->gate.data;
}

/* tanh (x) = 2 logistic (2 x) - 1, so that one loop serves a row's candidate and gates alike. */
ESP_INLINE void
activate_gates (float *gates, guint width, guint dim)
{
  for (int i = 0; i < (int) width; i++)
    {
      const float stretch = (guint) i - CANDIDATE * dim < dim ? 2 : 1;

      gates[i] = stretch * esp_logistic (stretch * gates[i]) - (stretch - 1);
    }
}

ESP_INLINE void
multiply (float *restrict to, const float *restrict a, const float *restrict b, gsize count)
{
  for (gsize i = 0; i < count; i++)
    to[i] = a[i] * b[i];
}

ESP_INLINE void
add_products (float *restrict to, const float *restrict a, const float *restrict b, gsize count)
{
  for (gsize i = 0; i < count; i++)
    to[i] += a[i] * b[i];
}

ESP_VECTORISED static void
gather_children (const TreeLstm *self, const Cells *cells, EspLevel level)
{
  esp_rows_zero (esp_rows_from (cells->children, level.first, 0), level.count);
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    {
      float *place = esp_row (cells->children, edge->parent) + place_of (self, edge);

      esp_row_sum (place, place, esp_row (cells->codes, edge->child), self->dim);
    }
}

/* From the sums of the first @n_gates of each row to the codes. */
ESP_VECTORISED static void
cells_forward (const TreeLstm *self, const Cells *cells, EspLevel level, guint n_gates)
{
  const gsize dim = self->dim;

  for (guint row = level.first; row < level.first + level.count; row++)
    {
      float *gates = esp_row (cells->gates, row);

      activate_gates (gates, n_gates, (guint) dim);
      multiply (esp_row (cells->memory, row), gates + INPUT * dim, gates + CANDIDATE * dim, dim);
    }
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    add_products (esp_row (cells->memory, edge->parent), forget_gate (self, cells, edge),
                  esp_row (cells->memory, edge->child), dim);

  const float *restrict memory = esp_row (cells->memory, level.first);
  float *restrict squashed = esp_row (cells->squashed, level.first);
  for (gsize i = 0; i < level.count * dim; i++)
    squashed[i] = esp_tanh (memory[i]);
  for (guint row = level.first; row < level.first + level.count; row++)
    multiply (esp_row (cells->codes, row), esp_row (cells->gates, row) + OUTPUT * dim,
              esp_row (cells->squashed, row), dim);
}

/* A picture shows each forget gate beside its child. A root's is unused. */
static void
show_forget_gates (const TreeLstm *self, const EspPlan *plan, const Cells *cells)
{
  for (const EspEdge *edge = plan->edges; edge < plan->edges + plan->first_edges[plan->n_rows]; edge++)
    esp_row_copy (esp_row (cells->kept, edge->child), forget_gate (self, cells, edge), self->dim);
  for (guint t = 0; t < plan->n_trees; t++)
    esp_activate (ESP_LOGISTIC, esp_rows_zero (esp_rows_from (cells->kept, plan->roots[t], 0), 1).data,
                  self->dim);
}

static void
encode (gconstpointer coder, EspPass *pass)
{
  const TreeLstm *self = coder;
  const EspPlan *plan = &pass->plan;
  const Cells cells = cells_of (self, pass, esp_pass_outputs);

  esp_label_input_forward (&self->label, pass, cells.gates);
  for (guint i = 0; i < plan->n_levels; i++)
    {
      const EspLevel level = esp_plan_get_level (plan, i);
      const gboolean joins = i > 0 || pass->kind == ESP_PASS_TRACE;

      if (joins)
        {
          gather_children (self, &cells, level);
          esp_matrix_forward (&self->join, pass->weights, esp_rows_from (cells.children, level.first, 0),
                              esp_rows_from (cells.gates, level.first, 0), level.count);
        }
      cells_forward (self, &cells, level, joins ? self->join.n_out : self->label.leaf_width);
      if (self->sums_children)
        esp_matrix_forward (&self->forget, pass->weights, esp_rows_from (cells.codes, level.first, 0),
                            esp_rows_zero (esp_rows_from (cells.kept, level.first, 0), level.count),
                            level.count);
    }
  if (pass->kind == ESP_PASS_TRACE)
    show_forget_gates (self, plan, &cells);
}

/* On entry @d_memory holds what comes from the parents' memories. */
ESP_INLINE void
cell_backward (const float *restrict gates, const float *restrict squashed, const float *restrict d_code,
               float *restrict d_memory, float *restrict d_input, float *restrict d_output,
               float *restrict d_candidate, gsize dim)
{
  for (gsize i = 0; i < dim; i++)
    {
      const float input = gates[INPUT * dim + i], output = gates[OUTPUT * dim + i];
      const float candidate = gates[CANDIDATE * dim + i];

      d_memory[i] += d_code[i] * output * (1 - squashed[i] * squashed[i]);
      d_output[i] = d_code[i] * squashed[i] * output * (1 - output);
      d_input[i] = d_memory[i] * candidate * input * (1 - input);
      d_candidate[i] = d_memory[i] * input * (1 - candidate * candidate);
    }
}

ESP_INLINE void
forget_backward (const float *restrict d_parent, const float *restrict gate, const float *restrict memory,
                 float *restrict d_gate, float *restrict d_memory, gsize dim)
{
  for (gsize i = 0; i < dim; i++)
    {
      d_gate[i] = d_parent[i] * memory[i] * gate[i] * (1 - gate[i]);
      d_memory[i] += d_parent[i] * gate[i];
    }
}

/* From the deltas of the codes to those of the gates' sums, and of the children's memories. */
ESP_VECTORISED static void
cells_backward (const TreeLstm *self, const Cells *cells, const Cells *deltas, EspLevel level)
{
  const gsize dim = self->dim, n_forget = self->label.width - FORGET * dim;
  const gboolean sets_all = !self->sums_children && level.n_edges * dim == level.count * n_forget;

  for (guint row = level.first; row < level.first + level.count; row++)
    {
      float *d_gates = esp_row (deltas->gates, row);

      cell_backward (esp_row (cells->gates, row), esp_row (cells->squashed, row),
                     esp_row (deltas->codes, row), esp_row (deltas->memory, row), d_gates + INPUT * dim,
                     d_gates + OUTPUT * dim, d_gates + CANDIDATE * dim, dim);
      if (level.n_edges > 0 && !sets_all)
        memset (d_gates + FORGET * dim, 0, n_forget * sizeof (float));
    }
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    {
      float *d_part = forget_part (self, deltas->gates, edge);

      forget_backward (esp_row (deltas->memory, edge->parent), forget_gate (self, cells, edge),
                       esp_row (cells->memory, edge->child), self->sums_children ? deltas->gate.data : d_part,
                       esp_row (deltas->memory, edge->child), dim);
      if (!self->sums_children)
        continue;
      esp_row_sum (d_part, d_part, deltas->gate.data, dim);
      esp_add (esp_row (deltas->kept, edge->child), deltas->gate.data, 1, dim);
    }
}

ESP_VECTORISED static void
hand_to_children (const TreeLstm *self, const Cells *deltas, EspLevel level)
{
  for (const EspEdge *edge = level.edges; edge < level.edges + level.n_edges; edge++)
    esp_row_sum (esp_row (deltas->codes, edge->child), esp_row (deltas->codes, edge->child),
                 esp_row (deltas->children, edge->parent) + place_of (self, edge), self->dim);
}

static void
backward (gconstpointer coder, EspPass *pass)
{
  const TreeLstm *self = coder;
  const EspPlan *plan = &pass->plan;
  const Cells cells = cells_of (self, pass, esp_pass_outputs),
              deltas = cells_of (self, pass, esp_pass_deltas);
  const guint n_leaves = plan->levels[1];

  esp_rows_zero (deltas.memory, plan->n_rows);
  if (self->sums_children)
    esp_rows_zero (deltas.kept, plan->n_rows);
  for (guint i = plan->n_levels; i-- > 0;)
    {
      const EspLevel level = esp_plan_get_level (plan, i);

      if (self->sums_children)
        esp_matrix_backward (&self->forget, pass->weights, esp_rows_from (deltas.kept, level.first, 0),
                             esp_rows_from (deltas.codes, level.first, 0), level.count);
      cells_backward (self, &cells, &deltas, level);
      if (i > 0)
        esp_matrix_backward (&self->join, pass->weights, esp_rows_from (deltas.gates, level.first, 0),
                             esp_rows_zero (esp_rows_from (deltas.children, level.first, 0), level.count),
                             level.count);
      hand_to_children (self, &deltas, level);
    }
  esp_matrix_gradient (&self->join, pass->gradient->values, esp_rows_from (deltas.gates, n_leaves, 0),
                       esp_rows_from (cells.children, n_leaves, 0), plan->n_rows - n_leaves);
  esp_matrix_gradient (&self->forget, pass->gradient->values, deltas.kept, cells.codes, plan->n_rows);
  esp_label_input_backward (&self->label, pass, deltas.gates);
}

static float
value_at (const EspTrace *trace, guint buffer, guint node, gsize column)
{
  return esp_pass_get_row (trace->pass, buffer, esp_trace_get_row (trace, node))[column];
}

static void
explain_children (const TreeLstm *self, const EspTrace *trace, guint node, guint bank, gsize unit,
                  GArray *addends)
{
  const guint before = addends->len;

  for (guint child = esp_tree_last_child (&trace->tree, node); child != ESP_NONE;
       child = esp_tree_previous_sibling (&trace->tree, child))
    {
      EspAddend addend = { 1,
                           value_at (trace, self->codes, child, unit),
                           ESP_NO_WEIGHT,
                           ESP_FROM_CHILD,
                           trace->tree.nodes[child].slot,
                           unit };

      if (bank == self->memory_bank)
        {
          addend.weight = value_at (trace, self->kept, child, unit);
          addend.input = value_at (trace, self->memory, child, unit);
          addend.what = _ ("forget gate × child’s memory");
          if (!self->sums_children)
            {
              addend.origin = ESP_FROM_BANK;
              addend.index += self->first_gate_bank + FORGET;
            }
        }
      g_array_append_val (addends, addend);
    }
  for (guint i = before, j = addends->len; i + 1 < j; i++, j--)
    {
      const EspAddend swapped = g_array_index (addends, EspAddend, i);

      g_array_index (addends, EspAddend, i) = g_array_index (addends, EspAddend, j - 1);
      g_array_index (addends, EspAddend, j - 1) = swapped;
    }
}

/* The gate belongs to the parent, whose label it sees beside this node's code. A root's is unused. */
static void
explain_kept (const TreeLstm *self, const EspTrace *trace, guint node, gsize unit, GArray *addends)
{
  const guint parent = trace->tree.nodes[node].parent;
  EspBank wiring = { 0 };

  if (parent == ESP_NONE)
    return;
  esp_label_input_wire (&self->label, &wiring, FORGET * self->dim);
  for (guint i = 0; i < wiring.n_wires; i++)
    esp_trace_explain_wire (trace, parent, &wiring.wires[i], unit, addends);
  for (guint i = 1; i < addends->len; i++)
    g_array_index (addends, EspAddend, i).what = _ ("parent’s label");
  esp_trace_explain_wire (
      trace, node, &(EspWire){ ESP_FROM_BANK, trace->net->code_bank, self->forget.offset, self->dim, 1 },
      unit, addends);
}

static void
explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit, GArray *addends)
{
  const TreeLstm *self = coder;

  if (bank == trace->net->code_bank)
    {
      const EspAddend addend = { value_at (trace, self->gates, node, OUTPUT * self->dim + unit),
                                 value_at (trace, self->squashed, node, unit),
                                 ESP_NO_WEIGHT,
                                 ESP_FROM_BANK,
                                 self->memory_bank,
                                 unit,
                                 _ ("output gate × tanh(memory)") };

      g_array_append_val (addends, addend);
    }
  else if (bank == self->memory_bank)
    {
      const EspAddend addend = { value_at (trace, self->gates, node, INPUT * self->dim + unit),
                                 value_at (trace, self->gates, node, CANDIDATE * self->dim + unit),
                                 ESP_NO_WEIGHT,
                                 ESP_FROM_BANK,
                                 self->first_gate_bank + CANDIDATE,
                                 unit,
                                 _ ("input gate × candidate") };

      g_array_append_val (addends, addend);
      explain_children (self, trace, node, bank, unit, addends);
    }
  else if (bank == self->kept_bank)
    explain_kept (self, trace, node, unit, addends);
  else
    explain_children (self, trace, node, bank, unit, addends);
}

const EspFamily esp_family_tree_lstm = {
  .name = "tree-lstm",
  .title = N_ ("Tree-LSTM"),
  .summary = N_ ("A folding network whose gates decide what each node keeps of its children."),
  .cell_name = "f",
  .python_encoder = "label tree_lstm",
  .step_words =
      N_ ("gates decide what it keeps of its children’s memories, what it adds, and what it outputs"),
  .learning = ESP_LEARNS_WITH_HEAD,
  .settings =
      (const EspSetting *const[]){ &esp_setting_dim, &esp_setting_children, &esp_setting_embed, NULL },
  .size = sizeof (TreeLstm),
  .build = build,
  .encode = encode,
  .diagram = esp_diagram_of_tree_lstm,
  .backward = backward,
  .takes_any_fan_out = esp_settings_sum_children,
  .initialise = initialise,
  .explain = explain,
};
