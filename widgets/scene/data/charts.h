/* The Data page's figures. Each bar, cell and point stands for some trees. */
#pragma once

#include "inspect/query.h"
#include "scene/core/figure.h"

typedef enum
{
  ESP_CHART_HEIGHT,
  ESP_CHART_FAN_OUT,
  ESP_CHART_SYMBOLS,
  ESP_CHART_TARGETS,
  ESP_CHART_ANSWERS, /* a confusion matrix; predicted against true; or right and wrong trees by height */
  ESP_N_CHARTS
} EspChart;

/* Of the entries in @set, or of all for ESP_N_SETS. */
EspFigure *esp_chart_new (EspChart chart, const EspListing *listing, EspSet set);

/* Returns: translated. @listing: (nullable). */
const char *esp_chart_get_title (EspChart chart, const EspListing *listing);

/* The trees that @ref stands for, or ESP_PICK_ALL. The texts are valid as long as @figure. */
EspPick esp_chart_get_pick (const EspFigure *figure, EspRef ref);
