/* Running a trained network over many trees. */
#pragma once

#include "base/progress.h"
#include "net/decoding.h"
#include "train/problem.h"

typedef struct
{
  guint index;      /* of the tree in its data set */
  const char *text; /* the class, the number, or the decoded tree as a term; NULL with neither h nor g */
  double number;    /* a number in the targets' units, or a class's probability */
  double
      error; /* 0 or 1 for a class, the signed difference for a number, D for a tree; NAN without a target */
  gboolean right;   /* the class or tree is the wanted one, or the number is within a tenth of the spread */
  gboolean stopped; /* FALSE: the decoder ran out of its budget */
  const float *code;
  gsize width;
} EspPrediction;

/* @prediction is valid during the call. */
typedef void (*EspPredictionFunc) (const EspPrediction *prediction, gpointer data);

/* Calls @func for each tree in order. Without targets in training, a prediction is the tree that comes back
 * from the code. @codes_only leaves all but the code empty. Fails only if @progress is cancelled. */
gboolean esp_predict (const EspProblem *problem, const EspWeights *weights, const EspExamples *examples,
                      gboolean codes_only, EspPredictionFunc func, gpointer data, EspProgress *progress,
                      GError **error);

/* Fails if the network has no decoder. */
gboolean esp_predict_check_decoder (const EspProblem *problem, GError **error);

/* Decodes a code of the coder: with the coder's own g if it has one, else through h and the decoder of the
 * tree targets. Fails if there is neither, or if no code has @width. */
EspDecoding *esp_predict_decode (const EspProblem *problem, const EspWeights *weights, const float *code,
                                 gsize width, GError **error);

/* Returns: (transfer full): the decoded tree with its labels where the user's trees have them. */
EspDataset *esp_predict_restore_shape (const EspProblem *problem, const EspDecoding *decoding);
