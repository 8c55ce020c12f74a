/* Draws the parts that the Lab's figures share. */
#include "scene/lab/plate.h"

gpointer
esp_plate_new (const EspFigureKind *kind, gsize size, const EspOutcome *outcome, guint n_steps)
{
  EspPlate *self = esp_figure_new (kind, size);

  self->outcome = esp_outcome_ref (outcome);
  self->figure.n_steps = n_steps;
  return self;
}

EspBox
esp_plate_set_tree (EspPlate *self, const EspTree *tree, const EspNodeMark *marks, guint fan_out, EspBox room,
                    double down)
{
  self->tree = esp_tree_figure_new_padded (tree, marks, fan_out,
                                           &(EspTreeStyle){ ESP_ORIENT_DOWN, .shows_nils = fan_out > 0 });
  self->tree->n_steps = self->figure.n_steps;
  self->tree_place = esp_transform_fit (self->tree->bounds, room, 1);
  self->tree_place.offset.y +=
      (down - 0.5) * (room.height - self->tree->bounds.height * self->tree_place.scale);
  return esp_transform_box (self->tree_place, self->tree->bounds);
}

EspBox
esp_plate_set_tree_beside (EspPlate *self, const EspTree *tree, const EspNodeMark *marks, EspBox room,
                           double across)
{
  EspBox box = esp_plate_set_tree (self, tree, marks, 0, room, 0.5);
  const double shift = (across - 0.5) * (room.width - box.width);

  self->tree_place.offset.x += shift;
  box.x += shift;
  return box;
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
}

char *
esp_plate_describe (const EspFigure *figure, EspRef ref)
{
  const EspPlate *self = (const EspPlate *) figure;

  return self->tree != NULL ? esp_figure_describe (self->tree, ref) : NULL;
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

  return self->tree != NULL ? self->tree->kind->move (self->tree, from, move) : from;
}

void
esp_plate_clear (EspFigure *figure)
{
  EspPlate *self = (EspPlate *) figure;

  esp_outcome_unref (self->outcome);
  g_clear_pointer (&self->tree, esp_figure_unref);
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

void
esp_chip_draw (const EspChip *self, EspScene *scene, const EspView *view, EspBox box)
{
  const EspPalette *palette = view->palette;
  const EspColor edge = self->color > 0 ? esp_palette_class (palette, self->color - 1) : palette->line;
  const EspColor fill = self->hollow      ? palette->paper
                        : self->color > 0 ? esp_color_mix (palette->paper, edge, 0.28)
                                          : palette->panel;
  const EspColor ink = self->hollow && self->color == 0 ? palette->muted : palette->ink;

  esp_scene_add_box (
      scene, box, 4,
      (EspInk){ esp_color_mix (palette->paper, fill, self->shown),
                self->lit ? palette->accent
                          : esp_color_mix (palette->grid, edge, self->shown * (self->hollow ? 0.6 : 1)),
                self->lit ? 2.2 : 1.1 });
  if (self->text != NULL && esp_view_shows_text (view))
    esp_scene_add_text_within (
        scene, self->text, esp_box_centre (box),
        (EspType){ ESP_TYPE_SIZE, esp_color_mix (palette->line, ink, self->shown), 0.5 }, box.width - 2);
}

double
esp_plate_add_note (EspScene *scene, const EspView *view, const char *text, EspPoint at, double align)
{
  return esp_scene_add_text (scene, text, at, (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted, align });
}

double
esp_plate_measure_note (const char *text)
{
  return esp_type_measure (text, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN);
}

double
esp_plate_add_heading (EspScene *scene, const EspView *view, const char *text, EspPoint at, double align)
{
  return esp_scene_add_text (scene, text, at,
                             (EspType){ ESP_TYPE_SIZE, view->palette->ink, align, ESP_FACE_BOLD });
}

double
esp_plate_measure_heading (const char *text)
{
  return esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_BOLD);
}

void
esp_plate_add_wire (EspScene *scene, EspPoint from, EspPoint to, gboolean level, EspInk ink)
{
  const EspPoint pull = { level ? 0.45 * (to.x - from.x) : 0, level ? 0 : 0.45 * (to.y - from.y) };
  const EspPoint curve[] = {
    from, { from.x + pull.x, from.y + pull.y }, { to.x - pull.x, to.y - pull.y }, to
  };

  esp_scene_add_path (scene, ESP_ITEM_CURVE, curve, 4, ink);
}
