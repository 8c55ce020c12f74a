/* Molecules in SMILES. The first atom is the root. A bond's sign joins the next atom's label, and a ring
 * is cut where its number stands: both ends get a leaf named by that number. */
#pragma once

#include "notation/cursor.h"

gboolean esp_smiles_read (EspCursor *cursor, GError **error);
void esp_smiles_write (GString *out, const EspTree *tree);
