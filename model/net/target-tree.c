/* Trees as targets: h turns the root's code into another code, and a decoder grows the answer from that. */
#include <glib/gi18n.h>
#include <string.h>

#include "net/decoding.h"
#include "net/neural-decoder.h"
#include "net/target.h"

static guint
count_outputs (const EspSchema *schema, const EspSettings *settings)
{
  return esp_settings_get_whole (settings, "decoder-dim");
}

static char *
describe (const EspSchema *schema)
{
  return g_strdup (_ ("trees as targets"));
}

static gboolean
survey (EspSchema *schema, const EspSettings *settings, const EspDataset *data, const guint *indices,
        guint count, GError **error)
{
  g_autoptr (EspDataset) outputs = esp_schema_parse_targets (data, error);
  g_autofree guint *used = g_new (guint, count);
  guint n_used = 0;

  if (outputs == NULL)
    return FALSE;
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, indices[t]);

      used[n_used] = tree.nodes[esp_tree_root (&tree)].target;
      n_used += used[n_used] != ESP_NONE;
    }
  if (n_used == 0)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("no training tree has a target"));
  esp_alphabet_init (&schema->output, ESP_LABELS_AS_WRITTEN, outputs, used, n_used);
  return TRUE;
}

/* The output plan holds the trees that have a target, in their order. */
static EspMean
loss (const EspExamples *examples, EspPass *pass)
{
  const EspNeuralDecoder *decoder = pass->net->output;
  const EspPlan *plan = &pass->plan;
  guint *targets = pass->scratch, *owners = pass->scratch + pass->capacity, count = 0;

  for (guint t = 0; t < plan->n_trees; t++)
    {
      owners[count] = t;
      targets[count] = plan->targets[plan->roots[t]];
      count += targets[count] != ESP_NONE;
    }
  esp_plan_fill (&pass->output_plan, &examples->output, targets, count);
  for (guint i = 0; i < count; i++)
    memcpy (esp_pass_get_row (pass, decoder->stack.input, pass->output_plan.roots[i]),
            esp_pass_get_row (pass, esp_pass_get_answer_buffer (pass), owners[i]),
            decoder->dim * sizeof (float));

  const EspMean total = { esp_neural_decoder_unfold (decoder, pass, &pass->output_plan),
                          pass->output_plan.n_rows };
  if (pass->gradient == NULL)
    return total;

  const EspRows deltas =
      esp_rows_zero (esp_pass_deltas (pass, esp_pass_get_answer_buffer (pass)), plan->n_trees);
  for (guint i = 0; i < count; i++)
    esp_add (esp_row (deltas, owners[i]),
             esp_row (esp_pass_deltas (pass, decoder->stack.input), pass->output_plan.roots[i]), 1,
             decoder->dim);
  return total;
}

static void
count_figures (const EspObjective *objective, EspPass *pass, guint tree, guint bin, EspTally *tally)
{
  const guint target = pass->plan.targets[pass->plan.roots[tree]];

  if (!objective->decodes_outputs || target == ESP_NONE)
    return;

  const EspAnswer answer = esp_objective_get_answer (pass, tree);
  const EspMatch match = esp_decode_against (&pass->net->output->decoder, pass, answer.outputs, answer.width,
                                             &objective->examples->output, target);
  esp_tally_count (tally, ESP_COUNT_RIGHT, bin, match.exact);
  esp_tally_count (tally, ESP_COUNT_DISTANCE, bin, match.distance);
}

static char *
word (const EspSchema *schema, EspAnswer answer)
{
  return g_strdup (_ ("a code for the decoder g"));
}

const EspTarget esp_target_tree = {
  .name = "tree",
  .has_head = TRUE,
  .has_trees = TRUE,
  .main_count = ESP_COUNT_RIGHT,
  .describe = describe,
  .survey = survey,
  .output_name = N_ ("output code"),
  .count_outputs = count_outputs,
  .activation = ESP_TANH,
  .loss = loss,
  .count = count_figures,
  .word = word,
};
