/* The command that measures a trained project on some data, beside the baselines. */
#include <glib/gi18n.h>

#include "commands/apply.h"
#include "commands/score-lines.h"
#include "compare/prediction-table.h"
#include "compare/verdict.h"

extern const EspCommand esp_command_evaluate;

/* A table may have several columns that look like targets. Those with the project's names are meant. */
static EspDataset *
read_with_targets (const char *path, const EspReadOptions *given, const EspProblem *problem, GError **error)
{
  const EspDataset *trained_on = problem->data.sets[ESP_TRAIN];
  g_autoptr (GString) names = g_string_new (NULL);
  EspReadOptions options = *given;

  esp_read_options_follow (&options, problem);
  options.target_optional = !problem->net->schema.target->has_head;
  for (guint i = 0; i < esp_dataset_count_target_columns (trained_on); i++)
    g_string_append_printf (names, "%s%s", i > 0 ? "," : "", esp_dataset_get_target_column (trained_on, i));

  /* Standard input cannot be read twice, so there the names count only if several are needed. */
  if (options.target_column == NULL && names->len > 0
      && (!g_str_equal (path, "-") || problem->net->schema.n_columns > 0))
    {
      options.target_column = names->str;

      EspDataset *named = esp_command_read (path, &options, g_str_equal (path, "-") ? error : NULL);
      if (named != NULL || g_str_equal (path, "-"))
        return named;
      options.target_column = NULL;
    }
  return esp_command_read (path, &options, error);
}

static gboolean
evaluate (EspEvaluation *evaluation, const EspSnapshot *run, const EspDataset *trees, const char *path,
          GError **error)
{
  const EspProblem *problem = run->problem;
  g_autoptr (EspExamples) examples = esp_problem_bind (problem, trees, error);

  if (examples == NULL)
    {
      g_prefix_error (error, "%s: ", path);
      return FALSE;
    }

  g_autofree char *unknown = esp_examples_describe_unknown (examples);
  if (unknown != NULL)
    esp_command_tell ("%s: %s", path, unknown);
  evaluation->by[ESP_BY_NETWORK] =
      esp_assess_network (problem, esp_snapshot_get_final_weights (run), examples, NULL);
  if (evaluation->by[ESP_BY_NETWORK]->count == 0)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("%s: none of these trees has a target like those that the network was trained on"),
                     path);
  return esp_baselines_assess (problem, &(EspSelection){ trees, NULL, trees->n_trees }, evaluation, 1, NULL);
}

static gboolean
run (char **args, GError **error)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = { ESP_FLAG_OPTION ("json", &json, N_ ("Print one JSON object")), { NULL } };
  EspReadOptions options = { 0 };
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_evaluate, entries);
  g_auto (EspEvaluation) evaluation = { 0 };

  esp_command_add_read_options (context, &options);

  g_auto (GStrv) operands = esp_command_parse (context, args, 2, error);
  g_autoptr (EspSnapshot) trained = operands != NULL ? esp_apply_load_run (operands[0], error) : NULL;
  g_autoptr (EspDataset) trees =
      trained != NULL ? read_with_targets (operands[1], &options, trained->problem, error) : NULL;
  if (trees == NULL || !evaluate (&evaluation, trained, trees, operands[1], error))
    return FALSE;

  const EspScoreTable table = { &evaluation, 1, esp_problem_choose_metric (trained->problem),
                                trained->settings, trained->problem->data.sets[ESP_TRAIN] };
  g_autofree char *text = json ? esp_score_lines_write_json (&table) : esp_score_lines_write (&table);
  g_auto (EspRunVerdict) verdict =
      esp_verdict_on_evaluations (&evaluation, 1, table.metric, trained->settings);
  esp_command_print (text);
  if (verdict.finding != NULL)
    esp_command_tell ("%s", verdict.finding);
  return TRUE;
}

const EspCommand esp_command_evaluate = {
  "evaluate", "PROJECT DATA", N_ ("Measure the network on trees with targets, beside three baselines"), run
};
