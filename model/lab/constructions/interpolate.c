/* Constructs a network that fits given trees, and trains another one on the same trees. */
#include "lab/constructions/interpolate.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "lab/automaton.h"
#include "lab/circuits/digit-net.h"
#include "lab/circuits/numbering.h"
#include "lab/trials.h"
#include "train/catalogue.h"

#define MAX_TREES 3000
#define MAX_NODES 200000

/* At the codes on either side, a step is within exp(-STEEPNESS) of 0 and of 1. */
#define STEEPNESS 50

enum
{
  SEEN,
  UNSEEN,
  N_PARTS
};

/* The trees that are fitted, or those that are not. */
typedef struct
{
  EspDataset *trees; /* (nullable) */
  EspReals *codes;   /* the first output of f */
  double *targets, *built;
  EspAnswers *trained; /* (nullable) */
} Part;

typedef struct
{
  EspOutcome outcome;
  Part parts[N_PARTS];
  EspNames *classes; /* (nullable): a class stands as its place here */
  EspNumbering *numbering;
  EspDigitNet *f;
  EspCircuit *h;
  GPtrArray *knots; /* mpfr_ptr: the distinct codes of the fitted trees, rising */
} Interpolation;

static gboolean
without_data (const EspSettings *chosen, const EspDataset *data)
{
  return data == NULL;
}

static gboolean
with_data (const EspSettings *chosen, const EspDataset *data)
{
  return data != NULL;
}

/* clang-format off */
static const EspChoice examples[] = {
  { "boolean", N_("Boolean formulas") }, { "random", N_("Random targets") }, { NULL } };
static const EspSetting *const settings[] = {
  &(const EspSetting){ "example", N_("Example"),
    N_("The trees to fit, unless data is given: formulas with their values, or random trees with random numbers"),
    ESP_ONE_OF ("boolean", examples), .applies = without_data },
  &(const EspSetting){ "count", N_("Trees"),
    N_("How many trees of the example are fitted; the same number again are kept unseen"),
    ESP_WHOLE ("200", 1, MAX_TREES), .applies = without_data },
  &(const EspSetting){ "hold-out", N_("Unseen share"),
    N_("The share of the data that is not fitted, so that both networks can be tried on it"),
    ESP_REAL ("0", 0, 0.9), .applies = with_data },
  &(const EspSetting){ "dim", N_("Code size"),
    N_("The code size of the trained network; the constructed one always has 2"), ESP_WHOLE ("8", 1, 256) },
  &(const EspSetting){ "epochs", N_("Epochs"),
    N_("How long the other network is trained; 0 leaves it out"), ESP_WHOLE ("200", 0, 1e5) },
  &esp_bench_seed,
  NULL };
static const EspColumn columns[] = {
  { "set", N_("Set") }, { "tree", N_("Tree") }, { "rank", N_("Rank of code") }, { "target", N_("Target") },
  { "constructed", N_("Constructed") }, { "trained", N_("Trained") }, { NULL } };
/* clang-format on */

static char *
draw_target (const EspTree *tree, guint index, gconstpointer random)
{
  return g_strdup (esp_numeral_exact (esp_random_between ((GRand *) random, 0, 999999) / 1e6).text);
}

static EspDataset *
make_example (const EspSettings *chosen, GRand *random)
{
  g_autoptr (EspAutomaton) boolean = esp_automaton_parse ("", esp_boolean_rules, NULL);
  const gboolean formulas = esp_settings_is (chosen, "example", "boolean");
  g_autoptr (GArray) kinds = formulas ? esp_automaton_get_kinds (boolean) : esp_kinds_new_letters (3);

  return esp_sample (&(EspSampling){ kinds, ESP_GROW_RANDOM, 2 * esp_settings_get_whole (chosen, "count"), 1,
                                     5, TRUE, formulas ? esp_automaton_label : draw_target,
                                     formulas ? (gconstpointer) boolean : random },
                     random);
}

static gboolean
check_trees (const EspDataset *trees, GError **error)
{
  if (trees->n_trees > MAX_TREES || trees->nodes->len > MAX_NODES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("this bench takes at most %u trees, with %u nodes in all"),
                     MAX_TREES, MAX_NODES);
  for (guint t = 0; t < trees->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (trees, t);

      if (trees->tree_targets || esp_tree_get_target (&tree, esp_tree_root (&tree)) == NULL)
        return esp_fail (error, ESP_ERROR_INPUT, _ ("tree %u needs a class or a number as its target"),
                         t + 1);
    }
  return TRUE;
}

/* Holds out a random @share. The rest keeps its order. */
static void
split (Interpolation *self, const EspDataset *all, double share, GRand *random)
{
  g_autoptr (EspBuilder) seen = esp_builder_new ();
  g_autoptr (EspBuilder) unseen = esp_builder_new ();
  guint to_hold = (guint) (share * all->n_trees);

  for (guint t = 0; t < all->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (all, t);
      const gboolean held = esp_random_between (random, 1, all->n_trees - t) <= to_hold;

      esp_builder_add_subtree (held ? unseen : seen, &tree, esp_tree_root (&tree),
                               esp_tree_get_target (&tree, esp_tree_root (&tree)));
      to_hold -= held;
    }
  self->parts[SEEN].trees = esp_builder_finish (seen);
  self->parts[UNSEEN].trees = esp_builder_peek (unseen)->n_trees > 0 ? esp_builder_finish (unseen) : NULL;
}

static gboolean
choose_trees (Interpolation *self, const EspBenchInput *input, GError **error)
{
  g_autoptr (GRand) random =
      esp_random_new (esp_settings_get_whole (input->settings, "seed"), ESP_STREAM_EXAMPLES, 0);
  g_autoptr (EspDataset) all =
      input->data != NULL ? esp_dataset_ref (input->data) : make_example (input->settings, random);

  if (input->data == NULL && input->test != NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--test needs --data"));
  if ((input->data != NULL && !check_trees (all, error))
      || (input->test != NULL && !check_trees (input->test, error)))
    return FALSE;
  split (self, all,
         input->data == NULL   ? 0.5
         : input->test != NULL ? 0
                               : esp_settings_get_real (input->settings, "hold-out"),
         random);
  if (input->test != NULL)
    self->parts[UNSEEN].trees = esp_dataset_ref (input->test);

  g_autoptr (EspSettings) none = esp_settings_new ();
  g_autoptr (EspSettings) suggested = esp_catalogue_resolve (none, all, NULL);
  if (esp_settings_is (suggested, "target-kind", "class")
      || (input->test != NULL && !esp_dataset_has_numeric_targets (input->test)))
    self->classes = esp_names_new ();
  return TRUE;
}

static gboolean
encode_part (const Interpolation *self, Part *part, EspProgress *progress, double from, GError **error)
{
  const guint count = part->trees->n_trees;

  part->codes = esp_reals_new (count, self->f->f->bits);
  part->targets = g_new (double, count);
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (part->trees, t);
      const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));
      g_autofree double *labels = esp_numbering_apply (self->numbering, &tree);
      g_autoptr (EspReals) codes = esp_digit_net_encode (self->f, &tree, labels, progress, NULL);

      if (!esp_progress_report (progress, from + 0.25 * t / count, error))
        return FALSE;
      mpfr_set (part->codes->at[t], codes->at[2 * (gsize) esp_tree_root (&tree)], MPFR_RNDN);
      part->targets[t] =
          self->classes != NULL ? esp_names_add (self->classes, target) : g_ascii_strtod (target, NULL);
    }
  return TRUE;
}

static gboolean
encode (Interpolation *self, EspProgress *progress, GError **error)
{
  const EspDataset *seen = self->parts[SEEN].trees, *unseen = self->parts[UNSEEN].trees;
  const guint fan_out = esp_bench_get_fan_out (
      self->outcome.settings, MAX (seen->fan_out, unseen != NULL ? unseen->fan_out : 0), error);
  if (fan_out == 0 || (self->numbering = esp_numbering_new (seen, ESP_LABELS_SYMBOLS, 0, error)) == NULL)
    return FALSE;

  const guint n_digits = self->numbering->n_digits;
  const guint bits =
      esp_digit_net_bits_for (((gsize) seen->max_size * fan_out + 1) * n_digits, fan_out, n_digits);
  if (bits > ESP_MAX_BITS)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("a tree of %u nodes needs %u bits, and the limit is %u"),
                     seen->max_size, bits, ESP_MAX_BITS);
  self->f = esp_digit_net_new (fan_out, n_digits, MAX (bits, 128), 0);
  return encode_part (self, &self->parts[SEEN], progress, 0, error)
         && (unseen == NULL || encode_part (self, &self->parts[UNSEEN], progress, 0.25, error));
}

static int
compare_codes (gconstpointer a, gconstpointer b)
{
  return mpfr_cmp (*(const mpfr_ptr *) a, *(const mpfr_ptr *) b);
}

/* Keeps one of each code. Returns: (transfer full): their targets. Equal trees with different targets get the
 * first class, or the mean. */
static double *
find_knots (Interpolation *self, guint *n_conflicts)
{
  const Part *seen = &self->parts[SEEN];
  double *levels = g_new (double, seen->codes->count);
  g_autoptr (GPtrArray) sorted = g_ptr_array_new ();

  for (gsize t = 0; t < seen->codes->count; t++)
    g_ptr_array_add (sorted, seen->codes->at[t]);
  g_ptr_array_sort (sorted, compare_codes);

  self->knots = g_ptr_array_new ();
  for (guint i = 0, n_equal = 0; i < sorted->len; i++)
    {
      const double target = seen->targets[(mpfr_ptr) sorted->pdata[i] - seen->codes->at[0]];

      if (i == 0 || !mpfr_equal_p (sorted->pdata[i - 1], sorted->pdata[i]))
        {
          levels[self->knots->len] = target;
          g_ptr_array_add (self->knots, sorted->pdata[i]);
          n_equal = 0;
        }

      double *level = &levels[self->knots->len - 1];
      *n_conflicts += *level != target;
      *level += self->classes == NULL ? (target - *level) / ++n_equal : 0;
    }
  return levels;
}

static void
build_head (Interpolation *self, const double *levels)
{
  g_autoptr (EspReals) numbers = esp_reals_new (2, self->f->f->bits);
  mpfr_ptr weight = numbers->at[0], bias = numbers->at[1];

  self->h = esp_circuit_new (1, self->f->f->bits);
  esp_circuit_add (self->h, ESP_UNIT_INPUT, NULL);
  for (guint i = 1; i < self->knots->len; i++)
    {
      mpfr_sub (weight, self->knots->pdata[i], self->knots->pdata[i - 1], MPFR_RNDN);
      mpfr_ui_div (weight, 2UL * STEEPNESS, weight, MPFR_RNDN);
      mpfr_mul (bias, weight, self->knots->pdata[i], MPFR_RNDN);
      mpfr_ui_sub (bias, STEEPNESS, bias, MPFR_RNDN);
      esp_circuit_add (self->h, ESP_UNIT_LOGISTIC, NULL);
      esp_circuit_link_exact (self->h, ESP_BIAS, bias);
      esp_circuit_link_exact (self->h, 0, weight);
    }
  esp_circuit_add (self->h, ESP_UNIT_LINEAR, NULL);
  esp_circuit_link (self->h, ESP_BIAS, levels[0]);
  for (guint i = 1; i < self->knots->len; i++)
    {
      mpfr_set_d (weight, levels[i], MPFR_RNDN);
      mpfr_sub_d (weight, weight, levels[i - 1], MPFR_RNDN);
      esp_circuit_link_exact (self->h, i, weight);
    }
}

static gboolean
answer_part (const Interpolation *self, Part *part, const EspSnapshot *trained, EspProgress *progress,
             double from, GError **error)
{
  g_autoptr (EspReals) activity = esp_reals_new (self->h->units->len, self->h->bits);

  part->built = g_new (double, part->trees->n_trees);
  for (guint t = 0; t < part->trees->n_trees; t++)
    {
      if (!esp_progress_report (progress, from + 0.1 * t / part->trees->n_trees, error))
        return FALSE;
      mpfr_set (activity->at[0], part->codes->at[t], MPFR_RNDN);
      esp_circuit_run_exact (self->h, activity);
      part->built[t] = mpfr_get_d (activity->at[esp_circuit_first_output (self->h)], MPFR_RNDN);
    }
  return trained == NULL || (part->trained = esp_trial_ask (trained, part->trees, error)) != NULL;
}

/* The fitted codes have the ranks 1, 2, 3 and so on. Any other code gets a fraction between its neighbours.
 */
static double
find_rank (const Interpolation *self, mpfr_srcptr code)
{
  g_autoptr (EspReals) lengths = esp_reals_new (2, self->h->bits);
  guint above = 0;

  while (above < self->knots->len && mpfr_cmp (self->knots->pdata[above], code) <= 0)
    above++;
  if (above == 0 || above == self->knots->len)
    return above == 0 ? 0.5 : above + 0.5 * !mpfr_equal_p (self->knots->pdata[above - 1], code);
  mpfr_sub (lengths->at[0], code, self->knots->pdata[above - 1], MPFR_RNDN);
  mpfr_sub (lengths->at[1], self->knots->pdata[above], self->knots->pdata[above - 1], MPFR_RNDN);
  mpfr_div (lengths->at[0], lengths->at[0], lengths->at[1], MPFR_RNDN);
  return above + mpfr_get_d (lengths->at[0], MPFR_RNDN);
}

static double
get_trained (const Interpolation *self, const Part *part, guint t)
{
  if (part->trained == NULL)
    return NAN;
  return self->classes != NULL ? esp_names_find (self->classes, g_ptr_array_index (part->trained->texts, t))
                               : part->trained->numbers[t];
}

/* The share of wrong classes, or the root mean square. */
static json_t *
measure (const Interpolation *self, const Part *part, gboolean trained)
{
  double sum = 0;

  if (part->trees == NULL || (trained && part->trained == NULL))
    return NULL;
  for (guint t = 0; t < part->trees->n_trees; t++)
    {
      const double difference = (trained ? get_trained (self, part, t) : part->built[t]) - part->targets[t];

      sum += self->classes != NULL ? fabs (difference) >= 0.5 : difference * difference;
    }
  sum /= part->trees->n_trees;
  return esp_number_value (self->classes != NULL ? sum : sqrt (sum));
}

static void
report (Interpolation *self, guint n_conflicts)
{
  EspOutcome *outcome = &self->outcome;
  const Part *seen = &self->parts[SEEN], *unseen = &self->parts[UNSEEN];
  const guint n_steps = esp_numbering_count_steps (self->numbering);
  double worst = 0;

  outcome->columns = columns;
  for (const Part *part = seen; part <= unseen && part->trees != NULL; part++)
    for (guint t = 0; t < part->trees->n_trees; t++)
      {
        const EspTree tree = esp_dataset_get_tree (part->trees, t);
        g_autofree char *term = esp_subtree_to_term (&tree, esp_tree_root (&tree));

        esp_outcome_add_row (outcome, "[ssffoo]", part == seen ? N_ ("fitted") : N_ ("unseen"), term,
                             find_rank (self, part->codes->at[t]), part->targets[t],
                             esp_number_value (part->built[t]),
                             esp_number_value (get_trained (self, part, t)));
        worst = part == seen ? MAX (worst, fabs (part->built[t] - part->targets[t])) : worst;
      }
  esp_outcome_add_fact (outcome, "fitted", _ ("Fitted trees"), json_integer (seen->trees->n_trees));
  esp_outcome_add_fact (outcome, "conflicts", _ ("Repeated with another target"), json_integer (n_conflicts));
  esp_outcome_add_fact (outcome, "max_error", _ ("Largest error on them"), esp_number_value (worst));
  esp_outcome_add_fact (outcome, "encoder_neurons", _ ("Neurons in f"),
                        json_integer (esp_circuit_count_neurons (self->f->f) + n_steps));
  esp_outcome_add_fact (outcome, "step_neurons", _ ("Of these, for intervals"), json_integer (n_steps));
  esp_outcome_add_fact (outcome, "head_neurons", _ ("Neurons in h"),
                        json_integer (esp_circuit_count_neurons (self->h)));
  esp_outcome_add_fact (outcome, "bits", _ ("Bits of precision"), json_integer (self->h->bits));
  esp_outcome_add_fact (outcome, "unseen", _ ("Unseen trees"),
                        json_integer (unseen->trees != NULL ? unseen->trees->n_trees : 0));
  esp_outcome_add_fact (outcome, "measure", _ ("Errors below are"),
                        json_string (self->classes != NULL ? N_ ("share wrong") : N_ ("rmse")));
  esp_outcome_add_fact (outcome, "constructed_fitted_error", _ ("Constructed, fitted trees"),
                        measure (self, seen, FALSE));
  esp_outcome_add_fact (outcome, "constructed_unseen_error", _ ("Constructed, unseen trees"),
                        measure (self, unseen, FALSE));
  esp_outcome_add_fact (outcome, "trained_fitted_error", _ ("Trained, fitted trees"),
                        measure (self, seen, TRUE));
  esp_outcome_add_fact (outcome, "trained_unseen_error", _ ("Trained, unseen trees"),
                        measure (self, unseen, TRUE));
}

static gboolean
run (EspOutcome *outcome, const EspBenchInput *input, GError **error)
{
  Interpolation *self = (Interpolation *) outcome;
  const guint epochs = esp_settings_get_whole (input->settings, "epochs");
  g_autoptr (EspSnapshot) trained = NULL;
  guint n_conflicts = 0;

  if (!choose_trees (self, input, error) || !encode (self, input->progress, error))
    return FALSE;

  g_autofree double *levels = find_knots (self, &n_conflicts);
  build_head (self, levels);
  if (epochs > 0 && esp_names_count (self->parts[SEEN].trees->targets) > 1
      && (trained = esp_trial_train (
              &(EspTraining){ self->parts[SEEN].trees, input->progress, 0.5, 0.8, .memory = input }, error,
              "model=folding target-kind=%s targets=root dim=%u epochs=%u seed=%u",
              self->classes != NULL ? "class" : "number", esp_settings_get_whole (input->settings, "dim"),
              epochs, esp_settings_get_whole (input->settings, "seed")))
             == NULL)
    return FALSE;
  for (guint i = 0; i < N_PARTS && self->parts[i].trees != NULL; i++)
    if (!answer_part (self, &self->parts[i], trained, input->progress, 0.8 + 0.1 * i, error))
      return FALSE;
  report (self, n_conflicts);
  return TRUE;
}

const EspNames *
esp_interpolation_get_classes (const EspOutcome *outcome)
{
  return ((const Interpolation *) outcome)->classes;
}

static void
describe (const EspOutcome *outcome, json_t *object)
{
  const Interpolation *self = (const Interpolation *) outcome;

  json_object_set_new (object, "classes",
                       self->classes != NULL ? esp_names_value (self->classes) : json_null ());
  json_object_set_new (object, "symbol_names", esp_names_value (self->numbering->symbols));
  json_object_set_new (object, "intervals",
                       self->numbering->steps != NULL ? esp_circuit_describe (self->numbering->steps)
                                                      : json_null ());
  esp_digit_net_describe (self->f, object);
  json_object_set_new (object, "head", esp_circuit_describe (self->h));
}

static void
clear (EspOutcome *outcome)
{
  Interpolation *self = (Interpolation *) outcome;

  for (Part *part = self->parts; part < self->parts + N_PARTS; part++)
    {
      g_clear_pointer (&part->trees, esp_dataset_unref);
      g_clear_pointer (&part->codes, esp_reals_free);
      g_clear_pointer (&part->trained, esp_answers_free);
      g_free (part->targets);
      g_free (part->built);
    }
  g_clear_pointer (&self->classes, esp_names_free);
  g_clear_pointer (&self->numbering, esp_numbering_free);
  g_clear_pointer (&self->f, esp_digit_net_free);
  g_clear_pointer (&self->h, esp_circuit_free);
  g_clear_pointer (&self->knots, g_ptr_array_unref);
}

/* clang-format off */
const EspBench esp_bench_interpolate = {
  .name = "interpolate",
  .title = N_("Construct, don’t train"),
  .summary = N_("Build a network of code size 2 that fits a finite set of trees, beside a trained one"),
  .source = N_("Hammer, “Recurrent networks for structured data”, Theorem 7"),
  .theorem = N_("For any p different trees with fan-out k and any targets, there is a network with a code "
                "of size 2 that fits them all to any accuracy. Neurons of the order of p + k suffice if "
                "the labels are symbols, and of the order of p² if they are real; fewer may do. Nothing "
                "follows for any other tree."),
  .settings = settings,
  .takes = ESP_TAKES_DATA | ESP_TAKES_TEST,
  .size = sizeof (Interpolation), .run = run, .describe = describe, .clear = clear,
};
/* clang-format on */
