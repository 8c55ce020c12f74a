/* A reader's place in a UTF-8 text. After a failure, @at is where the mistake is. */
#pragma once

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

gboolean esp_cursor_sees (const EspCursor *self, const char *text);
gboolean esp_cursor_sees_one_of (const EspCursor *self, const char *bytes);

/* Moves past @text if it is next. */
gboolean esp_cursor_take (EspCursor *self, const char *text);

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
