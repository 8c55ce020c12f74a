/* Follows an animation with a window, crops a scene to it, and draws the map that shows where it is. */
#include "scene/core/overview.h"

/* The map takes at most this share of each side of the room. */
#define MAP_SHARE 0.2
#define MAP_MARGIN 4.0

/* The window has reached a step's part after this share of the step. */
#define GLIDE_TIME 0.4

#define CHORDS 12

static double
centre_within (double centre, double length, double start, double extent)
{
  return length >= extent ? start + (extent - length) / 2
                          : CLAMP (centre - length / 2, start, start + extent - length);
}

EspBox
esp_window_around (EspBox window, EspPoint centre, EspBox bounds)
{
  return (EspBox){ centre_within (centre.x, window.width, bounds.x, bounds.width),
                   centre_within (centre.y, window.height, bounds.y, bounds.height), window.width,
                   window.height };
}

EspBox
esp_window_at_time (EspBox window, const EspFigure *figure, double time)
{
  EspBox from = { figure->bounds.x, figure->bounds.y }, to = from;

  esp_figure_locate_step (figure, floor (time), &from);
  esp_figure_locate_step (figure, time, &to);
  return esp_window_around (window,
                            esp_point_mix (esp_box_centre (from), esp_box_centre (to),
                                           esp_ease (time - floor (time), 0, GLIDE_TIME)),
                            figure->bounds);
}

static void
add_cut_line (EspScene *scene, EspPoint from, EspPoint to, EspBox window, EspInk ink)
{
  if (esp_box_cut_line (window, &from, &to))
    esp_scene_add_line (scene, from, to, ink);
}

static void
add_cut_path (EspScene *scene, const EspItem *item, const EspPoint *points, EspBox window)
{
  for (guint i = 0; item->kind == ESP_ITEM_CURVE && i + 3 < item->count; i += 3)
    for (guint chord = 0; chord < CHORDS; chord++)
      add_cut_line (scene, esp_curve_at (points + i, (double) chord / CHORDS),
                    esp_curve_at (points + i, (chord + 1.0) / CHORDS), window, item->ink);
  for (guint i = 0; item->kind != ESP_ITEM_CURVE && i + 1 < item->count;
       i += item->kind == ESP_ITEM_SEGMENTS ? 2 : 1)
    add_cut_line (scene, points[i], points[i + 1], window, item->ink);
}

EspScene *
esp_scene_crop (const EspScene *scene, EspBox window)
{
  EspScene *cropped = esp_scene_new ();
  g_autoptr (GArray) items = g_array_new (FALSE, FALSE, sizeof (EspItem));

  /* Copying first gives the items their own texts, points and colours. */
  esp_scene_append (cropped, scene, (EspTransform){ 1 });
  g_array_append_vals (items, cropped->items->data, cropped->items->len);
  g_array_set_size (cropped->items, 0);
  for (guint i = 0; i < items->len; i++)
    {
      const EspItem *item = &g_array_index (items, EspItem, i);

      esp_scene_set_group (cropped, item->group);
      if (esp_box_holds (window, esp_box_at (item->box, 0, 0))
          && esp_box_holds (window, esp_box_at (item->box, 1, 1)))
        g_array_append_vals (cropped->items, item, 1);
      else if (item->kind == ESP_ITEM_LINES || item->kind == ESP_ITEM_SEGMENTS
               || item->kind == ESP_ITEM_CURVE)
        add_cut_path (cropped, item, esp_scene_get_points (scene, item), window);
    }
  return cropped;
}

EspTransform
esp_overview_place (const EspFigure *figure, EspBox room)
{
  const EspBox bounds = figure->bounds;
  const double scale =
      esp_transform_fit (bounds, (EspBox){ 0, 0, MAP_SHARE * room.width, MAP_SHARE * room.height }, 1).scale;

  const double top = figure->orientation == ESP_ORIENT_ACROSS
                         ? room.y + room.height - 2 * MAP_MARGIN - bounds.height * scale
                         : room.y + 2 * MAP_MARGIN;

  return (EspTransform){ scale, { room.x + 2 * MAP_MARGIN - bounds.x * scale, top - bounds.y * scale } };
}

EspScene *
esp_overview_draw (const EspFigure *figure, const EspPalette *palette, double scale)
{
  EspScene *map = esp_scene_new ();
  g_autoptr (EspScene) whole =
      esp_figure_draw (figure, &(EspView){ palette, figure->n_steps, scale, figure->bounds });

  esp_scene_set_group (map, "overview");
  esp_scene_add_box (map, esp_box_grow (figure->bounds, MAP_MARGIN / scale), 3 / scale,
                     (EspInk){ palette->paper, palette->line, 0.8 / scale });
  esp_scene_drop_small_text (whole, INFINITY);
  esp_scene_append (map, whole, (EspTransform){ 1 });
  return map;
}

void
esp_overview_mark (EspScene *scene, const EspFigure *figure, const EspPalette *palette, double scale,
                   EspBox window)
{
  const EspBox all = esp_box_grow (figure->bounds, MAP_MARGIN / 2 / scale);
  const EspPoint from = { MAX (window.x, all.x), MAX (window.y, all.y) };
  const EspPoint to = { MIN (window.x + window.width, all.x + all.width),
                        MIN (window.y + window.height, all.y + all.height) };

  esp_scene_set_group (scene, "overview");
  esp_scene_add_box (scene, (EspBox){ from.x, from.y, MAX (to.x - from.x, 0), MAX (to.y - from.y, 0) }, 0,
                     (EspInk){ esp_color_fade (palette->accent, 0.1), palette->accent, 1.3 / scale });
}
