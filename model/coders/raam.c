/* Recursive auto-associative memories: a folding network's f, and a g that learns to undo it. Sperduti's
 * LRAAM has a label on every node. The family "raam" is the same network on trees whose inner labels have
 * moved to a first leaf; pollack.c has the original RAAM, whose leaves do not pass through f. */
#include <glib/gi18n.h>

#include "coders/diagrams.h"
#include "coders/folding.h"
#include "net/layer-settings.h"
#include "net/neural-decoder.h"

/* The code of nil is fixed. It is small enough for g's tanh to reach, and far from the codes of an untrained
 * f. */
#define NIL_LEVEL 0.8f

typedef struct
{
  EspFolding f;
  EspNeuralDecoder g;
  gboolean truncated;
} Raam;

static gboolean
stops_by_distance (const EspSettings *settings, const EspDataset *data)
{
  return esp_settings_is (settings, "stop", "distance");
}

static const EspSetting gradient_setting = {
  "gradient",
  N_ ("Gradient"),
  N_ ("Truncated: each node learns to give back its own inputs. Full: the gradient goes through the whole "
      "unfolded decoder"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "truncated",
  .choices = (const EspChoice[]){ { "truncated", N_ ("Truncated") }, { "full", N_ ("Full") }, { NULL } }
};

static const EspSetting stop_setting = {
  "stop",
  N_ ("Stop test"),
  N_ ("How g knows that a place is empty: a learned flag, or the code’s distance from that of nil"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "flag",
  .choices =
      (const EspChoice[]){ { "flag", N_ ("Presence flag") }, { "distance", N_ ("Distance") }, { NULL } }
};

static const EspSetting threshold_setting = {
  "threshold",
  N_ ("Threshold"),
  N_ ("A code counts as nil if it is this close to the code of nil, as a root mean square"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_REAL,
  "0.4",
  0,
  2,
  .applies = stops_by_distance
};

static const EspSetting *const settings_list[] = {
  &esp_setting_dim,   &esp_setting_hidden, &esp_setting_decoder_hidden, &gradient_setting, &stop_setting,
  &threshold_setting, &esp_setting_embed,  &esp_setting_head_share,     &esp_setting_loss, NULL
};

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  Raam *self = net->coder;

  esp_folding_declare (&self->f, net, settings, FALSE);
  esp_neural_decoder_declare (&self->g, net, settings, &net->schema.input, self->f.dim, ESP_OWNER_CODER);
  if (stops_by_distance (settings, NULL))
    esp_neural_decoder_stop_by_distance (&self->g, self->f.context,
                                         (float) esp_settings_get_real (settings, "threshold"));
  self->truncated = esp_settings_is (settings, "gradient", "truncated");
  net->decoder = self->g.decoder;
  return TRUE;
}

static void
initialise (const EspNet *net, float *weights, GRand *random, const EspExamples *train)
{
  const Raam *self = net->coder;

  for (gsize i = 0; self->g.nil != ESP_NO_WEIGHT && i < self->f.dim; i++)
    weights[self->f.context + i] = i % 2 == 0 ? NIL_LEVEL : -NIL_LEVEL;
}

static void
copy_roots (const EspPlan *plan, EspRows to, EspRows from)
{
  esp_rows_zero (to, plan->n_rows);
  for (guint t = 0; t < plan->n_trees; t++)
    esp_add (esp_row (to, plan->roots[t]), esp_row (from, plan->roots[t]), 1, to.stride);
}

static double
reconstruct (gconstpointer coder, EspPass *pass)
{
  const Raam *self = coder;
  const EspPlan *plan = &pass->plan;
  const guint codes = esp_folding_get_codes (&self->f), inputs = self->g.stack.input;

  if (self->truncated)
    {
      const double loss = esp_neural_decoder_one_step (&self->g, pass, plan, esp_pass_outputs (pass, codes));

      if (pass->gradient == NULL)
        return loss;
      esp_add (esp_rows_zero (esp_pass_deltas (pass, codes), plan->n_rows).data,
               esp_pass_deltas (pass, inputs).data, 1, (gsize) plan->n_rows * self->f.dim);
      esp_folding_backward_one_step (&self->f, pass);
      return loss;
    }

  copy_roots (plan, esp_pass_outputs (pass, inputs), esp_pass_outputs (pass, codes));

  const double loss = esp_neural_decoder_unfold (&self->g, pass, plan);
  if (pass->gradient == NULL)
    return loss;
  copy_roots (plan, esp_pass_deltas (pass, codes), esp_pass_deltas (pass, inputs));
  esp_folding_backward (&self->f, pass);
  return loss;
}

static void
suggest (EspSettings *settings, const EspDataset *data)
{
  esp_settings_suggest (settings, "dim", "32");
  esp_settings_suggest (settings, "head-hidden", data->tree_targets ? "none" : "32");
}

static EspReshape
reshape (const EspDataset *data)
{
  return esp_dataset_has_inner_labels (data) ? ESP_RESHAPE_LOWER : ESP_RESHAPE_NONE;
}

#define BOTH_RAAMS                                                                                           \
  .cell_name = "f", .python_encoder = "label folding_step folding", .python_decoder = "split_neural",        \
  .learning = ESP_LEARNS_TO_DECODE, .decodes = TRUE, .settings = settings_list, .size = sizeof (Raam),       \
  .build = build, .diagram = esp_diagram_of_hourglass, .encode = esp_folding_encode,                         \
  .reconstruct = reconstruct, .suggest = suggest, .initialise = initialise

const EspFamily esp_family_raam = {
  .name = "raam",
  .title = N_ ("RAAM"),
  .summary = N_ ("f packs subtrees into one code, and g learns to unpack it. Only leaves carry labels."),
  .reshapes = TRUE,
  .reshape = reshape,
  BOTH_RAAMS,
};

const EspFamily esp_family_lraam = {
  .name = "lraam",
  .title = N_ ("LRAAM"),
  .summary = N_ ("f packs a label and subtrees into one code, and g learns to unpack it."),
  BOTH_RAAMS,
};
