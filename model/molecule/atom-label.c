/* Writes the labels of atoms, and takes them apart again. */
#include "molecule/atom-label.h"

#include <stdlib.h>
#include <string.h>

#define RING_MARK "°"

static const char *const bond_signs[] = { "", "-", "=", "#", ":" };

void
esp_atom_label_write (char label[ESP_ATOM_LABEL_BYTES], const EspAtom *atom, EspBondKind bond)
{
  char hydrogens[8] = "", charge[8] = "";

  if (atom->hydrogens > 0)
    g_snprintf (hydrogens, sizeof hydrogens, atom->hydrogens > 1 ? "H%d" : "H", atom->hydrogens);
  if (atom->charge != 0)
    g_snprintf (charge, sizeof charge, abs (atom->charge) > 1 ? "%c%d" : "%c", atom->charge > 0 ? '+' : '-',
                abs (atom->charge));
  g_snprintf (label, ESP_ATOM_LABEL_BYTES, "%s%c%s%s%s%s", bond_signs[bond],
              atom->aromatic ? g_ascii_tolower (atom->element[0]) : atom->element[0], atom->element + 1,
              hydrogens, charge, atom->in_ring ? RING_MARK : "");
}

/* Reads a sign such as H or +, and the count after it, which is 1 unless it is written. */
static int
read_count (const char **at, char sign)
{
  if (**at != sign)
    return 0;
  ++*at;
  return g_ascii_isdigit (**at) ? (int) g_ascii_strtoll (*at, (char **) at, 10) : 1;
}

char **
esp_atom_label_split (const char *label)
{
  const char *atom = label + strspn (label, "-=#:");
  const char *at = atom + (*atom != 0);
  char **parts = g_new0 (char *, ESP_ATOM_LABEL_PARTS + 1);

  while (g_ascii_islower (*at))
    at++;
  parts[0] = g_strndup (atom, at - atom);
  parts[0][0] = g_ascii_toupper (parts[0][0]);
  parts[1] = g_strdup (g_ascii_islower (*atom) ? "aromatic" : "not aromatic");
  parts[2] = g_strdup_printf ("%d H", read_count (&at, 'H'));
  parts[3] = g_strdup_printf ("charge %d", *at == '-' ? -read_count (&at, '-') : read_count (&at, '+'));
  parts[4] = g_strdup (g_str_equal (at, RING_MARK) ? "in a ring" : "in no ring");
  parts[5] = atom > label ? g_strdup_printf ("bond %c", *label) : g_strdup ("centre");
  parts[6] = g_strdup_printf ("[%s]", atom);
  return parts;
}
