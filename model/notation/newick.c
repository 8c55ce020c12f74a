#include "notation/newick.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"

void
esp_newick_skip (EspCursor *cursor)
{
  for (esp_cursor_skip_space (cursor); esp_cursor_sees (cursor, "["); esp_cursor_skip_space (cursor))
    {
      const char *end = memchr (cursor->at, ']', (gsize) (cursor->end - cursor->at));

      if (end == NULL)
        return;
      cursor->at = end + 1;
    }
}

/* Some programs wrap lines at a fixed width, in the middle of a name or a number. */
static void
read_bare (EspCursor *cursor, GString *text)
{
  g_string_truncate (text, 0);
  for (; cursor->at < cursor->end && !esp_cursor_sees_one_of (cursor, "()[]:;,"); cursor->at++)
    {
      if (*cursor->at != '\n')
        g_string_append_c (text, *cursor->at);
      else if (cursor->at + 1 == cursor->end || g_ascii_isspace (cursor->at[1]))
        break;
    }
  g_string_truncate (text, strlen (g_strchomp (text->str)));
}

static gboolean
read_length (EspCursor *cursor, GString *text, EspLabel *label, GError **error)
{
  const char *start = cursor->at;
  double length;

  read_bare (cursor, text);
  if (!esp_parse_number (text->str, &length))
    {
      cursor->at = start;
      if (!esp_cursor_read_number (cursor, &length, error))
        return FALSE;
    }
  return esp_builder_add_value (cursor->builder, label, length, error);
}

static gboolean
read_name (EspCursor *cursor, GString *name, GError **error)
{
  const char *start = cursor->at;

  g_string_truncate (name, 0);
  if (!esp_cursor_take (cursor, "'"))
    {
      read_bare (cursor, name);
      return TRUE;
    }
  while (cursor->at < cursor->end)
    {
      if (esp_cursor_take (cursor, "'") && !esp_cursor_sees (cursor, "'"))
        return TRUE;
      if (*cursor->at != '\n')
        g_string_append_c (name, *cursor->at);
      cursor->at++;
    }
  cursor->at = start;
  return esp_fail (error, ESP_ERROR_INPUT, _ ("this quotation mark is never closed"));
}

/* The name and length that follow a node's children complete the open node. */
static gboolean
close_node (EspCursor *cursor, GString *name, GError **error)
{
  esp_newick_skip (cursor);
  if (!read_name (cursor, name, error))
    return FALSE;

  EspLabel *label = esp_builder_get_open_label (cursor->builder);
  *label = esp_builder_label (cursor->builder, name->str);
  esp_newick_skip (cursor);
  if (esp_cursor_take (cursor, ":"))
    {
      esp_newick_skip (cursor);
      if (!read_length (cursor, name, label, error))
        return FALSE;
      esp_newick_skip (cursor);
    }
  return esp_builder_close (cursor->builder, error);
}

gboolean
esp_newick_read (EspCursor *cursor, GError **error)
{
  g_autoptr (GString) name = g_string_new (NULL);
  const guint outside = esp_builder_get_n_open (cursor->builder);

  esp_newick_skip (cursor);
  const char *first = cursor->at;
  for (;;)
    {
      do
        {
          if (!esp_builder_open (cursor->builder, (EspLabel){ 0 }, error))
            return FALSE;
          esp_newick_skip (cursor);
        }
      while (esp_cursor_take (cursor, "("));

      do
        {
          if (!close_node (cursor, name, error))
            return FALSE;
          if (esp_builder_get_n_open (cursor->builder) == outside)
            return esp_cursor_take (cursor, ";") || cursor->at == cursor->end
                   || esp_cursor_expected (cursor, _ ("“;” behind the tree"), error);
        }
      while (esp_cursor_take (cursor, ")"));

      if (cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, first, error);
      if (!esp_cursor_take (cursor, ","))
        return esp_cursor_expected (cursor, _ ("“,” or “)”"), error);
    }
}

static void
write_name (GString *out, const char *name, gboolean alone)
{
  gboolean plain = !alone;

  /* Other programs read a bare underscore as a space. */
  for (const char *c = name; *c != '\0'; c = g_utf8_next_char (c))
    plain &= strchr ("()[]{}:;,'\"\\_", *c) == NULL && !g_unichar_isspace (g_utf8_get_char (c));

  g_autoptr (GString) text = g_string_new (name);
  g_string_replace (text, "'", "''", 0);
  g_string_append_printf (out, plain ? "%s" : "'%s'", text->str);
}

void
esp_newick_write (GString *out, const EspTree *tree)
{
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  while (esp_walk_next (&walk))
    {
      const EspNode *node = &tree->nodes[walk.node];

      if (walk.entering)
        {
          g_string_append (out, node->slot > 0 ? "," : "");
          g_string_append (out, node->size > 1 ? "(" : "");
          continue;
        }
      g_string_append (out, node->size > 1 ? ")" : "");
      write_name (out, esp_tree_get_symbol (tree, walk.node), tree->n_nodes == 1);
      if (node->n_values > 0)
        g_string_append_printf (out, ":%s", esp_numeral_exact (*esp_tree_get_values (tree, walk.node)).text);
    }
  g_string_append_c (out, ';');
}
