/* Runs jobs in a background thread, one at a time, and delivers their results in the main loop.
 *
 * If several jobs are submitted while one runs, only the newest is kept, since it outdates the others. No
 * function here waits for a job, so the window never freezes. */
#pragma once

#include "base/progress.h"

/* A job is a struct with room for its results. It must own all that work() reads, because it may go on
 * running after its worker and its owner have been freed. */
typedef struct
{
  void (*work) (gpointer job, EspProgress *progress); /* called in the thread */
  void (*done) (gpointer job, gpointer owner);        /* (nullable): in the main loop, unless cancelled */
  GDestroyNotify free;                                /* (nullable): in the main loop */

  /* For jobs that save files. Such a job is never cancelled or replaced, and the program waits for it before
   * it exits. */
  gboolean must_finish;
} EspJobKind;

typedef struct EspWorker EspWorker;

EspWorker *esp_worker_new (gpointer owner);

/* Cancels, and returns at once. A job that is still running is abandoned: it is freed when it ends, and is
 * not delivered. A job's done() may call this. */
void esp_worker_free (EspWorker *self);

/* Takes ownership of @job. A running job goes on and is delivered; one that was waiting is dropped. */
void esp_worker_submit (EspWorker *self, const EspJobKind *kind, gpointer job);

/* Drops the waiting job, and asks the running one to stop. Neither is delivered. */
void esp_worker_cancel (EspWorker *self);

gboolean esp_worker_is_busy (const EspWorker *self);

/* How far the running job has come, from 0 to 1. */
double esp_worker_get_fraction (const EspWorker *self);

/* Calls @free in a thread of its own. This is for values whose free function waits for other threads. */
void esp_free_in_background (gpointer data, GDestroyNotify free);

/* TRUE while any abandoned job is still running. */
gboolean esp_workers_have_abandoned_jobs (void);
