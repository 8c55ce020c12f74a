/* Reads a data file of any supported format. */
#pragma once

#include "base/progress.h"
#include "datafile/source.h"
#include "notation/notation.h"

#define ESP_DEFAULT_WINDOW 12
#define ESP_REPORTED_ROWS 6

/* What the user says about a file. All that is NULL or 0 is recognised from the text. */
typedef struct
{
  const char *format; /* a notation's name; csv, tsv or series */
  const char *encoding;
  const char *tree_columns;  /* names, or numbers from 1, with commas between */
  const char *target_column; /* a name, a number from 1, or none */
  guint window;              /* how many past values a time series' tree holds */
  guint max_trees;           /* for a preview */
  gboolean target_optional;  /* several possible target columns mean no target, not an error */
} EspReadOptions;

/* How the file was understood. It is filled as far as reading got, also after a failure. */
typedef struct
{
  const EspNotation *notation; /* (nullable) */
  GPtrArray *columns;          /* a table's column names; empty for other files */
  GPtrArray *rows;             /* its first rows below those names, each a GPtrArray of cells */
  GArray *tree_columns;        /* guint */
  guint target_column;         /* or ESP_NONE */
  GPtrArray *notes;            /* what was skipped or merged, in sentences */
} EspReadReport;

EspReadReport *esp_read_report_new (void);
void esp_read_report_free (EspReadReport *self);

/* Adds a note, unless there are many already. */
void esp_read_report_note (EspReadReport *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* One job of reading. @report and @progress are (nullable) where a caller passes them. */
typedef struct
{
  const EspSource *source;
  const EspReadOptions *options;
  EspReadReport *report;
  EspProgress *progress;
  EspBuilder *builder;
} EspReading;

/* Errors read FILE:LINE:COLUMN: cause. */
EspDataset *esp_read_source (const EspSource *source, const EspReadOptions *options, EspReadReport *report,
                             EspProgress *progress, GError **error);
EspDataset *esp_read_file (const char *path, const EspReadOptions *options, EspReadReport *report,
                           EspProgress *progress, GError **error);

/* Reads one typed tree, in @preferred if that is (not nullable) and fits, else in the notation it has.
 * On failure @mistake is the offset in bytes where it goes wrong. */
EspDataset *esp_read_typed (const char *text, const EspNotation *preferred, gsize *mistake, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspReadReport, esp_read_report_free)
