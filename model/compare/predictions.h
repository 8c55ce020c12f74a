/* A network's answers for all trees of a data set. Immutable once it is shared. */
#pragma once

#include "compare/selection.h"

/* The answer for one tree and one target. The members are those of an EspPrediction. */
typedef struct
{
  const char *text; /* NULL if there is no answer */
  double number, error;
  gboolean right;
} EspPredicted;

typedef struct
{
  EspShared shared;
  EspDataset *trees;
  guint n_targets;
  GPtrArray *target_names; /* empty with only one target */
  const EspTarget **kinds; /* [n_targets] */
  EspPredicted *cells;     /* [trees, n_targets] */
  const char **problems;   /* [trees]: NULL, or why the tree has no answer, or only a part of one */
  guint *folds;            /* (nullable) [trees]: in a cross-validation, each tree's fold, from 1 */
  GStringChunk *texts;
  char *warning; /* (nullable): what the network has not seen in training */
} EspPredictions;

/* Both are without any answers. The first also lacks the targets' names and kinds. */
EspPredictions *esp_predictions_new (const EspDataset *trees, guint n_targets);
EspPredictions *esp_predictions_new_for (const EspSchema *schema, const EspDataset *trees);

/* Adds the answers for @examples, whose tree 0 is tree @first of @self. Returns: FALSE if it was cancelled.
 */
gboolean esp_predictions_fill (EspPredictions *self, const EspProblem *problem, const EspWeights *weights,
                               const EspExamples *examples, guint first, EspProgress *progress);

/* Answers for each of the @trees that the network can take, and notes the problem of each other one.
 * Returns: (nullable): NULL if it was cancelled. */
EspPredictions *esp_predictions_ask (const EspProblem *problem, const EspWeights *weights,
                                     const EspDataset *trees, EspProgress *progress);

EspPredictions *esp_predictions_ref (const EspPredictions *self);
void esp_predictions_unref (EspPredictions *self);

static inline EspPredicted *
esp_predictions_get (const EspPredictions *self, guint tree, guint target)
{
  return &self->cells[(gsize) tree * self->n_targets + target];
}

/* Returns: (transfer full): the answers for @tree with tabs between them, as the command predict prints them.
 */
char *esp_predictions_join (const EspPredictions *self, guint tree);

/* Over all answers that have a target: the share of right ones or the RMSE, as @count says; and the median of
 * the absolute errors. */
double esp_predictions_measure (const EspPredictions *self, EspCount count);
double esp_predictions_get_median_error (const EspPredictions *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPredictions, esp_predictions_unref)
