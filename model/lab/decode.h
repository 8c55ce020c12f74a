/* The bench decode: finding subtrees by counting marks, and a decoder network for a finite set of trees. */
#pragma once

#include "lab/bench.h"
#include "lab/circuit.h"
#include "lab/prefix.h"

typedef enum
{
  ESP_MARK_BEGIN,
  ESP_MARK_END,
  ESP_MARK_LABEL, /* or nil */
} EspMarkKind;

typedef struct
{
  EspMarkKind kind;
  EspToken token; /* the root of the subtree that it belongs to */
} EspMark;

/* One look at one mark, while the subtrees of a node are being sought. */
typedef struct
{
  guint node;
  guint first, last; /* the marks of that node's tree */
  guint from;        /* where the subtree that is sought begins */
  guint at;
  guint count; /* b less e, from @from to @at. At 0, the subtree is complete. */
} EspScan;

typedef struct
{
  EspOutcome outcome;
  EspDataset *dataset; /* the typed tree, and then the rest of the set */
  EspTree tree;
  guint fan_out;
  GArray *marks, *scans;
  EspNames *labels; /* label i has the number i + 1 */

  /* code -> (label, k codes). Step neuron i fires from the code in row i of the table upward. */
  EspCircuit *g;
  guint *n_subtrees; /* [n_trees]: how many distinct ones the set has up to each tree */
  guint *rows;       /* [n_nodes]: where the subtrees of the typed tree stand in the table */
} EspDecode;

/* Returns: (transfer full) */
char *esp_mark_to_text (const EspMark *self, const EspTree *tree);
