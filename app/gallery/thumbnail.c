/* Trains a small network for a few epochs, and draws it for a card of the gallery. */
#include "gallery/thumbnail.h"

#include "base/text.h"
#include "session/lab-request.h"
#include "session/view-state.h"
#include "train/run.h"
#include "tree/edit.h"

/* Training uses at most this many trees, and as many epochs as it takes to visit about this many nodes. */
#define N_TREES 120
#define N_NODE_VISITS 80000

/* Without a @name, takes the first view that the setup names. */
static const EspViewKind *
choose_view (const EspSettings *view, const char *name)
{
  if (name == NULL)
    name = esp_view_state_get (view, "tree-view");
  if (name == NULL)
    name = esp_view_state_get (view, "view");
  if (name == NULL && esp_view_state_get (view, "tree") == NULL)
    name = esp_view_state_get (view, "score-view");
  return esp_view_find (name != NULL ? name : "unfolded", NULL);
}

static EspSnapshot *
train_briefly (EspProject *project)
{
  const EspDataset *trees = project->data.sets[ESP_TRAIN];

  if (trees->n_trees > N_TREES)
    {
      g_autoptr (EspDataset) all = project->data.sets[ESP_TRAIN];

      project->data.sets[ESP_TRAIN] = trees->times.is_series
                                          ? esp_dataset_ref (all)
                                          : esp_edit_splice (all, N_TREES, all->n_trees - N_TREES, NULL);
    }
  esp_settings_set (project->chosen, "hold-valid", NULL);
  esp_settings_set (project->chosen, "hold-test", NULL);
  esp_settings_set (project->chosen, "anneal", "0");
  esp_settings_set (
      project->chosen, "epochs",
      esp_numeral_fixed (CLAMP (N_NODE_VISITS / project->data.sets[ESP_TRAIN]->nodes->len, 3, 150), 0).text);

  g_autoptr (EspProblem) problem = esp_problem_new (&project->data, project->chosen, NULL);
  g_autoptr (EspSnapshot) start = problem != NULL ? esp_snapshot_new (problem) : NULL;
  return start != NULL ? esp_run_to_end (start, NULL, NULL, NULL) : NULL;
}

EspFigure *
esp_thumbnail_new (const EspSetup *setup, const char *view)
{
  g_autoptr (EspProject) project = esp_setup_make_project (setup, NULL);
  const EspViewKind *kind = project != NULL ? choose_view (project->view, view) : NULL;

  if (kind == NULL)
    return NULL;
  if (esp_settings_is (project->view, "page", "lab"))
    return esp_lab_draw (project->view, &project->data);

  g_autoptr (EspDataset) tree = esp_view_state_make_tree (project);
  g_autoptr (EspSnapshot) run = esp_view_applies (kind, NULL) ? NULL : train_briefly (project);
  g_autoptr (EspSubject) subject = esp_subject_new (tree, run, NULL, NULL);
  EspViewOptions options = esp_view_state_get_options (project->view);

  return esp_view_build (kind, subject, &options, NULL);
}
