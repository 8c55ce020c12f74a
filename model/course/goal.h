/* The goal of an exercise: conditions on a network and a tree, such as "valid accuracy >= 95%, weights <= 60"
 * or "network = wrong". Every value is computed from the weights. */
#pragma once

#include "base/progress.h"
#include "train/problem.h"

typedef struct
{
  GArray *conditions;
  gboolean is_about_network, is_about_tree;
} EspGoal;

/* Fails on a condition that names nothing that can be measured. */
EspGoal *esp_goal_new (const char *text, GError **error);
void esp_goal_free (EspGoal *self);

/* What is offered as reaching a goal. */
typedef struct
{
  const EspProblem *problem;
  const EspWeights *weights;
  const EspDataset *tree; /* one tree, with its true target if that is known; NULL unless the goal needs it */
} EspAttempt;

/* Returns: TRUE if all conditions hold. Appends what was measured for each to @report. */
gboolean esp_goal_judge (const EspGoal *self, const EspAttempt *attempt, EspProgress *progress,
                         GString *report);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspGoal, esp_goal_free)
