/* Trains networks with small codes, and searches for two opposite inputs that they cannot tell apart. */
#include "lab/experiments/bottleneck.h"

#include <glib/gi18n.h>
#include <lapacke.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/sample.h"
#include "lab/trials.h"

#define TEST_TREES 2000
#define RESTARTS 8
#define NEWTON_STEPS 25
#define NUDGE 2e-3
#define COLLISION_NUMBERS (G_STRUCT_OFFSET (EspCollision, asked) / sizeof (double))

enum
{
  MEAN_ERROR,
  WORST_ERROR,
  CODE_GAP,
  PAIR_ERROR,
  N_FIGURES
};

typedef struct
{
  EspBottleneck *bench;
  const EspBenchInput *input;
  guint n_seeds;
  double *figures; /* [dim, seed, N_FIGURES] */
  double *trail;   /* the search that is shown: its length, and then COLLISION_NUMBERS for each step */
} Sweep;

/* clang-format off */
static const EspChoice leaf_counts[] = { { "4", "4" }, { "8", "8" }, { "16", "16" }, { NULL } };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "leaves", N_("Leaves"),
    N_("How many leaves carry a number; each child of the root must code half of them"), ESP_ONE_OF ("8", leaf_counts) },
  &(const EspSetting){ "max-dim", N_("Largest code size"),
    N_("Code sizes from 1 up to this are tried"), ESP_WHOLE ("6", 1, ESP_MAX_LEAVES) },
  &(const EspSetting){ "dim", N_("Code size shown"),
    N_("The code size at which the two colliding inputs are shown"), ESP_WHOLE ("3", 1, ESP_MAX_LEAVES) },
  &(const EspSetting){ "count", N_("Trees"),
    N_("How many trees each network is trained on"), ESP_WHOLE ("2000", 10, 1e5) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long each network is trained"), ESP_WHOLE ("40", 1, 1e5) },
  &esp_bench_seeds, &esp_bench_seed, &esp_bench_threads,
  NULL };
static const EspColumn columns[] = {
  { "dim", N_("Code size") },
  { "mean_error", N_("Mean error") }, { "mean_error_sd", N_("±") },
  { "worst_error", N_("Worst error") }, { "worst_error_sd", N_("±") },
  { "code_gap", N_("Code gap of the pair") }, { "code_gap_sd", N_("±") },
  { "pair_error", N_("Error on the pair") }, { "pair_error_sd", N_("±") }, { NULL } };
/* clang-format on */

/* Pushes a complete binary tree over @count leaves, which hold @sign times @values. */
static void
push_half (EspBuilder *builder, const double *values, guint count, double sign)
{
  for (guint i = 0; i < count; i++)
    {
      EspLabel label = esp_builder_label (builder, "");

      esp_builder_add_value (builder, &label, sign * values[i], NULL);
      esp_builder_push (builder, label, 0, NULL);
      for (guint done = i + 1; done % 2 == 0; done /= 2)
        esp_builder_push (builder, esp_builder_label (builder, "pair"), 2, NULL);
    }
}

static void
add_question (EspBuilder *builder, const double *values, guint n_leaves, double sign, guint asked)
{
  g_autofree char *root = g_strdup_printf ("leaf%u", asked + 1);

  push_half (builder, values, n_leaves / 2, sign);
  push_half (builder, values + n_leaves / 2, n_leaves / 2, sign);
  esp_builder_push (builder, esp_builder_label (builder, root), 2, NULL);
  esp_builder_end_tree (builder, esp_numeral_exact (sign * values[asked]).text, NULL);
}

static void
draw_leaves (double *values, guint n_leaves, GRand *random)
{
  for (guint i = 0; i < n_leaves; i++)
    values[i] = g_rand_double_range (random, -1, 1);
}

static EspDataset *
make_questions (guint count, guint n_leaves, GRand *random)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  double values[ESP_MAX_LEAVES];

  for (guint t = 0; t < count; t++)
    {
      draw_leaves (values, n_leaves, random);
      add_question (builder, values, n_leaves, 1, t % n_leaves);
    }
  return esp_builder_finish (builder);
}

/* Scales @values onto the surface of the cube from -1 to 1. Returns: the place of the largest. */
static guint
normalise (double *values, guint count)
{
  guint largest = 0;

  for (guint i = 1; i < count; i++)
    largest = fabs (values[i]) > fabs (values[largest]) ? i : largest;

  const double scale = fabs (values[largest]);
  for (guint i = 0; i < count; i++)
    values[i] /= scale;
  return largest;
}

/* Fills the codes and the gap of @at. @slopes: [n_leaves, 2 dim]: how the codes' difference follows each
 * leaf. */
static gboolean
probe (const EspSnapshot *network, guint n_leaves, EspCollision *at, double *slopes, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const gsize width = 2 * network->problem->net->dim;

  for (guint nudged = 0; nudged <= n_leaves; nudged++)
    for (guint tree = 0; tree < 4; tree++)
      {
        EspCollision near = *at;

        if (nudged > 0)
          near.leaves[nudged - 1] += NUDGE;
        push_half (builder, near.leaves + tree % 2 * n_leaves / 2, n_leaves / 2, tree < 2 ? 1 : -1);
        esp_builder_end_tree (builder, NULL, NULL);
      }

  g_autoptr (EspDataset) halves = esp_builder_finish (builder);
  g_autoptr (EspAnswers) answers = esp_trial_ask (network, halves, error);
  if (answers == NULL)
    return FALSE;
  at->gap = 0;
  for (gsize i = 0; i < width; i++)
    {
      const float *codes = answers->codes + i;
      const double difference = (double) codes[0] - codes[width];

      at->codes[0][i] = codes[0];
      at->codes[1][i] = codes[width];
      at->gap = hypot (at->gap, difference);
      for (gsize leaf = 0; leaf < n_leaves; leaf++)
        slopes[leaf * width + i] =
            ((double) codes[(2 * leaf + 2) * width] - codes[(2 * leaf + 3) * width] - difference) / NUDGE;
    }
  return TRUE;
}

/* One damped Gauss-Newton step that brings the two codes closer. The largest leaf is held still, or the
 * search would end at all zeros, which are their own opposite. */
static void
descend (EspCollision *at, guint n_leaves, gsize width, const double *slopes)
{
  double normal[ESP_MAX_LEAVES * ESP_MAX_LEAVES] = { 0 }, step[ESP_MAX_LEAVES] = { 0 };

  for (guint a = 0; a < n_leaves; a++)
    {
      normal[a * n_leaves + a] = 1e-6 + 0.1 * at->gap * at->gap;
      for (gsize i = 0; a != at->asked && i < width; i++)
        {
          step[a] += slopes[a * width + i] * (at->codes[1][i] - at->codes[0][i]);
          for (guint b = 0; b < n_leaves; b++)
            normal[a * n_leaves + b] += b != at->asked ? slopes[a * width + i] * slopes[b * width + i] : 0;
        }
    }
  if (LAPACKE_dposv (LAPACK_COL_MAJOR, 'U', (int) n_leaves, 1, normal, (int) n_leaves, step, (int) n_leaves)
      == 0)
    for (guint a = 0; a < n_leaves; a++)
      at->leaves[a] += step[a];
}

static const EspCollision *
get_last (const GArray *trail)
{
  return &g_array_index (trail, EspCollision, trail->len - 1);
}

/* By Borsuk and Ulam, some opposite inputs share their codes if these have fewer numbers than the leaves.
 * Returns: (transfer full): each EspCollision that improved on those before, from one random start. */
static GArray *
search (const EspSnapshot *network, guint n_leaves, GRand *random, GError **error)
{
  double slopes[ESP_MAX_LEAVES * 2 * ESP_MAX_LEAVES];
  EspCollision at = { 0 };
  g_autoptr (GArray) trail = g_array_new (FALSE, FALSE, sizeof (EspCollision));

  draw_leaves (at.leaves, n_leaves, random);
  for (guint i = 0; i < NEWTON_STEPS; i++)
    {
      at.asked = normalise (at.leaves, n_leaves);
      if (!probe (network, n_leaves, &at, slopes, error))
        return NULL;
      if (i == 0 || at.gap < get_last (trail)->gap)
        g_array_append_val (trail, at);
      descend (&at, n_leaves, 2 * network->problem->net->dim, slopes);
    }
  return g_steal_pointer (&trail);
}

static EspDataset *
make_pair (const EspCollision *collision, guint n_leaves)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  add_question (builder, collision->leaves, n_leaves, 1, collision->asked);
  add_question (builder, collision->leaves, n_leaves, -1, collision->asked);
  return esp_builder_finish (builder);
}

/* Returns: (transfer full): the search that came closest, with the network's answers along it. */
static GArray *
find_collision (const EspSnapshot *network, guint n_leaves, GRand *random, GError **error)
{
  g_autoptr (GArray) best = NULL;

  for (guint i = 0; i < RESTARTS; i++)
    {
      g_autoptr (GArray) trail = search (network, n_leaves, random, error);

      if (trail == NULL)
        return NULL;
      if (best != NULL && !(get_last (trail)->gap < get_last (best)->gap))
        continue;
      g_clear_pointer (&best, g_array_unref);
      best = g_steal_pointer (&trail);
    }
  for (guint i = 0; i < best->len; i++)
    {
      EspCollision *at = &g_array_index (best, EspCollision, i);
      g_autoptr (EspDataset) pair = make_pair (at, n_leaves);
      g_autoptr (EspAnswers) both = esp_trial_ask (network, pair, error);

      if (both == NULL)
        return NULL;
      at->answers[0] = both->numbers[0];
      at->answers[1] = both->numbers[1];
    }
  return g_steal_pointer (&best);
}

static gboolean
try_size (guint trial, gpointer data, GError **error)
{
  const Sweep *self = data;
  const EspSettings *chosen = self->input->settings;
  const guint dim = 1 + trial / self->n_seeds,
              seed = esp_settings_get_whole (chosen, "seed") + trial % self->n_seeds;
  const guint n_leaves = self->bench->n_leaves, epochs = esp_settings_get_whole (chosen, "epochs");
  g_autoptr (GRand) random = esp_random_new (seed, ESP_STREAM_EXAMPLES, 0);
  g_autoptr (EspDataset) test = make_questions (TEST_TREES, n_leaves, random);
  g_autoptr (EspDataset) train = make_questions (esp_settings_get_whole (chosen, "count"), n_leaves, random);
  g_autoptr (EspSnapshot) network =
      esp_trial_train (&(EspTraining){ train, self->input->progress }, error,
                       "model=folding dim=%u hidden=48 head-hidden=none target-kind=number optimizer=adam "
                       "rate=0.01 batch=32 epochs=%u anneal=%u seed=%u",
                       dim, epochs, epochs / 3, seed);
  g_autoptr (EspAnswers) answers = network != NULL ? esp_trial_ask (network, test, error) : NULL;
  double *figures = self->figures + (gsize) trial * N_FIGURES;
  g_autoptr (GArray) trail = answers != NULL ? find_collision (network, n_leaves, random, error) : NULL;

  if (trail == NULL)
    return FALSE;
  for (guint t = 0; t < TEST_TREES; t++)
    {
      figures[MEAN_ERROR] += fabs (answers->errors[t]) / TEST_TREES;
      figures[WORST_ERROR] = MAX (figures[WORST_ERROR], fabs (answers->errors[t]));
    }

  const EspCollision *collision = get_last (trail);
  const double wanted = collision->leaves[collision->asked];
  figures[CODE_GAP] = collision->gap;
  figures[PAIR_ERROR] = MAX (fabs (collision->answers[0] - wanted), fabs (collision->answers[1] + wanted));
  if (dim == self->bench->dim && trial % self->n_seeds == 0)
    {
      self->trail[0] = trail->len;
      for (guint i = 0; i < trail->len; i++)
        memcpy (self->trail + 1 + i * COLLISION_NUMBERS, &g_array_index (trail, EspCollision, i),
                COLLISION_NUMBERS * sizeof (double));
    }
  return TRUE;
}

/* The numbers may come from a project file, so they are checked. */
static gboolean
read_trail (EspBottleneck *self, const double *numbers, GError **error)
{
  gboolean sound = numbers[0] >= 1 && numbers[0] <= NEWTON_STEPS;

  self->trail = g_array_new (FALSE, FALSE, sizeof (EspCollision));
  for (guint i = 0; sound && i < (guint) numbers[0]; i++)
    {
      EspCollision at;

      memcpy (&at, numbers + 1 + i * COLLISION_NUMBERS, COLLISION_NUMBERS * sizeof (double));
      at.asked = normalise (at.leaves, self->n_leaves);
      for (guint leaf = 0; leaf < self->n_leaves; leaf++)
        sound &= isfinite (at.leaves[leaf]) != 0;
      g_array_append_val (self->trail, at);
    }
  if (!sound)
    return esp_fail (error, ESP_ERROR_DAMAGED, _ ("the saved result is damaged; run the experiment again"));
  self->collision = *get_last (self->trail);
  self->pair = make_pair (&self->collision, self->n_leaves);
  return TRUE;
}

static void
report (EspBottleneck *self, const Sweep *sweep, guint max_dim)
{
  EspOutcome *outcome = &self->outcome;
  const EspCollision *collision = &self->collision;

  esp_outcome_add_fact (outcome, "needed_dim", _ ("Code size that could hold all leaves"),
                        json_integer (self->n_leaves / 2));
  esp_outcome_add_fact (outcome, "dim", _ ("Code size of the pair"), json_integer (self->dim));
  esp_outcome_add_fact (outcome, "code_gap", _ ("Distance of its codes"), esp_number_value (collision->gap));
  esp_outcome_add_fact (outcome, "leaf", _ ("Leaf that is asked for"), json_integer (collision->asked + 1));
  esp_outcome_add_fact (outcome, "wanted", _ ("Its number in the first tree"),
                        esp_number_value (collision->leaves[collision->asked]));
  esp_outcome_add_fact (outcome, "first_answer", _ ("Answer for the first tree"),
                        esp_number_value (collision->answers[0]));
  esp_outcome_add_fact (outcome, "second_answer", _ ("Answer for its opposite"),
                        esp_number_value (collision->answers[1]));

  outcome->columns = columns;
  for (gsize i = 0; i < max_dim; i++)
    {
      json_t *row = json_pack ("[i]", (int) i + 1);

      for (guint figure = 0; figure < N_FIGURES; figure++)
        esp_spread_append (row, esp_spread (sweep->figures + i * sweep->n_seeds * N_FIGURES + figure,
                                            sweep->n_seeds, N_FIGURES));
      json_array_append_new (outcome->rows, row);
    }
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspBottleneck *self = (EspBottleneck *) outcome;
  const guint n_seeds = esp_settings_get_whole (input->settings, "seeds"),
              max_dim = esp_settings_get_whole (input->settings, "max-dim");
  const gsize n_figures = (gsize) max_dim * n_seeds * N_FIGURES;
  const gsize n_results = n_figures + 1 + NEWTON_STEPS * COLLISION_NUMBERS;
  g_autofree double *results = g_new0 (double, n_results);
  Sweep sweep = { self, input, n_seeds, results, results + n_figures };

  self->n_leaves = esp_settings_get_whole (input->settings, "leaves");
  self->dim = MIN (esp_settings_get_whole (input->settings, "dim"), max_dim);
  if (!esp_trials_run (&(EspTrials){ max_dim * n_seeds, try_size, &sweep, results, n_results }, input, error)
      || !read_trail (self, sweep.trail, error))
    return FALSE;
  report (self, &sweep, max_dim);
  return TRUE;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspBottleneck *self = (const EspBottleneck *) outcome;
  json_t *pair = json_array ();

  for (guint input = 0; input < 2; input++)
    {
      const EspTree tree = esp_dataset_get_tree (self->pair, input);
      g_autofree char *term = esp_subtree_to_term (&tree, esp_tree_root (&tree));
      json_t *codes = json_array ();

      for (guint i = 0; i < 2 * self->dim; i++)
        json_array_append_new (codes, esp_number_value (self->collision.codes[input][i]));
      json_array_append_new (pair, json_pack ("{ss so}", "tree", term, "child_codes", codes));
    }
  json_object_set_new (object, "pair", pair);
}

static void
clear (EspOutcome *outcome)
{
  EspBottleneck *self = (EspBottleneck *) outcome;

  g_clear_pointer (&self->pair, esp_dataset_unref);
  g_clear_pointer (&self->trail, g_array_unref);
}

/* clang-format off */
const EspBench esp_bench_bottleneck = {
  .name = "bottleneck",
  .title = N_("The bottleneck"),
  .summary = N_("Measure mean and worst error against code size, and find two inputs with one code"),
  .source = N_("Hammer, “Approximation capabilities of folding networks”, Theorem 4"),
  .theorem = N_("If f is continuous and the leaves hold more real numbers than the root’s children pass "
                "up, then two opposite inputs get the same codes, by the theorem of Borsuk and Ulam. So "
                "for some continuous functions of labels that fill an interval, a small worst error needs "
                "a code that grows exponentially with the height, if the trees branch. On most inputs the "
                "error may still be small."),
  .is_experiment = TRUE,
  .settings = settings,
  .size = sizeof (EspBottleneck), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
