/* Looks for an atom with too many bonds, and for an aromatic ring in which single and double bonds cannot
 * alternate. Toolkits differ on unusual molecules, so one is refused only if Indigo rejects it too. Indigo is
 * too slow to be asked about every molecule. */
#include "notation/valences.h"

#include <glib/gi18n.h>
#include <string.h>

#include "notation/toolkit.h"
#include "tree/dataset.h"

#define MAX_PARTNERS 3

typedef struct
{
  gboolean is_aromatic;
  gboolean is_metal;   /* or any other atom whose bonds may be dative, and so do not count */
  gboolean is_unusual; /* it has a bond to a metal, or a triple bond in its ring; then no ring is checked */
  gboolean in_ring;    /* of the bond to its parent */
  int valence;         /* the sum of its bonds' orders and its written hydrogens; an aromatic bond counts 1 */
  int most;            /* the highest valence that it may have, or 0 if that is not checked */
  int usual;           /* for an aromatic atom, the valence that a double bond in its ring may fill up */

  /* Aromatic neighbours that also lack a double bond, and the one that shares it. */
  guint partners[MAX_PARTNERS], n_partners, mate;
  guint reached_from, search;
} Atom;

/* With a positive charge, an atom has the valence of the element before it in the periodic table. */
static int
find_usual_valence (char letter, int charge)
{
  const int electrons = (letter == 'b'                    ? 3
                         : letter == 'c'                  ? 4
                         : strchr ("npa", letter) != NULL ? 5
                                                          : 6)
                        - charge;

  return electrons <= 4 ? electrons : 8 - electrons;
}

static Atom
describe_bracket_atom (const char *text)
{
  const char *element = text + strspn (text, "[0123456789"), *c = element + 1 + g_ascii_islower (element[1]);
  Atom atom = { g_ascii_islower (*element), .mate = ESP_NONE };
  int charge = 0;

  atom.is_metal = !atom.is_aromatic && (c > element + 1 || strchr ("CNOSP", *element) == NULL);
  for (; *c != ']'; c++)
    {
      const int count = g_ascii_isdigit (c[1]) ? g_ascii_digit_value (c[1]) : 1;

      atom.valence += *c == 'H' ? count : 0;
      charge += *c == '+' ? count : *c == '-' ? -count : 0;
    }
  atom.usual = atom.is_aromatic ? find_usual_valence (*element, charge) : 0;
  return atom;
}

static Atom
describe_atom (const char *text)
{
  /* The highest valences in OpenSMILES. Published data have nitrogens with four bonds and no charge. */
  static const guint8 most[128] = { ['B'] = 3, ['C'] = 4, ['N'] = 5, ['O'] = 2, ['F'] = 1, ['P'] = 5,
                                    ['S'] = 6, ['I'] = 5, ['c'] = 4, ['n'] = 3, ['o'] = 2 };
  const gboolean is_aromatic = g_ascii_islower (*text);
  const gboolean is_halogen = (text[0] == 'C' && text[1] == 'l') || (text[0] == 'B' && text[1] == 'r');

  if (*text == '[')
    return describe_bracket_atom (text);
  return (Atom){ is_aromatic, *text == '*', .most = is_halogen ? 1 : most[*text & 0x7F],
                 .usual = is_aromatic ? find_usual_valence (*text, 0) : 0, .mate = ESP_NONE };
}

static void
count_bond (Atom *one, Atom *other, char bond)
{
  const int order = bond == '=' ? 2 : bond == '#' ? 3 : bond == '$' ? 4 : 1;

  if (one->is_metal || other->is_metal || (order > 2 && one->is_aromatic && other->is_aromatic))
    {
      one->most = other->most = 0;
      one->is_unusual = other->is_unusual = TRUE;
    }
  one->valence += order;
  other->valence += order;
}

static gboolean
lacks_double_bond (const Atom *atom)
{
  return atom->is_aromatic && atom->valence < atom->usual;
}

static void
add_partners (Atom *atoms, guint one, guint other)
{
  Atom *a = &atoms[one], *b = &atoms[other];

  if (!lacks_double_bond (a) || !lacks_double_bond (b) || MAX (a->n_partners, b->n_partners) == MAX_PARTNERS)
    return;
  a->partners[a->n_partners++] = other;
  b->partners[b->n_partners++] = one;
}

/* Gives @start a double bond. Those along a path may have to move on by one bond, so this is the search for
 * an augmenting path in a matching. It can overlook one that goes round an odd ring. */
static gboolean
place_double_bond (Atom *atoms, guint start)
{
  guint queue[ESP_MAX_CHECKED_ATOMS], n_queued = 0;

  queue[n_queued++] = start;
  atoms[start].search = start + 1;
  for (guint next = 0; next < n_queued; next++)
    for (guint i = 0; i < atoms[queue[next]].n_partners; i++)
      {
        guint atom = atoms[queue[next]].partners[i];

        if (atoms[atom].search == start + 1)
          continue;
        atoms[atom].search = start + 1;
        atoms[atom].reached_from = queue[next];
        if (atoms[atom].mate != ESP_NONE)
          {
            atoms[atoms[atom].mate].search = start + 1;
            queue[n_queued++] = atoms[atom].mate;
            continue;
          }
        while (atom != ESP_NONE)
          {
            const guint from = atoms[atom].reached_from, freed = atoms[from].mate;

            atoms[from].mate = atom;
            atoms[atom].mate = from;
            atom = freed;
          }
        return TRUE;
      }
  return FALSE;
}

/* Returns: an aromatic atom that cannot get the double bond that it lacks, or ESP_NONE. */
static guint
find_unpaired (Atom *atoms, const EspWrittenAtom *written, guint n_atoms, const GArray *ring_bonds)
{
  for (guint i = 0; i < n_atoms; i++)
    if (atoms[i].is_aromatic
        && (atoms[i].is_unusual || (atoms[i].most == 0 && atoms[i].valence > atoms[i].usual)))
      return ESP_NONE;

  for (guint i = 0; i < ring_bonds->len; i++)
    {
      const guint *ends = g_array_index (ring_bonds, EspRingBond, i).atoms;

      add_partners (atoms, ends[0], ends[1]);
      for (guint a = ends[0], b = ends[1]; a != b && MAX (a, b) != ESP_NONE;)
        {
          guint *later = a > b ? &a : &b;

          atoms[*later].in_ring = TRUE;
          *later = written[*later].parent;
        }
    }
  for (guint i = 0; i < n_atoms; i++)
    if (atoms[i].in_ring && written[i].parent != ESP_NONE)
      add_partners (atoms, written[i].parent, i);

  /* An atom with no partner at all is let pass. Published data write the carbon between two C=O groups so. */
  for (guint i = 0; i < n_atoms; i++)
    if (atoms[i].n_partners > 0 && atoms[i].mate == ESP_NONE && !place_double_bond (atoms, i))
      return i;
  return ESP_NONE;
}

gboolean
esp_valences_check (const GArray *written_atoms, const GArray *ring_bonds, const char *end,
                    const char **mistake, GError **error)
{
  const EspWrittenAtom *written = &g_array_index (written_atoms, EspWrittenAtom, 0);
  const guint n_atoms = written_atoms->len;

  if (n_atoms > ESP_MAX_CHECKED_ATOMS)
    return TRUE;

  g_autofree Atom *atoms = g_new0 (Atom, n_atoms);
  for (guint i = 0; i < n_atoms; i++)
    {
      atoms[i] = describe_atom (written[i].start);
      if (written[i].parent != ESP_NONE)
        count_bond (&atoms[i], &atoms[written[i].parent], written[i].bond);
    }
  for (guint i = 0; i < ring_bonds->len; i++)
    {
      const EspRingBond *bond = &g_array_index (ring_bonds, EspRingBond, i);

      count_bond (&atoms[bond->atoms[0]], &atoms[bond->atoms[1]], bond->bond);
    }

  guint overfull = 0;
  while (overfull < n_atoms && (atoms[overfull].most == 0 || atoms[overfull].valence <= atoms[overfull].most))
    overfull++;

  const guint suspect = overfull < n_atoms ? overfull : find_unpaired (atoms, written, n_atoms, ring_bonds);
  if (suspect == ESP_NONE || esp_toolkit_accepts (written[0].start, (gsize) (end - written[0].start)))
    return TRUE;
  *mistake = written[suspect].start;
  if (suspect == overfull)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("this atom has too many bonds for its element (a valence of %d); if it is charged, "
                        "write it as in [O+]"),
                     atoms[suspect].valence);
  return esp_fail (
      error, ESP_ERROR_INPUT,
      _ ("lower-case atoms are aromatic, but single and double bonds cannot alternate in this ring; "
         "an atom, a charge or a hydrogen as in [nH] may be missing"));
}
