/* Spells out the bonds between aromatic atoms in a SMILES.
 *
 * The toolkit takes an unwritten bond for aromatic only in a small ring that is aromatic all round. So it
 * would read azulene, which is usually written c1ccc2cccc-2cc1, as if it had no double bonds. */
#pragma once

#include <glib.h>

/* Returns: (transfer full): @smiles with a colon for each unwritten bond between two atoms in lower case.
 * That includes bonds outside of rings, which the caller has to make single again. */
char *esp_spell_aromatic_bonds (const char *smiles);
