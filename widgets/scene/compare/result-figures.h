/* The pictures of the Results page: scores beside the baselines, ROC curves, and the curves of several runs.
 */
#pragma once

#include "compare/score-table.h"
#include "project/run-entry.h"
#include "scene/plot/plot.h"

typedef enum
{
  ESP_SCORES_AT_ROOTS,
  ESP_SCORES_AT_ALL_NODES,
  ESP_SCORES_BY_TARGET, /* this is long, so it has only the set on which the run is judged */
  ESP_SCORES_BY_TARGET_ON_TEST
} EspScoresDetail;

/* @run: the run of @report, for its settings and its epoch. */
EspFigure *esp_report_table_new (const EspReport *report, const EspSnapshot *run, EspScoresDetail detail);
EspFigure *esp_folds_table_new (const EspFolds *folds, EspScoresDetail detail);

/* A curve for each predictor, for one @target. Over folds, it is their mean. @where names the trees. */
EspFigure *esp_roc_plot_new (const EspScoreTable *scores, guint target, const char *where);

/* The curves of the EspRunEntry in @entries on @set. @baselines: [ESP_MAX_PLOT_LEVELS] */
EspFigure *esp_runs_plot_new (const GPtrArray *entries, EspSet set, EspCount count,
                              const EspPlotLevel *baselines);

/* The baselines' @count on @set, as lines for a plot. @report: (nullable) */
void esp_report_list_levels (const EspReport *report, EspSet set, EspCount count,
                             EspPlotLevel levels[ESP_MAX_PLOT_LEVELS]);

/* A short name for a baseline's line. */
const char *esp_baseline_get_label (EspPredictor baseline);
