/* Runs the network of a run over a set of trees, to learn from them or to measure it. */
#include <string.h>

#include "net/neural-decoder.h"
#include "train/run-private.h"

/* If decoding a whole set would take more multiplications than this, an evenly spaced sample is decoded. */
#define DECODING_BUDGET 5e9

/* The training scores are only there for comparison, so at most this many training trees are decoded. */
#define TRAINING_SAMPLE 500

/* While f is frozen, the codes of a set are kept from epoch to epoch if they take no more than this. */
#define KEPT_CODES_BYTES (128.0 * (1 << 20))

static const EspTally *
share_out (EspRun *self, EspEvaluate evaluate, EspObjective objective, const guint *indices, guint count,
           gboolean learns)
{
  const EspWeights *weights = learns ? self->state->weights : esp_snapshot_get_latest_weights (self->state);

  return esp_batch_runner_run (self->runner,
                               &(EspWork){ evaluate, objective, weights, indices, count, learns });
}

EspObjective
esp_run_get_objective (EspRun *self, EspSet set, EspPhase phase, gboolean decodes)
{
  const EspProblem *problem = self->state->problem;
  const EspNet *net = problem->net;
  const EspExamples *examples = problem->sets[set];
  const gsize n_floats = examples->input.dataset->n_trees * net->dim;
  const gboolean reads_only_roots = net->schema.target->has_head && !net->schema.every_node;
  const gboolean can_keep = !net->codes_grow && (double) n_floats * sizeof (float) <= KEPT_CODES_BYTES;
  EspObjective objective = { examples, phase, problem->bin_width, decodes, self->codes[set] };

  if (objective.codes == NULL && phase == ESP_PHASE_HEAD && reads_only_roots && can_keep)
    {
      objective.codes = self->codes[set] = g_new (float, n_floats);
      share_out (self, esp_objective_keep_codes, objective, examples->indices, examples->count, FALSE);
    }
  return objective;
}

const EspTally *
esp_run_evaluate (EspRun *self, EspPhase phase, const guint *indices, guint count, gboolean learns)
{
  EspObjective objective = esp_run_get_objective (self, ESP_TRAIN, phase, FALSE);

  if (learns)
    objective.step_seed = (self->seed << 20 ^ (guint32) self->state->steps) + 1;
  return share_out (self, esp_objective_evaluate, objective, indices, count, learns);
}

static const EspTally *
decode_sample (EspRun *self, EspSet set, EspPhase phase, EspEvaluate evaluate, const EspDecoder *decoder)
{
  const EspExamples *examples = self->state->problem->sets[set];
  const EspDataset *dataset = examples->input.dataset;
  const double affordable = DECODING_BUDGET / decoder->cost * dataset->n_trees / dataset->nodes->len;
  const guint wanted = set == ESP_TRAIN ? MIN (examples->count, TRAINING_SAMPLE) : examples->count;
  const guint count = (guint) MAX (1, MIN (affordable, wanted));
  g_autofree guint *sample = g_new (guint, count);

  for (guint i = 0; i < count; i++)
    sample[i] = examples->indices[(guint64) i * examples->count / count];
  return share_out (self, evaluate, esp_run_get_objective (self, set, phase, TRUE), sample, count, FALSE);
}

static void
copy_count (EspTally *to, const EspTally *from, EspCount count)
{
  memcpy (to->by_height[count], from->by_height[count], sizeof to->by_height[count]);
}

EspTally
esp_run_measure_set (EspRun *self, EspSet set, EspPhase phase)
{
  const EspSnapshot *state = self->state;
  const EspNet *net = state->problem->net;
  const EspExamples *examples = state->problem->sets[set];
  const gboolean trained = state->history->len > 0;
  EspTally tally = state->partial;

  if (set != ESP_TRAIN || !trained)
    tally =
        *share_out (self, esp_objective_evaluate, esp_run_get_objective (self, set, phase, set != ESP_TRAIN),
                    examples->indices, examples->count, FALSE);
  if (set == ESP_TRAIN && net->output != NULL)
    {
      const EspTally *decoded =
          decode_sample (self, set, phase, esp_objective_evaluate, &net->output->decoder);

      copy_count (&tally, decoded, ESP_COUNT_RIGHT);
      copy_count (&tally, decoded, ESP_COUNT_DISTANCE);
    }
  if (net->family->decodes)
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
