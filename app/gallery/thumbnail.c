#include "gallery/thumbnail.h"

#include "base/text.h"
#include "learn/run.h"
#include "view-state.h"

#define N_TREES "120"
#define N_STEPS 250
#define ASPECT 1.7

EspFigure *
esp_thumbnail_new (const EspSetup *setup, const char *view)
{
  g_autofree char *task = g_str_has_prefix (setup->task, "random")
                              ? g_strdup (setup->task)
                              : g_strconcat (setup->task, " count=" N_TREES, NULL);
  g_autoptr (EspProject) project =
      esp_setup_make_project (&(EspSetup){ task, setup->settings, setup->show }, NULL);
  const EspViewKind *kind = esp_view_find (view, NULL);

  if (project == NULL || kind == NULL)
    return NULL;
  esp_settings_set (project->chosen, "hold-valid", NULL);
  esp_settings_set (project->chosen, "epochs",
                    kind->needs_trace && strstr (view, "folded") != NULL ? "3" : "40");
  if (esp_view_applies (kind, NULL) == FALSE)
    {
      g_autoptr (EspProblem) problem = esp_problem_new (&project->data, project->chosen, NULL);
      g_autoptr (EspSnapshot) start = problem != NULL ? esp_snapshot_new (problem) : NULL;

      project->snapshot = start != NULL ? esp_run_to_end (start, NULL, NULL, NULL) : NULL;
    }

  g_autoptr (EspDataset) tree = esp_view_state_make_tree (project);
  g_autoptr (EspSubject) subject = esp_subject_new (tree, project->snapshot, NULL, NULL);
  EspViewOptions options = esp_view_state_get_options (project->view);

  options.tree.aspect = ASPECT;
  return esp_view_build (kind, subject, &options, NULL);
}
