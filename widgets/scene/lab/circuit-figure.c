/* Lays a circuit out in columns, and draws its weights and activations. */
#include "scene/lab/circuit-figure.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "scene/core/marks.h"

#define MAX_ROWS 24
#define MAX_LABELLED_LINKS 6
#define PILL 21.0
#define PITCH 27.0
#define NAME_SIZE 12.0
#define MAX_NAME 170.0

/* A unit that is drawn. */
typedef struct
{
  guint unit;
  EspBox box;
} Pill;

typedef struct
{
  guint first, count; /* its pills */
  guint n_units;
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
  double top, range;
} CircuitFigure;

static Pill *
get_pill (const CircuitFigure *self, guint index)
{
  return &g_array_index (self->pills, Pill, index);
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
  const EspPoint from = esp_box_at (get_pill (self, source)->box, 1, 0.5),
                 to = esp_box_at (pill->box, 0, 0.5);
  const EspColor color = link->weight < 0 ? view->palette->negative : view->palette->positive;

  esp_plate_add_wire (scene, from, to, TRUE,
                      (EspInk){ 0, esp_color_fade (color, lit ? 1 : 0.13 + 0.67 * strength),
                                lit ? 2 : 0.8 + 0.5 * strength, link->weight < 0 });
  if (self->circuit->links->len > MAX_LABELLED_LINKS)
    return;

  const EspPoint middle = esp_point_mix (from, to, 0.5);
  esp_scene_add_box (scene, esp_box_around (middle, 24, 15), 4, (EspInk){ view->palette->paper });
  esp_scene_add_text (scene, esp_numeral_rounded (link->weight, 3).text, middle,
                      (EspType){ NAME_SIZE, view->palette->ink, 0.5 });
}

static void
draw_links (const CircuitFigure *self, EspScene *scene, const EspView *view, const Pill *pill)
{
  const EspUnit *unit = esp_circuit_get_unit (self->circuit, pill->unit);

  for (guint i = 0; i < unit->n_links; i++)
    {
      const EspLink *link = esp_circuit_get_link (self->circuit, unit, i);
      g_autofree char *bias = NULL;

      if (link->from != ESP_BIAS && self->pill_of[link->from] != ESP_NONE)
        draw_link (self, scene, view, pill, link,
                   esp_view_points_at (view, ref_of (pill->unit))
                       || esp_view_points_at (view, ref_of (link->from)));
      if (link->from != ESP_BIAS || self->circuit->links->len > MAX_LABELLED_LINKS)
        continue;
      bias = g_strdup_printf (_ ("bias %s"), esp_numeral_rounded (link->weight, 3).text);
      esp_plate_add_note (scene, view, bias, esp_box_at (pill->box, 0.5, 1.5), 0.5);
    }
}

static void
draw_pill (const CircuitFigure *self, EspScene *scene, const EspView *view, const Pill *pill,
           const Reading *reading)
{
  const EspPalette *palette = view->palette;
  const EspUnit *unit = esp_circuit_get_unit (self->circuit, pill->unit);
  const double fill = fill_of (self, view, pill->unit);
  const EspColor color =
      esp_palette_signed (palette, 0.8 * fill * CLAMP (reading->value / self->range, -1, 1));
  const gboolean lit = esp_view_points_at (view, ref_of (pill->unit)), input = unit->kind == ESP_UNIT_INPUT;
  const EspPoint side = esp_box_at (
      pill->box, !input, input || layer_of (self, pill->unit) + 1 == self->columns->len ? 0.5 : -0.1);

  esp_scene_add_box (scene, pill->box, input ? 3 : PILL,
                     (EspInk){ color, lit ? palette->accent : palette->line, lit ? 2.2 : 1 });
  esp_scene_add_text_within (scene, unit->name, esp_box_centre (pill->box),
                             (EspType){ NAME_SIZE, esp_color_on (color), 0.5 }, pill->box.width - 12);
  esp_scene_add_hit (scene, pill->box, ref_of (pill->unit));
  if (fill > 0.5 && (input || is_output (self, pill->unit)))
    esp_scene_add_text (scene, reading->text, (EspPoint){ side.x + (input ? -6 : 6), side.y },
                        (EspType){ NAME_SIZE, palette->ink, input });
}

static void
draw_column_notes (const CircuitFigure *self, EspScene *scene, const EspView *view, guint layer)
{
  const Column *column = &g_array_index (self->columns, Column, layer);
  const char *title = self->script->titles[layer == 0 ? 0 : layer + 1 < self->columns->len ? 1 : 2];
  const EspPoint foot = esp_box_at (get_pill (self, column->first + column->count - 1)->box, 0.5, 1.6);
  g_autofree char *rest = g_strdup_printf (_ ("and %u more"), column->n_units - column->count);

  if (self->script->hidden_titles != NULL && layer > 0 && layer + 1 < self->columns->len)
    title = self->script->hidden_titles[layer - 1];
  esp_plate_add_note (scene, view, _ (title), (EspPoint){ foot.x, self->top }, 0.5);
  if (column->n_units > column->count)
    esp_plate_add_note (scene, view, rest, foot, 0.5);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;
  const Reading *readings = get_readings (self, esp_view_get_step (view, figure->n_steps));

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "weights");
  for (guint i = 0; i < self->pills->len; i++)
    draw_links (self, scene, view, get_pill (self, i));
  esp_scene_set_group (scene, "neurons");
  for (guint i = 0; i < self->pills->len; i++)
    draw_pill (self, scene, view, get_pill (self, i), &readings[i]);
  for (guint layer = 0; layer < self->columns->len; layer++)
    draw_column_notes (self, scene, view, layer);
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
  return ref.kind == ESP_REF_ITEM && ref.unit < self->circuit->units->len
         && self->pill_of[ref.unit] != ESP_NONE;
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

  if (!is_unit (self, from))
    return ref_of (get_pill (self, 0)->unit);

  const int layer = (int) layer_of (self, from.unit),
            row = (int) (self->pill_of[from.unit] - g_array_index (self->columns, Column, layer).first);
  const Column *to = &g_array_index (
      self->columns, Column,
      CLAMP (layer + (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT), 0, (int) self->columns->len - 1));
  return ref_of (get_pill (self, to->first
                                     + CLAMP (row + (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP), 0,
                                              (int) to->count - 1))
                     ->unit);
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;

  if (!is_unit (self, ref))
    return esp_plate_locate (figure, ref, box);
  *box = get_pill (self, self->pill_of[ref.unit])->box;
  return TRUE;
}

static void
clear (EspFigure *figure)
{
  const CircuitFigure *self = (const CircuitFigure *) figure;

  g_array_unref (self->pills);
  g_array_unref (self->columns);
  g_string_chunk_free (self->texts);
  g_free (self->order);
  g_free (self->pill_of);
  g_free (self->readings);
  esp_plate_clear (figure);
}

static const EspFigureKind kind = { draw, draw_legend, caption, describe, NULL, locate, move, clear };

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

  for (guint step = 0; n_units > MAX_ROWS && step < self->plate.figure.n_steps; step++)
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
          g_array_append_vals (self->pills, &(Pill){ unit }, shown);
          spare -= shown && !matters[unit];
          column->count += shown;
          column->n_units++;
        }
    }
}

/* Returns: the widest text beside the inputs as x, and beside the outputs as y. */
static EspPoint
take_readings (CircuitFigure *self, EspUnitState *states, const EspProgress *progress)
{
  Reading *reading = self->readings = g_new (Reading, (gsize) self->plate.figure.n_steps * self->pills->len);
  EspPoint widest = { 0 };

  for (guint step = 0; step < self->plate.figure.n_steps; step++)
    {
      run_step (self, step, states, progress);
      for (guint i = 0; i < self->pills->len; i++, reading++)
        {
          const guint unit = get_pill (self, i)->unit;
          double *side = unit < self->circuit->n_inputs ? &widest.x
                         : is_output (self, unit)       ? &widest.y
                                                        : NULL;

          *reading = (Reading){ (float) states[unit].value };
          if (side == NULL)
            continue;
          reading->text = g_string_chunk_insert_const (
              self->texts, *states[unit].text != '\0' ? states[unit].text
                                                      : esp_numeral_fixed (states[unit].value, 2).text);
          *side = MAX (*side, esp_type_measure (reading->text, NAME_SIZE, ESP_FACE_PLAIN) + 8);
        }
    }
  return widest;
}

/* Returns: the box around the pills and their titles. */
static EspBox
arrange (CircuitFigure *self)
{
  const gboolean few = self->circuit->links->len <= MAX_LABELLED_LINKS;
  guint n_rows = few ? 5 : 1;
  double x = 0;

  for (guint layer = 0; layer < self->columns->len; layer++)
    n_rows = MAX (n_rows, g_array_index (self->columns, Column, layer).count);

  const double gap = self->script->hidden_titles != NULL ? 44 : 56 + 2.5 * n_rows, height = n_rows * PITCH;
  for (guint layer = 0; layer < self->columns->len; layer++)
    {
      const Column *column = &g_array_index (self->columns, Column, layer);
      const double pitch = MIN (height / column->count, 1.8 * PITCH);
      double width = 36;

      for (guint i = 0; i < column->count; i++)
        width = MAX (
            width,
            18
                + MIN (
                    MAX_NAME,
                    esp_type_measure (
                        esp_circuit_get_unit (self->circuit, get_pill (self, column->first + i)->unit)->name,
                        NAME_SIZE, ESP_FACE_PLAIN)));

      /* In a small circuit, a link may skip a layer: the middle steps aside for it. */
      for (guint i = 0; i < column->count; i++)
        get_pill (self, column->first + i)->box = (EspBox){ x,
                                                            (i - (column->count - 1) / 2.0) * pitch - PILL / 2
                                                                + (!few         ? 0
                                                                   : layer == 1 ? -40
                                                                                : 30),
                                                            width, PILL };
      x += width + gap;
    }
  self->top = -height / 2 - 10;
  return (EspBox){ 0, self->top - 8, x - gap, height + 40 };
}

EspFigure *
esp_circuit_figure_new (const EspOutcome *outcome, const EspCircuitScript *script, const EspCircuitRun *run,
                        const EspProgress *progress)
{
  CircuitFigure *self = esp_plate_new (&kind, sizeof (CircuitFigure), outcome, run->n_steps);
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

  const EspPoint sides = take_readings (self, states, progress);
  EspBox *bounds = &self->plate.figure.bounds;
  *bounds = arrange (self);
  bounds->x -= MAX (sides.x, 30);
  bounds->width += MAX (sides.x, 30) + MAX (sides.y, 30);
  if (run->tree != NULL)
    {
      const double height = MAX (bounds->height, 260);
      const EspBox tree =
          esp_plate_set_tree_beside (&self->plate, run->tree, run->marks,
                                     (EspBox){ bounds->x - 14 - height, -height / 2, height, height }, 1);

      *bounds = esp_box_union (*bounds, tree);
    }
  return &self->plate.figure;
}
