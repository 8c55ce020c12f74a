/* The command that trains several models or settings on one split, and prints their scores side by side. */
#include <glib/gi18n.h>
#include <stdio.h>

#include "commands/command.h"
#include "commands/score-lines.h"
#include "compare/comparison-csv.h"
#include "project/project.h"
#include "train/catalogue.h"

#define VALIDATION_SHARE "0.2"

extern const EspCommand esp_command_compare;

typedef struct
{
  char *key, *values;
  int n_seeds, n_folds, epochs;
  gboolean own_budgets, csv;
  EspReadOptions reading;
} Options;

static void
options_clear (Options *self)
{
  g_free (self->key);
  g_free (self->values);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Options, options_clear)

static GOptionContext *
new_context (Options *self)
{
  /* clang-format off */
  const GOptionEntry entries[] = {
    ESP_TEXT_OPTION ("vary", &self->key, N_("The setting in which the runs differ; the model by default"), N_("NAME")),
    ESP_TEXT_OPTION ("values", &self->values, N_("The values to compare, with spaces between"), N_("TEXT")),
    { "seeds", 0, 0, G_OPTION_ARG_INT, &self->n_seeds,
      N_("Train each from this many random starts, to see how much is luck"), "N" },
    { "folds", 0, 0, G_OPTION_ARG_INT, &self->n_folds, N_("Cross-validate each over this many folds; 0 turns this off"), "N" },
    { "epochs", 0, 0, G_OPTION_ARG_INT, &self->epochs, N_("Give every run this many epochs"), "N" },
    ESP_FLAG_OPTION ("own-budgets", &self->own_budgets, N_("Let each model take its own epochs, batch and early stopping")),
    ESP_FLAG_OPTION ("csv", &self->csv, N_("Print a row of CSV for each run")),
    { NULL },
  };
  /* clang-format on */
  GOptionContext *context = esp_command_new_context (&esp_command_compare, entries);

  esp_command_add_read_options (context, &self->reading);
  return context;
}

/* A project brings its settings and its split. From a data file, a fifth is held out for validation. */
static EspProject *
open_project (const char *path, const Options *options, GError **error)
{
  if (!g_str_equal (path, "-") && esp_project_is_at (path))
    {
      g_autoptr (EspProject) saved = esp_project_load (path, error);

      if (saved != NULL && saved->data.sets[ESP_TRAIN] == NULL)
        esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this project holds no trees"), path);
      return saved != NULL && saved->data.sets[ESP_TRAIN] != NULL ? g_steal_pointer (&saved) : NULL;
    }

  g_autoptr (EspProject) project = esp_project_new ();
  if (options->n_folds < 2)
    esp_settings_set (project->chosen, "hold-valid", VALIDATION_SHARE);
  project->data.sets[ESP_TRAIN] = esp_command_read (path, &options->reading, error);
  return project->data.sets[ESP_TRAIN] != NULL ? g_steal_pointer (&project) : NULL;
}

static EspVariants *
plan (const EspProject *project, const Options *options, GError **error)
{
  const EspDataset *trees = project->data.sets[ESP_TRAIN];
  const EspVariantsRequest request = { options->key != NULL ? options->key : "model",
                                       options->values,
                                       options->n_seeds,
                                       options->epochs,
                                       options->own_budgets,
                                       options->n_folds };
  g_autoptr (EspSettings) resolved = esp_catalogue_resolve (project->chosen, trees, error);

  if (resolved == NULL)
    return NULL;

  g_autoptr (GPtrArray) variables = esp_variants_list_variables (resolved, trees);
  if (!g_ptr_array_find (variables, esp_catalogue_find (resolved, request.key), NULL))
    esp_fail (error, ESP_ERROR_USAGE, _ ("“%s” is not a setting of this model that can vary"), request.key);
  else if (request.n_seeds > ESP_MAX_SEEDS || request.n_folds > ESP_MAX_SEEDS || options->epochs < 0)
    esp_fail (error, ESP_ERROR_USAGE,
              _ ("--seeds and --folds take a number up to %u, and --epochs takes 1 or more"), ESP_MAX_SEEDS);
  else if (request.n_folds > 1 && (request.n_seeds > 1 || project->data.sets[ESP_TEST] != NULL))
    esp_fail (error, ESP_ERROR_USAGE, _ ("--folds cannot be combined with --seeds or with a test file"));
  else
    return esp_variants_new (&request, project->chosen, trees, error);
  return NULL;
}

/* @variant: ESP_NONE for the row of a @baseline. A baseline without any score is left out. */
static void
add_row (GPtrArray *grid, const EspComparison *comparison, guint variant, EspPredictor baseline)
{
  const EspMetric metric = esp_comparison_choose_metric (comparison);
  GPtrArray *row = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (grid, row);
  g_ptr_array_add (row, g_strdup (variant != ESP_NONE ? comparison->variants->names->pdata[variant]
                                                      : esp_predictor_get_title (baseline)));
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (esp_comparison_get_problem (comparison, ESP_NONE)->sets[set] != NULL)
      g_ptr_array_add (row,
                       esp_metric_format_spread (
                           metric, variant != ESP_NONE
                                       ? esp_comparison_get_metric (comparison, variant, set, metric)
                                       : esp_comparison_get_baseline (comparison, baseline, set, metric)));
  if (variant == ESP_NONE
      && isnan (esp_comparison_get_baseline (comparison, baseline, ESP_TRAIN, metric).mean))
    g_ptr_array_remove (grid, row);
}

static void
print_table (const EspComparison *comparison)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, ESP_NONE);
  g_autoptr (GPtrArray) grid = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  GPtrArray *head = g_ptr_array_new ();
  g_autofree char *description = esp_problem_describe (problem);

  g_ptr_array_add (grid, head);
  g_ptr_array_add (head, (gpointer) esp_metric_get_title (esp_comparison_choose_metric (comparison)));
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL)
      g_ptr_array_add (head, (gpointer) esp_set_get_title (set));
  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    add_row (grid, comparison, variant, ESP_BY_NETWORK);
  for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
    add_row (grid, comparison, ESP_NONE, baseline);

  g_autofree char *text = esp_lines_align (grid);
  esp_command_tell (_ ("The first run: %s"), description);
  esp_command_print (text);
}

static gboolean
run (char **args, GError **error)
{
  g_auto (Options) options = { 0 };
  g_autoptr (GOptionContext) context = new_context (&options);
  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  g_autoptr (EspProject) project = operands != NULL ? open_project (operands[0], &options, error) : NULL;
  g_autoptr (EspVariants) variants = project != NULL ? plan (project, &options, error) : NULL;

  if (variants == NULL)
    return FALSE;

  g_autoptr (EspRunPool) pool = esp_run_pool_new (&project->data, variants->chosen, ESP_POOL_WITH_BASELINES);
  esp_run_pool_wait (pool);

  g_autoptr (EspComparison) comparison = esp_comparison_new (variants, pool);
  g_autoptr (GString) csv = g_string_new (NULL);
  for (guint variant = 0; variant < variants->n_variants; variant++)
    {
      g_autofree char *trouble = esp_comparison_describe_trouble (comparison, variant);

      if (trouble != NULL)
        esp_command_tell ("%s", trouble);
    }
  if (esp_comparison_get_problem (comparison, ESP_NONE) == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("none of the runs could begin"));
  if (options.csv)
    esp_comparison_write_runs (csv, comparison);
  else
    print_table (comparison);
  (void) fputs (csv->str, stdout);
  return TRUE;
}

const EspCommand esp_command_compare = {
  "compare", "DATA|PROJECT", N_ ("Train several models or settings, and print their scores side by side"), run
};
