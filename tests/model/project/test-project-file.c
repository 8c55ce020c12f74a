/* A damaged or newer project is refused with its cause; an older one opens. */
#include <archive.h>
#include <archive_entry.h>
#include <string.h>

#include "project/project-parts.h"
#include "project/project.h"
#include "train/predict.h"
#include "train/run.h"
#include "trees.h"

/* Formulas of the task "boolean" and a folding network that has learned them, as the first release saved
 * them. */
static const char *
fixture_path (void)
{
  return g_test_get_filename (G_TEST_DIST, "model", "project", "version-1.espalier", NULL);
}

/* Changes the entry @name: by a regular expression, or if @pattern is NULL by putting @number at @offset from
 * its end, or if that is 0 by leaving it out. */
typedef struct
{
  const char *name, *pattern, *replacement;
  const char *cause;
  gsize offset;
  guint32 number;
  gsize padding; /* zeros behind it */
} Damage;

static void
spoil (GString *contents, const Damage *damage)
{
  if (damage->pattern != NULL)
    {
      g_autoptr (GRegex) regex = g_regex_new (damage->pattern, G_REGEX_RAW, 0, NULL);
      g_autoptr (GMatchInfo) match = NULL;
      int start, end;

      g_assert_true (g_regex_match_full (regex, contents->str, (gssize) contents->len, 0, 0, &match, NULL));
      g_match_info_fetch_pos (match, 0, &start, &end);
      g_string_insert (g_string_erase (contents, start, end - start), start, damage->replacement);
    }
  if (damage->offset > 0)
    memcpy (contents->str + contents->len - damage->offset, &damage->number, sizeof damage->number);
  g_string_set_size (contents, contents->len + damage->padding);
  memset (contents->str + contents->len - damage->padding, 0, damage->padding);
}

/* The copy is deflated, as by a zip tool. */
static EspProject *
load_damaged (const Damage *damage, GError **error)
{
  g_autofree char *path = esp_test_file ("p.espalier", NULL);
  struct archive *in = archive_read_new (), *out = archive_write_new ();
  struct archive_entry *entry;

  archive_read_support_format_zip (in);
  archive_write_set_format_zip (out);
  g_assert_cmpint (archive_read_open_filename (in, fixture_path (), 1 << 16), ==, ARCHIVE_OK);
  g_assert_cmpint (archive_write_open_filename (out, path), ==, ARCHIVE_OK);
  while (archive_read_next_header (in, &entry) == ARCHIVE_OK)
    {
      g_autoptr (GString) contents =
          g_string_set_size (g_string_new (NULL), (gsize) archive_entry_size (entry));
      const gboolean chosen = strcmp (archive_entry_pathname (entry), damage->name) == 0;

      archive_read_data (in, contents->str, contents->len);
      if (chosen && damage->pattern == NULL && damage->offset + damage->padding == 0)
        continue;
      if (chosen)
        spoil (contents, damage);
      archive_entry_set_size (entry, (la_int64_t) contents->len);
      archive_write_header (out, entry);
      archive_write_data (out, contents->str, contents->len);
    }
  archive_read_free (in);
  archive_write_free (out);
  return esp_project_load (path, error);
}

#define BIAS "runs/0/weights/f/1/bias.npy"

static void
test_contents (void)
{
  static const Damage damages[] = {
    { ESP_MANIFEST, .cause = "not an Espalier project" },
    { ESP_MANIFEST, "^\\{", "", "project.json is not valid JSON" },
    { ESP_MANIFEST, "\"format_version\":1", "\"format_version\":2", "format 2, and needs a newer version" },
    { ESP_MANIFEST, "\"settings\":\\{", "\"settings\":{\"warp\":\"9\",",
      "“warp”, which needs a newer version" },
    { ESP_MANIFEST, "\"settings\":.*\\K\"dim\":\"8\"", "\"dim\":\"4096\"", "its tensors do not match" },
    { ESP_MANIFEST, "\"settings\":.*\\K\"dim\":\"8\"", "\"dim\":\"-1\"", "its network cannot be built" },
    { ESP_MANIFEST, "\"split-seed\":\"1\"", "\"split-seed\":\"2\"", "the trees that its run held out" },
    { ESP_MANIFEST, "\"classes\":\\[\"0\",\"1\"", "\"classes\":[\"1\",\"0\"",
      "the symbols, classes or numbers" },
    { ESP_MANIFEST, "\"targets\":\\[", "\"targets\":[\"0\",", "“targets” in project.json" },
    { ESP_MANIFEST, "\"epoch\":\\d+", "\"epoch\":9999", "“epoch” in project.json" },
    { ESP_MANIFEST, "\"best_epoch\":\\d+", "\"best_epoch\":9999", "“best_epoch” in project.json" },
    { ESP_MANIFEST, "\"position\":0", "\"position\":9999", "“position” in project.json" },
    { BIAS, .cause = BIAS " is missing" },
    { BIAS, "NUMPY", "LUMPY", "is not a NumPy array" },
    { BIAS, "\\(1, 8\\), \\} {9}", "(1, 8000000000), }", "and shape (1, 8)" },
    { BIAS, "f4", "i4", "is not an array of type" },
    { BIAS, .cause = "and shape (1, 8)", .padding = 4 },
    { BIAS, .cause = "far more than its own size", .padding = 24 << 20 },
    { "data/train/parent.npy", .cause = "do not make trees", .offset = 8, .number = 0 },
    { "data/train/symbol.npy", .cause = "do not make trees", .offset = 4, .number = 99 },
    { "data/train/target.npy", .cause = "do not make trees", .offset = 4, .number = 2 },
    { "data/train/slot.npy", .cause = "do not make trees", .offset = 8, .number = G_MAXINT },
    { "data/train/n_values.npy", .cause = "do not make trees", .offset = 4, .number = 1 },
    { "data/train/starts.npy", .cause = "do not make trees", .offset = 8, .number = G_MAXINT },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (damages); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (load_damaged (&damages[i], &error));
      esp_test_assert_says (error, damages[i].cause);
      esp_test_assert_says (error, "p.espalier: ");
    }
}

static void
test_bytes (void)
{
  g_autofree char *bytes = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (fixture_path (), &bytes, &size, NULL));
  for (gsize length = 0; length < size; length += size / 40)
    {
      g_autoptr (GBytes) cut = g_bytes_new (bytes, length);
      g_autoptr (GError) error = NULL;

      g_assert_null (esp_project_load_bytes ("p", cut, &error));
      esp_test_assert_says (error, length == 0 ? "not an Espalier project" : "cut short or corrupt");
    }

  /* A bit of a weight, which only the checksum can tell. */
  gsize at = 0;
  while (memcmp (bytes + at, BIAS, strlen (BIAS)) != 0 || bytes[at - 30] != 'P')
    at++;
  at = (gsize) ((char *) memchr (bytes + at, '}', size - at) - bytes);
  *((char *) memchr (bytes + at, '\n', size - at) + 1) ^= 1;

  g_autoptr (GBytes) flipped = g_bytes_new (bytes, size);
  g_autoptr (GError) error = NULL;
  g_assert_null (esp_project_load_bytes ("p", flipped, &error));
  esp_test_assert_says (error, "cut short or corrupt");
}

/* From this data "anneal" would be suggested above 0. */
static void
test_other_versions (void)
{
  g_autoptr (EspProject) older = load_damaged (&(Damage){ ESP_MANIFEST, "\"anneal\":\"\\d+\",", "" }, NULL);
  g_autoptr (EspProject) richer = load_damaged (&(Damage){ ESP_MANIFEST, "^\\{", "{\"notes\":[1]," }, NULL);

  g_assert_cmpstr (esp_settings_get (older->snapshot->settings, "anneal"), ==, "0");
  g_assert_cmpstr (esp_settings_get (richer->snapshot->settings, "anneal"), !=, "0");
}

/* Returns: (transfer full): what the manual's example prints for the project at @path, one line for each
 * tree. */
static char **
run_numpy_example (const char *path)
{
  g_autofree char *page = g_test_build_filename (G_TEST_DIST, "..", "docs", "project-file.md", NULL);
  g_autofree char *text = NULL, *out = NULL;
  int status;

  g_assert_true (g_file_get_contents (page, &text, NULL, NULL));

  char *script = strstr (text, "```python\n") + strlen ("```python\n");
  *strstr (script, "```") = '\0';

  const char *argv[] = { "/usr/bin/python3", "-c", script, path, NULL };
  g_assert_true (g_spawn_sync (NULL, (char **) argv, NULL, 0, NULL, NULL, &out, NULL, &status, NULL));
  g_assert_cmpint (status, ==, 0);
  return g_strsplit (out, "\n", -1);
}

static void
compare_prediction (const EspPrediction *prediction, gpointer lines)
{
  g_auto (GStrv) words = g_strsplit (((char **) lines)[prediction->index], " ", -1);

  g_assert_cmpstr (words[0], ==, prediction->text);
  g_assert_cmpfloat_with_epsilon (g_ascii_strtod (words[1], NULL), prediction->number, 1e-4);
  g_assert_true (prediction->right);
}

static void
check_against_numpy (const char *path)
{
#ifdef G_OS_WIN32
  g_test_skip ("there is no NumPy to compare with");
  return;
#endif
  g_autoptr (EspProject) project = esp_project_load (path, NULL);
  g_auto (GStrv) lines = run_numpy_example (path);
  const EspProblem *problem = project->snapshot->problem;

  g_assert_cmpuint (g_strv_length (lines), ==, project->data.sets[ESP_TRAIN]->n_trees + 1);
  g_assert_true (esp_predict (problem, esp_snapshot_get_final_weights (project->snapshot),
                              problem->sets[ESP_TRAIN], FALSE, compare_prediction, lines, NULL, NULL));
}

/* The old file predicts as it did, trains on, and is saved again in a form that NumPy reads too. */
static void
test_version_1 (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspProject) project = esp_project_load (fixture_path (), &error);
  g_autofree char *path = esp_test_file ("again.espalier", NULL);

  g_assert_no_error (error);
  check_against_numpy (fixture_path ());

  const guint epoch = project->snapshot->epoch;
  g_autoptr (EspRun) run = esp_run_new (project->snapshot, NULL);
  while (esp_run_step (run) == ESP_STEP_BATCH)
    continue;
  esp_snapshot_unref (project->snapshot);
  project->snapshot = esp_run_snapshot (run, ESP_PAUSED);
  g_assert_cmpuint (project->snapshot->epoch, ==, epoch + 1);
  g_assert_true (esp_project_save (project, path, NULL));
  check_against_numpy (path);
}

static void
test_version_1_comparison (void)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspProject) project = esp_project_load (
      g_test_get_filename (G_TEST_DIST, "model", "project", "version-1-comparison.espalier", NULL), &error);

  g_assert_no_error (error);
  g_assert_cmpuint (project->comparison->variants->n_variants, ==, 2);
  g_assert_cmpuint (project->comparison->variants->n_seeds, ==, 2);
  esp_test_assert_says (esp_comparison_get_run (project->comparison, 1, 1)->refusal, "RTRL");

  /* Its weights still give the score that is stored with them. */
  const EspRunState *run = esp_comparison_get_run (project->comparison, 0, 1);
  EspTally tallies[ESP_N_SETS];
  g_assert_true (esp_run_measure (run->snapshot, NULL, tallies));
  g_assert_cmpfloat (tallies[ESP_VALID].loss.sum, >, 0);
  g_assert_cmpfloat_with_epsilon (tallies[ESP_VALID].loss.sum, run->tallies[ESP_VALID].loss.sum, 1e-5);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/project-file/contents", test_contents);
  g_test_add_func ("/project-file/bytes", test_bytes);
  g_test_add_func ("/project-file/other-versions", test_other_versions);
  g_test_add_func ("/project-file/version-1", test_version_1);
  g_test_add_func ("/project-file/version-1-comparison", test_version_1_comparison);
  return g_test_run ();
}
