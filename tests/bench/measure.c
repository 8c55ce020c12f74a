/* What bench.py cannot measure through the command line.
 *
 *   measure sgemm THREADS                     prints GFLOP/s
 *   measure reading|training|layout FILE      prints CPU seconds, and the bytes that the process grew by */
#include <cblas.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "datafile/reader.h"
#include "scene/tree/tree-figure.h"
#include "train/run.h"

#define SIDE 1024
#define ROUNDS 20

static double
read_clock (clockid_t clock)
{
  struct timespec now;

  clock_gettime (clock, &now);
  return (double) now.tv_sec + 1e-9 * (double) now.tv_nsec;
}

/* getrusage() would begin with the peak of the process that started this one. */
static double
peak_bytes (void)
{
  g_autofree char *status = NULL;

  if (!g_file_get_contents ("/proc/self/status", &status, NULL, NULL))
    return NAN;
  return 1024 * g_ascii_strtod (strstr (status, "VmHWM:") + strlen ("VmHWM:"), NULL);
}

static double
measure_sgemm (int n_threads)
{
  const gsize count = (gsize) SIDE * SIDE;
  g_autofree float *factor = g_new (float, count), *product = g_new0 (float, count);
  double least = INFINITY;

  for (gsize i = 0; i < count; i++)
    factor[i] = (float) (i % 7);
  openblas_set_num_threads (n_threads);
  for (guint round = 0; round < ROUNDS; round++)
    {
      const double start = read_clock (CLOCK_MONOTONIC);

      cblas_sgemm (CblasRowMajor, CblasNoTrans, CblasNoTrans, SIDE, SIDE, SIDE, 1, factor, SIDE, factor, SIDE,
                   1, product, SIDE);
      least = fmin (least, read_clock (CLOCK_MONOTONIC) - start);
    }
  return 2e-9 * (double) count * SIDE / least;
}

static gboolean
train (EspDataset *trees, GError **error)
{
  g_autoptr (EspSettings) settings = esp_settings_new ();

  esp_settings_set (settings, "model", "folding");
  esp_settings_set (settings, "dim", "8");
  esp_settings_set (settings, "epochs", "2");

  g_autoptr (EspProblem) problem = esp_problem_new (&(EspData){ .sets = { trees } }, settings, error);
  if (problem == NULL)
    return FALSE;

  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  esp_snapshot_unref (esp_run_to_end (start, NULL, NULL, NULL));
  return TRUE;
}

static void
lay_out (const EspDataset *trees)
{
  for (guint i = 0; i < trees->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (trees, i);

      esp_figure_unref (esp_tree_figure_new (&tree, NULL, &(EspTreeStyle){ 0 }));
    }
}

/* The memory includes that of reading, which comes first. The time does not. */
static gboolean
measure_stage (const char *stage, const char *path, GError **error)
{
  /* Fonts are loaded once, whatever the size. */
  if (g_str_equal (stage, "layout"))
    esp_type_measure ("a", ESP_TYPE_SIZE, ESP_FACE_PLAIN);

  const double bytes = peak_bytes ();
  double start = read_clock (CLOCK_THREAD_CPUTIME_ID);
  g_autoptr (EspDataset) trees = esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, error);

  if (!g_str_equal (stage, "reading"))
    start = read_clock (CLOCK_THREAD_CPUTIME_ID);
  if (trees == NULL || (g_str_equal (stage, "training") && !train (trees, error)))
    return FALSE;
  if (g_str_equal (stage, "layout"))
    lay_out (trees);
  printf ("%f %.0f\n", read_clock (CLOCK_THREAD_CPUTIME_ID) - start, peak_bytes () - bytes);
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  g_return_val_if_fail (argc == 3, 2);
  if (g_str_equal (argv[1], "sgemm"))
    printf ("%f\n", measure_sgemm ((int) strtol (argv[2], NULL, 10)));
  else if (!measure_stage (argv[1], argv[2], &error))
    fprintf (stderr, "%s\n", error->message);
  return error != NULL;
}
