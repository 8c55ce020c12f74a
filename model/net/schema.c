/* Surveys the training trees for their symbols and targets, and reshapes trees for a network. */
#include "net/schema.h"

#include <math.h>
#include <string.h>

#include "molecule/atom-label.h"
#include "molecule/atom-trees.h"
#include "net/target.h"
#include "notation/term.h"

void
esp_spread_sums_add (EspSpreadSums *self, double x)
{
  const double difference = x - self->mean;

  self->mean += difference / ++self->count;
  self->squares += difference * (x - self->mean);
}

EspScaling
esp_spread_sums_get_scaling (const EspSpreadSums *self)
{
  const double deviation = sqrt (self->squares / self->count);

  return (EspScaling){ self->mean, isnormal (deviation) ? deviation : 1 };
}

char **
esp_alphabet_split_label (const EspAlphabet *self, const char *label)
{
  if (self->reading == ESP_LABELS_OF_ATOMS)
    return esp_atom_label_split (label);

  char **parts = g_new0 (char *, 2);
  parts[0] = self->reading == ESP_LABELS_IN_LOWER_CASE ? g_utf8_strdown (label, -1) : g_strdup (label);
  return parts;
}

/* Returns: the row of the first symbol of @label. */
static guint
add_label (EspAlphabet *self, const char *label)
{
  g_auto (GStrv) parts = esp_alphabet_split_label (self, label);
  const guint first = esp_names_add (self->symbols, parts[0]);

  for (guint i = 1; i < self->n_parts; i++)
    esp_names_add (self->symbols, parts[i]);
  return first;
}

/* The root of a molecule only stands for the sum over its atoms, so it does not count. */
static void
measure_atom_trees (EspAlphabet *self, const EspDataset *data)
{
  self->max_height--;
  self->fan_out = 1;
  for (guint t = 0; t < data->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, t);

      for (guint i = 0; i < esp_tree_root (&tree); i++)
        if (tree.nodes[i].parent != esp_tree_root (&tree))
          self->fan_out = MAX (self->fan_out, tree.nodes[i].slot + 1);
    }
}

void
esp_alphabet_init (EspAlphabet *self, EspLabelReading reading, const EspDataset *data, const guint *indices,
                   guint count)
{
  const gboolean of_atoms = reading == ESP_LABELS_OF_ATOMS;
  const guint n_labels = esp_names_count (data->symbols), n_parts = of_atoms ? ESP_ATOM_LABEL_PARTS : 1;
  g_autofree EspSpreadSums *sums = g_new0 (EspSpreadSums, data->n_values + 1);
  g_autofree guint *rows = g_new0 (guint, n_labels); /* of each label that has been seen, plus 1 */

  *self = (EspAlphabet){ .reading = reading,
                         .n_parts = n_parts,
                         .symbols = esp_names_new (),
                         .value_counts = g_new0 (guint, (gsize) n_labels * n_parts + 1),
                         .n_values = data->n_values,
                         .scalings = g_new (EspScaling, data->n_values),
                         .fan_out = MAX (data->fan_out, 1),
                         .max_height = data->max_height,
                         .max_size = data->max_size };
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, indices[t]);

      for (guint i = 0; i < tree.n_nodes - of_atoms; i++)
        {
          const EspNode *node = &tree.nodes[i];

          if (rows[node->symbol] == 0)
            rows[node->symbol] = add_label (self, esp_tree_get_symbol (&tree, i)) + 1;

          guint *n_values = &self->value_counts[rows[node->symbol] - 1];
          *n_values = MAX (*n_values, node->n_values);
          for (guint v = 0; v < node->n_values; v++)
            esp_spread_sums_add (&sums[v], esp_tree_get_values (&tree, i)[v]);
        }
    }
  if (of_atoms)
    measure_atom_trees (self, data);
  self->n_rows = esp_names_count (self->symbols) + 1;
  for (guint v = 0; v < self->n_values; v++)
    self->scalings[v] = esp_spread_sums_get_scaling (&sums[v]);
}

static void
alphabet_clear (EspAlphabet *self)
{
  g_clear_pointer (&self->symbols, esp_names_free);
  g_clear_pointer (&self->value_counts, g_free);
  g_clear_pointer (&self->scalings, g_free);
}

const char *
esp_alphabet_get_symbol (const EspAlphabet *self, guint row)
{
  return row + 1 < self->n_rows ? esp_names_get (self->symbols, row) : "<unknown>";
}

EspDataset *
esp_schema_parse_targets (const EspDataset *data, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint i = 0; i < esp_names_count (data->targets); i++)
    {
      const char *term = esp_names_get (data->targets, i);
      EspCursor cursor = { term, term + strlen (term), builder };

      if (!esp_cursor_read_all (&cursor, esp_term_read, error)
          || !esp_builder_end_tree (builder, NULL, error))
        return NULL;
    }
  return esp_builder_finish (builder);
}

gboolean
esp_schema_init (EspSchema *self, const EspSettings *settings, const EspDataset *data, const guint *indices,
                 guint count, GError **error)
{
  EspLabelReading reading =
      esp_settings_is (settings, "case", "fold") ? ESP_LABELS_IN_LOWER_CASE : ESP_LABELS_AS_WRITTEN;

  if (self->atom_depth > 0)
    reading = ESP_LABELS_OF_ATOMS;
  esp_alphabet_init (&self->input, reading, data, indices, count);
  self->classes = esp_names_new ();
  self->scaling = (EspScaling){ 0, 1 };
  self->target = esp_target_of (data, settings);
  self->every_node = esp_target_is_direct (self->target) && data->inner_targets
                     && esp_settings_is (settings, "targets", "nodes");
  return !self->target->has_head || self->target->survey (self, settings, data, indices, count, error);
}

void
esp_schema_clear (EspSchema *self)
{
  alphabet_clear (&self->input);
  alphabet_clear (&self->output);
  g_clear_pointer (&self->classes, esp_names_free);
  g_clear_pointer (&self->column_name, g_free);
  for (guint i = 0; i < self->n_columns; i++)
    {
      esp_names_free (self->columns[i].classes);
      g_free (self->columns[i].column_name);
    }
  g_clear_pointer (&self->columns, g_free);
  self->n_columns = 0;
}

EspDataset *
esp_schema_reshape (const EspSchema *self, const EspDataset *data, GError **error)
{
  if (self->atom_depth > 0)
    return esp_atom_trees_new (data, self->atom_depth, error);

  g_autoptr (EspDataset) halfway = esp_reshape (data, self->reshapes[0], error);

  /* Sequences are chains already. What matters is the training file, so that a tree is read the same way
   * whichever trees come with it. */
  if (halfway == NULL || (self->reshapes[1] == ESP_RESHAPE_CHAIN && self->knows_only_chains))
    return g_steal_pointer (&halfway);
  return esp_reshape (halfway, self->reshapes[1], error);
}
