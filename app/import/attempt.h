/* One attempt to read a file with the options chosen in the import dialog. It is a job for a worker. */
#pragma once

#include "datafile/reader.h"

#define ESP_PREVIEW_TREES 30

typedef struct
{
  char **paths;           /* of files or folders; or, for what was pasted, its name */
  GBytes *pasted;         /* (nullable) */
  EspReadOptions options; /* owns its texts */
  EspDataset *wanted;     /* (nullable): the file holds starting vectors, for these trees */
  EspSources *sources;    /* (nullable): the texts, if an earlier try has decoded them */

  EspDataset *dataset; /* or NULL, with @error */
  GError *error;
  EspDataset
      *bare; /* (nullable): the first trees without targets, if the only problem is which column has those */
  EspReadReport *report;
  char *excerpt;  /* (nullable): the first lines, or those around the mistake, with their numbers */
  guint bad_line; /* of the excerpt, from 1; 0 for none */
} EspAttempt;

/* Returns: (transfer full): a copy of the file and the options, without the results. */
EspAttempt *esp_attempt_copy (const EspAttempt *self);
void esp_attempt_clear (EspAttempt *self);
void esp_attempt_free (gpointer attempt);
void esp_attempt_run (gpointer attempt, EspProgress *progress);

/* Shares the text that @other has decoded, so that it is not decoded again. NULL forgets it. */
void esp_attempt_share_source (EspAttempt *self, const EspAttempt *other);

/* TRUE if the error's advice is to use the command line's @option. */
gboolean esp_attempt_needs (const EspAttempt *self, const char *option);

/* Returns: (transfer full): the error as a sentence that names the dialog's controls instead of command-line
 * options. */
char *esp_attempt_explain (const EspAttempt *self);

/* Returns: (transfer full): the notes and the rows that were left out, one on each line, worded likewise. */
char *esp_attempt_list_notes (const EspAttempt *self);
