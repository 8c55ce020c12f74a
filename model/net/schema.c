#include "net/schema.h"

#include <math.h>
#include <string.h>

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

void
esp_alphabet_init (EspAlphabet *self, const EspDataset *data, const guint *indices, guint count)
{
  g_autofree EspSpreadSums *sums = g_new0 (EspSpreadSums, data->n_values + 1);

  *self = (EspAlphabet){ .symbols = esp_names_new (),
                         .value_counts = g_new0 (guint, esp_names_count (data->symbols) + 1),
                         .n_values = data->n_values,
                         .scalings = g_new (EspScaling, data->n_values),
                         .fan_out = MAX (data->fan_out, 1),
                         .max_height = data->max_height,
                         .max_size = data->max_size };
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, indices[t]);

      for (guint i = 0; i < tree.n_nodes; i++)
        {
          const guint row = esp_names_add (self->symbols, esp_tree_get_symbol (&tree, i));

          self->value_counts[row] = MAX (self->value_counts[row], tree.nodes[i].n_values);
          for (guint v = 0; v < tree.nodes[i].n_values; v++)
            esp_spread_sums_add (&sums[v], esp_tree_get_values (&tree, i)[v]);
        }
    }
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
  esp_alphabet_init (&self->input, data, indices, count);
  self->classes = esp_names_new ();
  self->scaling = (EspScaling){ 0, 1 };
  self->target = esp_target_of (data, settings);
  self->kind = self->target->has_head + 2 * self->target->has_trees + self->target->has_scale;
  self->every_node = esp_target_is_direct (self->target) && data->inner_targets
                     && esp_settings_is (settings, "targets", "nodes");
  return !self->target->has_head || self->target->survey (self, data, indices, count, error);
}

void
esp_schema_clear (EspSchema *self)
{
  alphabet_clear (&self->input);
  alphabet_clear (&self->output);
  g_clear_pointer (&self->classes, esp_names_free);
}

EspDataset *
esp_schema_reshape (const EspSchema *self, const EspDataset *data, GError **error)
{
  g_autoptr (EspDataset) halfway = esp_reshape (data, self->reshapes[0], error);

  return halfway != NULL ? esp_reshape (halfway, self->reshapes[1], error) : NULL;
}
