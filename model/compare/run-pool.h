/* Several runs on the same data, spread over the processor's cores. Each gives the weights that it would
 * give alone. */
#pragma once

#include "compare/report.h"
#include "train/snapshot.h"

typedef struct EspRunPool EspRunPool;

/* How far one run has come. */
typedef struct
{
  EspSnapshot *snapshot; /* (nullable): at the end of a recent epoch; at the last, once @ended */
  GError *refusal;       /* (nullable): why it could not begin */
  gboolean begun, ended;
  EspTally tallies[ESP_N_SETS]; /* of the snapshot's last epoch; once it is over, of its final weights */

  /* (nullable): of the final weights, once the run is over. The network is only in it if it answers with
   * classes or numbers, since decoding is slow. */
  EspReport *report;
} EspRunState;

typedef enum
{
  ESP_POOL_PLAIN,
  ESP_POOL_WITH_BASELINES, /* in the report of the first run of each fold; without folds, of the first run */
} EspPoolKind;

void esp_run_state_clear (EspRunState *self);

/* Begins at once with a run for each of the EspSettings in @chosen, in their order. */
EspRunPool *esp_run_pool_new (const EspData *data, const GPtrArray *chosen, EspPoolKind kind);

/* Cancels what is under way, and joins the threads. */
void esp_run_pool_free (EspRunPool *self);

/* Each run ends promptly, and keeps its latest snapshot with the status ESP_RUNNING. */
void esp_run_pool_cancel (EspRunPool *self);

/* Returns when all runs have ended. */
void esp_run_pool_wait (EspRunPool *self);

guint esp_run_pool_count (const EspRunPool *self);

/* From 0 to 1. */
double esp_run_pool_get_progress (EspRunPool *self);

/* Frees the network and the report of a run that has ended. */
void esp_run_pool_drop (EspRunPool *self, guint index);

/* Returns: (transfer full): the state of run @index now. */
EspRunState esp_run_pool_get (EspRunPool *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspRunPool, esp_run_pool_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspRunState, esp_run_state_clear)
