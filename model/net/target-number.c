/* Numbers as targets: h has one output, which learns the target scaled to mean 0 and deviation 1. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "math/loss.h"
#include "net/decoding.h"
#include "net/target.h"

static guint
count_outputs (const EspSchema *schema, const EspSettings *settings)
{
  return 1;
}

static char *
describe (const EspSchema *schema)
{
  return g_strdup (_ ("numbers as targets"));
}

static gboolean
survey (EspSchema *schema, const EspSettings *settings, const EspDataset *data, const guint *indices,
        guint count, GError **error)
{
  EspSpreadSums sums = { 0 };

  if (!esp_dataset_has_numeric_targets (data))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the targets are words, so they can only be classes"));
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, indices[t]);

      for (guint i = schema->every_node ? 0 : esp_tree_root (&tree); i < tree.n_nodes; i++)
        if (tree.nodes[i].target != ESP_NONE)
          esp_spread_sums_add (&sums, g_ascii_strtod (esp_tree_get_target (&tree, i), NULL));
    }
  schema->scaling = esp_spread_sums_get_scaling (&sums);
  return TRUE;
}

static float
translate (const EspSchema *schema, const char *text)
{
  double value;

  return esp_parse_number (text, &value) ? (float) ((value - schema->scaling.mean) / schema->scaling.scale)
                                         : NAN;
}

static void
fill_wanted (const EspSchema *schema, float target, float *outputs)
{
  outputs[0] = target;
}

static EspMean
loss (const EspExamples *examples, EspPass *pass)
{
  const float *outputs = esp_pass_outputs (pass, esp_pass_get_answer_buffer (pass)).data;
  float *deltas =
      pass->gradient != NULL
          ? esp_rows_zero (esp_pass_deltas (pass, esp_pass_get_answer_buffer (pass)), pass->n_answers).data
          : NULL;
  EspMean total = { 0 };

  for (guint a = 0; a < pass->n_answers; a++)
    {
      float target;
      const guint weight = esp_target_weigh_answer (examples, pass, a, &target);

      if (weight > 0)
        total.sum +=
            esp_loss_squares (outputs + a, &target, 1, (float) weight, deltas != NULL ? deltas + a : NULL);
      total.count += weight;
    }
  return total;
}

static EspJudgement
judge (const EspSchema *schema, EspAnswer answer, float target)
{
  const double difference = (double) answer.outputs[0] - target;

  return (EspJudgement){ schema->scaling.scale * difference, fabs (difference) <= ESP_VALUE_TOLERANCE };
}

static void
count_figures (const EspObjective *objective, EspPass *pass, guint tree, guint bin, EspTally *tally)
{
  const float target = esp_target_get_at (objective->examples, pass, pass->plan.roots[tree]);
  const EspAnswer answer = esp_objective_get_answer (pass, esp_pass_get_root_answer (pass, tree));

  if (!isnan (target))
    esp_tally_count (tally, ESP_COUNT_SQUARES, bin,
                     pow (pass->net->schema.scaling.scale * (answer.outputs[0] - target), 2));
}

static char *
word (const EspSchema *schema, EspAnswer answer)
{
  return g_strdup (esp_numeral_rounded (answer.number, 4).text);
}

/* A float's digits are enough, unless the targets lie far from zero compared with their spread, as years
 * do. */
static char *
write_answer (const EspSchema *schema, EspAnswer answer)
{
  const gboolean fits_float = fabs (answer.number) < MIN (1000 * schema->scaling.scale, G_MAXFLOAT);

  return g_strdup (fits_float ? esp_numeral_float ((float) answer.number).text
                              : esp_numeral_exact (answer.number).text);
}

/* One standard deviation above the answer. */
static char *
suppose (const EspSchema *schema, EspAnswer answer)
{
  return g_strdup (esp_numeral_float ((float) (answer.number + schema->scaling.scale)).text);
}

static double
compare (EspAnswer answer, EspAnswer other)
{
  return answer.number - other.number;
}

const EspTarget esp_target_number = {
  .name = "number",
  .has_head = TRUE,
  .has_scale = TRUE,
  .main_count = ESP_COUNT_SQUARES,
  .describe = describe,
  .survey = survey,
  .output_name = N_ ("answer"),
  .count_outputs = count_outputs,
  .activation = ESP_IDENTITY,
  .loss = loss,
  .count = count_figures,
  .word = word,
  .translate = translate,
  .fill_wanted = fill_wanted,
  .judge = judge,
  .write = write_answer,
  .suppose = suppose,
  .compare = compare,
};
