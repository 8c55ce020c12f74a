/* Small problems that between them use every family and option, and what their tests share. */
#pragma once

#include "net/pass.h"
#include "support.h"
#include "tasks/task.h"

typedef struct
{
  const char *name, *trees, *settings;
  EspPhase phase;
} Case;

/* Adds the test @folder/NAME for each case. */
void cases_add (const char *folder, GTestDataFunc test);

EspProblem *case_get_problem (const Case *self);

/* The starting weights, perturbed so that no bias is zero and no two gates are alike. */
EspWeights *stirred_weights (const EspProblem *problem);

/* Whether @tensor changes in @phase. */
gboolean learns_in (const EspTensor *tensor, EspPhase phase);

EspDataset *generate (const char *task, guint count, guint min_height, guint max_height, guint seed);

/* Trains to the end. */
EspSnapshot *train (const EspProblem *problem);

void assert_same_weights (const EspWeights *a, const EspWeights *b);
