/* Works out where the parts of a cell lie. */
#include "scene/network/cell-private.h"
#include "scene/tree/words.h"

#define PADDING 6.0
#define STRIP 9.0
#define SPACE 5.0
#define LABEL_GAP 25.0
#define TIER_GAP 15.0
#define NAME_ROOM 4.0
#define ROOMY 2.6
#define ROOMY_MARGIN 8.0

double
esp_cell_get_unit (const EspCell *self)
{
  return self->roomy ? ROOMY : 1;
}

gboolean
esp_cell_has_bank (const EspCell *self, guint bank)
{
  return bank < self->trace->net->banks->len
         && esp_net_get_bank (self->trace->net, bank)->in_head == self->head;
}

guint
esp_cell_count_tiers (const EspCell *self)
{
  return esp_net_get_bank (self->trace->net,
                           self->head ? self->trace->net->answer_bank : self->trace->net->code_bank)
      ->tier;
}

guint
esp_cell_count_ports (const EspCell *self)
{
  return self->head ? 1 : esp_trace_count_places (self->trace, self->node);
}

static EspStrip
strip_of (const EspTrace *trace, guint node, guint bank)
{
  const EspSpan span = esp_trace_get_bank (trace, node, bank);

  return (EspStrip){ span.values,
                     span.width,
                     trace->ranges[bank],
                     esp_net_get_bank (trace->net, bank)->grid_rows,
                     esp_strip_get_limit (trace->net),
                     trace->net->codes_grow && !esp_net_get_bank (trace->net, bank)->in_head };
}

EspStrip
esp_cell_get_code (const EspCell *self)
{
  return strip_of (self->trace, self->node,
                   self->head ? self->trace->net->answer_bank : self->trace->net->code_bank);
}

EspStrip
esp_cell_get_input (const EspCell *self, guint slot)
{
  const guint bank = self->trace->net->code_bank;
  const EspSpan span = self->head ? esp_trace_get_bank (self->trace, self->node, bank)
                                  : esp_trace_get_child_code (self->trace, self->node, slot);

  return (EspStrip){ span.values, span.width,
                     self->trace->ranges[self->head ? bank : self->trace->net->child_bank],
                     .limit = esp_strip_get_limit (self->trace->net),
                     .meshed = self->trace->net->codes_grow };
}

guint
esp_cell_get_first_symbol (const EspCell *self)
{
  return self->trace->net->schema.input.n_rows - 1 > ESP_MAX_ONE_HOT
             ? esp_trace_get_symbol (self->trace, self->node)
             : 0;
}

/* The unknown symbol has an input too, which is shown only where it is on. */
static EspStrip
symbol_strip (const EspCell *self)
{
  static const float one_hot[2 * ESP_MAX_ONE_HOT + 1] = { [ESP_MAX_ONE_HOT] = 1 };
  const guint n_known = self->trace->net->schema.input.n_rows - 1,
              symbol = esp_trace_get_symbol (self->trace, self->node);

  if (self->head)
    return (EspStrip){ 0 };
  if (n_known > ESP_MAX_ONE_HOT)
    return (EspStrip){ one_hot + ESP_MAX_ONE_HOT, 1, 1 };
  return (EspStrip){ one_hot + ESP_MAX_ONE_HOT - symbol, MAX (n_known, symbol + 1), 1 };
}

static EspStrip
value_strip (const EspCell *self)
{
  const EspSpan span = self->head ? (EspSpan){ 0 } : esp_trace_get_values (self->trace, self->node);

  /* Values are scaled to a standard deviation of 1. */
  return (EspStrip){ span.values, span.width, 2 };
}

static guint
port_columns (const EspCell *self)
{
  const gsize dim =
      esp_net_get_dim (self->trace->net, self->trace->tree.nodes[self->node].height - !self->head);

  return (guint) CLAMP (dim, 1, esp_strip_get_limit (self->trace->net));
}

/* One row of a cell: its inputs, or a tier. An input of a label is kept wide enough to be seen. */
typedef struct
{
  double columns, parts;
  guint rows;
  gboolean named; /* its parts need room for their names */
} Row;

gboolean
esp_cell_looks_up_label (const EspCell *self)
{
  const EspBank *first = esp_net_get_bank (self->trace->net, 0);

  return !self->head && first->n_wires > 0 && first->wires[0].origin == ESP_FROM_SYMBOL;
}

static double
label_columns (const EspCell *self, EspStrip strip)
{
  if (esp_cell_looks_up_label (self) && strip.count > 0)
    return port_columns (self) / (value_strip (self).count > 0 ? 2.0 : 1);
  return MAX (esp_strip_count_columns (&strip), strip.count > 0 ? port_columns (self) / 12.0 : 0);
}

static Row
measure_inputs (const EspCell *self)
{
  const double symbols = label_columns (self, symbol_strip (self)),
               values = label_columns (self, value_strip (self)), ports = esp_cell_count_ports (self);

  return (Row){ symbols + values + ports * port_columns (self), (symbols > 0) + (values > 0) + ports, 1 };
}

/* Counts the banks of @tier that come before the bank @end. */
static Row
measure_tier (const EspCell *self, guint tier, guint end)
{
  Row row = { .rows = 1 };

  for (guint bank = 0; bank < MIN (end, self->trace->net->banks->len); bank++)
    {
      if (!esp_cell_has_bank (self, bank) || (bank == 0 && esp_cell_looks_up_label (self))
          || esp_net_get_bank (self->trace->net, bank)->tier != tier)
        continue;

      const EspStrip strip = strip_of (self->trace, self->node, bank);
      row = (Row){ row.columns + esp_strip_count_columns (&strip), row.parts + (strip.count > 0),
                   MAX (row.rows, strip.rows), TRUE };
    }
  return row;
}

static double
row_height (guint rows)
{
  return rows > 1 ? MIN (7.0 * rows, 28) : STRIP;
}

/* How far above the bottom of the cell a tier ends, in units. */
static double
top_of (const EspCell *self, guint tier)
{
  double top = PADDING + (self->roomy ? ROOMY_MARGIN : 0) + STRIP;

  for (guint t = 1; t <= tier; t++)
    top +=
        (t == 1
             ? LABEL_GAP
             : TIER_GAP
                   + (self->head
                              || esp_net_get_bank (self->trace->net, self->trace->net->code_bank)->n_wires > 0
                          ? 0
                          : NAME_ROOM))
            * (self->roomy && esp_cell_count_tiers (self) < 3 ? 1.3 : 1)
        + row_height (measure_tier (self, t, G_MAXUINT).rows);
  return top;
}

static double
natural_width (const EspCell *self, Row row)
{
  const double snug = self->roomy                    ? MIN (row.columns * 7, 150 + 0.9 * row.columns)
                      : self->trace->net->codes_grow ? row.columns * 4
                                                     : MIN (row.columns * 5, 92 + 0.25 * row.columns);

  return MAX (snug, MIN (row.parts, ESP_MAX_FAN_OUT)
                        * (self->roomy ? 28
                           : row.named ? 26
                                       : 11))
         + (MIN (row.parts, ESP_MAX_FAN_OUT) - 1) * SPACE;
}

void
esp_cell_measure (EspCell *self)
{
  const guint n_tiers = esp_cell_count_tiers (self);
  double width = MAX (natural_width (self, measure_inputs (self)), 64);

  for (guint tier = 1; tier <= n_tiers; tier++)
    width = MAX (width, natural_width (self, measure_tier (self, tier, G_MAXUINT)));
  if (!self->head && !self->roomy)
    {
      g_autofree char *label = esp_words_for_label (&self->trace->tree, self->node);

      width = MAX (width, esp_type_measure (label, 15, ESP_FACE_BOLD) + 19);
    }
  self->box.width = (width + 2 * PADDING) * esp_cell_get_unit (self);
  self->box.height = (top_of (self, n_tiers) + PADDING) * esp_cell_get_unit (self);
}

/* The box of @columns columns that come after @before, in a @row that is centred in the cell. */
static EspBox
box_in_row (const EspCell *self, Row row, guint tier, Row before, double columns)
{
  const double unit = esp_cell_get_unit (self), room = self->box.width / unit - 2 * PADDING;
  const double space = MIN (SPACE, 0.4 * room / row.parts), spaces = (row.parts - 1) * space;
  const double pitch = MIN (STRIP, (room - spaces) / row.columns);
  const double left = -(row.columns * pitch + spaces) / 2 + before.columns * pitch + before.parts * space;

  return (EspBox){ self->box.x + self->box.width / 2 + left * unit,
                   self->box.y + self->box.height - top_of (self, tier) * unit, columns * pitch * unit,
                   row_height (row.rows) * unit };
}

EspPart
esp_cell_get_symbols (const EspCell *self)
{
  const EspStrip strip = symbol_strip (self);

  return (EspPart){ strip,
                    box_in_row (self, measure_inputs (self), 0, (Row){ 0 }, label_columns (self, strip)) };
}

EspPart
esp_cell_get_values (const EspCell *self)
{
  const EspStrip strip = value_strip (self);

  return (EspPart){ strip, box_in_row (self, measure_inputs (self), 0,
                                       (Row){ label_columns (self, symbol_strip (self)), 1 },
                                       label_columns (self, strip)) };
}

EspBox
esp_cell_get_port (const EspCell *self, guint slot)
{
  const Row row = measure_inputs (self);
  const double later = esp_cell_count_ports (self) - slot;

  return box_in_row (self, row, 0, (Row){ row.columns - later * port_columns (self), row.parts - later },
                     port_columns (self));
}

EspPart
esp_cell_get_filling (const EspCell *self, guint slot)
{
  EspPart part = { esp_cell_get_input (self, slot), esp_cell_get_port (self, slot) };

  part.box.width *= MIN ((double) esp_strip_count_columns (&part.strip) / port_columns (self), 1);
  return part;
}

EspPart
esp_cell_get_bank (const EspCell *self, guint bank)
{
  const guint tier = esp_net_get_bank (self->trace->net, bank)->tier;
  const EspStrip strip = strip_of (self->trace, self->node, bank);

  if (bank == 0 && esp_cell_looks_up_label (self))
    return (EspPart){ strip,
                      box_in_row (self, measure_inputs (self), tier, (Row){ 0 }, port_columns (self)) };
  return (EspPart){ strip, box_in_row (self, measure_tier (self, tier, G_MAXUINT), tier,
                                       measure_tier (self, tier, bank), esp_strip_count_columns (&strip)) };
}

EspBox
esp_cell_get_output (const EspCell *self)
{
  return esp_cell_get_bank (self, self->head ? self->trace->net->answer_bank : self->trace->net->code_bank)
      .box;
}

gboolean
esp_cell_locate (const EspCell *self, guint bank, gsize unit, EspBox *box)
{
  if (!esp_cell_has_bank (self, bank))
    return FALSE;

  const EspPart part = esp_cell_get_bank (self, bank);
  return esp_strip_locate (&part.strip, part.box, unit, box);
}

gboolean
esp_cell_locate_input (const EspCell *self, const EspAddend *addend, EspBox *box)
{
  gsize unit = addend->unit;
  EspPart part = { 0 };

  if (addend->origin == ESP_FROM_BANK && esp_cell_has_bank (self, addend->index))
    return esp_cell_locate (self, addend->index, unit, box);
  if (addend->origin == ESP_FROM_BANK || addend->origin == ESP_FROM_CHILD)
    {
      const guint slot = addend->origin == ESP_FROM_CHILD ? addend->index : 0;

      part = esp_cell_get_filling (self, slot);
    }
  else if (addend->origin == ESP_FROM_VALUES)
    part = esp_cell_get_values (self);
  else if (addend->origin == ESP_FROM_SYMBOL)
    {
      part = esp_cell_get_symbols (self);
      unit -= esp_cell_get_first_symbol (self);
    }
  return esp_strip_locate (&part.strip, part.box, unit, box);
}

EspRef
esp_cell_move (const EspCell *self, EspRef from, EspMove move)
{
  EspRef to = { ESP_REF_NEURON, from.node, from.bank + (move == ESP_MOVE_UP) - (move == ESP_MOVE_DOWN),
                from.unit + (move == ESP_MOVE_RIGHT) - (move == ESP_MOVE_LEFT) };
  EspBox box;

  if (to.bank != from.bank && !esp_cell_locate (self, to.bank, to.unit, &box))
    to.unit = 0;
  return esp_cell_locate (self, to.bank, to.unit, &box) ? to : from;
}

gboolean
esp_cell_shows_neurons (const EspCell *self, double scale)
{
  const double pitch = esp_cell_get_port (self, 0).width / port_columns (self);

  if (self->trace->net->codes_grow || self->trace->net->dim > ESP_MAX_STRIP)
    return FALSE;
  return self->roomy ? pitch * scale >= ESP_NEURON_PIXELS / 2.5
                     : scale >= 1.7 && MIN (pitch, 5) * scale >= ESP_NEURON_PIXELS;
}
