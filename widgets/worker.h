/* A thread for the jobs of one owner in the main loop. It does one at a time, and only the newest waits. */
#pragma once

#include "base/progress.h"

/* A job is a struct with copies of all that it needs, and room for its results. */
typedef struct
{
  void (*work) (gpointer job, EspProgress *progress); /* in the thread */
  void (*done) (gpointer job, gpointer owner);        /* in the main loop, unless it was cancelled */
  GDestroyNotify free;                                /* in the main loop */
} EspJobKind;

typedef struct EspWorker EspWorker;

EspWorker *esp_worker_new (gpointer owner);

/* Cancels, and waits for the job under way. A job's done() may call it.  */
void esp_worker_free (EspWorker *self);

/* Takes @job. One that is under way goes on, and is delivered; one that is waiting is dropped. */
void esp_worker_submit (EspWorker *self, const EspJobKind *kind, gpointer job);

/* No job that was submitted so far will be delivered. */
void esp_worker_cancel (EspWorker *self);

gboolean esp_worker_is_busy (const EspWorker *self);
double esp_worker_get_fraction (const EspWorker *self);
