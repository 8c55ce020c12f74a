/* Turns a JSON value into a tree. An object is a node; its symbol and children come from members with the
 * usual names. An object with a "type" and no "children" is a node of a syntax tree, and its children are all
 * the objects with a type that its members hold. */
#include "notation/json.h"

#include <glib/gi18n.h>

#include "notation/notation.h"

static const char *const child_members[] = { "children", "_children", "kids",      "child",
                                             "subtrees", "branches",  "branchset", "args",
                                             "operands", "inner",     NULL };
static const char *const type_members[] = {
  "_type", "type", "nodeType", "node_type", "ast_type", "kind", NULL
};
static const char *const label_members[] = { "symbol",   "name",  "label", "tag",  "op",
                                             "operator", "title", "text",  "word", "value",
                                             "val",      "key",   "data",  "id",   NULL };

/* Returns: (nullable): the first of @names under which @object has a string, number or truth value. */
static const char *
find_scalar (const json_t *object, const char *const *names)
{
  for (; *names != NULL; names++)
    {
      const json_t *value = esp_json_get_member (object, *names);

      if (json_is_string (value) || json_is_number (value) || json_is_boolean (value))
        return *names;
    }
  return NULL;
}

static gboolean
has_type (const json_t *json)
{
  return json_is_object (json) && find_scalar (json, type_members) != NULL;
}

/* TRUE for a list with a name such as "subtopics", or whose @first item has a list of that name again. */
static gboolean
may_hold_children (const char *name, const json_t *first)
{
  return json_is_array (json_object_get (first, name))
         || esp_matches ("(?i)^(nodes$|items$|answers$|sub|child)", name);
}

/* Returns: (nullable): the list of @object's children. In a syntax tree, "args" is just one of several. */
static const json_t *
get_child_list (const json_t *object)
{
  const gboolean is_typed = has_type (object);

  for (const char *const *name = child_members; *name != NULL; name++)
    {
      const json_t *list = esp_json_get_member (object, *name);

      if (json_is_array (list) && (!is_typed || name == child_members))
        return list;
    }

  /* The program `tree` writes a type, a name and the contents. */
  if (is_typed && json_object_get (object, "name") != NULL
      && json_is_array (json_object_get (object, "contents")))
    return json_object_get (object, "contents");

  /* These are children only if they are labelled as their parent is, and are not rows of a table. */
  const char *label = is_typed ? NULL : find_scalar (object, label_members);
  json_t *mutable = (json_t *) object;
  for (void *it = json_object_iter (mutable); label != NULL && it != NULL;
       it = json_object_iter_next (mutable, it))
    {
      const char *name = json_object_iter_key (it);
      const json_t *list = json_object_iter_value (it), *first = json_array_get (list, 0);

      if (esp_json_get_member (first, label) != NULL && may_hold_children (name, first)
          && esp_json_get_member (first, "parent") == NULL && esp_json_get_member (first, "tree") == NULL)
        return esp_json_get_member (object, "links") == NULL && esp_json_get_member (object, "edges") == NULL
                   ? list
                   : NULL;
    }
  return NULL;
}

/* Returns: (nullable): the name of a node that is written as {"NAME": {"children": [...]}}, as treelib does.
 */
static const char *
find_key_label (const json_t *node)
{
  void *only = json_object_size (node) == 1 ? json_object_iter ((json_t *) node) : NULL;
  const json_t *body = json_object_iter_value (only);

  return json_is_array (json_object_get (body, "children")) && json_object_size (body) == 1
                 && !g_str_equal (json_object_iter_key (only), "tree")
             ? json_object_iter_key (only)
             : NULL;
}

/* Appends the children of the object @node to @children. NULL stands for nil. */
static void
list_children (const json_t *node, GPtrArray *children)
{
  const char *key = find_key_label (node);
  const json_t *list = get_child_list (key != NULL ? json_object_get (node, key) : node);
  json_t *mutable = (json_t *) node;

  for (gsize i = 0; i < json_array_size (list); i++)
    g_ptr_array_add (children, json_array_get (list, i));
  if (list != NULL)
    return;
  if (!has_type (node))
    {
      if (esp_json_get_member (node, "left") != NULL || esp_json_get_member (node, "right") != NULL)
        {
          g_ptr_array_add (children, esp_json_get_member (node, "left"));
          g_ptr_array_add (children, esp_json_get_member (node, "right"));
        }
      return;
    }

  /* Objects without a type, and lists, are looked into. Comments and tokens are not part of the tree. */
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  for (g_ptr_array_add (pending, mutable); pending->len > 0;)
    {
      json_t *value = g_ptr_array_steal_index (pending, pending->len - 1);
      const guint first = pending->len;

      if (value != node && has_type (value))
        {
          g_ptr_array_add (children, value);
          continue;
        }
      for (gsize i = 0; i < json_array_size (value); i++)
        g_ptr_array_add (pending, json_array_get (value, i));
      for (void *it = json_object_iter (value); it != NULL; it = json_object_iter_next (value, it))
        if (!g_str_equal (json_object_iter_key (it), "tokens")
            && !g_str_equal (json_object_iter_key (it), "comments"))
          g_ptr_array_add (pending, json_object_iter_value (it));
      for (guint low = first, high = pending->len; low + 1 < high; low++, high--)
        {
          gpointer swapped = pending->pdata[low];

          pending->pdata[low] = pending->pdata[high - 1];
          pending->pdata[high - 1] = swapped;
        }
    }
}

gboolean
esp_json_is_inner_node (const json_t *json)
{
  g_autoptr (GPtrArray) children = g_ptr_array_new ();

  if (!json_is_object (json))
    return FALSE;
  if (get_child_list (json) != NULL || find_key_label (json) != NULL)
    return TRUE;
  list_children (json, children);
  for (guint i = 0; i < children->len; i++)
    if (json_is_object ((json_t *) g_ptr_array_index (children, i)))
      return TRUE;
  return FALSE;
}

/* In a syntax tree the type is the label. Where nodes list their "children", a name is more telling. */
static const char *
find_label (const EspCursor *cursor, const json_t *node, gboolean in_syntax_tree)
{
  const char *chosen = esp_cursor_get_node_label (cursor);
  json_t *mutable = (json_t *) node;

  if (chosen != NULL)
    {
      g_auto (GStrv) names = g_strsplit (chosen, ",", -1);
      const char *found = find_scalar (node, (const char *const *) names);

      for (void *it = json_object_iter (mutable); found != NULL && it != NULL;
           it = json_object_iter_next (mutable, it))
        if (g_ascii_strcasecmp (json_object_iter_key (it), found) == 0)
          return json_object_iter_key (it);
    }

  const char *type = find_scalar (node, type_members), *name = find_scalar (node, label_members);
  return type != NULL && (in_syntax_tree || name == NULL) ? type : name;
}

const char *
esp_json_find_label (const EspCursor *cursor, const json_t *node)
{
  const gboolean has_name = find_scalar (node, (const char *[]){ "symbol", "name", "label", NULL }) != NULL;

  return find_label (cursor, node,
                     has_type (node)
                         && (get_child_list (node) == NULL ? esp_json_is_inner_node (node) : !has_name));
}

static void
offer_labels (const EspCursor *cursor, const json_t *node, const char *label)
{
  json_t *mutable = (json_t *) node;

  if (label != NULL)
    esp_cursor_offer_label (cursor, label);
  for (void *it = json_object_iter (mutable); it != NULL; it = json_object_iter_next (mutable, it))
    {
      const char *key = json_object_iter_key (it);
      const json_t *value = json_object_iter_value (it);

      if ((!json_is_string (value) && !json_is_number (value))
          || g_ascii_strcasecmp (key, label != NULL ? label : "") == 0)
        continue;
      esp_cursor_offer_label (cursor, key);
      if (json_is_string (value) && esp_cursor_get_node_label (cursor) == NULL
          && g_ascii_strcasecmp (key, "target") != 0)
        esp_cursor_remark (cursor, N_ ("Each node takes its label from one JSON field, and its other fields "
                                       "are left out; --node-label chooses that field."));
    }
}

typedef struct
{
  const EspCursor *cursor;
  gboolean plain_lists, in_syntax_tree;
  GPtrArray
      *pending; /* the values still to visit, the next one last. The walker itself means "close a node". */
} Walker;

static gboolean
refuse_label (GError **error)
{
  return esp_fail (
      error, ESP_ERROR_INPUT,
      _ ("a tree begins with its label: a string, or an object with “symbol” and a list of “values”; "
         "for lists without labels, use --format lists"));
}

/* @json is a string or a number, or an object. */
static gboolean
open_node (const Walker *self, const json_t *json, GError **error)
{
  EspBuilder *builder = self->cursor->builder;
  const char *member = json_is_object (json) ? find_label (self->cursor, json, self->in_syntax_tree) : NULL;
  const json_t *values = json_object_get (json, "values");
  const gboolean has_values = values != NULL && !self->in_syntax_tree;
  g_autofree char *symbol =
      find_key_label (json) != NULL
          ? g_strdup (find_key_label (json))
          : esp_json_to_text (member != NULL ? esp_json_get_member (json, member) : json);

  if ((symbol == NULL && !json_is_object (json)) || (has_values && !json_is_array (values)))
    return refuse_label (error);
  if (json_is_object (json))
    offer_labels (self->cursor, json, member);

  EspLabel label = esp_builder_label (builder, symbol != NULL ? symbol : "");
  for (gsize i = 0; has_values && i < json_array_size (values); i++)
    {
      const json_t *value = json_array_get (values, i);

      if (!json_is_number (value))
        return esp_fail (error, ESP_ERROR_INPUT, _ ("a label’s “values” must be numbers"));
      if (!esp_check_range (json_number_value (value), error)
          || !esp_builder_add_value (builder, &label, json_number_value (value), error))
        return FALSE;
    }
  return esp_builder_open (builder, label, error);
}

static gboolean
enter (Walker *self, const json_t *json, GError **error)
{
  EspBuilder *builder = self->cursor->builder;

  if (json == NULL || json_is_null (json))
    return esp_builder_push_nil (builder, error);
  g_ptr_array_add (self->pending, self);
  if (json_is_object (json))
    {
      g_autoptr (GPtrArray) children = g_ptr_array_new ();

      list_children (json, children);
      for (guint i = children->len; i-- > 0;)
        g_ptr_array_add (self->pending, g_ptr_array_index (children, i));
    }
  if (!json_is_array (json))
    return open_node (self, json, error);

  const json_t *head = self->plain_lists ? NULL : json_array_get (json, 0);
  if (json_object_size (head) > 0 && find_label (self->cursor, head, FALSE) == NULL
      && json_object_get (head, "values") == NULL)
    return refuse_label (error);

  const gsize first_child = self->plain_lists ? 0 : 1;
  for (gsize i = json_array_size (json); i-- > first_child;)
    g_ptr_array_add (self->pending, json_array_get (json, i));
  return self->plain_lists ? esp_builder_open (builder, esp_builder_label (builder, ""), error)
                           : open_node (self, json_array_get (json, 0), error);
}

gboolean
esp_json_push_tree (const EspCursor *cursor, const json_t *json, gboolean plain_lists, GError **error)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  const char *root_label = json_is_object (json) ? esp_json_find_label (&(EspCursor){ 0 }, json) : NULL;
  Walker walker = { cursor, plain_lists, root_label != NULL && g_strv_contains (type_members, root_label),
                    pending };

  for (g_ptr_array_add (pending, (gpointer) json); pending->len > 0;)
    {
      gconstpointer next = g_ptr_array_steal_index (pending, pending->len - 1);

      if (!(next == &walker ? esp_builder_close (cursor->builder, error) : enter (&walker, next, error)))
        return FALSE;
    }
  return TRUE;
}

/* [1, [2], [3]] has labels, since each child has a list of its own. [1, [2, 3]] has none. */
gboolean
esp_json_is_plain_list (const json_t *json)
{
  g_autoptr (GPtrArray) pending = g_ptr_array_new ();
  gboolean has_word_label = FALSE, has_bare_child = FALSE;

  if (!json_is_array (json) || json_array_size (json) == 0)
    return FALSE;
  for (g_ptr_array_add (pending, (gpointer) json); pending->len > 0;)
    {
      const json_t *list = g_ptr_array_steal_index (pending, pending->len - 1);
      const json_t *first = json_array_get (list, 0);

      if (first == NULL || json_is_array (first) || json_is_null (first))
        return TRUE;
      has_word_label |= !json_is_number (first);
      for (gsize i = 1; i < json_array_size (list); i++)
        {
          json_t *child = json_array_get (list, i);

          has_bare_child |= !json_is_array (child) && !json_is_null (child);
          if (json_is_array (child))
            g_ptr_array_add (pending, child);
        }
    }
  return has_bare_child && !has_word_label;
}

static gboolean
read_tree (EspCursor *cursor, gboolean plain_lists, GError **error)
{
  const char *start = cursor->at;
  g_autoptr (json_t) json = esp_json_load (cursor, error);

  if (json == NULL)
    return FALSE;

  const json_t *member = esp_json_get_member (json, "tree");
  if (esp_json_push_tree (cursor, member != NULL ? member : json, plain_lists, error))
    return TRUE;
  cursor->at = start;
  return FALSE;
}

gboolean
esp_json_read (EspCursor *cursor, GError **error)
{
  return read_tree (cursor, FALSE, error);
}

gboolean
esp_json_read_lists (EspCursor *cursor, GError **error)
{
  return read_tree (cursor, TRUE, error);
}
