/* Plots, with titled axes, round ticks, a legend and a read-out. A plot copies all that it is given. */
#pragma once

#include "scene/core/figure.h"
#include "scene/plot/axis.h"

typedef struct EspPlot EspPlot;

typedef enum
{
  ESP_SERIES_LINE, /* x rises; a y that cannot be shown leaves a gap */
  ESP_SERIES_POINTS,
  ESP_SERIES_BARS,
  ESP_SERIES_PATH,   /* arrows, each between two points, in the colour of the selection */
  ESP_SERIES_REGION, /* a tinted polygon behind all else */
} EspSeriesKind;

typedef struct
{
  const char *name; /* (nullable): not in the legend */
  EspSeriesKind kind;
  guint color; /* for esp_palette_class(); G_MAXUINT for a grey line of reference */
  gboolean dashed;
  const EspPoint *points;
  guint count;
  const double *spreads; /* (nullable): a band this far on either side of a line */
  double bar_width;      /* along x; 0 means 1 */
  guint n_ranks;         /* above 0, @color is one of so many steps along the ordered scale */
  double line_width;     /* 0 is the usual */
  gboolean is_class;     /* @name is that of the class @class_index, which the user may have renamed */
  guint class_index;
} EspSeries;

EspPlot *esp_plot_new (EspAxis x, EspAxis y);

/* Point i of series s, both counted from 0, is the EspRef { ESP_REF_POINT, .bank = s, .unit = i }. */
void esp_plot_add_series (EspPlot *self, EspSeries series);

/* An upright line, with a word at its top. */
void esp_plot_add_marker (EspPlot *self, double x, const char *label);

/* The same for the one moment that the other pictures show. */
void esp_plot_set_playhead (EspPlot *self, double x, const char *label);

/* A level line across the plot with a word at its end, such as the score of a baseline. */
typedef struct
{
  const char *label; /* NULL for none */
  double y;
} EspPlotLevel;

#define ESP_MAX_PLOT_LEVELS 3

/* Adds those of @levels that have a label and can be shown. */
void esp_plot_add_levels (EspPlot *self, const EspPlotLevel levels[ESP_MAX_PLOT_LEVELS]);

/* Stands before the names of the series. */
void esp_plot_set_legend_title (EspPlot *self, const char *title);

/* Makes the frame square, with the same ticks on both axes. Both should be given the same range. */
void esp_plot_set_square (EspPlot *self);

/* A few short lines in the top left corner of the frame, such as "n = 225\nRMSE 0.61". */
void esp_plot_set_note (EspPlot *self, const char *note);

/* What the bands around its lines are, such as "± 1 standard deviation". It goes into the legend. */
void esp_plot_set_band_name (EspPlot *self, const char *name);

/* Shown in the middle, for a plot that has nothing else to show. */
void esp_plot_set_message (EspPlot *self, const char *message);

/* A read-out of its own for points and bars. @func is called in the thread that draws. */
void esp_plot_set_describer (EspPlot *self, char *(*func) (gconstpointer data, EspRef point), gpointer data,
                             GDestroyNotify destroy);

/* Returns: (transfer full): the plot, which takes no more changes. */
EspFigure *esp_plot_finish (EspPlot *self);

/* Where a plot lies in the room that it has been given. */
typedef struct
{
  const EspPlot *plot;
  EspBox box;
  EspTicks x, y;
} EspPlotFrame;

/* For a figure that draws more on top of a plot. */
EspPlotFrame esp_plot_draw_in_frame (const EspFigure *plot, EspScene *scene, const EspView *view);
EspPoint esp_plot_frame_place (const EspPlotFrame *self, EspPoint point);

/* The x that lies @across from the left when @figure is drawn for @view; FALSE if it has no axes. */
gboolean esp_plot_pick_x (const EspFigure *figure, const EspView *view, double across, double *x);

/* The point that @ref stands for; FALSE if @figure is no plot, or has no such point. */
gboolean esp_plot_get_point (const EspFigure *figure, EspRef ref, EspPoint *point);

/* TRUE for a plot that shows only a message. */
gboolean esp_figure_is_message (const EspFigure *figure);

/* Returns: (nullable): the describer's data. */
gconstpointer esp_plot_get_data (const EspFigure *figure);
