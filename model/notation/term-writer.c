/* Writes trees as terms, with quotes round the symbols that need them. */
#include "notation/term.h"

#include <string.h>

#include "base/text.h"
#include "notation/term-syntax.h"

static gboolean
is_plain_word (const char *symbol)
{
  const char *end = symbol;

  while (g_ascii_isalnum (*end))
    end++;
  return end > symbol && *end == '\0';
}

static gboolean
needs_quotes (const char *symbol, gboolean has_children)
{
  if (is_plain_word (symbol))
    return esp_term_is_nil (symbol);

  const EspCursor cursor = { symbol, symbol + strlen (symbol) };
  const EspOperator *op = esp_term_find_operator (&cursor);

  if (op != NULL && has_children && strcmp (op->text, symbol) == 0)
    return FALSE;

  /* "#", "%" and "`" could begin a comment, and a backslash could hide a bracket from a table's splitter.
   * At the start of a file, U+FEFF would be taken for a byte-order mark. */
  return g_str_has_prefix (symbol, "\ufeff") || *symbol == '\0' || esp_term_symbol_end (&cursor) != cursor.end
         || esp_term_is_nil (symbol) || strpbrk (symbol, "#%`\\") != NULL;
}

static void
write_quoted (GString *out, const char *symbol)
{
  const char quote = strchr (symbol, '\'') != NULL && strchr (symbol, '"') == NULL ? '"' : '\'';

  g_string_append_c (out, quote);
  for (const char *c = symbol; *c != '\0'; c++)
    {
      if (*c == '\n')
        g_string_append (out, "\\n");
      else if (*c == '\r')
        g_string_append (out, "\\r");
      else if (*c == '\t')
        g_string_append (out, "\\t");
      else if (*c == quote || *c == '\\')
        g_string_append_printf (out, "\\%c", *c);
      else
        g_string_append_c (out, *c);
    }
  g_string_append_c (out, quote);
}

static void
write_label (GString *out, const EspTree *tree, guint node, guint arity)
{
  const char *symbol = esp_tree_get_symbol (tree, node);
  const guint n_values = tree->nodes[node].n_values;

  if (*symbol != '\0' || (n_values == 0 && arity < 2))
    {
      if (needs_quotes (symbol, arity > 0))
        write_quoted (out, symbol);
      else
        g_string_append (out, symbol);
    }
  for (guint i = 0; i < n_values; i++)
    g_string_append_printf (out, "%s%s%s", i == 0 ? "{" : ", ",
                            esp_numeral_exact (esp_tree_get_values (tree, node)[i]).text,
                            i + 1 == n_values ? "}" : "");
}

void
esp_term_write (GString *out, const EspTree *tree, guint top, gsize max_bytes)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = top };
  const gsize start = out->len;

  while (esp_walk_next (&walk))
    {
      const EspNode *node = &tree->nodes[walk.node];

      if (!walk.entering)
        {
          if (node->size > 1)
            g_string_append_c (out, ')');
          continue;
        }
      if (walk.node != top && node->slot > walk.nils_before)
        g_string_append (out, ", ");
      if (out->len - start > max_bytes)
        {
          g_string_append (out, "…");
          return;
        }
      for (guint i = 0; i < walk.nils_before; i++)
        g_string_append (out, "nil, ");
      write_label (out, tree, walk.node, esp_tree_get_arity (tree, walk.node));
      if (node->size > 1)
        g_string_append_c (out, '(');
    }
}

char *
esp_term_to_string (const EspTree *tree)
{
  GString *out = g_string_new (NULL);

  esp_term_write (out, tree, esp_tree_root (tree), G_MAXSIZE);
  return g_string_free (out, FALSE);
}

char *
esp_term_spell_label (const EspTree *tree, guint node)
{
  const char *symbol = esp_tree_get_symbol (tree, node);
  g_autoptr (EspDataset) bare = esp_term_parse_label (symbol);

  if (tree->nodes[node].n_values == 0 && g_str_equal (esp_names_get (bare->symbols, 0), symbol))
    return g_strdup (symbol);

  GString *out = g_string_new (NULL);
  write_label (out, tree, node, 0);
  return g_string_free (out, FALSE);
}
