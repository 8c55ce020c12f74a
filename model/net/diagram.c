/* Collects the parts, arrows and equations that a family declares for its diagram. */
#include "net/diagram.h"

#include <glib/gi18n.h>

#include "base/text.h"

#define MAIN_PANEL_LINES 21

EspDiagram *
esp_diagram_new (const EspTrace *trace, guint node, gsize entry)
{
  EspDiagram *self = g_new0 (EspDiagram, 1);

  self->trace = trace;
  self->node = node;
  self->entry = MIN (entry, esp_trace_get_bank (trace, node, trace->net->code_bank).width - 1);
  self->panels = g_array_new (FALSE, FALSE, sizeof (EspDiagramPanel));
  self->parts = g_array_new (FALSE, FALSE, sizeof (EspDiagramPart));
  self->flows = g_array_new (FALSE, FALSE, sizeof (EspFlow));
  self->equations = g_array_new (FALSE, FALSE, sizeof (EspEquation));
  self->owned = g_ptr_array_new_with_free_func (g_free);
  esp_diagram_begin_panel (self, NULL, MAIN_PANEL_LINES);
  trace->net->family->diagram (self);
  return self;
}

void
esp_diagram_unref (EspDiagram *self)
{
  if (!esp_shared_release (self))
    return;
  g_array_unref (self->panels);
  g_array_unref (self->parts);
  g_array_unref (self->flows);
  g_array_unref (self->equations);
  g_ptr_array_unref (self->owned);
  g_free (self);
}

const char *
esp_diagram_format (EspDiagram *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  char *text = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  g_ptr_array_add (self->owned, text);
  return text;
}

float *
esp_diagram_new_numbers (EspDiagram *self, gsize count)
{
  float *numbers = g_new0 (float, MAX (count, 1));

  g_ptr_array_add (self->owned, numbers);
  return numbers;
}

void
esp_diagram_begin_panel (EspDiagram *self, const char *title, guint n_lines)
{
  g_array_append_vals (self->panels, &(EspDiagramPanel){ title, n_lines }, 1);
}

static float
find_largest (const EspDiagramPart *part)
{
  float largest = 0;

  for (gsize row = 0; part->values != NULL && row < part->rows; row++)
    for (gsize column = 0; column < part->columns; column++)
      largest = fmaxf (largest, fabsf (part->values[row * part->row_stride + column * part->column_stride]));
  return isnormal (largest) ? largest : 1;
}

guint
esp_diagram_add (EspDiagram *self, EspDiagramPart part)
{
  part.panel = self->panels->len - 1;
  if (part.range == 0)
    part.range = find_largest (&part);
  g_array_append_val (self->parts, part);
  return self->parts->len - 1;
}

static EspDiagramPart *
last_part (EspDiagram *self)
{
  return &g_array_index (self->parts, EspDiagramPart, self->parts->len - 1);
}

guint
esp_diagram_add_sign (EspDiagram *self, double x, double y, const char *sign)
{
  return esp_diagram_add (self, (EspDiagramPart){ ESP_PART_SIGN, { x, y }, .text = sign });
}

guint
esp_diagram_add_joint (EspDiagram *self, double x, double y)
{
  return esp_diagram_add (self, (EspDiagramPart){ ESP_PART_JOINT, { x, y } });
}

guint
esp_diagram_add_vector (EspDiagram *self, EspSpot spot, const char *symbol, const char *name, EspSpan values,
                        float range)
{
  return esp_diagram_add (self, (EspDiagramPart){ ESP_PART_NUMBERS, spot, symbol, name,
                                                  .values = values.values, .rows = 1, .columns = values.width,
                                                  .column_stride = 1, .range = range });
}

guint
esp_diagram_add_bank (EspDiagram *self, EspSpot spot, const char *symbol, const char *name, guint node,
                      guint bank)
{
  const EspSpan values = node != ESP_NONE
                             ? esp_trace_get_bank (self->trace, node, bank)
                             : (EspSpan){ NULL, esp_net_get_bank (self->trace->net, bank)->width };
  const guint index = esp_diagram_add_vector (self, spot, symbol, name, values, self->trace->ranges[bank]);

  last_part (self)->source = node != ESP_NONE ? ESP_NUMBERS_OF_BANK : ESP_NUMBERS_DERIVED;
  last_part (self)->node = node;
  last_part (self)->bank = bank;
  return index;
}

guint
esp_diagram_add_weights (EspDiagram *self, EspSpot spot, const char *symbol, guint bank, const EspWire *wire,
                         gsize first, gsize count)
{
  const float *values = self->trace->weights->values + wire->offset + first * wire->input_stride;

  return esp_diagram_add (
      self, (EspDiagramPart){ ESP_PART_NUMBERS, spot, symbol, .values = values,
                              .rows = esp_net_get_bank (self->trace->net, bank)->width, .columns = count,
                              .row_stride = wire->neuron_stride, .column_stride = wire->input_stride,
                              .source = ESP_NUMBERS_OF_WEIGHTS, .node = self->node, .bank = bank });
}

guint
esp_diagram_add_label (EspDiagram *self, EspSpot spot)
{
  const EspBank *first = esp_net_get_bank (self->trace->net, 0);

  if (first->n_wires == 0 || first->wires[0].origin != ESP_FROM_SYMBOL)
    return esp_diagram_add (self,
                            (EspDiagramPart){ ESP_PART_LABEL, spot, "x", _ ("label"), .node = self->node });

  const guint index = esp_diagram_add_bank (self, spot, "x", _ ("label"), self->node, 0);
  last_part (self)->names_node = *esp_tree_get_symbol (&self->trace->tree, self->node) != 0;
  return index;
}

guint
esp_diagram_add_child (EspDiagram *self, EspSpot spot, const char *letter, guint slot)
{
  const EspTrace *trace = self->trace;
  const guint child = esp_tree_get_child (&trace->tree, self->node, slot), bank = trace->net->child_bank;
  const char *symbol = esp_diagram_format (self, "%s_%u", letter, slot + 1);
  const guint index = child != ESP_NONE
                          ? esp_diagram_add_bank (self, spot, symbol, NULL, child, bank)
                          : esp_diagram_add_vector (self, spot, symbol, NULL, esp_trace_get_nil_code (trace),
                                                    trace->ranges[bank]);

  last_part (self)->node = child;
  last_part (self)->names_node = TRUE;
  return index;
}

void
esp_diagram_connect (EspDiagram *self, guint from, guint to, EspFlowShape shape)
{
  g_array_append_vals (self->flows, &(EspFlow){ from, to, shape }, 1);
}

void
esp_diagram_connect_strongly (EspDiagram *self, guint from, guint to, EspFlowShape shape)
{
  g_array_append_vals (self->flows, &(EspFlow){ from, to, shape, TRUE }, 1);
}

void
esp_diagram_add_equation (EspDiagram *self, const char *markup, const char *remark)
{
  g_array_append_vals (self->equations, &(EspEquation){ markup, remark }, 1);
}

guint
esp_diagram_count_children (const EspDiagram *self, guint most)
{
  return CLAMP (esp_trace_count_places (self->trace, self->node), 1, most);
}

const char *
esp_diagram_list_children (EspDiagram *self, const char *term, const char *between, guint count)
{
  g_autoptr (GString) list = g_string_new (NULL);

  for (guint slot = 0; slot < count; slot++)
    {
      g_string_append_printf (list, "%s%s", slot > 0 ? between : "", term);
      g_string_replace (list, "#", esp_numeral_exact (slot + 1).text, 0);
    }
  if (esp_trace_count_places (self->trace, self->node) > count)
    g_string_append_printf (list, "%s…", between);
  return esp_diagram_format (self, "%s", list->str);
}

const char *
esp_diagram_format_entry (EspDiagram *self, guint bank)
{
  const EspSpan span = esp_trace_get_bank (self->trace, self->node, bank);

  return esp_diagram_format (self, "%s",
                             esp_numeral_fixed (span.values[MIN (self->entry, span.width - 1)], 2).text);
}
