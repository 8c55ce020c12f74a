/* Draws a molecule as chemists do: bonds as lines, and carbon atoms as their bare corners. */
#pragma once

#include "molecule/molecule.h"
#include "scene/core/scene.h"

/* A molecule with a place for each atom. */
typedef struct
{
  const EspMolecule *molecule; /* laid out */
  EspPoint *places;            /* [n_atoms] */
  double bond_length;
  gboolean has_discs; /* the caller sets this if it draws discs under the atoms */
} EspStructure;

/* Turns @molecule to suit @room, and makes it as large as fits, with bonds of at most @max_bond_length. */
EspStructure esp_structure_fit (const EspMolecule *molecule, EspBox room, double max_bond_length);
void esp_structure_clear (EspStructure *self);

/* No symbol is smaller than @least_type. Where that is too large for the bonds, atoms other than carbon are
 * dots. */
void esp_structure_draw (const EspStructure *self, EspScene *scene, const EspPalette *palette,
                         double least_type);

/* Draws the molecule that @tree spells into @room, for a row of a list. Returns: FALSE if it is no molecule,
 * or too large to lay out. */
gboolean esp_structure_draw_small (const EspTree *tree, EspScene *scene, const EspPalette *palette,
                                   EspBox room, double least_type);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspStructure, esp_structure_clear)
