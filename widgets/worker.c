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
  Job waiting;

  EspMonitor monitor; /* guards the rest; only the main loop changes @current */
  Job current;
  gboolean due, closing;
  guint delivery;
};

static void
drop (Job *job)
{
  if (job->kind != NULL)
    job->kind->free (job->data);
  *job = (Job){ 0 };
}

/* Returns: the job that was current. */
static Job
start_waiting (EspWorker *self)
{
  esp_monitor_enter (&self->monitor);
  const Job ended = self->current;
  self->current = self->waiting;
  self->waiting = (Job){ 0 };
  self->progress = (EspProgress){ 0 };
  self->due = self->current.kind != NULL;
  self->delivery = 0;
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
  return ended;
}

static gboolean
deliver (gpointer data)
{
  EspWorker *self = data;
  const gboolean wanted = !esp_progress_is_cancelled (&self->progress);
  Job ended = start_waiting (self);

  if (wanted)
    ended.kind->done (ended.data, self->owner);
  drop (&ended);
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
      self->delivery = g_idle_add_full (G_PRIORITY_DEFAULT, deliver, self, NULL);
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
  esp_monitor_enter (&self->monitor);
  self->closing = TRUE;
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
  g_clear_pointer (&self->thread, g_thread_join);
  g_clear_handle_id (&self->delivery, g_source_remove);
  drop (&self->current);
  esp_monitor_clear (&self->monitor);
  g_free (self);
}

void
esp_worker_submit (EspWorker *self, const EspJobKind *kind, gpointer job)
{
  drop (&self->waiting);
  self->waiting = (Job){ kind, job };
  if (self->thread == NULL)
    self->thread = g_thread_new ("worker", serve, self);
  if (self->current.kind == NULL)
    start_waiting (self);
}

void
esp_worker_cancel (EspWorker *self)
{
  drop (&self->waiting);
  esp_progress_cancel (&self->progress);
}

gboolean
esp_worker_is_busy (const EspWorker *self)
{
  return self->waiting.kind != NULL
         || (self->current.kind != NULL && !esp_progress_is_cancelled (&self->progress));
}

double
esp_worker_get_fraction (const EspWorker *self)
{
  return esp_progress_get_fraction (&self->progress);
}
