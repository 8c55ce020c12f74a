/* Keeps a report on the session's run, with the baselines. It is made in a worker: when training begins, when
 * it stops, and in between only while the Results page shows it. */
#include "scene/compare/result-figures.h"
#include "session/session-private.h"

/* Between two reports, the worker rests three times as long as it has worked, and at least this long. */
#define LEAST_REST_MS 400

typedef struct
{
  EspSnapshot *run;
  EspReport *earlier; /* (nullable) */
  EspReport *report;
  gint64 duration;
} Assessing;

const EspReport *
esp_session_get_report (EspSession *self)
{
  const EspSnapshot *run = self->project->snapshot;

  return run != NULL && self->report != NULL && self->report->problem == run->problem ? self->report : NULL;
}

const EspReport *
esp_session_get_final_report (EspSession *self)
{
  const EspReport *report = esp_session_get_report (self);

  return report != NULL && self->assessed == esp_snapshot_get_final_weights (self->project->snapshot) ? report
                                                                                                      : NULL;
}

void
esp_session_list_baselines (EspSession *self, EspPlotLevel levels[ESP_MAX_PLOT_LEVELS])
{
  const EspReport *report = esp_session_get_report (self);

  if (report != NULL)
    esp_report_list_levels (report, esp_problem_get_judging_set (report->problem),
                            esp_problem_get_main_count (report->problem), levels);
}

EspRunVerdict
esp_session_get_verdict (EspSession *self)
{
  const EspSnapshot *run = self->project->snapshot;

  if (run == NULL || run->changed_by_hand
      || (run->status != ESP_STOPPED_EARLY && !esp_snapshot_is_complete (run)))
    return (EspRunVerdict){ 0 };
  return esp_verdict_on_run (run, esp_session_get_final_report (self));
}

static void
assess (gpointer data, EspProgress *progress)
{
  Assessing *job = data;

  job->report = esp_report_new (job->run->problem);
  esp_report_add_baselines (job->report, job->earlier, progress);

  const gint64 start = g_get_monotonic_time ();
  esp_report_add_network (job->report, esp_snapshot_get_final_weights (job->run), progress);
  job->duration = g_get_monotonic_time () - start;
}

static void
end_rest (gpointer session)
{
  ((EspSession *) session)->assessor_rest = 0;
  esp_session_renew_report (session);
}

static void
on_assessed (gpointer data, gpointer owner)
{
  Assessing *job = data;
  EspSession *self = owner;

  esp_report_unref (self->report);
  esp_weights_unref (self->assessed);
  self->report = g_steal_pointer (&job->report);
  self->assessed = esp_weights_ref (esp_snapshot_get_final_weights (job->run));
  self->assessor_rest = g_timeout_add_once (
      esp_session_is_running (self) ? MAX (LEAST_REST_MS, (guint) (3 * job->duration / 1000)) : 0, end_rest,
      self);
  if (!esp_session_is_running (self))
    esp_session_update_entry (self, ESP_ENTRY_RUN);
  g_signal_emit_by_name (self, "report-changed");
}

static void
assessing_free (gpointer data)
{
  Assessing *job = data;

  esp_snapshot_unref (job->run);
  esp_report_unref (job->earlier);
  esp_report_unref (job->report);
  g_free (job);
}

static gboolean
wants_report (EspSession *self)
{
  const EspSnapshot *run = self->project->snapshot;

  if (run == NULL || esp_session_get_final_report (self) != NULL)
    return FALSE;
  if (g_strcmp0 (esp_session_get_view (self, "page"), "results") == 0)
    return TRUE;
  return run->problem->net->schema.target->has_head && run->epoch > 0
         && (run->status != ESP_RUNNING || esp_session_get_report (self) == NULL);
}

void
esp_session_renew_report (EspSession *self)
{
  static const EspJobKind kind = { assess, on_assessed, assessing_free };
  const EspSnapshot *run = self->project->snapshot;

  if (run != NULL && run->status != ESP_RUNNING)
    g_clear_handle_id (&self->assessor_rest, g_source_remove);
  if (self->assessor_rest == 0 && !esp_worker_is_busy (self->assessor) && wants_report (self))
    esp_worker_submit (self->assessor, &kind,
                       g_memdup2 (&(Assessing){ esp_snapshot_ref (run), esp_report_ref (self->report) },
                                  sizeof (Assessing)));
}

void
esp_session_init_report (EspSession *self)
{
  self->assessor = esp_worker_new (self);
  g_signal_connect (self, "run-changed", G_CALLBACK (esp_session_renew_report), NULL);
  g_signal_connect (self, "view-changed::page", G_CALLBACK (esp_session_renew_report), NULL);
}

void
esp_session_clear_report (EspSession *self)
{
  g_signal_handlers_disconnect_by_func (self, esp_session_renew_report, NULL);
  g_clear_handle_id (&self->assessor_rest, g_source_remove);
  g_clear_pointer (&self->assessor, esp_worker_free);
  g_clear_pointer (&self->report, esp_report_unref);
  g_clear_pointer (&self->assessed, esp_weights_unref);
}
