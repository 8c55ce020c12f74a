/* Whole runs with the default settings: the networks learn, decode, and know when to stop or refuse. */
#include "cases.h"
#include "compare/folds.h"
#include "notation/term.h"
#include "train/predict.h"
#include "train/run.h"

typedef struct
{
  const EspSnapshot *run;
  const EspDataset *dataset;
  guint n_right;
} Marking;

static void
mark_answer (const EspPrediction *prediction, gpointer data)
{
  Marking *self = data;
  const EspTree tree = esp_dataset_get_tree (self->dataset, prediction->index);

  self->n_right += g_str_equal (prediction->text, esp_tree_get_target (&tree, esp_tree_root (&tree)));
}

/* The decoder is given the code and nothing else. */
static void
mark_round_trip (const EspPrediction *prediction, gpointer data)
{
  Marking *self = data;
  g_autoptr (EspDecoding) decoding =
      esp_predict_decode (self->run->problem, self->run->weights, prediction->code, prediction->width, NULL);
  g_autoptr (EspDataset) restored = esp_predict_restore_shape (self->run->problem, decoding);
  const EspTree tree = esp_dataset_get_tree (self->dataset, prediction->index);
  const EspTree decoded = esp_dataset_get_tree (restored, 0);
  g_autofree char *wanted = esp_term_to_string (&tree), *got = esp_term_to_string (&decoded);

  self->n_right += g_str_equal (got, wanted);
}

static double
share_right (const EspSnapshot *run, const EspDataset *dataset, EspPredictionFunc mark)
{
  g_autoptr (EspExamples) examples = esp_problem_bind (run->problem, dataset, NULL);
  Marking marking = { run, dataset };

  esp_predict (run->problem, run->weights, examples, mark == mark_round_trip, mark, &marking, NULL, NULL);
  return (double) marking.n_right / dataset->n_trees;
}

static EspSnapshot *
train_on (const EspDataset *dataset, const char *settings)
{
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, settings);

  g_test_message ("%s", settings);
  return train (problem);
}

static void
test_higher_formulas (void)
{
  static const char *const models[] = { "dim=8", "model=tree-lstm dim=8 epochs=40",
                                        "dim=8 optimizer=rprop epochs=150" };
  g_autoptr (EspDataset) low = generate ("boolean", 1000, 1, 5, 1);
  g_autoptr (EspDataset) high = generate ("boolean", 200, 10, 10, 2);

  for (gsize i = 0; i < G_N_ELEMENTS (models); i++)
    {
      g_autoptr (EspSnapshot) run = train_on (low, models[i]);

      g_assert_cmpfloat (share_right (run, high, mark_answer), >=, 0.97);
    }
}

/* Guessing gets half of these, and a network that has only memorised the short ones does no better. */
static void
test_parity (void)
{
  g_autoptr (EspDataset) short_ones = generate ("parity", 600, 1, 10, 1);
  g_autoptr (EspDataset) longer = generate ("parity", 400, 11, 14, 2);
  double mean = 0;

  for (guint seed = 1; seed <= 3; seed++)
    {
      g_autofree char *settings = g_strdup_printf ("model=recurrent seed=%u", seed);
      g_autoptr (EspSnapshot) run = train_on (short_ones, settings);

      mean += share_right (run, longer, mark_answer) / 3;
    }
  g_assert_cmpfloat (mean, >=, 0.95);
}

/* Each wanted tree is different, and none of the trees in the test has been seen. */
static void
test_tree_targets (void)
{
  g_autoptr (EspDataset) dataset = generate ("mirror", 700, 1, 3, 1);
  g_autoptr (EspSnapshot) run = train_on (dataset, "dim=32 decoder-dim=32 epochs=100 hold-test=100");
  const EspExamples *test = run->problem->sets[ESP_TEST];
  Marking marking = { run, dataset };

  g_assert_cmpuint (esp_names_count (dataset->targets), ==, dataset->n_trees);
  esp_predict (run->problem, run->weights, test, FALSE, mark_answer, &marking, NULL, NULL);
  g_assert_cmpuint (marking.n_right, >=, 95);
}

/* Training works from kept codes, and predicting does not. */
static void
test_head_on_fixed_codes (void)
{
  g_autoptr (EspDataset) seen = generate ("instance", 200, 3, 4, 1);
  g_autoptr (EspSnapshot) run = train_on (seen, "model=hrr dim=128 epochs=20 hold-test=0.1");

  g_assert_cmpfloat (share_right (run, seen, mark_answer), >=, 0.97);
}

static double
share_recovered (const EspDataset *dataset, const char *settings)
{
  g_autoptr (EspSnapshot) run = train_on (dataset, settings);
  const double share = share_right (run, dataset, mark_round_trip);

  g_assert_cmpfloat (esp_snapshot_get_epoch (run, run->epoch)->scores[ESP_TRAIN].figures[ESP_COUNT_RECOVERED],
                     ==, share);
  return share;
}

static void
test_raams_recover (void)
{
  g_autoptr (EspDataset) thirty = generate ("random", 30, 1, 4, 1);
  g_autoptr (EspDataset) ten = generate ("random", 10, 1, 3, 1);

  g_assert_cmpfloat (share_recovered (thirty, "model=lraam dim=24"), ==, 1);
  g_assert_cmpfloat (share_recovered (ten, "model=raam dim=24 epochs=600"), ==, 1);
  g_assert_cmpfloat (share_recovered (ten, "model=lraam dim=16 epochs=600 gradient=full"), ==, 1);
  g_assert_cmpfloat (share_recovered (ten, "model=lraam dim=16 epochs=600 stop=distance"), ==, 1);
  g_assert_cmpfloat (share_recovered (thirty, "model=raam epochs=600 stop=distance gradient=full"), ==, 1);
}

static void
test_fixed_coders_recover (void)
{
  g_autoptr (EspDataset) odd =
      esp_test_read ("f(nil, g(a{0.5}, nil, b), a{-2})\nb\ng(g(g(g(nil, nil, b))))\n");
  g_autoptr (EspDataset) high = generate ("complete", 12, 5, 5, 1);
  g_autoptr (EspDataset) low = generate ("complete", 12, 3, 3, 1);

  g_assert_cmpfloat (share_recovered (odd, "model=tensor"), ==, 1);
  g_assert_cmpfloat (share_recovered (high, "model=tensor"), ==, 1);
  g_assert_cmpfloat (share_recovered (high, "model=hrr dim=4096"), ==, 1);

  /* As printed, two paths share a role; and a short code drowns in noise unless it has chunks. */
  g_assert_cmpfloat (share_recovered (low, "model=hrr dim=4096 binding=printed"), <, 0.3);
  g_assert_cmpfloat (share_recovered (high, "model=hrr dim=256"), <, 0.3);
  g_assert_cmpfloat (share_recovered (high, "model=hrr dim=256 chunk=1"), >, 0.9);
}

static void
test_runaway_decoder (void)
{
  g_autoptr (EspDataset) dataset = generate ("random", 10, 2, 3, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "model=lraam dim=2");
  g_autoptr (EspWeights) weights = esp_weights_new (problem->net->n_weights);

  for (gsize w = 0; w < weights->count; w++)
    weights->values[w] = 1;

  g_autoptr (EspDecoding) decoding = esp_predict_decode (problem, weights, (float[]){ 1, 1 }, 2, NULL);
  g_assert_false (decoding->stopped);
  g_assert_cmpuint (decoding->tree->max_size, ==, esp_decoder_get_budget (decoding->decoder).nodes);
}

static void
test_frozen_codes (void)
{
  g_autoptr (EspDataset) dataset = generate ("boolean", 60, 1, 3, 1);
  g_autoptr (EspProblem) problem = esp_test_problem (dataset, "model=lraam dim=6 epochs=8 head-share=0.5");
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  g_autoptr (EspRun) run = esp_run_new (start, NULL);

  while (esp_run_peek (run)->epoch < 4)
    esp_run_step (run);

  g_autoptr (EspSnapshot) middle = esp_run_snapshot (run, ESP_PAUSED);
  g_autoptr (EspSnapshot) end = esp_run_to_end (middle, NULL, NULL, NULL);
  for (guint i = 0; i < problem->net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (problem->net, i);
      const gsize w = tensor->offset;

      g_assert_cmpint (middle->weights->values[w] != start->weights->values[w], ==,
                       tensor->owner == ESP_OWNER_CODER);
      g_assert_cmpint (end->weights->values[w] != middle->weights->values[w], ==,
                       tensor->owner == ESP_OWNER_HEAD);
    }
}

static void
test_early_stopping (void)
{
  g_autoptr (EspDataset) dataset = generate ("parity", 60, 12, 12, 1);
  g_autoptr (EspSnapshot) run = train_on (dataset, "hold-valid=0.5 patience=5 epochs=5000 anneal=0");
  const double best =
      esp_snapshot_get_epoch (run, run->best_epoch)->scores[ESP_VALID].figures[ESP_COUNT_RIGHT];

  g_assert_cmpint (run->status, ==, ESP_STOPPED_EARLY);
  g_assert_cmpuint (run->epoch, ==, run->best_epoch + 5);
  for (guint epoch = 1; epoch <= run->epoch; epoch++)
    g_assert_cmpfloat (esp_snapshot_get_epoch (run, epoch)->scores[ESP_VALID].figures[ESP_COUNT_RIGHT], <=,
                       best);

  g_autofree char *shorter = g_strdup_printf ("hold-valid=0.5 epochs=%u anneal=0", run->best_epoch);
  g_autoptr (EspSnapshot) until_best = train_on (dataset, shorter);
  assert_same_weights (esp_snapshot_get_final_weights (run), until_best->weights);
}

static void
test_folds (void)
{
  g_autoptr (EspDataset) dataset = generate ("fuzzy", 31, 1, 3, 1);
  g_autoptr (EspSettings) settings = esp_test_settings ("folds=3 epochs=10");
  g_autoptr (EspFolds) folds = esp_folds_run (&(EspData){ .sets = { dataset } }, settings, 3, NULL, NULL);
  double squares = 0;
  guint n_below = 0;

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);
      const double error = fabs (g_ascii_strtod (esp_predictions_get (folds->predictions, t, 0)->text, NULL)
                                 - g_ascii_strtod (esp_tree_get_target (&tree, esp_tree_root (&tree)), NULL));

      squares += error * error;
      n_below += error < esp_predictions_get_median_error (folds->predictions) - 1e-6;
    }
  g_assert_cmpfloat_with_epsilon (esp_predictions_measure (folds->predictions, ESP_COUNT_SQUARES),
                                  sqrt (squares / 31), 1e-6);
  g_assert_cmpuint (n_below, ==, 15);
}

static void
test_highest_chain (void)
{
  g_autoptr (EspDataset) dataset = generate ("parity", 2, ESP_MAX_HEIGHT, ESP_MAX_HEIGHT, 1);
  g_autoptr (EspSnapshot) run = train_on (dataset, "dim=4 epochs=1");

  g_assert_cmpint (run->status, ==, ESP_FINISHED);
  g_assert_true (isfinite (esp_snapshot_get_epoch (run, 1)->scores[ESP_TRAIN].loss));
}

static void
assert_refused (const EspDataset *dataset, const char *pairs, EspError code)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspSettings) settings = esp_test_settings (pairs);

  g_assert_null (esp_problem_new (&(EspData){ .sets = { (EspDataset *) dataset } }, settings, &error));
  g_assert_error (error, ESP_ERROR, (int) code);
}

static void
test_refusals (void)
{
  g_autoptr (EspDataset) high = generate ("boolean", 3, 30, 30, 1);

  assert_refused (high, "model=tensor", ESP_ERROR_LIMIT);
  assert_refused (high, "model=tree-lstm dim=4096", ESP_ERROR_LIMIT);
  assert_refused (high, "dim=4097", ESP_ERROR_USAGE);
  assert_refused (high, "model=recurrent gradient=rtrl hidden=3", ESP_ERROR_USAGE);
  assert_refused (high, "hold-test=3", ESP_ERROR_INPUT);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/learns/higher-formulas", test_higher_formulas);
  g_test_add_func ("/learns/parity", test_parity);
  g_test_add_func ("/learns/tree-targets", test_tree_targets);
  g_test_add_func ("/learns/head-on-fixed-codes", test_head_on_fixed_codes);
  g_test_add_func ("/decodes/raams", test_raams_recover);
  g_test_add_func ("/decodes/fixed-coders", test_fixed_coders_recover);
  g_test_add_func ("/decodes/runaway", test_runaway_decoder);
  g_test_add_func ("/run/frozen-codes", test_frozen_codes);
  g_test_add_func ("/run/early-stopping", test_early_stopping);
  g_test_add_func ("/run/folds", test_folds);
  g_test_add_func ("/run/highest-chain", test_highest_chain);
  g_test_add_func ("/run/refusals", test_refusals);
  return g_test_run ();
}
