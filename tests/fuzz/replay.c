/* Runs a target on each file of its corpus: the seeds, and every input that once broke it. */
#include "fuzz.h"
#include "support.h"

static void
replay (gconstpointer path)
{
  g_autofree char *contents = NULL;
  gsize size;

  g_assert_true (g_file_get_contents (path, &contents, &size, NULL));
  g_assert_cmpint (LLVMFuzzerTestOneInput ((const uint8_t *) contents, size), ==, 0);
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);

  g_autofree char *folder = g_test_build_filename (G_TEST_DIST, "fuzz", "corpus", TARGET, NULL);
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);
  g_assert_nonnull (dir);
  for (const char *name; (name = g_dir_read_name (dir)) != NULL;)
    {
      g_autofree char *test = g_strconcat ("/corpus/" TARGET "/", name, NULL);

      g_test_add_data_func_full (test, g_build_filename (folder, name, NULL), replay, g_free);
    }
  return g_test_run ();
}
