#include "notation/json.h"

#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "notation/term.h"

typedef struct
{
  const json_t *array;
  gsize next;
} Frame;

static const json_t *
get_member (json_t *object, const char *name)
{
  for (void *it = json_object_iter (object); it != NULL; it = json_object_iter_next (object, it))
    if (g_ascii_strcasecmp (json_object_iter_key (it), name) == 0)
      return json_object_iter_value (it);
  return NULL;
}

/* Returns: (nullable): a string, number or truth value as text. */
static char *
scalar_text (const json_t *json)
{
  if (json_is_number (json))
    return g_strdup (esp_numeral_exact (json_number_value (json)).text);
  if (json_is_boolean (json))
    return g_strdup (json_is_true (json) ? "true" : "false");
  return g_strdup (json_string_value (json));
}

static gboolean
open_label (EspBuilder *builder, const json_t *json, GError **error)
{
  const json_t *symbol = json_is_object (json) ? json_object_get (json, "symbol") : json;
  const json_t *values = json_object_get (json, "values");
  g_autofree char *text = symbol == NULL && values != NULL ? g_strdup ("") : scalar_text (symbol);

  if (text == NULL || (values != NULL && !json_is_array (values)))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("a tree begins with its label: a string, or an object with “symbol” and a list of “values”"));

  EspLabel label = esp_builder_label (builder, text);
  for (gsize i = 0; i < json_array_size (values); i++)
    {
      if (!json_is_number (json_array_get (values, i)))
        return esp_fail (error, ESP_ERROR_INPUT, _ ("a label’s “values” must be numbers"));
      if (!esp_check_range (json_number_value (json_array_get (values, i)), error)
          || !esp_builder_add_value (builder, &label, json_number_value (json_array_get (values, i)), error))
        return FALSE;
    }
  return esp_builder_open (builder, label, error);
}

/* A label in a child's place is a leaf. */
static gboolean
enter (EspBuilder *builder, GArray *frames, const json_t *json, GError **error)
{
  const Frame frame = { json, 1 };

  if (json_is_null (json))
    return esp_builder_push_nil (builder, error);
  g_array_append_val (frames, frame);
  return open_label (builder, json_is_array (json) ? json_array_get (json, 0) : json, error);
}

/* @target goes to the root. */
static gboolean
push_tree (EspBuilder *builder, const json_t *json, guint target, GError **error)
{
  g_autoptr (GArray) frames = g_array_new (FALSE, FALSE, sizeof (Frame));

  if (!enter (builder, frames, json, error))
    return FALSE;
  if (frames->len > 0)
    esp_builder_get_open_label (builder)->target = target;
  while (frames->len > 0)
    {
      Frame *frame = &g_array_index (frames, Frame, frames->len - 1);
      const json_t *child = json_array_get (frame->array, frame->next++);

      if (child == NULL)
        g_array_set_size (frames, frames->len - 1);
      if (!(child != NULL ? enter (builder, frames, child, error) : esp_builder_close (builder, error)))
        return FALSE;
    }
  return TRUE;
}

static char *
target_text (const json_t *json, GError **error)
{
  if (!json_is_array (json))
    {
      char *text = scalar_text (json);

      if (text == NULL)
        esp_fail (error, ESP_ERROR_INPUT, _ ("a “target” is a string, a number or a tree"));
      return text;
    }

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  if (!push_tree (builder, json, ESP_NONE, error) || !esp_builder_end_tree (builder, NULL, error))
    return NULL;

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return esp_term_to_string (&tree);
}

static gboolean
push_example (EspBuilder *builder, json_t *json, GError **error)
{
  const json_t *tree = json_is_array (json) ? json : get_member (json, "tree");
  const json_t *target = get_member (json, "target");

  if (!json_is_array (tree))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("expected a member “tree” that is a list: [label, child, …]"));
  if (target == NULL || json_is_null (target))
    return push_tree (builder, tree, ESP_NONE, error);

  const EspDataset *so_far = esp_builder_peek (builder);
  if (esp_names_count (so_far->targets) > 0 && so_far->tree_targets != json_is_array (target))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("either all targets are trees, or none is"));
  esp_builder_set_tree_targets (builder, json_is_array (target));

  g_autofree char *text = target_text (target, error);
  return text != NULL && push_tree (builder, tree, esp_builder_target (builder, text), error);
}

gboolean
esp_json_read (EspCursor *cursor, GError **error)
{
  json_error_t mistake;
  g_autoptr (json_t) json = json_loadb (cursor->at, (gsize) (cursor->end - cursor->at),
                                        JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL, &mistake);

  if (json == NULL)
    {
      g_autofree char *cause = g_utf8_make_valid (mistake.text, -1);

      if (json_error_code (&mistake) == json_error_stack_overflow)
        return esp_fail (error, ESP_ERROR_LIMIT, _ ("JSON may nest %d levels; write a higher tree as a term"),
                         JSON_PARSER_MAX_DEPTH);
      /* A line that is cut short shows only in the next one; the record's own line is the place to look. */
      cursor->at = MIN (cursor->at + MAX (mistake.position - 1, 0), esp_cursor_line_end (cursor));
      return esp_fail (error, ESP_ERROR_INPUT, _ ("not valid JSON: %s"), cause);
    }
  if (!push_example (cursor->builder, json, error))
    return FALSE;
  cursor->at += mistake.position;
  return TRUE;
}

static void
write_string (GString *out, const char *text)
{
  g_autoptr (json_t) string = json_string (text);
  char *quoted = json_dumps (string, JSON_ENCODE_ANY);

  g_string_append (out, quoted);
  free (quoted);
}

static void
write_label (GString *out, const EspTree *tree, guint node)
{
  const guint n_values = tree->nodes[node].n_values;

  if (n_values > 0)
    g_string_append (out, "{\"symbol\": ");
  write_string (out, esp_tree_get_symbol (tree, node));
  for (guint i = 0; i < n_values; i++)
    g_string_append_printf (out, "%s%s%s", i == 0 ? ", \"values\": [" : ", ",
                            esp_numeral_exact (esp_tree_get_values (tree, node)[i]).text,
                            i + 1 == n_values ? "]}" : "");
}

/* Jansson writes by recursion, which a high tree would overflow. */
static void
write_tree (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      if (!walk.entering)
        {
          g_string_append_c (out, ']');
          continue;
        }
      for (guint i = 0; i < walk.nils_before; i++)
        g_string_append (out, ", null");
      g_string_append (out, walk.node == walk.top ? "[" : ", [");
      write_label (out, tree, walk.node);
    }
}

static gboolean
write_term_as_tree (GString *out, const char *term)
{
  g_autoptr (EspDataset) parsed = esp_term_parse (term, NULL);

  if (parsed == NULL)
    return FALSE;

  const EspTree tree = esp_dataset_get_tree (parsed, 0);
  write_tree (out, &tree);
  return TRUE;
}

void
esp_json_write (GString *out, const EspTree *tree, gboolean numeric)
{
  const char *target = esp_tree_get_target (tree, esp_tree_root (tree));

  g_string_append (out, "{\"tree\": ");
  write_tree (out, tree);
  if (target != NULL)
    {
      g_string_append (out, ", \"target\": ");
      if (numeric)
        g_string_append (out, esp_numeral_exact (g_ascii_strtod (target, NULL)).text);
      else if (!tree->dataset->tree_targets || !write_term_as_tree (out, target))
        write_string (out, target);
    }
  g_string_append_c (out, '}');
}
