/* Chooses the figure for each chart, and finds the trees that a part of one stands for. */
#include <glib/gi18n.h>

#include "scene/data/charts-private.h"
#include "scene/plot/plot.h"

EspFigure *
esp_chart_new_message (const char *message)
{
  EspPlot *plot = esp_plot_new ((EspAxis){ 0 }, (EspAxis){ 0 });

  esp_plot_set_message (plot, message);
  return esp_plot_finish (plot);
}

static gboolean
has_any (const EspListing *listing, EspSet set, EspChart chart)
{
  for (const EspEntry *entry = listing->entries; entry < listing->entries + listing->count; entry++)
    if (esp_entry_is_in (entry, set)
        && (chart == ESP_CHART_TARGETS ? entry->target != NULL
                                       : chart != ESP_CHART_ANSWERS || !isnan (entry->error)))
      return TRUE;
  return FALSE;
}

static EspFigure *
new_for_answers (const EspListing *listing, EspSet set)
{
  if (listing->target->has_classes)
    return esp_confusion_new (listing, set);
  return listing->target->has_scale ? esp_scatter_new (listing, set)
                                    : esp_histogram_new (ESP_CHART_ANSWERS, listing, set);
}

EspFigure *
esp_chart_new (EspChart chart, const EspListing *listing, EspSet set)
{
  if (!has_any (listing, set, ESP_CHART_HEIGHT))
    return esp_chart_new_message (_ ("This set has no trees."));
  if (chart == ESP_CHART_ANSWERS && !listing->answered)
    return esp_chart_new_message (_ ("There are no predictions yet."));
  if (!has_any (listing, set, chart))
    return esp_chart_new_message (_ ("These trees have no targets."));

  if (chart == ESP_CHART_ANSWERS)
    return new_for_answers (listing, set);
  if (chart == ESP_CHART_SYMBOLS || (chart == ESP_CHART_TARGETS && !listing->target->has_scale))
    return esp_ranking_new (chart, listing, set);
  return esp_histogram_new (chart, listing, set);
}

const char *
esp_chart_get_title (EspChart chart, const EspListing *listing)
{
  static const char *const titles[] = { N_ ("Height"), N_ ("Fan-out"), N_ ("Symbols"), N_ ("Targets") };

  if (chart != ESP_CHART_ANSWERS)
    return _ (titles[chart]);
  if (listing != NULL && listing->target->has_classes)
    return _ ("Confusion Matrix");
  return listing != NULL && listing->target->has_scale ? _ ("Predicted Against True") : _ ("Right and Wrong");
}

EspPick
esp_chart_get_pick (const EspFigure *figure, EspRef ref)
{
  const EspPlotKey *key = esp_plot_get_data (figure);
  const EspPick bar = esp_ranking_get_pick (figure, ref);
  EspPoint point;

  if (key != NULL && esp_plot_get_point (figure, ref, &point))
    return key->pick (key, ref);
  return bar.kind != ESP_PICK_ALL ? bar : esp_confusion_get_pick (figure, ref);
}
