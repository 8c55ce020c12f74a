/* Measures and shows text with Pango. */
#include "scene/core/type.h"

#include <string.h>

#include "base/text.h"

/* Texts are shaped once, unhinted at this size, and then scaled. */
#define SHAPING_SIZE 64.0
#define MAX_CACHED 4000
#define MAX_CHARACTERS 400

#define RIGHT_TO_LEFT_WORD "[\\x{590}-\\x{8ff}\\x{fb1d}-\\x{fdff}\\x{fe70}-\\x{fefc}]+"

typedef struct
{
  PangoContext *context;
  GHashTable *layouts[ESP_N_FACES];
  double advances[ESP_N_FACES][128]; /* of ASCII characters, once they are known */
} Typesetter;

static void
typesetter_free (gpointer data)
{
  Typesetter *self = data;

  for (guint face = 0; face < ESP_N_FACES; face++)
    g_hash_table_unref (self->layouts[face]);
  g_object_unref (self->context);
  g_free (self);
}

static Typesetter *
get_typesetter (void)
{
  static GPrivate own = G_PRIVATE_INIT (typesetter_free);
  Typesetter *self = g_private_get (&own);

  if (self != NULL)
    return self;

  cairo_font_options_t *options = cairo_font_options_create ();
  self = g_new0 (Typesetter, 1);
  self->context = pango_font_map_create_context (pango_cairo_font_map_get_default ());
  cairo_font_options_set_hint_metrics (options, CAIRO_HINT_METRICS_OFF);
  cairo_font_options_set_hint_style (options, CAIRO_HINT_STYLE_NONE);
  cairo_font_options_set_antialias (options, CAIRO_ANTIALIAS_GRAY);
  pango_cairo_context_set_font_options (self->context, options);
  cairo_font_options_destroy (options);
  pango_context_set_round_glyph_positions (self->context, FALSE);
  pango_context_set_language (self->context, pango_language_from_string ("en"));
  for (guint face = 0; face < ESP_N_FACES; face++)
    self->layouts[face] = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_object_unref);
  g_private_set (&own, self);
  return self;
}

char *
esp_type_isolate (const char *text)
{
  static GRegex *runs;

  if (g_str_is_ascii (text) || !g_utf8_validate (text, -1, NULL) || strstr (text, "\u200e") != NULL)
    return g_strdup (text);
  if (g_once_init_enter (&runs))
    g_once_init_leave (
        &runs, g_regex_new (RIGHT_TO_LEFT_WORD "(?:[ \\x{200c}]+" RIGHT_TO_LEFT_WORD ")*", 0, 0, NULL));
  return g_regex_replace (runs, text, -1, 0, "\u200e\\0\u200e", 0, NULL);
}

static PangoLayout *
shape (const char *text, EspFace face)
{
  const Typesetter *self = get_typesetter ();
  PangoLayout *layout = g_hash_table_lookup (self->layouts[face], text);

  if (layout != NULL)
    return layout;
  if (g_hash_table_size (self->layouts[face]) >= MAX_CACHED)
    g_hash_table_remove_all (self->layouts[face]);

  g_autoptr (PangoFontDescription) font = pango_font_description_new ();
  g_autofree char *isolated = esp_type_isolate (text);
  const EspFace style = face % ESP_FACE_SERIF;

  pango_font_description_set_family (font,
                                     face >= ESP_FACE_SERIF ? ESP_SERIF_FAMILIES : ESP_FONT_FAMILY ", Sans");
  pango_font_description_set_absolute_size (font, SHAPING_SIZE * PANGO_SCALE);
  pango_font_description_set_weight (font,
                                     style == ESP_FACE_BOLD ? PANGO_WEIGHT_SEMIBOLD : PANGO_WEIGHT_NORMAL);
  pango_font_description_set_style (font, style == ESP_FACE_ITALIC ? PANGO_STYLE_ITALIC : PANGO_STYLE_NORMAL);
  layout = pango_layout_new (self->context);
  pango_layout_set_font_description (layout, font);
  pango_layout_set_single_paragraph_mode (layout, TRUE);
  pango_layout_set_text (layout, isolated, -1);

  /* The font would turn a label's "->" into an arrow, and "2x3" into a product. */
  g_autoptr (PangoAttrList) literal = pango_attr_list_new ();
  pango_attr_list_insert (literal, pango_attr_font_features_new ("calt=0, liga=0"));
  pango_layout_set_attributes (layout, literal);
  g_hash_table_insert (self->layouts[face], g_strdup (text), layout);
  return layout;
}

static double
width_of (PangoLayout *layout)
{
  int width;

  pango_layout_get_size (layout, &width, NULL);
  return pango_units_to_double (width);
}

/* ASCII is summed without kerning, which errs by very little, and lets 100,000 labels be measured at once. */
double
esp_type_measure (const char *text, double size, EspFace face)
{
  double *advances = get_typesetter ()->advances[face];
  double width = 0;

  if (!g_str_is_ascii (text))
    return width_of (shape (text, face)) * size / SHAPING_SIZE;
  for (const guchar *c = (const guchar *) text; *c != 0; c++)
    {
      if (advances[*c] == 0)
        advances[*c] = width_of (shape ((const char[]){ (char) *c, 0 }, face));
      width += advances[*c];
    }
  return width * size / SHAPING_SIZE;
}

void
esp_type_measure_ink (const char *text, const EspType *type, double *top, double *bottom)
{
  PangoRectangle ink;

  pango_layout_line_get_extents (pango_layout_get_line_readonly (shape (text, type->face), 0), &ink, NULL);
  *top = type->size * (ESP_TYPE_DROP + pango_units_to_double (ink.y) / SHAPING_SIZE);
  *bottom = *top + type->size * pango_units_to_double (ink.height) / SHAPING_SIZE;
}

char *
esp_type_shorten (const char *text, double size, EspFace face, double width)
{
  for (guint length = MAX_CHARACTERS;;)
    {
      g_autofree char *shortened = esp_shorten (text, length);
      const double measured = esp_type_measure (shortened, size, face);

      length = MIN (length, (guint) g_utf8_strlen (shortened, -1));
      if (measured <= width + 1e-6 || length <= 1)
        return g_steal_pointer (&shortened);
      length = (guint) CLAMP (length * width / measured + 1, 1, length - 1);
    }
}

/* Moves @cr to where the line begins. */
static PangoLayoutLine *
place (cairo_t *cr, const char *text, const EspType *type)
{
  PangoLayout *layout = shape (text, type->face);

  cairo_scale (cr, type->size / SHAPING_SIZE, type->size / SHAPING_SIZE);
  if (type->upward)
    cairo_rotate (cr, -G_PI / 2);
  cairo_move_to (cr, -type->align * width_of (layout), ESP_TYPE_DROP * SHAPING_SIZE);
  return pango_layout_get_line_readonly (layout, 0);
}

void
esp_type_show (cairo_t *cr, const char *text, const EspType *type)
{
  pango_cairo_show_layout_line (cr, place (cr, text, type));
  cairo_new_path (cr);
}

cairo_path_t *
esp_type_trace (const char *text, const EspType *type)
{
  cairo_surface_t *nowhere = cairo_recording_surface_create (CAIRO_CONTENT_ALPHA, NULL);
  cairo_t *cr = cairo_create (nowhere);

  cairo_save (cr);
  pango_cairo_layout_line_path (cr, place (cr, text, type));
  cairo_restore (cr);

  cairo_path_t *path = cairo_copy_path (cr);
  cairo_destroy (cr);
  cairo_surface_destroy (nowhere);
  return path;
}
