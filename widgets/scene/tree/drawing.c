/* Chooses the look of a tree, and the richest layout that fits its room. */
#include "scene/tree/drawing-private.h"
#include "scene/tree/words.h"

/* The sides that an open room is taken to have while there is a choice. */
#define USUAL_WIDTH 900.0
#define USUAL_HEIGHT 620.0
#define UPRIGHT_PAGE 1.5

/* Where there is room to spare, levels and rows move apart by at most this much. */
#define MAX_STRETCH 14.0
#define MAX_SPREAD 7.0

/* No node takes less of a room than this, with its share of the gaps. */
#define LEAST_AREA 100.0

#define MANY_WORDS 6
#define WIDE_ROOM 1.7 /* its width by its height */

/* A sequence is broken into shorter lines if that lets it be enlarged, up to this scale. */
#define COMFORTABLE_SCALE 1.4
#define SEQUENCE_WIDTHS 10

typedef struct
{
  EspDrawing *drawing;
  const EspDrawingPlan *plan;
  const EspRoom *room;
  const char **labels;
  EspOrientation orientation;
  EspArrangement best;
  double best_merit;
} Search;

static gboolean
has_only_leaf_labels (const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].size > 1 && (*esp_tree_get_symbol (tree, i) != 0 || tree->nodes[i].n_values > 0))
      return FALSE;
  return tree->n_nodes > 1;
}

static gboolean
has_lengths (const EspTree *tree)
{
  gboolean some = FALSE;

  for (guint i = 0; i + 1 < tree->n_nodes; i++)
    some |= tree->nodes[i].n_values > 0 && esp_tree_get_values (tree, i)[0] > 0;
  return some;
}

static EspLook
look_of_data (const EspTree *tree)
{
  if (esp_tree_has_word_order (tree))
    return ESP_LOOK_ARCS;
  if (esp_tree_is_phylogeny (tree))
    return ESP_LOOK_LENGTHS;
  return has_only_leaf_labels (tree) || esp_tree_is_parse (tree) ? ESP_LOOK_SENTENCE : ESP_LOOK_TERM;
}

/* A look that the tree lacks the facts for gives way to the nearest one. */
static EspLook
choose_look (const EspTree *tree, const EspDrawingPlan *plan, const EspTreeStyle *style)
{
  const EspLook look =
      style->look != ESP_LOOK_BEST && style->look != ESP_LOOK_LINE ? style->look : look_of_data (tree);

  if (plan->is_sequence && style->orientation != ESP_ORIENT_DOWN)
    return ESP_LOOK_SEQUENCE;
  if (plan->fan_out > 1 || tree->n_nodes == 1)
    return ESP_LOOK_TERM;
  if (look == ESP_LOOK_ARCS
      && (!esp_tree_has_word_order (tree) || style->max_depth > 0 || tree->n_nodes > ESP_MAX_FITTED_NODES))
    return ESP_LOOK_TERM;
  if (look == ESP_LOOK_LENGTHS
      && (!has_lengths (tree) || plan->has_marks || style->orientation == ESP_ORIENT_DOWN))
    return ESP_LOOK_SENTENCE;
  return look;
}

static double
get_width (const EspRoom *room)
{
  return room->width > 0 ? room->width : MAX (USUAL_WIDTH, 2 * room->height);
}

double
esp_room_get_scale (const EspRoom *room, EspBox bounds)
{
  const double height = room->height > 0  ? room->height
                        : room->width > 0 ? MIN (UPRIGHT_PAGE * room->width, 2 * USUAL_HEIGHT)
                                          : USUAL_HEIGHT;

  return MIN (get_width (room) / MAX (bounds.width, 1), height / MAX (bounds.height, 1));
}

/* The same, but an open side is endless. */
static double
get_strict_scale (const EspRoom *room, EspBox bounds)
{
  return MIN (room->width > 0 ? room->width / MAX (bounds.width, 1) : INFINITY,
              room->height > 0 ? room->height / MAX (bounds.height, 1) : INFINITY);
}

/* The share of @bounds that can be seen at once. */
static double
get_visible_share (const EspRoom *room, EspBox bounds)
{
  return (room->width > 0 ? MIN (room->width / bounds.width, 1) : 1)
         * (room->height > 0 ? MIN (room->height / bounds.height, 1) : 1);
}

/* TRUE if a large tree shows far too many nodes for a room that it must fit. Counting them up to that number
 * is much faster than laying them all out. */
static gboolean
is_hopeless (const Search *self, const EspArrangement *how)
{
  const EspTree *tree = &self->drawing->tree;
  double area = self->room->width * self->room->height;
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };
  guint depth = 0;

  if (tree->n_nodes <= ESP_MAX_FITTED_NODES || !self->room->must_fit || area == 0)
    return FALSE;
  while (area >= 0 && esp_walk_next (&walk))
    {
      depth += walk.entering ? 1 : -1;
      area -= walk.entering ? LEAST_AREA : 0;
      if (walk.entering
          && esp_is_collapsed (&tree->nodes[walk.node], depth, how->max_depth, how->collapsed_size))
        esp_walk_skip_children (&walk);
    }
  return area < 0;
}

/* Lays the tree out, and remembers the best way so far. Returns: TRUE if it fits well. */
static gboolean
try_out (Search *self, EspArrangement how)
{
  if (is_hopeless (self, &how))
    return FALSE;
  esp_drawing_arrange (self->drawing, self->plan, self->labels, &how);

  const double scale = esp_room_get_scale (self->room, self->drawing->bounds);
  const double visible = get_visible_share (self->room, self->drawing->bounds);
  const gboolean is_list = how.look == ESP_LOOK_LIST;

  /* From 10 on it fits well; from 2 on it fits a page of unusual length; below 1 only part of it can be seen.
   * A list is the last resort in each case. */
  const double merit = scale >= 1     ? 10 + MIN (scale, COMFORTABLE_SCALE)
                       : visible >= 1 ? (is_list ? 2 : 3) + scale
                                      : (is_list ? 0.6 : 1) * visible;

  if (merit > self->best_merit)
    {
      self->best = how;
      self->best_merit = merit;
    }
  return scale >= 1;
}

static gboolean
try_sequence (Search *self, EspArrangement how)
{
  gboolean fits = FALSE;

  for (guint i = 0; i < SEQUENCE_WIDTHS; i++)
    {
      how.width = get_width (self->room) * (1 - 0.6 * i / SEQUENCE_WIDTHS);
      fits |= try_out (self, how);
    }
  return fits;
}

/* Many words read better one below the other, unless the room is as wide as a slide. */
static gboolean
prefers_across (const Search *self, EspArrangement how)
{
  const EspRoom *room = self->room;
  const EspTree *tree = &self->drawing->tree;
  guint n_words = 0;

  if (how.look != ESP_LOOK_SENTENCE || self->orientation != ESP_ORIENT_BEST || room->width == 0)
    return FALSE;
  for (guint node = 0; node < tree->n_nodes; node++)
    n_words += tree->nodes[node].size == 1;
  return n_words > MANY_WORDS
         && (room->height > 0 ? room->width < WIDE_ROOM * room->height : room->width < USUAL_WIDTH / 2);
}

static gboolean
try_orientations (Search *self, EspArrangement how)
{
  const EspDetail *detail = &self->plan->details[how.level];
  const gboolean is_last = how.level + 1 == self->plan->n_details;

  if (how.look == ESP_LOOK_SEQUENCE)
    return try_sequence (self, how);
  if (how.look == ESP_LOOK_ARCS && detail->upright)
    how.look = ESP_LOOK_TERM;
  if (how.look != ESP_LOOK_LENGTHS && self->orientation != ESP_ORIENT_ACROSS
      && (is_last || !prefers_across (self, how)) && try_out (self, how))
    return TRUE;
  how.across = TRUE;
  return (self->orientation != ESP_ORIENT_DOWN || how.look == ESP_LOOK_LENGTHS)
         && (!detail->upright || is_last) && try_out (self, how);
}

static gboolean
fits_strictly (const Search *self)
{
  return self->best_merit >= 1;
}

static void
try_collapsed (Search *self, EspArrangement how)
{
  if (!try_orientations (self, how) && !fits_strictly (self) && self->orientation != ESP_ORIENT_DOWN)
    {
      how.look = ESP_LOOK_LIST;
      how.across = TRUE;
      try_out (self, how);
    }
}

/* First ever larger subtrees collapse, which keeps the phrases of a sentence; then ever more levels. */
static void
collapse (Search *self, EspArrangement how)
{
  const EspTree *tree = &self->drawing->tree;
  const guint height = tree->nodes[esp_tree_root (tree)].height;

  how.look = how.look == ESP_LOOK_ARCS || how.look == ESP_LOOK_SEQUENCE ? ESP_LOOK_TERM : how.look;
  for (how.collapsed_size = 2; how.collapsed_size <= tree->n_nodes / 3 && !fits_strictly (self);
       how.collapsed_size += 1 + how.collapsed_size / 3)
    try_collapsed (self, how);
  how.collapsed_size = 0;
  for (how.max_depth = MIN (how.max_depth > 0 ? how.max_depth : height, 64) - 1;
       how.max_depth > 0 && !fits_strictly (self); how.max_depth -= 1 + how.max_depth / 8)
    try_collapsed (self, how);
}

/* A tree that is too large anyway may as well have the richest small marks that make it no larger. */
static void
enrich (Search *self)
{
  const EspArrangement poorest = self->best;

  esp_drawing_arrange (self->drawing, self->plan, self->labels, &poorest);

  const double visible = get_visible_share (self->room, self->drawing->bounds),
               wanted = visible >= 1 ? 1 : 0.9 * visible;
  for (EspArrangement how = poorest; how.level-- > 0 && !self->plan->details[how.level].boxed;)
    {
      esp_drawing_arrange (self->drawing, self->plan, self->labels, &how);
      if (get_visible_share (self->room, self->drawing->bounds) < wanted)
        return;
      self->best = how;
    }
}

static gboolean
try_downward (Search *self, EspArrangement how, guint last)
{
  if (!self->plan->prefers_down || self->orientation != ESP_ORIENT_BEST || how.look > ESP_LOOK_ARCS
      || prefers_across (self, how))
    return FALSE;
  for (; how.level <= last; how.level++)
    if (try_out (self, how))
      return TRUE;
  return FALSE;
}

static void
search (Search *self, EspArrangement how, gboolean keeps_detail)
{
  const guint last = keeps_detail ? 0 : self->plan->n_details - 1;

  how.level = self->drawing->tree.n_nodes > ESP_MAX_FITTED_NODES ? last : 0;
  if (try_downward (self, how, last))
    return;
  for (; how.level <= last; how.level++)
    if (try_orientations (self, how))
      return;
  how.level = last;
  if (fits_strictly (self) || self->plan->details[last].upright)
    return;
  if (self->orientation != ESP_ORIENT_DOWN && how.look != ESP_LOOK_SEQUENCE && how.look != ESP_LOOK_LENGTHS)
    try_out (self, (EspArrangement){ last, ESP_LOOK_LIST, TRUE, how.max_depth, .width = how.width });
  if (self->room->must_fit && !fits_strictly (self))
    {
      const Search whole = *self;

      collapse (self, how);

      /* If not even the root fits, the page has to shrink anyway. */
      if (!fits_strictly (self))
        *self = whole;
    }
  if (self->best.level == last && self->plan->has_marks && !self->plan->prefers_down)
    enrich (self);
}

/* Spreads the tree over the room that it leaves unused. */
static void
spread_out (const EspDrawing *self, const EspRoom *room, EspArrangement *how)
{
  const double scale = CLAMP (esp_room_get_scale (room, self->bounds), 1, COMFORTABLE_SCALE);
  const double spare_width = room->width / scale - self->bounds.width,
               spare_height = room->height / scale - self->bounds.height;
  const guint height = self->tree.nodes[esp_tree_root (&self->tree)].height;
  guint n_leaves = 0;

  for (guint i = 0; i < self->outline.count; i++)
    n_leaves += self->outline.places[i].size == 1;
  how->stretch = CLAMP ((self->across ? spare_width : spare_height) / (height + 1), 0, MAX_STRETCH);
  how->spread = self->across              ? CLAMP (spare_height / (n_leaves + 1), 0, MAX_SPREAD)
                : self->detail.head.x > 0 ? 0
                                          : CLAMP (spare_width / (n_leaves + 1), 0, MAX_STRETCH);
}

static guint
count_hidden (const EspDrawing *self)
{
  guint count = 0;

  for (guint i = 0; i < self->outline.count; i++)
    if (self->outline.occupants[i].collapsed)
      count += self->tree.nodes[self->outline.occupants[i].node].size - 1;
  return count;
}

static gboolean
is_bounded (const EspRoom *room)
{
  return room->must_fit && (room->width > 0 || room->height > 0);
}

gboolean
esp_drawing_is_worth_fitting (const EspTree *tree, const EspRoom *room)
{
  return tree->n_nodes <= ESP_MAX_FITTED_NODES || is_bounded (room);
}

void
esp_drawing_init (EspDrawing *self, const EspTree *tree, const EspDrawingPlan *plan,
                  const EspTreeStyle *style, const EspRoom *room)
{
  g_autofree const char **labels = g_new (const char *, tree->n_nodes);
  const gboolean keeps_detail = style->full_detail || room->full_detail;
  Search state = { self,
                   plan,
                   room,
                   labels,
                   style->orientation != ESP_ORIENT_BEST ? style->orientation : room->orientation,
                   .best_merit = -1 };
  const EspArrangement first = { 0, choose_look (tree, plan, style), .max_depth = style->max_depth,
                                 .width = get_width (room) };

  *self = (EspDrawing){ *tree,
                        .names_hidden = first.look == ESP_LOOK_SENTENCE || first.look == ESP_LOOK_ARCS
                                        || first.look == ESP_LOOK_LENGTHS,
                        .texts = g_string_chunk_new (1024) };
  for (guint node = 0; node < tree->n_nodes; node++)
    {
      g_autofree char *label = first.look == ESP_LOOK_ARCS || first.look == ESP_LOOK_LENGTHS
                                   ? esp_words_for_name (tree, node)
                                   : esp_words_for_label (tree, node);

      labels[node] = g_string_chunk_insert (self->texts, label);
    }

  state.best = first;
  state.best.across = state.orientation == ESP_ORIENT_ACROSS || first.look == ESP_LOOK_LENGTHS;
  if (esp_drawing_is_worth_fitting (tree, room))
    search (&state, first, keeps_detail);
  esp_drawing_arrange (self, plan, labels, &state.best);
  if (tree->n_nodes <= ESP_MAX_FITTED_NODES && self->look <= ESP_LOOK_LENGTHS && self->look != ESP_LOOK_ARCS)
    {
      const EspArrangement tight = state.best;
      const double before = get_strict_scale (room, self->bounds);

      spread_out (self, room, &state.best);
      esp_drawing_arrange (self, plan, labels, &state.best);
      if (get_strict_scale (room, self->bounds) < MIN (before, 1))
        esp_drawing_arrange (self, plan, labels, &tight);
    }
  self->scale = MIN (get_strict_scale (room, self->bounds), MAX (esp_room_get_scale (room, self->bounds), 1));
  if (state.best.max_depth != style->max_depth || state.best.collapsed_size > 0)
    self->n_collapsed = count_hidden (self);
}

void
esp_drawing_clear (EspDrawing *self)
{
  esp_outline_clear (&self->outline);
  g_free (self->seats);
  g_clear_pointer (&self->texts, g_string_chunk_free);
}

void
esp_drawing_describe (const EspDrawing *self, EspFigure *figure)
{
  figure->bounds = self->bounds;
  figure->orientation = self->look == ESP_LOOK_SEQUENCE ? ESP_ORIENT_BEST
                        : self->across                  ? ESP_ORIENT_ACROSS
                                                        : ESP_ORIENT_DOWN;
  figure->n_collapsed = self->n_collapsed;
}
