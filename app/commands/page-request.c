/* Reads the options for a page, and writes a figure to it. */
#include "commands/page-request.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "base/system.h"
#include "base/text.h"
#include "commands/command.h"
#include "handout/publish.h"
#include "scene/export/export.h"

#define TICK (G_USEC_PER_SEC / 5)
#define PATIENT_TICKS 10

/* Every option's value is read as text, since GLib would parse a number according to the locale. */
typedef enum
{
  ZOOM,
  PRESET,
  WIDTH,
  HEIGHT,
  TYPE_SIZE,
  DPI,
  COLORS,
  STEP,
  PACE,
  TITLE,
  X_LABEL,
  Y_LABEL,
  CLASS_NAMES,
  LEGEND_NAMES,
  N_TEXTS
} Text;

void
esp_page_request_add_options (EspPageRequest *self, GOptionGroup *group)
{
  char **texts = self->texts = g_new0 (char *, N_TEXTS);
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output,
      N_("The file to write: .pdf, .svg, .png, .tex, .gif or .html"), N_("FILE") },
    ESP_TEXT_OPTION ("zoom", &texts[ZOOM], N_("Show the detail that the window shows at this zoom; 1 by default"), "X"),
    ESP_TEXT_OPTION ("preset", &texts[PRESET], N_("Sizes for a column, a page or a slide: column, page or slide"), N_("NAME")),
    ESP_TEXT_OPTION ("width", &texts[WIDTH], N_("The page’s width in millimetres"), "MM"),
    ESP_TEXT_OPTION ("height", &texts[HEIGHT], N_("The page’s height in millimetres"), "MM"),
    ESP_TEXT_OPTION ("type-size", &texts[TYPE_SIZE], N_("The size of labels in points"), "PT"),
    ESP_TEXT_OPTION ("dpi", &texts[DPI], N_("The resolution of a PNG or GIF, in pixels per inch"), "X"),
    ESP_FLAG_OPTION ("tight", &self->options.tight, N_("Crop the page to what is drawn")),
    ESP_TEXT_OPTION ("colors", &texts[COLORS], N_("The colours: light, grey, dark, contrast or dark-contrast"), N_("NAME")),
    ESP_FLAG_OPTION ("transparent", &self->options.transparent, N_("Leave out the background")),
    ESP_FLAG_OPTION ("no-legend", &self->options.hides_legend, N_("Leave out the legend below the figure")),
    ESP_TEXT_OPTION ("title", &texts[TITLE], N_("A title above the figure"), N_("TEXT")),
    ESP_TEXT_OPTION ("x-label", &texts[X_LABEL], N_("The title of a plot’s horizontal axis, with its unit"), N_("TEXT")),
    ESP_TEXT_OPTION ("y-label", &texts[Y_LABEL], N_("The title of a plot’s vertical axis, with its unit"), N_("TEXT")),
    ESP_TEXT_OPTION ("class-names", &texts[CLASS_NAMES], N_("Names for the classes, in order or as OLD=NEW, with commas between them"), N_("LIST")),
    ESP_TEXT_OPTION ("legend-names", &texts[LEGEND_NAMES], N_("Names for the legend’s entries, in order or as OLD=NEW, with commas between them"), N_("LIST")),
    ESP_FLAG_OPTION ("serif", &self->options.wording.serif, N_("Set all text in a serif face")),
    ESP_TEXT_OPTION ("step", &texts[STEP], N_("Show the moment after this many steps"), "N"),
    ESP_FLAG_OPTION ("steps", &self->options.animated, N_("Show every step: as pages of a PDF, or as numbered files")),
    ESP_FLAG_OPTION ("no-captions", &self->options.hides_captions, N_("Leave out the steps’ captions")),
    ESP_TEXT_OPTION ("pace", &texts[PACE], N_("The seconds that a step takes in a GIF"), "X"),
    { NULL },
  };
  /* clang-format on */

  g_option_group_add_entries (group, entries);
}

/* Leaves @value alone if the option was not given. */
static gboolean
read_number (const char *option, const char *text, double *value, GError **error)
{
  return text == NULL || (esp_parse_number (text, value) && *value > 0)
         || esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes a number above 0, such as 8.5, not “%s”"),
                      option, text);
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
  if (!esp_command_read_choice ("colors", texts[COLORS], palettes, &palette, error)
      || !esp_command_read_choice ("preset", texts[PRESET], presets, &preset, error))
    return FALSE;
  page->palette = esp_export_palettes[palette].palette;
  if (texts[PRESET] != NULL)
    esp_export_options_take_preset (page, &esp_export_presets[preset]);
  return TRUE;
}

static const char *
keep_text (const char *text)
{
  g_autofree char *valid = text != NULL ? g_utf8_make_valid (text, -1) : NULL;

  return g_intern_string (valid);
}

gboolean
esp_page_request_read (EspPageRequest *self, GError **error)
{
  EspExportOptions *page = &self->options;
  char **texts = self->texts;

  if (self->output == NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("-o must name the file to write"));
  if ((!esp_publish_is_web_page (self->output)
       && !esp_export_format_find (self->output, &page->format, error))
      || !read_number ("width", texts[WIDTH], &page->width, error)
      || !read_number ("height", texts[HEIGHT], &page->height, error)
      || !read_number ("type-size", texts[TYPE_SIZE], &page->type_size, error)
      || !read_number ("dpi", texts[DPI], &page->dpi, error)
      || !read_number ("zoom", texts[ZOOM], &page->zoom, error)
      || !read_number ("pace", texts[PACE], &page->pace, error) || !read_looks (page, texts, error))
    return FALSE;
  page->wording = (EspWording){ keep_text (texts[TITLE]),        keep_text (texts[X_LABEL]),
                                keep_text (texts[Y_LABEL]),      keep_text (texts[CLASS_NAMES]),
                                keep_text (texts[LEGEND_NAMES]), page->wording.serif };
  page->paused = texts[STEP] != NULL;
  if (page->paused && !(esp_parse_number (texts[STEP], &page->time) && page->time >= 0))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--step takes a number from 0, not “%s”"), texts[STEP]);
  if (page->paused && (page->animated || page->format == ESP_EXPORT_GIF))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--step shows one moment, but --steps and a GIF show all"));
  return esp_export_options_check (page, error);
}

typedef struct
{
  const EspSheet *sheet;
  const char *path;
  EspProgress progress;
  GError **error;
  GAsyncQueue *ended;
} Saving;

static gpointer
save_in_thread (gpointer data)
{
  Saving *self = data;
  const gboolean saved = esp_export_save (self->sheet, self->path, &self->progress, self->error);

  g_async_queue_push (self->ended, self);
  return GINT_TO_POINTER (saved);
}

/* On a terminal, every change of progress is printed; in a log, only every 10%. An interrupt needs no
 * handling, since the files are written last. */
static gboolean
save (const EspSheet *sheet, const char *path, GError **error)
{
  g_autoptr (GAsyncQueue) ended = g_async_queue_new ();
  Saving saving = { sheet, path, .error = error, .ended = ended };
  GThread *thread = g_thread_new ("export", save_in_thread, &saving);
  const gboolean live = esp_system_is_terminal (stderr);
  int shown = -1;

  for (guint ticks = 0; g_async_queue_timeout_pop (ended, TICK) == NULL; ticks++)
    {
      const int percent = (int) (100 * esp_progress_get_fraction (&saving.progress));

      if (ticks >= PATIENT_TICKS && (shown < 0 || percent >= shown + (live ? 1 : 10)))
        {
          shown = percent;
          fprintf (stderr, live ? "\r%s: %d%%" : "%s: %d%%\n", path, percent);
        }
    }
  if (live && shown >= 0)
    fputs ("\r\033[K", stderr);
  return GPOINTER_TO_INT (g_thread_join (thread));
}

gboolean
esp_page_request_write (const EspPageRequest *self, const EspFigure *figure, const char *view, GError **error)
{
  if (esp_publish_is_web_page (self->output))
    {
      g_autoptr (EspExhibit) exhibit = esp_exhibit_new_for_figure (figure, "");

      exhibit->time = self->options.paused ? self->options.time : G_MAXDOUBLE;
      return esp_publish_exhibit (exhibit,
                                  self->options.wording.title != NULL ? self->options.wording.title : view,
                                  self->output, NULL, error);
    }
  if (figure->n_steps == 0 && (self->options.animated || self->options.paused))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("the view “%s” has no steps"), view);
  if (self->options.paused && self->options.time > figure->n_steps)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--step must be from 0 to %u"), figure->n_steps);

  g_autoptr (EspSheet) sheet = esp_sheet_new (figure, &self->options, error);
  if (sheet == NULL || !save (sheet, self->output, error))
    return FALSE;

  g_autofree char *warning = esp_sheet_get_warning (sheet);
  if (warning != NULL)
    esp_command_tell ("%s: %s", self->output, warning);
  for (guint i = 0, n_files = esp_export_count_files (figure, &sheet->options); n_files > 1 && i < n_files;
       i++)
    {
      g_autofree char *name = esp_export_name_file (self->output, i, n_files);

      esp_command_print (name);
    }
  return TRUE;
}

void
esp_page_request_clear (EspPageRequest *self)
{
  for (Text i = 0; self->texts != NULL && i < N_TEXTS; i++)
    g_free (self->texts[i]);
  g_clear_pointer (&self->texts, g_free);
  g_clear_pointer (&self->output, g_free);
}
