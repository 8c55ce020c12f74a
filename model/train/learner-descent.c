/* The learners that follow the gradient, a batch at a time. They differ only in their phases. */
#include <glib/gi18n.h>

#include "train/run-private.h"

/* The average is updated this many times in each half-life. Updating it after every step would cost more than
 * the step itself, since a step changes only a few rows of the symbol table. */
#define UPDATES_PER_HALF_LIFE 8

/* For the same reason, the whole table is shrunk only this many times in an epoch. */
#define DECAYS_PER_EPOCH 10

ESP_VECTORISED static void
move_towards (float *restrict average, const float *restrict weights, float share, gsize count)
{
  for (gsize i = 0; i < count; i++)
    average[i] += share * (weights[i] - average[i]);
}

static void
update_average (const EspRun *run)
{
  EspSnapshot *state = run->state;
  const double half_life = esp_settings_get_real (state->settings, "average")
                           * state->problem->sets[ESP_TRAIN]->count / run->batch;
  const guint64 interval = (guint64) MAX (1, half_life / UPDATES_PER_HALF_LIFE);

  if (state->steps % interval != 0)
    return;
  if (state->average == NULL)
    state->average = esp_weights_copy (state->weights);

  /* Early in a run the weights change fast, so the average then looks back over only a part of the steps so
   * far. */
  const float share = (float) (1 - exp2 (-(double) interval / MIN (half_life, (double) state->steps / 5)));
  move_towards (state->average->values, state->weights->values, share, state->weights->count);
}

ESP_VECTORISED static void
shrink (float *values, float factor, gsize count)
{
  for (gsize i = 0; i < count; i++)
    values[i] *= factor;
}

/* The optimizer's decay reaches only the symbols of a batch, so it shrinks common symbols most. This one
 * reaches all symbols alike. Training soon restores a common symbol, while a rare one keeps little. */
static void
decay_symbols (const EspRun *run)
{
  const EspSnapshot *state = run->state;
  const EspNet *net = state->problem->net;
  const double steps_per_epoch = ceil ((double) state->problem->sets[ESP_TRAIN]->count / run->batch);
  const guint64 interval = (guint64) ceil (steps_per_epoch / DECAYS_PER_EPOCH);

  if (state->steps % interval != 0)
    return;

  const EspTensor *table = esp_net_get_tensor (net, net->table);
  const double per_epoch = run->optimizer.rate * run->symbol_decay;
  const guint mode = esp_kernels_enter ();

  shrink (state->weights->values + table->offset,
          (float) exp (-per_epoch * (double) interval / steps_per_epoch), table->rows * table->columns);
  esp_kernels_leave (mode);
}

static gboolean
descend (EspRun *run, EspPhase phase, const guint *indices, guint count, EspTally *tally,
         const char **trouble)
{
  EspSnapshot *state = run->state;

  *tally = *esp_run_evaluate (run, phase, indices, count, TRUE);
  if (esp_progress_is_cancelled (run->halt))
    return FALSE;

  const gboolean stepped = esp_optimizer_step (
      &run->optimizer, state->problem->net, phase, esp_batch_runner_get_gradient (run->runner),
      1 / MAX (tally->loss.count, 1), ++state->steps, state->weights, state->moments);
  *trouble = esp_run_check_loss (tally->loss);
  if (*trouble == NULL && !stepped)
    *trouble = _ ("the gradient is no longer a finite number");
  if (*trouble == NULL && phase == ESP_PHASE_JOINT && run->symbol_decay > 0)
    decay_symbols (run);
  if (*trouble == NULL && run->averages)
    update_average (run);
  return *trouble == NULL;
}

static EspPhase
always_joint (const EspSnapshot *state)
{
  return ESP_PHASE_JOINT;
}

static EspPhase
always_head (const EspSnapshot *state)
{
  return ESP_PHASE_HEAD;
}

/* f and g have the first epochs, and h the rest. Once h has begun, the codes stay frozen. */
static EspPhase
coder_then_head (const EspSnapshot *state)
{
  if (!state->problem->net->schema.target->has_head)
    return ESP_PHASE_CODER;
  if (state->phase_start > 0)
    return ESP_PHASE_HEAD;

  const double epochs = esp_settings_get_real (state->settings, "epochs");
  const double head_epochs = ceil (esp_settings_get_real (state->settings, "head-share") * epochs);
  const gboolean between_epochs = state->position == 0 && state->epoch > 0;
  return between_epochs && head_epochs > 0 && state->epoch >= epochs - head_epochs ? ESP_PHASE_HEAD
                                                                                   : ESP_PHASE_CODER;
}

const EspLearner esp_learner_with_head = { N_ ("task-adapted"), N_ ("f with h"), FALSE, always_joint,
                                           descend };
const EspLearner esp_learner_to_decode = { N_ ("data-adapted"), N_ ("f with g, then h"), FALSE,
                                           coder_then_head, descend };
const EspLearner esp_learner_head_only = { N_ ("fixed"), N_ ("only h"), FALSE, always_head, descend };
