/* Targets as people write them: 0,5 and 1 200, NA, Yes and yes. */
#pragma once

#include "datafile/report.h"

/* TRUE for a number in any spelling that esp_spellings_tidy() understands. */
gboolean esp_target_is_number (const char *text);

/* TRUE for the marks of a missing number. */
gboolean esp_target_is_missing (const char *text);

/* One target that was typed for a tree of @dataset, in the spelling that the others have. @as_number: the
 * targets are estimated, so a word is a mistake. Returns: (transfer full): empty for no target, or NULL with
 * @error set. */
char *esp_target_read_typed (const char *text, const EspDataset *dataset, gboolean as_number, GError **error);

/* The different texts of one column of targets, and what each of them means. */
typedef struct
{
  EspNames *texts;
  GArray *counts;    /* guint: how often each stands there */
  gboolean are_text; /* they are classes even if they look like numbers */

  GPtrArray *meanings; /* for each text its tidy spelling, or NULL for a missing or a bad target */
  GPtrArray *faults;   /* for each text NULL, or the GError that says why it is bad */
} EspSpellings;

EspSpellings *esp_spellings_new (void);
void esp_spellings_free (EspSpellings *self);

/* Returns: the number of @text. */
guint esp_spellings_count (EspSpellings *self, const char *text);

/* Adds the meaning of the next text, or its fault. Takes both, and both are (nullable). */
void esp_spellings_explain (EspSpellings *self, char *meaning, GError *fault);

/* Finds the meanings of classes or numbers. @separator is the table's, or 0. Fails if the column as a whole
 * is ambiguous, and then sets @doubtful to a text that shows it. */
gboolean esp_spellings_tidy (EspSpellings *self, char separator, EspReadReport *report, guint *doubtful,
                             GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSpellings, esp_spellings_free)
