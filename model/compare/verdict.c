/* Compares a network's score with the best baseline's, and looks for the likely cause of a poor one. */
#include "compare/verdict.h"

#include <glib/gi18n.h>

#include "molecule/molecule.h"
#include "net/family.h"

/* To beat a baseline, a network must remove at least this share of what the baseline gets wrong. */
#define MARGIN 0.03

/* A network has learned its training trees by heart if its error on them is less than this share of its error
 * on held-out trees. */
#define BY_HEART 0.6

/* A decoder that recovers fewer of its training trees has failed. */
#define NONE_RECOVERED 0.01

/* Trees with fewer nodes than this fit into any usual code. */
#define LARGE_TREE 8

void
esp_verdict_clear (EspRunVerdict *self)
{
  g_clear_pointer (&self->finding, g_free);
  g_clear_pointer (&self->advice, g_free);
}

char *
esp_verdict_join (const EspRunVerdict *self)
{
  return g_strjoin (" ", self->finding, self->advice, NULL);
}

/* How far @value is from a perfect score. */
static double
get_shortfall (EspMetric metric, double value)
{
  return metric == ESP_METRIC_RMSE ? value : 1 - value;
}

/* @scores: as in "RMSE 1.07 against 1.08". */
static char *
describe_defeat (EspPredictor winner, const char *scores)
{
  if (winner == ESP_BY_CONSTANT)
    return g_strdup_printf (_ ("The network does no better than always giving the same answer (%s)."),
                            scores);
  if (winner == ESP_BY_COUNTS)
    return g_strdup_printf (_ ("The network does no better than a linear model on counts of symbols (%s)."),
                            scores);
  return g_strdup_printf (_ ("The network does no better than a reservoir, whose f is random (%s)."), scores);
}

static gboolean
beats (EspMetric metric, double value, double other)
{
  return get_shortfall (metric, value) < (1 - MARGIN) * get_shortfall (metric, other);
}

EspRunVerdict
esp_verdict_on_evaluations (const EspEvaluation *each, guint count, EspMetric metric,
                            const EspSettings *settings)
{
  const EspPredictor end =
      esp_settings_is (settings, "model", "reservoir") ? ESP_BY_RESERVOIR : ESP_N_PREDICTORS;
  double values[ESP_N_PREDICTORS];
  EspPredictor rival = ESP_FIRST_BASELINE;

  /* A set with only one class has no AUC. */
  if (metric == ESP_METRIC_AUC
      && isnan (esp_evaluations_spread (each, count, ESP_BY_NETWORK, ESP_NONE, ESP_AT_ROOTS, metric).mean))
    metric = ESP_METRIC_ACCURACY;
  for (EspPredictor predictor = 0; predictor < ESP_N_PREDICTORS; predictor++)
    values[predictor] = esp_evaluations_spread (each, count, predictor, ESP_NONE, ESP_AT_ROOTS, metric).mean;
  if (isnan (values[ESP_BY_NETWORK]) || isnan (values[rival]))
    return (EspRunVerdict){ 0 };

  /* The rival is the simplest baseline that is not beaten, or else the best. */
  for (EspPredictor next = rival + 1; next < end && beats (metric, values[ESP_BY_NETWORK], values[rival]);
       next++)
    if (esp_metric_get_gain (metric, values[next], values[rival]) > 0)
      rival = next;

  /* A network without any mistake needs no warning, even if a baseline has none either. */
  const gboolean wins = beats (metric, values[ESP_BY_NETWORK], values[rival]);
  g_autofree char *own = esp_metric_format (metric, values[ESP_BY_NETWORK]),
                  *other = esp_metric_format (metric, values[rival]);

  /* Translators: as in "RMSE 1.07 against 1.08" */
  g_autofree char *scores =
      g_strdup_printf (_ ("%s %s against %s"), esp_metric_get_title (metric), own, other);
  return (EspRunVerdict){ !wins && get_shortfall (metric, values[ESP_BY_NETWORK]) > 0,
                          wins
                              ? g_strdup_printf (_ ("The network beats even the best baseline (%s)."), scores)
                              : describe_defeat (rival, scores) };
}

static const char *
advise (const EspSettings *settings, const EspDataset *trees, EspMetric metric, double trained,
        double held_out)
{
  if (esp_dataset_has_molecules (trees) && !esp_settings_is (settings, "molecules", "atoms"))
    return _ ("Try a folding network that sees the molecules as atoms.");
  if (get_shortfall (metric, trained) < BY_HEART * get_shortfall (metric, held_out))
    return _ ("It has learned its training trees by heart. Try more trees, a smaller code, or weight decay.");
  return _ ("Try more epochs, a larger code or another model, or let Find Good Settings search.");
}

static EspRunVerdict
judge_decoder (const EspSnapshot *run)
{
  const EspDataset *trees = run->problem->data.sets[ESP_TRAIN];
  const guint mean_size = (trees->nodes->len + trees->n_trees / 2) / trees->n_trees;
  const double recovered = esp_tally_get_score (&run->tallies[ESP_TRAIN]).figures[ESP_COUNT_RECOVERED];

  if (!(recovered < NONE_RECOVERED))
    return (EspRunVerdict){ 0 };
  if (mean_size < LARGE_TREE)
    return (EspRunVerdict){ TRUE, g_strdup (_ ("The decoder recovers almost none of the trees.")),
                            g_strdup (_ ("Try more epochs or a larger code.")) };
  return (EspRunVerdict){
    TRUE,
    g_strdup_printf (
        _ ("The decoder recovers almost none of the trees. With %u nodes on average, they are too "
           "large for a code of size %zu."),
        mean_size, run->problem->net->dim),
    g_strdup (_ ("Try a larger code, or smaller trees."))
  };
}

EspRunVerdict
esp_verdict_on_run (const EspSnapshot *run, const EspReport *report)
{
  const EspSet set = esp_problem_get_judging_set (run->problem);
  g_auto (EspRunVerdict) decoder = judge_decoder (run);
  EspRunVerdict self = { 0 };

  if (report != NULL)
    self = esp_verdict_on_evaluations (&report->sets[set], 1, report->metric, run->settings);
  if (self.is_warning)
    self.advice = g_strdup (advise (run->settings, run->problem->data.sets[ESP_TRAIN], report->metric,
                                    esp_report_get (report, ESP_TRAIN, ESP_BY_NETWORK, report->metric),
                                    esp_report_get (report, set, ESP_BY_NETWORK, report->metric)));
  else if (self.finding != NULL && set == ESP_TRAIN)
    self.advice =
        g_strdup (_ ("That is on its training trees. Hold some out, or cross-validate, to see how it "
                     "does on new ones."));
  if (decoder.finding == NULL)
    return self;

  /* The decoder's failure is the likely cause of a poor score, so its advice counts. */
  const EspRunVerdict both = { TRUE, g_strjoin (" ", decoder.finding, self.finding, NULL),
                               g_steal_pointer (&decoder.advice) };
  esp_verdict_clear (&self);
  return both;
}

EspRunVerdict
esp_verdict_on_folds (const EspFolds *folds)
{
  EspRunVerdict self =
      esp_verdict_on_evaluations (folds->held_out, folds->n_folds, folds->metric, folds->settings);

  if (self.is_warning)
    self.advice = g_strdup (advise (folds->settings, folds->predictions->trees, folds->metric,
                                    folds->training_score, esp_folds_get_score (folds).mean));
  return self;
}
