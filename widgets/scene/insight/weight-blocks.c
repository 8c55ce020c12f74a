/* Cuts the weights into named blocks, and draws one. */
#include "scene/insight/weight-blocks.h"

#include <glib/gi18n.h>

#define MAX_SYMBOLS 24
#define MAX_PLACES 6

static void
clear_block (gpointer block)
{
  g_free (((EspBlock *) block)->title);
  g_free (((EspBlock *) block)->values);
}

static void
clear_shelf (gpointer shelf)
{
  g_free (((EspShelf *) shelf)->title);
  g_array_unref (((EspShelf *) shelf)->blocks);
}

/* Takes @title. */
static EspShelf *
add_shelf (GArray *shelves, char *title, guint bank)
{
  EspShelf shelf = { .bank = bank, .blocks = g_array_new (FALSE, FALSE, sizeof (EspBlock)) };

  shelf.title = title;
  g_array_set_clear_func (shelf.blocks, clear_block);
  g_array_append_val (shelves, shelf);
  return &g_array_index (shelves, EspShelf, shelves->len - 1);
}

static void
choose_symbols (EspBlock *block, const EspTrace *trace)
{
  block->columns = 0;
  for (guint node = 0; node < MIN (trace->tree.n_nodes, 10000) && block->columns < MAX_SYMBOLS; node++)
    {
      guint known = 0;

      for (block->inputs[block->columns] = esp_trace_get_symbol (trace, node);
           block->inputs[known] != block->inputs[block->columns];)
        known++;
      block->columns += known == block->columns;
    }
}

static gboolean
has_unknown_symbol (const EspTrace *trace)
{
  for (guint node = 0; node < trace->tree.n_nodes; node++)
    if (esp_trace_get_symbol (trace, node) + 1 == trace->net->schema.input.n_rows)
      return TRUE;
  return FALSE;
}

/* If a matrix has to be cut anyway, cut it further, so that each cell is large enough to see. */
static guint
count_shown (gsize count)
{
  return count <= ESP_MAX_STRIP               ? (guint) count
         : count <= 2 * (gsize) ESP_MAX_STRIP ? ESP_MAX_STRIP
                                              : ESP_MAX_STRIP / 2;
}

/* The inputs of @wire from @first on. */
static void
add_block (EspShelf *shelf, const EspTrace *trace, const char *title, const EspWire *wire, gsize n_neurons,
           gsize first, gsize n_inputs)
{
  EspBlock block = { g_strdup (title), wire->origin, count_shown (n_neurons), count_shown (n_inputs),
                     wire->neuron_stride };

  for (guint column = 0; column < block.columns; column++)
    block.inputs[column] = column;
  if (wire->origin == ESP_FROM_SYMBOL && n_inputs > MAX_SYMBOLS)
    choose_symbols (&block, trace);
  else if (wire->origin == ESP_FROM_SYMBOL && !has_unknown_symbol (trace))
    block.columns--;
  block.values = g_new (float, (gsize) block.rows *block.columns);
  for (guint column = 0; column < block.columns; column++)
    {
      block.parameters[column] = esp_wire_get_parameter (wire, 0, first + block.inputs[column]);
      for (guint row = 0; row < block.rows; row++)
        block.values[column * block.rows + row] =
            trace->weights->values[esp_block_get_parameter (&block, row, column)];
    }
  g_array_append_val (shelf->blocks, block);
}

static void
add_wire (EspShelf *shelf, const EspTrace *trace, const EspWire *wire)
{
  const EspNet *net = trace->net;
  const gsize width = esp_net_get_bank (net, shelf->bank)->width,
              n_inputs = esp_wire_count_inputs (wire, net);
  const char *const titles[] = { _ ("bias"), _ ("symbol"), _ ("values"), NULL,
                                 wire->origin == ESP_FROM_BANK ? esp_net_get_bank (net, wire->bank)->name
                                                               : NULL };

  if (wire->origin != ESP_FROM_CHILD)
    add_block (shelf, trace, titles[wire->origin], wire, width, 0, n_inputs);
  for (guint slot = 0; wire->origin == ESP_FROM_CHILD && slot < MIN (net->schema.input.fan_out, MAX_PLACES);
       slot++)
    {
      g_autofree char *title = g_strdup_printf (_ ("child %u"), slot + 1);

      add_block (shelf, trace, title, wire, width, slot * net->dim, net->dim);
    }
}

/* The tensors of f that feed no bank, such as y and the roles. */
static void
add_vectors (GArray *shelves, const EspTrace *trace)
{
  for (guint i = 0; i < trace->net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (trace->net, i);

      if (tensor->role == ESP_TENSOR_VECTORS)
        add_block (add_shelf (shelves,
                              g_strdup_printf ("%s: %s", trace->net->family->cell_name, tensor->title),
                              ESP_NONE),
                   trace, "", &(EspWire){ ESP_FROM_BANK, 0, tensor->offset, tensor->columns, 1 },
                   tensor->rows, 0, tensor->columns);
    }
}

static void
add_decoders (GArray *shelves, const EspTrace *trace)
{
  for (guint i = 0; i < trace->net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (trace->net, i);

      if (tensor->role != ESP_TENSOR_DECODING)
        continue;

      const EspTensor *bias = esp_net_get_tensor (trace->net, i + 1);
      EspShelf *shelf = add_shelf (shelves, g_strdup_printf ("g: %s", tensor->title), ESP_NONE);
      add_block (shelf, trace, _ ("bias"), &(EspWire){ ESP_FROM_NOTHING, 0, bias->offset, 1 }, tensor->rows,
                 0, 1);
      add_block (shelf, trace, _ ("inputs"),
                 &(EspWire){ ESP_FROM_BANK, 0, tensor->offset, tensor->columns, 1 }, tensor->rows, 0,
                 tensor->columns);
    }
}

static void
add_banks (GArray *shelves, const EspTrace *trace, gboolean in_head)
{
  for (guint i = 0; i < trace->net->banks->len; i++)
    {
      const EspBank *bank = esp_net_get_bank (trace->net, i);

      if (bank->n_wires == 0 || bank->in_head != in_head)
        continue;

      EspShelf *shelf = add_shelf (
          shelves, g_strdup_printf ("%s: %s", in_head ? "h" : trace->net->family->cell_name, bank->name), i);
      for (guint w = 0; w < bank->n_wires; w++)
        add_wire (shelf, trace, &bank->wires[w]);
    }
}

GArray *
esp_shelves_new (const EspTrace *trace)
{
  GArray *shelves = g_array_new (FALSE, FALSE, sizeof (EspShelf));

  g_array_set_clear_func (shelves, clear_shelf);
  add_banks (shelves, trace, FALSE);
  add_vectors (shelves, trace);
  add_banks (shelves, trace, TRUE);
  add_decoders (shelves, trace);
  return shelves;
}

gboolean
esp_block_find (const EspBlock *self, gsize parameter, guint *row, guint *column)
{
  for (*column = 0; *column < self->columns; ++*column)
    {
      const gsize distance = parameter - self->parameters[*column];

      *row = (guint) MIN (distance / self->row_stride, self->rows);
      if (distance % self->row_stride == 0 && *row < self->rows)
        return TRUE;
    }
  return FALSE;
}

EspBox
esp_block_get_cell (const EspBlock *self, guint row, guint column)
{
  const double width = self->box.width / self->columns, height = self->box.height / self->rows;

  return (EspBox){ self->box.x + column * width, self->box.y + row * height, width, height };
}

/* The area of a square is the size of its weight. Negative ones are hollow if there is room. */
static void
draw_squares (const EspStrip *strip, EspScene *scene, const EspView *view, EspBox box)
{
  const EspPalette *palette = view->palette;
  EspBox cell;

  esp_scene_add_box (scene, box, 0, (EspInk){ palette->panel, palette->line, MIN (0.6, 1 / view->scale) });
  for (gsize i = 0; esp_strip_locate (strip, box, i, &cell); i++)
    {
      const float value = strip->values[i];
      const double side = 0.92 * cell.width * sqrt (fmin (fabsf (value) / strip->range, 1));
      const EspColor color = esp_palette_signed (palette, isnan (value) ? value : copysignf (1, value));
      const gboolean hollow = value < 0 && (palette->patterned || cell.width * view->scale > 9);
      const double rim = hollow ? MIN (side / 3, 0.11 * cell.width) : 0;
      const EspInk outlined = { esp_color_mix (palette->paper, color, palette->patterned ? 0 : 0.3), color,
                                rim };

      if (side * view->scale > 0.5 && esp_box_meets (cell, view->visible))
        esp_scene_add_box (scene, esp_box_around (esp_box_centre (cell), side - rim, side - rim), 0,
                           hollow ? outlined : (EspInk){ color });
    }
}

void
esp_block_draw (const EspBlock *self, EspScene *scene, const EspView *view, const float *values, float range,
                gboolean hinton, EspRef first)
{
  const double pitch = self->box.width / self->columns;
  const guint from = (guint) CLAMP (floor ((view->visible.x - self->box.x) / pitch), 0, self->columns - 1);
  const guint to = (guint) CLAMP (ceil ((view->visible.x + view->visible.width - self->box.x) / pitch),
                                  from + 1, self->columns);
  const EspStrip strip = { values + (gsize) from * self->rows, (gsize) (to - from) * self->rows, range,
                           self->rows };
  const EspBox box = { self->box.x + from * pitch, self->box.y, (to - from) * pitch, self->box.height };
  guint row, column;

  if (!esp_box_meets (self->box, view->visible))
    return;
  if (hinton && pitch * view->scale >= ESP_HINTON_PIXELS)
    draw_squares (&strip, scene, view, box);
  else
    esp_strip_draw (&strip, scene, view, box, 1);
  for (column = from; column < to; column++)
    {
      first.parameter = self->parameters[column];
      esp_scene_add_hit_weights (scene, (EspBox){ self->box.x + column * pitch, box.y, pitch, box.height },
                                 self->rows, self->row_stride, first);
    }
  for (guint i = 0; i < 2; i++)
    {
      const EspRef chosen = i == 0 ? view->selected : view->hovered;

      if (chosen.kind == ESP_REF_WEIGHT && esp_block_find (self, chosen.parameter, &row, &column))
        esp_scene_add_box (scene, esp_block_get_cell (self, row, column), 0,
                           (EspInk){ 0, view->palette->accent, 2.4 / view->scale });
    }
}
