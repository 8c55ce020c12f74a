/* How well one predictor does on one set of trees, for each of the targets. Immutable. */
#pragma once

#include "compare/selection.h"

typedef struct
{
  EspMetrics metrics[ESP_N_SCOPES];
  gboolean has_roc;
  float roc[ESP_ROC_STEPS + 1]; /* at the roots */
} EspTargetScores;

typedef struct
{
  EspShared shared;
  guint count; /* of the trees that have any target */
  guint n_targets;
  EspTargetScores targets[];
} EspAssessment;

/* Without any values, for the caller to fill in. */
EspAssessment *esp_assessment_new (guint n_targets);

/* Computes the metrics from each target's sheet of answers, and clears the sheets. */
EspAssessment *esp_assessment_from_sheets (EspAnswerSheet *sheets, guint n_targets);

/* Returns: (nullable): NULL if it was cancelled. */
EspAssessment *esp_assess_network (const EspProblem *problem, const EspWeights *weights,
                                   const EspExamples *examples, EspProgress *halt);

/* Both take NULL. */
EspAssessment *esp_assessment_ref (const EspAssessment *self);
void esp_assessment_unref (EspAssessment *self);

/* @self: (nullable). @target: ESP_NONE asks for the mean over the targets. */
EspMetrics esp_assessment_get (const EspAssessment *self, guint target, EspScope scope);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspAssessment, esp_assessment_unref)
