/* Checks the gradient of the code that trains against central differences of its own loss. */
#pragma once

#include "support.h"

/* For all training trees of @problem. A @step_seed other than 0 turns the net's dropout on. The loss must be
 * smooth, so no ReLU. */
void assert_gradient_matches_differences (const EspProblem *problem, guint32 step_seed);
