/* Runs a network over a data set, and goes on past the trees that it cannot take. */
#include "compare/predictions.h"

#include <glib/gi18n.h>

#include "train/predict.h"
#include "tree/builder.h"

EspPredictions *
esp_predictions_new (const EspDataset *trees, guint n_targets)
{
  EspPredictions *self = g_new (EspPredictions, 1);
  const gsize n_cells = (gsize) trees->n_trees * n_targets;

  *self = (EspPredictions){ .trees = esp_dataset_ref (trees),
                            .n_targets = n_targets,
                            .target_names = g_ptr_array_new_with_free_func (g_free),
                            .kinds = g_new0 (const EspTarget *, n_targets),
                            .cells = g_new (EspPredicted, n_cells),
                            .problems = g_new0 (const char *, trees->n_trees),
                            .texts = g_string_chunk_new (1 << 12) };
  for (gsize i = 0; i < n_cells; i++)
    self->cells[i] = (EspPredicted){ NULL, NAN, NAN };
  return self;
}

EspPredictions *
esp_predictions_new_for (const EspSchema *schema, const EspDataset *trees)
{
  EspPredictions *self = esp_predictions_new (trees, esp_schema_count_targets (schema));

  for (guint target = 0; target < self->n_targets; target++)
    self->kinds[target] = esp_schema_get_target (schema, target)->target;
  for (guint column = 0; column < schema->n_columns; column++)
    g_ptr_array_add (self->target_names, g_strdup (schema->columns[column].column_name));
  return self;
}

EspPredictions *
esp_predictions_ref (const EspPredictions *self)
{
  return esp_shared_acquire (self);
}

void
esp_predictions_unref (EspPredictions *self)
{
  if (!esp_shared_release (self))
    return;
  esp_dataset_unref (self->trees);
  g_ptr_array_unref (self->target_names);
  g_string_chunk_free (self->texts);
  g_free (self->kinds);
  g_free (self->cells);
  g_free (self->problems);
  g_free (self->folds);
  g_free (self->warning);
  g_free (self);
}

typedef struct
{
  EspPredictions *predictions;
  const EspExamples *examples;
  guint first;
} Filling;

static void
take_prediction (const EspPrediction *prediction, gpointer data)
{
  const Filling *self = data;
  GStringChunk *texts = self->predictions->texts;
  const guint tree = self->first + prediction->index;

  *esp_predictions_get (self->predictions, tree, 0) =
      (EspPredicted){ prediction->text != NULL ? g_string_chunk_insert (texts, prediction->text) : NULL,
                      prediction->number, prediction->error, prediction->right };
  if (!prediction->stopped)
    self->predictions->problems[tree] = _ ("the decoder did not stop, so the tree is cut off");
}

static void
take_columns (const EspPass *pass, const guint *indices, gpointer data)
{
  const Filling *self = data;
  const EspSchema *schema = &pass->net->schema;

  for (guint t = 0; t < pass->plan.n_trees; t++)
    for (guint i = 0; i < schema->n_columns; i++)
      {
        const EspSchema *column = &schema->columns[i];
        const EspAnswer answer = esp_pass_get_target_answer (pass, t, i);
        g_autofree char *text = column->target->write (column, answer);
        float wanted;

        esp_target_weigh_cell (self->examples, pass, t, i, &wanted);

        const EspJudgement judgement = column->target->judge (column, answer, wanted);
        *esp_predictions_get (self->predictions, self->first + indices[t], i) =
            (EspPredicted){ g_string_chunk_insert (self->predictions->texts, text),
                            column->target->has_scale ? answer.number : answer.probability, judgement.error,
                            judgement.right };
      }
}

gboolean
esp_predictions_fill (EspPredictions *self, const EspProblem *problem, const EspWeights *weights,
                      const EspExamples *examples, guint first, EspProgress *progress)
{
  Filling filling = { self, examples, first };

  if (problem->net->schema.n_columns > 0)
    return esp_ask_network (problem->net, weights, examples, take_columns, &filling, progress);
  return esp_predict (problem, weights, examples, FALSE, take_prediction, &filling, progress, NULL);
}

typedef struct
{
  guint first, count;
} Range;

/* Returns: (transfer full) */
static EspDataset *
copy_range (const EspDataset *trees, Range range)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  if (range.count == trees->n_trees)
    return esp_dataset_ref (trees);
  esp_builder_set_notation (builder, trees->notation);
  esp_builder_inherit_targets (builder, trees);
  for (guint i = 0; i < range.count; i++)
    {
      const EspTree tree = esp_dataset_get_tree (trees, range.first + i);

      esp_builder_add_tree (builder, &tree);
    }
  return esp_builder_finish (builder);
}

/* If the network refuses a range of trees, the range is halved until the trees at fault are isolated. */
EspPredictions *
esp_predictions_ask (const EspProblem *problem, const EspWeights *weights, const EspDataset *trees,
                     EspProgress *progress)
{
  g_autoptr (EspPredictions) self = esp_predictions_new_for (&problem->net->schema, trees);
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Range));

  g_array_append_vals (waiting, &(Range){ 0, trees->n_trees }, trees->n_trees > 0);
  while (waiting->len > 0 && !esp_progress_is_cancelled (progress))
    {
      const Range range = g_array_index (waiting, Range, waiting->len - 1);
      const guint half = range.count / 2;
      const Range halves[] = { { range.first + half, range.count - half }, { range.first, half } };
      g_autoptr (GError) refusal = NULL;
      g_autoptr (EspDataset) part = copy_range (trees, range);
      g_autoptr (EspExamples) examples = esp_problem_bind (problem, part, &refusal);

      g_array_set_size (waiting, waiting->len - 1);
      if (examples == NULL && range.count > 1)
        g_array_append_vals (waiting, halves, 2);
      else if (examples == NULL)
        self->problems[range.first] = g_string_chunk_insert_const (self->texts, refusal->message);
      else if (esp_predictions_fill (self, problem, weights, examples, range.first, progress)
               && self->warning == NULL)
        self->warning = esp_examples_describe_unknown (examples);
    }
  return !esp_progress_is_cancelled (progress) ? g_steal_pointer (&self) : NULL;
}

char *
esp_predictions_join (const EspPredictions *self, guint tree)
{
  GString *line = g_string_new (NULL);

  for (guint target = 0; target < self->n_targets; target++)
    {
      const char *text = esp_predictions_get (self, tree, target)->text;

      g_string_append_printf (line, "%s%s", target > 0 ? "\t" : "", text != NULL ? text : "");
    }
  return g_string_free (line, FALSE);
}

double
esp_predictions_measure (const EspPredictions *self, EspCount count)
{
  const gboolean of_numbers = count == ESP_COUNT_SQUARES;
  EspMean mean = { 0 };

  for (gsize i = 0; i < (gsize) self->trees->n_trees * self->n_targets; i++)
    if (!isnan (self->cells[i].error) && self->kinds[i % self->n_targets]->has_scale == of_numbers)
      {
        mean.sum += of_numbers ? pow (self->cells[i].error, 2) : self->cells[i].right;
        mean.count++;
      }
  if (mean.count == 0)
    return NAN;
  return of_numbers ? sqrt (mean.sum / mean.count) : mean.sum / mean.count;
}

static int
compare_reals (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

double
esp_predictions_get_median_error (const EspPredictions *self)
{
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (double));

  for (gsize i = 0; i < (gsize) self->trees->n_trees * self->n_targets; i++)
    if (!isnan (self->cells[i].error))
      g_array_append_vals (errors, &(double){ fabs (self->cells[i].error) }, 1);
  if (errors->len == 0)
    return NAN;
  g_array_sort (errors, compare_reals);
  return (g_array_index (errors, double, (errors->len - 1) / 2)
          + g_array_index (errors, double, errors->len / 2))
         / 2;
}
