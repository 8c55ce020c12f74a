/* The job that traces the tree through the network, and builds a figure for each pane. */
#include "workbench/pictures.h"

#include "session/view-state.h"

EspPictures *
esp_pictures_new (EspSession *session)
{
  EspPictures *self = g_new0 (EspPictures, 1);
  const EspSettings *view = esp_session_get_views (session);
  const EspSnapshot *snapshot = esp_session_get_snapshot (session);

  self->tree = esp_dataset_ref (esp_session_get_tree (session));
  self->snapshot = snapshot != NULL ? esp_snapshot_ref (snapshot) : NULL;
  self->weights = esp_weights_ref (esp_session_get_weights (session));
  self->checkpoint = esp_checkpoint_ref (esp_session_get_checkpoint (session));
  self->edit = esp_view_state_get_code_edit (view);
  self->atom = (guint) CLAMP (esp_view_state_get_number (view, "atom", 1), 1, G_MAXINT) - 1;
  self->options = esp_view_state_get_options (view);
  self->class_names = esp_view_state_get_class_names (view);
  esp_session_list_baselines (session, self->options.baselines);
  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    self->pictures[pane].kind =
        esp_view_state_get_kind (view, pane, snapshot != NULL ? snapshot->problem : NULL);
  return self;
}

void
esp_pictures_build (gpointer pictures, EspProgress *progress)
{
  EspPictures *self = pictures;
  const gint64 start = g_get_monotonic_time ();

  self->subject =
      esp_subject_new_at_atom (self->tree, self->snapshot, self->weights, &self->edit, self->atom);
  esp_subject_name_classes (self->subject, self->class_names);
  self->subject->checkpoint = esp_checkpoint_ref (self->checkpoint);
  for (EspPane pane = 0; pane < ESP_N_PANES && !esp_progress_is_cancelled (progress); pane++)
    {
      EspPicture *picture = &self->pictures[pane];
      EspViewOptions options = self->options;
      g_autoptr (GError) error = NULL;

      if (picture->kind == NULL)
        continue;
      options.before = self->before[pane].kind == picture->kind ? self->before[pane].figure : NULL;
      picture->figure = esp_view_build (picture->kind, self->subject, &options, &error);
      picture->trouble = error != NULL ? g_strdup (error->message) : NULL;
    }
  self->seconds = (g_get_monotonic_time () - start) / 1e6;
}

void
esp_pictures_free (gpointer pictures)
{
  EspPictures *self = pictures;

  for (EspPane pane = 0; pane < ESP_N_PANES; pane++)
    {
      g_clear_pointer (&self->before[pane].figure, esp_figure_unref);
      g_clear_pointer (&self->pictures[pane].figure, esp_figure_unref);
      g_free (self->pictures[pane].trouble);
    }
  g_clear_pointer (&self->subject, esp_subject_unref);
  g_clear_pointer (&self->snapshot, esp_snapshot_unref);
  esp_weights_unref (self->weights);
  esp_checkpoint_unref (self->checkpoint);
  esp_code_edit_clear (&self->edit);
  esp_dataset_unref (self->tree);
  g_free (self);
}
