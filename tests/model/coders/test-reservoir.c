/* The reservoir: its f shrinks differences and never changes, and its h learns real data in one step. */
#include "cases.h"
#include "inspect/trace.h"
#include "train/run.h"
#include "trees.h"

static double
distance_at_root (const EspProblem *problem, const EspWeights *weights, guint height)
{
  g_autofree char *first = esp_test_nest ("not(", "0", ")", height),
                  *second = esp_test_nest ("not(", "1", ")", height);
  g_autoptr (EspDataset) one = esp_test_read (first), other = esp_test_read (second);
  g_autoptr (EspTrace) a = esp_trace_new (problem, weights, one, NULL),
                       b = esp_trace_new (problem, weights, other, NULL);
  const guint root = esp_tree_root (&a->tree), bank = problem->net->child_bank;
  double squares = 0;

  for (gsize i = 0; i < problem->net->dim; i++)
    squares +=
        pow (esp_trace_get_bank (a, root, bank).values[i] - esp_trace_get_bank (b, root, bank).values[i], 2);
  return sqrt (squares);
}

static void
test_contracts (void)
{
  g_autoptr (EspDataset) formulas = generate ("boolean", 50, 1, 4, 1);
  g_autoptr (EspProblem) problem =
      esp_test_problem (formulas, "model=reservoir dim=30 contraction=0.7 children=sum");
  g_autoptr (EspSnapshot) run = train (problem);
  g_autoptr (EspWeights) start = esp_problem_draw_weights (problem);
  const gsize bytes_of_f = problem->net->head.layers[0].matrix.offset * sizeof (float);

  g_assert_cmpuint (run->epoch, ==, 1);
  g_assert_cmpmem (run->weights->values, bytes_of_f, start->values, bytes_of_f);
  for (guint height = 2; height < 6; height++)
    {
      const double factor =
          distance_at_root (problem, start, height + 1) / distance_at_root (problem, start, height);

      g_assert_cmpfloat (factor, >, 0.1);
      g_assert_cmpfloat (factor, <=, 0.7);
    }
}

static void
test_inex (void)
{
  g_autofree char *train_path = esp_test_shared ("data/inex/train.tsv"),
                  *test_path = esp_test_shared ("data/inex/test.tsv");
  g_autofree char *train_text = NULL, *test_text = NULL;

  if (train_path == NULL || test_path == NULL)
    return;
  g_assert_true (g_file_get_contents (train_path, &train_text, NULL, NULL)
                 && g_file_get_contents (test_path, &test_text, NULL, NULL));

  g_auto (EspData) data = { { esp_test_read (train_text), NULL, esp_test_read (test_text) } };
  g_autoptr (EspSettings) settings = esp_test_settings ("model=reservoir dim=500");
  g_autoptr (EspProblem) problem = esp_problem_new (&data, settings, NULL);
  g_autoptr (EspSnapshot) run = train (problem);
  g_assert_cmpfloat (esp_snapshot_get_epoch (run, 1)->scores[ESP_TEST].figures[ESP_COUNT_RIGHT], >=, 0.82);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/reservoir/contracts", test_contracts);
  g_test_add_func ("/reservoir/inex", test_inex);
  return g_test_run ();
}
