/* The usual measures of how well answers agree with their targets. They are defined as in scikit-learn. */
#pragma once

#include <glib.h>

typedef enum
{
  ESP_METRIC_ACCURACY,
  ESP_METRIC_F1,  /* the mean over the classes that occur as a target or as an answer */
  ESP_METRIC_AUC, /* the area under the ROC curve; with more than two classes, the mean of each against the
                     rest */
  ESP_METRIC_RMSE,
  ESP_METRIC_MAE,
  ESP_METRIC_R2,
  ESP_METRIC_RECOVERED, /* without targets: the share of trees that come back whole from their codes */
  ESP_N_METRICS
} EspMetric;

/* "accuracy", "f1" and so on, as they are named in files and scripts. Ends with NULL. */
extern const char *const esp_metric_names[ESP_N_METRICS + 1];

const char *esp_metric_get_title (EspMetric metric);

/* TRUE if it is shown as a percentage. */
gboolean esp_metric_is_share (EspMetric metric);

/* How much better @value is than @other. It is negative if @value is worse. */
double esp_metric_get_gain (EspMetric metric, double value, double other);

/* Returns: (transfer full): @value for people; a dash for NAN. */
char *esp_metric_format (EspMetric metric, double value);

typedef struct
{
  guint count;                  /* of the answers that have a target */
  double values[ESP_N_METRICS]; /* NAN where a metric does not apply */
} EspMetrics;

/* A count of 0, and no values. */
EspMetrics esp_metrics_none (void);

/* A mean and a sample standard deviation. The mean is NAN without values, and the deviation with only one. */
typedef struct
{
  double mean, deviation;
} EspSpread;

/* Values that are NAN are left out. */
EspSpread esp_spread_of (const double *values, guint count);

/* Returns: (transfer full): as in "0.612 ± 0.034". */
char *esp_metric_format_spread (EspMetric metric, EspSpread spread);

/* With more classes than this, their scores are not kept, and there is no AUC. */
#define ESP_MAX_SCORED_CLASSES 64

/* A number, or the number of a class. */
typedef struct
{
  double wanted; /* NAN where the target is missing. An unknown class gets a number above all others. */
  double given;
} EspAnswerPair;

/* The answers for one target. */
typedef struct
{
  guint n_classes; /* 0 for numbers */
  GArray *pairs;   /* EspAnswerPair */
  GArray *scores;  /* (nullable) float [pairs, n_classes]: the higher, the likelier the class */
} EspAnswerList;

EspAnswerList *esp_answer_list_new (guint n_classes);
void esp_answer_list_free (EspAnswerList *self);

void esp_answer_list_add_number (EspAnswerList *self, double wanted, double given);

/* The answer is the class with the highest of the @scores, and the first of them in a tie. */
void esp_answer_list_add_class (EspAnswerList *self, double wanted, const float *scores);

static inline EspAnswerPair
esp_answer_list_get (const EspAnswerList *self, guint index)
{
  return g_array_index (self->pairs, EspAnswerPair, index);
}

EspMetrics esp_answer_list_measure (const EspAnswerList *self);

typedef struct
{
  double false_positives, true_positives; /* both are rates, from 0 to 1 */
} EspRocPoint;

/* The ROC curve of the class @positive against the rest. It has a point for each distinct score.
 * Returns: (transfer full) (nullable): EspRocPoint; NULL if all targets are that class, or none is. */
GArray *esp_answer_list_trace_roc (const EspAnswerList *self, guint positive);
double esp_roc_get_area (const GArray *curve);

/* A ROC curve in a form that can be averaged: the rate of true positives at each whole percent of false
 * positives. */
#define ESP_ROC_STEPS 100

/* Samples the curve whose area is the metric AUC. Returns: FALSE if there is none. */
gboolean esp_answer_list_sample_roc (const EspAnswerList *self, float rates[ESP_ROC_STEPS + 1]);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspAnswerList, esp_answer_list_free)
