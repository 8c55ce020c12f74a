#include "train/results.h"

#include <math.h>

#include "datafile/csv-writer.h"
#include "train/predict.h"

typedef struct
{
  EspCsv csv;
  const EspProblem *problem;
  EspSet set;
} Sheet;

static void
add_texts (EspCsv *csv, const char *const *texts)
{
  for (; *texts != NULL; texts++)
    esp_csv_add_text (csv, *texts);
}

/* The tree as the user has it, not as it was reshaped for the network. */
static void
begin_row (Sheet *self, guint index)
{
  const EspData *data = &self->problem->data;
  const EspDataset *dataset = data->sets[self->set] != NULL ? data->sets[self->set] : data->sets[ESP_TRAIN];
  const EspTree tree = esp_dataset_get_tree (dataset, index);

  esp_csv_add_text (&self->csv, esp_set_names[self->set]);
  esp_csv_add_number (&self->csv, index + 1);
  esp_csv_add_tree (&self->csv, &tree);
  esp_csv_add_target (&self->csv, esp_tree_get_target (&tree, esp_tree_root (&tree)), dataset->tree_targets);
}

static void
add_prediction (const EspPrediction *prediction, gpointer data)
{
  Sheet *self = data;
  const EspTarget *target = self->problem->net->schema.target;

  begin_row (self, prediction->index);
  esp_csv_add_target (&self->csv, prediction->text, !esp_target_is_direct (target));
  esp_csv_add_float (&self->csv, (float) prediction->error);
  if (target->has_classes)
    esp_csv_add_float (&self->csv, (float) prediction->number);
  esp_csv_end_row (&self->csv);
}

static void
add_code (const EspPrediction *prediction, gpointer data)
{
  Sheet *self = data;

  begin_row (self, prediction->index);
  for (gsize i = 0; i < prediction->width; i++)
    esp_csv_add_float (&self->csv, prediction->code[i]);
  esp_csv_end_row (&self->csv);
}

static gboolean
add_rows (Sheet *self, const EspSnapshot *run, EspPredictionFunc func, EspProgress *progress, GError **error)
{
  esp_csv_end_row (&self->csv);
  for (self->set = 0; self->set < ESP_N_SETS; self->set++)
    if (run->problem->sets[self->set] != NULL
        && !esp_predict (run->problem, esp_snapshot_get_final_weights (run), run->problem->sets[self->set],
                         func == add_code, func, self, progress, error))
      return FALSE;
  return TRUE;
}

gboolean
esp_results_write_predictions (GString *out, const EspSnapshot *run, EspProgress *progress, GError **error)
{
  Sheet sheet = { { out, ',' }, run->problem };
  const char *last = run->problem->net->schema.target->has_classes ? "probability" : NULL;

  add_texts (&sheet.csv,
             (const char *const[]){ "set", "index", "tree", "target", "prediction", "error", last, NULL });
  return add_rows (&sheet, run, add_prediction, progress, error);
}

gboolean
esp_results_write_codes (GString *out, const EspSnapshot *run, EspProgress *progress, GError **error)
{
  Sheet sheet = { { out, ',' }, run->problem };
  gsize width = 0;

  for (guint set = 0; set < ESP_N_SETS; set++)
    if (run->problem->sets[set] != NULL)
      width = MAX (width,
                   esp_net_get_dim (run->problem->net, run->problem->sets[set]->input.dataset->max_height));
  add_texts (&sheet.csv, (const char *const[]){ "set", "index", "tree", "target", NULL });
  for (gsize i = 0; i < width; i++)
    g_string_append_printf (out, ",code_%zu", i + 1);
  return add_rows (&sheet, run, add_code, progress, error);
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
