/* Copies a SMILES token by token, and remembers of the atoms that can still get a bond whether they are
 * aromatic. */
#include "molecule/aromatic-bonds.h"

#include <string.h>

#define N_RINGS 100

typedef enum
{
  RING_UNUSED,
  RING_FROM_AROMATIC, /* it was opened at an aromatic atom, with no bond written */
  RING_OTHER
} Ring;

static gsize
measure_token (const char *at)
{
  if (*at == '[')
    return MIN (strcspn (at, "]") + 1, strlen (at));
  if (*at == '%' && g_ascii_isdigit (at[1]) && g_ascii_isdigit (at[2]))
    return 3;
  return g_str_has_prefix (at, "Cl") || g_str_has_prefix (at, "Br") ? 2 : 1;
}

char *
esp_spell_aromatic_bonds (const char *smiles)
{
  GString *out = g_string_new (NULL);
  g_autoptr (GByteArray) branches = g_byte_array_new ();
  Ring rings[N_RINGS] = { RING_UNUSED };
  guint8 from_aromatic = FALSE;
  gboolean is_written = FALSE;

  for (const char *at = smiles; *at != '\0';)
    {
      const gsize length = measure_token (at);
      gboolean joins_aromatic = FALSE;

      if (*at == '(')
        g_byte_array_append (branches, &from_aromatic, 1);
      else if (*at == ')' && branches->len > 0)
        {
          from_aromatic = branches->data[branches->len - 1];
          g_byte_array_set_size (branches, branches->len - 1);
        }
      else if (g_ascii_isdigit (*at) || (*at == '%' && length > 1))
        {
          Ring *ring = &rings[length > 1 ? 10 * (at[1] - '0') + at[2] - '0' : *at - '0'];
          const Ring here = from_aromatic && !is_written ? RING_FROM_AROMATIC : RING_OTHER;

          joins_aromatic = *ring == RING_FROM_AROMATIC && here == RING_FROM_AROMATIC;
          *ring = *ring == RING_UNUSED ? here : RING_UNUSED;
        }
      else if (*at == '[' || *at == '*' || g_ascii_isalpha (*at))
        {
          const gboolean is_aromatic = g_ascii_islower (at[strspn (at, "[0123456789")]);

          joins_aromatic = from_aromatic && is_aromatic && !is_written;
          from_aromatic = (guint8) is_aromatic;
        }
      if (joins_aromatic)
        g_string_append_c (out, ':');
      g_string_append_len (out, at, (gssize) length);
      is_written = strchr ("-=#$:/\\.", *at) != NULL;
      at += length;
    }
  return g_string_free (out, FALSE);
}
