/* What each atom of a molecule adds to a network's answer, and which training molecules are like it. */
#pragma once

#include "train/problem.h"

/* @molecule: one molecule, as the net sees it. Returns: (transfer full) [n_atoms, dim]: the code of each
 * atom. */
float *esp_atoms_encode (const EspNet *net, const EspWeights *weights, const EspExamples *molecule,
                         guint *n_atoms);

/* For a network that sees molecules, and answers with a class or a number. @tree: one molecule, as it is
 * written. Returns: (transfer full) double: for each atom, what it adds to the number, or to the probability
 * of class
 * @favoured. Together they make the difference from the answer for no atoms at all. */
GArray *esp_atoms_attribute (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree,
                             guint favoured, GError **error);

typedef struct
{
  guint index;       /* in the training file */
  double similarity; /* 0 to 1 */
} EspSimilarMolecule;

/* Returns: (transfer full) EspSimilarMolecule: up to @count training molecules, the most similar to @tree
 * first. */
GArray *esp_atoms_find_similar (const EspProblem *problem, const EspTree *tree, guint count);
