/* Checks the atoms and bonds of a SMILES for mistakes that no chemistry toolkit accepts. */
#pragma once

#include "base/error.h"

/* Larger molecules are not checked, because the toolkit can take very long over them. */
#define ESP_MAX_CHECKED_ATOMS 500

/* An atom as it is written: C, c, Cl or [nH+]. */
typedef struct
{
  const char *start;
  guint parent; /* the earlier atom that it is bonded to, or ESP_NONE */
  char bond;    /* the sign of that bond, or 0 */
} EspWrittenAtom;

/* A bond that a ring number makes. */
typedef struct
{
  guint atoms[2];
  char bond;
} EspRingBond;

/* The text of the molecule reaches from its first atom to @end. On failure, @mistake gets the atom at fault.
 */
gboolean esp_valences_check (const GArray *atoms, const GArray *ring_bonds, const char *end,
                             const char **mistake, GError **error);
