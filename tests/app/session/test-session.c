#include "session/session.h"
#include "session/setup.h"
#include "support.h"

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
  return g_test_run ();
}
