/* Turns molecules into trees that do not depend on their spelling.
 *
 * Each atom gets the tree of its neighbourhood: its children are its neighbours, theirs are their neighbours
 * but for the atom that the path just came from, and so on. A path round a ring meets the same atom again. A
 * molecule is a root without a label, and child i of that root is the tree of atom i. */
#pragma once

#include "molecule/molecule.h"

/* Returns: (transfer full): such a tree for each molecule of @written, with its target. Paths are up to
 * @depth bonds long. */
EspDataset *esp_atom_trees_new (const EspDataset *written, guint depth, GError **error);

/* Returns: (transfer full) guint64: a number for each atom and each depth up to 2, which equal neighbourhoods
 * share. They are sorted. */
GArray *esp_molecule_list_neighbourhoods (const EspMolecule *self);

/* The share of two such lists that both have (Tanimoto's similarity): 0 to 1. */
double esp_neighbourhoods_compare (const GArray *first, const GArray *second);
