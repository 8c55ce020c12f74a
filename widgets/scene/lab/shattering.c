/* A row for each sequence: its label, the number x that the network has when it answers, and the answer. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/constructions/shatter.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define BEAD 11.0
#define DIGIT 9.5
#define MAX_SHOWN 14
#define LEAST_SHOWN 5

typedef enum
{
  SEQUENCE,
  LABEL,
  DIGITS,
  NUMBER,
  ANSWER,
  N_COLUMNS
} Column;

/* The label of row r is the EspRef { ESP_REF_ITEM, .unit = r }. */
typedef struct
{
  EspPlate plate;

  guint n_rows, n_digits; /* how many are shown; a sequence has at most as many beads as digits */
  double row, left[N_COLUMNS], width[N_COLUMNS];
} Shattering;

static const char *const titles[N_COLUMNS] = { N_ ("sequence"), N_ ("label"), N_ ("x to the base 4"),
                                               N_ ("is x ≥ ½?"), N_ ("answer") };

static double
get (const Shattering *self, guint row, const char *key)
{
  return esp_outcome_get_cell_number (self->plate.outcome, row, key);
}

static EspBox
box_of (const Shattering *self, guint row, Column column)
{
  return (EspBox){ self->left[column], row * self->row, self->width[column], self->row };
}

static void
draw_sequence (const Shattering *self, EspScene *scene, const EspView *view, guint row)
{
  const EspPoint end = esp_box_at (box_of (self, row, SEQUENCE), 1, 0.5);
  const guint count = row < self->n_digits ? row + 1 : self->n_digits - 4;

  esp_scene_add_line (scene, (EspPoint){ end.x - (count - 0.5) * BEAD, end.y },
                      (EspPoint){ end.x - BEAD / 2, end.y }, (EspInk){ 0, view->palette->line, 1 });
  for (guint i = 0; i < count; i++)
    esp_scene_add_disc (scene, (EspPoint){ end.x - (i + 0.5) * BEAD, end.y }, 3.4,
                        (EspInk){ view->palette->panel, view->palette->muted, 1 });
  if (row >= self->n_digits)
    {
      g_autofree char *length = g_strdup_printf ("%u ⋯", row + 1);

      esp_plate_add_note (scene, view, length, (EspPoint){ end.x - count * BEAD - 2, end.y }, 1);
    }
}

/* While @arrived rises to 1, the digits of the row above slide down and one place to the left. */
static void
draw_digits (const Shattering *self, EspScene *scene, const EspView *view, guint row, double arrived)
{
  char digits[MAX_SHOWN + 2];
  const EspPoint start = esp_box_at (box_of (self, row, DIGITS), 0, 0.5);
  const double lag = row > 0 ? 1 - arrived : 0;
  const EspType type = { ESP_TYPE_SIZE, view->palette->ink };

  if (!esp_shatter_spell ((const EspShatter *) self->plate.outcome, row, digits, self->n_digits + 2))
    {
      esp_scene_add_text_within (scene, _ ("not between 0 and 1"), start,
                                 (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted },
                                 self->width[DIGITS] + 8);
      return;
    }
  esp_scene_add_text (scene, "0.", start, type);
  for (guint i = 0; digits[i] != '\0'; i++)
    {
      const EspPoint at = { start.x + 20 + (i + lag) * DIGIT + (i > 0) * 3, start.y - lag * self->row };

      if (i == 0)
        esp_chip_draw (&(EspChip){ NULL, digits[0] >= '2' ? 2 : 1, arrived }, scene, view,
                       esp_box_around (at, 14, MIN (20, self->row - 3)));
      esp_scene_add_text (scene, i < self->n_digits ? (const char[]){ digits[i], '\0' } : "…", at,
                          (EspType){ type.size, i == 0 ? type.color : view->palette->muted, 0.5 });
    }
}

static void
draw_row (const Shattering *self, EspScene *scene, const EspView *view, guint row)
{
  const EspRef ref = { ESP_REF_ITEM, .unit = row };
  const guint wanted = (guint) get (self, row, "wanted"), answer = (guint) get (self, row, "answer");
  const double progress = esp_view_get_progress (view, row), x = get (self, row, "state");
  const EspBox label = esp_box_around (esp_box_centre (box_of (self, row, LABEL)), 34, 0.84 * self->row),
               line = box_of (self, row, NUMBER);
  const EspPoint verdict = esp_box_centre (box_of (self, row, ANSWER));

  if (esp_view_is_at (view, row, self->plate.figure.n_steps))
    esp_scene_add_box (scene, (EspBox){ -4, row * self->row, self->plate.figure.bounds.width - 4, self->row },
                       6, (EspInk){ esp_color_fade (view->palette->accent, 0.12) });
  draw_sequence (self, scene, view, row);
  esp_chip_draw (&(EspChip){ wanted ? "1" : "0", 1 + wanted, 1, FALSE, esp_view_points_at (view, ref) },
                 scene, view, label);
  esp_scene_add_hit (scene, esp_box_grow (label, 3), ref);
  esp_scene_add_line (scene, esp_box_at (line, 0, 0.5), esp_box_at (line, 1, 0.5),
                      (EspInk){ 0, view->palette->grid, 2 });
  if ((progress > 0 || row == 0) && esp_view_shows_text (view))
    draw_digits (self, scene, view, row, esp_ease (progress, 0, 0.6));
  if (progress > 0.6 && x >= 0 && x <= 1)
    esp_mark_class (scene, esp_box_at (line, x, 0.5), 4.5, answer,
                    (EspInk){ esp_palette_class (view->palette, answer) });
  if (progress < 0.8)
    return;
  esp_scene_add_text (scene, answer ? "1" : "0", (EspPoint){ verdict.x - 8, verdict.y },
                      (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0.5, ESP_FACE_BOLD });
  esp_mark_verdict (scene, view->palette, (EspPoint){ verdict.x + 9, verdict.y }, 5, answer == wanted);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Shattering *self = (const Shattering *) figure;
  const double bottom = self->n_rows * self->row;

  for (Column column = 0; column < N_COLUMNS; column++)
    {
      const double align = column == SEQUENCE ? 1 : column == DIGITS ? 0 : 0.5;

      esp_plate_add_note (scene, view, _ (titles[column]),
                          (EspPoint){ self->left[column] + align * self->width[column], -12 }, align);
    }
  for (guint i = 0; i < 3; i++)
    {
      const double x = self->left[NUMBER] + i * self->width[NUMBER] / 2;

      esp_scene_add_line (scene, (EspPoint){ x, 0 }, (EspPoint){ x, bottom },
                          (EspInk){ 0, i == 1 ? view->palette->line : view->palette->grid, 1, i == 1 });
      esp_plate_add_note (scene, view, (const char *[]){ "0", "½", "1" }[i], (EspPoint){ x, bottom + 10 },
                          0.5);
    }
  esp_plate_add_rest (scene, view, figure->n_steps - self->n_rows, (EspPoint){ 0, bottom + 10 }, 0);
  for (guint row = 0; row < self->n_rows; row++)
    if (esp_box_meets (esp_box_union (box_of (self, row, SEQUENCE), box_of (self, row, ANSWER)),
                       view->visible))
      draw_row (self, scene, view, row);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Shattering *self = (const Shattering *) figure;

  if (step == 0)
    return g_strdup (_ ("x starts as y, which has the digit 1 for each label 0, and 3 for each label 1"));

  const int answer = (int) get (self, step - 1, "answer");
  if (answer != get (self, step - 1, "wanted"))
    return g_strdup_printf (_ ("Length %u gets the wrong answer %d: the precision has no room for its digit"),
                            step, answer);
  return g_strdup_printf (answer
                              ? _ ("Length %u: x is at least ½, so the answer is 1; then the digits move up")
                              : _ ("Length %u: x is below ½, so the answer is 0; then the digits move up"),
                          step);
}

static gboolean
is_label (const EspOutcome *outcome, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < esp_outcome_count_rows (outcome);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Shattering *self = (const Shattering *) figure;

  return is_label (self->plate.outcome, ref)
             ? g_strdup_printf (_ ("The sequence of length %u has the label %d. Click to change it."),
                                (guint) ref.unit + 1, (int) get (self, ref.unit, "wanted"))
             : NULL;
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  return (EspRef){ ESP_REF_ITEM, .unit = MAX (step, 1) - 1 };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Shattering *self = (const Shattering *) figure;

  if (is_label (self->plate.outcome, ref))
    *box = box_of (self, ref.unit, LABEL);
  return is_label (self->plate.outcome, ref);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const EspOutcome *outcome = ((const Shattering *) figure)->plate.outcome;
  EspRef to = from;

  to.unit += (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP);
  return is_label (outcome, to) ? to : is_label (outcome, from) ? from : (EspRef){ ESP_REF_ITEM };
}

/* Returns: the width of all columns. */
static double
set_columns (Shattering *self, double scale, double gap)
{
  const double widths[N_COLUMNS] = { self->n_digits * BEAD, 34, 36 + self->n_digits * DIGIT, scale, 36 };
  double x = 0;

  for (Column column = 0; column < N_COLUMNS; column++)
    {
      self->left[column] = x;
      self->width[column] = MAX (widths[column], esp_plate_measure_note (_ (titles[column])));
      x += self->width[column] + gap;
    }
  return x - gap + 12;
}

static void
arrange (EspPlate *plate)
{
  Shattering *self = (Shattering *) plate;
  const guint count = plate->figure.n_steps;

  self->n_digits = CLAMP (count, LEAST_SHOWN, MAX_SHOWN);

  double width = set_columns (self, 160, 20);
  if (width > plate->room.width)
    width = set_columns (self, 70, 12);
  for (; width > plate->room.width && self->n_digits > LEAST_SHOWN; width = set_columns (self, 70, 12))
    self->n_digits--;
  self->row = CLAMP ((plate->room.height - 42) / count, 19, 29);
  self->n_rows = esp_plate_count_lines (plate, count, self->row, 42 - 1e-6);
  plate->figure.bounds = (EspBox){ -6, -22, width, self->n_rows * self->row + 42 };
}

static const EspPlateKind kind = { { draw, NULL, caption, describe, focus, locate, move, ESP_PLATE_METHODS },
                                   sizeof (Shattering),
                                   arrange };

EspFigure *
esp_shattering_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return esp_plate_finish (esp_plate_new (&kind, outcome, (guint) esp_outcome_count_rows (outcome)));
}

gboolean
esp_shattering_figure_activate (const EspOutcome *outcome, EspRef ref, EspSettings *settings)
{
  const char *shown = json_string_value (esp_outcome_get_fact (outcome, "labels")),
             *newest = esp_settings_get (settings, "labels");
  const gboolean usable =
      newest != NULL && strlen (newest) == strlen (shown) && strspn (newest, "01") == strlen (shown);
  g_autofree char *labels = g_strdup (usable ? newest : shown);

  if (!is_label (outcome, ref))
    return FALSE;
  labels[ref.unit] = labels[ref.unit] == '0' ? '1' : '0';
  esp_settings_set (settings, "labels", labels);
  return TRUE;
}
