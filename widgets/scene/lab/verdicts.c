/* The constructed and the trained network side by side, with a mark for each fitted and each unseen tree. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/constructions/interpolate.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define PANEL_GAP 20.0
#define FOOT 40.0

static const char *const nets[] = { "constructed", "trained" };
static const char *const sets[] = { "fitted", "unseen" };

/* Row r of the table, under network n, is the EspRef { ESP_REF_ITEM, .bank = n, .unit = r }. */
typedef struct
{
  EspPlate plate;
  const EspNames *classes; /* (nullable) */
  guint n_nets, n_sets;
  guint counts[2];
  double range; /* of the errors */

  guint columns;
  double width; /* of a panel */
} Verdicts;

static double
error_of (const Verdicts *self, guint net, gsize row)
{
  return esp_outcome_get_cell_number (self->plate.outcome, row, nets[net])
         - esp_outcome_get_cell_number (self->plate.outcome, row, "target");
}

static guint
count_rows (const Verdicts *self, guint set)
{
  return (self->counts[set] + self->columns - 1) / self->columns;
}

static EspBox
panel_of (const Verdicts *self, guint net, guint set)
{
  const double cell = self->width / self->columns;

  return (EspBox){ net * (self->width + PANEL_GAP), set * (count_rows (self, 0) * cell + FOOT), self->width,
                   count_rows (self, set) * cell };
}

static void
draw_mark (const Verdicts *self, EspScene *scene, const EspPalette *palette, EspPoint at, double size,
           double error)
{
  if (self->classes == NULL)
    esp_strip_draw_as_neurons (&(EspStrip){ &(float){ (float) error }, 1, (float) self->range }, scene,
                               &(EspView){ palette, .scale = 1 },
                               esp_box_around (at, 0.9 * MIN (size, 30), 0.9 * MIN (size, 30)), 1);
  else if (fabs (error) < 0.5)
    esp_scene_add_disc (scene, at, 0.24 * size, (EspInk){ esp_color_fade (palette->good, 0.5) });
  else
    esp_mark_verdict (scene, palette, at, 0.38 * size, FALSE);
}

static void
draw_panel (const Verdicts *self, EspScene *scene, const EspView *view, guint net, guint set)
{
  const EspBox panel = panel_of (self, net, set);
  const double size = self->width / self->columns;
  g_autofree char *key = g_strdup_printf ("%s_%s_error", nets[net], sets[set]);
  const double error = esp_outcome_get_fact_number (self->plate.outcome, key);
  g_autofree char *words =
      self->classes != NULL
          ? g_strdup_printf (_ ("%.0f of %u wrong"), error * self->counts[set], self->counts[set])
          : g_strdup_printf (_ ("root mean square error %s"), esp_numeral_rounded (error, 2).text);

  esp_scene_add_box (scene, esp_box_grow (panel, 4), 6,
                     (EspInk){ view->palette->panel, view->palette->grid, 1 });
  for (guint i = 0; i < self->counts[set]; i++)
    {
      const guint row = set * self->counts[0] + i, line = i / self->columns;
      const EspBox cell = { panel.x + i % self->columns * size, panel.y + line * size, size, size };

      draw_mark (self, scene, view->palette, esp_box_centre (cell), size, error_of (self, net, row));
      esp_scene_add_hit (scene, cell, (EspRef){ ESP_REF_ITEM, .bank = net, .unit = row });
      if (esp_view_points_at (view, (EspRef){ ESP_REF_ITEM, .unit = row })
          || esp_view_points_at (view, (EspRef){ ESP_REF_ITEM, .bank = 1, .unit = row }))
        esp_scene_add_box (scene, cell, size, (EspInk){ 0, view->palette->accent, 1.8 });
    }
  esp_scene_add_text_within (
      scene, words, (EspPoint){ panel.x + self->width / 2, panel.y + panel.height + 17 },
      (EspType){ self->width > 240 ? ESP_TYPE_SIZE : ESP_SMALL_TYPE_SIZE, view->palette->ink, 0.5 },
      self->width + 10);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Verdicts *self = (const Verdicts *) figure;

  for (guint net = 0; net < self->n_nets; net++)
    {
      esp_scene_add_text (scene, net == 0 ? _ ("Constructed") : _ ("Trained"),
                          (EspPoint){ esp_box_centre (panel_of (self, net, 0)).x, -18 },
                          (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0.5, ESP_FACE_BOLD });
      for (guint set = 0; set < self->n_sets; set++)
        draw_panel (self, scene, view, net, set);
    }
  for (guint set = 0; set < self->n_sets; set++)
    esp_scene_add_text (scene, set == 0 ? _ ("Fitted") : _ ("Unseen"),
                        (EspPoint){ -20, esp_box_centre (panel_of (self, 0, set)).y },
                        (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0.5, ESP_FACE_BOLD, TRUE });
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Verdicts *self = (const Verdicts *) figure;
  double x = 0;

  esp_legend_add_text (scene, view->palette, &x,
                       self->classes != NULL ? _ ("each tree is")
                                             : _ ("each tree’s answer minus its target"));
  if (self->classes == NULL)
    esp_legend_add_scale (scene, view->palette, &x, self->range);
  for (guint wrong = 0; self->classes != NULL && wrong < 2; wrong++)
    {
      draw_mark (self, scene, view->palette, (EspPoint){ x + 3, 0 }, 12, wrong);
      x += 12;
      esp_legend_add_text (scene, view->palette, &x, wrong ? _ ("wrong") : _ ("right"));
    }
}

static void
append_answer (const Verdicts *self, GString *text, const char *title, gsize row, const char *key)
{
  const double value = esp_outcome_get_cell_number (self->plate.outcome, row, key);

  if (self->classes == NULL || !(value > -0.5 && value < esp_names_count (self->classes) - 0.5))
    g_string_append_printf (text, "\n%s: %s", title, esp_numeral_rounded (value, 4).text);
  else
    g_string_append_printf (text, "\n%s: %s", title, esp_names_get (self->classes, (guint) (value + 0.5)));
}

static gboolean
is_tree (const Verdicts *self, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < self->counts[0] + self->counts[1];
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Verdicts *self = (const Verdicts *) figure;

  if (!is_tree (self, ref))
    return NULL;

  g_autofree char *term =
      esp_shorten (json_string_value (esp_outcome_get_cell (self->plate.outcome, ref.unit, "tree")), 80);
  GString *text = g_string_new (term);
  append_answer (self, text, _ ("Target"), ref.unit, "target");
  for (guint net = 0; net < self->n_nets; net++)
    append_answer (self, text, net == 0 ? _ ("Constructed") : _ ("Trained"), ref.unit, nets[net]);
  return g_string_free (text, FALSE);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Verdicts *self = (const Verdicts *) figure;

  return esp_plate_move_in_grid (from, step, self->counts[0] + self->counts[1], self->columns);
}

static void
arrange (EspPlate *plate)
{
  Verdicts *self = (Verdicts *) plate;
  const guint most = MAX (self->counts[0], self->counts[1]);

  self->width = MIN ((plate->room.width - 36 + PANEL_GAP) / self->n_nets - PANEL_GAP, 320);

  /* More columns make the panels lower. */
  for (self->columns = MAX (10, (guint) ceil (sqrt (2.0 * most)));; self->columns++)
    {
      const EspBox last = panel_of (self, self->n_nets - 1, self->n_sets - 1);

      plate->figure.bounds = (EspBox){ -30, -28, last.x + last.width + 36, last.y + last.height + 56 };
      if (plate->figure.bounds.height <= plate->room.height || self->columns >= most)
        return;
    }
}

static const EspPlateKind kind = { { draw, draw_legend, NULL, describe, NULL, NULL, move, ESP_PLATE_METHODS },
                                   sizeof (Verdicts),
                                   arrange };

EspFigure *
esp_verdicts_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  Verdicts *self = esp_plate_new (&kind, outcome, 0);
  double worst = 0;

  self->classes = esp_interpolation_get_classes (outcome);
  for (guint set = 0; set < 2; set++)
    self->counts[set] = (guint) esp_outcome_get_fact_number (outcome, sets[set]);
  self->n_sets = self->counts[1] > 0 ? 2 : 1;
  self->n_nets = isnan (esp_outcome_get_fact_number (outcome, "trained_fitted_error")) ? 1 : 2;
  for (gsize row = 0; row < esp_outcome_count_rows (outcome); row++)
    for (guint net = 0; net < self->n_nets; net++)
      worst = fmax (worst, fabs (error_of (self, net, row)));
  self->range = esp_round_up (MAX (worst / 2, 1e-6));
  return esp_plate_finish (&self->plate);
}
