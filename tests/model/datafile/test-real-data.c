/* The public data sets. Trees and nodes were counted from the files' brackets, commas, atoms and lines,
 * for NEXUS by DendroPy, and for phyloXML by Biopython. */
#include "datafile/writer.h"
#include "trees.h"

typedef struct
{
  const char *name;
  guint n_trees, n_nodes; /* 0 for Newick behind a count, which is refused */
  const char *target_column;
} RealFile;

static const RealFile files[] = {
  { "sst/dev.txt", 1101, 41447 },
  { "sst/test.txt", 2210, 82600 },
  { "sst/train.txt", 8544, 318582 },
  { "listops/test_d20s.tsv", 10000, 846902 },
  { "chemistry/alkanes.csv", 150, 1331 },
  { "chemistry/delaney-processed.csv", 1128, 18121, "measured log solubility in mols per litre" },
  { "entailment/test_easy.txt", 5000, 136823, "3" },
  { "entailment/test_exam.txt", 100, 966, "3" },
  { "entailment/validate.txt", 5000, 135716, "3" },
  { "series/sunspots.csv", 308, 3630 },
  { "penn/GUM_interview_mckenzie.ptb", 45, 1669 },
  { "penn/GUM_news_crane.ptb", 13, 821 },
  { "penn/GUM_news_flag.ptb", 18, 1173 },
  { "penn/GUM_news_stampede.ptb", 11, 737 },
  { "penn/GUM_news_worship.ptb", 9, 462 },
  { "newick/ByteOrderMarkFile.nwk", 1, 5 },
  { "newick/consensus_refs.tre", 3, 23 },
  { "newick/horses.tree", 2, 36 },
  { "newick/int_node_labels.nwk", 1, 55 },
  { "newick/lysin.trees" },
  { "newick/nj.tre", 1, 8 },
  { "newick/species.tree" },
  { "newick/test.new" },
  { "newick/trees.tre", 3, 27 },
  { "newick/upgma.tre", 1, 9 },
  { "conllu/en_pud-ud-test.conllu", 1000, 21180 },
  { "nexus/bird_orders.nex", 1, 45 },
  { "nexus/pythonidae.beast.summary.tre", 1, 65 },
  { "phyloxml/example.xml", 1, 5 },
  { "phyloxml/phyloxml_examples.xml", 14, 71 },
  { "json/flare.json", 1, 252 },
  { "chemistry/gdb9_small.sdf", 2, 2 },
  { "chemistry/tox21.csv.gz", 8014, 176484 },
  { "chemistry/clintox.csv", 1484, 47081 },
  { "chemistry/BBBP.csv", 2050, 61415 },
  { "chemistry/membrane_permeability.sdf", 2, 70 },
  { "penn", 96, 4862 },
};

static void
test_file (gconstpointer data)
{
  const RealFile *file = data;
  g_autofree char *name = g_strconcat ("data/", file->name, NULL);
  g_autofree char *path = esp_test_shared (name);
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;

  g_autoptr (EspDataset) dataset =
      esp_read_file (path, &(EspReadOptions){ .target_column = file->target_column }, NULL, NULL, &error);
  if (file->n_trees == 0)
    {
      esp_test_assert_says (error, "the trees begin with a count");
      return;
    }
  g_assert_no_error (error);
  g_assert_cmpuint (dataset->n_trees, ==, file->n_trees);
  g_assert_cmpuint (dataset->nodes->len, ==, file->n_nodes);
}

/* This file is written as the writer would write it, escapes and no-break spaces included. */
static void
test_treebank_is_rewritten (void)
{
  g_autofree char *path = esp_test_shared ("data/sst/train.txt");
  g_autofree char *text = NULL;
  g_autoptr (GString) written = g_string_new (NULL);

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  g_autoptr (EspDataset) dataset = esp_test_read (text);
  g_assert_true (esp_writer_write (esp_writer_find ("sentiment", NULL), written, dataset, NULL));
  g_assert_true (g_str_equal (written->str, text));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  for (gsize i = 0; i < G_N_ELEMENTS (files); i++)
    {
      g_autofree char *name = g_strconcat ("/real-data/", files[i].name, NULL);

      g_test_add_data_func (name, &files[i], test_file);
    }
  g_test_add_func ("/real-data/rewritten", test_treebank_is_rewritten);
  return g_test_run ();
}
