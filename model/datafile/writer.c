/* The table of formats that can be written. Each tree is read back to check that the format can hold it. */
#include "datafile/writer.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "datafile/csv-writer.h"
#include "notation/brackets.h"
#include "notation/json.h"
#include "notation/newick.h"
#include "notation/sequence.h"
#include "notation/smiles.h"
#include "notation/term.h"

static void
write_term (GString *out, const EspTree *tree)
{
  esp_term_write (out, tree, esp_tree_root (tree), G_MAXSIZE);
}

/* clang-format off */
const EspWriter esp_writers[] = {
  { "csv", "csv", .keeps = ESP_KEEPS_ROOT_TARGET, .separator = ',' },
  { "tsv", "tsv", .keeps = ESP_KEEPS_ROOT_TARGET, .separator = '\t' },
  { "term", "txt", .write = write_term },
  { "jsonl", "jsonl", N_("JSON cannot nest so deeply"), ESP_KEEPS_ROOT_TARGET },
  { "brackets", "mrg", N_("brackets cannot hold empty places, values, or spaces inside a symbol"),
    .write = esp_brackets_write },
  { "sentiment", "txt", N_("sentiment brackets have a number as every node’s target, plain words on the leaves alone, and no nils"),
    ESP_KEEPS_EVERY_TARGET, .write = esp_sentiment_write },
  { "parse", "txt", N_("an unlabelled parse has single words on the leaves alone, and no nils or values"),
    .write = esp_parse_write },
  { "newick", "nwk", N_("Newick has at most one value per node, no nils, and no tabs or line breaks inside a symbol"),
    .write = esp_newick_write },
  { "smiles", "smi", N_("SMILES can hold only atoms and pairs of ring numbers"), .write = esp_smiles_write },
  { "sequence", "txt", N_("a sequence has a single word per node, and one child at most"),
    .write = esp_sequence_write },
  { "characters", "txt", N_("a sequence of characters has a single character per node, and one child at most"),
    .write = esp_characters_write },
  { NULL },
};
/* clang-format on */

const EspWriter *
esp_writer_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (const EspWriter *writer = esp_writers; writer->name != NULL; writer++)
    {
      if (g_ascii_strcasecmp (writer->name, name) == 0)
        return writer;
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", writer->name);
    }
  esp_fail (error, ESP_ERROR_USAGE, _ ("there is no format “%s”; the formats are %s"), name, names->str);
  return NULL;
}

const char *
esp_writer_get_title (const EspWriter *self)
{
  if (self->separator != '\0')
    return self->separator == ',' ? _ ("Table with commas (CSV)") : _ ("Table with tabs (TSV)");
  return _ (esp_notation_find (self->name)->title);
}

/* The names of the columns tell a reader what their cells would leave in doubt. */
static void
write_table (GString *out, const EspDataset *dataset, char separator)
{
  EspCsv csv = { out, separator };
  const guint n_targets =
      esp_names_count (dataset->targets) > 0 ? MAX (esp_dataset_count_target_columns (dataset), 1) : 0;
  const gboolean has_names =
      esp_records_find_use (dataset->records, ESP_USE_NAME) != ESP_NONE && !dataset->times.is_series;
  const gboolean numeric = esp_dataset_has_numeric_targets (dataset);

  esp_csv_add_text (&csv, "term");
  for (guint c = 0; c < n_targets; c++)
    esp_csv_add_text (&csv, n_targets > 1           ? esp_dataset_get_target_column (dataset, c)
                            : dataset->tree_targets ? "target term"
                            : numeric               ? "target"
                                                    : "class");
  if (has_names)
    esp_csv_add_text (&csv, "name");
  esp_csv_end_row (&csv);
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);
      const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));

      esp_csv_add_tree (&csv, &tree);
      for (guint c = 0; c < n_targets; c++)
        {
          g_autofree char *cell = n_targets > 1 ? esp_target_get_cell (target, c) : g_strdup (target);

          esp_csv_add_target (&csv, cell, dataset->tree_targets);
        }
      if (has_names)
        esp_csv_add_text (&csv, esp_tree_get_name (&tree) != NULL ? esp_tree_get_name (&tree) : "");
      esp_csv_end_row (&csv);
    }
}

/* Each notation is written as well as it goes; its reader is then the judge of whether that is the tree. */
static gboolean
reads_back (const EspNotation *notation, const char *line, const EspTree *tree)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  EspCursor cursor = { line, line + strlen (line), builder, .only_syntax = TRUE };

  if (strpbrk (line, "\t\n\r") != NULL || esp_cursor_sees_comment (&cursor)
      || !esp_cursor_read_all (&cursor, notation->read, NULL) || !esp_builder_end_tree (builder, NULL, NULL))
    return FALSE;

  const EspTree read = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_tree_equal (tree, &read);
}

gboolean
esp_writer_write_tree (const EspWriter *self, GString *out, const EspTree *tree, gboolean numeric_targets)
{
  const gsize start = out->len;

  if (self->write != NULL)
    self->write (out, tree);
  else
    esp_json_write (out, tree, numeric_targets);
  return self->needs == NULL || reads_back (esp_notation_find (self->name), out->str + start, tree);
}

gboolean
esp_writer_write (const EspWriter *self, GString *out, const EspDataset *dataset, GError **error)
{
  const gboolean numeric = esp_dataset_has_numeric_targets (dataset);

  if (self->separator != '\0')
    {
      write_table (out, dataset, self->separator);
      return TRUE;
    }
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      if (!esp_writer_write_tree (self, out, &tree, numeric))
        return esp_fail (error, ESP_ERROR_INPUT, _ ("tree %u cannot be written in this format: %s"), t + 1,
                         _ (self->needs));
      g_string_append_c (out, '\n');
    }
  return TRUE;
}

const char *
esp_writer_describe_loss (const EspWriter *self, const EspDataset *dataset)
{
  if (self->keeps == ESP_KEEPS_NO_TARGET && esp_names_count (dataset->targets) > 0)
    return _ ("This format has no place for the targets; CSV, TSV and JSON Lines have one.");
  if (self->keeps == ESP_KEEPS_ROOT_TARGET && dataset->inner_targets)
    return _ ("This format keeps only the roots’ targets; sentiment brackets keep every node’s.");
  return NULL;
}
