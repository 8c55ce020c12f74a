/* The decoder of the survey's appendix (proof of Theorem 8), which finds subtrees by counting marks.
 *
 * A code is one number whose digits are the marked form of a tree. The network has a column of neurons for
 * each mark. Step neurons read the first digit of what is left of the code, and a linear neuron removes it. A
 * counter goes up at each b and down at each e. Where it is back at 0 a child has ended, and a gate lets the
 * rest of the code through as the next child's code.
 *
 * It decodes every tree with at most @n_marks marks, so it depends on no particular set of trees. */
#pragma once

#include "lab/circuits/circuit.h"
#include "lab/circuits/prefix.h"

/* Label i, counted from 1, has the digit ESP_DIGIT_NIL + i. */
enum
{
  ESP_DIGIT_BEGIN = 1,
  ESP_DIGIT_END,
  ESP_DIGIT_NIL
};

/* The units of one column. The first two columns only read their digit. */
typedef struct
{
  guint steps; /* the first of them; step j fires for digits above j */
  guint rest, count;
  guint ended; /* fires once the first child has ended, and is followed by that child's gate; then the next */
} EspMarkColumn;

typedef struct
{
  EspCircuit *g; /* code -> (the label's number, k codes) */
  guint fan_out, n_labels, n_marks;
  guint n_digits; /* decimal places for each mark */
  double stop;    /* a code below this is nil */
  EspMarkColumn *columns;
} EspCountingNet;

/* How many marks a tree of @n_nodes has, and how many neurons a network for so many marks. */
double esp_counting_net_count_marks (double n_nodes, guint fan_out);
double esp_counting_net_count_neurons (guint n_labels, guint fan_out, double n_marks);

/* Returns: (nullable): NULL if the network would be too large to build. */
EspCountingNet *esp_counting_net_new (guint n_labels, guint fan_out, guint n_marks);
void esp_counting_net_free (EspCountingNet *self);

/* Returns: (transfer full): the digits of the code of @tree. @labels: each node's number, from 1. */
char *esp_counting_net_write (const EspCountingNet *self, const EspTree *tree, const double *labels);

/* Decodes that code with g. Returns: (transfer full): the code that g gave each node. Sets @same to whether
 * the tree came back. */
EspReals *esp_counting_net_decode (const EspCountingNet *self, const EspTree *tree, const double *labels,
                                   const EspProgress *progress, gboolean *same);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspCountingNet, esp_counting_net_free)
