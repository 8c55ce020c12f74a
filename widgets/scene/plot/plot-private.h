/* What plot.c, which keeps a plot's data, shares with plot-draw.c. */
#pragma once

#include "scene/plot/plot.h"

typedef struct
{
  EspSeries data;
  GArray *outline; /* guint: for a line or a cloud, the few of its points that give its whole look */
} EspPlotSeries;

typedef struct
{
  double x;
  const char *label;
} EspPlotMarker;

struct EspPlot
{
  EspFigure figure;
  EspAxis x, y;
  EspPoint low, high; /* of the data */
  GArray *series, *markers;
  EspPlotMarker playhead; /* its label is NULL if there is none */
  EspPlotLevel levels[ESP_MAX_PLOT_LEVELS];
  GPtrArray *owned;
  const char *message, *legend_title, *note, *band_name;
  gboolean square;
  guint n_scattered; /* points in all series of ESP_SERIES_POINTS */

  char *(*describe) (gconstpointer data, EspRef point);
  gpointer data;
  GDestroyNotify destroy;
};

static inline const EspPlotSeries *
esp_plot_get_series (const EspPlot *self, guint index)
{
  return &g_array_index (self->series, EspPlotSeries, index);
}

gboolean esp_plot_can_show (const EspPlot *self, EspPoint point);

/* Returns: of @indices, or of all points if that is NULL, the lowest and highest of each of @n_runs runs. */
GArray *esp_plot_thin (const EspPlot *self, const EspSeries *series, const GArray *indices, guint n_runs);

/* The point of a line or of bars at @x, or G_MAXUINT. */
guint esp_plot_find (const EspPlot *self, const EspSeries *series, double x);
