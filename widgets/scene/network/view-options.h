/* The choices that a user has about how a view is drawn. */
#pragma once

#include "scene/network/subject.h"
#include "scene/plot/plot.h"
#include "scene/tree/outline.h"

typedef enum
{
  ESP_COLOR_BY_TARGET,
  ESP_COLOR_BY_ANSWER,
  ESP_COLOR_BY_SYMBOL,
  ESP_COLOR_BY_HEIGHT
} EspColorBy;

/* Zero is the default of each. */
typedef struct
{
  EspTreeStyle tree;
  gboolean log;
  EspColorBy color_by;
  gboolean hinton;                             /* weights as squares by size, not as a heat map */
  EspPlotLevel baselines[ESP_MAX_PLOT_LEVELS]; /* for the plot of the score; the labels are static */

  /* (nullable): what this view showed last, from which the new picture must not jump. Not kept. */
  const EspFigure *before;
} EspViewOptions;
