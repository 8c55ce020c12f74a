/* The bench regions: a folding network recognises drawings from their trees of regions. */
#pragma once

#include "lab/bench.h"
#include "lab/trials.h"
#include "tasks/drawings.h"

typedef struct
{
  EspOutcome outcome;
  EspDataset *test;    /* drawings that the network was not trained on */
  EspAnswers *answers; /* for those */

  /* The drawing that is shown. */
  EspDataset *dataset;
  EspTree tree;
  EspDrawingRegion *regions; /* [n_nodes] */
  EspAnswers *parts;         /* for the subtree of each node; the last is the answer for the drawing */
} EspRegions;
