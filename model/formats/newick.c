#include "formats/newick.h"

#include <glib/gi18n.h>
#include <string.h>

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

static gboolean
read_name (EspCursor *cursor, GString *name, GError **error)
{
  const char *start = cursor->at;

  g_string_truncate (name, 0);
  if (!esp_cursor_take (cursor, "'"))
    {
      while (cursor->at < cursor->end && !esp_cursor_sees_one_of (cursor, "()[]:;,\n"))
        g_string_append_c (name, *cursor->at++);
      g_string_truncate (name, strlen (g_strchomp (name->str)));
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
  return esp_fail (error, ESP_ERROR_INPUT, _("this quotation mark is never closed"));
}

/* The name and length that follow a node's children complete the open node. */
static gboolean
close_node (EspCursor *cursor, GString *name, GError **error)
{
  double length;

  esp_newick_skip (cursor);
  if (!read_name (cursor, name, error))
    return FALSE;

  EspLabel *label = esp_builder_get_open_label (cursor->builder);
  *label = esp_builder_label (cursor->builder, name->str);
  esp_newick_skip (cursor);
  if (esp_cursor_take (cursor, ":"))
    {
      esp_newick_skip (cursor);
      if (!esp_cursor_read_number (cursor, &length, error)
          || !esp_builder_add_value (cursor->builder, label, length, error))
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
                   || esp_cursor_expected (cursor, _("“;” behind the tree"), error);
        }
      while (esp_cursor_take (cursor, ")"));

      if (cursor->at == cursor->end)
        return esp_cursor_unclosed (cursor, first, error);
      if (!esp_cursor_take (cursor, ","))
        return esp_cursor_expected (cursor, _("“,” or “)”"), error);
    }
}
