/* Writes a tree and its target as one line of JSON. */
#include "notation/json.h"

#include <stdlib.h>

#include "base/text.h"
#include "notation/term.h"

static void
write_string (GString *out, const char *text)
{
  g_autoptr (json_t) string = json_string (text);
  char *quoted = json_dumps (string, JSON_ENCODE_ANY);

  g_string_append (out, quoted);
  free (quoted);
}

static void
write_label (GString *out, const EspTree *tree, guint node)
{
  const guint n_values = tree->nodes[node].n_values;

  if (n_values > 0)
    g_string_append (out, "{\"symbol\": ");
  write_string (out, esp_tree_get_symbol (tree, node));
  for (guint i = 0; i < n_values; i++)
    g_string_append_printf (out, "%s%s%s", i == 0 ? ", \"values\": [" : ", ",
                            esp_numeral_exact (esp_tree_get_values (tree, node)[i]).text,
                            i + 1 == n_values ? "]}" : "");
}

/* Jansson writes by recursion, which a high tree would overflow. */
static void
write_tree (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      if (!walk.entering)
        {
          g_string_append_c (out, ']');
          continue;
        }
      for (guint i = 0; i < walk.nils_before; i++)
        g_string_append (out, ", null");
      g_string_append (out, walk.node == walk.top ? "[" : ", [");
      write_label (out, tree, walk.node);
    }
}

static gboolean
write_term_as_tree (GString *out, const char *term)
{
  g_autoptr (EspDataset) parsed = esp_term_parse (term, NULL);

  if (parsed == NULL)
    return FALSE;

  const EspTree tree = esp_dataset_get_tree (parsed, 0);
  write_tree (out, &tree);
  return TRUE;
}

static void
write_targets (GString *out, const EspDataset *dataset, const char *target)
{
  g_string_append (out, ", \"targets\": {");
  for (guint column = 0; column < esp_dataset_count_target_columns (dataset); column++)
    {
      g_autofree char *cell = esp_target_get_cell (target, column);
      double number;

      g_string_append (out, column > 0 ? ", " : "");
      write_string (out, esp_dataset_get_target_column (dataset, column));
      g_string_append (out, ": ");

      /* A number has been given its exact spelling in reading, which a code such as 01 has not. */
      if (cell == NULL
          || (esp_parse_number (cell, &number) && g_str_equal (cell, esp_numeral_exact (number).text)))
        g_string_append (out, cell != NULL ? cell : "null");
      else
        write_string (out, cell);
    }
  g_string_append_c (out, '}');
}

void
esp_json_write (GString *out, const EspTree *tree, gboolean numeric)
{
  const char *target = esp_tree_get_target (tree, esp_tree_root (tree));

  g_string_append (out, "{\"tree\": ");
  write_tree (out, tree);
  if (esp_dataset_count_target_columns (tree->dataset) > 1)
    write_targets (out, tree->dataset, target);
  else if (target != NULL)
    {
      g_string_append (out, ", \"target\": ");
      if (numeric)
        g_string_append (out, esp_numeral_exact (g_ascii_strtod (target, NULL)).text);
      else if (!tree->dataset->tree_targets || !write_term_as_tree (out, target))
        write_string (out, target);
    }
  g_string_append_c (out, '}');
}
