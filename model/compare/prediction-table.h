/* Predictions as a table: the file's own columns, then the answers. A row that could not be read keeps its
 * place, and gives the cause. Immutable. */
#pragma once

#include "compare/predictions.h"
#include "datafile/reader.h"
#include "train/snapshot.h"

typedef enum
{
  ESP_FIELD_OWN, /* a column of the file that is none of the next three */
  ESP_FIELD_NAME,
  ESP_FIELD_TREE,
  ESP_FIELD_TARGET,
  ESP_FIELD_FOLD,
  ESP_FIELD_PREDICTION,
  ESP_FIELD_PROBABILITY,
  ESP_FIELD_ERROR,
  ESP_FIELD_PROBLEM,
} EspFieldKind;

typedef struct
{
  EspFieldKind kind;
  char *title;
  guint source; /* the file's column, or ESP_NONE; for an answer, the target */
} EspField;

typedef struct
{
  EspPredictions *predictions;
  EspReadReport *report; /* (nullable) */
  GArray *fields;        /* EspField */
  GArray *rows;          /* guint: a tree; or the number of trees plus the number of a bad row */
  guint n_failed;        /* rows without an answer */
} EspPredictionTable;

/* Takes over @report, which is (nullable). A cross-validation's table has the columns fold and error, and any
 * other has the column problem. */
EspPredictionTable *esp_prediction_table_new (const EspPredictions *predictions, EspReadReport *report);

/* Reads any data file, and predicts each of its rows with @weights. @progress: (nullable) */
EspPredictionTable *esp_prediction_table_read (const EspProblem *problem, const EspWeights *weights,
                                               const char *path, EspReadOptions options,
                                               EspProgress *progress, GError **error);
void esp_prediction_table_free (EspPredictionTable *self);

/* Returns: the tree in @row, or ESP_NONE if that row could not be read. */
guint esp_prediction_table_get_tree (const EspPredictionTable *self, guint row);

/* Returns: (transfer full): a cell with all its digits. */
char *esp_prediction_table_get_cell (const EspPredictionTable *self, guint row, const EspField *field);

/* Appends it as CSV. */
void esp_prediction_table_write (const EspPredictionTable *self, GString *out);

/* Completes the options for reading more trees like those that @problem was trained on. */
void esp_read_options_follow (EspReadOptions *options, const EspProblem *problem);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPredictionTable, esp_prediction_table_free)
