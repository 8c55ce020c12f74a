/* Several runs on the same data, spread over the processor's cores. Each gives the weights that it would
 * give alone. */
#pragma once

#include "learn/snapshot.h"

typedef struct EspComparison EspComparison;

/* How far one run has come. */
typedef struct
{
  EspSnapshot *snapshot; /* (nullable): at the end of a recent epoch; at the last, once @ended */
  GError *refusal;       /* (nullable): why it could not begin */
  gboolean begun, ended;
  EspTally tallies[ESP_N_SETS]; /* of the snapshot's last epoch; once it is over, of its final weights */
} EspContender;

void esp_contender_clear (EspContender *self);

/* Begins at once with a run for each of the EspSettings in @chosen, in their order. */
EspComparison *esp_comparison_new (const EspData *data, const GPtrArray *chosen);

/* Cancels what is under way, and joins the threads. */
void esp_comparison_free (EspComparison *self);

/* Each run ends promptly, and keeps its latest snapshot with the status ESP_RUNNING. */
void esp_comparison_cancel (EspComparison *self);

/* Returns when all runs have ended. */
void esp_comparison_wait (EspComparison *self);

guint esp_comparison_count (const EspComparison *self);

/* Returns: (transfer full): the state of run @index now. */
EspContender esp_comparison_get (EspComparison *self, guint index);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspComparison, esp_comparison_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspContender, esp_contender_clear)
