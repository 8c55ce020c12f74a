/* A data set in a project file: its names in JSON, and its nodes as flat arrays. */
#include "project/project-parts.h"

#include <glib/gi18n.h>
#include <math.h>

/* Each is an array with an entry a node, in which ESP_NONE is -1. */
static const struct
{
  const char *name;
  glong offset;
} fields[] = {
  { "symbol", G_STRUCT_OFFSET (EspNode, symbol) },     { "target", G_STRUCT_OFFSET (EspNode, target) },
  { "parent", G_STRUCT_OFFSET (EspNode, parent) },     { "slot", G_STRUCT_OFFSET (EspNode, slot) },
  { "n_values", G_STRUCT_OFFSET (EspNode, n_values) },
};

static void
write_nodes (const GArray *nodes, EspArchiveWriter *writer, const char *folder)
{
  g_autofree guint *column = g_new (guint, nodes->len);

  for (gsize f = 0; f < G_N_ELEMENTS (fields); f++)
    {
      for (guint i = 0; i < nodes->len; i++)
        column[i] = G_STRUCT_MEMBER (guint, &g_array_index (nodes, EspNode, i), fields[f].offset);
      esp_npy_write (&(EspNpy){ ESP_NPY_INT32, nodes->len, 0, column }, writer, folder, fields[f].name);
    }
}

/* In memory they stand in the order in which they were read; in the file, in that of the nodes. */
static void
write_values (const EspDataset *dataset, EspArchiveWriter *writer, const char *folder)
{
  g_autoptr (GArray) values = g_array_sized_new (FALSE, FALSE, sizeof (double), dataset->values->len);

  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, t);

      for (guint i = 0; i < tree.n_nodes; i++)
        g_array_append_vals (values, esp_tree_get_values (&tree, i), tree.nodes[i].n_values);
    }
  esp_npy_write (&(EspNpy){ ESP_NPY_FLOAT64, values->len, 0, values->data }, writer, folder, "values");
}

json_t *
esp_project_write_dataset (const EspDataset *dataset, EspArchiveWriter *writer, const char *folder)
{
  json_t *json =
      json_pack ("{so so sb}", "symbols", esp_manifest_from_names (dataset->symbols), "targets",
                 esp_manifest_from_names (dataset->targets), "tree_targets", dataset->tree_targets);

  if (dataset->times.is_series)
    json_object_set_new (json, "series",
                         json_pack ("{so so}", "start", esp_manifest_from_number (dataset->times.start),
                                    "step", esp_manifest_from_number (dataset->times.step)));
  esp_npy_write (&(EspNpy){ ESP_NPY_INT32, dataset->starts->len, 0, dataset->starts->data }, writer, folder,
                 "starts");
  write_nodes (dataset->nodes, writer, folder);
  write_values (dataset, writer, folder);
  return json;
}

typedef struct
{
  EspNpy starts, values, columns[G_N_ELEMENTS (fields)];
  gsize n_values_used;
} Arrays;

static gboolean
read_arrays (Arrays *self, const EspArchive *archive, const char *folder, GError **error)
{
  *self = (Arrays){ { ESP_NPY_INT32, ESP_NPY_ANY_ROWS }, { ESP_NPY_FLOAT64, ESP_NPY_ANY_ROWS } };
  for (gsize f = 0; f < G_N_ELEMENTS (fields); f++)
    {
      self->columns[f] = (EspNpy){ ESP_NPY_INT32, f == 0 ? ESP_NPY_ANY_ROWS : self->columns[0].rows };
      if (!esp_npy_read (&self->columns[f], archive, folder, fields[f].name, error))
        return FALSE;
    }
  return esp_npy_read (&self->starts, archive, folder, "starts", error)
         && esp_npy_read (&self->values, archive, folder, "values", error);
}

static gboolean
take_node (Arrays *self, EspBuilder *builder, gsize index, EspNode *node)
{
  const EspDataset *dataset = esp_builder_peek (builder);
  EspLabel label = { 0 };

  for (gsize f = 0; f < G_N_ELEMENTS (fields); f++)
    G_STRUCT_MEMBER (guint, node, fields[f].offset) = ((const guint *) self->columns[f].data)[index];
  if (node->n_values > self->values.rows - self->n_values_used)
    return FALSE;
  for (guint v = 0; v < node->n_values; v++)
    {
      const double value = ((const double *) self->values.data)[self->n_values_used++];

      if (!isfinite (value) || !esp_builder_add_value (builder, &label, value, NULL))
        return FALSE;
    }
  node->first_value = label.first_value;
  return node->symbol < esp_names_count (dataset->symbols)
         && (node->target == ESP_NONE || node->target < esp_names_count (dataset->targets));
}

static gboolean
take_trees (Arrays *self, EspBuilder *builder)
{
  g_autoptr (GArray) nodes = g_array_new (FALSE, FALSE, sizeof (EspNode));
  const guint *starts = self->starts.data;
  const gsize n_nodes = self->columns[0].rows;

  if (self->starts.rows < 2 || starts[0] != 0 || starts[self->starts.rows - 1] != n_nodes)
    return FALSE;
  for (gsize t = 0; t + 1 < self->starts.rows; t++)
    {
      if (starts[t + 1] <= starts[t] || starts[t + 1] > n_nodes || starts[t + 1] - starts[t] > ESP_MAX_NODES)
        return FALSE;
      g_array_set_size (nodes, starts[t + 1] - starts[t]);
      for (guint i = 0; i < nodes->len; i++)
        if (!take_node (self, builder, starts[t] + i, &g_array_index (nodes, EspNode, i)))
          return FALSE;
      if (!esp_builder_add_nodes (builder, (const EspNode *) (gpointer) nodes->data, nodes->len))
        return FALSE;
    }
  return self->n_values_used == self->values.rows;
}

EspDataset *
esp_project_read_dataset (const json_t *json, const EspArchive *archive, const char *folder, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspDataset *dataset = esp_builder_peek (builder);
  const json_t *series = json_object_get (json, "series");
  Arrays arrays;

  if (!esp_manifest_get_names (json, "symbols", dataset->symbols, error)
      || !esp_manifest_get_names (json, "targets", dataset->targets, error)
      || !read_arrays (&arrays, archive, folder, error))
    return NULL;
  esp_builder_set_tree_targets (builder, json_is_true (json_object_get (json, "tree_targets")));
  if (series != NULL)
    esp_builder_set_times (builder, (EspTimes){ TRUE, json_number_value (json_object_get (series, "start")),
                                                json_number_value (json_object_get (series, "step")) });
  if (take_trees (&arrays, builder))
    return esp_builder_finish (builder);
  esp_fail (error, ESP_ERROR_DAMAGED, _ ("the arrays in %s do not make trees"), folder);
  return NULL;
}
