/* The search works in rounds. Each round tries a few changes on the best settings so far. If several of them
 * helped, the next round begins by trying those together. */
#include "compare/search.h"

#include "base/text.h"
#include "compare/run-pool.h"
#include "train/catalogue.h"

#define RUNS_PER_ROUND 4
#define VALIDATION_SHARE "0.2"

/* A change multiplies a number by @factor. A setting that is 0, or that is not a number, takes the first of
 * the @values that it does not have. */
typedef struct
{
  const char *key;
  double factor;
  const char *values[2];
} Change;

/* Those that help most often come first. */
static const Change changes[] = {
  { "dim", 2 },
  { "rate", 0.3 },
  { "rate", 3 },
  { "model", 0, { "tree-lstm", "folding" } },
  { "dropout", 0, { "0.2", "0" } },
  { "decay", 4, { "0.05" } },
  { "symbol-decay", 0.5 },
  { "atom-depth", 0, { "4", "3" } },
  { "ridge", 10, { "1" } },
  { "contraction", 0.5 },
  { "epochs", 2 },
  { "dim", 0.5 },
  { "head-hidden", 0, { "32", "none" } },
  { "activation", 0, { "relu", "tanh" } },
  { "batch", 0.5 },
  { "average", 0, { "2", "0" } },
  { "hidden", 0, { "32", "none" } },
};

struct EspSearch
{
  EspData data;
  guint max_runs, n_planned, next_change;
  gint64 deadline;
  GHashTable *tried; /* the settings of each run, as one text */
  GError *refusal;

  EspSettings *best;
  double best_score, score_to_beat; /* the second is that of the settings which this round changes */
  EspSettings *together;            /* those settings, with every change of this round that has helped */

  EspRunPool *pool;                 /* NULL once the search is over */
  GPtrArray *round;                 /* EspSettings of each run in the pool */
  const char *keys[RUNS_PER_ROUND]; /* what each of them has changed, or NULL */
  guint n_taken;
};

void
esp_trial_free (EspTrial *self)
{
  esp_settings_unref (self->chosen);
  esp_snapshot_unref (self->run);
  esp_report_unref (self->report);
  g_free (self);
}

/* Returns: (transfer full) (nullable): the new value, or NULL if the change does not apply to @settings. */
static char *
find_value (const Change *change, const EspSettings *settings, const EspDataset *trees)
{
  const EspSetting *setting = esp_catalogue_find (settings, change->key);

  if (setting == NULL || (setting->applies != NULL && !setting->applies (settings, trees)))
    return NULL;

  /* Another model is tried only in the place of one that learns in the same way. */
  if (g_str_equal (change->key, "model") && !esp_settings_is (settings, "model", change->values[0])
      && !esp_settings_is (settings, "model", change->values[1]))
    return NULL;

  const double number =
      change->factor > 0 ? change->factor * esp_settings_get_real (settings, change->key) : 0;
  char text[G_ASCII_DTOSTR_BUF_SIZE];
  if (number > 0)
    return esp_setting_check (setting,
                              setting->type == ESP_SETTING_WHOLE
                                  ? esp_numeral_fixed (ceil (number), 0).text
                                  : g_ascii_formatd (text, sizeof text, "%.2g", number),
                              NULL);
  return g_strdup (change->values[change->values[0] != NULL
                                  && esp_settings_is (settings, change->key, change->values[0])]);
}

/* Adds a run to the round, unless these settings are invalid or have been tried. */
static void
plan_run (EspSearch *self, const EspSettings *chosen, const char *changed_key)
{
  g_autoptr (EspSettings) resolved = esp_catalogue_resolve (chosen, self->data.sets[ESP_TRAIN], NULL);

  if (resolved == NULL)
    return;

  g_autofree const char **keys = esp_settings_list_keys (resolved);
  GString *text = g_string_new (NULL);
  for (const char **key = keys; *key != NULL; key++)
    g_string_append_printf (text, "%s=%s ", *key, esp_settings_get (resolved, *key));
  if (!g_hash_table_add (self->tried, g_string_free (text, FALSE)))
    return;
  self->keys[self->round->len] = changed_key;
  g_ptr_array_add (self->round, esp_settings_copy (chosen));
  self->n_planned++;
}

static void
begin_round (EspSearch *self)
{
  const EspDataset *trees = self->data.sets[ESP_TRAIN];
  g_autoptr (EspSettings) resolved = esp_catalogue_resolve (self->best, trees, NULL);

  g_clear_pointer (&self->pool, esp_run_pool_free);
  g_ptr_array_set_size (self->round, 0);
  self->n_taken = 0;
  if (self->n_planned < self->max_runs)
    plan_run (self, self->together, NULL);
  for (gsize i = 0;
       i < G_N_ELEMENTS (changes) && self->round->len < RUNS_PER_ROUND && self->n_planned < self->max_runs;
       i++)
    {
      const Change *change = &changes[self->next_change++ % G_N_ELEMENTS (changes)];
      g_autofree char *value = find_value (change, resolved, trees);
      g_autoptr (EspSettings) chosen = esp_settings_copy (self->best);

      esp_settings_set (chosen, change->key, value);
      if (value != NULL)
        plan_run (self, chosen, change->key);
    }
  esp_settings_unref (self->together);
  self->together = esp_settings_copy (self->best);
  self->score_to_beat = self->best_score;
  if (self->round->len > 0)
    self->pool = esp_run_pool_new (&self->data, self->round, ESP_POOL_PLAIN);
}

EspSearch *
esp_search_new (const EspData *data, const EspSettings *chosen, guint max_runs, GError **error)
{
  g_autoptr (EspSettings) resolved = esp_catalogue_resolve (chosen, data->sets[ESP_TRAIN], error);

  if (resolved == NULL)
    return NULL;

  EspSearch *self = g_new (EspSearch, 1);
  *self = (EspSearch){ .max_runs = CLAMP (max_runs, 1, ESP_MAX_SEARCH_RUNS),
                       .deadline = g_get_monotonic_time () + ESP_SEARCH_MINUTES * G_TIME_SPAN_MINUTE,
                       .tried = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL),
                       .best = esp_settings_copy (chosen),
                       .best_score = NAN,
                       .round = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref) };
  esp_data_copy (&self->data, data);
  if (data->sets[ESP_VALID] == NULL && esp_settings_get_real (resolved, "hold-valid") == 0)
    esp_settings_set (self->best, "hold-valid", VALIDATION_SHARE);
  self->together = esp_settings_copy (self->best);
  begin_round (self);
  return self;
}

void
esp_search_free (EspSearch *self)
{
  g_clear_pointer (&self->pool, esp_run_pool_free);
  g_ptr_array_unref (self->round);
  g_hash_table_unref (self->tried);
  g_clear_error (&self->refusal);
  esp_settings_unref (self->best);
  esp_settings_unref (self->together);
  esp_data_clear (&self->data);
  g_free (self);
}

static double
get_score (const EspRunState *state)
{
  const EspCount count = esp_problem_get_main_count (state->snapshot->problem);

  if (state->report->sets[ESP_VALID].by[ESP_BY_NETWORK] == NULL)
    return esp_tally_get_score (&state->tallies[ESP_VALID]).figures[count];
  return esp_report_get (state->report, ESP_VALID, ESP_BY_NETWORK, state->report->metric);
}

static EspTrial *
judge (EspSearch *self, guint index, const EspRunState *state)
{
  const EspSettings *chosen = g_ptr_array_index (self->round, index);
  const EspMetric metric = state->report->metric;
  const gboolean is_first = self->n_planned == self->round->len && index == 0;
  EspTrial *trial = g_new (EspTrial, 1);

  *trial = (EspTrial){ esp_settings_ref (chosen), esp_snapshot_ref (state->snapshot),
                       esp_report_ref (state->report), get_score (state) };
  trial->is_best = is_first || esp_metric_get_gain (metric, trial->score, self->best_score) > 0
                   || (isnan (self->best_score) && !isnan (trial->score));
  if (is_first)
    self->score_to_beat = trial->score;
  if (self->keys[index] != NULL && esp_metric_get_gain (metric, trial->score, self->score_to_beat) > 0)
    esp_settings_set (self->together, self->keys[index], esp_settings_get (chosen, self->keys[index]));
  if (trial->is_best)
    {
      esp_settings_unref (self->best);
      self->best = esp_settings_ref (chosen);
      self->best_score = trial->score;

      /* A perfect score cannot be beaten, so this round is the last. */
      if (trial->score == (metric == ESP_METRIC_RMSE ? 0 : 1))
        self->max_runs = self->n_planned;
    }
  return trial;
}

EspTrial *
esp_search_poll (EspSearch *self)
{
  while (self->pool != NULL)
    {
      const guint index = self->n_taken;
      const gboolean is_first = self->n_planned == self->round->len && index == 0;

      /* The first run is always finished, so that there is a result. */
      if (!is_first && g_get_monotonic_time () > self->deadline)
        {
          self->max_runs = self->n_planned;
          esp_run_pool_cancel (self->pool);
        }
      if (index == self->round->len)
        {
          begin_round (self);
          continue;
        }

      g_auto (EspRunState) state = esp_run_pool_get (self->pool, index);
      if (!state.ended)
        return NULL;
      self->n_taken++;
      esp_run_pool_drop (self->pool, index);
      if (state.report != NULL)
        return judge (self, index, &state);
      if (is_first)
        {
          self->refusal = g_steal_pointer (&state.refusal);
          self->max_runs = self->n_planned;
          esp_run_pool_cancel (self->pool);
        }
    }
  return NULL;
}

gboolean
esp_search_is_over (const EspSearch *self)
{
  return self->pool == NULL;
}

const GError *
esp_search_get_refusal (const EspSearch *self)
{
  return self->refusal;
}

double
esp_search_get_progress (EspSearch *self)
{
  if (self->pool == NULL)
    return 1;
  return (self->n_planned - self->round->len * (1 - esp_run_pool_get_progress (self->pool))) / self->max_runs;
}
