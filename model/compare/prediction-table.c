/* Chooses the columns of a table of predictions, and writes its cells. */
#include "compare/prediction-table.h"

#include "base/text.h"
#include "datafile/csv-writer.h"
#include "notation/term.h"

static void
clear_field (gpointer field)
{
  g_free (((EspField *) field)->title);
}

static void
add_field (GArray *fields, EspFieldKind kind, const char *title, const char *suffix, guint source)
{
  g_array_append_vals (fields, &(EspField){ kind, g_strjoin (" ", title, suffix, NULL), source }, 1);
}

/* A file without columns still gets one for its trees, and one for its targets. */
static void
add_own_fields (GArray *fields, const EspDataset *trees)
{
  static const struct
  {
    EspFieldKind kind;
    const char *title;
  } uses[ESP_N_USES] = { [ESP_USE_OTHER] = { ESP_FIELD_OWN, "column" },
                         [ESP_USE_TREE] = { ESP_FIELD_TREE, "tree" },
                         [ESP_USE_TARGET] = { ESP_FIELD_TARGET, "target" },
                         [ESP_USE_NAME] = { ESP_FIELD_NAME, "name" } };
  guint n_untitled[ESP_N_USES] = { 0 };

  for (guint column = 0; column < esp_records_count_columns (trees->records); column++)
    {
      const EspHeading heading = esp_records_get_column (trees->records, column);

      if (*heading.title != '\0')
        add_field (fields, uses[heading.use].kind, heading.title, NULL, column);
      else
        add_field (fields, uses[heading.use].kind, uses[heading.use].title,
                   n_untitled[heading.use]++ > 0 || heading.use == ESP_USE_OTHER
                       ? esp_numeral_fixed (column + 1, 0).text
                       : NULL,
                   column);
    }
  if (esp_records_find_use (trees->records, ESP_USE_TREE) == ESP_NONE)
    add_field (fields, ESP_FIELD_TREE, "tree", NULL, ESP_NONE);
  if (esp_records_find_use (trees->records, ESP_USE_TARGET) == ESP_NONE
      && esp_names_count (trees->targets) > 0)
    add_field (fields, ESP_FIELD_TARGET, "target", NULL, ESP_NONE);
}

static void
add_answer_fields (GArray *fields, const EspPredictions *predictions)
{
  if (predictions->folds != NULL)
    add_field (fields, ESP_FIELD_FOLD, "fold", NULL, 0);
  for (guint target = 0; target < predictions->n_targets; target++)
    {
      const char *name =
          target < predictions->target_names->len ? predictions->target_names->pdata[target] : NULL;

      add_field (fields, ESP_FIELD_PREDICTION, "prediction", name, target);
      if (predictions->kinds[target]->has_classes)
        add_field (fields, ESP_FIELD_PROBABILITY, "probability", name, target);
      if (predictions->folds != NULL)
        add_field (fields, ESP_FIELD_ERROR, "error", name, target);
    }
  if (predictions->folds == NULL)
    add_field (fields, ESP_FIELD_PROBLEM, "problem", NULL, 0);
}

EspPredictionTable *
esp_prediction_table_new (const EspPredictions *predictions, EspReadReport *report)
{
  EspPredictionTable *self = g_new (EspPredictionTable, 1);
  const guint n_trees = predictions->trees->n_trees, n_bad = report != NULL ? report->bad_rows->len : 0;

  *self = (EspPredictionTable){ esp_predictions_ref (predictions), report,
                                g_array_new (FALSE, FALSE, sizeof (EspField)),
                                g_array_new (FALSE, FALSE, sizeof (guint)), n_bad };
  g_array_set_clear_func (self->fields, clear_field);
  add_own_fields (self->fields, predictions->trees);
  add_answer_fields (self->fields, predictions);
  for (guint tree = 0, bad = 0; tree < n_trees || bad < n_bad;)
    if (bad < n_bad && (tree == n_trees || g_array_index (report->bad_rows, EspBadRow, bad).n_before <= tree))
      g_array_append_vals (self->rows, &(guint){ n_trees + bad++ }, 1);
    else
      {
        self->n_failed += esp_predictions_get (predictions, tree, 0)->text == NULL;
        g_array_append_vals (self->rows, &(guint){ tree++ }, 1);
      }
  return self;
}

void
esp_read_options_follow (EspReadOptions *options, const EspProblem *problem)
{
  const EspDataset *trained_on = problem->data.sets[ESP_TRAIN];

  options->like = trained_on;
  if (options->window == 0 && trained_on->times.is_series)
    options->window = trained_on->max_height;
}

EspPredictionTable *
esp_prediction_table_read (const EspProblem *problem, const EspWeights *weights, const char *path,
                           EspReadOptions options, EspProgress *progress, GError **error)
{
  g_autoptr (EspReadReport) report = esp_read_report_new ();

  options.target_optional = options.skip_bad_rows = TRUE;
  esp_read_options_follow (&options, problem);

  g_autoptr (EspDataset) trees = esp_read_file (path, &options, report, progress, error);
  if (trees == NULL)
    return NULL;

  g_autoptr (EspPredictions) predictions = esp_predictions_ask (problem, weights, trees, progress);
  if (!esp_progress_report (progress, 1, error))
    return NULL;
  return esp_prediction_table_new (predictions, g_steal_pointer (&report));
}

void
esp_prediction_table_free (EspPredictionTable *self)
{
  esp_predictions_unref (self->predictions);
  g_clear_pointer (&self->report, esp_read_report_free);
  g_array_unref (self->fields);
  g_array_unref (self->rows);
  g_free (self);
}

guint
esp_prediction_table_get_tree (const EspPredictionTable *self, guint row)
{
  const guint number = g_array_index (self->rows, guint, row);

  return number < self->predictions->trees->n_trees ? number : ESP_NONE;
}

static const char *
get_bad_cell (const EspBadRow *row, const EspField *field)
{
  if (field->kind == ESP_FIELD_PROBLEM)
    return row->cause;
  if (field->kind <= ESP_FIELD_TARGET && row->cells != NULL && field->source < row->cells->len)
    return g_ptr_array_index (row->cells, field->source);
  return field->kind == ESP_FIELD_TREE ? row->text : NULL;
}

/* Returns: (transfer full) (nullable) */
static char *
copy_own_cell (const EspTree *tree, const EspField *field)
{
  const char *cell = field->source != ESP_NONE ? esp_tree_get_cell (tree, field->source) : "";

  if (*cell == '\0' && field->kind == ESP_FIELD_TREE)
    return esp_tree_get_written (tree) != NULL ? g_strdup (esp_tree_get_written (tree))
                                               : esp_term_to_string (tree);
  return g_strdup (field->source == ESP_NONE ? esp_tree_get_target (tree, esp_tree_root (tree)) : cell);
}

static char *
write_number (double number)
{
  return isnan (number) ? NULL : g_strdup (esp_numeral_float ((float) number).text);
}

/* Returns: (transfer full) (nullable) */
static char *
copy_cell (const EspPredictions *predictions, guint index, const EspField *field)
{
  const EspTree tree = esp_dataset_get_tree (predictions->trees, index);

  switch (field->kind)
    {
    case ESP_FIELD_FOLD:
      return predictions->folds[index] > 0 ? write_number (predictions->folds[index]) : NULL;
    case ESP_FIELD_PREDICTION:
      return g_strdup (esp_predictions_get (predictions, index, field->source)->text);
    case ESP_FIELD_PROBABILITY:
      return write_number (esp_predictions_get (predictions, index, field->source)->number);
    case ESP_FIELD_ERROR:
      return write_number (esp_predictions_get (predictions, index, field->source)->error);
    case ESP_FIELD_PROBLEM:
      return g_strdup (predictions->problems[index]);
    default:
      return copy_own_cell (&tree, field);
    }
}

char *
esp_prediction_table_get_cell (const EspPredictionTable *self, guint row, const EspField *field)
{
  const guint number = g_array_index (self->rows, guint, row), n_trees = self->predictions->trees->n_trees;
  char *text = number < n_trees
                   ? copy_cell (self->predictions, number, field)
                   : g_strdup (get_bad_cell (
                       &g_array_index (self->report->bad_rows, EspBadRow, number - n_trees), field));

  return text != NULL ? text : g_strdup ("");
}

void
esp_prediction_table_write (const EspPredictionTable *self, GString *out)
{
  const EspField *first = (const EspField *) self->fields->data, *end = first + self->fields->len;
  EspCsv csv = { out, ',' };

  for (const EspField *field = first; field < end; field++)
    esp_csv_add_text (&csv, field->title);
  esp_csv_end_row (&csv);
  for (guint row = 0; row < self->rows->len; row++)
    {
      for (const EspField *field = first; field < end; field++)
        {
          g_autofree char *cell = esp_prediction_table_get_cell (self, row, field);

          esp_csv_add_text (&csv, cell);
        }
      esp_csv_end_row (&csv);
    }
}
