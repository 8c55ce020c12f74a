#include "notation/smiles.h"

#include <glib/gi18n.h>
#include <string.h>

#define N_RINGS 100

typedef struct
{
  const char *bracket;
  guint n_open;
} Branch;

typedef struct
{
  EspCursor *cursor;
  GArray *branches;
  gboolean has_atom;          /* since the start, or since the last "(" */
  const char *rings[N_RINGS]; /* where each ring that is still open began */
} Molecule;

static gboolean
take_atom (EspCursor *cursor)
{
  if (esp_cursor_sees (cursor, "["))
    {
      const char *end = cursor->at;

      while (end < cursor->end && *end != ']' && g_ascii_isgraph (*end))
        end++;
      if (end == cursor->end || *end != ']')
        return FALSE;
      cursor->at = end + 1;
      return TRUE;
    }
  if (esp_cursor_take (cursor, "Cl") || esp_cursor_take (cursor, "Br"))
    return TRUE;
  if (!esp_cursor_sees_one_of (cursor, "BCNOPSFIbcnops*"))
    return FALSE;
  cursor->at++;
  return TRUE;
}

static gboolean
take_ring (Molecule *self)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;
  const guint n_digits = esp_cursor_take (cursor, "%") ? 2 : 1;
  int number = 0;

  for (guint i = 0; i < n_digits; i++)
    {
      if (!g_ascii_isdigit (esp_cursor_peek (cursor)))
        {
          cursor->at = start;
          return FALSE;
        }
      number = 10 * number + g_ascii_digit_value (*cursor->at++);
    }
  self->rings[number] = self->rings[number] == NULL ? start : NULL;
  return TRUE;
}

/* An atom stays open as a node until its branch ends, since all that follows hangs below it. */
static gboolean
read_bonded (Molecule *self, GError **error)
{
  EspCursor *cursor = self->cursor;
  const char *start = cursor->at;

  cursor->at += esp_cursor_sees_one_of (cursor, "-=#$:/\\.");

  const gboolean is_ring = self->has_atom && take_ring (self);
  if (!is_ring && !take_atom (cursor))
    return esp_cursor_expected (cursor, _ ("an atom"), error);
  self->has_atom = TRUE;

  g_autofree char *symbol = g_strndup (start, (gsize) (cursor->at - start));
  const EspLabel label = esp_builder_label (cursor->builder, symbol);
  return is_ring ? esp_builder_push (cursor->builder, label, 0, error)
                 : esp_builder_open (cursor->builder, label, error);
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
  const Branch branch = { cursor->at, esp_builder_get_n_open (cursor->builder) };

  if (self->has_atom && esp_cursor_take (cursor, "("))
    {
      g_array_append_val (self->branches, branch);
      self->has_atom = FALSE;
      return TRUE;
    }
  if (self->has_atom && self->branches->len > 0 && esp_cursor_take (cursor, ")"))
    {
      const guint n_open = g_array_index (self->branches, Branch, self->branches->len - 1).n_open;

      g_array_set_size (self->branches, self->branches->len - 1);
      return close_down_to (cursor->builder, n_open, error);
    }
  return read_bonded (self, error);
}

gboolean
esp_smiles_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GArray) branches = g_array_new (FALSE, FALSE, sizeof (Branch));
  Molecule molecule = { cursor, branches };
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
    if (molecule.rings[i] != NULL)
      {
        cursor->at = molecule.rings[i];
        return esp_fail (error, ESP_ERROR_INPUT, _ ("ring %u is never closed"), i);
      }
  return close_down_to (cursor->builder, outside, error);
}

/* Ring numbers and an atom's last child follow it bare; its other children are branches. */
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
