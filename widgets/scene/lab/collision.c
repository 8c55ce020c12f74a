/* Two opposite inputs, one above and one below, whose codes meet in the middle as the search goes on. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/experiments/bottleneck.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define NUMBER_WIDTH 36.0
#define CELL_HEIGHT 26.0
#define CODE_Y 17.0
#define HALF_GAP 16.0

typedef struct
{
  EspPlate plate;
  const EspBottleneck *bench;

  double cell, level;
  double half;        /* the width that one child of the root takes */
  double leaves_y;    /* from the middle */
  double left, right; /* the edges of the texts on either side */
} Collision;

static const EspCollision *
get_found (const Collision *self, guint step)
{
  return &g_array_index (self->bench->trail, EspCollision, step);
}

/* The middle of cell @index of @count, which are shared out between the root's two children. */
static double
place_cell (const Collision *self, guint index, guint count)
{
  const guint each = count / 2, child = index / each;

  return child * (self->half + HALF_GAP) + self->half / 2 + (index % each - (each - 1) / 2.0) * self->cell;
}

static void
draw_number (const Collision *self, EspScene *scene, const EspView *view, EspPoint at, double value,
             gboolean asked)
{
  const EspColor color = esp_palette_signed (view->palette, CLAMP (value, -1, 1));

  esp_scene_add_box (scene, esp_box_around (at, 0.93 * self->cell, CELL_HEIGHT), 4,
                     (EspInk){ color, view->palette->line, 0.8 });
  if (asked)
    esp_scene_add_box (scene, esp_box_around (at, self->cell + 2, CELL_HEIGHT + 5), 6,
                       (EspInk){ 0, view->palette->accent, 2 });

  /* A narrow cell has fewer places, and at last only the sign. */
  const gboolean roomy = self->cell >= NUMBER_WIDTH;
  const char *sign = value < 0 ? "−" : "+";
  esp_scene_add_text (
      scene, self->cell >= 27 ? esp_numeral_fixed (value, roomy ? 2 : 1).text : sign, at,
      (EspType){ self->cell > 40 ? 12 : esp_plate_size_text (ESP_SMALL_TYPE_SIZE, 8, self->cell),
                 esp_color_on (color), 0.5 });
}

/* The nodes between the leaves and the codes. @side is -1 above and 1 below. */
static void
draw_branches (const Collision *self, EspScene *scene, const EspView *view, double side)
{
  const guint n_leaves = self->bench->n_leaves;
  const EspInk ink = { 0, view->palette->line, 1.2 };
  double y = self->leaves_y - CELL_HEIGHT / 2;

  for (guint span = 2; span < n_leaves; span *= 2, y -= self->level)
    for (guint first = 0; first < n_leaves; first += span)
      {
        const EspPoint joint = {
          (place_cell (self, first, n_leaves) + place_cell (self, first + span - 1, n_leaves)) / 2,
          side * (y - self->level)
        };
        const double reach = span * self->cell / 4;

        esp_scene_add_path (
            scene, ESP_ITEM_LINES,
            (const EspPoint[]){ { joint.x - reach, side * y }, joint, { joint.x + reach, side * y } }, 3,
            ink);
        esp_scene_add_disc (scene, joint, 3.2, (EspInk){ view->palette->muted });
        if (2 * span == n_leaves)
          esp_scene_add_arrow (scene, joint, (EspPoint){ joint.x, side * (CODE_Y + CELL_HEIGHT / 2 + 1) },
                               ink);
      }
}

static double
between (double from, double to, double share)
{
  return from + share * (to - from);
}

static void
draw_input (const Collision *self, EspScene *scene, const EspView *view, guint input)
{
  const guint step = esp_view_get_step (view, self->plate.figure.n_steps), n_leaves = self->bench->n_leaves,
              n_entries = 2 * self->bench->dim;
  const EspCollision *now = get_found (self, step), *before = get_found (self, MAX (step, 1) - 1);
  const double side = input == 0 ? -1 : 1, share = esp_ease (esp_view_get_progress (view, step), 0, 1);
  const EspCollision *told = share > 0.5 ? now : before;
  const double wanted = -side * told->leaves[told->asked];
  g_autofree char *question =
      g_strdup_printf (_ ("leaf %u is %s"), told->asked + 1, esp_numeral_fixed (wanted, 2).text);
  g_autofree char *answer =
      g_strdup_printf (_ ("answer %s"), esp_numeral_fixed (told->answers[input], 2).text);
  const EspType type = { ESP_TYPE_SIZE, view->palette->ink };

  draw_branches (self, scene, view, side);
  for (guint i = 0; i < n_leaves; i++)
    draw_number (self, scene, view, (EspPoint){ place_cell (self, i, n_leaves), side * self->leaves_y },
                 -side * between (before->leaves[i], now->leaves[i], share), i == told->asked);
  for (guint i = 0; i < n_entries; i++)
    draw_number (self, scene, view, (EspPoint){ place_cell (self, i, n_entries), side * CODE_Y },
                 between (before->codes[input][i], now->codes[input][i], share), FALSE);
  esp_plate_add_note (scene, view, input == 0 ? _ ("one input") : _ ("its opposite"),
                      (EspPoint){ self->left, side * self->leaves_y }, 1);
  esp_plate_add_note (scene, view, _ ("its codes"), (EspPoint){ self->left, side * CODE_Y }, 1);
  esp_scene_add_text (scene, question, (EspPoint){ self->right, side * self->leaves_y }, type);
  esp_scene_add_arrow (
      scene, (EspPoint){ place_cell (self, n_entries - 1, n_entries) + self->cell / 2 + 4, side * CODE_Y },
      (EspPoint){ self->right - 6, side * CODE_Y }, (EspInk){ 0, view->palette->line, 1.2 });
  esp_scene_add_text (scene, answer, (EspPoint){ self->right, side * CODE_Y }, type);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  for (guint input = 0; input < 2; input++)
    draw_input ((const Collision *) figure, scene, view, input);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  double x = 0;

  esp_legend_add_scale (scene, view->palette, &x, 1);
  esp_scene_add_box (scene, (EspBox){ x + 4, -5, 16, 10 }, 3, (EspInk){ 0, view->palette->accent, 2 });
  x += 26;
  esp_legend_add_text (scene, view->palette, &x, _ ("the leaf that the root asks for"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Collision *self = (const Collision *) figure;

  if (step == 0)
    return g_strdup_printf (_ ("%u leaves must pass through the %u numbers of the root’s two children"),
                            self->bench->n_leaves, 2 * self->bench->dim);
  return g_strdup_printf (step == figure->n_steps
                              ? _ ("The search ends with the codes of two opposite inputs %s apart")
                          : step == 1 ? _ ("A random input and its opposite have codes that are %s apart")
                                      : _ ("The search moves the leaves, and the codes are now %s apart"),
                          esp_numeral_rounded (get_found (self, step - 1)->gap, 2).text);
}

static void
arrange (EspPlate *plate)
{
  Collision *self = (Collision *) plate;
  const guint per_child = MAX (self->bench->n_leaves / 2, self->bench->dim);
  const double n_levels = log2 (self->bench->n_leaves) - 1, around = CODE_Y + CELL_HEIGHT + 22;
  g_autofree char *question = g_strdup_printf (_ ("leaf %u is %s"), self->bench->n_leaves, "−0.00");
  g_autofree char *answer = g_strdup_printf (_ ("answer %s"), "−0.00");
  const double before =
                   MAX (esp_plate_measure_note (_ ("its opposite")), esp_plate_measure_note (_ ("one input")))
                   + 12,
               after = MAX (esp_type_measure (question, ESP_TYPE_SIZE, ESP_FACE_PLAIN),
                            esp_type_measure (answer, ESP_TYPE_SIZE, ESP_FACE_PLAIN))
                       + 4;

  self->cell = CLAMP ((plate->room.width - before - after - HALF_GAP - 26) / (2 * per_child), 4, 46);
  self->level = CLAMP ((plate->room.height / 2 - around - 18) / MAX (n_levels, 1), 8, 26);
  self->half = per_child * self->cell;
  self->leaves_y = around + n_levels * self->level;
  self->left = -10;
  self->right = 2 * self->half + HALF_GAP + 26;
  plate->figure.bounds =
      (EspBox){ -before, -self->leaves_y - 18, before + self->right + after, 2 * self->leaves_y + 36 };
}

static const EspPlateKind kind = { { draw, draw_legend, caption, ESP_PLATE_METHODS },
                                   sizeof (Collision),
                                   arrange };

EspFigure *
esp_collision_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspBottleneck *bench = (const EspBottleneck *) outcome;
  Collision *self = esp_plate_new (&kind, outcome, bench->trail->len);

  self->bench = bench;
  return esp_plate_finish (&self->plate);
}
