/* The plots of a run. Each set of trees has one colour and one dash in all of them. */
#pragma once

#include "scene/core/figure.h"
#include "scene/plot/plot.h"
#include "train/checkpoints.h"

/* By epoch; x is the epoch. @baselines: (nullable) [ESP_MAX_PLOT_LEVELS] */
EspFigure *esp_error_plot_new (const EspSnapshot *snapshot, const EspCheckpoint *checkpoint, gboolean log);
EspFigure *esp_score_plot_new (const EspSnapshot *snapshot, const EspCheckpoint *checkpoint, EspCount count,
                               gboolean log, const EspPlotLevel *baselines);

/* Of the last complete epoch. */
EspFigure *esp_height_plot_new (const EspSnapshot *snapshot, const EspCheckpoint *checkpoint);

/* For a time series: what @weights forecast one step ahead, over the data. */
EspFigure *esp_forecast_plot_new (const EspSnapshot *snapshot, const EspWeights *weights);

/* A figure that is only a sentence. */
EspFigure *esp_message_figure_new (const char *message);

/* TRUE for a chain of nodes that have values and no symbols. */
gboolean esp_tree_is_series (const EspTree *tree);

/* Such a chain as a line, and after it its target and the network's @forecast, which may be NAN. */
EspFigure *esp_series_plot_new (const EspTree *tree, double forecast);
