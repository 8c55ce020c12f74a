/* The settings of the export dialog, and how they become the options of an export. */
#include "export/choices.h"

#include <glib/gi18n.h>

#include "base/text.h"

#define CLOSE_UP 5

enum
{
  FORMAT,
  STEPS,
  CAPTIONS,
  PACE,
  PRESET,
  WIDTH,
  HEIGHT,
  TYPE_SIZE,
  DPI,
  TIGHT,
  COLORS,
  TRANSPARENT,
  DETAIL,
  LEGEND,
  SELECTION,
  N_ROWS
};
enum
{
  DETAIL_SHOWN,
  DETAIL_OVERVIEW,
  DETAIL_CLOSE
};

static const EspChoice no_yes[] = { { "no", N_ ("No") }, { "yes", N_ ("Yes") }, { NULL } };
static const EspChoice details[] = {
  { "shown", N_ ("As shown") }, { "overview", N_ ("Overview") }, { "close", N_ ("Close up") }, { NULL }
};

/* fill_choices() copies these from the tables in scene/export/options.h. */
static EspChoice formats[ESP_N_EXPORT_FORMATS + 1], palettes[ESP_N_EXPORT_PALETTES + 1];
static EspChoice presets[ESP_N_EXPORT_PRESETS + 2] = { { "custom", N_ ("Custom") } };

#define ONE_OF(list, first) .type = ESP_SETTING_CHOICE, .fallback = first, .choices = list
#define NUMBER(low, high) .type = ESP_SETTING_REAL, .min = low, .max = high

/* clang-format off */
static const EspSetting rows[N_ROWS] = {
  { "format", N_("Format"), N_("PDF for a paper, SVG to edit, PNG for anywhere, TikZ for LaTeX, GIF for a moving picture"),
    ONE_OF (formats, "PDF") },
  { "steps", N_("Every step"), N_("A page or a numbered file for each step, not just the moment that is shown"),
    ONE_OF (no_yes, "no") },
  { "captions", N_("Captions"), N_("Say below the figure what happens in each step"), ONE_OF (no_yes, "yes") },
  { "pace", N_("Seconds per step"), N_("How long each step of the GIF takes"),
    NUMBER (ESP_MIN_PACE, ESP_MAX_PACE), .fallback = "1" },
  { "preset", N_("Size"), N_("A width, a type size and a resolution that suit a paper or a slide"), ONE_OF (presets, "custom") },
  { "width", N_("Width in mm"), N_("The width of the page; left empty, it follows the figure"),
    NUMBER (ESP_MIN_PAGE_MM, ESP_MAX_PAGE_MM) },
  { "height", N_("Height in mm"), N_("The height of the page; left empty, it follows the figure"),
    NUMBER (ESP_MIN_PAGE_MM, ESP_MAX_PAGE_MM) },
  { "type-size", N_("Type size in pt"), N_("The size of labels; left empty, the figure fills the page"),
    NUMBER (ESP_MIN_TYPE_SIZE, ESP_MAX_TYPE_SIZE) },
  { "dpi", N_("Resolution in dpi"), N_("Pixels per inch; journals ask for 300 or more"),
    NUMBER (ESP_MIN_DPI, ESP_MAX_DPI) },
  { "tight", N_("Tight crop"), N_("Crop the page to what is drawn"), ONE_OF (no_yes, "no") },
  { "colors", N_("Colours"), N_("Greyscale shows signs and classes by patterns and shapes"), ONE_OF (palettes, "light") },
  { "transparent", N_("Transparent"), N_("Leave out the background"), ONE_OF (no_yes, "no") },
  { "detail", N_("Zoom level"), N_("Close up, a network shows its neurons and weights"), ONE_OF (details, "shown") },
  { "legend", N_("Legend"), N_("Explain the colours and marks below the figure"), ONE_OF (no_yes, "yes") },
  { "selection", N_("Selection"), N_("Mark what is selected in the window"), ONE_OF (no_yes, "yes") },
};
/* clang-format on */

static void
fill_choices (void)
{
  for (guint i = 0; i < ESP_N_EXPORT_FORMATS; i++)
    formats[i] = (EspChoice){ esp_export_formats[i].title, esp_export_formats[i].title };
  for (guint i = 0; i < ESP_N_EXPORT_PALETTES; i++)
    palettes[i] = (EspChoice){ esp_export_palettes[i].palette->name, esp_export_palettes[i].title };
  for (guint i = 0; i < ESP_N_EXPORT_PRESETS; i++)
    presets[i + 1] = (EspChoice){ esp_export_presets[i].name, esp_export_presets[i].title };
}

static guint
get_choice (const EspSettings *values, guint row)
{
  const char *value = esp_settings_get (values, rows[row].key);
  guint index = 0;

  fill_choices ();
  while (!g_str_equal (rows[row].choices[index].name, value != NULL ? value : rows[row].fallback))
    index++;
  return index;
}

static double
get_number (const EspSettings *values, guint row)
{
  return esp_settings_get_real (values, rows[row].key);
}

static void
set_number (EspSettings *values, guint row, double number)
{
  esp_settings_set (values, rows[row].key, number > 0 ? esp_numeral_exact (number).text : NULL);
}

GPtrArray *
esp_export_choices_list (const EspSettings *values, const EspFigure *figure, const EspView *view)
{
  const EspExportFormatId format = get_choice (values, FORMAT);
  const gboolean moves = figure->n_steps > 0, is_gif = format == ESP_EXPORT_GIF;
  g_autoptr (EspScene) legend = esp_figure_draw_legend (figure, view);
  const gboolean has_no_effect[N_ROWS] = {
    [STEPS] = !moves || is_gif,
    [CAPTIONS] = !moves || !(is_gif || get_choice (values, STEPS)),
    [PACE] = !moves || !is_gif,
    [DPI] = esp_export_formats[format].dpi == 0,
    [DETAIL] = figure->elastic,
    [LEGEND] = legend->items->len == 0,
    [SELECTION] = view->selected.kind == ESP_REF_NONE,
  };
  GPtrArray *list = g_ptr_array_new ();

  for (guint row = 0; row < N_ROWS; row++)
    if (!has_no_effect[row])
      g_ptr_array_add (list, (gpointer) &rows[row]);
  return list;
}

void
esp_export_choices_set (EspSettings *values, const char *key, const char *value)
{
  const gboolean is_preset = g_str_equal (key, rows[PRESET].key);

  esp_settings_set (values, key, value);
  for (guint row = WIDTH; row <= TYPE_SIZE; row++)
    if (g_str_equal (key, rows[row].key))
      esp_settings_set (values, rows[PRESET].key, NULL);
  if (!is_preset && !g_str_equal (key, rows[FORMAT].key))
    return;

  const guint preset = get_choice (values, PRESET);
  EspExportOptions sizes = { get_choice (values, FORMAT) };
  if (preset > 0)
    {
      esp_export_options_take_preset (&sizes, &esp_export_presets[preset - 1]);
      set_number (values, WIDTH, sizes.width);
      set_number (values, HEIGHT, sizes.height);
      set_number (values, TYPE_SIZE, sizes.type_size);
    }
  set_number (values, DPI, sizes.dpi > 0 ? sizes.dpi : esp_export_formats[sizes.format].dpi);
}

EspExportOptions
esp_export_choices_get_options (const EspSettings *values, const EspView *view, gboolean zoomed)
{
  const double zooms[] = { [DETAIL_SHOWN] = zoomed ? CLAMP (view->scale, 1, 4 * CLOSE_UP) : 1,
                           [DETAIL_OVERVIEW] = 1,
                           [DETAIL_CLOSE] = CLOSE_UP };

  return (EspExportOptions){
    .format = get_choice (values, FORMAT),
    .width = get_number (values, WIDTH),
    .height = get_number (values, HEIGHT),
    .type_size = get_number (values, TYPE_SIZE),
    .tight = get_choice (values, TIGHT),
    .dpi = get_number (values, DPI),
    .palette = esp_export_palettes[get_choice (values, COLORS)].palette,
    .transparent = get_choice (values, TRANSPARENT),
    .hides_legend = !get_choice (values, LEGEND),
    .zoom = zooms[get_choice (values, DETAIL)],
    .selected = get_choice (values, SELECTION) ? view->selected : (EspRef){ 0 },
    .paused = TRUE,
    .time = view->time,
    .animated = get_choice (values, STEPS),
    .hides_captions = !get_choice (values, CAPTIONS),
    .pace = get_number (values, PACE),
  };
}
