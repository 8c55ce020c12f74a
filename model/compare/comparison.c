/* Takes the state of a pool's runs, and works out means and spreads over each variant's runs. */
#include "compare/comparison.h"

EspComparison *
esp_comparison_new (const EspVariants *variants, EspRunPool *pool)
{
  EspComparison *self = g_new (EspComparison, 1);

  *self = (EspComparison){
    { 0 }, esp_variants_ref (variants), g_new0 (EspRunState, variants->chosen->len), pool != NULL
  };
  for (guint i = 0; self->begun && i < variants->chosen->len; i++)
    self->runs[i] = esp_run_pool_get (pool, i);
  return self;
}

EspComparison *
esp_comparison_ref (const EspComparison *self)
{
  return esp_shared_acquire (self);
}

void
esp_comparison_unref (EspComparison *self)
{
  if (!esp_shared_release (self))
    return;
  for (guint i = 0; i < self->variants->chosen->len; i++)
    esp_run_state_clear (&self->runs[i]);
  esp_variants_unref (self->variants);
  g_free (self->runs);
  g_free (self);
}

const EspRunState *
esp_comparison_get_run (const EspComparison *self, guint variant, guint seed)
{
  return &self->runs[seed * self->variants->n_variants + variant];
}

const EspProblem *
esp_comparison_get_problem (const EspComparison *self, guint variant)
{
  for (guint i = 0; i < self->variants->chosen->len; i++)
    if (self->runs[i].snapshot != NULL && (variant == ESP_NONE || i % self->variants->n_variants == variant))
      return self->runs[i].snapshot->problem;
  return NULL;
}

guint
esp_comparison_count_ended (const EspComparison *self)
{
  guint count = 0;

  for (guint i = 0; i < self->variants->chosen->len; i++)
    count += self->runs[i].ended;
  return count;
}

double
esp_comparison_get_progress (const EspComparison *self)
{
  double done = 0;

  for (const EspRunState *run = self->runs; run < self->runs + self->variants->chosen->len; run++)
    if (run->snapshot != NULL && run->snapshot->status == ESP_RUNNING)
      done += run->snapshot->epoch / MAX (esp_settings_get_real (run->snapshot->settings, "epochs"), 1);
    else
      done += run->snapshot != NULL || run->refusal != NULL;
  return done / self->variants->chosen->len;
}

guint
esp_comparison_find_best (const EspComparison *self, guint variant)
{
  guint best = ESP_NONE;
  double record = -INFINITY;

  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      const EspRunState *run = esp_comparison_get_run (self, variant, seed);
      if (run->snapshot == NULL)
        continue;

      const EspCount count = esp_problem_get_main_count (run->snapshot->problem);
      const EspSet set = run->snapshot->problem->sets[ESP_VALID] != NULL ? ESP_VALID : ESP_TRAIN;
      const double merit =
          (count == ESP_COUNT_SQUARES ? -1 : 1) * esp_tally_get_score (&run->tallies[set]).figures[count];
      if (best == ESP_NONE || merit > record)
        {
          best = seed;
          record = isnan (merit) ? record : merit;
        }
    }
  return best;
}

char *
esp_comparison_describe_trouble (const EspComparison *self, guint variant)
{
  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      const EspRunState *run = esp_comparison_get_run (self, variant, seed);
      const char *trouble = run->refusal != NULL    ? run->refusal->message
                            : run->snapshot != NULL ? run->snapshot->trouble
                                                    : NULL;

      if (trouble != NULL)
        return g_strdup_printf ("%s: %s", (const char *) g_ptr_array_index (self->variants->names, variant),
                                trouble);
    }
  return NULL;
}

typedef struct
{
  double values[ESP_MAX_SEEDS];
  guint count;
} Sample;

static void
observe (Sample *self, double value)
{
  if (!isnan (value))
    self->values[self->count++] = value;
}

static EspSpread
spread_of (const Sample *self)
{
  return esp_spread_of (self->values, self->count);
}

/* While only f and g learn, the only meaningful scores are those of recovering trees from their codes. */
static gboolean
has_meaning (const EspSnapshot *run, guint epoch, EspCount count)
{
  return esp_snapshot_get_epoch (run, epoch)->phase != ESP_PHASE_CODER
         || !run->problem->net->schema.target->has_head || count == ESP_COUNT_RECOVERED;
}

EspSpread
esp_comparison_get_by_height (const EspComparison *self, guint variant, EspGauge gauge, guint first_bin,
                              guint n_bins)
{
  Sample sample = { 0 };

  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      const EspRunState *run = esp_comparison_get_run (self, variant, seed);
      const EspTally *tally = &run->tallies[gauge.set];

      if (run->snapshot != NULL && has_meaning (run->snapshot, run->snapshot->epoch, gauge.count))
        observe (&sample, gauge.count == ESP_N_COUNTS
                              ? esp_tally_get_score (tally).loss
                              : esp_tally_get_figure (tally, gauge.count, first_bin, n_bins));
    }
  return spread_of (&sample);
}

EspSpread
esp_comparison_get_figure (const EspComparison *self, guint variant, EspGauge gauge)
{
  return esp_comparison_get_by_height (self, variant, gauge, 0, ESP_HEIGHT_BINS);
}

guint
esp_comparison_count_trees (const EspComparison *self, EspGauge gauge, guint first_bin, guint n_bins)
{
  double most = 0;

  for (const EspRunState *run = self->runs; run < self->runs + self->variants->chosen->len; run++)
    {
      double count = 0;

      for (guint bin = first_bin; bin < first_bin + n_bins; bin++)
        count += run->tallies[gauge.set].by_height[gauge.count][bin].count;
      most = MAX (most, count);
    }
  return (guint) most;
}

gboolean
esp_comparison_has_figure (const EspComparison *self, EspGauge gauge)
{
  for (guint variant = 0; variant < self->variants->n_variants; variant++)
    if (!isnan (esp_comparison_get_figure (self, variant, gauge).mean))
      return TRUE;
  return FALSE;
}

EspSpread
esp_comparison_get_seconds (const EspComparison *self, guint variant)
{
  Sample sample = { 0 };

  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      const EspSnapshot *run = esp_comparison_get_run (self, variant, seed)->snapshot;

      if (run != NULL)
        observe (&sample, esp_snapshot_get_seconds (run));
    }
  return spread_of (&sample);
}

EspSpread
esp_comparison_get_at_epoch (const EspComparison *self, guint variant, EspGauge gauge, guint epoch,
                             double *seconds)
{
  Sample sample = { 0 }, times = { 0 };

  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      const EspSnapshot *run = esp_comparison_get_run (self, variant, seed)->snapshot;
      if (run == NULL || epoch >= run->history->len)
        continue;

      const EspScore *score = &esp_snapshot_get_epoch (run, epoch)->scores[gauge.set];
      observe (&times, esp_snapshot_get_epoch (run, epoch)->seconds);
      if (has_meaning (run, epoch, gauge.count))
        observe (&sample, gauge.count == ESP_N_COUNTS ? score->loss : score->figures[gauge.count]);
    }
  *seconds = spread_of (&times).mean;
  return spread_of (&sample);
}

guint
esp_comparison_count_epochs (const EspComparison *self, guint variant)
{
  guint count = 0;

  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      const EspSnapshot *run = esp_comparison_get_run (self, variant, seed)->snapshot;

      count = MAX (count, run != NULL ? run->history->len : 0);
    }
  return count;
}

EspSpread
esp_comparison_get_metric (const EspComparison *self, guint variant, EspSet set, EspMetric metric)
{
  Sample sample = { 0 };

  /* Training computes some metrics itself, and those are available before a run has ended. */
  for (EspCount count = 0; count < ESP_N_COUNTS; count++)
    if (esp_metric_of_count (count) == metric)
      return esp_comparison_get_figure (self, variant, (EspGauge){ set, count });
  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    observe (&sample, esp_report_get (esp_comparison_get_run (self, variant, seed)->report, set,
                                      ESP_BY_NETWORK, metric));
  return spread_of (&sample);
}

EspSpread
esp_comparison_get_baseline (const EspComparison *self, EspPredictor baseline, EspSet set, EspMetric metric)
{
  Sample sample = { 0 };

  for (guint seed = 0; seed < self->variants->n_seeds; seed++)
    {
      double value = NAN;

      for (guint variant = 0; variant < self->variants->n_variants && isnan (value); variant++)
        value = esp_report_get (esp_comparison_get_run (self, variant, seed)->report, set, baseline, metric);
      observe (&sample, value);
    }
  return spread_of (&sample);
}

EspMetric
esp_comparison_choose_metric (const EspComparison *self)
{
  const EspProblem *problem = esp_comparison_get_problem (self, ESP_NONE);

  for (guint i = 0; i < self->variants->chosen->len; i++)
    if (self->runs[i].report != NULL)
      return self->runs[i].report->metric;
  return problem != NULL ? esp_metric_of_count (esp_problem_get_main_count (problem)) : ESP_METRIC_ACCURACY;
}

EspSet
esp_comparison_get_judging_set (const EspComparison *self)
{
  const EspProblem *problem = esp_comparison_get_problem (self, ESP_NONE);

  if (problem == NULL)
    return ESP_TRAIN;
  return esp_variants_has_folds (self->variants) && problem->sets[ESP_TEST] != NULL
             ? ESP_TEST
             : esp_problem_get_judging_set (problem);
}

guint
esp_comparison_find_best_variant (const EspComparison *self)
{
  const EspMetric metric = esp_comparison_choose_metric (self);
  const EspSet set = esp_comparison_get_judging_set (self);
  double record = NAN;
  guint best = 0;

  for (guint variant = 0; variant < self->variants->n_variants; variant++)
    {
      const double score = esp_comparison_get_metric (self, variant, set, metric).mean;

      if (!isnan (score) && (isnan (record) || esp_metric_get_gain (metric, score, record) > 0))
        {
          best = variant;
          record = score;
        }
    }
  return best;
}
