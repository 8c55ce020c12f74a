/* Asks the toolkit Indigo for the atoms and bonds of a SMILES. */
#include "molecule/molecule.h"

#include <glib/gi18n.h>
#include <indigo.h>
#include <string.h>

#include "molecule/aromatic-bonds.h"
#include "notation/smiles.h"
#include "notation/toolkit.h"

/* Past this many atoms in all, the remembered molecules are forgotten. That is about 40 MB. */
#define MAX_REMEMBERED_ATOMS 600000u

/* The toolkit's layout takes minutes for some large molecules. */
#define MAX_LAID_OUT_ATOMS 300u

/* The toolkit's lock guards these too. */
static struct
{
  GHashTable *remembered[2]; /* from SMILES to EspMolecule: without a layout, and with one */
  guint n_atoms;
} toolkit;

gboolean
esp_dataset_has_molecules (const EspDataset *dataset)
{
  return g_strcmp0 (dataset->notation, "smiles") == 0;
}

EspMolecule *
esp_molecule_ref (const EspMolecule *self)
{
  return esp_shared_acquire (self);
}

void
esp_molecule_unref (EspMolecule *self)
{
  if (!esp_shared_release (self))
    return;
  g_free (self->atoms);
  g_free (self->bonds);
  g_free (self);
}

static int
get_charge (int atom)
{
  int charge = 0;

  indigoGetCharge (atom, &charge);
  return charge;
}

/* Nitro groups, N-oxides and azides are written both with five bonds at the nitrogen, as N(=O)=O, and with
 * charges, as [N+](=O)[O-]. This turns the first into the second, for a bond from @centre to the atom @end.
 */
static void
separate_charges (int bond, int centre, int end)
{
  const int order = indigoBondOrder (bond);

  if (strcmp (indigoSymbol (centre), "N") != 0 || get_charge (centre) != 0 || indigoDegree (end) != 1
      || get_charge (end) != 0)
    return;

  const gboolean oxide =
      order == ESP_BOND_DOUBLE && indigoDegree (centre) == 3 && strcmp (indigoSymbol (end), "O") == 0;
  const gboolean azide =
      order == ESP_BOND_TRIPLE && indigoDegree (centre) == 2 && strcmp (indigoSymbol (end), "N") == 0;
  if (oxide || azide)
    {
      indigoSetBondOrder (bond, order - 1);
      indigoSetCharge (centre, 1);
      indigoSetCharge (end, -1);
    }
}

/* Returns: a copy of @loaded with single and double bonds in its aromatic rings, and no hydrogen atoms. */
static int
standardise (int loaded)
{
  indigoFoldHydrogens (loaded);
  for (int bonds = indigoIterateBonds (loaded), bond; (bond = indigoNext (bonds)) > 0;)
    {
      if (indigoBondOrder (bond) == ESP_BOND_AROMATIC && indigoTopology (bond) != INDIGO_RING)
        indigoSetBondOrder (bond, ESP_BOND_SINGLE);
      separate_charges (bond, indigoSource (bond), indigoDestination (bond));
      separate_charges (bond, indigoDestination (bond), indigoSource (bond));
    }
  indigoDearomatize (loaded);

  /* The copy is numbered without gaps. */
  return indigoClone (loaded);
}

static void
read_atoms (EspMolecule *self, int molecule)
{
  for (guint i = 0; i < self->n_atoms; i++)
    {
      const int atom = indigoGetAtom (molecule, (int) i);
      const gboolean is_element = indigoIsPseudoatom (atom) == 0 && indigoIsRSite (atom) == 0;
      const float *position = indigoXYZ (atom);

      /* The toolkit fails to count where the valence is unusual, as with some metals. */
      const int hydrogens = is_element ? indigoCountImplicitHydrogens (atom) : 0;
      self->atoms[i] = (EspAtom){
        .hydrogens = MAX (hydrogens, 0), .charge = get_charge (atom), .x = position[0], .y = position[1]
      };
      g_strlcpy (self->atoms[i].element, is_element ? indigoSymbol (atom) : "*",
                 sizeof self->atoms[i].element);
    }
}

static EspBondKind
get_kind (int molecule, guint bond)
{
  const int order = indigoBondOrder (indigoGetBond (molecule, (int) bond));

  return CLAMP (order, ESP_BOND_SINGLE, ESP_BOND_AROMATIC);
}

static void
read_bonds (EspMolecule *self, int molecule)
{
  for (guint i = 0; i < self->n_bonds; i++)
    {
      const int bond = indigoGetBond (molecule, (int) i);

      self->bonds[i] =
          (EspBond){ { indigoIndex (indigoSource (bond)), indigoIndex (indigoDestination (bond)) },
                     .drawn = get_kind (molecule, i),
                     .in_ring = indigoTopology (bond) == INDIGO_RING };
    }
  indigoAromatize (molecule);
  for (EspBond *bond = self->bonds; bond < self->bonds + self->n_bonds; bond++)
    {
      bond->kind = get_kind (molecule, (guint) (bond - self->bonds));
      for (guint end = 0; end < 2; end++)
        {
          self->atoms[bond->atoms[end]].in_ring |= bond->in_ring;
          self->atoms[bond->atoms[end]].aromatic |= bond->kind == ESP_BOND_AROMATIC;
        }
    }
}

static EspMolecule *
ask_toolkit (const char *smiles, gboolean laid_out, GError **error)
{
  g_autofree char *spelled = esp_spell_aromatic_bonds (smiles);
  const int loaded = indigoLoadMoleculeFromString (spelled);
  const guint limit = laid_out ? MAX_LAID_OUT_ATOMS : ESP_MAX_ATOMS;

  if (loaded >= 0 && indigoCountHeavyAtoms (loaded) > (int) limit)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("the molecule has more than %u atoms, which is the limit"), limit);
      return NULL;
    }

  const int molecule = loaded >= 0 ? standardise (loaded) : -1;
  if (molecule < 0 || indigoCountAtoms (molecule) < 1 || (laid_out && indigoLayout (molecule) < 0))
    {
      esp_toolkit_fail (error);
      return NULL;
    }

  EspMolecule *self = g_new0 (EspMolecule, 1);
  self->n_atoms = indigoCountAtoms (molecule);
  self->n_bonds = indigoCountBonds (molecule);
  self->atoms = g_new (EspAtom, self->n_atoms);
  self->bonds = g_new (EspBond, self->n_bonds);
  read_atoms (self, molecule);
  read_bonds (self, molecule);
  return self;
}

static void
enter_toolkit (void)
{
  esp_toolkit_enter ();
  if (toolkit.remembered[0] == NULL)
    {
      for (guint i = 0; i < 2; i++)
        toolkit.remembered[i] =
            g_hash_table_new_full (g_str_hash, g_str_equal, g_free, (GDestroyNotify) esp_molecule_unref);
    }
  if (toolkit.n_atoms > MAX_REMEMBERED_ATOMS)
    {
      g_hash_table_remove_all (toolkit.remembered[0]);
      g_hash_table_remove_all (toolkit.remembered[1]);
      toolkit.n_atoms = 0;
    }
}

EspMolecule *
esp_molecule_from_tree (const EspTree *tree, gboolean laid_out, GError **error)
{
  g_autoptr (GString) smiles = g_string_new (NULL);

  esp_smiles_write (smiles, tree);
  enter_toolkit ();

  GHashTable *remembered = toolkit.remembered[laid_out != FALSE];
  EspMolecule *self = g_hash_table_lookup (remembered, smiles->str);
  if (self == NULL)
    {
      self = ask_toolkit (smiles->str, laid_out, error);
      if (self != NULL)
        {
          g_hash_table_insert (remembered, g_strdup (smiles->str), self);
          toolkit.n_atoms += self->n_atoms;
        }
    }
  if (self != NULL)
    esp_molecule_ref (self);
  esp_toolkit_leave ();
  return self;
}
