#include "learn/comparison.h"

#include "learn/run.h"

#define REPORT_MICROSECONDS (G_USEC_PER_SEC / 10)

struct EspComparison
{
  EspData data;
  GPtrArray *chosen;
  GPtrArray *threads;
  EspProgress halt;

  EspMonitor monitor; /* guards these two */
  EspContender *contenders;
  guint n_begun;
};

typedef struct
{
  EspComparison *comparison;
  guint index;
  gint64 next_report;
} Job;

void
esp_contender_clear (EspContender *self)
{
  g_clear_pointer (&self->snapshot, esp_snapshot_unref);
  g_clear_error (&self->refusal);
}

/* Takes over what @news holds. Without a snapshot in it, the last one stays. */
static void
report (const Job *job, EspContender news)
{
  EspContender *contender = &job->comparison->contenders[job->index];
  g_autoptr (EspSnapshot) old = NULL;

  esp_monitor_enter (&job->comparison->monitor);
  if (news.snapshot != NULL)
    old = contender->snapshot;
  else
    news.snapshot = contender->snapshot;
  *contender = news;
  esp_monitor_leave (&job->comparison->monitor);
}

static void
report_epoch (const EspSnapshot *state, gpointer data)
{
  Job *job = data;

  if (g_get_monotonic_time () < job->next_report)
    return;

  EspSnapshot *snapshot = esp_snapshot_copy (state);
  snapshot->status = ESP_RUNNING;
  report (job, (EspContender){ snapshot });
  job->next_report = g_get_monotonic_time () + REPORT_MICROSECONDS;
}

static EspSnapshot *
train (Job *job, GError **error)
{
  const EspComparison *self = job->comparison;

  if (esp_progress_is_cancelled (&self->halt))
    return NULL;

  g_autoptr (EspProblem) problem =
      esp_problem_new (&self->data, g_ptr_array_index (self->chosen, job->index), error);
  if (problem == NULL || !esp_problem_check_purpose (problem, error))
    return NULL;

  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  return esp_run_to_end (start, &self->halt, report_epoch, job);
}

static gpointer
serve (gpointer data)
{
  EspComparison *self = data;

  for (;;)
    {
      EspContender result = { .ended = TRUE };

      esp_monitor_enter (&self->monitor);
      Job job = { self, self->n_begun++ };
      esp_monitor_leave (&self->monitor);
      if (job.index >= self->chosen->len)
        return NULL;
      result.snapshot = train (&job, &result.refusal);
      report (&job, result);
    }
}

EspComparison *
esp_comparison_new (const EspData *data, const GPtrArray *chosen)
{
  EspComparison *self = g_new0 (EspComparison, 1);

  esp_data_copy (&self->data, data);
  esp_monitor_init (&self->monitor);
  self->chosen = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);
  for (guint i = 0; i < chosen->len; i++)
    g_ptr_array_add (self->chosen, esp_settings_ref (g_ptr_array_index (chosen, i)));
  self->contenders = g_new0 (EspContender, chosen->len);
  self->threads = g_ptr_array_new ();
  while (self->threads->len < MIN (chosen->len, g_get_num_processors ()))
    g_ptr_array_add (self->threads, g_thread_new ("comparison", serve, self));
  return self;
}

void
esp_comparison_free (EspComparison *self)
{
  esp_comparison_cancel (self);
  esp_comparison_wait (self);
  for (guint i = 0; i < self->chosen->len; i++)
    esp_contender_clear (&self->contenders[i]);
  g_free (self->contenders);
  g_ptr_array_unref (self->threads);
  g_ptr_array_unref (self->chosen);
  esp_monitor_clear (&self->monitor);
  esp_data_clear (&self->data);
  g_free (self);
}

void
esp_comparison_cancel (EspComparison *self)
{
  esp_progress_cancel (&self->halt);
}

void
esp_comparison_wait (EspComparison *self)
{
  while (self->threads->len > 0)
    g_thread_join (g_ptr_array_steal_index (self->threads, self->threads->len - 1));
}

guint
esp_comparison_count (const EspComparison *self)
{
  return self->chosen->len;
}

EspContender
esp_comparison_get (EspComparison *self, guint index)
{
  esp_monitor_enter (&self->monitor);
  const EspContender *now = &self->contenders[index];
  const EspContender copy = { now->snapshot != NULL ? esp_snapshot_ref (now->snapshot) : NULL,
                              now->refusal != NULL ? g_error_copy (now->refusal) : NULL, now->ended };
  esp_monitor_leave (&self->monitor);
  return copy;
}
