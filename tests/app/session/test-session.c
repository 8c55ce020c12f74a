/* The session without a window: undo, unsaved work, and the results that it keeps. */
#include "compare/predictions.h"
#include "project/packed.h"
#include "project/run-list.h"
#include "session/origin.h"
#include "session/session.h"
#include "session/setup.h"
#include "support.h"
#include "tree/edit.h"
#include "worker.h"

static void
settle (EspSession *session)
{
  while (esp_session_get_trouble (session) == NULL
         && (esp_session_get_snapshot (session) == NULL
             || esp_session_get_snapshot (session)->history->len == 0 || esp_session_is_running (session)))
    g_main_context_iteration (NULL, TRUE);
}

static EspSession *
open_session (const char *settings, EspOpenFlags flags)
{
  g_autoptr (EspProject) project =
      esp_setup_make_project (&(EspSetup){ "boolean count=100", settings, "pace=0" }, NULL);
  EspSession *session = esp_session_new ();

  esp_session_open (session, project, "formulas", NULL, flags);
  settle (session);
  return session;
}

static void
assert_same_weights (const EspSnapshot *a, const EspSnapshot *b)
{
  g_assert_cmpmem (a->weights->values, a->weights->count * sizeof (float), b->weights->values,
                   b->weights->count * sizeof (float));
}

static void
test_undo_brings_the_run_back (void)
{
  g_autoptr (EspSession) session =
      open_session ("epochs=5 dim=5 hold-valid=0.2", ESP_OPEN_TRAIN | ESP_OPEN_DISPOSABLE);
  g_autoptr (EspSnapshot) trained = esp_snapshot_ref (esp_session_get_snapshot (session));

  g_assert_cmpuint (trained->epoch, ==, 5);
  g_assert_false (esp_session_is_modified (session));
  esp_session_choose (session, "model", "hrr");
  settle (session);
  g_assert_true (esp_session_is_modified (session));
  g_assert_cmpstr (esp_settings_get (esp_session_get_settings (session), "dim"), !=, "5");
  g_assert_cmpstr (esp_settings_get (esp_session_get_settings (session), "hold-valid"), ==, "0.2");

  esp_session_undo (session);
  assert_same_weights (esp_session_get_snapshot (session), trained);
  g_assert_false (esp_session_can_undo (session));
  esp_session_redo (session);
  g_assert_cmpstr (esp_settings_get (esp_session_get_settings (session), "model"), ==, "hrr");
}

static void
rewind_to_the_start (EspSession *session)
{
  const EspSnapshot *snapshot = esp_session_get_snapshot (session);

  esp_session_rewind (session, 0);
  if (snapshot != NULL)
    g_assert_cmpuint (esp_session_get_weights (session)->count, ==, snapshot->weights->count);
}

/* It rewinds at every change, and so also before the new network's trainer has sent anything. */
static void
test_rewinding_stays_with_the_network (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=3 dim=4", ESP_OPEN_TRAIN);

  g_signal_connect (session, "run-changed", G_CALLBACK (rewind_to_the_start), NULL);
  esp_session_choose (session, "dim", "9");
  settle (session);
  esp_session_undo (session);
  settle (session);
  g_assert_cmpfloat (esp_session_get_checkpoint (session)->epoch, ==, 0);
}

static void
test_live_settings_keep_the_run (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=3 anneal=0", ESP_OPEN_TRAIN);
  g_autoptr (EspSession) whole = open_session ("epochs=6 anneal=0", ESP_OPEN_TRAIN);

  g_assert_true (esp_session_is_modified (session));
  esp_session_command (session, ESP_TRAINER_RUN);
  while (esp_session_get_snapshot (session)->epoch < 6)
    g_main_context_iteration (NULL, TRUE);
  assert_same_weights (esp_session_get_snapshot (session), esp_session_get_snapshot (whole));
}

static void
test_reset (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=3", ESP_OPEN_TRAIN);
  g_autoptr (EspSession) untrained = open_session ("epochs=3", 0);

  esp_session_command (session, ESP_TRAINER_RESET);
  while (esp_session_get_snapshot (session)->epoch > 0)
    g_main_context_iteration (NULL, TRUE);
  assert_same_weights (esp_session_get_snapshot (session), esp_session_get_snapshot (untrained));
  esp_session_undo (session);
  g_assert_cmpuint (esp_session_get_snapshot (session)->epoch, ==, 3);
}

static void
test_trouble_keeps_the_data (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=1", 0);
  g_autoptr (EspDataset) plain = esp_test_read ("f(a)\ng(b, c)\n");

  esp_session_show_example (session, ESP_TRAIN, 50);
  esp_session_choose (session, "model", "folding");
  esp_session_set_data (session, &(EspData){ .sets = { plain } });
  settle (session);
  g_assert_nonnull (strstr (esp_session_get_trouble (session), "no targets"));
  g_assert_null (esp_session_get_snapshot (session));
  g_assert_cmpuint (esp_session_get_tree (session)->max_size, ==, 3);

  esp_session_undo (session);
  settle (session);
  g_assert_null (esp_session_get_trouble (session));
  g_assert_cmpuint (esp_session_get_data (session)->sets[ESP_TRAIN]->n_trees, ==, 100);
}

static void
test_work_after_a_save_is_unsaved (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=1", ESP_OPEN_UNSAVED);
  const guint64 revision = esp_session_get_revision (session);

  esp_session_choose (session, "rate", "0.5");
  esp_session_mark_saved (session, "a.espalier", revision);
  g_assert_true (esp_session_is_modified (session));
  esp_session_mark_saved (session, "a.espalier", esp_session_get_revision (session));
  g_assert_false (esp_session_is_modified (session));
}

static void
test_changes_in_mid_run (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=100000", 0);
  const char *const sizes[] = { "3", "9", "20" };

  esp_session_command (session, ESP_TRAINER_RUN);
  for (guint i = 0; i < 30; i++)
    {
      esp_session_choose (session, "dim", sizes[i % 3]);
      if (i % 2 == 0)
        g_main_context_iteration (NULL, TRUE);
    }
  while (esp_session_get_snapshot (session) == NULL || esp_session_get_snapshot (session)->epoch == 0)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (esp_session_get_snapshot (session)->problem->net->dim, ==, 20);
}

static void
set_file (EspSession *session, EspSet set, const char *text)
{
  EspData data = *esp_session_get_data (session);
  g_autoptr (EspDataset) trees = text != NULL ? esp_test_read (text) : NULL;

  data.sets[set] = trees;
  esp_session_set_data (session, &data);
}

static void
assert_predicts_with (EspSession *session, const EspWeights *expected)
{
  const EspWeights *weights = esp_session_get_weights (session);

  g_assert_cmpmem (weights->values, weights->count * sizeof (float), expected->values,
                   expected->count * sizeof (float));
}

static void
reopen (EspSession *session)
{
  g_autofree char *path = esp_test_file ("kept.espalier", NULL);
  g_autoptr (EspProject) project = esp_session_copy_project (session);
  g_autoptr (GError) error = NULL;

  esp_project_save (project, path, &error);
  g_assert_no_error (error);

  g_autoptr (EspProject) loaded = esp_project_load (path, &error);
  g_assert_no_error (error);
  esp_session_open (session, loaded, "kept", path, 0);
  settle (session);
}

/* The same tree with both targets, so that any network gets exactly half of them right. */
#define HALF_RIGHT "not(1)\t0\nnot(1)\t1\n"

static void
test_other_files_keep_the_network (gconstpointer set_pointer)
{
  const EspSet set = GPOINTER_TO_UINT (set_pointer);
  g_autoptr (EspSession) session = open_session ("epochs=6 hold-valid=0.2", ESP_OPEN_TRAIN);
  g_autoptr (EspWeights) trained = esp_weights_ref (esp_session_get_weights (session));

  /* The second file comes while the network is still being moved to the first. */
  set_file (session, set, "not(0)\t1\n");
  set_file (session, set, HALF_RIGHT);
  settle (session);
  reopen (session);
  assert_predicts_with (session, trained);

  const EspSnapshot *run = esp_session_get_snapshot (session);
  const EspEpoch *final = esp_snapshot_get_epoch (run, esp_snapshot_get_final_epoch (run));
  const guint n_training = run->problem->sets[ESP_TRAIN]->count;
  g_assert_cmpuint (run->epoch, ==, 6);
  g_assert_cmpfloat (final->scores[set].figures[ESP_COUNT_RIGHT], ==, 0.5);
  g_assert_true (isnan (esp_snapshot_get_epoch (run, 0)->scores[set].loss));

  /* No tree that it may have been trained on is held out in the file's place. */
  set_file (session, set, NULL);
  settle (session);
  reopen (session);
  assert_predicts_with (session, trained);
  g_assert_null (esp_session_get_snapshot (session)->problem->sets[set]);
  g_assert_cmpuint (esp_session_get_snapshot (session)->problem->sets[ESP_TRAIN]->count, ==, n_training);

  esp_session_command (session, ESP_TRAINER_RUN);
  while (esp_session_get_snapshot (session)->epoch < 12)
    g_main_context_iteration (NULL, TRUE);
}

static void
test_test_file_does_not_change_training (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=3 anneal=0 hold-valid=0.2", ESP_OPEN_TRAIN);
  g_autoptr (EspSession) whole = open_session ("epochs=6 anneal=0 hold-valid=0.2", ESP_OPEN_TRAIN);

  set_file (session, ESP_TEST, HALF_RIGHT);
  settle (session);
  esp_session_command (session, ESP_TRAINER_RUN);
  while (esp_session_get_snapshot (session)->epoch < 6)
    g_main_context_iteration (NULL, TRUE);
  assert_same_weights (esp_session_get_snapshot (session), esp_session_get_snapshot (whole));
}

static const EspRunEntry *
get_entry (EspSession *session, guint index)
{
  return g_ptr_array_index (esp_session_get_entries (session), index);
}

static void
cross_validate (EspSession *session)
{
  esp_session_cross_validate (session);
  while (esp_session_get_study (session) != ESP_STUDY_NONE)
    g_main_context_iteration (NULL, TRUE);
}

static double
get_folds_score (EspSession *session)
{
  return esp_folds_get_score (esp_session_get_cross_validation (session)).mean;
}

static void
test_cross_validation_is_kept (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=1", ESP_OPEN_DISPOSABLE);

  cross_validate (session);
  g_assert_true (esp_session_is_modified (session));

  g_autoptr (EspFolds) first = esp_folds_ref (esp_session_get_cross_validation (session));
  const double score = get_folds_score (session);
  reopen (session);

  const EspFolds *read = esp_session_get_cross_validation (session);
  g_assert_cmpfloat (get_folds_score (session), ==, score);
  g_assert_true (esp_setup_pairs_equal (read->chosen, first->chosen));
  g_assert_cmpmem (read->predictions->folds, 100 * sizeof (guint), first->predictions->folds,
                   100 * sizeof (guint));
  g_assert_cmpstr (esp_predictions_get (read->predictions, 99, 0)->text, ==,
                   esp_predictions_get (first->predictions, 99, 0)->text);

  esp_session_choose (session, "epochs", "30");
  cross_validate (session);
  const double second = get_folds_score (session);
  g_assert_cmpfloat (second, !=, score);
  set_file (session, ESP_TRAIN, HALF_RIGHT);
  g_assert_null (esp_session_get_cross_validation (session));
  g_assert_true (get_entry (session, 1)->outdated);
  esp_session_undo (session);
  g_assert_cmpfloat (get_folds_score (session), ==, second);
  esp_session_undo (session);
  g_assert_cmpfloat (get_folds_score (session), ==, score);

  /* The second is still in the list. */
  esp_session_restore_entry (session, 2);
  while (get_folds_score (session) != second)
    g_main_context_iteration (NULL, TRUE);
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 2);
}

static void
train (EspSession *session)
{
  esp_session_command (session, ESP_TRAINER_RUN);
  settle (session);
}

static void
test_list_of_runs (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=3 dim=4 hold-valid=0.2", ESP_OPEN_TRAIN);
  g_autoptr (EspSnapshot) first = esp_snapshot_ref (esp_session_get_snapshot (session));

  /* A new rate belongs to the run after the reset, and a run that has learned nothing gets no entry. */
  esp_session_choose (session, "rate", "0.03");
  esp_session_command (session, ESP_TRAINER_RESET);
  while (esp_session_get_snapshot (session)->epoch > 0)
    g_main_context_iteration (NULL, TRUE);
  train (session);
  esp_session_choose (session, "dim", "5");
  esp_session_choose (session, "dim", "6");
  train (session);
  esp_session_annotate_entry (session, 1, "the <first>", TRUE);
  reopen (session);
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 3);
  g_assert_cmpstr (get_entry (session, 0)->note, ==, "the <first>");
  for (guint i = 0; i < 3; i++)
    {
      g_autofree char *differences =
          esp_run_entry_describe_differences (get_entry (session, i), esp_session_get_entries (session));

      g_assert_cmpstr (differences, ==, ((const char *[]){ "Rate 0.01", "", "Code size 6" })[i]);
    }

  g_autoptr (EspSnapshot) third = esp_snapshot_ref (esp_session_get_snapshot (session));
  esp_session_restore_entry (session, 1);
  settle (session);
  assert_same_weights (esp_session_get_snapshot (session), first);
  g_assert_cmpstr (esp_settings_get (esp_session_get_settings (session), "rate"), ==, "0.01");
  esp_session_delete_entry (session, 3);
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 2);
  esp_session_undo (session);
  esp_session_redo (session);
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 2);
  esp_session_undo (session);
  esp_session_restore_entry (session, 3);
  settle (session);
  assert_same_weights (esp_session_get_snapshot (session), third);
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 3);
}

static void
test_list_is_bounded (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=1 dim=2", ESP_OPEN_TRAIN);
  g_autoptr (EspProject) project = esp_session_copy_project (session);

  /* Each pretends to take 30 MB, so that three of them fit. */
  for (guint i = 0; i < ESP_MAX_ENTRIES + 5; i++)
    {
      EspRunEntry *entry = esp_run_entry_for_run (project->snapshot, project->chosen, NULL);

      entry->starred = i == 0;
      entry->packed = esp_pack_run (project->snapshot);
      entry->packed->n_bytes = (gsize) 30 * 1000 * 1000;
      esp_project_put_entry (project, entry);
    }
  g_assert_cmpuint (project->entries->len, ==, ESP_MAX_ENTRIES);
  g_assert_nonnull (esp_project_get_open_entry (project, ESP_ENTRY_RUN));
  g_assert_nonnull (esp_project_find_entry (project, 2)->packed);
  g_assert_null (esp_project_find_entry (project, 3));
  g_assert_null (esp_project_find_entry (project, project->last_number - 2)->packed);
  g_assert_nonnull (esp_project_find_entry (project, project->last_number - 1)->packed);
}

static EspPredictions *
predict (EspSession *session)
{
  const EspSnapshot *run = esp_session_get_whole_run (session);

  return esp_predictions_ask (run->problem, run->weights, run->problem->data.sets[ESP_TRAIN], NULL);
}

/* A new number changes the scale of the targets, and a new class changes the size of h. */
static void
test_labelling_keeps_the_network (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=30", 0);
  g_autofree char *path =
      esp_test_file ("two.tsv", "tree\tkind\tsize\nf(a, b)\tyes\t0.5\ng(a)\t\t\ng(b)\tno\t1.5\nb\tno\t3.5\n");
  g_autoptr (EspDataset) trees =
      esp_read_file (path, &(EspReadOptions){ .target_column = "2-3" }, NULL, NULL, NULL);

  esp_session_set_data (session, &(EspData){ .sets = { trees } });
  train (session);

  g_autoptr (EspPredictions) before = predict (session);
  const EspTree tree = esp_dataset_get_tree (trees, 1);
  g_autoptr (EspDataset) labelled = esp_edit_set_target (&tree, esp_tree_root (&tree), "maybe\t40");
  g_autoptr (EspDataset) changed = esp_edit_splice (trees, 1, 1, labelled);
  esp_session_set_data (session, &(EspData){ .sets = { changed } });
  settle (session);

  g_autoptr (EspPredictions) after = predict (session);
  g_assert_cmpuint (esp_session_get_snapshot (session)->epoch, ==, 30);
  g_assert_cmpuint (esp_names_count (esp_session_get_snapshot (session)->problem->net->schema.classes), ==,
                    3);
  g_assert_cmpuint (esp_session_get_entries (session)->len, ==, 1);
  for (guint t = 0; t < trees->n_trees; t++)
    {
      g_assert_cmpstr (esp_predictions_get (after, t, 0)->text, ==, esp_predictions_get (before, t, 0)->text);
      g_assert_cmpfloat_with_epsilon (esp_predictions_get (after, t, 1)->number,
                                      esp_predictions_get (before, t, 1)->number, 1e-4);
    }

  esp_session_set_view (session, "target-column", "2");
  g_assert_true (esp_session_get_snapshot (session)->problem->net->schema.target->has_scale);
}

static void
test_dragging_a_weight_is_an_edit (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=1", 0);
  g_autoptr (EspWeights) weights = esp_weights_copy (esp_session_get_weights (session));

  esp_session_change_weights (session, weights, FALSE);

  const guint64 revision = esp_session_get_revision (session);
  esp_session_change_weights (session, weights, TRUE);
  esp_session_mark_saved (session, "a.espalier", revision);
  g_assert_true (esp_session_is_modified (session));
}

static gboolean
has_exact_command (EspSession *session)
{
  g_autoptr (EspProject) project = esp_session_copy_project (session);
  gboolean is_exact;

  g_free (esp_origin_write_command (project, &is_exact));
  return is_exact;
}

static void
test_command_knows_its_limits (void)
{
  g_autoptr (EspSession) session = open_session ("epochs=1", 0);

  g_assert_true (has_exact_command (session));
  set_file (session, ESP_TRAIN, HALF_RIGHT);
  g_assert_false (has_exact_command (session));
  esp_session_record_origin (session, ESP_TRAIN, "a.csv", &(EspReadOptions){ .target_column = "2" });
  g_assert_true (has_exact_command (session));
  set_file (session, ESP_TEST, HALF_RIGHT);
  esp_session_record_origin (session, ESP_TEST, "b.csv", &(EspReadOptions){ .target_column = "3" });
  g_assert_false (has_exact_command (session));
  esp_session_undo (session);
  g_assert_true (has_exact_command (session));
}

static void
test_misspelt_key (void)
{
  g_autoptr (EspSession) session = esp_session_new ();

  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*esp_view_key_exists*");
  esp_session_get_view (session, "veiw");
  g_test_expect_message (G_LOG_DOMAIN, G_LOG_LEVEL_CRITICAL, "*esp_view_key_exists*");
  esp_session_set_view (session, "veiw", "codes");
  g_test_assert_expected_messages ();
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/session/undo-brings-the-run-back", test_undo_brings_the_run_back);
  g_test_add_func ("/session/live-settings-keep-the-run", test_live_settings_keep_the_run);
  g_test_add_func ("/session/reset", test_reset);
  g_test_add_func ("/session/trouble-keeps-the-data", test_trouble_keeps_the_data);
  g_test_add_func ("/session/work-after-a-save-is-unsaved", test_work_after_a_save_is_unsaved);
  g_test_add_func ("/session/changes-in-mid-run", test_changes_in_mid_run);
  g_test_add_data_func ("/session/test-file-keeps-the-network", GUINT_TO_POINTER (ESP_TEST),
                        test_other_files_keep_the_network);
  g_test_add_data_func ("/session/validation-file-keeps-the-network", GUINT_TO_POINTER (ESP_VALID),
                        test_other_files_keep_the_network);
  g_test_add_func ("/session/test-file-does-not-change-training", test_test_file_does_not_change_training);
  g_test_add_func ("/session/cross-validation-is-kept", test_cross_validation_is_kept);
  g_test_add_func ("/session/list-of-runs", test_list_of_runs);
  g_test_add_func ("/session/list-is-bounded", test_list_is_bounded);
  g_test_add_func ("/session/labelling-keeps-the-network", test_labelling_keeps_the_network);
  g_test_add_func ("/session/dragging-a-weight-is-an-edit", test_dragging_a_weight_is_an_edit);
  g_test_add_func ("/session/command-knows-its-limits", test_command_knows_its_limits);
  g_test_add_func ("/session/rewinding-stays-with-the-network", test_rewinding_stays_with_the_network);
  g_test_add_func ("/session/misspelt-key", test_misspelt_key);

  const int status = g_test_run ();
  while (esp_workers_have_abandoned_jobs ())
    g_main_context_iteration (NULL, TRUE);
  return status;
}
