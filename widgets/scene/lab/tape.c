/* A tree that is written out, token by token: into the digits of one number, or into a padded vector. */
#include <glib/gi18n.h>
#include <string.h>

#include "lab/constructions/real-code.h"
#include "lab/constructions/vector-code.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

/* The sizes of the tape at one level of detail. */
typedef struct
{
  double cell_height, row, line_gap;
  double padding, gap;      /* within a cell, and between two */
  double digit_size, digit; /* of the type, and from one digit to the next */
} Sizes;

static const Sizes roomy = { 26, 32, 14, 10, 3, 15, 10 }, compact = { 18, 20, 9, 4, 1.5, 12, 8 };

typedef enum
{
  TOKENS,
  DIGITS,
  COMPUTED,
  N_ROWS
} Row;

/* There is a step for each token, and one more for the network's answer or the padding. */
typedef struct
{
  EspPlate plate;
  const EspTree *tree;
  const GArray *tokens;
  EspNodeMark *marks;
  guint n_cells, n_rows;
  double widest; /* of the tokens */

  const Sizes *sizes;
  guint per_line, n_shown;
  double pitch;

  /* (nullable): for the real-value code. */
  const EspRealCode *code;
  char **computed; /* before and behind the point */
} Tape;

static const EspToken *
token_of (const Tape *self, guint cell)
{
  return &g_array_index (self->tokens, EspToken, cell);
}

static EspRef
ref_of (const EspToken *token)
{
  return token->is_nil ? (EspRef){ ESP_REF_NIL, token->node, .unit = token->slot }
                       : (EspRef){ ESP_REF_NODE, token->node };
}

static char *
text_of (const Tape *self, const EspToken *token)
{
  return token->is_nil ? g_strdup ("⊥") : esp_words_for_label (self->tree, token->node);
}

static double
get_line_height (const Tape *self)
{
  return self->n_rows * self->sizes->row + self->sizes->line_gap;
}

static EspBox
box_of (const Tape *self, guint cell, Row row)
{
  const guint line = cell / self->per_line;

  return (EspBox){ cell % self->per_line * self->pitch,
                   line * get_line_height (self) + row * self->sizes->row, self->pitch - self->sizes->gap,
                   self->sizes->cell_height };
}

static const char *
title_of (const Tape *self, Row row)
{
  const char *titles[N_ROWS] = { self->code != NULL ? _ ("prefix form") : _ ("vector"), _ ("code"),
                                 _ ("network") };

  return titles[row];
}

/* A digit that is not the wanted one is underlined too. */
static void
draw_digits (const Tape *self, EspScene *scene, const EspView *view, guint cell, Row row, double shown)
{
  const guint count = self->code->numbering->n_digits;
  const char *typed = row == DIGITS ? self->code->digits : self->computed[1];
  const EspPoint centre = esp_box_centre (box_of (self, cell, row));
  const double under = centre.y + self->sizes->digit;

  for (gsize i = 0, place = (gsize) cell * count; i < count && esp_view_shows_text (view); i++, place++)
    {
      const gboolean wrong = typed[place] != self->code->digits[place];
      const EspPoint at = { centre.x + ((double) i - (count - 1) / 2.0) * self->sizes->digit, centre.y };
      const EspColor color =
          esp_color_mix (view->palette->paper, wrong ? view->palette->bad : view->palette->ink, shown);

      esp_scene_add_text (
          scene, (const char[]){ typed[place], '\0' }, at,
          (EspType){ self->sizes->digit_size, color, 0.5, wrong ? ESP_FACE_BOLD : ESP_FACE_PLAIN });
      if (wrong)
        esp_scene_add_line (scene, (EspPoint){ at.x - 3.5, under }, (EspPoint){ at.x + 3.5, under },
                            (EspInk){ 0, color, 1.6 });
    }
}

static void
draw_cell (const Tape *self, EspScene *scene, const EspView *view, guint cell)
{
  const double last = esp_ease (esp_view_get_progress (view, self->tokens->len), 0, 1);
  const EspBox box = box_of (self, cell, TOKENS);

  if (cell >= self->tokens->len)
    {
      esp_chip_draw (&(EspChip){ last > 0 ? "0" : NULL, 0, last, TRUE }, scene, view, box);
      return;
    }

  const EspToken *token = token_of (self, cell);
  const double progress = esp_view_get_progress (view, cell), arrived = esp_ease (progress, 0.65, 1);
  g_autofree char *text = text_of (self, token);
  EspChip chip = { progress >= 0.65 ? text : NULL, self->marks[token->node].color, progress >= 0.65,
                   token->is_nil,
                   esp_view_points_at (view, ref_of (token))
                       || esp_view_is_at (view, cell, self->plate.figure.n_steps) };

  esp_chip_draw (&chip, scene, view, box);
  esp_scene_add_hit (scene, esp_box_union (box, box_of (self, cell, self->n_rows - 1)), ref_of (token));
  if (self->code == NULL)
    return;
  chip.text = NULL;
  chip.shown = arrived;
  esp_chip_draw (&chip, scene, view, box_of (self, cell, DIGITS));
  if (arrived > 0)
    draw_digits (self, scene, view, cell, DIGITS, arrived);
  if (last > 0)
    draw_digits (self, scene, view, cell, COMPUTED, last);
}

static void
draw_margins (const Tape *self, EspScene *scene, const EspView *view)
{
  const EspType point = { self->sizes->digit_size, view->palette->ink, 1 };
  const EspBox end = box_of (self, self->n_shown - 1, self->n_rows - 1);

  for (guint cell = 0; cell < self->n_shown && esp_view_shows_text (view); cell += self->per_line)
    for (Row row = 0;
         row < self->n_rows && esp_box_meets (esp_box_grow (box_of (self, cell, TOKENS), 200), view->visible);
         row++)
      esp_plate_add_note (
          scene, view, title_of (self, row),
          (EspPoint){ self->code != NULL ? -28 : -10, esp_box_centre (box_of (self, cell, row)).y }, 1);
  esp_plate_add_rest (scene, view, self->n_cells - self->n_shown,
                      (EspPoint){ end.x + end.width, end.y + end.height + 12 }, 1);
  if (self->code == NULL)
    return;
  esp_scene_add_text (scene, "0.", (EspPoint){ -4, esp_box_centre (box_of (self, 0, DIGITS)).y }, point);
  if (view->time < self->plate.figure.n_steps - 0.5)
    return;

  g_autofree char *whole = g_strconcat (self->computed[0], ".", NULL);
  esp_scene_add_text_within (scene, whole, (EspPoint){ -4, esp_box_centre (box_of (self, 0, COMPUTED)).y },
                             point, 23);
  esp_mark_verdict (scene, view->palette, (EspPoint){ end.x + end.width + 13, end.y + end.height / 2 }, 6,
                    esp_outcome_get_fact_number (self->plate.outcome, "exact") > 0);
}

static void
draw_traveller (const Tape *self, EspScene *scene, const EspView *view)
{
  const guint cell = esp_view_get_step (view, self->plate.figure.n_steps);
  const double progress = esp_view_get_progress (view, cell);
  EspBox from;

  if (cell >= MIN (self->tokens->len, self->n_shown) || progress <= 0 || progress >= 0.65
      || !esp_plate_locate (&self->plate.figure, ref_of (token_of (self, cell)), &from))
    return;

  const EspToken *token = token_of (self, cell);
  const EspBox to = box_of (self, cell, TOKENS);
  g_autofree char *text = text_of (self, token);
  esp_chip_draw (&(EspChip){ text, self->marks[token->node].color, 1, token->is_nil }, scene, view,
                 esp_box_around (
                     esp_point_mix (esp_box_centre (from), esp_box_centre (to), esp_ease (progress, 0, 0.65)),
                     to.width, to.height));
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Tape *self = (const Tape *) figure;

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "tape");
  for (guint cell = 0; cell < self->n_shown; cell++)
    if (esp_box_meets (esp_box_union (box_of (self, cell, TOKENS), box_of (self, cell, self->n_rows - 1)),
                       view->visible))
      draw_cell (self, scene, view, cell);
  draw_margins (self, scene, view);
  draw_traveller (self, scene, view);
}

static char *
caption_end (const Tape *self)
{
  const EspOutcome *outcome = self->plate.outcome;

  if (self->code == NULL)
    return g_strdup_printf (_ ("Zeros pad the vector to %u entries: room for every tree up to height %u"),
                            self->n_cells, (guint) esp_outcome_get_fact_number (outcome, "height"));

  const guint bits = self->code->net->f->bits,
              length = (guint) esp_outcome_get_fact_number (outcome, "length");
  if (esp_outcome_get_fact_number (outcome, "clashes") > 0
      && esp_outcome_get_fact_number (outcome, "right_digits") == length)
    return g_strdup (_ ("All digits are right, but different labels share an interval, so the code loses "
                        "them; use more intervals"));
  if (esp_outcome_get_fact_number (outcome, "exact") > 0)
    return g_strdup_printf (_ ("At %u bits, the network gets all %u digits right"), bits, length);
  return g_strdup_printf (_ ("At %u bits, the network goes wrong at digit %u of %u"), bits,
                          (guint) esp_outcome_get_fact_number (outcome, "right_digits") + 1, length);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Tape *self = (const Tape *) figure;

  if (step == 0)
    return g_strdup (_ ("Each label is written before its subtrees, and each empty subtree as ⊥"));
  if (step == figure->n_steps)
    return caption_end (self);

  const EspToken *token = token_of (self, step - 1);
  g_autofree char *name = esp_words_for_node (self->tree, token->node);
  if (self->code == NULL)
    return token->is_nil ? g_strdup_printf (_ ("Child %u of %s is empty, so entry %u is ⊥"), token->slot + 1,
                                            name, step)
                         : g_strdup_printf (_ ("%s goes into entry %u"), name, step);

  const gsize count = self->code->numbering->n_digits;
  g_autofree char *digits = g_strndup (self->code->digits + (step - 1) * count, count);
  return token->is_nil ? g_strdup_printf (_ ("Child %u of %s is empty, which is written %s"), token->slot + 1,
                                          name, digits)
                       : g_strdup_printf (_ ("%s is written %s"), name, digits);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Tape *self = (const Tape *) figure;
  g_autofree char *subtree = esp_plate_describe (figure, ref);

  if (subtree == NULL || self->code == NULL || ref.kind != ESP_REF_NODE)
    return g_steal_pointer (&subtree);

  g_autofree char *code = esp_real_code_get_wanted (self->code, ref.node);
  return g_strdup_printf (strlen (code) > 60 ? "%s\n%.60s…" : "%s\n%s", subtree, code);
}

static EspRef
focus (const EspFigure *figure, guint step)
{
  const Tape *self = (const Tape *) figure;

  if (step > 0 && step < figure->n_steps)
    return (EspRef){ ESP_REF_ITEM, .unit = step - 1 };

  /* At the end, what matters is where the digits go wrong. */
  const gboolean goes_wrong = step > 0 && self->code != NULL;
  const guint n_right =
      goes_wrong ? (guint) esp_outcome_get_fact_number (self->plate.outcome, "right_digits") : 0;
  return (EspRef){ ESP_REF_ITEM,
                   .unit = goes_wrong ? n_right / self->code->numbering->n_digits % self->n_cells : 0 };
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Tape *self = (const Tape *) figure;

  if (ref.kind != ESP_REF_ITEM || ref.unit >= self->n_shown)
    return esp_plate_locate (figure, ref, box);
  *box = esp_box_union (box_of (self, ref.unit, TOKENS), box_of (self, ref.unit, self->n_rows - 1));
  return TRUE;
}

static void
release (EspPlate *plate)
{
  g_free (((Tape *) plate)->marks);
  g_strfreev (((Tape *) plate)->computed);
}

/* Breaks the tape into lines of equal length, and returns their number. */
static guint
wrap (Tape *self, const Sizes *sizes, double width)
{
  const double digits = self->code != NULL ? self->code->numbering->n_digits * sizes->digit : 0;

  self->sizes = sizes;
  self->pitch = MAX (digits, self->widest * MIN (sizes->digit_size / 14, 1)) + sizes->padding + sizes->gap;

  const guint n_lines = (guint) ceil (self->n_cells / MAX (floor (width / self->pitch), 1));
  self->per_line = (self->n_cells + n_lines - 1) / n_lines;
  return (self->n_cells + self->per_line - 1) / self->per_line;
}

static void
arrange (EspPlate *plate)
{
  Tape *self = (Tape *) plate;
  double margin = 0;

  for (Row row = 0; row < self->n_rows; row++)
    margin = MAX (margin, esp_plate_measure_note (title_of (self, row)) + (self->code != NULL ? 30 : 12));

  const double width = plate->room.width - margin - 22;
  guint n_lines = wrap (self, &roomy, width);
  if (n_lines * get_line_height (self) > 0.42 * plate->room.height)
    n_lines = wrap (self, &compact, width);
  self->n_shown = MIN (
      self->per_line * esp_plate_count_lines (plate, n_lines, get_line_height (self), -self->sizes->line_gap),
      self->n_cells);
  esp_plate_frame (plate,
                   (EspBox){ -margin, 0, margin + self->per_line * self->pitch + 22,
                             box_of (self, self->n_shown - 1, self->n_rows).y
                                 + (self->n_shown < self->n_cells ? ESP_PLATE_NOTE : 0) },
                   FALSE);
}

static const EspPlateKind kind = { { draw, NULL, caption, describe, focus, locate, esp_plate_move,
                                     ESP_PLATE_METHODS },
                                   sizeof (Tape),
                                   arrange,
                                   release };

static EspFigure *
finish (Tape *self, guint fan_out)
{
  self->marks = esp_marks_new_colored (self->tree);
  for (guint i = 0; i < self->tokens->len; i++)
    {
      const EspToken *token = token_of (self, i);
      g_autofree char *text = text_of (self, token);

      self->widest = MAX (self->widest, MIN (esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN), 64));
      self->marks[token->node].step = token->is_nil ? self->marks[token->node].step : i + 1;
    }
  for (guint node = 0; self->code != NULL && node < self->tree->n_nodes; node++)
    self->marks[node].flagged = self->code->clashes[node];
  esp_plate_set_tree (&self->plate, self->tree, self->marks, fan_out);
  return esp_plate_finish (&self->plate);
}

EspFigure *
esp_digits_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspRealCode *code = (const EspRealCode *) outcome;
  Tape *self = esp_plate_new (&kind, outcome, code->tokens->len + 1);

  self->code = code;
  self->tree = &code->tree;
  self->tokens = code->tokens;
  self->n_cells = code->tokens->len;
  self->n_rows = N_ROWS;
  self->computed = g_strsplit (json_string_value (esp_outcome_get_fact (outcome, "digits")), ".", 2);
  return finish (self, code->net->fan_out);
}

EspFigure *
esp_prefix_vector_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspVectorCode *code = (const EspVectorCode *) outcome;
  Tape *self = esp_plate_new (&kind, outcome, code->tokens->len + 1);

  self->tree = &code->tree;
  self->tokens = code->tokens;
  self->n_cells = code->n_slots * code->fan_out + 1;
  self->n_rows = 1;
  return finish (self, code->fan_out);
}
