/* Ways to examine a trained network: h on any code, the influence of subtrees, and scores on a sample. */
#pragma once

#include "inspect/trace.h"
#include "net/objective.h"

/* TRUE if h answers with a class or a number. */
gboolean esp_probe_can_read (const EspNet *net);

/* Runs h on @codes [count, dim], wherever they come from. @outputs: (nullable) [count, h's outputs].
 * Returns: (transfer full): an answer for each, without its outputs. */
EspAnswer *esp_probe_read (const EspNet *net, const EspWeights *weights, const float *codes, guint count,
                           float *outputs);

/* Writes @code as h sees it: cut or padded with zeros to the net's dim. */
void esp_probe_fit_code (const EspNet *net, EspSpan code, float *to);

/* Returns: (transfer full): what h says at each node, even if it has only ever been asked at roots. */
EspAnswer *esp_probe_read_nodes (const EspTrace *trace);

/* How many nodes a picture has time to encode several times a second: at most @wanted. */
guint esp_probe_afford_nodes (const EspNet *net, guint wanted);

/* Returns: (transfer full): guint: evenly spaced trees of @examples with about @n_nodes in all; at least one.
 */
GArray *esp_probe_sample_trees (const EspExamples *examples, guint n_nodes);

/* What becomes of the root's answer when the subtree of @node is replaced by nil. */
typedef struct
{
  guint node;
  EspAnswer without;
  double support; /* what the subtree adds to the number, or to the probability of the whole tree's class */
} EspInfluence;

/* Returns: (transfer full): EspInfluence, the strongest first, for all subtrees but the whole; in a large
 * tree, for the largest. */
GArray *esp_probe_rank_subtrees (const EspTrace *trace);

/* The problem's main score for any weights, on at most a sample of the validation trees, or else of the
 * training trees. */
typedef struct
{
  EspSet set;
  guint n_trees;
  double figure;
} EspMeasure;

EspMeasure esp_probe_measure (const EspProblem *problem, const EspWeights *weights);
