/* Solves small problems without guidance, trains a network on their proofs, and lets it guide the search on
 * new problems. The network estimates how many rewrites a term is away from 0. */
#include "lab/applications/search.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "lab/memory.h"
#include "lab/trials.h"
#include "notation/term.h"

#define TRAINING_PAIRS 3
#define TRAINING_LIMIT 20000
#define MAX_PROOF 24
#define TRIES_FOR_A_NEW_PROBLEM 100

const char *const esp_guide_keys[ESP_N_GUIDES] = { "unguided", "smallest_first", "guided" };

/* clang-format off */
static const EspSetting *const settings[] = {
  &(const EspSetting){ "problem", N_("Problem"),
    N_("Which of the new problems is shown, unless a tree is given"), ESP_WHOLE ("1", 1, 1000) },
  &(const EspSetting){ "count", N_("Solved problems"),
    N_("How many solved problems the network is trained on"), ESP_WHOLE ("200", 5, 5000) },
  &(const EspSetting){ "tests", N_("New problems"),
    N_("How many new problems the searches are compared on"), ESP_WHOLE ("40", 1, 1000) },
  &(const EspSetting){ "pairs", N_("Pairs"),
    N_("How many letters, each with its negative, a new problem has; the solved ones have 2 or 3"), ESP_WHOLE ("3", 2, 6) },
  &(const EspSetting){ "limit", N_("Give up after"),
    N_("The most steps that one search may take"), ESP_SELDOM ("20000", 1, 2e5) },
  &(const EspSetting){ "dim", N_("Code size"),
    N_("The code size of the network that is trained"), ESP_SELDOM ("24", 1, 128) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long each network is trained"), ESP_SELDOM ("40", 1, 1e5) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "problem", N_("Problem") }, { "unguided", N_("No guidance") }, { "smallest_first", N_("Smallest term first") },
  { "guided", N_("Network") }, { NULL } };
/* clang-format on */

/* Adds each term of a proof, with the number of rewrites that follow it as its target. @moves: which of its
 * rewrites each term takes, up to a NAN. They may come from a project file, so a wrong one ends the proof. */
static void
add_proof (EspBuilder *builder, EspNames *seen, const char *problem, const double *moves)
{
  g_autoptr (GPtrArray) terms = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (terms, g_strdup (problem));
  for (guint i = 0; i < MAX_PROOF; i++)
    {
      g_autoptr (GArray) rewrites = esp_prover_list_rewrites (terms->pdata[i]);

      if (!(moves[i] >= 0 && moves[i] < rewrites->len))
        break;
      g_ptr_array_add (terms, g_strdup (g_array_index (rewrites, EspRewrite, (guint) moves[i]).term));
    }
  for (guint i = 0; g_str_equal (terms->pdata[terms->len - 1], "0") && i < terms->len; i++)
    {
      g_autofree char *target = g_strdup_printf ("%u", terms->len - 1 - i);

      if (esp_names_find (seen, terms->pdata[i]) != ESP_NONE)
        continue;
      esp_names_add (seen, terms->pdata[i]);
      esp_prover_push (builder, terms->pdata[i]);
      esp_builder_end_tree (builder, target, NULL);
    }
}

static guint
find_rewrite (const GArray *rewrites, const char *term)
{
  guint index = 0;

  while (!g_str_equal (g_array_index (rewrites, EspRewrite, index).term, term))
    index++;
  return index;
}

static void
find_moves (const char *problem, double moves[MAX_PROOF], const EspProgress *progress)
{
  guint n_steps;
  g_auto (GStrv) proof =
      esp_prover_search (&(EspSearch){ .limit = TRAINING_LIMIT, .progress = progress }, problem, &n_steps);

  for (guint i = 0; i < MAX_PROOF; i++)
    moves[i] = NAN;
  for (guint i = 0; proof != NULL && proof[i + 1] != NULL && i < MAX_PROOF; i++)
    {
      g_autoptr (GArray) rewrites = esp_prover_list_rewrites (proof[i]);

      moves[i] = find_rewrite (rewrites, proof[i + 1]);
    }
}

/* Returns: (transfer full): the terms of the shortest proofs of random problems. Adds them to @seen. */
static EspDataset *
solve_examples (const EspBenchInput *input, EspNames *seen, GError **error)
{
  static const char *const ignored[] = {
    "problem", "tree", "tests", "pairs", "limit", "dim", "epochs", NULL
  };
  const gsize count = esp_settings_get_whole (input->settings, "count");
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 0);
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autofree char *key = esp_memory_key_for_settings (input, "proofs", ignored);
  g_autofree double *moves = g_new (double, count *MAX_PROOF);
  const gboolean recalled = esp_memory_recall (input, key, moves, count * MAX_PROOF);

  for (gsize i = 0; i < count; i++)
    {
      g_autofree char *problem = esp_prover_draw (i % 4 == 0 ? TRAINING_PAIRS - 1 : TRAINING_PAIRS, random);

      if (!recalled)
        find_moves (problem, moves + i * MAX_PROOF, input->progress);
      if (!esp_progress_report (input->progress, 0.5 * (double) i / (double) count, error))
        return NULL;
      add_proof (builder, seen, problem, moves + i * MAX_PROOF);
    }
  esp_memory_keep (input, key, moves, count * MAX_PROOF);
  if (esp_builder_peek (builder)->n_trees > 0)
    return esp_builder_finish (builder);
  esp_fail (error, ESP_ERROR_DAMAGED, _ ("the saved result is damaged; run the experiment again"));
  return NULL;
}

static void
rank_by_network (const char *const *terms, guint count, double *scores, gconstpointer network)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint i = 0; i < count; i++)
    {
      esp_prover_push (builder, terms[i]);
      esp_builder_end_tree (builder, NULL, NULL);
    }

  g_autoptr (EspDataset) trees = esp_builder_finish (builder);
  g_autoptr (EspAnswers) answers = esp_trial_ask (network, trees, NULL);
  for (guint i = 0; i < count; i++)
    scores[i] = answers != NULL && isfinite (answers->numbers[i]) ? answers->numbers[i] : MAX_PROOF;
}

/* Runs all three searches. Returns: (transfer full) (nullable): the proof that the guided one found. */
static char **
compare_searches (const char *problem, const EspSnapshot *network, const EspBenchInput *input,
                  double n_steps[ESP_N_GUIDES])
{
  static const EspRankFunc ranks[ESP_N_GUIDES] = { NULL, esp_prover_rank_by_size, rank_by_network };
  char **proof = NULL;

  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    {
      const EspSearch search = { ranks[guide], network, esp_settings_get_whole (input->settings, "limit"),
                                 input->progress };
      guint taken;

      g_strfreev (proof);
      proof = esp_prover_search (&search, problem, &taken);
      n_steps[guide] = proof != NULL ? (double) taken : NAN;
    }
  return proof;
}

/* Returns: (transfer full): problems that occur in no training proof, as long as there are such. */
static GPtrArray *
draw_new_problems (const EspSettings *chosen, EspNames *seen)
{
  g_autoptr (GRand) random = esp_random_new (esp_settings_get_whole (chosen, "seed"), ESP_STREAM_EXAMPLES, 1);
  GPtrArray *problems = g_ptr_array_new_with_free_func (g_free);

  for (guint tries = 0;
       problems->len < esp_settings_get_whole (chosen, "tests") && tries < TRIES_FOR_A_NEW_PROBLEM;)
    {
      g_autofree char *problem = esp_prover_draw (esp_settings_get_whole (chosen, "pairs"), random);

      tries = esp_names_find (seen, problem) != ESP_NONE ? tries + 1 : 0;
      if (tries > 0)
        continue;
      esp_names_add (seen, problem);
      g_ptr_array_add (problems, g_steal_pointer (&problem));
    }
  return problems;
}

static json_t *
describe_steps (double n_steps)
{
  return n_steps >= 0 && n_steps <= G_MAXINT ? json_integer ((json_int_t) n_steps) : json_null ();
}

/* A search that gave up counts with the limit, so the mean of a slow search is too low, never too high. */
static void
report_means (EspOutcome *outcome, const double *n_steps, guint n_problems)
{
  static const char *const keys[ESP_N_GUIDES] = { "unguided_mean", "smallest_first_mean", "guided_mean" };
  const char *const titles[ESP_N_GUIDES] = { _ ("Mean steps, no guidance"), _ ("Mean steps, smallest first"),
                                             _ ("Mean steps, network") };
  const double limit = esp_settings_get_whole (outcome->settings, "limit");
  double means[ESP_N_GUIDES] = { 0 };

  esp_outcome_add_fact (outcome, "problems", _ ("New problems"), json_integer (n_problems));
  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    {
      for (gsize i = 0; i < n_problems; i++)
        means[guide] += fmin (n_steps[i * ESP_N_GUIDES + guide], limit) / n_problems;
      esp_outcome_add_fact (outcome, keys[guide], titles[guide], esp_number_value (means[guide]));
    }
  esp_outcome_add_fact (outcome, "saved", _ ("Share of the steps saved"),
                        esp_number_value (1 - means[ESP_GUIDE_NETWORK] / means[ESP_GUIDE_NONE]));
}

static gboolean
try_new_problems (EspOutcome *outcome, const GPtrArray *problems, const EspSnapshot *network,
                  const EspBenchInput *input, GError **error)
{
  const gsize n_results = (gsize) problems->len * ESP_N_GUIDES;
  g_autofree char *key =
      esp_memory_key_for_settings (input, "searches", (const char *const[]){ "problem", "tree", NULL });
  g_autofree double *n_steps = g_new (double, n_results);
  const gboolean recalled = esp_memory_recall (input, key, n_steps, n_results);

  outcome->columns = columns;
  for (gsize i = 0; i < problems->len; i++)
    {
      g_autofree char *infix = esp_prover_to_infix (problems->pdata[i]);
      double *row = n_steps + i * ESP_N_GUIDES;

      if (!recalled)
        g_strfreev (compare_searches (problems->pdata[i], network, input, row));
      if (!esp_progress_report (input->progress, 0.8 + 0.2 * (double) i / problems->len, error))
        return FALSE;
      esp_outcome_add_row (outcome, "[sooo]", infix, describe_steps (row[0]), describe_steps (row[1]),
                           describe_steps (row[2]));
    }
  esp_memory_keep (input, key, n_steps, n_results);
  report_means (outcome, n_steps, problems->len);
  return TRUE;
}

static gboolean
choose_problem (EspGuidedSearch *self, const GPtrArray *problems, GError **error)
{
  EspSettings *chosen = self->outcome.settings;
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  if (problems->len == 0)
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("all problems of this size are among the solved ones; choose more pairs"));
  esp_prover_push (builder,
                   problems->pdata[MIN (esp_settings_get_whole (chosen, "problem"), problems->len) - 1]);
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree drawn = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  g_autofree char *text = esp_term_to_string (&drawn);
  esp_settings_suggest (chosen, "tree", text);

  g_autoptr (EspDataset) typed = esp_bench_read_tree (chosen, ESP_MAX_TERM_NODES, error);
  if (typed == NULL)
    return FALSE;

  const EspTree tree = esp_dataset_get_tree (typed, 0);
  if ((self->term = esp_prover_read (&tree, error)) == NULL)
    return FALSE;
  return esp_prover_is_zero (self->term)
         || esp_fail (error, ESP_ERROR_INPUT, _ ("this term does not equal 0, so there is no proof"));
}

static void
clear_line (gpointer data)
{
  EspProofLine *line = data;

  g_free (line->term);
  g_array_unref (line->rewrites);
  g_free (line->estimates);
}

static void
prove (EspGuidedSearch *self, const EspSnapshot *network, const EspBenchInput *input)
{
  const char *const titles[ESP_N_GUIDES] = { _ ("Steps, no guidance"), _ ("Steps, smallest first"),
                                             _ ("Steps, network") };
  g_auto (GStrv) proof = compare_searches (self->term, network, input, self->n_steps);
  g_autofree char *infix = esp_prover_to_infix (self->term);

  self->lines = g_array_new (FALSE, FALSE, sizeof (EspProofLine));
  g_array_set_clear_func (self->lines, clear_line);
  for (guint i = 0; proof != NULL && proof[i + 1] != NULL; i++)
    {
      EspProofLine line = { g_strdup (proof[i]), esp_prover_list_rewrites (proof[i]) };
      g_autofree const char **terms = g_new (const char *, line.rewrites->len);

      for (guint r = 0; r < line.rewrites->len; r++)
        terms[r] = g_array_index (line.rewrites, EspRewrite, r).term;
      line.estimates = g_new (double, line.rewrites->len);
      line.taken = find_rewrite (line.rewrites, proof[i + 1]);
      rank_by_network (terms, line.rewrites->len, line.estimates, network);
      g_array_append_val (self->lines, line);
    }
  esp_outcome_add_fact (&self->outcome, "term", _ ("Problem"), json_string (infix));
  esp_outcome_add_fact (&self->outcome, "rewrites", _ ("Rewrites in the proof"),
                        proof != NULL ? json_integer (self->lines->len) : NULL);
  for (EspGuide guide = 0; guide < ESP_N_GUIDES; guide++)
    esp_outcome_add_fact (&self->outcome, esp_guide_keys[guide], titles[guide],
                          describe_steps (self->n_steps[guide]));
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  EspGuidedSearch *self = (EspGuidedSearch *) outcome;
  const guint epochs = esp_settings_get_whole (input->settings, "epochs");
  g_autoptr (EspNames) seen = esp_names_new ();
  g_autoptr (EspDataset) examples = solve_examples (input, seen, error);
  if (examples == NULL)
    return FALSE;

  g_autoptr (GPtrArray) problems = draw_new_problems (input->settings, seen);
  if (!choose_problem (self, problems, error))
    return FALSE;

  g_autoptr (EspSnapshot) network = esp_trial_train (
      &(EspTraining){ examples, input->progress, 0.5, 0.8, .memory = input }, error,
      "model=folding dim=%u target-kind=number optimizer=adam rate=0.01 batch=32 epochs=%u anneal=%u seed=%u",
      esp_settings_get_whole (input->settings, "dim"), epochs, epochs / 3,
      esp_settings_get_whole (input->settings, "seed"));
  if (network == NULL)
    return FALSE;
  prove (self, network, input);
  return try_new_problems (outcome, problems, network, input, error);
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const EspGuidedSearch *self = (const EspGuidedSearch *) outcome;
  json_t *proof = json_array ();

  for (guint i = 0; i < self->lines->len; i++)
    {
      const EspProofLine *line = &g_array_index (self->lines, EspProofLine, i);
      const EspRewrite *taken = &g_array_index (line->rewrites, EspRewrite, line->taken);

      json_array_append_new (proof,
                             json_pack ("{ss ss ss si so}", "term", line->term, "from", taken->rule->from,
                                        "to", taken->rule->to, "place", taken->place, "estimate",
                                        esp_number_value (line->estimates[line->taken])));
    }
  json_object_set_new (object, "proof", proof);
}

static void
clear (EspOutcome *outcome)
{
  EspGuidedSearch *self = (EspGuidedSearch *) outcome;

  g_clear_pointer (&self->lines, g_array_unref);
  g_free (self->term);
}

/* clang-format off */
const EspBench esp_bench_search = {
  .name = "search",
  .title = N_("Theorem proving"),
  .summary = N_("Let a network that has learned from proofs guide the search for new ones"),
  .source = N_("Hammer, “Recurrent networks for structured data”, section 1"),
  .theorem = N_("Both papers name theorem proving as an application, and state no theorem about it. Here "
                "a search rewrites a term of a commutative group until it is 0. A folding network learns "
                "from solved problems how many rewrites are still needed, and the search always goes on "
                "from the term that it rates best. The problems and the method are Espalier’s own."),
  .settings = settings,
  .texts = { { "tree", N_("Tree"), N_("A term of +, -, 0 and the letters a, b and c that equals 0"),
               ESP_TEXT_TREE, NULL, { "problem", "pairs", "seed" } } },
  .size = sizeof (EspGuidedSearch), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
