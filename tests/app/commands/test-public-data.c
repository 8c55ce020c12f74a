/* With no flag but the files, the defaults reach their expected scores on public data. Skipped without that
 * data. */
#include "support.h"

#define N_SEEDS 5

/* Returns: the member @name in the last line that `train --json` prints. */
static double
train_and_read (const char *arguments, const char *name)
{
  g_autofree char *line =
      esp_test_shell ("$ESPALIER train %s --json -o p.espalier 2>/dev/null | tail -n 1", arguments);
  g_autofree char *key = g_strdup_printf ("\"%s\":", name);

  g_test_message ("%s", line);
  g_assert_nonnull (strstr (line, key));
  return g_ascii_strtod (strstr (line, key) + strlen (key), NULL);
}

/* A linear model on counts of symbols has an RMSE above 1 here. One run can score anything from 0.55 to
 * 0.68, depending even on how its sums are rounded, so the mean of several counts. */
static void
test_solubility (void)
{
  g_autofree char *path = esp_test_shared ("data/chemistry/delaney-processed.csv");

  if (path == NULL)
    return;

  double sum = 0;
  for (guint seed = 1; seed <= N_SEEDS; seed++)
    {
      g_autofree char *arguments =
          g_strdup_printf ("'%s' --target-column 9 --hold-test 0.2 --seed %u", path, seed);

      sum += train_and_read (arguments, "test_rmse");
    }
  g_assert_cmpfloat (sum / N_SEEDS, <=, 0.62);
}

static void
test_documents (void)
{
  g_autofree char *train = esp_test_shared ("data/inex/train.tsv");
  g_autofree char *test = train != NULL ? esp_test_shared ("data/inex/test.tsv") : NULL;

  if (test == NULL)
    return;

  g_autofree char *arguments = g_strdup_printf ("'%s' --test '%s'", train, test);
  g_assert_cmpfloat (train_and_read (arguments, "test_accuracy"), >=, 0.96);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/public-data/solubility", test_solubility);
  g_test_add_func ("/public-data/documents", test_documents);
  return g_test_run ();
}
