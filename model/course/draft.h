/* A lesson as it is written: its keys and values in every language, with nothing filled in. The editor
 * changes a draft, and lesson.h reads one. docs/lesson-format.md has the format. */
#pragma once

#include "datafile/source.h"
#include "net/settings.h"

#define ESP_LESSON_EXTENSION ".lesson"

/* The first limit is for the text of a lesson, and the second for the file with its attachments. */
#define ESP_MAX_LESSON_BYTES ((gsize) 1 << 18)
#define ESP_MAX_LESSON_FILE_BYTES ((gsize) 256 << 20)

/* The head of a lesson, or one step. */
typedef struct
{
  EspSettings *values; /* under keys such as "text" and "text[de]" */
  guint line;
} EspDraftPart;

typedef struct
{
  EspDraftPart head;
  GArray *steps;            /* EspDraftPart */
  EspSettings *attachments; /* name -> text; see attachment.h */
} EspDraft;

EspDraft *esp_draft_new (void);
EspDraft *esp_draft_copy (const EspDraft *self);
void esp_draft_free (EspDraft *self);

/* Checks only the form of the lines. Errors read FILE:LINE:COLUMN: cause. */
EspDraft *esp_draft_read (const EspSource *source, GError **error);

/* Returns: (transfer full): the text of the file. Attachments that no step uses are left out. */
char *esp_draft_write (const EspDraft *self);

/* Returns: (transfer none): the values of a new, empty step at @index. */
EspSettings *esp_draft_insert_step (EspDraft *self, guint index);

static inline EspSettings *
esp_draft_get_step (const EspDraft *self, guint index)
{
  return g_array_index (self->steps, EspDraftPart, index).values;
}

/* Returns: (transfer full): the name under which @values has @key in the best of @languages, such as
 * "text[de]"; @key itself if it has none of them. */
char *esp_draft_choose_key (const EspSettings *values, const char *key, const char *const *languages);

/* Removes @key in every language. */
void esp_draft_remove_key (EspSettings *values, const char *key);

/* Makes this the students' copy, by removing all that gives an answer away. */
void esp_draft_remove_answers (EspDraft *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDraft, esp_draft_free)
