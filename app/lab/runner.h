/* Runs one bench in the background, and keeps its latest result. */
#pragma once

#include "session/lab-request.h"
#include "worker.h"

typedef struct
{
  EspLabRequest *request; /* (nullable): the request that the last result is for */
  EspOutcome *outcome;    /* (nullable): then @trouble says why, if there is a request */
  char *trouble;

  /*< private >*/
  EspWorker *worker;
  EspLabRequest *asked;
  gint64 busy_since;
  void (*notify) (gpointer owner, const EspOutcome *outcome);
  gpointer owner;
} EspLabRunner;

/* @notify is called in the main loop for each new result, with NULL for a failure. */
EspLabRunner *esp_lab_runner_new (void (*notify) (gpointer owner, const EspOutcome *outcome), gpointer owner);
void esp_lab_runner_free (EspLabRunner *self);

/* Unless @again is TRUE, it ignores a request that equals the last one, even if that one was stopped.
 * @earlier: (nullable): see esp_lab_request_run(). */
void esp_lab_runner_ask (EspLabRunner *self, const EspLabRequest *request, json_t *earlier, gboolean again);

/* The last result stays. @forget: the same request will be taken as a new one. */
void esp_lab_runner_stop (EspLabRunner *self, gboolean forget);

/* How far it has come, from 0 to 1; negative if it is idle. */
double esp_lab_runner_get_fraction (const EspLabRunner *self);

/* TRUE if it has been busy for long enough to be noticed. */
gboolean esp_lab_runner_is_slow (const EspLabRunner *self);
