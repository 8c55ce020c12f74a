/* Cross-validation and the search for good settings. They train networks of their own in the background, and
 * leave the session's run alone. */
#include <glib/gi18n.h>

#include "session/session-private.h"

#define TICK_MS 100

EspStudy
esp_session_get_study (EspSession *self)
{
  return self->study;
}

double
esp_session_get_study_progress (EspSession *self)
{
  if (self->study == ESP_STUDY_SEARCH)
    return esp_search_get_progress (self->search);
  return self->study == ESP_STUDY_FOLDS ? esp_worker_get_fraction (self->validator) : 0;
}

guint
esp_session_count_folds (EspSession *self)
{
  const guint chosen = esp_settings_get_whole (self->settings, "folds");

  return MIN (chosen > 1 ? chosen : ESP_USUAL_FOLDS, self->project->data.sets[ESP_TRAIN]->n_trees);
}

void
esp_session_stop_study (EspSession *self)
{
  if (self->study == ESP_STUDY_NONE)
    return;
  self->study = ESP_STUDY_NONE;
  g_clear_handle_id (&self->study_ticker, g_source_remove);
  esp_worker_cancel (self->validator);
  if (self->search != NULL)
    esp_free_in_background (g_steal_pointer (&self->search), (GDestroyNotify) esp_search_free);
  g_signal_emit_by_name (self, "study-changed");
}

typedef struct
{
  EspData data;
  EspSettings *chosen;
  guint n_folds;
  EspFolds *folds;
  GError *error;
} Validation;

static void
validate (gpointer data, EspProgress *progress)
{
  Validation *job = data;

  job->folds = esp_folds_run (&job->data, job->chosen, job->n_folds, progress, &job->error);
}

static void
on_validated (gpointer data, gpointer owner)
{
  const Validation *job = data;

  esp_session_stop_study (owner);
  if (job->folds == NULL)
    {
      g_signal_emit_by_name (owner, "notice", job->error->message);
      return;
    }
  esp_session_keep_cross_validation (owner, job->folds);
  esp_session_set_view (owner, "results-table", "folds");
}

static void
validation_free (gpointer data)
{
  Validation *job = data;

  esp_data_clear (&job->data);
  esp_settings_unref (job->chosen);
  g_clear_pointer (&job->folds, esp_folds_unref);
  g_clear_error (&job->error);
  g_free (job);
}

/* Gives the best run a star, and tells the user. */
static void
end_search (EspSession *self)
{
  const GError *refusal = esp_search_get_refusal (self->search);
  const EspRunEntry *best = esp_project_find_entry (self->project, self->best_found);
  g_autofree char *text = NULL;

  if (refusal != NULL)
    text = g_strdup (refusal->message);
  else if (best != NULL)
    {
      text = g_strdup_printf (_ ("Run %u did best on validation. Restore it to use its settings."),
                              best->number);
      esp_session_annotate_entry (self, best->number, _ ("The best of a search"), TRUE);
    }
  esp_session_stop_study (self);
  if (text != NULL)
    g_signal_emit_by_name (self, "notice", text);
}

static void
follow_search (EspSession *self)
{
  g_autoptr (EspTrial) trial = esp_search_poll (self->search);

  if (trial != NULL)
    {
      const guint number =
          esp_project_add_run (self->project, trial->run, trial->chosen, trial->report, _ ("Search"));

      self->best_found = trial->is_best ? number : self->best_found;
      esp_session_count_progress (self);
      g_signal_emit_by_name (self, "list-changed");
    }
  if (esp_search_is_over (self->search))
    end_search (self);
}

static gboolean
on_tick (gpointer session)
{
  EspSession *self = session;

  g_signal_emit_by_name (self, "study-changed");
  if (self->study == ESP_STUDY_SEARCH)
    follow_search (self);
  return G_SOURCE_CONTINUE;
}

static void
begin_study (EspSession *self, EspStudy study)
{
  self->study = study;
  self->study_ticker = g_timeout_add (TICK_MS, on_tick, self);
  g_signal_emit_by_name (self, "study-changed");
}

void
esp_session_cross_validate (EspSession *self)
{
  static const EspJobKind kind = { validate, on_validated, validation_free };
  Validation *job = g_new0 (Validation, 1);

  /* The folds are the test sets, so a test file is left out. */
  EspData data = self->project->data;
  data.sets[ESP_TEST] = NULL;

  esp_session_stop_study (self);
  esp_data_copy (&job->data, &data);
  job->chosen = esp_settings_copy (self->project->chosen);
  job->n_folds = esp_session_count_folds (self);
  esp_worker_submit (self->validator, &kind, job);
  begin_study (self, ESP_STUDY_FOLDS);
}

void
esp_session_search (EspSession *self)
{
  g_autoptr (GError) error = NULL;

  esp_session_stop_study (self);
  self->best_found = 0;
  self->search = esp_search_new (&self->project->data, self->project->chosen, ESP_USUAL_SEARCH_RUNS, &error);
  if (self->search == NULL)
    {
      g_signal_emit_by_name (self, "notice", error->message);
      return;
    }
  esp_session_count_edit (self);
  begin_study (self, ESP_STUDY_SEARCH);
}
