/* A reader's place in a UTF-8 text. After a failure, @at is where the mistake is. */
#pragma once

#include <string.h>

#include "tree/builder.h"

typedef struct
{
  const char *at, *end;
  EspBuilder *builder;
} EspCursor;

/* Pushes the tree at the cursor onto the builder's stack, and moves behind it. */
typedef gboolean (*EspTreeReader) (EspCursor *cursor, GError **error);

/* The byte at the cursor, or 0 at the end. */
static inline char
esp_cursor_peek (const EspCursor *self)
{
  if (self->at < self->end)
    return *self->at;
  return '\0';
}

static inline gboolean
esp_is_space (const char *character)
{
  return (guchar) *character < 0x80 ? g_ascii_isspace (*character)
                                    : g_unichar_isspace (g_utf8_get_char (character));
}

static inline gboolean
esp_cursor_sees (const EspCursor *self, const char *text)
{
  const gsize length = strlen (text);

  return (gsize) (self->end - self->at) >= length && memcmp (self->at, text, length) == 0;
}

static inline gboolean
esp_cursor_sees_one_of (const EspCursor *self, const char *bytes)
{
  return self->at < self->end && strchr (bytes, *self->at) != NULL;
}

/* A comment line, or the fence of text that was pasted from Markdown. */
gboolean esp_cursor_sees_comment (const EspCursor *self);

/* Moves past @text if it is next. */
static inline gboolean
esp_cursor_take (EspCursor *self, const char *text)
{
  if (!esp_cursor_sees (self, text))
    return FALSE;
  self->at += strlen (text);
  return TRUE;
}

/* Spaces of any script, no-break ones included; the first stops at the end of the line. */
void esp_cursor_skip_blanks (EspCursor *self);
void esp_cursor_skip_space (EspCursor *self);
const char *esp_cursor_line_end (const EspCursor *self);

/* Reads one tree with @read; nothing but spaces may stand round it. */
gboolean esp_cursor_read_all (EspCursor *self, EspTreeReader read, GError **error);

/* Reads a decimal number. */
gboolean esp_cursor_read_number (EspCursor *self, double *value, GError **error);

/* Both return FALSE: "expected @wanted, but found ...", and a @bracket that nothing closes. */
gboolean esp_cursor_expected (const EspCursor *self, const char *wanted, GError **error);
gboolean esp_cursor_unclosed (EspCursor *self, const char *bracket, GError **error);
