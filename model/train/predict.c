/* Runs a trained network over trees, and decodes codes. */
#include "train/predict.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "net/neural-decoder.h"
#include "net/objective.h"
#include "notation/term.h"

#define TREES_PER_PASS 64

EspDataset *
esp_predict_restore_shape (const EspProblem *problem, const EspDecoding *decoding)
{
  const gboolean lowered =
      decoding->decoder == &problem->net->decoder && problem->net->schema.reshapes[1] == ESP_RESHAPE_LOWER;

  return esp_reshape (decoding->tree, lowered ? ESP_RESHAPE_RAISE : ESP_RESHAPE_NONE, NULL);
}

static char *
predict_tree (const EspProblem *problem, EspPass *pass, const float *code, gsize width,
              const EspBound *wanted, guint index, EspPrediction *prediction)
{
  const EspDecoder *decoder = esp_net_get_decoder (problem->net);
  g_autoptr (EspDecoding) decoding =
      esp_decode (decoder, pass, code, width, esp_decoder_get_budget (decoder));
  g_autoptr (EspDataset) restored = esp_predict_restore_shape (problem, decoding);
  const EspTree tree = esp_dataset_get_tree (restored, 0);

  prediction->stopped = decoding->stopped;
  if (index != ESP_NONE)
    {
      const EspMatch match = esp_decode_against (decoder, pass, code, width, wanted, index);

      prediction->right = match.exact;
      prediction->error = match.distance;
    }
  return esp_term_to_string (&tree);
}

/* Returns: (nullable): the prediction's text. */
static char *
predict_one (const EspProblem *problem, EspPass *pass, const EspExamples *examples, guint tree,
             EspPrediction *prediction)
{
  const EspSchema *schema = &problem->net->schema;
  const guint target = esp_examples_get_target (examples, prediction->index);

  if (!schema->target->has_head)
    return problem->net->family->decodes ? predict_tree (problem, pass, prediction->code, prediction->width,
                                                         &examples->input, prediction->index, prediction)
                                         : NULL;

  const EspAnswer answer = esp_objective_get_answer (pass, esp_pass_get_root_answer (pass, tree));
  if (schema->target->has_trees)
    return predict_tree (problem, pass, answer.outputs, answer.width, &examples->output, target, prediction);

  const EspJudgement judgement =
      schema->target->judge (schema, answer, target != ESP_NONE ? examples->targets[target] : NAN);
  prediction->number = schema->target->has_scale ? answer.number : answer.probability;
  prediction->error = judgement.error;
  prediction->right = judgement.right;
  return schema->target->write (schema, answer);
}

gboolean
esp_predict (const EspProblem *problem, const EspWeights *weights, const EspExamples *examples,
             gboolean codes_only, EspPredictionFunc func, gpointer data, EspProgress *progress,
             GError **error)
{
  const guint largest = esp_examples_get_largest (examples);
  g_autoptr (EspPass) pass =
      esp_pass_new (problem->net, ESP_PASS_PREDICT, largest, (gsize) largest * TREES_PER_PASS);

  pass->weights = weights->values;
  for (guint done = 0; done < examples->count; done += pass->plan.n_trees)
    {
      const guint mode = esp_kernels_enter ();

      esp_pass_load (pass, examples, examples->indices + done, examples->count - done);
      esp_pass_encode (pass);
      if (problem->net->schema.target->has_head && !codes_only)
        esp_objective_answer (pass);
      esp_kernels_leave (mode);

      for (guint t = 0; t < pass->plan.n_trees; t++)
        {
          EspPrediction prediction = { examples->indices[done + t], .number = NAN, .error = NAN,
                                       .stopped = TRUE };

          if (!esp_progress_report (progress, (double) (done + t) / examples->count, error))
            return FALSE;
          prediction.code = esp_pass_get_code (pass, pass->plan.roots[t], &prediction.width);

          g_autofree char *text = codes_only ? NULL : predict_one (problem, pass, examples, t, &prediction);
          prediction.text = text;
          func (&prediction, data);
        }
    }
  return TRUE;
}

static gboolean
check_width (const EspNet *net, gsize width, GError **error)
{
  for (guint height = 1; net->codes_grow && height < net->dims->len; height++)
    if (esp_net_get_dim (net, height) == width)
      return TRUE;
  return width == net->dim
         || esp_fail (error, ESP_ERROR_INPUT,
                      _ ("this code has %zu numbers, but the network’s codes have %zu"), width, net->dim);
}

gboolean
esp_predict_check_decoder (const EspProblem *problem, GError **error)
{
  return esp_net_get_decoder (problem->net) != NULL
         || esp_fail (error, ESP_ERROR_INPUT,
                      _ ("this network only encodes; decoding needs the model raam, lraam, hrr or tensor, or "
                         "trees as targets"));
}

EspDecoding *
esp_predict_decode (const EspProblem *problem, const EspWeights *weights, const float *code, gsize width,
                    GError **error)
{
  const EspNet *net = problem->net;

  if (!esp_predict_check_decoder (problem, error) || !check_width (net, width, error))
    return NULL;

  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, 1, 1);
  pass->weights = weights->values;
  if (net->family->decodes)
    {
      /* The width of a code that grows gives the tree's height, and so its decoder always stops. */
      const EspBudget budget = net->codes_grow ? (EspBudget){ ESP_MAX_NODES, ESP_MAX_HEIGHT }
                                               : esp_decoder_get_budget (&net->decoder);

      return esp_decode (&net->decoder, pass, code, width, budget);
    }

  memcpy (esp_pass_outputs (pass, net->head.input).data, code, width * sizeof (float));
  esp_stack_forward (&net->head, pass, 0, 1);

  const EspAnswer answer = esp_objective_get_answer (pass, 0);
  return esp_decode (&net->output->decoder, pass, answer.outputs, answer.width,
                     esp_decoder_get_budget (&net->output->decoder));
}
