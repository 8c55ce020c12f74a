/* A look at a table's first rows: where its header is, and what kind of values each column holds. */
#pragma once

#include "datafile/row-list.h"

#define ESP_SURVEYED_ROWS 200

/* Titles that say what a column is for, as regular expressions. */
#define ESP_TREE_WORDS                                                                                       \
  "trees?|terms?|formulas?|expr|expressions?|\\w*smiles|parse|sentence|sequence|newick|input|baum|ast"
#define ESP_PARENT_WORDS                                                                                     \
  "(parents?|manager|supervisor|boss)([ _-]?(\\w+[ _]?)?(id|name|node))?|pid|reports[ _]?to"
#define ESP_FROM_WORDS "(from|source|src)([ _]?node)?([ _]?id)?"
#define ESP_TIME_WORDS "year|time|date|month|day|t|jahr"

typedef struct
{
  const char *title; /* empty without a header */
  EspRecognition recognition;
  guint n_filled, n_distinct;
  gboolean numeric, rising, structured;
  gboolean whole;       /* all are whole numbers */
  gboolean consecutive; /* they count up by one */
  gboolean counting;    /* they do so from 0 or 1 */
  gboolean two_valued;  /* all are 0 or 1, yes or no, true or false */
  gboolean numbered;    /* all are like gene7, or like 7: in a list */
} EspColumnFacts;

typedef struct
{
  const EspReading *reading;
  GArray *rows; /* EspRow: the first ones */
  guint header; /* the row of titles, or ESP_NONE */
  guint first;  /* the first row of data */
  guint width;
  EspColumnFacts *columns; /* NULL if there is no row of data */
  gboolean is_partial;     /* there may be more rows than these */

  char separator;         /* of a table in the source */
  const EspRowList *list; /* (nullable): or else, all the rows */
} EspSurvey;

/* Surveys the reading's source as a table. */
void esp_survey_table (EspSurvey *self, const EspReading *reading, char separator);
void esp_survey_list (EspSurvey *self, const EspReading *reading, const EspRowList *list);
void esp_survey_clear (EspSurvey *self);

/* Calls @func for every row of data. If that stops without an error, so does this, and it returns TRUE. */
gboolean esp_survey_foreach (const EspSurvey *self, EspRowFunc func, gpointer data, GError **error);

const EspRow *esp_survey_get_row (const EspSurvey *self, guint index);

/* TRUE if @title is, or has as one of its words, a match of the regular expression @words. Case is ignored.
 */
gboolean esp_title_is (const char *title, const char *words);
gboolean esp_title_mentions (const char *title, const char *words);

/* TRUE if @sample, which has no separator, is a table all the same: under a header, or a column of numbers.
 */
gboolean esp_survey_sees_one_column (const char *sample);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspSurvey, esp_survey_clear)
