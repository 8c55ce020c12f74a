/* Training for the benches: one network, its answers, and many networks side by side. */
#pragma once

#include "lab/bench.h"

typedef struct
{
  const EspDataset *trees;
  EspProgress *progress; /* (nullable): for cancelling */
  double from, to;       /* if they differ, training moves the progress from one to the other */
  EspCount count;
  double goal; /* if above 0, training ends once the score @count reaches it on the training trees */

  /* (nullable): the outcome keeps the weights, and takes them from an earlier one in place of training. */
  const EspBenchInput *memory;
} EspTraining;

/* @format makes the settings, as in "model=lraam dim=4". Returns: (transfer full): the last state. */
EspSnapshot *esp_trial_train (const EspTraining *training, GError **error, const char *format, ...)
    G_GNUC_PRINTF (3, 4);

/* The training figure of the last epoch. */
double esp_trial_get_figure (const EspSnapshot *state, EspCount count);

/* A network's answers, in the order of the trees; see EspPrediction. */
typedef struct
{
  guint count;
  gsize width;
  float *codes; /* [count, width] */
  GPtrArray *texts;
  double *numbers, *errors;
} EspAnswers;

/* For a network whose codes have one size. */
EspAnswers *esp_trial_ask (const EspSnapshot *network, const EspDataset *trees, GError **error);
void esp_answers_free (EspAnswers *self);

typedef gboolean (*EspTrialFunc) (guint trial, gpointer data, GError **error);

typedef struct
{
  guint n_trials;
  EspTrialFunc func;
  gpointer data;
  double *results; /* [n_results]: everything that the trials write */
  gsize n_results;
} EspTrials;

/* Calls the function for each trial, on as many threads as the setting "threads" says, and reports the
 * progress. If an earlier outcome had the same settings, its results are taken and nothing is called. */
gboolean esp_trials_run (const EspTrials *trials, const EspBenchInput *input, GError **error);

typedef struct
{
  guint count; /* of the values that are numbers */
  double mean, deviation;
} EspSpread;

/* Over @count values that stand @stride apart. The deviation is the sample's, and NAN for one value. */
EspSpread esp_spread (const double *values, guint count, gsize stride);

/* Appends the mean and the deviation to a row of a table. */
void esp_spread_append (json_t *row, EspSpread spread);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspAnswers, esp_answers_free)
