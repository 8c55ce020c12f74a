/* Starts the threads of a pool, hands each round of work to them, and waits for its end. */
#include "base/thread-pool.h"

#include "base/sync.h"

/* A batch takes about as long as waking a thread, so a waiting thread spins for this long before it
 * sleeps. */
#define WATCH_MICROSECONDS 200

/* It checks this many times, which takes about a microsecond, before it yields its core to other threads. */
#define LOOKS_PER_YIELD 4000

typedef struct
{
  EspThreadPool *pool;
  guint number;
  GThread *thread;
} Member;

struct EspThreadPool
{
  EspMonitor monitor;
  guint size;
  Member *members;
  EspThreadPoolJob job; /* NULL dismisses the members */
  gpointer data;
  guint started;  /* rounds begun */
  guint finished; /* jobs ended by members other than 0 */
  int n_sleeping;
};

static gboolean
watch (const guint *counter, guint value)
{
  for (guint look = 0; look < LOOKS_PER_YIELD; look++)
    if (g_atomic_int_get (counter) == (int) value)
      return TRUE;
  return FALSE;
}

static void
await (EspThreadPool *self, const guint *counter, guint value)
{
  if (watch (counter, value))
    return;

  const gint64 until = g_get_monotonic_time () + WATCH_MICROSECONDS;
  while (g_get_monotonic_time () < until)
    {
      g_thread_yield ();
      if (watch (counter, value))
        return;
    }

  esp_monitor_enter (&self->monitor);
  g_atomic_int_inc (&self->n_sleeping);
  while (g_atomic_int_get (counter) != (int) value)
    esp_monitor_wait (&self->monitor, ESP_FOREVER);
  g_atomic_int_add (&self->n_sleeping, -1);
  esp_monitor_leave (&self->monitor);
}

/* Waking takes a system call, so it is left out while nobody sleeps. A member counts itself as sleeping
 * before it looks at the counter for the last time, so it either sees the new value or is woken. */
static void
advance (EspThreadPool *self, guint *counter)
{
  g_atomic_int_inc (counter);
  if (g_atomic_int_get (&self->n_sleeping) == 0)
    return;
  esp_monitor_enter (&self->monitor);
  esp_monitor_wake (&self->monitor);
  esp_monitor_leave (&self->monitor);
}

static gpointer
serve (gpointer data)
{
  const Member *member = data;
  EspThreadPool *self = member->pool;

  for (guint round = 1;; round++)
    {
      await (self, &self->started, round);
      if (self->job == NULL)
        return NULL;
      self->job (member->number, self->data);
      advance (self, &self->finished);
    }
}

EspThreadPool *
esp_thread_pool_new (guint size)
{
  EspThreadPool *self = g_new0 (EspThreadPool, 1);

  esp_monitor_init (&self->monitor);
  self->size = size;
  self->members = g_new0 (Member, size);
  for (guint i = 1; i < size; i++)
    {
      self->members[i] = (Member){ .pool = self, .number = i };
      self->members[i].thread = g_thread_new ("pool", serve, &self->members[i]);
    }
  return self;
}

void
esp_thread_pool_free (EspThreadPool *self)
{
  self->job = NULL;
  advance (self, &self->started);
  for (guint i = 1; i < self->size; i++)
    g_thread_join (self->members[i].thread);
  esp_monitor_clear (&self->monitor);
  g_free (self->members);
  g_free (self);
}

void
esp_thread_pool_run (EspThreadPool *self, EspThreadPoolJob job, gpointer data)
{
  self->job = job;
  self->data = data;
  advance (self, &self->started);
  job (0, data);
  await (self, &self->finished, self->started * (self->size - 1));
}

typedef struct
{
  guint count, n_members;
  EspThreadPoolJob job;
  gpointer data;
} Sharing;

static void
take_turns (guint member, gpointer data)
{
  const Sharing *sharing = data;

  for (guint number = member; number < sharing->count; number += sharing->n_members)
    sharing->job (number, sharing->data);
}

void
esp_thread_pool_share (EspThreadPool *self, guint count, EspThreadPoolJob job, gpointer data)
{
  Sharing sharing = { count, self != NULL ? self->size : 1, job, data };

  if (sharing.n_members > 1)
    esp_thread_pool_run (self, take_turns, &sharing);
  else
    take_turns (0, &sharing);
}
