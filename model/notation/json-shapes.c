/* Rearranges JSON into the rows and nested nodes that the reader of JSON files expects. */
#include "notation/json-shapes.h"

#include "notation/notation.h"

/* A node and its list of children are two of the levels that Jansson allows. */
#define MAX_DEPTH (JSON_PARSER_MAX_DEPTH / 2 - 2)

static gboolean
is_nested (const json_t *json)
{
  return json_is_array (json) || json_is_object (json);
}

static json_t *
get_first (json_t *json)
{
  return json_is_array (json) ? json_array_get (json, 0) : json_object_iter_value (json_object_iter (json));
}

static gsize
get_size (const json_t *json)
{
  return json_array_size (json) + json_object_size (json);
}

static gboolean
has_member (json_t *object, const char *titles)
{
  g_autofree char *pattern = g_strdup_printf ("(?i)^(%s)$", titles);

  for (void *it = json_object_iter (object); it != NULL; it = json_object_iter_next (object, it))
    if (esp_matches (pattern, json_object_iter_key (it)))
      return TRUE;
  return FALSE;
}

/* {"columns": ["tree", "y"], "data": [["f(a)", 1], ...]} */
static json_t *
list_split_rows (const json_t *titles, const json_t *data)
{
  json_t *rows = json_array ();

  for (gsize r = 0; r < json_array_size (data); r++)
    {
      const json_t *cells = json_array_get (data, r);
      json_t *row = json_object ();

      for (gsize c = 0; c < MIN (json_array_size (titles), json_array_size (cells)); c++)
        {
          g_autofree char *title = esp_json_to_text (json_array_get (titles, c));

          json_object_set (row, title, json_array_get (cells, c));
        }
      json_array_append_new (rows, row);
    }
  return rows;
}

/* {"tree": {"0": "f(a)", ...}, "y": {"0": 1, ...}}, or the same with lists. */
static json_t *
list_rows_of_columns (json_t *columns)
{
  json_t *rows = json_array (), *first = get_first (columns);
  void *place = json_object_iter (first);

  for (gsize r = 0; r < get_size (first); r++, place = json_object_iter_next (first, place))
    {
      json_t *row = json_object ();

      for (void *it = json_object_iter (columns); it != NULL; it = json_object_iter_next (columns, it))
        {
          const json_t *column = json_object_iter_value (it);

          json_object_set (row, json_object_iter_key (it),
                           place != NULL ? json_object_get (column, json_object_iter_key (place))
                                         : json_array_get (column, r));
        }
      json_array_append_new (rows, row);
    }
  return rows;
}

/* {"tree": ["f", "a"], "target": ["g", "b"]} is one row with two trees. Columns are told from that by
 * numbered rows, by texts with brackets, or by a title that no tree in JSON has. */
static gboolean
are_columns (json_t *json)
{
  json_t *first = get_first (json);
  const char *key = json_object_iter_key (json_object_iter (first));
  gboolean is_sure = (key != NULL && g_ascii_isdigit (*key)) || has_member (json, "smiles|parents?");

  for (void *it = json_object_iter (json); it != NULL; it = json_object_iter_next (json, it))
    {
      json_t *column = json_object_iter_value (it);
      const char *text = json_string_value (get_first (column));

      if (json_typeof (column) != json_typeof (first) || get_size (column) != get_size (first)
          || (key != NULL ? json_object_get (column, key) == NULL : is_nested (json_array_get (column, 1))))
        return FALSE;
      is_sure |= text != NULL && esp_matches ("\\(.*\\)", text);
    }
  return is_sure && get_size (first) > 0;
}

json_t *
esp_json_list_rows (json_t *json, const char *tree_titles)
{
  const json_t *titles = json_object_get (json, "columns"), *data = json_object_get (json, "data");
  json_t *first = get_first (json);

  if (!json_is_object (json) || !is_nested (first) || esp_json_is_inner_node (json))
    return NULL;
  if (json_is_array (titles) && json_is_array (json_array_get (data, 0)))
    return list_split_rows (titles, data);
  if (json_object_size (json) < 2 || !has_member (first, tree_titles) || has_member (json, tree_titles))
    return are_columns (json) ? list_rows_of_columns (json) : NULL;

  /* {"0": {"tree": "f(a)", "y": 1}, ...} */
  json_t *rows = json_array ();
  for (void *it = json_object_iter (json); it != NULL; it = json_object_iter_next (json, it))
    json_array_append (rows, json_object_iter_value (it));
  return rows;
}

gboolean
esp_json_has_numbered_children (const json_t *node)
{
  return json_object_get (node, "type") != NULL
         && json_is_number (json_array_get (json_object_get (node, "children"), 0));
}

json_t *
esp_json_nest_nodes (json_t *list)
{
  const gsize n_nodes = json_array_size (list);
  g_autofree guint *depths = g_new0 (guint, n_nodes + 1);

  for (gsize i = 0; i < n_nodes; i++)
    {
      const json_t *node = json_array_get (list, i), *children = json_object_get (node, "children");

      if (depths[i] > MAX_DEPTH || (i > 0 && depths[i] == 0 && json_is_object (node)))
        return NULL;
      for (gsize c = 0; c < json_array_size (children); c++)
        {
          const double child = json_number_value (json_array_get (children, c));

          if (child < (double) i + 1 || child >= (double) n_nodes || depths[(gsize) child] > 0)
            return NULL;
          depths[(gsize) child] = depths[i] + 1;
        }
    }
  for (gsize i = 0; i < n_nodes; i++)
    {
      json_t *children = json_object_get (json_array_get (list, i), "children");

      for (gsize c = 0; c < json_array_size (children); c++)
        json_array_set (children, c,
                        json_array_get (list, (gsize) json_number_value (json_array_get (children, c))));
    }
  return json_array_get (list, 0);
}
