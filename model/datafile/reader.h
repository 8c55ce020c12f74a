/* Reads a data file of any supported format. */
#pragma once

#include "base/progress.h"
#include "datafile/report.h"
#include "datafile/sources.h"

#define ESP_DEFAULT_WINDOW 12

/* What the user says about a file. All that is NULL or 0 is recognised from the text. */
typedef struct
{
  const char *format; /* a notation's name; csv, tsv or series */
  const char *encoding;
  const char *tree_columns;  /* names, or numbers from 1, with commas between */
  const char *target_column; /* the same, where a range such as 1-12 may stand too; or none */
  const char *node_label;    /* the attribute, member or column that names the nodes */
  guint window;              /* how many past values a time series' tree holds */
  guint max_trees;           /* for a preview */
  gboolean target_optional;  /* several possible target columns mean no target, not an error */

  /* (nullable): the trees that a network has learned from. Lines and cells whose notation is not clear are
   * then read as if they were typed in that project; see dialect.h. */
  const EspDataset *like;

  /* A row that cannot be read goes into the report's bad_rows, and reading goes on. If only its target is bad
   * and targets are optional, the row stays, without that target. */
  gboolean skip_bad_rows;
} EspReadOptions;

/* @report and @progress are (nullable). Errors read FILE:LINE:COLUMN: cause. */
EspDataset *esp_read_source (const EspSource *source, const EspReadOptions *options, EspReadReport *report,
                             EspProgress *progress, GError **error);
EspDataset *esp_read_sources (const EspSources *sources, const EspReadOptions *options, EspReadReport *report,
                              EspProgress *progress, GError **error);

/* @path is a file, a folder, or "-" for standard input. */
EspDataset *esp_read_file (const char *path, const EspReadOptions *options, EspReadReport *report,
                           EspProgress *progress, GError **error);

/* Reads one typed tree, in @preferred if that is not NULL and fits, else in the notation it has.
 * On failure @mistake is the offset in bytes where it goes wrong. */
EspDataset *esp_read_typed (const char *text, const EspNotation *preferred, gsize *mistake, GError **error);
