/* The Results page, the list of runs, labelling, and predicting a file. */
#include <string.h>

#include "controls.h"
#include "data/tree-list.h"
#include "driver.h"
#include "form.h"

static EspSession *session;

static EspWindow *
open_window (void)
{
  EspWindow *window = esp_drive_open ();

  session = esp_window_get_session (window);
  return window;
}

static void
await_end (void)
{
  esp_drive_until (esp_session_get_snapshot (session) != NULL && esp_session_get_snapshot (session)->epoch > 0
                   && !esp_session_is_running (session));
}

/* Returns: (nullable): the first cell of a list, in any window, that shows @text. */
static GtkWidget *
look_for_cell (const char *text)
{
  g_autoptr (GList) windows = gtk_window_list_toplevels ();

  for (const GList *window = windows; window != NULL; window = window->next)
    {
      g_autoptr (GPtrArray) cells = esp_widget_find_all (window->data, GTK_TYPE_INSCRIPTION);

      for (guint i = 0; i < cells->len; i++)
        if (gtk_widget_get_mapped (cells->pdata[i]) && gtk_widget_get_width (cells->pdata[i]) > 0
            && g_strcmp0 (gtk_inscription_get_text (cells->pdata[i]), text) == 0)
          return cells->pdata[i];
    }
  return NULL;
}

/* Returns: (transfer full): what a screen reader says about one column of the table of scores. */
static char *
describe_scores (const char *tab, guint column)
{
  EspPanel *panel = ESP_PANEL (gtk_widget_get_ancestor (esp_drive_find (tab), ESP_TYPE_PANEL));

  esp_drive_until (esp_canvas_get_figure (esp_panel_get_canvas (panel)) != NULL);
  return esp_figure_describe (esp_canvas_get_figure (esp_panel_get_canvas (panel)),
                              (EspRef){ ESP_REF_ITEM, .unit = column });
}

static char *
save_csv (const char *button, const char *name)
{
  g_autofree char *path = esp_test_file (name, NULL);
  char *text = NULL;

  esp_drive_press (button);
  esp_drive_choose_file (path);
  esp_drive_until (g_file_get_contents (path, &text, NULL, NULL));
  return text;
}

/* Returns: (transfer full): the path of the first 150 rows of ESOL, or where that is not beside the project,
 * of a table like it. Each has a name, a measured number and a SMILES. */
static char *
write_solubilities (void)
{
  g_autofree char *esol = g_test_build_filename (G_TEST_DIST, "..", "..", "shared", "data", "chemistry",
                                                 "delaney-processed.csv", NULL);
  g_autoptr (GString) table = g_string_new ("Compound ID,measured,smiles\n");
  g_autofree char *text = NULL;

  if (g_file_get_contents (esol, &text, NULL, NULL))
    {
      g_autoptr (GRegex) unused_columns = g_regex_new ("(,[-0-9.e]+){7}(,[^,]*,[^,]*)$", 0, 0, NULL);
      g_auto (GStrv) rows = g_strsplit (text, "\n", -1);

      for (guint i = 1; i <= 150; i++)
        {
          g_autofree char *row = g_regex_replace (unused_columns, rows[i], -1, 0, "\\2", 0, NULL);

          g_string_append_printf (table, "%s\n", row);
        }
    }
  for (guint i = 0; text == NULL && i < 60; i++)
    g_string_append_printf (table, "compound %u,%d.5,%.*s%s\n", i + 1, (int) (i % 4 - i / 4), 1 + i / 4,
                            "CCCCCCCCCCCCCCCC", ((const char *[]){ "Cl", "C", "N", "O" })[i % 4]);
  return esp_test_file ("solubility.csv", table->str);
}

static const char *
find_worst_name (const EspPredictions *predictions)
{
  guint worst = 0;

  for (guint t = 0; t < predictions->trees->n_trees; t++)
    if (fabs (esp_predictions_get (predictions, t, 0)->error)
        > fabs (esp_predictions_get (predictions, worst, 0)->error))
      worst = t;

  const EspTree tree = esp_dataset_get_tree (predictions->trees, worst);
  return esp_tree_get_name (&tree);
}

static void
predict_ten_molecules (void)
{
  g_autofree char *path =
      esp_test_file ("new.csv", "name,smiles\naspirin,CC(=O)Oc1ccccc1C(=O)O\nethanol,CCO\nbenzene,"
                                "c1ccccc1\nurea,NC(N)=O\nhexane,CCCCCC\n"
                                "mistyped,C1CC(\nphenol,Oc1ccccc1\nglycine,NCC(=O)O\nacetone,CC(C)="
                                "O\npyridine,c1ccncc1\ntoluene,Cc1ccccc1\n");

  esp_drive_press ("Predict a File…");
  esp_drive_choose_file (path);
  esp_drive_find ("11 rows, 1 without a prediction");
  esp_drive_until (look_for_cell ("aspirin") != NULL);
  esp_drive_shoot ("results-predict");

  g_autofree char *csv = save_csv ("Save as CSV…", "predicted.csv");
  g_auto (GStrv) rows = g_strsplit (csv, "\n", -1);
  g_assert_true (g_str_has_suffix (rows[0], "name,smiles,prediction,problem"));
  g_assert_true (g_str_has_prefix (rows[6], "mistyped,C1CC(,,this"));
  for (guint i = 1; i <= 11; i++)
    g_assert_true (i == 6 || g_regex_match_simple ("^[a-z]+,[^,]+,-?[0-9][-0-9.e]*,$", rows[i], 0, 0));
}

static void
test_chemist (void)
{
  EspWindow *window = open_window ();
  g_autofree char *table = write_solubilities ();

  esp_drive_keys ("ctrl+o");
  esp_drive_choose_file (table);
  esp_drive_press ("Take the trees as they are shown");
  esp_drive_press ("Pause");
  esp_session_set_view (session, "pace", "0");
  esp_session_choose (session, "epochs", "15");
  esp_session_choose (session, "dim", "16");
  esp_drive_press ("Results");
  esp_drive_press ("Train");
  await_end ();
  esp_drive_until (esp_session_get_final_report (session) != NULL);
  esp_drive_shoot ("results");

  esp_drive_press ("Cross-Validate 5 Folds");

  g_autofree char *rmse = describe_scores ("Cross-Validation", 0);
  const EspFolds *folds = esp_session_get_cross_validation (session);
  g_autofree char *own = esp_metric_format_spread (ESP_METRIC_RMSE, esp_folds_get_score (folds));
  g_autofree char *beginning = g_strdup_printf ("RMSE\nFolding: %s\nConstant answer: ", own);
  g_assert_true (g_str_has_prefix (rmse, beginning));
  g_assert_true (
      g_regex_match_simple ("Symbol counts: [0-9.]+ ± [0-9.]+\nDefault reservoir: [0-9.]+ ±", rmse, 0, 0));
  esp_drive_shoot ("results-folds");

  g_autofree char *held_out = save_csv ("Save the held-out predictions as CSV", "held-out.csv");
  g_assert_nonnull (strstr (held_out, "Compound ID,measured,smiles,fold,prediction,error\n"));

  esp_drive_press ("List the held-out predictions on the Data page");
  esp_drive_find ("Cross-Validated");
  esp_drive_press ("Error");
  esp_drive_press ("Error");

  EspTreeList *list = esp_drive_find_type (ESP_TYPE_TREE_LIST);
  esp_drive_until (fabs (esp_tree_list_get_entry (list, 0)->error)
                   > esp_tree_list_get_listing (list)->tolerance);

  const EspTree first =
      esp_listing_get_tree (esp_tree_list_get_listing (list), esp_tree_list_get_entry (list, 0));
  g_assert_cmpstr (esp_tree_get_name (&first), ==, find_worst_name (folds->predictions));
  esp_drive_until (look_for_cell (find_worst_name (folds->predictions)) != NULL);
  esp_drive_shoot ("results-worst");

  esp_drive_press ("Results");
  predict_ten_molecules ();
  esp_drive_close (window);
}

static void
train_with_code_size (const char *size)
{
  g_autoptr (GPtrArray) entries =
      esp_widget_find_all (esp_drive_find ("How many numbers stand for a tree"), GTK_TYPE_ENTRY);

  esp_drive_click (entries->pdata[0]);
  esp_drive_keys ("ctrl+a");
  esp_drive_type (size);
  esp_drive_keys ("Return");
  esp_drive_press ("Train");
  await_end ();
}

/* Returns: the control with the tooltip @help in the row that says @differences. */
static GtkWidget *
find_in_row (const char *differences, const char *help)
{
  GtkWidget *row = gtk_widget_get_parent (gtk_widget_get_parent (esp_drive_find (differences)));
  g_autoptr (GPtrArray) widgets = esp_widget_find_all (row, GTK_TYPE_WIDGET);

  for (guint i = 0; i < widgets->len; i++)
    {
      g_autofree char *tooltip = NULL;

      g_object_get (widgets->pdata[i], "tooltip-text", &tooltip, NULL);
      if (g_strcmp0 (tooltip, help) == 0)
        return widgets->pdata[i];
    }
  g_assert_not_reached ();
}

static void
test_back_to_the_first_run (void)
{
  EspWindow *window = open_window ();
  g_autofree char *path = esp_test_file ("three.espalier", NULL);

  esp_drive_press ("Boolean formulas");
  esp_drive_press ("Pause");
  esp_session_set_view (session, "pace", "0");
  esp_session_choose (session, "epochs", "12");
  esp_session_choose (session, "dim", "2");
  esp_session_delete_entry (session, 1);
  train_with_code_size ("3");

  g_autoptr (EspWeights) first = esp_weights_ref (esp_session_get_weights (session));
  train_with_code_size ("5");
  train_with_code_size ("7");
  esp_drive_shoot ("results-workbench");
  esp_drive_press ("Results");
  esp_drive_click (find_in_row ("Code size 3", "Give it a star, so that it is kept longest"));
  esp_drive_click (find_in_row ("Code size 3", "A note of your own"));
  esp_drive_type ("small & good");
  esp_drive_click (find_in_row ("Code size 5", "Overlay this run’s curve on the plot"));
  esp_drive_press ("Save the project");
  esp_drive_choose_file (path);
  esp_drive_until (!esp_session_is_modified (session));
  esp_drive_close (window);

  window = open_window ();
  esp_drive_keys ("ctrl+o");
  esp_drive_choose_file (path);
  g_assert_cmpstr (gtk_editable_get_text (GTK_EDITABLE (find_in_row ("Code size 3", "A note of your own"))),
                   ==, "small & good");
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 3);
  esp_drive_click (find_in_row ("Code size 3", "Restore this entry"));
  esp_drive_until (esp_session_get_final_report (session) != NULL
                   && esp_session_get_snapshot (session)->problem->net->dim == 3);
  g_assert_cmpmem (esp_session_get_weights (session)->values, first->count * sizeof (float), first->values,
                   first->count * sizeof (float));
  esp_drive_shoot ("results-restored");

  esp_drive_press ("Find Good Settings");
  esp_drive_until (esp_session_get_entries (session)->len > 3);
  esp_drive_until (esp_session_get_study (session) == ESP_STUDY_NONE);
  g_assert_cmpuint (esp_session_get_entries (session)->len, >=, 3 + 4);
  g_assert_cmpuint (esp_session_get_snapshot (session)->problem->net->dim, ==, 3);
  esp_drive_press ("ROC Curve");
  esp_drive_shoot ("results-search");
  esp_drive_close (window);
}

static const char *
get_target (guint index)
{
  const EspTree tree = esp_dataset_get_tree (esp_session_get_data (session)->sets[ESP_TRAIN], index);

  return esp_tree_get_target (&tree, esp_tree_root (&tree));
}

static void
test_labelling (void)
{
  EspWindow *window = open_window ();
  g_autoptr (EspProject) project = esp_project_new ();

  project->data.sets[ESP_TRAIN] =
      esp_test_read ("tree\ttarget\nf(a)\tyes\ng(b)\t\ng(c)\tno\nf(c)\t\nf(b)\t\ng(a)\tno\nf(a)\t\n");
  esp_settings_set (project->view, "pace", "0");
  esp_settings_set (project->chosen, "epochs", "100");
  esp_session_open (session, project, "table", NULL, ESP_OPEN_TRAIN);
  await_end ();

  g_autoptr (EspWeights) trained = esp_weights_ref (esp_session_get_weights (session));
  esp_drive_press ("Data");
  esp_drive_until (look_for_cell ("g(b)") != NULL);
  esp_drive_press ("Label");
  esp_drive_press ("Next Unlabelled");
  esp_drive_keys ("1 2");
  esp_drive_until (get_target (3) != NULL);
  g_assert_cmpstr (get_target (1), ==, "no");
  g_assert_cmpstr (get_target (3), ==, "yes");
  esp_drive_shoot ("labelling");

  esp_drive_keys ("t");
  esp_drive_find ("The tree’s target; leave it empty for none");
  esp_drive_type ("Yes");
  esp_drive_keys ("Return");
  esp_drive_until (get_target (4) != NULL && esp_session_get_snapshot (session) != NULL);
  g_assert_cmpstr (get_target (4), ==, "yes");
  esp_drive_press ("Least Certain");
  esp_drive_press ("Accept");
  g_assert_cmpstr (get_target (6), ==, "yes");

  esp_drive_press ("Label");
  esp_drive_click (look_for_cell ("yes"));
  esp_drive_find ("The tree’s target; leave it empty for none");
  esp_drive_shoot ("labelling-cell");
  esp_drive_type ("NO");
  esp_drive_keys ("Return");
  esp_drive_until (esp_session_get_snapshot (session) != NULL && g_str_equal (get_target (0), "no"));
  g_assert_cmpstr (esp_session_get_view (session, "page"), ==, "data");
  g_assert_cmpmem (esp_session_get_weights (session)->values, trained->count * sizeof (float),
                   trained->values, trained->count * sizeof (float));
  esp_drive_close (window);
}

int
main (int argc, char **argv)
{
  esp_drive_init (&argc, &argv);
  g_test_add_func ("/results/chemist", test_chemist);
  g_test_add_func ("/results/back-to-the-first-run", test_back_to_the_first_run);
  g_test_add_func ("/results/labelling", test_labelling);
  return g_test_run ();
}
