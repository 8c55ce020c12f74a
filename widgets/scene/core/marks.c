/* Draws heat strips, class markers and the parts of a legend. */
#include "scene/core/marks.h"

#include "base/text.h"

#define MINUS_PIXELS 6.5
#define MESH_PIXELS 2.5
#define NUMBER_SIZE 0.33 /* of a cell's side */
#define MAX_RANKED_CLASSES 64

static guint
count_rows (const EspStrip *self)
{
  return MAX (self->rows, 1);
}

guint
esp_strip_count_columns (const EspStrip *self)
{
  return (guint) MIN (self->count / count_rows (self), self->limit > 0 ? self->limit : ESP_MAX_STRIP);
}

guint
esp_strip_get_limit (const EspNet *net)
{
  return !net->codes_grow && net->dim > ESP_MAX_STRIP ? ESP_MAX_STRIP / 4 : ESP_MAX_STRIP;
}

static guint
count_shown (const EspStrip *self)
{
  return esp_strip_count_columns (self) * count_rows (self);
}

static double
value_of (const EspStrip *self, gsize unit)
{
  return self->values != NULL ? self->values[unit] : 0;
}

static EspBox
cell_of (const EspStrip *self, EspBox box, gsize unit)
{
  const guint rows = count_rows (self);
  const gsize column = unit / rows;
  const double width = box.width / esp_strip_count_columns (self), height = box.height / rows;

  return (EspBox){ box.x + (double) column * width, box.y + (double) (unit % rows) * height, width, height };
}

gboolean
esp_strip_locate (const EspStrip *self, EspBox box, gsize unit, EspBox *cell)
{
  if (unit < count_shown (self))
    *cell = cell_of (self, box, unit);
  return unit < count_shown (self);
}

static EspColor
color_of (const EspStrip *self, const EspView *view, gsize unit, double fill)
{
  return esp_palette_signed (view->palette, fill * value_of (self, unit) / self->range);
}

/* A large cell shows its number, and a smaller one only a minus sign if it is negative. */
static void
draw_signs (const EspStrip *self, EspScene *scene, const EspView *view, EspBox box, double fill, double size)
{
  EspPoint dashes[2][2 * ESP_MAX_STRIP];
  guint counts[2] = { 0 };

  if (size * view->scale < (view->palette == &esp_palette_grey ? 0 : MINUS_PIXELS) || fill < 0.5)
    return;
  for (guint unit = 0; unit < count_shown (self); unit++)
    {
      const EspPoint centre = esp_box_centre (cell_of (self, box, unit));
      const EspColor color = esp_color_on (color_of (self, view, unit, fill));
      const guint white = color == 0xffffffff;

      if (NUMBER_SIZE * size >= esp_view_get_least_type (view) && self->range >= 0.1)
        esp_scene_add_text (scene,
                            esp_numeral_fixed (value_of (self, unit), self->range > 20  ? 0
                                                                      : self->range > 5 ? 1
                                                                                        : 2)
                                .text,
                            centre, (EspType){ NUMBER_SIZE * size, color, 0.5 });
      else if (value_of (self, unit) < -0.05 * self->range)
        {
          dashes[white][counts[white]++] = (EspPoint){ centre.x - 0.24 * size, centre.y };
          dashes[white][counts[white]++] = (EspPoint){ centre.x + 0.24 * size, centre.y };
        }
      for (guint i = 0; i < 2; i++)
        if (counts[i] == 2 * ESP_MAX_STRIP || unit + 1 == count_shown (self))
          {
            esp_scene_add_path (scene, ESP_ITEM_SEGMENTS, dashes[i], counts[i],
                                (EspInk){ 0, i == 1 ? 0xffffffe0 : 0x000000b0, 0.11 * size });
            counts[i] = 0;
          }
    }
}

/* Without its lines, a grid that is mostly zeros would not look like one. */
static void
draw_mesh (EspScene *scene, const EspView *view, EspBox box, guint columns, guint rows)
{
  if (MIN (box.width / columns, box.height / rows) * view->scale < MESH_PIXELS)
    return;

  g_autofree EspPoint *ends = g_new (EspPoint, 2 * (gsize) (columns + rows));
  guint count = 0;
  for (guint i = 1; i < columns; i++)
    for (guint end = 0; end < 2; end++)
      ends[count++] = esp_box_at (box, (double) i / columns, end);
  for (guint i = 1; i < rows; i++)
    for (guint end = 0; end < 2; end++)
      ends[count++] = esp_box_at (box, end, (double) i / rows);
  esp_scene_add_path (scene, ESP_ITEM_SEGMENTS, ends, count,
                      (EspInk){ 0, esp_color_fade (view->palette->line, 0.3), MIN (0.5, 0.8 / view->scale) });
}

void
esp_strip_draw (const EspStrip *self, EspScene *scene, const EspView *view, EspBox box, double fill)
{
  const guint columns = esp_strip_count_columns (self), rows = count_rows (self);

  if (columns > 0 && fill > 0)
    {
      EspColor *colors = esp_scene_add_cells (scene, box, columns, rows);

      for (guint unit = 0; unit < columns * rows; unit++)
        colors[unit % rows * columns + unit / rows] = color_of (self, view, unit, fill);
      if (self->meshed)
        draw_mesh (scene, view, box, columns, rows);
      draw_signs (self, scene, view, box, fill, MIN (box.width / columns, box.height / rows));
    }
  esp_scene_add_box (scene, box, 0,
                     (EspInk){ fill > 0 && columns > 0 ? 0 : view->palette->zero,
                               esp_color_fade (view->palette->line, 0.4 + 0.5 * fill),
                               MIN (0.6, 1 / view->scale) });
}

void
esp_strip_draw_as_neurons (const EspStrip *self, EspScene *scene, const EspView *view, EspBox box,
                           double fill)
{
  const EspBox first = cell_of (self, box, 0);
  const double size = 0.92 * MIN (first.width, first.height);

  for (guint unit = 0; unit < count_shown (self); unit++)
    esp_scene_add_disc (scene, esp_box_centre (cell_of (self, box, unit)), size / 2,
                        (EspInk){ color_of (self, view, unit, fill), view->palette->line,
                                  MIN (0.07 * size, 1.2 / view->scale) });
  draw_signs (self, scene, view, box, fill, size);
}

void
esp_strip_add_hits (const EspStrip *self, EspScene *scene, EspBox box, EspRef first)
{
  if (count_shown (self) > 0)
    esp_scene_add_hit_grid (scene, box, esp_strip_count_columns (self), count_rows (self),
                            (const gsize[]){ count_rows (self), 1 }, first);
}

/* Returns: where @name stands in the order of classes, or NAN if it has no place in one. */
static double
read_grade (const char *name)
{
  static const char *const grades[] = { "very negative", "negative", "neutral", "positive", "very positive" };
  double number;

  for (guint i = 0; i < G_N_ELEMENTS (grades); i++)
    if (g_ascii_strcasecmp (name, grades[i]) == 0)
      return i;
  return esp_parse_number (name, &number) ? number : NAN;
}

guint
esp_class_get_hue (const EspNames *classes, guint index)
{
  const guint count = esp_names_count (classes);

  if (count > MAX_RANKED_CLASSES || index >= count)
    return index % ESP_HUE_DIVERGING;

  const char *name = esp_names_get (classes, index);
  const double grade = read_grade (name);
  guint by_grade = 0, by_name = 0;
  gboolean graded = TRUE;

  for (guint i = 0; i < count; i++)
    {
      const double other = read_grade (esp_names_get (classes, i));

      graded &= !isnan (other);
      by_grade += other < grade;
      by_name += g_strcmp0 (esp_names_get (classes, i), name) < 0;
    }
  if (!graded || count < 3)
    return graded ? by_grade : by_name;
  return ESP_HUE_DIVERGING + 5 * (by_grade * ESP_HUE_STEPS / (count - 1)) + by_grade % 5;
}

void
esp_mark_class (EspScene *scene, EspPoint centre, double radius, guint index, EspInk ink)
{
  static const struct
  {
    guint corners;
    double turn, size;
  } shapes[] = { { 0 }, { 3, -0.25, 1.35 }, { 4, 0.125, 1.25 }, { 4, 0, 1.3 }, { 3, 0.25, 1.35 } };
  const guint shape = index != G_MAXUINT ? index % G_N_ELEMENTS (shapes) : 0, count = shapes[shape].corners;
  EspPoint corners[4];

  for (guint i = 0; i < count; i++)
    {
      const double angle = 2 * G_PI * (shapes[shape].turn + (double) i / count),
                   reach = radius * shapes[shape].size;

      corners[i] = (EspPoint){ centre.x + reach * cos (angle), centre.y + reach * sin (angle) };
    }
  if (count == 0)
    esp_scene_add_disc (scene, centre, radius, ink);
  else
    esp_scene_add_path (scene, ESP_ITEM_POLYGON, corners, count, ink);
}

void
esp_mark_verdict (EspScene *scene, const EspPalette *palette, EspPoint centre, double radius, gboolean right)
{
  const EspBox box = esp_box_around (centre, 1.6 * radius, 1.6 * radius);
  const EspPoint tick[] = { esp_box_at (box, -0.05, 0.55), esp_box_at (box, 0.35, 0.92),
                            esp_box_at (box, 1.05, 0.05) };
  const EspPoint cross[] = { esp_box_at (box, 0, 0), esp_box_at (box, 1, 1), esp_box_at (box, 0, 1),
                             esp_box_at (box, 1, 0) };

  esp_scene_add_path (scene, right ? ESP_ITEM_LINES : ESP_ITEM_SEGMENTS, right ? tick : cross, right ? 3 : 4,
                      (EspInk){ 0, right ? palette->good : palette->bad, 0.38 * radius });
}

void
esp_legend_add_text (EspScene *scene, const EspPalette *palette, double *x, const char *text)
{
  g_autofree char *renamed = esp_wording_rename (scene->wording.legend_names, text, G_MAXUINT);

  *x += esp_scene_add_text (scene, renamed, (EspPoint){ *x, 0 },
                            (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted })
        + 12;
}

void
esp_legend_add_scale (EspScene *scene, const EspPalette *palette, double *x, double range)
{
  const float values[] = { -1, -0.75F, -0.5F, -0.25F, 0, 0.25F, 0.5F, 0.75F, 1 };
  const EspStrip strip = { values, G_N_ELEMENTS (values), 1 };
  g_autofree char *top = g_strconcat ("+", esp_numeral_rounded (range, 2).text, NULL);

  esp_legend_add_text (scene, palette, x, esp_numeral_rounded (-range, 2).text);
  esp_strip_draw (&strip, scene, &(EspView){ palette, .scale = 1 }, (EspBox){ *x - 8, -5, 81, 10 }, 1);
  *x += 77;
  esp_legend_add_text (scene, palette, x, top);
}

void
esp_legend_add_named_scale (EspScene *scene, const EspPalette *palette, double *x, const char *name,
                            double range)
{
  esp_legend_add_text (scene, palette, x, name);
  *x -= 6;
  esp_legend_add_scale (scene, palette, x, range);
}

double
esp_round_up (double value)
{
  const double power = pow (10, floor (log10 (value)));

  if (!isnormal (power))
    return 1;
  return power * (value <= 1.0001 * power ? 1 : value <= 2 * power ? 2 : value <= 5 * power ? 5 : 10);
}
