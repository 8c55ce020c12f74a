/* Trees at the stated limits are read, and those past them are refused. */
#include <string.h>
#include <unistd.h>

#include "trees.h"

static EspDataset *
read_text (const char *text, const char *format, EspProgress *progress, GError **error)
{
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (EspSource) source = esp_source_new ("t", bytes, NULL, NULL);

  return esp_read_source (source, &(EspReadOptions){ format }, NULL, progress, error);
}

static void
assert_refused (const char *text, const char *format, const char *cause)
{
  g_autoptr (GError) error = NULL;

  g_assert_null (read_text (text, format, NULL, &error));
  g_assert_error (error, ESP_ERROR, ESP_ERROR_LIMIT);
  esp_test_assert_says (error, cause);
}

static void
test_height (void)
{
  static const struct
  {
    const char *before, *middle, *after, *format;
  } chains[] = {
    { "s(", "o", ")" },      { "~", "p", "" },    { "", "1", "+1" },          { "(s ", "(o)", ")" },
    { "(1 ", "(1 o)", ")" }, { "( ", "o", " )" }, { "C", "C", "", "smiles" }, { "(", "o", ")", "newick" },
    { "a ", "a", "" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (chains); i++)
    {
      g_autofree char *highest =
          esp_test_nest (chains[i].before, chains[i].middle, chains[i].after, ESP_MAX_HEIGHT - 1);
      g_autofree char *higher = g_strconcat (chains[i].before, highest, chains[i].after, NULL);
      g_autoptr (GError) error = NULL;
      g_autoptr (EspDataset) dataset = read_text (highest, chains[i].format, NULL, &error);

      g_test_message ("%s", chains[i].before);
      g_assert_no_error (error);
      g_assert_cmpuint (dataset->max_height, ==, ESP_MAX_HEIGHT);
      assert_refused (higher, chains[i].format, "higher than 100000");
    }
}

static void
test_size (void)
{
  g_autofree char *leaves = esp_test_nest ("a,", "a)", "", ESP_MAX_NODES - 2);
  g_autofree char *largest = g_strconcat ("f(", leaves, NULL), *larger = g_strconcat ("f(a,", leaves, NULL);
  g_autoptr (EspDataset) dataset = read_text (largest, "term", NULL, NULL);

  g_assert_cmpuint (dataset->max_size, ==, ESP_MAX_NODES);
  assert_refused (larger, "term", "more than 1000000 nodes");
}

static void
test_values_and_nesting (void)
{
  g_autofree char *values = esp_test_nest ("1,", "1}", "", ESP_MAX_VALUES);
  g_autofree char *label = g_strconcat ("a{", values, NULL);
  g_autofree char *json = esp_test_nest ("[\"s\", ", "[\"o\"]", "]", 5000);

  g_autofree char *commas = g_strnfill (70000, ','), *table = g_strconcat ("tree,y\nf(a)", commas, "1", NULL);

  assert_refused (table, NULL, "more than 65536 cells");
  assert_refused (label, NULL, "more than 4096 values");
  assert_refused (json, NULL, "write a higher tree as a term");
}

static void
test_file_size (void)
{
  g_autofree char *path = esp_test_file ("sparse.txt", "");
  g_autoptr (GError) error = NULL;

  g_assert_cmpint (truncate (path, ESP_MAX_FILE_BYTES + 1), ==, 0);
  g_assert_null (esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, &error));
  esp_test_assert_says (error, "larger than 1 GiB");
}

static void
test_cancel (void)
{
  static const char *const texts[] = { "f(a)\n", "tree,target\nf(a),1\n" };
  EspProgress progress = { 0 };

  esp_progress_cancel (&progress);
  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_text (texts[i], NULL, &progress, &error));
      g_assert_error (error, G_IO_ERROR, G_IO_ERROR_CANCELLED);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/limits/height", test_height);
  g_test_add_func ("/limits/size", test_size);
  g_test_add_func ("/limits/values-and-nesting", test_values_and_nesting);
  g_test_add_func ("/limits/file-size", test_file_size);
  g_test_add_func ("/limits/cancel", test_cancel);
  return g_test_run ();
}
