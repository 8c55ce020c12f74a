/* Single trees as they are shown and typed in a project: in the way that its data were written. A term is
 * understood in every project. */
#pragma once

#include "tree/habits.h"

typedef struct EspDialect EspDialect;

/* @dataset: (nullable): terms, without any data. */
EspDialect *esp_dialect_new (const EspDataset *dataset);
void esp_dialect_free (EspDialect *self);

/* Returns: (nullable) */
const EspDataset *esp_dialect_get_dataset (const EspDialect *self);

/* Returns: (nullable): gathered when they are first needed. */
const EspHabits *esp_dialect_get_habits (EspDialect *self);

gboolean esp_dialect_is_terms (const EspDialect *self);

/* Returns: translated, such as "Type a molecule in SMILES, such as CCO". */
const char *esp_dialect_get_hint (const EspDialect *self);

/* Returns: (transfer full): @tree on one line, as a term if the dialect cannot hold it. Past about
 * @max_bytes, the rest is an ellipsis. */
char *esp_dialect_write (EspDialect *self, const EspTree *tree, gsize max_bytes);

typedef struct
{
  gsize mistake;     /* after a failure: the offset in bytes where the text goes wrong */
  gboolean is_guess; /* the text was plain words, and the shape is guessed */
} EspTyping;

/* Returns: (transfer full): a data set of one tree. */
EspDataset *esp_dialect_read (EspDialect *self, const char *text, EspTyping *typing, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDialect, esp_dialect_free)
