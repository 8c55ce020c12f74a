/* Tables of scores as texts, the same for the window and the terminal. A table is a GPtrArray of rows, each a
 * GPtrArray of texts. The first row has the headings, and the first column the titles of the rows. */
#pragma once

#include "compare/folds.h"

/* The scores on one set of trees, or on the folds of a cross-validation. It borrows its members. */
typedef struct
{
  const EspEvaluation *evaluations;
  guint count;                 /* above 1, a cell has a mean and a standard deviation */
  EspMetric metric;            /* the main one */
  const EspSettings *settings; /* of the network */
  const EspDataset *trees;     /* for the names of the targets */
} EspScoreTable;

EspScoreTable esp_score_table_of_folds (const EspFolds *folds);

/* A row for the network and for each baseline, with the mean over the targets. It has a column for each
 * metric that @columns has. @best: (nullable): gets a gboolean for each cell, row by row, which is TRUE for
 * the best of its column. */
GPtrArray *esp_score_table_by_predictor (const EspScoreTable *self, const EspScoreTable *columns,
                                         EspScope scope, GArray *best);

/* A row for each target and for their mean, and a column for each predictor. It shows the main metric, or for
 * a target that lacks it, the accuracy or the RMSE. The best cell is that of its row. */
GPtrArray *esp_score_table_by_target (const EspScoreTable *self, GArray *best);

/* Returns: the name of a baseline, or of the network's model. */
const char *esp_score_table_name_predictor (const EspScoreTable *self, EspPredictor predictor);
