/* A bounded search for good settings. It changes one setting at a time, keeps what helps, and judges by the
 * validation trees alone. Unless it is cut short, its runs do not depend on the number of cores. */
#pragma once

#include "compare/report.h"

#define ESP_USUAL_SEARCH_RUNS 16
#define ESP_MAX_SEARCH_RUNS 64
#define ESP_SEARCH_MINUTES 15

typedef struct EspSearch EspSearch;

/* One run of the search, which has ended. */
typedef struct
{
  EspSettings *chosen;
  EspSnapshot *run;
  EspReport *report;
  double score;     /* the report's metric on validation */
  gboolean is_best; /* so far */
} EspTrial;

void esp_trial_free (EspTrial *self);

/* Begins at once, with the settings @chosen as its first run. Without validation trees, it holds out a fifth.
 */
EspSearch *esp_search_new (const EspData *data, const EspSettings *chosen, guint max_runs, GError **error);

/* Cancels what is under way, and joins the threads. */
void esp_search_free (EspSearch *self);

/* Call it every so often, since it also starts the next runs. It never waits.
 * Returns: (transfer full) (nullable): the next run that has ended. */
EspTrial *esp_search_poll (EspSearch *self);

gboolean esp_search_is_over (const EspSearch *self);

/* Returns: (nullable): why the first run could not begin. The search is then over. */
const GError *esp_search_get_refusal (const EspSearch *self);

/* From 0 to 1. */
double esp_search_get_progress (EspSearch *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspTrial, esp_trial_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSearch, esp_search_free)
