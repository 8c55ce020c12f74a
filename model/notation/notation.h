/* The table of notations: the ways of writing a tree, and how to tell them apart. */
#pragma once

#include "notation/cursor.h"

typedef enum
{
  ESP_NOTATION_TERM,
  ESP_NOTATION_BRACKETS,
  ESP_NOTATION_SENTIMENT,
  ESP_NOTATION_PARSE,
  ESP_NOTATION_LISP,
  ESP_NOTATION_CONLL,
  ESP_NOTATION_QTREE,
  ESP_NOTATION_FOREST,
  ESP_NOTATION_NEWICK,
  ESP_NOTATION_NEXUS,
  ESP_NOTATION_PHYLOXML,
  ESP_NOTATION_SMILES,
  ESP_NOTATION_SDF,
  ESP_NOTATION_JSON,
  ESP_NOTATION_LISTS,
  ESP_NOTATION_DUMP,
  ESP_NOTATION_XML,
  ESP_NOTATION_OUTLINE,
  ESP_NOTATION_EDGES,
  ESP_NOTATION_PROLOG,
  ESP_NOTATION_TPTP,
  ESP_NOTATION_SEQUENCE,
  ESP_NOTATION_CHARACTERS,
  ESP_N_NOTATIONS,
} EspNotationId;

/* How sure it is that a text is written in a notation. */
typedef enum
{
  ESP_NEVER,
  ESP_FAINT, /* only if the file's name says so too */
  ESP_GUESS, /* the text may well mean something else, so the user is told */
  ESP_LIKELY,
  ESP_NAMED,   /* the file's name says so, and its text does not contradict that */
  ESP_CERTAIN, /* the text has the notation's unmistakable mark */
} EspSureness;

typedef struct EspSample EspSample;

typedef struct
{
  const char *name;       /* for --format */
  const char *title;      /* untranslated */
  const char *extensions; /* of its files, each between spaces. --format takes these too. */

  /* (nullable): how sure it is that @sample is in this notation. */
  EspSureness (*judge) (EspSample *sample);

  /* NULL where a tree can only be read together with the rest of its file, which model/datafile does. */
  EspTreeReader read;

  /* (nullable): skips what may stand between two trees, if that is more than spaces and comment lines. */
  void (*skip) (EspCursor *cursor);

  /* (nullable): the text that ends a tree. Without it, a tree ends before the next line that is not indented.
   */
  const char *terminator;

  gboolean one_a_line;     /* nothing may follow a tree in its line */
  gboolean own_separators; /* a comma or semicolon outside brackets does not make its file a table */
} EspNotation;

extern const EspNotation esp_notations[ESP_N_NOTATIONS];

/* Returns: (nullable) */
const EspNotation *esp_notation_find (const char *name);

typedef struct
{
  const EspNotation *notation; /* If no notation fits, this is the one whose error will explain most. */
  EspSureness sureness;
  const char *doubt; /* for a guess: an untranslated note that says what is guessed, and how to overrule it */
  gboolean ambiguous; /* the text reads as terms and as SMILES, and only the user can choose */
} EspRecognition;

/* @lines: the first lines of a file without its comment lines, or the cells of a column, one on each line.
 * @head: (nullable): for a file, its first few thousand bytes as they are. @extension: (nullable). */
EspRecognition esp_recognise (const char *lines, const char *head, const char *extension);

/* Returns FALSE, with an error that asks the user to choose, if @self is ambiguous. */
gboolean esp_recognition_check (const EspRecognition *self, GError **error);

/* The share of a sample's lines that are one tree each, and the share that are more than a lone symbol. */
typedef struct
{
  double trees, structured;
} EspFit;

EspFit esp_notation_fit (const EspNotation *self, const char *lines);

/* TRUE if the regular expression @pattern matches somewhere in the bytes of @text. */
gboolean esp_matches (const char *pattern, const char *text);

/* TRUE if @word is one of @words, each of which stands between spaces. Case is ignored. */
gboolean esp_is_listed (const char *word, const char *words);
