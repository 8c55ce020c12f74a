#include "compare/run-pool.h"

#include <string.h>

#include "train/run.h"

#define REPORT_MICROSECONDS (G_USEC_PER_SEC / 10)

struct EspRunPool
{
  EspData data;
  GPtrArray *chosen;
  GPtrArray *threads;
  EspProgress halt;

  EspMonitor monitor; /* guards these two */
  EspRunState *runs;
  guint n_begun;
};

typedef struct
{
  EspRunPool *pool;
  guint index;
  gint64 next_report;
} Job;

void
esp_run_state_clear (EspRunState *self)
{
  g_clear_pointer (&self->snapshot, esp_snapshot_unref);
  g_clear_error (&self->refusal);
}

/* Takes over @snapshot. */
static void
report (const Job *job, EspSnapshot *snapshot, const EspTally tallies[ESP_N_SETS])
{
  EspRunState *state = &job->pool->runs[job->index];

  esp_monitor_enter (&job->pool->monitor);
  g_autoptr (EspSnapshot) old = state->snapshot;
  state->snapshot = snapshot;
  memcpy (state->tallies, tallies, sizeof state->tallies);
  esp_monitor_leave (&job->pool->monitor);
}

static void
report_epoch (const EspSnapshot *state, gpointer data)
{
  Job *job = data;

  if (g_get_monotonic_time () < job->next_report)
    return;

  EspSnapshot *snapshot = esp_snapshot_copy (state);
  snapshot->status = ESP_RUNNING;
  report (job, snapshot, snapshot->tallies);
  job->next_report = g_get_monotonic_time () + REPORT_MICROSECONDS;
}

static void
train (Job *job, GError **error)
{
  const EspRunPool *self = job->pool;
  EspTally tallies[ESP_N_SETS];

  if (esp_progress_is_cancelled (&self->halt))
    return;

  g_autoptr (EspProblem) problem =
      esp_problem_new (&self->data, g_ptr_array_index (self->chosen, job->index), error);
  if (problem == NULL || !esp_problem_check_purpose (problem, error))
    return;

  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  g_autoptr (EspSnapshot) end = esp_run_to_end (start, &self->halt, report_epoch, job);
  if (end != NULL && (end->epoch == 0 || esp_run_measure (end, &self->halt, tallies)))
    report (job, esp_snapshot_ref (end), end->epoch == 0 ? end->tallies : tallies);
}

static gpointer
serve (gpointer data)
{
  EspRunPool *self = data;

  for (;;)
    {
      GError *refusal = NULL;

      esp_monitor_enter (&self->monitor);
      Job job = { self, self->n_begun++ };
      esp_monitor_leave (&self->monitor);
      if (job.index >= self->chosen->len)
        return NULL;
      train (&job, &refusal);
      esp_monitor_enter (&self->monitor);
      self->runs[job.index].refusal = refusal;
      self->runs[job.index].ended = TRUE;
      esp_monitor_leave (&self->monitor);
    }
}

EspRunPool *
esp_run_pool_new (const EspData *data, const GPtrArray *chosen)
{
  EspRunPool *self = g_new0 (EspRunPool, 1);

  esp_data_copy (&self->data, data);
  esp_monitor_init (&self->monitor);
  self->chosen = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);
  for (guint i = 0; i < chosen->len; i++)
    g_ptr_array_add (self->chosen, esp_settings_ref (g_ptr_array_index (chosen, i)));
  self->runs = g_new0 (EspRunState, chosen->len);
  self->threads = g_ptr_array_new ();
  while (self->threads->len < MIN (chosen->len, g_get_num_processors ()))
    g_ptr_array_add (self->threads, g_thread_new ("comparison", serve, self));
  return self;
}

void
esp_run_pool_free (EspRunPool *self)
{
  esp_run_pool_cancel (self);
  esp_run_pool_wait (self);
  for (guint i = 0; i < self->chosen->len; i++)
    esp_run_state_clear (&self->runs[i]);
  g_free (self->runs);
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->chosen);
  esp_monitor_clear (&self->monitor);
  esp_data_clear (&self->data);
  g_free (self);
}

void
esp_run_pool_cancel (EspRunPool *self)
{
  esp_progress_cancel (&self->halt);
}

void
esp_run_pool_wait (EspRunPool *self)
{
  while (self->threads->len > 0)
    g_thread_join (g_ptr_array_steal_index (self->threads, self->threads->len - 1));
}

guint
esp_run_pool_count (const EspRunPool *self)
{
  return self->chosen->len;
}

EspRunState
esp_run_pool_get (EspRunPool *self, guint index)
{
  esp_monitor_enter (&self->monitor);
  EspRunState copy = self->runs[index];
  copy.begun = index < self->n_begun;
  copy.snapshot = copy.snapshot != NULL ? esp_snapshot_ref (copy.snapshot) : NULL;
  copy.refusal = copy.refusal != NULL ? g_error_copy (copy.refusal) : NULL;
  esp_monitor_leave (&self->monitor);
  return copy;
}
