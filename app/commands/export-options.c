#include "commands/export-options.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "learn/catalogue.h"

/* All that has a value arrives as text, since GLib would read a number by the locale. */
typedef enum
{
  VIEW,
  INDEX,
  ORIENTATION,
  COLLAPSE,
  COLOR_BY,
  ZOOM,
  PRESET,
  WIDTH,
  HEIGHT,
  TYPE_SIZE,
  DPI,
  COLORS,
  STEP,
  PACE,
  MODEL,
  DIM,
  SEED,
  N_TEXTS
} Text;

#define TEXT(name, index, help, placeholder)                                                                 \
  {                                                                                                          \
    name, 0, 0, G_OPTION_ARG_FILENAME, &texts[index], help, placeholder                                      \
  }
#define FLAG(name, place, help)                                                                              \
  {                                                                                                          \
    name, 0, 0, G_OPTION_ARG_NONE, place, help                                                               \
  }

static void
add_entries (EspExportRequest *self, char **texts)
{
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_("The file to write: .pdf, .svg, .png, .tex or .gif"), N_("FILE") },
    TEXT ("view", VIEW, N_("Which picture; they are listed below"), N_("VIEW")),
    { "tree", 0, 0, G_OPTION_ARG_FILENAME, &self->term, N_("The tree to show, as a term"), N_("TERM") },
    TEXT ("index", INDEX, N_("The tree to show, by its number in the data, from 1"), "N"),
    FLAG ("bare", &self->bare, N_("Show the tree without the network’s answers")),
    TEXT ("orientation", ORIENTATION, N_("How trees lie: best, top-down or left-to-right"), N_("NAME")),
    FLAG ("nils", &self->options.tree.shows_nils, N_("Show the empty places below nodes")),
    TEXT ("collapse", COLLAPSE, N_("Draw this many levels, and triangles for the rest"), "N"),
    FLAG ("log", &self->options.log, N_("Give a plot a logarithmic scale")),
    TEXT ("color-by", COLOR_BY, N_("What colours the codes: target, answer, symbol or height"), N_("NAME")),
    FLAG ("hinton", &self->options.hinton, N_("Show weights as squares by size")),
    TEXT ("zoom", ZOOM, N_("Show the detail that the window shows at this zoom; 1 by default"), "X"),
    TEXT ("preset", PRESET, N_("Sizes for a column, a page or a slide: column, page or slide"), N_("NAME")),
    TEXT ("width", WIDTH, N_("The page’s width in millimetres"), "MM"),
    TEXT ("height", HEIGHT, N_("The page’s height in millimetres"), "MM"),
    TEXT ("type-size", TYPE_SIZE, N_("The size of labels in points"), "PT"),
    TEXT ("dpi", DPI, N_("The resolution of a PNG or GIF, in pixels per inch"), "X"),
    FLAG ("tight", &self->page.tight, N_("Cut the page down to what is drawn")),
    TEXT ("colors", COLORS, N_("The colours: light, grey, dark, contrast or dark-contrast"), N_("NAME")),
    FLAG ("transparent", &self->page.transparent, N_("Leave out the background")),
    FLAG ("no-legend", &self->page.hides_legend, N_("Leave out the legend below the figure")),
    TEXT ("step", STEP, N_("Show the moment after this many steps"), "N"),
    FLAG ("steps", &self->page.animated, N_("Show every step: as pages of a PDF, or as numbered files")),
    FLAG ("no-captions", &self->page.hides_captions, N_("Leave out the steps’ captions")),
    TEXT ("pace", PACE, N_("The seconds that a step takes in a GIF"), "X"),
    TEXT ("model", MODEL, N_("The family of the untrained network for DATA"), N_("NAME")),
    TEXT ("dim", DIM, N_("Its code size"), "N"),
    TEXT ("seed", SEED, N_("The seed of its weights"), "N"),
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GString) views = g_string_new (_ ("Views:"));

  g_option_context_add_main_entries (self->context, entries, textdomain (NULL));
  esp_command_add_read_options (self->context, &self->reading);
  for (const EspViewKind *view = esp_views; view->name != NULL; view++)
    g_string_append_printf (views, "\n  %-12s %s", view->name, _ (view->help));
  g_option_context_set_description (self->context, views->str);
}

/* Each of these leaves its result alone if the option was not given. */
static gboolean
read_number (const char *option, const char *text, double *value, GError **error)
{
  return text == NULL || (esp_parse_number (text, value) && *value > 0)
         || esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes a number above 0, such as 8.5, not “%s”"),
                      option, text);
}

static gboolean
read_count (const char *option, const char *text, guint *value, GError **error)
{
  guint64 number = *value;

  if (text != NULL && !g_ascii_string_to_unsigned (text, 10, 1, G_MAXUINT, &number, NULL))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes a whole number from 1, not “%s”"), option, text);
  *value = (guint) number;
  return TRUE;
}

static gboolean
read_choice (const char *option, const char *text, const char *const *names, guint *choice, GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (char **) names);

  for (guint i = 0; text != NULL && names[i] != NULL; i++)
    if (g_str_equal (names[i], text))
      {
        *choice = i;
        return TRUE;
      }
  return text == NULL
         || esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes one of %s, not “%s”"), option, list, text);
}

static gboolean
read_view (EspExportRequest *self, char **texts, GError **error)
{
  static const char *const orientations[] = { "best", "top-down", "left-to-right", NULL };
  static const char *const colorings[] = { "target", "answer", "symbol", "height", NULL };
  guint orientation = 0, color_by = 0;

  self->view = esp_view_find (texts[VIEW] != NULL ? texts[VIEW] : "tree", error);
  if (self->view == NULL || !read_count ("index", texts[INDEX], &self->index, error)
      || !read_count ("collapse", texts[COLLAPSE], &self->options.tree.max_depth, error)
      || !read_choice ("orientation", texts[ORIENTATION], orientations, &orientation, error)
      || !read_choice ("color-by", texts[COLOR_BY], colorings, &color_by, error))
    return FALSE;
  self->options.tree.orientation = orientation;
  self->options.color_by = color_by;
  if (self->term != NULL && texts[INDEX] != NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--tree and --index both choose the tree; leave out one"));
  return TRUE;
}

static gboolean
read_looks (EspExportOptions *page, char **texts, GError **error)
{
  const char *palettes[ESP_N_EXPORT_PALETTES + 1] = { NULL }, *presets[ESP_N_EXPORT_PRESETS + 1] = { NULL };
  guint palette = 0, preset = 0;

  for (guint i = 0; i < ESP_N_EXPORT_PALETTES; i++)
    palettes[i] = esp_export_palettes[i].palette->name;
  for (guint i = 0; i < ESP_N_EXPORT_PRESETS; i++)
    presets[i] = esp_export_presets[i].name;
  if (!read_choice ("colors", texts[COLORS], palettes, &palette, error)
      || !read_choice ("preset", texts[PRESET], presets, &preset, error))
    return FALSE;
  page->palette = esp_export_palettes[palette].palette;
  if (texts[PRESET] != NULL)
    esp_export_options_take_preset (page, &esp_export_presets[preset]);
  return TRUE;
}

static gboolean
read_page (EspExportRequest *self, char **texts, GError **error)
{
  EspExportOptions *page = &self->page;

  if (self->output == NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("-o must name the file to write"));
  if (!esp_export_format_find (self->output, &page->format, error)
      || !read_number ("width", texts[WIDTH], &page->width, error)
      || !read_number ("height", texts[HEIGHT], &page->height, error)
      || !read_number ("type-size", texts[TYPE_SIZE], &page->type_size, error)
      || !read_number ("dpi", texts[DPI], &page->dpi, error)
      || !read_number ("zoom", texts[ZOOM], &page->zoom, error)
      || !read_number ("pace", texts[PACE], &page->pace, error) || !read_looks (page, texts, error))
    return FALSE;
  page->paused = texts[STEP] != NULL;
  if (page->paused && !(esp_parse_number (texts[STEP], &page->time) && page->time >= 0))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--step takes a number from 0, not “%s”"), texts[STEP]);
  if (page->paused && (page->animated || page->format == ESP_EXPORT_GIF))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--step shows one moment, but --steps and a GIF show all"));
  self->options.tree.aspect = esp_export_options_get_aspect (page);
  return esp_export_options_check (page, error);
}

static gboolean
read_settings (EspExportRequest *self, char **texts, GError **error)
{
  static const char *const keys[] = { "model", "dim", "seed" };

  for (guint i = 0; i < G_N_ELEMENTS (keys); i++)
    {
      const char *text = texts[MODEL + i];
      const EspSetting *setting = text != NULL ? esp_catalogue_find (self->settings, keys[i]) : NULL;
      g_autofree char *value = setting != NULL ? esp_setting_check (setting, text, error) : g_strdup (text);

      if (text != NULL && value == NULL)
        return FALSE;
      esp_settings_set (self->settings, keys[i], value);
    }
  return TRUE;
}

char **
esp_export_request_parse (EspExportRequest *self, const EspCommand *command, char **args, GError **error)
{
  char *texts[N_TEXTS] = { NULL };

  *self = (EspExportRequest){ .index = 1,
                              .settings = esp_settings_new (),
                              .reading.target_optional = TRUE,
                              .context = esp_command_new_context (command, NULL) };
  add_entries (self, texts);

  g_auto (GStrv) operands = esp_command_parse (self->context, args, 1, error);
  const gboolean understood = operands != NULL && read_view (self, texts, error)
                              && read_page (self, texts, error) && read_settings (self, texts, error);
  for (Text i = 0; i < N_TEXTS; i++)
    g_free (texts[i]);
  return understood ? g_steal_pointer (&operands) : NULL;
}

void
esp_export_request_clear (EspExportRequest *self)
{
  g_clear_pointer (&self->context, g_option_context_free);
  g_clear_pointer (&self->settings, esp_settings_unref);
  g_clear_pointer (&self->output, g_free);
  g_clear_pointer (&self->term, g_free);
}
