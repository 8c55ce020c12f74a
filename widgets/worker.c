/* A background thread with a short queue of jobs. */
#include "worker.h"

#include "base/sync.h"

typedef struct
{
  const EspJobKind *kind;
  gpointer data;
} Job;

struct EspWorker
{
  gpointer owner;
  GThread *thread; /* it lives as long as the worker, since a new one would have to load the fonts again */
  EspProgress progress;
  GQueue waiting; /* Job: those that must finish, and at most one other */
  gboolean abandoned;
  GApplication *held; /* (nullable): kept running for an abandoned job that must finish */

  EspMonitor monitor; /* guards the rest; only the main loop changes @current */
  Job current;
  gboolean due, closing;
};

static guint n_abandoned;

static void
free_job_data (const Job *job)
{
  if (job->kind->free != NULL)
    job->kind->free (job->data);
}

static void
drop_waiting (EspWorker *self)
{
  g_autofree Job *last = g_queue_pop_tail (&self->waiting);

  if (last != NULL && last->kind->must_finish)
    g_queue_push_tail (&self->waiting, g_steal_pointer (&last));
  else if (last != NULL)
    free_job_data (last);
}

/* Returns: the job that was current. */
static Job
start_next (EspWorker *self)
{
  g_autofree Job *next = g_queue_pop_head (&self->waiting);

  esp_monitor_enter (&self->monitor);
  const Job ended = self->current;
  self->current = next != NULL ? *next : (Job){ 0 };
  self->progress = (EspProgress){ 0 };
  self->due = next != NULL;
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
  return ended;
}

/* The thread has no job, so it ends at once. */
static void
destroy (EspWorker *self)
{
  esp_monitor_enter (&self->monitor);
  self->closing = TRUE;
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
  g_clear_pointer (&self->thread, g_thread_join);
  g_clear_pointer (&self->held, g_application_release);
  n_abandoned -= self->abandoned;
  esp_monitor_clear (&self->monitor);
  g_free (self);
}

static gboolean
deliver (gpointer data)
{
  EspWorker *self = data;
  const gboolean wanted = !self->abandoned && !esp_progress_is_cancelled (&self->progress);
  const Job ended = start_next (self);

  if (self->abandoned && self->current.kind == NULL)
    destroy (self);
  else if (wanted && ended.kind->done != NULL)
    ended.kind->done (ended.data, self->owner);
  free_job_data (&ended);
  return G_SOURCE_REMOVE;
}

static gpointer
serve (gpointer data)
{
  EspWorker *self = data;

  esp_monitor_enter (&self->monitor);
  while (self->due || !self->closing)
    {
      if (!self->due)
        {
          esp_monitor_wait (&self->monitor, ESP_FOREVER);
          continue;
        }

      const Job job = self->current;
      esp_monitor_leave (&self->monitor);
      job.kind->work (job.data, &self->progress);
      esp_monitor_enter (&self->monitor);
      self->due = FALSE;
      g_idle_add_full (G_PRIORITY_DEFAULT, deliver, self, NULL);
    }
  esp_monitor_leave (&self->monitor);
  return NULL;
}

EspWorker *
esp_worker_new (gpointer owner)
{
  EspWorker *self = g_new0 (EspWorker, 1);

  self->owner = owner;
  esp_monitor_init (&self->monitor);
  return self;
}

void
esp_worker_free (EspWorker *self)
{
  esp_worker_cancel (self);
  if (self->current.kind == NULL)
    {
      destroy (self);
      return;
    }
  self->abandoned = TRUE;
  n_abandoned++;
  if (self->current.kind->must_finish || self->waiting.length > 0)
    self->held = g_application_get_default ();
  if (self->held != NULL)
    g_application_hold (self->held);
}

void
esp_worker_submit (EspWorker *self, const EspJobKind *kind, gpointer job)
{
  drop_waiting (self);
  g_queue_push_tail (&self->waiting, g_memdup2 (&(Job){ kind, job }, sizeof (Job)));
  if (self->thread == NULL)
    self->thread = g_thread_new ("worker", serve, self);
  if (self->current.kind == NULL)
    start_next (self);
}

void
esp_worker_cancel (EspWorker *self)
{
  drop_waiting (self);
  if (self->current.kind != NULL && !self->current.kind->must_finish)
    esp_progress_cancel (&self->progress);
}

gboolean
esp_worker_is_busy (const EspWorker *self)
{
  return self->waiting.length > 0
         || (self->current.kind != NULL && !esp_progress_is_cancelled (&self->progress));
}

double
esp_worker_get_fraction (const EspWorker *self)
{
  return esp_progress_get_fraction (&self->progress);
}

typedef struct
{
  gpointer data;
  GDestroyNotify free;
} Disposal;

static void
dispose (gpointer job, EspProgress *progress)
{
  const Disposal *disposal = job;

  disposal->free (disposal->data);
}

void
esp_free_in_background (gpointer data, GDestroyNotify free)
{
  static const EspJobKind kind = { dispose, NULL, g_free };
  EspWorker *worker = esp_worker_new (NULL);

  esp_worker_submit (worker, &kind, g_memdup2 (&(Disposal){ data, free }, sizeof (Disposal)));
  esp_worker_free (worker);
}

gboolean
esp_workers_have_abandoned_jobs (void)
{
  return n_abandoned > 0;
}
