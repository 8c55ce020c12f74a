/* A reader's place in a UTF-8 text. After a failure, @at is where the mistake is. */
#pragma once

#include <string.h>

#include "tree/builder.h"

#define ESP_MAX_REMARKS 4

/* What lasts from one tree of a file to the next. */
typedef struct
{
  const char *node_label;   /* (nullable): the user's choice of what names the nodes */
  GHashTable *translations; /* (nullable): in NEXUS, a token's taxon name, as Newick spells it */
  gconstpointer columns;    /* (nullable): in CoNLL, what each column holds */
  GHashTable *operators;    /* (nullable): those that a Prolog program has declared; the caller frees it */
  guint style;              /* what a reader has found out about the whole file; 0 at first */

  EspNames *label_choices;              /* (nullable): a reader adds what @node_label could be */
  const char *remarks[ESP_MAX_REMARKS]; /* untranslated notes for the user */
} EspFileState;

typedef struct
{
  const char *at, *end;
  EspBuilder *builder;
  EspFileState *file;   /* (nullable) */
  gboolean only_syntax; /* a molecule need not be chemically possible */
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
  const char next = esp_cursor_peek (self);

  for (; *bytes != '\0'; bytes++)
    if (*bytes == next)
      return TRUE;
  return FALSE;
}

/* TRUE at a comment line, a treebank's copyright banner, or a Markdown fence. */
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

/* Skips spaces of any script, including no-break spaces, but stays in the line. */
static inline void
esp_cursor_skip_blanks (EspCursor *self)
{
  while (self->at < self->end && *self->at != '\n' && esp_is_space (self->at))
    self->at = g_utf8_next_char (self->at);
}

/* Skips spaces and line breaks. */
static inline void
esp_cursor_skip_space (EspCursor *self)
{
  const char *at = self->at;

  while (at < self->end && *at == ' ')
    at++;
  while (at < self->end && esp_is_space (at))
    for (at = g_utf8_next_char (at); at < self->end && *at == ' ';)
      at++;
  self->at = at;
}

/* Skips spaces, line breaks and comment lines. */
void esp_cursor_skip_comments (EspCursor *self);

/* Moves past the next occurrence of @text. If there is none, returns FALSE and stays. */
gboolean esp_cursor_skip_past (EspCursor *self, const char *text);

const char *esp_cursor_line_end (const EspCursor *self);

/* Reads one tree with @read. Only spaces may come before and after it. */
gboolean esp_cursor_read_all (EspCursor *self, EspTreeReader read, GError **error);

/* Reads a decimal number. */
gboolean esp_cursor_read_number (EspCursor *self, double *value, GError **error);

/* Fails if a float cannot hold @value. Networks compute with floats. */
gboolean esp_check_range (double value, GError **error);

/* Adds @value to @label. If it is out of range, the cursor goes back to @start, where it is written. */
gboolean esp_cursor_add_value (EspCursor *self, EspLabel *label, double value, const char *start,
                               GError **error);

/* Leaves a note for the user, once for each file. @remark is a static, untranslated sentence. */
void esp_cursor_remark (const EspCursor *self, const char *remark);

/* Returns: (nullable): what the user has chosen to name the nodes. */
const char *esp_cursor_get_node_label (const EspCursor *self);

/* Tells the user that @choice could name the nodes. */
void esp_cursor_offer_label (const EspCursor *self, const char *choice);

/* These set @error and return FALSE. The first says "expected @wanted, but found ..."; the others move to an
 * opening bracket or quotation mark, and say that nothing closes it. */
gboolean esp_cursor_expected (const EspCursor *self, const char *wanted, GError **error);
gboolean esp_cursor_unclosed (EspCursor *self, const char *bracket, GError **error);
gboolean esp_cursor_unclosed_quote (EspCursor *self, const char *quote, GError **error);
