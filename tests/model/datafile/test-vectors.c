/* Starting vectors from GloVe and word2vec text files. */
#include <gio/gio.h>

#include "datafile/vectors.h"
#include "trees.h"

static EspDataset *
read_vectors (const char *text, GError **error)
{
  g_autoptr (EspDataset) trees = esp_test_read ("The(cat, '. .', ',', dog)\n");
  g_autofree char *path = esp_test_file ("v.txt", text);

  return esp_vectors_read_file (path, trees, NULL, error);
}

static void
test_spellings (void)
{
  static const char *const texts[] = {
    "the 1 -2.5\nbird 0 0\n. . 3 4\n, 5 6e-1\nthe 9 9\n",
    "the 1 -2.5\nbroken\xC3 0 0\n 7 7\n. . 3 4\n, 5 0.6\n",
    "\uFEFF4 2\r\nthe 1 -2.5 \r\nbird 0 0 \r\n\r\n. . 3 4 \r\n,\t5\t0.6",
  };
  g_autoptr (EspDataset) trees = esp_test_read ("The(cat, ',')\n");

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (EspDataset) vectors = read_vectors (texts[i], NULL);

      esp_test_assert_trees (vectors, "the{1, -2.5}\n'. .'{3, 4}\n','{5, 0.6}");
      g_assert_cmpuint (esp_vectors_count_covered (vectors, trees), ==, 2);
    }
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "cat 1 2\ndog 1\n", "v.txt:2:1: the first vector has length 2, but this one has 1" },
    { "cat 1 2\ndog 1 2 3\n", "but this one has 3" },
    { "cat 1 nan\n", "v.txt:1:1: expected a number, but found “nan”" },
    { "cat,1,2\n", "with spaces between them" },
    { "1 2\ncat \x80\xBF\n", "v.txt:2:1: this is not UTF-8 text; binary word2vec" },
    { "", "none of the trees’ symbols" },
    { "bird 1 2\n", "none of the trees’ symbols" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (GError) error = NULL;

      g_assert_null (read_vectors (cases[i][0], &error));
      esp_test_assert_says (error, cases[i][1]);
    }
}

/* The text is longer than the reader's buffer, so a line is cut between two blocks. */
static void
test_gzip (void)
{
  g_autoptr (EspDataset) trees = esp_test_read ("f(cat, dog)\n");
  g_autoptr (GString) text = g_string_new ("cat 1 2\n");
  g_autoptr (GZlibCompressor) gzip = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, 1);
  g_autofree char *path = esp_test_file ("v.txt.gz", NULL);
  g_autoptr (GError) error = NULL;
  gsize n_read, n_packed;

  for (guint i = 0; i < 10000; i++)
    g_string_append_printf (text, "word%u 0.25 0.5\n", i);
  g_string_append (text, "dog 3 4");

  g_autofree char *packed = g_malloc (text->len);
  g_converter_convert (G_CONVERTER (gzip), text->str, text->len, packed, text->len, G_CONVERTER_INPUT_AT_END,
                       &n_read, &n_packed, NULL);
  g_file_set_contents (path, packed, (gssize) n_packed, NULL);

  g_autoptr (EspDataset) vectors = esp_vectors_read_file (path, trees, NULL, NULL);
  esp_test_assert_trees (vectors, "cat{1, 2}\ndog{3, 4}");

  g_file_set_contents (path, packed, (gssize) n_packed / 2, NULL);
  g_assert_null (esp_vectors_read_file (path, trees, NULL, &error));
  esp_test_assert_says (error, "this gzip file is cut short");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/vectors/spellings", test_spellings);
  g_test_add_func ("/vectors/gzip", test_gzip);
  g_test_add_func ("/vectors/mistakes", test_mistakes);
  return g_test_run ();
}
