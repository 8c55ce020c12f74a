/* The backward pass of one tree, kept node by node. It is the pass that training runs; for RTRL, the one
 * through time, whose gradient is the same. */
#pragma once

#include "inspect/probe-weights.h"

typedef struct
{
  EspTrace *trace;
  EspPass *pass;
  EspGradient gradient; /* of the loss, by each weight */
  double loss;

  /* (nullable): for a tree without a target, the one that stands in: the second most likely class, or a
   * number one standard deviation above the answer. */
  char *supposed;
} EspBackward;

/* TRUE if error flows from h into f. */
gboolean esp_net_learns_through_structure (const EspNet *net);

/* Returns: (nullable): NULL if the target is a tree that is not known. */
EspBackward *esp_backward_new (const EspTrace *trace);
void esp_backward_free (EspBackward *self);

/* TRUE for the banks that have deltas: those of f with weights of their own, and h's. */
gboolean esp_backward_has_bank (const EspNet *net, guint bank);

/* The gradient with respect to the sums of the bank's neurons at @node. For h, it exists only at the nodes
 * where h answers. */
EspSpan esp_backward_get_deltas (const EspBackward *self, guint node, guint bank);

/* The length of all deltas of the copy of f at @node. */
double esp_backward_get_size (const EspBackward *self, guint node);

/* What the copy at @node adds to the gradient of one of f's weights. */
double esp_backward_get_share (const EspBackward *self, const EspSynapse *synapse, guint node);

/* Returns: (transfer full): a copy of the trees @indices of @dataset, with targets only at their roots. */
EspDataset *esp_backward_keep_root_targets (const EspDataset *dataset, const guint *indices, guint count);

/* How the error of a root fades on its way down. @trees are as the net sees them.
 * Returns: (transfer full): double: for each depth from 0, how long the deltas of its nodes are as a share of
 * their root's, as a geometric mean; 0 where all are too small for a float. Empty if no root has an error. */
GArray *esp_backward_measure_depths (const EspNet *net, const EspWeights *weights, const EspDataset *trees);

/* The same for the tree of @trace, with a target that stands in if it has none. */
GArray *esp_backward_measure_trace (const EspTrace *trace);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspBackward, esp_backward_free)
