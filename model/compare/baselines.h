/* Three simple predictors that a network should beat, fitted to the same training trees. */
#pragma once

#include "compare/assessment.h"

typedef enum
{
  ESP_BY_NETWORK,
  ESP_BY_CONSTANT,  /* the commonest class or tree, or the mean number */
  ESP_BY_COUNTS,    /* see count-model.h */
  ESP_BY_RESERVOIR, /* the family of that name, with its defaults */
  ESP_N_PREDICTORS
} EspPredictor;

#define ESP_FIRST_BASELINE ESP_BY_CONSTANT

/* "network", "constant", "counts" and "reservoir", as they are named in files and scripts. */
extern const char *const esp_predictor_names[ESP_N_PREDICTORS];
const char *esp_predictor_get_title (EspPredictor predictor);

/* How well each predictor does on one set of trees. Any of them may be NULL. */
typedef struct
{
  EspAssessment *by[ESP_N_PREDICTORS];
} EspEvaluation;

void esp_evaluation_clear (EspEvaluation *self);

/* The mean and the spread of a metric over @count evaluations, such as those of folds. */
EspSpread esp_evaluations_spread (const EspEvaluation *each, guint count, EspPredictor predictor,
                                  guint target, EspScope scope, EspMetric metric);

/* Fits the baselines to the training trees of @problem, and assesses them on each of the @sets that has
 * trees. Trees as targets have only the constant, and without targets there is none. Returns: FALSE if it was
 * cancelled. */
gboolean esp_baselines_assess (const EspProblem *problem, const EspSelection *sets,
                               EspEvaluation *evaluations, guint n_sets, EspProgress *halt);

/* Gives @to those of @from's settings that decide which trees are in each set, and what their targets mean.
 */
void esp_settings_copy_split (EspSettings *to, const EspSettings *from);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspEvaluation, esp_evaluation_clear)
