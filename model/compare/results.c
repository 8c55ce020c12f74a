/* Writes a run's predictions, codes and curves. A tree's name and its other columns come last in a row. */
#include "compare/results.h"

#include <math.h>

#include "compare/predictions.h"
#include "datafile/csv-writer.h"
#include "train/predict.h"

typedef struct
{
  EspCsv csv;
  const EspProblem *problem;
  EspSet set;
  gsize width; /* of the widest code */
} Sheet;

static void
add_texts (EspCsv *csv, const char *const *texts)
{
  for (; *texts != NULL; texts++)
    esp_csv_add_text (csv, *texts);
}

static const EspDataset *
get_file (const Sheet *self)
{
  return esp_selection_of (self->problem, self->set).dataset;
}

/* The columns of the training file that hold neither trees nor targets. */
static gboolean
is_kept (const Sheet *self, guint column, EspHeading *heading)
{
  *heading = esp_records_get_column (self->problem->data.sets[ESP_TRAIN]->records, column);
  return heading->use == ESP_USE_NAME || heading->use == ESP_USE_OTHER;
}

static guint
count_columns (const Sheet *self)
{
  return esp_records_count_columns (self->problem->data.sets[ESP_TRAIN]->records);
}

static void
end_header (Sheet *self)
{
  EspHeading heading;

  for (guint column = 0; column < count_columns (self); column++)
    if (is_kept (self, column, &heading))
      esp_csv_add_text (&self->csv,
                        *heading.title == '\0' && heading.use == ESP_USE_NAME ? "name" : heading.title);
  esp_csv_end_row (&self->csv);
}

/* Another file may have its columns in another order. */
static const char *
find_cell (const EspTree *tree, EspHeading wanted, guint likely)
{
  const EspRecords *records = tree->dataset->records;

  if (wanted.use == ESP_USE_NAME)
    return esp_tree_get_name (tree) != NULL ? esp_tree_get_name (tree) : "";
  for (guint i = 0; i < esp_records_count_columns (records); i++)
    {
      const guint column = (likely + i) % esp_records_count_columns (records);

      if (g_str_equal (esp_records_get_column (records, column).title, wanted.title))
        return esp_tree_get_cell (tree, column);
    }
  return "";
}

/* @n_empty: how many cells the row lacks before the kept columns. */
static void
end_row (Sheet *self, guint index, gsize n_empty)
{
  const EspTree tree = esp_dataset_get_tree (get_file (self), index);
  EspHeading heading;

  for (guint column = 0; column < count_columns (self); column++)
    {
      if (!is_kept (self, column, &heading))
        continue;
      for (; n_empty > 0; n_empty--)
        esp_csv_add_text (&self->csv, "");
      esp_csv_add_text (&self->csv, find_cell (&tree, heading, column));
    }
  esp_csv_end_row (&self->csv);
}

/* The tree as the user has it, not as it was reshaped for the network. */
static void
begin_row (Sheet *self, guint index)
{
  const EspDataset *dataset = get_file (self);
  const EspTree tree = esp_dataset_get_tree (dataset, index);

  esp_csv_add_text (&self->csv, esp_set_names[self->set]);
  esp_csv_add_number (&self->csv, index + 1);
  esp_csv_add_tree (&self->csv, &tree);

  const EspSchema *schema = &self->problem->net->schema;
  const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));
  if (schema->n_columns == 0)
    esp_csv_add_target (&self->csv, target, dataset->tree_targets);
  for (guint i = 0; i < schema->n_columns; i++)
    {
      g_autofree char *cell = esp_target_get_cell (target, esp_target_find_column (schema, i, dataset));

      esp_csv_add_target (&self->csv, cell, FALSE);
    }
}

static void
add_title (Sheet *self, const char *title, guint target)
{
  const EspSchema *schema = &self->problem->net->schema;
  g_autofree char *text =
      g_strjoin (" ", title, schema->n_columns > 0 ? schema->columns[target].column_name : NULL, NULL);

  esp_csv_add_text (&self->csv, text);
}

static void
begin_header (Sheet *self)
{
  add_texts (&self->csv, (const char *const[]){ "set", "index", "tree", NULL });
  for (guint target = 0; target < esp_schema_count_targets (&self->problem->net->schema); target++)
    add_title (self, "target", target);
}

static void
add_prediction (Sheet *self, const EspPredictions *predictions, guint index)
{
  begin_row (self, index);
  for (guint target = 0; target < predictions->n_targets; target++)
    {
      const EspPredicted *answer = esp_predictions_get (predictions, index, target);

      esp_csv_add_target (&self->csv, answer->text, !esp_target_is_direct (predictions->kinds[target]));
      esp_csv_add_float (&self->csv, (float) answer->error);
      if (predictions->kinds[target]->has_classes)
        esp_csv_add_float (&self->csv, (float) answer->number);
    }
  end_row (self, index, 0);
}

gboolean
esp_results_write_predictions (GString *out, const EspSnapshot *run, EspProgress *progress, GError **error)
{
  const EspSchema *schema = &run->problem->net->schema;
  Sheet sheet = { { out, ',' }, run->problem };

  begin_header (&sheet);
  for (guint target = 0; target < esp_schema_count_targets (schema); target++)
    {
      add_title (&sheet, "prediction", target);
      add_title (&sheet, "error", target);
      if (esp_schema_get_target (schema, target)->target->has_classes)
        add_title (&sheet, "probability", target);
    }
  end_header (&sheet);
  for (; sheet.set < ESP_N_SETS; sheet.set++)
    {
      const EspExamples *examples = run->problem->sets[sheet.set];
      g_autoptr (EspPredictions) predictions =
          examples != NULL ? esp_predictions_new_for (schema, get_file (&sheet)) : NULL;

      if (examples != NULL)
        esp_predictions_fill (predictions, run->problem, esp_snapshot_get_final_weights (run), examples, 0,
                              progress);
      for (guint i = 0; examples != NULL && i < examples->count; i++)
        add_prediction (&sheet, predictions, examples->indices[i]);
    }
  return esp_progress_report (progress, 1, error);
}

static void
add_code (const EspPrediction *prediction, gpointer data)
{
  Sheet *self = data;

  begin_row (self, prediction->index);
  for (gsize i = 0; i < prediction->width; i++)
    esp_csv_add_float (&self->csv, prediction->code[i]);
  end_row (self, prediction->index, self->width - prediction->width);
}

gboolean
esp_results_write_codes (GString *out, const EspSnapshot *run, EspProgress *progress, GError **error)
{
  const EspProblem *problem = run->problem;
  Sheet sheet = { { out, ',' }, problem };

  for (guint set = 0; set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL)
      sheet.width =
          MAX (sheet.width, esp_net_get_dim (problem->net, problem->sets[set]->input.dataset->max_height));
  begin_header (&sheet);
  for (gsize i = 0; i < sheet.width; i++)
    g_string_append_printf (out, ",code_%zu", i + 1);
  end_header (&sheet);
  for (; sheet.set < ESP_N_SETS; sheet.set++)
    if (problem->sets[sheet.set] != NULL
        && !esp_predict (problem, esp_snapshot_get_final_weights (run), problem->sets[sheet.set], TRUE,
                         add_code, &sheet, progress, error))
      return FALSE;
  return TRUE;
}

/* Figure 0 is the loss. */
static double
get_figure (const EspSnapshot *run, guint epoch, guint set, guint figure)
{
  const EspScore *score = &esp_snapshot_get_epoch (run, epoch)->scores[set];

  return figure == 0 ? score->loss : score->figures[figure - 1];
}

void
esp_results_write_curves (GString *out, const EspSnapshot *run)
{
  EspCsv csv = { out, ',' };
  gboolean applies[ESP_N_SETS][1 + ESP_N_COUNTS] = { { FALSE } };

  esp_csv_add_text (&csv, "epoch");
  for (guint set = 0; set < ESP_N_SETS; set++)
    for (guint figure = 0; figure <= ESP_N_COUNTS; figure++)
      {
        for (guint epoch = 0; epoch < run->history->len; epoch++)
          applies[set][figure] |= !isnan (get_figure (run, epoch, set, figure));
        if (applies[set][figure])
          g_string_append_printf (out, ",%s_%s", esp_set_names[set],
                                  figure == 0 ? "loss" : esp_count_names[figure - 1]);
      }
  esp_csv_end_row (&csv);

  for (guint epoch = 0; epoch < run->history->len; epoch++)
    {
      esp_csv_add_number (&csv, epoch);
      for (guint set = 0; set < ESP_N_SETS; set++)
        for (guint figure = 0; figure <= ESP_N_COUNTS; figure++)
          if (applies[set][figure])
            esp_csv_add_number (&csv, get_figure (run, epoch, set, figure));
      esp_csv_end_row (&csv);
    }
}

const char *const esp_results_names[] = { "predictions", "codes", "curves", NULL };

gboolean
esp_results_write (GString *out, EspResults which, const EspSnapshot *run, EspProgress *progress,
                   GError **error)
{
  if (which == ESP_RESULTS_PREDICTIONS)
    return esp_results_write_predictions (out, run, progress, error);
  if (which == ESP_RESULTS_CODES)
    return esp_results_write_codes (out, run, progress, error);
  esp_results_write_curves (out, run);
  return TRUE;
}
