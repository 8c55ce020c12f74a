/* A tree automaton as a diagram of states. A transition is an arrow from the state of its first child, which
 * its label shows as a dot; so the diagram of an automaton for sequences is the usual one. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/constructions/automaton-bench.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define RADIUS 29.0
#define LINE 13.0
#define LABEL_SIZE ESP_SMALL_TYPE_SIZE
#define MAX_LINES 5
#define MAX_TOLD 24
#define MAX_LABELLED_STATES 4

/* All transitions from one state to another. */
typedef struct
{
  guint from, to; /* @from is ESP_NONE for leaves */
  GPtrArray *lines;
  EspPoint curve[4];
  EspBox label;
} Arrow;

/* State s is the EspRef { ESP_REF_ITEM, .unit = s }, and arrow a is { ESP_REF_ITEM, .bank = 1, .unit = a }.
 */
typedef struct
{
  EspPlate plate;
  const EspAutomaton *automaton;
  guint n_states;
  GArray *arrows;

  Arrow *routed;     /* the arrows with their curves and labels; the plate's layout */
  EspPoint ring;     /* the half axes of the ellipse on which the states stand */
  double radius;     /* of a state */
  gboolean labelled; /* else only the arrows of what is pointed at have labels */
} StateGraph;

static EspPoint
step_from (EspPoint start, double angle, double length)
{
  return (EspPoint){ start.x + length * cos (angle), start.y + length * sin (angle) };
}

static double
angle_of (const StateGraph *self, guint state)
{
  return G_PI + 2 * G_PI * (state + (self->n_states > 2 ? 0.25 * self->n_states - 0.5 : 0)) / self->n_states;
}

static EspPoint
centre_of (const StateGraph *self, guint state)
{
  const double angle = angle_of (self, state);

  return (EspPoint){ self->ring.x * cos (angle), self->ring.y * sin (angle) };
}

static const char *
line_of (const Arrow *arrow, guint line)
{
  return line == MAX_LINES - 1 && arrow->lines->len > MAX_LINES ? "…"
                                                                : g_ptr_array_index (arrow->lines, line);
}

static gboolean
is_lit (const StateGraph *self, const EspView *view, guint index)
{
  const Arrow *arrow = &self->routed[index];

  return esp_view_points_at (view, (EspRef){ ESP_REF_ITEM, .bank = 1, .unit = index })
         || esp_view_points_at (
             view, (EspRef){ ESP_REF_ITEM, .unit = arrow->from != ESP_NONE ? arrow->from : arrow->to });
}

static void
draw_arrow (const StateGraph *self, EspScene *scene, const EspView *view, guint index)
{
  const Arrow *arrow = &self->routed[index];
  const EspColor color = is_lit (self, view, index) ? view->palette->accent : view->palette->line;

  esp_scene_add_path (scene, ESP_ITEM_CURVE, arrow->curve, 4,
                      (EspInk){ 0, color, is_lit (self, view, index) ? 2 : 1.3 });
  esp_scene_add_arrowhead (scene, esp_curve_at (arrow->curve, 0.95), arrow->curve[3],
                           MIN (10, 0.7 * self->radius), color);
  for (guint i = 0; i < 6; i++)
    esp_scene_add_hit_line (scene, esp_curve_at (arrow->curve, i / 6.0),
                            esp_curve_at (arrow->curve, (i + 1) / 6.0),
                            (EspRef){ ESP_REF_ITEM, .bank = 1, .unit = index });
}

static void
draw_label (const StateGraph *self, EspScene *scene, const EspView *view, guint index)
{
  const Arrow *arrow = &self->routed[index];

  if (!self->labelled && arrow->from != ESP_NONE && !is_lit (self, view, index))
    return;
  esp_scene_add_box (scene, arrow->label, 3, (EspInk){ esp_color_fade (view->palette->paper, 0.85) });
  for (guint i = 0; i < MIN (arrow->lines->len, MAX_LINES); i++)
    esp_scene_add_text (scene, line_of (arrow, i),
                        (EspPoint){ esp_box_centre (arrow->label).x, arrow->label.y + (i + 0.5) * LINE },
                        (EspType){ LABEL_SIZE, view->palette->ink, 0.5 });
  esp_scene_add_hit (scene, arrow->label, (EspRef){ ESP_REF_ITEM, .bank = 1, .unit = index });
}

static void
draw_state (const StateGraph *self, EspScene *scene, const EspView *view, guint state)
{
  const EspPalette *palette = view->palette;
  const EspPoint at = centre_of (self, state);
  const EspColor color = esp_palette_class (palette, state);
  const EspRef ref = { ESP_REF_ITEM, .unit = state };

  esp_scene_add_disc (scene, at, self->radius,
                      (EspInk){ esp_color_mix (palette->paper, color, 0.28),
                                esp_view_points_at (view, ref) ? palette->accent : color, 1.6 });
  if (self->automaton->answer_of[state] == 1)
    esp_scene_add_disc (scene, at, 0.88 * self->radius, (EspInk){ 0, color, 1.2 });

  /* A small state has only its name, and the smallest has none until the user zooms in. */
  const gboolean full = self->radius == RADIUS;
  esp_scene_add_text_within (
      scene, esp_names_get (self->automaton->states, state), (EspPoint){ at.x, at.y - 5 * full },
      (EspType){ esp_plate_size_text (full ? ESP_TYPE_SIZE : ESP_SMALL_TYPE_SIZE, 12, self->radius),
                 palette->ink, 0.5, ESP_FACE_BOLD },
      1.7 * self->radius);
  if (full)
    esp_scene_add_text_within (scene, esp_automaton_get_answer (self->automaton, state),
                               (EspPoint){ at.x, at.y + 9 },
                               (EspType){ ESP_SMALL_TYPE_SIZE, palette->ink, 0.5 }, 1.6 * RADIUS);
  esp_scene_add_hit (scene, esp_box_around (at, 2 * self->radius, 2 * self->radius), ref);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const StateGraph *self = (const StateGraph *) figure;

  esp_scene_set_group (scene, "transitions");
  for (guint i = 0; i < self->arrows->len; i++)
    draw_arrow (self, scene, view, i);
  esp_scene_set_group (scene, "states");
  for (guint state = 0; state < self->n_states; state++)
    draw_state (self, scene, view, state);
  esp_scene_set_group (scene, "labels");
  for (guint i = 0; i < self->arrows->len; i++)
    draw_label (self, scene, view, i);
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  double x = 0;

  if (!((const StateGraph *) figure)->labelled && ((const StateGraph *) figure)->plate.room.must_fit)
    return;
  if (!((const StateGraph *) figure)->labelled)
    esp_legend_add_text (scene, view->palette, &x, _ ("point at a state to label its arrows"));
  esp_legend_add_text (scene, view->palette, &x, _ ("• is a subtree in the state where the arrow begins"));
  esp_legend_add_text (scene, view->palette, &x, _ ("_ is a subtree in any state"));
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const StateGraph *self = (const StateGraph *) figure;
  const EspNames *states = self->automaton->states;

  if (ref.kind != ESP_REF_ITEM || ref.unit >= (ref.bank == 0 ? self->n_states : self->arrows->len))
    return NULL;
  if (ref.bank == 0)
    return g_strdup_printf (_ ("A tree in the state “%s” gets the answer “%s”"),
                            esp_names_get (states, ref.unit),
                            esp_automaton_get_answer (self->automaton, ref.unit));

  const Arrow *arrow = &g_array_index (self->arrows, Arrow, ref.unit);
  GString *text = g_string_new (NULL);
  g_string_printf (text, "%s → %s",
                   arrow->from != ESP_NONE ? esp_names_get (states, arrow->from) : _ ("a leaf"),
                   esp_names_get (states, arrow->to));
  for (guint i = 0; i < MIN (arrow->lines->len, MAX_TOLD); i++)
    g_string_append_printf (text, "\n%s", (const char *) g_ptr_array_index (arrow->lines, i));
  return g_string_free (g_string_append (text, arrow->lines->len > MAX_TOLD ? "\n…" : ""), FALSE);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const guint count = ((const StateGraph *) figure)->n_states;

  return (EspRef){ ESP_REF_ITEM,
                   .unit = from.kind != ESP_REF_ITEM
                               ? 0
                               : (from.unit + (step == ESP_MOVE_LEFT || step == ESP_MOVE_UP ? count - 1 : 1))
                                     % count };
}

static void
release (EspPlate *plate)
{
  GArray *arrows = ((StateGraph *) plate)->arrows;

  for (guint i = 0; i < arrows->len; i++)
    g_ptr_array_unref (g_array_index (arrows, Arrow, i).lines);
  g_array_unref (arrows);
}

/* TRUE if @rule leads to the same state whatever stands in @slot. */
static gboolean
ignores (const StateGraph *self, EspRule rule, guint slot)
{
  for (rule.children[slot] = 0; rule.children[slot] < self->n_states; rule.children[slot]++)
    {
      const EspRule *other = esp_automaton_find (self->automaton, &rule);

      if (other == NULL || other->state != rule.state)
        return FALSE;
    }
  return TRUE;
}

/* Sets @from. Returns: (transfer full): the label, or NULL if another rule's stands for this one too. */
static char *
label_rule (const StateGraph *self, const EspRule *rule, guint *from)
{
  g_autoptr (GString) text = g_string_new (esp_names_get (self->automaton->symbols, rule->symbol));
  guint arity = self->automaton->fan_out;

  while (arity > 0 && rule->children[arity - 1] == ESP_NONE)
    arity--;
  *from = ESP_NONE;
  for (guint slot = 0; slot < arity; slot++)
    {
      const guint state = rule->children[slot];
      const gboolean any = *from != ESP_NONE && slot + 1 == arity && ignores (self, *rule, slot);

      if (any && state > 0)
        return NULL;
      g_string_append_printf (text, "%s%s%s", slot == 0 ? "(" : ", ",
                              state == ESP_NONE   ? "⊥"
                              : *from == ESP_NONE ? "•"
                              : any               ? "_"
                                                  : esp_names_get (self->automaton->states, state),
                              slot + 1 == arity ? ")" : "");
      *from = *from == ESP_NONE ? state : *from;
    }
  return esp_shorten (text->str, 28);
}

static void
gather_arrows (StateGraph *self)
{
  g_autofree GPtrArray **between = g_new0 (GPtrArray *, (gsize) (self->n_states + 1) * self->n_states);

  self->arrows = g_array_new (FALSE, FALSE, sizeof (Arrow));
  for (guint i = 0, from; i < self->automaton->rules->len; i++)
    {
      const EspRule *rule = g_ptr_array_index (self->automaton->rules, i);
      char *label = label_rule (self, rule, &from);
      GPtrArray **lines = &between[MIN (from, self->n_states) * self->n_states + rule->state];

      if (label == NULL)
        continue;
      if (*lines == NULL)
        g_array_append_vals (
            self->arrows, &(Arrow){ from, rule->state, *lines = g_ptr_array_new_with_free_func (g_free) }, 1);
      g_ptr_array_add (*lines, label);
    }
}

/* Puts the label just beyond @at, in the direction @angle. */
static void
place_label (Arrow *arrow, EspPoint at, double angle)
{
  const guint n_lines = MIN (arrow->lines->len, MAX_LINES);
  const double height = n_lines * LINE, larger = MAX (fabs (cos (angle)), fabs (sin (angle)));
  double width = 0;

  for (guint i = 0; i < n_lines; i++)
    width = MAX (width, esp_type_measure (line_of (arrow, i), LABEL_SIZE, ESP_FACE_PLAIN) + 4);
  arrow->label = esp_box_around ((EspPoint){ at.x + cos (angle) / larger * (width / 2 + 3),
                                             at.y + sin (angle) / larger * (height / 2 + 3) },
                                 width, height);
}

/* Loops and leaves lie outside the ring of states, and the other arrows bend to their left. */
static void
route (const StateGraph *self, Arrow *arrow)
{
  const EspPoint to = centre_of (self, arrow->to);
  const double out = angle_of (self, arrow->to);
  EspPoint *curve = arrow->curve;

  if (arrow->from == ESP_NONE)
    {
      const double angle = out + (cos (out) < 0.01 ? -1.25 : 1.25);

      for (guint i = 0; i < 4; i++)
        curve[i] = step_from (to, angle, self->radius + 1 + 8 * (3 - i));
      place_label (arrow, curve[0], angle);
    }
  else if (arrow->from == arrow->to)
    {
      for (guint i = 0; i < 4; i++)
        curve[i] =
            step_from (to, out + (i < 2 ? -0.42 : 0.42), i % 3 == 0 ? self->radius + 1 : 2.6 * self->radius);
      place_label (arrow, esp_curve_at (curve, 0.5), out);
    }
  else
    {
      const EspPoint from = centre_of (self, arrow->from);
      const double way = atan2 (to.y - from.y, to.x - from.x),
                   pull = hypot (to.x - from.x, to.y - from.y) / 3, bend = self->n_states == 2 ? 0.4 : 0.17;

      curve[0] = step_from (from, way - bend, self->radius + 1);
      curve[1] = step_from (from, way - bend, pull + self->radius / 2);
      curve[2] = step_from (to, way + G_PI + bend, pull + self->radius / 2);
      curve[3] = step_from (to, way + G_PI + bend, self->radius + 1);
      place_label (arrow, esp_curve_at (curve, self->n_states > 3 ? 0.3 : 0.5), way - G_PI / 2);
    }
}

/* Routes all arrows around the present ring, and returns the box around everything. */
static EspBox
route_all (StateGraph *self)
{
  EspBox bounds = esp_box_around (centre_of (self, 0), 1, 1);

  self->radius = RADIUS;
  for (guint state = 0; self->n_states > 1 && state < self->n_states; state++)
    {
      const EspPoint at = centre_of (self, state), next = centre_of (self, (state + 1) % self->n_states);

      self->radius = MIN (self->radius, 0.36 * hypot (next.x - at.x, next.y - at.y));
    }
  for (guint state = 0; state < self->n_states; state++)
    bounds =
        esp_box_union (bounds, esp_box_around (centre_of (self, state), 2 * self->radius, 2 * self->radius));
  for (Arrow *arrow = self->routed; arrow < self->routed + self->arrows->len; arrow++)
    {
      route (self, arrow);
      bounds = esp_box_union (bounds, arrow->label);
      for (guint i = 0; i < 4; i++)
        bounds = esp_box_union (bounds, esp_box_around (arrow->curve[i], 1, 1));
    }
  return esp_box_grow (bounds, 2);
}

static gboolean
labels_collide (const StateGraph *self)
{
  for (guint i = 0; i < self->arrows->len; i++)
    for (guint other = 0; other < i; other++)
      if (esp_box_meets (esp_box_grow (self->routed[i].label, -2),
                         esp_box_grow (self->routed[other].label, -2)))
        return TRUE;
  return FALSE;
}

/* The ring shrinks along each axis until it fits. */
static void
arrange (EspPlate *plate)
{
  StateGraph *self = (StateGraph *) plate;
  const gboolean few = self->n_states <= MAX_LABELLED_STATES;
  const double radius = self->n_states == 2 ? 110 : few ? 46.0 * self->n_states : 60 + 20.0 * self->n_states;
  EspBox *bounds = &plate->figure.bounds;

  plate->layout = self->routed = g_memdup2 (self->arrows->data, self->arrows->len * sizeof (Arrow));
  self->ring = (EspPoint){ (few && self->n_states > 2 ? 1.7 : 1.25) * radius, radius };
  for (*bounds = route_all (self); !plate->room.full_detail; *bounds = route_all (self))
    {
      const gboolean narrower = bounds->width > plate->room.width && self->ring.x > 40,
                     lower = bounds->height > plate->room.height && self->ring.y > 40;

      if (!narrower && !lower)
        break;
      self->ring = (EspPoint){ (narrower ? 0.93 : 1) * self->ring.x, (lower ? 0.93 : 1) * self->ring.y };
    }
  self->labelled = few && !labels_collide (self);
}

static const EspPlateKind kind = { { draw, draw_legend, NULL, describe, NULL, NULL, move, ESP_PLATE_METHODS },
                                   sizeof (StateGraph),
                                   arrange,
                                   release };

EspFigure *
esp_state_graph_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspAutomatonBench *bench = (const EspAutomatonBench *) outcome;
  StateGraph *self = esp_plate_new (&kind, outcome, 0);

  self->automaton = bench->extraction != NULL ? bench->extraction->automaton : bench->automaton;
  self->n_states = esp_names_count (self->automaton->states);
  gather_arrows (self);
  return esp_plate_finish (&self->plate);
}
