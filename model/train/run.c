#include "train/run.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/random.h"
#include "net/family.h"
#include "net/neural-decoder.h"
#include "train/batch-runner.h"
#include "train/catalogue.h"
#include "train/optimizer.h"

/* Losses begin near 1, since targets are scaled. */
#define DIVERGED_LOSS 1e6

/* A cross-entropy cannot pass 69, where a float's probability ends. This mean over an epoch says that the
 * net is utterly sure of wrong answers. */
#define SATURATED_LOSS 20

/* Decoding for the figures takes an evenly spaced sample where it would cost more than this many
 * multiplications; and of the training trees, which are only for comparison, at most so many. */
#define DECODING_BUDGET 5e9
#define TRAINING_SAMPLE 500

/* Frozen codes are kept, in place of being worked out in each epoch, while a set's take no more than this. */
#define KEPT_CODES_BYTES (128.0 * (1 << 20))

struct EspRun
{
  EspSnapshot *state;
  EspSnapshot *good; /* the state at the end of the last epoch, but for its history */
  const EspProgress *halt;
  guint *order; /* of the training trees in this epoch */
  guint batch;
  EspOptimizer optimizer;
  gboolean epoch_prepared;
  EspBatchRunner *runner;
  float *codes[ESP_N_SETS]; /* (nullable) */
};

EspRun *
esp_run_new (const EspSnapshot *start, const EspProgress *halt)
{
  EspRun *self = g_new0 (EspRun, 1);
  const guint n_trees = start->problem->sets[ESP_TRAIN]->count;
  const guint batch = esp_settings_get_whole (start->settings, "batch");

  self->state = esp_snapshot_copy (start);
  self->good = esp_snapshot_ref (start);
  self->halt = halt;
  self->order = g_new (guint, n_trees);
  self->batch = batch > 0 ? MIN (batch, n_trees) : n_trees;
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

static const EspTally *
share_out (EspRun *self, EspEvaluate evaluate, EspObjective objective, const guint *indices, guint count,
           gboolean learns)
{
  return esp_batch_runner_run (
      self->runner, &(EspWork){ evaluate, objective, self->state->weights, indices, count, learns });
}

/* A coder that learns alone has the first epochs, and h the rest. Once h has begun, the codes stay frozen. */
static EspPhase
phase_of (const EspSnapshot *state)
{
  const EspNet *net = state->problem->net;

  if (net->family->reconstruct == NULL)
    return net->family->backward != NULL ? ESP_PHASE_JOINT : ESP_PHASE_HEAD;
  if (net->schema.kind == ESP_TARGET_NONE)
    return ESP_PHASE_CODER;
  if (state->phase_start > 0)
    return ESP_PHASE_HEAD;

  const double epochs = esp_settings_get_real (state->settings, "epochs"),
               share = esp_settings_get_real (state->settings, "head-share");
  return state->position == 0 && state->epoch > 0 && share > 0
                 && state->epoch >= epochs - ceil (share * epochs)
             ? ESP_PHASE_HEAD
             : ESP_PHASE_CODER;
}

static EspObjective
objective_for (EspRun *self, EspSet set, EspPhase phase, gboolean decodes)
{
  const EspProblem *problem = self->state->problem;
  const EspExamples *examples = problem->sets[set];
  const gsize n_floats = examples->input.dataset->n_trees * problem->net->dim;
  EspObjective objective = { examples, phase, problem->bin_width, decodes, self->codes[set] };

  if (objective.codes == NULL && phase == ESP_PHASE_HEAD && problem->net->schema.kind != ESP_TARGET_NONE
      && !problem->net->schema.every_node && problem->net->dims == NULL
      && (double) n_floats * sizeof (float) <= KEPT_CODES_BYTES)
    {
      objective.codes = self->codes[set] = g_new (float, n_floats);
      share_out (self, esp_objective_keep_codes, objective, examples->indices, examples->count, FALSE);
    }
  return objective;
}

static const EspTally *
decode_sample (EspRun *self, EspSet set, EspPhase phase, EspEvaluate evaluate, const EspDecoder *decoder)
{
  const EspExamples *examples = self->state->problem->sets[set];
  const EspDataset *dataset = examples->input.dataset;
  const double affordable = DECODING_BUDGET / decoder->cost * dataset->n_trees / dataset->nodes->len;
  const guint count = (guint) MAX (
      1, MIN (affordable, set == ESP_TRAIN ? MIN (examples->count, TRAINING_SAMPLE) : examples->count));
  g_autofree guint *sample = g_new (guint, count);

  for (guint i = 0; i < count; i++)
    sample[i] = examples->indices[(guint64) i * examples->count / count];
  return share_out (self, evaluate, objective_for (self, set, phase, TRUE), sample, count, FALSE);
}

static void
copy_count (EspTally *to, const EspTally *from, EspCount count)
{
  memcpy (to->by_height[count], from->by_height[count], sizeof to->by_height[count]);
}

static EspTally
measure (EspRun *self, EspSet set, EspPhase phase)
{
  const EspSnapshot *state = self->state;
  const EspNet *net = state->problem->net;
  const EspExamples *examples = state->problem->sets[set];
  const gboolean trained = state->history->len > 0;
  EspTally tally = state->partial;

  if (set != ESP_TRAIN || !trained)
    tally = *share_out (self, esp_objective_evaluate, objective_for (self, set, phase, set != ESP_TRAIN),
                        examples->indices, examples->count, FALSE);
  if (set == ESP_TRAIN && net->output != NULL)
    {
      const EspTally *decoded =
          decode_sample (self, set, phase, esp_objective_evaluate, &net->output->decoder);

      copy_count (&tally, decoded, ESP_COUNT_RIGHT);
      copy_count (&tally, decoded, ESP_COUNT_DISTANCE);
    }
  if (net->decoder.split != NULL)
    {
      const gboolean frozen = trained && phase != ESP_PHASE_CODER;
      const EspTally *trips = frozen
                                  ? &state->tallies[set]
                                  : decode_sample (self, set, phase, esp_objective_round_trip, &net->decoder);

      copy_count (&tally, trips, ESP_COUNT_RECOVERED);
      if (net->output == NULL)
        copy_count (&tally, trips, ESP_COUNT_DISTANCE);
    }
  return tally;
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

/* Returns: (nullable): what is wrong with the loss. */
static const char *
judge (EspMean loss)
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

  return state->best == NULL || state->best_epoch <= state->phase_start || gain > 0
         || (!(gain < 0) && !(now->loss >= best->loss));
}

/* The history is left out: it stays the state's own, and copying it each epoch would take ever longer. */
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

  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      state->tallies[set] = state->problem->sets[set] != NULL ? measure (self, set, phase) : (EspTally){ 0 };
      epoch.scores[set] = esp_tally_get_score (&state->tallies[set]);
    }
  if (esp_progress_is_cancelled (self->halt))
    return ESP_STEP_CANCELLED;

  state->epoch += trained;
  if (trained && state->problem->sets[ESP_VALID] != NULL && improves (state, &epoch))
    {
      esp_weights_unref (state->best);
      state->best = esp_weights_copy (state->weights);
      state->best_epoch = state->epoch;
    }
  g_array_append_val (state->history, epoch);
  state->position = 0;
  state->partial = (EspTally){ 0 };
  state->partial_seconds = 0;
  self->epoch_prepared = FALSE;

  remember (self);

  const guint patience = esp_settings_get_whole (state->settings, "patience");
  const gboolean last_phase = phase != ESP_PHASE_CODER || state->problem->net->schema.kind == ESP_TARGET_NONE;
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
}

/* The order depends on the seed and the epoch alone, so a resumed run finds it again. */
static void
prepare_epoch (EspRun *self, EspPhase phase)
{
  EspSnapshot *state = self->state;
  const EspExamples *train = state->problem->sets[ESP_TRAIN];
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (state->settings, "seed"), ESP_STREAM_ORDER, state->epoch);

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

/* No later batch has tried the weights of an epoch's last step, so its own is run again. */
static const char *
judge_epoch (EspRun *self, EspPhase phase, const guint *indices, guint count)
{
  const EspSnapshot *state = self->state;
  const gboolean classifies =
      state->problem->net->schema.kind == ESP_TARGET_CLASS && phase != ESP_PHASE_CODER;

  if (!esp_weights_are_finite (state->weights))
    return _ ("a weight is no longer a finite number");
  if (classifies && state->partial.loss.sum > SATURATED_LOSS * state->partial.loss.count)
    return _ ("the network has become certain of wrong answers");
  return judge (share_out (self, esp_objective_evaluate, objective_for (self, ESP_TRAIN, phase, FALSE),
                           indices, MIN (count, 32), FALSE)
                    ->loss);
}

EspStep
esp_run_step (EspRun *self)
{
  EspSnapshot *state = self->state;
  const EspPhase phase = phase_of (state);
  const guint n_trees = state->problem->sets[ESP_TRAIN]->count;
  const guint count = MIN (self->batch, n_trees - state->position);
  const guint *indices = self->order + state->position;
  const gint64 start = g_get_monotonic_time ();

  g_clear_pointer (&state->trouble, g_free);
  state->changed_by_hand = FALSE;
  if (state->history->len == 0)
    return close_epoch (self, phase);
  if (!self->epoch_prepared)
    prepare_epoch (self, phase);

  const EspTally *tally = share_out (self, esp_objective_evaluate,
                                     objective_for (self, ESP_TRAIN, phase, FALSE), indices, count, TRUE);
  if (esp_progress_is_cancelled (self->halt))
    return ESP_STEP_CANCELLED;

  const gboolean stepped = esp_optimizer_step (
      &self->optimizer, state->problem->net, phase, esp_batch_runner_get_gradient (self->runner),
      1 / MAX (tally->loss.count, 1), ++state->steps, state->weights, state->moments);
  const char *trouble = judge (tally->loss);
  if (trouble != NULL || !stepped)
    return diverge (self, trouble != NULL ? trouble : _ ("the gradient is no longer a finite number"));

  esp_tally_add (&state->partial, tally);
  state->position += count;
  state->partial_seconds += (double) (g_get_monotonic_time () - start) / G_USEC_PER_SEC;
  if (state->position < n_trees)
    return ESP_STEP_BATCH;

  trouble = judge_epoch (self, phase, indices, count);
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
  esp_weights_unref (self->state->weights);
  self->state->weights = esp_weights_ref (esp_snapshot_get_final_weights (run));
  for (guint set = 0; set < ESP_N_SETS; set++)
    tallies[set] = run->problem->sets[set] != NULL ? measure (self, set, phase) : (EspTally){ 0 };
  return !esp_progress_is_cancelled (halt);
}

EspSnapshot *
esp_run_to_end (const EspSnapshot *start, const EspProgress *halt, EspEpochFunc func, gpointer data)
{
  g_autoptr (EspRun) self = esp_run_new (start, halt);

  while (!esp_snapshot_is_complete (self->state))
    {
      const EspStep step = esp_run_step (self);

      if (step == ESP_STEP_CANCELLED)
        return NULL;
      if (step == ESP_STEP_DIVERGED)
        return esp_run_snapshot (self, ESP_DIVERGED);
      if (step != ESP_STEP_BATCH && func != NULL)
        func (self->state, data);
      if (step == ESP_STEP_STAGNANT)
        return esp_run_snapshot (self, ESP_STOPPED_EARLY);
    }
  return esp_run_snapshot (self, ESP_FINISHED);
}
