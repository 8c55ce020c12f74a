/* The learner for a fixed f and an h of one layer: one ridge regression from the codes to the wanted outputs.
 */
#include <glib/gi18n.h>

#include "math/ridge.h"
#include "train/run-private.h"

/* The factors that are tried on the scores of classes are powers of the square root of 2, up to this many. */
#define SHARPNESS_STEPS 14
#define SHARPNESS_TREES 500

static gboolean
gather (EspRun *run, EspRidge *ridge, const guint *indices, guint count)
{
  const EspNet *net = run->state->problem->net;
  const EspObjective objective = esp_run_get_objective (run, ESP_TRAIN, ESP_PHASE_HEAD, FALSE);
  const guint largest = esp_examples_get_largest (objective.examples);
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, largest, (gsize) largest * count);
  g_autofree float *wanted = g_new (float, net->head.layers[0].matrix.n_out);

  pass->weights = run->state->weights->values;
  for (guint done = 0; done < count && !esp_progress_is_cancelled (run->halt);)
    {
      const guint mode = esp_kernels_enter ();

      done += esp_objective_encode (&objective, pass, indices + done, count - done);
      esp_kernels_leave (mode);
      for (guint a = 0; a < pass->n_answers; a++)
        {
          float target;
          gsize width;
          const guint weight = esp_target_weigh_answer (objective.examples, pass, a, &target);

          if (weight == 0)
            continue;
          net->schema.target->fill_wanted (&net->schema, target, wanted);
          esp_ridge_add (ridge,
                         esp_pass_get_code (pass, net->schema.every_node ? a : pass->plan.roots[a], &width),
                         wanted, weight);
        }
    }
  return !esp_progress_is_cancelled (run->halt);
}

static void
set_head (const EspRun *run, const EspRidgeFit *fit, double factor)
{
  const EspLayer *layer = &run->state->problem->net->head.layers[0];
  float *weights = run->state->weights->values;

  for (gsize i = 0; i < (gsize) layer->matrix.n_out * layer->matrix.n_in; i++)
    weights[layer->matrix.offset + i] = (float) (factor * fit->weights[i]);
  for (guint i = 0; i < layer->matrix.n_out; i++)
    weights[layer->bias + i] = (float) (factor * fit->biases[i]);
}

/* For classes, the regression gives scores near 0 and 1, which softmax would leave almost even. So they are
 * all multiplied by the factor that gives the least loss on some of the training trees. That changes no
 * answer. */
static double
find_sharpness (EspRun *run, const EspRidgeFit *fit, const guint *indices, guint count)
{
  double best = 1, least_loss = INFINITY;

  for (guint step = 0; step < SHARPNESS_STEPS; step++)
    {
      const double factor = exp2 (step / 2.0);

      set_head (run, fit, factor);

      const double loss =
          esp_run_evaluate (run, ESP_PHASE_HEAD, indices, MIN (count, SHARPNESS_TREES), FALSE)->loss.sum;
      if (loss >= least_loss)
        break;
      least_loss = loss;
      best = factor;
    }
  return best;
}

static gboolean
solve (EspRun *run, EspPhase phase, const guint *indices, guint count, EspTally *tally, const char **trouble)
{
  const EspNet *net = run->state->problem->net;
  const EspLayer *layer = &net->head.layers[0];
  g_autoptr (EspRidge) ridge = esp_ridge_new (layer->matrix.n_in, layer->matrix.n_out);

  if (!gather (run, ridge, indices, count))
    return FALSE;

  g_auto (EspRidgeFit) fit = { 0 };
  if (!esp_ridge_solve (ridge, esp_settings_get_real (run->state->settings, "ridge"), &fit))
    {
      *trouble = _ ("a weight is no longer a finite number");
      return FALSE;
    }

  g_autoptr (EspWeights) before = run->state->weights;
  EspWeights *weights = run->state->weights = esp_weights_copy (before);
  set_head (run, &fit, net->schema.target->has_classes ? find_sharpness (run, &fit, indices, count) : 1);
  *tally = *esp_run_evaluate (run, phase, indices, count, FALSE);
  if (!esp_progress_is_cancelled (run->halt))
    return TRUE;
  run->state->weights = g_steal_pointer (&before);
  esp_weights_unref (weights);
  return FALSE;
}

static EspPhase
get_phase (const EspSnapshot *state)
{
  return ESP_PHASE_HEAD;
}

const EspLearner esp_learner_ridge = { N_ ("fixed"), N_ ("only h, in one step"), TRUE, get_phase, solve };
