#include "learn/standings.h"

EspStandings *
esp_standings_new (const EspLineup *lineup, EspComparison *comparison)
{
  EspStandings *self = g_new (EspStandings, 1);

  *self = (EspStandings){
    { 0 }, esp_lineup_ref (lineup), g_new0 (EspContender, lineup->chosen->len), comparison != NULL
  };
  for (guint i = 0; self->begun && i < lineup->chosen->len; i++)
    self->runs[i] = esp_comparison_get (comparison, i);
  return self;
}

EspStandings *
esp_standings_ref (const EspStandings *self)
{
  return esp_shared_acquire (self);
}

void
esp_standings_unref (EspStandings *self)
{
  if (!esp_shared_release (self))
    return;
  for (guint i = 0; i < self->lineup->chosen->len; i++)
    esp_contender_clear (&self->runs[i]);
  esp_lineup_unref (self->lineup);
  g_free (self->runs);
  g_free (self);
}

const EspContender *
esp_standings_get_run (const EspStandings *self, guint entrant, guint seed)
{
  return &self->runs[seed * self->lineup->n_entrants + entrant];
}

const EspProblem *
esp_standings_get_problem (const EspStandings *self, guint entrant)
{
  for (guint i = 0; i < self->lineup->chosen->len; i++)
    if (self->runs[i].snapshot != NULL && (entrant == ESP_NONE || i % self->lineup->n_entrants == entrant))
      return self->runs[i].snapshot->problem;
  return NULL;
}

guint
esp_standings_count_ended (const EspStandings *self)
{
  guint count = 0;

  for (guint i = 0; i < self->lineup->chosen->len; i++)
    count += self->runs[i].ended;
  return count;
}

double
esp_standings_get_progress (const EspStandings *self)
{
  double done = 0;

  for (const EspContender *run = self->runs; run < self->runs + self->lineup->chosen->len; run++)
    if (run->snapshot != NULL && run->snapshot->status == ESP_RUNNING)
      done += run->snapshot->epoch / MAX (esp_settings_get_real (run->snapshot->settings, "epochs"), 1);
    else
      done += run->snapshot != NULL || run->refusal != NULL;
  return done / self->lineup->chosen->len;
}

guint
esp_standings_find_best (const EspStandings *self, guint entrant)
{
  guint best = ESP_NONE;
  double record = -INFINITY;

  for (guint seed = 0; seed < self->lineup->n_seeds; seed++)
    {
      const EspContender *run = esp_standings_get_run (self, entrant, seed);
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
esp_standings_describe_trouble (const EspStandings *self, guint entrant)
{
  for (guint seed = 0; seed < self->lineup->n_seeds; seed++)
    {
      const EspContender *run = esp_standings_get_run (self, entrant, seed);
      const char *trouble = run->refusal != NULL    ? run->refusal->message
                            : run->snapshot != NULL ? run->snapshot->trouble
                                                    : NULL;

      if (trouble != NULL)
        return g_strdup_printf ("%s: %s", (const char *) g_ptr_array_index (self->lineup->names, entrant),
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
  double sum = 0, squares = 0;

  for (guint i = 0; i < self->count; i++)
    sum += self->values[i];
  for (guint i = 0; i < self->count; i++)
    squares += pow (self->values[i] - sum / self->count, 2);
  return (EspSpread){ self->count > 0 ? sum / self->count : NAN,
                      self->count > 1 ? sqrt (squares / (self->count - 1)) : NAN };
}

/* While the coder learns alone, only what comes back from its codes means anything. */
static gboolean
has_meaning (const EspSnapshot *run, guint epoch, EspCount count)
{
  return esp_snapshot_get_epoch (run, epoch)->phase != ESP_PHASE_CODER
         || run->problem->net->schema.kind == ESP_TARGET_NONE || count == ESP_COUNT_RECOVERED;
}

EspSpread
esp_standings_get_by_height (const EspStandings *self, guint entrant, EspGauge gauge, guint first_bin,
                             guint n_bins)
{
  Sample sample = { 0 };

  for (guint seed = 0; seed < self->lineup->n_seeds; seed++)
    {
      const EspContender *run = esp_standings_get_run (self, entrant, seed);
      const EspTally *tally = &run->tallies[gauge.set];

      if (run->snapshot != NULL && has_meaning (run->snapshot, run->snapshot->epoch, gauge.count))
        observe (&sample, gauge.count == ESP_N_COUNTS
                              ? esp_tally_get_score (tally).loss
                              : esp_tally_get_figure (tally, gauge.count, first_bin, n_bins));
    }
  return spread_of (&sample);
}

EspSpread
esp_standings_get_figure (const EspStandings *self, guint entrant, EspGauge gauge)
{
  return esp_standings_get_by_height (self, entrant, gauge, 0, ESP_HEIGHT_BINS);
}

guint
esp_standings_count_trees (const EspStandings *self, EspGauge gauge, guint first_bin, guint n_bins)
{
  double most = 0;

  for (const EspContender *run = self->runs; run < self->runs + self->lineup->chosen->len; run++)
    {
      double count = 0;

      for (guint bin = first_bin; bin < first_bin + n_bins; bin++)
        count += run->tallies[gauge.set].by_height[gauge.count][bin].count;
      most = MAX (most, count);
    }
  return (guint) most;
}

gboolean
esp_standings_has_figure (const EspStandings *self, EspGauge gauge)
{
  for (guint entrant = 0; entrant < self->lineup->n_entrants; entrant++)
    if (!isnan (esp_standings_get_figure (self, entrant, gauge).mean))
      return TRUE;
  return FALSE;
}

EspSpread
esp_standings_get_seconds (const EspStandings *self, guint entrant)
{
  Sample sample = { 0 };

  for (guint seed = 0; seed < self->lineup->n_seeds; seed++)
    {
      const EspSnapshot *run = esp_standings_get_run (self, entrant, seed)->snapshot;

      if (run != NULL)
        observe (&sample, esp_snapshot_get_seconds (run));
    }
  return spread_of (&sample);
}

EspSpread
esp_standings_get_at_epoch (const EspStandings *self, guint entrant, EspGauge gauge, guint epoch,
                            double *seconds)
{
  Sample sample = { 0 }, times = { 0 };

  for (guint seed = 0; seed < self->lineup->n_seeds; seed++)
    {
      const EspSnapshot *run = esp_standings_get_run (self, entrant, seed)->snapshot;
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
esp_standings_count_epochs (const EspStandings *self, guint entrant)
{
  guint count = 0;

  for (guint seed = 0; seed < self->lineup->n_seeds; seed++)
    {
      const EspSnapshot *run = esp_standings_get_run (self, entrant, seed)->snapshot;

      count = MAX (count, run != NULL ? run->history->len : 0);
    }
  return count;
}
