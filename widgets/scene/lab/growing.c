/* The trees that grow from one number: the function's, the constructed network's and the trained one's. Under
 * them lies the range of inputs, with the places where each network is wrong. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "lab/constructions/grow.h"
#include "scene/core/marks.h"
#include "scene/lab/builders.h"
#include "scene/lab/plate.h"

#define PANEL 244.0
#define NARROWEST_PANEL 196.0
#define PANEL_GAP 8.0
#define MAX_NODES 15
#define LEVELS 4
#define BAND 13.0
#define BAND_PITCH 20.0
#define N_CLICKS 350

/* Step 1 is h, and each later one decodes a level. A click on the range is the EspRef { ESP_REF_ITEM, .unit =
 * i }, for the input that lies i hundredths above the least. */
typedef struct
{
  EspPlate plate;
  const EspGrow *grow;
  double accuracy;

  EspPlace places[ESP_N_GROWERS][MAX_NODES];
  gboolean fits[ESP_N_GROWERS]; /* FALSE for a tree that is missing or too large */
  guint n_columns;              /* of panels */
  EspPoint panel, node;         /* their sizes */
  double level;
  EspBox range;
} Growing;

static const char *const titles[ESP_N_GROWERS] = { N_ ("The function F"), N_ ("Constructed"),
                                                   N_ ("Trained") };

static EspBox
get_panel (const Growing *self, EspGrower grower)
{
  /* The networks always stand side by side. With two columns, the function is above them. */
  const gboolean stacked = self->n_columns < self->grow->n_growers, below = stacked && grower > 0;
  const double column = !stacked ? grower : below ? grower - 1.0 : 0.5;

  return (EspBox){ column * (self->panel.x + PANEL_GAP), below * (self->panel.y + PANEL_GAP), self->panel.x,
                   self->panel.y };
}

static double
get_label (const EspTree *tree, guint node)
{
  return tree->nodes[node].n_values > 0 ? *esp_tree_get_values (tree, node) : NAN;
}

/* Returns: (transfer full): for each node, the one at the same place of @wanted, or ESP_NONE. */
static guint *
match_nodes (const EspTree *tree, const EspTree *wanted)
{
  guint *matches = g_new0 (guint, tree->n_nodes);

  for (guint node = tree->n_nodes; node-- > 0;)
    {
      const guint parent = tree->nodes[node].parent;

      if (parent == ESP_NONE)
        matches[node] = esp_tree_root (wanted);
      else
        matches[node] = matches[parent] != ESP_NONE
                            ? esp_tree_get_child (wanted, matches[parent], tree->nodes[node].slot)
                            : ESP_NONE;
    }
  return matches;
}

/* A node that is too far off, or should not be there, has a dashed red edge. */
static void
draw_tree (const Growing *self, EspScene *scene, const EspView *view, EspGrower grower)
{
  const EspPalette *palette = view->palette;
  const EspTree tree = esp_dataset_get_tree (self->grow->trees[grower], 0),
                wanted = esp_dataset_get_tree (self->grow->trees[ESP_GROWN_WANTED], 0);
  const EspPlace *places = self->places[grower];
  const double top = places[esp_tree_root (&tree)].box.y;
  g_autofree guint *matches = match_nodes (&tree, &wanted);

  for (guint node = 0; node < tree.n_nodes; node++)
    {
      const guint depth = (guint) round ((places[node].box.y - top) / self->level);
      const double grown =
          grower == ESP_GROWN_WANTED ? 1 : esp_ease (esp_view_get_progress (view, 1 + depth), 0, 0.8);
      const EspPoint parent = esp_box_centre (places[depth > 0 ? places[node].parent : node].box);
      const EspPoint at = esp_point_mix (parent, esp_box_centre (places[node].box), grown);
      const double label = get_label (&tree, node);
      const gboolean right =
          matches[node] != ESP_NONE && fabs (label - get_label (&wanted, matches[node])) <= self->accuracy;
      const EspColor color =
          grower == ESP_GROWN_WANTED ? palette->line : esp_palette_class (palette, grower - 1);

      if (grown <= 0)
        continue;
      if (depth > 0)
        esp_scene_add_line (scene, (EspPoint){ parent.x, parent.y + self->node.y / 2 }, at,
                            (EspInk){ 0, palette->line, 1.3 });
      esp_scene_add_box (scene, esp_box_around (at, self->node.x, self->node.y), 12,
                         (EspInk){ esp_color_mix (palette->paper, color, 0.28), right ? color : palette->bad,
                                   right ? 1.2 : 2, !right });
      esp_scene_add_text_within (
          scene, esp_numeral_fixed (label, 2).text, at,
          (EspType){ self->node.x > 34 ? ESP_TYPE_SIZE : ESP_SMALL_TYPE_SIZE, palette->ink, 0.5 },
          self->node.x - 1);
    }
}

static void
draw_panel (const Growing *self, EspScene *scene, const EspView *view, EspGrower grower)
{
  const EspBox panel = get_panel (self, grower);
  const double error = self->grow->chosen.errors[grower];
  const EspPoint foot = { panel.x + panel.width / 2, panel.y + panel.height - 14 };
  g_autofree char *verdict =
      isfinite (error) ? g_strdup_printf (_ ("off by at most %s"), esp_numeral_fixed (error, 3).text)
                       : g_strdup (_ ("another shape"));

  esp_scene_add_box (scene, panel, 8, (EspInk){ 0, view->palette->grid, 1 });
  esp_plate_add_heading (scene, view, _ (titles[grower]), (EspPoint){ foot.x, panel.y + 15 }, 0.5);
  if (self->fits[grower])
    draw_tree (self, scene, view, grower);
  else
    esp_plate_add_note (scene, view, _ ("too large to draw"), esp_box_centre (panel), 0.5);
  if (grower == ESP_GROWN_WANTED || view->time < self->plate.figure.n_steps - 0.2)
    return;

  const double width = esp_scene_add_text_within (scene, verdict, (EspPoint){ foot.x + 9, foot.y },
                                                  (EspType){ 12, view->palette->ink, 0.5 }, panel.width - 22);
  esp_mark_verdict (scene, view->palette, (EspPoint){ foot.x - width / 2 - 3, foot.y }, 5,
                    error <= self->accuracy);
}

static double
place_input (const Growing *self, double input)
{
  return self->range.x + self->range.width * (input - ESP_GROW_LEAST) / (ESP_GROW_GREATEST - ESP_GROW_LEAST);
}

/* The first band has h's intervals, and each other one the inputs that a network gets wrong. */
static void
draw_band (const Growing *self, EspScene *scene, const EspView *view, EspGrower grower)
{
  const EspPalette *palette = view->palette;
  const EspBox band = { self->range.x, self->range.y + grower * BAND_PITCH, self->range.width, BAND };
  const GArray *trials = self->grow->trials;
  const guint count =
      grower == 0 ? esp_settings_get_whole (self->plate.outcome->settings, "intervals") : trials->len;
  const guint chosen =
      MIN ((guint) ((place_input (self, self->grow->chosen.input) - band.x) / band.width * count), count - 1);
  EspColor *cells = esp_scene_add_cells (scene, band, count, 1);

  for (guint i = 0; i < count; i++)
    if (grower == 0)
      cells[i] = i == chosen && view->time > 0.3
                     ? palette->accent
                     : esp_color_mix (palette->paper, palette->line, i % 2 ? 0.55 : 0.2);
    else
      cells[i] = g_array_index (trials, EspGrowthTrial, i).errors[grower] > self->accuracy
                     ? palette->bad
                     : esp_color_mix (palette->paper, palette->good, 0.2);
  esp_plate_add_note (scene, view, grower == 0 ? _ ("intervals of h") : _ (titles[grower]),
                      esp_box_at (band, -0.012, 0.5), 1);
  if (grower == 0)
    return;

  const double missed = esp_outcome_get_fact_number (
      self->plate.outcome, grower == ESP_GROWN_TRAINED ? "trained_missed" : "constructed_missed");
  g_autofree char *share = g_strdup_printf (_ ("%s%% wrong"), esp_numeral_fixed (100 * missed, 1).text);
  esp_plate_add_note (scene, view, share, esp_box_at (band, 1.012, 0.5), 0);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Growing *self = (const Growing *) figure;
  const double x = place_input (self, self->grow->chosen.input), bottom = self->range.y + self->range.height;
  g_autofree char *input = g_strdup_printf ("x = %s", esp_numeral_rounded (self->grow->chosen.input, 4).text);

  for (EspGrower grower = 0; grower < self->grow->n_growers; grower++)
    {
      draw_panel (self, scene, view, grower);
      draw_band (self, scene, view, grower);
    }
  for (guint tick = 1; tick <= ESP_GROW_GREATEST; tick++)
    esp_plate_add_note (scene, view, esp_numeral_exact (tick).text,
                        (EspPoint){ place_input (self, tick), bottom + 11 }, 0.5);
  esp_scene_add_line (scene, (EspPoint){ x, self->range.y - 6 }, (EspPoint){ x, bottom + 2 },
                      (EspInk){ 0, view->palette->ink, 1.5 });
  esp_plate_add_heading (scene, view, input, (EspPoint){ x, self->range.y - 15 }, 0.5);
  esp_scene_add_hit_grid (scene, self->range, N_CLICKS, 1, (const gsize[]){ 1, 0 }, (EspRef){ ESP_REF_ITEM });
}

static char *
caption (const EspFigure *figure, guint step)
{
  if (step == 0)
    return g_strdup (_ ("F puts x at the root, and splits each label above 1 into 60% and 40%"));
  if (step == 1)
    return g_strdup (
        _ ("The step neurons of h find the interval of x, and answer with the code of that interval’s tree"));
  if (step < figure->n_steps)
    return g_strdup_printf (_ ("g turns each code of level %u into a label and two more codes"), step - 1);
  return g_strdup (
      _ ("More intervals make the labels more exact, and the red gaps where the shape jumps narrower"));
}

static gboolean
is_input (EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < N_CLICKS;
}

static EspNumeral
get_input (EspRef ref)
{
  return esp_numeral_fixed (ESP_GROW_LEAST + (double) ref.unit / 100, 2);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  return is_input (ref) ? g_strdup_printf (_ ("Click to grow the trees from x = %s"), get_input (ref).text)
                        : NULL;
}

gboolean
esp_growing_figure_activate (const EspOutcome *outcome, EspRef ref, EspSettings *settings)
{
  if (is_input (ref))
    esp_settings_set (settings, "input", get_input (ref).text);
  return is_input (ref);
}

/* Returns: FALSE if the tree is missing, or too large for its panel. */
static gboolean
arrange_tree (Growing *self, EspGrower grower)
{
  const EspDataset *dataset = self->grow->trees[grower];
  const EspBox panel = get_panel (self, grower);
  EspPlace *places = self->places[grower];

  if (dataset == NULL || dataset->max_height > LEVELS || dataset->max_size > MAX_NODES)
    return FALSE;

  const EspTree tree = esp_dataset_get_tree (dataset, 0);
  for (guint node = 0; node < tree.n_nodes; node++)
    places[node] = (EspPlace){ tree.nodes[node].parent, .box = { 0, 0, self->node.x, self->node.y } };

  const EspBox all = esp_layout_arrange (
      places, tree.n_nodes,
      &(EspLayoutStyle){ ESP_ROOT_ON_TOP, self->node.x > 34 ? 6 : 2, self->level - self->node.y });
  for (guint node = 0; node < tree.n_nodes; node++)
    {
      places[node].box.x += panel.x + (panel.width - all.width) / 2 - all.x;
      places[node].box.y += panel.y + 30 - all.y;
    }
  return all.width <= panel.width;
}

static void
arrange (EspPlate *plate)
{
  Growing *self = (Growing *) plate;
  const guint count = self->grow->n_growers;
  const double room = plate->room.width - 4 + PANEL_GAP, bands = (count - 1) * BAND_PITCH + BAND;
  g_autofree char *share = g_strdup_printf (_ ("%s%% wrong"), "100.0");
  const double before =
                   MAX (esp_plate_measure_note (_ ("intervals of h")), esp_plate_measure_note (_ (titles[1])))
                   + 10,
               after = esp_plate_measure_note (share) + 10;

  self->n_columns = room < count * (NARROWEST_PANEL + PANEL_GAP) && plate->room.height > 440 ? 2 : count;

  const guint n_rows = self->n_columns < count ? 2 : 1;
  self->panel.x = CLAMP (room / self->n_columns - PANEL_GAP, NARROWEST_PANEL, PANEL);
  self->panel.y = CLAMP ((plate->room.height - bands - 46) / n_rows - PANEL_GAP, 150, 222);
  self->node = self->panel.x < PANEL || self->panel.y < 190 ? (EspPoint){ 29, 18 } : (EspPoint){ 38, 24 };
  self->level = (self->panel.y - 60 - self->node.y) / (LEVELS - 1);

  const double width = self->n_columns * (self->panel.x + PANEL_GAP) - PANEL_GAP;
  self->range = (EspBox){ before, n_rows * (self->panel.y + PANEL_GAP) + 24, width - before - after, bands };
  for (EspGrower grower = 0; grower < count; grower++)
    self->fits[grower] = arrange_tree (self, grower);
  plate->figure.bounds = (EspBox){ -2, -2, width + 4, self->range.y + bands + 22 };
}

static const EspPlateKind kind = {
  { .draw = draw, .caption = caption, .describe = describe, ESP_PLATE_METHODS }, sizeof (Growing), arrange
};

EspFigure *
esp_growing_figure_new (const EspOutcome *outcome, const EspProgress *progress)
{
  Growing *self = esp_plate_new (&kind, outcome, 1 + LEVELS);

  self->grow = (const EspGrow *) outcome;
  self->accuracy = esp_settings_get_real (outcome->settings, "accuracy");
  return esp_plate_finish (&self->plate);
}
