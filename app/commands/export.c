/* The export command: draws a view of a project or of data into a file. */
#include "scene/export/export.h"

#include <glib/gi18n.h>
#include <string.h>

#include "commands/export-lesson.h"
#include "commands/export-numpy.h"
#include "commands/export-options.h"
#include "datafile/dialect.h"
#include "scene/compare/result-figures.h"
#include "session/view-state.h"

extern const EspCommand esp_command_export;

static EspProject *
open_project (const char *path, const EspExportRequest *request, GError **error)
{
  const gboolean saved = !g_str_equal (path, "-") && esp_project_is_at (path);
  g_autofree const char **changes = esp_settings_list_keys (request->settings);

  if (saved && *changes != NULL)
    {
      esp_fail (error, ESP_ERROR_USAGE, _ ("a project already has a network; leave out --%s"), *changes);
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
read_term (const char *term, const EspDataset *like, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (term, strlen (term));
  g_autoptr (EspSource) source = esp_source_new ("--tree", bytes, NULL, error);
  g_autoptr (EspDialect) dialect = esp_dialect_new (like);
  EspTyping typing = { 0 };
  EspDataset *tree = source != NULL ? esp_dialect_read (dialect, source->text, &typing, error) : NULL;

  if (source != NULL && tree == NULL)
    esp_source_locate (source, source->text + typing.mistake, error);
  if (tree != NULL && typing.is_guess)
    esp_command_tell ("%s", _ ("A sentence without brackets gets a tree shape that is guessed from the "
                               "training trees. A parser’s trees give better answers."));
  return tree;
}

static EspDataset *
choose_tree (const EspProject *project, const EspExportRequest *request, GError **error)
{
  const EspDataset *data = project->data.sets[ESP_TRAIN];

  if (request->term != NULL)
    return read_term (request->term, project->data.sets[ESP_TRAIN], error);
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
  const gboolean moves = request->page.options.animated || request->page.options.paused
                         || request->page.options.format == ESP_EXPORT_GIF;

  if (project->snapshot != NULL || (esp_view_applies (view, NULL) && !moves))
    return TRUE;
  if (view->pane != ESP_PANE_TREE && !view->needs_trace)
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

/* The titles and labels that the project has saved for this figure apply, unless an option replaces them. */
static void
take_wording (EspWording *wording, const EspProject *project, const char *name)
{
  const EspWording kept = esp_view_state_get_wording (project->view, name);

  *wording = (EspWording){ wording->title != NULL ? wording->title : kept.title,
                           wording->x_label != NULL ? wording->x_label : kept.x_label,
                           wording->y_label != NULL ? wording->y_label : kept.y_label,
                           wording->class_names != NULL ? wording->class_names : kept.class_names,
                           wording->legend_names != NULL ? wording->legend_names : kept.legend_names,
                           wording->serif || kept.serif };
}

static void
list_baselines (const EspProblem *problem, EspPlotLevel levels[ESP_MAX_PLOT_LEVELS])
{
  g_autoptr (EspReport) report = esp_report_new (problem);

  esp_report_add_baselines (report, NULL, NULL);
  esp_report_list_levels (report, esp_problem_get_judging_set (problem), esp_problem_get_main_count (problem),
                          levels);
}

static EspFigure *
build_figure (const char *path, EspExportRequest *request, GError **error)
{
  g_autoptr (EspProject) project = open_project (path, request, error);

  if (project == NULL)
    return NULL;
  take_wording (&request->page.options.wording, project, request->view->name);

  g_autoptr (EspDataset) tree = choose_tree (project, request, error);
  if (tree == NULL || (!request->bare && !provide_network (project, request, error)))
    return NULL;
  if (project->snapshot != NULL && g_str_equal (request->view->name, "score"))
    list_baselines (project->snapshot->problem, request->options.baselines);

  g_autoptr (EspSubject) subject =
      esp_subject_new_at_atom (tree, request->bare ? NULL : project->snapshot, NULL, NULL, request->atom - 1);
  esp_subject_name_classes (subject, request->page.options.wording.class_names);
  return esp_view_build (request->view, subject, &request->options, error);
}

static gboolean
run (char **args, GError **error)
{
  if (esp_export_lesson_is_wanted (args))
    return esp_export_lesson_run (&esp_command_export, args, error);
  if (esp_export_numpy_is_wanted (args))
    return esp_export_numpy_run (&esp_command_export, args, error);

  g_auto (EspExportRequest) request = { 0 };
  g_auto (GStrv) operands = esp_export_request_parse (&request, &esp_command_export, args, error);
  g_autoptr (EspFigure) figure = operands != NULL ? build_figure (operands[0], &request, error) : NULL;

  return figure != NULL && esp_page_request_write (&request.page, figure, request.view->name, error);
}

const EspCommand esp_command_export = { "export", "DATA|PROJECT|LESSON -o FILE",
                                        N_ ("Draw a tree, a network or a plot into a file"), run };
