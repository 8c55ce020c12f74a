/* Chooses and builds the pictures of a view, as the window's pages would. */
#include "handout/exhibit.h"

#include <glib/gi18n.h>

#include "session/lab-request.h"
#include "session/view-state.h"

EspExhibit *
esp_exhibit_new_for_figure (const EspFigure *figure, const char *title)
{
  EspExhibit *self = g_new (EspExhibit, 1);

  *self = (EspExhibit){ { { title, NULL, esp_figure_ref (figure), TRUE } }, 1, G_MAXDOUBLE };
  return self;
}

EspExhibit *
esp_exhibit_new_for_view (const EspViewKind *view, const EspSubject *subject, const EspViewOptions *options,
                          GError **error)
{
  g_autoptr (EspFigure) figure = esp_view_build (view, subject, options, error);
  EspExhibit *self = figure != NULL ? esp_exhibit_new_for_figure (figure, _ (view->title)) : NULL;

  if (self == NULL)
    return NULL;
  self->pictures[0].view = view;
  self->subject = esp_subject_ref (subject);
  self->options = *options;
  self->atom = subject->trace != NULL ? subject->trace->atom : 0;
  return self;
}

static EspExhibit *
show_bench (const EspProject *project, EspProgress *progress, GError **error)
{
  const char *name = esp_view_state_get (project->view, "lab-view");
  g_autoptr (EspLabRequest) request = esp_lab_request_new (esp_lab_get_bench (project->view), project->view,
                                                           &project->data, project->snapshot);
  g_autoptr (EspOutcome) outcome =
      esp_lab_request_run (request, json_object_get (project->lab, request->bench->name), progress, error);
  const EspPicture *picture =
      outcome != NULL ? esp_picture_find (outcome, g_strcmp0 (name, ESP_LAB_TABLE) != 0 ? name : NULL, error)
                      : NULL;

  if (picture == NULL)
    return NULL;

  g_autoptr (EspFigure) figure = picture->build (outcome, progress);
  EspExhibit *self = esp_exhibit_new_for_figure (figure, _ (picture->title));
  self->time = esp_view_state_get_number (project->view, "lab-step", G_MAXDOUBLE);
  return self;
}

static EspRef
read_selection (const EspSettings *view, const EspSnapshot *run)
{
  const char *text = esp_view_state_get (view, "select");
  char *rest = NULL;
  const guint node = text != NULL ? (guint) g_ascii_strtoull (text, &rest, 10) : 0;
  const gsize unit = rest != NULL && *rest == ',' ? g_ascii_strtoull (rest + 1, NULL, 10) : 0;

  if (node > 0 && unit > 0 && run != NULL)
    return (EspRef){ ESP_REF_NEURON, node - 1, run->problem->net->code_bank, unit - 1 };
  return node > 0 ? (EspRef){ ESP_REF_NODE, node - 1 } : (EspRef){ 0 };
}

static void
add_pane (EspExhibit *self, const EspProject *project, EspPane pane, gboolean accompanies)
{
  const EspViewKind *view = esp_view_state_get_kind (
      project->view, pane, project->snapshot != NULL ? project->snapshot->problem : NULL);
  const gboolean is_named = esp_view_state_get (project->view, esp_view_key_of_pane (pane)) != NULL;
  EspFigure *figure = view != NULL && (is_named || accompanies)
                          ? esp_view_build (view, self->subject, &self->options, NULL)
                          : NULL;

  if (figure != NULL)
    self->pictures[self->n_pictures++] = (EspExhibitPicture){ _ (view->title), view, figure, is_named };
}

/* A pane that is maximised stands alone. The tree's pane is left out beside a view that draws the tree. */
static void
add_panes (EspExhibit *self, const EspProject *project, gboolean shows_training)
{
  const EspChoice *panes = esp_view_key_get_setting ("maximise")->choices + 1;

  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    if (esp_settings_is (project->view, "maximise", panes[pane].name))
      add_pane (self, project, pane, TRUE);
  if (self->n_pictures > 0)
    return;
  add_pane (self, project, ESP_PANE_NETWORK, TRUE);
  add_pane (self, project, ESP_PANE_TREE,
            self->n_pictures == 0 || !self->pictures[0].view->draws_tree
                || project->snapshot->problem->net->schema.atom_depth > 0);
  add_pane (self, project, ESP_PANE_SCORE, shows_training);
  add_pane (self, project, ESP_PANE_ERROR, shows_training);
}

EspExhibit *
esp_exhibit_new (const EspProject *project, gboolean shows_training, EspProgress *progress, GError **error)
{
  const EspSettings *view = project->view;

  if (esp_settings_is (view, "page", "lab"))
    return show_bench (project, progress, error);

  g_autoptr (EspExhibit) self = g_new0 (EspExhibit, 1);
  g_autoptr (EspDataset) tree = esp_view_state_make_tree (project);

  self->time = esp_view_state_get_number (view, "step", G_MAXDOUBLE);
  self->selected = read_selection (view, project->snapshot);
  self->options = esp_view_state_get_options (view);
  self->edit = esp_view_state_get_code_edit (view);
  self->atom = (guint) CLAMP (esp_view_state_get_number (view, "atom", 1), 1, G_MAXINT) - 1;
  self->subject = esp_subject_new_at_atom (tree, project->snapshot, NULL, &self->edit, self->atom);
  esp_subject_name_classes (self->subject, esp_view_state_get_class_names (view));
  add_panes (self, project, shows_training);
  if (self->n_pictures > 0)
    return g_steal_pointer (&self);
  esp_fail (error, ESP_ERROR_INPUT, _ ("there is no picture to show"));
  return NULL;
}

void
esp_exhibit_free (EspExhibit *self)
{
  for (guint i = 0; i < self->n_pictures; i++)
    esp_figure_unref (self->pictures[i].figure);
  g_clear_pointer (&self->stages, g_ptr_array_unref);
  g_clear_pointer (&self->subject, esp_subject_unref);
  esp_code_edit_clear (&self->edit);
  g_free (self);
}

EspFigure *
esp_exhibit_draw_stage (const EspExhibit *self, const EspExhibitPicture *picture, const EspCheckpoint *stage)
{
  g_autoptr (EspSubject) subject = esp_subject_new_at_atom (self->subject->tree, self->subject->snapshot,
                                                            stage->weights, &self->edit, self->atom);
  EspViewOptions options = self->options;

  if (self->subject->trace != NULL)
    esp_subject_name_classes (subject, self->subject->trace->class_names);
  subject->checkpoint = esp_checkpoint_ref (stage);
  options.before = picture->figure;
  return esp_view_build (picture->view, subject, &options, NULL);
}
