/* Adds up scores by height, and formats them for people. */
#include "net/score.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"

const char *const esp_count_names[] = { "accuracy", "rmse", "recovered", "distance" };

const char *
esp_count_get_title (EspCount count)
{
  static const char *const titles[] = { N_ ("Accuracy"), N_ ("RMSE"), N_ ("Trees recovered"),
                                        N_ ("Distance D") };

  return _ (titles[count]);
}

char *
esp_count_format (EspCount count, double figure)
{
  if (isnan (figure))
    return g_strdup ("–");
  if (count == ESP_COUNT_RIGHT || count == ESP_COUNT_RECOVERED)
    return g_strdup_printf ("%s%%", esp_numeral_fixed (100 * figure, figure == 1 ? 0 : 1).text);
  return g_strdup (esp_numeral_rounded (figure, 3).text);
}

guint
esp_height_bin_width (guint max_height)
{
  return MAX (1, (max_height + ESP_HEIGHT_BINS - 1) / ESP_HEIGHT_BINS);
}

static void
add (EspMean *to, EspMean more)
{
  to->sum += more.sum;
  to->count += more.count;
}

void
esp_tally_count (EspTally *self, EspCount count, guint bin, double value)
{
  add (&self->by_height[count][MIN (bin, ESP_HEIGHT_BINS - 1)], (EspMean){ value, 1 });
}

void
esp_tally_add (EspTally *self, const EspTally *other)
{
  add (&self->loss, other->loss);
  for (guint count = 0; count < ESP_N_COUNTS; count++)
    for (guint bin = 0; bin < ESP_HEIGHT_BINS; bin++)
      add (&self->by_height[count][bin], other->by_height[count][bin]);
}

static double
mean_of (EspMean mean)
{
  return mean.count > 0 ? mean.sum / mean.count : NAN;
}

double
esp_tally_get_figure (const EspTally *self, EspCount count, guint first_bin, guint n_bins)
{
  EspMean total = { 0 };

  for (guint bin = first_bin; bin < first_bin + n_bins; bin++)
    add (&total, self->by_height[count][bin]);
  return count == ESP_COUNT_SQUARES ? sqrt (mean_of (total)) : mean_of (total);
}

EspScore
esp_tally_get_score (const EspTally *self)
{
  EspScore score = { mean_of (self->loss) };

  for (guint count = 0; count < ESP_N_COUNTS; count++)
    score.figures[count] = esp_tally_get_figure (self, count, 0, ESP_HEIGHT_BINS);
  return score;
}
