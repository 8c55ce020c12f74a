/* One job of reading, and the steps that the readers of all kinds of file share. */
#pragma once

#include "datafile/dialect.h"
#include "datafile/reader.h"

/* Where a tree's row stands. */
typedef struct
{
  const EspSource *source;
  const char *start, *end;
} EspRowPlace;

typedef struct
{
  const EspReadOptions *options;
  EspReadReport *report;
  EspProgress *progress; /* (nullable) */

  EspDialect *dialect; /* (nullable): of the options' @like, unless that is terms or a series */

  /* The file that is being read. */
  const EspSource *source;
  double progress_start, progress_share;
  const EspNotation *named;    /* (nullable): the notation of its cells, if the user or its name says so */
  const EspNotation *format;   /* (nullable): what it turns out to be */
  const EspNotation *notation; /* (nullable): how its trees are written, as Newick is in NEXUS */
  gboolean is_unsure;          /* no notation fits it */
  EspFileState file;

  /* With several files, the columns that tell each row's file and folder; or ESP_NONE. */
  guint file_column, folder_column;

  EspBuilder *builder;
  GArray *places; /* EspRowPlace, for each tree so far */

  /* What the readers have found out about the targets, which are taken from their columns at the end. */
  const EspNotation *target_notation; /* (nullable): they are trees */
  char separator;                     /* a table's, or 0. A table with semicolons has decimal commas. */
  gboolean text_targets;              /* they are strings in JSON */
  gboolean is_series;
  guint time_column; /* of a series, or ESP_NONE */

  /* The last place whose line was counted, so that many bad rows take no more than one pass. */
  EspRowPlace counted;
  guint counted_line;
} EspReading;

void esp_reading_init (EspReading *self, const EspReadOptions *options, EspReadReport *report,
                       EspProgress *progress);
void esp_reading_clear (EspReading *self);

/* @source takes up this @share of the progress, from @start on. */
void esp_reading_begin_file (EspReading *self, const EspSource *source, double start, double share);

/* Returns: the column for the names of the trees, in a format that has no other columns. */
guint esp_reading_add_name_column (const EspReading *self);

/* TRUE if the user has named this format. */
gboolean esp_reading_has_format (const EspReading *self, const char *name);

/* Reports that reading has reached @at. Returns FALSE, with @error set, if it is cancelled. */
gboolean esp_reading_advance (const EspReading *self, const char *at, GError **error);

/* TRUE once a preview has all the trees that it needs. */
gboolean esp_reading_has_enough (const EspReading *self);

/* TRUE if the dialect should read the texts that were recognised so. */
gboolean esp_reading_prefers_dialect (const EspReading *self, const EspRecognition *recognition,
                                      const char *first_text);

/* Pushes the tree that all the text at @cursor is in the dialect. */
gboolean esp_reading_push_typed (const EspReading *self, EspCursor *cursor, GError **error);

/* Ends the tree under way, whose row reaches from @start to @end in the source. */
gboolean esp_reading_end_tree (EspReading *self, const char *start, const char *end, GError **error);

/* These fill in the row of the tree that was ended last. */
void esp_reading_set_cell (const EspReading *self, guint column, const char *text);
void esp_reading_set_written (const EspReading *self, const char *start, const char *end);

/* A row that cannot be read. */
typedef struct
{
  EspRowPlace place;
  const char *mistake;    /* in the source */
  const char *text;       /* (nullable): its tree as written, if that is not all of @place */
  const GPtrArray *cells; /* (nullable) */
  const GError *cause;
} EspRejection;

/* Forgets the tree under way. If bad rows are skipped, lists the row in the report and returns TRUE.
 * Otherwise fails with the cause, its place, and the advice that such rows can be skipped. */
gboolean esp_reading_reject (EspReading *self, const EspRejection *row, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspReading, esp_reading_clear)
