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

#include "coders/family.h"
#include "learn/catalogue.h"
#include "learn/label-input.h"
#include "learn/trace.h"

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

  /* Buffers. A child's forget gate is kept in its own row of @kept. */
  guint gates, children, kept, memory, squashed, codes;
  guint first_gate_bank, sum_bank, kept_bank, memory_bank;
} TreeLstm;

static const EspSetting children_setting = {
  "children",
  N_("Children"), N_("Whether each place has weights of its own, or any number of children are summed"),
                       ESP_GROUP_MODEL, 0, ESP_SETTING_CHOICE, "positional",
                       .choices = (const EspChoice[]){ { "positional", N_("By place") },
                                                         { "sum", N_("Summed") }, { NULL } } };

static gboolean
sums_children (const EspSettings *settings)
{
  return esp_settings_is (settings, "children", "sum");
}

static void
add_gate_banks (TreeLstm *self, EspNet *net, guint tier)
{
  const char *const names[] = { _("input gate"), _("output gate"), _("candidate") };

  self->first_gate_bank = net->banks->len;
  for (guint gate = 0; gate < self->join.n_out / self->dim; gate++)
    {
      g_autofree char *forget_name = g_strdup_printf (_("forget gate %u"), gate + 1 - MIN (gate, FORGET));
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
  const guint n_places = sums_children (settings) ? 1 : net->schema.input.fan_out;
  const guint width = (FORGET + n_places) * dim;
  guint tier = esp_label_input_declare (&self->label, net, settings, width);

  self->dim = net->dim = dim;
  self->sums_children = sums_children (settings);
  self->join = esp_net_add_matrix (net, "f/1/children", self->sums_children ? FORGET * dim : width,
                                   n_places * dim, ESP_OWNER_CODER);
  self->forget = esp_net_add_matrix (net, "f/1/forget", dim, self->sums_children ? dim : 0, ESP_OWNER_CODER);
  self->gates = esp_net_add_buffer (net, (EspBuffer){ width });
  self->children = esp_net_add_buffer (net, (EspBuffer){ self->join.n_in });
  self->kept = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->memory = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->squashed = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->codes = esp_net_add_buffer (net, (EspBuffer){ dim });

  if (self->sums_children)
    {
      self->sum_bank = esp_net_add_bank (
          net, _("sum of children"),
                  (EspBank){ .tier = 1,
                             .operation = { "+", { { ESP_FROM_CHILD, 0, ESP_MAX_FAN_OUT } } },
                             .buffer = self->children,
                             .width = dim,
                             .activation = ESP_IDENTITY });
      tier = 2;
    }
  add_gate_banks (self, net, tier);
  self->memory_bank = esp_net_add_bank (
      net, _("memory"),
              (EspBank){ .tier = tier + 1,
                         .operation = { "∑",
                                        { { ESP_FROM_BANK, self->first_gate_bank + INPUT, 1 },
                                          { ESP_FROM_BANK, self->first_gate_bank + CANDIDATE,
                                            net->banks->len - self->first_gate_bank - CANDIDATE } } },
                         .buffer = self->memory,
                         .width = dim,
                         .activation = ESP_IDENTITY });
  self->kept_bank = !self->sums_children ? ESP_NONE
                                         : esp_net_add_bank (net, _("parent’s forget gate"),
                                                                     (EspBank){ .tier = tier + 1,
                                                                                .buffer = self->kept,
                                                                                .width = dim,
                                                                                .activation = ESP_LOGISTIC });
  net->code_bank = esp_net_add_bank (
      net, _("code"), (EspBank){ .tier = tier + 2,
                                  .operation = { "×",
                                                 { { ESP_FROM_BANK, self->first_gate_bank + OUTPUT, 1 },
                                                   { ESP_FROM_BANK, self->memory_bank, 1 } } },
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
  EspRows gates, children, kept, memory, squashed, codes;
} Cells;

static Cells
cells_of (const TreeLstm *self, const EspPass *pass, EspRows (*get) (const EspPass *, guint))
{
  return (Cells){ get (pass, self->gates),  get (pass, self->children), get (pass, self->kept),
                  get (pass, self->memory), get (pass, self->squashed), get (pass, self->codes) };
}

static gsize
place_of (const TreeLstm *self, const EspPlan *plan, guint row)
{
  return self->sums_children ? 0 : plan->slots[row] * self->dim;
}

/* The sums in the parent's row that belong to this row's forget gate. */
static float *
forget_sums (const TreeLstm *self, const EspPlan *plan, EspRows gates, guint row)
{
  return esp_row (gates, plan->parents[row]) + FORGET * self->dim + place_of (self, plan, row);
}

/* On entry @memory holds what is kept of the children's. */
ESP_VECTORISED static void
cell_forward (float *restrict gates, float *restrict memory, float *restrict squashed, float *restrict code,
              gsize dim)
{
  for (gsize i = 0; i < CANDIDATE * dim; i++)
    gates[i] = esp_logistic (gates[i]);
  for (gsize i = 0; i < dim; i++)
    gates[CANDIDATE * dim + i] = esp_tanh (gates[CANDIDATE * dim + i]);
  for (gsize i = 0; i < dim; i++)
    {
      memory[i] += gates[INPUT * dim + i] * gates[CANDIDATE * dim + i];
      squashed[i] = esp_tanh (memory[i]);
      code[i] = gates[OUTPUT * dim + i] * squashed[i];
    }
}

ESP_VECTORISED static void
add_products (float *restrict to, const float *restrict a, const float *restrict b, gsize count)
{
  for (gsize i = 0; i < count; i++)
    to[i] += a[i] * b[i];
}

/* A positional forget gate sees all siblings, so a node gathers its children's memories when its own
 * level has been multiplied. The children are linked through @siblings, from the head in @firsts. */
typedef struct
{
  guint *firsts, *siblings;
} Links;

static Links
link_children (const EspPass *pass)
{
  const EspPlan *plan = &pass->plan;
  const Links links = { pass->scratch, pass->scratch + pass->capacity };

  for (guint row = 0; row < plan->n_rows; row++)
    links.firsts[row] = ESP_NONE;
  for (guint row = 0; row < plan->n_rows; row++)
    if (plan->parents[row] != ESP_NONE)
      {
        links.siblings[row] = links.firsts[plan->parents[row]];
        links.firsts[plan->parents[row]] = row;
      }
  return links;
}

static void
finish_node (const TreeLstm *self, const EspPlan *plan, const Cells *cells, Links links, guint row)
{
  const gsize dim = self->dim;

  for (guint child = links.firsts[row]; child != ESP_NONE; child = links.siblings[child])
    {
      float *kept = esp_row (cells->kept, child);

      esp_add (kept, forget_sums (self, plan, cells->gates, child), 1, dim);
      esp_activate (ESP_LOGISTIC, kept, dim);
      add_products (esp_row (cells->memory, row), kept, esp_row (cells->memory, child), dim);
    }
  cell_forward (esp_row (cells->gates, row), esp_row (cells->memory, row), esp_row (cells->squashed, row),
                esp_row (cells->codes, row), dim);
  if (plan->parents[row] != ESP_NONE)
    esp_add (esp_row (cells->children, plan->parents[row]) + place_of (self, plan, row),
             esp_row (cells->codes, row), 1, dim);
}

/* Training needs only the gates of real children, and has those in @kept; a picture shows them all. */
static void
show_forget_gates (const TreeLstm *self, const EspPlan *plan, const Cells *cells)
{
  for (guint row = 0; row < plan->n_rows; row++)
    {
      esp_activate (ESP_LOGISTIC, esp_row (cells->gates, row) + FORGET * self->dim,
                    cells->gates.stride - FORGET * self->dim);
      if (plan->parents[row] == ESP_NONE)
        esp_activate (ESP_LOGISTIC, esp_rows_zero (esp_rows_from (cells->kept, row, 0), 1).data, self->dim);
    }
}

static void
encode (gconstpointer coder, EspPass *pass)
{
  const TreeLstm *self = coder;
  const EspPlan *plan = &pass->plan;
  const Cells cells = cells_of (self, pass, esp_pass_outputs);
  const Links links = link_children (pass);
  const guint n_unused = pass->kind == ESP_PASS_TRACE ? 0 : plan->levels[1];

  esp_label_input_forward (&self->label, pass, cells.gates);
  esp_rows_zero (esp_rows_from (cells.children, n_unused, 0), plan->n_rows - n_unused);
  esp_rows_zero (cells.kept, plan->n_rows);
  esp_rows_zero (cells.memory, plan->n_rows);
  for (guint level = 0; level < plan->n_levels; level++)
    {
      const guint first = plan->levels[level], count = plan->levels[level + 1] - first;

      if (level > 0)
        esp_matrix_forward (&self->join, pass->weights, esp_rows_from (cells.children, first, 0),
                            esp_rows_from (cells.gates, first, 0), count);
      for (guint row = first; row < first + count; row++)
        finish_node (self, plan, &cells, links, row);
      esp_matrix_forward (&self->forget, pass->weights, esp_rows_from (cells.codes, first, 0),
                          esp_rows_from (cells.kept, first, 0), count);
    }
  if (pass->kind == ESP_PASS_TRACE)
    show_forget_gates (self, plan, &cells);
}

/* On entry @d_memory holds what comes from the parent's memory. */
ESP_VECTORISED static void
cell_backward (const float *restrict gates, const float *restrict squashed, const float *restrict d_code,
               float *restrict d_memory, float *restrict d_gates, gsize dim)
{
  for (gsize i = 0; i < dim; i++)
    {
      const float output = gates[OUTPUT * dim + i];

      d_memory[i] += d_code[i] * output * (1 - squashed[i] * squashed[i]);
      d_gates[OUTPUT * dim + i] = d_code[i] * squashed[i] * output * (1 - output);
    }
  for (gsize i = 0; i < dim; i++)
    d_gates[INPUT * dim + i] =
        d_memory[i] * gates[CANDIDATE * dim + i] * gates[INPUT * dim + i] * (1 - gates[INPUT * dim + i]);
  for (gsize i = 0; i < dim; i++)
    d_gates[CANDIDATE * dim + i] =
        d_memory[i] * gates[INPUT * dim + i] * (1 - gates[CANDIDATE * dim + i] * gates[CANDIDATE * dim + i]);
}

ESP_VECTORISED static void
forget_backward (const float *restrict d_parent, const float *restrict kept, const float *restrict memory,
                 float *restrict d_kept, float *restrict d_memory, gsize dim)
{
  for (gsize i = 0; i < dim; i++)
    {
      d_kept[i] = d_parent[i] * memory[i] * kept[i] * (1 - kept[i]);
      d_memory[i] = d_parent[i] * kept[i];
    }
}

static void
node_backward (const TreeLstm *self, const EspPlan *plan, const Cells *cells, const Cells *deltas,
               Links links, guint row)
{
  const gsize dim = self->dim;

  if (plan->parents[row] != ESP_NONE)
    esp_add (esp_row (deltas->codes, row),
             esp_row (deltas->children, plan->parents[row]) + place_of (self, plan, row), 1, dim);
  memset (esp_row (deltas->gates, row) + FORGET * dim, 0,
          (deltas->gates.stride - FORGET * dim) * sizeof (float));
  cell_backward (esp_row (cells->gates, row), esp_row (cells->squashed, row), esp_row (deltas->codes, row),
                 esp_row (deltas->memory, row), esp_row (deltas->gates, row), dim);
  for (guint child = links.firsts[row]; child != ESP_NONE; child = links.siblings[child])
    {
      forget_backward (esp_row (deltas->memory, row), esp_row (cells->kept, child),
                       esp_row (cells->memory, child), esp_row (deltas->kept, child),
                       esp_row (deltas->memory, child), dim);
      esp_add (forget_sums (self, plan, deltas->gates, child), esp_row (deltas->kept, child), 1, dim);
    }
}

static void
backward (gconstpointer coder, EspPass *pass)
{
  const TreeLstm *self = coder;
  const EspPlan *plan = &pass->plan;
  const Cells cells = cells_of (self, pass, esp_pass_outputs),
              deltas = cells_of (self, pass, esp_pass_deltas);
  const Links links = link_children (pass);
  const guint n_leaves = plan->levels[1];

  esp_rows_zero (esp_rows_from (deltas.children, n_leaves, 0), plan->n_rows - n_leaves);
  for (guint t = 0; t < plan->n_trees; t++)
    {
      esp_rows_zero (esp_rows_from (deltas.memory, plan->roots[t], 0), 1);
      esp_rows_zero (esp_rows_from (deltas.kept, plan->roots[t], 0), 1);
    }
  for (guint level = plan->n_levels; level-- > 0;)
    {
      const guint first = plan->levels[level], count = plan->levels[level + 1] - first;

      esp_matrix_backward (&self->forget, pass->weights, esp_rows_from (deltas.kept, first, 0),
                           esp_rows_from (deltas.codes, first, 0), count);
      for (guint row = first; row < first + count; row++)
        node_backward (self, plan, &cells, &deltas, links, row);
      if (level > 0)
        esp_matrix_backward (&self->join, pass->weights, esp_rows_from (deltas.gates, first, 0),
                             esp_rows_from (deltas.children, first, 0), count);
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
          addend.what = _("forget gate × child’s memory");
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
    g_array_index (addends, EspAddend, i).what = _("parent’s label");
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
                                 _("output gate × tanh(memory)") };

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
                                 _("input gate × candidate") };

      g_array_append_val (addends, addend);
      explain_children (self, trace, node, bank, unit, addends);
    }
  else if (bank == self->kept_bank)
    explain_kept (self, trace, node, unit, addends);
  else
    explain_children (self, trace, node, bank, unit, addends);
}

static void
suggest (EspSettings *settings, const EspDataset *data)
{
  if (data->fan_out > ESP_MAX_FAN_OUT)
    esp_settings_suggest (settings, "children", "sum");
  if (esp_names_count (data->symbols) <= 1000)
    return;
  esp_settings_suggest (settings, "dim", "32");
  esp_settings_suggest (settings, "embed", esp_settings_get (settings, "dim"));
}

const EspFamily esp_family_tree_lstm = {
  .name = "tree-lstm",
  .title = N_("Tree-LSTM"),
               .summary = N_("A folding network whose gates decide what each node keeps of its children."),
                              .cell_name = "f",
                              .settings = (const EspSetting *const[]){ &esp_setting_dim, &children_setting,
                                                                       &esp_setting_embed, NULL },
                              .size = sizeof (TreeLstm), .build = build, .encode = encode,
                              .backward = backward, .suggest = suggest, .takes_any_fan_out = sums_children,
                              .initialise = initialise, .explain = explain,
               };
