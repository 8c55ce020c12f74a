/* Trees in JSON: lists that begin with their label, plain nested lists, and objects with children. */
#pragma once

#include <jansson.h>

#include "notation/cursor.h"

/* Returns: (transfer full): the list or object at the cursor, which moves past it. Python's spelling is read
 * too: single quotes, None, True, NaN, tuples and a comma before a closing bracket. */
json_t *esp_json_load (EspCursor *cursor, GError **error);

/* Returns: (nullable): the member of @object called @name, in any case. */
json_t *esp_json_get_member (const json_t *object, const char *name);

/* Returns: (transfer full) (nullable): a string, number or truth value as text. */
char *esp_json_to_text (const json_t *json);

/* TRUE for a list that is not [label, child, ...] all the way down, or that has only numbers. */
gboolean esp_json_is_plain_list (const json_t *json);

/* TRUE for an object that has children: in a member such as "children", or as the parts of a syntax tree. */
gboolean esp_json_is_inner_node (const json_t *json);

/* Returns: (nullable): the name of the member that gives the object @node its symbol. */
const char *esp_json_find_label (const EspCursor *cursor, const json_t *node);

/* Pushes the tree of @json onto the cursor's builder. With @plain_lists, a list is a node without a label. */
gboolean esp_json_push_tree (const EspCursor *cursor, const json_t *json, gboolean plain_lists,
                             GError **error);

/* Each reads one tree, which may be the member "tree" of an object. */
gboolean esp_json_read (EspCursor *cursor, GError **error);
gboolean esp_json_read_lists (EspCursor *cursor, GError **error);

/* Appends {"tree": [label, child, ...], "target": ...} without a line break. @numeric: the data set's targets
 * are numbers. */
void esp_json_write (GString *out, const EspTree *tree, gboolean numeric);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (json_t, json_decref)
