/* Cross-validation: k networks are trained, and each tree is predicted by the one that has not seen it.
 * Immutable. */
#pragma once

#include "compare/baselines.h"
#include "compare/predictions.h"

#define ESP_USUAL_FOLDS 5

typedef struct
{
  EspShared shared;
  EspSettings *chosen;   /* the user's, without the number of folds unless they chose it */
  EspSettings *settings; /* of the first fold, with a value for each */
  char *description;     /* of the first fold's problem */
  guint n_folds;
  EspEvaluation *held_out;     /* [n_folds] */
  EspPredictions *predictions; /* for each tree of the training file */
  EspMetric metric;
  double training_score; /* that metric on the training trees, as the mean over the folds */
  double seconds;        /* of training, summed over the folds */
} EspFolds;

/* Trains a network and the baselines for each fold, on all cores. Fails if one of the runs diverges.
 * @progress: (nullable) */
EspFolds *esp_folds_run (const EspData *data, const EspSettings *chosen, guint n_folds, EspProgress *progress,
                         GError **error);

/* For a reader to fill in. */
EspFolds *esp_folds_new (guint n_folds);
EspFolds *esp_folds_ref (const EspFolds *self);
void esp_folds_unref (EspFolds *self);

/* The network's main metric over the folds. */
EspSpread esp_folds_get_score (const EspFolds *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFolds, esp_folds_unref)
