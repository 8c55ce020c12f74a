/* Says in plain sentences whether a network beats the baselines, and what to try if it does not. */
#pragma once

#include "compare/folds.h"
#include "compare/report.h"

typedef struct
{
  gboolean is_warning;
  char *finding; /* (nullable): there is nothing to say */
  char *advice;  /* (nullable) */
} EspRunVerdict;

/* @report: (nullable): of @run, with its baselines. */
EspRunVerdict esp_verdict_on_run (const EspSnapshot *run, const EspReport *report);
EspRunVerdict esp_verdict_on_folds (const EspFolds *folds);

/* Compares the network with the baselines on @count sets of trees. It gives no advice. */
EspRunVerdict esp_verdict_on_evaluations (const EspEvaluation *each, guint count, EspMetric metric,
                                          const EspSettings *settings);

/* Returns: (transfer full): the finding and the advice, which may be empty. */
char *esp_verdict_join (const EspRunVerdict *self);

void esp_verdict_clear (EspRunVerdict *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspRunVerdict, esp_verdict_clear)
