/* The course of a run: its batches and epochs, its best epoch, and what happens when it diverges. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/random.h"
#include "train/catalogue.h"
#include "train/run-private.h"

/* Losses begin near 1, since targets are scaled. */
#define DIVERGED_LOSS 1e6

EspRun *
esp_run_new (const EspSnapshot *start, const EspProgress *halt)
{
  EspRun *self = g_new0 (EspRun, 1);
  const guint n_trees = start->problem->sets[ESP_TRAIN]->count;
  const guint batch = esp_settings_get_whole (start->settings, "batch");

  self->learner = esp_learner_of (start->problem->net->family);
  self->state = esp_snapshot_copy (start);
  self->good = esp_snapshot_ref (start);
  self->halt = halt;
  self->averages = esp_settings_get_real (start->settings, "average") > 0;
  self->seed = esp_settings_get_whole (start->settings, "seed");
  self->order = g_new (guint, n_trees);
  self->batch = batch > 0 && !self->learner->solves_at_once ? MIN (batch, n_trees) : n_trees;
  self->runner = esp_batch_runner_new (start->problem, self->batch, halt);
  return self;
}

static void
forget_codes (EspRun *self)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    g_clear_pointer (&self->codes[set], g_free);
}

void
esp_run_free (EspRun *self)
{
  esp_batch_runner_free (self->runner);
  esp_snapshot_unref (self->state);
  esp_snapshot_unref (self->good);
  forget_codes (self);
  g_free (self->order);
  g_free (self);
}

static EspStep
diverge (EspRun *self, const char *cause)
{
  EspSnapshot *restored = esp_snapshot_copy (self->good);

  g_free (restored->trouble);
  restored->trouble = g_strdup_printf (_ ("Training diverged in epoch %u: %s. The weights of epoch %u are "
                                          "kept. Lower the rate, or clip the gradient."),
                                       self->state->epoch + 1, cause, restored->epoch);
  g_array_unref (restored->history);
  restored->history = g_array_ref (self->state->history);
  esp_settings_unref (restored->settings);
  restored->settings = esp_settings_ref (self->state->settings);
  esp_snapshot_unref (self->state);
  self->state = restored;
  forget_codes (self);
  self->epoch_prepared = FALSE;
  return ESP_STEP_DIVERGED;
}

const char *
esp_run_check_loss (EspMean loss)
{
  if (!isfinite (loss.sum))
    return _ ("the error is no longer a finite number");
  return loss.sum > DIVERGED_LOSS * loss.count ? _ ("the error has grown past a million") : NULL;
}

static gboolean
improves (const EspSnapshot *state, const EspEpoch *epoch)
{
  const EspCount count =
      epoch->phase == ESP_PHASE_CODER ? ESP_COUNT_RECOVERED : esp_problem_get_main_count (state->problem);
  const EspScore *now = &epoch->scores[ESP_VALID],
                 *best = &esp_snapshot_get_epoch (state, state->best_epoch)->scores[ESP_VALID];
  const double gain = (count == ESP_COUNT_SQUARES ? -1 : 1) * (now->figures[count] - best->figures[count]);
  const gboolean first_of_phase = state->best == NULL || state->best_epoch <= state->phase_start;

  if (first_of_phase)
    return TRUE;

  /* Several targets have different units, and often rare classes, so only their loss can judge them together.
   */
  if (state->problem->net->schema.n_columns > 0 && epoch->phase != ESP_PHASE_CODER)
    return !(now->loss >= best->loss);
  if (gain > 0)
    return TRUE;

  /* Where the scores are equal or missing, the loss decides. Without a loss either, the later epoch wins. */
  return !(gain < 0) && !(now->loss >= best->loss);
}

/* Keeps a copy of the state to go back to if training diverges. The history is left out, since copying it
 * would take longer with each epoch. */
static void
remember (EspRun *self)
{
  GArray *history = self->state->history;
  g_autoptr (GArray) none = g_array_new (FALSE, FALSE, sizeof (EspEpoch));

  esp_snapshot_unref (self->good);
  self->state->history = none;
  self->good = esp_snapshot_copy (self->state);
  self->state->history = history;
}

static EspStep
close_epoch (EspRun *self, EspPhase phase)
{
  EspSnapshot *state = self->state;
  const gboolean trained = state->history->len > 0;
  EspEpoch epoch = { .phase = phase, .seconds = state->partial_seconds };
  EspTally tallies[ESP_N_SETS] = { 0 };

  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      if (state->problem->sets[set] != NULL)
        tallies[set] = esp_run_measure_set (self, set, phase);
      epoch.scores[set] = esp_tally_get_score (&tallies[set]);
    }
  if (esp_progress_is_cancelled (self->halt))
    return ESP_STEP_CANCELLED;

  memcpy (state->tallies, tallies, sizeof tallies);
  state->epoch += trained;
  if (trained && state->problem->sets[ESP_VALID] != NULL && improves (state, &epoch))
    {
      esp_weights_unref (state->best);
      state->best = esp_weights_copy (esp_snapshot_get_latest_weights (state));
      state->best_epoch = state->epoch;
    }

  /* The user may have removed the validation file since the best epoch was chosen. */
  if (trained && state->problem->sets[ESP_VALID] == NULL)
    {
      g_clear_pointer (&state->best, esp_weights_unref);
      state->best_epoch = 0;
    }
  g_array_append_val (state->history, epoch);
  state->position = 0;
  state->partial = (EspTally){ 0 };
  state->partial_seconds = 0;
  self->epoch_prepared = FALSE;

  remember (self);

  const guint patience = esp_settings_get_whole (state->settings, "patience");
  const gboolean last_phase = phase != ESP_PHASE_CODER || !state->problem->net->schema.target->has_head;
  return patience > 0 && last_phase && state->best != NULL && state->epoch - state->best_epoch >= patience
             ? ESP_STEP_STAGNANT
             : ESP_STEP_EPOCH;
}

static void
read_optimizer (EspRun *self)
{
  const EspSettings *settings = self->state->settings;
  const double half_life = esp_settings_get_real (settings, "anneal");
  const double factor =
      half_life > 0 ? exp2 (-(double) (self->state->epoch - self->state->phase_start) / half_life) : 1;

  self->optimizer = (EspOptimizer){ esp_settings_get_choice (settings, &esp_setting_optimizer),
                                    (float) (factor * esp_settings_get_real (settings, "rate")),
                                    (float) esp_settings_get_real (settings, "momentum"),
                                    (float) esp_settings_get_real (settings, "clip"),
                                    (float) esp_settings_get_real (settings, "decay") };
  self->symbol_decay = esp_settings_get_real (settings, "symbol-decay");
}

/* The order depends on the seed and the epoch alone, so a resumed run finds it again. */
static void
prepare_epoch (EspRun *self, EspPhase phase)
{
  EspSnapshot *state = self->state;
  const EspExamples *train = state->problem->sets[ESP_TRAIN];
  g_autoptr (GRand) random = esp_random_new (self->seed, ESP_STREAM_ORDER, state->epoch);

  if (state->position == 0 && phase != esp_snapshot_get_epoch (state, state->epoch)->phase)
    {
      state->phase_start = state->epoch;
      state->steps = 0;
    }
  memcpy (self->order, train->indices, train->count * sizeof (guint));
  esp_random_shuffle (random, self->order, train->count);
  read_optimizer (self);
  self->epoch_prepared = TRUE;
}

/* The last step of an epoch may have ruined the weights, and no later batch would show it. So some trees of
 * the last batch are run once more. */
static const char *
check_epoch (EspRun *self, EspPhase phase)
{
  const EspSnapshot *state = self->state;
  const guint n_trees = state->problem->sets[ESP_TRAIN]->count;
  const guint last_batch = (n_trees - 1) / self->batch * self->batch;
  const double max_loss = phase != ESP_PHASE_CODER ? state->problem->net->schema.target->max_loss : 0;

  if (!esp_weights_are_finite (state->weights))
    return _ ("a weight is no longer a finite number");
  if (max_loss > 0 && state->partial.loss.sum > max_loss * state->partial.loss.count)
    return _ ("the network has become certain of wrong answers");
  return esp_run_check_loss (
      esp_run_evaluate (self, phase, self->order + last_batch, MIN (n_trees - last_batch, 32), FALSE)->loss);
}

EspStep
esp_run_step (EspRun *self)
{
  EspSnapshot *state = self->state;
  const EspPhase phase = self->learner->get_phase (state);
  const guint n_trees = state->problem->sets[ESP_TRAIN]->count;
  const guint count = MIN (self->batch, n_trees - state->position);
  const gint64 start = g_get_monotonic_time ();
  const char *trouble = NULL;
  EspTally tally = { 0 };

  g_clear_pointer (&state->trouble, g_free);
  if (state->changed_by_hand)
    g_clear_pointer (&state->average, esp_weights_unref);
  state->changed_by_hand = FALSE;
  if (state->history->len == 0)
    return close_epoch (self, phase);
  if (!self->epoch_prepared)
    prepare_epoch (self, phase);

  /* No trees are left if the run was interrupted while it measured the epoch. */
  if (count > 0 && !self->learner->step (self, phase, self->order + state->position, count, &tally, &trouble))
    return trouble != NULL ? diverge (self, trouble) : ESP_STEP_CANCELLED;

  esp_tally_add (&state->partial, &tally);
  state->position += count;
  state->partial_seconds += (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
  if (state->position < n_trees)
    return ESP_STEP_BATCH;

  trouble = check_epoch (self, phase);
  if (esp_progress_is_cancelled (self->halt))
    return ESP_STEP_CANCELLED;
  return trouble != NULL ? diverge (self, trouble) : close_epoch (self, phase);
}

void
esp_run_tune (EspRun *self, const EspSettings *settings)
{
  esp_snapshot_tune (self->state, settings);
  read_optimizer (self);
}

const EspSnapshot *
esp_run_peek (const EspRun *self)
{
  return self->state;
}

const EspWeights *
esp_run_get_epoch_weights (const EspRun *self)
{
  return esp_snapshot_get_latest_weights (self->good);
}

EspSnapshot *
esp_run_snapshot (const EspRun *self, EspStatus status)
{
  EspSnapshot *snapshot = esp_snapshot_copy (self->state);

  snapshot->status = status;
  return snapshot;
}

gboolean
esp_run_measure (const EspSnapshot *run, const EspProgress *halt, EspTally tallies[ESP_N_SETS])
{
  g_autoptr (EspRun) self = esp_run_new (run, halt);
  const EspPhase phase = esp_snapshot_get_epoch (run, esp_snapshot_get_final_epoch (run))->phase;

  /* Without a history, nothing is taken over from the last epoch. */
  g_array_set_size (self->state->history, 0);
  g_clear_pointer (&self->state->average, esp_weights_unref);
  esp_weights_unref (self->state->weights);
  self->state->weights = esp_weights_ref (esp_snapshot_get_final_weights (run));
  for (guint set = 0; set < ESP_N_SETS; set++)
    tallies[set] = run->problem->sets[set] != NULL ? esp_run_measure_set (self, set, phase) : (EspTally){ 0 };
  return !esp_progress_is_cancelled (halt);
}

/* The run takes no further step, so its weights need not be copied. */
static EspSnapshot *
finish (EspRun *self, EspStatus status)
{
  self->state->status = status;
  return esp_snapshot_ref (self->state);
}

EspSnapshot *
esp_run_until_stopped (const EspSnapshot *start, const EspProgress *halt, EspEpochFunc func, gpointer data)
{
  g_autoptr (EspRun) self = esp_run_new (start, halt);

  while (!esp_snapshot_is_complete (self->state))
    {
      const EspStep step = esp_run_step (self);

      if (step == ESP_STEP_CANCELLED)
        return finish (self, ESP_PAUSED);
      if (step == ESP_STEP_DIVERGED)
        return finish (self, ESP_DIVERGED);
      if (step != ESP_STEP_BATCH && func != NULL)
        func (self->state, data);
      if (step == ESP_STEP_STAGNANT)
        return finish (self, ESP_STOPPED_EARLY);
    }
  return finish (self, ESP_FINISHED);
}

EspSnapshot *
esp_run_to_end (const EspSnapshot *start, const EspProgress *halt, EspEpochFunc func, gpointer data)
{
  g_autoptr (EspSnapshot) last = esp_run_until_stopped (start, halt, func, data);

  return last->status != ESP_PAUSED ? g_steal_pointer (&last) : NULL;
}
