/* Lays a circuit out in columns, and draws its weights and activations. */
#include "scene/lab/circuit-figure.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "scene/core/marks.h"

#define MAX_ROWS 24
#define MAX_LABELLED_LINKS 6
#define PITCH 27.0
#define LEAST_PITCH 18.0
#define LEAST_TREE_WIDTH 190.0
#define TITLE_Y (-10.0)
#define BARE_PILL 16.0

/* One level of detail. */
typedef struct
{
  double size;                 /* of the type */
  double gap;                  /* between columns */
  double max_name, max_hidden; /* the widths of names; at 0 the hidden neurons have none */
  double max_value;            /* the same for the values beside the inputs and outputs */
} Detail;

static const Detail details[] = {
  { 12, 80, 170, 170, 170 }, { 11, 44, 170, 170, 170 }, { 11, 26, 110, 130, 100 },
  { 11, 26, 90, 0, 100 },    { 11, 12, 60, 0, 56 },     { 11, 6, 44, 0, 0 },
};

/* A unit that may be drawn. */
typedef struct
{
  guint unit;
  gboolean matters;
} Pill;

typedef struct
{
  guint first, count; /* its pills */
  guint n_units;
  double widest; /* of their names, at the small size */
} Column;

typedef struct
{
  float value;
  const char *text;
} Reading;

typedef struct
{
  EspPlate plate;
  const EspCircuitScript *script;
  const EspCircuit *circuit;
  guint *order;
  GArray *pills, *columns;
  guint *pill_of;    /* [units]: ESP_NONE for one that is left out */
  Reading *readings; /* [n_steps, pills] */
  GStringChunk *texts;
  double range;
  gboolean has_tree;
  EspPoint
      sides; /* the widest value beside the inputs as x, and beside the outputs as y, at the small size */

  const Detail *detail;
  EspBox *boxes; /* [pills]: without a width for one that has no room; the plate's layout */
} CircuitFigure;

static Pill *
get_pill (const CircuitFigure *self, guint index)
{
  return &g_array_index (self->pills, Pill, index);
}

/* Returns: (nullable): NULL if @unit is not drawn. */
static const EspBox *
find_box (const CircuitFigure *self, gsize unit)
{
  const guint index = unit < self->circuit->units->len ? self->pill_of[unit] : ESP_NONE;

  return index != ESP_NONE && self->boxes[index].width > 0 ? &self->boxes[index] : NULL;
}

static const Column *
get_column (const CircuitFigure *self, guint layer)
{
  return &g_array_index (self->columns, Column, layer);
}

static const Reading *
get_readings (const CircuitFigure *self, guint step)
{
  return self->readings + (gsize) step * self->pills->len;
}

/* An output that nothing feeds stands among the others. */
static guint
layer_of (const CircuitFigure *self, guint unit)
{
  const EspUnit *neuron = esp_circuit_get_unit (self->circuit, unit);

  if (self->script->hidden_titles != NULL && unit >= esp_circuit_first_output (self->circuit))
    return self->columns->len - 1;
  return neuron->kind != ESP_UNIT_INPUT && neuron->n_links == 0 ? self->columns->len - 1 : neuron->layer;
}

static gboolean
is_output (const CircuitFigure *self, guint unit)
{
  return unit >= esp_circuit_first_output (self->circuit);
}

/* The layers take their values one after another. */
static double
fill_of (const CircuitFigure *self, const EspView *view, guint unit)
{
  const double progress = esp_view_get_progress (view, esp_view_get_step (view, self->plate.figure.n_steps));
  const double layer = layer_of (self, unit);

  return esp_ease (progress * self->columns->len, layer, layer + 1);
}

static EspRef
ref_of (guint unit)
{
  return (EspRef){ ESP_REF_ITEM, .unit = unit };
}

static void
draw_link (const CircuitFigure *self, EspScene *scene, const EspView *view, const Pill *pill,
           const EspLink *link, gboolean lit)
{
  const guint source = self->pill_of[link->from];
  const Reading *reading = &get_readings (self, esp_view_get_step (view, self->plate.figure.n_steps))[source];
  const double strength =
      self->script->dims_silent ? MIN (fabsf (reading->value), 1) * fill_of (self, view, link->from) : 0.6;
  const EspPoint from = esp_box_at (self->boxes[source], 1, 0.5),
                 to = esp_box_at (*find_box (self, pill->unit), 0, 0.5);
  const EspColor color = link->weight < 0 ? view->palette->negative : view->palette->positive;

  esp_plate_add_wire (scene, from, to, TRUE,
                      (EspInk){ 0, esp_color_fade (color, lit ? 1 : 0.13 + 0.67 * strength),
                                lit ? 2 : 0.8 + 0.5 * strength, link->weight < 0 });
  if (self->circuit->links->len > MAX_LABELLED_LINKS)
    return;

  const EspPoint middle = esp_point_mix (from, to, 0.5);
  esp_scene_add_box (scene, esp_box_around (middle, 24, 15), 4, (EspInk){ view->palette->paper });
  esp_scene_add_text (scene, esp_numeral_rounded (link->weight, 3).text, middle,
                      (EspType){ self->detail->size, view->palette->ink, 0.5 });
}

static void
draw_links (const CircuitFigure *self, EspScene *scene, const EspView *view, const Pill *pill)
{
  const EspUnit *unit = esp_circuit_get_unit (self->circuit, pill->unit);

  for (guint i = 0; i < unit->n_links; i++)
    {
      const EspLink *link = esp_circuit_get_link (self->circuit, unit, i);
      g_autofree char *bias = NULL;

      if (link->from != ESP_BIAS && find_box (self, link->from) != NULL)
        draw_link (self, scene, view, pill, link,
                   esp_view_points_at (view, ref_of (pill->unit))
                       || esp_view_points_at (view, ref_of (link->from)));
      if (link->from != ESP_BIAS || self->circuit->links->len > MAX_LABELLED_LINKS)
        continue;
      bias = g_strdup_printf (_ ("bias %s"), esp_numeral_rounded (link->weight, 3).text);
      esp_plate_add_note (scene, view, bias, esp_box_at (*find_box (self, pill->unit), 0.5, 1.5), 0.5);
    }
}

static void
draw_pill (const CircuitFigure *self, EspScene *scene, const EspView *view, const Pill *pill,
           const Reading *reading)
{
  const EspPalette *palette = view->palette;
  const EspUnit *unit = esp_circuit_get_unit (self->circuit, pill->unit);
  const EspBox box = *find_box (self, pill->unit);
  const double fill = fill_of (self, view, pill->unit);
  const EspColor color =
      esp_palette_signed (palette, 0.8 * fill * CLAMP (reading->value / self->range, -1, 1));
  const gboolean lit = esp_view_points_at (view, ref_of (pill->unit)), input = unit->kind == ESP_UNIT_INPUT;
  const EspPoint side =
      esp_box_at (box, !input, input || layer_of (self, pill->unit) + 1 == self->columns->len ? 0.5 : -0.1);

  esp_scene_add_box (scene, box, input ? 3 : PITCH,
                     (EspInk){ color, lit ? palette->accent : palette->line, lit ? 2.2 : 1 });
  if (box.width > BARE_PILL)
    esp_scene_add_text_within (scene, unit->name, esp_box_centre (box),
                               (EspType){ self->detail->size, esp_color_on (color), 0.5 }, box.width - 7);
  esp_scene_add_hit (scene, box, ref_of (pill->unit));
  if (fill > 0.5 && self->detail->max_value > 0 && (input || is_output (self, pill->unit)))
    esp_scene_add_text_within (scene, reading->text, (EspPoint){ side.x + (input ? -6 : 6), side.y },
                               (EspType){ self->detail->size, palette->ink, input }, self->detail->max_value);
}

/* Around the pills of @layer that are drawn. Sets @count to their number. */
static EspBox
measure_column (const CircuitFigure *self, guint layer, guint *count)
{
  const Column *column = get_column (self, layer);
  EspBox all = { 0 };

  *count = 0;
  for (const EspBox *box = self->boxes + column->first; box < self->boxes + column->first + column->count;
       box++)
    if (box->width > 0)
      all = (*count)++ > 0 ? esp_box_union (all, *box) : *box;
  return all;
}

/* The titles of the inputs and outputs reach outward, and the hidden layers' take what is between them. */
static void
draw_notes (const CircuitFigure *self, EspScene *scene, const EspView *view)
{
  const guint last = self->columns->len - 1;
  const EspType type = { ESP_SMALL_TYPE_SIZE, view->palette->muted, 0.5 };
  guint count;
  const EspBox inputs = measure_column (self, 0, &count), outputs = measure_column (self, last, &count);
  const double left = inputs.x + inputs.width, between = outputs.x - left;
  const double widths[] = { esp_plate_measure_note (_ (self->script->titles[0])),
                            esp_plate_measure_note (_ (self->script->titles[2])) };

  esp_plate_add_note (scene, view, _ (self->script->titles[0]),
                      (EspPoint){ left - MAX (inputs.width, widths[0]) / 2, TITLE_Y }, 0.5);
  esp_plate_add_note (scene, view, _ (self->script->titles[2]),
                      (EspPoint){ outputs.x + MAX (outputs.width, widths[1]) / 2, TITLE_Y }, 0.5);
  if (self->script->hidden_titles == NULL && last > 1)
    esp_scene_add_text_within (scene, _ (self->script->titles[1]), (EspPoint){ left + between / 2, TITLE_Y },
                               type, between - 8);
  for (guint layer = 0; layer <= last; layer++)
    {
      const EspBox box = measure_column (self, layer, &count);
      const double x = esp_box_centre (box).x, width = box.width + self->detail->gap - 3;
      g_autofree char *rest = g_strdup_printf (_ ("and %u more"), get_column (self, layer)->n_units - count);
      g_autofree char *brief = g_strdup_printf ("+%u", get_column (self, layer)->n_units - count);

      if (self->script->hidden_titles != NULL && layer > 0 && layer < last)
        esp_scene_add_text_within (scene, _ (self->script->hidden_titles[layer - 1]),
                                   (EspPoint){ x, TITLE_Y }, type, width);
      if (count < get_column (self, layer)->n_units)
        esp_plate_add_note (scene, view, esp_plate_measure_note (rest) <= width ? rest : brief,
                            (EspPoint){ x, box.y + box.height + 10 }, 0.5);
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;
  const Reading *readings = get_readings (self, esp_view_get_step (view, figure->n_steps));

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "weights");
  for (guint i = 0; i < self->pills->len; i++)
    if (self->boxes[i].width > 0)
      draw_links (self, scene, view, get_pill (self, i));
  esp_scene_set_group (scene, "neurons");
  for (guint i = 0; i < self->pills->len; i++)
    if (self->boxes[i].width > 0)
      draw_pill (self, scene, view, get_pill (self, i), &readings[i]);
  draw_notes (self, scene, view);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  double x = 0;

  esp_legend_add_text (scene, view->palette, &x, _ (((const CircuitFigure *) figure)->script->value_title));
  esp_legend_add_scale (scene, view->palette, &x, ((const CircuitFigure *) figure)->range);
  for (guint negative = 0; negative < 2; negative++)
    {
      esp_scene_add_line (scene, (EspPoint){ x + 4, 0 }, (EspPoint){ x + 22, 0 },
                          (EspInk){ 0, negative ? view->palette->negative : view->palette->positive, 1.3,
                                    (gboolean) negative });
      x += 27;
      esp_legend_add_text (scene, view->palette, &x,
                           negative ? _ ("negative weight") : _ ("positive weight"));
    }
}

static char *
caption (const EspFigure *figure, guint step)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;

  return self->script->caption (self->plate.outcome, step, self->order[MAX (step, 1) - 1]);
}

static gboolean
is_unit (const CircuitFigure *self, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && find_box (self, ref.unit) != NULL;
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;
  const char *kinds[] = { _ ("an input"), _ ("a linear neuron"), _ ("a step neuron"), _ ("a logistic neuron"),
                          _ ("a ramp neuron") };

  if (!is_unit (self, ref))
    return esp_plate_describe (figure, ref);

  const EspUnit *unit = esp_circuit_get_unit (self->circuit, ref.unit);
  g_autofree char *name = esp_shorten (unit->name, 60);
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s: %s", name, kinds[unit->kind]);
  for (guint i = 0; i < MIN (unit->n_links, 12); i++)
    {
      const EspLink *link = esp_circuit_get_link (self->circuit, unit, i);
      g_autofree char *source = link->from != ESP_BIAS
                                    ? esp_shorten (esp_circuit_get_unit (self->circuit, link->from)->name, 40)
                                    : NULL;
      char weight[G_ASCII_DTOSTR_BUF_SIZE];

      g_string_append_printf (text, "\n%s %s%s%s", link->weight < 0 ? "−" : "+",
                              g_ascii_formatd (weight, sizeof weight, "%.4g", fabs (link->weight)),
                              source != NULL ? " × " : "", source != NULL ? source : "");
    }
  return g_string_free (g_string_append (text, unit->n_links > 12 ? "\n…" : ""), FALSE);
}

/* Keys go through the neurons: up and down a layer, and across to the next. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;
  const gboolean starts = !is_unit (self, from), upright = step == ESP_MOVE_UP || step == ESP_MOVE_DOWN;
  const int layer =
      starts ? 0 : (int) layer_of (self, from.unit) + (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT);
  const Column *column = get_column (self, CLAMP (layer, 0, (int) self->columns->len - 1));
  const double y = starts ? TITLE_Y : find_box (self, from.unit)->y;
  double nearest = INFINITY;
  EspRef to = from;

  for (guint i = column->first; i < column->first + column->count; i++)
    {
      const double below = self->boxes[i].y - y;

      if (self->boxes[i].width > 0 && fabs (below) < nearest
          && (starts || !upright || (step == ESP_MOVE_DOWN ? below > 0 : below < 0)))
        {
          nearest = fabs (below);
          to = ref_of (get_pill (self, i)->unit);
        }
    }
  return to;
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;

  if (!is_unit (self, ref))
    return esp_plate_locate (figure, ref, box);
  *box = *find_box (self, ref.unit);
  return TRUE;
}

static void
release (EspPlate *plate)
{
  const CircuitFigure *self = (const CircuitFigure *) plate;

  g_array_unref (self->pills);
  g_array_unref (self->columns);
  g_string_chunk_free (self->texts);
  g_free (self->order);
  g_free (self->pill_of);
  g_free (self->readings);
}

static void
run_step (const CircuitFigure *self, guint step, EspUnitState *states, const EspProgress *progress)
{
  memset (states, 0, self->circuit->units->len * sizeof *states);
  if (!esp_progress_is_cancelled (progress))
    self->script->run (self->plate.outcome, self->order[step], states);
}

static void
choose_pills (CircuitFigure *self, EspUnitState *states, const EspProgress *progress)
{
  const guint n_units = self->circuit->units->len;
  g_autofree gboolean *matters = g_new0 (gboolean, n_units);

  for (guint step = 0; step < self->plate.figure.n_steps; step++)
    {
      run_step (self, step, states, progress);
      for (guint unit = 0; unit < n_units; unit++)
        matters[unit] |= states[unit].matters;
    }
  for (guint layer = 0; layer < self->columns->len; layer++)
    {
      Column *column = &g_array_index (self->columns, Column, layer);
      guint spare = MAX_ROWS;

      for (guint unit = 0; unit < n_units; unit++)
        spare -= spare > 0 && matters[unit] && layer_of (self, unit) == layer;
      column->first = self->pills->len;
      for (guint unit = 0; unit < n_units; unit++)
        {
          if (layer_of (self, unit) != layer)
            continue;

          const gboolean shown = column->count < MAX_ROWS && (matters[unit] || spare > 0);
          self->pill_of[unit] = shown ? self->pills->len : ESP_NONE;
          g_array_append_vals (self->pills, &(Pill){ unit, matters[unit] }, shown);
          spare -= shown && !matters[unit];
          if (shown)
            column->widest = MAX (column->widest,
                                  esp_plate_measure_note (esp_circuit_get_unit (self->circuit, unit)->name));
          column->count += shown;
          column->n_units++;
        }
    }
}

static void
take_readings (CircuitFigure *self, EspUnitState *states, const EspProgress *progress)
{
  Reading *reading = self->readings = g_new (Reading, (gsize) self->plate.figure.n_steps * self->pills->len);

  for (guint step = 0; step < self->plate.figure.n_steps; step++)
    {
      run_step (self, step, states, progress);
      for (guint i = 0; i < self->pills->len; i++, reading++)
        {
          const guint unit = get_pill (self, i)->unit;
          double *side = unit < self->circuit->n_inputs ? &self->sides.x
                         : is_output (self, unit)       ? &self->sides.y
                                                        : NULL;

          *reading = (Reading){ (float) states[unit].value };
          if (side == NULL)
            continue;
          reading->text = g_string_chunk_insert_const (
              self->texts, *states[unit].text != '\0' ? states[unit].text
                                                      : esp_numeral_fixed (states[unit].value, 2).text);
          *side = MAX (*side, esp_plate_measure_note (reading->text));
        }
    }
}

static double
get_pill_width (const CircuitFigure *self, guint layer)
{
  const Detail *detail = self->detail;
  const double most = layer > 0 && layer + 1 < self->columns->len ? detail->max_hidden : detail->max_name;
  const double name = MIN (most, get_column (self, layer)->widest * detail->size / ESP_SMALL_TYPE_SIZE);

  return most == 0 ? BARE_PILL : MAX (name + (detail == details ? 18 : 10), 28);
}

/* What stands to the left of the inputs, or to the right of the outputs: their values and their title. */
static double
get_margin (const CircuitFigure *self, gboolean right)
{
  const Detail *detail = self->detail;
  const double value = (right ? self->sides.y : self->sides.x) * detail->size / ESP_SMALL_TYPE_SIZE;

  return 2
         + MAX (MIN (value, detail->max_value) + 6,
                esp_plate_measure_note (_ (self->script->titles[right ? 2 : 0]))
                    - get_pill_width (self, right ? self->columns->len - 1 : 0));
}

static double
measure_width (const CircuitFigure *self)
{
  double width = get_margin (self, FALSE) + get_margin (self, TRUE) - self->detail->gap;

  for (guint layer = 0; layer < self->columns->len; layer++)
    width += get_pill_width (self, layer) + self->detail->gap;
  return width;
}

/* The neurons keep their names before the tree gets its room. */
static void
choose_detail (CircuitFigure *self)
{
  const EspRoom *room = &self->plate.room;
  const double tree = self->has_tree && room->width > room->height ? LEAST_TREE_WIDTH : 0;

  for (self->detail = details; self->detail->max_hidden > 0; self->detail++)
    if (room->full_detail || measure_width (self) + tree <= room->width)
      return;
  for (self->detail--; self->detail + 1 < details + G_N_ELEMENTS (details); self->detail++)
    if (measure_width (self) <= room->width)
      return;
}

/* Of a column with more than @n_rows, those that matter come first. */
static void
place_column (CircuitFigure *self, guint layer, guint n_rows, EspBox space)
{
  const Column *column = get_column (self, layer);
  const guint count = MIN (column->count, n_rows);
  const double pitch = MIN (space.height / count, 1.8 * PITCH), height = MIN (21, space.height / n_rows - 2);
  guint spare = count, row = 0;

  for (guint i = column->first; i < column->first + column->count; i++)
    spare -= spare > 0 && get_pill (self, i)->matters;
  for (guint i = column->first; i < column->first + column->count && row < count; i++)
    if (get_pill (self, i)->matters || spare > 0)
      {
        const EspPoint centre = esp_box_centre (space);

        spare -= !get_pill (self, i)->matters;
        self->boxes[i] =
            esp_box_around ((EspPoint){ centre.x, centre.y + (row++ - (count - 1) / 2.0) * pitch },
                            space.width, MIN (height, space.width));
      }
}

static void
arrange (EspPlate *plate)
{
  CircuitFigure *self = (CircuitFigure *) plate;
  const gboolean few = self->pills->len <= 3;
  const double room =
      (self->has_tree && plate->room.height > plate->room.width ? 0.65 : 1) * plate->room.height - 40;
  guint n_rows = few ? 5 : 1;
  double x = 0;

  for (guint layer = 0; layer < self->columns->len; layer++)
    n_rows = MAX (n_rows, get_column (self, layer)->count);
  n_rows = (guint) MIN (n_rows, room / LEAST_PITCH);
  choose_detail (self);
  plate->layout = self->boxes = g_new0 (EspBox, self->pills->len);

  /* In a small circuit, a link may skip a layer: the middle steps aside for it. */
  const double height =
      MIN (n_rows * CLAMP (0.7 * room / n_rows, PITCH, few || plate->room.full_detail ? PITCH : 1.4 * PITCH),
           room);
  for (guint layer = 0; layer < self->columns->len; layer++)
    {
      place_column (self, layer, n_rows,
                    (EspBox){ x,
                              !few         ? 0
                              : layer == 1 ? -40
                                           : 30,
                              get_pill_width (self, layer), height });
      x += get_pill_width (self, layer) + self->detail->gap;
    }
  esp_plate_frame (plate, (EspBox){ -get_margin (self, FALSE), -20, measure_width (self), height + 40 },
                   TRUE);
}

static const EspPlateKind kind = { { draw, draw_legend, caption, describe, NULL, locate, move,
                                     ESP_PLATE_METHODS },
                                   sizeof (CircuitFigure),
                                   arrange,
                                   release };

EspFigure *
esp_circuit_figure_new (const EspOutcome *outcome, const EspCircuitScript *script, const EspCircuitRun *run,
                        const EspProgress *progress)
{
  CircuitFigure *self = esp_plate_new (&kind, outcome, run->n_steps);
  const guint n_units = run->circuit->units->len;
  g_autofree EspUnitState *states = g_new (EspUnitState, n_units);
  guint n_layers = 0;

  self->script = script;
  self->range = run->range > 0 ? run->range : 1;
  self->circuit = run->circuit;
  self->order = g_new (guint, run->n_steps);
  for (guint step = 0; step < run->n_steps; step++)
    self->order[step] = run->order != NULL ? run->order[step] : step;
  for (guint unit = 0; unit < n_units; unit++)
    n_layers = MAX (n_layers, esp_circuit_get_unit (run->circuit, unit)->layer + 1);
  self->columns = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (Column)), n_layers);
  self->pills = g_array_new (FALSE, FALSE, sizeof (Pill));
  self->pill_of = g_new (guint, n_units);
  self->texts = g_string_chunk_new (1024);
  choose_pills (self, states, progress);
  take_readings (self, states, progress);
  self->has_tree = run->tree != NULL;
  if (self->has_tree)
    esp_plate_set_tree (&self->plate, run->tree, run->marks, 0);
  return esp_plate_finish (&self->plate);
}
