/* The same tree written by coarse and by fine weights, each with few and with many bits. It takes both. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/constructions/real-code.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define N_CASES 4
#define ENOUGH_DIGITS 31
#define DIGIT 13.0
#define DOUBLE_BITS 53

typedef struct
{
  guint shift, bits;
  char **parts; /* the answer before and behind its point */
  gsize n_right;
} Case;

/* Case i has the fine weights if i >= 2, and the many bits if i is odd. It is shown from step i + 1 on. */
typedef struct
{
  EspPlate plate;
  const EspRealCode *code;
  EspNodeMark *marks;
  Case cases[N_CASES];
  guint length;

  guint n_shown;
  double row;
  gboolean stacked; /* the titles stand above the digits, not before them */
} Causes;

static const char *const titles[N_CASES] = { N_ ("coarse weights, few bits"),
                                             N_ ("the same weights, more bits"),
                                             N_ ("finer weights, few bits"),
                                             N_ ("finer weights, more bits") };

static EspPoint
place_digit (double place, double y)
{
  return (EspPoint){ (place + 0.5) * DIGIT, y };
}

static void
draw_wanted (const Causes *self, EspScene *scene, const EspView *view)
{
  const guint width = self->code->numbering->n_digits;
  const EspType type = { 15, view->palette->ink, 0.5 };

  esp_plate_add_heading (scene, view, _ ("the tree’s code"),
                         self->stacked ? (EspPoint){ -18, -24 } : (EspPoint){ -34, 0 }, !self->stacked);
  esp_scene_add_text (scene, "0.", (EspPoint){ -3, 0 }, (EspType){ 15, type.color, 1 });
  for (guint place = 0; place < self->n_shown; place += width)
    {
      const EspToken *token = &g_array_index (self->code->tokens, EspToken, place / width);

      esp_chip_draw (
          &(EspChip){ NULL, self->marks[token->node].color, 1, token->is_nil }, scene, view,
          (EspBox){ place * DIGIT + 0.5, -13, MIN (width, self->n_shown - place) * DIGIT - 1, 26 });
    }
  for (guint place = 0; place < self->n_shown; place++)
    esp_scene_add_text (scene, (const char[]){ self->code->digits[place], '\0' }, place_digit (place, 0),
                        type);
  if (self->length > self->n_shown)
    esp_scene_add_text (scene, "…", place_digit (self->n_shown + 0.3, 0), type);
}

/* A digit behind the first wrong one can be right only by chance, so all of them count as wrong. */
static void
draw_case (const Causes *self, EspScene *scene, const EspView *view, guint index)
{
  const EspPalette *palette = view->palette;
  const Case *shown = &self->cases[index];
  const double y = (index + 1) * self->row, end = (self->n_shown + 2) * DIGIT;
  const double reached = esp_ease (esp_view_get_progress (view, index), 0, 0.8) * self->n_shown;
  const double right = MIN ((double) shown->n_right, reached) * DIGIT;
  g_autofree char *epsilon = esp_real_code_format_epsilon (shown->shift);
  g_autofree char *bits = esp_bench_format_bits (shown->bits);
  g_autofree char *details = g_strconcat (epsilon, ", ", bits, NULL);
  g_autofree char *whole =
      strlen (shown->parts[0]) > 2 ? g_strdup ("…") : g_strconcat (shown->parts[0], ".", NULL);
  g_autofree char *count = g_strdup_printf (_ ("%u of %u"), (guint) shown->n_right, self->length);

  const double title_width = esp_plate_add_heading (
      scene, view, _ (titles[index]), self->stacked ? (EspPoint){ -18, y - 19 } : (EspPoint){ -34, y - 4 },
      !self->stacked);
  esp_plate_add_note (scene, view, details,
                      self->stacked ? (EspPoint){ title_width - 8, y - 19 } : (EspPoint){ -34, y + 12 },
                      !self->stacked);
  esp_scene_add_box (scene, (EspBox){ 0, y + 13, self->n_shown * DIGIT, 4 }, 2, (EspInk){ palette->grid });
  if (right > 0)
    esp_scene_add_box (scene, (EspBox){ 0, y + 13, right, 4 }, 2, (EspInk){ palette->good });
  if (reached > 0)
    esp_scene_add_text (scene, whole, (EspPoint){ -3, y }, (EspType){ 15, palette->ink, 1 });
  for (guint place = 0; place < reached && shown->parts[1][place] != '\0'; place++)
    esp_scene_add_text (scene, (const char[]){ shown->parts[1][place], '\0' }, place_digit (place, y),
                        (EspType){ 15, place < shown->n_right ? palette->ink : palette->bad, 0.5 });
  if (reached < self->n_shown)
    return;
  esp_mark_verdict (scene, palette, (EspPoint){ end, y }, 6, shown->n_right == self->length);
  esp_plate_add_heading (scene, view, count, (EspPoint){ end + 14, y }, 0);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  draw_wanted ((const Causes *) figure, scene, view);
  for (guint index = 0; index < N_CASES; index++)
    draw_case ((const Causes *) figure, scene, view, index);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Causes *self = (const Causes *) figure;
  const guint n_right = (guint) self->cases[MAX (step, 1) - 1].n_right;

  switch (step)
    {
    case 0:
      return g_strdup (_ ("Digits go wrong for two reasons: the weights only approximate products, and the "
                          "arithmetic rounds"));
    case 1:
      return g_strdup_printf (_ ("At first, %u of %u digits are right"), n_right, self->length);
    case 2:
      return g_strdup_printf (_ ("More bits alone give %u of %u, because ε is still as large"), n_right,
                              self->length);
    case 3:
      return g_strdup_printf (
          _ ("A smaller ε alone gives %u of %u, because its signals are lost in rounding"), n_right,
          self->length);
    default:
      return g_strdup_printf (_ ("New weights and more bits together give %u of %u, with the same neurons"),
                              n_right, self->length);
    }
}

static void
release (EspPlate *plate)
{
  Causes *self = (Causes *) plate;

  for (guint index = 0; index < N_CASES; index++)
    g_strfreev (self->cases[index].parts);
  g_free (self->marks);
}

static void
arrange (EspPlate *plate)
{
  Causes *self = (Causes *) plate;
  g_autofree char *count = g_strdup_printf (_ ("%u of %u"), self->length, self->length);
  const double after = 2 * DIGIT + 18 + esp_plate_measure_heading (count);
  double before = 130, titles_width;

  for (guint index = 0; index < N_CASES; index++)
    before = MAX (before, esp_plate_measure_heading (_ (titles[index])));
  titles_width = before + 130;
  before += 36;
  self->stacked = plate->room.height >= 250
                  && plate->room.width - before - after < MIN (self->length, ENOUGH_DIGITS) * DIGIT;
  before = self->stacked ? 26 : before;
  self->n_shown = (guint) CLAMP ((plate->room.width - before - after) / DIGIT, 1, self->length);

  const double top = self->stacked ? 34 : 16;
  self->row = CLAMP ((plate->room.height - top - 22) / N_CASES, 34, 58);
  plate->figure.bounds = (EspBox){ -before, -top, MAX (before + self->n_shown * DIGIT + after, titles_width),
                                   top + N_CASES * self->row + 22 };
}

static const EspPlateKind kind = {
  { .draw = draw, .caption = caption, ESP_PLATE_METHODS }, sizeof (Causes), arrange, release
};

/* The coarse network is the one for a double, whatever the sliders say. */
static void
try_cases (Causes *self, const EspProgress *progress)
{
  const guint fan_out = self->code->net->fan_out, n_digits = self->code->numbering->n_digits;
  const guint enough = CLAMP (esp_digit_net_bits_for (self->length, fan_out, n_digits), 128, ESP_MAX_BITS);
  g_autoptr (EspDigitNet) coarse = esp_digit_net_new (fan_out, n_digits, DOUBLE_BITS, 0);
  g_autoptr (EspDigitNet) fine = esp_digit_net_new (fan_out, n_digits, enough, 0);
  g_autofree char *wanted = esp_real_code_get_wanted (self->code, esp_tree_root (&self->code->tree));

  for (guint index = 0; index < N_CASES; index++)
    {
      const EspDigitNet *net = index < 2 ? coarse : fine;
      const guint bits = index % 2 == 0 ? DOUBLE_BITS : enough;
      g_autofree char *computed = esp_real_code_compute (self->code, net, bits, progress);
      const char *answer = computed != NULL ? computed : "0.";

      self->cases[index] =
          (Case){ net->shift, bits, g_strsplit (answer, ".", 2), esp_count_right_digits (wanted, answer) };
    }
}

EspFigure *
esp_causes_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  Causes *self = esp_plate_new (&kind, outcome, N_CASES);

  self->code = (const EspRealCode *) outcome;
  self->marks = esp_marks_new_colored (&self->code->tree);
  self->length = (guint) strlen (self->code->digits);
  try_cases (self, progress);
  return esp_plate_finish (&self->plate);
}
