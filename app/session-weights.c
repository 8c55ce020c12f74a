/* The weights that the session shows: those of the run, of a moment in its past, or as the user changed them.
 */
#include "session-private.h"

const EspWeights *
esp_session_get_weights (EspSession *self)
{
  const EspSnapshot *snapshot = self->project->snapshot;

  if (snapshot == NULL)
    return NULL;
  if (self->moment != NULL)
    return self->moment->weights;
  return snapshot->status == ESP_FINISHED || snapshot->status == ESP_STOPPED_EARLY
             ? esp_snapshot_get_final_weights (snapshot)
             : snapshot->weights;
}

const EspMoment *
esp_session_get_moment (EspSession *self)
{
  return self->moment;
}

void
esp_session_rewind (EspSession *self, double epoch)
{
  const EspMoment *moment = self->project->snapshot != NULL ? esp_moments_find (self->moments, epoch) : NULL;

  if (moment == self->moment)
    return;
  esp_moment_unref (self->moment);
  self->moment = esp_moment_ref (moment);
  g_signal_emit_by_name (self, "run-changed");
}

void
esp_session_change_weights (EspSession *self, const EspWeights *weights, gboolean amends)
{
  g_return_if_fail (self->project->snapshot != NULL
                    && weights->count == self->project->snapshot->weights->count);

  if (!amends)
    esp_session_remember (self);

  /* The best epoch's weights go, or they would be shown and saved in place of these. */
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
