/* Works out where the boxes of a tree lie, in one look and at one level of detail. */
#include <string.h>

#include "scene/tree/drawing-private.h"
#include "scene/tree/words.h"

#define DOT 6.0
#define NIL 9.0
#define MARGIN 4.0
#define LIST_INDENT 14.0
#define LIST_LINK 6.0
#define LEAST_LIST_INDENT 6.0
#define WIDEST_PHYLOGENY 420.0
#define NOTE_WIDTH 150.0
#define WIDE_NOTE_WIDTH 190.0 /* for the names of two species */

static EspPoint
measure_text (const char *text, double size)
{
  return text != NULL && *text != 0
             ? (EspPoint){ esp_type_measure (text, size, ESP_FACE_PLAIN) + 6, 1.22 * size }
             : (EspPoint){ 0 };
}

static EspPoint
measure_label (const EspDrawing *self, const EspSeat *seat)
{
  const EspPoint text = measure_text (seat->label, self->detail.type_size);
  const double diameter = self->detail.type_size > ESP_SMALL_TYPE_SIZE ? 2 * self->detail.type_size : 17;

  if (self->detail.boxed)
    return (EspPoint){ 0 };
  if (text.x == 0)
    return seat->sizes[ESP_SEAT_MARK].x > 0 || self->look == ESP_LOOK_LENGTHS ? text : (EspPoint){ DOT, DOT };
  return self->circled ? (EspPoint){ MAX (diameter, text.x + diameter / 3), diameter } : text;
}

/* Returns: (nullable) */
static char *
write_note (const EspDrawing *self, const EspOccupant *occupant, const char *label)
{
  const EspTree *tree = &self->tree;

  if (occupant->collapsed && self->names_hidden)
    return esp_words_fit_leaves (tree, occupant->node, ESP_SMALL_TYPE_SIZE,
                                 self->look == ESP_LOOK_LENGTHS ? WIDE_NOTE_WIDTH : NOTE_WIDTH);
  if (occupant->collapsed)
    return g_strdup_printf ("+%u", tree->nodes[occupant->node].size - 1);
  if (self->look != ESP_LOOK_ARCS)
    return NULL;

  /* Under a word stands what the network sees of it, and across the page its relation too. */
  g_autofree char *seen = esp_words_for_label (tree, occupant->node);
  const char *relation = self->across ? esp_tree_get_relation (tree, occupant->node) : NULL;
  g_autofree char *both =
      g_strdup_printf ("%s  %s", strcmp (seen, label) != 0 ? seen : "", relation != NULL ? relation : "");

  return esp_type_shorten (g_strstrip (both), ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN, NOTE_WIDTH);
}

static void
measure_seat (EspDrawing *self, const EspDrawingPlan *plan, const char *const *labels, guint place)
{
  const EspOccupant *occupant = &self->outline.occupants[place];
  EspSeat *seat = &self->seats[place];
  EspBox *box = &self->outline.places[place].box;

  if (occupant->nil != ESP_NONE)
    *seat = (EspSeat){ "", .sizes[ESP_SEAT_LABEL] = { NIL, NIL } };
  else
    {
      const gboolean is_fork =
          self->look == ESP_LOOK_LENGTHS && !occupant->collapsed && self->tree.nodes[occupant->node].size > 1;
      g_autofree char *note = write_note (self, occupant, labels[occupant->node]);

      seat->label = is_fork ? "" : labels[occupant->node];
      seat->note = note != NULL ? g_string_chunk_insert_const (self->texts, note) : NULL;
      seat->sizes[ESP_SEAT_MARK] = plan->measure (plan->data, occupant->node, self->level);
      seat->sizes[ESP_SEAT_LABEL] = measure_label (self, seat);
      seat->sizes[ESP_SEAT_NOTE] = measure_text (note, ESP_SMALL_TYPE_SIZE);
      if (occupant->collapsed)
        seat->sizes[ESP_SEAT_TRIANGLE] = self->across ? (EspPoint){ 13, 11 } : (EspPoint){ 24, 13 };
    }
  for (EspSeatPart part = 0; part < ESP_N_SEAT_PARTS; part++)
    {
      const EspPoint size = seat->sizes[part];

      box->width = self->across ? box->width + size.x : MAX (box->width, size.x);
      box->height = self->across ? MAX (box->height, size.y) : box->height + size.y;
    }
}

EspBox
esp_drawing_get_part (const EspDrawing *self, guint place, EspSeatPart part)
{
  const EspBox whole = self->outline.places[place].box;
  const EspPoint *sizes = self->seats[place].sizes, size = sizes[part];
  EspPoint before = { 0 };

  for (EspSeatPart earlier = 0; earlier < part; earlier++)
    before = (EspPoint){ before.x + sizes[earlier].x, before.y + sizes[earlier].y };
  if (self->across)
    return (EspBox){ whole.x + before.x, whole.y + (whole.height - size.y) / 2, size.x, size.y };
  return (EspBox){ whole.x + (whole.width - size.x) / 2, whole.y + before.y, size.x, size.y };
}

/* Room is kept on both sides for the arrow to the next line. */
static EspBox
arrange_sequence (EspDrawing *self, double width)
{
  double tallest = 0;

  for (guint i = 0; i < self->outline.count; i++)
    tallest = MAX (tallest, self->outline.places[i].box.height);

  const EspBox all = esp_outline_wrap (&self->outline, width - 2 * MARGIN - 32, ESP_LINE_GAP);
  return all.height > tallest ? (EspBox){ all.x - 16, all.y, all.width + 32, all.height } : all;
}

/* An only child that is a leaf, such as a word under its tag, stands in the row of its parent. */
static gboolean
shares_row (const EspPlace *places, guint place)
{
  return places[place].parent == place + 1 && places[place + 1].size == 2;
}

static EspBox
arrange_list (EspDrawing *self, double width)
{
  EspPlace *places = self->outline.places;
  const guint count = self->outline.count;
  g_autofree guint *depths = g_new0 (guint, count);
  g_autofree double *heights = g_new0 (double, count), *ends = g_new0 (double, count);
  double indent = LIST_INDENT;

  esp_layout_finish (places, count);
  for (guint i = count - 1; i-- > 0;)
    {
      const double before = shares_row (places, i) ? places[i + 1].box.width + LIST_LINK : 0;

      depths[i] = depths[places[i].parent] + 1;
      indent =
          MIN (indent, (width - 2 * MARGIN - ESP_HEAD_GAP - 1 - before - places[i].box.width) / depths[i]);
    }
  for (guint i = 0; i < count; i++)
    {
      heights[i] = places[i].size == 2 ? MAX (places[i].box.height, places[i - 1].box.height) + 1
                                       : heights[i] + places[i].box.height + 1;
      if (places[i].parent != ESP_NONE)
        heights[places[i].parent] += heights[i];
    }

  /* Backward through the places come a parent and then its children from the last, so rows fill from the end.
   */
  for (guint i = count; i-- > 0;)
    {
      double *end = places[i].parent != ESP_NONE ? &ends[places[i].parent] : &(double){ heights[i] };
      EspBox *box = &places[i].box;

      if (shares_row (places, i))
        {
          box->x = places[i + 1].box.x + places[i + 1].box.width + LIST_LINK;
          box->y = esp_box_centre (places[i + 1].box).y - box->height / 2;
          continue;
        }
      ends[i] = *end;
      *end -= heights[i];
      box->x = depths[i] * MAX (indent, LEAST_LIST_INDENT);
      box->y = *end + (places[i].size == 2 ? (heights[i] - 1 - box->height) / 2 : 0);
    }
  return esp_layout_finish (places, count);
}

static EspBox
arrange_lengths (EspDrawing *self, double width)
{
  EspPlace *places = self->outline.places;
  const guint count = self->outline.count;
  g_autofree double *distances = g_new0 (double, count);
  double longest = 0, widest = 0;

  esp_layout_arrange (places, count, &self->outline.style);
  for (guint i = count - 1; i-- > 0;)
    {
      const EspOccupant *occupant = &self->outline.occupants[i];
      const gboolean has_length = occupant->nil == ESP_NONE && self->tree.nodes[occupant->node].n_values > 0;

      distances[i] =
          distances[places[i].parent]
          + (has_length ? CLAMP (esp_tree_get_values (&self->tree, occupant->node)[0], 0, 1e100) : 0);
      longest = MAX (longest, distances[i]);
      widest = MAX (widest, places[i].box.width);
    }
  self->unit = CLAMP (width - 2 * MARGIN - widest - 1, 60, WIDEST_PHYLOGENY) / MAX (longest, 1e-100);
  for (guint i = 0; i < count; i++)
    places[i].box.x = distances[i] * self->unit;

  EspBox all = esp_layout_finish (places, count);
  all.height += ESP_SCALE_BAR_HEIGHT;
  all.width = MAX (all.width, 130);
  return all;
}

/* An arc goes one level higher than all arcs within it. @order: the place of each word. Returns the top
 * level. */
static guint
stack_arcs (EspDrawing *self, const guint *order)
{
  const guint count = self->tree.n_nodes;
  g_autofree guint *skyline = g_new0 (guint, count); /* the highest arc so far after each word */
  guint top = 0;

  for (guint length = 1; length < count; length++)
    for (guint left = 0; left + length < count; left++)
      {
        const guint a = order[left], b = order[left + length];
        const guint child = self->outline.places[a].parent == b   ? a
                            : self->outline.places[b].parent == a ? b
                                                                  : ESP_NONE;
        guint level = 0;

        if (child == ESP_NONE)
          continue;
        for (guint i = left; i < left + length; i++)
          level = MAX (level, skyline[i] + 1);
        for (guint i = left; i < left + length; i++)
          skyline[i] = level;
        self->seats[child].arc_level = level;
        top = MAX (top, level);
      }
  self->seats[self->outline.count - 1].arc_level = top + 1;
  return top + 1;
}

/* The least x of the centre of word @index at which the arcs that end there are as long as their relations.
 */
static double
make_room_for_relations (const EspDrawing *self, const guint *order, guint index)
{
  const EspPlace *places = self->outline.places;
  double least = 0;

  for (guint before = 0; before < index; before++)
    {
      const guint a = order[before], b = order[index];
      const guint child = places[a].parent == b ? a : places[b].parent == a ? b : ESP_NONE;
      const char *relation = child != ESP_NONE ? esp_tree_get_relation (&self->tree, child) : NULL;

      if (relation != NULL)
        least = MAX (least, esp_box_centre (places[a].box).x
                                + esp_type_measure (relation, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN) + 11);
    }
  return least;
}

/* Here each node has one place, so the two have the same number. */
static EspBox
arrange_arcs (EspDrawing *self)
{
  EspPlace *places = self->outline.places;
  const guint count = self->outline.count;
  g_autofree guint *order = g_new0 (guint, count);
  double edge = 0;

  for (guint node = 0; node < count; node++)
    order[esp_tree_get_position (&self->tree, node) - 1] = node;
  for (guint i = 0; i < count; i++)
    {
      EspBox *box = &places[order[i]].box;

      if (self->across)
        box->y = edge;
      else
        box->x = MAX (edge, make_room_for_relations (self, order, i) - box->width / 2);
      edge = self->across ? box->y + box->height + 2 : box->x + box->width + 4;
    }

  const double reach = 4 + stack_arcs (self, order) * (self->across ? ESP_ARC_PITCH_ACROSS : ESP_ARC_PITCH);
  const EspBox all = esp_box_union (esp_layout_finish (places, count),
                                    self->across ? (EspBox){ -reach, 0 } : (EspBox){ 0, -reach });
  for (guint i = 0; i < count; i++)
    places[i].extent = all;
  return all;
}

static void
place_head (EspDrawing *self, EspBox all)
{
  const EspBox root = self->outline.places[self->outline.count - 1].box;
  const EspPoint size = self->detail.head;

  if (self->look == ESP_LOOK_SEQUENCE)
    self->head =
        (EspBox){ root.x + root.width + self->outline.style.level_gap,
                  root.y
                      + (self->detail.boxed
                             ? 0
                             : (self->seats[self->outline.count - 1].sizes[ESP_SEAT_MARK].y - size.y) / 2),
                  size.x, size.y };
  else if (self->across)
    self->head = (EspBox){ all.x - ESP_HEAD_GAP, all.y - size.y - 3, size.x, size.y };
  else
    self->head =
        (EspBox){ root.x + (root.width - size.x) / 2,
                  all.y - (self->look == ESP_LOOK_ARCS ? 0 : ESP_HEAD_GAP) - size.y, size.x, size.y };
}

static EspLayoutStyle
choose_style (const EspDrawing *self, double stretch)
{
  const EspDetail *detail = &self->detail;
  const gboolean aligned = self->look == ESP_LOOK_SENTENCE || self->look == ESP_LOOK_LENGTHS;

  if (self->look == ESP_LOOK_SEQUENCE)
    return (EspLayoutStyle){ ESP_ROOT_ON_RIGHT, 0, MAX (detail->level_gap, 14) + (detail->upright ? 8 : 0) };
  if (detail->boxed)
    return (EspLayoutStyle){ self->across ? ESP_ROOT_ON_LEFT : ESP_ROOT_ON_TOP, detail->gap,
                             detail->level_gap + stretch, aligned };
  if (self->across)
    return (EspLayoutStyle){ ESP_ROOT_ON_LEFT, aligned ? detail->gap / 4 : detail->gap / 2,
                             (aligned ? 0.4 : 0.8) * detail->level_gap + stretch, aligned };
  return (EspLayoutStyle){ ESP_ROOT_ON_TOP, aligned ? detail->gap / 2 : detail->gap,
                           (aligned ? 0.6 : 1) * detail->level_gap + stretch, aligned };
}

void
esp_drawing_arrange (EspDrawing *self, const EspDrawingPlan *plan, const char *const *labels,
                     const EspArrangement *how)
{
  EspBox all;

  esp_outline_clear (&self->outline);
  self->outline = (EspOutline){ .collapsed_size = how->collapsed_size };
  esp_outline_init (&self->outline, &self->tree,
                    how->look == ESP_LOOK_ARCS || how->look == ESP_LOOK_SEQUENCE ? 0 : plan->fan_out,
                    how->max_depth);
  self->look = how->look;
  self->across = how->across && how->look != ESP_LOOK_SEQUENCE;
  self->level = how->level;
  self->detail = plan->details[how->level];
  self->circled = !plan->plain_labels && (self->look == ESP_LOOK_TERM || self->look == ESP_LOOK_SEQUENCE);
  self->outline.style = choose_style (self, how->stretch);
  self->outline.style.gap += how->spread;
  g_free (self->seats);
  self->seats = g_new0 (EspSeat, self->outline.count);
  for (guint place = 0; place < self->outline.count; place++)
    measure_seat (self, plan, labels, place);

  switch (self->look)
    {
    case ESP_LOOK_SEQUENCE:
      all = arrange_sequence (self, how->width);
      break;
    case ESP_LOOK_LIST:
      all = arrange_list (self, how->width);
      break;
    case ESP_LOOK_LENGTHS:
      all = arrange_lengths (self, how->width);
      break;
    case ESP_LOOK_ARCS:
      all = arrange_arcs (self);
      break;
    default:
      all = esp_layout_arrange (self->outline.places, self->outline.count, &self->outline.style);
    }
  self->head = (EspBox){ 0 };
  if (self->detail.head.x > 0)
    {
      place_head (self, all);
      all = esp_box_union (all, self->head);
    }
  self->bounds = esp_box_grow (all, MARGIN);
}
