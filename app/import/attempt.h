/* One try of the import dialog at reading a file, as a job for a worker. */
#pragma once

#include "datafile/reader.h"

#define ESP_PREVIEW_TREES 30

typedef struct
{
  char *path;             /* or, for what was pasted, its name */
  GBytes *pasted;         /* (nullable) */
  EspReadOptions options; /* owns its texts */
  EspDataset *wanted;     /* (nullable): the file holds starting vectors, for these trees */
  EspSource *source;      /* (nullable) a GRcBox: the text, if an earlier try has decoded it */

  EspDataset *dataset; /* or NULL, with @error */
  GError *error;
  EspDataset *bare; /* (nullable): the first trees, if only their targets are in doubt */
  EspReadReport *report;
  char *excerpt;  /* (nullable): the first lines, or those round the mistake, each behind its number */
  guint bad_line; /* of the excerpt, from 1; 0 for none */
} EspAttempt;

/* Returns: (transfer full): the question of @self, without its results. */
EspAttempt *esp_attempt_copy (const EspAttempt *self);
void esp_attempt_clear (EspAttempt *self);
void esp_attempt_free (gpointer attempt);
void esp_attempt_run (gpointer attempt, EspProgress *progress);

/* Keeps the text that @other has decoded; or, for NULL, forgets it. */
void esp_attempt_share_source (EspAttempt *self, const EspAttempt *other);

/* TRUE if the error would be mended by the command line's @option. */
gboolean esp_attempt_needs (const EspAttempt *self, const char *option);

/* Returns: (transfer full): the error as a sentence, with the dialog's controls in place of options. */
char *esp_attempt_explain (const EspAttempt *self);
