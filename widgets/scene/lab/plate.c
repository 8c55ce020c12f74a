/* Lays the Lab's figures out for their room, and sets a tree into what they leave of it. */
#include "scene/lab/plate.h"

#include <glib/gi18n.h>
#include <string.h>

#define GAP 12.0
#define USUAL_WIDTH 900.0
#define ENDLESS 1e5

/* A room is taken to be at least this large. The camera moves over a figure in a smaller one. */
#define LEAST_WIDTH 240.0
#define LEAST_HEIGHT 150.0

/* A page of a given width may be this many times as high. */
#define UPRIGHT_PAGE 1.6

/* The tree's share of the height, where the rest of the figure could fill all of it. */
#define TREE_SHARE 0.33
#define LEAST_TREE_SIDE 56.0

static const EspPlateKind *
get_kind (const EspPlate *self)
{
  return (const EspPlateKind *) self->figure.kind;
}

gpointer
esp_plate_new (const EspPlateKind *kind, const EspOutcome *outcome, guint n_steps)
{
  EspPlate *self = esp_figure_new (&kind->figure, kind->size);

  self->outcome = outcome != NULL ? esp_outcome_ref (outcome) : NULL;
  self->figure.n_steps = n_steps;
  return self;
}

void
esp_plate_set_tree (EspPlate *self, const EspTree *tree, const EspNodeMark *marks, guint fan_out)
{
  for (guint bare = fan_out == 0; bare < 2; bare++)
    self->trees[bare] =
        esp_tree_figure_new_padded (tree, marks, fan_out, self->figure.n_steps,
                                    &(EspTreeStyle){ .shows_nils = !bare, .look = ESP_LOOK_TERM });
}

static EspFigure *
arrange (EspPlate *self, const EspRoom *room)
{
  const double width = room->width > 0 ? MAX (room->width, LEAST_WIDTH) : USUAL_WIDTH;

  if (room->full_detail || (room->width <= 0 && room->height <= 0))
    self->room = (EspRoom){ USUAL_WIDTH, ENDLESS, .full_detail = TRUE };
  else
    self->room = (EspRoom){ width, room->height > 0 ? MAX (room->height, LEAST_HEIGHT) : UPRIGHT_PAGE * width,
                            room->must_fit };
  get_kind (self)->arrange (self);
  return &self->figure;
}

EspFigure *
esp_plate_finish (EspPlate *self)
{
  return arrange (self, &(EspRoom){ 0 });
}

EspFigure *
esp_plate_fit (const EspFigure *figure, const EspRoom *room)
{
  const EspPlate *before = (const EspPlate *) figure;
  EspPlate *self = esp_figure_new (figure->kind, get_kind (before)->size);

  /* Another thread may be counting references in the EspFigure, so that is not copied. */
  memcpy ((char *) self + sizeof *figure, (const char *) before + sizeof *figure,
          get_kind (before)->size - sizeof *figure);
  self->figure.n_steps = figure->n_steps;
  self->origin = esp_figure_ref (before->origin != NULL ? before->origin : figure);
  self->layout = self->tree = NULL;
  return arrange (self, room);
}

guint
esp_plate_count_lines (const EspPlate *self, guint n_lines, double line_height, double rest)
{
  const double height = (self->trees[1] != NULL ? 1 - TREE_SHARE : 1) * self->room.height;

  if (!self->room.must_fit || n_lines * line_height + rest <= self->room.height)
    return n_lines;
  return (guint) MAX ((height - rest - ESP_PLATE_NOTE) / line_height, 1);
}

void
esp_plate_add_rest (EspScene *scene, const EspView *view, guint count, EspPoint at, double align)
{
  g_autofree char *text = g_strdup_printf (_ ("and %u more"), count);

  if (count > 0)
    esp_plate_add_note (scene, view, text, at, align);
}

/* What @body leaves of the room, above it or to its left. */
static EspBox
find_space (const EspPlate *self, EspBox body, gboolean beside)
{
  const EspPoint centre = esp_box_centre (body);
  const double width = self->room.width - (beside ? body.width + GAP : 0);
  const double height = beside ? self->room.height
                        : body.height > self->room.height
                            ? (self->room.must_fit ? 0 : TREE_SHARE * self->room.height)
                            : self->room.height - body.height - GAP;

  return beside ? (EspBox){ body.x - GAP - width, centre.y - height / 2, width, height }
                : (EspBox){ centre.x - width / 2, body.y - GAP - height, width, height };
}

/* Lays @tree out, and sets it against the side of @space that faces the body. Returns: how much it had to be
 * shrunk; 0 if the space is too small for any tree. */
static double
place_tree (EspPlate *self, const EspFigure *tree, EspBox space, gboolean beside, EspRoom room)
{
  g_clear_pointer (&self->tree, esp_figure_unref);
  if (tree == NULL || (!room.full_detail && MIN (space.width, space.height) < LEAST_TREE_SIDE))
    return 0;
  room.width = room.full_detail ? 0 : space.width;
  room.height = room.full_detail ? 0 : space.height;
  self->tree = esp_figure_fit (tree, &room);

  /* A shrunk tree has a note above it. */
  const EspBox bounds = self->tree->bounds;
  const double scale = room.full_detail || (bounds.width <= space.width && bounds.height <= space.height)
                           ? 1
                           : MIN (space.width / bounds.width,
                                  (space.height - (beside ? 2 : 1) * ESP_PLATE_NOTE) / bounds.height);
  const EspPoint from = esp_box_at (bounds, beside ? 1 : 0.5, beside ? 0.5 : 1),
                 to = esp_box_at (space, beside ? 1 : 0.5, beside ? 0.5 : 1);
  self->tree_place = (EspTransform){ scale, { to.x - scale * from.x, to.y - scale * from.y } };
  return scale;
}

static void
fit_tree (EspPlate *self, EspBox body, gboolean prefers_beside)
{
  const EspRoom down = { .full_detail = self->room.full_detail, .orientation = ESP_ORIENT_DOWN };
  const gboolean sides[] = { prefers_beside, !prefers_beside };
  const EspBox spaces[] = { find_space (self, body, sides[0]), find_space (self, body, sides[1]) };
  double scales[2] = { 0 };

  for (guint bare = 0; bare < 2; bare++)
    for (guint i = 0; i < 2; i++)
      if ((scales[i] = place_tree (self, self->trees[bare], spaces[i], sides[i], down)) == 1)
        return;
  for (guint i = 0; i < 2; i++)
    if (place_tree (self, self->trees[1], spaces[i], sides[i], (EspRoom){ 0 }) == 1)
      return;

  const guint best = scales[1] > scales[0];
  if (!self->room.must_fit
      || place_tree (self, self->trees[1], spaces[best], sides[best], (EspRoom){ .must_fit = TRUE }) < 1)
    place_tree (self, self->trees[1], spaces[best], sides[best], down);
}

static const char *
get_hint (void)
{
  return _ ("zoom in for labels");
}

/* It has no size unless the user can zoom in on a tree that is shrunk. */
static EspBox
get_hint_box (const EspPlate *self)
{
  const EspBox tree = esp_transform_box (self->tree_place, self->tree->bounds);
  const double width = esp_plate_measure_note (get_hint ());

  if (self->tree_place.scale == 1 || self->room.must_fit || width > tree.width)
    return (EspBox){ tree.x, tree.y };
  return (EspBox){ tree.x + (tree.width - width) / 2, tree.y - ESP_PLATE_NOTE, width, ESP_PLATE_NOTE };
}

void
esp_plate_frame (EspPlate *self, EspBox body, gboolean beside)
{
  self->figure.bounds = body;
  if (self->trees[1] != NULL)
    fit_tree (self, body, beside);
  if (self->tree == NULL)
    return;
  self->figure.n_collapsed = self->tree->n_collapsed;
  self->figure.bounds = esp_box_union (body, esp_transform_box (self->tree_place, self->tree->bounds));
  if (get_hint_box (self).width > 0)
    self->figure.bounds = esp_box_union (self->figure.bounds, get_hint_box (self));
}

void
esp_plate_draw_tree (const EspPlate *self, EspScene *scene, const EspView *view)
{
  if (self->tree == NULL)
    return;

  EspView inner = *view;
  inner.scale *= self->tree_place.scale;
  inner.visible = esp_transform_box (esp_transform_invert (self->tree_place), view->visible);

  g_autoptr (EspScene) drawn = esp_figure_draw (self->tree, &inner);
  esp_scene_append (scene, drawn, self->tree_place);
  if (get_hint_box (self).width > 0 && isinf (esp_scene_get_smallest_text (drawn)))
    esp_plate_add_note (scene, view, get_hint (), esp_box_centre (get_hint_box (self)), 0.5);
}

char *
esp_plate_describe (const EspFigure *figure, EspRef ref)
{
  const EspPlate *self = (const EspPlate *) figure;

  return self->trees[1] != NULL ? esp_figure_describe (self->trees[self->trees[0] == NULL], ref) : NULL;
}

gboolean
esp_plate_locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const EspPlate *self = (const EspPlate *) figure;

  if (self->tree == NULL || !self->tree->kind->locate (self->tree, ref, box))
    return FALSE;
  *box = esp_transform_box (self->tree_place, *box);
  return TRUE;
}

EspRef
esp_plate_move (const EspFigure *figure, EspRef from, EspMove move)
{
  const EspPlate *self = (const EspPlate *) figure;
  const EspFigure *tree = self->tree != NULL ? self->tree : self->trees[1];

  return tree != NULL ? tree->kind->move (tree, from, move) : from;
}

void
esp_plate_clear (EspFigure *figure)
{
  EspPlate *self = (EspPlate *) figure;

  g_free (self->layout);
  g_clear_pointer (&self->tree, esp_figure_unref);
  if (self->origin != NULL)
    {
      esp_figure_unref (self->origin);
      return;
    }
  g_clear_pointer (&self->trees[0], esp_figure_unref);
  g_clear_pointer (&self->trees[1], esp_figure_unref);
  if (get_kind (self)->release != NULL)
    get_kind (self)->release (self);
  g_clear_pointer (&self->outcome, esp_outcome_unref);
}

guint *
esp_list_preorder (const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  guint *nodes = g_new0 (guint, tree->n_nodes);

  for (guint count = 0; esp_walk_next (&walk);)
    if (walk.entering)
      nodes[count++] = walk.node;
  return nodes;
}

EspRef
esp_plate_move_in_grid (EspRef from, EspMove move, guint count, guint columns)
{
  EspRef to = from;

  if (from.kind != ESP_REF_ITEM || from.unit >= count)
    return (EspRef){ ESP_REF_ITEM };
  to.unit += (move == ESP_MOVE_RIGHT) - (move == ESP_MOVE_LEFT)
             + (gssize) columns * ((move == ESP_MOVE_DOWN) - (move == ESP_MOVE_UP));
  return to.unit < count ? to : from;
}

guint *
esp_list_decoding_steps (const EspTree *tree, EspNodeMark *marks)
{
  guint *order = g_renew (guint, esp_list_preorder (tree), tree->n_nodes + 1);

  for (guint step = 0; step < tree->n_nodes; step++)
    marks[order[step]].step = step + 1;
  order[tree->n_nodes] = esp_tree_root (tree);
  return order;
}

EspNodeMark *
esp_marks_new_colored (const EspTree *tree)
{
  g_autofree guint *order = esp_list_preorder (tree);
  EspNodeMark *marks = g_new0 (EspNodeMark, tree->n_nodes);

  /* The last class is grey, like a nil. */
  for (guint i = 0; i < tree->n_nodes; i++)
    marks[order[i]].color = 1 + i % (ESP_N_CLASS_COLORS - 1);
  return marks;
}
