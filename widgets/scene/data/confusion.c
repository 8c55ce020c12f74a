/* The confusion matrix: a row for each true class, and a column for each predicted one. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/data/charts-private.h"

#define MOST_CLASSES 24
#define MOST_CELL 84.0
#define LINE 17.0

typedef struct
{
  EspFigure figure;
  EspListing *listing;
  guint side, n_classes; /* the rarest classes are left out */
  const char *names[MOST_CLASSES];
  guint counts[MOST_CLASSES][MOST_CLASSES], row_totals[MOST_CLASSES];
} Confusion;

static const EspFigureKind kind;

/* A cell is the item .unit of the row .bank. */
static gboolean
is_cell (const Confusion *self, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.bank < self->side && ref.unit < self->side;
}

static EspBox
locate_cell (const Confusion *self, EspBox grid, EspRef cell)
{
  const double width = grid.width / self->side, height = grid.height / self->side;

  return (EspBox){ grid.x + (double) cell.unit * width, grid.y + cell.bank * height, width, height };
}

/* The tint goes by the root of the row's share, so that a few mistakes still show. */
static void
draw_cell (const Confusion *self, EspScene *scene, const EspPalette *palette, EspBox box, EspRef cell)
{
  const guint count = self->counts[cell.bank][cell.unit];
  const gboolean right = cell.bank == cell.unit;
  const EspColor fill =
      count == 0 ? palette->panel
                 : esp_color_mix (palette->panel, right ? palette->negative : palette->positive,
                                  0.08 + 0.92 * sqrt ((double) count / self->row_totals[cell.bank]));
  g_autofree char *text = g_strdup_printf ("%u", count);
  const EspFace face = right ? ESP_FACE_BOLD : ESP_FACE_PLAIN;
  const double size = MIN (CLAMP (0.3 * box.height, ESP_SMALL_TYPE_SIZE, 18),
                           MIN (box.height - 3, (box.width - 4) * 10 / esp_type_measure (text, 10, face)));

  esp_scene_add_box (scene, esp_box_grow (box, -MIN (1, box.height / 16)), MIN (3, box.height / 8),
                     (EspInk){ fill });
  if (size >= ESP_SMALL_TYPE_SIZE && (count > 0 || self->side <= 5))
    esp_scene_add_text (scene, text, esp_box_centre (box),
                        (EspType){ size, count > 0 ? esp_color_on (fill) : palette->muted, 0.5, face });
  esp_scene_add_hit (scene, box, cell);
}

static void
draw_titles (const Confusion *self, EspScene *scene, const EspView *view, EspBox grid, double left,
             double below)
{
  g_autofree char *across =
      self->side < self->n_classes
          ? g_strdup_printf (_ ("Predicted (%u of %u classes)"), self->side, self->n_classes)
          : g_strdup (_ ("Predicted"));
  const EspType type = { ESP_SMALL_TYPE_SIZE + 1, view->palette->ink, 0.5 };
  const double half = MIN (esp_type_measure (across, type.size, type.face), view->visible.width) / 2;
  const double x = MIN (grid.x + grid.width / 2, view->visible.x + view->visible.width - half);

  esp_scene_add_text_within (scene, across, (EspPoint){ x, grid.y + grid.height + below - LINE / 2 }, type,
                             view->visible.width);
  esp_scene_add_text (scene, _ ("True"), (EspPoint){ grid.x - left + LINE / 2 - 2, grid.y + grid.height / 2 },
                      (EspType){ type.size, type.color, 0.5, .upward = TRUE });
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Confusion *self = (const Confusion *) figure;
  const EspPalette *palette = view->palette;
  const EspBox room = esp_box_grow (view->visible, -2);
  g_autoptr (GPtrArray) shown = g_ptr_array_new_with_free_func (g_free);
  double widest = 0;

  for (guint i = 0; i < self->side; i++)
    g_ptr_array_add (shown,
                     esp_wording_rename_class (view->wording.class_names,
                                               self->listing->data.sets[ESP_TRAIN]->targets, self->names[i]));
  for (guint i = 0; i < self->side; i++)
    widest = MAX (widest, esp_type_measure (shown->pdata[i], ESP_SMALL_TYPE_SIZE + 1, ESP_FACE_PLAIN));

  const double names = MIN (widest, room.width / 4) + 0.5, left = LINE + names + 8;
  const double most_width = CLAMP ((room.width - left - 6) / self->side, 1, 1.5 * MOST_CELL);
  const gboolean upward = most_width < MIN (widest + 4, 44);
  const double tails = MIN (widest, room.height / 5) + 0.5, below = LINE + (upward ? tails + 8 : LINE + 2);
  const double height = CLAMP ((room.height - below) / self->side, 1, MIN (MOST_CELL, most_width));
  const double width = MIN (most_width, MAX (1.6 * height, widest + 8));
  const EspBox whole =
      esp_box_around (esp_box_centre (room), left + self->side * width, below + self->side * height);
  const EspBox grid = { whole.x + left, whole.y, self->side * width, self->side * height };
  const double size = CLAMP (height, ESP_SMALL_TYPE_SIZE, ESP_SMALL_TYPE_SIZE + 1);

  /* Where the rows are lower than the type, only every second or third class is named. */
  const guint every = (guint) ceil (ESP_SMALL_TYPE_SIZE / height);

  esp_scene_set_group (scene, "axes");
  draw_titles (self, scene, view, grid, left, below);
  for (guint i = 0; i < self->side; i += every)
    {
      esp_scene_add_text_within (scene, shown->pdata[i],
                                 (EspPoint){ grid.x - 5, grid.y + (i + 0.5) * height },
                                 (EspType){ size, palette->muted, 1 }, names);
      esp_scene_add_text_within (
          scene, shown->pdata[i],
          (EspPoint){ grid.x + (i + 0.5) * width, grid.y + grid.height + (upward ? 4 : 10) },
          (EspType){ size, palette->muted, upward ? 1 : 0.5, .upward = upward }, upward ? tails : width - 2);
    }
  esp_scene_set_group (scene, "data");
  for (guint i = 0; i < self->side * self->side; i++)
    {
      const EspRef cell = { ESP_REF_ITEM, 0, i / self->side, i % self->side };

      draw_cell (self, scene, palette, locate_cell (self, grid, cell), cell);
    }
  if (is_cell (self, view->hovered))
    esp_scene_add_box (scene, locate_cell (self, grid, view->hovered), 3, (EspInk){ 0, palette->muted, 1.2 });
  if (is_cell (self, view->selected))
    esp_scene_add_box (scene, locate_cell (self, grid, view->selected), 3,
                       (EspInk){ 0, palette->accent, 2.5 });
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Confusion *self = (const Confusion *) figure;

  if (!is_cell (self, ref))
    return NULL;

  const EspPick pick = esp_confusion_get_pick (figure, ref);
  g_autofree char *cell = esp_pick_describe (&pick);
  return g_strdup_printf (_ ("%s\n%u of the %u with this target"), cell, self->counts[ref.bank][ref.unit],
                          self->row_totals[ref.bank]);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Confusion *self = (const Confusion *) figure;
  EspRef to = from;

  if (!is_cell (self, from))
    return (EspRef){ ESP_REF_ITEM };
  to.unit += (step == ESP_MOVE_RIGHT) - (step == ESP_MOVE_LEFT);
  to.bank += (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP);
  return is_cell (self, to) ? to : from;
}

static void
clear (EspFigure *figure)
{
  esp_listing_unref (((Confusion *) figure)->listing);
}

static const EspFigureKind kind = { .draw = draw, .describe = describe, .move = move, .clear = clear };

static guint
find_class (const Confusion *self, const char *name)
{
  for (guint i = 0; name != NULL && i < self->side; i++)
    if (g_str_equal (self->names[i], name))
      return i;
  return ESP_NONE;
}

EspFigure *
esp_confusion_new (const EspListing *listing, EspSet set)
{
  /* The classes of all sets: a test tree may be given one that only training trees have. */
  g_autoptr (GArray) classes = esp_count_frequencies (ESP_CHART_TARGETS, listing, ESP_N_SETS);
  Confusion *self = esp_figure_new (&kind, sizeof (Confusion));

  self->figure.elastic = TRUE;
  self->listing = esp_listing_ref (listing);
  self->n_classes = classes->len;
  self->side = MIN (classes->len, MOST_CLASSES);
  self->figure.bounds = (EspBox){ 0, 0, MAX (300, 90 + 24 * self->side), MAX (220, 70 + 20 * self->side) };
  esp_frequencies_sort_by_text (classes, self->side);
  for (guint i = 0; i < self->side; i++)
    self->names[i] = g_array_index (classes, EspFrequency, i).text;

  for (const EspEntry *entry = listing->entries; entry < listing->entries + listing->count; entry++)
    {
      const guint row = find_class (self, entry->target), column = find_class (self, entry->answer);

      if (!esp_entry_is_in (entry, set) || row == ESP_NONE)
        continue;
      self->row_totals[row]++;
      if (column != ESP_NONE)
        self->counts[row][column]++;
    }
  return &self->figure;
}

EspPick
esp_confusion_get_pick (const EspFigure *figure, EspRef ref)
{
  const Confusion *self = (const Confusion *) figure;

  if (figure->kind != &kind || !is_cell (self, ref))
    return (EspPick){ ESP_PICK_ALL };
  return (EspPick){ ESP_PICK_CELL, .text = self->names[ref.bank], .answer = self->names[ref.unit] };
}
