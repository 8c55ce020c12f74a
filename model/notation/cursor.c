#include "notation/cursor.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"

gboolean
esp_cursor_sees_comment (const EspCursor *self)
{
  return esp_cursor_sees_one_of (self, "#%") || esp_cursor_sees (self, "//") || esp_cursor_sees (self, ";;")
         || esp_cursor_sees (self, "```");
}

void
esp_cursor_skip_blanks (EspCursor *self)
{
  while (self->at < self->end && *self->at != '\n' && esp_is_space (self->at))
    self->at = g_utf8_next_char (self->at);
}

void
esp_cursor_skip_space (EspCursor *self)
{
  do
    esp_cursor_skip_blanks (self);
  while (esp_cursor_take (self, "\n"));
}

const char *
esp_cursor_line_end (const EspCursor *self)
{
  const char *newline = memchr (self->at, '\n', (gsize) (self->end - self->at));

  return newline != NULL ? newline : self->end;
}

gboolean
esp_cursor_read_all (EspCursor *self, EspTreeReader read, GError **error)
{
  esp_cursor_skip_space (self);
  if (!read (self, error))
    return FALSE;
  esp_cursor_skip_space (self);
  return self->at == self->end || esp_cursor_expected (self, _ ("the end of the tree"), error);
}

gboolean
esp_cursor_read_number (EspCursor *self, double *value, GError **error)
{
  const char *start = self->at;

  while (esp_cursor_sees_one_of (self, "0123456789+-.eE"))
    self->at++;

  g_autofree char *text = g_strndup (start, (gsize) (self->at - start));
  if (esp_parse_number (text, value))
    return TRUE;
  self->at = start;
  return esp_cursor_expected (self, _ ("a number"), error);
}

gboolean
esp_cursor_expected (const EspCursor *self, const char *wanted, GError **error)
{
  if (self->at == self->end || *self->at == '\n')
    return esp_fail (error, ESP_ERROR_INPUT, _ ("expected %s, but the line ends here"), wanted);

  if (*self->at != ' ' && !g_unichar_isgraph (g_utf8_get_char (self->at)))
    return esp_fail (error, ESP_ERROR_INPUT, _ ("expected %s, but found the invisible character U+%04X"),
                     wanted, g_utf8_get_char (self->at));

  const char *stop = g_utf8_next_char (self->at);
  for (guint n = 1; n < 24 && stop < self->end && g_unichar_isalnum (g_utf8_get_char (self->at))
                    && g_unichar_isalnum (g_utf8_get_char (stop));
       n++)
    stop = g_utf8_next_char (stop);

  g_autofree char *found = g_strndup (self->at, (gsize) (stop - self->at));
  return esp_fail (error, ESP_ERROR_INPUT, _ ("expected %s, but found “%s”"), wanted, found);
}

gboolean
esp_cursor_unclosed (EspCursor *self, const char *bracket, GError **error)
{
  self->at = bracket;
  return esp_fail (error, ESP_ERROR_INPUT, _ ("this “%c” is never closed"), *bracket);
}
