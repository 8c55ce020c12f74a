/* Binds the labels and targets of a data set to the rows and classes of a network. */
#include "net/examples.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"
#include "net/target.h"

static void
bind (EspBound *self, const EspAlphabet *alphabet, EspDataset *dataset)
{
  const guint n_symbols = esp_names_count (dataset->symbols);

  *self = (EspBound){ alphabet, dataset, g_new (guint, (gsize) n_symbols * alphabet->n_parts) };
  for (guint i = 0; i < n_symbols; i++)
    {
      g_auto (GStrv) parts = esp_alphabet_split_label (alphabet, esp_names_get (dataset->symbols, i));

      for (gsize part = 0; part < alphabet->n_parts; part++)
        self->rows[part * n_symbols + i] =
            MIN (esp_names_find (alphabet->symbols, parts[part]), alphabet->n_rows - 1);
    }
}

/* A picture shows the tree of one atom, whose root has a label. */
static gboolean
holds_molecules (const EspSchema *schema, const EspDataset *data)
{
  if (schema->atom_depth == 0 || data->n_trees == 0)
    return FALSE;

  const EspTree first = esp_dataset_get_tree (data, 0);
  return *esp_tree_get_symbol (&first, esp_tree_root (&first)) == 0;
}

EspExamples *
esp_examples_new (const EspSchema *schema, const EspDataset *data, const guint *indices, guint count,
                  GError **error)
{
  g_autoptr (EspExamples) self = g_new0 (EspExamples, 1);

  bind (&self->input, &schema->input, esp_dataset_ref (data));
  self->count = indices != NULL ? count : data->n_trees;
  self->indices = g_new (guint, self->count);
  for (guint i = 0; i < self->count; i++)
    self->indices[i] = indices != NULL ? indices[i] : i;
  self->input.sums_atoms = holds_molecules (schema, data);
  if (self->input.sums_atoms || (schema->input.n_values == 0 && self->count > 1))
    self->input.subtrees = esp_subtrees_new (data, self->indices, self->count, self->input.sums_atoms);

  self->targets = g_new (float, esp_names_count (data->targets));
  for (guint i = 0; i < esp_names_count (data->targets); i++)
    self->targets[i] = esp_target_is_direct (schema->target)
                           ? schema->target->translate (schema, esp_names_get (data->targets, i))
                           : NAN;
  if (schema->n_columns > 0)
    self->cells = esp_target_translate_cells (schema, data);

  /* Targets that are all single leaves look like words, so any that reads as a term will do. */
  if (schema->target->has_trees)
    {
      EspDataset *outputs = esp_schema_parse_targets (data, error);

      if (outputs == NULL)
        return NULL;
      bind (&self->output, &schema->output, outputs);
    }
  return g_steal_pointer (&self);
}

void
esp_examples_free (EspExamples *self)
{
  g_clear_pointer (&self->input.dataset, esp_dataset_unref);
  g_clear_pointer (&self->output.dataset, esp_dataset_unref);
  g_clear_pointer (&self->given, esp_dataset_unref);
  g_clear_pointer (&self->input.subtrees, esp_subtrees_free);
  g_clear_pointer (&self->input.packed, esp_packed_trees_free);
  g_free (self->input.rows);
  g_free (self->output.rows);
  g_free (self->targets);
  g_free (self->cells);
  g_free (self->indices);
  g_free (self);
}

void
esp_examples_pack (EspExamples *self)
{
  EspBound *input = &self->input;

  if (input->subtrees == NULL && input->alphabet->n_values == 0 && input->alphabet->n_parts == 1)
    input->packed = esp_packed_trees_new (input->dataset, input->rows, self->indices, self->count);
}

guint
esp_examples_get_largest (const EspExamples *self)
{
  return MAX (self->input.dataset->max_size,
              self->output.dataset != NULL ? self->output.dataset->max_size : 0);
}

guint
esp_examples_get_target (const EspExamples *self, guint index)
{
  const EspTree tree = esp_examples_get_tree (self, index);

  return tree.nodes[esp_tree_root (&tree)].target;
}

static char *
describe_unknown_symbols (const EspExamples *self)
{
  g_autoptr (EspNames) unknown = esp_names_new ();

  for (guint t = 0; t < self->count; t++)
    {
      const EspTree tree = esp_examples_get_tree (self, self->indices[t]);

      for (guint i = 0; i < tree.n_nodes - self->input.sums_atoms; i++)
        if (self->input.rows[tree.nodes[i].symbol] == self->input.alphabet->n_rows - 1)
          esp_names_add (unknown, esp_tree_get_symbol (&tree, i));
    }

  const guint count = esp_names_count (unknown);
  if (count == 0)
    return NULL;

  g_autofree char *first = esp_shorten (esp_names_get (unknown, 0), 24);
  return g_strdup_printf (
      ngettext ("%u symbol, “%s”, was not seen in training and counts as unknown.",
                "%u symbols, such as “%s”, were not seen in training and count as unknown.", count),
      count, first);
}

char *
esp_examples_describe_unknown (const EspExamples *self)
{
  g_autofree char *symbols = describe_unknown_symbols (self);

  if (self->n_narrowed == 0)
    return g_steal_pointer (&symbols);

  g_autofree char *wide = g_strdup_printf (
      ngettext (
          "%u tree has a node with more children than any in training; such a node is read as several.",
          "%u trees have a node with more children than any in training; such a node is read as several.",
          self->n_narrowed),
      self->n_narrowed);
  return g_strjoin (" ", wide, symbols, NULL);
}
