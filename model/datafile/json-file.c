/* Turns a file of JSON into rows. A value is a tree itself, or a record whose members are the cells of a row,
 * or a list of those. */
#include "datafile/formats.h"

#include <glib/gi18n.h>

#include "datafile/table.h"
#include "notation/json-shapes.h"

typedef struct
{
  EspReading *reading;
  EspRowList *list;
  const char *start, *end; /* of the value that is being added */
  gboolean has_nodes;      /* an object with children has been seen, so one without them is a lone leaf */
} Job;

static gboolean
is_tree (const json_t *json)
{
  return json_is_array (json) || esp_json_is_inner_node (json);
}

/* An object with children is a record all the same if a member is named as the tree. */
static gboolean
is_record (const Job *self, const json_t *json)
{
  const char *chosen = self->reading->options->tree_columns;

  if (!json_is_object (json))
    return FALSE;
  if (is_tree (esp_json_get_member (json, "tree")) || is_tree (esp_json_get_member (json, "ast"))
      || (chosen != NULL && esp_json_get_member (json, chosen) != NULL))
    return TRUE;
  return !esp_json_is_inner_node (json)
         && (!self->has_nodes || esp_json_find_label (&(EspCursor){ 0 }, json) == NULL);
}

static gboolean
has_only_scalars (json_t *json)
{
  for (void *it = json_object_iter (json); it != NULL; it = json_object_iter_next (json, it))
    if (json_is_array (json_object_iter_value (it)) || json_is_object (json_object_iter_value (it)))
      return FALSE;
  for (gsize i = 0; i < json_array_size (json); i++)
    if (json_is_array (json_array_get (json, i)) || json_is_object (json_array_get (json, i)))
      return FALSE;
  return TRUE;
}

/* A flat list such as "tokens": ["a", "b"] has no label. */
static void
note_tree (const Job *self, guint number, const json_t *json)
{
  const gboolean is_flat =
      json_array_size (json) > 1 && has_only_scalars ((json_t *) json)
      && !esp_title_mentions (esp_names_get (self->list->titles, number), "trees?|terms?|expr|ast|target");
  EspListColumn *column = esp_row_list_get_column (self->list, number);
  const EspNotation *lists = &esp_notations[ESP_NOTATION_LISTS],
                    *named = esp_notation_find (self->reading->options->format);

  if (named == lists
      || (named == NULL && self->list->rows->len <= ESP_SURVEYED_ROWS
          && (is_flat || esp_json_is_plain_list (json))))
    column->notation = lists;
  else if (column->notation == NULL)
    column->notation = &esp_notations[ESP_NOTATION_JSON];
}

static void
add_cell (const Job *self, const char *title, const json_t *value)
{
  const guint number = esp_row_list_add_column (self->list, title);

  if (number == ESP_NONE)
    return;

  EspListColumn *column = esp_row_list_get_column (self->list, number);
  const gboolean is_nested = json_is_array (value) || json_is_object (value);
  column->has_strings |= json_is_string (value);
  column->has_numbers |= json_is_number (value);
  if (is_tree (value) || (is_nested && esp_title_is (title, "tree")))
    note_tree (self, number, value);
  esp_row_list_take_cell (self->list, number, is_nested ? json_dumps (value, 0) : esp_json_to_text (value));
}

/* Several targets are written as "targets": {"a": 0, "b": null}. */
static void
add_targets (const Job *self, json_t *targets)
{
  for (void *it = json_object_iter (targets); it != NULL; it = json_object_iter_next (targets, it))
    {
      const guint column = esp_row_list_add_column (self->list, json_object_iter_key (it));

      add_cell (self, json_object_iter_key (it), json_object_iter_value (it));
      if (column != ESP_NONE)
        esp_row_list_get_column (self->list, column)->is_target = TRUE;
    }
}

/* Titles ignore case, as "Tree" in one record and "tree" in the next are the same member. */
static const char *
unify_title (const char *key)
{
  return g_ascii_strcasecmp (key, "tree") == 0     ? "tree"
         : g_ascii_strcasecmp (key, "target") == 0 ? "target"
                                                   : key;
}

/* @verbatim: the value is all of the text between the job's start and end. */
static gboolean
add_row (Job *self, json_t *json, gboolean verbatim, GError **error)
{
  EspRowList *list = self->list;

  /* The first of several trees may be a lone leaf. */
  if (list->rows->len == 0 && has_only_scalars (json) && strstr (self->end, "\"children\"") != NULL)
    self->has_nodes = TRUE;

  const gboolean has_members = is_record (self, json);
  const char *label = has_members || !json_is_object (json)
                          ? NULL
                          : esp_json_find_label (&(EspCursor){ .file = &self->reading->file }, json);

  if (!esp_row_list_add_row (list, self->reading, self->start, self->end, error))
    return FALSE;
  if (!has_members)
    {
      list->tree_column = esp_row_list_add_column (list, "tree");
      self->has_nodes |= json_is_object (json);
      if (list->tree_column != ESP_NONE && !json_is_string (json))
        note_tree (self, list->tree_column, json);
      esp_row_list_take_cell (list, list->tree_column,
                              verbatim ? g_strndup (self->start, (gsize) (self->end - self->start))
                              : json_is_string (json) ? esp_json_to_text (json)
                                                      : json_dumps (json, JSON_ENCODE_ANY));
    }
  list->needs_titled_target |= !has_members || json_is_array (esp_json_get_member (json, "tree"));
  for (void *it = json_object_iter (json); it != NULL; it = json_object_iter_next (json, it))
    {
      const char *key = json_object_iter_key (it);
      const json_t *value = json_object_iter_value (it);

      if (has_members && g_str_equal (key, "targets") && json_is_object (value)
          && !esp_json_is_inner_node (value))
        add_targets (self, (json_t *) value);
      else if (has_members
               || (!json_is_array (value) && !json_is_object (value)
                   && g_ascii_strcasecmp (key, label != NULL ? label : "tree") != 0))
        add_cell (self, unify_title (key), value);
    }
  return TRUE;
}

/* TRUE for a list such as ["f(a)", "g(b)"], or [["f", ["a"]], ["g", ["b"]]], whose items are whole trees. */
static gboolean
lists_trees (const json_t *json)
{
  gsize n_texts = 0, n_labelled = 0, n_nested = 0;

  for (gsize i = 0; i < json_array_size (json); i++)
    {
      const json_t *item = json_array_get (json, i);
      const char *text = json_string_value (item);

      n_texts += text != NULL && strchr (text, '(') != NULL && strchr (text, ')') != NULL;
      n_labelled += json_is_string (json_array_get (item, 0)) && !esp_json_is_plain_list (item);
      n_nested += json_is_array (json_array_get (item, 1));
    }
  return json_array_size (json) > 0
         && (n_texts == json_array_size (json) || (n_labelled == json_array_size (json) && n_nested > 0));
}

static gboolean
is_whole_file (const Job *self)
{
  EspCursor rest = { self->end, self->reading->source->end };

  esp_cursor_skip_comments (&rest);
  return self->list->rows->len == 0 && rest.at == rest.end;
}

/* Returns: (nullable): the list in an object such as {"data": [...]} that only wraps the records or trees. */
static json_t *
find_wrapped_list (const Job *self, json_t *json)
{
  json_t *found = NULL;

  if (!is_whole_file (self) || !is_record (self, json) || esp_json_get_member (json, "tree") != NULL)
    return NULL;
  for (void *it = json_object_iter (json); it != NULL; it = json_object_iter_next (json, it))
    {
      json_t *value = json_object_iter_value (it);

      if ((json_is_object (json_array_get (value, 0)) || lists_trees (value))
          && (found == NULL || esp_is_listed (json_object_iter_key (it), " links edges trees data ")))
        found = value;
    }
  return found;
}

static gboolean
add_value (Job *self, json_t *json, GError **error)
{
  const gboolean is_list = !esp_reading_has_format (self->reading, "lists") && lists_trees (json);
  g_autoptr (json_t) rows = is_whole_file (self) ? esp_json_list_rows (json, ESP_TREE_WORDS) : NULL;
  json_t *items = rows != NULL ? rows : is_list ? json : find_wrapped_list (self, json);

  if (esp_json_has_numbered_children (json_array_get (json, 0)))
    {
      json_t *root = esp_json_nest_nodes (json);

      if (root != NULL)
        return add_row (self, root, FALSE, error);
      items = json;
    }

  /* The program `tree` ends with a count of what it has listed. */
  if (self->has_nodes && g_strcmp0 (json_string_value (json_object_get (json, "type")), "report") == 0
      && json_object_get (json, "directories") != NULL)
    return TRUE;
  if (items == NULL)
    return add_row (self, json, TRUE, error);
  if (is_list)
    esp_read_report_note (
        self->reading->report,
        _ ("Each item of the outer list is read as a tree of its own; --format lists reads it as one tree."));
  for (gsize i = 0; i < json_array_size (items); i++)
    self->has_nodes |= esp_json_is_inner_node (json_array_get (items, i));
  for (gsize i = 0; i < json_array_size (items); i++)
    if (!add_row (self, json_array_get (items, i), FALSE, error))
      return FALSE;
  return TRUE;
}

/* A list of objects is read object by object, so that each knows its line. Returns TRUE if one begins here.
 * In [{"symbol": ...}, child], the object is a label. */
static gboolean
enter_list (EspCursor *cursor)
{
  EspCursor ahead = *cursor;

  if (!esp_cursor_take (&ahead, "["))
    return FALSE;
  esp_cursor_skip_space (&ahead);

  EspCursor item = ahead;
  g_autoptr (json_t) first = esp_cursor_sees (&item, "{") ? esp_json_load (&item, NULL) : NULL;
  const gsize n_label_members =
      (json_object_get (first, "symbol") != NULL) + (json_object_get (first, "values") != NULL);
  if (!esp_cursor_sees (&ahead, "{") || (first != NULL && n_label_members == json_object_size (first))
      || esp_json_has_numbered_children (first))
    return FALSE;
  *cursor = ahead;
  return TRUE;
}

/* After a broken value, the next one begins in a line that is indented no further. */
static const char *
find_next_value (const EspSource *source, const char *start)
{
  EspCursor rest = { start, source->end };
  gsize indent = 0;

  while (start - indent > source->text
         && (start[-1 - (gssize) indent] == ' ' || start[-1 - (gssize) indent] == '\t'))
    indent++;
  do
    rest.at = MIN (esp_cursor_line_end (&rest) + 1, rest.end);
  while (rest.at < rest.end
         && (strspn (rest.at, " \t") > indent || strchr ("[{", rest.at[strspn (rest.at, " \t")]) == NULL));
  return rest.at;
}

static gboolean
add_broken_row (const Job *self, GError *fault, const char *mistake, GError **error)
{
  const gboolean fine = esp_row_list_add_row (self->list, self->reading, self->start, self->end, error);

  esp_row_list_take_fault (self->list, fault, mistake);
  return fine;
}

gboolean
esp_json_file_read (EspReading *reading, GError **error)
{
  g_autoptr (EspRowList) list = esp_row_list_new ();
  EspCursor cursor = { reading->source->text, reading->source->end };
  Job job = { reading, list };
  const char *open_list = NULL;

  for (esp_cursor_skip_comments (&cursor);
       cursor.at < cursor.end && !esp_row_list_is_complete (list, reading);
       esp_cursor_skip_comments (&cursor))
    {
      GError *fault = NULL;

      job.start = cursor.at;
      if (esp_cursor_take (&cursor, ","))
        continue;
      if (open_list != NULL ? esp_cursor_take (&cursor, "]") : enter_list (&cursor))
        {
          open_list = open_list == NULL ? job.start : NULL;
          continue;
        }

      g_autoptr (json_t) json = esp_json_load (&cursor, &fault);
      job.end = json != NULL ? cursor.at : find_next_value (reading->source, job.start);
      if (!(json != NULL ? add_value (&job, json, error) : add_broken_row (&job, fault, cursor.at, error)))
        return FALSE;
      cursor.at = job.end;
    }
  if (open_list != NULL && !esp_row_list_is_complete (list, reading))
    {
      GError *fault = NULL;

      job.start = job.end = cursor.end;
      esp_cursor_unclosed (&cursor, open_list, &fault);
      if (!add_broken_row (&job, fault, open_list, error))
        return FALSE;
    }
  return esp_table_read_list (reading, list, error);
}
