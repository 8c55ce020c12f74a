/* The vector code's f and g, as wires between slots: from a label and k codes to one code, or back. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/constructions/vector-code.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

#define MAX_ROWS 5

/* The sides are the code, and its parts. Column 0 of the parts is the label; the children's slots follow. */
typedef struct
{
  EspPlate plate;
  const EspVectorCode *code;
  gboolean unpacks;
  EspNodeMark *marks;
  guint *order;
  guint n_rows, n_parts;
  double number_width; /* a narrower slot shows only its colour, until the user zooms in */

  double pitch, row, part_gap, width, wire_length;
} Copies;

/* One step, as the network has computed it. */
typedef struct
{
  const Copies *figure;
  const EspCircuit *circuit;
  const double *activity;
  const guint *sources; /* for each slot of the code, the column of the parts that it is wired to */
  const guint *nodes;   /* for each column of the parts, its node or ESP_NONE */
} Step;

static EspBox
box_of (const Copies *self, gboolean is_part, guint column)
{
  const guint n_slots = self->code->n_slots, n_gaps = (column + n_slots - 1) / n_slots;
  const double height = self->n_rows * self->row;

  return (EspBox){ is_part ? column * self->pitch + n_gaps * self->part_gap
                           : (self->width - n_slots * self->pitch) / 2 + column * self->pitch,
                   is_part == self->unpacks ? height + self->wire_length : 0, 0.94 * self->pitch, height };
}

/* Entry 0 of a slot says whether it is present. The label's column lacks that, so it begins one unit early.
 */
static guint
column_of_entry (const EspVectorCode *code, guint entry)
{
  return (entry + 1) / (1 + code->label_width);
}

static void
trace_wires (const Copies *self, guint *sources)
{
  const EspVectorCode *code = self->code;
  const EspCircuit *circuit = self->unpacks ? code->g : code->f;
  const guint width = 1 + code->label_width;

  for (guint output = 0; output < circuit->n_outputs; output++)
    {
      const EspUnit *unit = esp_circuit_get_unit (circuit, circuit->n_inputs + output);
      const guint input = unit->n_links > 0 ? esp_circuit_get_link (circuit, unit, 0)->from : ESP_BIAS;

      if (input != ESP_BIAS)
        sources[(self->unpacks ? input : output) / width] =
            column_of_entry (code, self->unpacks ? output : input);
    }
}

static void
find_nodes (const Copies *self, guint top, guint *nodes)
{
  const EspVectorCode *code = self->code;

  nodes[0] = top;
  for (guint child = 0; child < code->fan_out; child++)
    {
      guint *slots = nodes + 1 + (gsize) child * code->n_slots;

      slots[0] = esp_tree_get_child (&code->tree, top, child);
      for (guint p = 1; p < code->n_slots; p++)
        {
          const guint parent = slots[(p - 1) / code->fan_out];

          slots[p] = parent != ESP_NONE ? esp_tree_get_child (&code->tree, parent, (p - 1) % code->fan_out)
                                        : ESP_NONE;
        }
    }
}

static void
run_network (const Copies *self, guint node, double *activity)
{
  const EspVectorCode *code = self->code;
  const gsize dim = code->f->n_outputs;
  g_autofree double *context = g_new0 (double, dim);

  if (self->unpacks)
    esp_circuit_run (code->g, memcpy (activity, code->codes + node * dim, dim * sizeof (double)));
  else
    esp_fold_node (&(EspFold){ code->f, context, &code->tree, code->labels, code->label_width }, node,
                   code->codes, activity);
}

static void
draw_slot (const Step *step, EspScene *scene, const EspView *view, gboolean is_part, guint column,
           double shown)
{
  const Copies *self = step->figure;
  const EspBox box = box_of (self, is_part, column);
  const guint node = step->nodes[is_part ? column : step->sources[column]],
              first_row = is_part && column == 0;
  const gsize start = (is_part == self->unpacks ? step->circuit->n_inputs : 0)
                      + (gsize) column * (1 + self->code->label_width);
  const EspRef ref = { ESP_REF_NODE, node };
  const EspBox drawn = { box.x, box.y + first_row * self->row, box.width,
                         box.height - first_row * self->row };
  const double size =
      esp_plate_size_text (self->pitch > 28 ? 12 : ESP_SMALL_TYPE_SIZE, self->number_width, self->pitch);

  if (!esp_box_meets (box, view->visible))
    return;
  esp_chip_draw (&(EspChip){ NULL, node != ESP_NONE ? self->marks[node].color : 0, shown, node == ESP_NONE,
                             esp_view_points_at (view, ref) },
                 scene, view, drawn);
  for (guint row = first_row; row < self->n_rows && shown > 0.5 && size >= esp_view_get_least_type (view);
       row++)
    esp_scene_add_text_within (
        scene, esp_numeral_rounded (step->activity[start + row - is_part], 3).text,
        (EspPoint){ box.x + box.width / 2, box.y + (row + 0.5) * self->row },
        (EspType){ size, node != ESP_NONE ? view->palette->ink : view->palette->line, 0.5 }, box.width - 1);
  if (node != ESP_NONE)
    esp_scene_add_hit (scene, drawn, ref);
}

static void
draw_wire (const Step *step, EspScene *scene, const EspView *view, guint slot, double travelled)
{
  const Copies *self = step->figure;
  const guint node = step->nodes[step->sources[slot]];
  const EspBox whole = box_of (self, FALSE, slot), part = box_of (self, TRUE, step->sources[slot]);
  const EspPoint from = esp_box_at (self->unpacks ? whole : part, 0.5, 1);
  const EspPoint to =
      esp_box_at (self->unpacks ? part : whole, 0.5, self->unpacks && slot == 0 ? 1.0 / self->n_rows : 0);
  const EspColor color = node != ESP_NONE ? esp_palette_class (view->palette, self->marks[node].color - 1)
                                          : esp_color_fade (view->palette->line, 0.45);
  const double pull = 0.45 * (to.y - from.y);

  if (!esp_box_meets (esp_box_union (whole, part), view->visible)
      || (node == ESP_NONE && self->pitch * view->scale < 5))
    return;
  esp_plate_add_wire (scene, from, to, FALSE, (EspInk){ 0, color, node != ESP_NONE ? 1.8 : 1 });
  if (node != ESP_NONE && travelled > 0 && travelled < 1)
    esp_scene_add_disc (
        scene,
        esp_curve_at ((const EspPoint[]){ from, { from.x, from.y + pull }, { to.x, to.y - pull }, to },
                      travelled),
        5, (EspInk){ color, view->palette->paper, 1 });
}

static void
draw_notes (const Copies *self, EspScene *scene, const EspView *view)
{
  const guint n_slots = self->code->n_slots;
  const EspBox whole = esp_box_union (box_of (self, FALSE, 0), box_of (self, FALSE, n_slots - 1));
  const double parts_y = self->unpacks ? box_of (self, TRUE, 0).y + whole.height + 11 : -11;

  for (guint child = 0; child < self->code->fan_out; child++)
    {
      const EspBox part = esp_box_union (box_of (self, TRUE, 1 + child * n_slots),
                                         box_of (self, TRUE, (child + 1) * n_slots));
      g_autofree char *name = g_strdup_printf (_ ("child %u"), child + 1);

      if (esp_plate_measure_note (name) < part.width + self->part_gap)
        esp_plate_add_note (scene, view, name, (EspPoint){ esp_box_centre (part).x, parts_y }, 0.5);
    }
  esp_plate_add_note (
      scene, view, _ ("code"),
      (EspPoint){ esp_box_centre (whole).x, self->unpacks ? -11 : whole.y + whole.height + 11 }, 0.5);
  for (guint row = 0; row < 2; row++)
    esp_plate_add_note (scene, view, row == 0 ? _ ("present") : _ ("label"),
                        (EspPoint){ whole.x - 7, whole.y + (row + 0.5) * self->row }, 1);
  esp_plate_add_note (scene, view, _ ("label"), (EspPoint){ -5, box_of (self, TRUE, 0).y + 1.5 * self->row },
                      1);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Copies *self = (const Copies *) figure;
  const guint index = esp_view_get_step (view, figure->n_steps), n_slots = self->code->n_slots;
  const double progress = esp_view_get_progress (view, index),
               shown[] = { esp_ease (progress, 0, 0.2), esp_ease (progress, 0.75, 1) };
  const EspCircuit *circuit = self->unpacks ? self->code->g : self->code->f;
  g_autofree double *activity = g_new (double, circuit->units->len);
  g_autofree guint *sources = g_new0 (guint, n_slots);
  g_autofree guint *nodes = g_new0 (guint, self->n_parts);
  const Step step = { self, circuit, activity, sources, nodes };

  run_network (self, self->order[index], activity);
  trace_wires (self, sources);
  find_nodes (self, self->order[index], nodes);
  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "wires");
  for (guint slot = 0; slot < n_slots; slot++)
    draw_wire (&step, scene, view, slot, esp_ease (progress, 0.2, 0.8));
  esp_scene_set_group (scene, "slots");
  for (guint slot = 0; slot < n_slots; slot++)
    draw_slot (&step, scene, view, FALSE, slot, shown[!self->unpacks]);
  for (guint column = 0; column < self->n_parts; column++)
    draw_slot (&step, scene, view, TRUE, column, shown[self->unpacks]);
  draw_notes (self, scene, view);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Copies *self = (const Copies *) figure;

  if (step == 0)
    return g_strdup_printf (_ ("A code has a slot for each position in a tree of height %u, level by level; "
                               "each wire has the weight 1"),
                            self->code->height);
  if (step > self->code->tree.n_nodes)
    return g_strdup (_ ("Only empty codes are left, so the tree is back; the wires show the root’s step"));

  g_autofree char *name = esp_words_for_node (&self->code->tree, self->order[step - 1]);
  return g_strdup_printf (
      self->unpacks
          ? _ ("g reads %s from the first slot, and lifts the other slots into the children’s codes")
          : _ ("f writes %s into the first slot, and moves the children’s slots one level down"),
      name);
}

static void
release (EspPlate *plate)
{
  g_free (((Copies *) plate)->marks);
  g_free (((Copies *) plate)->order);
}

static void
arrange (EspPlate *plate)
{
  Copies *self = (Copies *) plate;
  const guint fan_out = self->code->fan_out;
  const gboolean low = plate->room.height < 260 + 44 * self->n_rows;
  const double margin =
                   MAX (esp_plate_measure_note (_ ("present")), esp_plate_measure_note (_ ("label"))) + 8,
               width = plate->room.width - margin - 2;

  self->row = low ? 17 : 22;
  self->part_gap = MIN (18, width / 16 / fan_out);
  self->pitch = plate->room.full_detail ? 32 : MIN (32, (width - fan_out * self->part_gap) / self->n_parts);
  self->width = self->n_parts * self->pitch + fan_out * self->part_gap;
  self->wire_length = low ? 44 : MAX (70, self->width / 9);
  esp_plate_frame (plate,
                   (EspBox){ -margin, -19, margin + MAX (self->width, 50) + 2,
                             2 * self->n_rows * self->row + self->wire_length + 38 },
                   FALSE);
}

static const EspPlateKind kind = { { draw, NULL, caption, esp_plate_describe, NULL, esp_plate_locate,
                                     esp_plate_move, ESP_PLATE_METHODS },
                                   sizeof (Copies),
                                   arrange,
                                   release };

static EspFigure *
build (const EspOutcome *outcome, gboolean unpacks)
{
  const EspVectorCode *code = (const EspVectorCode *) outcome;
  const guint n_nodes = code->tree.n_nodes;
  Copies *self = esp_plate_new (&kind, outcome, n_nodes + unpacks);

  self->code = code;
  self->unpacks = unpacks;
  self->marks = esp_marks_new_colored (&code->tree);
  self->order = g_renew (guint, esp_list_preorder (&code->tree), n_nodes + 1);
  self->order[n_nodes] = esp_tree_root (&code->tree);
  for (guint step = 0; step < n_nodes; step++)
    {
      self->order[step] = unpacks ? self->order[step] : step;
      self->marks[self->order[step]].step = step + 1;
    }
  self->n_rows = MIN (1 + code->label_width, MAX_ROWS);
  self->n_parts = 1 + code->fan_out * code->n_slots;
  self->number_width = esp_plate_measure_note ("0") + 3;
  for (gsize i = 0; i < (gsize) n_nodes * code->label_width; i++)
    self->number_width = CLAMP (esp_plate_measure_note (esp_numeral_rounded (code->labels[i], 3).text) + 3,
                                self->number_width, 30);
  esp_plate_set_tree (&self->plate, &code->tree, self->marks, 0);
  return esp_plate_finish (&self->plate);
}

EspFigure *
esp_packing_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return build (outcome, FALSE);
}

EspFigure *
esp_unpacking_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return build (outcome, TRUE);
}
