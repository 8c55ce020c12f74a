/* The diagram of a Tree-LSTM: the memory's path runs upward, and the gates are valves on it. */
#include <glib/gi18n.h>

#include "coders/diagrams.h"

#define MAX_CHILDREN 2

/* The heights of the rows. Every gate reads all inputs, so they meet on one line, the bus. */
#define INPUTS 1.0
#define BUS 0.905
#define SOURCES 0.735
#define VALVES 0.595
#define PLUS 0.445
#define MEMORY 0.335
#define SQUASH 0.24
#define OUTPUT 0.13
#define CODE 0.0

/* The bus goes up to the output gate along the right edge. */
#define RIGHT_EDGE 0.995

/* The banks, found through the operations that tree-lstm.c declares. */
typedef struct
{
  guint input, output, candidate, memory;
} Banks;

typedef struct
{
  EspDiagram *diagram;
  guint n_columns;
  guint plus;
  double path; /* the x of the memory's path above the sum */
} Gates;

static Banks
find_banks (const EspNet *net)
{
  const EspOperation *code = &esp_net_get_bank (net, net->code_bank)->operation;
  const EspOperation *memory = &esp_net_get_bank (net, code->operands[1].first)->operation;

  return (Banks){ memory->operands[0].first, code->operands[0].first, memory->operands[1].first,
                  code->operands[1].first };
}

static guint
add_valve (EspDiagram *diagram, double x, double y, guint gate)
{
  const EspDiagramPart *part = esp_diagram_get_part (diagram, gate);
  const guint valve = esp_diagram_add (diagram, (EspDiagramPart){ ESP_PART_VALVE,
                                                                  { x, y },
                                                                  part->symbol,
                                                                  part->name,
                                                                  .values = part->values,
                                                                  .rows = 1,
                                                                  .columns = part->columns,
                                                                  .column_stride = 1 });

  esp_diagram_connect (diagram, gate, valve, ESP_FLOW_STRAIGHT);
  return valve;
}

/* In each column the gate stands on the left, and what it lets through on the right. */
static double
x_in_column (const Gates *self, guint column, double share)
{
  return 0.97 * (column + share) / self->n_columns;
}

static EspSpot
gate_spot (const Gates *self, guint column)
{
  return (EspSpot){ x_in_column (self, column, 0.27), VALVES, 0.48 / self->n_columns,
                    .caption_width = 0.56 / self->n_columns };
}

static EspSpot
source_spot (const Gates *self, guint column)
{
  return (EspSpot){ x_in_column (self, column, 0.73), SOURCES, 0.48 / self->n_columns,
                    .side = ESP_CAPTION_BELOW, .caption_width = 0.82 / self->n_columns };
}

static void
add_gated_path (const Gates *self, guint column, guint source, guint gate)
{
  const guint valve = add_valve (self->diagram, source_spot (self, column).x, VALVES, gate);

  esp_diagram_connect (self->diagram, esp_diagram_add_joint (self->diagram, gate_spot (self, column).x, BUS),
                       gate, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (self->diagram, source, valve, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (self->diagram, valve, self->plus, ESP_FLOW_UP_FIRST);
}

/* Where children are summed, each child's forget gate is kept with that child, in the bank after the memory.
 */
static void
add_child (const Gates *self, Banks banks, guint slot)
{
  EspDiagram *diagram = self->diagram;
  const gboolean summed = diagram->trace->net->any_fan_out;
  const guint child = esp_tree_get_child (&diagram->trace->tree, diagram->node, slot);
  const guint memory = esp_diagram_add_bank (diagram, source_spot (self, 1 + slot),
                                             esp_diagram_format (diagram, "m_%u", slot + 1),
                                             child != ESP_NONE ? _ ("memory") : "nil", child, banks.memory);
  const guint gate = esp_diagram_add_bank (
      diagram, gate_spot (self, 1 + slot), esp_diagram_format (diagram, "f_%u", slot + 1), _ ("forget"),
      summed ? child : diagram->node, summed ? banks.memory + 1 : banks.candidate + 1 + slot);

  add_gated_path (self, 1 + slot, memory, gate);
}

static void
add_inputs (const Gates *self)
{
  EspDiagram *diagram = self->diagram;

  for (guint column = 0; column < self->n_columns; column++)
    {
      const EspSpot spot = { x_in_column (self, column, 0.5), INPUTS, 0.7 / self->n_columns,
                             .side = ESP_CAPTION_BELOW, .caption_width = 0.95 / self->n_columns };
      const guint input = column == 0 ? esp_diagram_add_label (diagram, spot)
                                      : esp_diagram_add_child (diagram, spot, "c", column - 1);

      esp_diagram_connect (diagram, input, esp_diagram_add_joint (diagram, spot.x, BUS), ESP_FLOW_STRAIGHT);
    }
}

static void
add_output (const Gates *self, Banks banks)
{
  EspDiagram *diagram = self->diagram;
  const EspSpot on_path = { self->path, MEMORY, 0.3, .side = ESP_CAPTION_LEFT, .caption_width = 0.3 };
  EspSpot at_top = on_path;

  at_top.y = CODE;

  const guint memory =
      esp_diagram_add_bank (diagram, on_path, "m", _ ("memory"), diagram->node, banks.memory);
  const guint squash = esp_diagram_add_sign (diagram, self->path, SQUASH, "tanh");
  const guint gate = esp_diagram_add_bank (diagram, (EspSpot){ 0.84, OUTPUT, 0.16, .caption_width = 0.24 },
                                           "o", _ ("output"), diagram->node, banks.output);
  const guint valve = add_valve (diagram, self->path, OUTPUT, gate);
  const guint code =
      esp_diagram_add_bank (diagram, at_top, "c", _ ("code"), diagram->node, diagram->trace->net->code_bank);
  const guint corner = esp_diagram_add_joint (diagram, RIGHT_EDGE, BUS);

  esp_diagram_connect_strongly (diagram, self->plus, memory, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (diagram, memory, squash, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (diagram, squash, valve, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (diagram, valve, code, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, esp_diagram_add_joint (diagram, gate_spot (self, 0).x, BUS), corner,
                       ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, corner, gate, ESP_FLOW_UP_FIRST);
}

static void
add_equations (EspDiagram *diagram, Banks banks, guint n_children)
{
  const gboolean summed = diagram->trace->net->any_fan_out;

  esp_diagram_add_equation (
      diagram,
      esp_diagram_format (diagram, "z = (<x>, %s)",
                          esp_diagram_list_children (diagram, "<c_#>", summed ? " + " : ", ", n_children)),
      _ ("the label and the children’s codes"));
  esp_diagram_add_equation (diagram, "<u> = tanh(W_u z + b_u)", NULL);
  esp_diagram_add_equation (diagram, "<i> = σ(W_i z + b_i)", NULL);
  for (guint number = 1; number <= n_children; number++)
    esp_diagram_add_equation (
        diagram,
        summed ? esp_diagram_format (diagram, "<f_%u> = σ(W_f (<x>, <c_%u>) + b_f)", number, number)
               : esp_diagram_format (diagram, "<f_%u> = σ(W_{f%u} z + b_{f%u})", number, number, number),
        NULL);
  esp_diagram_add_equation (diagram, "<o> = σ(W_o z + b_o)", _ ("a gate is between 0 (shut) and 1 (open)"));
  esp_diagram_add_equation (
      diagram,
      esp_diagram_format (diagram, "<m> = <i>·<u> + %s",
                          esp_diagram_list_children (diagram, "<f_#>·<m_#>", " + ", n_children)),
      _ ("products are taken entry by entry"));
  esp_diagram_add_equation (
      diagram, "<c> = <o>·tanh(<m>)",
      esp_diagram_format (diagram, _ ("entry %zu: %s · tanh(%s) = %s"), diagram->entry + 1,
                          esp_diagram_format_entry (diagram, banks.output),
                          esp_diagram_format_entry (diagram, banks.memory),
                          esp_diagram_format_entry (diagram, diagram->trace->net->code_bank)));
}

void
esp_diagram_of_tree_lstm (EspDiagram *diagram)
{
  const Banks banks = find_banks (diagram->trace->net);
  const guint n_children = esp_diagram_count_children (diagram, MAX_CHILDREN);
  Gates self = { diagram, 1 + n_children };

  self.path = n_children > 1 ? source_spot (&self, 1).x : 0.55;
  self.plus = esp_diagram_add_sign (diagram, self.path, PLUS, "+");

  const guint candidate = esp_diagram_add_bank (diagram, source_spot (&self, 0), "u", _ ("candidate"),
                                                diagram->node, banks.candidate);
  const guint input =
      esp_diagram_add_bank (diagram, gate_spot (&self, 0), "i", _ ("input"), diagram->node, banks.input);

  add_inputs (&self);
  add_gated_path (&self, 0, candidate, input);
  esp_diagram_connect (diagram, esp_diagram_add_joint (diagram, gate_spot (&self, 0).x, SOURCES), candidate,
                       ESP_FLOW_STRAIGHT);
  for (guint slot = 0; slot < n_children; slot++)
    add_child (&self, banks, slot);
  add_output (&self, banks);
  add_equations (diagram, banks, n_children);
}
