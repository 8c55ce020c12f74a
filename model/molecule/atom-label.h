/* The label of an atom in the tree that a network sees, such as “=O”, “-NH3+” or “:cH°”.
 *
 * It is the bond by which the atom was reached (- = # or : for aromatic; none at the root), the element (in
 * lower case if aromatic), its hydrogens, its charge, and ° if it lies in a ring. */
#pragma once

#include "molecule/molecule.h"

#define ESP_ATOM_LABEL_BYTES 32

/* The symbols whose vectors are added up for one label. */
#define ESP_ATOM_LABEL_PARTS 7

void esp_atom_label_write (char label[ESP_ATOM_LABEL_BYTES], const EspAtom *atom, EspBondKind bond);

/* Returns: (transfer full): the ESP_ATOM_LABEL_PARTS symbols of @label: element, aromaticity, hydrogens,
 * charge, ring, bond, and the whole atom. They are stored in projects, and so are not translated. */
char **esp_atom_label_split (const char *label);
