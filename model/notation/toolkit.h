/* The chemistry toolkit, Indigo: its one session, its verdict on a SMILES, and the reading of MOL blocks. */
#pragma once

#include "base/error.h"

#define ESP_MAX_MOLFILE_BYTES (1 << 20)
#define ESP_MAX_MOLFILE_ATOMS 5000

/* Call Indigo only between these two. One thread at a time is let in, and leaving frees all of Indigo's
 * objects. */
void esp_toolkit_enter (void);
void esp_toolkit_leave (void);

/* Sets @error from Indigo's last error, and returns FALSE. */
gboolean esp_toolkit_fail (GError **error);

/* FALSE if Indigo finds a wrong valence in this SMILES, or cannot give its aromatic rings double bonds. */
gboolean esp_toolkit_accepts (const char *smiles, gsize length);

/* Returns: (transfer full): the SMILES of the molecule in a MOL block of @length bytes. Its atoms are in the
 * block's order as far as SMILES allows, its hydrogens are implicit, and its aromatic rings are in lower
 * case. */
char *esp_toolkit_molfile_to_smiles (const char *block, gsize length, GError **error);
