/* The bench capacity: the smallest code with which each model copes with complete binary trees of a height.
 */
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

/* The slowest come first, so that the threads finish together. */
static const Model models[] = {
  { "lraam", TRUE, 256, "optimizer=adam rate=0.01 anneal=0 batch=0" },
  { "folding", FALSE, 256, "optimizer=adam rate=0.03 anneal=0 batch=0 target-kind=class head-hidden=32" },
  { "hrr", TRUE, 65536, "batch=0" },
  { "tensor", TRUE, 0, "batch=0" },
};

typedef struct
{
  const EspBenchInput *input;
  guint n_seeds, n_heights;
  double *dims; /* [model, seed, height]: NAN where no size was enough */
} Search;

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "height", N_("Greatest height"),
    N_("Heights from 2 up to this are tried; each one doubles the nodes"), ESP_WHOLE ("5", 2, MAX_HEIGHT) },
  &(const EspSetting){ "count", N_("Trees"),
    N_("How many different trees of each height must be coded at once"), ESP_WHOLE ("20", 2, 500) },
  &(const EspSetting){ "symbols", N_("Symbols"),
    N_("How many symbols can stand at a node"), ESP_WHOLE ("4", 2, 26) },
  &(const EspSetting){ "goal", N_("Goal"),
    N_("The share of the trees that must be told apart (folding), or come back whole (the others)"),
    ESP_REAL ("0.9", 0.1, 1) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long a network may train before the next code size is tried"), ESP_WHOLE ("400", 1, 1e5) },
  &esp_bench_seeds, &esp_bench_seed, &esp_bench_threads,
  NULL };
static const EspColumn columns[] = {
  { "model", N_("Model") }, { "height", N_("Height") }, { "dim", N_("Code size") }, { "dim_sd", N_("±") },
  { "solved", N_("Repeats that met the goal") }, { NULL } };
/* clang-format on */

/* 1, 2, 3, 4, 6, 8, 12, 16, ... */
static guint
next_size (guint dim)
{
  return dim < 2 ? 2 : (dim & (dim - 1)) == 0 ? dim + dim / 2 : dim + dim / 3;
}

static char *
name_tree (const EspTree *tree, guint index, gconstpointer data)
{
  return g_strdup_printf ("t%u", index);
}

/* Sets @found to the code size if @dim is enough. */
static gboolean
try_size (const Search *self, const Model *model, const EspDataset *trees, guint dim, guint seed,
          double *found, GError **error)
{
  const EspSettings *chosen = self->input->settings;
  const EspTraining training = { trees, self->input->progress,
                                 .count = model->decodes ? ESP_COUNT_RECOVERED : ESP_COUNT_RIGHT,
                                 .goal = esp_settings_get_real (chosen, "goal") - 1e-9 };
  g_autoptr (EspSnapshot) state =
      esp_trial_train (&training, error, "model=%s dim=%u seed=%u epochs=%u %s", model->name, dim, seed,
                       esp_settings_get_whole (chosen, "epochs"), model->settings);

  if (state != NULL && esp_trial_get_figure (state, training.count) >= training.goal)
    *found = (double) state->problem->net->dim;
  return state != NULL;
}

/* A size that failed at one height is not tried at the next. */
static gboolean
climb (guint trial, gpointer data, GError **error)
{
  const Search *self = data;
  const EspSettings *chosen = self->input->settings;
  const Model *model = &models[trial / self->n_seeds];
  const guint seed = esp_settings_get_whole (chosen, "seed") + trial % self->n_seeds;
  g_autoptr (GArray) kinds = esp_kinds_new_letters (esp_settings_get_whole (chosen, "symbols"));
  guint dim = model->decodes ? 2 : 1;

  for (guint i = 0; i < self->n_heights; i++)
    {
      g_autoptr (GRand) random = esp_random_new (seed, ESP_STREAM_EXAMPLES, i);
      g_autoptr (EspDataset) trees =
          esp_sample (&(EspSampling){ kinds, ESP_GROW_COMPLETE, esp_settings_get_whole (chosen, "count"),
                                      2 + i, 2 + i, TRUE, model->decodes ? NULL : name_tree },
                      random);
      double *found = &self->dims[trial * self->n_heights + i];

      *found = NAN;
      for (; dim <= MAX (model->largest, 2); dim = next_size (dim))
        {
          if (!try_size (self, model, trees, dim, seed, found, error))
            return FALSE;
          if (!isnan (*found))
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
  g_autofree double *dims = g_new (double, G_N_ELEMENTS (models) * n_seeds * n_heights);
  Search search = { input, n_seeds, n_heights, dims };

  if (!esp_trials_run (input, G_N_ELEMENTS (models) * n_seeds, climb, &search, error))
    return FALSE;
  esp_outcome_add_fact (outcome, "nodes", _ ("Nodes in the highest trees"),
                        json_integer ((2 << n_heights) - 1));
  esp_outcome_add_fact (outcome, "seeds", _ ("Repeats"), json_integer (n_seeds));
  outcome->columns = columns;
  for (gsize m = 0; m < G_N_ELEMENTS (models); m++)
    for (guint i = 0; i < n_heights; i++)
      {
        const EspSpread spread = esp_spread (dims + m * n_seeds * n_heights + i, n_seeds, n_heights);

        esp_outcome_add_row (outcome, "[siooi]", models[m].name, 2 + i, esp_number_value (spread.mean),
                             esp_number_value (spread.deviation), spread.count);
      }
  return TRUE;
}

/* clang-format off */
const EspBench esp_bench_capacity = {
  .name = "capacity",
  .title = N_("Capacity"),
  .summary = N_("Measure the code size that each model needs as trees grow"),
  .source = N_("Survey, Theorems 6 and 8"),
  .theorem = N_("To tell trees apart, a network of fixed size will do at any height. To get them back from their "
                "codes, it must grow with the height, however the code is made."),
  .is_experiment = TRUE,
  .settings = settings,
  .size = sizeof (EspOutcome), .run = run,
};
/* clang-format on */
