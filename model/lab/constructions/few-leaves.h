/* The bench few-leaves: one decoder for trees of any height, as long as they have few leaves. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/chain-net.h"

typedef struct
{
  EspOutcome outcome;
  EspDataset *dataset;
  EspTree tree;
  EspNames *labels;    /* label i has the number i + 1 */
  EspChainLink *links; /* [n_nodes] */
  EspChainNet *net;
  EspReals *codes; /* [n_nodes, n_chains]: what g gave each node */
} EspFewLeaves;
