/* Chooses the level of detail of the Unfolded view, and places its copies, h and the key. */
#include "scene/network/key.h"
#include "scene/network/unfolded-private.h"
#include "scene/tree/tree-figure.h"

#define SMALL_HEAD_HEIGHT 24.0
#define SMALL_HEAD_WIDTH 180.0
#define KEY_GAP 18.0
#define SHORT_LABEL 3

/* Below a cell hang its nils, and in a sequence the arrows pass there. */
double
esp_unfolded_get_room_below (const EspTrace *trace, guint node)
{
  guint n_children = 0;

  if (trace->net->any_fan_out)
    return 0;
  for (guint child = esp_tree_last_child (&trace->tree, node); child != ESP_NONE;
       child = esp_tree_previous_sibling (&trace->tree, child))
    n_children++;
  return n_children < esp_trace_count_places (trace, node) || esp_trace_is_sequence (trace) ? ESP_NIL_HEIGHT
                                                                                            : 0;
}

static EspPoint
measure (gconstpointer data, guint node, guint level)
{
  const EspUnfolded *self = data;
  EspCell cell = { self->trace, node };

  if (self->first_level + level != ESP_COPY_LARGE)
    return esp_copy_measure (&self->trace->tree, node, self->first_level + level);
  esp_cell_measure (&cell);
  return (EspPoint){ cell.box.width, cell.box.height + esp_unfolded_get_room_below (self->trace, node) };
}

double
esp_unfolded_measure_small_head (const EspTrace *trace)
{
  return 38 + esp_cell_measure_answer (trace, 14);
}

/* The inside of a cell with gates, bindings or a sum of children cannot be read at a glance; the Cell view
 * shows that. A tensor product's cells are kept since their growth is the point, if the labels fit above
 * them. */
static gboolean
has_simple_cells (const EspTrace *trace)
{
  const EspNet *net = trace->net;

  for (guint node = 0; net->codes_grow && node < trace->tree.n_nodes; node++)
    if (trace->tree.nodes[node].n_values > 0
        || g_utf8_strlen (esp_tree_get_symbol (&trace->tree, node), -1) > SHORT_LABEL)
      return FALSE;
  return net->codes_grow || (esp_net_get_bank (net, net->code_bank)->n_wires > 0 && !net->any_fan_out);
}

static void
arrange (EspUnfolded *self, const EspRoom *room)
{
  const EspTrace *trace = self->trace;
  const gboolean has_head = trace->net->schema.target->has_head,
                 is_sequence = esp_trace_is_sequence (trace) && self->style.orientation != ESP_ORIENT_DOWN;
  const gboolean keeps_detail =
      self->style.full_detail || room->full_detail || !esp_drawing_is_worth_fitting (&trace->tree, room);
  const double small_head =
      has_head ? MAX (esp_unfolded_measure_small_head (trace),
                      is_sequence ? 0 : MIN (SMALL_HEAD_WIDTH, room->width > 0 ? room->width / 2 : INFINITY))
               : 0;
  EspDetail details[ESP_N_COPY_LEVELS];
  EspTreeStyle style = self->style;

  esp_copies_list_details (details, (EspPoint){ small_head, SMALL_HEAD_HEIGHT });
  if (has_head)
    {
      self->head = (EspCell){ trace, esp_tree_root (&trace->tree), TRUE, .max_edges = 200 };
      esp_cell_measure (&self->head);
      details[ESP_COPY_LARGE].head =
          is_sequence ? (EspPoint){ self->head.box.width + 8 + esp_cell_measure_answer (trace, 16),
                                    self->head.box.height + ESP_NIL_HEIGHT }
                      : (EspPoint){ MAX (self->head.box.width, ESP_ANSWER_WIDTH),
                                    self->head.box.height + ESP_ANSWER_HEIGHT };
    }

  /* Whole cells have their ports below them, so they cannot lie across. */
  style.orientation = keeps_detail && !is_sequence ? ESP_ORIENT_DOWN : style.orientation;
  self->first_level = keeps_detail || has_simple_cells (trace) ? ESP_COPY_LARGE : ESP_COPY_BOX;
  esp_drawing_clear (&self->drawing);
  esp_drawing_init (&self->drawing, &trace->tree,
                    &(EspDrawingPlan){ details + self->first_level, ESP_N_COPY_LEVELS - self->first_level,
                                       measure, self, TRUE, TRUE, is_sequence },
                    &style, room);
  esp_drawing_describe (&self->drawing, &self->figure);

  const EspBox head = self->drawing.head;
  if (!esp_unfolded_shows_cells (self))
    self->head.box = head;
  else if (self->drawing.look == ESP_LOOK_SEQUENCE)
    self->head.box = (EspBox){ head.x, head.y, self->head.box.width, self->head.box.height };
  else
    self->head.box =
        (EspBox){ head.x + (head.width - self->head.box.width) / 2,
                  head.y + head.height - self->head.box.height, self->head.box.width, self->head.box.height };
}

/* Puts the key into a free corner, beside the tree or below it: wherever the whole comes out largest.
 * Returns: FALSE if it would not fit the room. */
static gboolean
place_key (EspUnfolded *self, const EspRoom *room)
{
  const EspPoint size = esp_key_measure (self->trace);
  const EspBox all = self->figure.bounds;
  const double right = all.x + all.width, bottom = all.y + all.height;
  const EspPoint corners[] = { { right + KEY_GAP, all.y + MAX (all.height - size.y, 0) / 2 },
                               { all.x + (all.width - size.x) / 2, bottom + KEY_GAP / 2 },
                               { right - size.x / 2, all.y + 4 },
                               { all.x - size.x / 2, all.y + 4 },
                               { right - size.x - 4, all.y + 4 },
                               { all.x + 4, all.y + 4 },
                               { all.x + 4, bottom - size.y - 4 } };
  double best = 0;

  self->key = (EspBox){ 0 };
  for (guint i = 0; i < G_N_ELEMENTS (corners); i++)
    {
      const EspBox key = { corners[i].x, corners[i].y, size.x, size.y },
                   both = esp_box_union (all, esp_box_grow (key, 2));
      const double scale = MIN (esp_room_get_scale (room, both), 1.7);
      const gboolean fits = (room->width == 0 || both.width <= room->width)
                            && (room->height == 0 || both.height <= room->height);

      if (fits && scale > 1.03 * best
          && (i < 2
              || (self->drawing.look != ESP_LOOK_SEQUENCE
                  && esp_drawing_leaves_free (&self->drawing, esp_box_grow (key, KEY_GAP - 2)))))
        {
          best = scale;
          self->key = key;
          self->figure.bounds = both;
        }
    }
  return best > 0;
}

/* The key is worth one level of detail, but not the collapse of any subtree. */
void
esp_unfolded_arrange (EspUnfolded *self, const EspRoom *room)
{
  EspRoom narrower = *room;

  arrange (self, room);
  if (self->trace->tree.n_nodes > ESP_MAX_FITTED_NODES || self->drawing.scale < 1 || place_key (self, room))
    return;

  const guint level = self->drawing.level;
  narrower.orientation = self->figure.orientation;
  narrower.width -= esp_key_measure (self->trace).x + KEY_GAP + 3;
  if (narrower.width < (self->drawing.look == ESP_LOOK_SEQUENCE ? 2 : 0.5) * ESP_CARD_SIZE.x)
    return;
  arrange (self, &narrower);
  if (self->drawing.level > level + 1 || self->drawing.n_collapsed > 0 || self->drawing.look == ESP_LOOK_LIST
      || !place_key (self, room))
    arrange (self, room);
}
