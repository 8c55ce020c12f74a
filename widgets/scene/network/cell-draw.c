/* Draws a cell, in as much detail as the zoom allows. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "scene/network/cell-private.h"
#include "scene/tree/words.h"

/* Below this zoom a cell shows only its code and its label. */
#define PLAIN_SCALE 0.55

#define NAME_SIZE 3.8
#define LARGEST_NAME 5.5
#define MAX_EXPLAINED_INPUTS 2048
#define N_BINS 256

typedef struct
{
  EspPoint from, to;
  float weight;
  gboolean lit;
  EspRef ref;
} Edge;

typedef struct
{
  const EspCell *cell;
  EspScene *scene;
  const EspView *view;
  double unit;
  gboolean neurons;
} Pen;

static double
fill_of (const EspCell *cell, guint bank)
{
  return CLAMP (
      cell->fill * esp_cell_count_tiers (cell) - (esp_net_get_bank (cell->trace->net, bank)->tier - 1), 0, 1);
}

static gboolean
is_own_neuron (const EspCell *cell, EspRef ref)
{
  return ref.kind == ESP_REF_NEURON && ref.node == cell->node && esp_cell_has_bank (cell, ref.bank);
}

static gboolean
lights (EspRef chosen, EspRef edge)
{
  if (chosen.kind == ESP_REF_WEIGHT)
    return edge.kind == ESP_REF_WEIGHT && chosen.parameter == edge.parameter;
  return chosen.kind == ESP_REF_NEURON && chosen.node == edge.node && chosen.bank == edge.bank
         && chosen.unit == edge.unit;
}

static void
collect_edges (const Pen *pen, guint bank, gsize unit, EspBox neuron, GArray *edges)
{
  const EspCell *cell = pen->cell;
  g_autoptr (GArray) addends = esp_trace_explain (cell->trace, cell->node, bank, unit);
  const gsize limit = esp_strip_get_limit (cell->trace->net);
  EspBox input = { 0 }, next = { 0 };

  for (guint i = 0; i < addends->len; i++)
    {
      const EspAddend *addend = &g_array_index (addends, EspAddend, i);
      const gboolean stored = addend->parameter != ESP_NO_WEIGHT;
      const EspRef ref = { stored ? ESP_REF_WEIGHT : ESP_REF_NONE, cell->node, bank, unit,
                           stored ? addend->parameter : 0 };

      /* Most inputs follow each other along a strip, so the next one is simply one entry further. */
      if (i > 0 && input.width > 0 && addend->origin == addend[-1].origin && addend->index == addend[-1].index
          && addend->unit == addend[-1].unit + 1 && addend->unit < limit)
        input = next;
      else if ((addend->unit >= limit && addend->origin != ESP_FROM_SYMBOL)
               || !esp_cell_locate_input (cell, addend, &input))
        input.width = 0;
      next = (EspBox){ input.x + input.width, input.y, input.width, input.height };
      if (input.width <= 0)
        continue;

      const Edge edge = { esp_box_centre (input), esp_box_centre (neuron), addend->weight,
                          lights (pen->view->selected, ref) || lights (pen->view->hovered, ref), ref };
      g_array_append_val (edges, edge);
    }
}

static int
by_prominence (gconstpointer a, gconstpointer b)
{
  const Edge *x = a, *y = b;

  if (x->lit != y->lit)
    return x->lit - y->lit;
  return (fabsf (x->weight) > fabsf (y->weight)) - (fabsf (x->weight) < fabsf (y->weight));
}

static guint
bin_of (const Edge *edge, double strongest)
{
  return edge->lit ? N_BINS : (guint) fmin (N_BINS * (fabsf (edge->weight) / strongest), N_BINS - 1);
}

/* A cell has thousands of edges and shows only @n_wanted. A histogram finds most of the others, which is much
 * quicker than sorting them. */
static void
drop_faint_edges (GArray *edges, guint n_wanted, double strongest)
{
  guint counts[N_BINS + 1] = { 0 }, least = N_BINS, n_kept = 0;

  for (guint i = 0; i < edges->len; i++)
    counts[bin_of (&g_array_index (edges, Edge, i), strongest)]++;
  for (guint above = counts[least]; least > 0 && above < n_wanted;)
    above += counts[--least];
  for (guint i = 0; i < edges->len; i++)
    if (bin_of (&g_array_index (edges, Edge, i), strongest) >= least)
      g_array_index (edges, Edge, n_kept++) = g_array_index (edges, Edge, i);
  g_array_set_size (edges, n_kept);
}

static void
draw_edge (const Pen *pen, const Edge *edge, double strongest, gboolean dimmed)
{
  const EspPalette *palette = pen->view->palette;
  const double strength = MIN (fabsf (edge->weight) / strongest, 1),
               pixel = MIN (1 / pen->view->scale, 0.4 * pen->unit)
                       * (pen->cell->roomy
                              ? CLAMP (pen->view->scale, 1, pen->cell->trace->net->dim > 16 ? 1 : 1.6)
                              : 1);
  const gboolean shared =
      edge->lit && (pen->view->selected.kind == ESP_REF_WEIGHT || pen->view->hovered.kind == ESP_REF_WEIGHT);
  const double opacity = edge->lit ? 0.45 + 0.55 * strength : (dimmed ? 0.25 : 1) * (0.12 + 0.7 * strength);

  if (shared
      && (edge->ref.parameter == pen->view->selected.parameter
          || edge->ref.parameter == pen->view->hovered.parameter))
    esp_scene_add_line (pen->scene, edge->from, edge->to, (EspInk){ 0, palette->accent, 5 * pixel });
  esp_scene_add_line (
      pen->scene, edge->from, edge->to,
      (EspInk){ 0, esp_color_fade (edge->weight < 0 ? palette->negative : palette->positive, opacity),
                (0.6 + 1.7 * strength) * pixel, edge->weight < 0 && palette->patterned });
  if (edge->ref.kind != ESP_REF_NONE)
    esp_scene_add_hit_line (pen->scene, edge->from, edge->to, edge->ref);
}

/* Gates stand side by side, so their neurons are much smaller than the inputs. Until those can be told apart,
 * the weights into them would be only a tangle. */
static gboolean
shows_wires (const Pen *pen, guint bank, EspBox neuron)
{
  const EspNet *net = pen->cell->trace->net;
  const gboolean is_gate = !pen->cell->head && esp_net_get_bank (net, net->code_bank)->n_wires == 0;

  return esp_net_get_bank (net, bank)->n_wires > 0
         && (!is_gate || pen->cell->roomy || neuron.width * pen->view->scale >= ESP_NEURON_PIXELS);
}

/* The strongest weights of the banks that have wires, and all inputs of a chosen neuron. */
static void
draw_edges (const Pen *pen)
{
  const EspCell *cell = pen->cell;
  const EspNet *net = cell->trace->net;
  const gboolean affordable = net->dim * esp_cell_count_ports (cell) <= MAX_EXPLAINED_INPUTS;
  g_autoptr (GArray) edges = g_array_new (FALSE, FALSE, sizeof (Edge));
  double strongest = 1e-6;

  for (guint bank = 0; bank < net->banks->len; bank++)
    {
      const EspPart part = esp_cell_has_bank (cell, bank) ? esp_cell_get_bank (cell, bank) : (EspPart){ 0 };
      EspBox neuron;

      for (gsize unit = 0; esp_strip_locate (&part.strip, part.box, unit, &neuron); unit++)
        {
          const EspRef ref = { ESP_REF_NEURON, cell->node, bank, unit };

          if ((pen->neurons && affordable && shows_wires (pen, bank, neuron))
              || esp_ref_equal (ref, pen->view->selected))
            collect_edges (pen, bank, unit, neuron, edges);
        }
    }
  for (guint i = 0; i < edges->len; i++)
    strongest = MAX (strongest, fabsf (g_array_index (edges, Edge, i).weight));
  drop_faint_edges (edges, cell->max_edges, strongest);
  g_array_sort (edges, by_prominence);
  esp_scene_set_group (pen->scene, "weights");
  for (guint i = edges->len - MIN (edges->len, cell->max_edges); i < edges->len; i++)
    draw_edge (pen, &g_array_index (edges, Edge, i), strongest, is_own_neuron (cell, pen->view->selected));
}

/* In the unfolded network, names are fine print that appears close up. */
static double
name_size (const Pen *pen)
{
  return pen->cell->roomy ? ESP_SMALL_TYPE_SIZE
                          : CLAMP (1.01 * esp_view_get_least_type (pen->view), NAME_SIZE, LARGEST_NAME);
}

/* A part's name, on a slip of the cell's own colour so that edges do not cross it. */
static void
draw_name (const Pen *pen, const char *name, EspPoint at, double align, double room)
{
  const EspType type = { name_size (pen), pen->view->palette->muted, align };

  if (type.size < esp_view_get_least_type (pen->view) || room < type.size)
    return;

  g_autofree char *text = g_strdup (name);
  /* Drop whole words before cutting one in the middle. */
  while (esp_type_measure (text, type.size, type.face) > room && strrchr (text, ' ') != NULL)
    *strrchr (text, ' ') = 0;

  g_autofree char *fitting = esp_type_shorten (text, type.size, type.face, room);
  const double width = esp_type_measure (fitting, type.size, type.face);
  esp_scene_add_box (pen->scene,
                     (EspBox){ at.x - align * width - 0.2 * type.size, at.y - 0.55 * type.size,
                               width + 0.4 * type.size, 1.1 * type.size },
                     0.3 * type.size, (EspInk){ pen->view->palette->panel });
  esp_scene_add_text (pen->scene, fitting, at, type);
}

/* A line that has to pass @tier goes round what stands in its way. */
static void
draw_bypass (const Pen *pen, EspPoint from, EspPoint to, guint tier, EspInk ink)
{
  EspPoint curve[ESP_ROUTE_POINTS];
  double x = from.x;

  for (guint bank = 0; bank < pen->cell->trace->net->banks->len; bank++)
    if (esp_cell_has_bank (pen->cell, bank) && esp_net_get_bank (pen->cell->trace->net, bank)->tier == tier)
      {
        const EspBox box = esp_box_grow (esp_cell_get_bank (pen->cell, bank).box, 2.5 * pen->unit);

        if (from.x > box.x && from.x < box.x + box.width)
          x = box.x + (from.x > esp_box_centre (box).x ? box.width : 0);
      }

  const double turn = from.y - 8 * pen->unit;
  const EspPoint corners[] = { from, { from.x, turn }, { x, turn - 1 }, { x, to.y }, to };
  esp_scene_add_path (pen->scene, ESP_ITEM_CURVE, curve,
                      esp_round_corners (corners, G_N_ELEMENTS (corners), 4 * pen->unit, curve), ink);
}

/* The signs ⊛, ⊗ and ⊕ bring their own ring. */
static void
draw_sign (const Pen *pen, const char *sign, EspPoint at, EspInk ink)
{
  const gunichar character = g_utf8_get_char (sign);
  const gboolean ringed = character >= 0x2295 && character <= 0x229d;

  esp_scene_add_disc (pen->scene, at, (ringed ? 3.4 : 4) * pen->unit,
                      (EspInk){ pen->view->palette->paper, ringed ? 0 : ink.stroke, ink.width });
  esp_scene_add_text (pen->scene, sign, at,
                      (EspType){ (ringed ? 11 : 6.5) * pen->unit, pen->view->palette->ink, 0.5 });
}

/* The fixed vectors that an operation binds to. */
static void
draw_role (const Pen *pen, guint bank, EspBox result, EspPoint sign)
{
  const EspTrace *trace = pen->cell->trace;
  const EspBank *described = esp_net_get_bank (trace->net, bank);
  const EspStrip role = { trace->weights->values + described->operation.role, described->operation.role_width,
                          trace->ranges[bank], described->grid_rows, 8 };
  const double width = role.rows > 1 ? role.rows * 4 * pen->unit : result.width / 2 - 5 * pen->unit;
  const EspBox box = { sign.x - 5 * pen->unit - width, sign.y - 3.2 * pen->unit, width, 6.4 * pen->unit };

  esp_strip_draw (&role, pen->scene, pen->view, box, 1);
  if (role.rows > 1)
    draw_name (pen, _ ("roles"), (EspPoint){ box.x - 2 * pen->unit, sign.y }, 1,
               box.x - pen->cell->box.x - 4 * pen->unit);
  else if (described->operation.operands[0].origin == ESP_FROM_CHILD)
    draw_name (pen, _ ("role"), (EspPoint){ box.x, box.y + box.height + 0.7 * name_size (pen) }, 0,
               box.width + 3 * pen->unit);
}

/* A bank without wires is made by an operation on whole banks: one line from each of them. */
static void
draw_operation (const Pen *pen, guint bank)
{
  const EspCell *cell = pen->cell;
  const EspBank *described = esp_net_get_bank (cell->trace->net, bank);
  const EspOperation *operation = &described->operation;
  const EspPart part = esp_cell_get_bank (cell, bank);
  const EspPoint to = esp_box_at (part.box, 0.5, 1), sign = { to.x, to.y + 5 * pen->unit };
  const EspInk ink = { 0, pen->view->palette->line, 0.55 * sqrt (pen->unit) };

  if (part.strip.count == 0)
    return;
  for (guint i = 0; i < G_N_ELEMENTS (operation->operands); i++)
    {
      const EspOperand *operand = &operation->operands[i];
      const guint n_ports = MIN (esp_cell_count_ports (cell), ESP_MAX_FAN_OUT);

      for (guint index = operand->first;
           index < operand->first + operand->count && (operand->origin != ESP_FROM_CHILD || index < n_ports);
           index++)
        {
          const EspBox from = operand->origin == ESP_FROM_CHILD ? esp_cell_get_port (cell, index)
                                                                : esp_cell_get_bank (cell, index).box;

          const gboolean far = operand->origin == ESP_FROM_BANK
                               && esp_net_get_bank (cell->trace->net, index)->tier + 1 < described->tier;
          const EspPoint start = esp_box_at (from, 0.5, 0);

          if (far)
            draw_bypass (pen, start, sign, described->tier - 1, ink);
          else if (from.width > 0)
            esp_scene_add_line (pen->scene, start, sign, ink);
        }
    }
  draw_sign (pen, operation->sign, sign, ink);
  if (operation->role_width > 0)
    draw_role (pen, bank, part.box, sign);
}

static void
draw_part (const Pen *pen, EspPart part, double fill, EspRef first)
{
  if (part.strip.count == 0)
    return;
  (pen->neurons ? esp_strip_draw_as_neurons : esp_strip_draw) (&part.strip, pen->scene, pen->view, part.box,
                                                               fill);
  if (first.kind == ESP_REF_NIL)
    esp_scene_add_hit (pen->scene, part.box, first);
  else
    esp_strip_add_hits (&part.strip, pen->scene, part.box, first);

  for (guint i = 0; i < 2 && first.kind != ESP_REF_NIL; i++)
    {
      const EspRef chosen = i == 0 ? pen->view->selected : pen->view->hovered;
      EspBox box;

      if (chosen.kind != first.kind || chosen.node != first.node || chosen.bank != first.bank
          || !esp_strip_locate (&part.strip, part.box, chosen.unit - first.unit, &box))
        continue;
      if (pen->neurons)
        esp_scene_add_disc (pen->scene, esp_box_centre (box), 0.56 * MIN (box.width, box.height),
                            (EspInk){ 0, pen->view->palette->accent, 2.4 / pen->view->scale });
      else
        esp_scene_add_box (pen->scene, box, 0,
                           (EspInk){ 0, pen->view->palette->accent, 2 / pen->view->scale });
    }
}

static void
name_below (const Pen *pen, const char *name, EspBox box)
{
  draw_name (pen, name,
             (EspPoint){ box.x + box.width / 2, box.y + box.height + (pen->cell->roomy ? 9 : 2.8) }, 0.5,
             box.width + 4 * pen->unit);
}

static void
name_symbols (const Pen *pen, EspPart part)
{
  const EspCell *cell = pen->cell;

  for (guint i = 0; i < part.strip.count; i++)
    {
      const char *symbol =
          esp_alphabet_get_symbol (&cell->trace->net->schema.input, esp_cell_get_first_symbol (cell) + i);
      EspBox box;

      if (part.strip.count == 1 || !esp_strip_locate (&part.strip, part.box, i, &box))
        continue;

      const EspType type = { cell->roomy ? ESP_SMALL_TYPE_SIZE : MIN (0.55 * box.width, 2.6),
                             pen->view->palette->muted, 0.5 };
      if (type.size >= esp_view_get_least_type (pen->view) && box.width > type.size)
        esp_scene_add_text_within (
            pen->scene, symbol,
            (EspPoint){ box.x + box.width / 2, box.y + box.height + (cell->roomy ? 8 : 1.6) }, type,
            1.05 * box.width);
    }
  if (cell->roomy && part.strip.count > 0)
    name_below (pen, _ ("label"),
                esp_box_around ((EspPoint){ part.box.x + part.box.width / 2,
                                            part.box.y + part.box.height + (part.strip.count > 1 ? 14 : 0) },
                                MAX (part.box.width, 24), 0));
}

/* Of a large alphabet only one input is on. Where it has room, it is written out. */
static void
draw_symbol_slip (const Pen *pen, EspBox box)
{
  const EspCell *cell = pen->cell;
  const guint symbol = esp_trace_get_symbol (cell->trace, cell->node);

  esp_scene_add_box (pen->scene, box, box.height,
                     (EspInk){ pen->view->palette->paper, pen->view->palette->line, 0.6 });
  esp_scene_add_text_within (
      pen->scene, esp_alphabet_get_symbol (&cell->trace->net->schema.input, symbol), esp_box_centre (box),
      (EspType){ MIN (0.78 * box.height, ESP_TYPE_SIZE), pen->view->palette->ink, 0.5 }, box.width - 4);
  esp_scene_add_hit (pen->scene, box, (EspRef){ ESP_REF_INPUT, cell->node, 0, symbol });
}

static void
draw_inputs (const Pen *pen)
{
  const EspCell *cell = pen->cell;
  const EspPart symbols = esp_cell_get_symbols (cell);

  if (symbols.strip.count == 1 && symbols.box.width > 2 * symbols.box.height)
    draw_symbol_slip (pen, symbols.box);
  else
    draw_part (pen, symbols, 1, (EspRef){ ESP_REF_INPUT, cell->node, 0, esp_cell_get_first_symbol (cell) });
  if (symbols.strip.count > 0 && esp_cell_looks_up_label (cell) && !pen->neurons)
    esp_scene_add_arrow (
        pen->scene, esp_box_at (symbols.box, 0.5, 0),
        (EspPoint){ esp_box_centre (symbols.box).x, esp_box_at (esp_cell_get_bank (cell, 0).box, 0, 1).y },
        (EspInk){ 0, pen->view->palette->line, 0.6 * sqrt (pen->unit) });
  if (cell->roomy && esp_cell_get_values (cell).strip.count > 0)
    name_below (pen, ngettext ("value", "values", esp_cell_get_values (cell).strip.count),
                esp_box_grow (esp_cell_get_values (cell).box, 2));
  draw_part (pen, esp_cell_get_values (cell), 1, (EspRef){ ESP_REF_INPUT, cell->node, 1 });
  name_symbols (pen, symbols);
  for (guint slot = 0; slot < esp_cell_count_ports (cell) && esp_cell_count_ports (cell) <= ESP_MAX_FAN_OUT;
       slot++)
    {
      const guint child = cell->head ? cell->node : esp_tree_get_child (&cell->trace->tree, cell->node, slot);
      const EspPart part = esp_cell_get_filling (cell, slot);

      if (cell->trace->net->codes_grow)
        esp_strip_draw (&(EspStrip){ 0 }, pen->scene, pen->view, esp_cell_get_port (cell, slot), 0);

      draw_part (pen, part, child != ESP_NONE ? cell->arrived : 1,
                 child != ESP_NONE
                     ? (EspRef){ ESP_REF_NEURON, child,
                                 cell->head ? cell->trace->net->code_bank : cell->trace->net->child_bank }
                     : (EspRef){ ESP_REF_NIL, cell->node, .unit = slot });
    }
}

static gboolean
name_classes (const Pen *pen, EspPart part)
{
  const EspSchema *schema = &pen->cell->trace->net->schema;
  const gboolean fits = schema->target->has_classes && part.strip.count <= ESP_MAX_ONE_HOT;
  EspBox box;

  for (guint i = 0; fits && esp_strip_locate (&part.strip, part.box, i, &box); i++)
    {
      g_autofree char *name = esp_words_for_class (pen->cell->trace, i);

      esp_scene_add_text_within (pen->scene, name, (EspPoint){ box.x + box.width / 2, box.y - 7 },
                                 (EspType){ ESP_SMALL_TYPE_SIZE, pen->view->palette->muted, 0.5 },
                                 box.width - 1);
    }
  return fits;
}

static void
name_bank (const Pen *pen, guint bank, EspPart part)
{
  const EspCell *cell = pen->cell;
  const EspBank *described = esp_net_get_bank (cell->trace->net, bank);

  const gboolean on_top = described->tier == esp_cell_count_tiers (cell);

  if (cell->roomy && bank == cell->trace->net->answer_bank && name_classes (pen, part))
    return;
  if (part.strip.count > 0 && (!on_top || cell->roomy || name_size (pen) < 4.6))
    draw_name (
        pen, described->name, (EspPoint){ part.box.x, part.box.y - 0.66 * name_size (pen) }, 0,
        MAX (part.box.width + 3 * pen->unit, on_top ? cell->box.x + cell->box.width - part.box.x - 4 : 0));
}

static void
draw_banks (const Pen *pen)
{
  const EspCell *cell = pen->cell;

  for (guint bank = 0; bank < cell->trace->net->banks->len; bank++)
    {
      if (!esp_cell_has_bank (cell, bank))
        continue;

      const EspPart part = esp_cell_get_bank (cell, bank);
      name_bank (pen, bank, part);
      draw_part (pen, part, fill_of (cell, bank), (EspRef){ ESP_REF_NEURON, cell->node, bank });
    }
}

/* The label stands between the inputs and the first tier, and moves above the cell when edges need that room.
 */
static void
draw_titles (const Pen *pen, gboolean crowded)
{
  const EspCell *cell = pen->cell;
  const EspPalette *palette = pen->view->palette;
  g_autofree char *label = cell->head ? g_strdup ("") : esp_words_for_label (&cell->trace->tree, cell->node);
  const char *name = cell->head ? "h" : cell->trace->net->family->cell_name;
  const EspColor ink = esp_color_mix (palette->muted, palette->ink, cell->fill);
  const EspBox box = cell->box;

  if (cell->roomy)
    {
      esp_scene_add_hit (pen->scene, (EspBox){ box.x - 28, box.y + box.height / 2 - 14, 26, 28 },
                         esp_ref_for_letter (cell->head ? 'h' : 'f'));
      esp_scene_add_text (pen->scene, name, (EspPoint){ box.x - 8, box.y + box.height / 2 },
                          (EspType){ 22, palette->ink, 1, ESP_FACE_ITALIC });
      esp_scene_add_text_within (pen->scene, label, (EspPoint){ box.x + 4, box.y + box.height + 14 },
                                 (EspType){ 15, ink, 0, ESP_FACE_BOLD },
                                 MAX (esp_cell_get_port (cell, 0).x - box.x, 60));
    }
  else if (crowded)
    {
      const double size = CLAMP (1.5 * esp_view_get_least_type (pen->view), 6, ESP_TYPE_SIZE);

      /* Above h stands its answer. */
      const EspPoint at = { box.x + (cell->head ? 5 : 3), box.y + (cell->head ? 0.9 : -0.65) * size };

      esp_scene_add_text_within (pen->scene, *label != 0 ? label : name, at,
                                 (EspType){ size, ink, 0, *label != 0 ? ESP_FACE_BOLD : ESP_FACE_ITALIC },
                                 box.width / 2 - 6);
    }
  else
    {
      const double y = box.y + box.height - 27.5;

      esp_scene_add_hit (pen->scene,
                         esp_box_around ((EspPoint){ box.x + (*label != 0 ? 9 : box.width / 2), y }, 14, 16),
                         esp_ref_for_letter (cell->head ? 'h' : 'f'));
      if (*label != 0)
        esp_scene_add_text (pen->scene, name, (EspPoint){ box.x + 7, y },
                            (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0, ESP_FACE_ITALIC });
      esp_scene_add_text_within (pen->scene, *label != 0 ? label : name,
                                 (EspPoint){ box.x + box.width / 2, y },
                                 (EspType){ 15, *label != 0 || cell->head ? ink : palette->muted, 0.5,
                                            *label != 0 ? ESP_FACE_BOLD : ESP_FACE_ITALIC },
                                 box.width - 30);
    }
}

/* Where codes grow, each says how long it has become. */
static void
draw_width (const Pen *pen)
{
  const EspBox box = pen->cell->box;
  const double size = MIN (ESP_SMALL_TYPE_SIZE, 1.5 * esp_view_get_least_type (pen->view));
  g_autofree char *text = g_strdup_printf (_ ("dim %zu"), esp_cell_get_code (pen->cell).count);

  esp_scene_add_text (pen->scene, text, (EspPoint){ box.x + box.width - 3, box.y - 0.7 * size },
                      (EspType){ size, pen->view->palette->muted, 1 });
}

static void
draw_plain (const Pen *pen)
{
  const EspCell *cell = pen->cell;
  const EspStrip code = esp_cell_get_code (cell);
  const EspBox inner = esp_box_grow (cell->box, -6);
  g_autofree char *label = cell->head ? g_strdup ("h") : esp_words_for_label (&cell->trace->tree, cell->node);
  const double natural = esp_type_measure (label, 1, ESP_FACE_PLAIN),
               size = CLAMP (inner.width / MAX (natural, 1), 17,
                             MAX (MIN (0.42 * inner.height + 9, 13 / pen->view->scale), 17));
  const gboolean labelled = *label != 0 && size >= esp_view_get_least_type (pen->view);

  esp_strip_draw (&code, pen->scene, pen->view,
                  (EspBox){ inner.x, inner.y, inner.width,
                            labelled ? MAX (inner.height - 1.1 * size - 2, 9) : inner.height },
                  cell->fill);
  if (labelled)
    esp_scene_add_text_within (pen->scene, label,
                               (EspPoint){ inner.x + inner.width / 2, inner.y + inner.height - 0.45 * size },
                               (EspType){ size, pen->view->palette->ink, 0.5 }, cell->box.width);
}

void
esp_cell_draw (const EspCell *self, EspScene *scene, const EspView *view)
{
  const Pen pen = { self, scene, view, esp_cell_get_unit (self),
                    esp_cell_shows_neurons (self, view->scale / MAX (view->magnification, 1)) };
  const EspPalette *palette = view->palette;
  const gboolean selected =
      !self->head && !self->roomy && view->selected.kind == ESP_REF_NODE && view->selected.node == self->node;
  const gboolean marked = selected || self->active
                          || (!self->head && !self->roomy && view->hovered.kind == ESP_REF_NODE
                              && view->hovered.node == self->node);
  const double width = selected || self->active ? MAX (2.2 / MAX (view->scale, 1), 1.6 / view->scale)
                                                : MIN (1, 1.4 / view->scale);
  gboolean crowded = pen.neurons || is_own_neuron (self, view->selected);

  esp_scene_set_group (scene, "cells");
  esp_scene_add_box (scene, self->box, 7 * sqrt (pen.unit),
                     (EspInk){ esp_color_mix (palette->paper, palette->panel, 0.35 + 0.65 * self->fill),
                               marked ? palette->accent
                                      : esp_color_mix (palette->grid, palette->line, 0.4 + 0.6 * self->fill),
                               width });
  esp_scene_add_hit (scene, self->box, (EspRef){ ESP_REF_NODE, self->node });
  if (view->scale * pen.unit < PLAIN_SCALE)
    {
      draw_plain (&pen);
      return;
    }
  if (crowded)
    draw_edges (&pen);
  esp_scene_set_group (scene, "neurons");
  for (guint bank = 0; bank < self->trace->net->banks->len; bank++)
    if (esp_cell_has_bank (self, bank) && esp_net_get_bank (self->trace->net, bank)->operation.sign != NULL)
      {
        draw_operation (&pen, bank);
        crowded |= esp_net_get_bank (self->trace->net, bank)->operation.operands[0].origin == ESP_FROM_CHILD;
      }
  draw_inputs (&pen);
  draw_banks (&pen);
  if (self->trace->net->codes_grow && !self->head && !self->roomy)
    draw_width (&pen);
  esp_scene_set_group (scene, "labels");
  draw_titles (&pen, crowded);
}

static double
measure_verdict (const EspTrace *trace, double size)
{
  return esp_judge_answer (trace, esp_tree_root (&trace->tree)) != ESP_VERDICT_NONE ? 1.25 * size : 0;
}

double
esp_cell_measure_answer (const EspTrace *trace, double size)
{
  g_autofree char *answer = esp_words_for_final_answer (trace);

  return esp_type_measure (answer, size, ESP_FACE_BOLD) + measure_verdict (trace, size);
}

void
esp_cell_draw_answer (const EspCell *self, EspScene *scene, const EspView *view, EspPoint at, double size,
                      double room)
{
  const double shown = esp_ease (self->fill, 0.6, 1), mark = measure_verdict (self->trace, size);
  g_autofree char *answer = esp_words_for_final_answer (self->trace);

  esp_scene_set_group (scene, "answer");

  const double width = esp_scene_add_text_within (
      scene, shown > 0 ? answer : "?", (EspPoint){ at.x - (shown > 0 ? mark / 2 : 0), at.y },
      (EspType){ size, esp_color_mix (view->palette->muted, view->palette->ink, shown), 0.5, ESP_FACE_BOLD },
      room - mark);
  if (mark > 0 && shown > 0)
    esp_mark_verdict (scene, view->palette, (EspPoint){ at.x + width / 2 + 0.2 * size, at.y }, 0.4 * size,
                      esp_judge_answer (self->trace, self->node) == ESP_VERDICT_RIGHT);
}
