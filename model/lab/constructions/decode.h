/* The bench decode: finding subtrees by counting marks, and a decoder network for a finite set of trees. */
#pragma once

#include "lab/bench.h"
#include "lab/circuits/counting-net.h"

/* One step of counting by hand: it reads one mark, in search of the end of a child of @node. */
typedef struct
{
  guint node;
  guint first, last; /* the marks of that node's tree */
  guint from;        /* where the subtree that is sought begins */
  guint at;
  guint count; /* b minus e, from @from to @at. At 0, the subtree is complete. */
} EspScan;

typedef struct
{
  EspOutcome outcome;
  EspDataset *dataset; /* the typed tree, and then the rest of the set */
  EspTree tree;
  guint fan_out;
  GArray *marks, *scans;
  EspNames *labels; /* label i has the number i + 1 */

  /* (nullable): the network that counts, for trees as large as the typed one; left out if it is too large. */
  EspCountingNet *counter;
  EspReals *counter_codes; /* [n_nodes]: what it gave each node */

  /* The decoder that looks codes up: code -> (label, k codes). Step neuron i fires if the code is at least
   * that in row i of the table. */
  EspCircuit *g;
  guint *n_subtrees; /* [n_trees]: how many distinct ones the set has up to each tree */
  guint *rows;       /* [n_nodes]: where the subtrees of the typed tree stand in the table */
} EspDecode;
