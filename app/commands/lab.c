/* The command lab, which runs a bench and prints or draws its result. */
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "base/system.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/page-request.h"
#include "handout/publish.h"
#include "project/project.h"
#include "scene/lab/pictures.h"

#define MAX_OPTIONS 16
#define MAX_PAGE_BYTES (1 << 20)

extern const EspCommand esp_command_lab;

typedef struct
{
  const EspBench *bench;
  char *values[MAX_OPTIONS]; /* as typed: the bench's settings, and then its texts */
  char *data, *test, *project, *view;
  EspPageRequest page;
  gboolean json, csv;
  EspReadOptions reading;
  GStringChunk *help;
} Options;

static void
options_clear (Options *self)
{
  for (guint i = 0; i < MAX_OPTIONS; i++)
    g_free (self->values[i]);
  g_free (self->data);
  g_free (self->test);
  g_free (self->project);
  g_free (self->view);
  esp_page_request_clear (&self->page);
  g_string_chunk_free (self->help);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static void
add_option (GOptionContext *context, const char *key, char **value, const char *help, const char *placeholder)
{
  const GOptionEntry entries[] = { { key, 0, 0, G_OPTION_ARG_FILENAME, value, help, placeholder }, { NULL } };

  g_option_context_add_main_entries (context, entries, textdomain (NULL));
}

static void
add_setting (Options *self, GOptionContext *context, const EspSetting *setting, char **value)
{
  g_autofree char *help = g_strdup_printf (_ ("%s (default: %s)"), _ (setting->help), setting->fallback);
  g_autoptr (GString) placeholder = g_string_new (setting->type == ESP_SETTING_WHOLE    ? "N"
                                                  : setting->type == ESP_SETTING_REAL   ? "X"
                                                  : setting->type == ESP_SETTING_WIDTHS ? "N,N,…"
                                                                                        : "");

  for (const EspChoice *choice = setting->choices; choice != NULL && choice->name != NULL; choice++)
    g_string_append_printf (placeholder, "%s%s", placeholder->len > 0 ? "|" : "", choice->name);
  add_option (context, setting->key, value, g_string_chunk_insert (self->help, help),
              g_string_chunk_insert (self->help, placeholder->str));
}

/* A bench's own --height comes first; the page's is then --figure-height. */
static void
add_figure_options (Options *self, GOptionContext *context)
{
  GOptionGroup *group = g_option_group_new ("figure", _ ("Writing a figure:"),
                                            _ ("Show the options of -o, which writes a figure"), NULL, NULL);
  g_autofree char *views = esp_picture_list (self->bench, NULL, "|");

  add_option (context, "view", &self->view, _ ("Which picture -o FILE draws"),
              g_string_chunk_insert (self->help, views));
  g_option_group_set_translation_domain (group, textdomain (NULL));
  esp_page_request_add_options (&self->page, group);
  g_option_context_add_group (context, group);
}

static GOptionContext *
new_context (Options *self)
{
  static const char *const placeholders[] = { "TERM", "TEXT", "FILE" };
  const EspBench *bench = self->bench;
  g_autofree char *name = g_strconcat ("lab ", bench->name, NULL);
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_("Print everything, with the weights, as one line of JSON") },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &self->csv, N_("Print only the table, as CSV") },
    { NULL } };
  /* clang-format on */
  GOptionContext *context =
      esp_command_new_context (&(const EspCommand){ name, NULL, bench->summary }, entries);
  char **value = self->values;

  for (const EspSetting *const *setting = bench->settings; *setting != NULL; setting++)
    add_setting (self, context, *setting, value++);
  for (const EspBenchText *text = bench->texts; text->key != NULL; text++)
    add_option (context, text->key, value++, text->help, placeholders[text->kind]);
  if (bench->takes & ESP_TAKES_DATA)
    {
      add_option (context, "data", &self->data, _ ("Your own trees"), "DATA");
      esp_command_add_read_options (context, &self->reading);
    }
  if (bench->takes & ESP_TAKES_TEST)
    add_option (context, "test", &self->test, _ ("Trees that are not fitted, but only measured"), "DATA");
  if (bench->takes & ESP_TAKES_NETWORK)
    add_option (context, "project", &self->project, _ ("Use the trained network of this project"), "PROJECT");
  add_figure_options (self, context);
  g_option_context_set_description (context, _ (bench->theorem));
  return context;
}

/* Sets @page_name to the name of the file that holds the text of several lines, if there is one. */
static EspSettings *
gather_settings (const Options *self, char **page_name, GError **error)
{
  g_autoptr (EspSettings) chosen = esp_settings_new ();
  char *const *value = self->values;

  for (const EspSetting *const *setting = self->bench->settings; *setting != NULL; setting++)
    esp_settings_set (chosen, (*setting)->key, *value++);
  for (const EspBenchText *text = self->bench->texts; text->key != NULL; text++, value++)
    {
      esp_settings_set (chosen, text->key, *value);
      if (text->kind != ESP_TEXT_PAGE || *value == NULL)
        continue;

      g_autoptr (EspSource) source = esp_source_load (*value, NULL, error);
      if (source == NULL
          || (source->end - source->text > MAX_PAGE_BYTES
              && !esp_fail (error, ESP_ERROR_LIMIT,
                            _ ("%s: the file is larger than 1 MiB, which is the limit"), source->name)))
        return NULL;
      esp_settings_set (chosen, text->key, source->text);
      *page_name = g_strdup (source->name);
    }
  return esp_bench_resolve (self->bench, chosen, error);
}

typedef struct
{
  EspProgress progress;
  EspMonitor monitor;
  gboolean done;
} Meter;

static gpointer
show_progress (gpointer data)
{
  Meter *self = data;
  gboolean shown = FALSE;

  esp_monitor_enter (&self->monitor);
  while (!self->done)
    if (!esp_monitor_wait (&self->monitor, g_get_monotonic_time () + G_USEC_PER_SEC / 2))
      shown = fprintf (stderr, "\r%3d %%", (int) (100 * esp_progress_get_fraction (&self->progress))) > 0;
  esp_monitor_leave (&self->monitor);
  (void) fputs (shown ? "\r     \r" : "", stderr);
  return NULL;
}

/* A terminal is shown how far the bench has come. */
static EspOutcome *
run_bench (const EspBench *bench, EspBenchInput input, GError **error)
{
  Meter meter = { 0 };

  if (!esp_system_is_terminal (stderr))
    return esp_bench_run (bench, &input, error);
  input.progress = &meter.progress;
  esp_monitor_init (&meter.monitor);

  GThread *thread = g_thread_new ("progress", show_progress, &meter);
  EspOutcome *outcome = esp_bench_run (bench, &input, error);

  esp_monitor_enter (&meter.monitor);
  meter.done = TRUE;
  esp_monitor_wake (&meter.monitor);
  esp_monitor_leave (&meter.monitor);
  g_thread_join (thread);
  esp_monitor_clear (&meter.monitor);
  return outcome;
}

static EspOutcome *
read_and_run (const Options *self, GError **error)
{
  g_autofree char *page_name = NULL;
  g_autoptr (EspSettings) settings = gather_settings (self, &page_name, error);
  g_autoptr (EspDataset) data = NULL;
  g_autoptr (EspDataset) test = NULL;
  g_autoptr (EspProject) project = NULL;

  if (settings == NULL
      || (self->data != NULL && (data = esp_command_read (self->data, &self->reading, error)) == NULL)
      || (self->test != NULL && (test = esp_command_read (self->test, &self->reading, error)) == NULL)
      || (self->project != NULL && (project = esp_project_load (self->project, error)) == NULL))
    return NULL;
  if (project != NULL && project->snapshot == NULL)
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this project has no trained network"), self->project);
      return NULL;
    }
  return run_bench (
      self->bench,
      (EspBenchInput){ settings, data, test, project != NULL ? project->snapshot : NULL, page_name }, error);
}

static gboolean
write_figure (const Options *self, const EspOutcome *outcome, GError **error)
{
  const EspPicture *picture = esp_picture_find (outcome, self->view, error);
  g_autoptr (EspFigure) figure = picture != NULL ? picture->build (outcome, NULL) : NULL;
  const char *name = esp_publish_is_web_page (self->page.output) ? _ (self->bench->title) : NULL;

  return figure != NULL
         && esp_page_request_write (&self->page, figure, name != NULL ? name : picture->name, error);
}

static gboolean
list_benches (char **args, GError **error)
{
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_lab, NULL);
  g_autoptr (GString) list =
      g_string_new (_ ("NAME is one of these; espalier lab NAME --help lists its options."));

  for (guint i = 0; esp_benches[i] != NULL; i++)
    g_string_append_printf (list, "\n  %-15s %s", esp_benches[i]->name, _ (esp_benches[i]->summary));
  g_option_context_set_description (context, g_string_append_c (list, '\n')->str);
  g_option_context_set_ignore_unknown_options (context, TRUE);

  /* This prints the list for --help, and exits. */
  g_strfreev (esp_command_parse (context, args, 0, NULL));
  return esp_fail (error, ESP_ERROR_USAGE, _ ("the name of a bench must come first. %s"),
                   g_strchomp (list->str));
}

static gboolean
run (char **args, GError **error)
{
  if (args[1] == NULL || args[1][0] == '-')
    return list_benches (args, error);

  g_auto (Options) options = { esp_bench_find (args[1], error), .help = g_string_chunk_new (1024) };
  if (options.bench == NULL)
    return FALSE;

  g_autoptr (GOptionContext) context = new_context (&options);
  g_auto (GStrv) operands = esp_command_parse (context, args + 1, 0, error);
  if (operands == NULL)
    return FALSE;
  if (options.json && options.csv)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("choose either --json or --csv"));

  const gboolean draws = options.page.output != NULL || options.view != NULL;
  if (draws && !esp_page_request_read (&options.page, error))
    return FALSE;

  g_autoptr (EspOutcome) outcome = read_and_run (&options, error);
  if (outcome == NULL || (draws && !write_figure (&options, outcome, error)))
    return FALSE;
  if (draws && !options.json && !options.csv)
    return TRUE;

  g_autofree char *text = options.json  ? esp_outcome_to_json (outcome)
                          : options.csv ? esp_outcome_to_csv (outcome)
                                        : esp_outcome_to_text (outcome);
  g_print ("%s", text);
  return TRUE;
}

const EspCommand esp_command_lab = { "lab", "NAME [OPTIONS]",
                                     N_ ("Run one of the papers’ constructions or experiments"), run };
