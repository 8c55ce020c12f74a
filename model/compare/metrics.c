/* Works out accuracy, F1, the ROC curve and the errors of numbers from a list of answers. */
#include "compare/metrics.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

const char *const esp_metric_names[] = { "accuracy", "f1", "auc", "rmse", "mae", "r2", "recovered", NULL };

const char *
esp_metric_get_title (EspMetric metric)
{
  static const char *const titles[] = { N_ ("Accuracy"), N_ ("Macro F1"), N_ ("ROC AUC"),        N_ ("RMSE"),
                                        N_ ("MAE"),      N_ ("R²"),       N_ ("Trees recovered") };

  return _ (titles[metric]);
}

gboolean
esp_metric_is_share (EspMetric metric)
{
  return metric == ESP_METRIC_ACCURACY || metric == ESP_METRIC_RECOVERED;
}

static gboolean
is_error (EspMetric metric)
{
  return metric == ESP_METRIC_RMSE || metric == ESP_METRIC_MAE;
}

double
esp_metric_get_gain (EspMetric metric, double value, double other)
{
  return is_error (metric) ? other - value : value - other;
}

/* Errors get three digits whatever their unit, and the other metrics three decimals. */
static EspNumeral
write_like (EspMetric metric, double value, double model)
{
  const double decimals = is_error (metric) && model > 0 ? 2 - floor (log10 (model)) : 3;

  if (decimals > 8 || fabs (value) >= 1e9)
    return esp_numeral_rounded (value, 3);
  return esp_numeral_fixed (value, (int) MAX (decimals, 0));
}

char *
esp_metric_format (EspMetric metric, double value)
{
  if (isnan (value))
    return g_strdup ("–");
  if (esp_metric_is_share (metric))
    return g_strdup_printf ("%s%%", esp_numeral_fixed (100 * value, value == 1 ? 0 : 1).text);
  return g_strdup (write_like (metric, value, value).text);
}

char *
esp_metric_format_spread (EspMetric metric, EspSpread spread)
{
  g_autofree char *mean = esp_metric_format (metric, spread.mean);

  if (isnan (spread.deviation))
    return g_steal_pointer (&mean);
  return g_strdup_printf ("%s ± %s", mean,
                          esp_metric_is_share (metric)
                              ? esp_numeral_fixed (100 * spread.deviation, 1).text
                              : write_like (metric, spread.deviation, spread.mean).text);
}

EspMetrics
esp_metrics_none (void)
{
  EspMetrics none = { 0 };

  for (EspMetric metric = 0; metric < ESP_N_METRICS; metric++)
    none.values[metric] = NAN;
  return none;
}

EspSpread
esp_spread_of (const double *values, guint count)
{
  double sum = 0, squares = 0;
  guint known = 0;

  for (guint i = 0; i < count; i++)
    if (!isnan (values[i]))
      {
        sum += values[i];
        known++;
      }
  for (guint i = 0; i < count; i++)
    if (!isnan (values[i]))
      squares += pow (values[i] - sum / known, 2);
  return (EspSpread){ known > 0 ? sum / known : NAN, known > 1 ? sqrt (squares / (known - 1)) : NAN };
}

EspAnswerList *
esp_answer_list_new (guint n_classes)
{
  EspAnswerList *self = g_new0 (EspAnswerList, 1);

  self->n_classes = n_classes;
  self->pairs = g_array_new (FALSE, FALSE, sizeof (EspAnswerPair));
  if (n_classes > 0 && n_classes <= ESP_MAX_SCORED_CLASSES)
    self->scores = g_array_new (FALSE, FALSE, sizeof (float));
  return self;
}

void
esp_answer_list_free (EspAnswerList *self)
{
  g_array_unref (self->pairs);
  g_clear_pointer (&self->scores, g_array_unref);
  g_free (self);
}

void
esp_answer_list_add_number (EspAnswerList *self, double wanted, double given)
{
  g_array_append_vals (self->pairs, &(EspAnswerPair){ wanted, given }, 1);
}

void
esp_answer_list_add_class (EspAnswerList *self, double wanted, const float *scores)
{
  guint best = 0;

  for (guint i = 1; i < self->n_classes; i++)
    best = scores[i] > scores[best] ? i : best;
  esp_answer_list_add_number (self, wanted, best);
  if (self->scores != NULL)
    g_array_append_vals (self->scores, scores, self->n_classes);
}

typedef struct
{
  float score;
  gboolean positive;
} Ranked;

static int
compare_falling (gconstpointer a, gconstpointer b)
{
  const float first = ((const Ranked *) a)->score, second = ((const Ranked *) b)->score;

  return (first < second) - (first > second);
}

GArray *
esp_answer_list_trace_roc (const EspAnswerList *self, guint positive)
{
  g_autoptr (GArray) ranking = g_array_new (FALSE, FALSE, sizeof (Ranked));
  guint totals[2] = { 0 }, passed[2] = { 0 };

  for (guint i = 0; self->scores != NULL && i < self->pairs->len; i++)
    {
      const double wanted = esp_answer_list_get (self, i).wanted;
      const Ranked ranked = { g_array_index (self->scores, float, (gsize) i * self->n_classes + positive),
                              wanted == positive };

      if (isnan (wanted) || isnan (ranked.score))
        continue;
      g_array_append_val (ranking, ranked);
      totals[ranked.positive]++;
    }
  if (totals[FALSE] == 0 || totals[TRUE] == 0)
    return NULL;

  GArray *curve = g_array_new (FALSE, FALSE, sizeof (EspRocPoint));
  g_array_sort (ranking, compare_falling);
  g_array_append_vals (curve, &(EspRocPoint){ 0, 0 }, 1);
  for (guint i = 0; i < ranking->len; i++)
    {
      const Ranked *ranked = &g_array_index (ranking, Ranked, i);

      /* No threshold separates equal scores, so they make one slanted step together. */
      passed[ranked->positive]++;
      if (i + 1 == ranking->len || ranked[1].score != ranked->score)
        g_array_append_vals (
            curve,
            &(EspRocPoint){ (double) passed[FALSE] / totals[FALSE], (double) passed[TRUE] / totals[TRUE] },
            1);
    }
  return curve;
}

double
esp_roc_get_area (const GArray *curve)
{
  double area = 0;

  for (guint i = 1; i < curve->len; i++)
    {
      const EspRocPoint from = g_array_index (curve, EspRocPoint, i - 1),
                        to = g_array_index (curve, EspRocPoint, i);

      area += (to.false_positives - from.false_positives) * (from.true_positives + to.true_positives) / 2;
    }
  return area;
}

/* Of two classes, the second counts as positive. A class that has no curve is left out of the mean. */
static double
measure_auc (const EspAnswerList *self)
{
  double areas[ESP_MAX_SCORED_CLASSES];
  guint count = 0;

  for (guint class = self->n_classes == 2; self->scores != NULL && class < self->n_classes; class ++)
    {
      g_autoptr (GArray) curve = esp_answer_list_trace_roc (self, class);

      if (curve != NULL)
        areas[count++] = esp_roc_get_area (curve);
    }
  return count > 0 ? esp_spread_of (areas, count).mean : NAN;
}

static void
add_samples (const GArray *curve, float rates[ESP_ROC_STEPS + 1])
{
  const EspRocPoint *from = (const EspRocPoint *) curve->data, *last = from + curve->len - 1;

  for (guint step = 0; step < ESP_ROC_STEPS; step++)
    {
      const double x = (double) step / ESP_ROC_STEPS;

      while (from + 1 < last && from[1].false_positives <= x)
        from++;
      rates[step] += (float) (from->true_positives
                              + (from[1].true_positives - from->true_positives) * (x - from->false_positives)
                                    / (from[1].false_positives - from->false_positives));
    }
  rates[ESP_ROC_STEPS] += 1;
}

gboolean
esp_answer_list_sample_roc (const EspAnswerList *self, float rates[ESP_ROC_STEPS + 1])
{
  guint count = 0;

  memset (rates, 0, (ESP_ROC_STEPS + 1) * sizeof *rates);
  for (guint class = self->n_classes == 2; self->scores != NULL && class < self->n_classes; class ++)
    {
      g_autoptr (GArray) curve = esp_answer_list_trace_roc (self, class);

      if (curve != NULL)
        add_samples (curve, rates);
      count += curve != NULL;
    }
  for (guint step = 0; count > 0 && step <= ESP_ROC_STEPS; step++)
    rates[step] /= (float) count;
  return count > 0;
}

typedef struct
{
  guint wanted, given, right;
} ClassCounts;

static void
measure_classes (const EspAnswerList *self, EspMetrics *metrics)
{
  g_autoptr (GArray) classes = g_array_new (FALSE, TRUE, sizeof (ClassCounts));
  guint n_right = 0, n_occurring = 0;
  double f1_sum = 0;

  for (guint i = 0; i < self->pairs->len; i++)
    {
      const EspAnswerPair pair = esp_answer_list_get (self, i);

      if (isnan (pair.wanted))
        continue;

      const guint wanted = (guint) pair.wanted, given = (guint) pair.given;
      g_array_set_size (classes, MAX (classes->len, MAX (wanted, given) + 1));
      g_array_index (classes, ClassCounts, wanted).wanted++;
      g_array_index (classes, ClassCounts, given).given++;
      g_array_index (classes, ClassCounts, given).right += wanted == given;
    }
  for (guint i = 0; i < classes->len; i++)
    {
      const ClassCounts counts = g_array_index (classes, ClassCounts, i);

      if (counts.wanted + counts.given == 0)
        continue;
      f1_sum += 2.0 * counts.right / (counts.wanted + counts.given);
      n_right += counts.right;
      n_occurring++;
    }
  metrics->values[ESP_METRIC_ACCURACY] = (double) n_right / metrics->count;
  metrics->values[ESP_METRIC_F1] = f1_sum / MAX (n_occurring, 1);
  metrics->values[ESP_METRIC_AUC] = measure_auc (self);
}

static void
measure_numbers (const EspAnswerList *self, EspMetrics *metrics)
{
  double squares = 0, distances = 0, mean = 0, variation = 0;
  guint count = 0;

  for (guint i = 0; i < self->pairs->len; i++)
    {
      const EspAnswerPair pair = esp_answer_list_get (self, i);
      const double from_mean = pair.wanted - mean;

      if (isnan (pair.wanted))
        continue;
      squares += pow (pair.given - pair.wanted, 2);
      distances += fabs (pair.given - pair.wanted);
      mean += from_mean / ++count;
      variation += from_mean * (pair.wanted - mean);
    }
  metrics->values[ESP_METRIC_RMSE] = sqrt (squares / metrics->count);
  metrics->values[ESP_METRIC_MAE] = distances / metrics->count;

  /* If all targets are equal, their variance is 0, and R² is undefined. */
  metrics->values[ESP_METRIC_R2] = variation > 0 ? 1 - squares / variation : NAN;
}

EspMetrics
esp_answer_list_measure (const EspAnswerList *self)
{
  EspMetrics metrics = esp_metrics_none ();

  for (guint i = 0; i < self->pairs->len; i++)
    metrics.count += !isnan (esp_answer_list_get (self, i).wanted);
  if (metrics.count > 0)
    (self->n_classes > 0 ? measure_classes : measure_numbers) (self, &metrics);
  return metrics;
}
