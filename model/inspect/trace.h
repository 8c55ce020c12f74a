/* All the numbers that a network computes for one tree. They are recorded from the same pass that training
 * runs, so a picture shows exactly what training does. One node is encoded in each step, lowest first and
 * left to right; then h answers. */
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
