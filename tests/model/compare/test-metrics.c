/* The metrics against scikit-learn, and the baselines against answers that can be worked out by hand.
 *
 * The expected metrics are from scikit-learn 1.2.1, on the rows that have a target: accuracy_score, f1_score
 * with average="macro", roc_auc_score with multi_class="ovr", roc_curve, the root of mean_squared_error,
 * mean_absolute_error and r2_score. */
#include <string.h>

#include "compare/search.h"
#include "compare/verdict.h"
#include "support.h"
#include "tasks/task.h"
#include "train/run.h"

#define assert_near(value, expected) g_assert_cmpfloat_with_epsilon (value, expected, 1e-9)

static void
test_two_classes (void)
{
  const double wanted[] = { 0, 1, 1, 0, NAN, 1, 0, 0, 1, 0, NAN, 0 };
  const float scores[] = { 0.125f, 0.75f, 0.5f, 0.5f, 0.875f, 0.25f, 0.25f, 0.75f, 0.875f, 0.125f, 0, 0.25f };
  const EspRocPoint expected[] = { { 0, 0 },          { 0, 0.25 },    { 1.0 / 6, 0.5 },
                                   { 2.0 / 6, 0.75 }, { 4.0 / 6, 1 }, { 1, 1 } };
  g_autoptr (EspAnswerList) answers = esp_answer_list_new (2);
  float rates[ESP_ROC_STEPS + 1];

  for (gsize i = 0; i < G_N_ELEMENTS (wanted); i++)
    esp_answer_list_add_class (answers, wanted[i], (const float[]){ 1 - scores[i], scores[i] });

  const EspMetrics metrics = esp_answer_list_measure (answers);
  g_assert_cmpuint (metrics.count, ==, 10);
  assert_near (metrics.values[ESP_METRIC_ACCURACY], 0.7);
  assert_near (metrics.values[ESP_METRIC_F1], 0.670329670330);
  assert_near (metrics.values[ESP_METRIC_AUC], 0.791666666667);
  g_assert_true (isnan (metrics.values[ESP_METRIC_RMSE]));

  g_autoptr (GArray) curve = esp_answer_list_trace_roc (answers, 1);
  g_assert_cmpmem (curve->data, curve->len * sizeof (EspRocPoint), expected, sizeof expected);
  g_assert_true (esp_answer_list_sample_roc (answers, rates));
  g_assert_cmpfloat (rates[0], ==, 0.25f);
  g_assert_cmpfloat_with_epsilon (rates[50], 0.875, 1e-6);
}

/* The third class is never the answer, and one row has a tie for the first place. */
static void
test_three_classes (void)
{
  const double wanted[] = { 0, 1, 2, 2, 1, 0, NAN, 2, 1, 0 };
  const float eighths[][3] = { { 4, 2, 2 }, { 2, 4, 2 }, { 2, 4, 2 }, { 3, 3, 2 }, { 4, 3, 1 },
                               { 6, 1, 1 }, { 0, 0, 8 }, { 1, 4, 3 }, { 2, 4, 2 }, { 2, 4, 2 } };
  g_autoptr (EspAnswerList) answers = esp_answer_list_new (3);

  for (gsize i = 0; i < G_N_ELEMENTS (wanted); i++)
    esp_answer_list_add_class (answers, wanted[i], eighths[i]);

  const EspMetrics metrics = esp_answer_list_measure (answers);
  assert_near (metrics.values[ESP_METRIC_ACCURACY], 0.444444444444);
  assert_near (metrics.values[ESP_METRIC_F1], 0.357142857143);
  assert_near (metrics.values[ESP_METRIC_AUC], 0.731481481481);
}

static void
test_numbers (void)
{
  const EspAnswerPair pairs[] = { { 1.5, 1 }, { -2, -1 }, { NAN, 7 }, { 0.25, 0.25 },
                                  { 4, 5.5 }, { 4, 3 },   { 10, 8 } };
  g_autoptr (EspAnswerList) answers = esp_answer_list_new (0);

  for (gsize i = 0; i < G_N_ELEMENTS (pairs); i++)
    esp_answer_list_add_number (answers, pairs[i].wanted, pairs[i].given);

  const EspMetrics metrics = esp_answer_list_measure (answers);
  assert_near (metrics.values[ESP_METRIC_RMSE], 1.190238071424);
  assert_near (metrics.values[ESP_METRIC_MAE], 1.0);
  assert_near (metrics.values[ESP_METRIC_R2], 0.900934806362);
}

static EspSnapshot *
train (const EspDataset *trees, const char *settings, EspReport **report)
{
  g_autoptr (EspProblem) problem = esp_test_problem (trees, settings);
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  EspSnapshot *end = esp_run_to_end (start, NULL, NULL, NULL);

  *report = esp_report_new (problem);
  g_assert_true (esp_report_add_network (*report, esp_snapshot_get_final_weights (end), NULL));
  g_assert_true (esp_report_add_baselines (*report, NULL, NULL));
  return end;
}

/* The target is 2 for each a and -3 for each b. The last tree is held out, and would shift the mean. */
static void
test_baselines_see_only_training_trees (void)
{
  g_autoptr (GString) table = g_string_new ("tree\ttarget\n");
  g_autoptr (EspReport) report = NULL;
  double sum = 0;

  for (int i = 0; i < 64; i++)
    {
      double target = 0.5;

      g_string_append (table, "f(c");
      for (int bit = 0; bit < 6; bit++)
        {
          g_string_append (table, i >> bit & 1 ? (bit % 2 == 0 ? ", a" : ", b") : ", c");
          target += i >> bit & 1 ? (bit % 2 == 0 ? 2 : -3) : 0;
        }
      g_string_append_printf (table, ")\t%g\n", target);
      sum += target;
    }
  g_string_append (table, "f(a, a, a, a, a, a, a)\t14.5\n");

  g_autoptr (EspDataset) trees = esp_test_read (table->str);
  g_autoptr (EspSnapshot) run = train (trees, "epochs=1 hold-test=1 split=order target-kind=number", &report);
  assert_near (esp_report_get (report, ESP_TEST, ESP_BY_CONSTANT, ESP_METRIC_MAE), 14.5 - sum / 64);
  g_assert_cmpfloat (esp_report_get (report, ESP_TEST, ESP_BY_COUNTS, ESP_METRIC_MAE), <, 0.02);
  g_assert_cmpfloat (esp_report_get (report, ESP_TRAIN, ESP_BY_RESERVOIR, ESP_METRIC_R2), >, 0.9);

  g_auto (EspRunVerdict) verdict = esp_verdict_on_run (run, report);
  g_assert_true (verdict.is_warning);
  g_assert_nonnull (strstr (verdict.finding, "no better than"));
  g_assert_nonnull (verdict.advice);
}

static EspDataset *
generate (const char *name, guint count, guint min_height, guint max_height)
{
  const EspTask *task = esp_task_find (name, NULL);
  EspRequest request = task->defaults;

  request.count = count;
  request.min_height = min_height;
  request.max_height = max_height;
  return esp_task_generate (task, &request, NULL);
}

static void
test_report_agrees_with_training (void)
{
  g_autoptr (EspDataset) trees = generate ("boolean", 500, 1, 4);
  g_autoptr (EspReport) report = NULL;
  g_autoptr (EspSnapshot) run = train (trees, "model=folding epochs=80 hold-valid=0.3", &report);
  g_auto (EspRunVerdict) verdict = esp_verdict_on_run (run, report);

  assert_near (esp_report_get (report, ESP_VALID, ESP_BY_NETWORK, ESP_METRIC_ACCURACY),
               esp_snapshot_get_epoch (run, run->best_epoch)->scores[ESP_VALID].figures[ESP_COUNT_RIGHT]);
  g_assert_false (verdict.is_warning);
  g_assert_nonnull (strstr (verdict.finding, "beats even the best baseline"));
}

static void
test_all_nodes (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("(1 (0 a) (0 b))\n(1 (0 a) (1 c))\n(0 (0 b) (0 a))\n");
  g_autoptr (EspReport) report = NULL;
  g_autoptr (EspSnapshot) run = train (trees, "epochs=1", &report);
  const EspEvaluation *scores = &report->sets[ESP_TRAIN];

  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    g_assert_cmpuint (esp_assessment_get (scores->by[predictor], 0, ESP_AT_ALL_NODES).count, ==, 9);
  assert_near (esp_assessment_get (scores->by[ESP_BY_CONSTANT], 0, ESP_AT_ROOTS).values[ESP_METRIC_ACCURACY],
               2.0 / 3);
  assert_near (
      esp_assessment_get (scores->by[ESP_BY_CONSTANT], 0, ESP_AT_ALL_NODES).values[ESP_METRIC_ACCURACY],
      6.0 / 9);
}

static void
test_overfull_code (void)
{
  g_autoptr (EspDataset) trees = generate ("complete", 20, 5, 5);
  g_autoptr (EspReport) report = NULL;
  g_autoptr (EspSnapshot) run = train (trees, "model=hrr dim=16", &report);
  g_auto (EspRunVerdict) verdict = esp_verdict_on_run (run, report);

  g_assert_nonnull (
      strstr (verdict.finding, "With 31 nodes on average, they are too large for a code of size 16"));
}

/* Returns: (transfer full): each run's code size, rate and score, and a star for each new best. */
static char *
search (const EspData *data)
{
  g_autoptr (EspSettings) chosen = esp_test_settings ("epochs=3 dim=2");
  g_autoptr (EspSearch) running = esp_search_new (data, chosen, 7, NULL);
  GString *course = g_string_new (NULL);
  double record = -1;
  guint count = 0;

  while (!esp_search_is_over (running))
    {
      g_autoptr (EspTrial) trial = esp_search_poll (running);

      if (trial == NULL)
        {
          g_usleep (1000);
          continue;
        }
      g_assert_cmpuint (trial->run->problem->sets[ESP_VALID]->count, ==, 20);
      g_assert_cmpint (trial->is_best, ==, trial->score > record);
      record = MAX (record, trial->score);
      g_string_append_printf (course, "%s %s %g%s\n", esp_settings_get (trial->run->settings, "dim"),
                              esp_settings_get (trial->run->settings, "rate"), trial->score,
                              trial->is_best ? " *" : "");
      count++;
    }
  g_assert_cmpuint (count, ==, 7);
  return g_string_free (course, FALSE);
}

static void
test_search_ignores_the_test_set (void)
{
  g_autoptr (EspDataset) trees = generate ("boolean", 100, 1, 3),
                         right = esp_test_read ("not(true)\tfalse\nfalse\tfalse\n"),
                         wrong = esp_test_read ("not(true)\ttrue\nfalse\ttrue\n");
  g_autofree char *first = search (&(EspData){ .sets = { trees, NULL, right } }),
                  *second = search (&(EspData){ .sets = { trees, NULL, wrong } });

  g_assert_cmpstr (first, ==, second);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/metrics/two-classes", test_two_classes);
  g_test_add_func ("/metrics/three-classes", test_three_classes);
  g_test_add_func ("/metrics/numbers", test_numbers);
  g_test_add_func ("/baselines/see-only-training-trees", test_baselines_see_only_training_trees);
  g_test_add_func ("/baselines/all-nodes", test_all_nodes);
  g_test_add_func ("/report/agrees-with-training", test_report_agrees_with_training);
  g_test_add_func ("/report/overfull-code", test_overfull_code);
  g_test_add_func ("/search/ignores-the-test-set", test_search_ignores_the_test_set);
  return g_test_run ();
}
