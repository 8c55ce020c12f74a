/* One tree's way through one set of weights. It is the pass that training runs, kept, so a picture of it
 * cannot lie. Nodes are encoded one a step, lowest first and left to right; then h answers. */
#pragma once

#include "net/trace-values.h"
#include "train/problem.h"

/* @tree: a data set of one tree. */
EspTrace *esp_trace_new (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree,
                         GError **error);

/* The same. If the network sees molecules, it follows the tree of @atom, or of the last atom if there are
 * fewer; h still answers for the whole molecule. */
EspTrace *esp_trace_new_at_atom (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree,
                                 guint atom, GError **error);
EspTrace *esp_trace_ref (const EspTrace *self);
void esp_trace_unref (EspTrace *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspTrace, esp_trace_unref)
