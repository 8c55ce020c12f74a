/* Lists the boxes of a picture of a tree. */
#include "scene/tree/outline.h"

#include "base/text.h"
#include "scene/tree/words.h"

/* The side of the square whose area a pane is taken to have. */
#define USUAL_ROOM 520.0
#define MAX_WRAPPED 400
#define MAX_STRETCHED 3000

#define WIDE_SENTENCE 1100.0
#define WORD_PIXELS 11.5
#define LEAST_WORD_PIXELS 6.0
#define WORD_SCALE 0.42

static void
add_nils (GArray *occupants, guint node, guint first, guint end)
{
  for (guint slot = first; slot < end; slot++)
    g_array_append_vals (occupants, &(EspOccupant){ node, slot }, 1);
}

static GArray *
list_occupants (EspOutline *self, const EspTree *tree, guint fan_out, guint max_depth)
{
  GArray *occupants = g_array_sized_new (FALSE, FALSE, sizeof (EspOccupant), tree->n_nodes);
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  guint depth = 0;

  while (esp_walk_next (&walk))
    {
      const EspNode *node = &tree->nodes[walk.node];

      depth += walk.entering;
      if (walk.entering && depth <= max_depth && fan_out > 0)
        add_nils (occupants, node->parent, node->slot - walk.nils_before, node->slot);
      if (walk.entering)
        continue;
      if (depth <= max_depth)
        {
          const gboolean collapsed = depth == max_depth && node->size > 1;

          if (!collapsed && fan_out > 1)
            add_nils (occupants, walk.node, esp_tree_get_arity (tree, walk.node), fan_out);
          for (guint i = collapsed ? walk.node + 1 - node->size : walk.node; i <= walk.node; i++)
            self->place_of[i] = occupants->len;
          g_array_append_vals (occupants, &(EspOccupant){ walk.node, ESP_NONE, collapsed }, 1);
        }
      depth--;
    }
  return occupants;
}

static gboolean
has_only_leaf_labels (const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].size > 1 && (*esp_tree_get_symbol (tree, i) != 0 || tree->nodes[i].n_values > 0))
      return FALSE;
  return tree->n_nodes > 1;
}

void
esp_outline_init (EspOutline *self, const EspTree *tree, guint fan_out, guint max_depth)
{
  self->place_of = g_new (guint, tree->n_nodes);

  GArray *occupants = list_occupants (self, tree, fan_out, max_depth > 0 ? max_depth : G_MAXUINT);
  self->count = occupants->len;
  self->occupants = (EspOccupant *) g_array_free (occupants, FALSE);
  self->places = g_new0 (EspPlace, self->count);
  self->style.aligns_leaves = fan_out <= 1 && has_only_leaf_labels (tree);
  for (guint i = 0; i < self->count; i++)
    {
      const EspOccupant *occupant = &self->occupants[i];
      const guint parent = occupant->nil != ESP_NONE ? occupant->node : tree->nodes[occupant->node].parent;

      self->places[i].parent = parent != ESP_NONE ? self->place_of[parent] : ESP_NONE;
    }
}

void
esp_outline_clear (EspOutline *self)
{
  g_free (self->places);
  g_free (self->occupants);
  g_free (self->place_of);
}

gboolean
esp_outline_has (const EspOutline *self, EspRef ref)
{
  return esp_ref_is_at_node (ref, ref.node) && ref.node <= self->occupants[self->count - 1].node;
}

EspRef
esp_outline_move (const EspOutline *self, EspRef from, EspMove move)
{
  guint at = esp_outline_has (self, from) ? self->place_of[from.node] : ESP_NONE;

  for (guint i = 0; at != ESP_NONE && from.kind == ESP_REF_NIL && i < self->place_of[from.node]; i++)
    if (self->occupants[i].node == from.node && self->occupants[i].nil == from.unit)
      at = i;

  const EspOccupant *to =
      &self->occupants[at != ESP_NONE ? esp_layout_move (self->places, at, move, self->style.direction)
                                      : self->count - 1];
  return to->nil != ESP_NONE ? (EspRef){ ESP_REF_NIL, to->node, .unit = to->nil }
                             : (EspRef){ ESP_REF_NODE, to->node };
}

void
esp_outline_draw_hidden (const EspOutline *self, EspScene *scene, const EspPalette *palette, EspBox box,
                         guint n_nodes)
{
  const gboolean across = self->style.direction == ESP_ROOT_ON_LEFT;
  const EspPoint corners[] = { esp_box_at (box, across ? 0 : 0.5, across ? 0.5 : 0), esp_box_at (box, 1, 1),
                               esp_box_at (box, across, !across) };

  esp_scene_add_path (scene, ESP_ITEM_POLYGON, corners, 3, (EspInk){ palette->panel, palette->line, 1 });
  esp_scene_add_text_within (scene, esp_numeral_exact (n_nodes).text,
                             esp_box_at (box, across ? 0.68 : 0.5, across ? 0.5 : 0.72),
                             (EspType){ 9, palette->muted, 0.5 }, 0.7 * box.width);
}

static gboolean
is_chain (const EspOutline *self)
{
  for (guint i = 0; i + 1 < self->count; i++)
    if (self->places[i].parent != i + 1)
      return FALSE;
  return TRUE;
}

static EspBox
break_lines (EspOutline *self, guint per_line, double line_gap)
{
  EspBox all = { 0 };
  EspPoint at = { 0 };

  for (guint i = 0; i < self->count; i++)
    {
      EspPlace *place = &self->places[i];

      if (i > 0 && i % per_line == 0)
        at = (EspPoint){ 0, all.height + line_gap };
      place->box = (EspBox){ at.x, at.y, place->box.width, place->box.height };
      place->extent = all = esp_box_union (all, place->box);
      if (i > 0)
        place[-1].extent = all;
      at.x += place->box.width + self->style.level_gap;
    }
  return all;
}

/* The longest lines that need not be shrunk much; else those that are shrunk least. h needs room after them.
 */
static EspBox
wrap (EspOutline *self, EspBox room, double line_gap)
{
  guint best = self->count;
  double best_scale = 0;

  for (guint n_lines = 1; n_lines * n_lines <= 2 * self->count; n_lines++)
    {
      const guint per_line = (self->count + n_lines - 1) / n_lines;
      const EspBox lines = break_lines (self, per_line, line_gap);
      const double scale =
          esp_transform_fit (
              (EspBox){ 0, 0, lines.width + 2 * self->places->box.width + 40, lines.height + 40 }, room, 0.9)
              .scale;

      best = scale > best_scale ? per_line : best;
      best_scale = MAX (best_scale, scale);
    }

  const EspBox all = break_lines (self, best, line_gap);
  return best < self->count ? (EspBox){ -18, 0, all.width + 36, all.height } : all;
}

EspBox
esp_outline_arrange (EspOutline *self, double aspect, double line_gap)
{
  const double root = sqrt (aspect > 0 ? aspect : 1.5);
  const EspBox all = esp_layout_arrange (self->places, self->count, &self->style);
  const double spare = 0.6 * all.width / (root * root) - all.height;

  if (self->style.direction == ESP_ROOT_ON_RIGHT && self->count <= MAX_WRAPPED && is_chain (self))
    return wrap (self, (EspBox){ 0, 0, USUAL_ROOM * root, USUAL_ROOM / root }, line_gap);
  if (self->style.direction != ESP_ROOT_ON_TOP || self->count > MAX_STRETCHED || all.width < WIDE_SENTENCE
      || spare <= 0)
    return all;
  self->style.level_gap += (self->places->box.height + self->style.level_gap) * MIN (spare / all.height, 1);
  return esp_layout_arrange (self->places, self->count, &self->style);
}

double
esp_outline_get_word_room (const EspOutline *self)
{
  const double width = self->places[self->count - 1].extent.width;

  return self->style.aligns_leaves && self->style.direction == ESP_ROOT_ON_TOP && width > WIDE_SENTENCE
             ? MIN (0.13 * width, 6 * self->places->box.width)
             : 0;
}

static double
word_size (const EspOutline *self, double scale)
{
  return MIN (WORD_PIXELS / scale, 0.8 * self->places->box.width);
}

gboolean
esp_outline_shows_words (const EspOutline *self, double scale)
{
  return esp_outline_get_word_room (self) > 0 && scale < WORD_SCALE
         && word_size (self, scale) * scale >= LEAST_WORD_PIXELS;
}

void
esp_outline_draw_words (const EspOutline *self, const EspTree *tree, EspScene *scene, const EspView *view)
{
  const EspBox all = self->places[self->count - 1].extent;
  const double room = esp_outline_get_word_room (self), size = word_size (self, view->scale);

  esp_scene_set_group (scene, "words");
  for (guint i = 0; esp_outline_shows_words (self, view->scale) && i < self->count; i++)
    {
      const EspBox box = { self->places[i].box.x, all.y + all.height, self->places[i].box.width, room };
      g_autofree char *word = self->places[i].size == 1 && esp_box_meets (box, view->visible)
                                  ? esp_words_for_label (tree, self->occupants[i].node)
                                  : NULL;

      if (word != NULL)
        esp_scene_add_text_within (scene, word, (EspPoint){ box.x + box.width / 2, box.y + 0.2 * size },
                                   (EspType){ size, view->palette->ink, 1, .upward = TRUE },
                                   room - 0.2 * size);
    }
}
