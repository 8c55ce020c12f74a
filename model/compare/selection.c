/* Picks the trees of a set, and collects a network's answers for them. */
#include "compare/selection.h"

#include "base/text.h"

#define TREES_PER_PASS 64

EspSelection
esp_selection_of (const EspProblem *problem, EspSet set)
{
  const EspExamples *examples = problem->sets[set];
  const EspDataset *file = problem->data.sets[problem->data.sets[set] != NULL ? set : ESP_TRAIN];

  return examples != NULL ? (EspSelection){ file, examples->indices, examples->count }
                          : (EspSelection){ file };
}

double *
esp_selection_translate_targets (const EspSelection *self, const EspSchema *schema)
{
  const EspNames *targets = self->dataset->targets;
  double *wanted = g_new0 (double, esp_names_count (targets) + 1);

  for (guint i = 0; i < esp_names_count (targets); i++)
    {
      const char *text = esp_names_get (targets, i);

      if (schema->target->has_classes)
        wanted[i] = MIN (esp_names_find (schema->classes, text), esp_names_count (schema->classes) + i);
      else if (!esp_parse_number (text, &wanted[i]))
        wanted[i] = NAN;
    }
  return wanted;
}

EspAnswerSheet
esp_answer_sheet_begin (const EspSchema *schema)
{
  const guint n_classes = schema->target->has_classes ? esp_names_count (schema->classes) : 0;

  return (EspAnswerSheet){ { esp_answer_list_new (n_classes),
                             schema->every_node ? esp_answer_list_new (n_classes) : NULL } };
}

void
esp_answer_sheet_clear (EspAnswerSheet *self)
{
  for (EspScope scope = 0; scope < ESP_N_SCOPES; scope++)
    g_clear_pointer (&self->answers[scope], esp_answer_list_free);
}

void
esp_answer_sheet_add (EspAnswerSheet *self, EspScope scope, double wanted, double number, const float *scores)
{
  EspAnswerList *answers = self->answers[scope];

  if (answers != NULL && answers->n_classes > 0)
    esp_answer_list_add_class (answers, wanted, scores);
  else if (answers != NULL)
    esp_answer_list_add_number (answers, wanted, number);
}

gboolean
esp_ask_network (const EspNet *net, const EspWeights *weights, const EspExamples *examples,
                 EspAnsweredFunc func, gpointer data, const EspProgress *halt)
{
  const guint largest = esp_examples_get_largest (examples);
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, largest, (gsize) largest * TREES_PER_PASS);

  pass->weights = weights->values;
  for (guint done = 0; done < examples->count && !esp_progress_is_cancelled (halt);
       done += pass->plan.n_trees)
    {
      const guint mode = esp_kernels_enter ();

      esp_pass_load (pass, examples, examples->indices + done, examples->count - done);
      esp_pass_encode (pass);
      esp_objective_answer (pass);
      esp_kernels_leave (mode);
      func (pass, examples->indices + done, data);
    }
  return !esp_progress_is_cancelled (halt);
}

EspAnswer
esp_pass_get_target_answer (const EspPass *pass, guint tree, guint target)
{
  const EspSchema *schema = &pass->net->schema;
  const EspAnswer answer = esp_objective_get_answer (pass, esp_pass_get_root_answer (pass, tree));

  return schema->n_columns > 0 ? esp_target_get_column_answer (schema, target, answer) : answer;
}

double *
esp_list_wanted (const EspSchema *schema, guint target, const EspDataset *dataset)
{
  g_autoptr (EspDataset) column =
      schema->n_columns > 0
          ? esp_target_extract_column (dataset, esp_target_find_column (schema, target, dataset))
          : esp_dataset_ref (dataset);
  g_autofree double *translated =
      esp_selection_translate_targets (&(EspSelection){ column }, esp_schema_get_target (schema, target));
  double *wanted = g_new (double, column->n_trees);

  for (guint t = 0; t < column->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (column, t);
      const guint own = tree.nodes[esp_tree_root (&tree)].target;

      wanted[t] = own != ESP_NONE ? translated[own] : NAN;
    }
  return wanted;
}
