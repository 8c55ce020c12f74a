/* A tree cut into chains, the numbers that hold them, and how g deals the numbers out to the two children. */
#include <glib/gi18n.h>
#include <string.h>

#include "lab/constructions/few-leaves.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"
#include "scene/tree/words.h"

#define COUNT_WIDTH 15.0
#define MAX_CELLS 8
#define BLOCK_GAP 46.0

/* There is a step for each node, and a last one that shows the root's again. */
typedef struct
{
  EspPlate plate;
  const EspFewLeaves *bench;
  EspNodeMark *marks;
  guint *order;
  guint longest; /* of the chains */
  double label_width;

  guint n_cells, n_rows; /* the most that a code shows */
  double row, block_width;
} Chains;

/* Number @index in the code of @top, with the digits that g has given it. */
static void
draw_number (const Chains *self, EspScene *scene, const EspView *view, guint top, guint index, EspPoint at,
             gboolean is_input)
{
  const EspFewLeaves *bench = self->bench;
  const guint chain = bench->links[top].chain + index, width = bench->net->n_digits;
  const double height = 0.85 * self->row;
  guint nodes[MAX_CELLS], length = 0;

  for (guint node = top + 1; node-- > top + 1 - bench->tree.nodes[top].size;)
    if (bench->links[node].chain == chain && length++ < self->n_cells)
      nodes[length - 1] = node;

  g_autofree char *text = esp_real_to_places (bench->codes->at[top * bench->net->n_chains + index],
                                              (gsize) MAX (length, 1) * (width + 1));
  const char *digits = strchr (text, '.') + 1;
  esp_scene_add_text (scene, length > 0 ? "0." : "0", at,
                      (EspType){ 15, length > 0 ? view->palette->ink : view->palette->muted });
  at.x += 17;
  for (guint i = 0; i < MIN (length, self->n_cells); i++, digits += width + 1)
    {
      const EspRef ref = { ESP_REF_NODE, nodes[i] };
      const gboolean lit = esp_view_points_at (view, ref) || (is_input && nodes[i] == top);
      const EspBox label = { at.x, at.y - height / 2, self->label_width, height },
                   count = { at.x + self->label_width, at.y - height / 2, COUNT_WIDTH, height };
      g_autofree char *number = g_strndup (digits, width);

      esp_chip_draw (&(EspChip){ number, self->marks[nodes[i]].color, 1, FALSE, lit }, scene, view, label);
      esp_chip_draw (
          &(EspChip){ (const char[]){ digits[width], '\0' }, self->marks[nodes[i]].color, 1, TRUE, lit },
          scene, view, count);
      esp_scene_add_hit (scene, esp_box_union (label, count), ref);
      at.x += self->label_width + COUNT_WIDTH + 4;
    }
  if (length > self->n_cells)
    esp_scene_add_text (scene, "…", at, (EspType){ 15, view->palette->muted });
}

/* @top: ESP_NONE for nil, whose numbers are all 0. */
static void
draw_code (const Chains *self, EspScene *scene, const EspView *view, guint top, EspBox box, gboolean is_input)
{
  for (guint index = 0; index < self->n_rows; index++)
    {
      const EspPoint at = { box.x + 8, box.y + 3 + (index + 0.5) * self->row };

      if (index + 1 == self->n_rows && self->n_rows < self->bench->net->n_chains)
        esp_plate_add_rest (scene, view, self->bench->net->n_chains - index, at, 0);
      else if (top != ESP_NONE)
        draw_number (self, scene, view, top, index, at, is_input);
      else
        esp_scene_add_text (scene, "0", at, (EspType){ 15, view->palette->muted });
    }
}

static void
draw_frame (EspScene *scene, const EspView *view, EspBox box, const char *title, gboolean title_above)
{
  esp_scene_add_box (scene, box, 7, (EspInk){ view->palette->panel, view->palette->grid, 1 });
  esp_plate_add_note (scene, view, title,
                      (EspPoint){ box.x + box.width / 2, title_above ? box.y - 10 : box.y + box.height + 11 },
                      0.5);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Chains *self = (const Chains *) figure;
  const guint step = esp_view_get_step (view, figure->n_steps), node = self->order[step];
  const double width = self->block_width, height = self->n_rows * self->row + 6;
  const EspBox code = { width / 2 + 8, 0, width, height };
  const EspPoint g = { width + 8, height + BLOCK_GAP / 2 + 6 };

  esp_plate_draw_tree (&self->plate, scene, view);
  esp_scene_set_group (scene, "codes");
  draw_frame (scene, view, code, _ ("a number for each chain"), TRUE);
  draw_code (self, scene, view, node, code, TRUE);
  esp_scene_add_line (scene, esp_box_at (code, 0.5, 1), g, (EspInk){ 0, view->palette->muted, 1.3 });
  for (guint side = 0; side < 2; side++)
    {
      const EspBox box = { side * (width + 16), height + BLOCK_GAP + 16, width, height };

      esp_scene_add_arrow (scene, g, esp_box_at (box, 0.5, 0), (EspInk){ 0, view->palette->muted, 1.3 });
      draw_frame (scene, view, box,
                  side == 0 ? _ ("left child: the first c numbers") : _ ("right child: the others"), FALSE);
      if (esp_view_get_progress (view, step) > 0.5)
        draw_code (self, scene, view, esp_tree_get_child (&self->bench->tree, node, side), box, FALSE);
    }
  esp_scene_add_disc (scene, g, 14, (EspInk){ view->palette->panel, view->palette->muted, 1.3 });
  esp_scene_add_text (scene, "g", (EspPoint){ g.x, g.y - 2 },
                      (EspType){ 15, view->palette->ink, 0.5, ESP_FACE_ITALIC });
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  double x = 0;

  for (guint hollow = 0; hollow < 2; hollow++)
    {
      esp_chip_draw (&(EspChip){ NULL, 1, 1, (gboolean) hollow }, scene, view, (EspBox){ x, -7, 12, 14 });
      x += 18;
      esp_legend_add_text (scene, view->palette, &x,
                           hollow ? _ ("c, the leaves under its left child")
                                  : _ ("the number of a node’s label"));
    }
}

char *
esp_few_leaves_caption (const EspOutcome *outcome, guint step, guint node)
{
  const EspFewLeaves *bench = (const EspFewLeaves *) outcome;
  g_autofree char *name = esp_words_for_node (&bench->tree, node);

  if (step == 0)
    return g_strdup (_ ("Going left wherever possible cuts the tree into one chain for each leaf, and each "
                        "chain fills one number"));
  if (step <= bench->tree.n_nodes)
    return g_strdup_printf (
        _ ("g takes %s and c = %u off the first number, and gives the first c numbers to the left child"),
        name, bench->links[node].n_left_leaves);
  return g_strdup_printf (
      _ ("The same %u neurons decode trees of any height with up to %u leaves; this is the root’s step"),
      esp_circuit_count_neurons (bench->net->g), bench->net->n_chains);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Chains *self = (const Chains *) figure;

  return esp_few_leaves_caption (self->plate.outcome, step, self->order[MAX (step, 1) - 1]);
}

static void
release (EspPlate *plate)
{
  g_free (((Chains *) plate)->marks);
  g_free (((Chains *) plate)->order);
}

static void
arrange (EspPlate *plate)
{
  Chains *self = (Chains *) plate;
  const guint n_chains = self->bench->net->n_chains;
  const double cell = self->label_width + COUNT_WIDTH + 4, around = BLOCK_GAP + 68;
  const double least = esp_plate_measure_note (_ ("left child: the first c numbers")) + 10;

  /* In a wide room, a quarter is kept for the tree. */
  const double width = (plate->room.width > plate->room.height ? 0.75 : 1) * plate->room.width / 2 - 10;
  self->n_cells = (guint) CLAMP ((width - 46) / cell, 1, MIN (self->longest, MAX_CELLS));
  self->block_width = MAX (32 + self->n_cells * cell + 14 * (self->longest > self->n_cells), least);
  self->row = CLAMP ((plate->room.height - around) / 2 / n_chains, 18, 29);
  self->n_rows = plate->room.must_fit
                     ? (guint) MIN (MAX ((plate->room.height - around) / 2 / self->row + 1e-6, 2), n_chains)
                     : n_chains;
  esp_plate_frame (
      plate, (EspBox){ -2, -20, 2 * self->block_width + 20, 2 * self->n_rows * self->row + around }, TRUE);
}

static const EspPlateKind kind = { { draw, draw_legend, caption, esp_plate_describe, NULL, esp_plate_locate,
                                     esp_plate_move, ESP_PLATE_METHODS },
                                   sizeof (Chains),
                                   arrange,
                                   release };

EspFigure *
esp_chains_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspFewLeaves *bench = (const EspFewLeaves *) outcome;
  Chains *self = esp_plate_new (&kind, outcome, bench->tree.n_nodes + 1);

  self->bench = bench;
  self->marks = g_new0 (EspNodeMark, bench->tree.n_nodes);
  for (guint node = 0; node < bench->tree.n_nodes; node++)
    {
      self->marks[node].color = 1 + bench->links[node].chain;
      self->longest = MAX (self->longest, bench->links[node].place + 1);
    }
  self->order = esp_list_decoding_steps (&bench->tree, self->marks);
  self->label_width = 10 + 9 * bench->net->n_digits;
  esp_plate_set_tree (&self->plate, &bench->tree, self->marks, 0);
  return esp_plate_finish (&self->plate);
}
