/* What a bench has found: a few facts and one table. Once it is returned, it is immutable. */
#pragma once

#include "net/settings.h"
#include "notation/json.h"

typedef struct EspBench EspBench;

/* Keys are what scripts see, and never change. */
typedef struct
{
  const char *key;
  const char *title; /* translated */
  json_t *value;
} EspFact;

typedef struct
{
  const char *key;
  const char *title; /* untranslated */
} EspColumn;

typedef struct
{
  EspShared shared;
  const EspBench *bench;
  EspSettings *settings;
  GArray *facts;            /* EspFact */
  const EspColumn *columns; /* ends with a NULL key */
  json_t *rows;             /* an array of arrays */
  json_t *kept;             /* what took long to compute; see memory.h */
} EspOutcome;

EspOutcome *esp_outcome_new (const EspBench *bench, const EspSettings *settings);
EspOutcome *esp_outcome_ref (const EspOutcome *self);
void esp_outcome_unref (EspOutcome *self);

/* A number for a fact or a cell; null for one that is not finite. */
json_t *esp_number_value (double number);
json_t *esp_names_value (const EspNames *names);

/* Takes @value; NULL is null. */
void esp_outcome_add_fact (EspOutcome *self, const char *key, const char *title, json_t *value);

/* @format is json_pack()'s, for an array with an entry for each column. */
void esp_outcome_add_row (EspOutcome *self, const char *format, ...);

/* Returns: (transfer none) (nullable) */
const json_t *esp_outcome_get_fact (const EspOutcome *self, const char *key);
const json_t *esp_outcome_get_cell (const EspOutcome *self, gsize row, const char *key);

/* The same as numbers; NAN where there is none. */
double esp_outcome_get_fact_number (const EspOutcome *self, const char *key);
double esp_outcome_get_cell_number (const EspOutcome *self, gsize row, const char *key);

static inline gsize
esp_outcome_count_rows (const EspOutcome *self)
{
  return json_array_size (self->rows);
}

/* Returns: (transfer full): a fact's or a cell's value for people. */
char *esp_value_to_text (const json_t *value);

/* The same, but translated if the fact or column @key holds a bench's own words, not the user's. */
char *esp_value_describe (const char *key, const json_t *value);

/* Returns: (transfer full): the facts and the table for people; the table as CSV; all of it as one line of
 * JSON. Each ends with a line break. */
char *esp_outcome_to_text (const EspOutcome *self);
char *esp_outcome_to_csv (const EspOutcome *self);
char *esp_outcome_to_json (const EspOutcome *self);

/* Returns: (transfer full): that JSON without the weights: the bench, its settings, the facts and the rows.
 */
json_t *esp_outcome_summarise (const EspOutcome *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspOutcome, esp_outcome_unref)
