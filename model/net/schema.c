#include "net/schema.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "notation/term.h"

#define MAX_CLASSES 100000u

/* Welford's running mean and variance. */
typedef struct
{
  double count, mean, squares;
} Moments;

static void
observe (Moments *self, double x)
{
  const double difference = x - self->mean;

  self->mean += difference / ++self->count;
  self->squares += difference * (x - self->mean);
}

static EspScaling
scaling_of (const Moments *self)
{
  const double deviation = sqrt (self->squares / self->count);

  return (EspScaling){ self->mean, isnormal (deviation) ? deviation : 1 };
}

/* Shapes are taken from all trees, so that the held-out ones fit too; labels only from those of @indices. */
static void
alphabet_init (EspAlphabet *self, const EspDataset *data, const guint *indices, guint count)
{
  g_autofree Moments *moments = g_new0 (Moments, data->n_values + 1);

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
            observe (&moments[v], esp_tree_get_values (&tree, i)[v]);
        }
    }
  self->n_rows = esp_names_count (self->symbols) + 1;
  for (guint v = 0; v < self->n_values; v++)
    self->scalings[v] = scaling_of (&moments[v]);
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

static int
compare_classes (gconstpointer a, gconstpointer b, gpointer numeric)
{
  const char *first = *(const char *const *) a, *second = *(const char *const *) b;
  const double difference =
      numeric != NULL ? g_ascii_strtod (first, NULL) - g_ascii_strtod (second, NULL) : 0;

  return difference != 0 ? (difference > 0) - (difference < 0) : strcmp (first, second);
}

static gboolean
list_classes (EspSchema *self, const EspDataset *data, GError **error)
{
  g_autoptr (GPtrArray) names = g_ptr_array_new ();

  if (esp_names_count (data->targets) > MAX_CLASSES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u classes, which is the limit"),
                     MAX_CLASSES);
  for (guint i = 0; i < esp_names_count (data->targets); i++)
    g_ptr_array_add (names, (gpointer) esp_names_get (data->targets, i));
  g_ptr_array_sort_with_data (names, compare_classes,
                              GINT_TO_POINTER (esp_dataset_has_numeric_targets (data)));
  for (guint i = 0; i < names->len; i++)
    esp_names_add (self->classes, g_ptr_array_index (names, i));
  return TRUE;
}

static gboolean
scale_targets (EspSchema *self, const EspDataset *data, const guint *indices, guint count, GError **error)
{
  Moments moments = { 0 };

  if (!esp_dataset_has_numeric_targets (data))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the targets are words, so they can only be classes"));
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, indices[t]);

      for (guint i = self->every_node ? 0 : esp_tree_root (&tree); i < tree.n_nodes; i++)
        if (tree.nodes[i].target != ESP_NONE)
          observe (&moments, g_ascii_strtod (esp_tree_get_target (&tree, i), NULL));
    }
  self->scaling = scaling_of (&moments);
  return TRUE;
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

static gboolean
describe_outputs (EspSchema *self, const EspDataset *data, const guint *indices, guint count, GError **error)
{
  g_autoptr (EspDataset) outputs = esp_schema_parse_targets (data, error);
  g_autofree guint *used = g_new (guint, count);
  guint n_used = 0;

  if (outputs == NULL)
    return FALSE;
  for (guint t = 0; t < count; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, indices[t]);

      used[n_used] = tree.nodes[esp_tree_root (&tree)].target;
      n_used += used[n_used] != ESP_NONE;
    }
  if (n_used == 0)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("no training tree has a target"));
  alphabet_init (&self->output, outputs, used, n_used);
  return TRUE;
}

gboolean
esp_schema_init (EspSchema *self, const EspSettings *settings, const EspDataset *data, const guint *indices,
                 guint count, GError **error)
{
  alphabet_init (&self->input, data, indices, count);
  self->classes = esp_names_new ();
  self->scaling = (EspScaling){ 0, 1 };
  if (esp_names_count (data->targets) == 0)
    return TRUE;
  if (data->tree_targets)
    {
      self->kind = ESP_TARGET_TREE;
      return describe_outputs (self, data, indices, count, error);
    }

  self->every_node = data->inner_targets && esp_settings_is (settings, "targets", "nodes");
  self->kind = esp_settings_is (settings, "target-kind", "class") ? ESP_TARGET_CLASS : ESP_TARGET_NUMBER;
  return self->kind == ESP_TARGET_CLASS ? list_classes (self, data, error)
                                        : scale_targets (self, data, indices, count, error);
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
