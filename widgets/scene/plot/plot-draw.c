/* Lays out and draws a plot: its legend, axes, series and markers. */
#include "scene/core/marks.h"
#include "scene/plot/plot-private.h"

#define ROW 16.0
#define MAX_LEGEND_ROWS 3

/* Between the names of two levels, and between the frame and those names. */
#define LEVEL_ROW 13.5
#define LEVEL_GAP 11.0

typedef struct
{
  const char *text;
  EspBox box;
  EspColor color;
} Slip;

/* A plot in the room that it has been given. */
typedef struct
{
  const EspPlot *plot;
  EspScene *scene;
  const EspView *view;
  EspBox box;
  EspTicks x, y;
  GArray *slips; /* (nullable) Slip: the texts within the frame, which are drawn after all lines */
} Frame;

static EspPoint
place (const Frame *self, EspPoint point)
{
  return esp_box_at (self->box, esp_axis_get_share (&self->plot->x, &self->x, point.x),
                     1 - esp_axis_get_share (&self->plot->y, &self->y, point.y));
}

EspPoint
esp_plot_frame_place (const EspPlotFrame *self, EspPoint point)
{
  return place (&(Frame){ self->plot, .box = self->box, .x = self->x, .y = self->y }, point);
}

static EspType
small_type (const Frame *self, double align)
{
  return (EspType){ ESP_SMALL_TYPE_SIZE, self->view->palette->muted, align };
}

static EspInk
ink_of (const Frame *self, const EspSeries *series)
{
  const EspPalette *palette = self->view->palette;
  const EspColor color = series->kind == ESP_SERIES_PATH ? palette->accent
                         : series->color == G_MAXUINT    ? palette->line
                         : series->n_ranks > 0
                             ? esp_palette_ordered (palette, series->color / MAX (series->n_ranks - 1.0, 1))
                             : esp_palette_class (palette, series->color);

  if (series->kind == ESP_SERIES_REGION)
    return (EspInk){ esp_color_mix (palette->paper, color, 0.15),
                     esp_color_mix (palette->paper, color, palette->patterned ? 0.6 : 0.15), 0.8 };

  if (series->kind == ESP_SERIES_BARS)
    return series->dashed ? (EspInk){ esp_color_fade (color, 0.35), color, 1 } : (EspInk){ color };
  if (series->kind == ESP_SERIES_POINTS)
    return (EspInk){ esp_color_fade (color, series->color != G_MAXUINT ? 0.8 : 0.45) };
  if (series->line_width > 0)
    return (EspInk){ 0, color, series->line_width, series->dashed };
  return (EspInk){ 0, color, series->color != G_MAXUINT && series->kind == ESP_SERIES_LINE ? 1.8 : 1.3,
                   series->dashed };
}

static void
draw_key (const Frame *self, const EspSeries *series, EspPoint at)
{
  const EspInk ink = ink_of (self, series);

  if (series->kind == ESP_SERIES_POINTS)
    esp_mark_class (self->scene, (EspPoint){ at.x + 12, at.y }, 3.6, series->color, ink);
  else if (series->kind == ESP_SERIES_BARS || series->kind == ESP_SERIES_REGION)
    esp_scene_add_box (self->scene, (EspBox){ at.x + 7, at.y - 4.5, 10, 9 }, 1, ink);
  else
    (series->kind == ESP_SERIES_PATH ? esp_scene_add_arrow : esp_scene_add_line) (
        self->scene, at, (EspPoint){ at.x + 17, at.y }, ink);
}

/* Returns its height. */
static double
draw_legend (const Frame *self, EspBox room)
{
  guint n_rows = 0;
  double x = INFINITY;

  esp_scene_set_group (self->scene, "legend");
  if (self->plot->legend_title != NULL)
    {
      n_rows = 1;
      x = 2
          + esp_scene_add_text_within (
              self->scene, self->plot->legend_title, (EspPoint){ room.x, room.y + ROW / 2 },
              (EspType){ ESP_SMALL_TYPE_SIZE, self->view->palette->ink }, room.width);
    }
  for (guint s = 0, n_named = 0; s <= self->plot->series->len; s++)
    {
      const EspSeries band = { self->plot->band_name, ESP_SERIES_REGION, G_MAXUINT };
      const EspSeries *series =
          s < self->plot->series->len ? &esp_plot_get_series (self->plot, s)->data : &band;
      const EspWording *wording = &self->view->wording;

      if (series->name == NULL)
        continue;

      g_autofree char *as_class = esp_wording_rename (series->is_class ? wording->class_names : NULL,
                                                      series->name, series->class_index);
      g_autofree char *name = esp_wording_rename (wording->legend_names, as_class, n_named++);
      const double width =
          MIN (esp_type_measure (name, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN), room.width - 22);
      if (x + 22 + width > room.width)
        {
          if (n_rows == MAX_LEGEND_ROWS)
            {
              esp_scene_add_text (self->scene, "…",
                                  (EspPoint){ room.x + x - 10, room.y + (n_rows - 0.5) * ROW },
                                  small_type (self, 0));
              break;
            }
          n_rows++;
          x = 0;
        }

      const EspPoint at = { room.x + x, room.y + (n_rows - 0.5) * ROW };
      draw_key (self, series, at);
      x += 33
           + esp_scene_add_text_within (self->scene, name, (EspPoint){ at.x + 22, at.y },
                                        small_type (self, 0), width);
    }
  return n_rows * ROW;
}

static double
widest_label (const EspAxis *axis, const EspTicks *ticks)
{
  double widest = 0;

  for (guint i = 0; i < ticks->n_ticks; i++)
    {
      g_autofree char *label = esp_axis_format (axis, ticks, ticks->ticks[i]);

      widest = MAX (widest, esp_type_measure (label, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN));
    }
  return widest;
}

static void
make_square (Frame *self)
{
  const EspPlot *plot = self->plot;
  const double side = MIN (self->box.width, self->box.height);

  self->box = (EspBox){ self->box.x + (self->box.width - side) / 2, self->box.y, side, side };
  self->x = self->y =
      esp_axis_choose_ticks (&plot->x, MIN (plot->low.x, plot->low.y), MAX (plot->high.x, plot->high.y),
                             side / (widest_label (&plot->x, &self->x) + 26));
}

static double
measure_level_names (const EspPlot *plot)
{
  double width = 0;

  for (guint i = 0; i < ESP_MAX_PLOT_LEVELS; i++)
    if (plot->levels[i].label != NULL)
      width = MAX (width,
                   LEVEL_GAP + esp_type_measure (plot->levels[i].label, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN));
  return width;
}

static void
lay_out (Frame *self, EspBox room)
{
  const EspPlot *plot = self->plot;
  const double indent = MIN (52, room.width / 8);
  const double top = draw_legend (self, (EspBox){ room.x + indent, room.y, room.width - indent, 0 }) + 8;

  self->box.y = room.y + top;
  self->box.height = MAX (room.height - top - 2 * ROW - 4, 1);
  self->y = esp_axis_choose_ticks (&plot->y, plot->low.y, plot->high.y,
                                   MIN (self->box.height / 22, 3 + self->box.height / 80));

  const double left = ROW + 10 + widest_label (&plot->y, &self->y), margin = measure_level_names (plot);
  self->box.x = room.x + left;
  self->box.width = MAX (room.width - left - margin, 1);
  self->x = esp_axis_choose_ticks (
      &plot->x, plot->low.x, plot->high.x,
      self->box.width / (plot->x.categories != NULL || plot->high.x - plot->low.x < 13 ? 18 : 55));
  if (plot->x.categories != NULL)
    return;

  const double label = widest_label (&plot->x, &self->x);
  self->x = esp_axis_choose_ticks (&plot->x, plot->low.x, plot->high.x,
                                   self->box.width / (plot->x.whole && label < 15 ? 26 : label + 30));
  self->box.width = MAX (room.width - left - MAX (margin, widest_label (&plot->x, &self->x) / 2 + 1), 1);
  if (plot->square)
    make_square (self);
}

static void
draw_axes (const Frame *self)
{
  const EspPlot *plot = self->plot;
  const EspPalette *palette = self->view->palette;
  const EspBox box = self->box, room = self->view->visible;
  const EspType title = { ESP_SMALL_TYPE_SIZE + 1, palette->ink, 0.5 };
  const EspWording *wording = &self->view->wording;
  const double bottom = box.y + box.height;

  esp_scene_set_group (self->scene, "axes");
  for (guint i = 0; i < self->y.n_ticks; i++)
    {
      g_autofree char *label = esp_axis_format (&plot->y, &self->y, self->y.ticks[i]);
      const double y = place (self, (EspPoint){ self->x.low, self->y.ticks[i] }).y;

      esp_scene_add_line (self->scene, (EspPoint){ box.x, y }, (EspPoint){ box.x + box.width, y },
                          (EspInk){ 0, palette->grid, 1 });
      esp_scene_add_text (self->scene, label, (EspPoint){ box.x - 5, y }, small_type (self, 1));
    }
  for (guint i = 0; i < self->x.n_ticks; i++)
    {
      g_autofree char *label = esp_axis_format (&plot->x, &self->x, self->x.ticks[i]);
      const double x = place (self, (EspPoint){ self->x.ticks[i], self->y.low }).x;

      esp_scene_add_line (self->scene, (EspPoint){ x, bottom }, (EspPoint){ x, bottom + 3 },
                          (EspInk){ 0, palette->line, 1 });
      if (plot->square)
        esp_scene_add_line (self->scene, (EspPoint){ x, box.y }, (EspPoint){ x, bottom },
                            (EspInk){ 0, palette->grid, 1 });
      esp_scene_add_text_within (self->scene, label, (EspPoint){ x, bottom + 11 }, small_type (self, 0.5),
                                 plot->x.categories != NULL ? box.width / self->x.n_ticks - 2 : box.width);
    }
  esp_scene_add_line (self->scene, (EspPoint){ box.x, bottom }, (EspPoint){ box.x + box.width, bottom },
                      (EspInk){ 0, palette->line, 1 });
  esp_scene_add_text_within (self->scene, wording->x_label != NULL ? wording->x_label : plot->x.title,
                             (EspPoint){ box.x + box.width / 2, bottom + 27 }, title, box.width);

  g_autofree char *upright = esp_type_shorten (wording->y_label != NULL ? wording->y_label : plot->y.title,
                                               title.size, title.face, room.height - 4);
  const double half = esp_type_measure (upright, title.size, title.face) / 2 + 2;
  esp_scene_add_text (self->scene, upright,
                      (EspPoint){ MAX (box.x - widest_label (&plot->y, &self->y) - 18, room.x + 8),
                                  MAX (box.y + box.height / 2, room.y + half) },
                      (EspType){ title.size, title.color, 0.5, .upward = TRUE });
}

static void
draw_band (const Frame *self, const EspSeries *series, const guint *indices, guint count)
{
  g_autofree EspPoint *corners = g_new (EspPoint, 2 * (gsize) count);

  for (guint i = 0; i < count; i++)
    {
      const EspPoint point = series->points[indices[i]];
      const double spread = isfinite (series->spreads[indices[i]]) ? series->spreads[indices[i]] : 0;

      corners[i] = place (self, (EspPoint){ point.x, point.y + spread });
      corners[2 * count - 1 - i] = place (self, (EspPoint){ point.x, MAX (point.y - spread, self->y.low) });
    }
  esp_scene_add_path (self->scene, ESP_ITEM_POLYGON, corners, 2 * count,
                      (EspInk){ esp_color_fade (ink_of (self, series).stroke, 0.16) });
}

/* A stretch without gaps. Pointing anywhere in the plot picks the point that is nearest in x. */
static void
draw_stretch (const Frame *self, guint s, const guint *indices, guint count)
{
  const EspSeries *series = &esp_plot_get_series (self->plot, s)->data;
  const EspInk ink = ink_of (self, series);
  g_autofree EspPoint *points = g_new (EspPoint, count);

  for (guint i = 0; i < count; i++)
    points[i] = place (self, series->points[indices[i]]);
  if (series->spreads != NULL && count > 1)
    draw_band (self, series, indices, count);
  esp_scene_add_path (self->scene, ESP_ITEM_LINES, points, count, ink);

  const gboolean sparse =
      count == 1 || (series->color != G_MAXUINT && (points[count - 1].x - points[0].x) / (count - 1) > 22);
  for (guint i = 0; i < count; i++)
    {
      const double left = i > 0 ? (points[i - 1].x + points[i].x) / 2 : points[i].x - 8,
                   right = i + 1 < count ? (points[i].x + points[i + 1].x) / 2 : points[i].x + 8;

      if (sparse)
        esp_mark_class (self->scene, points[i], 2.4, series->color, (EspInk){ ink.stroke });
      if (series->name != NULL || s == 0)
        esp_scene_add_hit (self->scene, (EspBox){ left, self->box.y, right - left, self->box.height },
                           (EspRef){ ESP_REF_POINT, 0, s, indices[i] });
    }
}

static void
draw_line (const Frame *self, guint s)
{
  const EspPlotSeries *series = esp_plot_get_series (self->plot, s);
  g_autoptr (GArray) kept =
      esp_plot_thin (self->plot, &series->data, series->outline, (guint) CLAMP (self->box.width / 2, 1, 600));
  const guint *indices = (const guint *) kept->data;

  for (guint start = 0, end = 0; end <= kept->len; end++)
    {
      if (end < kept->len && esp_plot_can_show (self->plot, series->data.points[indices[end]]))
        continue;
      if (end > start)
        draw_stretch (self, s, indices + start, end - start);
      start = end + 1;
    }
}

static void
draw_bar (const Frame *self, EspRef ref)
{
  const EspSeries *series = &esp_plot_get_series (self->plot, ref.bank)->data;
  const EspPoint point = series->points[ref.unit];
  const EspPoint top = place (self, (EspPoint){ point.x - series->bar_width / 2, point.y });
  const EspPoint foot = place (self, (EspPoint){ point.x + series->bar_width / 2, MAX (0, self->y.low) });
  const double slot = foot.x - top.x;
  guint n_series = 0, rank = 0;

  for (guint s = 0; s < self->plot->series->len; s++)
    {
      n_series += esp_plot_get_series (self->plot, s)->data.kind == ESP_SERIES_BARS;
      rank = s == ref.bank ? n_series - 1 : rank;
    }

  const double width = MIN (0.82 * slot / n_series, 48);
  esp_scene_add_box (self->scene,
                     (EspBox){ top.x + (slot - n_series * width) / 2 + rank * width, MIN (top.y, foot.y),
                               width * (n_series > 1 ? 0.9 : 1), fabs (foot.y - top.y) },
                     0, ink_of (self, series));
  esp_scene_add_hit (self->scene, (EspBox){ top.x, self->box.y, slot, self->box.height }, ref);
}

static void
draw_region (const Frame *self, const EspSeries *series)
{
  g_autofree EspPoint *corners = g_new (EspPoint, series->count);

  for (guint i = 0; i < series->count; i++)
    corners[i] = place (self, series->points[i]);
  esp_scene_add_path (self->scene, ESP_ITEM_POLYGON, corners, series->count, ink_of (self, series));
}

/* Grey points lie behind the coloured ones. */
static guint
layer_of (const EspSeries *series)
{
  return series->kind == ESP_SERIES_REGION                                 ? 0
         : series->kind == ESP_SERIES_POINTS && series->color == G_MAXUINT ? 1
                                                                           : 2;
}

static void
draw_series (const Frame *self, guint s)
{
  const EspSeries *series = &esp_plot_get_series (self->plot, s)->data;
  const GArray *kept =
      series->kind == ESP_SERIES_POINTS ? esp_plot_get_series (self->plot, s)->outline : NULL;

  if (series->kind == ESP_SERIES_LINE)
    {
      draw_line (self, s);
      return;
    }
  for (guint k = 0; k < (kept != NULL ? kept->len : series->count);
       k += series->kind == ESP_SERIES_PATH ? 2 : 1)
    {
      const guint i = kept != NULL ? g_array_index (kept, guint, k) : k;
      const EspRef ref = { ESP_REF_POINT, 0, s, i };
      const EspPoint at = place (self, series->points[i]);

      if (!esp_plot_can_show (self->plot, series->points[i]))
        continue;
      if (series->kind == ESP_SERIES_BARS)
        draw_bar (self, ref);
      else if (series->kind == ESP_SERIES_POINTS)
        {
          esp_mark_class (self->scene, at,
                          (self->plot->n_scattered > 400 ? 2.4 : 3.4) * (layer_of (series) == 1 ? 0.7 : 1)
                              * CLAMP (self->box.height / 400, 1, 1.5),
                          series->color, ink_of (self, series));
          esp_scene_add_hit (self->scene, esp_box_around (at, 9, 9), ref);
        }
      else if (i + 1 < series->count && esp_plot_can_show (self->plot, series->points[i + 1]))
        esp_scene_add_arrow (self->scene, at, place (self, series->points[i + 1]), ink_of (self, series));
    }
}

static gboolean
covers_text (const Frame *self, EspBox box)
{
  for (guint i = 0; i < self->slips->len; i++)
    if (esp_box_meets (box, g_array_index (self->slips, Slip, i).box))
      return TRUE;
  return FALSE;
}

/* TRUE if one of the curves that are drawn so far passes through @box. */
static gboolean
covers_curve (const Frame *self, EspBox box)
{
  for (guint i = 0; i < self->scene->items->len; i++)
    {
      const EspItem *item = esp_scene_get_item (self->scene, i);

      if (item->kind != ESP_ITEM_LINES || !g_str_equal (item->group, "data")
          || !esp_box_meets (item->box, box))
        continue;
      for (guint j = 0; j + 1 < item->count; j++)
        {
          EspPoint from = esp_scene_get_points (self->scene, item)[j],
                   to = esp_scene_get_points (self->scene, item)[j + 1];

          if (esp_box_cut_line (box, &from, &to))
            return TRUE;
        }
    }
  return FALSE;
}

/* Puts a text at @at, or up to two @steps from there either way: where it covers no other text and, if it
 * can, no curve. If all those places are taken, it is left out. */
static void
add_slip (const Frame *self, const char *text, EspPoint at, EspType type, double room, EspPoint step)
{
  static const double shifts[] = { 0, 1, -1, 2, -2 };
  const double width = MIN (esp_type_measure (text, type.size, type.face), room);
  const EspBox frame = esp_box_grow (self->box, 2);

  for (guint attempt = 0; attempt < 2 * G_N_ELEMENTS (shifts) && width > 0; attempt++)
    {
      const double shift = shifts[attempt % G_N_ELEMENTS (shifts)];
      const Slip slip = { text,
                          { at.x + shift * step.x - type.align * width - 2, at.y + shift * step.y - 6.5,
                            width + 4, 13 },
                          type.color };
      const gboolean inside = esp_box_holds (frame, esp_box_at (slip.box, 0, 0))
                              && esp_box_holds (frame, esp_box_at (slip.box, 1, 1));

      if ((shift == 0 || inside) && !covers_text (self, slip.box)
          && (attempt >= G_N_ELEMENTS (shifts) || !covers_curve (self, slip.box)))
        {
          g_array_append_val (self->slips, slip);
          return;
        }
    }
}

/* Each stands on a slip of paper, so that no line runs through it. */
static void
draw_slips (const Frame *self)
{
  esp_scene_set_group (self->scene, "notes");
  for (guint i = 0; i < self->slips->len; i++)
    {
      const Slip *slip = &g_array_index (self->slips, Slip, i);

      esp_scene_add_box (self->scene, slip->box, 2, (EspInk){ self->view->palette->paper });
      esp_scene_add_text_within (self->scene, slip->text, esp_box_centre (slip->box),
                                 (EspType){ ESP_SMALL_TYPE_SIZE, slip->color, 0.5 }, slip->box.width - 3.9);
    }
}

static void
draw_marker (const Frame *self, const EspPlotMarker *marker, guint rank)
{
  const EspPoint top = place (self, (EspPoint){ marker->x, self->y.high });
  const gboolean on_left = top.x > self->box.x + self->box.width / 2;

  if (!(marker->x >= self->x.low && marker->x <= self->x.high))
    return;
  esp_scene_add_line (self->scene, top, (EspPoint){ top.x, top.y + self->box.height },
                      (EspInk){ 0, self->view->palette->line, 1, TRUE });
  add_slip (self, marker->label,
            (EspPoint){ top.x + (on_left ? -4 : 4),
                        top.y + MIN (self->box.height / 2 + (rank - 0.5) * 14, self->box.height - 8) },
            small_type (self, on_left), self->box.width / 2 - 4, (EspPoint){ 0, 14 });
}

static void
draw_level (const Frame *self, const EspPlotLevel *level)
{
  const double y = place (self, (EspPoint){ self->x.low, level->y }).y;

  esp_scene_add_line (self->scene, (EspPoint){ self->box.x, y },
                      (EspPoint){ self->box.x + self->box.width, y },
                      (EspInk){ 0, self->view->palette->muted, 0.8, TRUE });
}

/* The names stand in the margin on the right, in the order of their levels. Close ones move apart, and a
 * short line leads to each. */
static void
name_levels (const Frame *self)
{
  const EspPlotLevel *levels[ESP_MAX_PLOT_LEVELS];
  const double right = self->box.x + self->box.width;
  double lines[ESP_MAX_PLOT_LEVELS], names[ESP_MAX_PLOT_LEVELS];
  guint count = 0;

  for (guint i = 0; i < ESP_MAX_PLOT_LEVELS; i++)
    if (self->plot->levels[i].label != NULL)
      {
        guint rank = count++;

        for (; rank > 0 && levels[rank - 1]->y < self->plot->levels[i].y; rank--)
          levels[rank] = levels[rank - 1];
        levels[rank] = &self->plot->levels[i];
      }
  for (guint i = 0; i < count; i++)
    {
      lines[i] = place (self, (EspPoint){ self->x.low, levels[i]->y }).y;
      names[i] = i > 0 ? MAX (lines[i], names[i - 1] + LEVEL_ROW) : lines[i];
    }
  for (guint i = count; i-- > 0;)
    {
      names[i] =
          MIN (names[i], i + 1 < count ? names[i + 1] - LEVEL_ROW : self->box.y + self->box.height - 3);
      esp_scene_add_line (self->scene, (EspPoint){ right, lines[i] },
                          (EspPoint){ right + LEVEL_GAP - 2, names[i] },
                          (EspInk){ 0, self->view->palette->line, 0.8 });
      esp_scene_add_text (self->scene, levels[i]->label, (EspPoint){ right + LEVEL_GAP, names[i] },
                          small_type (self, 0));
    }
}

/* Marks the moment that is shown, and fades all that comes after it. */
static void
draw_playhead (const Frame *self, const EspPlotMarker *playhead)
{
  const EspPalette *palette = self->view->palette;
  const EspBox box = self->box;
  const double x = CLAMP (place (self, (EspPoint){ playhead->x, self->y.high }).x, box.x, box.x + box.width);
  const double width = esp_type_measure (playhead->label, ESP_SMALL_TYPE_SIZE, ESP_FACE_BOLD) + 10;
  const EspBox flag = { x + width < box.x + box.width ? x : x - width, box.y - 2, width, 15 };

  esp_scene_set_group (self->scene, "playhead");
  esp_scene_add_box (self->scene, (EspBox){ x, box.y - 2, box.x + box.width - x + 1, box.height + 3 }, 0,
                     (EspInk){ esp_color_fade (palette->paper, 0.55) });
  esp_scene_add_line (self->scene, (EspPoint){ x, box.y }, (EspPoint){ x, box.y + box.height },
                      (EspInk){ 0, palette->accent, 2 });
  esp_scene_add_box (self->scene, flag, 3, (EspInk){ palette->accent });
  esp_scene_add_text (self->scene, playhead->label, esp_box_centre (flag),
                      (EspType){ ESP_SMALL_TYPE_SIZE, esp_color_on (palette->accent), 0.5, ESP_FACE_BOLD });
}

static void
draw_cursor (const Frame *self, EspRef ref)
{
  const EspPalette *palette = self->view->palette;
  EspPoint point;

  if (!esp_plot_get_point (&self->plot->figure, ref, &point) || !esp_plot_can_show (self->plot, point))
    return;

  const EspPoint at = place (self, point);
  if (esp_plot_get_series (self->plot, ref.bank)->data.kind == ESP_SERIES_POINTS)
    {
      esp_scene_add_disc (self->scene, at, 6.5, (EspInk){ 0, palette->ink, 1.6 });
      return;
    }
  if (esp_plot_get_series (self->plot, ref.bank)->data.kind == ESP_SERIES_BARS)
    {
      const double half = esp_plot_get_series (self->plot, ref.bank)->data.bar_width / 2;
      const double left = place (self, (EspPoint){ point.x - half, point.y }).x;

      esp_scene_add_box (self->scene, (EspBox){ left, self->box.y, 2 * (at.x - left), self->box.height }, 3,
                         (EspInk){ esp_color_fade (palette->accent, 0.12),
                                   esp_ref_equal (ref, self->view->selected) ? palette->accent : 0, 1.2 });
    }
  else
    esp_scene_add_line (self->scene, (EspPoint){ at.x, self->box.y },
                        (EspPoint){ at.x, self->box.y + self->box.height }, (EspInk){ 0, palette->muted, 1 });
  for (guint s = 0; s < self->plot->series->len; s++)
    {
      const EspSeries *series = &esp_plot_get_series (self->plot, s)->data;
      const guint index =
          series->kind == ESP_SERIES_LINE ? esp_plot_find (self->plot, series, point.x) : G_MAXUINT;

      if (index != G_MAXUINT)
        esp_scene_add_disc (self->scene, place (self, series->points[index]), 3.5,
                            (EspInk){ ink_of (self, series).stroke, palette->paper, 1 });
    }
}

EspPlotFrame
esp_plot_draw_in_frame (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const EspPlot *plot = (const EspPlot *) figure;
  Frame frame = { plot, scene, view };

  if (plot->message != NULL)
    {
      esp_scene_add_text_within (scene, plot->message, esp_box_centre (view->visible),
                                 (EspType){ ESP_TYPE_SIZE, view->palette->muted, 0.5 },
                                 view->visible.width - 8);
      return (EspPlotFrame){ plot };
    }
  lay_out (&frame,
           (EspBox){ view->visible.x + 2, view->visible.y, view->visible.width - 6, view->visible.height });

  g_autoptr (GArray) slips = frame.slips = g_array_new (FALSE, FALSE, sizeof (Slip));
  g_auto (GStrv) note = g_strsplit (plot->note != NULL ? plot->note : "", "\n", -1);
  for (guint i = 0; note[i] != NULL; i++)
    add_slip (&frame, note[i], (EspPoint){ frame.box.x + 6, frame.box.y + 10 + 14 * i },
              (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->ink }, frame.box.width - 10, (EspPoint){ 0 });
  esp_scene_set_group (scene, "regions");
  for (guint s = 0; s < plot->series->len; s++)
    if (esp_plot_get_series (plot, s)->data.kind == ESP_SERIES_REGION)
      draw_region (&frame, &esp_plot_get_series (plot, s)->data);
  draw_axes (&frame);
  esp_scene_set_group (scene, "levels");
  for (guint i = 0; i < ESP_MAX_PLOT_LEVELS; i++)
    if (plot->levels[i].label != NULL)
      draw_level (&frame, &plot->levels[i]);
  esp_scene_set_group (scene, "data");

  for (guint layer = 1; layer <= 2; layer++)
    for (guint s = 0; s < plot->series->len; s++)
      if (layer_of (&esp_plot_get_series (plot, s)->data) == layer)
        draw_series (&frame, s);
  for (guint i = 0; i < plot->markers->len; i++)
    draw_marker (&frame, &g_array_index (plot->markers, EspPlotMarker, i), i);
  esp_scene_set_group (scene, "levels");
  name_levels (&frame);
  draw_slips (&frame);
  if (plot->playhead.label != NULL)
    draw_playhead (&frame, &plot->playhead);
  draw_cursor (&frame, view->selected);
  draw_cursor (&frame, view->hovered);
  return (EspPlotFrame){ plot, frame.box, frame.x, frame.y };
}
