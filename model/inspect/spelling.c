/* Chooses how a list spells trees, and spells them. */
#include "inspect/spelling.h"

#include "base/text.h"
#include "datafile/writer.h"
#include "notation/term.h"

#define SAMPLE_TREES 20
#define LEAST_VOCABULARY 100
#define MOST_ATOMS 1000

static gboolean
has_words_alone (const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].n_values > 0 || (tree->nodes[i].size > 1) != (*esp_tree_get_symbol (tree, i) == '\0'))
      return FALSE;
  return TRUE;
}

static gboolean
write_molecule (GString *out, const EspTree *tree)
{
  const gsize start = out->len;

  if (tree->n_nodes <= MOST_ATOMS
      && esp_writer_write_tree (esp_writer_find ("smiles", NULL), out, tree, FALSE))
    return TRUE;
  g_string_truncate (out, start);
  return FALSE;
}

EspSpelling
esp_spelling_choose (const EspDataset *dataset)
{
  const gboolean has_vocabulary = esp_names_count (dataset->symbols) >= LEAST_VOCABULARY;
  const gboolean has_carbon = esp_names_find (dataset->symbols, "C") != ESP_NONE;
  const guint count = MIN (dataset->n_trees, SAMPLE_TREES), most = count - count / 4;
  guint n_sentences = 0, n_molecules = 0;
  g_autoptr (GString) unwanted = g_string_new (NULL);

  if (dataset->times.is_series)
    return ESP_SPELL_SERIES;
  for (guint i = 0; i < count; i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);

      n_sentences += has_vocabulary && has_words_alone (&tree);
      n_molecules += has_carbon && write_molecule (unwanted, &tree);
    }
  return n_sentences >= most ? ESP_SPELL_WORDS : n_molecules >= most ? ESP_SPELL_SMILES : ESP_SPELL_TERM;
}

static void
write_words (GString *out, const EspTree *tree, gsize max_bytes)
{
  const gsize start = out->len;

  for (guint i = 0; i < tree->n_nodes; i++)
    {
      if (tree->nodes[i].size > 1)
        continue;
      if (out->len - start > max_bytes)
        {
          g_string_append (out, "…");
          return;
        }
      g_string_append (i > 0 ? g_string_append_c (out, ' ') : out, esp_tree_get_symbol (tree, i));
    }
}

static gboolean
is_window (const EspTree *tree)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    if (tree->nodes[i].n_values != 1 || tree->nodes[i].height != i + 1
        || *esp_tree_get_symbol (tree, i) != '\0')
      return FALSE;
  return TRUE;
}

static void
write_values (GString *out, const EspTree *tree, gsize max_bytes)
{
  const gsize start = out->len;
  guint i = 0;

  for (; i < tree->n_nodes && out->len - start <= max_bytes; i++)
    g_string_append_printf (out, "%s%s", i > 0 ? ", " : "",
                            esp_numeral_rounded (*esp_tree_get_values (tree, i), 6).text);
  if (i < tree->n_nodes)
    g_string_append (out, "…");
}

void
esp_spell (GString *out, const EspTree *tree, EspSpelling spelling, gsize max_bytes)
{
  if (spelling == ESP_SPELL_WORDS && has_words_alone (tree))
    write_words (out, tree, max_bytes);
  else if (spelling == ESP_SPELL_SERIES && is_window (tree))
    write_values (out, tree, max_bytes);
  else if (spelling != ESP_SPELL_SMILES || !write_molecule (out, tree))
    esp_term_write (out, tree, esp_tree_root (tree), max_bytes);
}
