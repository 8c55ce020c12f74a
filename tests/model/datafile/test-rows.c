/* A data set keeps its rows whole: names, other columns, several targets, and the rows that were left out. */
#include "datafile/reader.h"
#include "datafile/writer.h"
#include "project/project.h"
#include "tree/edit.h"
#include "trees.h"

#define ASSAYS "name,toxic,smiles,sweet,mass\nethanol,0,CCO,,46\nmethane,,C,,16\nglycol,1,OCCO,1,62\n"

static EspDataset *
read_with (const char *text, EspReadOptions options, EspReadReport *report)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new_static (text, strlen (text));
  g_autoptr (EspSource) source = esp_source_new ("t.csv", bytes, NULL, NULL);
  EspDataset *dataset = esp_read_source (source, &options, report, NULL, &error);

  g_assert_no_error (error);
  return dataset;
}

static void
check_assays (const EspDataset *dataset)
{
  const EspTree glycol = esp_dataset_get_tree (dataset, 2);

  esp_test_assert_trees (dataset, "C(C(O)) => 0\t\nC\nO(C(C(O))) => 1\t1");
  g_assert_cmpuint (esp_dataset_count_target_columns (dataset), ==, 2);
  g_assert_cmpstr (esp_dataset_get_target_column (dataset, 1), ==, "sweet");
  g_assert_cmpstr (esp_tree_get_name (&glycol), ==, "glycol");
  g_assert_cmpstr (esp_tree_get_written (&glycol), ==, "OCCO");
  g_assert_cmpstr (esp_records_get_column (dataset->records, 4).title, ==, "mass");
  g_assert_cmpstr (esp_tree_get_cell (&glycol, 4), ==, "62");
}

static void
test_several_targets (void)
{
  static const char *const lists[] = { "2,4", "sweet, toxic", "2-2,4" };

  for (gsize i = 0; i < G_N_ELEMENTS (lists); i++)
    {
      g_autoptr (EspDataset) dataset =
          read_with (ASSAYS, (EspReadOptions){ .target_column = lists[i] }, NULL);

      check_assays (dataset);
    }

  g_autoptr (EspDataset) both = read_with (ASSAYS, (EspReadOptions){ .target_column = "sweet-mass" }, NULL);
  g_autoptr (EspDataset) sweet = esp_dataset_select_target (both, 0);
  g_autoptr (EspDataset) none = esp_dataset_select_target (both, ESP_NONE);
  esp_test_assert_trees (both, "C(C(O)) => \t46\nC => \t16\nO(C(C(O))) => 1\t62");
  esp_test_assert_trees (sweet, "C(C(O))\nC\nO(C(C(O))) => 1");
  esp_test_assert_trees (none, "C(C(O))\nC\nO(C(C(O)))");
  g_assert_cmpuint (esp_dataset_count_target_columns (sweet), ==, 1);
  g_assert_cmpint (esp_records_get_column (sweet->records, 4).use, ==, ESP_USE_OTHER);
}

static void
test_saved (void)
{
  g_autoptr (EspProject) project = esp_project_new ();
  g_autofree char *path = esp_test_file ("rows.espalier", NULL);

  project->data.sets[ESP_TRAIN] = read_with (ASSAYS, (EspReadOptions){ .target_column = "2,4" }, NULL);
  g_assert_true (esp_project_save (project, path, NULL));

  g_autoptr (EspProject) loaded = esp_project_load (path, NULL);
  check_assays (loaded->data.sets[ESP_TRAIN]);
}

static void
test_written (void)
{
  g_autoptr (EspDataset) dataset =
      read_with (ASSAYS, (EspReadOptions){ .target_column = "sweet-mass" }, NULL);
  g_autoptr (GString) table = g_string_new (NULL), lines = g_string_new (NULL);

  g_assert_true (esp_writer_write (esp_writer_find ("csv", NULL), table, dataset, NULL));
  g_assert_cmpstr (table->str, ==,
                   "term,sweet,mass,name\nC(C(O)),,46,ethanol\nC,,16,methane\nO(C(C(O))),1,62,glycol\n");
  g_assert_true (esp_writer_write (esp_writer_find ("jsonl", NULL), lines, dataset, NULL));
  g_assert_nonnull (strstr (lines->str, "{\"tree\": [\"C\"], \"targets\": {\"sweet\": null, \"mass\": 16}}"));

  g_autoptr (EspDataset) again = read_with (lines->str, (EspReadOptions){ 0 }, NULL);
  esp_test_assert_trees (again, "C(C(O)) => \t46\nC => \t16\nO(C(C(O))) => 1\t62");
}

static void
test_edited (void)
{
  g_autoptr (EspDataset) dataset = read_with (ASSAYS, (EspReadOptions){ .target_column = "2,4" }, NULL);
  const EspTree ethanol = esp_dataset_get_tree (dataset, 0);
  g_autoptr (EspDataset) labelled = esp_edit_set_target (&ethanol, esp_tree_root (&ethanol), "0\t1");
  g_autoptr (EspDataset) spliced = esp_edit_splice (dataset, 0, 1, labelled);
  g_autoptr (EspDataset) cut = esp_edit_delete (&ethanol, 0, NULL, NULL);
  const EspTree relabelled = esp_dataset_get_tree (spliced, 0), shorter = esp_dataset_get_tree (cut, 0);

  g_assert_cmpstr (esp_tree_get_written (&relabelled), ==, "CCO");
  g_assert_cmpstr (esp_tree_get_cell (&relabelled, 3), ==, "1");
  g_assert_cmpuint (esp_dataset_count_target_columns (spliced), ==, 2);
  g_assert_cmpstr (esp_tree_get_name (&shorter), ==, "ethanol");
  g_assert_null (esp_tree_get_written (&shorter));
  g_assert_cmpstr (esp_tree_get_cell (&shorter, 2), ==, "");
}

static void
test_bad_rows (void)
{
  const char *text = "smiles,y\nCC,1\nCO,oops\nC(,2\nCN,3\n\"CS,4\nCF,5\n";
  g_autoptr (EspReadReport) report = esp_read_report_new ();
  g_autoptr (EspDataset) dataset = read_with (text, (EspReadOptions){ .skip_bad_rows = TRUE }, report);
  g_autoptr (EspDataset) asked =
      read_with (text, (EspReadOptions){ .skip_bad_rows = TRUE, .target_optional = TRUE }, NULL);
  const EspBadRow *rows = &g_array_index (report->bad_rows, EspBadRow, 0);

  esp_test_assert_trees (dataset, "C(C) => 1\nC(N) => 3\nC(F) => 5");
  esp_test_assert_trees (asked, "C(C) => 1\nC(O)\nC(N) => 3\nC(F) => 5");
  g_assert_cmpuint (report->bad_rows->len, ==, 3);
  for (guint i = 0; i < 3; i++)
    {
      g_assert_cmpuint (rows[i].line, ==, ((const guint[]){ 3, 4, 6 })[i]);
      g_assert_cmpuint (rows[i].n_before, ==, ((const guint[]){ 1, 1, 2 })[i]);
    }
  g_assert_cmpstr (rows[1].text, ==, "C(");
  g_assert_cmpstr (g_ptr_array_index (rows[1].cells, 1), ==, "2");
  g_assert_nonnull (strstr (rows[0].cause, "“oops” is not a number"));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/rows/several-targets", test_several_targets);
  g_test_add_func ("/rows/saved", test_saved);
  g_test_add_func ("/rows/written", test_written);
  g_test_add_func ("/rows/edited", test_edited);
  g_test_add_func ("/rows/bad", test_bad_rows);
  return g_test_run ();
}
