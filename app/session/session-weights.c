/* Which weights the session shows: those of the run, of an earlier checkpoint, or as the user has edited
 * them. */
#include "session/session-private.h"

const EspWeights *
esp_session_get_weights (EspSession *self)
{
  const EspSnapshot *snapshot = self->project->snapshot;

  if (snapshot == NULL)
    return NULL;
  if (self->checkpoint != NULL)
    return self->checkpoint->weights;
  return snapshot->status == ESP_FINISHED || snapshot->status == ESP_STOPPED_EARLY
             ? esp_snapshot_get_final_weights (snapshot)
             : esp_snapshot_get_latest_weights (snapshot);
}

const EspCheckpoint *
esp_session_get_checkpoint (EspSession *self)
{
  return self->checkpoint;
}

void
esp_session_rewind (EspSession *self, double epoch)
{
  const EspCheckpoint *checkpoint =
      self->project->snapshot != NULL ? esp_checkpoints_find (self->checkpoints, epoch) : NULL;

  if (checkpoint == self->checkpoint)
    return;
  esp_checkpoint_unref (self->checkpoint);
  self->checkpoint = esp_checkpoint_ref (checkpoint);
  g_signal_emit_by_name (self, "run-changed");
}

void
esp_session_change_weights (EspSession *self, const EspWeights *weights, gboolean amends)
{
  g_return_if_fail (self->project->snapshot != NULL
                    && weights->count == self->project->snapshot->weights->count);

  if (amends)
    esp_session_count_edit (self);
  else
    esp_session_push_undo (self, ESP_CHANGE_PLAIN);

  /* Drop the best epoch's weights, or they would be shown and saved instead of the edited ones. */
  g_autoptr (EspSnapshot) old = self->project->snapshot;
  EspSnapshot *changed = self->project->snapshot = esp_snapshot_copy (old);
  esp_weights_unref (changed->weights);
  changed->weights = esp_weights_ref (weights);
  g_clear_pointer (&changed->best, esp_weights_unref);
  changed->best_epoch = 0;
  changed->changed_by_hand = TRUE;
  changed->status = old->status == ESP_FINISHED ? ESP_FINISHED : ESP_PAUSED;
  esp_snapshot_tune (changed, self->settings);

  self->wants_to_run = FALSE;
  esp_session_start_run (self);
  g_signal_emit_by_name (self, "run-changed");
}
