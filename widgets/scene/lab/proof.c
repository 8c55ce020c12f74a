/* A guided proof line by line, how the network ranks the rewrites of one line, and what the guidance saves.
 */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/applications/search.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define TOP 26.0
#define MAX_CHOICES 7
#define ESTIMATE_BAR 70.0

/* There is a step for each rewrite, and a last one that shows the first one's choices again. */
typedef struct
{
  EspPlate plate;
  const EspGuidedSearch *search;
  double longest_term, longest_rule, title_width;

  guint n_shown, n_choices; /* lines of the proof, and rewrites of one line */
  gboolean shows_rules;
  double row, term_width, choice_width, bars_y, bars_width;
  EspPoint choices;
} Proof;

static const char *const guide_titles[ESP_N_GUIDES] = { N_ ("No guidance"), N_ ("Smallest term first"),
                                                        N_ ("Network") };

static const EspProofLine *
get_line (const Proof *self, guint index)
{
  return &g_array_index (self->search->lines, EspProofLine, index);
}

static const EspRewrite *
get_rewrite (const EspProofLine *line, guint index)
{
  return &g_array_index (line->rewrites, EspRewrite, index);
}

static double
measure (const char *text)
{
  return esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN);
}

/* Writes @term, on a tint where the subterm at @place stands. */
static void
draw_term (const Proof *self, EspScene *scene, const EspView *view, const char *term, guint place,
           EspPoint at, EspColor tint)
{
  g_autofree char *holed =
      g_strdup_printf ("%.*s#%s", (int) place, term, term + place + esp_prover_measure (term + place));
  g_autofree char *around = esp_prover_to_infix (holed), *whole = esp_prover_to_infix (term);
  const gsize before = strcspn (around, "#"), after = strlen (around) - before - 1;
  g_autofree char *part = g_strndup (whole + before, strlen (whole) - before - after);
  g_autofree char *up_to_end = g_strndup (whole, strlen (whole) - after);
  const double end = MIN (measure (up_to_end), self->term_width),
               start = MIN (measure (up_to_end) - measure (part), MAX (self->term_width - 8, 0));

  esp_scene_add_box (scene,
                     (EspBox){ at.x + start - 1, at.y - 0.44 * self->row, end - start + 2, 0.88 * self->row },
                     4, (EspInk){ esp_color_fade (tint, 0.25) });
  esp_scene_add_text_within (scene, whole, at, (EspType){ ESP_TYPE_SIZE, view->palette->ink },
                             self->term_width + 1);
}

static char *
write_rule (const EspRewriteRule *rule)
{
  g_autofree char *from = esp_prover_to_infix (rule->from), *to = esp_prover_to_infix (rule->to);

  return g_strconcat (from, " → ", to, NULL);
}

static void
draw_lines (const Proof *self, EspScene *scene, const EspView *view, guint current)
{
  const guint count = self->search->lines->len;

  esp_plate_add_heading (scene, view, _ ("The proof"), (EspPoint){ 0, 0 }, 0);
  for (guint i = 0; i < self->n_shown && view->time >= i; i++)
    {
      const EspProofLine *line = get_line (self, i);
      const EspRewrite *taken = get_rewrite (line, line->taken);
      g_autofree char *rule = write_rule (taken->rule);

      draw_term (self, scene, view, line->term, taken->place, (EspPoint){ 0, TOP + i * self->row },
                 i == current ? view->palette->accent : view->palette->line);
      if (self->shows_rules && view->time > i + 0.5)
        esp_plate_add_note (scene, view, rule, (EspPoint){ self->term_width + 14, TOP + i * self->row }, 0);
    }
  esp_plate_add_rest (scene, view, count - self->n_shown, (EspPoint){ 0, TOP + self->n_shown * self->row },
                      0);
  if (view->time >= count && self->n_shown == count)
    esp_scene_add_text (scene, "0", (EspPoint){ 0, TOP + count * self->row },
                        (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0, ESP_FACE_BOLD });
}

static int
compare_estimates (gconstpointer a, gconstpointer b, gpointer estimates)
{
  const double first = ((const double *) estimates)[*(const guint *) a],
               second = ((const double *) estimates)[*(const guint *) b];

  return (first > second) - (first < second);
}

/* The best rated rewrites. The one that the proof takes is always among those shown. */
static void
draw_choices (const Proof *self, EspScene *scene, const EspView *view, const EspProofLine *line)
{
  const EspPalette *palette = view->palette;
  const guint count = MIN (line->rewrites->len, self->n_choices);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean has_taken = FALSE;

  for (guint i = 0; i < line->rewrites->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_estimates, line->estimates);
  esp_plate_add_heading (scene, view, _ ("Rewrites still needed, says the network"), self->choices, 0);
  for (guint row = 0; row < count; row++)
    {
      const guint index = row + 1 == count && !has_taken ? line->taken : g_array_index (order, guint, row);
      const double estimate = line->estimates[index], y = self->choices.y + TOP + row * self->row;
      const gboolean taken = index == line->taken;
      g_autofree char *term = esp_prover_to_infix (get_rewrite (line, index)->term);

      has_taken |= taken;
      esp_scene_add_box (
          scene, (EspBox){ self->choices.x, y - 8, (ESTIMATE_BAR - 6) * CLAMP (estimate / 10, 0.02, 1), 16 },
          3, (EspInk){ esp_color_fade (taken ? palette->accent : palette->line, taken ? 0.45 : 0.25) });
      esp_scene_add_text (scene, esp_numeral_fixed (estimate, 1).text, (EspPoint){ self->choices.x + 4, y },
                          (EspType){ 12, palette->ink, 0, taken ? ESP_FACE_BOLD : ESP_FACE_PLAIN });
      esp_scene_add_text_within (scene, term, (EspPoint){ self->choices.x + ESTIMATE_BAR, y },
                                 (EspType){ ESP_TYPE_SIZE, taken ? palette->ink : palette->muted },
                                 self->choice_width);
    }
}

static void
draw_savings (const Proof *self, EspScene *scene, const EspView *view)
{
  const double limit = esp_settings_get_whole (self->plate.outcome->settings, "limit");
  double most = 1;

  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    most = MAX (most, fmin (self->search->n_steps[guide], limit));
  esp_plate_add_heading (scene, view, _ ("Terms that the search had to try"), (EspPoint){ 0, self->bars_y },
                         0);
  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    {
      const double n_steps = self->search->n_steps[guide], y = self->bars_y + 22 + guide * 20;
      const EspBox bar = { self->title_width + 10, y - 7,
                           MAX (self->bars_width * fmin (n_steps, limit) / most, 1.5), 14 };
      g_autofree char *count = isnan (n_steps) ? g_strdup_printf (_ ("gave up after %u"), (guint) limit)
                                               : g_strdup_printf ("%u", (guint) n_steps);

      esp_scene_add_text (scene, _ (guide_titles[guide]), (EspPoint){ 0, y },
                          (EspType){ ESP_TYPE_SIZE, view->palette->ink });
      esp_scene_add_box (scene, bar, 0, (EspInk){ esp_palette_class (view->palette, guide) });
      esp_plate_add_heading (scene, view, count, (EspPoint){ bar.x + bar.width + 6, y }, 0);
    }
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Proof *self = (const Proof *) figure;
  const guint count = self->search->lines->len,
              current = count > 0 ? esp_view_get_step (view, figure->n_steps) % count : 0;

  if (count > 0)
    draw_lines (self, scene, view, current);
  if (self->n_choices > 0)
    draw_choices (self, scene, view, get_line (self, current));
  draw_savings (self, scene, view);
}

static char *
caption (const EspFigure *figure, guint step)
{
  const Proof *self = (const Proof *) figure;

  if (step == 0)
    return g_strdup (
        _ ("The search must rewrite the term to 0, and goes on from whichever term the network rates best"));
  if (self->search->lines->len == 0)
    return g_strdup (isnan (self->search->n_steps[ESP_GUIDE_NETWORK])
                         ? _ ("The guided search gave up before it found a proof")
                         : _ ("The term is 0 already"));
  if (step == figure->n_steps)
    return g_strdup (_ ("The term is 0, which ends the proof; the ratings are those for its first line"));

  const EspProofLine *line = get_line (self, step - 1);
  g_autofree char *rule = write_rule (get_rewrite (line, line->taken)->rule);
  return g_strdup_printf (_ ("Possible rewrites: %u. The proof goes on with %s"), line->rewrites->len, rule);
}

/* The ratings stand beside the proof, or else below it. Without room they are left out, and so are the rules.
 */
static void
arrange (EspPlate *plate)
{
  Proof *self = (Proof *) plate;
  const guint count = self->search->lines->len;
  const double width = plate->room.width - 8,
               heading = esp_plate_measure_heading (_ ("Rewrites still needed, says the network"));
  const double *n_steps = self->search->n_steps, around = 12 + TOP + 80;
  g_autofree char *gave_up =
      g_strdup_printf (_ ("gave up after %u"), esp_settings_get_whole (plate->outcome->settings, "limit"));
  const double beside_bars =
      self->title_width + 18
      + (isnan (n_steps[0] + n_steps[1] + n_steps[2]) ? esp_plate_measure_heading (gave_up) : 56);

  self->term_width = MIN (self->longest_term, width);
  self->shows_rules = self->term_width + 14 + self->longest_rule <= width;

  const double lines = self->term_width + (self->shows_rules ? 14 + self->longest_rule : 0);
  const gboolean beside = lines + 24 + heading <= width;
  const gboolean below = !beside && (count + 6) * 18 + TOP + around <= plate->room.height;
  const guint wanted = below ? count + 2 + MAX_CHOICES : MAX (count + 1, MAX_CHOICES);

  self->row = CLAMP ((plate->room.height - around - below * TOP) / wanted, 18, 24);
  self->n_shown = MIN (esp_plate_count_lines (plate, count + 1, self->row, around), count);
  self->choices = below ? (EspPoint){ 0, TOP + (count + 1.5) * self->row } : (EspPoint){ lines + 24, 0 };
  self->n_choices =
      count > 0 && (beside || below)
          ? (guint) CLAMP ((plate->room.height - around - self->choices.y) / self->row + 1e-6, 1, MAX_CHOICES)
          : 0;
  self->choice_width = MIN (self->longest_term + 12, width - self->choices.x - ESTIMATE_BAR);
  self->bars_y =
      count > 0
          ? TOP + MAX ((self->n_shown + 1) * self->row, self->choices.y + self->n_choices * self->row) + 8
          : 0;
  self->bars_width = CLAMP (width - beside_bars, 20, 400);

  const double choices =
      self->n_choices > 0 ? self->choices.x + MAX (heading, ESTIMATE_BAR + self->choice_width) : 0;
  plate->figure.bounds =
      (EspBox){ -4, -12, MAX (MAX (lines, choices), beside_bars + self->bars_width) + 8, self->bars_y + 84 };
}

static const EspPlateKind kind = { { .draw = draw, .caption = caption, ESP_PLATE_METHODS },
                                   sizeof (Proof),
                                   arrange };

EspFigure *
esp_proof_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspGuidedSearch *search = (const EspGuidedSearch *) outcome;
  const guint count = search->lines->len;
  Proof *self = esp_plate_new (&kind, outcome, count + 1);

  self->search = search;
  for (guint i = 0; i < count; i++)
    {
      const EspProofLine *line = get_line (self, i);
      g_autofree char *term = esp_prover_to_infix (line->term),
                      *rule = write_rule (get_rewrite (line, line->taken)->rule);

      self->longest_term = MAX (self->longest_term, measure (term));
      self->longest_rule = MAX (self->longest_rule, esp_plate_measure_note (rule));
    }
  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    self->title_width = MAX (self->title_width, measure (_ (guide_titles[guide])));
  return esp_plate_finish (&self->plate);
}
