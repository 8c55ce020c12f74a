/* Makes, copies and reads snapshots. */
#include "train/snapshot.h"

#include "net/family.h"
#include "train/catalogue.h"
#include "train/learner.h"
#include "train/optimizer.h"

EspSnapshot *
esp_snapshot_new (const EspProblem *problem)
{
  EspSnapshot *self = g_new0 (EspSnapshot, 1);
  const char *const *moments =
      esp_optimizer_get_moment_names (esp_settings_get_choice (problem->settings, &esp_setting_optimizer));

  self->problem = esp_problem_ref (problem);
  self->settings = esp_settings_ref (problem->settings);
  self->weights = esp_problem_draw_weights (problem);
  for (guint i = 0; moments[i] != NULL; i++)
    self->moments[i] = esp_weights_new (problem->net->n_weights);
  self->history = g_array_new (FALSE, FALSE, sizeof (EspEpoch));
  return self;
}

/* @take either copies weights or shares them. */
static EspSnapshot *
copy_with (const EspSnapshot *self, const EspProblem *problem,
           EspWeights *(*take) (const EspWeights *weights))
{
  EspSnapshot *copy = g_new (EspSnapshot, 1);

  /* Member by member, since other threads may be counting their references to @self. */
  *copy = (EspSnapshot){
    .problem = esp_problem_ref (problem),
    .settings = esp_settings_ref (self->settings),
    .status = self->status,
    .trouble = g_strdup (self->trouble),
    .weights = take (self->weights),
    .moments = { take (self->moments[0]), take (self->moments[1]) },
    .average = take (self->average),
    .changed_by_hand = self->changed_by_hand,
    .steps = self->steps,
    .phase_start = self->phase_start,
    .epoch = self->epoch,
    .position = self->position,
    .partial = self->partial,
    .partial_seconds = self->partial_seconds,
    .history = g_array_copy (self->history),
    .tallies = { self->tallies[0], self->tallies[1], self->tallies[2] },
    .best = esp_weights_ref (self->best),
    .best_epoch = self->best_epoch,
  };
  return copy;
}

EspSnapshot *
esp_snapshot_copy (const EspSnapshot *self)
{
  return copy_with (self, self->problem, esp_weights_copy);
}

EspSnapshot *
esp_snapshot_select_target (const EspSnapshot *self, const EspProblem *selected)
{
  return selected == self->problem ? esp_snapshot_ref (self) : copy_with (self, selected, esp_weights_ref);
}

EspSnapshot *
esp_snapshot_ref (const EspSnapshot *self)
{
  return esp_shared_acquire (self);
}

void
esp_snapshot_unref (EspSnapshot *self)
{
  if (!esp_shared_release (self))
    return;
  esp_weights_unref (self->weights);
  esp_weights_unref (self->moments[0]);
  esp_weights_unref (self->moments[1]);
  esp_weights_unref (self->average);
  esp_weights_unref (self->best);
  g_array_unref (self->history);
  g_clear_pointer (&self->passed, g_ptr_array_unref);
  esp_settings_unref (self->settings);
  esp_problem_unref (self->problem);
  g_free (self->trouble);
  g_free (self);
}

void
esp_snapshot_tune (EspSnapshot *self, const EspSettings *settings)
{
  g_autoptr (GPtrArray) list = esp_catalogue_list (self->settings);
  g_autoptr (EspSettings) old = self->settings;

  self->settings = esp_settings_copy (old);
  for (guint i = 0; i < list->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);

      if ((setting->flags & ESP_SETTING_LIVE) != 0 && esp_settings_get (settings, setting->key) != NULL)
        esp_settings_set (self->settings, setting->key, esp_settings_get (settings, setting->key));
    }
}

const EspWeights *
esp_snapshot_get_latest_weights (const EspSnapshot *self)
{
  return self->average != NULL && !self->changed_by_hand ? self->average : self->weights;
}

const EspWeights *
esp_snapshot_get_final_weights (const EspSnapshot *self)
{
  return self->best != NULL ? self->best : esp_snapshot_get_latest_weights (self);
}

guint
esp_snapshot_get_final_epoch (const EspSnapshot *self)
{
  return self->best != NULL ? self->best_epoch : self->epoch;
}

double
esp_snapshot_get_seconds (const EspSnapshot *self)
{
  double seconds = 0;

  for (guint epoch = 0; epoch < self->history->len; epoch++)
    seconds += esp_snapshot_get_epoch (self, epoch)->seconds;
  return seconds;
}

gboolean
esp_snapshot_can_learn (const EspSnapshot *self)
{
  const EspNet *net = self->problem->net;

  if (esp_learner_of (net->family)->solves_at_once && self->epoch > 0)
    return FALSE;
  return net->schema.target->has_head || net->family->learning == ESP_LEARNS_TO_DECODE;
}

gboolean
esp_snapshot_is_complete (const EspSnapshot *self)
{
  return self->history->len > 0
         && (!esp_snapshot_can_learn (self)
             || self->epoch >= esp_settings_get_whole (self->settings, "epochs"));
}
