/* How well a run does on each of its sets, beside the baselines. Immutable. */
#pragma once

#include "compare/baselines.h"
#include "train/snapshot.h"

typedef struct
{
  EspShared shared;
  EspProblem *problem;
  EspMetric metric; /* the one that says most about this task */
  EspEvaluation sets[ESP_N_SETS];
} EspReport;

/* Without any assessment, for the caller to fill in. */
EspReport *esp_report_new (const EspProblem *problem);

/* Each adds to a report that is not shared yet, and returns FALSE if it was cancelled.
 * @earlier: (nullable): its baselines are taken over if it has the same trees in each set. */
gboolean esp_report_add_network (EspReport *self, const EspWeights *weights, EspProgress *halt);
gboolean esp_report_add_baselines (EspReport *self, const EspReport *earlier, EspProgress *halt);

/* Both take NULL. */
EspReport *esp_report_ref (const EspReport *self);
void esp_report_unref (EspReport *self);

/* At the roots, and as the mean over the targets. NAN if there is none. @self: (nullable) */
double esp_report_get (const EspReport *self, EspSet set, EspPredictor predictor, EspMetric metric);

/* The set on which a run is judged: validation, or else test, or else training. */
EspSet esp_problem_get_judging_set (const EspProblem *problem);

/* Returns: the metric that equals this score from training; ESP_N_METRICS if there is none. */
EspMetric esp_metric_of_count (EspCount count);

/* Accuracy says little where one class is much commoner than the other, so there it chooses the AUC. */
EspMetric esp_problem_choose_metric (const EspProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspReport, esp_report_unref)
