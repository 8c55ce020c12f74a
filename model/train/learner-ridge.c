/* The learner for a fixed f and an h of one layer: one ridge regression from the codes to the wanted outputs.
 */
#include <glib/gi18n.h>

#include "math/ridge.h"
#include "train/run-private.h"

/* The factors that are tried on the scores of classes are powers of the square root of 2, up to this many. */
#define SHARPNESS_STEPS 14
#define SHARPNESS_TREES 500

/* The targets are solved one by one, since each may have gaps at other trees. */
typedef struct
{
  EspRun *run;
  const guint *indices;
  guint count;
  guint column;            /* ESP_NONE if there is only one target */
  const EspSchema *schema; /* of that column */
  guint n_outputs;
} Regression;

static gboolean
gather (const Regression *self, EspRidge *ridge)
{
  EspRun *run = self->run;
  const EspNet *net = run->state->problem->net;
  const EspObjective objective = esp_run_get_objective (run, ESP_TRAIN, ESP_PHASE_HEAD, FALSE);
  const guint largest = esp_examples_get_largest (objective.examples);
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, largest, (gsize) largest * self->count);
  g_autofree float *wanted = g_new (float, self->n_outputs);

  pass->weights = run->state->weights->values;
  for (guint done = 0; done < self->count && !esp_progress_is_cancelled (run->halt);)
    {
      const guint mode = esp_kernels_enter ();

      done += esp_objective_encode (&objective, pass, self->indices + done, self->count - done);
      esp_kernels_leave (mode);
      for (guint a = 0; a < pass->n_answers; a++)
        {
          float target;
          gsize width;
          const guint weight =
              self->column == ESP_NONE
                  ? esp_target_weigh_answer (objective.examples, pass, a, &target)
                  : esp_target_weigh_cell (objective.examples, pass, a, self->column, &target);

          if (weight == 0)
            continue;
          self->schema->target->fill_wanted (self->schema, target, wanted);
          esp_ridge_add (ridge,
                         esp_pass_get_code (pass, net->schema.every_node ? a : pass->plan.roots[a], &width),
                         wanted, weight);
        }
    }
  return !esp_progress_is_cancelled (run->halt);
}

static void
set_head (const Regression *self, const EspRidgeFit *fit, double factor)
{
  const EspLayer *layer = &self->run->state->problem->net->head.layers[0];
  const gsize first = self->column != ESP_NONE ? self->schema->first_output : 0, n_in = layer->matrix.n_in;
  float *weights = self->run->state->weights->values;

  for (gsize i = 0; i < self->n_outputs * n_in; i++)
    weights[layer->matrix.offset + first * n_in + i] = (float) (factor * fit->weights[i]);
  for (guint i = 0; i < self->n_outputs; i++)
    weights[layer->bias + first + i] = (float) (factor * fit->biases[i]);
}

/* For classes, the regression gives scores near 0 and 1, which softmax would leave almost even. So they are
 * all multiplied by the factor that gives the least loss on some of the training trees. That changes no
 * answer. */
static double
find_sharpness (const Regression *self, const EspRidgeFit *fit)
{
  const guint count = MIN (self->count, SHARPNESS_TREES);
  double best = 1, least_loss = INFINITY;

  for (guint step = 0; step < SHARPNESS_STEPS; step++)
    {
      const double factor = exp2 (step / 2.0);

      set_head (self, fit, factor);

      const double loss = esp_run_evaluate (self->run, ESP_PHASE_HEAD, self->indices, count, FALSE)->loss.sum;
      if (loss >= least_loss)
        break;
      least_loss = loss;
      best = factor;
    }
  return best;
}

static gboolean
regress (const Regression *self, const char **trouble)
{
  const EspSnapshot *state = self->run->state;
  g_autoptr (EspRidge) ridge =
      esp_ridge_new (state->problem->net->head.layers[0].matrix.n_in, self->n_outputs);
  g_auto (EspRidgeFit) fit = { 0 };

  if (!gather (self, ridge))
    return FALSE;
  if (!esp_ridge_solve (ridge, esp_settings_get_real (state->settings, "ridge"), &fit))
    {
      *trouble = _ ("a weight is no longer a finite number");
      return FALSE;
    }
  set_head (self, &fit, self->schema->target->has_classes ? find_sharpness (self, &fit) : 1);
  return TRUE;
}

static gboolean
solve (EspRun *run, EspPhase phase, const guint *indices, guint count, EspTally *tally, const char **trouble)
{
  const EspSchema *schema = &run->state->problem->net->schema;
  g_autoptr (EspWeights) before = run->state->weights;
  gboolean solved = TRUE;

  run->state->weights = esp_weights_copy (before);
  for (guint i = 0; solved && i < MAX (schema->n_columns, 1); i++)
    {
      const EspSchema *own = schema->n_columns > 0 ? &schema->columns[i] : schema;

      solved = regress (&(Regression){ run, indices, count, schema->n_columns > 0 ? i : ESP_NONE, own,
                                       own->target->count_outputs (own, run->state->settings) },
                        trouble);
    }
  if (solved)
    *tally = *esp_run_evaluate (run, phase, indices, count, FALSE);
  if (solved && !esp_progress_is_cancelled (run->halt))
    return TRUE;
  esp_weights_unref (run->state->weights);
  run->state->weights = g_steal_pointer (&before);
  return FALSE;
}

static EspPhase
get_phase (const EspSnapshot *state)
{
  return ESP_PHASE_HEAD;
}

const EspLearner esp_learner_ridge = { N_ ("fixed"), N_ ("only h, in one step"), TRUE, get_phase, solve };
