/* Saving, loading and resuming. */
#include <glib/gstdio.h>
#include <string.h>
#ifdef G_OS_UNIX
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include "coders/families.h"
#include "project/project.h"
#include "train/learner.h"
#include "train/run.h"
#include "trees.h"

static EspProject *
new_project (const char *text, const char *pairs)
{
  EspProject *project = esp_project_new ();

  project->data.sets[ESP_TRAIN] = esp_test_read (text);
  if (pairs != NULL)
    {
      g_autoptr (EspProblem) problem = esp_test_problem (project->data.sets[ESP_TRAIN], pairs);

      project->snapshot = esp_snapshot_new (problem);
    }
  return project;
}

static EspProject *
save_and_load (const EspProject *project)
{
  g_autofree char *path = esp_test_file ("p.espalier", NULL);
  g_autoptr (GError) error = NULL;

  esp_project_save (project, path, &error);
  g_assert_no_error (error);

  EspProject *loaded = esp_project_load (path, &error);
  g_assert_no_error (error);
  return loaded;
}

static void
take_steps (EspProject *project, guint n_steps)
{
  g_autoptr (EspRun) run = esp_run_new (project->snapshot, NULL);

  for (guint i = 0; i < n_steps; i++)
    g_assert_cmpint (esp_run_step (run), <=, ESP_STEP_EPOCH);
  esp_snapshot_unref (project->snapshot);
  project->snapshot = esp_run_snapshot (run, ESP_RUNNING);
}

static void
assert_same_weights (const EspWeights *first, const EspWeights *second)
{
  g_assert_true ((first == NULL) == (second == NULL));
  if (first != NULL)
    g_assert_cmpmem (first->values, first->count * sizeof (float), second->values,
                     second->count * sizeof (float));
}

static void
assert_same_figure (double first, double second)
{
  g_assert_true (first == second || (isnan (first) && isnan (second)));
}

static void
assert_same_runs (const EspSnapshot *first, const EspSnapshot *second)
{
  assert_same_weights (first->weights, second->weights);
  assert_same_weights (first->best, second->best);
  assert_same_weights (first->moments[0], second->moments[0]);
  assert_same_weights (first->moments[1], second->moments[1]);
  g_assert_cmpuint (first->best_epoch, ==, second->best_epoch);
  g_assert_cmpuint (first->history->len, ==, second->history->len);
  g_assert_cmpmem (first->tallies, sizeof first->tallies, second->tallies, sizeof second->tallies);
  for (guint e = 0; e < first->history->len; e++)
    for (guint set = 0; set < ESP_N_SETS; set++)
      {
        const EspScore *a = &esp_snapshot_get_epoch (first, e)->scores[set];
        const EspScore *b = &esp_snapshot_get_epoch (second, e)->scores[set];

        assert_same_figure (a->loss, b->loss);
        for (guint count = 0; count < ESP_N_COUNTS; count++)
          assert_same_figure (a->figures[count], b->figures[count]);
      }
}

/* An epoch is three batches, so the breaks come before measuring, in mid-epoch, and between epochs. */
static void
check_resuming (const char *text, const char *pairs)
{
  g_autofree char *all = g_strconcat ("epochs=4 batch=2 hold-valid=2 ", pairs, NULL);
  g_autoptr (EspProject) project = new_project (text, all);
  g_autoptr (EspSnapshot) unbroken = esp_run_to_end (project->snapshot, NULL, NULL, NULL);
  static const guint stretches[] = { 0, 2, 2, 7 };
  const gboolean solves_at_once = esp_learner_of (project->snapshot->problem->net->family)->solves_at_once;

  g_test_message ("%s", pairs);
  for (gsize i = 0; i < G_N_ELEMENTS (stretches); i++)
    {
      take_steps (project, solves_at_once ? MIN (stretches[i], 1) * (i < 3) : stretches[i]);

      EspProject *loaded = save_and_load (project);
      assert_same_runs (project->snapshot, loaded->snapshot);
      g_assert_cmpint (loaded->snapshot->status, ==, ESP_PAUSED);
      esp_project_free (project);
      project = loaded;
    }

  g_autoptr (EspSnapshot) resumed = esp_run_to_end (project->snapshot, NULL, NULL, NULL);
  g_assert_cmpuint (resumed->epoch, ==, solves_at_once ? 1 : 4);
  assert_same_runs (unbroken, resumed);
}

#define CLASSES "f(a,b)\tx\ng(a)\ty\nf(b,g(a))\tx\ng(b)\ty\nf(a,a)\tx\ng(g(b))\ty\nf(nil,b)\tx\na\ty\n"

static void
test_resume_each_family (void)
{
  for (guint i = 0; esp_families[i] != NULL; i++)
    {
      g_autofree char *pairs = g_strconcat ("model=", esp_families[i]->name, NULL);

      check_resuming (CLASSES, pairs);
    }
}

static void
test_resume_each_optimizer (void)
{
  check_resuming (CLASSES, "optimizer=sgd hidden=3 head-hidden=4");
  check_resuming (CLASSES, "optimizer=adagrad embed=3");
  check_resuming (CLASSES, "optimizer=rprop threads=2");
}

static void
test_resume_each_target (void)
{
  check_resuming ("f{0.1}(a)\t0.5\ng{7,2}(a)\t1.5\nf(b)\t-2\ng(b)\t3\nf(a,a,a)\t1\ng(c)\t2\nf(c)\t0\na\t9\n",
                  "binarise=left");
  check_resuming ("tree\ttarget\nf(a)\tg(a)\nf(b)\tg(b)\ng(a)\tf(a)\ng(b)\tf(b)\n"
                  "f(c)\tg(c)\ng(c)\tf(c)\nf(f(a))\tg(g(a))\ng(g(a))\tf(f(a))\n",
                  "dim=4 decoder-dim=4");
}

static void
test_live_settings (void)
{
  g_autoptr (EspProject) project = new_project (CLASSES, "rate=0.01");
  g_autoptr (EspSettings) faster = esp_test_settings ("rate=0.125");
  g_autoptr (EspRun) run = esp_run_new (project->snapshot, NULL);

  esp_run_tune (run, faster);
  esp_snapshot_unref (project->snapshot);
  project->snapshot = esp_run_snapshot (run, ESP_STOPPED_EARLY);

  g_autoptr (EspProject) loaded = save_and_load (project);
  g_assert_cmpstr (esp_settings_get (loaded->snapshot->settings, "rate"), ==, "0.125");
  g_assert_cmpint (loaded->snapshot->status, ==, ESP_STOPPED_EARLY);
}

static void
test_data (void)
{
  g_autoptr (EspProject) project = new_project ("(3 (2 a) (4 (1 “b”) (0 c)))\n", NULL);

  project->data.sets[ESP_VALID] = esp_test_read ("year,spots\n1700,5\n1702,11\n1704,16\n");
  project->data.sets[ESP_TEST] = esp_test_random_trees (1, 50, ESP_TEST_ANYTHING);
  project->data.vectors = esp_test_read ("a{1,2}\nc{3,4}\n");
  project->data.names[ESP_TRAIN] = g_strdup ("caf\xE9.txt");
  esp_settings_set (project->chosen, "dim", "5");
  esp_settings_set (project->view, "page", "<data> & \"more\"");

  g_autoptr (EspProject) loaded = save_and_load (project);
  for (guint set = 0; set < ESP_N_SETS; set++)
    esp_test_assert_same_trees (project->data.sets[set], loaded->data.sets[set]);
  esp_test_assert_same_trees (project->data.vectors, loaded->data.vectors);
  g_assert_true (loaded->data.sets[ESP_TRAIN]->inner_targets);
  g_assert_true (loaded->data.sets[ESP_VALID]->times.is_series);
  g_assert_cmpfloat (loaded->data.sets[ESP_VALID]->times.step, ==, 2);
  g_assert_cmpstr (loaded->data.names[ESP_TRAIN], ==, "caf\uFFFD.txt");
  g_assert_null (loaded->data.names[ESP_TEST]);
  g_assert_cmpstr (esp_settings_get (loaded->chosen, "dim"), ==, "5");
  g_assert_cmpstr (esp_settings_get (loaded->view, "page"), ==, "<data> & \"more\"");
  g_assert_null (loaded->snapshot);
}

static void
test_high_chain (void)
{
  g_autofree char *chain = esp_test_nest ("s(", "o", ")", ESP_MAX_HEIGHT - 1);
  g_autofree char *text = g_strconcat (chain, "\teven\ns(o)\todd\n", NULL);
  g_autoptr (EspProject) project = new_project (text, "dim=2");

  take_steps (project, 2);

  g_autoptr (EspProject) loaded = save_and_load (project);
  g_assert_cmpuint (loaded->data.sets[ESP_TRAIN]->max_height, ==, ESP_MAX_HEIGHT);
  esp_test_assert_same_trees (project->data.sets[ESP_TRAIN], loaded->data.sets[ESP_TRAIN]);
  assert_same_runs (project->snapshot, loaded->snapshot);
}

#ifdef G_OS_UNIX
static guint
count_files (void)
{
  g_autofree char *here = esp_test_file ("", NULL);
  g_autoptr (GDir) folder = g_dir_open (here, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (folder) != NULL)
    count++;
  return count;
}

/* A limit on the size of files stands in for a full disk. The disk fills up in the first header, within the
 * entries, and in the directory at the end of the zip file. */
static void
test_full_disk (void)
{
  g_autoptr (EspProject) small = new_project ("f(a)\n", NULL), large = new_project (CLASSES, "dim=64");
  g_autoptr (GBytes) whole = esp_project_to_bytes (large, NULL);
  g_autofree char *path = esp_test_file ("p.espalier", NULL);
  const gsize size = g_bytes_get_size (whole), limits[] = { 0, 40, 8192, size / 2, size - 100, size - 1 };
  struct rlimit usual;

  g_assert_true (esp_project_save (small, path, NULL));
  getrlimit (RLIMIT_FSIZE, &usual);
  (void) signal (SIGXFSZ, SIG_IGN);
  for (gsize i = 0; i < G_N_ELEMENTS (limits); i++)
    {
      g_autoptr (GError) error = NULL;

      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ limits[i], usual.rlim_max });
      esp_project_save (large, path, &error);
      setrlimit (RLIMIT_FSIZE, &usual);
      esp_test_assert_says (error, "p.espalier could not be saved: File too large");

      g_autoptr (EspProject) kept = esp_project_load (path, NULL);
      esp_test_assert_same_trees (small->data.sets[ESP_TRAIN], kept->data.sets[ESP_TRAIN]);
      g_assert_cmpuint (count_files (), ==, 1);
    }
}

/* Without a handler, the signal for a file that grows too large kills in the middle of the write. */
static void
test_killed (void)
{
  g_autoptr (EspProject) small = new_project ("f(a)\n", NULL), large = new_project (CLASSES, "dim=64");
  g_autofree char *path = esp_test_file ("p.espalier", NULL);
  int status = 0;

  g_assert_true (esp_project_save (small, path, NULL));

  const pid_t child = fork ();
  if (child == 0)
    {
      (void) signal (SIGXFSZ, SIG_DFL);
      setrlimit (RLIMIT_CORE, &(struct rlimit){ 0, 0 });
      setrlimit (RLIMIT_FSIZE, &(struct rlimit){ 8192, 8192 });
      esp_project_save (large, path, NULL);
      _exit (0);
    }
  waitpid (child, &status, 0);
  g_assert_true (WIFSIGNALED (status) && WTERMSIG (status) == SIGXFSZ);

  g_autoptr (EspProject) kept = esp_project_load (path, NULL);
  esp_test_assert_same_trees (small->data.sets[ESP_TRAIN], kept->data.sets[ESP_TRAIN]);
}

static void
test_link_and_permissions (void)
{
  g_autoptr (EspProject) project = new_project ("f(a)\n", NULL);
  g_autofree char *target = esp_test_file ("private", "old"), *link = esp_test_file ("link", NULL);
  GStatBuf status;

  g_assert_false (esp_project_is_at (target));
  g_assert_cmpint (g_chmod (target, 0600) + symlink (target, link), ==, 0);
  g_assert_true (esp_project_save (project, link, NULL));
  g_assert_true (g_file_test (link, G_FILE_TEST_IS_SYMLINK));
  g_assert_true (esp_project_is_at (target));
  g_assert_cmpint (g_stat (target, &status), ==, 0);
  g_assert_cmpuint (status.st_mode & 0777, ==, 0600);
}
#endif

static void
test_places (void)
{
  g_autoptr (EspProject) project = new_project ("f(a)\n", NULL);
  g_autofree char *nowhere = esp_test_file ("no/folder.espalier", NULL), *folder = esp_test_file ("", NULL);
  g_autoptr (GError) no_folder = NULL, no_file = NULL;

  g_assert_true (esp_project_is_at (nowhere));
  esp_project_save (project, nowhere, &no_folder);
  esp_test_assert_says (no_folder, "No such file or directory");
  esp_project_save (project, folder, &no_file);
  esp_test_assert_says (no_file, "not a regular file");
}

/* RTRL refuses a hidden layer, and the cancelled runs have a million epochs to go. */
static void
test_comparison (gconstpointer cancels)
{
  g_autoptr (EspProject) project =
      new_project ("tree\ttarget\nf(a)\tx\ng(f(b))\ty\nb\ty\nf(g(a))\tx\n", NULL);
  g_autoptr (EspSettings) chosen = esp_test_settings ("model=recurrent dim=2 gradient=rtrl hold-valid=1");
  const EspVariantsRequest request = { "hidden", "none 3", 2, cancels != NULL ? 1000000 : 3 };
  g_autoptr (EspVariants) variants = esp_variants_new (&request, chosen, project->data.sets[ESP_TRAIN], NULL);
  g_autoptr (EspRunPool) pool = esp_run_pool_new (&project->data, variants->chosen, ESP_POOL_WITH_BASELINES);

  while (cancels != NULL)
    {
      g_auto (EspRunState) first = esp_run_pool_get (pool, 0);

      if (first.snapshot != NULL)
        break;
      g_usleep (1000);
    }
  if (cancels != NULL)
    esp_run_pool_cancel (pool);
  esp_run_pool_wait (pool);
  project->comparison = esp_comparison_new (variants, pool);

  g_autoptr (EspProject) loaded = save_and_load (project);
  g_assert_cmpuint (loaded->comparison->variants->n_seeds, ==, 2);
  g_assert_cmpstr (loaded->comparison->variants->names->pdata[1], ==, variants->names->pdata[1]);
  g_assert_cmpint (loaded->comparison->runs[0].snapshot->status, ==,
                   cancels != NULL ? ESP_RUNNING : ESP_FINISHED);
  if (cancels == NULL)
    esp_test_assert_says (loaded->comparison->runs[3].refusal, "RTRL");
  for (guint i = 0; i < variants->chosen->len; i++)
    {
      const EspRunState *before = &project->comparison->runs[i], *after = &loaded->comparison->runs[i];

      g_assert_cmpstr (esp_settings_get (loaded->comparison->variants->chosen->pdata[i], "seed"), ==,
                       esp_settings_get (variants->chosen->pdata[i], "seed"));
      g_assert_cmpmem (before->tallies, sizeof before->tallies, after->tallies, sizeof after->tallies);
      g_assert_true ((before->snapshot == NULL) == (after->snapshot == NULL));
      if (before->snapshot != NULL)
        assert_same_runs (before->snapshot, after->snapshot);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/project/resume/families", test_resume_each_family);
  g_test_add_func ("/project/resume/optimizers", test_resume_each_optimizer);
  g_test_add_func ("/project/resume/targets", test_resume_each_target);
  g_test_add_func ("/project/live-settings", test_live_settings);
  g_test_add_func ("/project/data", test_data);
  g_test_add_data_func ("/project/comparison/finished", NULL, test_comparison);
  g_test_add_data_func ("/project/comparison/cancelled", "cancels", test_comparison);
  g_test_add_func ("/project/high-chain", test_high_chain);
#ifdef G_OS_UNIX
  g_test_add_func ("/project/full-disk", test_full_disk);
  g_test_add_func ("/project/killed", test_killed);
  g_test_add_func ("/project/link-and-permissions", test_link_and_permissions);
#endif
  g_test_add_func ("/project/places", test_places);
  return g_test_run ();
}
