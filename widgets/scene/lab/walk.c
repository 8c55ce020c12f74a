/* The paths of a complete tree as sequences, and the recurrent network G that walks along one of them. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/constructions/paths.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define LEAF 24.0
#define BIT 16.0
#define MAX_ENTRIES 32
#define NETWORK_WIDTH 346.0
#define NETWORK_HEIGHT 324.0

/* In a column that is narrower than this, a 1 is a filled box and a 0 an empty one. */
#define DIGIT_WIDTH 12.0

/* Leaf i is the EspRef { ESP_REF_ITEM, .unit = i }. The tree begins at the origin. */
typedef struct
{
  EspPlate plate;
  const EspPaths *paths;
  gboolean shows_network; /* then a step is one element of a sequence, and else a whole sequence */

  double pitch, level;
  EspTransform network_place;
} Walk;

/* How far G has come: on its way to @leaf it has read so many elements. */
typedef struct
{
  guint leaf;
  double n_read;
  gboolean is_over; /* all sequences have been read */
} Moment;

static Moment
get_moment (const Walk *self, const EspView *view)
{
  const guint height = self->paths->height, step = esp_view_get_step (view, self->plate.figure.n_steps);
  const double progress = esp_view_get_progress (view, step);

  /* A last step shows the network at the root again, where it has most to do. */
  if (self->shows_network && step + 1 == self->plate.figure.n_steps)
    return (Moment){ self->paths->n_leaves - 1, progress, TRUE };
  if (self->shows_network)
    return (Moment){ step / height, step % height + progress };
  return (Moment){ step, progress * height };
}

static EspPoint
place (const Walk *self, guint position)
{
  const guint depth = g_bit_storage (position + 1) - 1;
  const double span = self->pitch * (self->paths->n_leaves >> depth);

  return (EspPoint){ (position + 1 - (1u << depth) + 0.5) * span, depth * self->level };
}

static EspBox
get_leaf_box (const Walk *self, guint leaf)
{
  return esp_box_around (place (self, self->paths->n_leaves - 1 + leaf), MIN (LEAF + 6, 0.9 * self->pitch),
                         LEAF);
}

static guint
get_answer (const Walk *self, guint position)
{
  return self->paths->answers[position] >= 0.5;
}

static void
draw_edges (const Walk *self, EspScene *scene, const EspView *view, Moment now, gboolean walking)
{
  const EspPalette *palette = view->palette;

  for (guint position = 1; position < 2 * self->paths->n_leaves - 1; position++)
    {
      const guint depth = g_bit_storage (position + 1) - 1;
      const EspPoint from = place (self, (position - 1) / 2), to = place (self, position);
      const gboolean on_path = walking && esp_paths_get_position (self->paths, now.leaf, depth) == position;
      const double walked = on_path ? CLAMP (now.n_read - depth + 1, 0, 1) : 0;
      const EspPoint middle = esp_point_mix (from, to, 0.5);

      esp_scene_add_line (scene, from, to, (EspInk){ 0, palette->line, 1.3 });
      if (walked > 0)
        esp_scene_add_line (scene, from, esp_point_mix (from, to, walked),
                            (EspInk){ 0, palette->accent, 3.5 });
      if (fabs (to.x - from.x) >= 14 && self->level >= 22)
        esp_scene_add_text (scene, position % 2 == 1 ? "0" : "1",
                            (EspPoint){ middle.x + (position % 2 == 1 ? -8 : 8), middle.y - 8 },
                            (EspType){ 12, walked > 0 ? palette->accent : palette->muted, 0.5,
                                       walked > 0 ? ESP_FACE_BOLD : ESP_FACE_PLAIN });
    }
  for (guint position = 0; position + 1 < self->paths->n_leaves; position++)
    esp_scene_add_disc (scene, place (self, position), MIN (6, 0.6 * self->pitch),
                        (EspInk){ palette->panel, palette->muted, 1.3 });
}

static double
get_row_y (const Walk *self, double row)
{
  return (self->paths->height - 1) * self->level + LEAF + 8 + row * BIT;
}

static void
draw_label (const Walk *self, EspScene *scene, const EspView *view, EspBox box, guint label, EspChip chip)
{
  const gboolean narrow = self->pitch < DIGIT_WIDTH;

  chip.text = narrow || chip.shown == 0 ? NULL : label ? "1" : "0";
  chip.color = 1 + label;
  chip.hollow = narrow && !label;
  esp_chip_draw (&chip, scene, view, box);
}

static void
draw_turn (const Walk *self, EspScene *scene, EspPoint at, guint turn, EspColor color)
{
  if (self->pitch >= DIGIT_WIDTH)
    esp_scene_add_text (scene, turn ? "1" : "0", at, (EspType){ ESP_TYPE_SIZE, color, 0.5 });
  else
    esp_scene_add_box (scene, esp_box_around (at, 0.5 * self->pitch, BIT - 6), 1,
                       (EspInk){ turn ? color : 0, color, 0.6 });
}

/* The leaf, under it its sequence from top to bottom, and then G's answer. */
static void
draw_column (const Walk *self, EspScene *scene, const EspView *view, guint leaf, Moment now, gboolean walking)
{
  const EspPalette *palette = view->palette;
  const EspRef ref = { ESP_REF_ITEM, .unit = leaf };
  const EspBox box = get_leaf_box (self, leaf);
  const guint height = self->paths->height, wanted = self->paths->labels[leaf] == '1';
  const guint answer = get_answer (self, self->paths->n_leaves - 1 + leaf);
  const double x = esp_box_centre (box).x, n_read = now.is_over || leaf < now.leaf ? height
                                                    : leaf == now.leaf             ? now.n_read
                                                                                   : 0;
  const double width = MIN (18, box.width);
  const EspPoint verdict = { x, get_row_y (self, height + 0.6) };

  draw_label (self, scene, view, box, wanted, (EspChip){ .shown = 1, .lit = esp_view_points_at (view, ref) });
  esp_scene_add_hit (scene, box, ref);
  esp_scene_add_box (
      scene, (EspBox){ x - width / 2, get_row_y (self, -0.7), width, (height + 0.4) * BIT }, 5,
      (EspInk){ walking && leaf == now.leaf ? esp_color_fade (palette->accent, 0.18) : palette->panel });
  for (guint depth = 0; depth < height; depth++)
    draw_turn (self, scene, (EspPoint){ x, get_row_y (self, depth) },
               esp_paths_get_turn (self->paths, leaf, depth), depth < n_read ? palette->ink : palette->muted);
  draw_label (self, scene, view, esp_box_around (verdict, box.width, box.height), answer,
              (EspChip){ .shown = n_read >= height });
  if (n_read >= height)
    esp_mark_verdict (scene, palette, (EspPoint){ x, verdict.y + LEAF }, MIN (5, 0.4 * self->pitch),
                      answer == wanted);
}

/* A code of one number shows its first digits, and a longer one is a strip. */
static void
draw_code (const Walk *self, EspScene *scene, const EspView *view, EspBox box, guint position, double shown)
{
  const EspPaths *paths = self->paths;
  float values[MAX_ENTRIES];

  if (position >= 2 * paths->n_leaves - 1 || shown <= 0)
    {
      esp_chip_draw (&(EspChip){ shown > 0 ? _ ("not needed") : NULL, 0, shown, TRUE }, scene, view, box);
      return;
    }
  for (guint i = 0; i < MIN (paths->dim, MAX_ENTRIES); i++)
    values[i] = mpfr_get_flt (paths->codes->at[position * paths->dim + i], MPFR_RNDN);
  if (paths->dim > 1)
    esp_strip_draw (&(EspStrip){ values, MIN (paths->dim, MAX_ENTRIES), 1 }, scene, view, box, shown);
  else
    esp_chip_draw (&(EspChip){ esp_numeral_fixed (mpfr_get_d (paths->codes->at[position], MPFR_RNDN), 9).text,
                               0, shown },
                   scene, view, box);
}

static void
draw_block (EspScene *scene, const EspView *view, EspBox box, const char *name)
{
  esp_scene_add_box (scene, box, 8, (EspInk){ view->palette->panel, view->palette->muted, 1.3 });
  esp_plate_add_heading (scene, view, name, esp_box_centre (box), 0.5);
}

/* The survey's Figure 3, from top to bottom. */
static void
draw_network (const Walk *self, EspScene *scene, const EspView *view, Moment now)
{
  const EspPalette *palette = view->palette;
  const guint depth = (guint) MAX (ceil (now.n_read), 1) - 1,
              turn = esp_paths_get_turn (self->paths, now.leaf, depth);
  const guint position = esp_paths_get_position (self->paths, now.leaf, depth),
              answer = get_answer (self, position);
  const double decoded = esp_ease (now.n_read - depth, 0.1, 0.45),
               switched = esp_ease (now.n_read - depth, 0.5, 0.9);
  const EspBox code = { 140, 8, 110, 22 }, g = { 20, 58, 295, 46 }, choice = { 140, 206, 110, 34 },
               next = { 140, 268, 110, 22 };
  const EspBox label = { 22, 268, 30, 24 }, element = { 84, 211, 26, 24 };
  const EspInk wire = { 0, palette->muted, 1.3 }, live = { 0, palette->accent, 2.6 };
  const EspPoint loop[] = {
    esp_box_at (next, 1, 0.5), { 340, next.y + 11 }, { 340, code.y + 11 }, esp_box_at (code, 1.04, 0.5)
  };
  g_autofree char *size = g_strdup_printf (_ ("decoder g, %u neurons"), self->paths->n_decoder_neurons);
  EspPoint route[ESP_ROUTE_POINTS];

  esp_plate_add_note (scene, view, _ ("code of a subtree"), esp_box_at (code, 0.5, -0.5), 0.5);
  draw_code (self, scene, view, code, position, 1);
  esp_scene_add_arrow (scene, esp_box_at (code, 0.5, 1), (EspPoint){ 195, g.y }, wire);
  draw_block (scene, view, g, size);
  esp_scene_add_arrow (scene, (EspPoint){ 37, g.y + g.height }, esp_box_at (label, 0.5, 0), wire);
  esp_chip_draw (&(EspChip){ decoded < 0.5 ? NULL
                             : answer      ? "1"
                                           : "0",
                             1 + answer, decoded },
                 scene, view, label);
  esp_plate_add_note (scene, view, _ ("label"), esp_box_at (label, 0.5, 1.45), 0.5);
  for (guint side = 0; side < 2; side++)
    {
      const EspBox child = { 80 + side * 120, 140, 110, 22 };
      const EspPoint top = esp_box_at (child, 0.5, 0);

      esp_scene_add_arrow (scene, (EspPoint){ top.x, g.y + g.height }, top, wire);
      esp_plate_add_note (scene, view, side == 0 ? _ ("left") : C_ ("child", "right"),
                          (EspPoint){ top.x + 7, top.y - 19 }, 0);
      draw_code (self, scene, view, child, 2 * position + 1 + side, decoded);
      esp_scene_add_arrow (scene, esp_box_at (child, 0.5, 1), esp_box_at (choice, 0.3 + 0.4 * side, 0),
                           side == turn && switched > 0 ? live : wire);
    }
  esp_chip_draw (&(EspChip){ turn ? "1" : "0", 0, 1, FALSE, TRUE }, scene, view, element);
  esp_plate_add_note (scene, view, _ ("input"), esp_box_at (element, 0.5, 1.45), 0.5);
  esp_scene_add_arrow (scene, esp_box_at (element, 1, 0.5), esp_box_at (choice, 0, 0.5), wire);
  draw_block (scene, view, choice, _ ("switch"));
  esp_scene_add_arrow (scene, esp_box_at (choice, 0.5, 1), esp_box_at (next, 0.5, 0),
                       switched > 0 ? live : wire);
  draw_code (self, scene, view, next, 2 * position + 1 + turn, switched);
  esp_plate_add_note (scene, view, _ ("next code"), esp_box_at (next, 0.5, 1.55), 0.5);
  esp_scene_add_path (scene, ESP_ITEM_CURVE, route, esp_round_corners (loop, 4, 12, route), wire);
  esp_scene_add_arrowhead (scene, loop[2], esp_box_at (code, 1, 0.5), 8, wire.stroke);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Walk *self = (const Walk *) figure;
  const guint height = self->paths->height;
  const Moment now = get_moment (self, view);
  const gboolean walking = self->shows_network || (view->time > 0 && view->time < figure->n_steps);

  esp_scene_set_group (scene, "tree");
  draw_edges (self, scene, view, now, walking);
  for (guint leaf = 0; leaf < self->paths->n_leaves; leaf++)
    draw_column (self, scene, view, leaf, now, walking);
  esp_plate_add_note (scene, view, _ ("label"), (EspPoint){ -4, (height - 1) * self->level }, 1);
  esp_plate_add_note (scene, view, _ ("sequence"), (EspPoint){ -4, get_row_y (self, (height - 1) / 2.0) }, 1);
  esp_plate_add_note (scene, view, _ ("G answers"), (EspPoint){ -4, get_row_y (self, height + 0.6) }, 1);
  if (!self->shows_network)
    return;

  g_autoptr (EspScene) network = esp_scene_new ();
  esp_scene_set_group (network, "network");
  draw_network (self, network, view, now);
  esp_scene_append (scene, network, self->network_place);
}

static const char *
get_sequence (const EspOutcome *outcome, gsize leaf)
{
  return json_string_value (esp_outcome_get_cell (outcome, leaf, "sequence"));
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Walk *self = (const Walk *) figure;
  const EspOutcome *outcome = self->plate.outcome;
  const guint height = self->paths->height, per_leaf = self->shows_network ? height : 1;

  if (step == 0)
    return g_strdup (
        _ ("G starts from the code of the whole tree; an input of 0 takes it left, and a 1 right"));
  if (step == figure->n_steps)
    return g_strdup_printf (
        _ ("%u of %u sequences get their label. With the same weights, G realises %u of %u labellings"),
        (guint) esp_outcome_get_fact_number (outcome, "right"), self->paths->n_leaves,
        (guint) esp_outcome_get_fact_number (outcome, "realised"),
        (guint) esp_outcome_get_fact_number (outcome, "labellings"));

  const guint leaf = (step - 1) / per_leaf;
  if (step % per_leaf != 0)
    return g_strdup (esp_paths_get_turn (self->paths, leaf, (step - 1) % height)
                         ? _ ("g splits the code, and the input 1 keeps the right child’s")
                         : _ ("g splits the code, and the input 0 keeps the left child’s"));
  return g_strdup_printf (
      _ ("The sequence %s leads to leaf %u, and at its last element G reads the label %u"),
      get_sequence (outcome, leaf), leaf + 1, get_answer (self, self->paths->n_leaves - 1 + leaf));
}

static gboolean
is_leaf (const EspOutcome *outcome, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < esp_outcome_count_rows (outcome);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Walk *self = (const Walk *) figure;

  if (!is_leaf (self->plate.outcome, ref))
    return NULL;
  return g_strdup_printf (_ ("The sequence %s has the label %c. Click to change it."),
                          get_sequence (self->plate.outcome, ref.unit), self->paths->labels[ref.unit]);
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const Walk *self = (const Walk *) figure;

  if (is_leaf (self->plate.outcome, ref))
    *box = get_leaf_box (self, (guint) ref.unit);
  return is_leaf (self->plate.outcome, ref);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  return esp_plate_move_in_grid (from, step, ((const Walk *) figure)->paths->n_leaves, 0);
}

/* The network stands beside the tree, or below it on an upright page. */
static void
arrange (EspPlate *plate)
{
  Walk *self = (Walk *) plate;
  const guint height = self->paths->height, n_leaves = self->paths->n_leaves;
  const double margin =
                   MAX (esp_plate_measure_note (_ ("G answers")), esp_plate_measure_note (_ ("label"))) + 6,
               left = MAX (margin, esp_plate_measure_note (_ ("sequence")) + 6),
               width = plate->room.width - left;
  const gboolean below = self->shows_network && width - NETWORK_WIDTH < 22 * n_leaves
                         && plate->room.height > 1.75 * NETWORK_HEIGHT;
  const gboolean beside = self->shows_network && !below;
  const double rows = 2 * LEAF + (height + 0.6) * BIT + 28,
               tall = MIN (plate->room.height - below * NETWORK_HEIGHT, 340);

  self->pitch = CLAMP ((self->shows_network ? 320.0 : 600.0) / n_leaves, 22, 110);
  self->pitch = CLAMP ((width - beside * NETWORK_WIDTH) / n_leaves, 4, self->pitch);
  self->level = CLAMP ((tall - rows) / (height - 1), 10, 80);

  const EspBox tree = { -left, -10, left + n_leaves * self->pitch, (height - 1) * self->level + rows };
  const EspPoint at = below ? (EspPoint){ esp_box_centre (tree).x - NETWORK_WIDTH / 2, tree.height }
                            : (EspPoint){ n_leaves * self->pitch, 0 };
  self->network_place = (EspTransform){ 1, at };
  plate->figure.bounds =
      self->shows_network
          ? esp_box_union (tree, (EspBox){ at.x, at.y - 10, NETWORK_WIDTH, NETWORK_HEIGHT - 4 })
          : tree;
}

static const EspPlateKind kind = { { draw, NULL, caption, describe, NULL, locate, move, ESP_PLATE_METHODS },
                                   sizeof (Walk),
                                   arrange };

static EspFigure *
build (const EspOutcome *outcome, gboolean shows_network)
{
  const EspPaths *paths = (const EspPaths *) outcome;
  Walk *self =
      esp_plate_new (&kind, outcome, shows_network ? paths->n_leaves * paths->height + 1 : paths->n_leaves);

  self->paths = paths;
  self->shows_network = shows_network;
  return esp_plate_finish (&self->plate);
}

EspFigure *
esp_walk_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return build (outcome, FALSE);
}

EspFigure *
esp_walker_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  return build (outcome, TRUE);
}
