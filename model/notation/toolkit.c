/* Calls Indigo. It keeps its objects and its last error in a session, which one thread at a time may use. */
#include "notation/toolkit.h"

#include <glib/gi18n.h>
#include <indigo.h>
#include <string.h>

#include "base/sync.h"

static EspMonitor monitor;

void
esp_toolkit_enter (void)
{
  static qword session;
  static gboolean has_session;

  esp_monitor_enter (&monitor);
  if (!has_session)
    session = indigoAllocSessionId ();
  indigoSetSessionId (session);
  if (!has_session)
    {
      indigoSetOptionBool ("ignore-stereochemistry-errors", 1);

      /* Otherwise a ring that is written as aromatic, but is not by the toolkit's rules, would stay aromatic.
       */
      indigoSetOptionBool ("dearomatize-verification", 0);
    }
  has_session = TRUE;
}

void
esp_toolkit_leave (void)
{
  indigoFreeAllObjects ();
  esp_monitor_leave (&monitor);
}

gboolean
esp_toolkit_fail (GError **error)
{
  g_autofree char *cause = g_utf8_make_valid (indigoGetLastError (), -1);

  return esp_fail (error, ESP_ERROR_INPUT, _ ("this molecule cannot be read (%s)"), cause);
}

gboolean
esp_toolkit_accepts (const char *smiles, gsize length)
{
  g_autoptr (GString) flat = g_string_new (NULL);

  /* Stereochemistry has no bearing on valences. */
  for (gsize i = 0; i < length; i++)
    if (strchr ("@/\\", smiles[i]) == NULL)
      g_string_append_c (flat, smiles[i]);
  esp_toolkit_enter ();

  const int molecule = indigoLoadMoleculeFromString (flat->str);
  const char *fault =
      molecule >= 0 && indigoDearomatize (molecule) > 0 ? indigoCheckBadValence (molecule) : NULL;
  const gboolean accepts = fault != NULL && *fault == '\0';
  esp_toolkit_leave ();
  return accepts;
}

/* Coordinates in three dimensions make every amine look like a stereocentre, although it flips freely. */
static void
flatten_amines (int molecule)
{
  for (int i = 0; i < indigoCountAtoms (molecule); i++)
    {
      const int atom = indigoGetAtom (molecule, i);

      if (indigoAtomicNumber (atom) == 7 && indigoDegree (atom) == 3 && indigoStereocenterType (atom) > 0)
        indigoResetStereo (atom);
    }
}

static char *
convert (const char *block, gsize length, GError **error)
{
  const int molecule = indigoLoadMoleculeFromBuffer (block, (int) length);
  const char *smiles = NULL;

  if (molecule >= 0 && indigoCountAtoms (molecule) > ESP_MAX_MOLFILE_ATOMS)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("the molecule has more than %u atoms, which is the limit"),
                ESP_MAX_MOLFILE_ATOMS);
      return NULL;
    }
  if (molecule >= 0)
    flatten_amines (molecule);
  if (molecule >= 0 && indigoFoldHydrogens (molecule) >= 0 && indigoAromatize (molecule) >= 0)
    smiles = indigoSmiles (molecule);
  if (smiles != NULL)
    return g_utf8_make_valid (smiles, -1);
  esp_toolkit_fail (error);
  return NULL;
}

char *
esp_toolkit_molfile_to_smiles (const char *block, gsize length, GError **error)
{
  if (length > ESP_MAX_MOLFILE_BYTES)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("the molecule takes more than 1 MiB, which is the limit"));
      return NULL;
    }

  esp_toolkit_enter ();

  char *smiles = convert (block, length, error);
  esp_toolkit_leave ();
  return smiles;
}
