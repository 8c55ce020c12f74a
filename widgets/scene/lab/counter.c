/* The decoder that counts, as neurons: a column for each mark of the code, run once for each node. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/constructions/decode.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

#define PITCH 18.0
#define LEAST_PITCH 14.0
#define STEP_PITCH 5.0
#define MAX_STEPS 10
#define MAX_GATES 3

/* The rows of neurons under the steps. Each child but the last has the last two rows. */
typedef enum
{
  COUNT,
  AT_ZERO,
  ENDED,
  GATE,
} Row;

/* A neuron in @row under mark i is the EspRef { ESP_REF_ITEM, .bank = row, .unit = i }. There is a step for
 * each node, and a last one that shows the root's again. */
typedef struct
{
  EspPlate plate;
  const EspDecode *decode;
  const EspCountingNet *net;
  EspNodeMark *marks;
  guint *order;
  float *activity; /* [n_nodes, units] */
  guint n_rows;

  guint n_steps_shown; /* 0 where there is no room for the step neurons */
  guint per_line, n_shown;
  double pitch, row, rows_top, line_height;
} Counter;

/* What g does at one node. */
typedef struct
{
  const float *activity;
  const EspMark *marks; /* of its subtree */
  guint node, n_marks;
  double reached; /* how many columns have their values so far */
} Step;

static guint
get_unit (const Counter *self, guint column, guint row)
{
  return self->net->columns[column].count + row;
}

static EspPoint
place_column (const Counter *self, guint column)
{
  const guint line = column / self->per_line;

  return (EspPoint){ (column % self->per_line + 0.5) * self->pitch, line * self->line_height };
}

static EspPoint
place_neuron (const Counter *self, guint column, guint row)
{
  const EspPoint top = place_column (self, column);

  return (EspPoint){ top.x, top.y + self->rows_top + row * self->row };
}

static Step
get_step (const Counter *self, const EspView *view)
{
  const guint index = esp_view_get_step (view, self->plate.figure.n_steps), node = self->order[index];
  const EspMark *marks = &g_array_index (self->decode->marks, EspMark, 0);
  const guint n_marks =
      (guint) esp_counting_net_count_marks (self->decode->tree.nodes[node].size, self->net->fan_out);

  while (marks->token.is_nil || marks->token.node != node)
    marks++;
  return (Step){ self->activity + (gsize) node * self->net->g->units->len, marks, node, n_marks,
                 esp_ease (esp_view_get_progress (view, index), 0, 0.9) * self->net->n_marks };
}

/* Which child the mark in @column goes to, as the neurons have it: as many children have ended before it. */
static guint
count_ended (const Counter *self, const Step *step, guint column)
{
  guint count = 0;

  while (column > 2 && count + 1 < self->net->fan_out
         && step->activity[get_unit (self, column - 1, ENDED + 2 * count)] > 0.5)
    count++;
  return count;
}

/* The text is what the step neurons have read. Marks behind the end of the subtree are left faint. */
static void
draw_reader (const Counter *self, EspScene *scene, const EspView *view, const Step *step, guint column)
{
  const EspMarkColumn *units = &self->net->columns[column];
  const EspPoint top = place_column (self, column);
  const EspToken *token = column < step->n_marks ? &step->marks[column].token : NULL;
  guint digit = 0;

  for (guint unit = units->steps; unit < units->rest; unit++)
    digit += step->activity[unit] > 0.5;

  const char *text = digit > ESP_DIGIT_NIL ? esp_names_get (self->decode->labels, digit - ESP_DIGIT_NIL - 1)
                                           : (const char *[]){ "", "b", "e", "⊥" }[digit];
  const gboolean is_label = token != NULL && digit > ESP_DIGIT_NIL;
  g_autofree char *number = g_strdup_printf ("%u", digit);
  const gboolean fits = esp_type_measure (text, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN) < self->pitch - 2;
  esp_chip_draw (&(EspChip){ fits ? text : "•", is_label ? self->marks[token->node].color : 0,
                             token != NULL ? 1 : 0.1, !is_label },
                 scene, view,
                 (EspBox){ top.x - self->pitch / 2 + 0.5, top.y, self->pitch - 1, self->row + 2 });
  esp_plate_add_note (scene, view, digit < 100 ? number : "…", (EspPoint){ top.x, top.y + self->row + 12 },
                      0.5);
  if (is_label)
    esp_scene_add_hit (scene, (EspBox){ top.x - self->pitch / 2, top.y, self->pitch, self->row + 2 },
                       (EspRef){ ESP_REF_NODE, token->node });
  for (guint i = 0; i < self->n_steps_shown; i++)
    esp_scene_add_box (
        scene, esp_box_around ((EspPoint){ top.x, top.y + 48 + i * STEP_PITCH }, 10, 3.6), 1.8,
        (EspInk){ i < digit && column < step->reached ? view->palette->positive : view->palette->grid });
}

static void
draw_neuron (const Counter *self, EspScene *scene, const EspView *view, const Step *step, guint column,
             guint row)
{
  const EspPalette *palette = view->palette;
  const EspRef ref = { ESP_REF_ITEM, .bank = row, .unit = column };
  const EspPoint at = place_neuron (self, column, row);
  const gboolean has_value = column < step->reached, lit = esp_view_points_at (view, ref);
  const double value = has_value ? step->activity[get_unit (self, column, row)] : 0;
  const gboolean is_gate = row >= GATE && (row - GATE) % 2 == 0;
  const double strength = row == COUNT ? CLAMP (value / 8, -0.45, 0.45) : is_gate ? value > 0.01 : value;

  /* The counter and the neurons that remember an end each feed their right neighbour. */
  if (column > 2 && column % self->per_line > 0 && row != AT_ZERO && !is_gate)
    esp_scene_add_line (scene, (EspPoint){ at.x - 0.64 * self->pitch, at.y },
                        (EspPoint){ at.x - 0.36 * self->pitch, at.y }, (EspInk){ 0, palette->muted, 1.2 });
  esp_scene_add_disc (scene, at, (row == COUNT ? 0.45 : 0.36) * self->pitch,
                      (EspInk){ esp_palette_signed (palette, 0.9 * strength),
                                lit ? palette->accent : palette->line, lit ? 2.2 : 0.9 });
  if (row == COUNT && has_value && column + 1 < step->n_marks)
    esp_scene_add_text (scene, esp_numeral_fixed (value, 0).text, at,
                        (EspType){ ESP_SMALL_TYPE_SIZE, palette->ink, 0.5 });
  esp_scene_add_hit (scene, esp_box_around (at, self->pitch, self->row), ref);
}

/* A band under the marks that go to each child, in its colour. */
static void
draw_share (const Counter *self, EspScene *scene, const EspView *view, const Step *step, guint column)
{
  const guint slot = count_ended (self, step, column),
              child = esp_tree_get_child (&self->decode->tree, step->node, slot);
  const gboolean begins = column == 2 || count_ended (self, step, column - 1) != slot;
  const EspPoint at = place_neuron (self, column, self->n_rows);
  const EspColor color = child != ESP_NONE ? esp_palette_class (view->palette, self->marks[child].color - 1)
                                           : view->palette->line;
  g_autofree char *name = g_strdup_printf (_ ("child %u"), slot + 1);

  esp_scene_add_box (
      scene, (EspBox){ at.x - self->pitch / 2 + 3 * begins, at.y - 5, self->pitch + 0.3 - 3 * begins, 6 }, 0,
      (EspInk){ color });
  if (begins)
    esp_plate_add_note (scene, view, name,
                        (EspPoint){ MIN (at.x - self->pitch / 2 + 3,
                                         self->per_line * self->pitch - esp_plate_measure_note (name)),
                                    at.y + 9 },
                        0);
}

static char *
name_row (guint row)
{
  if (row < ENDED)
    return g_strdup (row == COUNT ? _ ("counter: b − e") : _ ("it is 0"));
  return g_strdup_printf ((row - ENDED) % 2 == 0 ? _ ("child %u has ended") : _ ("gate after child %u"),
                          (row - ENDED) / 2 + 1);
}

static void
draw_titles (const Counter *self, EspScene *scene, const EspView *view, guint column)
{
  const double top = place_column (self, column).y;

  esp_plate_add_note (scene, view, _ ("marks"), (EspPoint){ -8, top + self->row / 2 + 1 }, 1);
  esp_plate_add_note (scene, view, _ ("code"), (EspPoint){ -8, top + self->row + 12 }, 1);
  if (self->n_steps_shown > 0)
    esp_plate_add_note (scene, view, _ ("step neurons"),
                        (EspPoint){ -8, top + 46 + self->n_steps_shown * STEP_PITCH / 2 }, 1);
  for (guint row = 0; row < self->n_rows; row++)
    {
      g_autofree char *name = name_row (row);

      esp_plate_add_note (scene, view, name, (EspPoint){ -8, place_neuron (self, column, row).y }, 1);
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Counter *self = (const Counter *) figure;
  const Step step = get_step (self, view);

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "neurons");
  esp_plate_add_rest (scene, view, self->net->n_marks - self->n_shown,
                      (EspPoint){ 0, place_column (self, self->n_shown - 1).y + self->line_height + 2 }, 0);
  for (guint column = 0; column < self->n_shown; column++)
    {
      if (!esp_box_meets ((EspBox){ view->visible.x, place_column (self, column).y, 1, self->line_height },
                          view->visible))
        continue;
      if (column % self->per_line == 0)
        draw_titles (self, scene, view, column);
      draw_reader (self, scene, view, &step, column);
      for (guint row = 0; column >= 2 && row < self->n_rows; row++)
        draw_neuron (self, scene, view, &step, column, row);
      if (column >= 2 && column + 1 < step.n_marks && column < step.reached)
        draw_share (self, scene, view, &step, column);
    }
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Counter *self = (const Counter *) figure;
  g_autofree char *name = esp_words_for_node (&self->decode->tree, self->order[MAX (step, 1) - 1]);

  if (step == 0)
    return g_strdup (_ ("g has a column of neurons for each mark: steps read a digit of the code, and a "
                        "counter sums b minus e"));
  if (step < figure->n_steps)
    return g_strdup_printf (
        _ ("g reads %s; where the counter is back at 0, a gate cuts the code into those of its children"),
        name);
  return g_strdup_printf (
      _ ("These %u neurons decode any tree of up to %u nodes with these labels; they show the root’s step"),
      esp_circuit_count_neurons (self->net->g), self->decode->tree.n_nodes);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Counter *self = (const Counter *) figure;

  if (ref.kind != ESP_REF_ITEM)
    return esp_plate_describe (figure, ref);
  if (ref.unit < 2 || ref.unit >= self->net->n_marks || ref.bank >= self->n_rows)
    return NULL;
  if (ref.bank < ENDED)
    return g_strdup (ref.bank == COUNT ? _ ("A linear neuron: its left neighbour + step 1 − 2 × step 2 + "
                                            "step 3. That adds 1 for b, and −1 for e.")
                                       : _ ("A step neuron: it fires if ½ − counter is at least 0."));
  return g_strdup (
      (ref.bank - ENDED) % 2 == 0
          ? _ ("A step neuron: it fires where this child ends, and keeps its right neighbours firing.")
          : _ ("A ramp neuron: it passes the rest of the code only in the column where the child ends."));
}

static void
release (EspPlate *plate)
{
  const Counter *self = (const Counter *) plate;

  g_free (self->marks);
  g_free (self->order);
  g_free (self->activity);
}

/* Breaks the columns into lines of equal length, and returns their number. */
static guint
wrap (Counter *self, double width, double pitch, gboolean compact)
{
  const guint n_marks = self->net->n_marks;

  self->pitch = pitch;
  self->row = compact ? 15 : 22;
  self->n_steps_shown = compact ? 0 : MIN (ESP_DIGIT_NIL + self->net->n_labels, MAX_STEPS);
  self->rows_top = compact ? 43 : 60 + self->n_steps_shown * STEP_PITCH;
  self->line_height = self->rows_top + self->n_rows * self->row + 24;

  const guint n_lines = (guint) ceil (n_marks / MAX (floor (width / self->pitch), 1));
  self->per_line = (n_marks + n_lines - 1) / n_lines;
  return (n_marks + self->per_line - 1) / self->per_line;
}

static void
arrange (EspPlate *plate)
{
  Counter *self = (Counter *) plate;
  double margin = esp_plate_measure_note (_ ("step neurons"));

  for (guint row = 0; row < self->n_rows; row++)
    {
      g_autofree char *name = name_row (row);

      margin = MAX (margin, esp_plate_measure_note (name));
    }
  margin += 10;

  /* Narrower columns may let all marks stand in one line. */
  const double width = plate->room.width - margin, in_one_line = width / self->net->n_marks - 1e-6;
  guint n_lines = wrap (self, width, in_one_line >= LEAST_PITCH ? MIN (in_one_line, PITCH) : PITCH, FALSE);
  if (n_lines * self->line_height > 0.62 * plate->room.height)
    n_lines = wrap (self, width, LEAST_PITCH, TRUE);
  n_lines = esp_plate_count_lines (plate, n_lines, self->line_height, -6);
  self->n_shown = MIN (n_lines * self->per_line, self->net->n_marks);
  esp_plate_frame (
      plate,
      (EspBox){ -margin, 0, margin + self->per_line * self->pitch,
                n_lines * self->line_height - 6 + (self->n_shown < self->net->n_marks ? ESP_PLATE_NOTE : 0) },
      FALSE);
}

static const EspPlateKind kind = { { draw, NULL, caption, describe, NULL, esp_plate_locate, esp_plate_move,
                                     ESP_PLATE_METHODS },
                                   sizeof (Counter),
                                   arrange,
                                   release };

static void
run_nodes (Counter *self, const EspProgress *progress)
{
  const EspCircuit *g = self->net->g;
  const gsize n_units = g->units->len;
  g_autoptr (EspReals) activity = esp_reals_new (n_units, g->bits);

  self->activity = g_new0 (float, self->decode->tree.n_nodes *n_units);
  for (guint node = 0; node < self->decode->tree.n_nodes && !esp_progress_is_cancelled (progress); node++)
    {
      mpfr_set (activity->at[0], self->decode->counter_codes->at[node], MPFR_RNDN);
      esp_circuit_run_exact (g, activity);
      for (gsize unit = 0; unit < n_units; unit++)
        self->activity[node * n_units + unit] = mpfr_get_flt (activity->at[unit], MPFR_RNDN);
    }
}

EspFigure *
esp_counter_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspDecode *decode = (const EspDecode *) outcome;
  const EspCountingNet *net = decode->counter;
  Counter *self = esp_plate_new (&kind, outcome, decode->tree.n_nodes + 1);

  self->decode = decode;
  self->net = net;
  self->marks = esp_marks_new_colored (&decode->tree);
  self->order = esp_list_decoding_steps (&decode->tree, self->marks);
  self->n_rows = ENDED + 2 * CLAMP (net->fan_out - 1, 1, MAX_GATES);
  run_nodes (self, progress);
  esp_plate_set_tree (&self->plate, &decode->tree, self->marks, 0);
  return esp_plate_finish (&self->plate);
}
