/* Reads and writes SMILES. The syntax is that of OpenSMILES. */
#include "notation/smiles.h"

#include <glib/gi18n.h>
#include <string.h>

#include "notation/valences.h"

#define N_RINGS 100

/* Each stands between spaces. D, T, R and X are not elements, but some toolkits take them. */
static const char elements[] = " H He Li Be B C N O F Ne Na Mg Al Si P S Cl Ar K Ca Sc Ti V Cr Mn Fe Co Ni "
                               "Cu Zn Ga Ge As Se Br Kr Rb Sr Y"
                               " Zr Nb Mo Tc Ru Rh Pd Ag Cd In Sn Sb Te I Xe Cs Ba La Ce Pr Nd Pm Sm Eu Gd "
                               "Tb Dy Ho Er Tm Yb Lu Hf Ta W Re"
                               " Os Ir Pt Au Hg Tl Pb Bi Po At Rn Fr Ra Ac Th Pa U Np Pu Am Cm Bk Cf Es Fm "
                               "Md No Lr Rf Db Sg Bh Hs Mt Ds Rg"
                               " Cn Nh Fl Mc Lv Ts Og b c n o p s se as te si * D T R X ";

typedef struct
{
  const char *bracket;
  guint n_open;
  guint atom; /* the atom from which it branches */
} Branch;

typedef struct
{
  const char *start; /* where its first end is written; NULL unless the ring is open */
  guint atom;
  char bond;
} Ring;

typedef struct
{
  EspCursor *cursor;
  GArray *branches;
  gboolean has_atom;   /* since the start, or since the last "(" */
  GArray *atoms;       /* EspWrittenAtom */
  GArray *ring_bonds;  /* EspRingBond */
  guint atom;          /* the atom to which the next one is bonded */
  guint first_closure; /* the ring bonds from here on were closed at that atom */
  Ring rings[N_RINGS];
} Molecule;

static gboolean
take_element (EspCursor *cursor)
{
  for (int length = (int) MIN (2, cursor->end - cursor->at); length > 0; length--)
    {
      char wanted[5] = { ' ', cursor->at[0], cursor->at[length - 1] };

      wanted[length + 1] = ' ';
      if (strstr (elements, wanted) != NULL)
        {
          cursor->at += length;
          return TRUE;
        }
    }
  return FALSE;
}

static void
skip_all (EspCursor *cursor, const char *bytes)
{
  while (esp_cursor_sees_one_of (cursor, bytes))
    cursor->at++;
}

/* In square brackets: an isotope, the element, its chirality, its hydrogens, its charge, and a class. */
static gboolean
read_bracket_atom (EspCursor *cursor, GError **error)
{
  static const char digits[] = "0123456789";
  static const char *const shapes[] = { "@", "TH", "AL", "SP", "TB", "OH" };

  skip_all (cursor, digits);
  if (!take_element (cursor) && !esp_cursor_take (cursor, "#"))
    return esp_cursor_expected (cursor, _ ("a chemical element"), error);
  if (strchr ("#R", cursor->at[-1]) != NULL)
    skip_all (cursor, digits);
  if (esp_cursor_take (cursor, "@"))
    for (gsize i = 0; i < G_N_ELEMENTS (shapes); i++)
      if (esp_cursor_take (cursor, shapes[i]))
        skip_all (cursor, digits);

  /* Some toolkits also take the charge before the hydrogens. */
  for (gboolean has_hydrogens = FALSE, has_charge = FALSE;; skip_all (cursor, digits))
    {
      if (!has_hydrogens && esp_cursor_take (cursor, "H"))
        has_hydrogens = TRUE;
      else if (!has_charge && esp_cursor_sees_one_of (cursor, "+-"))
        {
          has_charge = TRUE;
          skip_all (cursor, *cursor->at == '+' ? "+" : "-");
        }
      else
        break;
    }
  if (esp_cursor_take (cursor, ":"))
    skip_all (cursor, digits);
  return esp_cursor_take (cursor, "]") || esp_cursor_expected (cursor, _ ("“]” after the atom"), error);
}

static gboolean
read_atom (EspCursor *cursor, GError **error)
{
  if (esp_cursor_take (cursor, "["))
    return read_bracket_atom (cursor, error);
  if (esp_cursor_take (cursor, "Cl") || esp_cursor_take (cursor, "Br"))
    return TRUE;
  if (esp_cursor_sees (cursor, ">"))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("this is a reaction, not a molecule; put its reactants and its products in columns of their own"));
  if (!esp_cursor_sees_one_of (cursor, "BCNOPSFIbcnops*"))
    return esp_cursor_expected (cursor, _ ("an atom"), error);
  cursor->at++;
  return TRUE;
}

/* Returns: the ring number at the cursor, or ESP_NONE. */
static guint
take_ring_number (EspCursor *cursor)
{
  EspCursor ahead = *cursor;
  const guint n_digits = esp_cursor_take (&ahead, "%") ? 2 : 1;
  guint number = 0;

  for (guint i = 0; i < n_digits; i++)
    {
      if (!g_ascii_isdigit (esp_cursor_peek (&ahead)))
        return ESP_NONE;
      number = 10 * number + (guint) g_ascii_digit_value (*ahead.at++);
    }
  cursor->at = ahead.at;
  return number;
}

static gboolean
are_bonded (const Molecule *self, guint other)
{
  for (guint i = self->first_closure; i < MIN (self->ring_bonds->len, self->first_closure + N_RINGS); i++)
    if (g_array_index (self->ring_bonds, EspRingBond, i).atoms[0] == other)
      return TRUE;
  return g_array_index (self->atoms, EspWrittenAtom, self->atom).parent == other
         || g_array_index (self->atoms, EspWrittenAtom, other).parent == self->atom;
}

/* Opens the ring, or closes it. A slash only says on which side a bond lies, so the two ends may differ in
 * it. */
static gboolean
join_ring (Molecule *self, guint number, char bond, const char *start, GError **error)
{
  const Ring ring = self->rings[number];
  const char order = (char) (bond == '/' || bond == '\\' ? '\0' : bond);

  self->rings[number] = (Ring){ ring.start == NULL ? start : NULL, self->atom, order };
  if (ring.start == NULL)
    return TRUE;
  if (ring.atom == self->atom)
    esp_fail (error, ESP_ERROR_INPUT, _ ("ring %u bonds an atom to itself"), number);
  else if (are_bonded (self, ring.atom))
    esp_fail (error, ESP_ERROR_INPUT, _ ("ring %u joins two atoms that already have a bond"), number);
  else if (ring.bond != '\0' && order != '\0' && ring.bond != order)
    esp_fail (error, ESP_ERROR_INPUT, _ ("the two ends of ring %u have different bonds"), number);
  else
    {
      const EspRingBond closed = { { ring.atom, self->atom }, (char) (order != '\0' ? order : ring.bond) };

      g_array_append_val (self->ring_bonds, closed);
      return TRUE;
    }
  self->cursor->at = start;
  return FALSE;
}

/* Reads an atom or a ring number, with the bond before it. An atom's node stays open until its branch ends,
 * because all that follows hangs below it. */
static gboolean
read_bonded (Molecule *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  EspBuilder *builder = cursor->builder;

  /* Tables that have passed through a programming language often have their backslashes doubled. */
  cursor->at += esp_cursor_sees (cursor, "\\\\");

  const char *start = cursor->at;
  const gboolean has_bond = esp_cursor_sees_one_of (cursor, self->atom != ESP_NONE ? "-=#$:/\\." : "/\\.");
  const char bond = (char) (has_bond ? *cursor->at++ : '\0');
  const guint ring = self->has_atom && bond != '.' ? take_ring_number (cursor) : ESP_NONE;
  if (ring != ESP_NONE)
    return join_ring (self, ring, bond, start, error)
           && esp_builder_push (
               builder, esp_builder_label_part (builder, start, (gsize) (cursor->at - start)), 0, error);

  const EspWrittenAtom atom = { cursor->at, bond == '.' ? ESP_NONE : self->atom, bond };
  if (!read_atom (cursor, error))
    return FALSE;
  self->atom = self->atoms->len;
  self->has_atom = TRUE;
  g_array_append_val (self->atoms, atom);
  self->first_closure = self->ring_bonds->len;
  return esp_builder_open (builder, esp_builder_label_part (builder, start, (gsize) (cursor->at - start)),
                           error);
}

static gboolean
close_down_to (EspBuilder *builder, guint n_open, GError **error)
{
  while (esp_builder_get_n_open (builder) > n_open)
    if (!esp_builder_close (builder, error))
      return FALSE;
  return TRUE;
}

static gboolean
read_token (Molecule *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const Branch branch = { cursor->at, esp_builder_get_n_open (cursor->builder), self->atom };

  if (self->has_atom && esp_cursor_take (cursor, "("))
    {
      g_array_append_val (self->branches, branch);
      self->has_atom = FALSE;
      return TRUE;
    }
  if (self->has_atom && self->branches->len > 0 && esp_cursor_take (cursor, ")"))
    {
      const Branch closed = g_array_index (self->branches, Branch, self->branches->len - 1);

      g_array_set_size (self->branches, self->branches->len - 1);
      self->first_closure = self->ring_bonds->len;
      self->atom = closed.atom;
      return close_down_to (cursor->builder, closed.n_open, error);
    }
  return read_bonded (self, error);
}

/* CXSMILES adds coordinates and stereo groups after a space, between bars. */
static void
skip_extension (EspCursor *cursor)
{
  EspCursor ahead = { cursor->at, esp_cursor_line_end (cursor) };

  esp_cursor_skip_blanks (&ahead);
  if (esp_cursor_take (&ahead, "|") && esp_cursor_skip_past (&ahead, "|"))
    cursor->at = ahead.at;
}

gboolean
esp_smiles_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GArray) branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  g_autoptr (GArray) atoms = g_array_sized_new (FALSE, FALSE, sizeof (EspWrittenAtom), 32);
  g_autoptr (GArray) ring_bonds = g_array_new (FALSE, FALSE, sizeof (EspRingBond));
  Molecule molecule = { cursor, branches, .atoms = atoms, .ring_bonds = ring_bonds, .atom = ESP_NONE };
  const guint outside = esp_builder_get_n_open (cursor->builder);

  do
    {
      if (!read_token (&molecule, error))
        return FALSE;
    }
  while (cursor->at < cursor->end && !esp_is_space (cursor->at));

  if (branches->len > 0)
    return esp_cursor_unclosed (cursor, g_array_index (branches, Branch, branches->len - 1).bracket, error);
  for (guint i = 0; i < N_RINGS; i++)
    if (molecule.rings[i].start != NULL)
      {
        cursor->at = molecule.rings[i].start;
        return esp_fail (error, ESP_ERROR_INPUT, _ ("ring %u is never closed"), i);
      }
  if (!cursor->only_syntax && !esp_valences_check (atoms, ring_bonds, cursor->at, &cursor->at, error))
    return FALSE;
  skip_extension (cursor);
  return close_down_to (cursor->builder, outside, error);
}

/* An atom's children go in brackets, except for its ring numbers and its last child. */
static gboolean
is_branch (const EspTree *tree, guint node)
{
  const char *symbol = esp_tree_get_symbol (tree, node);
  const gboolean is_ring = *symbol != '\0' && g_ascii_isdigit (symbol[strlen (symbol) - 1]);

  return !is_ring && node != esp_tree_root (tree) && tree->nodes[node].parent != node + 1;
}

void
esp_smiles_write (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      if (is_branch (tree, walk.node))
        g_string_append_c (out, walk.entering ? '(' : ')');
      if (walk.entering)
        g_string_append (out, esp_tree_get_symbol (tree, walk.node));
    }
}
