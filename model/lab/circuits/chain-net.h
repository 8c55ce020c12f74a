/* A decoder for binary trees with few leaves, whose weights do not depend on the height.
 *
 * Going left wherever possible cuts a tree into chains, one for each leaf. A code has one number for each
 * chain, from left to right, and 0 for chains that it lacks. Each node of a chain adds two digits: its label,
 * and how many leaves lie under its left child.
 *
 * To decode, g takes these two digits off the first number. If the second is c, then the first c numbers are
 * the left child's code, and the others are the right child's. So it never has to search a code. */
#pragma once

#include "lab/circuits/circuit.h"

/* The count of leaves must be one digit, and must stay clear of 9 so that the digit before it can be read. */
#define ESP_MAX_CHAINS 8

typedef struct
{
  EspCircuit *g; /* code -> (the label's number, two codes) */
  guint n_chains, n_labels;
  guint n_digits; /* of a label */
  double stop;    /* a code whose first number is below this is nil */
} EspChainNet;

/* @height decides only how precise its arithmetic is. */
EspChainNet *esp_chain_net_new (guint n_chains, guint n_labels, guint height);
void esp_chain_net_free (EspChainNet *self);

/* Where one node stands in the code of the whole tree. */
typedef struct
{
  guint chain, place; /* the place is 0 at the top of the chain */
  guint n_leaves, n_left_leaves;
} EspChainLink;

/* Returns: (transfer full): one for each node. */
EspChainLink *esp_cut_into_chains (const EspTree *tree);

/* Returns: (transfer full): the digits of each number in the code of @tree, which has at most n_chains
 * leaves.
 * @labels: each node's number, from 1. */
char **esp_chain_net_write (const EspChainNet *self, const EspTree *tree, const double *labels);

/* Decodes that code with g. Returns: (transfer full): [n_nodes, n_chains]: the code that g gave each node.
 * Sets
 * @same to whether the tree came back. */
EspReals *esp_chain_net_decode (const EspChainNet *self, const EspTree *tree, const double *labels,
                                const EspProgress *progress, gboolean *same);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspChainNet, esp_chain_net_free)
