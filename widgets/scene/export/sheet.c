/* Sets a figure on a page, with its title, legend and captions. */
#include "scene/export/sheet.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/flow.h"
#include "scene/core/overview.h"

/* In a scene's units. Even a tight crop leaves room for the overhang of italics. */
#define MARGIN 8.0
#define TIGHT_MARGIN 0.5
#define GAP 10.0
#define TITLE_SIZE 15.0
#define TITLE_HEIGHT 26.0
#define NARROWEST_TEXT 340.0
#define SMALLEST_PLOT ((EspPoint){ 220, 160 })

#define MAX_MEASURED_MOMENTS 64
#define MANY_STEPS 10000

/* In points. */
#define FINEST_UNIT 0.05
#define UNREADABLE_TYPE 1.0

static double
get_margin (const EspSheet *self)
{
  return self->options.tight ? TIGHT_MARGIN : MARGIN;
}

/* Points to a unit; INFINITY if the figure is to fill its page. */
static double
get_wanted_scale (const EspSheet *self)
{
  const EspExportOptions *options = &self->options;

  if (options->type_size > 0)
    return options->type_size / ESP_TYPE_SIZE;
  return (options->width > 0 || options->height > 0) && !self->figure->elastic
             ? INFINITY
             : ESP_EXPORT_TYPE_SIZE / ESP_TYPE_SIZE;
}

/* The largest scale, up to the one wanted, at which @content fits the page. */
static double
fit (const EspSheet *self, EspBox content)
{
  const double longest = esp_export_formats[self->options.format].bounded ? ESP_MAX_PAGE_MM : INFINITY;
  const double across = (self->options.width > 0 ? self->options.width : longest) / MAX (content.width, 1);
  const double down = (self->options.height > 0 ? self->options.height : longest) / MAX (content.height, 1);

  return MIN (get_wanted_scale (self), ESP_POINTS_PER_MM * MIN (across, down));
}

/* How many units lie between the margins of a side of @millimetres; 0 if that is open. */
static double
get_room (const EspSheet *self, double millimetres)
{
  const double scale = get_wanted_scale (self);

  return millimetres > 0 && isfinite (scale)
             ? MAX (millimetres * ESP_POINTS_PER_MM / scale - 2 * get_margin (self), 1)
             : 0;
}

/* Detail that is finer than the file can hold is left out, as it is in the window. */
static double
choose_zoom (const EspSheet *self)
{
  const double scale = fit (self, self->figure->bounds),
               zoom = self->options.zoom > 0 ? self->options.zoom : 1;

  /* Drawing every copy of a network this large can take gigabytes, which is wasted if nobody can read them.
   */
  if (self->options.dpi == 0 && self->figure->n_steps > MANY_STEPS && zoom <= 1
      && scale * ESP_TYPE_SIZE < UNREADABLE_TYPE)
    return MIN (zoom, scale);

  const double finest = self->options.dpi > 0 ? 2 * scale * self->options.dpi / 72 : scale / FINEST_UNIT;

  return self->figure->elastic ? 1 : finest < 1 ? MIN (zoom, finest) : zoom;
}

/* Close up, a figure gains fine print. It is enlarged until that is as large as small type otherwise is. */
static double
choose_enlargement (const EspSheet *self)
{
  g_autoptr (EspScene) scene =
      self->view.scale > 1 ? esp_figure_draw (self->figure, &self->view) : esp_scene_new ();

  return CLAMP (ESP_SMALL_TYPE_SIZE / esp_scene_get_smallest_text (scene), 1, MAX (self->view.scale, 1));
}

/* The part of the figure around the active node, moved to the origin, with a map of the whole beside it. */
static EspScene *
draw_window (const EspSheet *self, EspView view)
{
  const EspBox window = view.visible = esp_window_at_time (self->window, self->figure, view.time);
  const EspTransform to_map = esp_overview_place (self->figure, self->window);
  g_autoptr (EspScene) all = esp_figure_draw (self->figure, &view);
  g_autoptr (EspScene) part = esp_scene_crop (all, window);
  g_autoptr (EspScene) map = esp_overview_draw (self->figure, view.palette, to_map.scale);
  EspScene *scene = esp_scene_new ();

  esp_overview_mark (map, self->figure, view.palette, to_map.scale, window);
  esp_scene_append (scene, part, (EspTransform){ 1, { -window.x, -window.y } });
  esp_scene_append (scene, map, to_map);
  return scene;
}

static EspScene *
draw_figure (const EspSheet *self, const EspView *view)
{
  if (self->window.width > 0)
    return draw_window (self, *view);

  g_autoptr (EspScene) scene = esp_figure_draw (self->figure, view);
  if (self->least_size > 0)
    esp_scene_drop_small_text (scene, self->least_size / self->enlargement);
  if (self->enlargement == 1)
    return g_steal_pointer (&scene);

  EspScene *enlarged = esp_scene_new ();
  esp_scene_append (enlarged, scene, (EspTransform){ self->enlargement });
  return enlarged;
}

/* Like the scene's bounds, but a curve counts without its control points, and a text at the top or
 * bottom by its glyphs. */
static EspBox
measure_ink (const EspScene *scene)
{
  const EspBox loose = esp_scene_get_bounds (scene);
  EspBox bounds = { 0 };

  for (guint i = 0; i < scene->items->len; i++)
    {
      const EspItem *item = esp_scene_get_item (scene, i);
      EspBox box = item->box;

      if (item->kind == ESP_ITEM_CURVE)
        {
          const EspPoint *points = esp_scene_get_points (scene, item);

          box = esp_box_around (points[0], 0, 0);
          for (guint piece = 0; piece + 3 < item->count; piece += 3)
            for (guint t = 1; t <= 32; t++)
              box = esp_box_union (box, esp_box_around (esp_curve_at (points + piece, t / 32.0), 0, 0));
        }
      else if (item->kind == ESP_ITEM_TEXT && !item->type.upward
               && MIN (item->at.y - loose.y, loose.y + loose.height - item->at.y) < 2 * item->type.size)
        {
          double top, bottom;

          esp_type_measure_ink (item->text, &item->type, &top, &bottom);
          box = (EspBox){ box.x, item->at.y + top, box.width, bottom - top };
        }
      box = esp_box_grow (box, item->ink.stroke != 0 ? item->ink.width / 2 : 0);
      bounds = i > 0 ? esp_box_union (bounds, box) : box;
    }
  return bounds;
}

static EspBox
get_claimed_box (const EspSheet *self)
{
  return esp_transform_box ((EspTransform){ self->enlargement }, self->view.visible);
}

/* One page serves all steps. Marks that come and go may reach a little past the figure's bounds, and
 * between the measured moments a little further. */
static EspBox
measure_animation (const EspSheet *self)
{
  const guint count = MIN (2 * self->figure->n_steps, MAX_MEASURED_MOMENTS);
  EspBox box = get_claimed_box (self);
  EspView view = self->view;

  for (guint i = 0; i <= count; i++)
    {
      view.time = round (2.0 * self->figure->n_steps * i / count) / 2;

      g_autoptr (EspScene) scene = draw_figure (self, &view);
      box = scene->items->len > 0 ? esp_box_union (box, measure_ink (scene)) : box;
    }
  return esp_box_grow (box, self->figure->elastic || self->figure->kind->fit != NULL ? 0 : GAP);
}

static EspBox
measure_figure (const EspSheet *self)
{
  if (self->window.width > 0)
    return self->window;
  if (self->options.animated)
    return measure_animation (self);

  g_autoptr (EspScene) scene = draw_figure (self, &self->view);
  const EspBox ink = measure_ink (scene);

  return scene->items->len == 0 || (self->figure->elastic && !self->options.tight)
             ? esp_box_union (ink, get_claimed_box (self))
             : ink;
}

static char *
write_note (const EspSheet *self)
{
  const guint count = self->figure->n_collapsed;

  return count > 0 ? g_strdup_printf (ngettext ("%u node is collapsed to fit the page.",
                                                "%u nodes are collapsed to fit the page.", count),
                                      count)
                   : NULL;
}

/* Breaks the legend and the captions into lines. Returns the height that all texts add to the figure. */
static double
set_texts (EspSheet *self, double width)
{
  g_autofree char *note = write_note (self);
  const char *title = self->options.wording.title;

  self->title_box =
      (EspBox){ 0, 0, title != NULL ? MIN (esp_type_measure (title, TITLE_SIZE, ESP_FACE_BOLD), width) : 0,
                title != NULL ? TITLE_HEIGHT : 0 };
  self->note_box =
      (EspBox){ 0, 0,
                note != NULL ? MIN (esp_type_measure (note, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN), width) : 0,
                note != NULL ? ESP_FLOW_LINE : 0 };
  g_clear_pointer (&self->legend, esp_scene_free);
  self->legend =
      self->options.hides_legend ? esp_scene_new () : esp_figure_draw_legend (self->figure, &self->view);
  esp_flow_legend (self->legend, width, 0.5);
  self->caption_box = (EspBox){ .width = width };
  for (guint step = 0; self->options.animated && !self->options.hides_captions && step < self->n_pages;
       step++)
    {
      g_autofree char *caption = esp_figure_caption (self->figure, step);
      g_autoptr (EspScene) scene = esp_scene_new ();

      if (caption != NULL)
        self->caption_box.height =
            MAX (self->caption_box.height, esp_flow_text (scene, caption, self->caption_box, 0));
    }
  return self->title_box.height + self->note_box.height
         + (self->legend->items->len > 0 ? GAP + measure_ink (self->legend).height : 0)
         + (self->caption_box.height > 0 ? GAP + self->caption_box.height : 0);
}

/* Returns the box around @content and what is now below it. */
static EspBox
place_texts (EspSheet *self, EspBox content)
{
  const double middle = esp_box_centre (content).x;

  if (self->legend->items->len > 0)
    {
      const EspBox drawn = measure_ink (self->legend);
      const EspBox box = { middle - drawn.width / 2, content.y + content.height + GAP, drawn.width,
                           drawn.height };

      self->legend_at = (EspPoint){ box.x - drawn.x, box.y - drawn.y };
      content = esp_box_union (content, box);
    }
  self->title_box.x = middle - self->title_box.width / 2;
  self->title_box.y = content.y - self->title_box.height;
  self->note_box.x = middle - self->note_box.width / 2;
  self->note_box.y = content.y + content.height;
  content = esp_box_union (content, esp_box_union (self->title_box, self->note_box));
  if (self->caption_box.height > 0)
    {
      self->caption_box.x = middle - self->caption_box.width / 2;
      self->caption_box.y = content.y + content.height + GAP;
      content = esp_box_union (content, self->caption_box);
    }
  return content;
}

/* A plot takes the room that the page has, and keeps its proportions where a side is open. */
static EspBox
arrange_elastic (EspSheet *self)
{
  const EspBox liked = self->figure->bounds;
  const double across = get_room (self, self->options.width), down = get_room (self, self->options.height);
  const double width = MAX (across > 0 ? across
                            : down > 0 ? down * liked.width / liked.height
                                       : liked.width,
                            MIN (SMALLEST_PLOT.x, liked.width));
  const double below = set_texts (self, width);
  const double height = down > 0 ? down - below : width * liked.height / liked.width;

  self->view.visible = (EspBox){ liked.x, liked.y, width, MAX (height, MIN (SMALLEST_PLOT.y, liked.height)) };
  return place_texts (self, measure_figure (self));
}

/* The legend and the captions must not be what keeps a small figure from being enlarged. */
static double
choose_text_width (const EspSheet *self, const EspRoom *room)
{
  const EspBox bounds = self->figure->bounds;

  if (room->width == 0)
    return MAX (bounds.width, NARROWEST_TEXT);

  const double at_full_height = room->height > 0 ? room->width * bounds.height / room->height : 0;
  return MIN (
      MAX (MAX (bounds.width, get_room (self, self->options.width)), MAX (at_full_height, SMALLEST_PLOT.x)),
      room->width);
}

/* Lays the figure out for what its texts leave of the page. The legend may change with the layout, so this
 * goes on until it has stopped growing. Returns: how much the figure could be enlarged before it fills its
 * room. */
static double
fit_figure (EspSheet *self)
{
  const EspExportOptions *options = &self->options;
  const double units = ESP_POINTS_PER_MM * ESP_SMALL_TYPE_SIZE / esp_export_options_get_least_type (options);
  const double margins = 2 * get_margin (self) + 1;
  EspRoom room = { options->width > 0 ? MAX (options->width * units - margins, 1) : 0,
                   .must_fit = !options->animated && options->zoom <= 1, .full_detail = options->zoom > 1 };
  double texts = 0, needed = 0;

  do
    {
      g_autoptr (EspFigure) before = self->figure;

      texts = needed;
      room.height = options->height > 0 ? MAX (options->height * units - margins - texts, 1) : 0;
      self->figure = esp_figure_fit (before, &room);
      self->view.visible = self->figure->bounds;
      needed = set_texts (self, choose_text_width (self, &room));
    }
  while (options->height > 0 && needed > texts);

  const EspBox bounds = self->figure->bounds;
  const EspBox window = { 0, 0, room.width > 0 ? MIN (room.width, bounds.width) : bounds.width,
                          room.height > 0 ? MIN (room.height, bounds.height) : bounds.height };
  if (options->animated && !room.full_detail
      && (window.width < bounds.width || window.height < bounds.height))
    self->window = window;
  return MIN (room.width > 0 ? room.width / bounds.width : INFINITY,
              room.height > 0 ? room.height / bounds.height : INFINITY);
}

static EspBox
arrange_rigid (EspSheet *self)
{
  const EspBox ink = measure_figure (self);
  const double across = get_room (self, self->options.width);

  if (self->figure->kind->fit == NULL)
    set_texts (self, MAX (ink.width, across > 0 ? MAX (across, SMALLEST_PLOT.x) : NARROWEST_TEXT));
  return place_texts (self, ink);
}

/* A zoomed figure keeps all its neurons and weights, so it has to shrink to its page. Its legend and title
 * keep their size, and labels that would be too small are left out. */
static gboolean
keeps_detail (const EspSheet *self)
{
  return self->options.zoom > 1 && self->figure->kind->fit != NULL;
}

static void
set_page (EspSheet *self, EspBox content)
{
  const EspExportOptions *options = &self->options;
  const double scale = fit (self, content);
  const EspPoint centre = esp_box_centre (content);

  self->width =
      options->width > 0 && !options->tight ? options->width * ESP_POINTS_PER_MM : content.width * scale;
  self->height =
      options->height > 0 && !options->tight ? options->height * ESP_POINTS_PER_MM : content.height * scale;
  self->transform =
      (EspTransform){ scale, { self->width / 2 - centre.x * scale, self->height / 2 - centre.y * scale } };

  g_autoptr (EspScene) scene = esp_sheet_draw (self, self->n_pages - 1);
  self->smallest_type = scale * esp_scene_get_smallest_text (scene);
  self->shrunk = isfinite (get_wanted_scale (self)) && scale < 0.99 * get_wanted_scale (self);
}

static void
arrange (EspSheet *self)
{
  set_page (self, esp_box_grow (self->figure->elastic ? arrange_elastic (self) : arrange_rigid (self),
                                get_margin (self)));
}

static EspExportOptions
complete (EspExportOptions options, const EspFigure *figure)
{
  const double dpi = esp_export_formats[options.format].dpi;

  options.palette = options.palette != NULL ? options.palette : &esp_palette_light;
  options.dpi = dpi > 0 && options.dpi > 0 ? options.dpi : dpi;
  options.pace = options.pace > 0 ? options.pace : 1;
  options.animated = (options.animated || options.format == ESP_EXPORT_GIF) && figure->n_steps > 0;
  options.time =
      options.paused && !options.animated ? CLAMP (options.time, 0, figure->n_steps) : figure->n_steps;
  return options;
}

EspSheet *
esp_sheet_new (const EspFigure *figure, const EspExportOptions *options, GError **error)
{
  if (!esp_export_options_check (options, error))
    return NULL;

  g_autoptr (EspSheet) self = g_new0 (EspSheet, 1);
  self->figure = esp_figure_ref (figure);
  self->options = complete (*options, figure);
  self->n_pages = self->options.animated ? figure->n_steps + 1 : 1;
  if (self->n_pages > ESP_MAX_ANIMATED_STEPS + 1)
    {
      esp_fail (
          error, ESP_ERROR_LIMIT,
          _ ("the animation has %u steps, and the limit is %u; choose a smaller tree, or export one step"),
          figure->n_steps, ESP_MAX_ANIMATED_STEPS);
      return NULL;
    }
  self->view = (EspView){ self->options.palette, self->options.time, 1,
                          figure->bounds,        options->selected,  .wording = options->wording };

  const double spare = figure->kind->fit != NULL ? fit_figure (self) : INFINITY;
  self->view.scale = choose_zoom (self);
  self->enlargement = MIN (choose_enlargement (self), keeps_detail (self) ? spare : INFINITY);
  arrange (self);

  const double least = 0.99 * esp_export_options_get_least_type (&self->options);
  if (keeps_detail (self) && self->smallest_type < least)
    {
      self->least_size = least / self->transform.scale;
      arrange (self);
    }
  return g_steal_pointer (&self);
}

void
esp_sheet_free (EspSheet *self)
{
  g_clear_pointer (&self->legend, esp_scene_free);
  esp_figure_unref (self->figure);
  g_free (self);
}

double
esp_sheet_get_type_size (const EspSheet *self)
{
  return ESP_TYPE_SIZE * self->transform.scale;
}

EspPoint
esp_sheet_get_pixels (const EspSheet *self)
{
  const double density = self->options.dpi / 72;

  return (EspPoint){ MAX (round (self->width * density), 1), MAX (round (self->height * density), 1) };
}

EspScene *
esp_sheet_draw (const EspSheet *self, double page)
{
  EspView view = self->view;

  if (self->options.animated)
    view.time = page;

  EspScene *scene = draw_figure (self, &view);
  g_autofree char *caption =
      self->caption_box.height > 0 ? esp_figure_caption (self->figure, (guint) ceil (page)) : NULL;

  esp_scene_append (scene, self->legend, (EspTransform){ 1, self->legend_at });
  esp_scene_set_group (scene, "caption");
  if (caption != NULL)
    esp_flow_text (scene, caption, self->caption_box, view.palette->ink);

  g_autofree char *note = write_note (self);
  if (note != NULL)
    esp_scene_add_text_within (scene, note, esp_box_at (self->note_box, 0.5, 0.62),
                               (EspType){ ESP_SMALL_TYPE_SIZE, view.palette->muted, 0.5 },
                               self->note_box.width);
  esp_scene_set_group (scene, "title");
  if (view.wording.title != NULL)
    esp_scene_add_text_within (scene, view.wording.title, esp_box_at (self->title_box, 0.5, 0.36),
                               (EspType){ TITLE_SIZE, view.palette->ink, 0.5, ESP_FACE_BOLD },
                               self->title_box.width);

  /* The serif faces are narrower, so they fit wherever the others did. */
  for (guint i = 0; view.wording.serif && i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT)
      g_array_index (scene->items, EspItem, i).type.face += ESP_FACE_SERIF;
  return scene;
}

char *
esp_sheet_get_warning (const EspSheet *self)
{
  const double smallest = MIN (self->smallest_type, ESP_SMALL_TYPE_SIZE * self->transform.scale);

  if (self->least_size > 0)
    return g_strdup_printf (
        _ ("Labels smaller than %s pt are left out. A larger page or less zoom keeps them."),
        esp_numeral_rounded (esp_export_options_get_least_type (&self->options), 2).text);
  if (smallest >= 0.99 * esp_export_options_get_least_type (&self->options))
    return write_note (self);
  return g_strdup_printf (_ ("To fit the page, the type is only %s pt. A larger page, the other orientation "
                             "or collapsed subtrees leave it more room."),
                          esp_numeral_rounded (smallest, 2).text);
}
