/* The command line loses no work and prints no nonsense: signals, closed pipes, kills, huge numbers, and the
 * three builds of OpenBLAS. */
#include <signal.h>
#include <string.h>

#include "cases.h"
#include "project/project.h"
#include "train/run.h"

static EspSnapshot *
load_run (const char *name)
{
  g_autofree char *path = esp_test_file (name, NULL);
  g_autoptr (GError) error = NULL;
  g_autoptr (EspProject) project = esp_project_load (path, &error);

  g_assert_no_error (error);
  return esp_snapshot_ref (project->snapshot);
}

static void
shell (const char *line)
{
  g_free (esp_test_shell ("%s", line));
}

/* The validation set is large, so the signal often comes while an epoch is being measured. */
static void
test_signal (gconstpointer number)
{
  const char *train = "$ESPALIER train a.tsv --hold-valid 0.7 --anneal 9 --json";
  g_autofree char *status = esp_test_shell (
      "$ESPALIER generate fuzzy --count 400 >a.tsv; rm -f log; %s --epochs 1000000 -o 'my run' >log 2>said &"
      "until [ -s log ]; do sleep 0.01; done; kill -%d $!; wait $! || echo $?",
      train, GPOINTER_TO_INT (number));

  g_assert_cmpint (g_ascii_strtoll (status, NULL, 10), ==, 128 + GPOINTER_TO_INT (number));
  shell ("grep -q \"to go on: espalier train 'my run' -o 'my run'\" said");

  g_autoptr (EspSnapshot) interrupted = load_run ("my run");
  g_assert_cmpuint (interrupted->epoch, >, 0);
  g_free (esp_test_shell ("$ESPALIER train 'my run' -o resumed --epochs %u; %s --epochs %u -o whole",
                          interrupted->epoch + 2, train, interrupted->epoch + 2));

  g_autoptr (EspSnapshot) resumed = load_run ("resumed"), whole = load_run ("whole");
  assert_same_weights (resumed->weights, whole->weights);
  assert_same_weights (resumed->best, whole->best);
}

static void
test_closed_pipe (void)
{
  esp_test_assert_prints ("$ESPALIER generate fuzzy --count 20 >a.tsv;"
                          "{ $ESPALIER train a.tsv --epochs 3000 --json -o piped 2>&1; echo $? >status; } | "
                          "head -n 1 >/dev/null; cat status",
                          "0");

  g_autoptr (EspSnapshot) run = load_run ("piped");
  g_assert_cmpuint (run->epoch, ==, 3000);
}

/* A limit on the size of files kills the program with SIGXFSZ in the middle of its write. */
static void
test_killed_while_saving (void)
{
  shell (
      "mkdir kept; $ESPALIER generate fuzzy --count 200 >a.tsv; $ESPALIER train a.tsv --epochs 1 -o kept/p");
  esp_test_assert_prints (
      "(ulimit -c 0; ulimit -f 2; $ESPALIER train a.tsv --epochs 2 -o kept/p) || echo killed; ls kept",
      "killed\np");

  g_autoptr (EspSnapshot) run = load_run ("kept/p");
  g_assert_cmpuint (run->epoch, ==, 1);
  esp_test_assert_prints ("$ESPALIER train a.tsv --epochs 1 -o kept/p >/dev/null; ls -A kept", "p");
}

static void
assert_refuses (const char *input, const char *line, const char *words)
{
  g_auto (EspTestOutput) output = esp_test_run (input, "%s", line);

  g_test_message ("%s", output.err);
  g_assert_cmpint (output.status, ==, 1);
  g_assert_cmpstr (output.out, ==, "");
  g_assert_nonnull (strstr (output.err, words));
}

static void
test_far_numbers (void)
{
  g_free (esp_test_file ("small.tsv", "f{0.001}(a)\t0.0015\nf{0.002}(a)\t0.0025\nf{0.004}(a)\t0.0005\n"));
  shell ("$ESPALIER train small.tsv --epochs 1 -o small");
  assert_refuses ("f{1}(a)\nf{1e37}(a)\n", "predict small -", "tree 2: the value 1e+37 is too far");
  assert_refuses ("f{1}(a)\t1e37\n", "train small.tsv --valid - -o small", "target 1e+37 is too far");
}

static void
test_one_class (void)
{
  static const char table[] = "tree\ttarget\nf(a)\tyes\nf(b)\tyes\ng(a)\tyes\n";

  assert_refuses (table, "train - -o p", "every training tree has the class “yes”");
  assert_refuses ("f(a)\tyes\nf(b)\tyes\ng(a)\tno\n", "train - --split order --hold-test 1 -o p",
                  "has the class “yes”");

  g_auto (EspTestOutput) output = esp_test_run (table, "train - --model lraam --epochs 4 -o p");
  g_assert_cmpint (output.status, ==, 0);
  g_assert_null (strstr (output.out, "Accuracy"));
}

/* The products are large enough to go to OpenBLAS, from two threads at once. */
static void
test_blas_builds (void)
{
  static const char *const builds[] = { "pthread", "openmp", "serial", "serial" };
  g_autoptr (EspSnapshot) first = NULL;

  shell ("$ESPALIER generate boolean --count 600 >a.tsv");
  for (gsize i = 0; i < G_N_ELEMENTS (builds); i++)
    {
      g_autofree char *folder = esp_test_shell ("ls -d /usr/lib/*/openblas-%s || true", builds[i]);

      if (*folder == 0)
        {
          g_test_skip ("Debian's three builds of OpenBLAS are not all installed");
          return;
        }
      g_free (esp_test_shell (
          "LD_LIBRARY_PATH=%s $ESPALIER train a.tsv --dim 160 --batch 100 --threads 2 --epochs 3 -o p",
          folder));

      g_autoptr (EspSnapshot) run = load_run ("p");
      if (first == NULL)
        first = esp_snapshot_ref (run);
      assert_same_weights (run->weights, first->weights);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_data_func ("/signal/interrupt", GINT_TO_POINTER (SIGINT), test_signal);
  g_test_add_data_func ("/signal/terminate", GINT_TO_POINTER (SIGTERM), test_signal);
  g_test_add_data_func ("/signal/hang-up", GINT_TO_POINTER (SIGHUP), test_signal);
  g_test_add_func ("/closed-pipe", test_closed_pipe);
  g_test_add_func ("/killed-while-saving", test_killed_while_saving);
  g_test_add_func ("/far-numbers", test_far_numbers);
  g_test_add_func ("/one-class", test_one_class);
  g_test_add_func ("/blas-builds", test_blas_builds);
  return g_test_run ();
}
