/* Runs a cross-validation or a search, and prints its results and progress. */
#include "commands/studies.h"

#include <glib/gi18n.h>
#include <stdio.h>

#include "base/text.h"
#include "commands/command.h"
#include "commands/score-lines.h"
#include "compare/prediction-table.h"
#include "compare/search.h"
#include "compare/verdict.h"
#include "project/run-list.h"

#define POLL_MICROSECONDS (G_USEC_PER_SEC / 50)

static void
print_predictions (const EspPredictions *predictions, gboolean csv)
{
  g_autoptr (EspPredictionTable) table = csv ? esp_prediction_table_new (predictions, NULL) : NULL;
  g_autoptr (GString) text = g_string_new (NULL);

  if (csv)
    esp_prediction_table_write (table, text);
  for (guint tree = 0; !csv && tree < predictions->trees->n_trees; tree++)
    {
      g_autofree char *line = esp_predictions_join (predictions, tree);

      g_string_append_printf (text, "%s\n", line);
    }
  (void) fputs (text->str, stdout);
}

static void
tell_pooled_figure (const EspFolds *folds)
{
  const EspCount count = folds->metric == ESP_METRIC_RMSE        ? ESP_COUNT_SQUARES
                         : folds->metric == ESP_METRIC_RECOVERED ? ESP_COUNT_RECOVERED
                                                                 : ESP_COUNT_RIGHT;
  g_autofree char *figure = esp_count_format (count, esp_predictions_measure (folds->predictions, count));

  esp_command_tell (_ ("Over all folds: %s %s"), esp_count_get_title (count), figure);
  if (count == ESP_COUNT_SQUARES)
    esp_command_tell (_ ("Median absolute error: %s"),
                      esp_numeral_rounded (esp_predictions_get_median_error (folds->predictions), 3).text);
}

gboolean
esp_study_folds (const EspProject *project, gboolean csv, GError **error)
{
  g_autoptr (EspFolds) folds = esp_folds_run (&project->data, project->chosen,
                                              esp_settings_get_whole (project->chosen, "folds"), NULL, error);

  if (folds == NULL)
    return FALSE;

  const EspScoreTable table = esp_score_table_of_folds (folds);
  g_autofree char *scores = esp_score_lines_write (&table);
  g_auto (EspRunVerdict) verdict = esp_verdict_on_folds (folds);

  print_predictions (folds->predictions, csv);
  esp_command_tell ("%s", folds->description);
  esp_command_tell (_ ("Mean ± standard deviation over %u folds."), folds->n_folds);
  esp_command_tell ("%s", scores);
  if (verdict.finding != NULL)
    esp_command_tell ("%s", verdict.finding);
  tell_pooled_figure (folds);
  return TRUE;
}

static void
tell_trial (const EspTrial *trial, guint number)
{
  g_autofree const char **keys = esp_settings_list_keys (trial->chosen);
  g_autofree char *score = esp_metric_format (trial->report->metric, trial->score);
  g_autoptr (GString) options = g_string_new (NULL);

  for (const char **key = keys; *key != NULL; key++)
    g_string_append_printf (options, " --%s %s", *key, esp_settings_get (trial->chosen, *key));
  esp_command_tell (_ ("Run %u: %s %s on validation, with%s"), number,
                    esp_metric_get_title (trial->report->metric), score, options->str);
}

gboolean
esp_study_search (EspProject *project, guint max_runs, const EspProgress *halt, GError **error)
{
  g_autoptr (EspSearch) search = esp_search_new (&project->data, project->chosen, max_runs, error);
  g_autoptr (EspTrial) best = NULL;
  guint best_number = 0;

  if (search == NULL)
    return FALSE;
  while (!esp_search_is_over (search) && !esp_progress_is_cancelled (halt))
    {
      g_autoptr (EspTrial) trial = esp_search_poll (search);

      if (trial == NULL)
        {
          g_usleep (POLL_MICROSECONDS);
          continue;
        }

      const guint number =
          esp_project_add_run (project, trial->run, trial->chosen, trial->report, _ ("Search"));
      tell_trial (trial, number);
      if (trial->is_best)
        {
          g_clear_pointer (&best, esp_trial_free);
          best = g_steal_pointer (&trial);
          best_number = number;
        }
    }
  if (best == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, "%s",
                     esp_search_get_refusal (search) != NULL
                         ? esp_search_get_refusal (search)->message
                         : _ ("the search was stopped before a run had ended"));

  g_clear_pointer (&project->snapshot, esp_snapshot_unref);
  esp_settings_unref (project->chosen);
  project->snapshot = esp_snapshot_ref (best->run);
  project->chosen = esp_settings_copy (best->chosen);
  project->open[ESP_ENTRY_RUN] = best_number;
  esp_project_update_entry (project, ESP_ENTRY_RUN, best->report);
  esp_command_tell (_ ("The project predicts with run %u, the best on validation."), best_number);
  return TRUE;
}
