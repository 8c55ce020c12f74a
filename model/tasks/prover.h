/* A small theorem prover: it shows that a term of a commutative group equals 0, by rewriting it.
 *
 * Here a term is a string in prefix order, with one character for each symbol: + has two arguments, - has
 * one, and 0 and the letters a to z have none. So "+a-a" is a + (-a). */
#pragma once

#include "base/progress.h"
#include "base/random.h"
#include "tree/builder.h"

#define ESP_MAX_TERM_NODES 40

typedef struct
{
  const char *from, *to; /* X, Y and Z stand for any terms */
} EspRewriteRule;

/* One rule, applied at one place. */
typedef struct
{
  char *term; /* the result */
  const EspRewriteRule *rule;
  guint place; /* where the rewritten subterm begins */
} EspRewrite;

/* Returns: (transfer full): an EspRewrite for each different term that one step makes of @term. */
GArray *esp_prover_list_rewrites (const char *term);

/* Sets a score for each of @terms. The search goes on from the term with the lowest score. */
typedef void (*EspRankFunc) (const char *const *terms, guint count, double *scores, gconstpointer data);

/* Ranks terms by their number of symbols. */
void esp_prover_rank_by_size (const char *const *terms, guint count, double *scores, gconstpointer data);

typedef struct
{
  EspRankFunc rank; /* (nullable): without it the search is breadth-first, and finds a shortest proof */
  gconstpointer data;
  guint limit;                 /* it gives up once it has taken so many steps */
  const EspProgress *progress; /* (nullable): for cancelling */
} EspSearch;

/* A step of the search takes one term, and applies every rule to it. Sets @n_steps.
 * Returns: (transfer full) (nullable): the terms of the proof, from @term to "0". */
char **esp_prover_search (const EspSearch *search, const char *term, guint *n_steps);

/* Returns: (transfer full): a random term that equals 0, made of @n_pairs letters and their negatives. */
char *esp_prover_draw (guint n_pairs, GRand *random);

/* Pushes the term as a tree. */
void esp_prover_push (EspBuilder *builder, const char *term);

/* Returns: (transfer full): the term that @tree is, or NULL if it is none. */
char *esp_prover_read (const EspTree *tree, GError **error);

/* TRUE if each letter has as many plus signs as minus signs, so that there is a proof. */
gboolean esp_prover_is_zero (const char *term);

/* The number of characters in the subterm that begins at @term. */
guint esp_prover_measure (const char *term);

/* Returns: (transfer full): the term or the side of a rule, as people write it: (a + b) + −a. */
char *esp_prover_to_infix (const char *term);
