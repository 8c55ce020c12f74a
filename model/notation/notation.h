/* The ways of writing one tree, and how to tell them apart. */
#pragma once

#include "notation/cursor.h"

typedef enum
{
  ESP_NOTATION_TERM,
  ESP_NOTATION_BRACKETS,
  ESP_NOTATION_SENTIMENT,
  ESP_NOTATION_PARSE,
  ESP_NOTATION_NEWICK,
  ESP_NOTATION_SMILES,
  ESP_NOTATION_JSON,
  ESP_NOTATION_SEQUENCE,
  ESP_NOTATION_CHARACTERS,
  ESP_N_NOTATIONS,
} EspNotationId;

typedef struct
{
  const char *name;  /* for --format */
  const char *title; /* untranslated */
  EspTreeReader read;
  gboolean one_a_line;
} EspNotation;

extern const EspNotation esp_notations[ESP_N_NOTATIONS];

/* Returns: (nullable) */
const EspNotation *esp_notation_find (const char *name);

/* Returns: the notation of @sample, the first lines of a file or the cells of a column, one a line;
 * NULL if two notations read it as different trees. A text that none reads gets the nearest. */
const EspNotation *esp_notation_recognise (const char *sample, GError **error);

/* The shares of @sample's lines that are one tree each, and that are one with more than a bare symbol. */
typedef struct
{
  double trees, structured;
} EspFit;

EspFit esp_notation_fit (const EspNotation *self, const char *sample);

typedef struct
{
  const EspNotation *notation; /* NULL if that is in doubt */
} EspRecognition;

/* TRUE if @word is one of @words, each of which stands between spaces. Case is ignored. */
gboolean esp_is_listed (const char *word, const char *words);
