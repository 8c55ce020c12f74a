/* The pictures of a comparison. Variant e has class e of the palette in all of them. With several seeds they
 * show the mean and the standard deviation. */
#pragma once

#include "compare/comparison.h"
#include "scene/core/figure.h"

/* Along the epochs, or if @by_time along the seconds of training. */
EspFigure *esp_comparison_curves_new (const EspComparison *comparison, EspGauge gauge, gboolean by_time);
EspFigure *esp_comparison_height_plot_new (const EspComparison *comparison, EspGauge gauge);

/* Table 1 of the survey, and below it what has been measured; the trees that come back are those of @set. */
EspFigure *esp_comparison_table_new (const EspComparison *comparison, EspSet set);
EspFigure *esp_comparison_height_table_new (const EspComparison *comparison, EspGauge gauge);

/* Returns: (transfer full): as in "Accuracy, validation". */
char *esp_gauge_get_title (EspGauge gauge);

static inline gboolean
esp_gauge_is_share (EspGauge gauge)
{
  return gauge.count == ESP_COUNT_RIGHT || gauge.count == ESP_COUNT_RECOVERED;
}
