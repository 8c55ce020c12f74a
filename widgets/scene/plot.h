/* Plots, with titled axes, round ticks, a legend and a read-out. A plot copies all that it is given. */
#pragma once

#include "scene/axis.h"
#include "scene/figure.h"

typedef struct EspPlot EspPlot;

typedef enum
{
  ESP_SERIES_LINE, /* x rises; a y that cannot be shown leaves a gap */
  ESP_SERIES_POINTS,
  ESP_SERIES_BARS,
  ESP_SERIES_PATH, /* arrows, each between two points, in the colour of the selection */
} EspSeriesKind;

typedef struct
{
  const char *name; /* (nullable): not in the legend */
  EspSeriesKind kind;
  guint color; /* a class of the palette; G_MAXUINT for a grey line of reference */
  gboolean dashed;
  const EspPoint *points;
  guint count;
  const double *spreads; /* (nullable): a band this far on either side of a line */
  double bar_width;      /* along x; 0 means 1 */
} EspSeries;

EspPlot *esp_plot_new (EspAxis x, EspAxis y);

/* Point i of series s, both counted from 0, is the EspRef { ESP_REF_POINT, .bank = s, .unit = i }. */
void esp_plot_add_series (EspPlot *self, EspSeries series);

/* An upright line, with a word at its top. */
void esp_plot_add_marker (EspPlot *self, double x, const char *label);

/* Shown in the middle, for a plot that has nothing else to show. */
void esp_plot_set_message (EspPlot *self, const char *message);

/* Tints the area from the axes' min to their max: a class for each cell of a square grid, from the top. */
void esp_plot_set_regions (EspPlot *self, const guint8 *classes, guint side);

/* A read-out of its own for ESP_SERIES_POINTS. @func is called in the thread that draws. */
void esp_plot_set_describer (EspPlot *self, char *(*func) (gconstpointer data, EspRef point), gpointer data,
                             GDestroyNotify destroy);

/* Returns: (transfer full): the plot, which takes no more changes. */
EspFigure *esp_plot_finish (EspPlot *self);

/* The point that @ref stands for; FALSE if @figure is no plot, or has no such point. */
gboolean esp_plot_get_point (const EspFigure *figure, EspRef ref, EspPoint *point);

/* Returns: (nullable): the describer's data. */
gconstpointer esp_plot_get_data (const EspFigure *figure);
