/* Draws the frames of a figure with the writer of SVG files, and pools their elements. */
#include "handout/web-film.h"

#include <math.h>

#include "scene/export/output.h"

/* A point of the sheet is a pixel of the page. No text is shown smaller than LEAST_TYPE. */
#define LEAST_TYPE 11.0
#define PLOT_TYPE 13.0
#define FIGURE_TYPE 16.5

#define MAX_WIDENINGS 3
#define WIDENING 20
#define WIDEST 12000

#define MAX_RATE 32
#define MAX_FRAMES 600
#define MAX_REGIONS 3000
#define MAX_STAGE_REGIONS 400

/* An animation whose whole steps alone take more than this is left out. */
#define MAX_FILM_BYTES ((gsize) 16 << 20)

/* What a number takes in the JSON. */
#define NUMBER_BYTES 5

struct EspFilmPool
{
  json_t *texts;
  GHashTable *places; /* text -> its index + 1 */
  gsize n_bytes;      /* of all that has been recorded */
};

EspFilmPool *
esp_film_pool_new (void)
{
  EspFilmPool *self = g_new (EspFilmPool, 1);

  *self = (EspFilmPool){ json_array (), g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL) };
  return self;
}

void
esp_film_pool_free (EspFilmPool *self)
{
  json_decref (self->texts);
  g_hash_table_unref (self->places);
  g_free (self);
}

json_t *
esp_film_pool_get_texts (const EspFilmPool *self)
{
  return self->texts;
}

static guint
add_text (EspFilmPool *self, const char *text)
{
  guint place = GPOINTER_TO_UINT (g_hash_table_lookup (self->places, text));

  if (place == 0)
    {
      g_autofree char *valid = g_utf8_make_valid (text, -1);

      json_array_append_new (self->texts, json_string (valid));
      place = (guint) json_array_size (self->texts);
      g_hash_table_insert (self->places, g_strdup (text), GUINT_TO_POINTER (place));
      self->n_bytes += strlen (text) + NUMBER_BYTES;
    }
  return place - 1;
}

static void
add_whole (EspFilmPool *pool, json_t *array, double number)
{
  json_array_append_new (
      array, json_integer (isfinite (number) ? (json_int_t) CLAMP (round (number), -1e9, 1e9) : 0));
  pool->n_bytes += NUMBER_BYTES;
}

/* Drops the indentation and line breaks. Within tags, single quotes need no backslash in JSON. */
static void
tighten (GString *elements)
{
  gboolean in_tag = FALSE, in_gap = TRUE;
  gsize length = 0;

  for (const char *at = elements->str; *at != '\0'; at++)
    {
      in_tag = *at == '<' || (in_tag && *at != '>');
      in_gap = *at == '\n' || (in_gap && *at == ' ');
      if (!in_gap)
        elements->str[length++] = (char) (in_tag && *at == '"' ? '\'' : *at);
    }
  g_string_truncate (elements, length);
}

static json_t *
record_frame (EspFilmPool *pool, const EspSheet *sheet, const EspScene *scene)
{
  g_autoptr (GString) elements = g_string_new (NULL);
  json_t *runs = json_array ();
  guint first = 0, count = 0;

  for (guint i = 0; i <= scene->items->len; i++)
    {
      guint place = G_MAXUINT;

      if (i < scene->items->len)
        {
          esp_svg_write_item (&(EspOutput){ sheet, 0, g_string_truncate (elements, 0) }, scene,
                              esp_scene_get_item (scene, i));
          tighten (elements);
          place = add_text (pool, elements->str);
        }
      if (count > 0 && place != first + count)
        {
          add_whole (pool, runs, first);
          add_whole (pool, runs, count);
          count = 0;
        }
      if (count++ == 0)
        first = place;
    }
  return runs;
}

static json_t *
record_regions (EspFilmPool *pool, const EspSheet *sheet, const EspScene *scene, guint limit)
{
  g_autoptr (GArray) regions = esp_scene_list_regions (scene, 20 * MAX_REGIONS);
  json_t *numbers = json_array ();
  guint n_boxes = 0;

  for (guint i = 0; i < regions->len; i++)
    n_boxes += !g_array_index (regions, EspRegion, i).is_line;

  /* If there are too many, the lines go first, and then single neurons and weights. */
  for (guint i = 0; i < regions->len && json_array_size (numbers) < 6 * (gsize) limit; i++)
    {
      const EspRegion *region = &g_array_index (regions, EspRegion, i);
      const EspBox box = esp_transform_box (sheet->transform, region->box);
      const gboolean is_fine = region->ref.kind == ESP_REF_NEURON || region->ref.kind == ESP_REF_WEIGHT;
      const gboolean is_dropped = region->is_line ? regions->len > limit : is_fine && n_boxes > limit;
      g_autofree char *text = !is_dropped && region->ref.kind != ESP_REF_NONE
                                  ? esp_figure_describe (sheet->figure, region->ref)
                                  : NULL;
      const double values[] = { box.x,      box.y,           box.width,
                                box.height, region->is_line, text != NULL ? add_text (pool, text) : 0 };

      for (gsize j = 0; text != NULL && j < G_N_ELEMENTS (values); j++)
        add_whole (pool, numbers, values[j]);
    }
  return numbers;
}

static EspSheet *
lay_out (const EspExhibit *exhibit, const EspFigure *figure, EspPoint size, GError **error)
{
  const double plot_height = MAX (size.x * figure->bounds.height / MAX (figure->bounds.width, 1), 240);
  const EspExportOptions options = {
    .format = ESP_EXPORT_SVG,
    .width = size.x / ESP_POINTS_PER_MM,
    .height = (figure->elastic ? MIN (plot_height, size.y > 0 ? size.y : 420) : size.y) / ESP_POINTS_PER_MM,
    .type_size = figure->elastic ? PLOT_TYPE : FIGURE_TYPE,
    .tight = !figure->elastic,
    .selected = exhibit->selected,
    .animated = !exhibit->is_still && figure->n_steps <= ESP_MAX_ANIMATED_STEPS,
    .hides_captions = TRUE
  };

  return esp_sheet_new (figure, &options, error);
}

/* If an animation does not fit, a sheet shows only the part around the active node. A browser can scroll, so
 * it gets the whole figure. */
static EspSheet *
make_sheet (const EspExhibit *exhibit, const EspFigure *figure, EspPoint size, GError **error)
{
  EspSheet *sheet = lay_out (exhibit, figure, size, error);

  for (guint i = 0; i < MAX_WIDENINGS && sheet != NULL && !figure->elastic && sheet->n_pages > 1; i++)
    {
      const EspBox whole = esp_transform_box (sheet->transform, sheet->figure->bounds);

      if (whole.width <= sheet->width + 1 && whole.height <= sheet->height + 1)
        break;
      size = (EspPoint){ MIN (MAX (size.x, sheet->figure->bounds.width + WIDENING), WIDEST), 0 };
      esp_sheet_free (sheet);
      sheet = lay_out (exhibit, figure, size, error);
    }
  return sheet;
}

/* The film of just the last frame. */
static json_t *
record_still (EspFilmPool *pool, const EspSheet *sheet, guint n_regions)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, sheet->n_pages - 1);
  double smallest = FIGURE_TYPE;

  for (guint i = 0; i < scene->items->len; i++)
    if (esp_scene_get_item (scene, i)->kind == ESP_ITEM_TEXT)
      smallest = MIN (smallest, esp_scene_get_item (scene, i)->type.size * sheet->transform.scale);

  json_t *frame = record_frame (pool, sheet, scene);
  return json_pack ("{si si si s[o] si so}", "width", (int) ceil (sheet->width), "height",
                    (int) ceil (sheet->height), "least",
                    (int) MIN (ceil (sheet->width) * LEAST_TYPE / smallest, 20000), "frames", frame, "rate",
                    1, "regions", record_regions (pool, sheet, scene, n_regions));
}

static json_t *
record_moment (EspFilmPool *pool, const EspSheet *sheet, double time)
{
  g_autoptr (EspScene) scene = esp_sheet_draw (sheet, time);

  return record_frame (pool, sheet, scene);
}

/* Returns: (transfer full): @frames with a new one between each two. */
static json_t *
double_rate (EspFilmPool *pool, const EspSheet *sheet, const json_t *frames, guint rate)
{
  json_t *finer = json_array ();

  for (gsize i = 0; i < json_array_size (frames); i++)
    {
      if (i > 0)
        json_array_append_new (finer, record_moment (pool, sheet, ((double) i - 0.5) / rate));
      json_array_append (finer, json_array_get (frames, i));
    }
  return finer;
}

static void
describe_steps (const EspSheet *sheet, json_t *film)
{
  const EspFigure *figure = sheet->figure;
  json_t *captions = json_array (), *focus = json_array ();

  for (guint step = 0; step < sheet->n_pages; step++)
    {
      g_autofree char *caption = esp_figure_caption (figure, step);
      EspBox box;
      const gboolean is_located = step > 0 && figure->kind->focus != NULL && figure->kind->locate != NULL
                                  && figure->kind->locate (figure, figure->kind->focus (figure, step), &box);

      json_array_append_new (captions, json_string (caption != NULL ? caption : ""));
      json_array_append_new (focus,
                             is_located ? json_integer (
                                 (json_int_t) esp_transform_point (sheet->transform, esp_box_centre (box)).x)
                                        : json_null ());
    }
  json_object_set_new (film, "captions", captions);
  json_object_set_new (film, "focus", focus);
}

/* Each doubling of the rate costs about twice what the last one did. */
static void
record_animation (EspFilmPool *pool, const EspSheet *sheet, json_t *film, gsize end,
                  const EspProgress *progress)
{
  const gsize start = pool->n_bytes;
  g_autoptr (json_t) frames = json_array ();
  guint rate = 1;

  for (guint step = 0; step < sheet->n_pages; step++)
    {
      if (pool->n_bytes - start > MAX_FILM_BYTES || esp_progress_is_cancelled (progress))
        return;
      json_array_append_new (frames, record_moment (pool, sheet, step));
    }
  for (gsize cost = (pool->n_bytes - start) / 2;
       rate < MAX_RATE && 2 * json_array_size (frames) <= MAX_FRAMES && pool->n_bytes + 2 * cost <= end
       && !esp_progress_is_cancelled (progress);
       rate *= 2)
    {
      const gsize before = pool->n_bytes;
      g_autoptr (json_t) coarser = frames;

      frames = double_rate (pool, sheet, coarser, rate);
      cost = pool->n_bytes - before;
    }
  json_object_set (film, "frames", frames);
  json_object_set_new (film, "rate", json_integer (rate));
  describe_steps (sheet, film);
}

static json_t *
record_stages (EspFilmPool *pool, const EspExhibit *exhibit, const EspExhibitPicture *picture, EspPoint size,
               const EspProgress *progress)
{
  json_t *films = json_array ();

  for (guint i = 0; i < exhibit->stages->len && !esp_progress_is_cancelled (progress); i++)
    {
      g_autoptr (EspFigure) figure = esp_exhibit_draw_stage (exhibit, picture, exhibit->stages->pdata[i]);
      g_autoptr (EspSheet) sheet = figure != NULL ? make_sheet (exhibit, figure, size, NULL) : NULL;

      json_array_append_new (films,
                             sheet != NULL ? record_still (pool, sheet, MAX_STAGE_REGIONS) : json_null ());
    }
  return films;
}

json_t *
esp_film_record (EspFilmPool *pool, const EspExhibit *exhibit, const EspExhibitPicture *picture,
                 EspPoint size, gsize budget, EspProgress *progress, GError **error)
{
  const gsize end = pool->n_bytes + budget;
  g_autoptr (EspSheet) sheet = make_sheet (exhibit, picture->figure, size, error);

  if (sheet == NULL)
    return NULL;

  g_autoptr (json_t) film = record_still (pool, sheet, MAX_REGIONS);
  if (exhibit->stages != NULL && picture->view != NULL)
    json_object_set_new (film, "stages", record_stages (pool, exhibit, picture, size, progress));
  if (sheet->n_pages > 1)
    record_animation (pool, sheet, film, end, progress);
  return !esp_progress_is_cancelled (progress) || esp_progress_report (progress, 0, error)
             ? g_steal_pointer (&film)
             : NULL;
}

static gsize
get_whole (const json_t *json)
{
  return (gsize) json_integer_value (json);
}

void
esp_film_write_still (const EspFilmPool *pool, const json_t *film, GString *out)
{
  const json_t *frames = json_object_get (film, "frames"),
               *runs = json_array_get (frames, json_array_size (frames) - 1);

  g_string_append_printf (out, "<svg viewBox=\"0 0 %u %u\">",
                          (guint) get_whole (json_object_get (film, "width")),
                          (guint) get_whole (json_object_get (film, "height")));
  for (gsize i = 0; i < json_array_size (runs); i += 2)
    for (gsize j = 0; j < get_whole (json_array_get (runs, i + 1)); j++)
      g_string_append (
          out, json_string_value (json_array_get (pool->texts, get_whole (json_array_get (runs, i)) + j)));
  g_string_append (out, "</svg>");
}
