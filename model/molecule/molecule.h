/* A molecule as atoms and bonds. It is the same for every way of spelling it, but for the order of its atoms.
 * Hydrogens are counted at their atoms, and stereochemistry and isotopes are left out. */
#pragma once

#include "base/error.h"
#include "tree/dataset.h"

#define ESP_MAX_ATOMS 1000u

typedef enum
{
  ESP_BOND_NONE,
  ESP_BOND_SINGLE,
  ESP_BOND_DOUBLE,
  ESP_BOND_TRIPLE,
  ESP_BOND_AROMATIC,
} EspBondKind;

typedef struct
{
  char element[4]; /* “*” for an atom that stands for any */
  gboolean aromatic, in_ring;
  int hydrogens, charge;
  double x, y; /* if it is laid out: bonds have a length of about 1, and y points upward */
} EspAtom;

typedef struct
{
  guint atoms[2];
  EspBondKind kind;
  EspBondKind drawn; /* as a structure shows it: in an aromatic ring, single and double take turns */
  gboolean in_ring;
} EspBond;

/* Immutable. */
typedef struct
{
  EspShared shared;
  guint n_atoms, n_bonds;
  EspAtom *atoms;
  EspBond *bonds;
} EspMolecule;

/* TRUE if the trees of @dataset were read from SMILES, MOL or SDF. */
gboolean esp_dataset_has_molecules (const EspDataset *dataset);

/* @tree: a SMILES as esp_smiles_read() gives it. With @laid_out, the atoms have positions for a drawing.
 * Any thread may call this. Recent molecules are remembered, since the toolkit is slow. */
EspMolecule *esp_molecule_from_tree (const EspTree *tree, gboolean laid_out, GError **error);

EspMolecule *esp_molecule_ref (const EspMolecule *self);
void esp_molecule_unref (EspMolecule *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspMolecule, esp_molecule_unref)
