/* A guided proof line by line, how the network ranks the rewrites of one line, and what the guidance saves.
 */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "lab/applications/search.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define ROW 24.0
#define TOP 26.0
#define MAX_CHOICES 7
#define ESTIMATE_BAR 70.0
#define STEPS_BAR 400.0

/* There is a step for each rewrite, and a last one that shows the first one's choices again. */
typedef struct
{
  EspPlate plate;
  const EspGuidedSearch *search;
  double term_width, choices_x, bars_y, title_width;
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
draw_term (EspScene *scene, const EspView *view, const char *term, guint place, EspPoint at, EspColor tint)
{
  g_autofree char *holed =
      g_strdup_printf ("%.*s#%s", (int) place, term, term + place + esp_prover_measure (term + place));
  g_autofree char *around = esp_prover_to_infix (holed), *whole = esp_prover_to_infix (term);
  const gsize before = strcspn (around, "#"), after = strlen (around) - before - 1;
  g_autofree char *part = g_strndup (whole + before, strlen (whole) - before - after);
  g_autofree char *up_to_end = g_strndup (whole, strlen (whole) - after);

  esp_scene_add_box (
      scene, (EspBox){ at.x + measure (up_to_end) - measure (part) - 1, at.y - 10, measure (part) + 2, 20 },
      4, (EspInk){ esp_color_fade (tint, 0.25) });
  esp_scene_add_text (scene, whole, at, (EspType){ ESP_TYPE_SIZE, view->palette->ink });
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
  for (guint i = 0; i < count && view->time >= i; i++)
    {
      const EspProofLine *line = get_line (self, i);
      const EspRewrite *taken = get_rewrite (line, line->taken);
      g_autofree char *rule = write_rule (taken->rule);

      draw_term (scene, view, line->term, taken->place, (EspPoint){ 0, TOP + i * ROW },
                 i == current ? view->palette->accent : view->palette->line);
      if (view->time > i + 0.5)
        esp_plate_add_note (scene, view, rule, (EspPoint){ self->term_width + 14, TOP + i * ROW }, 0);
    }
  if (view->time >= count)
    esp_scene_add_text (scene, "0", (EspPoint){ 0, TOP + count * ROW },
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
  const guint count = MIN (line->rewrites->len, MAX_CHOICES);
  g_autoptr (GArray) order = g_array_new (FALSE, FALSE, sizeof (guint));
  gboolean has_taken = FALSE;

  for (guint i = 0; i < line->rewrites->len; i++)
    g_array_append_val (order, i);
  g_array_sort_with_data (order, compare_estimates, line->estimates);
  esp_plate_add_heading (scene, view, _ ("Rewrites still needed, says the network"),
                         (EspPoint){ self->choices_x, 0 }, 0);
  for (guint row = 0; row < count; row++)
    {
      const guint index = row + 1 == count && !has_taken ? line->taken : g_array_index (order, guint, row);
      const double estimate = line->estimates[index], y = TOP + row * ROW;
      const gboolean taken = index == line->taken;
      g_autofree char *term = esp_prover_to_infix (get_rewrite (line, index)->term);

      has_taken |= taken;
      esp_scene_add_box (
          scene, (EspBox){ self->choices_x, y - 9, ESTIMATE_BAR * CLAMP (estimate / 10, 0.02, 1), 18 }, 3,
          (EspInk){ esp_color_fade (taken ? palette->accent : palette->line, taken ? 0.45 : 0.25) });
      esp_scene_add_text (scene, esp_numeral_fixed (estimate, 1).text, (EspPoint){ self->choices_x + 4, y },
                          (EspType){ 12, palette->ink, 0, taken ? ESP_FACE_BOLD : ESP_FACE_PLAIN });
      esp_scene_add_text_within (scene, term, (EspPoint){ self->choices_x + ESTIMATE_BAR, y },
                                 (EspType){ ESP_TYPE_SIZE, taken ? palette->ink : palette->muted },
                                 self->term_width + 12);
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
      const EspBox bar = { self->title_width + 10, y - 7, MAX (STEPS_BAR * fmin (n_steps, limit) / most, 1.5),
                           14 };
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
    {
      draw_lines (self, scene, view, current);
      draw_choices (self, scene, view, get_line (self, current));
    }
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

static const EspFigureKind kind = { .draw = draw, .caption = caption, .clear = esp_plate_clear };

EspFigure *
esp_proof_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  const EspGuidedSearch *search = (const EspGuidedSearch *) outcome;
  const guint count = search->lines->len;
  Proof *self = esp_plate_new (&kind, sizeof (Proof), outcome, count + 1);
  double rule_width = 0;

  self->search = search;
  for (guint i = 0; i < count; i++)
    {
      const EspProofLine *line = get_line (self, i);
      g_autofree char *term = esp_prover_to_infix (line->term),
                      *rule = write_rule (get_rewrite (line, line->taken)->rule);

      self->term_width = MAX (self->term_width, measure (term));
      rule_width = MAX (rule_width, esp_plate_measure_note (rule));
    }
  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    self->title_width = MAX (self->title_width, measure (_ (guide_titles[guide])));
  self->choices_x = self->term_width + rule_width + 44;
  self->bars_y = count > 0 ? TOP + MAX (count + 1, MAX_CHOICES) * ROW + 10 : 0;

  const double choices = MAX (ESTIMATE_BAR + self->term_width + 12,
                              esp_plate_measure_heading (_ ("Rewrites still needed, says the network")));
  const double bars = self->title_width + STEPS_BAR
                      + (isnan (search->n_steps[0] + search->n_steps[1] + search->n_steps[2]) ? 220 : 70);
  self->plate.figure.bounds =
      (EspBox){ -4, -12, MAX (self->choices_x + choices, bars) + 6, self->bars_y + 86 };
  return &self->plate.figure;
}
