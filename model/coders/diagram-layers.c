/* The diagram of an f that is made of plain layers, as in folding and recurrent networks and the reservoir.
 * It reads the wires of the first layer, so it follows every setting that changes them. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "coders/diagrams.h"

/* Of a larger alphabet, only the column of the node's own symbol is shown. */
#define MAX_SYMBOL_COLUMNS 12

/* The heights of the rows, from the inputs at the bottom to the code at the top. */
#define INPUTS 1.0
#define CHILD_SUM 0.89
#define MATRICES 0.74
#define PLUS 0.53
#define SUM 0.39
#define MATRIX_HEIGHT 0.17

typedef struct
{
  EspDiagram *diagram;
  guint layer, plus;
  guint n_columns, column; /* each input has a column */
  GString *terms;          /* the right-hand side of the sum, so far */
} Layers;

static gboolean
has_bias (const EspBank *bank)
{
  return bank->n_wires > 0 && bank->wires[0].origin == ESP_FROM_NOTHING;
}

static EspSpot
next_input (Layers *self)
{
  return (EspSpot){ (self->column++ + 0.5) / self->n_columns, INPUTS, MIN (0.82 / self->n_columns, 0.32),
                    .side = ESP_CAPTION_BELOW, .caption_width = 0.98 / self->n_columns };
}

/* Connects the part @input through a matrix to the sum, and adds that product to the equation. */
static void
add_product (Layers *self, guint input, const char *matrix, const char *operand, const EspWire *wire,
             gsize first, gsize count)
{
  const double x = esp_diagram_get_part (self->diagram, input)->spot.x;
  const double width = MIN (0.42 / self->n_columns, 0.02 + 0.04 * (double) count);
  const guint weights = esp_diagram_add_weights (
      self->diagram, (EspSpot){ x, MATRICES, width, MATRIX_HEIGHT, ESP_CAPTION_LEFT, 0.1 }, matrix,
      self->layer, wire, first, count);

  esp_diagram_connect (self->diagram, input, weights, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (self->diagram, weights, self->plus, ESP_FLOW_UP_FIRST);
  g_string_append_printf (self->terms, "<%s> %s + ", matrix, operand);
}

static void
add_label (Layers *self, const EspWire *wire)
{
  const EspTrace *trace = self->diagram->trace;
  const guint input = esp_diagram_add_label (self->diagram, next_input (self));
  const guint symbol = esp_trace_get_symbol (trace, self->diagram->node);
  const guint n_known = trace->net->schema.input.n_rows - 1;

  if (wire->origin == ESP_FROM_BANK)
    add_product (self, input, "U", "<x>", wire, 0, esp_net_get_bank (trace->net, wire->bank)->width);
  else if (n_known <= MAX_SYMBOL_COLUMNS)
    add_product (self, input, "U", "<x>", wire, 0, MAX (n_known, symbol + 1));
  else
    add_product (self, input, "U", "<x>", wire, symbol, 1);
}

static void
add_values (Layers *self, const EspWire *wire)
{
  const EspSpan values = esp_trace_get_values (self->diagram->trace, self->diagram->node);
  const guint input =
      esp_diagram_add_vector (self->diagram, next_input (self), "v",
                              ngettext ("scaled value", "scaled values", values.width), values, 2);

  add_product (self, input, "V", "<v>", wire, 0, values.width);
}

static void
add_children (Layers *self, const EspWire *wire, const char *letter, guint n_children)
{
  EspDiagram *diagram = self->diagram;
  const gsize dim = diagram->trace->net->dim;

  if (wire->origin == ESP_FROM_CHILD)
    {
      for (guint slot = 0; slot < n_children; slot++)
        add_product (self, esp_diagram_add_child (diagram, next_input (self), letter, slot),
                     esp_diagram_format (diagram, "W_%u", slot + 1),
                     esp_diagram_format (diagram, "<%s_%u>", letter, slot + 1), wire, slot * dim, dim);
      if (esp_trace_count_places (diagram->trace, diagram->node) > n_children)
        g_string_append (self->terms, "… + ");
      return;
    }

  const guint plus =
      esp_diagram_add_sign (diagram, (self->column + n_children / 2.0) / self->n_columns, CHILD_SUM, "+");
  const char *list =
      esp_diagram_list_children (diagram, esp_diagram_format (diagram, "<%s_#>", letter), " + ", n_children);

  for (guint slot = 0; slot < n_children; slot++)
    esp_diagram_connect (diagram, esp_diagram_add_child (diagram, next_input (self), letter, slot), plus,
                         ESP_FLOW_UP_FIRST);
  add_product (self, plus, "W", esp_diagram_format (diagram, "(%s)", list), wire, 0, dim);
}

static float
sum_of_neuron (const EspDiagram *diagram, guint bank, gsize unit)
{
  g_autoptr (GArray) addends = esp_trace_explain (diagram->trace, diagram->node, bank, unit);
  float sum = 0;

  for (guint i = 0; i < addends->len; i++)
    sum += g_array_index (addends, EspAddend, i).weight * g_array_index (addends, EspAddend, i).input;
  return sum;
}

static EspSpot
in_the_middle (double y)
{
  return (EspSpot){ 0.5, y, 0.36, .side = ESP_CAPTION_RIGHT, .caption_width = 0.3 };
}

/* Returns the part that holds the weighted sums of the first layer. */
static guint
add_sum (Layers *self, const char *child_letter)
{
  EspDiagram *diagram = self->diagram;
  const EspBank *bank = esp_net_get_bank (diagram->trace->net, self->layer);
  const gboolean has_values = diagram->trace->net->schema.input.n_values > 0;
  const guint n_children = esp_diagram_count_children (diagram, has_values ? 2 : 3);
  float *sums = esp_diagram_new_numbers (diagram, bank->width);

  self->n_columns = 1 + has_values + n_children;
  self->plus = esp_diagram_add_sign (diagram, 0.5, PLUS, "+");
  add_label (self, &bank->wires[1]);
  if (has_values)
    add_values (self, &bank->wires[2]);
  add_children (self, &bank->wires[bank->n_wires - 1], child_letter, n_children);

  const EspSpan bias = { diagram->trace->weights->values + bank->wires[0].offset, bank->width };
  esp_diagram_connect (
      diagram, esp_diagram_add_vector (diagram, (EspSpot){ 0.13, SUM, 0.2 }, "b", _ ("bias"), bias, 0),
      self->plus, ESP_FLOW_STRAIGHT);
  for (gsize unit = 0; unit < bank->width; unit++)
    sums[unit] = sum_of_neuron (diagram, self->layer, unit);

  const guint sum = esp_diagram_add_vector (diagram, in_the_middle (SUM), "s", _ ("weighted sum"),
                                            (EspSpan){ sums, bank->width }, 0);
  esp_diagram_connect (diagram, self->plus, sum, ESP_FLOW_STRAIGHT);
  esp_diagram_add_equation (diagram, esp_diagram_format (diagram, "<s> = %s<b>", self->terms->str),
                            _ ("U and W are weights, the same at every node"));
  return sum;
}

/* Connects the part @from to @bank, through the operation @sign at the height @y. */
static guint
add_stage (EspDiagram *diagram, guint from, const char *sign, double y, double step, const char *symbol,
           guint bank)
{
  const guint operation = esp_diagram_add_sign (diagram, 0.5, y, sign);
  const guint result =
      esp_diagram_add_bank (diagram, in_the_middle (y - step), symbol,
                            esp_net_get_bank (diagram->trace->net, bank)->name, diagram->node, bank);

  esp_diagram_connect (diagram, from, operation, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, operation, result, ESP_FLOW_STRAIGHT);
  return result;
}

void
esp_diagram_of_layers (EspDiagram *diagram)
{
  const char *const functions[] = { "tanh", _ ("logistic"), "ReLU", _ ("identity") };
  const EspNet *net = diagram->trace->net;
  g_autoptr (GString) terms = g_string_new (NULL);
  Layers self = { diagram, .terms = terms };

  while (!has_bias (esp_net_get_bank (net, self.layer)))
    self.layer++;

  /* Hidden layers, or the reservoir's mean, put a second stage above the first layer. */
  const gboolean two_stages = self.layer != net->code_bank, averages = net->child_bank != net->code_bank;
  const EspBank *layer = esp_net_get_bank (net, self.layer);
  const char *function = functions[layer->activation], *output = two_stages ? "z" : "c";
  const double step = SUM / (two_stages ? 4 : 2);
  const guint sum = add_sum (&self, averages ? "z" : "c");
  const gsize unit = MIN (diagram->entry, layer->width - 1);
  const guint activated = add_stage (diagram, sum, function, SUM - step, step, output, self.layer);

  esp_diagram_add_equation (
      diagram, esp_diagram_format (diagram, "<%s> = %s(<s>)", output, function),
      esp_diagram_format (diagram, _ ("entry %zu: %s(%s) = %s"), unit + 1, function,
                          esp_numeral_fixed (esp_diagram_get_part (diagram, sum)->values[unit], 2).text,
                          esp_diagram_format_entry (diagram, self.layer)));
  if (!two_stages)
    return;

  const char *operation = averages ? _ ("mean") : _ ("layers");
  add_stage (diagram, activated, operation, step, step, "c", net->code_bank);
  esp_diagram_add_equation (diagram, esp_diagram_format (diagram, "<c> = %s(<z>)", operation),
                            averages ? _ ("the mean over all nodes of this subtree")
                                     : _ ("each further layer works like the first"));
}
