/* Moves a run to data that differs only in its validation or test file. */
#include "session/carry-over.h"

#include "project/project-parts.h"
#include "train/run.h"

gboolean
esp_carry_over_applies (const EspSnapshot *run, const EspData *data)
{
  const EspData *before = &run->problem->data;

  return (run->epoch > 0 || run->position > 0 || run->changed_by_hand)
         && before->sets[ESP_TRAIN] == data->sets[ESP_TRAIN] && before->vectors == data->vectors;
}

static void
set_to_zero (EspSettings *settings, const char *key)
{
  if (esp_settings_get (settings, key) != NULL)
    esp_settings_set (settings, key, "0");
}

void
esp_carry_over_keep_split (EspSettings *settings, const EspData *before, const EspData *after)
{
  if (before->sets[ESP_VALID] != NULL && after->sets[ESP_VALID] == NULL)
    set_to_zero (settings, "hold-valid");
  if (before->sets[ESP_TEST] != NULL && after->sets[ESP_TEST] == NULL)
    {
      set_to_zero (settings, "hold-test");
      set_to_zero (settings, "folds");
    }
}

/* TRUE if each weight means the same in both. */
static gboolean
is_same_network (const EspNet *a, const EspNet *b)
{
  g_autoptr (json_t) schema = esp_project_write_schema (&a->schema);

  return a->n_weights == b->n_weights && esp_project_check_schema (schema, &b->schema, NULL);
}

static gboolean
has_same_trees (const EspProblem *a, const EspProblem *b, EspSet set)
{
  const EspExamples *first = a->sets[set], *second = b->sets[set];

  if (first == NULL || second == NULL)
    return first == second;
  return a->data.sets[set] == b->data.sets[set] && first->count == second->count
         && memcmp (first->indices, second->indices, first->count * sizeof *first->indices) == 0;
}

static EspScore *
get_score (EspSnapshot *run, guint epoch, EspSet set)
{
  return &g_array_index (run->history, EspEpoch, epoch).scores[set];
}

/* The history of a set that has changed was measured on other trees, so it is erased. Only the latest and the
 * best epoch still have their weights, and are measured again. */
static gboolean
measure_again (EspSnapshot *run, const EspProblem *before, const EspProgress *progress)
{
  EspTally of_best[ESP_N_SETS], of_latest[ESP_N_SETS];
  g_autoptr (EspSnapshot) latest = esp_snapshot_copy (run);

  g_clear_pointer (&latest->best, esp_weights_unref);
  if (!esp_run_measure (latest, progress, of_latest)
      || (run->best != NULL && !esp_run_measure (run, progress, of_best)))
    return FALSE;

  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      const gboolean changed = set != ESP_TRAIN && !has_same_trees (before, run->problem, set);

      if (changed || before->bin_width != run->problem->bin_width)
        run->tallies[set] = of_latest[set];
      if (!changed)
        continue;
      for (guint epoch = 0; epoch < run->history->len; epoch++)
        *get_score (run, epoch, set) = esp_tally_get_score (&(EspTally){ 0 });
      *get_score (run, run->epoch, set) = esp_tally_get_score (&of_latest[set]);
      if (run->best != NULL)
        *get_score (run, run->best_epoch, set) = esp_tally_get_score (&of_best[set]);
    }
  return TRUE;
}

EspSnapshot *
esp_carry_over (const EspSnapshot *run, const EspData *data, const EspProgress *progress)
{
  g_autoptr (EspSettings) settings = esp_settings_copy (run->settings);

  esp_carry_over_keep_split (settings, &run->problem->data, data);

  g_autoptr (EspProblem) problem = esp_problem_new (data, settings, NULL);
  if (problem == NULL || !is_same_network (run->problem->net, problem->net))
    return NULL;

  g_autoptr (EspSnapshot) moved = esp_snapshot_copy (run);
  esp_problem_unref (moved->problem);
  esp_settings_unref (moved->settings);
  moved->problem = esp_problem_ref (problem);
  moved->settings = esp_settings_ref (problem->settings);
  if (moved->history->len > 0 && !measure_again (moved, run->problem, progress))
    return NULL;
  return g_steal_pointer (&moved);
}
