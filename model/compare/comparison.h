/* A comparison at one moment, with its scores averaged over each variant's seeds. Immutable. */
#pragma once

#include "compare/run-pool.h"
#include "compare/variants.h"

typedef struct
{
  EspShared shared;
  EspVariants *variants;
  EspRunState *runs; /* in the order of the variants' */
  gboolean begun;
} EspComparison;

/* Where a figure is taken. */
typedef struct
{
  EspSet set;
  EspCount count; /* ESP_N_COUNTS for the loss */
} EspGauge;

/* @pool: (nullable): of the variants' runs; without it, none has begun. */
EspComparison *esp_comparison_new (const EspVariants *variants, EspRunPool *pool);
EspComparison *esp_comparison_ref (const EspComparison *self);
void esp_comparison_unref (EspComparison *self);

const EspRunState *esp_comparison_get_run (const EspComparison *self, guint variant, guint seed);

/* Returns: (nullable): the problem of any run of @variant; for ESP_NONE, of any run at all. */
const EspProblem *esp_comparison_get_problem (const EspComparison *self, guint variant);

guint esp_comparison_count_ended (const EspComparison *self);

/* From 0 to 1. */
double esp_comparison_get_progress (const EspComparison *self);

/* The seed of the run that does best on validation, or else in training; ESP_NONE if none has begun. */
guint esp_comparison_find_best (const EspComparison *self, guint variant);

/* The metric that says most about the task, among those that the runs have so far. */
EspMetric esp_comparison_choose_metric (const EspComparison *self);

/* Over the variant's runs that have it. */
EspSpread esp_comparison_get_metric (const EspComparison *self, guint variant, EspSet set, EspMetric metric);
EspSpread esp_comparison_get_baseline (const EspComparison *self, EspPredictor baseline, EspSet set,
                                       EspMetric metric);

/* The set on which variants are judged: the held-out folds, or else as esp_problem_get_judging_set() says. */
EspSet esp_comparison_get_judging_set (const EspComparison *self);
guint esp_comparison_find_best_variant (const EspComparison *self);

/* Returns: (transfer full) (nullable): why a run of @variant was refused, or diverged. */
char *esp_comparison_describe_trouble (const EspComparison *self, guint variant);

/* The scores of the weights that each run predicts with: over all trees, and over those from one height to
 * another. */
EspSpread esp_comparison_get_figure (const EspComparison *self, guint variant, EspGauge gauge);
EspSpread esp_comparison_get_by_height (const EspComparison *self, guint variant, EspGauge gauge,
                                        guint first_bin, guint n_bins);
EspSpread esp_comparison_get_seconds (const EspComparison *self, guint variant);

/* The number of trees that such a score is measured on, in the run that has the most. */
guint esp_comparison_count_trees (const EspComparison *self, EspGauge gauge, guint first_bin, guint n_bins);

/* TRUE if any run has such a figure. */
gboolean esp_comparison_has_figure (const EspComparison *self, EspGauge gauge);

/* While only f and g learn, h has no scores, and the loss is not that of the targets: those are NAN. Sets
 * @seconds to the mean time of that epoch. */
EspSpread esp_comparison_get_at_epoch (const EspComparison *self, guint variant, EspGauge gauge, guint epoch,
                                       double *seconds);

/* The length of the longest history among the variant's runs. */
guint esp_comparison_count_epochs (const EspComparison *self, guint variant);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspComparison, esp_comparison_unref)
