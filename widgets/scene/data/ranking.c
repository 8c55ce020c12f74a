/* Symbols or classes by how often they occur. The bars lie flat, so that their names can be read. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/data/charts-private.h"

#define MOST_BARS 120
#define FEW_CLASSES 10
#define LEAST_ROW 14.0
#define MOST_ROW 52.0
#define LEAST_COLUMN 170.0
#define FOOT 20.0

typedef struct
{
  EspFigure figure;
  EspListing *listing;
  GArray *bars; /* EspFrequency */
  guint n_distinct, longest;
  gboolean of_symbols;
} Ranking;

static const EspFigureKind kind;

static const EspFrequency *
get_bar (const Ranking *self, gsize index)
{
  return &g_array_index (self->bars, EspFrequency, index);
}

static gboolean
is_bar (const Ranking *self, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < self->bars->len;
}

static char *
name_bar (const Ranking *self, const EspView *view, guint index)
{
  return esp_wording_rename_class (self->of_symbols ? NULL : view->wording.class_names,
                                   self->listing->data.sets[ESP_TRAIN]->targets, get_bar (self, index)->text);
}

static void
draw_bar (const Ranking *self, EspScene *scene, const EspView *view, guint index, EspBox row, double names)
{
  const EspPalette *palette = view->palette;
  const EspFrequency *bar = get_bar (self, index);
  const EspRef ref = { ESP_REF_ITEM, .unit = index };
  g_autofree char *count = g_strdup_printf ("%u", bar->total), *name = name_bar (self, view, index),
                  *widest = g_strdup_printf ("%u", self->longest);
  const double room =
      MAX (row.width - names - 16 - esp_type_measure (widest, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN), 1);
  const double middle = row.y + row.height / 2, thickness = 0.7 * row.height;
  double x = row.x + names + 7;

  if (esp_ref_equal (view->selected, ref) || esp_ref_equal (view->hovered, ref))
    esp_scene_add_box (scene, row, 3,
                       (EspInk){ esp_color_fade (palette->accent, 0.12),
                                 esp_ref_equal (view->selected, ref) ? palette->accent : 0, 1.2 });
  esp_scene_add_text_within (scene, name, (EspPoint){ x - 5, middle },
                             (EspType){ ESP_SMALL_TYPE_SIZE + 1, palette->ink, 1 }, names + 0.5);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const double length = room * bar->counts[set] / self->longest;

      if (length > 0)
        esp_scene_add_box (scene, (EspBox){ x, middle - thickness / 2, MAX (length - 0.7, 0.7), thickness },
                           0, (EspInk){ esp_palette_class (palette, set) });
      x += length;
    }
  esp_scene_add_text (scene, count, (EspPoint){ x + 4, middle },
                      (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted });
  esp_scene_add_hit (scene, row, ref);
}

static char *
describe_axis (const Ranking *self, guint n_shown)
{
  if (n_shown == self->n_distinct)
    return g_strdup (self->of_symbols ? _ ("Nodes with each symbol") : _ ("Trees with each target"));
  return g_strdup_printf (self->of_symbols ? _ ("Nodes, for %u of %u symbols")
                                           : _ ("Trees, for %u of %u targets"),
                          n_shown, self->n_distinct);
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Ranking *self = (const Ranking *) figure;
  const EspBox room = esp_box_grow (view->visible, -2);
  const double height = MAX (room.height - FOOT, LEAST_ROW);
  const guint most_rows = (guint) (height / LEAST_ROW);
  const guint n_columns =
      MIN ((self->bars->len + most_rows - 1) / most_rows, (guint) MAX (room.width / LEAST_COLUMN, 1));
  const guint n_shown = MIN (self->bars->len, most_rows * n_columns),
              n_rows = (n_shown + n_columns - 1) / n_columns;
  const double row = MIN (height / n_rows, MOST_ROW), width = room.width / n_columns;
  g_autofree char *title = describe_axis (self, n_shown);
  double names = 0;

  for (guint i = 0; i < n_shown; i++)
    {
      g_autofree char *name = name_bar (self, view, i);

      names = MAX (names, esp_type_measure (name, ESP_SMALL_TYPE_SIZE + 1, ESP_FACE_PLAIN));
    }
  esp_scene_set_group (scene, "data");
  for (guint i = 0; i < n_shown; i++)
    {
      const guint column = i / n_rows;

      draw_bar (self, scene, view, i,
                (EspBox){ room.x + column * width, room.y + (height - n_rows * row) / 2 + i % n_rows * row,
                          width, row },
                MIN (names + 2, 0.45 * width));
    }
  esp_scene_add_text_within (scene, title, (EspPoint){ room.x + room.width / 2, room.y + room.height - 7 },
                             (EspType){ ESP_SMALL_TYPE_SIZE + 1, view->palette->ink, 0.5 }, room.width);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Ranking *self = (const Ranking *) figure;

  if (!is_bar (self, ref))
    return NULL;

  const EspFrequency *bar = get_bar (self, ref.unit);
  g_autofree char *name = esp_shorten (bar->text, 60);
  GString *text = g_string_new (name);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (bar->counts[set] > 0)
      g_string_append_printf (text, "\n%s: %u", esp_set_get_title (set), bar->counts[set]);
  return g_string_free (text, FALSE);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Ranking *self = (const Ranking *) figure;
  EspRef to = from;

  if (!is_bar (self, from))
    return (EspRef){ ESP_REF_ITEM };
  to.unit +=
      (step == ESP_MOVE_DOWN || step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_UP || step == ESP_MOVE_LEFT);
  return is_bar (self, to) ? to : from;
}

static void
clear (EspFigure *figure)
{
  const Ranking *self = (const Ranking *) figure;

  g_array_unref (self->bars);
  esp_listing_unref (self->listing);
}

static const EspFigureKind kind = { .draw = draw, .describe = describe, .move = move, .clear = clear };

EspFigure *
esp_ranking_new (EspChart chart, const EspListing *listing, EspSet set)
{
  g_autoptr (GArray) bars = esp_count_frequencies (chart, listing, set);

  if (bars->len == 0)
    return esp_chart_new_message (_ ("These trees have no symbols."));

  Ranking *self = esp_figure_new (&kind, sizeof (Ranking));
  self->figure.elastic = TRUE;
  self->figure.bounds = (EspBox){ 0, 0, 330, 280 };
  self->listing = esp_listing_ref (listing);
  self->of_symbols = chart == ESP_CHART_SYMBOLS;
  self->n_distinct = bars->len;
  self->bars = g_array_ref (g_array_set_size (bars, MIN (bars->len, MOST_BARS)));
  self->longest = get_bar (self, 0)->total;
  if (!self->of_symbols && bars->len <= FEW_CLASSES)
    esp_frequencies_sort_by_text (bars, bars->len);
  return &self->figure;
}

EspPick
esp_ranking_get_pick (const EspFigure *figure, EspRef ref)
{
  const Ranking *self = (const Ranking *) figure;

  if (figure->kind != &kind || !is_bar (self, ref))
    return (EspPick){ ESP_PICK_ALL };
  return (EspPick){ self->of_symbols ? ESP_PICK_SYMBOL : ESP_PICK_TARGET,
                    .text = get_bar (self, ref.unit)->text };
}
