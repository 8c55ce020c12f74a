/* Runs a batch through the network: its codes, the answers of h, the loss, and the scores. */
#include "net/objective.h"

#include <string.h>

#include "net/decoding.h"
#include "net/family.h"
#include "net/target.h"

void
esp_objective_answer (EspPass *pass)
{
  const EspRows outputs = esp_pass_outputs (pass, esp_pass_get_answer_buffer (pass));

  esp_pass_answer (pass);
  esp_target_normalise (&pass->net->schema, outputs, pass->n_answers);
}

EspAnswer
esp_objective_get_answer (const EspPass *pass, guint answer)
{
  const EspRows outputs = esp_pass_outputs (pass, esp_pass_get_answer_buffer (pass));

  return esp_target_read_answer (&pass->net->schema, esp_row (outputs, answer), outputs.stride);
}

/* The bin of loaded tree @t, by the height that it had before it was reshaped. */
static guint
bin_of (const EspObjective *self, const EspPass *pass, const guint *indices, guint t)
{
  if (self->examples->given == NULL || self->examples->given == self->examples->input.dataset)
    return (pass->plan.heights[pass->plan.roots[t]] - 1) / self->bin_width;

  const EspTree tree = esp_dataset_get_tree (self->examples->given, indices[t]);
  return (tree.nodes[esp_tree_root (&tree)].height - 1) / self->bin_width;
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
esp_objective_encode (const EspObjective *self, EspPass *pass, const guint *indices, guint count)
{
  const guint n_trees = esp_pass_load (pass, self->examples, indices, count);
  const gsize dim = pass->net->dim;

  if (self->codes == NULL)
    esp_pass_encode (pass);
  for (guint t = 0; self->codes != NULL && t < n_trees; t++)
    memcpy (root_code (pass, t), self->codes + indices[t] * dim, dim * sizeof (float));
  return n_trees;
}

/* The loss of h's answers. With a gradient in the pass, it also sends the error back as far as @self learns.
 */
static EspMean
learn_from_answers (const EspObjective *self, EspPass *pass)
{
  const EspNet *net = pass->net;
  const EspMean loss = net->schema.target->loss (self->examples, pass);

  if (pass->gradient == NULL)
    return loss;
  esp_pass_answer_backward (pass, self->phase == ESP_PHASE_JOINT);
  if (self->phase == ESP_PHASE_JOINT)
    net->family->backward (net->coder, pass);
  return loss;
}

guint
esp_objective_evaluate (const EspObjective *self, EspPass *pass, const guint *indices, guint count,
                        EspTally *tally)
{
  const EspNet *net = pass->net;
  const guint mode = esp_kernels_enter ();
  const gboolean drops =
      net->dropout > 0 && pass->gradient != NULL && self->step_seed != 0 && self->phase != ESP_PHASE_CODER;

  /* The seed is even, and leaves the odd one after it for a second purpose. */
  pass->dropout_seed = drops ? (self->step_seed * 1000003U + indices[0]) << 2 | 2 : 0;

  const guint n_trees = esp_objective_encode (self, pass, indices, count);
  EspMean loss = { 0 };

  if (self->phase == ESP_PHASE_CODER)
    loss = (EspMean){ net->family->reconstruct (net->coder, pass), pass->plan.n_rows };
  if (net->schema.target->has_head)
    {
      esp_objective_answer (pass);
      if (self->phase != ESP_PHASE_CODER)
        loss = learn_from_answers (self, pass);
      for (guint t = 0; t < n_trees; t++)
        net->schema.target->count (self, pass, t, bin_of (self, pass, indices, t), tally);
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

      esp_tally_count (tally, ESP_COUNT_RECOVERED, bin_of (self, pass, indices, t), match.exact);
      if (pass->net->output == NULL)
        esp_tally_count (tally, ESP_COUNT_DISTANCE, bin_of (self, pass, indices, t), match.distance);
    }
  return n_trees;
}
