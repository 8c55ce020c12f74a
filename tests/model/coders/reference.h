/* Every network once more, plainly: a node at a time, in double precision, from the formulas of
 * docs/models.md. It knows the weights only by the names that they have in a project file. */
#pragma once

#include "net/objective.h"
#include "tape.h"
#include "train/problem.h"

typedef struct
{
  Tape *tape;
  Term loss;    /* summed over the training trees */
  GArray *code; /* Term: the codes of their roots, one after the other */
} Reference;

Reference reference_run (const EspProblem *problem, const EspWeights *weights, EspPhase phase);
void reference_clear (Reference *self);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Reference, reference_clear)
