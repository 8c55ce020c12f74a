/* JSON files whose rows or nodes are not simply listed: the layouts of pandas, and nodes linked by number. */
#pragma once

#include "notation/json.h"

/* Returns: (transfer full) (nullable): the rows of a table as a list of objects, if @json holds that table by
 * columns, by index, or as "columns" and "data". @tree_titles: a pattern for the titles that trees have. */
json_t *esp_json_list_rows (json_t *json, const char *tree_titles);

/* TRUE for a node such as {"type": "Call", "children": [1, 4]}, whose children are places in a list. */
gboolean esp_json_has_numbered_children (const json_t *node);

/* Puts each node of such a @list in the place of its number. Returns: (transfer none): the root; or NULL,
 * with
 * @list unchanged, if the nodes do not make one tree that JSON can hold. */
json_t *esp_json_nest_nodes (json_t *list);
