/* The bench capacity: the fewest neurons with which each model copes with trees that differ only in their
 * leaves, as these lie deeper and deeper. */
#include <glib/gi18n.h>
#include <math.h>

#include "lab/sample.h"
#include "lab/trials.h"

#define MAX_HEIGHT 8

typedef struct
{
  const char *name;
  gboolean decodes;
  guint largest; /* the last code size that is tried; 0 where the model sets its own */
  const char *settings;
} Model;

/* The slowest come first, so that the threads finish together. None has hidden layers in f or g. */
static const Model models[] = {
  { "lraam", TRUE, 256, "optimizer=adam rate=0.01 anneal=0 batch=0 hidden=none decoder-hidden=none" },
  { "folding", FALSE, 256,
    "optimizer=adam rate=0.03 anneal=0 batch=0 hidden=none target-kind=class head-hidden=32" },
  { "hrr", TRUE, 65536, "batch=0" },
  { "tensor", TRUE, 0, "batch=0" },
};

enum
{
  DIM,
  NEURONS,
  N_FIGURES
};

typedef struct
{
  const EspBenchInput *input;
  guint n_seeds, n_heights;
  double *figures; /* [model, height, seed, N_FIGURES]: NAN where no size was enough */
} Search;

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "height", N_("Greatest height"),
    N_("Heights from 2 up to this are tried; each one doubles the nodes"), ESP_WHOLE ("5", 2, MAX_HEIGHT) },
  &(const EspSetting){ "count", N_("Trees"),
    N_("How many different trees of each height must be coded at once"), ESP_WHOLE ("20", 2, 500) },
  &(const EspSetting){ "symbols", N_("Symbols"),
    N_("How many symbols can stand at a leaf; all other nodes are alike"), ESP_WHOLE ("4", 2, 26) },
  &(const EspSetting){ "goal", N_("Goal"),
    N_("The share of the trees that must be told apart (folding), or come back whole (the others)"),
    ESP_REAL ("0.9", 0.1, 1) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long a network may train before the next code size is tried"), ESP_WHOLE ("400", 1, 1e5) },
  &esp_bench_seeds, &esp_bench_seed, &esp_bench_threads,
  NULL };
static const EspColumn columns[] = {
  { "model", N_("Model") }, { "height", N_("Height") }, { "dim", N_("Code size") }, { "dim_sd", N_("±") },
  { "solved", N_("Repeats that met the goal") }, { "neurons", N_("Neurons") }, { "neurons_sd", N_("±") }, { NULL } };
/* clang-format on */

/* 1, 2, 3, 4, 6, 8, 12, 16, ... */
static guint
next_size (guint dim)
{
  const gboolean is_power_of_two = (dim & (dim - 1)) == 0;

  return dim < 2 ? 2 : is_power_of_two ? dim + dim / 2 : dim + dim / 3;
}

static char *
name_tree (const EspTree *tree, guint index, gconstpointer data)
{
  return g_strdup_printf ("t%u", index);
}

/* Complete binary trees with one symbol at all inner nodes, so that nothing near the root tells them apart.
 */
static EspDataset *
draw_trees (const EspSettings *chosen, const Model *model, guint height, guint seed)
{
  g_autoptr (GRand) random = esp_random_new (seed, ESP_STREAM_EXAMPLES, height);
  g_autoptr (GArray) kinds = esp_kinds_new_letters (esp_settings_get_whole (chosen, "symbols"));

  for (guint i = kinds->len; i-- > 0;)
    if (g_array_index (kinds, EspNodeKind, i).places != 0)
      g_array_remove_index (kinds, i);
  esp_kinds_add (kinds, "a", 3);
  return esp_sample (&(EspSampling){ kinds, ESP_GROW_COMPLETE, esp_settings_get_whole (chosen, "count"),
                                     height, height, TRUE, model->decodes ? NULL : name_tree },
                     random);
}

/* The neurons of the part that the theorems count. For folding that is f, with one for each entry of the
 * code. For the others it is g: a score for each symbol, and for each of the two children a code and a stop
 * test. */
static double
count_neurons (const Model *model, const EspNet *net, guint height)
{
  if (!model->decodes)
    return (double) net->dim;
  return esp_names_count (net->schema.input.symbols) + 2 * ((double) esp_net_get_dim (net, height - 1) + 1);
}

/* Each height starts again from the smallest code, so a curve may fall as well as rise. */
static gboolean
find_smallest (guint trial, gpointer data, GError **error)
{
  const Search *self = data;
  const EspSettings *chosen = self->input->settings;
  const Model *model = &models[trial / self->n_seeds / self->n_heights];
  const guint height = 2 + trial / self->n_seeds % self->n_heights;
  const guint seed = esp_settings_get_whole (chosen, "seed") + trial % self->n_seeds;
  g_autoptr (EspDataset) trees = draw_trees (chosen, model, height, seed);
  const EspTraining training = { trees, self->input->progress,
                                 .count = model->decodes ? ESP_COUNT_RECOVERED : ESP_COUNT_RIGHT,
                                 .goal = esp_settings_get_real (chosen, "goal") - 1e-9 };
  double *figures = self->figures + (gsize) trial * N_FIGURES;

  figures[DIM] = figures[NEURONS] = NAN;
  for (guint dim = model->decodes ? 2 : 1; dim <= MAX (model->largest, 2); dim = next_size (dim))
    {
      g_autoptr (EspSnapshot) state =
          esp_trial_train (&training, error, "model=%s dim=%u seed=%u epochs=%u %s", model->name, dim, seed,
                           esp_settings_get_whole (chosen, "epochs"), model->settings);

      if (state == NULL)
        return FALSE;
      if (esp_trial_get_figure (state, training.count) >= training.goal)
        {
          figures[DIM] = (double) state->problem->net->dim;
          figures[NEURONS] = count_neurons (model, state->problem->net, height);
          break;
        }
    }
  return TRUE;
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  const guint n_seeds = esp_settings_get_whole (input->settings, "seeds"),
              n_heights = esp_settings_get_whole (input->settings, "height") - 1;
  const guint n_rows = G_N_ELEMENTS (models) * n_heights;
  const gsize n_figures = (gsize) n_rows * n_seeds * N_FIGURES;
  g_autofree double *figures = g_new (double, n_figures);
  Search search = { input, n_seeds, n_heights, figures };

  if (!esp_trials_run (&(EspTrials){ n_rows * n_seeds, find_smallest, &search, figures, n_figures }, input,
                       error))
    return FALSE;
  esp_outcome_add_fact (outcome, "nodes", _ ("Nodes in the highest trees"),
                        json_integer ((2 << n_heights) - 1));
  esp_outcome_add_fact (outcome, "seeds", _ ("Repeats"), json_integer (n_seeds));
  outcome->columns = columns;
  for (gsize i = 0; i < n_rows; i++)
    {
      const double *repeats = figures + i * n_seeds * N_FIGURES;
      const EspSpread dim = esp_spread (repeats + DIM, n_seeds, N_FIGURES);
      json_t *row = json_pack ("[si]", models[i / n_heights].name, (int) (2 + i % n_heights));

      esp_spread_append (row, dim);
      json_array_append_new (row, json_integer (dim.count));
      esp_spread_append (row, esp_spread (repeats + NEURONS, n_seeds, N_FIGURES));
      json_array_append_new (outcome->rows, row);
    }
  return TRUE;
}

/* clang-format off */
const EspBench esp_bench_capacity = {
  .name = "capacity",
  .title = N_("Capacity"),
  .summary = N_("Measure the neurons that each model needs as trees grow"),
  .source = N_("Hammer, “Recurrent networks for structured data”, Theorems 6 and 8"),
  .theorem = N_("A fixed number of logistic neurons can tell apart any finite set of symbolic trees with "
                "a given fan-out, if the weights and the precision suit the set. Decoding all binary "
                "trees up to a height, with labels 0 and 1, takes exponentially many step, logistic or "
                "piecewise polynomial neurons, whatever the code. This experiment can only illustrate "
                "that: it takes a few trees of each height, and measures what training finds."),
  .heading = N_("Experiments"),
  .is_experiment = TRUE,
  .settings = settings,
  .size = sizeof (EspOutcome), .run = run,
};
/* clang-format on */
