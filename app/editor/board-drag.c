/* Moving a subtree by dragging. Dropped onto or below a node, it becomes that node's last child; beside a
 * node, its sibling. In a parse without labels, it is bracketed together with that node instead. */
#include "appearance.h"
#include "editor/board-private.h"
#include "scene/tree/words.h"
#include "tree/reshape.h"

#define THRESHOLD 6.0 /* pixels */
#define REACH 46.0    /* in the figure's units */

static double
distance_to (EspBox box, EspPoint point)
{
  return hypot (point.x - CLAMP (point.x, box.x, box.x + box.width),
                point.y - CLAMP (point.y, box.y, box.y + box.height));
}

static guint
find_nearest (EspBoard *self, EspPoint point)
{
  guint nearest = ESP_NONE;
  double least = REACH;

  for (guint node = 0; node < self->tree.n_nodes; node++)
    {
      const double distance = distance_to (esp_board_locate (self, node), point);

      if (distance < least)
        {
          least = distance;
          nearest = node;
        }
    }
  return nearest;
}

static gboolean
regroups (const EspBoard *self)
{
  return self->likes_pairs && self->dataset->fan_out == 2 && !esp_dataset_has_inner_labels (self->dataset);
}

static void
drop (EspBoard *self, guint node, EspSlot landing)
{
  g_autoptr (GError) error = NULL;

  if (!regroups (self))
    {
      esp_board_move (self, node, landing);
      return;
    }

  EspDataset *edited = esp_edit_regroup (&self->tree, node, landing.parent, &node, &error);
  esp_board_commit (self, edited, node, error);
}

static EspSlot
find_landing (EspBoard *self, EspPoint point)
{
  const EspNode *nodes = self->tree.nodes;
  const EspRef under = esp_canvas_pick (self->canvas, point);
  const guint dragged = self->drag.node,
              node = under.kind == ESP_REF_NIL ? under.node : find_nearest (self, point);

  if (node == ESP_NONE || (node <= dragged && dragged - node < nodes[dragged].size))
    return (EspSlot){ ESP_NONE };
  if (regroups (self))
    return (EspSlot){ node };
  if (under.kind == ESP_REF_NIL)
    return (EspSlot){ node, (guint) under.unit };

  const EspBox box = esp_box_grow (esp_board_locate (self, node), 3);
  if (esp_box_holds (box, point) || point.y > box.y + box.height + 4 || nodes[node].parent == ESP_NONE)
    return (EspSlot){ node, esp_tree_get_arity (&self->tree, node) };
  return (EspSlot){ nodes[node].parent, nodes[node].slot + (point.x > esp_box_centre (box).x) };
}

static gboolean
on_drag (EspBoard *self, EspDragPhase phase, const EspPoint *point)
{
  EspBoardDrag *drag = &self->drag;

  if (phase == ESP_DRAG_BEGIN)
    {
      const EspRef under = esp_canvas_pick (self->canvas, *point);
      const gboolean movable = under.kind == ESP_REF_NODE && under.node != esp_tree_root (&self->tree);

      *drag = (EspBoardDrag){ movable ? under.node : ESP_NONE, *point };
      return movable;
    }
  if (drag->node == ESP_NONE)
    return TRUE;

  drag->at = *point;
  drag->moving |= hypot (point->x - drag->start.x, point->y - drag->start.y)
                      * esp_canvas_get_transform (self->canvas).scale
                  > THRESHOLD;
  drag->landing = drag->moving ? find_landing (self, *point) : (EspSlot){ ESP_NONE };
  if (phase == ESP_DRAG_END)
    {
      const EspBoardDrag ended = *drag;

      *drag = (EspBoardDrag){ ESP_NONE };
      if (ended.landing.parent != ESP_NONE)
        drop (self, ended.node, ended.landing);
    }
  esp_canvas_redraw (self->canvas);
  return TRUE;
}

/* Fades the subtree at its old place, and draws its term at the pointer, linked to the node that would become
 * its parent. */
static void
on_decorate (EspBoard *self, EspScene *scene)
{
  const EspBoardDrag *drag = &self->drag;
  const EspPalette *palette = esp_appearance_get_palette ();

  if (!drag->moving)
    return;
  for (guint i = 0; i < MIN (self->tree.nodes[drag->node].size, 1000); i++)
    esp_scene_add_box (scene, esp_box_grow (esp_board_locate (self, drag->node - i), 5), 14,
                       (EspInk){ esp_color_fade (palette->paper, 0.72) });

  g_autofree char *term = esp_words_for_subtree (&self->tree, drag->node);
  g_autofree char *text = esp_type_shorten (term, ESP_TYPE_SIZE, ESP_FACE_PLAIN, 110);
  const EspBox ghost =
      esp_box_around (drag->at, MAX (esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN) + 14, 22), 22);
  const EspColor color = drag->landing.parent != ESP_NONE ? palette->accent : palette->line;
  if (drag->landing.parent != ESP_NONE)
    {
      const EspBox parent = esp_box_grow (esp_board_locate (self, drag->landing.parent), 3.5);

      esp_scene_add_box (scene, parent, parent.height / 2, (EspInk){ 0, color, 2 });
      esp_scene_add_line (scene, esp_box_at (parent, 0.5, 1), drag->at, (EspInk){ 0, color, 1.6, TRUE });
    }
  esp_scene_add_box (
      scene, ghost, 11,
      (EspInk){ esp_color_fade (esp_color_mix (palette->paper, color, 0.15), 0.9), color, 1.4 });
  esp_scene_add_text (scene, text, drag->at, (EspType){ ESP_TYPE_SIZE, palette->ink, 0.5 });
}

void
esp_board_connect_drag (EspBoard *self)
{
  self->drag.node = ESP_NONE;
  g_object_connect (self->canvas, "swapped-signal::drag", on_drag, self, "swapped-signal::decorate",
                    on_decorate, self, NULL);
}
