/* Reads and writes sequences of words or characters. */
#include "notation/sequence.h"

#include <glib/gi18n.h>

static gboolean
read_chain (EspCursor *cursor, gboolean words, GError **error)
{
  const char *end = esp_cursor_line_end (cursor);

  if (cursor->at == end)
    return esp_cursor_expected (cursor, _ ("a symbol"), error);
  for (guint arity = 0; cursor->at < end; arity = 1)
    {
      const char *start = cursor->at;

      do
        cursor->at = g_utf8_next_char (cursor->at);
      while (words && cursor->at < end && !esp_is_space (cursor->at));

      const EspLabel label = esp_builder_label_part (cursor->builder, start, (gsize) (cursor->at - start));
      if (!esp_builder_push (cursor->builder, label, arity, error))
        return FALSE;
      esp_cursor_skip_blanks (cursor);
    }
  return TRUE;
}

gboolean
esp_sequence_read (EspCursor *cursor, GError **error)
{
  return read_chain (cursor, TRUE, error);
}

gboolean
esp_characters_read (EspCursor *cursor, GError **error)
{
  return read_chain (cursor, FALSE, error);
}

void
esp_sequence_write (GString *out, const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? " " : "", esp_tree_get_symbol (tree, i));
}

void
esp_characters_write (GString *out, const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    g_string_append (out, esp_tree_get_symbol (tree, i));
}
