/* What the kinds of chart share. */
#pragma once

#include "scene/data/charts.h"

/* The plots' data begins with this. */
typedef struct EspPlotKey EspPlotKey;
struct EspPlotKey
{
  EspPick (*pick) (const EspPlotKey *self, EspRef point);
};

EspFigure *esp_chart_new_message (const char *message);
EspFigure *esp_histogram_new (EspChart chart, const EspListing *listing, EspSet set);
EspFigure *esp_scatter_new (const EspListing *listing, EspSet set);

/* How often each of some texts occurs, in each set. */
typedef struct
{
  const char *text;
  guint counts[ESP_N_SETS], total;
} EspFrequency;

/* Returns: (transfer full): EspFrequency, of the symbols or of the roots' targets, the commonest first. */
GArray *esp_count_frequencies (EspChart chart, const EspListing *listing, EspSet set);

/* Puts the first @count in the order of their texts; numbers go by their size. */
void esp_frequencies_sort_by_text (GArray *frequencies, guint count);

/* A figure of its own kind answers ESP_PICK_ALL for any other. */
EspFigure *esp_ranking_new (EspChart chart, const EspListing *listing, EspSet set);
EspPick esp_ranking_get_pick (const EspFigure *figure, EspRef ref);
EspFigure *esp_confusion_new (const EspListing *listing, EspSet set);
EspPick esp_confusion_get_pick (const EspFigure *figure, EspRef ref);
