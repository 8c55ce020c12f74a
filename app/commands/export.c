#include "scene/export/export.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <unistd.h>

#include "commands/export-options.h"
#include "formats/project.h"

#define TICK (G_USEC_PER_SEC / 5)
#define PATIENT_TICKS 10

extern const EspCommand esp_command_export;

static EspProject *
open_project (const char *path, const EspExportRequest *request, GError **error)
{
  const gboolean saved = !g_str_equal (path, "-") && esp_project_is_at (path);
  g_autofree const char **changes = esp_settings_list_keys (request->settings);

  if (saved && *changes != NULL)
    {
      esp_fail (error, ESP_ERROR_USAGE, _ ("a project brings its own network; leave out --%s"), *changes);
      return NULL;
    }
  if (saved)
    return esp_project_load (path, error);

  g_autoptr (EspProject) project = esp_project_new ();
  g_clear_pointer (&project->chosen, esp_settings_unref);
  project->chosen = esp_settings_ref (request->settings);
  project->data.sets[ESP_TRAIN] = esp_command_read (path, &request->reading, error);
  return project->data.sets[ESP_TRAIN] != NULL ? g_steal_pointer (&project) : NULL;
}

static EspDataset *
choose_tree (const EspProject *project, const EspExportRequest *request, GError **error)
{
  const EspDataset *data = project->data.sets[ESP_TRAIN];
  gsize mistake;

  if (request->term != NULL)
    return esp_read_typed (request->term, &esp_notations[ESP_NOTATION_TERM], &mistake, error);
  if (request->index > data->n_trees)
    {
      esp_fail (error, ESP_ERROR_USAGE, _ ("--index must be from 1 to %u"), data->n_trees);
      return NULL;
    }

  const EspTree tree = esp_dataset_get_tree (data, request->index - 1);
  return esp_tree_extract (&tree, esp_tree_root (&tree));
}

/* Without a run, the views of a network show it as it is before training. */
static gboolean
provide_network (EspProject *project, const EspExportRequest *request, GError **error)
{
  const EspViewKind *view = request->view;
  const gboolean moves =
      request->page.animated || request->page.paused || request->page.format == ESP_EXPORT_GIF;

  if (project->snapshot != NULL || (esp_view_applies (view, NULL) && !moves))
    return TRUE;
  if (view->pane >= ESP_PANE_ERROR && !view->needs_trace)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the view “%s” shows how training went; give it a project from espalier train"),
                     view->name);

  g_autoptr (EspProblem) problem = esp_problem_new (&project->data, project->chosen, error);
  if (problem == NULL)
    return FALSE;
  project->snapshot = esp_snapshot_new (problem);
  esp_command_tell (_ ("The network is untrained; espalier train makes a project with a trained one."));
  return TRUE;
}

static EspFigure *
build_figure (const char *path, const EspExportRequest *request, GError **error)
{
  g_autoptr (EspProject) project = open_project (path, request, error);

  if (project == NULL)
    return NULL;
  if (project->data.sets[ESP_TRAIN] == NULL)
    {
      esp_fail (error, ESP_ERROR_INPUT, _ ("%s: the project holds no trees"), path);
      return NULL;
    }

  g_autoptr (EspDataset) tree = choose_tree (project, request, error);
  if (tree == NULL || (!request->bare && !provide_network (project, request, error)))
    return NULL;

  g_autoptr (EspSubject) subject =
      esp_subject_new (tree, request->bare ? NULL : project->snapshot, NULL, NULL);
  return esp_view_build (request->view, subject, &request->options, error);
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

/* A terminal sees every change, and a log every tenth. An interrupt needs no care: files are written last. */
static gboolean
save (const EspSheet *sheet, const char *path, GError **error)
{
  g_autoptr (GAsyncQueue) ended = g_async_queue_new ();
  Saving saving = { sheet, path, .error = error, .ended = ended };
  GThread *thread = g_thread_new ("export", save_in_thread, &saving);
  const gboolean live = isatty (STDERR_FILENO);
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

static gboolean
run (char **args, GError **error)
{
  g_auto (EspExportRequest) request = { 0 };
  g_auto (GStrv) operands = esp_export_request_parse (&request, &esp_command_export, args, error);
  g_autoptr (EspFigure) figure = operands != NULL ? build_figure (operands[0], &request, error) : NULL;

  if (figure == NULL)
    return FALSE;
  if (figure->n_steps == 0 && (request.page.animated || request.page.paused))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("the view “%s” has no steps"), request.view->name);
  if (request.page.paused && request.page.time > figure->n_steps)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--step must be from 0 to %u"), figure->n_steps);

  g_autoptr (EspSheet) sheet = esp_sheet_new (figure, &request.page, error);
  if (sheet == NULL || !save (sheet, request.output, error))
    return FALSE;

  g_autofree char *warning = esp_sheet_get_warning (sheet);
  if (warning != NULL)
    esp_command_tell ("%s: %s", request.output, warning);
  for (guint i = 0; esp_export_count_files (sheet) > 1 && i < esp_export_count_files (sheet); i++)
    {
      g_autofree char *name = esp_export_name_file (sheet, request.output, i);

      esp_command_print (name);
    }
  return TRUE;
}

const EspCommand esp_command_export = { "export", "DATA|PROJECT -o FILE",
                                        N_ ("Draw a tree, a network or a plot into a file"), run };
