/* How a file was understood, for the import dialog and for standard error. */
#pragma once

#include "notation/notation.h"

#define ESP_REPORTED_ROWS 6

/* A row that was left out because it could not be read. */
typedef struct
{
  guint n_before; /* how many of the data set's trees come before it */
  char *file;
  guint line;
  char *text;       /* its tree as it is written */
  GPtrArray *cells; /* by the columns of the data set's records; the last ones may be missing */
  char *cause;
} EspBadRow;

/* It is filled as far as reading got, also after a failure. */
typedef struct
{
  const EspNotation *notation; /* (nullable) */
  GPtrArray *columns;          /* the titles of the columns; empty if the file has none */
  GArray *uses;                /* EspColumnUse, for each of them */
  GPtrArray *rows;             /* the first rows below those titles, each a GPtrArray of cells */
  GPtrArray *notes;            /* what was guessed, skipped or merged, in sentences */
  EspNames *label_choices;     /* what could name the nodes; the first is what does by default */
  GArray *bad_rows;            /* EspBadRow, in the file's order */
} EspReadReport;

EspReadReport *esp_read_report_new (void);
void esp_read_report_free (EspReadReport *self);

/* Adds a note, unless it is there already. */
void esp_read_report_note (EspReadReport *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

/* The same for a note of which a file may cause any number. Only the first few are kept. */
void esp_read_report_detail (EspReadReport *self, const char *format, ...) G_GNUC_PRINTF (2, 3);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspReadReport, esp_read_report_free)
