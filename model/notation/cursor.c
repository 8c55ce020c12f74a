/* The steps and the messages that all readers share. */
#include "notation/cursor.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

#define MAX_LABEL_CHOICES 30

gboolean
esp_cursor_sees_comment (const EspCursor *self)
{
  return esp_cursor_sees_one_of (self, "#%") || esp_cursor_sees (self, "//") || esp_cursor_sees (self, ";;")
         || esp_cursor_sees (self, "```") || esp_cursor_sees (self, "*x*");
}

void
esp_cursor_skip_comments (EspCursor *self)
{
  for (esp_cursor_skip_space (self); esp_cursor_sees_comment (self); esp_cursor_skip_space (self))
    self->at = esp_cursor_line_end (self);
}

gboolean
esp_cursor_skip_past (EspCursor *self, const char *text)
{
  for (EspCursor ahead = *self; ahead.at < ahead.end; ahead.at++)
    if (*ahead.at == *text && esp_cursor_sees (&ahead, text))
      {
        self->at = ahead.at + strlen (text);
        return TRUE;
      }
  return FALSE;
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
esp_check_range (double value, GError **error)
{
  return isfinite ((float) value)
         || esp_fail (error, ESP_ERROR_LIMIT, _ ("the number %s is too large; the limit is 3.4e38"),
                      esp_numeral_exact (value).text);
}

gboolean
esp_cursor_add_value (EspCursor *self, EspLabel *label, double value, const char *start, GError **error)
{
  if (esp_check_range (value, error))
    return esp_builder_add_value (self->builder, label, value, error);
  self->at = start;
  return FALSE;
}

void
esp_cursor_remark (const EspCursor *self, const char *remark)
{
  for (guint i = 0; self->file != NULL && i < ESP_MAX_REMARKS; i++)
    if (self->file->remarks[i] == NULL || self->file->remarks[i] == remark)
      {
        self->file->remarks[i] = remark;
        return;
      }
}

const char *
esp_cursor_get_node_label (const EspCursor *self)
{
  return self->file != NULL ? self->file->node_label : NULL;
}

void
esp_cursor_offer_label (const EspCursor *self, const char *choice)
{
  EspNames *choices = self->file != NULL ? self->file->label_choices : NULL;

  if (choices != NULL && esp_names_count (choices) < MAX_LABEL_CHOICES)
    esp_names_add (choices, choice);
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

gboolean
esp_cursor_unclosed_quote (EspCursor *self, const char *quote, GError **error)
{
  self->at = quote;
  return esp_fail (error, ESP_ERROR_INPUT, _ ("this quotation mark is never closed"));
}
