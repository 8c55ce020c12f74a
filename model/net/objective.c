#include "net/objective.h"

#include <string.h>

#include "math/loss.h"
#include "net/decoding.h"
#include "net/family.h"
#include "net/neural-decoder.h"

static guint
answer_buffer (const EspPass *pass)
{
  return esp_stack_get_output (&pass->net->head);
}

void
esp_objective_answer (EspPass *pass)
{
  const EspRows outputs = esp_pass_outputs (pass, answer_buffer (pass));

  esp_pass_answer (pass);
  if (pass->net->schema.kind == ESP_TARGET_CLASS)
    esp_softmax (outputs, pass->n_answers, outputs.stride);
}

EspAnswer
esp_objective_get_answer (const EspPass *pass, guint answer)
{
  const EspScaling *scaling = &pass->net->schema.scaling;
  const EspRows outputs = esp_rows_from (esp_pass_outputs (pass, answer_buffer (pass)), answer, 0);
  const gsize best = esp_argmax (outputs.data, outputs.stride);

  return (EspAnswer){ (guint) best, outputs.data[best], scaling->mean + scaling->scale * outputs.data[0],
                      outputs.data, outputs.stride };
}

static float
target_in (const EspObjective *self, const EspPass *pass, guint row)
{
  return pass->plan.targets[row] != ESP_NONE ? self->examples->targets[pass->plan.targets[row]] : NAN;
}

static guint
bin_of (const EspObjective *self, guint index)
{
  const EspExamples *examples = self->examples;
  const EspTree tree =
      esp_dataset_get_tree (examples->given != NULL ? examples->given : examples->input.dataset, index);

  return (tree.nodes[esp_tree_root (&tree)].height - 1) / self->bin_width;
}

/* The target of h's row @answer, and how many nodes have it: 0 if it is missing, or cannot be reached. */
static inline guint
weigh_answer (const EspObjective *self, const EspPass *pass, guint answer, float *target)
{
  const EspSchema *schema = &pass->net->schema;

  *target = target_in (self, pass, schema->every_node ? answer : pass->plan.roots[answer]);
  if (isnan (*target) || (schema->kind == ESP_TARGET_CLASS && *target == ESP_UNKNOWN_CLASS))
    return 0;
  return schema->every_node ? pass->plan.repeats[answer] : 1;
}

static EspMean
number_loss (const EspObjective *self, const EspPass *pass)
{
  const float *outputs = esp_pass_outputs (pass, answer_buffer (pass)).data;
  float *deltas = pass->gradient != NULL
                      ? esp_rows_zero (esp_pass_deltas (pass, answer_buffer (pass)), pass->n_answers).data
                      : NULL;
  EspMean loss = { 0 };

  for (guint a = 0; a < pass->n_answers; a++)
    {
      float target;
      const guint weight = weigh_answer (self, pass, a, &target);

      if (weight > 0)
        loss.sum +=
            esp_loss_squares (outputs + a, &target, 1, (float) weight, deltas != NULL ? deltas + a : NULL);
      loss.count += weight;
    }
  return loss;
}

/* Cross-entropy. The probabilities are multiplied up for as long as a double can hold their product, since
 * a logarithm at each node would cost as much as a small f. */
static EspMean
class_loss (const EspObjective *self, const EspPass *pass)
{
  const EspRows outputs = esp_pass_outputs (pass, answer_buffer (pass));
  const EspRows deltas = esp_pass_deltas (pass, answer_buffer (pass));
  double product = 1, sum = 0;
  gsize count = 0;

  if (pass->gradient != NULL)
    memcpy (deltas.data, outputs.data, pass->n_answers * outputs.stride * sizeof (float));
  for (guint a = 0; a < pass->n_answers; a++)
    {
      float target;
      const guint weight = weigh_answer (self, pass, a, &target), wanted = weight > 0 ? (guint) target : 0;
      const float probability = esp_row (outputs, a)[wanted] + ESP_LEAST_PROBABILITY;

      count += weight;
      if (pass->gradient != NULL)
        esp_row (deltas, a)[wanted] -= 1;
      if (weight == 1)
        product *= probability;
      else
        {
          sum -= weight * (double) logf (probability);
          for (gsize i = 0; pass->gradient != NULL && i < deltas.stride; i++)
            esp_row (deltas, a)[i] *= (float) weight;
        }
      if (product < 1e-250)
        {
          sum -= log (product);
          product = 1;
        }
    }
  return (EspMean){ sum - log (product), (double) count };
}

/* The output plan holds the trees that have a target, in their order. */
static EspMean
tree_loss (const EspObjective *self, EspPass *pass)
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
  esp_plan_fill (&pass->output_plan, &self->examples->output, targets, count);
  for (guint i = 0; i < count; i++)
    memcpy (esp_pass_get_row (pass, decoder->stack.input, pass->output_plan.roots[i]),
            esp_pass_get_row (pass, answer_buffer (pass), owners[i]), decoder->dim * sizeof (float));

  const EspMean loss = { esp_neural_decoder_unfold (decoder, pass, &pass->output_plan),
                         pass->output_plan.n_rows };
  if (pass->gradient == NULL)
    return loss;

  const EspRows deltas = esp_rows_zero (esp_pass_deltas (pass, answer_buffer (pass)), plan->n_trees);
  for (guint i = 0; i < count; i++)
    esp_add (esp_row (deltas, owners[i]),
             esp_row (esp_pass_deltas (pass, decoder->stack.input), pass->output_plan.roots[i]), 1,
             decoder->dim);
  return loss;
}

static void
count_root (const EspObjective *self, EspPass *pass, guint tree, guint bin, EspTally *tally)
{
  const EspSchema *schema = &pass->net->schema;
  const guint root = pass->plan.roots[tree];
  const float target = target_in (self, pass, root);
  const EspAnswer answer = esp_objective_get_answer (pass, esp_pass_get_root_answer (pass, tree));

  if (schema->kind == ESP_TARGET_CLASS && !isnan (target))
    esp_tally_count (tally, ESP_COUNT_RIGHT, bin, (float) answer.best_class == target);
  else if (schema->kind == ESP_TARGET_NUMBER && !isnan (target))
    esp_tally_count (tally, ESP_COUNT_SQUARES, bin,
                     pow (schema->scaling.scale * (answer.outputs[0] - target), 2));
  else if (schema->kind == ESP_TARGET_TREE && self->decodes_outputs && pass->plan.targets[root] != ESP_NONE)
    {
      const EspMatch match =
          esp_decode_against (&pass->net->output->decoder, pass, answer.outputs, answer.width,
                              &self->examples->output, pass->plan.targets[root]);

      esp_tally_count (tally, ESP_COUNT_RIGHT, bin, match.exact);
      esp_tally_count (tally, ESP_COUNT_DISTANCE, bin, match.distance);
    }
}

static float *
root_code (const EspPass *pass, guint tree)
{
  return esp_pass_get_row (pass, esp_net_get_bank (pass->net, pass->net->code_bank)->buffer,
                           pass->plan.roots[tree]);
}

guint
esp_objective_keep_codes (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                          EspTally *tally)
{
  const guint n_trees = esp_pass_load (pass, self->examples, indices, count);
  const gsize dim = pass->net->dim;

  esp_pass_encode (pass);
  for (guint t = 0; t < n_trees; t++)
    memcpy (self->codes + indices[t] * dim, root_code (pass, t), dim * sizeof (float));
  return n_trees;
}

guint
esp_objective_evaluate (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                        EspTally *tally)
{
  const EspNet *net = pass->net;
  const guint mode = esp_kernels_enter ();
  const guint n_trees = esp_pass_load (pass, self->examples, indices, count);
  EspMean loss = { 0 };

  if (self->codes == NULL)
    esp_pass_encode (pass);
  for (guint t = 0; self->codes != NULL && t < n_trees; t++)
    memcpy (root_code (pass, t), self->codes + indices[t] * net->dim, net->dim * sizeof (float));
  if (self->phase == ESP_PHASE_CODER)
    loss = (EspMean){ net->family->reconstruct (net->coder, pass), pass->plan.n_rows };
  if (net->schema.kind != ESP_TARGET_NONE)
    {
      esp_objective_answer (pass);
      if (self->phase != ESP_PHASE_CODER)
        loss = net->schema.kind == ESP_TARGET_TREE    ? tree_loss (self, pass)
               : net->schema.kind == ESP_TARGET_CLASS ? class_loss (self, pass)
                                                      : number_loss (self, pass);
      if (self->phase != ESP_PHASE_CODER && pass->gradient != NULL)
        esp_pass_answer_backward (pass, self->phase == ESP_PHASE_JOINT);
      if (self->phase == ESP_PHASE_JOINT && pass->gradient != NULL)
        net->family->backward (net->coder, pass);
      for (guint t = 0; t < n_trees; t++)
        count_root (self, pass, t, bin_of (self, indices[t]), tally);
    }

  tally->loss.sum += loss.sum;
  tally->loss.count += loss.count;
  esp_kernels_leave (mode);
  return n_trees;
}

guint
esp_objective_round_trip (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                          EspTally *tally)
{
  const guint n_trees = esp_pass_load (pass, self->examples, indices, count);

  esp_pass_encode (pass);
  for (guint t = 0; t < n_trees; t++)
    {
      gsize width;
      const float *code = esp_pass_get_code (pass, pass->plan.roots[t], &width);
      const EspMatch match =
          esp_decode_against (&pass->net->decoder, pass, code, width, &self->examples->input, indices[t]);

      esp_tally_count (tally, ESP_COUNT_RECOVERED, bin_of (self, indices[t]), match.exact);
      if (pass->net->output == NULL)
        esp_tally_count (tally, ESP_COUNT_DISTANCE, bin_of (self, indices[t]), match.distance);
    }
  return n_trees;
}
