/* The command train: from its options to a saved project. */
#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>

#include "base/file.h"
#include "base/signals.h"
#include "base/text.h"
#include "coders/families.h"
#include "commands/command.h"
#include "commands/studies.h"
#include "commands/training-log.h"
#include "compare/search.h"
#include "datafile/vectors.h"
#include "project/project.h"
#include "project/run-list.h"
#include "session/origin.h"
#include "train/catalogue.h"
#include "train/run.h"

/* Shells report a program that a signal has ended as this plus the signal's number. */
#define SIGNAL_STATUS 128

extern const EspCommand esp_command_train;

typedef struct
{
  char *paths[ESP_N_SETS];
  char *output, *vectors;
  gboolean json, all_folds, csv, search;
  int search_runs;
  EspReadOptions reading;
  GPtrArray *settings; /* EspSetting, of all families */
  char **values;       /* for each of those, the text given or NULL */
  GPtrArray *helps;
} Options;

static void
options_clear (Options *self)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    g_free (self->paths[set]);
  for (guint i = 0; i < self->settings->len; i++)
    g_free (self->values[i]);
  g_free (self->values);
  g_free (self->output);
  g_free (self->vectors);
  g_ptr_array_unref (self->settings);
  g_ptr_array_unref (self->helps);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

/* Families may give one key meanings of their own, so the help has each, with its choices.
 * Returns: the help, which is translated and lasts as long as @self. */
static const char *
describe_setting (Options *self, const char *key)
{
  g_autoptr (EspSettings) model = esp_settings_new ();
  g_autoptr (GPtrArray) seen = g_ptr_array_new ();
  GString *help = g_string_new (NULL);

  for (guint i = 0; esp_families[i] != NULL; i++)
    {
      esp_settings_set (model, "model", esp_families[i]->name);

      const EspSetting *setting = esp_catalogue_find (model, key);
      if (setting == NULL || g_ptr_array_find_with_equal_func (seen, setting->help, g_str_equal, NULL))
        continue;
      if (seen->len > 0)
        g_string_append_printf (help, "; %s: ", esp_families[i]->name);
      g_ptr_array_add (seen, (gpointer) setting->help);
      g_string_append (help, _ (setting->help));
      for (const EspChoice *choice = setting->choices; choice != NULL && choice->name != NULL; choice++)
        g_string_append_printf (help, "%s%s%s", choice == setting->choices ? " [" : "|", choice->name,
                                choice[1].name == NULL ? "]" : "");
    }
  g_ptr_array_add (self->helps, help->str);
  return g_string_free (help, FALSE);
}

static GOptionContext *
new_context (Options *self)
{
  static const char *const placeholders[] = { "N", "X", N_ ("NAME"), N_ ("SIZES"), N_ ("COLUMN") };
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &self->output, N_("The project file to write"), "PROJECT" },
    { "valid", 0, 0, G_OPTION_ARG_FILENAME, &self->paths[ESP_VALID],
      N_("Trees that choose the best epoch"), "DATA" },
    { "test", 0, 0, G_OPTION_ARG_FILENAME, &self->paths[ESP_TEST], N_("Trees that are only measured"), "DATA" },
    { "vectors", 0, 0, G_OPTION_ARG_FILENAME, &self->vectors,
      N_("Starting vectors for the symbols, as GloVe or word2vec text"), N_("FILE") },
    { "all-folds", 0, 0, G_OPTION_ARG_NONE, &self->all_folds,
      N_("Train once for each of the --folds, and print each tree’s held-out prediction") },
    { "csv", 0, 0, G_OPTION_ARG_NONE, &self->csv, N_("With --all-folds, print the data’s own columns with the predictions") },
    { "search", 0, 0, G_OPTION_ARG_NONE, &self->search,
      N_("Try other settings, judge them on validation, and save all runs; the project predicts with the best") },
    { "search-runs", 0, 0, G_OPTION_ARG_INT, &self->search_runs, N_("The most runs that --search trains"), "N" },
    { "json", 0, 0, G_OPTION_ARG_NONE, &self->json, N_("Print each epoch’s scores as a line of JSON") },
    { NULL },
  };
  /* clang-format on */
  GOptionContext *context = esp_command_new_context (&esp_command_train, entries);

  for (guint i = 0; i < self->settings->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (self->settings, i);
      const GOptionEntry entry[] = { { setting->key, 0, 0, G_OPTION_ARG_FILENAME, &self->values[i],
                                       describe_setting (self, setting->key), placeholders[setting->type] },
                                     { NULL } };

      g_option_context_add_main_entries (context, entry, textdomain (NULL));
    }
  esp_command_add_read_options (context, &self->reading);
  g_option_context_set_description (context,
                                    _ ("With a project as DATA, training continues where it stopped."));
  return context;
}

/* Values are checked here already, so that a typing mistake is reported before a long file is read. */
static EspSettings *
gather_settings (const Options *self, GError **error)
{
  g_autoptr (EspSettings) chosen = esp_settings_new ();

  for (guint i = 0; i < self->settings->len; i++)
    {
      const char *key = ((const EspSetting *) g_ptr_array_index (self->settings, i))->key;
      const EspSetting *setting = self->values[i] != NULL ? esp_catalogue_find (chosen, key) : NULL;
      g_autofree char *value =
          setting != NULL ? esp_setting_check (setting, self->values[i], error) : g_strdup (self->values[i]);

      if (setting != NULL && value == NULL)
        return NULL;
      esp_settings_set (chosen, key, value);
    }
  return g_steal_pointer (&chosen);
}

/* Check the output path now, so that a mistake in it does not waste an hour of training. */
static gboolean
check_output (const Options *self, gboolean resumes, GError **error)
{
  if (self->csv && !self->all_folds)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--csv only works with --all-folds"));
  if (self->search && (self->all_folds || self->json))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--search cannot be combined with --all-folds or --json"));
  if (self->search_runs != 0
      && (!self->search || self->search_runs < 0 || self->search_runs > ESP_MAX_SEARCH_RUNS))
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("--search-runs only works with --search, and takes a number from 1 to %u"),
                     ESP_MAX_SEARCH_RUNS);
  if (self->all_folds)
    return self->output == NULL
           || esp_fail (error, ESP_ERROR_USAGE,
                        _ ("--all-folds trains several networks, and saves none; leave out -o"));
  if (self->output == NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("-o must name the project file to write"));
  for (guint set = resumes ? ESP_VALID : ESP_TRAIN; set < ESP_N_SETS; set++)
    if (esp_file_is_same (self->paths[set], self->output) || esp_file_is_same (self->vectors, self->output))
      return esp_fail (error, ESP_ERROR_USAGE, _ ("-o would overwrite the data file %s"), self->output);

  g_autofree char *folder = g_path_get_dirname (self->output);
  const int trouble = g_file_test (self->output, G_FILE_TEST_IS_DIR) ? EISDIR
                      : g_access (folder, W_OK) != 0                 ? errno
                                                                     : 0;
  return trouble == 0
         || esp_fail (error, ESP_ERROR_INPUT, _ ("%s: cannot be written: %s"), self->output,
                      g_strerror (trouble));
}

static gboolean
read_vectors (EspData *data, const char *path, GError **error)
{
  const EspDataset *train = data->sets[ESP_TRAIN];

  data->vectors = esp_vectors_read_file (path, train, NULL, error);
  if (data->vectors != NULL)
    esp_command_tell (_ ("%s: symbols with a vector: %u of %u"), path,
                      esp_vectors_count_covered (data->vectors, train), esp_names_count (train->symbols));
  return data->vectors != NULL;
}

static EspProject *
read_project (const Options *self, const EspSettings *chosen, GError **error)
{
  g_autoptr (EspProject) project = esp_project_new ();

  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      if (self->paths[set] == NULL)
        continue;
      project->data.names[set] = g_filename_display_basename (self->paths[set]);
      project->data.sets[set] = esp_command_read (self->paths[set], &self->reading, error);
      if (project->data.sets[set] == NULL)
        return NULL;
      if (!g_str_equal (self->paths[set], "-"))
        esp_origin_record (project->view, set, self->paths[set], &self->reading);
    }
  if (self->vectors != NULL && !read_vectors (&project->data, self->vectors, error))
    return NULL;
  if (self->vectors != NULL)
    esp_origin_record (project->view, ESP_ORIGIN_VECTORS, self->vectors, NULL);
  g_clear_pointer (&project->chosen, esp_settings_unref);
  project->chosen = esp_settings_ref (chosen);
  return g_steal_pointer (&project);
}

/* A run that is under way takes only the settings that can change in mid-run. */
static EspProject *
resume_project (const Options *self, const EspSettings *changes, GError **error)
{
  g_autofree const char **keys = esp_settings_list_keys (changes);

  if (self->paths[ESP_VALID] != NULL || self->paths[ESP_TEST] != NULL || self->vectors != NULL)
    {
      esp_fail (error, ESP_ERROR_USAGE,
                _ ("a project already has its data; leave out --valid, --test and --vectors"));
      return NULL;
    }

  g_autoptr (EspProject) project = esp_project_load (self->paths[ESP_TRAIN], error);
  if (project == NULL)
    return NULL;
  if (self->search)
    esp_project_close_entry (project, ESP_ENTRY_RUN);
  if (self->all_folds || self->search)
    g_clear_pointer (&project->snapshot, esp_snapshot_unref);

  g_autoptr (EspSettings) old = project->chosen;
  const EspSettings *running = project->snapshot != NULL ? project->snapshot->settings : NULL;
  project->chosen = esp_settings_copy (old);
  for (const char **key = keys; *key != NULL; key++)
    {
      const EspSetting *setting = running != NULL ? esp_catalogue_find (running, *key) : NULL;
      const char *value = esp_settings_get (changes, *key);

      if (setting != NULL && (setting->flags & ESP_SETTING_LIVE) == 0
          && !esp_settings_is (running, *key, value))
        {
          esp_fail (error, ESP_ERROR_USAGE,
                    _ ("--%s cannot change in a run that has begun; train from the data again"), *key);
          return NULL;
        }
      esp_settings_set (project->chosen, *key, value);
    }
  return g_steal_pointer (&project);
}

static EspSnapshot *
find_start (const EspProject *project, const EspSettings *changes, GError **error)
{
  if (project->snapshot != NULL)
    {
      EspSnapshot *start = esp_snapshot_copy (project->snapshot);

      esp_snapshot_tune (start, changes);
      if (esp_snapshot_is_complete (start))
        esp_command_tell (_ ("This run ended with epoch %u; give a larger --epochs to train it further."),
                          start->epoch);
      return start;
    }

  g_autoptr (EspProblem) problem = esp_problem_new (&project->data, project->chosen, error);
  return problem != NULL && esp_problem_check_purpose (problem, error) ? esp_snapshot_new (problem) : NULL;
}

static gboolean
train (const Options *self, EspProject *project, const EspSettings *chosen, GError **error)
{
  g_autoptr (EspSnapshot) start = find_start (project, chosen, error);
  EspTrainingLog log = { self->json };

  if (start == NULL)
    return FALSE;

  const EspProgress *halt = esp_signals_catch ();
  esp_training_log_begin (start, chosen);
  g_clear_pointer (&project->snapshot, esp_snapshot_unref);
  project->snapshot = esp_run_until_stopped (start, halt, esp_training_log_epoch, &log);
  esp_project_update_entry (project, ESP_ENTRY_RUN, NULL);
  if (!esp_project_save (project, self->output, error))
    return FALSE;
  if (project->snapshot->status == ESP_DIVERGED)
    return esp_fail (error, ESP_ERROR_INPUT, "%s", project->snapshot->trouble);
  if (project->snapshot->status == ESP_PAUSED)
    esp_training_log_interruption (project->snapshot, self->output);
  else
    esp_training_log_end (&log, project->snapshot);
  return TRUE;
}

static gboolean
train_all_folds (const Options *self, const EspProject *project, GError **error)
{
  if (self->json)
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("--all-folds prints predictions, not epochs; leave out --json"));
  return esp_study_folds (project, self->csv, error);
}

static gboolean
search (const Options *self, EspProject *project, GError **error)
{
  const guint max_runs = self->search_runs > 0 ? self->search_runs : ESP_USUAL_SEARCH_RUNS;

  if (!esp_study_search (project, max_runs, esp_signals_catch (), error)
      || !esp_project_save (project, self->output, error))
    return FALSE;
  esp_training_log_end (&(EspTrainingLog){ 0 }, project->snapshot);
  return TRUE;
}

static gboolean
parse_and_train (char **args, GError **error)
{
  g_auto (Options)
      options = { .settings = esp_catalogue_list (NULL), .helps = g_ptr_array_new_with_free_func (g_free) };

  options.values = g_new0 (char *, options.settings->len);

  g_autoptr (GOptionContext) context = new_context (&options);
  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  g_autoptr (EspSettings) chosen = operands != NULL ? gather_settings (&options, error) : NULL;
  if (chosen == NULL)
    return FALSE;

  const gboolean resumes = !g_str_equal (operands[0], "-") && esp_project_is_at (operands[0]);
  options.paths[ESP_TRAIN] = g_strdup (operands[0]);
  if (!check_output (&options, resumes, error))
    return FALSE;

  g_autoptr (EspProject) project = (resumes ? resume_project : read_project) (&options, chosen, error);
  if (project == NULL)
    return FALSE;
  if (options.search)
    return search (&options, project, error);
  return options.all_folds ? train_all_folds (&options, project, error)
                           : train (&options, project, chosen, error);
}

static gboolean
run (char **args, GError **error)
{
  if (!parse_and_train (args, error))
    return FALSE;
  if (esp_signals_get_caught () != 0)
    exit (SIGNAL_STATUS + esp_signals_get_caught ());
  return TRUE;
}

const EspCommand esp_command_train = { "train", "DATA -o PROJECT",
                                       N_ ("Train a network, and save it as a project"), run };
