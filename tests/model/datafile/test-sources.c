/* Folders, gzip, SDF, and what CoNLL and the phylogenies keep beside their symbols. */
#include <glib/gstdio.h>

#include "datafile/reader.h"
#include "datafile/writer.h"
#include "trees.h"

#define ATOM(element) "    0.0000    0.0000    0.0000 " element "   0  0\n"
#define MOLECULE(name, a, b, bond)                                                                           \
  name "\n\n\n  2  1  0  0  0  0  0  0  0  0999 V2000\n" ATOM (a) ATOM (b) bond "\nM  END\n"

static EspDataset *
read_path (const char *path, EspReadOptions options, EspReadReport *report)
{
  g_autoptr (GError) error = NULL;
  EspDataset *dataset = esp_read_file (path, &options, report, NULL, &error);

  g_assert_no_error (error);
  return dataset;
}

static EspDataset *
read_file (const char *name, const char *text, EspReadOptions options)
{
  g_autofree char *path = esp_test_file (name, text);

  return read_path (path, options, NULL);
}

static void
add_file (const char *name, const char *text)
{
  g_autofree char *path = esp_test_file (name, NULL), *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static void
test_folder (void)
{
  g_autofree char *path = esp_test_file ("set", NULL);
  g_autoptr (EspReadReport) report = esp_read_report_new ();
  g_autoptr (GError) error = NULL;

  add_file ("set/README.md", "These are trees.\n");
  add_file ("set/.hidden", "(((");
  add_file ("set/odd/tree10.txt", "f(c)\n");
  add_file ("set/odd/tree2.txt", "f(b)\n");
  add_file ("set/even/tree1.txt", "g(a, a)\n");

  g_autoptr (EspDataset) dataset = read_path (path, (EspReadOptions){ 0 }, report);
  const EspTree last = esp_dataset_get_tree (dataset, 2);
  esp_test_assert_trees (dataset, "g(a, a) => even\nf(b) => odd\nf(c) => odd");
  g_assert_cmpstr (esp_tree_get_name (&last), ==, "tree10.txt");
  g_assert_nonnull (strstr (g_ptr_array_index (report->notes, 0), "README.md"));

  add_file ("set/odd/settings.yaml", "a: 1\n");
  g_assert_null (esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, &error));
  esp_test_assert_says (error, "settings.yaml:1:1: this is YAML");

  g_autoptr (EspDataset) rest =
      read_path (path, (EspReadOptions){ .target_column = "none", .skip_bad_rows = TRUE }, NULL);
  esp_test_assert_trees (rest, "g(a, a)\nf(b)\nf(c)");
}

static void
test_tables_in_folder (void)
{
  g_autofree char *path = esp_test_file ("tables", NULL);

  add_file ("tables/a.csv", "tree,y\nf(a),Yes\n");
  add_file ("tables/b.csv", "y;tree\nyes;g(b)\nno;g(c)\n");

  g_autoptr (EspDataset) dataset = read_path (path, (EspReadOptions){ 0 }, NULL);
  esp_test_assert_trees (dataset, "f(a) => Yes\ng(b) => Yes\ng(c) => no");
}

static void
test_gzip (void)
{
  g_autoptr (GZlibCompressor) packer = g_zlib_compressor_new (G_ZLIB_COMPRESSOR_FORMAT_GZIP, -1);
  g_autofree char *path = esp_test_file ("m.SMI.gz", NULL);
  g_autoptr (GError) error = NULL;
  char packed[100];
  gsize n_read, size;

  g_converter_convert (G_CONVERTER (packer), "CCO\nCC\n", 7, packed, sizeof packed, G_CONVERTER_INPUT_AT_END,
                       &n_read, &size, NULL);
  g_assert_true (g_file_set_contents (path, packed, (gssize) size, NULL));

  g_autoptr (EspDataset) dataset = read_path (path, (EspReadOptions){ 0 }, NULL);
  esp_test_assert_trees (dataset, "C(C(O))\nC(C)");

  g_assert_true (g_file_set_contents (path, packed, 14, NULL));
  g_assert_null (esp_read_file (path, &(EspReadOptions){ 0 }, NULL, NULL, &error));
  esp_test_assert_says (error, "cut short");
}

static void
test_sdf (void)
{
  const char *text = MOLECULE ("methanal", "C", "O", "  1  2  2  0") "> <bp>\n-19\n\n$$$$\n" /* */
      MOLECULE ("broken", "C", "C", "  1  7  1  0") "$$$$\n"                                 /* */
      MOLECULE ("", "C", "N", "  1  2  1  0") ">  <bp>  (3)\n-6.5\n\n$$$$\n";
  g_autoptr (EspDataset) dataset = read_file ("m.sdf", text, (EspReadOptions){ .skip_bad_rows = TRUE });
  const EspTree first = esp_dataset_get_tree (dataset, 0);

  esp_test_assert_trees (dataset, "C('=O') => -19\nC(N) => -6.5");
  g_assert_cmpstr (dataset->notation, ==, "smiles");
  g_assert_cmpstr (esp_tree_get_name (&first), ==, "methanal");
  g_assert_cmpstr (esp_tree_get_written (&first), ==, "C=O");
}

static void
test_dependencies (void)
{
  const char *text =
      "# sent_id = s7\n1\tOwls\towl\tNOUN\t_\t_\t2\tnsubj\t_\t_\n2\thunt\thunt\tVERB\t_\t_\t0\troot\t_\t_\n"
      "2.1\tthem\t_\t_\t_\t_\t_\t_\t_\t_\n3\tat night\tnight\tADV\t_\t_\t2\tobl\t_\t_\n";
  g_autoptr (EspDataset) dataset =
      read_file ("s.conllu", text, (EspReadOptions){ .tree_columns = "lemma", .target_column = "4" });
  const EspTree tree = esp_dataset_get_tree (dataset, 0);

  esp_test_assert_trees (dataset, "hunt(owl, night) => VERB");
  g_assert_true (esp_tree_has_word_order (&tree));
  g_assert_cmpuint (esp_tree_get_position (&tree, 1), ==, 3);
  g_assert_cmpstr (esp_tree_get_text (&tree, 1), ==, "at night");
  g_assert_cmpstr (esp_tree_get_relation (&tree, 0), ==, "nsubj");
  g_assert_cmpstr (esp_tree_get_target (&tree, 0), ==, "NOUN");
  g_assert_cmpstr (esp_tree_get_name (&tree), ==, "s7");
}

/* Other programs read an underscore without quotes as a blank, so each name must keep its quotes. */
static void
test_taxon_names (void)
{
  const char *text = "#NEXUS\nbegin trees; translate 1 Homo_sapiens, 2 'HIV_1', 3 'red oak';\ntree t = "
                     "((1,2)95:0.5,3);\nend;\n";
  g_autoptr (EspDataset) dataset = read_file ("t.nex", text, (EspReadOptions){ 0 });
  g_autoptr (GString) out = g_string_new (NULL);

  g_assert_cmpuint (esp_names_find (dataset->symbols, "95"), ==, ESP_NONE);
  g_assert_true (esp_writer_write (esp_writer_find ("newick", NULL), out, dataset, NULL));
  g_assert_cmpstr (out->str, ==, "((Homo_sapiens,'HIV_1')95:0.5,'red oak');\n");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/sources/folder", test_folder);
  g_test_add_func ("/sources/tables-in-folder", test_tables_in_folder);
  g_test_add_func ("/sources/gzip", test_gzip);
  g_test_add_func ("/sources/sdf", test_sdf);
  g_test_add_func ("/sources/dependencies", test_dependencies);
  g_test_add_func ("/sources/taxon-names", test_taxon_names);
  return g_test_run ();
}
