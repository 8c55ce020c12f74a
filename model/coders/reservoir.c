/* A tree echo state network (Gallicchio and Micheli 2013). f is the f of a folding network, but its weights
 * are drawn at random and never trained:
 *
 *   state = tanh (the label's row + W * the children's states)
 *   code  = the mean of the states in the subtree, or the root's state alone
 *
 * W is scaled so that it shrinks every vector, and so a node's influence fades on its way up. h is one layer,
 * found by ridge regression. Comparing it with a folding network shows how much is gained by training f. */
#include <glib/gi18n.h>

#include "coders/diagrams.h"
#include "coders/folding.h"
#include "net/layer-settings.h"
#include "net/trace-values.h"

/* With more children than this, weights for each place would be many, and most of them rarely used. */
#define MAX_PLACES 4

#define POWER_STEPS 40
#define LABEL_SPREAD 1.0f

typedef struct
{
  EspFolding f;
  float contraction;
  gboolean averages;
  guint means; /* a buffer */
} Reservoir;

static const EspSetting readout_setting = {
  "readout",
  N_ ("h reads"),
  N_ ("Whether a tree’s code is the mean of the states at all its nodes, or the state at its root"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "mean",
  .choices = (const EspChoice[]){ { "mean", N_ ("The mean") }, { "root", N_ ("The root") }, { NULL } }
};

static const EspSetting contraction_setting = {
  "contraction",
  N_ ("Contraction"),
  N_ ("A change in a child’s state changes its parent’s state by at most this factor"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_REAL,
  "0.9",
  0,
  1
};

static const EspSetting ridge_setting = {
  "ridge",
  N_ ("Ridge penalty"),
  N_ ("How strongly the weights of h are kept small; 0 chooses it from the training trees"),
  ESP_GROUP_TRAINING,
  ESP_SETTING_AUTOMATIC,
  ESP_SETTING_REAL,
  "0",
  0,
  1e6
};

static void
add_mean (Reservoir *self, EspNet *net)
{
  EspBank *state = &g_array_index (net->banks, EspBank, net->code_bank);

  g_free (state->name);
  state->name = g_strdup (_ ("state"));
  self->means = esp_net_add_buffer (net, (EspBuffer){ net->dim });
  net->child_bank = net->code_bank;
  net->code_bank =
      esp_net_add_bank (net, _ ("mean state"),
                        (EspBank){ .tier = state->tier + 1,
                                   .operation = { "∑", { { ESP_FROM_BANK, net->child_bank, 1 } } },
                                   .buffer = self->means,
                                   .width = net->dim,
                                   .activation = ESP_IDENTITY });
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  Reservoir *self = net->coder;

  if (net->schema.target->has_trees)
    return esp_fail (
        error, ESP_ERROR_USAGE,
        _ ("a reservoir answers with a class or a number; for trees as targets, choose another model"));
  if (esp_names_count (net->schema.classes) > ESP_MAX_DIM)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u classes, which is the limit"),
                     ESP_MAX_DIM);

  esp_folding_declare (&self->f, net, settings, FALSE);
  for (guint i = 0; i < net->tensors->len; i++)
    g_array_index (net->tensors, EspTensor, i).owner = ESP_OWNER_NOBODY;
  g_array_index (net->tensors, EspTensor, net->table).spread = LABEL_SPREAD;
  net->shares_rows = TRUE;
  self->contraction = (float) esp_settings_get_real (settings, "contraction");
  self->averages = esp_settings_is (settings, "readout", "mean");
  if (self->averages)
    add_mean (self, net);
  return TRUE;
}

/* The most that @matrix stretches any vector, by power iteration. */
static float
measure_stretch (const EspMatrix *matrix, const float *weights, GRand *random)
{
  g_autofree float *input = g_new (float, matrix->n_in);
  g_autofree float *output = g_new (float, matrix->n_out);
  const EspRows inputs = { input, matrix->n_in }, outputs = { output, matrix->n_out };

  for (guint i = 0; i < matrix->n_in; i++)
    input[i] = (float) g_rand_double_range (random, -1, 1);
  for (guint step = 0; step < POWER_STEPS; step++)
    {
      const float length = sqrtf (esp_dot (input, input, matrix->n_in));

      for (guint i = 0; i < matrix->n_in; i++)
        input[i] /= length;
      esp_matrix_forward (matrix, weights, inputs, esp_rows_zero (outputs, 1), 1);
      esp_matrix_backward (matrix, weights, outputs, esp_rows_zero (inputs, 1), 1);
    }
  return sqrtf (esp_dot (output, output, matrix->n_out));
}

static void
initialise (const EspNet *net, float *weights, GRand *random, const EspExamples *train)
{
  const Reservoir *self = net->coder;
  const EspMatrix *join = &self->f.join;
  const float factor = self->contraction / measure_stretch (join, weights, random);

  for (gsize i = 0; i < (gsize) join->n_out * join->n_in; i++)
    weights[join->offset + i] *= factor;
}

/* A node's mean comes from its own state and its children's means, each weighted by its number of nodes. */
static void
encode (gconstpointer coder, EspPass *pass)
{
  const Reservoir *self = coder;
  const EspPlan *plan = &pass->plan;
  guint *sizes = pass->scratch;

  esp_folding_encode (coder, pass);
  for (guint row = 0; self->averages && row < plan->n_rows; row++)
    {
      const EspEdge *first = plan->edges + plan->first_edges[row],
                    *end = plan->edges + plan->first_edges[row + 1];
      const EspRows means = esp_pass_outputs (pass, self->means);
      float *mean = esp_rows_zero (esp_rows_from (means, row, 0), 1).data;

      sizes[row] = 1;
      for (const EspEdge *edge = first; edge < end; edge++)
        sizes[row] += sizes[edge->child];
      esp_add (mean, esp_pass_get_row (pass, esp_folding_get_codes (&self->f), row), 1 / (float) sizes[row],
               means.stride);
      for (const EspEdge *edge = first; edge < end; edge++)
        esp_add (mean, esp_row (means, edge->child), (float) sizes[edge->child] / (float) sizes[row],
                 means.stride);
    }
}

static void
explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit, GArray *addends)
{
  const EspTree *tree = &trace->tree;
  const guint state = trace->net->child_bank;
  const float share = 1 / (float) tree->nodes[node].size;

  if (bank != trace->net->code_bank)
    {
      esp_folding_explain (coder, trace, node, bank, unit, addends);
      return;
    }
  g_array_append_vals (addends,
                       &(EspAddend){ share, esp_trace_get_bank (trace, node, state).values[unit],
                                     ESP_NO_WEIGHT, ESP_FROM_BANK, state, unit },
                       1);
  for (guint child = esp_tree_last_child (tree, node); child != ESP_NONE;
       child = esp_tree_previous_sibling (tree, child))
    {
      const EspAddend addend = { share * (float) tree->nodes[child].size,
                                 esp_trace_get_bank (trace, child, bank).values[unit],
                                 ESP_NO_WEIGHT,
                                 ESP_FROM_CHILD,
                                 tree->nodes[child].slot,
                                 unit,
                                 _ ("a child’s mean state") };

      g_array_insert_val (addends, 1, addend);
    }
}

static void
suggest (EspSettings *settings, const EspDataset *data)
{
  esp_settings_suggest (settings, "dim", data->n_trees < 1000 ? "64" : "256");
  esp_settings_suggest (settings, "children", data->fan_out > MAX_PLACES ? "sum" : "positional");

  /* In a series the latest values matter most, and those are at the root. */
  esp_settings_suggest (settings, "readout", data->times.is_series ? "root" : "mean");
  esp_settings_set (settings, "head-hidden", "none");
  esp_settings_set (settings, "epochs", "1");
}

const EspFamily esp_family_reservoir = {
  .name = "reservoir",
  .title = N_ ("Reservoir"),
  .summary = N_ ("f is random and never trained. Only h learns, in a single step."),
  .cell_name = "f",
  .python_encoder = "label folding_step reservoir",
  .learning = ESP_LEARNS_HEAD_AT_ONCE,
  .settings = (const EspSetting *const[]){ &esp_setting_dim, &esp_setting_children, &readout_setting,
                                           &contraction_setting, &ridge_setting, NULL },
  .size = sizeof (Reservoir),
  .build = build,
  .encode = encode,
  .diagram = esp_diagram_of_layers,
  .suggest = suggest,
  .takes_any_fan_out = esp_settings_sum_children,
  .initialise = initialise,
  .explain = explain,
};
