/* A data set in a project file: its names in JSON, and its nodes as flat arrays. */
#include "project/project-parts.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "notation/json.h"
#include "notation/notation.h"

/* Each field is saved as an array with one entry for each node. ESP_NONE becomes -1. */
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

/* In memory the values are in the order in which they were read. The file has them in the order of the nodes.
 */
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

/* A row for each node, up to the last that has an annotation: its position, its text and its relation. */
#define ANNOTATION_COLUMNS (sizeof (EspAnnotation) / sizeof (guint))

static void
write_annotations (const EspDataset *dataset, json_t *json, EspArchiveWriter *writer, const char *folder)
{
  const EspNpy array = { ESP_NPY_INT32, dataset->annotations->len, ANNOTATION_COLUMNS,
                         dataset->annotations->data };

  json_object_set_new (json, "annotation_texts", esp_manifest_from_names (dataset->annotation_texts));
  esp_npy_write (&array, writer, folder, "annotations");
}

static const char *const column_uses[ESP_N_USES] = { "other", "tree", "target", "name" };

/* FOLDER/rows.jsonl has a line for each tree: a list of its own text, and then its cells. */
static void
write_records (const EspDataset *dataset, json_t *json, EspArchiveWriter *writer, const char *folder)
{
  const guint n_columns = esp_records_count_columns (dataset->records);
  g_autofree char *entry = g_strconcat (folder, "/rows.jsonl", NULL);
  g_autoptr (GString) lines = g_string_new (NULL);
  g_autoptr (json_t) columns = json_array ();
  gboolean has_texts = FALSE;

  for (guint c = 0; c < n_columns; c++)
    {
      const EspHeading column = esp_records_get_column (dataset->records, c);

      json_array_append_new (columns, json_pack ("{so ss}", "title", esp_manifest_from_text (column.title),
                                                 "use", column_uses[column.use]));
    }
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const char *written = esp_records_get_written (dataset->records, t);
      g_autoptr (json_t) row = json_pack ("[o]", esp_manifest_from_text (written != NULL ? written : ""));
      guint n_cells = n_columns;

      while (n_cells > 0 && *esp_records_get_cell (dataset->records, t, n_cells - 1) == '\0')
        n_cells--;
      for (guint c = 0; c < n_cells; c++)
        json_array_append_new (row, esp_manifest_from_text (esp_records_get_cell (dataset->records, t, c)));

      g_autofree char *line = json_dumps (row, JSON_COMPACT);
      g_string_append_c (g_string_append (lines, line), '\n');
      has_texts |= written != NULL;
    }
  if (!has_texts && n_columns == 0)
    return;
  json_object_set (json, "columns", columns);
  esp_archive_writer_add (writer, entry, lines, NULL, 0);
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
  if (dataset->notation != NULL)
    json_object_set_new (json, "notation", json_string (dataset->notation));
  if (dataset->text_targets)
    json_object_set_new (json, "text_targets", json_true ());
  if (dataset->target_columns->len > 0)
    json_object_set_new (json, "target_columns", json_array ());
  for (guint i = 0; i < dataset->target_columns->len; i++)
    json_array_append_new (json_object_get (json, "target_columns"),
                           esp_manifest_from_text (esp_dataset_get_target_column (dataset, i)));
  write_records (dataset, json, writer, folder);
  if (dataset->annotations->len > 0)
    write_annotations (dataset, json, writer, folder);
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

static gboolean
read_annotations (const EspDataset *dataset, const json_t *json, const EspArchive *archive,
                  const char *folder, GError **error)
{
  EspNpy array = { ESP_NPY_INT32, ESP_NPY_ANY_ROWS, ANNOTATION_COLUMNS };

  if (json_object_get (json, "annotation_texts") == NULL)
    return TRUE;
  if (!esp_manifest_get_names (json, "annotation_texts", dataset->annotation_texts, error)
      || !esp_npy_read (&array, archive, folder, "annotations", error))
    return FALSE;

  const EspAnnotation *annotations = array.data;
  gboolean fine = array.rows <= dataset->nodes->len;
  for (gsize i = 0; fine && i < array.rows; i++)
    fine = MAX (annotations[i].text, annotations[i].relation) <= esp_names_count (dataset->annotation_texts);
  if (!fine)
    return esp_fail (error, ESP_ERROR_DAMAGED, _ ("the arrays in %s do not make trees"), folder);
  g_array_append_vals (dataset->annotations, annotations, (guint) array.rows);
  return TRUE;
}

static gboolean
read_columns (const EspDataset *dataset, const json_t *json, GError **error)
{
  const json_t *columns = json_object_get (json, "columns"),
               *targets = json_object_get (json, "target_columns");

  for (gsize c = 0; c < json_array_size (columns); c++)
    {
      const char *use = json_string_value (json_object_get (json_array_get (columns, c), "use"));
      EspHeading column = { json_string_value (json_object_get (json_array_get (columns, c), "title")) };

      for (EspColumnUse known = 0; known < ESP_N_USES; known++)
        if (g_strcmp0 (use, column_uses[known]) == 0)
          column.use = known;
      if (column.title == NULL || esp_records_add_column (dataset->records, column) == ESP_NONE)
        return esp_manifest_refuse ("columns", error);
    }
  for (gsize i = 0; i < json_array_size (targets); i++)
    {
      if (!json_is_string (json_array_get (targets, i)) || i == ESP_MAX_COLUMNS)
        return esp_manifest_refuse ("target_columns", error);
      g_ptr_array_add (dataset->target_columns, g_strdup (json_string_value (json_array_get (targets, i))));
    }
  return TRUE;
}

static gboolean
take_record (EspRecords *records, guint tree, const json_t *row)
{
  for (guint i = 0; i < json_array_size (row); i++)
    {
      const char *text = json_string_value (json_array_get (row, i));

      if (text == NULL)
        return FALSE;
      if (i == 0)
        esp_records_set_written (records, tree, text, strlen (text));
      else
        esp_records_set_cell (records, tree, i - 1, text);
    }
  return json_is_array (row);
}

static gboolean
read_records (const EspDataset *dataset, const json_t *json, const EspArchive *archive, const char *folder,
              GError **error)
{
  if (json_object_get (json, "columns") == NULL)
    return TRUE;

  g_autofree char *entry = g_strconcat (folder, "/rows.jsonl", NULL);
  GBytes *bytes = esp_archive_get (archive, entry, error);
  if (bytes == NULL)
    return FALSE;

  gsize size;
  const char *text = g_bytes_get_data (bytes, &size);
  EspCursor rest = { text, text + size };
  for (guint t = 0; t < dataset->n_trees; t++)
    {
      const char *end = esp_cursor_line_end (&rest);
      g_autoptr (json_t) row = json_loadb (rest.at, (gsize) (end - rest.at), 0, NULL);

      if (!take_record (dataset->records, t, row))
        return esp_manifest_refuse (entry, error);
      rest.at = end + (end < rest.end);
    }
  return TRUE;
}

EspDataset *
esp_project_read_dataset (const json_t *json, const EspArchive *archive, const char *folder, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspDataset *dataset = esp_builder_peek (builder);
  const json_t *series = json_object_get (json, "series");
  const EspNotation *notation = esp_notation_find (json_string_value (json_object_get (json, "notation")));
  Arrays arrays;

  if (!esp_manifest_get_names (json, "symbols", dataset->symbols, error)
      || !esp_manifest_get_names (json, "targets", dataset->targets, error)
      || !read_arrays (&arrays, archive, folder, error))
    return NULL;
  esp_builder_set_tree_targets (builder, json_is_true (json_object_get (json, "tree_targets")));
  esp_builder_set_text_targets (builder, json_is_true (json_object_get (json, "text_targets")));
  esp_builder_set_notation (builder, notation != NULL ? notation->name : NULL);
  if (series != NULL)
    esp_builder_set_times (builder, (EspTimes){ TRUE, json_number_value (json_object_get (series, "start")),
                                                json_number_value (json_object_get (series, "step")) });
  if (take_trees (&arrays, builder))
    return read_annotations (dataset, json, archive, folder, error) && read_columns (dataset, json, error)
                   && read_records (dataset, json, archive, folder, error)
               ? esp_builder_finish (builder)
               : NULL;
  esp_fail (error, ESP_ERROR_DAMAGED, _ ("the arrays in %s do not make trees"), folder);
  return NULL;
}
