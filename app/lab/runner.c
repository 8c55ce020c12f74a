/* Hands a bench to a worker, and keeps the result. */
#include "lab/runner.h"

#define NOTICED_AFTER (G_USEC_PER_SEC / 4)

typedef struct
{
  EspLabRequest *request;
  json_t *earlier;
  EspOutcome *outcome;
  GError *error;
} Job;

static void
work (gpointer data, EspProgress *progress)
{
  Job *job = data;

  job->outcome = esp_lab_request_run (job->request, job->earlier, progress, &job->error);

  /* If what the project has kept makes no sense, the work is done again. */
  if (g_error_matches (job->error, ESP_ERROR, ESP_ERROR_DAMAGED))
    {
      g_clear_error (&job->error);
      job->outcome = esp_lab_request_run (job->request, NULL, progress, &job->error);
    }
}

static void
drop_result (EspLabRunner *self)
{
  g_clear_pointer (&self->request, esp_lab_request_unref);
  g_clear_pointer (&self->outcome, esp_outcome_unref);
  g_clear_pointer (&self->trouble, g_free);
}

static void
done (gpointer data, gpointer runner)
{
  Job *job = data;
  EspLabRunner *self = runner;

  drop_result (self);
  self->request = esp_lab_request_ref (job->request);
  self->outcome = g_steal_pointer (&job->outcome);
  self->trouble = job->error != NULL ? g_strdup (job->error->message) : NULL;
  self->busy_since = g_get_monotonic_time ();
  self->notify (self->owner, self->outcome);
}

static void
free_job (gpointer data)
{
  Job *job = data;

  esp_lab_request_unref (job->request);
  json_decref (job->earlier);
  g_clear_pointer (&job->outcome, esp_outcome_unref);
  g_clear_error (&job->error);
  g_free (job);
}

EspLabRunner *
esp_lab_runner_new (void (*notify) (gpointer owner, const EspOutcome *outcome), gpointer owner)
{
  EspLabRunner *self = g_new (EspLabRunner, 1);

  *self = (EspLabRunner){ .worker = esp_worker_new (self), .notify = notify, .owner = owner };
  return self;
}

void
esp_lab_runner_free (EspLabRunner *self)
{
  esp_worker_free (self->worker);
  drop_result (self);
  g_clear_pointer (&self->asked, esp_lab_request_unref);
  g_free (self);
}

/* A quick job is left to finish, so that the picture follows a slider while it is dragged. */
void
esp_lab_runner_ask (EspLabRunner *self, const EspLabRequest *request, json_t *earlier, gboolean again)
{
  static const EspJobKind kind = { work, done, free_job };

  if (!again && esp_lab_request_equal (request, self->asked))
    return;
  if (esp_lab_runner_is_slow (self) || esp_lab_request_equal (request, self->request))
    esp_worker_cancel (self->worker);
  if (!esp_worker_is_busy (self->worker))
    self->busy_since = g_get_monotonic_time ();
  g_clear_pointer (&self->asked, esp_lab_request_unref);
  self->asked = esp_lab_request_ref (request);
  if (again || !esp_lab_request_equal (request, self->request))
    esp_worker_submit (
        self->worker, &kind,
        g_memdup2 (&(Job){ esp_lab_request_ref (request), json_incref (earlier) }, sizeof (Job)));
}

void
esp_lab_runner_stop (EspLabRunner *self, gboolean forget)
{
  esp_worker_cancel (self->worker);
  if (forget)
    g_clear_pointer (&self->asked, esp_lab_request_unref);
}

double
esp_lab_runner_get_fraction (const EspLabRunner *self)
{
  return esp_worker_is_busy (self->worker) ? esp_worker_get_fraction (self->worker) : -1;
}

gboolean
esp_lab_runner_is_slow (const EspLabRunner *self)
{
  return esp_worker_is_busy (self->worker) && g_get_monotonic_time () - self->busy_since > NOTICED_AFTER;
}
